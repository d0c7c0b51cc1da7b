//! The map as placing had it after each of its events. Rooms and corridors come and go, so a cell has a list of stays.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::grid::{Area, Cell};
use crate::layout::{Linking, PlacingEvent};
use crate::level::RoomIndex;

#[derive(Default)]
pub struct PlacingHistory {
    stays: Vec<Stay>,
    /// Places in `stays`, in order.
    by_cell: FxHashMap<Cell, Vec<usize>>,
    /// Round what each event is about.
    areas: Vec<Area>,
}

/// A room or a corridor in one place.
struct Stay {
    /// None for a corridor.
    room: Option<RoomIndex>,
    /// The counts of events at which it is there.
    events: Range<usize>,
    bounds: Area,
}

/// By placing's own numbers.
#[derive(PartialEq, Eq, Hash)]
enum Thing {
    Room(usize),
    Corridor(usize),
}

impl PlacingHistory {
    pub fn of(linking: &Linking) -> Self {
        let mut history = Self::default();
        let mut present = FxHashMap::default();
        for event in &linking.events {
            let area = match *event {
                PlacingEvent::Placed { room, ref cells } => {
                    history.take_up(present.remove(&Thing::Room(room)));
                    let (stay, area) = history.put_down(Some(linking.rooms[room]), cells);
                    present.insert(Thing::Room(room), (stay, area));
                    area
                }
                PlacingEvent::Dug { link, ref cells } => {
                    history.take_up(present.remove(&Thing::Corridor(link)));
                    let (stay, area) = history.put_down(None, cells);
                    present.insert(Thing::Corridor(link), (stay, area));
                    area
                }
                PlacingEvent::Lifted { room } => {
                    history.take_up(present.remove(&Thing::Room(room)))
                }
                PlacingEvent::Filled { link } => {
                    history.take_up(present.remove(&Thing::Corridor(link)))
                }
                PlacingEvent::Refused { bounds, .. } => bounds,
                PlacingEvent::Try { .. }
                | PlacingEvent::Stuck { .. }
                | PlacingEvent::Straggles { .. } => Area::default(),
            };
            history.areas.push(area);
        }
        history
    }

    /// How many events there will have been after the one that is being read.
    fn now(&self) -> usize {
        self.areas.len() + 1
    }

    fn put_down(&mut self, room: Option<RoomIndex>, cells: &[Cell]) -> (usize, Area) {
        let stay = self.stays.len();
        let events = self.now()..usize::MAX;
        let bounds = Area::around(cells.iter().copied());
        self.stays.push(Stay {
            room,
            events,
            bounds,
        });
        for &cell in cells {
            self.by_cell.entry(cell).or_default().push(stay);
        }
        (stay, bounds)
    }

    fn take_up(&mut self, present: Option<(usize, Area)>) -> Area {
        let Some((stay, area)) = present else {
            return Area::default();
        };
        self.stays[stay].events.end = self.now();
        area
    }

    /// What is on a cell after so many events: a room, or else a corridor.
    pub fn at(&self, cell: Cell, events: usize) -> Option<Option<RoomIndex>> {
        let mut stays = self
            .by_cell
            .get(&cell)?
            .iter()
            .map(|&stay| &self.stays[stay]);
        Some(stays.find(|stay| stay.events.contains(&events))?.room)
    }

    /// The rooms that are put down after so many events, each with the rectangle round it.
    pub fn rooms(&self, events: usize) -> impl Iterator<Item = (RoomIndex, Area)> {
        let present = self
            .stays
            .iter()
            .filter(move |stay| stay.events.contains(&events));
        present.filter_map(|stay| Some((stay.room?, stay.bounds)))
    }

    pub fn area_of(&self, event: usize) -> Area {
        self.areas[event]
    }
}
