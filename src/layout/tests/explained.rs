//! Why? tells the truth about what generation does to save a lock, a key or a link.

use crate::analysis::{Timeline, explain};
use crate::testing::blank;

/// All that Why? says of the floor of a level with these fields.
fn said(fields: &str) -> String {
    let level = blank(24, 24, fields);
    let timeline = Timeline::of(&level);
    let cells = level.size().area().cells();
    let floor = cells.filter(|&cell| timeline.generated.layout.is_walkable(cell));
    floor
        .map(|cell| explain(&timeline, cell).to_string())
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
