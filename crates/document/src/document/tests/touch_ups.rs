//! Touch-ups move nothing, follow their rooms, and outlast every edit that leaves a room's cells alone.

use proptest::prelude::*;

use super::rig::Rig;
use super::touching::{custom, keep, markers_in};
use crate::document::edits::frame::Reframe;
use crate::document::edits::make_prefab::Extraction;
use crate::document::edits::{rooms, touch_ups};
use crate::document::{Clip, Tool};
use hedgerow_core::analysis::{Kept, Report, TouchUpSummary, seeds_of_touch_ups};
use hedgerow_core::grid::{Area, Cell, Side};
use hedgerow_core::layout::Generated;
use hedgerow_core::level::{Level, MarkerKind, NameKind, Rename, RoomIndex};
use hedgerow_testing::cases;

/// Every room has a tile on its floor and a rat, the hall has lost its coin, and the store's key has moved.
fn polished(seed: u32) -> Rig {
    let mut rig = Rig::tiling(keep(seed));
    rig.tools.marker_kind = MarkerKind::Rat;
    for room in ["hall", "store", "cave"] {
        let cell = rig.free_cell(room);
        rig.use_on(Tool::Tile, &[cell]);
        rig.use_on(Tool::Marker, &[cell]);
    }
    let generated = rig.level().grown();
    rig.erase_on(
        Tool::Marker,
        markers_in(&generated, "hall", &custom("coin"))[0].cell,
    );
    let key = markers_in(&generated, "store", &MarkerKind::Key("brass".into()))[0].cell;
    rig.use_on(Tool::Marker, &[key, rig.free_cell("store")]);
    rig
}

/// The markers and the tiles of a level on its own seed, whatever they are called and however they are listed.
fn picture(level: &Level) -> Vec<String> {
    let layout = level.generate(level.seed());
    let markers = layout
        .markers()
        .iter()
        .map(|marker| format!("{} {:?}", marker.kind().word(), marker.area()));
    let tiles = layout.tiles_within(layout.size().area()).map(|laid| {
        format!(
            "{} {:?}",
            laid.cell,
            laid.tile.map(|own| (own.tile.id, own.tile.flips))
        )
    });
    let mut lines = Vec::from_iter(markers.chain(tiles));
    lines.sort();
    lines
}

