//! Real files from other tools, which are not part of the project. `HEDGEROW_CORPUS` names their folder.

use std::path::{Path, PathBuf};

use crate::rig::Rig;

pub fn corpus() -> PathBuf {
    let folder =
        std::env::var_os("HEDGEROW_CORPUS").expect("HEDGEROW_CORPUS must name the corpus folder");
    Path::new(&folder).canonicalize().unwrap()
}

#[test]
#[ignore = "needs HEDGEROW_CORPUS"]
fn every_file_has_its_expected_size_floor_and_pieces() {
    crate::import::reads_as_expected(&corpus());
}

#[test]
#[ignore = "needs HEDGEROW_CORPUS"]
fn ldtk_exports_pass_ldtks_schema() {
    let rig = Rig::new();
    rig.ok("hedgerow export showcase.ron -o a.ldtk && hedgerow export boss-key.ron -o b.ldtk --cell-px 16");
    rig.fetch("tests/engines/awkward.ron");
    rig.ok("hedgerow export awkward.ron -o c.ldtk");
    rig.conforms(
        &corpus().join("ldtk/JSON_SCHEMA.json"),
        &["a.ldtk", "b.ldtk", "c.ldtk"],
    );
}

#[test]
#[ignore = "needs HEDGEROW_CORPUS"]
fn every_autotile_becomes_walls_floor_and_a_ground() {
    crate::tilesets::real_sheets_are_drawn_pixel_for_pixel(&corpus().join("autotiles"));
}

#[test]
#[ignore = "needs HEDGEROW_CORPUS"]
fn ldtk_projects_draw_the_tiles_that_ldtk_cached() {
    for (folder, fewest) in [("ldtk", 5000), ("art/amazing-dungeon", 500)] {
        let compared = crate::ldtk_theme::projects_draw_their_cached_tiles(&corpus().join(folder));
        assert!(compared > fewest, "{folder}: only {compared} tiles");
    }
}

#[test]
#[ignore = "needs HEDGEROW_CORPUS"]
fn six_rooms_of_a_real_game_make_every_link() {
    let rig = Rig::new();
    let project = corpus().join("art/amazing-dungeon/rooms.ldtk");
    let import = format!(
        "hedgerow import '{}' --prefabs -o kit.ron",
        project.display()
    );
    crate::rooms::write_dungeon(
        &rig,
        &import,
        &["Spawn", "Room", "Hallway", "Room", "Room", "Room"],
    );
    assert_eq!(crate::rooms::prefabs(&rig, "kit.ron").len(), 44);
    assert!(crate::rooms::whole_seeds(&rig, 200) >= 198);
}
