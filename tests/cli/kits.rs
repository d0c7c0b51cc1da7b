//! Levels with links and kits, through `pack`, `seeds` and `check`.

use crate::rig::Rig;

const KIT: &str = r#"(format: 2, marker_types: [(name: "chest", picture: "art.png")], prefabs: [
    (id: "wide", tags: ["fight"], paint: [".......", "...?...", ".......", "......."]),
    (id: "tall", tags: ["fight"], weight: 2, paint: ["....", "....", "....", "....", "...."]),
])"#;

const LEVEL: &str = r#"// The first floor.
(format: 2, size: (40, 40), uses: ["kits/team.ron", "dungeon"], next: "two.ron",
    rooms: [(id: "a", shape: Prefab("wide")), (id: "b", shape: Prefab("tall"), chance: 0.5), (id: "c", shape: Cavern(width: 9, height: 8))],
    links: [(from: "a", to: "b"), (from: "b", to: "c", length: (3, 3))],
)"#;

fn rig() -> Rig {
    let rig = Rig::new();
    rig.ok("mkdir kits out");
    rig.write("kits/team.ron", KIT);
    rig.write("one.ron", LEVEL);
    rig
}

#[test]
fn a_packed_level_needs_no_kit_and_generates_the_same() {
    let rig = rig();
    let seeds = |file: &str| {
        rig.ok(&format!(
            "hedgerow seeds {file} --seeds 0..20; hedgerow trace {file} --seed 5"
        ))
    };
    let before = seeds("one.ron");
    rig.refused("hedgerow pack one.ron -o one.ron", "never overwritten");
    rig.ok("hedgerow pack one.ron -o out/packed.ron; rm kits/team.ron");
    assert_eq!(seeds("out/packed.ron"), before);
    let packed = rig.read("out/packed.ron");
    for kept in [
        "// The first floor.",
        "\"../kits/art.png\"",
        "\"../two.ron\"",
    ] {
        assert!(packed.contains(kept), "{kept}");
    }
    assert!(!packed.contains("uses:"));
    rig.refused(
        "hedgerow check one.ron",
        "one.ron:2: cannot use the kit \"kits/team.ron\"",
    );
    rig.refused("hedgerow pack one.ron -o again.ron", "kits/team.ron");
}

#[test]
fn show_appends_a_column_headed_as_it_was_typed() {
    let rig = rig();
    let table = rig.ok("hedgerow seeds one.ron --seeds 0..20 --where 'hops(a,c) == 1' --show 'hops(a, b)' --show longest_link");
    let mut lines = table.lines();
    assert!(
        lines
            .next()
            .unwrap()
            .ends_with(",path,\"hops(a, b)\",longest_link")
    );
    assert!(
        (3..17).contains(&lines.clone().count()) && lines.all(|line| line.ends_with(",,3")),
        "{table}"
    );
    rig.refused(
        "hedgerow seeds one.ron --seeds 0..1 --show 'hops(a)'",
        "takes two rooms",
    );
}

#[cfg(unix)]
#[test]
fn a_level_cannot_make_its_reader_wait_on_a_pipe_or_write_a_file() {
    let rig = Rig::new();
    rig.ok("mkfifo pipe && mkdir piped && mkfifo piped/theme.ron");
    rig.ok("hedgerow theme new dressed && mkfifo dressed/terrains.ron");
    let marker = r#"markers: [(kind: Custom("t"), place: At(0, 0))]"#;
    let picture = format!(r#"marker_types: [(name: "t", picture: "pipe")], {marker}"#);
    for (fields, cause) in [
        (r#"uses: ["pipe"]"#, "not a plain file"),
        (&picture, "not a plain file"),
        (r#"theme: "dressed""#, "not a plain file"),
        (r#"theme: "piped""#, "no theme here"),
    ] {
        rig.write(
            "theirs.ron",
            format!(r#"(format: 2, size: (1, 1), paint: ["."], {fields})"#),
        );
        let files = rig.ok("find . | sort");
        rig.refused("timeout 60 hedgerow export theirs.ron -o a.png", cause);
        assert_eq!(rig.ok("find . | sort"), files);
    }
}
