//! Why? tells the truth about what generation does to save a lock, a key or a link.

use crate::analysis::Timeline;
use crate::analysis::explain;
use crate::testing::blank;

/// All that Why? says of the floor of a level with these fields.
fn said(fields: &str) -> String {
    let level = blank(24, 24, fields);
    let timeline = Timeline::of(&level);
    let cells = level.size().area().cells();
    let floor = cells.filter(|&cell| timeline.generated.layout.is_walkable(cell));
    floor
        .map(|cell| explain(&timeline, cell, Vec::new()).to_string())
        .collect()
}

fn past_a_gated_room(door: &str) -> String {
    let shape = "shape: Rect(width: 3, height: 3)";
    said(&format!(
        r#"rooms: [(id: "hall", {shape}), (id: "ante", {shape}, chance: 0.0, gate: Locked("iron")), (id: "vault", {shape})],
        links: [(from: "hall", to: "ante"), (from: "ante", to: "vault", door: {door})]"#
    ))
}

#[test]
fn a_door_says_that_it_stands_in_for_an_absent_rooms_gate() {
    assert!(past_a_gated_room("Door").contains("stands in for the gate of"));
}

#[test]
fn an_optional_room_says_that_it_stays_for_its_locks() {
    let said = past_a_gated_room(r#"Locked("gold")"#);
    assert!(said.contains("did not draw it, but it stays") && !said.contains("this seed drew it"));
}

#[test]
fn a_room_says_what_was_changed_to_make_its_links() {
    let between_two = |prefabs: &str| {
        let shape = "shape: Rect(width: 3, height: 3)";
        said(&format!(
            r#"prefabs: [{prefabs}], links: [(from: "a", to: "b"), (from: "b", to: "c")],
            rooms: [(id: "a", {shape}), (id: "b", at: (9, 9), shape: Prefab("p")), (id: "c", {shape})]"#
        ))
    };
    let thick = between_two(r#"(id: "p", paint: ["++..++"])"#);
    assert!(thick.contains("its stacked sockets may be dug"));
    let redrawn = between_two(
        r#"(id: "end", tags: ["p"], weight: 999, paint: ["+.."]), (id: "way", tags: ["p"], paint: ["+..+"])"#,
    );
    assert!(redrawn.contains("drawn after a link had broken"));
}

#[test]
fn a_key_says_that_it_went_first_or_moved_off_a_wall() {
    let crowded = said(
        r#"rooms: [(id: "a", shape: Rect(width: 2, height: 2))],
        markers: [(kind: Rat, place: In("a"), count: 4), (kind: Key("k"), place: In("a"))]"#,
    );
    assert_eq!(
        crowded.matches("went before the other furniture").count(),
        1
    );
    let on_a_socket = said(
        r#"prefabs: [(id: "p", paint: ["+.."], markers: [(kind: Key("k"), place: At(0, 0))])],
        rooms: [(id: "a", shape: Prefab("p"))]"#,
    );
    assert!(on_a_socket.contains("its cell in the prefab is not floor"));
}
