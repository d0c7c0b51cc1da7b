//! What is measured, said and kept of links and prefabs.

use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::analysis::*;
use crate::grid::Cell;
use crate::layout::{CellKind, Generator, Layout};
use crate::level::{Connect, Kit, Level, PrefabIndex, RoomIndex, RoomNames};
use crate::testing::{blank, cases, level, random_level, random_linked_level, stream};

const SQUARE: &str = "shape: Rect(width: 5, height: 5)";

fn measure(level: &Level, metric: &str) -> Option<u32> {
    Report::of(level.grown()).measure(&RoomNames::of(level).measure(metric).unwrap())
}

fn broken_links(level: &Level) -> String {
    let report = Report::of(level.grown());
    let notices = report
        .notices()
        .filter(|notice| notice.code == "broken_link");
    notices.map(|notice| notice.message + "\n").collect()
}

#[test]
fn hops_count_listed_rooms_and_mind_directions() {
    let level = blank(
        60,
        60,
        &format!(
            r#"
        rooms: [(id: "a", {SQUARE}), (id: "b", {SQUARE}), (id: "c", {SQUARE}), (id: "d", {SQUARE}), (id: "e", {SQUARE}), (id: "gone", {SQUARE}, chance: 0)],
        links: [(from: "a", to: "b", door: Locked("k")), (from: "b", to: "c", by: Tunnel), (from: "c", to: "a", door: Shortcut),
            (from: "c", to: "d", door: OneWay, length: (7, 7)), (from: "d", to: "e", length: (1, 3))]"#
        ),
    );
    let hops = [
        "a, a",
        "a, c",
        "c, a",
        "a, e",
        "d, c",
        "a, gone",
        "gone, gone",
    ]
    .map(|rooms| measure(&level, &format!("hops({rooms})")));
    assert_eq!(hops, [Some(0), Some(2), Some(1), Some(4), None, None, None]);
    assert_eq!(measure(&level, "broken_links"), Some(0));
    assert!(measure(&level, "longest_link") >= Some(7));
    assert_eq!(measure(&blank(3, 3, ""), "longest_link"), Some(0));
}

#[test]
fn a_broken_link_says_why_and_what_would_help() {
    let pair = |a: &str, b: &str, link: &str| {
        format!(
            r#"rooms: [(id: "a", name: "Hub", {a}), (id: "b", {b})], links: [(from: "a", to: "b", {link})]"#
        )
    };
    let fixed = |x: i32| format!("at: ({x}, 1), {SQUARE}");
    let walled_in = ["#######_____________"; 7];
    let mut walled_in = walled_in.map(str::to_owned);
    for row in &mut walled_in[1..6] {
        row.replace_range(1..6, "_____");
    }
    let one_socket = format!(
        r#"prefabs: [(id: "p", paint: {:?})],"#,
        ["##+##", "#...#", "#...#", "#####"]
    );
    for (level, why, help) in [
        (
            blank(9, 9, &pair(SQUARE, SQUARE, "")),
            "the map is too small",
            "Make it about",
        ),
        (
            blank(
                30,
                30,
                &pair("shape: Rect(width: 2, height: 2)", SQUARE, "width: 4"),
            ),
            "room \"Hub\" has no wall left",
            "make its links 2 cells wide at most",
        ),
        (
            blank(
                30,
                30,
                &(one_socket + &pair("shape: Prefab(\"p\")", SQUARE, "width: 2")),
            ),
            "no socket left",
            "more sockets",
        ),
        (
            level(
                &walled_in.each_ref().map(String::as_str),
                &pair(&fixed(1), SQUARE, ""),
            ),
            "shut room \"Hub\" in",
            "Blank",
        ),
        (
            blank(30, 9, &pair(&fixed(1), &fixed(20), "length: (1, 3)")),
            "length of 1 to 3 cannot be met",
            "move its rooms",
        ),
        (
            blank(30, 9, &pair(&fixed(1), &fixed(20), "cells: [(6, 3)]")),
            "kept cells",
            "Leave its cells to the seed",
        ),
        (
            blank(
                30,
                30,
                &pair("shape: Rect(width: 4000000000, height: 1)", SQUARE, ""),
            ),
            "has no cells",
            "Mend",
        ),
    ] {
        let message = broken_links(&level);
        assert!(
            message.starts_with("The link from \"Hub\" to \"b\" is left out: "),
            "{why}: {message}"
        );
        assert!(
            message.contains(why) && message.contains(help),
            "{why}: {message}"
        );
        assert_eq!(measure(&level, "broken_links"), Some(1));
    }
}

