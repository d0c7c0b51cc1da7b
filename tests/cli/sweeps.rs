//! `check` and `seeds` over ranges of seeds.

use crate::rig::Rig;

fn column(csv: &str, name: &str) -> Vec<String> {
    let mut rows = csv.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let place = rows
        .next()
        .unwrap()
        .iter()
        .position(|heading| *heading == name)
        .unwrap();
    rows.map(|row| row[place].to_owned()).collect()
}

#[test]
fn check_names_the_seeds_that_the_search_finds() {
    let rig = Rig::new();
    rig.write(
        "long.ron",
        rig.read("maze.ron").replace("path >= 46", "path < 58"),
    );
    let found = column(
        &rig.ok("hedgerow seeds long.ron --seeds 0..300 --where 'path >= 58'"),
        "seed",
    );
    let run = rig.run("hedgerow check long.ron --seeds 0..300");
    let named: Vec<&str> = run
        .out
        .lines()
        .filter_map(|line| Some(line.strip_prefix("long.ron: seed ")?.split_once(':')?.0))
        .collect();
    assert!(
        run.status == Some(1) && !found.is_empty() && named == found,
        "{}",
        run.out
    );
    assert_eq!(
        rig.run("hedgerow check long.ron --seeds 0..300 | true")
            .status,
        Some(1)
    );
}

#[test]
fn a_warning_fails_only_a_strict_check_and_bad_input_outranks_both() {
    let rig = Rig::new();
    rig.write(
        "apart.ron",
        r##"(format: 1, size: (3, 1), paint: [".#."])"##,
    );
    assert!(
        rig.ok("hedgerow check apart.ron")
            .contains("warning disconnected")
    );
    assert_eq!(rig.run("hedgerow check apart.ron --strict").status, Some(1));
    rig.refused("hedgerow check gone.ron apart.ron --strict", "gone.ron");
}

#[test]
fn ranges_can_be_split_and_their_rows_joined() {
    let rig = Rig::new();
    let whole = rig.ok("hedgerow seeds rogue.ron --seeds 0..50");
    assert!(whole.starts_with(
        "seed,floor,rooms,doors,suites,warnings,short_rooms,dead_ends,leaf_rooms,room_loops,unreachable,path\n"
    ));
    assert_eq!(
        rig.ok("hedgerow seeds rogue.ron --seeds 0..20; hedgerow seeds rogue.ron --seeds 20..50 | tail -n +2"),
        whole
    );
    assert_eq!(
        column(
            &rig.ok("hedgerow seeds cross-in-round.ron --seeds 0..1"),
            "path"
        ),
        [""]
    );
}

#[test]
fn the_top_rows_are_the_best_and_make_a_sheet() {
    let rig = Rig::new();
    let mut paths = column(&rig.ok("hedgerow seeds maze.ron --seeds 0..200"), "path");
    paths.sort_by_key(|path| std::cmp::Reverse(path.parse::<u32>().unwrap()));
    let top =
        rig.ok("hedgerow seeds maze.ron --seeds 0..200 --sort path --desc --top 4 --sheet top.png");
    assert_eq!(column(&top, "path"), paths[..4]);
    assert!(rig.picture_size("top.png").0 > 700);
    rig.refused(
        "hedgerow seeds maze.ron --seeds 0..9 --where 'cells(attic) > 1'",
        "attic",
    );
    rig.refused("hedgerow seeds maze.ron --seeds 9..0", "backwards");
}
