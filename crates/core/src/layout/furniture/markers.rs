//! Markers that are placed by rule.
//!
//! A marker ranks the cells that its room's builder took by a hash of their position, and takes the best that are
//! allowed. So a change to the room moves it only if it touches its cell, or brings a better one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::area_values::AreaValues;
use super::floor::RoomFloor;
use super::furnisher::Furnisher;
use super::record::{Exclusion, FurnitureRule};
use super::rule;
use super::turns::Turn;
use crate::chance::Key;
use crate::grid::{Area, Cell, Size};
use crate::layout::PlacedMarker;
use crate::level::Spot;

type Ranking = BinaryHeap<Reverse<(Key, Cell)>>;

/// How many were placed, and what excluded the cell that came nearest to having one more.
type Outcome = (u32, Exclusion);

impl<'a> Furnisher<'a> {
    pub(super) fn place_by_rule(&mut self, turns: &[Turn<'a>]) {
        // Markers of one kind and name in one room rank its cells alike, so plain ones share the ranking.
        let groups = turns.iter().map(|turn| (turn.room, turn.key));
        let last_turns: FxHashMap<_, _> = groups.zip(0..).collect();
        let mut rankings = FxHashMap::default();
        for (turn, number) in turns.iter().zip(0_usize..) {
            let marker = self.marker_of(turn);
            if turn.ahead.is_empty() {
                self.survey_if_asked(turn);
            }
            let ahead = turn.ahead.len() as u32;
            let Some(count) = turn.count.map(|count| count - ahead) else {
                continue;
            };
            let group = (turn.room, turn.key);
            let (found, cause) = if self.growth.taken_by(turn.room).is_empty() {
                (0, Exclusion::NoFloor)
            } else if is_plain(&marker) {
                let is_shared = last_turns[&group] > number;
                let mut ranking = rankings
                    .remove(&group)
                    .unwrap_or_else(|| self.plain_ranking(turn, count == 1 && !is_shared));
                let found = self.place_plain(&marker, count, &mut ranking);
                if is_shared {
                    rankings.insert(group, ranking);
                }
                (found, Exclusion::Taken)
            } else {
                self.place_in_room(turn, &marker, count)
            };
            let found = found + self.place_elsewhere(turn, count - found);
            self.note_costs(&turn.purchase, found + ahead);
            let least = turn.least - ahead;
            if found < least {
                self.lose(turn.bought(), Some(turn.room), least - found, cause);
            }
        }
    }

    /// Deals the markers that a turn's room has no space for round the item's other rooms. Returns how many found a cell.
    fn place_elsewhere(&mut self, turn: &Turn<'a>, count: u32) -> u32 {
        let Some(others) = turn.others.as_ref().filter(|_| count > 0) else {
            return 0;
        };
        let mut rooms = others.to_vec();
        rooms.retain(|&room| room != turn.room);
        let mut found = 0;
        while found < count && !rooms.is_empty() {
            let share = (count - found).div_ceil(rooms.len() as u32);
            rooms.retain(|&room| {
                let there = Turn {
                    room,
                    ..turn.clone()
                };
                let wanted = share.min(count - found);
                let (placed, _) = self.place_in_room(&there, &self.marker_of(&there), wanted);
                found += placed;
                placed == wanted
            });
        }
        found
    }

    /// Places some of a turn's markers now, until it has `least`.
    pub(super) fn place_ahead(&mut self, turn: &mut Turn<'a>, least: u32) {
        let before = self.layout.markers.len();
        self.place_in_room(turn, &self.marker_of(turn), least - turn.ahead.len() as u32);
        let placed = &self.layout.markers[before..];
        turn.ahead.extend(placed.iter().map(|marker| marker.cell));
    }

    pub(super) fn takes_any_cell(&self, turn: &Turn) -> bool {
        is_plain(&self.marker_of(turn))
    }

    fn marker_of(&self, turn: &Turn) -> PlacedMarker {
        let mut marker = self.marker_on(turn.bought(), Cell::default());
        marker.room = Some(turn.room.into());
        marker
    }

    pub(super) fn survey_if_asked(&mut self, turn: &Turn) {
        if turn.item.of_prefab.is_none()
            && self.surveyed == Some(FurnitureRule::Marker(turn.item.index))
            && self.surveyed_rooms.insert(turn.room)
        {
            self.survey(turn, &self.marker_of(turn));
        }
    }

    /// The cells that a room's builder took, each with its rank.
    fn ranked(&self, turn: &Turn) -> impl Iterator<Item = (Key, Cell)> + use<'a> {
        let frame = self.layout.nodes.frame;
        let offset = self.generator.level.settings.looks.decor.offset;
        let key = turn.key;
        self.growth.taken_by(turn.room).iter().map(move |&index| {
            let cell = frame.cell(index as usize);
            (key.at(cell, offset), cell)
        })
    }

