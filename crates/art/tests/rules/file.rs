//! `rules.ron`.

use proptest::prelude::*;

use crate::random::Dice;
use hedgerow_art::rules::Rulebook;
use hedgerow_core::chance::Key;
use hedgerow_testing::cases;

/// A file whose one rule is on line 5.
pub fn with_rules(rules: &str) -> String {
    format!(
        r#"Rules(format: 3, cell_px: 8,
        tilesets: [(name: "cave", tile_px: (8, 8), sheet: (picture: "sheet.png", size: (32, 32)))],
        signs: {{"w": Is(["water"])}},
        layers: [(name: "Map", groups: [(name: "All", rules: [
        {rules}
        ])])])"#
    )
}

#[test]
fn a_wrong_rule_is_refused_with_its_line_and_the_cause() {
    for (fields, cause) in [
        (r#"tiles: ["16"]"#, r#"the tileset "cave" has no tile 16"#),
        (r#"tiles: ["roof:1"]"#, r#"there is no tileset "roof""#),
        (r#"tiles: ["one"]"#, r#""one" is not a tile"#),
        (r#"tiles: ["0* 1"]"#, "the limit for a weight"),
        (r#"tiles: ["1@900,0"]"#, "limit of 32 cells"),
        (r#"tiles: ["1@3"]"#, "not pixels such as 16,0"),
        (r#"tiles: [], pattern: "../..""#, "is not a square"),
        (r#"tiles: [], pattern: "x""#, "the sign 'x'"),
        ("tiles: [], chance: 30", "from 0 to 1"),
        ("tiles: [], every: (0, 1)", "the limit for `every`"),
        ("tiles: [], scatter_x: (3, 1)", "the least first"),
        ("tiles: [], noise: (scale: 0.2, octaves: 99)", "octaves"),
    ] {
        let error = Rulebook::parse(&with_rules(&format!("(id: 7, {fields})")));
        let error = error.expect_err(fields).to_string();
        assert!(error.starts_with("line 5: rule 7: "), "{error}");
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn rules_that_could_bury_a_cell_are_refused() {
    let rule = |id| format!(r#"(id: {id}, stops: false, flip_x: true, tiles: ["1"]),"#);
    let text = with_rules(&(0..1025).map(rule).collect::<String>());
    let error = Rulebook::parse(&text).expect_err("it passes the limit");
    assert!(error.to_string().contains("limit of 2,048"), "{error}");
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn a_book_is_read_as_it_was_written_with_a_rule_a_line(seed: u64) {
        let book = Dice(Key(seed)).book();
        let text = book.to_string();
        let rule_lines = text.lines().filter(|line| line.trim_start().starts_with("(id: "));
        prop_assert_eq!(rule_lines.count(), book.rules().count());
        prop_assert_eq!(Rulebook::parse(&text), Ok(book));
    }
}
