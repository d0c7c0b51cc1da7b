//! Reading and saving links, prefabs and kits.

use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;

use crate::level::{Kit, Level};
use crate::testing::FILES;
use crate::testing::{cases, random_linked_level};

const ROOMS: &str = r#"rooms: [
    (id: "a", shape: Cave(cells: 9)), (id: "b", shape: Cave(cells: 9), gate: Door), (id: "c", shape: Cave(cells: 9), chance: 0.5),
]"#;

#[test]
fn every_mistake_in_a_link_or_a_prefab_is_refused_on_its_line() {
    for (fields, cause) in [
        (r#"links: [(from: "a", to: "a")]"#, "needs two rooms"),
        (
            r#"links: [(from: "a", to: "z")]"#,
            "no room has the id \"z\"",
        ),
        (
            r#"links: [(from: "a", to: "b"), (from: "b", to: "a")]"#,
            "linked twice",
        ),
        (
            r#"links: [(from: "a", to: "b", door: Sealed)]"#,
            "cannot be sealed",
        ),
        (r#"links: [(from: "a", to: "b", width: 6)]"#, "from 1 to 5"),
        (
            r#"links: [(from: "a", to: "b", length: (4, 2))]"#,
            "runs backwards",
        ),
        (r#"links: [(from: "a", to: "b", by: Tunnel)]"#, "has a gate"),
        (
            r#"links: [(from: "a", to: "c", by: Tunnel, door: Door)]"#,
            "has no door",
        ),
        (
            r#"links: [(from: "a", to: "b", cells: [(1, 1)])]"#,
            "needs an origin",
        ),
        (
            r#"links: [(from: "a", to: "c"), (from: "b", to: "c")]"#,
            "only one link",
        ),
        (
            r#"links: [(from: "c", to: "a")]"#,
            "one link must lead to it",
        ),
        (
            r#"links: [(from: "a", to: "b")], doors: [(place: Between("b", "a"))]"#,
            "are linked",
        ),
        ("corridor_width: 0", "from 1 to 5"),
        ("wall_thickness: (0, 3)", "1 to 8 cells thick"),
        ("wall_thickness: (2, 9)", "1 to 8 cells thick"),
        (r#"prefabs: [(id: "p", paint: ["..", "."])]"#, "row 1"),
        (
            r#"prefabs: [(id: "p", paint: ["x"])]"#,
            "not a prefab's letter",
        ),
        (
            r#"prefabs: [(id: "p", paint: ["+"])]"#,
            "at least one cell of floor",
        ),
        (
            r#"prefabs: [(id: "p", paint: ["."]), (id: "p", paint: ["."])]"#,
            "duplicate prefab",
        ),
        (r#"uses: ["kit.ron"]"#, "it is a file"),
    ] {
        let error = format!("(format: 2, size: (9, 9), {ROOMS},\n{fields})")
            .parse::<Level>()
            .unwrap_err();
        assert!(
            error.to_string().contains(cause) && error.line() == Some(4),
            "{fields}: {error}"
        );
    }
}

#[test]
fn a_level_of_any_format_is_saved_in_the_newest() {
    for format in 1..=3 {
        let level: Level = format!("(format: {format}, size: (9, 9))").parse().unwrap();
        assert!(level.to_text().starts_with("Level(\n    format: 3,\n"));
    }
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, fields: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, format!("(format: 2,\n{fields})")).unwrap();
        path
    }
}

const USER: &str = r#"size: (9, 9), rooms: [(id: "a", shape: Prefab("p"))]"#;

#[test]
fn a_levels_own_prefabs_win_and_each_kit_beats_those_that_it_uses() {
    let folder = Folder::new();
    let prefab = |id: &str, weight: u32| format!("(id: {id:?}, weight: {weight}, paint: [\".\"])");
    folder.write(
        "kits/one.ron",
        &format!(
            "uses: [\"deep.ron\"], prefabs: [{}, {}]",
            prefab("p", 2),
            prefab("q", 2)
        ),
    );
    folder.write(
        "kits/deep.ron",
        &format!("prefabs: [{}, {}]", prefab("q", 3), prefab("r", 3)),
    );
    folder.write(
        "two.ron",
        &format!("uses: [\"kits/deep.ron\"], prefabs: [{}]", prefab("r", 4)),
    );
    let path = folder.write(
        "level.ron",
        &format!(
            "{USER}, uses: [\"kits/one.ron\", \"two.ron\"], prefabs: [{}]",
            prefab("p", 1)
        ),
    );
    let kit = Kit::of(&Level::load(FILES, path).unwrap());
    let weights: Vec<_> = kit
        .prefabs()
        .iter()
        .map(|prefab| (&*prefab.id, prefab.weight.number()))
        .collect();
    assert_eq!(weights, [("p", 1.0), ("q", 2.0), ("r", 4.0)]);
}

#[test]
fn a_missing_broken_or_circular_kit_is_named_and_the_level_still_saves_whole() {
    let folder = Folder::new();
    folder.write("broken.ron", "\nprefabs: [(id: 3)]");
    folder.write("round.ron", r#"uses: ["about.ron"]"#);
    folder.write("about.ron", r#"uses: ["round.ron"]"#);
    folder.write("empty.ron", "");
    for depth in 0..9 {
        folder.write(
            &format!("{depth}.ron"),
            &format!("uses: [\"{}.ron\"]", depth + 1),
        );
    }
    for (kit, cause) in [
        ("gone.ron", "gone.ron: cannot read it"),
        ("broken.ron", "broken.ron:3:"),
        ("round.ron", "round.ron uses about.ron uses round.ron"),
        ("level.ron", "level.ron uses level.ron"),
        ("0.ron", "limit of 8"),
        ("empty.ron", "no prefab has the name or tag \"p\""),
    ] {
        let path = folder.write("level.ron", &format!("{USER}, uses: [{kit:?}]"));
        let error = Level::load(FILES, &path).unwrap_err().to_string();
        assert!(
            error.contains("level.ron:2: ") && error.contains(cause),
            "{error}"
        );

        let mut level = Level::parse_unresolved(&fs::read_to_string(&path).unwrap()).unwrap();
        let before = level.to_text();
        level.resolve_uses(FILES, Some(&path), &|_| None);
        assert!(level.unresolved()[0].cause.contains(cause));
        assert!(level.validate().is_ok() && level.generate(0).start().is_none());
        assert!(
            level.to_text() == before && before.contains(kit) && before.contains("Prefab(\"p\")")
        );
    }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn a_linked_level_is_saved_and_loaded_as_it_is(seed: u32) {
        let level = random_linked_level(seed);
        prop_assert_eq!(level.to_text().parse::<Level>().unwrap(), level);
    }
}
