//! Finds the things that a tree has taken for rules only because each stands in a place like no other.
//!
//! A corner that was seen once must be a rule, and the one flight of stairs must not. The walls cannot tell them apart,
//! but a corner is made of the colours of the walls that it joins, and is not part of anything else.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::board::{Board, Kind};
use super::colours::{self, Shade};
use super::example::Lesson;
use super::fit::{Fit, Leaf};
use super::labels::{BARE, Label, Labels, tally};
use super::roles::Role;
use super::view::within;
use hedgerow_core::grid::Side;

/// The share of a tile's pixels that must have the colours of the tiles that are beyond doubt.
const KINSHIP: f64 = 0.6;

/// The cells that have such a tile.
pub fn find(
    lesson: &Lesson,
    board: &Board,
    labels: &Labels,
    fit: &Fit,
    roles: &[Role],
) -> Vec<usize> {
    let places = board.pieces(|index| Some(labels.motif_at(index)));
    let place_counts = tally(places.iter().map(|place| labels.motif_at(place[0])));
    let mut drawn: Vec<(&Leaf, Vec<usize>)> = Vec::new();
    for leaf in fit.leaves.iter().filter(|leaf| leaf.own != BARE) {
        let mut cells = leaf.cells.clone();
        cells.retain(|&index| roles[index] == Role::Own);
        drawn.extend((!cells.is_empty()).then_some((leaf, cells)));
    }
    let is_sure = |leaf: &Leaf, cells: &[usize]| {
        let is_a_side = leaf.kind != Kind::Floor && cells.len() >= 3;
        is_a_side || !leaf.is_at_edge() || place_counts[&labels.motif_at(cells[0])] >= 2
    };
    drawn.sort_by_key(|(leaf, cells)| (!is_sure(leaf, cells), Reverse(cells.len())));

    let is_unexplained = |&index: &usize| roles[index] != Role::Own;
    let strewn = tally(
        board
            .teaching()
            .filter(is_unexplained)
            .map(|index| labels.cells[index]),
    );
    let mut palettes = BTreeMap::<Kind, BTreeSet<Shade>>::new();
    let mut landmarks = Vec::new();
    for (leaf, cells) in drawn {
        let palette = palettes.entry(leaf.kind).or_default();
        let shades = colours::shades(&lesson.picture(labels.stack(leaf.own)));
        let is_foreign =
            !palette.is_empty() && colours::share(&shades, |own| palette.contains(own)) < KINSHIP;
        let is_far_fetched =
            leaf.kind == Kind::Floor && leaf.steps() & !within(1) != 0 && cells.len() < 8;
        let is_part = cells.iter().any(|&index| {
            Side::ALL.into_iter().any(|side| {
                let odd = board
                    .beside(index, side)
                    .filter(|&other| roles[other] == Role::Odd);
                odd.is_some_and(|other| {
                    adjoin_on_sheet(lesson, labels, [leaf.own, labels.cells[other]], side)
                })
            })
        });
        // What is strewn all over the map is bound to lie in some rare corner too.
        let is_by_chance = leaf.is_at_edge()
            && cells.len() <= 2
            && strewn
                .get(&leaf.own)
                .is_some_and(|&count| count > 2 * cells.len());
        if is_by_chance || !is_sure(leaf, &cells) && (is_foreign || is_far_fetched || is_part) {
            landmarks.extend(cells);
        } else {
            palette.extend(shades.into_keys());
        }
    }
    landmarks
}

/// Whether the second tile lies on that side of the first on their sheet too, as the parts of a thing are drawn.
fn adjoin_on_sheet(lesson: &Lesson, labels: &Labels, pair: [Label; 2], side: Side) -> bool {
    let [Some((ours, _)), Some((theirs, _))] = pair.map(|label| labels.stack(label).last()) else {
        return false;
    };
    let columns = lesson
        .tileset(&ours.set)
        .map_or(0, |own| own.tileset.grid().width);
    let (right, down) = side.delta();
    ours.set == theirs.set
        && i64::from(theirs.id) - i64::from(ours.id) == i64::from(down * columns + right)
}
