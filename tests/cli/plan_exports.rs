//! What the exports say of a plan's rooms and links, and that they come back.

use serde_json::{Value, json};

use crate::rig::{Rig, project};

/// Two copies of a pattern with a key of its own, both of which come from a kit, as does a table.
fn rig() -> Rig {
    let rig = Rig::new();
    rig.write(
        "kit.ron",
        r#"(format: 3,
        patterns: [(id: "gated", entry: "fork", exit: "beyond",
            rooms: [(id: "fork", shape: Rect(width: 5, height: 5)), (id: "nook", shape: Rect(width: 3, height: 3)),
                (id: "beyond", shape: Rect(width: 5, height: 5))],
            links: [(from: "fork", to: "nook", width: 1), (from: "fork", to: "beyond", door: Locked("gate"))],
            markers: [(kind: Key("gate"), place: In("nook"))])],
        tables: [(name: "foes", entries: [(kind: Custom("imp")), (kind: Custom("ogre"), depths: (2, 9))])])"#,
    );
    rig.write(
        "plan.ron",
        r#"(format: 3, size: (70, 60), corridor_width: 2, floors: 2, uses: ["kit.ron"],
        rooms: [(id: "entry", shape: Rect(width: 5, height: 5), props: {"source": "spring", "hops": 7}),
            (id: "wing", shape: Pattern("gated"), row: 2), (id: "stairs", shape: Rect(width: 5, height: 5))],
        links: [(from: "entry", to: "wing"), (from: "wing", to: "stairs")],
        markers: [(kind: Start, place: In("entry")), (kind: Exit, place: In("stairs")),
            (kind: Table("foes"), place: Any(named: ["fork"]), count: 6)])"#,
    );
    rig
}

fn find<'a>(list: &'a Value, field: &str, value: &str) -> &'a Value {
    let mut items = list.as_array().unwrap().iter();
    items
        .find(|item| item[field] == value)
        .unwrap_or_else(|| panic!("no {field} is {value}"))
}

fn facts(export: &Value, id: &str) -> Value {
    let room = find(&export["rooms"], "id", id);
    json!(["source", "pattern", "hops", "main_path"].map(|field| &room[field]))
}

#[test]
fn a_room_says_where_it_came_from_and_where_it_lies() {
    let rig = rig();
    rig.ok("hedgerow export plan.ron --depth 2 -o a.json");
    rig.conforms(&project("docs/formats/json.schema.json"), &["a.json"]);
    let export = rig.json("a.json");
    assert_eq!(facts(&export, "entry"), json!(["entry", null, 0, true]));
    assert_eq!(
        facts(&export, "beyond@wing.1"),
        json!(["beyond", "gated", 2, true])
    );
    assert_eq!(
        facts(&export, "nook@wing.2"),
        json!(["nook", "gated", 4, false])
    );
    let hall = find(&export["rooms"], "shape", "hall")["id"]
        .as_str()
        .unwrap();
    assert_eq!(facts(&export, hall), json!([null, null, null, false]));
    for link in export["links"].as_array().unwrap() {
        let to = &export["rooms"][link["to"].as_u64().unwrap() as usize];
        assert_eq!(link["width"], if to["source"] == "nook" { 1 } else { 2 });
    }
    find(&export["doors"], "key", "gate@wing.2");
}

