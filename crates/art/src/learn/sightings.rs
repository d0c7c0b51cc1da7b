//! What the cells of one kind show of a layer: which label lies where the view is what.

use rustc_hash::{FxHashMap, FxHashSet};

use super::board::{Board, Views};
use super::labels::{BARE, Label, Labels, commonest, tally};
use super::question::{Question, answers};
use super::tree::{Amount, Sample};
use super::view::{View, within};
use hedgerow_core::grid::Cell;

/// All cells that have one view and one label.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub view: View,
    pub label: Label,
    pub amount: Amount,
    /// One of those cells, unless the sighting is only inferred.
    pub index: Option<usize>,
}

/// How much each cell proves. A run of like cells may be one thing, such as a flight of stairs, so all of it proves
/// only the root of its length.
pub fn proofs(board: &Board, views: &Views, labels: &Labels) -> Vec<f64> {
    let near = within(1);
    let key = |index: usize| Some((labels.cells[index], views.at(index).only(near)));
    let mut proofs = vec![1.0; board.spots.len()];
    for run in board.pieces(key) {
        let each = (run.len() as f64).sqrt().recip();
        for index in run {
            proofs[index] = each;
        }
    }
    proofs
}

pub fn gather(cells: &[usize], views: &Views, labels: &Labels, proofs: &[f64]) -> Vec<Sighting> {
    let mut places = FxHashMap::default();
    let mut sightings = Vec::new();
    for &index in cells {
        let label = labels.cells[index];
        let place = *places
            .entry((views.places[index], label))
            .or_insert_with(|| {
                sightings.push(Sighting {
                    view: views.at(index),
                    label,
                    amount: Amount::default(),
                    index: Some(index),
                });
                sightings.len() - 1
            });
        sightings[place].amount.add(Amount {
            cells: 1.0,
            proof: proofs[index],
        });
    }
    sightings
}

/// The questions must not be about places.
pub fn samples(sightings: &[Sighting], questions: &[Question]) -> Vec<Sample> {
    let sample = |own: &Sighting| Sample {
        answers: answers(questions, own.view, Cell::new(0, 0)),
        label: own.label,
        amount: own.amount,
    };
    sightings.iter().map(sample).collect()
}

/// Leaves out the cells at the map's edge that inner cells contradict. Many rules stop there, and an artist may have
/// cut the map out of a larger one.
pub fn without_doubtful_edge(
    cells: &[usize],
    board: &Board,
    views: &Views,
    labels: &Labels,
) -> Vec<usize> {
    // One or two inner cells may themselves be the exception.
    const WITNESSES: usize = 3;
    let near = within(1);
    let mut witnesses = FxHashMap::<View, usize>::default();
    let mut seen = FxHashSet::default();
    for &index in cells.iter().filter(|&&index| board.is_inner(index, 1)) {
        let view = views.at(index).only(near);
        *witnesses.entry(view).or_default() += 1;
        seen.insert((view, labels.cells[index]));
    }
    let inner = cells.iter().filter(|&&index| board.is_inner(index, 1));
    let counts = tally(inner.map(|&index| labels.cells[index]));
    let usual = commonest(&counts);
    let is_bare_rare = 20 * counts.get(&BARE).unwrap_or(&0) + 8 < counts.values().sum();
    let is_believed = |&index: &usize| {
        let (view, label) = (views.at(index).only(near), labels.cells[index]);
        // Where all near cells are alike, farther ones decide, and the inner cells may have seen others.
        let is_plain = view == View::default() && views.at(index).only(within(2)) != view;
        // A rule that stops leaves the cell bare, or to the rule for plain cells.
        let needed = if usual == Some(label) { 1 } else { WITNESSES };
        let is_contradicted =
            !is_plain && witnesses.get(&view).is_some_and(|&count| count >= needed);
        seen.contains(&(view, label)) || !(is_contradicted || label == BARE && is_bare_rare)
    };
    cells.iter().copied().filter(is_believed).collect()
}