/// Whether a room has one rat, which stands on a tile.
fn has_its_rat(generated: &Generated, room: &str) -> bool {
    let rats = markers_in(generated, room, &MarkerKind::Rat);
    rats.len() == 1 && generated.layout.tiles_within(rats[0].area()).count() == 1
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn touch_ups_move_no_room_and_no_other_marker_on_any_seed(seed: u32, other: u32) {
        let mut rig = polished(seed);
        rig.tools.marker_kind = custom("barrel");
        let cell = rig.open_cell("cave").unwrap();
        rig.use_on(Tool::Marker, &[cell]);
        prop_assert!(rig.level().grown().layout.is_obstacle(cell));
        for seed in [seed, other] {
            let [plain, touched] = [&keep(seed), &rig.level().with_seed(seed)].map(Level::grown);
            prop_assert_eq!(&plain.growth.taken, &touched.growth.taken);
            prop_assert_eq!(plain.layout.doors(), touched.layout.doors());
            let both = touched.layout.markers().iter().chain(&touched.furniture.taken_away);
            let by_seed = Vec::from_iter(both.filter(|it| it.listed.touch_up.is_none()).map(|it| (it.cell, it.kind())));
            prop_assert_eq!(by_seed.len(), plain.layout.markers().len());
            prop_assert!(plain.layout.markers().iter().all(|it| by_seed.contains(&(it.cell, it.kind()))));
            prop_assert_eq!(touched.furniture.taken_away.len(), 2);
        }
    }

    #[test]
    fn touch_ups_follow_their_rooms_under_any_turn_and_sleep_in_other_cells(seed: u32, other: u32) {
        let level = polished(seed).level().clone();
        let [first, second] = [seed, other].map(|seed| level.with_seed(seed).grown());
        // The hall is not symmetric, so its tile has one place in the prefab.
        let place_in_prefab = |generated: &Generated| {
            let built = generated.built(RoomIndex::new(0));
            let back = built.prefab.unwrap().mapping(&generated.kit, built.origin.unwrap()).inverse();
            let tiles = generated.layout.tiles_within(back.from).filter(|laid| laid.tile.is_some());
            let own = tiles.filter(|laid| generated.cells_and_turn(RoomIndex::new(0)).0.contains(laid.cell));
            Vec::from_iter(own.map(|laid| (back.cell(laid.cell), laid.tile.unwrap().tile.flipped(back.turn.into()))))
        };
        prop_assert_eq!(place_in_prefab(&first).len(), 1);
        prop_assert_eq!(place_in_prefab(&first), place_in_prefab(&second));
        prop_assert!(has_its_rat(&second, "hall") && has_its_rat(&second, "store"));
        prop_assert!(markers_in(&second, "hall", &custom("coin")).is_empty());
        prop_assert_eq!(markers_in(&second, "store", &MarkerKind::Key("brass".into())).len(), 1);

        prop_assert!(has_its_rat(&first, "cave") && !has_its_rat(&second, "cave"));
        let asleep = TouchUpSummary::all(&second).into_iter().filter(|own| own.shown_in.is_none());
        prop_assert_eq!(Vec::from_iter(asleep.map(|own| own.contents)), ["1 tile and 1 marker put in"]);
        prop_assert!(Report::of(second.clone()).hints().iter().any(|hint| hint.code == "sleeping_touch_ups"));
        let seeds = seeds_of_touch_ups(&second.level, 0, &|| false).unwrap();
        prop_assert_eq!(seeds[&(RoomIndex::new(2), 1)], seed);

        let mut woken = second.level.clone();
        touch_ups::wake(&mut woken, &second, &"cave".into(), 1);
        woken.validate().unwrap();
        prop_assert_eq!(woken.grown().touch_ups.len(), 3);
    }

    #[test]
    fn touch_ups_outlast_edits_of_the_whole_level(seed: u32) {
        let mut rig = polished(seed);
        let (level, report) = (rig.level().clone(), Report::of(rig.level().grown()));
        let wanted = picture(&level);
        prop_assert_eq!(&level.to_text().parse::<Level>().unwrap(), &level);
        prop_assert_eq!(picture(&level.packed().to_text().parse().unwrap()), wanted.clone());

        let all = Vec::from_iter(level.indexed_rooms().map(|(index, _)| index));
        let kept = Kept::of(&report.generated, &all);
        let tileset = Rename { of: NameKind::Tileset, was: "castle".into(), now: "stone".into() };
        let edits: [&dyn Fn(&mut Level); 3] = [
            &|level| kept.write_to(level),
            &|level| rooms::bake(level, &report),
            &|level| tileset.make_in(level),
        ];
        for edit in edits {
            rig.edit(edit);
            prop_assert_eq!(picture(rig.level()), wanted.clone());
            rig.document.undo();
            prop_assert_eq!(rig.level(), &level);
        }

        // These give a room another place or other draws, and it takes its touch-ups along.
        let coin = Rename { of: NameKind::MarkerType, was: "coin".into(), now: "gold".into() };
        let edits: [&dyn Fn(&mut Level); 4] = [
            &|level| Reframe::to(Area::sized(Cell::new(-4, -3), 56, 44)).apply(level),
            &|level| drop(rooms::christen(level, &"store".into(), "Cellar".into())),
            &|level| coin.make_in(level),
            // The artist has moved a solid bench, and listed the markers in another order.
            &|level| {
                let markers = &mut level.definitions.prefabs.edit(0).markers;
                markers.edit(0).place = Cell::new(3, 2).into();
                markers.shift(0, 1);
            },
        ];
        for edit in edits {
            rig.edit(edit);
            let generated = rig.level().grown();
            prop_assert_eq!(generated.touch_ups.iter().filter(|shown| shown.room.index() < 2).count(), 2);
            prop_assert!(has_its_rat(&generated, &rig.level().graph.rooms[1].id));
            prop_assert!(generated.furniture.taken_away.iter().any(|marker| marker.is_of_prefab));
            rig.document.undo();
        }

        while rig.document.undo_label().is_some() {
            rig.document.undo();
        }
        prop_assert_eq!(rig.level(), &keep(seed));
    }

    #[test]
    fn a_copy_of_a_room_has_its_touch_ups_in_another_level_too(seed: u32) {
        let source = polished(seed);
        let text = Clip::of_room(source.level(), source.room("store")).to_text();
        let mut rig = Rig::new(Level::blank(source.level().size()), Tool::Select);
        rig.paste(&text, (10, 10));
        rig.paste(&text, (25, 20));
        let generated = rig.level().grown();
        prop_assert_eq!(rig.level().graph.rooms.len(), 2);
        prop_assert!(rig.level().graph.rooms.iter().all(|room| has_its_rat(&generated, &room.id)));
    }

    #[test]
    fn one_room_is_dragged_and_all_others_stay_in_one_step(seed: u32) {
        let mut rig = polished(seed);
        let (level, before) = (rig.level().clone(), rig.level().grown());
        let from = rig.free_cell("store");
        let inwards = if from.x < 22 { Side::Right } else { Side::Left };
        rig.tools.holds_other_rooms = true;
        rig.use_on(Tool::Room, &[from, from.step(inwards)]);

        let after = rig.level().grown();
        let origin = |generated: &Generated, id| generated.built(generated.level.room_index(id).unwrap()).origin;
        prop_assert_eq!(origin(&after, "store"), origin(&before, "store").map(|cell| cell.step(inwards)));
        for id in ["hall", "cave"] {
            prop_assert_eq!(origin(&after, id), origin(&before, id));
            prop_assert!(has_its_rat(&after, id));
        }
        rig.document.undo();
        prop_assert_eq!(rig.level(), &level);
    }
}

