//! Plans, one example at a time.

use std::collections::BTreeSet;

use crate::analysis::{Checks, Report, Spelling};
use crate::layout::{Generated, Generator};
use crate::level::{DoorKind, Kit, Level, MarkerKind, RoomNames};

/// In the fields, `S` stands for a small shape.
fn parse(fields: &str) -> Result<Level, String> {
    let fields = fields.replace("shape: S", "shape: Rect(width: 7, height: 7)");
    let text = format!("(format: 3, size: (90, 70), {fields})");
    text.parse().map_err(|error| format!("{error}"))
}

fn plan(fields: &str) -> Level {
    parse(fields).unwrap()
}

fn ids(generated: &Generated) -> Vec<&str> {
    generated
        .level
        .graph
        .rooms
        .iter()
        .map(|room| &*room.id)
        .collect()
}

fn links(generated: &Generated) -> Vec<String> {
    let links = generated.level.graph.links.iter();
    let text = |link: &crate::level::Link| {
        let lock = link.door.as_ref().and_then(DoorKind::key);
        let lock = lock.map_or(String::new(), |key| format!(" {key}"));
        format!("{}>{}{lock}", link.from.room().unwrap(), link.to)
    };
    links.map(text).collect()
}

fn measure(report: &Report, text: &str) -> Option<u32> {
    report.measure(&RoomNames::of(&report.generated.plan).measure(text).unwrap())
}

fn warnings(level: &Level) -> Vec<String> {
    Report::of(level.grown())
        .notices()
        .map(|notice| notice.message)
        .collect()
}

#[test]
fn the_three_cases_pass_their_checks_at_each_depth() {
    for text in [
        include_str!("../../../../../tests/plans/cycles.ron"),
        include_str!("../../../../../tests/plans/dead-ends.ron"),
        include_str!("../../../../../tests/plans/ring.ron"),
    ] {
        let level: Level = text.parse().unwrap();
        assert_eq!(Spelling::of(&level, &Kit::of(&level)).faults(), []);
        let checks = Checks::of(&level);
        for depth in 1..=level.settings.floors.unwrap_or(1) {
            let generator = Generator::new(&level.at_depth(depth));
            for seed in 0..8 {
                let verdict = checks.verdict(&Report::of(generator.generate(seed)));
                assert!(
                    verdict.passes(),
                    "{} at {depth} on {seed}: {verdict:?}",
                    level.name()
                );
            }
        }
    }
}

#[test]
fn links_come_to_the_first_of_a_row_and_leave_the_last() {
    let generated = plan(
        r#"rooms: [(id: "a", shape: S), (id: "b", name: "Bay", shape: S, row: 3), (id: "c", shape: S, count: 2)],
           links: [(from: "a", to: "b"), (from: "b", to: "a"), (from: "b", to: "c")]"#,
    )
    .grown();
    assert_eq!(ids(&generated), ["a", "b@1", "b@2", "b@3", "c@1", "c@2"]);
    assert_eq!(
        links(&generated),
        ["b@1>b@2", "b@2>b@3", "a>b@1", "b@3>a", "b@3>c@1", "b@3>c@2"]
    );
    assert_eq!(&**generated.level.graph.rooms[2].label(), "Bay 2");
}

