//! Edits and history with no window, and the regions, figures and templates that the tools work with.

mod drafts;
mod furnishing;
mod keeping;
mod linking;
mod moving;
mod objects;
mod plans;
mod random;
mod rig;
mod tile_tool;
mod tiles;
mod touch_ups;
mod touching;
mod widths;

use std::collections::BTreeMap;

use proptest::prelude::*;

pub use random::random_edit;

use super::{Dice, Document, Figure, Region, Template, Tools, figures};
use hedgerow_core::analysis::Report;
use hedgerow_core::chance::Stream;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::level::Level;
use hedgerow_testing::{cases, flood, random_cell, random_level, stream};

fn random_region(draw: &mut Stream) -> Region {
    let size = Size::new(12, 12);
    (0..4)
        .map(|_| Area::spanning(random_cell(draw, size), random_cell(draw, size)))
        .collect()
}

fn edit_undo_and_redo(level: Level, seed: u32, edits: usize) {
    let mut document = Document::new(level);
    let mut tools = Tools::new(Dice::keyed(1));
    let draw = &mut stream(seed);
    let mut saves = BTreeMap::from([(document.revision(), document.level().to_text())]);
    for _ in 0..edits {
        random_edit(&mut tools, &mut document, draw);
        saves.insert(document.revision(), document.level().to_text());
    }
    assert!(saves.len() > edits * 6 / 25);
    let last = document.level().clone();
    assert_eq!(last.to_text().parse::<Level>().unwrap(), last);
    let is_as_saved = |document: &Document| {
        let save = saves.get(&document.revision());
        save.is_none_or(|save| *save == document.level().to_text())
    };
    while document.undo_label().is_some() {
        document.undo();
        assert!(is_as_saved(&document));
    }
    assert!(!document.is_unsaved());
    while document.redo_label().is_some() {
        document.redo();
        assert!(is_as_saved(&document));
    }
    assert_eq!(*document.level(), last);
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn hundreds_of_edits_are_undone_and_redone_to_the_byte(seed: u32) {
        edit_undo_and_redo(random_level(seed), seed, 250);
    }

    #[test]
    fn regions_are_sets_of_cells(seed: u32) {
        let [a, b] = [seed, !seed].map(|seed| random_region(&mut stream(seed)));
        for cell in a.bounds().union(b.bounds()).grown(1).cells() {
            prop_assert_eq!(a.with(&b).contains(cell), a.contains(cell) || b.contains(cell));
            prop_assert_eq!(a.without(&b).contains(cell), a.contains(cell) && !b.contains(cell));
        }
    }

    #[test]
    fn lines_and_outlines_can_be_walked(x in -30..30, y in -30..30, ellipse: bool) {
        let (from, to) = (Cell::new(0, 0), Cell::new(x, y));
        for region in [figures::stroke(from, to, 1), Figure { ellipse, outline: true }.region(Area::spanning(from, to), 1)] {
            let start = region.cells().next().unwrap();
            prop_assert_eq!(flood(start, |_, to| region.contains(to)).len(), region.cells().count());
        }
    }
}

#[test]
fn every_template_is_valid_at_any_size_and_can_be_won_at_a_usual_one() {
    for template in Template::ALL {
        for (width, height) in [(1, 1), (2, 7), (3, 3), (4, 4), (40, 28)] {
            let level = template.level(Size::new(width, height), &mut Dice::keyed(1));
            assert_eq!(level.to_text().parse::<Level>().unwrap(), level);
        }
        if let Some(size) = template
            .usual_size()
            .filter(|_| template != Template::Empty)
        {
            let level = template.level(size, &mut Dice::keyed(1));
            assert!(Report::of(level.grown()).path.is_some(), "{template:?}");
        }
    }
}
