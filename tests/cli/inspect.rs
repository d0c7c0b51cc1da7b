//! What the program says of a level: its mistakes, its trace and why a cell is as it is.

use crate::rig::Rig;

#[test]
fn without_a_display_the_editor_lists_the_commands() {
    let rig = Rig::new();
    rig.refused("hedgerow", "no display");
    rig.refused("hedgerow maze.ron", "hedgerow export");
    assert!(rig.ok("hedgerow --help").contains("Examples:"));
    assert_eq!(
        rig.ok("hedgerow --version"),
        format!("hedgerow {}\n", env!("CARGO_PKG_VERSION"))
    );
    assert!(rig.ok("hedgerow completions bash").contains("--decor-seed"));
}

#[test]
fn a_mistake_names_file_line_and_cause() {
    let rig = Rig::new();
    rig.write(
        "bad.ron",
        "Level(\n  format: 1,\n  size: (2, 2),\n  sede: 4,\n)",
    );
    rig.refused("hedgerow trace bad.ron", "bad.ron:4: unknown field `sede`");
    rig.refused("hedgerow trace gone.ron", "gone.ron: cannot read it");
}

#[test]
fn a_trace_counts_steps_over_all_rooms() {
    let rig = Rig::new();
    rig.write("two.ron", r#"(format: 1, size: (4, 1), rooms: [(id: "a", at: (0, 0), shape: Cave(cells: 1)), (id: "den", at: (1, 0), shape: Cave(cells: 2))])"#);
    let lines = [
        r#"{"step":1,"room":"den","cell":[1,0],"from":null,"probes":0,"retired":[]}"#,
        r#"{"step":2,"room":"den","cell":[2,0],"from":[1,0],"probes":1,"retired":[]}"#,
    ];
    assert_eq!(
        rig.ok("hedgerow trace two.ron --room den")
            .lines()
            .collect::<Vec<_>>(),
        lines
    );
    rig.refused(
        "hedgerow trace two.ron --room attic",
        "no room has the id or name \"attic\"",
    );
}

#[test]
fn explain_names_paint_room_step_and_sprites() {
    let rig = Rig::new();
    let origin = rig.ok("hedgerow explain cross-in-round.ron 32 28");
    assert!(
        ["paint: Blank", "room: \"diamond\"", "step 0"]
            .iter()
            .all(|words| origin.contains(words)),
        "{origin}"
    );
    let wall = rig.ok("hedgerow explain cross-in-round.ron 32 22");
    assert!(
        wall.contains("SW: edge_s") && wall.contains("south is open and west is occupied"),
        "{wall}"
    );
    rig.refused(
        "hedgerow explain maze.ron -1 3",
        "(-1, 3) is off the 31×21 map",
    );
}
