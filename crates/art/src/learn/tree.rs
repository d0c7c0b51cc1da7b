//! Grows the decision tree that tells some cells' tiles in the fewest bits, its own questions included.

use std::collections::{BTreeMap, BTreeSet};

use super::labels::Label;
use super::question::{Answers, Ask, FAR_PRICE, NEAREST_PRICE, Question};
use super::view::{Steps, View};
use hedgerow_core::grid::Cell;

/// The bits for each further label in a leaf. So a split that parts labels cleanly pays, and one that only deals the
/// same variants out to two leaves does not.
const LABEL_PRICE: f64 = 2.0;
/// The bits for each label that is the commonest of a leaf on both sides of a split. Artists give a tile one rule, so a
/// question that tears its cells apart is likely the wrong one, or one about nothing but chance.
const TEARING_PRICE: f64 = 8.0;
const MAX_DEPTH: usize = 24;
/// With few samples, several questions look about as good, and only the whole trees below them tell which is right.
const FEW_SAMPLES: usize = 600;
/// This many of the best questions are compared, and so is every question about the four neighbours.
const RIVALS: usize = 3;

/// Some cells that have one label and give the same answers.
#[derive(Clone, Copy)]
pub struct Sample {
    pub answers: Answers,
    pub label: Label,
    pub amount: Amount,
}

#[derive(Clone, Copy, Default)]
pub struct Amount {
    pub cells: f64,
    /// How much they prove. Cells that lie in one run prove less than as many in separate places.
    pub proof: f64,
}

impl Amount {
    pub fn add(&mut self, more: Amount) {
        self.cells += more.cells;
        self.proof += more.proof;
    }
}

#[derive(Clone, Debug)]
pub enum Tree {
    /// A leaf holds the commonest label of its samples.
    Leaf(Label),
    /// A question leads to one tree for yes and one for no.
    Split(Ask, Box<[Tree; 2]>),
}

impl Tree {
    pub fn label_for(&self, view: View, cell: Cell) -> Label {
        match self {
            Tree::Leaf(label) => *label,
            Tree::Split(ask, below) => {
                below[usize::from(!ask.is_yes(view, cell))].label_for(view, cell)
            }
        }
    }

    /// The leaf that only noes lead to.
    pub fn last_leaf(&mut self) -> &mut Tree {
        match self {
            Tree::Leaf(_) => self,
            Tree::Split(_, below) => below[1].last_leaf(),
        }
    }

    fn labels(&self) -> BTreeSet<Label> {
        match self {
            Tree::Leaf(label) => BTreeSet::from([*label]),
            Tree::Split(_, below) => &below[0].labels() | &below[1].labels(),
        }
    }

    /// All that any of its questions looks at.
    pub fn steps(&self) -> Steps {
        match self {
            Tree::Leaf(_) => 0,
            Tree::Split(ask, below) => ask.steps() | below[0].steps() | below[1].steps(),
        }
    }
}

pub struct Grown {
    pub tree: Tree,
    pub bits: f64,
}

/// The bits that it takes to tell the labels of one leaf.
pub fn leaf_bits(labels: impl Iterator<Item = Amount>) -> f64 {
    let (mut all, mut bits) = (Amount::default(), -LABEL_PRICE);
    // Subtracting sums can leave a rounding error where there is no cell.
    for own in labels.filter(|own| own.cells > 0.5) {
        all.add(own);
        bits += LABEL_PRICE - own.proof * own.cells.log2();
    }
    if all.cells == 0.0 {
        return 0.0;
    }
    bits + all.proof * all.cells.log2()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Always takes the question that saves most at once.
    Quick,
    /// Compares the trees that the best few questions lead to.
    Careful,
}

pub fn grow(questions: &[Question], samples: &[Sample], effort: Effort) -> Grown {
    grow_at(questions, samples, 0, effort)
}

