use std::io::Write;

use base64::Engine;

use crate::rig::Rig;

#[test]
fn an_import_says_how_it_read_the_file_and_can_be_played() {
    let rig = Rig::new();
    rig.write(
        "A.CSV",
        [0xFF, 0xFE].into_iter().chain("0;1;1\r\n0;0;1".bytes().flat_map(|b| [b, 0])).collect::<Vec<_>>(),
    );
    assert_eq!(rig.run("hedgerow import A.CSV --walls 0 -o a.ron").err, "A.CSV: 3×2, wall = 0, 3 floor cells\n");
    assert!(rig.ok("hedgerow play a.ron --moves RD").starts_with(r#"{"cell":[2,1]"#));
    rig.refused("hedgerow import A.CSV -o A.CSV", "never overwritten");
}

#[test]
fn a_doubt_lists_what_was_found_and_names_the_flag() {
    let rig = Rig::new();
    rig.write("a.json", r#"{"ground": [[0]], "height": [[1]]}"#);
    let cause = r#"a.json: it has 2 matrix keys, "ground" and "height"; choose with `hedgerow import --layer`"#;
    rig.refused("hedgerow import a.json -o a.ron", cause);
    assert!(!rig.path("a.ron").exists());
}

#[test]
fn an_external_ldtk_level_is_found_beside_its_project() {
    let rig = Rig::new();
    rig.ok("mkdir -p maps/a");
    rig.write(
        "maps/a.ldtk",
        r#"{"jsonVersion": "1.5.3", "levels": [{"layerInstances": null, "externalRelPath": "a/b.ldtkl"}]}"#,
    );
    rig.refused("hedgerow import maps/a.ldtk -o a.ron", "maps/a/b.ldtkl: cannot read it");
    let layer = r#"{"__identifier": "A", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "intGridCsv": [0, 3]}"#;
    rig.write("maps/a/b.ldtkl", format!(r#"{{"identifier": "B", "layerInstances": [{layer}]}}"#));
    for file in ["maps/a.ldtk", "maps/a/b.ldtkl"] {
        assert_eq!(rig.ok(&format!("hedgerow export {file} --format txt -o -")), ".#\n");
    }
}

#[test]
fn input_past_a_limit_is_refused_in_little_memory() {
    let mut zeros = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..300).for_each(|_| zeros.write_all(&[0; 1 << 20]).unwrap());
    let bomb = base64::engine::general_purpose::STANDARD.encode(zeros.finish().unwrap());
    let tmx = |side: u64, data: &str| {
        let data = format!("<data encoding='base64' compression='zlib'>{data}</data>");
        format!("<map width='{side}' height='{side}'><layer>{data}</layer></map>")
    };
    let side = "the limit for a map side is 1 to 4096";
    let layer = r#"{"__type": "IntGrid", "__cWid": 99999, "__cHei": 99999, "intGrid": []}"#;
    let rects = |rects: &str| format!(r#"{{"doors": [], "rects": [{rects}{{"x": 0, "y": 0, "w": 1, "h": 1}}]}}"#);
    let rig = Rig::new();
    for (text, limit) in [
        ("type octile\nheight 99999999999\nwidth 9\nmap\n".to_owned(), side),
        ("#".repeat(4097), side),
        ("#\n".repeat(4097), side),
        ("0,".repeat(1 << 20), side),
        ("0,1\n".repeat(4097), side),
        ("F\t\n".repeat(4097), side),
        (format!("[{}[0]]", "[0],".repeat(4096)), side),
        (tmx(1 << 40, ""), side),
        (tmx(16, &bomb), "more tiles than the limit"),
        (tmx(1, &"<chunk width='4096' height='4096'>A</chunk>".repeat(5)), "limit of 256 MiB"),
        (format!(r#"{{"layerInstances": [{layer}]}}"#), side),
        (rects(r#"{"x": 2000000, "y": 0, "w": 1, "h": 1},"#), side),
        (rects(&r#"{"x": 0, "y": 0, "w": 4000, "h": 4000},"#.repeat(99)), "limit of 2^28"),
        (format!("<map>{}", "<group>".repeat(99_999)), "limit of 64 levels"),
        ("[".repeat(99_999), "limit of 64 levels"),
    ] {
        rig.write("vast", &text);
        let run = rig.run("ulimit -v 1048576; hedgerow import vast -o a.ron");
        let is_named = run.err.starts_with("error: vast:") && run.err.contains(limit);
        assert!(run.status == Some(2) && is_named, "{text:.80}\n{}", run.err);
    }
}
