//! Where comments stand after a level has been edited and saved.

use proptest::prelude::*;

use super::Comments;
use crate::level::Level;
use crate::testing::{cases, random_level, stream};

const BY_HAND: &str = r##"// The cellar.

/* Two
   lines. */
#![enable(implicit_some)]
(
    format: 1, size: (4, 2),
    // Lucky.
    seed: 7,
    name: "// no comment", theme: r#"/* nor "this" */"#,
    // Nothing starred yet.
    stars: [],
    // In order of growth.
    rooms: [
        // The way in.
        (shape: Cave(cells: 2), at: (0, 0), id: "entry", margin: 0),
        // The boss.
        (
            id: "boss", at: (3, 1),
            shape: Rect(width: 1, height: 1,),
        ),
        (id: "den", shape: Cave(cells: 3)),
    ],
    markers: [
        // First rat.
        (kind: Rat, place: In("boss")),
        // Second rat.
        (kind: Rat, place: In("boss")),
    ],
    checks: [
        // Room to fight.
        "cells(boss) >= 1",
    ],
    paint: [
        "____",
        // The south wall.
        "#___",
    ],
)
"##;

/// The line of code below a comment.
fn below<'a>(text: &'a str, comment: &str) -> Option<&'a str> {
    let lines = text.lines().map(str::trim);
    let mut from_comment = lines.skip_while(|line| *line != format!("// {comment}"));
    from_comment.find(|line| !line.starts_with("//"))
}

/// The text that is saved after some replacements have been made in the level.
fn saved_after(replacements: &[(&str, &str)]) -> String {
    let mut text = BY_HAND.parse::<Level>().unwrap().to_text();
    for (old, new) in replacements {
        assert!(text.contains(old), "{old}");
        text = text.replace(old, new);
    }
    Comments::of(BY_HAND).write(&text.parse().unwrap())
}

#[track_caller]
fn assert_above(text: &str, comment: &str, start: &str) {
    let line = below(text, comment);
    assert!(line.is_some_and(|line| line.starts_with(start)), "{text}");
}

#[test]
fn comments_above_the_level_a_field_or_an_item_are_kept() {
    let saved = saved_after(&[]);
    assert!(saved.starts_with("// The cellar.\n\n/* Two\n   lines. */\nLevel(\n"));
    assert!(saved.contains("\n    // Lucky.\n    seed: 7,\n"));
    assert!(saved.contains("\n        // The way in.\n        (id: \"entry\""));
    assert_above(&saved, "Nothing starred yet.", "rooms: [");
    assert_above(&saved, "The south wall.", "\"#___\"");
    assert_eq!(Comments::of(BY_HAND).lines_not_kept(), [0; 0]);
    assert_eq!(saved.parse::<Level>(), BY_HAND.parse());
    assert_eq!(Comments::of(&saved).write(&saved.parse().unwrap()), saved);
}

#[test]
fn a_comment_follows_its_item_through_a_rename_and_edits() {
    let saved = saved_after(&[("boss", "king"), ("(3, 1)", "(2, 1)")]);
    assert_above(&saved, "The boss.", "(id: \"king\"");
    assert_above(&saved, "Second rat.", "(kind: Rat, place: In(\"king\"))");
    assert_above(&saved, "Room to fight.", "\"cells(king)");

    let nothing_the_same = [
        ("boss", "king"),
        ("(3, 1)", "(2, 1)"),
        ("width: 1", "width: 2"),
    ];
    assert_above(
        &saved_after(&nothing_the_same),
        "The boss.",
        "(id: \"king\"",
    );
}

#[test]
fn twins_keep_their_own_comments() {
    let mut level: Level = BY_HAND.parse().unwrap();
    level.graph.markers.edit(0).count = 5.into();
    let saved = Comments::of(BY_HAND).write(&level);
    assert!(below(&saved, "First rat.").unwrap().contains("count: 5"));
    assert!(!below(&saved, "Second rat.").unwrap().contains("count"));
}

#[test]
fn a_removed_item_takes_its_comment_along() {
    let entry = "        (id: \"entry\", at: (0, 0), shape: Cave(cells: 2)),\n";
    let added = "(cells: 3)),\n(id: \"new\", at: (1, 1), shape: Cave(cells: 9)),";
    let saved = saved_after(&[(entry, ""), ("(cells: 3)),", added)]);
    assert_eq!(below(&saved, "The way in."), None);
    assert_above(&saved, "The boss.", "(id: \"boss\"");
}

#[test]
fn a_comment_stays_on_its_row_when_rows_are_added_above() {
    let saved = saved_after(&[
        ("size: (4, 2)", "size: (4, 3)"),
        ("offset: (0, 0)", "offset: (0, -1)"),
        ("paint: [", "paint: [\"====\","),
    ]);
    assert_above(&saved, "The south wall.", "\"#___\"");
}

#[test]
fn comments_elsewhere_are_reported_by_their_line() {
    let text =
        "( // 1\nformat: 1, /* 2 */ size: (\n// 3\n1, 1),\nrooms: [\n// 6\n],\n// 8\n)\n// 10";
    let comments = Comments::of(text);
    assert_eq!(comments.lines_not_kept(), [1, 2, 3, 6, 8, 10]);
    let level: Level = text.parse().unwrap();
    assert_eq!(comments.write(&level), level.to_text());
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn without_comments_the_text_is_canonical(seed: u32) {
        let level = random_level(seed);
        prop_assert_eq!(Comments::of(&level.to_text()), Comments::default());
        prop_assert_eq!(Comments::default().write(&level), level.to_text());
    }

    #[test]
    fn comments_follow_rooms_that_are_moved_edited_and_removed(seed: u32) {
        let draw = &mut stream(seed);
        let mut level = random_level(seed);
        let mut text = level.to_text();
        for (number, room) in level.graph.rooms.iter().enumerate() {
            let line = format!("\n        {room},");
            text = text.replace(&line, &format!("\n// {number}{line}"));
        }
        let mut numbers: Vec<usize> = (0..level.graph.rooms.len()).collect();
        for _ in 0..level.graph.rooms.len().min(4) {
            let from = draw.below(numbers.len());
            let to = draw.below(numbers.len());
            let number = numbers.remove(from);
            if draw.below(3) == 0 {
                level.graph.rooms.remove(from);
            } else {
                level.graph.rooms.edit(from).seed = Some(seed);
                level.graph.rooms.shift(from, to);
                numbers.insert(to, number);
            }
        }
        let saved = Comments::of(&text).write(&level);
        for (number, room) in numbers.iter().zip(level.graph.rooms.iter()) {
            let line = format!("{room},");
            prop_assert_eq!(below(&saved, &number.to_string()), Some(line.as_str()));
        }
        prop_assert_eq!(saved.matches("\n        // ").count(), numbers.len());
    }

    #[test]
    fn any_text_is_harmless(text in r##"[()\[\]{},:"\\/*r#aé \n]{0,40}"##) {
        let level = random_level(0);
        let written = Comments::of(&text).write(&level);
        prop_assert!(written.len() >= level.to_text().len());
    }
}