    fn is_free(&self, cell: Cell) -> bool {
        !self.marked.contains(&cell) && self.layout.is_walkable(cell)
    }

    fn plain_ranking(&self, turn: &Turn, needs_only_the_best: bool) -> Ranking {
        if !needs_only_the_best {
            return self.ranked(turn).map(Reverse).collect();
        }
        let mut best = None;
        for next in self.ranked(turn) {
            if best.is_none_or(|best| next < best) && self.is_free(next.1) {
                best = Some(next);
            }
        }
        best.into_iter().map(Reverse).collect()
    }

    fn place_plain(&mut self, marker: &PlacedMarker, count: u32, ranking: &mut Ranking) -> u32 {
        let mut found = 0;
        while found < count
            && let Some(Reverse((_, cell))) = ranking.pop()
        {
            if self.is_free(cell) {
                self.add(PlacedMarker {
                    cell,
                    ..marker.clone()
                });
                found += 1;
            }
        }
        found
    }

    fn place_in_room(&mut self, turn: &Turn, marker: &PlacedMarker, count: u32) -> Outcome {
        match self.cell_in(turn.room) {
            Some(cell) if count > 0 => self.with_floor(cell, |this, floor| {
                this.place_on(floor, turn, marker, count)
            }),
            _ => (0, Exclusion::NoFloor),
        }
    }

    fn place_on(
        &mut self,
        floor: &mut RoomFloor,
        turn: &Turn,
        marker: &PlacedMarker,
        count: u32,
    ) -> Outcome {
        let mut cause = Exclusion::DoesNotFit;
        let mut allowed = Vec::with_capacity(self.growth.taken_by(turn.room).len());
        // A spot is judged before any marker changes the room. Without one, only the few best cells need judging.
        let has_a_spot = marker.listed.spot != Spot::Anywhere;
        for (rank, cell) in self.ranked(turn) {
            let cell = rule::anchor(marker, cell);
            if has_a_spot && let Some(why) = rule::excludes(self.layout, floor, marker, cell) {
                cause = cause.max(why);
            } else {
                let remoteness = rule::remoteness(self.layout, floor, marker, cell);
                allowed.push(Reverse((remoteness, rank, cell)));
            }
        }
        let mut ranking = BinaryHeap::from(allowed);
        let mut is_near_another = AreaValues::new(floor.area(), false);
        let earlier = self.kept_apart.get(&(turn.item.index, turn.room));
        for &area in earlier.into_iter().flatten() {
            mark_near(&mut is_near_another, area, marker.listed.apart);
        }
        let mut found = 0;
        while found < count
            && let Some(Reverse((_, _, cell))) = ranking.pop()
        {
            if !has_a_spot && let Some(why) = rule::excludes(self.layout, floor, marker, cell) {
                cause = cause.max(why);
                continue;
            }
            let (whole, standing) = rule::areas(marker, cell);
            let verdict = if whole.cells().any(|cell| is_near_another[cell]) {
                Some(Exclusion::NearAnother)
            } else {
                self.excludes(floor, marker, cell)
            };
            if let Some(why) = verdict {
                cause = cause.max(why);
                continue;
            }
            if marker.is_solid() && !standing.is_empty() {
                self.block(floor, standing);
            }
            if marker.listed.spot == Spot::Open {
                self.kept_open.extend(whole.ring());
            }
            mark_near(&mut is_near_another, whole, marker.listed.apart);
            if marker.listed.apart > 0 {
                // A marker that goes ahead of its turn is kept apart from by its first cell alone, as seeds have it.
                let is_one_kind = turn.purchase.costs.is_empty() && turn.others.is_none();
                let area = if is_one_kind { Area::of(cell) } else { whole };
                self.kept_apart
                    .entry((turn.item.index, turn.room))
                    .or_default()
                    .push(area);
            }
            self.add(PlacedMarker {
                cell,
                ..marker.clone()
            });
            found += 1;
        }
        if found > 0 {
            cause = cause.max(Exclusion::Taken);
        }
        (found, cause)
    }

