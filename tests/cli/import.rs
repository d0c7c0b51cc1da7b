use crate::rig::Rig;

#[test]
fn an_import_says_how_it_read_the_file_and_can_be_played() {
    let rig = Rig::new();
    rig.write(
        "A.CSV",
        [0xFF, 0xFE]
            .into_iter()
            .chain("0;1;1\r\n0;0;1".bytes().flat_map(|b| [b, 0]))
            .collect::<Vec<_>>(),
    );
    assert_eq!(
        rig.run("hedgerow import A.CSV --walls 0 -o a.ron").err,
        "A.CSV: 3×2, wall = 0, 3 floor cells\n"
    );
    assert!(
        rig.ok("hedgerow play a.ron --moves RD")
            .starts_with(r#"{"cell":[2,1]"#)
    );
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
    rig.refused(
        "hedgerow import maps/a.ldtk -o a.ron",
        "maps/a/b.ldtkl: cannot read it",
    );
    let layer = r#"{"__identifier": "A", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "intGridCsv": [0, 3]}"#;
    rig.write(
        "maps/a/b.ldtkl",
        format!(r#"{{"identifier": "B", "layerInstances": [{layer}]}}"#),
    );
    for file in ["maps/a.ldtk", "maps/a/b.ldtkl"] {
        assert_eq!(
            rig.ok(&format!("hedgerow export {file} --format txt -o -")),
            ".#\n"
        );
    }
}

#[test]
fn a_level_that_is_imported_keeps_its_comments() {
    let rig = Rig::new();
    rig.write("a.ron", "// Mine.\n(format: 1, // Lost.\nsize: (1, 1))");
    let run = rig.run("hedgerow import a.ron -o -");
    assert!(run.out.starts_with("// Mine.\nLevel(\n"), "{}", run.out);
    assert!(run.err.contains("not those on line 2"), "{}", run.err);
}
