//! The level file, its limits and its refusals, and the lists that a level is made of.

mod format_2;
mod parts;
mod renamed_plans;
mod tiles;

use proptest::prelude::*;

use super::*;
use crate::grid::{Cell, Size};
use crate::store::decode_text;
use crate::testing::{cases, random_level, sample, stream};

const FULL: &str = r#"Level(
    format: 3,
    name: "Sunken garden",
    size: (6, 3),
    seed: 7,
    decor_seed: 1,
    theme: "garden",
    flowers: 0.1,
    offset: (0, -2),
    connect: Mixed(0.25),
    extra_links: 0,
    door_odds: (archway: 0, door: 1, secret: 0),
    rooms: [
        (id: "porch", at: (1, 1), shape: Painted(rows: ["xx", "x."])),
        (id: "den", name: "The den", at: (5, 2), shape: Cave(cells: 6), seed: 42),
        (id: "well", within: (3, 1, 4, 3), shape: Rect(width: (1, 2), height: 1), margin: 1, gate: Secret),
    ],
    doors: [
        (place: Between("den", "porch"), kind: Locked("brass")),
        (place: At((2, 1), (3, 1)), kind: Secret, open: true),
    ],
    markers: [
        (kind: Start, place: At(1, 1)),
        (kind: Rat, place: In("den"), count: 2),
        (kind: Custom("chest"), place: In("well"), props: {"gold": "12"}),
    ],
    checks: [
        "cells(\"The den\") >= 5",
    ],
    stars: [
        (seed: 3, note: "long"),
    ],
    paint: [
        "______",
        "_..=__",
        "____#_",
    ],
)
"#;

#[test]
fn a_canonical_file_is_written_back_as_it_is() {
    assert_eq!(FULL.parse::<Level>().unwrap().to_text(), FULL);
}

#[test]
fn only_format_and_size_are_required() {
    assert_eq!(
        "(size: (3, 2), format: 1)".parse(),
        Ok(Level::blank(Size::new(3, 2)))
    );
}

#[test]
fn the_way_a_file_was_saved_does_not_matter() {
    let clean: Level = FULL.parse().unwrap();
    let utf16 = |unit: fn(u16) -> [u8; 2], mark: &str| {
        format!("{mark}{FULL}")
            .encode_utf16()
            .flat_map(unit)
            .collect()
    };
    for bytes in [
        format!("\u{feff}{FULL}").into_bytes(),
        FULL.replace('\n', "\r\n").into_bytes(),
        FULL.replace('\n', "\r").into_bytes(),
        FULL.replace("    ", "\t")
            .replace("Level(", "// format: 9\n/* ( /* [ */ */ (")
            .trim_end()
            .into(),
        FULL.replace("    format: 3,\n", "")
            .replace("    paint", "format: 1, paint")
            .into(),
        FULL.replace("\"______\"", "r#\"______\"#").into(),
        utf16(u16::to_le_bytes, "\u{feff}"),
        utf16(u16::to_be_bytes, "\u{feff}"),
    ] {
        assert_eq!(decode_text(bytes).unwrap().parse(), Ok(clean.clone()));
    }
}

#[test]
fn every_mistake_is_refused_with_its_line_and_cause() {
    for (right, wrong, line, cause) in [
        ("format: 3,", "format: 4, novelty: 3,", 2, "newer Hedgerow"),
        ("(6, 3)", "(4097, 3)", 4, "1 to 4096"),
        ("(6, 3)", "(6, 0)", 4, "1 to 4096"),
        ("seed: 7,", "seed: 7, seed: 8,", 5, "duplicate"),
        ("seed: 7,", "sede: 7,", 5, "unknown field `sede`"),
        ("seed: 7,", "seed: 4294967296,", 5, "0 to 4294967295"),
        ("0.1,", "NaN,", 8, "from 0 to 1"),
        ("0.1,", "0,2,", 8, "with a decimal point: 0.2"),
        ("0.25", "0,25", 10, "with a decimal point: 0.25"),
        ("decor_seed", "decor-seed", 6, "`decor-seed` is not a name"),
        ("format: 3,", "novelty: 3, format: 99,", 2, "newer Hedgerow"),
        ("0.25", "1.5", 10, "from 0 to 1"),
        ("door: 1,", "door: 0,", 12, "all 0"),
        (
            "door: 1,",
            "door: 1, locked: 1,",
            12,
            "unknown field `locked`",
        ),
        ("at: (1, 1), ", "", 14, "needs an origin"),
        ("\"xx\"", "\"XX\"", 14, "small x"),
        (
            "cells: 6",
            "cells: 6, wiggle: 2",
            15,
            "unknown field `wiggle`",
        ),
        ("cells: 6", "cells: -6", 15, "whole number"),
        ("(5, 2)", "(6, 2)", 15, "(6, 2) is off the 6×3 map"),
        (
            "id: \"well\"",
            "id: \"den\"",
            16,
            "duplicate room id \"den\"",
        ),
        (
            "id: \"well\"",
            "id: \"hall@3,4\"",
            16,
            "as the ids of halls do",
        ),
        ("(1, 2),", "(2, 1),", 16, "runs backwards"),
        ("margin: 1", "margin: 9", 16, "0 to 8"),
        ("gate: Secret", "gate: Sealed", 16, "a gate can only be"),
        ("\"den\", \"porch\"", "\"den\", \"den\"", 19, "two rooms"),
        (
            "\"den\", \"porch\"",
            "\"den\", \"attic\"",
            19,
            "no room has the id \"attic\"",
        ),
        (
            "At((2, 1), (3, 1))",
            "At((2, 1), (3, 2))",
            20,
            "not neighbours",
        ),
        (
            "At((2, 1), (3, 1))",
            "Between(\"porch\", \"den\")",
            20,
            "two overrides",
        ),
        (
            "At(1, 1))",
            "At(1, 1), count: 2)",
            23,
            "only for markers placed in a room",
        ),
        ("kind: Rat", "kind: Exit", 24, "not for the exit"),
        ("count: 2", "count: 1000000", 24, "limit of 1,000,000"),
        ("Custom(\"chest\")", "Start", 25, "at most one start"),
        (
            "\"12\"",
            "\"12\", \"gold\": \"13\"",
            25,
            "duplicate key \"gold\"",
        ),
        (">= 5", "=> 5", 28, "expected one of"),
        ("\"_..=__\"", "\"_..=_\"", 35, "has 5 cells"),
        ("\"_..=__\"", "\"_..é__\"", 35, "'é' at (3, 1)"),
        ("        \"____#_\",\n", "", 33, "2 rows"),
    ] {
        assert!(FULL.contains(right), "{right}");
        let error = FULL.replacen(right, wrong, 1).parse::<Level>().unwrap_err();
        assert!(
            error.line() == Some(line) && error.to_string().contains(cause),
            "{wrong}: {error}"
        );
    }
}