#[test]
fn without_links_hops_go_through_doors() {
    let rig = Rig::new();
    let room = |id, x, y| format!(r#"(id: "{id}", at: ({x}, {y}), shape: Painted(rows: ["x"]))"#);
    let rooms = [
        room("a", 0, 0),
        room("b", 1, 0),
        room("c", 2, 0),
        room("side", 1, 1),
        room("apart", 4, 0),
    ];
    rig.write(
        "plain.ron",
        format!(
            "(format: 3, size: (5, 2), rooms: [{}], markers: [(kind: Start, place: At(0, 0)), (kind: Exit, place: At(2, 0))])",
            rooms.join(", ")
        ),
    );
    rig.ok("hedgerow export plain.ron -o a.json");
    let export = rig.json("a.json");
    let found = ["a", "b", "c", "side", "apart"]
        .map(|id| json!(facts(&export, id).as_array().unwrap()[2..]));
    assert_eq!(
        json!(found),
        json!([[0, true], [1, true], [2, true], [2, false], [null, false]])
    );
}

#[test]
fn made_ids_and_keys_come_back_from_every_format_that_holds_rooms() {
    let rig = rig();
    rig.ok("hedgerow export plan.ron -o first.json");
    let first = rig.json("first.json");
    for name in ["a.json", "a.baked.ron", "a.tmx", "a.tmj", "a.ldtk"] {
        rig.ok(&format!(
            "hedgerow export plan.ron -o {name} && hedgerow import {name} -o back.ron"
        ));
        rig.ok("hedgerow export back.ron -o back.json && hedgerow solve back.ron");
        let back = rig.json("back.json");
        assert_eq!(
            facts(&back, "nook@wing.2"),
            facts(&first, "nook@wing.2"),
            "{name}"
        );
        assert_eq!(facts(&back, "entry"), facts(&first, "entry"), "{name}");
        assert_eq!(
            find(&back["rooms"], "id", "entry")["props"],
            json!({"source": "spring", "hops": 7}),
            "{name}"
        );
        assert_eq!(
            find(&back["rooms"], "id", "stairs")["props"],
            json!({}),
            "{name}"
        );
        find(&back["markers"], "name", "gate@wing.2");
    }
}

#[test]
fn a_designers_prop_keeps_its_name_beside_ours() {
    let rig = rig();
    rig.ok("hedgerow export plan.ron -o a.tmj");
    let map = rig.json("a.tmj");
    let rooms = &find(&map["layers"], "name", "Rooms")["objects"];
    let value =
        |room, name| find(&find(rooms, "name", room)["properties"], "name", name)["value"].clone();
    let names = [
        "source",
        "hedgerow_source",
        "hops",
        "hedgerow_hops",
        "main_path",
        "link_widths",
    ];
    assert_eq!(
        json!(names.map(|name| value("entry", name))),
        json!(["spring", "entry", 7, 0, true, "2"])
    );
    assert_eq!(value("stairs", "hops"), 5);
}

#[test]
fn all_seeds_and_depths_share_their_pictures_and_the_copies_of_a_key_look_alike() {
    let rig = rig();
    rig.ok("hedgerow export plan.ron --seeds 0..2 --run -o 'all/{seed}-{depth}.tmj'");
    rig.ok("mkdir one && hedgerow export plan.ron --seed 5 --depth 2 -o one/a.tmj");
    assert_eq!(
        rig.ok("cd all && cksum *.png"),
        rig.ok("cd one && cksum *.png")
    );
    let map = rig.json("one/a.tmj");
    let markers = &find(&map["layers"], "name", "Markers")["objects"];
    assert!(find(markers, "type", "ogre")["gid"].is_u64());

    rig.write("key.ron", r#"(format: 3, size: (1, 1), paint: ["."], markers: [(kind: Key("gate"), place: At(0, 0))])"#);
    rig.ok("hedgerow export key.ron -o key.tmj");
    let plain = rig.json("key.tmj");
    let plain = &find(&plain["layers"], "name", "Markers")["objects"][0];
    for key in ["gate@wing.1", "gate@wing.2"] {
        assert_eq!(find(markers, "name", key)["gid"], plain["gid"]);
    }
}

#[test]
fn a_packed_plan_holds_the_patterns_and_tables_of_its_kits() {
    let rig = rig();
    rig.ok("hedgerow export plan.ron --depth 2 -o first.json");
    rig.ok("hedgerow pack plan.ron -o packed.ron && hedgerow pack plan.ron -o packed.zip && rm kit.ron");
    for packed in ["packed.ron", "packed.zip"] {
        rig.ok(&format!(
            "hedgerow export {packed} --depth 2 -o second.json && cmp first.json second.json"
        ));
    }
}

#[test]
fn an_export_with_an_unmet_choice_fits_the_schema() {
    let rig = Rig::new();
    rig.write(
        "plan.ron",
        r#"(format: 3, size: (30, 30),
        rooms: [(id: "a", shape: Rect(width: 4, height: 4)), (id: "b", shape: Rect(width: 4, height: 4))],
        links: [(from: "a", to: "b")],
        markers: [(kind: Start, place: In("a")), (kind: Rat, place: Any(not: ["a", "b"]))],
        patches: [(ground: "grass", place: Any(not: ["a", "b"]), cells: 4)])"#,
    );
    rig.ok("hedgerow export plan.ron -o a.json");
    find(&rig.json("a.json")["warnings"], "code", "unmet_choice");
    rig.conforms(&project("docs/formats/json.schema.json"), &["a.json"]);
}
