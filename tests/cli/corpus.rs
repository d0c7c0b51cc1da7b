//! Real files from other tools, which are not part of the project. `HEDGEROW_CORPUS` names their folder.

use std::path::{Path, PathBuf};

use crate::rig::Rig;

fn corpus() -> PathBuf {
    let folder =
        std::env::var_os("HEDGEROW_CORPUS").expect("HEDGEROW_CORPUS must name the corpus folder");
    Path::new(&folder).canonicalize().unwrap()
}

#[test]
#[ignore = "needs HEDGEROW_CORPUS"]
fn every_file_has_its_expected_size_floor_and_pieces() {
    let (rig, table) = (
        Rig::new(),
        std::fs::read_to_string(corpus().join("expected.tsv")).unwrap(),
    );
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let columns: Vec<&str> = row.split('\t').collect();
        rig.ok(&format!(
            "hedgerow import '{}' {} -o a.ron",
            corpus().join(columns[0]).display(),
            columns[1]
        ));
        rig.ok("hedgerow export a.ron -o a.json");
        let file = rig.json("a.json");
        let found = [
            &file["width"],
            &file["height"],
            &file["metrics"]["floor"],
            &file["metrics"]["suites"],
        ];
        assert_eq!(found.map(ToString::to_string), columns[2..], "{row}");
    }
}

#[test]
#[ignore = "needs HEDGEROW_CORPUS"]
fn ldtk_exports_pass_ldtks_schema() {
    let rig = Rig::new();
    rig.ok("hedgerow export showcase.ron -o a.ldtk && hedgerow export boss-key.ron -o b.ldtk --cell-px 16");
    rig.conforms(
        &corpus().join("ldtk/JSON_SCHEMA.json"),
        &["a.ldtk", "b.ldtk"],
    );
}