#[test]
fn an_empty_row_closes_and_loses_no_lock() {
    let row = |doors: [&str; 2]| {
        let [first, second] = doors;
        let level = plan(&format!(
            r#"rooms: [(id: "a", shape: S), (id: "b", shape: S, row: (0, 1)), (id: "c", shape: S)],
               links: [(from: "a", to: "b", {first}), (from: "b", to: "c", {second})]"#
        ));
        BTreeSet::from_iter((0..12).map(|seed| links(&level.with_seed(seed).grown()).join(", ")))
    };
    let [red, blue] = [r#"door: Locked("red")"#, r#"door: Locked("blue")"#];
    assert_eq!(
        row(["", ""]),
        ["a>b@1, b@1>c", "a>c"].map(String::from).into()
    );
    assert!(row([red, ""]).contains("a>c red") && row(["", blue]).contains("a>c blue"));
    assert_eq!(
        row([red, blue]),
        ["a>b@1 red, b@1>c blue".to_owned()].into()
    );
}

#[test]
fn a_ring_is_never_too_short_for_its_way_back() {
    let ring = |row: &str| {
        plan(&format!(
            r#"rooms: [(id: "a", shape: S), (id: "b", shape: S, row: {row})],
               links: [(from: "a", to: "b", door: OneWay), (from: "b", to: "a")]"#
        ))
    };
    let level = ring("(0, 2)");
    let rooms = (0..12).map(|seed| ids(&level.with_seed(seed).grown()).len());
    assert_eq!(BTreeSet::from_iter(rooms), [1, 3].into());
    assert!(warnings(&ring("1"))[0].contains("give the row between them more rooms"));
}

#[test]
fn a_key_lies_in_front_of_its_lock_only_for_want_of_other_rooms() {
    let rooms_with_the_key = |key: &str| {
        let level = plan(&format!(
            r#"rooms: [(id: "a", shape: S), (id: "b", shape: S), (id: "c", shape: S)],
               links: [(from: "a", to: "b"), (from: "b", to: "c", door: SmallLock, key: {key})]"#
        ));
        let place = |seed| {
            level.with_seed(seed).grown().level.graph.markers[0]
                .place
                .to_string()
        };
        Vec::from_iter(BTreeSet::from_iter((0..10).map(place)))
    };
    assert_eq!(rooms_with_the_key("Any()"), [r#"In("a")"#]);
    assert_eq!(rooms_with_the_key(r#"Any(not: ["a"])"#), [r#"In("b")"#]);
}

#[test]
fn each_copy_of_a_pattern_has_its_own_ids_and_keys() {
    let generated = plan(
        r#"patterns: [(id: "vault", entry: "door", exit: "safe",
               rooms: [(id: "door", shape: S), (id: "safe", shape: S), (id: "back", shape: S)],
               links: [(from: "door", to: "safe", door: Locked("gate")), (from: "door", to: "back", door: Locked("boss"))],
               markers: [(kind: Key("gate"), place: In("door"))])],
           rooms: [(id: "wing", shape: Pattern("vault"), row: 2)]"#,
    )
    .grown();
    assert_eq!(
        links(&generated),
        [
            "door@wing.1>safe@wing.1 gate@wing.1",
            "door@wing.1>back@wing.1 boss",
            "door@wing.2>safe@wing.2 gate@wing.2",
            "door@wing.2>back@wing.2 boss",
            "safe@wing.1>door@wing.2"
        ]
    );
    let report = Report::of(generated);
    let values = [
        "rooms(wing)",
        "rooms(vault)",
        "rooms(safe)",
        "markers(gate)",
        "cells(safe@wing.2)",
        "cells(safe)",
    ];
    assert_eq!(
        values.map(|text| measure(&report, text)),
        [Some(6), Some(6), Some(2), Some(2), Some(49), None]
    );
}

#[test]
fn depth_adds_rooms_and_keeps_items_to_their_floors() {
    let level = plan(
        r#"floors: 4,
           prefabs: [(id: "early", tags: ["den"], depths: (1, 2), paint: ["....", "...."]),
               (id: "late", tags: ["den"], depths: (3, 4), paint: ["....", "...."])],
           rooms: [(id: "a", shape: S), (id: "b", shape: S, row: 1, per_depth: 0.5), (id: "boss", shape: S, depths: 4),
               (id: "c", shape: Prefab("den"))],
           links: [(from: "a", to: "b"), (from: "b", to: "boss"), (from: "boss", to: "c")],
           markers: [(kind: Exit, place: In("c"), depths: (1, 3)), (kind: Exit, place: In("boss")),
               (kind: Rat, place: In("a"), count: 3, per_depth: -1)]"#,
    );
    let floor = |depth| {
        let report = Report::of(level.at_depth(depth).grown());
        assert_eq!(report.warnings, []);
        let exit = report
            .layout()
            .room_at(report.layout().exit().unwrap())
            .unwrap();
        let counts =
            ["rooms(b)", "rooms(boss)", "markers(rat)"].map(|text| measure(&report, text).unwrap());
        let den = report
            .layout()
            .placed(report.level().room_index("c").unwrap());
        format!("{counts:?} {} {}", exit.id(), den.prefab().unwrap().id)
    };
    assert_eq!(
        [1, 2, 3, 4].map(floor),
        [
            "[1, 0, 3] c early",
            "[1, 0, 2] c early",
            "[2, 0, 1] c late",
            "[2, 1, 0] boss late"
        ]
    );
}

#[test]
fn only_a_level_with_floors_mixes_its_seed_with_the_depth() {
    let rooms = r#"rooms: [(id: "a", shape: Cave(cells: 60))]"#;
    let maps = |level: Level| [1, 2, 3].map(|depth| level.at_depth(depth).generate(7).nodes);
    let [first, second, third] = maps(plan(&format!("floors: 3, {rooms}")));
    assert!(first != second && second != third);
    assert!(maps(plan(rooms)).iter().all(|map| *map == first));
}

#[test]
fn a_choice_that_finds_nothing_names_its_filter() {
    let level = plan(
        r#"rooms: [(id: "a", shape: S), (id: "b", shape: S), (id: "shop", shape: S)],
           links: [(from: "a", to: "b"), (from: Any(named: ["b"], dead_end: false), to: "shop")],
           patches: [(ground: "grass", place: Any(not: ["a", "b"]), cells: 3)],
           markers: [(kind: Rat, place: Any(main_path: true))]"#,
    );
    let told = warnings(&level).join("\n");
    for expected in [
        r#"The link to "shop" asks for any through room among "b", and its filter dead_end leaves nothing"#,
        r#"The patch of "grass" is left out: it asks for any room other than "a" or "b", and its filter not leaves"#,
        "The rat is left out: it asks for any room on the main path, and its filter main_path leaves nothing",
    ] {
        assert!(told.contains(expected), "{told}");
    }
    assert!(
        !Checks::of(&level)
            .verdict(&Report::of(level.grown()))
            .passes()
    );
}

#[test]
fn markers_that_a_room_has_no_space_for_go_to_the_others() {
    let level = plan(
        r#"rooms: [(id: "a", shape: Rect(width: 2, height: 2)), (id: "b", shape: S)], links: [(from: "a", to: "b")],
           markers: [(kind: Rat, place: Any(), count: 20)]"#,
    );
    let report = Report::of(level.grown());
    assert_eq!(
        (measure(&report, "markers(rat)"), &report.warnings[..]),
        (Some(20), &[][..])
    );
}

#[test]
fn a_marker_stands_on_its_ground_and_a_cell_takes_one_entry() {
    let level = plan(
        r#"tables: [(name: "loot", entries: [(kind: Custom("gem"), cost: 5, props: {"worth": Int(9)})])],
           rooms: [(id: "a", at: (2, 2), shape: S)],
           patches: [(ground: "grass", place: Any(), cells: 6)],
           markers: [(kind: Rat, place: In("a"), count: 4, on: "grass"), (kind: Table("loot"), place: At(2, 2))]"#,
    );
    let report = Report::of(level.grown());
    let layout = report.layout();
    let (rats, gems): (Vec<_>, Vec<_>) = layout
        .markers()
        .iter()
        .partition(|it| *it.kind() == MarkerKind::Rat);
    assert!(
        rats.len() == 4
            && rats
                .iter()
                .all(|rat| layout.ground(rat.cell) == Some("grass"))
    );
    assert!(gems.len() == 1 && gems[0].listed.props.contains_key("worth"));
    assert_eq!(measure(&report, "spent(loot)"), Some(5));
}

#[test]
fn a_room_is_lost_if_play_can_shut_it_before_entering_it() {
    let lost = |doors: [&str; 2], keys: u32| {
        let [first, second] = doors;
        let level = plan(&format!(
            r#"rooms: [(id: "a", shape: S), (id: "b", shape: S), (id: "c", shape: S)],
               links: [(from: "a", to: "b", door: {first}), (from: "a", to: "c", door: {second})],
               markers: [(kind: Start, place: In("a")), (kind: SmallKey, place: In("a"), count: {keys})]"#
        ));
        measure(&Report::of(level.grown()), "lost_rooms")
    };
    assert_eq!(
        [0, 1, 2].map(|keys| lost(["SmallLock"; 2], keys)),
        [Some(0), Some(2), Some(0)]
    );
    assert_eq!(lost(["Door", "OneWay"], 0), Some(1));
    assert_eq!(lost(["Door", "Shortcut"], 0), Some(0));
}

#[test]
fn what_a_plan_cannot_mean_is_refused_with_its_item() {
    let rooms =
        r#"rooms: [(id: "a", shape: S), (id: "b", shape: S, count: 2), (id: "c", shape: S)]"#;
    let endless = r#"patterns: [(id: "p", entry: "x", rooms: [(id: "x", shape: Pattern("t"), row: 9)], tags: ["t"]),
        (id: "q", entry: "x", rooms: [(id: "x", shape: S)], tags: ["t"])], rooms: [(id: "a", shape: Pattern("t"))]"#;
    for (fields, expected) in [
        (
            format!(r#"{rooms}, markers: [(kind: Rat, place: In("b"))]"#),
            r#"use Each("b") for all of its rooms, or Any("#,
        ),
        (
            format!(r#"{rooms}, links: [(from: "b", to: "c")]"#),
            "no link can leave it by id",
        ),
        (
            format!(r#"{rooms}, links: [(from: "a", to: "b"), (from: "c", to: "b")]"#),
            "only one link can lead to it",
        ),
        (
            format!(r#"{rooms}, links: [(from: "a", to: "c", chance: 0.5)]"#),
            "nothing else joins its rooms",
        ),
        (
            format!(r#"{rooms}, links: [(from: "a", to: "c", key: Any())]"#),
            "only a locked door or a small lock",
        ),
        (
            format!(r#"{rooms}, links: [(from: a, to: "c")]"#),
            "a room's id in quotes, or Any",
        ),
        (
            format!(r#"{rooms}, links: [(from: Any(name: ["a"]), to: "c")]"#),
            "name",
        ),
        (
            format!(r#"{rooms}, checks: ["cells(d) > 0"]"#),
            r#"no room has the id or name "d""#,
        ),
        (
            format!(r#"{rooms}, markers: [(kind: Table("foes"), place: In("a"))]"#),
            r#"no table is named "foes""#,
        ),
        (format!("{rooms}, floors: 1001"), "1 to 1,000 floors"),
        (
            format!("{endless}, nesting: 5"),
            r#"room "a": with it the plan could add more rooms than the limit of 2,000"#,
        ),
        (
            r#"floors: 900, rooms: [(id: "a", shape: S, row: 1, per_depth: 3)]"#.to_owned(),
            "limit of 2,000",
        ),
        (
            r#"rooms: [(id: "a", shape: Pattern("p"))]"#.to_owned(),
            r#"no pattern has the name or tag "p""#,
        ),
        (
            r#"tables: [(name: "t", entries: [(kind: Table("t"))])]"#.to_owned(),
            "leads back to itself",
        ),
        (
            r#"tables: [(name: "t", entries: [(kind: Rat, cost: 0)])]"#.to_owned(),
            "costs 0",
        ),
    ] {
        let error = parse(&fields).err().unwrap_or_default();
        assert!(error.contains(expected), "{fields}: {error}");
    }
    assert!(parse(&format!("{endless}, nesting: 4")).is_ok());
}

#[test]
fn names_that_no_room_can_answer_to_are_pointed_out() {
    let level = plan(
        r#"rooms: [(id: "fight", shape: S), (id: "shop", shape: S)],
           links: [(from: Any(named: ["fihgt"]), to: "shop")], checks: ["rooms(shp) == 1", "spent(foes) > 0"]"#,
    );
    let faults = Spelling::of(&level, &Kit::of(&level)).faults();
    assert_eq!(
        Vec::from_iter(faults.iter().map(|fault| fault.field)),
        ["links", "checks", "checks"]
    );
    assert!(faults[0].cause.contains(r#""fight""#), "{}", faults[0]);
}