#[test]
fn a_room_that_is_left_out_warns_of_nothing() {
    let level = blank(
        20,
        9,
        &format!(
            r#"rooms: [(id: "a", at: (0, 0), {SQUARE}), (id: "b", at: (5, 0), {SQUARE}, chance: 0)],
        doors: [(place: Between("a", "b"))]"#
        ),
    );
    assert_eq!(Report::of(level.grown()).warnings, []);
}

#[test]
fn why_speaks_of_names_and_says_why_a_room_stands_where_it_does() {
    let level = blank(
        30,
        30,
        &format!(
            r#"links: [(from: "cave_mjq72pyj", to: "rect_8f3k2a1z")],
        rooms: [(id: "cave_mjq72pyj", name: "Hub", at: (10, 10), {SQUARE}), (id: "rect_8f3k2a1z", name: "Shop", {SQUARE})]"#
        ),
    );
    let timeline = Timeline::of(&level);
    let lines = level
        .size()
        .area()
        .cells()
        .flat_map(|cell| explain(&timeline, cell, Vec::new()).lines);
    let sentences =
        (0..=timeline.end()).map(|position| timeline.sentence(&timeline.moment(position)));
    let said: BTreeSet<String> = lines.map(|(_, text)| text).chain(sentences).collect();
    assert!(
        said.iter()
            .all(|text| !text.contains("mjq") && !text.contains("8f3") && !text.contains("hall@")),
        "{said:#?}"
    );
    for words in [
        "fixed the room at (10, 10)",
        "a short way to \"Hub\"",
        "the corridor from \"Hub\" to \"Shop\"",
    ] {
        assert!(said.iter().any(|text| text.contains(words)), "{words}");
    }
}

#[test]
fn a_prefab_says_how_often_it_is_drawn_or_why_never() {
    let level = blank(
        24,
        24,
        &format!(
            r#"prefabs: [
            (id: "usual", tags: ["t"], paint: ["...", "...", "..."]), (id: "unasked", paint: ["."]), (id: "off", tags: ["t"], weight: 0, paint: ["."]),
            (id: "tiny", tags: ["t"], paint: ["."]), (id: "vast", tags: ["u"], paint: [{:?}]),
        ],
        rooms: [(id: "a", {SQUARE}), (id: "b", shape: Prefab("t")), (id: "c", shape: Prefab("u"))], links: [(from: "a", to: "b", width: 2)]"#,
            ".".repeat(30)
        ),
    );
    let generator = Generator::new(&level);
    let mut shares = PrefabShares::default();
    for seed in 0..10 {
        shares.add(PrefabShares::drawn_on(&generator.generate(seed)));
    }
    for (index, words) in [
        "100% of 10 seeds",
        "no room asks",
        "weight is 0",
        "links of \"b\"",
        "30×1",
    ]
    .into_iter()
    .enumerate()
    {
        let sentence = shares.sentence(&level, &Kit::of(&level), PrefabIndex::new(index));
        assert!(sentence.contains(words), "{sentence}");
    }
}

/// The cells and doors of some rooms' links, and the cells that their builders took.
fn wing(
    level: &Level,
    seed: u32,
    rooms: &[RoomIndex],
    links: &[usize],
) -> impl PartialEq + std::fmt::Debug + use<> {
    let generated = Generator::new(level).generate(seed);
    let layout: &Layout = &generated.layout;
    let cells: Vec<BTreeSet<Cell>> = rooms
        .iter()
        .map(|&room| generated.built_cells(room).collect())
        .collect();
    let link = |&index: &usize| {
        let link = &layout.links()[index];
        let doors = layout
            .doors()
            .iter()
            .filter(|door| link.hall.is_some_and(|hall| door.rooms.contains(&hall)));
        let doors: Vec<_> = doors
            .map(|door| {
                (
                    door.edge,
                    door.width,
                    door.kind.clone(),
                    door.open,
                    door.from,
                )
            })
            .collect();
        (link.kept_cells(), link.squared.len(), link.length, doors)
    };
    (cells, links.iter().map(link).collect::<Vec<_>>())
}

fn keep_some(level: &Level, seed: u32) -> (Level, Kept, Vec<RoomIndex>) {
    let generated = level.grown();
    let draw = &mut stream(!seed);
    let mut rooms: Vec<RoomIndex> = level.indexed_rooms().map(|(room, _)| room).collect();
    rooms.retain(|&room| draw.below(3) > 0 && !generated.built(room).steps.is_empty());
    let kept = Kept::of(&generated, &rooms);
    let mut after = level.clone();
    kept.write_to(&mut after);
    (after.to_text().parse().unwrap(), kept, rooms)
}

