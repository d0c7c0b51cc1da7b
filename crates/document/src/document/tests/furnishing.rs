//! Ground, layers, and making and painting prefabs.

use super::rig::{Rig, region};
use crate::document::edits::frame::Reframe;
use crate::document::edits::kit::KitItem;
use crate::document::edits::kit_drop::{self, Landing};
use crate::document::edits::make_prefab::Extraction;
use crate::document::{Draft, EditLayer, Material, Press, Tool, Turn};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{KITS, Kit, Level, MarkerPlace, RoomIndex, Spot};
use hedgerow_testing::{blank, level};

const ROOMS: &str = r#"rooms: [(id: "a", at: (2, 2), shape: Rect(width: 4, height: 3)),
    (id: "b", at: (6, 2), shape: Rect(width: 4, height: 3))]"#;

fn ground(level: &Level) -> Vec<(i32, i32)> {
    level
        .layers
        .ground()
        .cells()
        .map(|(cell, _)| cell.into())
        .collect()
}

fn with_pool() -> Rig {
    let mut rig = Rig::new(
        blank(
            20,
            14,
            &format!("{ROOMS}, markers: [(kind: Rat, place: At(2, 2))]"),
        ),
        Tool::Brush,
    );
    rig.tools.take_ground("water".into());
    rig.drag(&[(3, 3), (4, 3)]);
    rig
}

#[test]
fn a_fill_of_ground_ends_with_the_room() {
    let mut rig = Rig::new(blank(20, 14, ROOMS), Tool::Fill);
    rig.tools.take_ground("planks".into());
    rig.drag(&[(3, 3)]);
    assert_eq!(ground(rig.level()).len(), 12);
    assert_eq!(rig.level().layers.paint, blank(20, 14, "").layers.paint);
}

#[test]
fn the_eraser_takes_off_the_ground_in_hand_and_picking_takes_it_up() {
    let mut rig = with_pool();
    rig.tools.material = Material::NoGround;
    rig.tools.tool = Tool::Pick;
    rig.drag(&[(3, 3)]);
    assert_eq!(rig.tools.material, Material::Ground("water".into()));
    rig.tools.tool = Tool::Eraser;
    rig.drag(&[(3, 3)]);
    assert_eq!(ground(rig.level()), [(4, 3)]);
}

#[test]
fn ground_is_moved_flipped_pasted_and_resized_with_its_cells() {
    let mut rig = with_pool();
    let text = rig.copy(&region((3, 3), (5, 3)));
    rig.tools.selection = region((3, 3), (5, 3));
    rig.work(|tools, context| tools.shift_selection(context, (0, 1), Turn::LEFT_RIGHT));
    assert_eq!(ground(rig.level()), [(4, 4), (5, 4)]);
    rig.paste(&text, (10, 10));
    rig.edit(|level| Reframe::to(level.size().area().grown(-1)).apply(level));
    assert_eq!(ground(rig.level()), [(3, 3), (4, 3), (8, 9), (9, 9)]);
}

#[test]
fn a_locked_layer_stays_behind_and_refuses_its_tool() {
    let mut rig = with_pool();
    rig.tools.layers.locked.insert(EditLayer::Ground);
    rig.tools.layers.hidden.insert(EditLayer::Markers);
    let before = rig.level().clone();
    rig.tools.selection = region((1, 1), (5, 5));
    rig.work(|tools, context| tools.shift_selection(context, (0, 6), Turn::default()));
    assert_eq!(rig.room("a").at, Some(Cell::new(2, 8)));
    assert_eq!(
        (rig.level().layers.ground(), &rig.level().graph.markers),
        (before.layers.ground(), &before.graph.markers)
    );
    rig.work(|tools, context| {
        let refusal = tools.press(context, Press::default()).unwrap_err();
        assert!(refusal.cause.contains("Ground layer is locked"));
        Ok(())
    });
}

#[test]
fn a_painted_arena_becomes_a_prefab_and_moves_with_its_pillars() {
    let rows = [
        "________________",
        "_.....__________",
        "_.#...__________",
        "_.....__________",
        "________________",
    ];
    let mut arena = level(
        &rows,
        "markers: [(kind: Rat, place: At(5, 1)), (kind: Start, place: At(1, 1))]",
    );
    arena
        .layers
        .ground_mut()
        .set(Cell::new(4, 2), Some(&"water".into()));
    let before = arena.grown();
    let mut rig = Rig::new(arena, Tool::Room);
    rig.edit(|level| {
        Extraction::of_selection(&before, &region((1, 1), (5, 3)))
            .unwrap()
            .apply(level)
    });
    let prefab = &rig.level().definitions.prefabs[0];
    assert_eq!(
        Vec::from_iter(prefab.paint.rows()),
        ["#######", "#.....#", "#.#...#", "#.....#", "#######"]
    );
    assert_eq!(prefab.markers[0].place, MarkerPlace::At(5, 1));

    rig.drag(&[(1, 1), (9, 1)]);
    let after = rig.level().grown();
    for cell in region((0, 0), (6, 4)).cells() {
        assert_eq!(
            after.layout.kind(cell.moved(8, 0)),
            before.layout.kind(cell)
        );
        assert_eq!(
            after.layout.ground_at(cell.moved(8, 0)),
            before.layout.ground_at(cell)
        );
        assert!(!after.layout.is_walkable(cell));
    }
}

