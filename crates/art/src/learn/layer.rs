//! Learns the rules of one layer.

use super::board::{Board, Kind, Views};
use super::doors::DoorTiles;
use super::example::{Lesson, Stack};
use super::fit::{Fit, Fitter};
use super::labels::{BARE, Labels, tally};
use super::roles::{self, Role};
use super::tree::{Amount, leaf_bits};
use super::view::Steps;
use super::{landmarks, large_tiles, leaf_rules, stamps};
use crate::rules::RuleGroup;

/// Setting one landmark aside can bare another part of it.
const ROUNDS: usize = 3;
/// A layer of furniture that has so many torches or banners in their places is kept for their sake.
const HANGINGS: usize = 8;

/// What all layers are learnt with.
pub struct Learner<'a> {
    pub lesson: &'a Lesson<'a>,
    pub board: &'a Board,
    pub all_views: &'a [Views],
    pub doors: DoorTiles,
}

#[derive(Default)]
pub struct LearntLayer {
    /// Their rules have no ids yet.
    pub groups: Vec<RuleGroup>,
    /// Whether the walls explain most of its tiles, or many that hang on them. If not, it has no rules but those of doors.
    pub is_explained: bool,
    /// Whether one could tell where the walls are by looking at it.
    pub shows_walls: bool,
    /// What the rules of its walls look at.
    pub asked: Steps,
}

impl Learner<'_> {
    /// `rock` is for solid wall, should the examples show none.
    pub fn learn(&self, labels: &mut Labels, rock: &Stack) -> LearntLayer {
        let (lesson, board) = (self.lesson, self.board);
        let banned = labels.cells_with(|tile| lesson.forbids(tile) || self.doors.has(tile));
        let large = large_tiles::find(lesson, board, labels, &banned);
        let hidden: Vec<bool> = banned
            .iter()
            .zip(&large.covers)
            .map(|(a, b)| a | b)
            .collect();
        let fitter = Fitter::new(board, self.all_views, labels, &hidden);
        let (mut fit, roles) = self.fit(&fitter, labels, &banned, rock);
        let stamps = stamps::find(board, labels, &fit, &roles);

        let has_tile = |&index: &usize| labels.cells[index] != BARE && !hidden[index];
        let is_drawn = |&index: &usize| match roles[index] {
            // A tree can find a leaf for any one chest.
            Role::Own => fit.leaf_at(index).is_some_and(|leaf| leaf.cells.len() >= 2),
            role => role == Role::Variant,
        };
        let tiles = || board.teaching().filter(has_tile);
        let in_stamps: usize = stamps.iter().map(|stamp| stamp.cell_count()).sum();
        let explained = tiles().filter(is_drawn).count() + in_stamps;
        let covers_a_kind = fit
            .leaves
            .iter()
            .any(|leaf| leaf.own != BARE && !leaf.is_at_edge());

        let is_mostly_explained =
            covers_a_kind || explained > 0 && 2 * explained >= tiles().count();
        let on_walls = tiles()
            .filter(is_drawn)
            .filter(|&index| board.is_wall(index));
        let mut learnt = LearntLayer {
            is_explained: is_mostly_explained || on_walls.count() >= HANGINGS,
            ..LearntLayer::default()
        };
        if !is_mostly_explained {
            let floors = fit.leaves.iter_mut().filter(|leaf| leaf.kind != Kind::Wall);
            for leaf in floors {
                (leaf.own, leaf.cells) = (BARE, Vec::new());
            }
        }
        let doors = self.doors.rules(board, labels, lesson.cell_px);
        learnt.groups.push(RuleGroup::new("Doors", doors));
        if learnt.is_explained {
            let ornaments = stamps::rules(&stamps, board, labels, lesson.cell_px);
            learnt.groups.push(RuleGroup::new("Ornaments", ornaments));
            learnt
                .groups
                .push(RuleGroup::new("Large tiles", large.rules));
            learnt
                .groups
                .extend(leaf_rules::groups(board, labels, &fit, &roles));
            learnt.shows_walls = shows_walls(labels, &fit);
            let walls = fit.leaves.iter().filter(|leaf| leaf.kind == Kind::Wall);
            learnt.asked = walls.fold(0, |all, leaf| all | leaf.steps());
        }
        learnt.groups.retain(|group| !group.rules.is_empty());
        learnt
    }

    fn fit(
        &self,
        fitter: &Fitter,
        labels: &mut Labels,
        banned: &[bool],
        rock: &Stack,
    ) -> (Fit, Vec<Role>) {
        let rock = labels.label_of(rock);
        let mut is_set_aside = vec![false; banned.len()];
        let mut round = 1;
        loop {
            let fit = fitter.fit(labels, &is_set_aside, rock);
            let roles = roles::cast(self.board, labels, &fit, banned);
            let found = landmarks::find(self.lesson, self.board, labels, &fit, &roles);
            if found.is_empty() || round == ROUNDS {
                return (fit, roles);
            }
            for index in found {
                is_set_aside[index] = true;
            }
            round += 1;
        }
    }
}

/// Whether knowing a cell's leaf saves more bits than it does for tiles that were strewn at random.
fn shows_walls(labels: &Labels, fit: &Fit) -> bool {
    let bits = |cells: &mut dyn Iterator<Item = &usize>| {
        let counts = tally(cells.map(|&index| labels.cells[index]));
        leaf_bits(counts.into_values().map(|count| Amount {
            cells: count as f64,
            proof: count as f64,
        }))
    };
    let together = bits(&mut fit.leaves.iter().flat_map(|leaf| &leaf.cells));
    let apart: f64 = fit
        .leaves
        .iter()
        .map(|leaf| bits(&mut leaf.cells.iter()))
        .sum();
    apart < 0.95 * together
}
