//! The levels and kits that come with the program hold up on other seeds than their own.

use std::fs;

use crate::rig::{Rig, project};

#[test]
fn every_sample_passes_its_checks_on_many_seeds() {
    let rig = Rig::new();
    for entry in fs::read_dir(project("levels")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if !name.ends_with(".ron") {
            continue;
        }
        let is_linked = rig.read(&name).contains("links: [");
        let seeds = if is_linked { 30 } else { 1000 };
        let report = rig.ok(&format!("hedgerow check {name} --seeds 0..{seeds}"));
        assert!(report.contains(": ok: "), "{report}");
    }
    rig.fetch("levels/tower");
    let report = rig.ok("hedgerow check tower/floor-*.ron --seeds 0..30 --strict");
    assert_eq!(report.matches(": ok: ").count(), 3);
}

#[test]
fn every_built_in_prefab_takes_links_of_three_widths_and_finds_room_for_its_markers() {
    let rig = Rig::new();
    for kit in ["dungeon", "garden"] {
        let text = fs::read_to_string(project(&format!("assets/kits/{kit}.ron"))).unwrap();
        let ids: Vec<&str> = text
            .lines()
            .filter_map(|line| line.trim().strip_prefix("(id: \"")?.split('"').next())
            .collect();
        assert!(ids.len() >= 24);
        for id in ids {
            let level = format!(
                r#"(format: 2, size: (50, 50), uses: ["{kit}"], rooms: [
                    (id: "room", shape: Prefab("{id}")),
                    (id: "a", shape: Rect(width: 4, height: 4)),
                    (id: "b", shape: Rect(width: 4, height: 4)),
                    (id: "c", shape: Rect(width: 4, height: 4)),
                ], links: [
                    (from: "a", to: "room", width: 3),
                    (from: "room", to: "b", width: 2),
                    (from: "room", to: "c"),
                ], checks: ["unreachable == 0"])"#
            );
            rig.write(&format!("prefab-{kit}-{id}.ron"), level);
        }
    }
    rig.ok("hedgerow check prefab-*.ron --seeds 0..4 --strict");
}