#[test]
fn a_floating_room_that_becomes_a_prefab_goes_on_floating() {
    let mut level = blank(
        20,
        14,
        r#"rooms: [(id: "den", shape: Rect(width: 3, height: 2), tags: ["fight"])]"#,
    );
    Extraction::of_room(&level.grown(), RoomIndex::new(0))
        .unwrap()
        .apply(&mut level);
    assert_eq!(
        (
            level.graph.rooms[0].at,
            level.grown().layout.cells_in(RoomIndex::new(0).into())
        ),
        (None, 6)
    );
    assert_eq!(
        Vec::from_iter(level.definitions.prefabs[0].names().map(|name| &**name)),
        ["den", "fight"]
    );
}

#[test]
fn every_built_in_prefab_comes_back_from_its_draft() {
    for name in KITS {
        let owner = blank(
            8,
            8,
            &format!(r##"uses: ["{name}"], prefabs: [(id: "own", paint: ["#+#", "1.?"])]"##),
        );
        for prefab in Kit::of(&owner).prefabs().iter() {
            let draft = Draft::of(prefab);
            draft.to_level(&prefab.id, &owner).validate().unwrap();
            let back = draft.redrawn(prefab).unwrap();
            assert_eq!(
                (&back.paint, &back.markers),
                (&prefab.paint, &prefab.markers)
            );
            assert!(
                back.layers
                    .ground()
                    .cells()
                    .eq(prefab.layers.ground().cells())
            );
        }
    }
}

const PREFAB_ROOM: &str = r###"grounds: [(name: "acid")], marker_types: [(name: "urn")],
    prefabs: [(id: "p", tags: ["fight"], paint: ["...", ".##"], ground: (key: {"a": "acid"}, rows: ["a__", "___"]),
        markers: [(kind: Custom("urn"), place: At(1, 0))])],
    rooms: [(id: "r", at: (2, 2), shape: Prefab("fight"), turn: 0)],
    markers: [(kind: Rat, place: Each("fight"))]"###;

#[test]
fn a_prefab_room_turns_with_a_selection_and_is_pasted_with_what_it_needs() {
    let mut rig = Rig::new(blank(20, 14, PREFAB_ROOM), Tool::Select);
    let text = rig.copy(&region((2, 2), (4, 3)));
    rig.tools.selection = region((2, 2), (4, 3));
    rig.work(|tools, context| tools.turn(context, Turn::LEFT_RIGHT));
    assert_eq!(
        rig.cells("r"),
        [(2, 2), (3, 2), (4, 2), (4, 3)].map(Cell::from)
    );

    let mut other = Rig::new(blank(20, 14, ""), Tool::Select);
    other.paste(&text, (9, 9));
    let level = other.level();
    assert_eq!(
        [
            level.definitions.prefabs.len(),
            level.definitions.grounds.len(),
            level.definitions.marker_types.len()
        ],
        [1, 1, 1]
    );
    assert_eq!(other.cells("r").len(), 4);
}

#[test]
fn a_new_name_reaches_all_that_had_the_old() {
    let mut level = blank(20, 14, PREFAB_ROOM);
    for item in [
        KitItem::Prefab("fight".into()),
        KitItem::Ground("acid".into()),
        KitItem::MarkerType("urn".into()),
    ] {
        item.rename_to("new".into()).make_in(&mut level);
        level.validate().unwrap();
        assert!(
            !level.to_text().contains(&format!("\"{}\"", item.name())),
            "{item:?}"
        );
    }
}

#[test]
fn a_marker_that_is_dropped_into_a_room_takes_the_spot_that_its_kit_gives_it() {
    let mut level = blank(
        9,
        9,
        r#"uses: ["dungeon"], rooms: [(id: "a", shape: Rect(width: 5, height: 5))]"#,
    );
    for landing in [Landing::Room("a".into()), Landing::Cell(Cell::new(1, 1))] {
        kit_drop::drop_item(&mut level, KitItem::MarkerType("torch".into()), landing);
    }
    let spots: Vec<Spot> = level
        .graph
        .markers
        .iter()
        .map(|marker| marker.spot)
        .collect();
    assert_eq!(spots, [Spot::OnWall, Spot::Anywhere]);
}
