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
        (r#"theme: "piped""#, "not a plain file"),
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

const CHESTS: &str = r#"(format: 2, size: (12, 12), uses: ["kit.ron"],
    rooms: [(id: "a", at: (2, 2), shape: Prefab("den"), ground: "rug")],
    markers: [(kind: Custom("chest"), place: In("a"), count: 2, props: {"gold": "7"})],
    checks: ["markers(chest) == 2"])"#;

#[test]
fn a_level_follows_the_names_that_its_kit_remembers() {
    let rig = Rig::new();
    rig.write("level.ron", CHESTS);
    rig.write(
        "kit.ron",
        r#"(format: 2, uses: ["dungeon"], grounds: [(name: "mat")],
        marker_types: [(name: "coffer", fields: {"coins": Int(1)})],
        prefabs: [(id: "lair", paint: [".....", ".....", "....."])],
        renamed: [
            (of: MarkerType, was: "chest", now: "box"), (of: MarkerType, was: "box", now: "coffer"),
            (of: Field("coffer"), was: "gold", now: "coins"),
            (of: Prefab, was: "den", now: "lair"), (of: Ground, was: "rug", now: "mat"),
            (of: Ground, was: "round", now: "about"), (of: Ground, was: "about", now: "round"),
        ])"#,
    );
    rig.ok("hedgerow check level.ron --seeds 0..5 && hedgerow pack level.ron -o packed.ron");
    let packed = rig.read("packed.ron");
    for followed in [
        r#"Prefab("lair"), ground: "mat""#,
        r#"Custom("coffer"), place: In("a"), count: 2, props: {"coins": "7"}"#,
        "markers(coffer) == 2",
    ] {
        assert!(packed.contains(followed), "{followed} in {packed}");
    }
    assert!(
        !packed.contains("\"chest\""),
        "the built-in chest came back"
    );
}

#[test]
fn a_kit_beats_the_built_in_ones_and_those_that_it_uses_and_else_the_earlier_wins() {
    let rig = Rig::new();
    for (name, uses, light) in [
        ("base", r#""dungeon""#, 41),
        ("middle", r#""base.ron""#, 42),
        ("other", "", 43),
    ] {
        let chest = format!(r#"marker_types: [(name: "chest", light: {light})]"#);
        rig.write(
            &format!("{name}.ron"),
            format!("(format: 2, uses: [{uses}], {chest})"),
        );
    }
    rig.write("new.ron", r#"(format: 2, uses: ["dungeon"])"#);
    for (uses, light) in [
        (r#""dungeon", "other.ron""#, 43),
        (r#""new.ron", "base.ron""#, 41),
        (r#""base.ron", "middle.ron""#, 42),
        (r#""base.ron", "other.ron""#, 41),
        (r#""other.ron", "middle.ron""#, 43),
    ] {
        rig.write(
            "level.ron",
            format!("(format: 2, size: (4, 4), uses: [{uses}])"),
        );
        rig.ok("rm -f packed.ron; hedgerow pack level.ron -o packed.ron");
        let chest = format!(r#"(name: "chest", light: {light})"#);
        assert!(rig.read("packed.ron").contains(&chest), "{uses}");
    }
}