#[test]
fn a_solid_prop_that_is_dragged_frees_its_cell_and_never_blocks_a_door() {
    let mut rig = Rig::new(keep(1), Tool::Marker);
    let before = rig.level().grown();
    let barrel = markers_in(&before, "store", &custom("barrel"))[0].cell;
    let to = rig.open_cell("store").unwrap();
    rig.use_on(Tool::Marker, &[barrel, to]);
    let after = rig.level().grown();
    assert!(after.layout.is_walkable(barrel) && after.layout.is_obstacle(to));
    assert_eq!(after.layout.sizes, before.layout.sizes);
    assert_eq!(markers_in(&after, "store", &custom("barrel")).len(), 3);

    let cells = rig.cells("store");
    let mut thresholds = after.layout.doors().iter().flat_map(|door| door.cells());
    let doorway = thresholds.find(|cell| cells.contains(cell)).unwrap();
    rig.use_on(Tool::Marker, &[to, doorway]);
    let report = Report::of(rig.level().grown());
    assert!(report.path.is_some());
    assert!(
        report
            .notices()
            .any(|notice| notice.message.contains("is inside a door"))
    );

    // It can still be taken hold of, and once it is gone, so is all that it left behind but the rule's barrel.
    rig.erase_on(Tool::Marker, doorway);
    assert_eq!(rig.level().graph.markers, keep(1).graph.markers);
    assert_eq!(rig.room("store").touch_ups[0].removed.len(), 1);
}

#[test]
fn proofs_see_a_key_that_is_deleted_and_a_start_that_is_moved() {
    let mut rig = Rig::new(keep(1), Tool::Marker);
    let generated = rig.level().grown();
    let to = rig.free_cell("hall");
    rig.use_on(Tool::Marker, &[generated.layout.start().unwrap(), to]);
    let report = Report::of(rig.level().grown());
    assert_eq!(report.path.unwrap()[0], to);

    rig.erase_on(
        Tool::Marker,
        markers_in(&generated, "store", &MarkerKind::Key("brass".into()))[0].cell,
    );
    assert_eq!(Report::of(rig.level().grown()).path, None);
}

#[test]
fn a_start_that_sleeps_still_gives_the_level_a_start() {
    let mut level = keep(1);
    level.graph.markers.remove(0);
    let mut rig = Rig::new(level, Tool::Marker);
    let cell = rig.free_cell("cave");
    rig.use_on(Tool::Marker, &[cell]);
    assert_eq!(rig.level().grown().layout.start(), Some(cell));
    let other = rig.level().with_seed(2).grown();
    assert!(other.touch_ups.is_empty());
    assert_eq!(markers_in(&other, "cave", &MarkerKind::Start).len(), 1);
}

