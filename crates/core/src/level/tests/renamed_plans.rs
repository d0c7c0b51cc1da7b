//! Renames reach all that a plan names.

use crate::level::{Level, NameKind, Rename};

const PLAN: &str = r#"Level(format: 3, size: (90, 70),
    grounds: [(name: "moss")],
    marker_types: [(name: "imp", fields: {"hp": Int(1)})],
    prefabs: [(id: "pit_a", tags: ["pit_tag"], paint: [".....", ".....", ".....", ".....", "....."])],
    tables: [
        (name: "foes", entries: [(kind: Custom("imp"), props: {"hp": "2"})]),
        (name: "all", entries: [(kind: Table("foes"))]),
    ],
    patterns: [
        (id: "spur", tags: ["side"], entry: "a",
            rooms: [(id: "a", shape: Prefab("pit_tag"), ground: "moss"), (id: "b", shape: Prefab("pit_a"))],
            links: [(from: Any(named: ["pit_tag"]), to: "b")],
            markers: [(kind: Table("foes"), place: Each("pit_tag"), on: "moss")]),
        (id: "outer", entry: "c", rooms: [(id: "c", shape: Pattern("side"))]),
    ],
    rooms: [(id: "hub", shape: Prefab("pit_tag")), (id: "wing", shape: Pattern("spur"))],
    links: [(from: Any(not: ["spur"]), to: "wing", door: SmallLock, key: Any(named: ["pit_tag"]))],
    loops: [(from: Any(named: ["side"]), to: Any(named: ["pit_tag"]))],
    patches: [(ground: "moss", place: Any(named: ["side"]), cells: 3)],
    markers: [(kind: Table("all"), place: Any(named: ["pit_tag"]), on: "moss")],
    checks: ["spent(foes) > 0", "rooms(pit_tag) > 1", "rooms(side) == 2", "cells(spur) > 0"],
)"#;

fn renamed(text: &str, of: NameKind, was: &str) -> Level {
    let mut level: Level = text.parse().unwrap();
    let (was, now) = (was.into(), "fresh".into());
    Rename { of, was, now }.make_in(&mut level);
    level
}

#[test]
fn a_rename_is_the_same_as_replacing_the_word_in_the_file() {
    for (of, was) in [
        (NameKind::Prefab, "pit_tag"),
        (NameKind::Prefab, "pit_a"),
        (NameKind::Pattern, "spur"),
        (NameKind::Pattern, "side"),
        (NameKind::Table, "foes"),
        (NameKind::Ground, "moss"),
        (NameKind::MarkerType, "imp"),
        (NameKind::Field("imp".into()), "hp"),
    ] {
        let text = PLAN.replace(&format!("\"{was}\""), "\"fresh\"");
        let wanted: Level = text
            .replace(&format!("({was})"), "(fresh)")
            .parse()
            .unwrap();
        assert_eq!(renamed(PLAN, of, was).to_text(), wanted.to_text(), "{was}");
    }
}

#[test]
fn a_name_that_one_room_has_as_its_id_stays_beside_the_new_one() {
    let text = PLAN.replace(
        "rooms: [(id: \"hub\"",
        "rooms: [(id: \"pit_tag\", shape: Cave(cells: 30)), (id: \"hub\"",
    );
    let level = renamed(&text, NameKind::Prefab, "pit_tag");
    let any = level.graph.markers[0].place.any().unwrap();
    assert_eq!(any.named, ["pit_tag".into(), "fresh".into()]);
}
