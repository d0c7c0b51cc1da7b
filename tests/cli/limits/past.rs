//! Input past a limit is refused.

use std::io::Write;

use base64::Engine;
use serde_json::json;

use super::*;
use crate::rig::Rig;

const SIDE: &str = "the limit for a map side is 1 to 4096";

/// Runs a line that must be refused with the file and the limit named.
#[track_caller]
pub fn refuses(rig: &Rig, line: &str, file: &str, limit: &str) {
    // The cap on processor time only ends a reader that is stuck. The benchmark times refusals.
    let run = rig.run(&format!("{IN_A_GIBIBYTE} -t 120; hedgerow {line}"));
    let is_named = run.err.starts_with(&format!("error: {file}:")) && run.err.contains(limit);
    assert!(
        run.status == Some(2) && is_named,
        "{line} should name {limit:?}\nstatus {:?}: {}",
        run.status,
        run.err
    );
}

#[track_caller]
pub fn is_refused(text: impl AsRef<[u8]>, limit: &str) {
    let rig = Rig::new();
    rig.write("vast", text);
    refuses(&rig, "import vast -o a.ron", "vast", limit);
}

/// A `json` export that is all floor.
fn baked(
    side: usize,
    rooms: usize,
    shape: &str,
    room_of: impl Fn(usize, usize) -> usize,
) -> String {
    let room = |id: usize| json!({"id": id.to_string(), "name": "", "shape": shape, "cells": 1});
    let owners =
        Vec::from_iter((0..side).map(|y| Vec::from_iter((0..side).map(|x| room_of(x, y)))));
    let file = json!({
        "format": 1, "name": "", "width": side, "height": side, "seed": 0, "decor_seed": 0, "theme": "garden",
        "flowers": 0, "offset": [0, 0], "cells": vec![vec![0; side]; side], "room_of": owners,
        "rooms": Vec::from_iter((0..rooms).map(room)), "doors": [], "markers": [],
    });
    file.to_string()
}

fn tmx(side: u64, compression: &str, data: &str) -> String {
    let data = format!("<data encoding='base64' compression='{compression}'>{data}</data>");
    format!("<map width='{side}' height='{side}'><layer>{data}</layer></map>")
}