fn assert_kept_rooms_stay(seed: u32) {
    let mut level = random_linked_level(seed);
    // Else a fixed room that is not kept could grow over those that are, or turn up in their way.
    level.graph.rooms.edit_where(
        |room| room.at.is_some(),
        |room| {
            room.seed = Some(1);
            room.chance = None;
        },
    );
    let (after, kept, rooms) = keep_some(&level, seed);
    let layout = level.generate(seed);
    let is_kept = |&index: &usize| {
        layout.links()[index].length.is_some()
            && layout.links()[index]
                .rooms
                .iter()
                .all(|room| rooms.contains(room))
    };
    let links: Vec<usize> = (0..level.graph.links.len()).filter(is_kept).collect();
    for other in [seed, 7, 8] {
        assert_eq!(
            wing(&after, other, &rooms, &links),
            wing(&level, seed, &rooms, &links)
        );
    }
    assert!(
        kept.notes.iter().all(|note| !note.contains("painted")),
        "{:?}",
        kept.notes
    );
}

#[test]
fn a_kept_corridor_that_meets_the_thin_tip_of_a_cave_keeps_its_mouth() {
    assert_kept_rooms_stay(3_131_185_663);
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn kept_rooms_and_their_links_stay_on_other_seeds_and_keep_their_shapes(seed: u32) {
        assert_kept_rooms_stay(seed);
    }

    #[test]
    fn kept_rooms_without_links_stay_and_need_no_newer_format(seed: u32) {
        let level = random_level(seed);
        let (after, _, rooms) = keep_some(&level, seed);
        prop_assert_eq!(wing(&after, level.settings.seed, &rooms, &[]), wing(&level, level.settings.seed, &rooms, &[]));
    }

    #[test]
    fn new_words_and_looks_need_no_new_layout(seed: u32) {
        let level = random_level(seed);
        let mut renamed = level.clone();
        renamed.settings.name = "Another".into();
        renamed.settings.looks.decor.seed += 1;
        renamed.checks.push("floor > 1".to_owned());
        renamed.graph.markers.edit_all(|marker| drop(marker.props.insert("a".into(), "b".into())));
        renamed.graph.rooms.edit_all(|room| {
            room.name = Some("Den".into());
            room.graph_at = Some((1, 2));
            room.props.insert("music".into(), "calm".into());
        });
        prop_assert!(level.grows_like(&renamed));
        let report = Report::of(level.grown()).renamed(&renamed);
        let fresh = Report::of(renamed.grown());
        prop_assert_eq!(report.layout(), fresh.layout());
        prop_assert!(report.notices().eq(fresh.notices()));

        let mut moved = renamed.clone();
        moved.settings.looks.decor.offset.0 += 1;
        prop_assert!(!level.grows_like(&moved) && !level.grows_like(&level.with_seed(!level.settings.seed)));
        renamed.graph.rooms.edit_all(|room| room.tags.push("new".into()));
        prop_assert_eq!(level.grows_like(&renamed), level.graph.rooms.is_empty());
    }
}

proptest! {
    #![proptest_config(cases(25))]

    #[test]
    fn the_search_ends_in_the_rooms_and_links_and_the_timeline_in_the_layout(seed: u32) {
        let mut level = random_linked_level(seed);
        level.settings.connect = Connect::Corridors;
        level.settings.extra_links = 2;
        let timeline = Timeline::of(&level);
        let generated = &timeline.generated;
        let searched = timeline.span(Stage::Place).end;
        for cell in level.size().area().cells() {
            let stage = timeline.position_of(cell).and_then(|position| timeline.stage(position));
            let node = generated.layout.node_at(cell);
            let planned = timeline.state(searched, cell);
            match stage {
                Some(Stage::Build) => prop_assert_eq!(planned, CellState::Planned(generated.layout.listed(node))),
                Some(Stage::Links) => prop_assert!(planned == CellState::Planned(None) || generated.layout.listed(node).is_some()),
                _ => prop_assert!(!matches!(planned, CellState::Planned(_)), "{cell}"),
            }
            let last = match generated.layout.kind(cell) {
                CellKind::Floor => CellState::Room(node),
                CellKind::Wall => CellState::Wall,
                CellKind::Tunnel => CellState::Tunnel,
            };
            prop_assert_eq!(timeline.state(timeline.end(), cell), last);
            if stage.is_some() {
                prop_assert!(explain(&timeline, cell, Vec::new()).lines.iter().all(|(_, text)| !text.is_empty()));
            }
        }
        for position in 0..=timeline.end() {
            prop_assert!(timeline.sentence(&timeline.moment(position)).ends_with('.'));
        }
    }
}

#[test]
fn a_kept_room_stays_though_painting_another_would_have_changed_it() {
    let seed = 3_436_779_217;
    let level = random_level(seed);
    let (after, _, rooms) = keep_some(&level, seed);
    let [before, after] = [&level, &after].map(|it| wing(it, level.settings.seed, &rooms, &[]));
    assert_eq!(before, after);
}
