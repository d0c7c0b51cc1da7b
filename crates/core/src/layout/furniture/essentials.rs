//! The start, the exit and all that opens a lock are *essential*: all other furniture makes way for one that has no cell.
//!
//! A level is furnished in list order first. Only if that leaves an essential marker out is it furnished again, with
//! the essential markers of that room going first. So a seed on which all of them fit keeps its furniture.

use std::collections::{BTreeMap, BTreeSet};

use super::furnisher::Furnisher;
use super::record::{Exclusion, Furniture, FurnitureRule, LostMarker};
use super::turns::Turn;
use crate::grid::Cell;
use crate::layout::growth::Growth;
use crate::layout::{Generator, Layout, Marks, PlacedMarker};
use crate::level::RoomIndex;

pub fn furnish(
    generator: &Generator,
    seed: u32,
    growth: &Growth,
    marks: &Marks,
    layout: &mut Layout,
    surveyed: Option<FurnitureRule>,
) -> Furniture {
    let mut furnish = |crowded: &BTreeSet<RoomIndex>, earlier: Option<Furniture>| {
        if let Some(earlier) = earlier {
            layout.clear_furniture(&earlier.raised);
        }
        Furnisher::new(generator, seed, growth, marks, layout).furnish(crowded, surveyed)
    };
    let in_order = furnish(&BTreeSet::new(), None);
    let missing = missing_by_room(&in_order);
    if missing.is_empty() {
        return in_order;
    }
    let mut crowded: BTreeSet<RoomIndex> = missing.keys().copied().collect();
    let again = furnish(&crowded, Some(in_order));
    // A room in which going first has not helped keeps the furniture that it had.
    let still_missing = missing_by_room(&again);
    crowded.retain(|room| {
        still_missing
            .get(room)
            .is_none_or(|&count| count < missing[room])
    });
    if crowded.len() == missing.len() {
        again
    } else {
        furnish(&crowded, Some(again))
    }
}

/// How many essential markers each room lacks for want of a free cell.
fn missing_by_room(furniture: &Furniture) -> BTreeMap<RoomIndex, u64> {
    let mut missing = BTreeMap::new();
    for lost in &furniture.lost {
        if let Some(room) = lost.room.filter(|_| lost.listed.is_essential()) {
            *missing.entry(room).or_default() += u64::from(lost.missing);
        }
    }
    missing
}

impl<'a> Furnisher<'a> {
    /// Gives each essential marker of the crowded rooms the least that it asks for.
    pub(super) fn place_essentials(
        &mut self,
        turns: &mut [Turn<'a>],
        crowded: &BTreeSet<RoomIndex>,
    ) {
        let mut essential: Vec<&mut Turn> = turns
            .iter_mut()
            .filter(|turn| crowded.contains(&turn.room) && turn.purchase.marker.is_essential())
            .filter(|turn| turn.count.is_some())
            .collect();
        // A marker that can stand anywhere must not take the only spot of one that cannot.
        essential.sort_by_key(|turn| self.takes_any_cell(turn));
        for turn in essential {
            self.survey_if_asked(turn);
            let least = turn.least;
            self.place_ahead(turn, least);
            if (turn.ahead.len() as u32) < least {
                self.place_over_pins(turn, least);
            }
            self.furniture.gone_first.extend(&turn.ahead);
        }
    }

    /// Places it as if the pinned markers that can make way were not there, and leaves out those that it displaces.
    fn place_over_pins(&mut self, turn: &mut Turn<'a>, least: u32) {
        let can_make_way = |marker: &PlacedMarker| {
            marker.takes_its_cells() && !marker.is_solid() && !marker.listed.is_essential()
        };
        let markers = std::mem::take(&mut self.layout.markers);
        let (movable, firm): (Vec<_>, Vec<_>) = markers.into_iter().partition(can_make_way);
        self.marked.clear();
        self.solids.clear();
        for marker in firm {
            self.add(marker);
        }
        self.place_ahead(turn, least);
        for marker in movable {
            let covers = |&cell: &Cell| marker.area().contains(cell);
            if turn.ahead.iter().any(covers) {
                self.furniture.lost.push(LostMarker {
                    marker: marker.index,
                    room: Some(turn.room),
                    pinned_to: Some(marker.cell),
                    listed: marker.listed,
                    missing: 1,
                    cause: Exclusion::Taken,
                });
            } else {
                self.add(marker);
            }
        }
    }
}
