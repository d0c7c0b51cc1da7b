//! The value that a measure has on one seed, and the cell that shows why a condition on it fails.

use super::progression::Avoiding;
use super::reach::Reach;
use super::report::{Report, tally};
use super::{Warning, links};
use crate::condition::{Condition, ExtraMetric, Measure, Metric, NamedMetric, RoomMetric};
use crate::grid::Cell;
use crate::layout::Node;
use crate::level::{RoomIndex, RoomRef};

impl Report {
    pub(super) fn count_markers(&self, name: &str) -> u32 {
        let markers = self.layout().markers().iter().map(|marker| &marker.listed);
        let named = markers.filter(|marker| {
            let mut names = marker.kind.name().into_iter().chain(&marker.opens);
            marker.kind.word() == name
                || names.any(|own| **own == *name)
                || marker.keys().any(|key| is_copy_of(key, name))
        });
        named.count() as u32
    }

    /// A measure with the places that its rooms have on this seed. It is None if one of them names no single room.
    pub fn with_rooms(&self, measure: &Measure<RoomRef>) -> Option<Measure<RoomIndex>> {
        let place = |room: &RoomRef| match room {
            RoomRef::Listed(index) => Ok(*index),
            RoomRef::Called(name) => self.generated.room_called(name).ok_or(()),
        };
        measure.map_rooms(place).ok()
    }

    pub fn measure(&self, measure: &Measure<RoomRef>) -> Option<u32> {
        self.value_of(&self.with_rooms(measure)?)
    }

    fn named_metric(&self, metric: NamedMetric, name: &str) -> u32 {
        match metric {
            NamedMetric::Markers => self.count_markers(name),
            NamedMetric::Rooms => self.generated.rooms_answering(name).count() as u32,
            NamedMetric::Spent => self
                .generated
                .furniture
                .spent
                .get(name)
                .copied()
                .unwrap_or(0),
        }
    }

    pub(super) fn value_of(&self, measure: &Measure<RoomIndex>) -> Option<u32> {
        let (metric, rooms) = match measure {
            Measure::Level(metric) => return self.metrics[*metric],
            Measure::Extra(metric) => return self.extra_metric(*metric),
            Measure::Named(metric, name) => return Some(self.named_metric(*metric, name)),
            Measure::Room(metric, rooms) => (metric, rooms),
        };
        let layout = self.layout();
        let room = Node::from(rooms[0]);
        let needs = |other_way: &Reach| {
            let is_needed = self.reach.has(room) && !other_way.has(room);
            other_way.is_exact.then_some(u32::from(is_needed))
        };
        Some(match metric {
            RoomMetric::Cells => layout.cells_in(room),
            RoomMetric::Doors => self
                .doors_of_rooms
                .get_or_init(|| tally(layout, layout.doors().iter().map(|door| door.rooms)))
                [room.index()],
            RoomMetric::Touching => self
                .generated
                .borders
                .candidates([room, rooms[1].into()])
                .is_some()
                .into(),
            RoomMetric::Hops => links::hops(layout, rooms[0], rooms[1])?,
            RoomMetric::MustPass if self.lacks_its_win() => return None,
            RoomMetric::MustPass => self.must_pass(room).ok()?.into(),
            RoomMetric::NeedsKey | RoomMetric::NeedsSecret if !self.reach.is_exact => return None,
            RoomMetric::NeedsKey => needs(self.without_locks())?,
            RoomMetric::NeedsSecret => needs(
                self.without_secrets
                    .get_or_init(|| Reach::of(layout, Avoiding::Secrets)),
            )?,
        })
    }

    fn extra_metric(&self, metric: ExtraMetric) -> Option<u32> {
        let layout = self.layout();
        match metric {
            ExtraMetric::BrokenLinks => Some(links::broken(layout).count() as u32),
            ExtraMetric::LongestLink => links::longest(layout).map_or(Some(0), |link| link.length),
            ExtraMetric::Tour => Some(self.tour().ok()??.steps() as u32),
            ExtraMetric::Traps if self.lacks_its_win() => None,
            ExtraMetric::Traps => Some(self.trap().ok()?.is_some().into()),
            ExtraMetric::LostRooms => Some(self.lost_rooms().ok()?.len() as u32),
        }
    }

    pub fn satisfies(&self, condition: &Condition<RoomRef>) -> bool {
        condition.accepts(self.measure(&condition.measure))
    }

    /// The cell that best shows why a condition fails.
    pub fn fault_cell(&self, condition: &Condition<RoomRef>) -> Option<Cell> {
        let cell_of = |wanted: fn(&Warning) -> bool| {
            self.notice(*self.warnings.iter().find(|warning| wanted(warning))?)
                .cell
        };
        match &self.with_rooms(&condition.measure)? {
            Measure::Room(_, rooms) => self
                .cell_of_node(rooms[0].into())
                .or(self.generated.built(rooms[0]).origin),
            Measure::Level(Metric::ShortRooms) => {
                cell_of(|warning| matches!(warning, Warning::ShortRoom(_)))
            }
            Measure::Level(Metric::Suites) => cell_of(|warning| *warning == Warning::Disconnected),
            Measure::Level(Metric::Warnings) => cell_of(|_| true),
            Measure::Level(Metric::Path) | Measure::Extra(ExtraMetric::Tour) => {
                cell_of(|warning| *warning == Warning::Unsolvable).or(self.layout().exit())
            }
            Measure::Level(Metric::Unreachable) => {
                cell_of(|warning| *warning == Warning::Unsolvable).or_else(|| {
                    let layout = self.layout();
                    let mut nodes = layout.all_nodes();
                    self.cell_of_node(
                        nodes.find(|&node| !self.reaches(node) && layout.cells_in(node) > 0)?,
                    )
                })
            }
            Measure::Extra(ExtraMetric::BrokenLinks) => {
                cell_of(|warning| matches!(warning, Warning::BrokenLink(_)))
            }
            Measure::Extra(ExtraMetric::LongestLink) => {
                let cells = &links::longest(self.layout())?.cells;
                cells.get(cells.len() / 2).copied()
            }
            Measure::Extra(ExtraMetric::Traps) => match self.trap().ok()? {
                Some(trap) => Some(trap.deeds.last()?.cells[0]),
                None => cell_of(|warning| *warning == Warning::Unsolvable),
            },
            Measure::Extra(ExtraMetric::LostRooms) => {
                self.cell_of_node((*self.lost_rooms().ok()?.first()?).into())
            }
            Measure::Named(NamedMetric::Rooms, name) => {
                self.cell_of_node(self.generated.rooms_answering(name).next()?.into())
            }
            Measure::Named(NamedMetric::Markers | NamedMetric::Spent, _) => {
                cell_of(|warning| matches!(warning, Warning::LostMarker(_)))
            }
            Measure::Level(_) => None,
        }
    }
}

/// Whether a key is the one that a copy of a pattern has for this name.
fn is_copy_of(key: &str, name: &str) -> bool {
    key.strip_prefix(name)
        .is_some_and(|rest| rest.starts_with('@'))
}
