//! Makes stamps of the things of several tiles that an example repeats.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::board::{Beyond, Board, Kind};
use super::fit::Fit;
use super::labels::{BARE, Label, Labels, tally};
use super::question::Lattice;
use super::roles::Role;
use super::view::each_step;
use crate::rules::{Demand, Pattern, Rule, Variant, WALL};
use hedgerow_core::grid::{Area, Cell};

/// With the cells round it, a thing of this side still fits a pattern.
pub const MAX_SIDE: i32 = 4;
const MAX_STAMPS: usize = 16;
const MAX_VARIANTS: usize = 32;

/// Things that have the same shape and stand in the same kind of place, such as two fountains.
pub struct Stamp {
    /// The steps from its anchor to its cells.
    steps: Vec<Cell>,
    /// The anchor of each one that was seen, and its labels in the order of the steps.
    seen: Vec<(usize, Vec<Label>)>,
    /// What all of those had on and round their cells.
    kinds: BTreeMap<Cell, Kind>,
}

impl Stamp {
    /// It goes where all that were seen agree: on its cells, on those round them, and on the `further` ones.
    pub fn new(
        board: &Board,
        steps: Vec<Cell>,
        seen: Vec<(usize, Vec<Label>)>,
        mut further: BTreeSet<Cell>,
    ) -> Self {
        further.extend(
            steps
                .iter()
                .flat_map(|&step| Area::of(step).grown(1).cells()),
        );
        further.retain(|step| step.x.abs().max(step.y.abs()) <= Pattern::MAX_REACH);
        let agreed = |step: Cell| {
            let mut kinds = seen
                .iter()
                .map(|&(anchor, _)| board.kind_at(anchor, step, Beyond::Repeat));
            let first = kinds.next()?;
            kinds.all(|kind| kind == first).then_some((step, first))
        };
        let kinds = further.into_iter().filter_map(agreed).collect();
        Self { steps, seen, kinds }
    }

    pub fn fits(&self, board: &Board, anchor: usize) -> bool {
        let mut kinds = self.kinds.iter();
        kinds.all(|(&step, &kind)| board.kind_at(anchor, step, Beyond::Repeat) == kind)
    }

    pub fn cell_count(&self) -> usize {
        self.steps.len() * self.seen.len()
    }

    /// Whether the two could be drawn over each other if both keep to a lattice. On one cell the first stops the other.
    fn may_overlap(&self, other: &Stamp, every: (i32, i32)) -> bool {
        let pairs = self.steps.iter().flat_map(|ours| {
            let theirs = other.steps.iter();
            theirs.map(|theirs| ours.moved(-theirs.x, -theirs.y))
        });
        let mut shifts = pairs.filter(|shift| shift.x % every.0 == 0 && shift.y % every.1 == 0);
        shifts.any(|shift| {
            let agrees = |(step, &kind): (&Cell, &Kind)| {
                let ours = self.kinds.get(&step.moved(shift.x, shift.y));
                ours.is_none_or(|&own| (own == Kind::Wall) == (kind == Kind::Wall))
            };
            shift != Cell::new(0, 0) && other.kinds.iter().all(agrees)
        })
    }

    /// `tries` is how many places the example would have had for it on that lattice.
    pub fn rule(
        &self,
        board: &Board,
        labels: &Labels,
        cell_px: u32,
        lattice: Lattice,
        tries: f64,
    ) -> Rule {
        let demand = |(&step, &kind): (&Cell, &Kind)| match kind {
            Kind::Floor if !self.steps.contains(&step) => (step, Demand::is_not(WALL)),
            _ => (step, board.demand(kind)),
        };
        let mut variants = Vec::new();
        let mut things = Vec::from_iter(tally(self.seen.iter().map(|(_, thing)| thing)));
        things.sort_by_key(|&(_, count)| Reverse(count));
        for (thing, weight) in things.into_iter().take(MAX_VARIANTS) {
            let mut tiles = Vec::new();
            for (step, &label) in self.steps.iter().zip(thing) {
                let moved = |at: &Cell| at.moved(step.x * cell_px as i32, step.y * cell_px as i32);
                tiles.extend(
                    labels
                        .stack(label)
                        .iter()
                        .map(|(tile, at)| (tile.clone(), moved(at))),
                );
            }
            let weight = weight.div_ceil(self.seen.len().div_ceil(1000)) as u32;
            variants.push(Variant { weight, tiles });
        }
        let hundredths = (100.0 * self.seen.len() as f64 / tries)
            .round()
            .clamp(1.0, 100.0);
        Rule {
            chance: hundredths / 100.0,
            every: (lattice.every.0 as u32, lattice.every.1 as u32),
            start: lattice.start.into(),
            ..Rule::new(
                0,
                Pattern(self.kinds.iter().map(demand).collect()),
                variants,
            )
        }
    }
}

