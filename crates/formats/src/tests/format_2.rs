//! What the `json` and `ron` exports add for format 2, and that all of it comes back.

use serde_json::{Value, json};

use super::*;
use crate::through_export;
use hedgerow_testing::{keep, snapshot};

fn exported(snapshot: &Snapshot) -> Value {
    serde_json::from_str(&export(snapshot, ExportFormat::Json, false).0).unwrap()
}

/// Two rooms with a wide one-way door, a pool and furniture.
fn parlour() -> Level {
    let text = r#"(format: 2, size: (10, 6), next: "cellar.ron",
        grounds: [(name: "acid", blocks: true, colour: (1, 2, 3))],
        marker_types: [
            (name: "table", solid: true, size: (2, 1), picture: "art/table.png"),
            (name: "lamp", light: 4, fields: {"oil": Int(3), "glow": Float(0.5), "make": Choice(["tin", "brass"])}),
        ],
        rooms: [
            (id: "a", at: (1, 1), shape: Painted(rows: ["xxxx", "xxxx", "xxxx", "xxxx"]), tags: ["safe"], props: {"music": "calm"}),
            (id: "b", at: (5, 1), shape: Painted(rows: ["xxxx", "xxxx", "xxxx", "xxxx"]), ground: "planks"),
        ],
        doors: [(place: At((5, 2), (4, 2)), kind: OneWay, width: 2, frame: false)],
        ground: (key: {"a": "acid"}, rows: ["__________", "_a________", "__________", "__________", "__________", "__________"]),
        markers: [
            (kind: Custom("table"), place: At(8, 1), turned: true),
            (kind: Custom("lamp"), place: At(2, 2), props: {"oil": "7", "note": "x"}),
            (kind: SmallKey, place: At(3, 3)),
        ],
    )"#;
    text.parse().unwrap()
}

/// An export without what tells how its layout came about.
fn outcome(snapshot: &Snapshot) -> Value {
    let mut export = exported(snapshot);
    for field in ["seed", "links", "metrics", "warnings"] {
        export[field].take();
    }
    for room in export["rooms"].as_array_mut().unwrap() {
        for field in ["shape", "prefab", "turn", "origin", "hops", "main_path"] {
            room[field].take();
        }
    }
    export
}

#[test]
fn the_export_holds_ground_wide_doors_tags_and_typed_fields() {
    let export = exported(&snapshot(&parlour()));
    assert_eq!(export["format"], 3);
    assert_eq!(export["next"], "cellar.ron");
    let acid = json!({"name": "acid", "blocks": true, "colour": [1, 2, 3]});
    assert_eq!(export["grounds"][8], acid);
    assert_eq!(
        export["ground"][1],
        json!([-1, 8, -1, -1, -1, 3, 3, 3, 3, -1])
    );
    assert_eq!(export["obstacles"][0], json!([1, 1]));
    assert_eq!(export["cells"][1][1], 1);
    assert_eq!(
        export["rooms"][0],
        json!({"id": "a", "name": "a", "shape": "painted", "cells": 15, "suite": 0, "tags": ["safe"],
               "props": {"music": "calm"}, "bounds": [1, 1, 4, 4], "prefab": null, "turn": null, "origin": null,
               "source": "a", "pattern": null, "hops": 0, "main_path": false})
    );
    assert_eq!(
        export["doors"],
        json!([{"rooms": [0, 1], "cells": [[4, 2], [5, 2]], "kind": "one_way", "key": null, "open": true,
                "width": 2, "frame": false, "from": 1}])
    );
    let markers = &export["markers"];
    assert_eq!(markers[0]["size"], json!([1, 2]));
    assert_eq!(markers[0]["solid"], true);
    assert_eq!(
        markers[1]["fields"],
        json!({"glow": 0.5, "make": "tin", "oil": 7})
    );
    assert_eq!(markers[2]["kind"], "small_key");
    assert_eq!(export["marker_types"][0]["picture"], "art/table.png");
}

#[test]
fn an_export_loads_as_what_was_written_and_imports_as_the_same_layout() {
    let keep = keep();
    let levels = (0..6).map(|seed| keep.with_seed(seed));
    for level in levels.chain([parlour()]) {
        let first = snapshot(&level);
        let loaded = through_export(&first, &Progress::default()).unwrap();
        let again = Snapshot {
            metrics: first.metrics,
            warnings: first.warnings.clone(),
            ..loaded
        };
        assert_eq!(exported(&again), exported(&first));
        for format in [ExportFormat::Json, ExportFormat::Ron] {
            let name = format!("level{}", format.extension());
            let (back, _) = import(&name, &export(&first, format, false).0);
            let back = snapshot(&back.with_seed(99));
            let found = outcome(&back);
            let wanted = outcome(&first);
            for (field, value) in wanted.as_object().unwrap() {
                assert_eq!(
                    found[field], *value,
                    "{field} of seed {}",
                    level.settings.seed
                );
            }
            assert!(back.warnings.len() <= first.warnings.len());
        }
    }
}

#[test]
fn an_export_that_contradicts_itself_is_refused() {
    let good = exported(&snapshot(&parlour()));
    let link = json!([{"from": 0, "to": 7, "made": true, "broken": false}]);
    for (place, value, cause) in [
        ("/doors/0/width", json!(4), "doors[0]: it is wider"),
        ("/doors/0/width", json!(0), "runs from 1 to 5"),
        ("/doors/0/from", json!(2), "`from` is 0 or 1"),
        ("/ground/2/2", json!(9), "none of the `grounds`"),
        ("/ground/2/2", json!(0), "none of the `obstacles`"),
        ("/ground/2", json!([0]), "this row has 1 cells"),
        ("/obstacles/0", json!([2, 2]), "(2, 2) is not wall"),
        ("/obstacles/0", json!([-9, 99]), "is not wall"),
        ("/markers/0/size", json!([9, 9]), "its size is"),
        ("/markers/0/room", json!(5), "there is no room 5"),
        ("/markers/1/props/oil", json!("much"), "a whole number"),
        ("/marker_types/0/crop", json!([0, 0, 0, 0]), "a crop needs"),
        ("/depth", json!(0), "a depth runs from 1"),
        ("/links", link, "no listed room 7"),
    ] {
        let mut bad = good.clone();
        *bad.pointer_mut(place).unwrap() = value;
        refuses("bad.json", &bad.to_string(), cause);
    }
}
