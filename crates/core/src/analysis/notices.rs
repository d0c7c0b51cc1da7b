//! The words for a seed's warnings, and the cells that they point at.

use super::progression::TooManyStates;
use super::{Report, broken, choices, hemmed, lost, thick_walls};
use crate::grid::{Cell, Sets};
use crate::layout::{Door, Node};
use crate::level::{Connect, DoorPlace, plain_key};
use crate::store::quoted;
use crate::words::count;

use super::warnings::{Notice, Warning, Words};

const MOST_LOCKS_NAMED: usize = 4;

impl Report {
    pub fn notices(&self) -> impl Iterator<Item = Notice> {
        self.warnings.iter().map(|&warning| self.notice(warning))
    }

    pub fn notice(&self, warning: Warning) -> Notice {
        let (message, cell) = match warning {
            Warning::UnmetChoice(choice) => choices::unmet(&self.generated, choice),
            Warning::LostPatch(spread) => choices::lost_patch(&self.generated, spread),
            Warning::ShortRoom(room) => hemmed::describe(&self.generated, room),
            Warning::BrokenLink(link) => broken::describe(&self.generated, link),
            Warning::StaleDoor(door) => self.stale_door(door),
            Warning::LostMarker(lost) => lost::describe(&self.generated, lost),
            Warning::MissingMarker(missing) => missing.describe(&self.generated),
            Warning::Disconnected => self.disconnected(),
            Warning::Unsolvable => self.unsolvable(),
            Warning::Undecided => (
                format!("It is not known where the player can get to: {TooManyStates}."),
                None,
            ),
        };
        Notice {
            code: warning.code().to_owned(),
            message,
            cell,
        }
    }

    fn stale_door(&self, door: usize) -> Words {
        match &self.level().graph.doors[door].place {
            DoorPlace::Between(..) => {
                let rooms = self.generated.named_rooms.doors[door].unwrap_or_default();
                let [a, b] =
                    rooms.map(|room| quoted(self.level().graph.rooms[room].label()).to_string());
                let message =
                    format!("The door between rooms {a} and {b} is unused: they do not touch.");
                (message, self.generated.built(rooms[0]).origin)
            }
            &DoorPlace::At(a, b) => {
                let layout = self.layout();
                let is_in_no_room = |&cell: &Cell| layout.room_at(cell).is_none();
                let cause = match [a, b].into_iter().find(is_in_no_room) {
                    Some(cell) => format!("{cell} is {}", layout.kind(cell).name()),
                    None => format!("both are in {}", self.place_of(a)),
                };
                let message =
                    format!("The door pinned between {a} and {b} is on no border: {cause}.");
                (message, Some(a))
            }
        }
    }

    fn disconnected(&self) -> Words {
        let layout = self.layout();
        let start = layout.start().map(|cell| layout.node_at(cell));
        let start_suite = start.and_then(|node| layout.suite_of(node));
        let is_cut_off =
            |&node: &Node| layout.cells_in(node) > 0 && layout.suite_of(node) != start_suite;
        let cut_off = layout.all_nodes().find(is_cut_off);
        let cell = cut_off.and_then(|node| self.cell_of_node(node));

        let suites = count(layout.suite_count, "suite");
        let place = cell.map(|cell| self.place_of(cell)).unwrap_or_default();
        let mut message = format!(
            "The level falls into {suites}: no door or tunnel leads from the start to {place}."
        );
        if let Some(thickness) = thick_walls::thickness(&self.generated)
            && self.level().settings.connect != Connect::Off
        {
            message += &format!(" Connect digs only where the walls stay {thickness}.");
        }
        (message, cell)
    }

    fn unsolvable(&self) -> Words {
        let (cause, cell) = match self.layout().exit() {
            Some(exit) => self
                .missing_keys(exit)
                .unwrap_or_else(|| self.other_obstacle(exit)),
            None => ("it has no walkable cell".to_owned(), None),
        };
        (format!("The player cannot get to the exit: {cause}."), cell)
    }

    /// The named locks that keep the player from the exit, if there are any. A missing key may lie behind another lock,
    /// and the cell is at the far end of that chain, since that is what needs mending.
    fn missing_keys(&self, exit: Cell) -> Option<Words> {
        let mut causes = Vec::new();
        let mut keys = Vec::new();
        let mut goal = exit;
        while let Some(door) = self.lock_before(goal)
            && let Some(key) = door.lock()
            && !keys.contains(&key)
            && keys.len() < MOST_LOCKS_NAMED
        {
            let mut spots = self.layout().key_spots().into_iter();
            let key_cell = spots.find(|spot| spot.name == key).map(|spot| spot.cell);
            causes.push(format!(
                "the door at {} needs the key {}, which {}",
                door.edge.cell,
                quoted(plain_key(key)),
                self.whereabouts(key_cell)
            ));
            keys.push(key);
            goal = key_cell.unwrap_or(door.edge.cell);
            if key_cell.is_none() {
                break;
            }
        }
        if causes.is_empty() {
            return None;
        }
        Some((causes.join("; on the way there, "), Some(goal)))
    }

    /// Why a key that lies on this cell, or nowhere, is of no use.
    fn whereabouts(&self, key_cell: Option<Cell>) -> String {
        let Some(cell) = key_cell else {
            return "is not in the level".to_owned();
        };
        let place = self.place_of(cell);
        if self.reaches(self.layout().node_at(cell)) {
            format!("cannot be brought there from {place}")
        } else {
            format!("lies out of reach at {cell} in {place}")
        }
    }

    /// What keeps the player from the exit, where no named lock does.
    fn other_obstacle(&self, exit: Cell) -> Words {
        let Some(door) = self.lock_before(exit) else {
            let cause = format!("nothing leads from the start to {}", self.place_of(exit));
            return (cause, Some(exit));
        };
        let cell = door.edge.cell;
        let cause = if door.opens_from().is_some() {
            let door = door.phrase();
            format!("the {door} at {cell} opens only from the other side")
        } else {
            format!("no order of play leaves a small key for the door at {cell}")
        };
        (cause, Some(cell))
    }

    /// A door between where the player can get to and the part of the level that holds `cell`.
    fn lock_before(&self, cell: Cell) -> Option<&Door> {
        let layout = self.layout();
        let mut beyond = Sets::new(layout.sizes.len());
        for [a, b] in layout.ways() {
            if !self.reaches(a) && !self.reaches(b) {
                beyond.join(a.index() as u32, b.index() as u32);
            }
        }
        let mut part_of = |node: Node| beyond.find(node.index() as u32);
        let goal = part_of(layout.node_at(cell));
        layout.doors().iter().find(|door| {
            let [a, b] = door.rooms;
            self.reaches(a) && part_of(b) == goal || self.reaches(b) && part_of(a) == goal
        })
    }

    fn place_of(&self, cell: Cell) -> String {
        self.layout()
            .room_at(cell)
            .map_or_else(|| format!("the tunnel at {cell}"), |room| room.title())
    }
}