    /// What excludes a cell as things stand.
    fn excludes(
        &self,
        floor: &mut RoomFloor,
        marker: &PlacedMarker,
        cell: Cell,
    ) -> Option<Exclusion> {
        let (whole, standing) = rule::areas(marker, cell);
        if let Some(why) = rule::excludes(self.layout, floor, marker, cell) {
            return Some(if self.layout.is_obstacle(cell) {
                Exclusion::Taken
            } else {
                why
            });
        }
        if whole.cells().any(|cell| self.marked.contains(&cell)) {
            return Some(Exclusion::Taken);
        }
        if marker.is_solid() && !standing.is_empty() {
            return self.objection(floor, standing);
        }
        None
    }

    /// A marker that hangs on a wall is judged by the floor below it, where that is excluded.
    fn survey(&mut self, turn: &Turn, marker: &PlacedMarker) {
        let Some(inside) = self.cell_in(turn.room) else {
            return;
        };
        self.with_floor(inside, |this, floor| {
            let mut allowed = Vec::new();
            for (_, cell) in this.ranked(turn) {
                let anchor = rule::anchor(marker, cell);
                match this.excludes(floor, marker, anchor) {
                    Some(why) => this.furniture.survey.push((cell, Some(why))),
                    None => {
                        allowed.push((rule::remoteness(this.layout, floor, marker, anchor), anchor))
                    }
                }
            }
            allowed.sort_unstable();
            let most = marker
                .listed
                .count_at(this.generator.level.depth())
                .max
                .max(1) as usize;
            let is_predictable = most == 1
                || marker.listed.apart == 0 && marker.size == Size::new(1, 1) && !marker.is_solid();
            let limit = allowed
                .get(most - 1)
                .filter(|_| is_predictable)
                .map(|last| last.0);
            for (remoteness, cell) in allowed {
                let is_too_remote = limit.is_some_and(|limit| remoteness > limit);
                let verdict = is_too_remote.then_some(Exclusion::NotItsSpot);
                this.furniture.survey.push((cell, verdict));
            }
        });
    }
}

/// Whether any free cell will do.
fn is_plain(marker: &PlacedMarker) -> bool {
    let listed = &marker.listed;
    listed.spot == Spot::Anywhere
        && listed.apart <= 1
        && listed.from_doors == 0
        && listed.on.is_none()
        && marker.size == Size::new(1, 1)
        && !marker.is_solid()
}

/// Marks the cells that are less than `apart` from a marker.
fn mark_near(near: &mut AreaValues<bool>, marker: Area, apart: u32) {
    let reach = apart.min(2 * Size::MAX_SIDE as u32) as i32 - 1;
    for cell in marker.grown(reach).intersection(near.area).cells() {
        near[cell] |= cell.distance(marker.nearest(cell)) < apart;
    }
}
