//! Tells the tiles that can be drawn alone from those that are parts of something larger.

use std::collections::{BTreeMap, BTreeSet};

use super::board::{Board, Kind};
use super::fit::{Fit, Leaf};
use super::labels::{BARE, Label, Labels, tally};
use hedgerow_core::grid::Side;

/// How unlikely it must be, in bits, that chance alone put two tiles side by side so often.
const BOND_BITS: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It has the commonest label of its leaf.
    Own,
    /// Its label may stand in for that one anywhere.
    Variant,
    /// It has a tile that belongs elsewhere, as by a slip of the artist's, or it teaches nothing.
    Stray,
    /// It is part of a thing, or all of a thing that was seen only once.
    Odd,
}

/// The role of each cell of the board.
pub fn cast(board: &Board, labels: &Labels, fit: &Fit, banned: &[bool]) -> Vec<Role> {
    let owned: BTreeSet<Label> = fit.leaves.iter().map(|leaf| leaf.own).collect();
    let role_of_banned = |&is_banned: &bool| if is_banned { Role::Odd } else { Role::Stray };
    let mut roles: Vec<Role> = banned.iter().map(role_of_banned).collect();
    let mut rare = BTreeMap::<Label, Vec<usize>>::new();
    let mut motifs = Vec::new();
    for leaf in &fit.leaves {
        let counts = tally(leaf.cells.iter().map(|&index| labels.cells[index]));
        for &index in &leaf.cells {
            let label = labels.cells[index];
            let is_common_here = counts[&label] >= 4.max(leaf.cells.len() / 10);
            if label == leaf.own {
                roles[index] = Role::Own;
            } else if is_common_here || label != BARE && !owned.contains(&label) {
                roles[index] = if label == BARE {
                    Role::Variant
                } else {
                    Role::Odd
                };
                rare.entry(labels.motif_at(index)).or_default().push(index);
            }
        }
        motifs.push(tally(
            leaf.cells.iter().map(|&index| labels.motif_at(index)),
        ));
    }
    rare.remove(&BARE);
    let survey = Survey {
        board,
        labels,
        fit,
        motifs,
        rare: &rare,
    };
    let is_loose = |cells: &&Vec<usize>| cells.len() >= 2 && !survey.is_bound(cells, &roles);
    let loose: Vec<&Vec<usize>> = rare.values().filter(is_loose).collect();
    let mut is_part: Vec<bool> = roles.iter().map(|&role| role == Role::Odd).collect();
    for &index in loose.iter().copied().flatten() {
        is_part[index] = false;
    }
    for cells in loose {
        let is_alone = |&&index: &&usize| board.neighbours(index).all(|other| !is_part[other]);
        let alone: Vec<usize> = cells.iter().filter(is_alone).copied().collect();
        let is_single = |&&index: &&usize| {
            let mut others = board.neighbours(index);
            others.all(|other| labels.motif_at(other) != labels.motif_at(index))
        };
        if 2 * alone.len() >= cells.len() && alone.iter().filter(is_single).count() >= 2 {
            for &index in cells {
                let is_variant = survey.is_at_home(index);
                roles[index] = if is_variant {
                    Role::Variant
                } else {
                    Role::Stray
                };
            }
        }
    }
    roles
}

struct Survey<'a> {
    board: &'a Board,
    labels: &'a Labels,
    fit: &'a Fit,
    /// For each leaf, how many of its cells have each motif.
    motifs: Vec<BTreeMap<Label, usize>>,
    /// The cells of each motif on which it is not their leaf's own.
    rare: &'a BTreeMap<Label, Vec<usize>>,
}

impl Survey<'_> {
    /// A cell's leaf, and how many cells of that have its motif.
    fn company(&self, index: usize) -> Option<(&Leaf, usize)> {
        let place = self.fit.leaf_of[index]? as usize;
        let count = self.motifs[place][&self.labels.motif_at(index)];
        Some((&self.fit.leaves[place], count))
    }

    /// Whether the cells of one motif have the same unusual neighbour on one side more often than chance would have it.
    fn is_bound(&self, cells: &[usize], roles: &[Role]) -> bool {
        Side::ALL.into_iter().any(|side| {
            let mut partners = BTreeMap::<Label, (usize, f64)>::new();
            for other in cells.iter().filter_map(|&at| self.board.beside(at, side)) {
                if let (Role::Odd, Some((leaf, count))) = (roles[other], self.company(other)) {
                    let (times, shares) = partners.entry(self.labels.motif_at(other)).or_default();
                    *times += 1;
                    *shares += count as f64 / leaf.cells.len() as f64;
                }
            }
            partners.iter().any(|(motif, &(times, shares))| {
                let are_inseparable = times == cells.len() && times == self.rare[motif].len();
                let is_often = times >= 2 && 2 * times >= cells.len();
                are_inseparable
                    || is_often && surprise(times, cells.len(), shares / times as f64) >= BOND_BITS
            })
        })
    }

    /// Whether a tile that stands alone belongs to the leaf of this cell.
    fn is_at_home(&self, index: usize) -> bool {
        let Some((leaf, count)) = self.company(index) else {
            return false;
        };
        if leaf.own != BARE {
            return count >= 2;
        }
        // What is strewn on a bare layer is furniture, unless it hangs on walls or lines them.
        let lines_it = 4 * count >= leaf.cells.len();
        count >= 3 && leaf.is_at_edge() && (leaf.kind == Kind::Wall || lines_it)
    }
}

/// How unlikely it is, in bits, that something of this chance happens so many times in so many tries.
fn surprise(times: usize, tries: usize, chance: f64) -> f64 {
    let share = times as f64 / tries as f64;
    if share <= chance {
        return 0.0;
    }
    let term = |share: f64, chance: f64| {
        if share > 0.0 {
            share * (share / chance).log2()
        } else {
            0.0
        }
    };
    tries as f64 * (term(share, chance) + term(1.0 - share, 1.0 - chance))
}