/// The commonest come first. A thing that was seen once is a landmark, and is left out.
pub fn find(board: &Board, labels: &Labels, fit: &Fit, roles: &[Role]) -> Vec<Stamp> {
    let mut by_footing = BTreeMap::<Vec<(Cell, u32)>, Vec<(usize, Vec<Label>)>>::new();
    for mut thing in board.pieces(|index| (roles[index] == Role::Odd).then_some(())) {
        thing.sort_unstable();
        let cell = |index: usize| board.spots[index].cell;
        let bounds = Area::around(thing.iter().map(|&index| cell(index)));
        // All that stands against a wall is anchored in the same row, so that one stamp stops the others.
        let rank = |&&index: &&usize| (cell(index).x, !board.is_wall(index), -cell(index).y);
        let Some(&anchor) = thing.iter().min_by_key(rank) else {
            continue;
        };
        let footing = thing.iter().map(|&index| {
            let step = cell(index).moved(-cell(anchor).x, -cell(anchor).y);
            Some((step, fit.leaf_of[index]?))
        });
        // A tile that must not be used has no leaf, and takes its whole thing with it.
        if let Some(footing) = footing.collect()
            && thing.len() >= 2
            && bounds.width().max(bounds.height()) <= MAX_SIDE
        {
            let tiles = thing.iter().map(|&index| labels.cells[index]).collect();
            by_footing.entry(footing).or_default().push((anchor, tiles));
        }
    }
    let stamps = by_footing.into_iter();
    let mut stamps: Vec<Stamp> = stamps
        .filter_map(|(footing, seen)| stamp(board, fit, &footing, seen))
        .collect();
    stamps.sort_by_key(|stamp| Reverse(stamp.seen.len()));
    stamps.truncate(MAX_STAMPS);
    stamps
}

fn stamp(
    board: &Board,
    fit: &Fit,
    footing: &[(Cell, u32)],
    mut seen: Vec<(usize, Vec<Label>)>,
) -> Option<Stamp> {
    let leaves = || {
        footing
            .iter()
            .map(|&(step, leaf)| (step, &fit.leaves[leaf as usize]))
    };
    let on_wall = leaves().filter(|(_, leaf)| leaf.kind == Kind::Wall).count();
    let is_furniture = on_wall == 0 && leaves().any(|(_, leaf)| leaf.own == BARE);
    if is_furniture || leaves().any(|(_, leaf)| leaf.is_on_lattice()) {
        return None;
    }
    // What runs from a wall down to the floor is an ornament even if no two are alike. Doors and stairs keep to one.
    if on_wall == 0 || on_wall == footing.len() {
        let counts = tally(seen.iter().map(|(_, thing)| thing.clone()));
        seen.retain(|(_, thing)| counts[thing] >= 2);
    }
    if seen.len() < 2 {
        return None;
    }
    let asked = leaves().flat_map(|(step, leaf)| {
        each_step(leaf.steps()).map(move |more| step.moved(more.x, more.y))
    });
    let steps = footing.iter().map(|&(step, _)| step).collect();
    Some(Stamp::new(board, steps, seen, asked.collect()))
}

/// Rules cannot see each other's tiles, so all stamps keep to one lattice on which none can be drawn over another.
pub fn rules(stamps: &[Stamp], board: &Board, labels: &Labels, cell_px: u32) -> Vec<Rule> {
    let sizes = stamps
        .iter()
        .map(|stamp| Area::around(stamp.steps.iter().copied()));
    // One more than their size leaves a plain cell between two of them.
    let (across, down) = sizes.fold((1, 1), |(across, down), own| {
        (across.max(own.width() + 1), down.max(own.height() + 1))
    });
    let lattices = [(across, 1), (1, down), (across, down)].map(|every| {
        let mut kept: Vec<&Stamp> = Vec::new();
        for stamp in stamps {
            let mut others = kept.iter().copied().chain([stamp]);
            if !others.any(|other| stamp.may_overlap(other, every)) {
                kept.push(stamp);
            }
        }
        (every, kept)
    });
    let Some((every, kept)) = lattices
        .into_iter()
        .min_by_key(|(_, kept)| Reverse(kept.len()))
    else {
        return Vec::new();
    };
    let rule = |stamp: &Stamp| {
        let places = board
            .teaching()
            .filter(|&index| stamp.fits(board, index))
            .count();
        let lattice = Lattice {
            every,
            ..Lattice::ALL
        };
        stamp.rule(
            board,
            labels,
            cell_px,
            lattice,
            places as f64 / f64::from(every.0 * every.1),
        )
    };
    kept.into_iter().map(rule).collect()
}
