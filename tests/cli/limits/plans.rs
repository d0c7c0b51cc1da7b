//! The limits on plans and runs.

use super::past::{is_refused, refuses};
use super::*;
use crate::rig::Rig;

const SHAPE: &str = "shape: Rect(width: 3, height: 3)";

/// A level in which the room `b`, which has these fields, hangs on the room `a`.
fn plan(fields_of_b: &str, fields: &str) -> String {
    let rooms = format!(r#"rooms: [(id: "a", {SHAPE}), (id: "b", {fields_of_b})]"#);
    level(
        400,
        &format!(r#"{rooms}, links: [(from: "a", to: "b")], {fields}"#),
    )
}

#[test]
fn a_plan_that_could_add_too_many_rooms() {
    for repeat in [
        "row: (1, 2001)",
        "count: 4294967295",
        "row: 1, per_depth: 3",
    ] {
        is_refused(plan(&format!("{SHAPE}, {repeat}"), "floors: 1000"), "2,000");
    }
    let of_itself =
        r#"(id: "p", tags: ["t"], entry: "a", rooms: [(id: "a", shape: Pattern("t"), row: 3)])"#;
    let last = format!(r#"(id: "q", tags: ["t"], entry: "a", rooms: [(id: "a", {SHAPE})])"#);
    let patterns = |nesting| format!("nesting: {nesting}, patterns: [{of_itself}, {last}]");
    is_refused(plan(r#"shape: Pattern("t")"#, &patterns(8)), "2,000");
    is_refused(plan(r#"shape: Pattern("t")"#, &patterns(9)), "1 to 8");
}

#[test]
fn lists_of_a_plan_that_fill_the_largest_file() {
    let room = format!(r#"(id: "a", {SHAPE}),"#);
    let pattern = |rooms: &str| format!(r#"(id: "p", entry: "a", rooms: [{rooms}]),"#);
    let table = |entries: &str| format!(r#"(name: "t", entries: [{entries}]),"#);
    let entry = "(kind: Rat),";
    for (field, items, limit) in [
        ("patterns", bulk(&pattern(&room)), "10,000"),
        ("patterns", bulk(&pattern(&room.repeat(1000))), "200,000"),
        ("patterns", pattern(&bulk(&room)), "limit"),
        ("tables", bulk(&table(entry)), "10,000"),
        ("tables", bulk(&table(&entry.repeat(1000))), "200,000"),
        ("tables", table(&bulk(entry)), "1,000"),
        ("loops", bulk("(from: Any(), to: Any()),"), "100"),
        ("packed_run", bulk("(format: 3, size: (1, 1)),"), "limit"),
    ] {
        is_refused(level(9, &format!("{field}: [{items}]")), limit);
    }
    let names = format!(
        "loops: [(from: Any(named: [{}]), to: Any())]",
        bulk("\"a\",")
    );
    is_refused(level(9, &names), "10,000");
}

#[test]
fn tables_that_go_too_deep_or_spend_too_much() {
    let table = |depth| {
        format!(
            r#"(name: "{depth}", entries: [(kind: Table("{}"))])"#,
            depth + 1
        )
    };
    let last = r#"(name: "5", entries: [(kind: Rat)])"#;
    let marker = |name, budget| {
        format!(r#"markers: [(kind: Table("{name}"), place: In("a"), count: {budget})]"#)
    };
    let tables = numbered(5, table);
    is_refused(
        plan(
            SHAPE,
            &format!("tables: [{tables}{last}], {}", marker(0, 1)),
        ),
        "more than 4 tables",
    );
    is_refused(
        plan(SHAPE, &format!("tables: [{last}], {}", marker(5, 100_001))),
        "1,000,000",
    );
}

#[test]
fn a_run_of_too_many_floors() {
    is_refused(level(9, "floors: 1001"), "1,000");
    let rig = Rig::new();
    rig.write("top.ron", level(4096, r#"floors: 600, next: "low.ron""#));
    rig.write("low.ron", level(4096, "floors: 600"));
    refuses(&rig, "check top.ron --run", "./low.ron", "1,000");
}
