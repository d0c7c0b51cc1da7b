//! The edits of a theme's rules, and their history.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::doors::{self, DoorLook, DoorSlot};
use super::tiles::{self, TileChoice};
use super::{RulesDocument, ThemePick, edits, grounds};
use crate::document::How;
use hedgerow_art::rules::{Demand, FLOOR, RulePlace, Rulebook, WALL};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Flips, Ground, Tile};
use hedgerow_testing::stream;

const EMPTY: &str = r#"(format: 3, cell_px: 8, layers: [],
    tilesets: [(name: "set", tile_px: (8, 8), sheet: (picture: "sheet.png", size: (32, 32)))])"#;

fn empty() -> Rulebook {
    Rulebook::parse(EMPTY).unwrap()
}

/// Some tiles side by side.
fn row(ids: &[u32]) -> TileChoice {
    let placed = |(x, &id)| (Tile::new("set".into(), id), Cell::new(x, 0));
    TileChoice {
        tiles: (0..).zip(ids).map(placed).collect(),
        adds: false,
    }
}

fn spelt(book: &Rulebook, look: DoorLook, is_wide: bool, is_sideways: bool) -> String {
    let rules = DoorSlot {
        look,
        is_wide,
        is_sideways,
    }
    .rules(book)
    .unwrap();
    let words = rules
        .iter()
        .flat_map(|rule| rule.tiles())
        .map(|tile| tile.spelt("set").to_string());
    Vec::from_iter(words).join(" ")
}

#[test]
fn four_clicks_give_every_door_its_tiles_and_a_later_one_changes_only_what_took_after_it() {
    let (mut book, mut picked) = (empty(), ThemePick::Door(DoorSlot::FIRST));
    for id in [1, 2, 5, 6] {
        tiles::put(&mut book, &mut picked, &row(&[id]), None);
    }
    book.validate().unwrap();
    assert_eq!(spelt(&book, DoorLook::Shut, false, false), "1");
    assert_eq!(spelt(&book, DoorLook::Shut, true, false), "2 2 3");
    assert_eq!(spelt(&book, DoorLook::Open, true, true), "6d 6d 7d");
    assert_eq!(spelt(&book, DoorLook::Locked, false, true), "1d");
    assert_eq!(spelt(&book, DoorLook::Archway, true, true), "");

    let tile = |id| [Tile::new("set".into(), id)];
    let locked = DoorSlot::narrow(DoorLook::Locked);
    doors::set(&mut book, locked, &tile(8));
    doors::set(&mut book, DoorSlot::FIRST, &tile(9));
    assert_eq!(spelt(&book, DoorLook::Shut, false, true), "9d");
    assert_eq!(spelt(&book, DoorLook::Shut, true, false), "2 2 3");
    assert_eq!(spelt(&book, DoorLook::Locked, true, false), "8 8 8");
    doors::clear(&mut book, locked);
    assert_eq!(spelt(&book, DoorLook::Locked, true, true), "2d 2d 3d");
}

#[test]
fn a_stamp_is_flipped_where_it_lies() {
    let (mut book, mut picked) = (empty(), ThemePick::Nothing);
    edits::add_rule(&mut book, &mut picked);
    tiles::put(&mut book, &mut picked, &row(&[4, 5]), None);
    let variant = &mut edits::rule_mut(&mut book, 1).unwrap().variants[0];
    tiles::flip(variant, Flips::new(true, false, false));
    assert!(
        book.to_string().contains(r#"tiles: ["4h@8,0 5h"]"#),
        "{book}"
    );
}

#[test]
fn random_edits_lose_no_rule_by_moving_and_are_all_undone_and_redone() {
    let ids = |book: &Rulebook| BTreeSet::from_iter(book.rules().map(|(_, rule)| rule.id));
    for seed in 0..20 {
        let mut draw = stream(seed);
        let mut document = RulesDocument::new(Arc::new(empty()));
        let mut books = vec![document.book().clone()];
        for _ in 0..60 {
            let [layer, group, rule] = [3; 3].map(|count| draw.below(count));
            let picks = [
                ThemePick::Layer(layer),
                ThemePick::Group { layer, group },
                ThemePick::rule(draw.below(9) as u32),
            ];
            document.pick(draw.pick(&picks).clone());
            let to = RulePlace {
                layer: draw.below(3),
                group: draw.below(3),
                rule,
            };
            let kind = draw.below(9);
            let edit = |book: &mut Rulebook, picked: &mut ThemePick| match kind {
                0 => edits::add_layer(book, picked),
                1 => edits::add_group(book, picked),
                2 | 3 => edits::add_rule(book, picked),
                4 => edits::duplicate_rule(book, picked),
                5 => edits::remove(book, picked),
                6 => tiles::put(book, picked, &row(&[1, 2]), None),
                _ => {
                    let before = ids(book);
                    edits::move_to(book, picked, to);
                    assert_eq!(ids(book), before);
                }
            };
            document.apply("Edit", How::Commit, edit).unwrap();
            books.push(document.book().clone());
        }
        books.dedup();
        for book in books.iter().rev().skip(1) {
            document.undo();
            assert_eq!(document.book(), book);
            assert!(document.picked().is_in(book));
        }
        assert!(!document.is_unsaved() && document.undo_label().is_none());
        for book in &books[1..] {
            document.redo();
            assert_eq!(document.book(), book);
        }
    }
}

#[test]
fn a_ground_that_is_drawn_as_floor_fits_wherever_floor_does() {
    let (mut book, mut picked) = (empty(), ThemePick::Nothing);
    edits::add_rule(&mut book, &mut picked);
    let demands = [
        Demand::is(FLOOR),
        Demand::is_not(FLOOR),
        Demand::is(WALL),
        Demand::is_not(WALL),
    ];
    let pattern = &mut edits::rule_mut(&mut book, 1).unwrap().pattern;
    pattern.0 = (0..).map(|x| Cell::new(x, 0)).zip(demands).collect();
    grounds::draw_as_floor(&mut book, &Ground::new("planks".into()));
    assert!(grounds::is_known(&book, "planks"));
    let (_, rule) = book.rules().next().unwrap();
    assert!(
        rule.pattern
            .0
            .values()
            .all(|demand| demand.accepts("planks") == demand.accepts(FLOOR))
    );
}

#[test]
fn a_redraft_takes_the_place_of_the_open_step_and_an_extension_adds_to_it() {
    for (how, layers) in [(How::Redraft, 1), (How::Extend, 3)] {
        let mut document = RulesDocument::new(Arc::new(empty()));
        for _ in 0..3 {
            document.apply("Add", how, edits::add_layer).unwrap();
        }
        assert_eq!(document.book().layers.len(), layers);
        document.undo();
        assert!(document.book().layers.is_empty() && document.undo_label().is_none());
    }
}
