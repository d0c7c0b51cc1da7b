//! `play`, on a level and on its exports.

use crate::rig::Rig;

#[test]
fn a_level_and_its_exports_play_alike() {
    let rig = Rig::new();
    rig.ok("hedgerow export showcase.ron -o s.json && hedgerow export showcase.ron -o s.baked.ron");
    let played = ["showcase.ron", "s.json", "s.baked.ron"].map(|file| {
        let outcome = rig.ok(&format!(
            "hedgerow play {file} --moves RRRRRUB......LD --screenshot shot.png"
        ));
        (outcome, std::fs::read(rig.path("shot.png")).unwrap())
    });
    assert!(
        played[0].0.contains(r#""turns":15"#) && played[0] == played[1] && played[1] == played[2]
    );
    assert_eq!(rig.picture_size("shot.png"), (1280, 720));
}

#[test]
fn what_cannot_be_played_says_why() {
    let rig = Rig::new();
    rig.write("solid.ron", "(format: 1, size: (2, 2))");
    rig.refused("hedgerow play solid.ron --moves R", "no cell is walkable");
    rig.refused("hedgerow play maze.ron --moves RRX", "letter 3 is 'X'");
    rig.refused("hedgerow play maze.ron", "no display");
    rig.refused(
        "hedgerow export maze.ron -o m.json && hedgerow play m.json --seed 9 --moves R",
        "only seed 0",
    );
}