fn grow_at(questions: &[Question], samples: &[Sample], depth: usize, effort: Effort) -> Grown {
    let mut amounts = BTreeMap::<Label, Amount>::new();
    for sample in samples {
        amounts.entry(sample.label).or_default().add(sample.amount);
    }
    let most = amounts
        .iter()
        .min_by(|a, b| b.1.cells.total_cmp(&a.1.cells));
    let leaf = Grown {
        tree: Tree::Leaf(most.map_or(0, |(&label, _)| label)),
        bits: leaf_bits(amounts.values().copied()),
    };
    if amounts.len() < 2 || depth == MAX_DEPTH {
        return leaf;
    }
    let split = |place: usize, effort: Effort| {
        let is_yes = |sample: &&Sample| sample.answers >> place & 1 == 1;
        let (yes, no): (Vec<Sample>, Vec<Sample>) = samples.iter().partition(is_yes);
        let [yes, no] = [yes, no].map(|part| grow_at(questions, &part, depth + 1, effort));
        let torn = yes.tree.labels().intersection(&no.tree.labels()).count();
        let margin = TEARING_PRICE * torn as f64;
        Grown {
            bits: questions[place].price + margin + yes.bits + no.bits,
            tree: Tree::Split(questions[place].ask, Box::new([yes.tree, no.tree])),
        }
    };
    let mut rivals = promising(questions, samples, &amounts, leaf.bits);
    let compares = effort == Effort::Careful && samples.len() <= FEW_SAMPLES && rivals.len() > 1;
    let others = rivals.split_off(rivals.len().min(if compares { RIVALS } else { 1 }));
    let is_near = |&place: &usize| compares && questions[place].price <= NEAREST_PRICE;
    rivals.extend(others.into_iter().filter(is_near));
    let tried = rivals.iter().map(|&place| {
        let bits = compares.then(|| split(place, Effort::Quick).bits);
        (place, bits.unwrap_or(0.0))
    });
    let best = tried.min_by(|a, b| a.1.total_cmp(&b.1));
    let grown = best.map(|(place, _)| split(place, effort));
    grown.filter(|own| own.bits < leaf.bits).unwrap_or(leaf)
}

/// The questions that save at least half of their price at once, the best first. Those below may earn the rest.
fn promising(
    questions: &[Question],
    samples: &[Sample],
    amounts: &BTreeMap<Label, Amount>,
    bits_as_leaf: f64,
) -> Vec<usize> {
    let labels: Vec<Label> = amounts.keys().copied().collect();
    let mut with_yes = vec![Amount::default(); questions.len() * labels.len()];
    let (mut any, mut all) = (0, Answers::MAX);
    for sample in samples {
        let column = labels.partition_point(|&label| label < sample.label);
        let mut answers = sample.answers;
        (any, all) = (any | answers, all & answers);
        while answers != 0 {
            with_yes[answers.trailing_zeros() as usize * labels.len() + column].add(sample.amount);
            answers &= answers - 1;
        }
    }
    let mut savings = Vec::new();
    for (place, yes) in with_yes.chunks(labels.len()).enumerate() {
        if (any & !all) >> place & 1 == 0 {
            continue;
        }
        let rest = |(whole, yes): (&Amount, &Amount)| Amount {
            cells: whole.cells - yes.cells,
            proof: whole.proof - yes.proof,
        };
        let no = amounts.values().zip(yes).map(rest);
        let saved = bits_as_leaf - leaf_bits(yes.iter().copied()) - leaf_bits(no.clone());
        let price = questions[place].price;
        let is_telling = || {
            let no: Vec<Amount> = no.collect();
            stands_out(yes, &no) || stands_out(&no, yes)
        };
        if saved > price / 2.0 && (price < FAR_PRICE || is_telling()) {
            savings.push((place, saved - price));
        }
    }
    savings.sort_by(|a, b| b.1.total_cmp(&a.1));
    savings.into_iter().map(|(place, _)| place).collect()
}

/// Whether some cells look plainly unlike the others: nearly all have one label that is not the commonest of both
/// together, or labels that the others never have. Both are counted by label.
///
/// A far cell or a lattice is believed only for that. They also tell where scattered things are a little likelier, but
/// then go on to fence in single parts of them.
fn stands_out(some: &[Amount], others: &[Amount]) -> bool {
    let both = || {
        some.iter()
            .zip(others)
            .map(|(ours, theirs)| (ours.cells, theirs.cells))
    };
    let most = both()
        .map(|(ours, theirs)| ours + theirs)
        .fold(0.0, f64::max);
    let usual = both().position(|(ours, theirs)| ours + theirs == most);
    let rarer = both()
        .enumerate()
        .filter(|&(place, _)| Some(place) != usual);
    let of_one = rarer.map(|(_, (ours, _))| ours).fold(0.0, f64::max);
    let unshared = both().filter(|&(ours, theirs)| ours > 1.5 && theirs < 0.5);
    let telling = of_one.max(unshared.map(|(ours, _)| ours).sum());
    telling >= 3.0 && telling >= 0.8 * both().map(|(ours, _)| ours).sum::<f64>()
}