#[test]
fn a_size_that_a_header_only_claims() {
    is_refused(level(4097, ""), SIDE);
    is_refused(level(0, ""), SIDE);
    is_refused(level(u32::MAX, ""), SIDE);
    is_refused(
        r#"{"format": 1, "width": 99999, "height": 99999, "room_of": []}"#,
        SIDE,
    );
    is_refused("type octile\nheight 99999999999\nwidth 9\nmap\n", SIDE);
    is_refused(tmx(1 << 40, "", ""), SIDE);
    is_refused(
        r#"{"orientation": "orthogonal", "width": 99999, "height": 99999, "layers": [{"data": []}]}"#,
        SIDE,
    );
    is_refused(
        r#"{"layerInstances": [{"__type": "IntGrid", "__cWid": 99999, "__cHei": 99999, "intGrid": []}]}"#,
        SIDE,
    );
    let rect = |x: u32| format!(r#"{{"x": {x}, "y": 0, "w": 1, "h": 1}}"#);
    is_refused(
        format!(
            r#"{{"doors": [], "rects": [{}, {}]}}"#,
            rect(0),
            rect(2_000_000)
        ),
        SIDE,
    );
}

#[test]
fn a_map_that_is_one_cell_too_long() {
    for row in ["#\n", "0,1\n", "F\t\n"] {
        is_refused(row.repeat(4097), SIDE);
    }
    for cell in ["#", "0,", "F\t"] {
        is_refused(cell.repeat(4097), SIDE);
    }
    is_refused(format!("[{}[0]]", "[0],".repeat(4096)), SIDE);
}

#[test]
fn a_map_that_fills_the_largest_file() {
    is_refused(bulk("#"), SIDE);
    is_refused(bulk("#\r\n"), SIDE);
    is_refused(bulk(&("0,".repeat(9000) + "0\n")), SIDE);
    is_refused(
        bulk(&("0,".repeat(100) + "0\n" + &"0,".repeat(100) + "-1\n")),
        SIDE,
    );
    is_refused(bulk(&("#".repeat(200_000) + "\n")), SIDE);
    is_refused(bulk(&("#".repeat(4000) + "\n#\n")), SIDE);
    is_refused(bulk(&("F\t".repeat(100_000) + "\n")), SIDE);
    is_refused(format!("[[{}0]]", bulk("0,")), SIDE);
    is_refused(
        format!(
            r#"{{"grid": [{}[0]]}}"#,
            bulk(&format!("[{}0],", "0,".repeat(2000)))
        ),
        SIDE,
    );
    let layer = format!(
        r#"{{"type": "tilelayer", "width": 11000, "height": 11000, "data": [{}0]}}"#,
        bulk("0,")
    );
    is_refused(
        format!(
            r#"{{"width": 11000, "height": 11000, "orientation": "orthogonal", "layers": [{layer}]}}"#
        ),
        SIDE,
    );
    is_refused(
        format!(
            r#"{{"format": 1, "room_of": [{}[0]]}}"#,
            bulk(&format!("[{}0],", "0,".repeat(2000)))
        ),
        SIDE,
    );
    is_refused(
        format!("<map width='9' height='9'><layer><data>{}", bulk("<tile/>")),
        "more tiles than the limit",
    );
    is_refused(
        level(
            9,
            &format!("paint: [{}]", bulk(&format!("{:?},", "_".repeat(4000)))),
        ),
        "the limit for a map side is 4096",
    );
}

#[test]
fn too_many_rooms_doors_or_markers() {
    let limit = "1,000,000";
    is_refused(level(9, &rooms(MILLION + 1, "Cave(cells: 1)")), limit);
    is_refused(
        level(
            9,
            &format!("doors: [{}]", bulk("(place: At((0, 0), (1, 0))),")),
        ),
        limit,
    );
    is_refused(
        level(
            9,
            &format!("markers: [{}]", bulk("(kind: Rat, place: At(0, 0)),")),
        ),
        limit,
    );
    let rats = |count: u32| format!("(kind: Rat, place: In(\"0\"), count: {count}),");
    for markers in [rats(u32::MAX), rats(2).repeat(MILLION)] {
        is_refused(
            level(
                9,
                &format!("{}, markers: [{markers}]", rooms(1, "Cave(cells: 1)")),
            ),
            "limit of 1,000,000",
        );
    }
    is_refused(
        format!(
            r#"{{"format": 1, "room_of": [], "doors": [{}{{}}]}}"#,
            bulk("{},")
        ),
        limit,
    );
    is_refused(
        format!(r#"{{"doors": [], "rects": [{}{{}}]}}"#, bulk("{},")),
        limit,
    );
    // Each edge between two halls comes back as a seal.
    is_refused(baked(1300, 2, "hall", |x, y| (x + y) % 2), limit);
}

#[test]
fn too_many_props() {
    let marker = |props: usize| {
        let props = numbered(props, |prop| format!("\"{prop}\": \"\""));
        format!("(kind: Rat, place: At(0, 0), props: {{{props}}}),")
    };
    let with = |markers: String| level(9, &format!("markers: [{markers}]"));
    is_refused(with(marker(3 * MILLION)), "limit of 2,000,000");
    is_refused(with(marker(1000).repeat(5000)), "limit of 4,000,000");
}

#[test]
fn footprints_that_add_up_to_too_much() {
    is_refused(
        level(4096, &rooms(17, "Cave(cells: (1, 4000000000))")),
        "limit of 2^28",
    );
    is_refused(
        level(4096, &rooms(17, "Round(radius: 4000000000)")),
        "limit of 2^28",
    );
    is_refused(
        level(4096, &rooms(MILLION, "Rect(width: 17, height: 16)")),
        "limit of 2^28",
    );
    let rects = [r#"{"x": 0, "y": 0, "w": 4000, "h": 4000}"#; 17].join(",");
    is_refused(
        format!(r#"{{"doors": [], "rects": [{rects}]}}"#),
        "limit of 2^28",
    );
    let rings = |x: usize, y: usize| x.min(y).min(1299 - x).min(1299 - y);
    is_refused(baked(1300, 650, "painted", rings), "limit of 2^28");
}

#[test]
fn a_file_that_is_too_large_or_never_ends() {
    let rig = Rig::new();
    rig.ok("truncate -s 268435457 vast && truncate -s 100G vaster");
    for file in ["vast", "vaster", "/dev/zero"] {
        refuses(&rig, &format!("check {file}"), file, "limit of 256 MiB");
    }
    rig.write(
        "a.ldtk",
        r#"{"jsonVersion": "1.5.3", "levels": [{"externalRelPath": "vast"}]}"#,
    );
    refuses(&rig, "check a.ldtk", "./vast", "limit of 256 MiB");
}

#[test]
fn a_compressed_layer_that_blows_up() {
    let packed = |bytes: Vec<u8>| base64::engine::general_purpose::STANDARD.encode(bytes);
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..300).for_each(|_| {
        zlib.write_all(&[0; 1 << 20])
            .and(gzip.write_all(&[0; 1 << 20]))
            .unwrap()
    });
    // Each block repeats one byte 128 Ki times. The frame's last byte sets the window that a reader must keep.
    let zstd = |window: u8| {
        [
            vec![0x28, 0xB5, 0x2F, 0xFD, 0, window],
            [0x02, 0x00, 0x10, 0].repeat(99_999),
        ]
        .concat()
    };
    for (compression, bytes) in [
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd(0x38)),
    ] {
        is_refused(
            tmx(4096, compression, &packed(bytes)),
            "more tiles than the limit",
        );
    }
    is_refused(tmx(16, "zstd", &packed(zstd(0xA8))), "limit of 128 MiB");
    is_refused(
        tmx(
            1,
            "zlib",
            &"<chunk width='4096' height='4096'>A</chunk>".repeat(5),
        ),
        "limit of 256 MiB",
    );
}

#[test]
fn deep_nesting() {
    for (head, step) in [
        ("(format: 1, size: ", "("),
        ("", "["),
        ("", r#"{"a":"#),
        ("<map>", "<group>"),
    ] {
        is_refused(head.to_owned() + &step.repeat(65), "limit of 64 levels");
        is_refused(
            head.to_owned() + &step.repeat(MILLION),
            "limit of 64 levels",
        );
    }
}

#[test]
fn a_giant_picture_in_or_out() {
    let rig = Rig::new();
    rig.write("vast.ron", level(4096, ""));
    for format in ["png", "uvtt"] {
        refuses(
            &rig,
            &format!("export vast.ron -o vast.{format}"),
            &format!("vast.{format}"),
            "limit is 2^30 pixels",
        );
    }
    rig.ok("hedgerow theme new moor");
    let mut header = Vec::new();
    drop(
        png::Encoder::new(&mut header, 100_000, 100_000)
            .write_header()
            .unwrap(),
    );
    rig.write("moor/sheet.png", header);
    refuses(
        &rig,
        "export maze.ron --theme moor -o a.png",
        "moor/sheet.png",
        "limit of 256 MiB",
    );
    refuses(
        &rig,
        "theme new fen --from moor/sheet.png",
        "moor/sheet.png",
        "limit of 256 MiB",
    );
    rig.write(
        "moor/theme.ron",
        r#"(format: 1, sheet: "sheet.png", cell_px: 100000, sprites: {})"#,
    );
    refuses(
        &rig,
        "export maze.ron --theme moor -o a.png",
        "moor/theme.ron",
        "the limit is 1 to 512",
    );
}

#[test]
fn too_many_links_prefabs_grounds_patches_or_types() {
    let room = r#"rooms: [(id: "a", shape: Cave(cells: 1))]"#;
    for (field, item) in [
        ("links", r#"(from: "a", to: "b"),"#),
        ("prefabs", r#"(id: "p", paint: ["."]),"#),
        ("grounds", r#"(name: "g"),"#),
        ("patches", r#"(ground: "pit", place: In("a"), cells: 1),"#),
        ("marker_types", r#"(name: "t"),"#),
        ("uses", r#""garden","#),
    ] {
        is_refused(
            level(9, &format!("{room}, {field}: [{}]", bulk(item))),
            "10,000",
        );
    }
    let fields = numbered(1001, |field| format!("\"{field}\": Int(0)"));
    is_refused(
        level(
            9,
            &format!("marker_types: [(name: \"t\", fields: {{{fields}}})]"),
        ),
        "1,000",
    );
}

#[test]
fn a_prefab_a_link_or_a_pattern_that_is_too_large() {
    let prefab = |rows: String| level(9, &format!("prefabs: [(id: \"p\", paint: [{rows}])]"));
    is_refused(prefab(format!("{:?}", bulk("."))), "256×256");
    is_refused(prefab("\".\",".repeat(257)), "256×256");
    is_refused(prefab(bulk("\".\",")), "256×256");
    let link = format!(
        "links: [(from: \"a\", to: \"b\", cells: [{}])]",
        bulk("(1,1),")
    );
    is_refused(level(9, &link), "1,000,000");
    is_refused(
        level(9, &rooms(17, "Maze(width: 4096, height: 4096)")),
        "2^28",
    );
}

#[test]
fn kits_that_go_too_deep_or_hold_too_much_between_them() {
    let rig = Rig::new();
    for depth in 0..10 {
        rig.write(
            &format!("{depth}.ron"),
            format!("(format: 2, uses: [\"{}.ron\"])", depth + 1),
        );
    }
    refuses(&rig, "check 0.ron", "0.ron", "limit of 8");
    for kit in ["a", "b"] {
        let prefabs = numbered(6000, |number| {
            format!("(id: \"{kit}{number}\", paint: [\".\"])")
        });
        rig.write(kit, format!("(format: 2, prefabs: [{prefabs}])"));
    }
    rig.write("both.ron", r#"(format: 2, uses: ["a", "b"])"#);
    refuses(&rig, "check both.ron", "both.ron", "10,000");
}