#[test]
fn limits_are_named() {
    let rooms: String = (0..17)
        .map(|id| format!("(id: \"{id}\", shape: Cave(cells: 4000000000)),"))
        .collect();
    for (fields, cause) in [
        (format!("rooms: [{rooms}]"), "limit of 2^28"),
        (
            format!("rooms: [{}]", "(),".repeat(1_000_001)),
            "limit of 1,000,000",
        ),
        (format!("rooms: {}", "[".repeat(64)), "limit of 64 levels"),
    ] {
        let error = format!("(format: 1, size: (4096, 4096), {fields})")
            .parse::<Level>()
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn footprints_may_add_up_to_just_the_limit() {
    let vast = (0..15)
        .map(|id| format!("(id: \"{id}\", shape: Cave(cells: (1, 4000000000))),\n"))
        .collect::<String>();
    let with = |last: &str| {
        format!("(format: 1, size: (4096, 4096), rooms: [\n{vast}{last}])").parse::<Level>()
    };
    let halves = r#"(id: "a", seed: 9, shape: Rect(height: 4096, width: 9999), at: (2048, 0)),
        (id: "b", at: (0, 2048), shape: Rect(width: 4096, height: 4096)),"#;
    assert!(with(halves).is_ok());
    for shape in ["Round(radius: 0)", "Painted(rows: [\"x\"])"] {
        assert_eq!(
            with(&format!(
                "{halves}\n(id: \"c\", at: (0, 0), shape: {shape})"
            ))
            .unwrap_err()
            .line(),
            Some(19)
        );
    }
}

#[test]
fn painting_one_cell_changes_one_line() {
    let mut level = sample("boss-key");
    let before = level.to_text();
    level.layers.paint.set(Cell::new(3, 3), Paint::Tunnel);
    assert_eq!(
        before
            .lines()
            .zip(level.to_text().lines())
            .filter(|(a, b)| a != b)
            .count(),
        1
    );
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn save_and_load_give_the_same_level(seed: u32) {
        let level = random_level(seed);
        let loaded: Level = decode_text(level.to_text().into()).unwrap().parse().unwrap();
        prop_assert_eq!(loaded.to_text(), level.to_text());
        prop_assert_eq!(loaded, level);
    }

    #[test]
    fn a_list_behaves_like_a_vector_and_leaves_its_copies_alone(seed: u32) {
        let draw = &mut stream(seed);
        let mut model: Vec<usize> = (0..1 + draw.below(700)).collect();
        let mut list: List<usize> = model.iter().copied().collect();
        for step in 1000..1012 {
            let old = list.clone();
            let old_model = model.clone();
            let a = draw.below(model.len());
            let b = draw.below(model.len());
            match draw.below(4) {
                0 => {
                    list.splice(a..a, &[step.into()]);
                    model.insert(a, step);
                }
                1 => {
                    *list.edit(a) = step;
                    model[a] = step;
                }
                2 => {
                    let item = model.remove(a);
                    model.insert(b, item);
                    list.shift(a, b);
                }
                _ => {
                    let kept = model[a];
                    list.retain(|&item| item % 7 != step % 7 || item == kept);
                    model.retain(|&item| item % 7 != step % 7 || item == kept);
                }
            }
            prop_assert!(list.iter().eq(&model) && old.iter().eq(&old_model));
            let mut patched = old.clone();
            if let Some((from, to)) = old.difference(&list) {
                patched.splice(from, &list.slice(to));
            }
            prop_assert!(patched.iter().eq(&model));
        }
    }
}