#[test]
fn a_path_turns_with_its_room_and_is_edited_as_it_lies() {
    let mut rig = Rig::new(keep(1), Tool::Zone);
    let cells = rig.cells("hall");
    rig.use_on(Tool::Zone, &[cells[0], cells[cells.len() - 1]]);
    rig.work(|tools, context| tools.finish_tracing(context));
    let ends = |level: &Level| {
        let path = markers_in(&level.grown(), "hall", &custom("path")).remove(0);
        let corners = path.listed.figure.as_ref().unwrap().corners().into_iter();
        Vec::from_iter(corners.map(|point| (point + path.cell.into()).cell()))
    };
    let turn = |level: &Level| level.grown().cells_and_turn(RoomIndex::new(0)).1;
    let seed = (2..)
        .find(|&seed| turn(&keep(seed)) != turn(&keep(1)))
        .unwrap();
    rig.edit(|level| level.settings.seed = seed);
    let turned = ends(rig.level());
    assert!(turned.iter().all(|end| rig.cells("hall").contains(end)));

    let to = rig.free_cell("hall");
    rig.use_on(Tool::Zone, &[turned[1], to]);
    assert_eq!(ends(rig.level()), [turned[0], to]);
    assert_eq!(ends(&rig.level().with_seed(1))[0], cells[0]);
}

#[test]
fn a_painted_room_keeps_its_touch_ups_when_it_gets_more_cells() {
    let mut rig = polished(1);
    let frozen = rooms::frozen(rig.room("cave"), &rig.level().grown()).unwrap();
    rig.edit(|level| rooms::put(level, frozen));
    let rat = markers_in(&rig.level().grown(), "cave", &MarkerKind::Rat)[0].cell;
    let mut room = rig.room("cave").clone();
    let mut cells = Vec::from_iter(room.painted_cells(rig.level().size()).unwrap());
    cells.push(cells[0].step(Side::Up));
    let (origin, shape) = hedgerow_core::level::Shape::painted(&cells);
    (room.at, room.shape) = (Some(origin), shape);
    rig.edit(|level| rooms::put(level, room));
    assert_eq!(
        markers_in(&rig.level().grown(), "cave", &MarkerKind::Rat)[0].cell,
        rat
    );
}

#[test]
fn a_file_with_a_wrong_touch_up_is_refused_with_the_cause() {
    let text = polished(1).level().to_text();
    for (old, new, cause) in [
        (
            "touch_up: (number: 1",
            "touch_up: (number: 9",
            "has no touch-up 9",
        ),
        ("\"___.", "\"__x.", "must have"),
        (
            "tileset: \"castle\"",
            "tileset: \"none\"",
            "no tileset is named",
        ),
    ] {
        let error = text
            .replacen(old, new, 1)
            .parse::<Level>()
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_prefab_that_is_made_of_a_room_has_its_touch_ups_for_its_own() {
    let mut rig = polished(1);
    rig.tools.marker_kind = custom("barrel");
    rig.use_on(Tool::Marker, &[rig.open_cell("cave").unwrap()]);
    let extraction = Extraction::of_room(&rig.level().grown(), RoomIndex::new(2)).unwrap();
    rig.edit(|level| extraction.apply(level));
    let generated = rig.level().with_seed(2).grown();
    assert!(rig.room("cave").touch_ups.is_empty() && has_its_rat(&generated, "cave"));
    assert_eq!(markers_in(&generated, "cave", &custom("barrel")).len(), 1);
}

#[test]
fn a_selection_moves_what_was_put_into_a_room_and_that_still_belongs_to_the_room() {
    let mut rig = polished(1);
    let rat = |rig: &Rig| markers_in(&rig.level().grown(), "store", &MarkerKind::Rat)[0].cell;
    let (from, to) = (rat(&rig), rig.open_cell("store").unwrap());
    rig.tools.selection = Area::of(from).into();
    rig.use_on(Tool::Select, &[from, to]);
    assert_eq!(rat(&rig), to);
    assert_eq!(rig.room("store").touch_ups[0].tile_count(), 1);
    assert!(has_its_rat(&rig.level().with_seed(2).grown(), "store"));
}
