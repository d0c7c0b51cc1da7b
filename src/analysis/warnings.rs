//! What went wrong on a seed. A warning is plain data until someone asks for its sentence.

use serde::{Deserialize, Serialize};

use super::{Report, broken, hemmed, links, lost};
use crate::grid::{Cell, Sets};
use crate::layout::{Door, Generated, Node};
use crate::level::{DoorPlace, LinkIndex, MarkerKind, RoomIndex};
use crate::store::quoted;
use crate::words::count;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    ShortRoom(RoomIndex),
    BrokenLink(LinkIndex),
    /// By its place in the level's list.
    StaleDoor(usize),
    /// By its place among those that the seed lost.
    LostMarker(usize),
    Disconnected,
    Unsolvable,
}

impl Warning {
    pub fn code(self) -> &'static str {
        match self {
            Warning::ShortRoom(_) => "short_room",
            Warning::BrokenLink(_) => "broken_link",
            Warning::StaleDoor(_) => "stale_door",
            Warning::LostMarker(_) => "lost_marker",
            Warning::Disconnected => "disconnected",
            Warning::Unsolvable => "unsolvable",
        }
    }
}

/// A warning in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    pub code: String,
    pub message: String,
    pub cell: Option<Cell>,
}

pub fn find(generated: &Generated, solvable: bool) -> Vec<Warning> {
    let level = &generated.level;
    let mut warnings = Vec::new();
    for (index, room) in level.indexed_rooms() {
        if generated.built(index).is_short(room) {
            warnings.push(Warning::ShortRoom(index));
        }
    }
    warnings.extend(links::broken(&generated.layout).map(Warning::BrokenLink));
    for &door in &generated.stale_doors {
        warnings.push(Warning::StaleDoor(door));
    }
    warnings.extend((0..generated.furniture.lost.len()).map(Warning::LostMarker));
    if generated.layout.suite_count > 1 {
        warnings.push(Warning::Disconnected);
    }
    if !solvable && wants_an_exit(generated) {
        warnings.push(Warning::Unsolvable);
    }
    warnings
}

/// An exit in an optional room goes with it.
fn wants_an_exit(generated: &Generated) -> bool {
    let mut markers = generated
        .level
        .markers
        .iter()
        .zip(&generated.named_rooms.markers);
    let is_absent = |room: RoomIndex| generated.built(room).is_absent;
    generated.layout.exit().is_some()
        || markers
            .any(|(marker, room)| marker.kind == MarkerKind::Exit && !room.is_some_and(is_absent))
}

const MOST_LOCKS_NAMED: usize = 4;

type Words = (String, Option<Cell>);

impl Report {
    pub fn notices(&self) -> impl Iterator<Item = Notice> {
        self.warnings.iter().map(|&warning| self.notice(warning))
    }

    pub fn notice(&self, warning: Warning) -> Notice {
        let (message, cell) = match warning {
            Warning::ShortRoom(room) => hemmed::describe(&self.generated, room),
            Warning::BrokenLink(link) => broken::describe(&self.generated, link),
            Warning::StaleDoor(door) => self.stale_door(door),
            Warning::LostMarker(lost) => lost::describe(&self.generated, lost),
            Warning::Disconnected => self.disconnected(),
            Warning::Unsolvable => self.unsolvable(),
        };
        Notice {
            code: warning.code().to_owned(),
            message,
            cell,
        }
    }

    fn stale_door(&self, door: usize) -> Words {
        match &self.level().doors[door].place {
            DoorPlace::Between(..) => {
                let rooms = self.generated.named_rooms.doors[door].unwrap_or_default();
                let [a, b] = rooms.map(|room| quoted(self.level().rooms[room].label()).to_string());
                let message =
                    format!("The door between rooms {a} and {b} is unused: they do not touch.");
                (message, self.generated.built(rooms[0]).origin)
            }
            &DoorPlace::At(a, b) => {
                let cause = match [a, b]
                    .into_iter()
                    .find(|&cell| self.layout().room_at(cell).is_none())
                {
                    Some(cell) => format!("{cell} is {}", self.layout().kind(cell).name()),
                    None => format!("both are in {}", self.place_of(a)),
                };
                (
                    format!("The door pinned between {a} and {b} is on no border: {cause}."),
                    Some(a),
                )
            }
        }
    }

    fn disconnected(&self) -> Words {
        let layout = self.layout();
        let home = layout
            .start()
            .and_then(|start| layout.suite_of(layout.node_at(start)));
        let apart = layout
            .all_nodes()
            .find(|&node| layout.cells_in(node) > 0 && layout.suite_of(node) != home);
        let cell = apart.and_then(|node| self.cell_of_node(node));
        let place = cell.map(|cell| self.place_of(cell)).unwrap_or_default();
        (
            format!(
                "The level falls into {}: no door or tunnel leads from the start to {place}.",
                count(layout.suite_count, "suite")
            ),
            cell,
        )
    }

    fn unsolvable(&self) -> Words {
        let layout = self.layout();
        let Some(exit) = layout.exit() else {
            return (
                "The player cannot get to the exit: it has no walkable cell.".to_owned(),
                None,
            );
        };
        // A missing key may lie behind another lock, and it is the first of the chain that needs mending.
        let mut causes = Vec::new();
        let mut keys = Vec::new();
        let mut sought = Some(exit);
        let mut place = exit;
        while let Some((door, key)) = sought
            .and_then(|cell| self.lock_before(cell))
            .and_then(|door| Some((door, door.lock()?)))
        {
            if keys.contains(&key) || keys.len() == MOST_LOCKS_NAMED {
                break;
            }
            sought = layout
                .markers()
                .iter()
                .find(|marker| *marker.kind() == MarkerKind::Key(key.clone()))
                .map(|marker| marker.cell);
            let whereabouts = match sought {
                Some(cell) if self.reaches(layout.node_at(cell)) => {
                    format!("cannot be brought there from {}", self.place_of(cell))
                }
                Some(cell) => format!("lies out of reach at {cell} in {}", self.place_of(cell)),
                None => "is not in the level".to_owned(),
            };
            causes.push(format!(
                "the door at {} needs the key {}, which {whereabouts}",
                door.edge.cell,
                quoted(key)
            ));
            keys.push(key);
            place = sought.unwrap_or(door.edge.cell);
        }
        if causes.is_empty()
            && let Some(door) = self.lock_before(exit)
        {
            let cell = door.edge.cell;
            causes.push(match door.opens_from() {
                Some(_) => format!(
                    "the {} at {cell} opens only from the other side",
                    door.phrase()
                ),
                None => format!("no order of play leaves a small key for the door at {cell}"),
            });
            place = cell;
        }
        if causes.is_empty() {
            causes.push(format!(
                "nothing leads from the start to {}",
                self.place_of(exit)
            ));
        }
        (
            format!(
                "The player cannot get to the exit: {}.",
                causes.join("; on the way there, ")
            ),
            Some(place),
        )
    }

    /// A door between where the player can get to and the part of the level that holds `cell`.
    fn lock_before(&self, cell: Cell) -> Option<&Door> {
        let layout = self.layout();
        let mut beyond = Sets::new(layout.sizes.len());
        for [a, b] in layout
            .ways()
            .filter(|&[a, b]| !self.reaches(a) && !self.reaches(b))
        {
            beyond.join(a.index() as u32, b.index() as u32);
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
            .map_or_else(|| format!("the tunnel at {cell}"), |room| room.phrase())
    }
}
