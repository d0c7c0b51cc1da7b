//! Writes the leaves of a layer's trees as rules.
//!
//! A yes comes before its no and rules stop, so a rule demands only its yeses: the earlier rules have taken the cells
//! that its noes exclude. That is how people write such lists, from the corners down to plain rock.

use std::cmp::Reverse;

use super::board::{Board, Kind};
use super::fit::{Fit, Leaf};
use super::labels::{BARE, Label, Labels, tally};
use super::question::{Ask, Lattice};
use super::roles::Role;
use super::view::{View, each_step, step_bit};
use crate::rules::{Demand, Pattern, Rule, RuleGroup, Variant, WALL};
use hedgerow_core::grid::Cell;
use hedgerow_core::words::capitalised;

const MAX_VARIANTS: usize = 64;
const MAX_WEIGHT: usize = 1000;
/// The most rules for one leaf. Each question that knows of faces multiplies them.
const MAX_WAYS: usize = 32;

/// A rule before it is written.
#[derive(Clone)]
struct Draft {
    kind: Kind,
    /// What a cell's view must have.
    view: View,
    lattice: Lattice,
    variants: Vec<(Label, u32)>,
}

impl Draft {
    /// Whether it fits every cell that the other does.
    fn covers(&self, other: &Draft) -> bool {
        self.kind == other.kind
            && self.view.walls & !other.view.walls == 0
            && self.view.grounds & !other.view.grounds == 0
            && self.lattice.meet(other.lattice) == Some(other.lattice)
    }

    fn is_bare(&self) -> bool {
        self.variants.iter().all(|&(label, _)| label == BARE)
    }

    fn rule(&self, board: &Board, labels: &Labels) -> Rule {
        let mut pattern = Pattern::default();
        let middle = match self.kind {
            // The rules of grounds come earlier, and have taken their cells.
            Kind::Floor => Demand::is_not(WALL),
            kind => board.demand(kind),
        };
        let by_ground = match self.kind {
            Kind::Ground(_) => middle.clone().opposite(),
            Kind::Wall | Kind::Floor => Demand {
                values: board.grounds.iter().cloned().collect(),
                forbids: false,
            },
        };
        let by_wall = Demand {
            forbids: self.kind == Kind::Wall,
            ..Demand::is(WALL)
        };
        // Where both are demanded of one cell, the narrower is inserted last.
        let mut demands = [(self.view.grounds, by_ground), (self.view.walls, by_wall)];
        if self.kind == Kind::Wall {
            demands.reverse();
        }
        for (steps, demand) in demands {
            pattern
                .0
                .extend(each_step(steps).map(|step| (step, demand.clone())));
        }
        pattern.0.insert(Cell::new(0, 0), middle);
        let variant = |&(label, weight): &(Label, u32)| Variant {
            weight,
            tiles: labels.stack(label).clone(),
        };
        let Lattice { every, start } = self.lattice;
        Rule {
            every: (every.0 as u32, every.1 as u32),
            start: start.into(),
            ..Rule::new(0, pattern, self.variants.iter().map(variant).collect())
        }
    }

    fn group_name(&self, board: &Board) -> String {
        let is_plain = self.view == View::default();
        match self.kind {
            Kind::Wall if is_plain => "Solid wall".to_owned(),
            Kind::Wall => "Edges of walls".to_owned(),
            Kind::Floor if is_plain => "Open floor".to_owned(),
            Kind::Floor => "Edges of floor".to_owned(),
            Kind::Ground(place) => capitalised(&board.grounds[usize::from(place)]),
        }
    }
}

pub fn groups(board: &Board, labels: &Labels, fit: &Fit, roles: &[Role]) -> Vec<RuleGroup> {
    let mut drafts: Vec<Draft> = Vec::new();
    for draft in fit
        .leaves
        .iter()
        .flat_map(|leaf| drafts_of(leaf, labels, roles))
    {
        if !drafts.iter().any(|earlier| earlier.covers(&draft)) {
            drafts.push(draft);
        }
    }
    for place in (0..drafts.len()).rev() {
        if is_needless(&drafts[place], &drafts[place + 1..]) {
            drafts.remove(place);
        }
    }
    let mut groups: Vec<RuleGroup> = Vec::new();
    for draft in drafts {
        let (name, rule) = (draft.group_name(board), draft.rule(board, labels));
        match groups.last_mut().filter(|last| *last.name == name) {
            Some(last) => last.rules.push(rule),
            None => groups.push(RuleGroup::new(&name, vec![rule])),
        }
    }
    groups
}

/// Whether the later rules would draw the same on all of a rule's cells.
fn is_needless(draft: &Draft, later: &[Draft]) -> bool {
    for other in later {
        let is_floor_too = other.kind == Kind::Floor && draft.kind != Kind::Wall;
        if other.kind != draft.kind && !is_floor_too {
            continue;
        }
        if other.variants != draft.variants {
            return false;
        }
        if other.covers(draft) {
            return true;
        }
    }
    draft.is_bare()
}

/// A draft for each way in which a cell can give a leaf's answers.
fn drafts_of(leaf: &Leaf, labels: &Labels, roles: &[Role]) -> Vec<Draft> {
    let denied = leaf.path.iter().filter_map(|&(ask, is_yes)| match ask {
        Ask::Walls(steps) if !is_yes => Some(steps),
        _ => None,
    });
    let denied = denied.fold(0, |all, steps| all | steps);
    let mut drafts = vec![Draft {
        kind: leaf.kind,
        view: View::default(),
        lattice: Lattice::ALL,
        variants: variants(leaf, labels, roles),
    }];
    for &(ask, _) in leaf.path.iter().filter(|(_, is_yes)| *is_yes) {
        let mut narrowed = Vec::new();
        for mut draft in drafts {
            match ask {
                Ask::Walls(steps) if draft.view.walls & steps != 0 => narrowed.push(draft),
                Ask::Walls(steps) => narrowed.extend(each_step(steps & !denied).map(|step| {
                    let mut way = draft.clone();
                    way.view.walls |= step_bit(step);
                    way
                })),
                Ask::Grounds(step) => {
                    draft.view.grounds |= step;
                    narrowed.push(draft);
                }
                Ask::Place(lattice) => {
                    let shared = draft.lattice.meet(lattice);
                    narrowed.extend(shared.map(|lattice| Draft { lattice, ..draft }));
                }
            }
        }
        drafts = narrowed;
        drafts.sort_by_key(|draft| draft.view.walls.count_ones());
        drafts.truncate(MAX_WAYS);
    }
    drafts
}

/// A leaf's own label and its variants, weighted by how often the example has them.
fn variants(leaf: &Leaf, labels: &Labels, roles: &[Role]) -> Vec<(Label, u32)> {
    let cells = leaf.cells.iter();
    let drawn = cells.filter(|&&index| matches!(roles[index], Role::Own | Role::Variant));
    let mut counts = Vec::from_iter(tally(drawn.map(|&index| labels.cells[index])));
    if counts.len() < 2 {
        return vec![(leaf.own, 1)];
    }
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.truncate(MAX_VARIANTS);
    let unit = counts[0].1.div_ceil(MAX_WEIGHT);
    let weighted = |(label, count): (Label, usize)| (label, count.div_ceil(unit) as u32);
    counts.into_iter().map(weighted).collect()
}
