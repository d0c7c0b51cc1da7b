//! Infers what an example never showed from its mirror image.
//!
//! Art is symmetric under a flip if, wherever the example shows a view and its flip, each tile has one counterpart:
//! another tile, or itself flipped. Walls with a face are symmetric from left to right only, and shadows not even so.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::board::{Beyond, Board};
use super::labels::{Label, Labels, commonest};
use super::sightings::Sighting;
use super::tree::Tree;
use super::view::{View, flipped, within};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::Flips;

/// The plainest come first, since the first that reaches an unseen view gives it its tile.
const FLIPS: [Flips; 7] = [
    Flips::new(true, false, false),
    Flips::new(false, true, false),
    Flips::new(true, true, false),
    Flips::new(true, false, true),
    Flips::new(false, true, true),
    Flips::new(false, false, true),
    Flips::new(true, true, true),
];

/// For each label, how often each other one lies in its mirror image.
type Votes = BTreeMap<Label, BTreeMap<Label, usize>>;

/// The flips of the sightings that the tree explains, under each symmetry that the art has.
pub fn mirrored(
    sightings: &[Sighting],
    tree: &Tree,
    board: &Board,
    beyond: Beyond,
    labels: &mut Labels,
) -> Vec<Sighting> {
    let guess = |view: View| tree.label_for(view, Cell::new(0, 0));
    let is_explained = |own: &&Sighting| guess(own.view) == own.label;
    let explained: Vec<&Sighting> = sightings.iter().filter(is_explained).collect();
    let tiles = explained.iter().flat_map(|own| labels.stack(own.label));
    let (upends, turns) = tiles.fold((false, false), |(upends, turns), (tile, _)| {
        (upends || tile.flips.vertical, turns || tile.flips.diagonal)
    });
    let asked = tree.steps() | within(1);
    let mut inferred: Vec<Sighting> = Vec::new();
    for flips in FLIPS {
        let steps = asked | flipped(asked, flips);
        // Art that looks further down than up has a face, however alike the few tiles are that could be compared.
        if steps != asked && (flips.vertical || flips.diagonal) {
            continue;
        }
        let key = |own: &Sighting| (own.view.only(steps), guess(own.view));
        let shown: FxHashMap<View, Label> = sightings.iter().map(key).collect();
        let mut images = Vec::new();
        let (mut seen, mut guessed) = (Votes::new(), Votes::new());
        for &own in &explained {
            let view = own
                .index
                .map_or(own.view, |at| board.view(at, beyond, flips));
            let is_shown = shown.contains_key(&view.only(steps));
            let votes = if is_shown { &mut seen } else { &mut guessed };
            *votes
                .entry(own.label)
                .or_default()
                .entry(guess(view))
                .or_default() += 1;
            images.push((own, view));
        }
        let Some(mut counterparts) = counterparts(&seen) else {
            continue;
        };
        // Light from above survives a flip from left to right. Other flips are made only if the artist makes them.
        let may_flip = turns || !flips.diagonal && (upends || !flips.vertical);
        for (&label, votes) in guessed.iter().filter(|(own, _)| !seen.contains_key(own)) {
            let back = |other: &Label| guessed.get(other).and_then(commonest);
            let is_free = |other: &Label| !seen.contains_key(other) && back(other).is_some();
            let is_mutual =
                |other: &Label| is_free(other) && (is_a_turn(flips) || back(other) == Some(label));
            let other = commonest(votes).filter(is_mutual);
            let other = other.or_else(|| may_flip.then(|| labels.flipped(label, flips)));
            counterparts.extend(other.map(|other| (label, other)));
        }
        let mut known = shown;
        known.extend(inferred.iter().map(|own| (own.view.only(steps), own.label)));
        for (own, view) in images {
            if let Some(&label) = counterparts.get(&own.label)
                && !known.contains_key(&view.only(steps))
            {
                inferred.push(Sighting {
                    view,
                    label,
                    amount: own.amount,
                    index: None,
                });
            }
        }
    }
    inferred
}

/// Whether doing it twice is not the same as doing nothing.
fn is_a_turn(flips: Flips) -> bool {
    flips.then(flips) != Flips::NONE
}

/// The counterpart of each label that has one, or None if too many lack one for the art to be symmetric.
fn counterparts(seen: &Votes) -> Option<BTreeMap<Label, Label>> {
    let mut clear = BTreeMap::new();
    let mut claims = BTreeMap::<Label, usize>::new();
    for (&label, votes) in seen {
        let other = commonest(votes)?;
        if 5 * votes[&other] >= 4 * votes.values().sum::<usize>() {
            clear.insert(label, other);
            *claims.entry(other).or_default() += 1;
        }
    }
    clear.retain(|_, other| claims[other] == 1);
    // The tile of plain rock or floor is its own counterpart in any art, so it proves nothing.
    (clear.len() >= 3 && 5 * clear.len() >= 4 * seen.len()).then_some(clear)
}
