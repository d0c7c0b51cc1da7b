//! The whole pipeline as a row of moments, read from the real generator's trace.
//!
//! A position is how many moments have happened. The state at any position is looked up, not replayed,
//! so going back costs what going forward does.

use std::ops::Range;

use crate::grid::{Cell, Grid, Side};
use crate::layout::{
    CellKind, ConnectionReason, DoorIndex, Generated, Generator, Node, Step, flag,
};
use crate::level::{Level, Paint, RoomIndex};
use crate::store::quoted;
use crate::words::{capitalised, count};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Painted,
    Reserve,
    Grow,
    Dig,
    Halls,
    Doors,
    Markers,
    Tiling,
}

impl Stage {
    pub const ALL: [Stage; 8] = {
        use Stage::*;
        [Painted, Reserve, Grow, Dig, Halls, Doors, Markers, Tiling]
    };

    pub fn name(self) -> &'static str {
        [
            "Painted", "Reserve", "Grow", "Dig", "Halls", "Doors", "Markers", "Tiling",
        ][self as usize]
    }
}

/// What happens at one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moment {
    Paint,
    Reserve { room: RoomIndex },
    Take { number: usize, step: Step },
    Dig { link: usize, cell: Cell },
    Scraps,
    Hall { room: Node },
    Door(DoorIndex),
    Marker(usize),
    Row(i32),
}

/// What a cell is at some position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellState {
    Blank,
    Wall,
    Tunnel,
    /// Floor that is in no room yet.
    Floor,
    Reserved(Node),
    Room(Node),
}

pub struct Timeline {
    pub generated: Generated,
    /// Where each stage ends.
    ends: [usize; 8],
    reservations: Vec<RoomIndex>,
    /// For a cell that was taken, its step; for one that was dug, its place among the dug cells.
    order: Grid<u32>,
    /// The step in which a growth candidate was retired.
    retired: Grid<u32>,
}

impl Timeline {
    pub fn of(level: &Level) -> Self {
        let generated = Generator::new(level).trace(level.seed);
        let (growth, layout) = (&generated.growth, &generated.layout);
        let (mut order, mut retired) = (
            Grid::new(level.size(), u32::MAX),
            Grid::new(level.size(), u32::MAX),
        );
        for cells in [&growth.taken, &generated.connections.cells] {
            cells
                .iter()
                .enumerate()
                .rev()
                .for_each(|(place, &index)| order[index as usize] = place as u32);
        }
        for step in 0..growth.taken.len() {
            growth
                .retired(step..step + 1)
                .iter()
                .for_each(|&index| retired[index as usize] = step as u32);
        }
        let reservations: Vec<RoomIndex> = (0..level.rooms.len())
            .map(RoomIndex::new)
            .filter(|&room| growth.built(room).reserved)
            .collect();
        let painted = level
            .rooms
            .iter()
            .zip(&growth.rooms)
            .filter(|(room, _)| room.goes_first());
        let painted: usize = painted.map(|(_, built)| built.steps.len()).sum();
        let mut ends = [
            painted,
            reservations.len(),
            growth.taken.len() - painted,
            generated.connections.cells.len(),
            1 + layout.room_count() - layout.listed_count(),
            layout.doors().len(),
            layout.markers().len(),
            level.size().height as usize,
        ];
        (1..ends.len()).for_each(|stage| ends[stage] += ends[stage - 1]);
        Self {
            generated,
            ends,
            reservations,
            order,
            retired,
        }
    }

    /// The position at which all has happened.
    pub fn end(&self) -> usize {
        self.ends[Stage::Tiling as usize]
    }

    /// The positions just before each of a stage's moments.
    pub fn span(&self, stage: Stage) -> Range<usize> {
        (stage as usize)
            .checked_sub(1)
            .map_or(0, |before| self.ends[before])..self.ends[stage as usize]
    }

    /// How many of a stage's moments have happened.
    pub fn done(&self, stage: Stage, position: usize) -> usize {
        let span = self.span(stage);
        position.clamp(span.start, span.end) - span.start
    }

    /// The stage of the moment that has just happened.
    pub fn stage(&self, position: usize) -> Option<Stage> {
        Stage::ALL
            .into_iter()
            .find(|&stage| self.span(stage).contains(&position.wrapping_sub(1)))
    }

    fn steps_done(&self, position: usize) -> usize {
        self.done(Stage::Painted, position) + self.done(Stage::Grow, position)
    }

    /// The position just after a step of the trace.
    pub fn position_of_step(&self, step: usize) -> usize {
        step + 1
            + if step < self.ends[Stage::Painted as usize] {
                0
            } else {
                self.reservations.len()
            }
    }

    /// The step of the trace that took a cell.
    pub fn step_of(&self, cell: Cell) -> Option<usize> {
        self.generated
            .has(cell, flag::CLAIMED)
            .then(|| self.order.get(cell) as usize)
    }

    /// The first link that was dug through a cell.
    pub fn link_of(&self, cell: Cell) -> Option<usize> {
        self.generated
            .has(cell, flag::DUG)
            .then(|| self.link_at(self.order.get(cell) as usize))
    }

    fn link_at(&self, place: usize) -> usize {
        self.generated
            .connections
            .list
            .partition_point(|link| link.cells().end <= place)
    }

    /// The position just after a cell was taken or dug.
    pub fn position_of(&self, cell: Cell) -> Option<usize> {
        let dug = self
            .link_of(cell)
            .map(|_| self.span(Stage::Dig).start + self.order.get(cell) as usize + 1);
        self.step_of(cell)
            .map(|step| self.position_of_step(step))
            .or(dug)
    }

    /// The positions at which a room has just taken its last cell, in order, each with whether it stopped short.
    pub fn room_ends(&self) -> Vec<(usize, bool)> {
        let rooms = self
            .generated
            .level
            .rooms
            .iter()
            .zip(&self.generated.growth.rooms)
            .filter(|(_, built)| !built.steps.is_empty());
        let mut ends: Vec<_> = rooms
            .map(|(room, built)| {
                (
                    self.position_of_step(built.steps.end - 1),
                    room.shape.grows() && built.steps.len() < built.asked as usize,
                )
            })
            .collect();
        ends.sort_unstable();
        ends
    }

    pub fn moment(&self, position: usize) -> Moment {
        let Some(stage) = self.stage(position.min(self.end())) else {
            return Moment::Paint;
        };
        let place = self.done(stage, position) - 1;
        match stage {
            Stage::Painted | Stage::Grow => {
                let number = self.steps_done(position) - 1;
                Moment::Take {
                    number,
                    step: self.generated.step(number),
                }
            }
            Stage::Reserve => Moment::Reserve {
                room: self.reservations[place],
            },
            Stage::Dig => Moment::Dig {
                link: self.link_at(place),
                cell: self
                    .order
                    .frame
                    .cell(self.generated.connections.cells[place] as usize),
            },
            Stage::Halls if place == 0 => Moment::Scraps,
            Stage::Halls => Moment::Hall {
                room: Node::new(self.generated.layout.listed_count() + place - 1),
            },
            Stage::Doors => Moment::Door(DoorIndex::new(place)),
            Stage::Markers => Moment::Marker(place),
            Stage::Tiling => Moment::Row(place as i32),
        }
    }

    pub fn state(&self, position: usize, cell: Cell) -> CellState {
        let (generated, layout) = (&self.generated, &*self.generated.layout);
        let node = layout.node_at(cell);
        let happened = self.position_of(cell).map(|when| when <= position);
        let reserved = || {
            let done = &self.reservations[..self.done(Stage::Reserve, position)];
            layout.listed(node).is_some_and(|room| {
                generated.built(room).origin == Some(cell) && done.binary_search(&room).is_ok()
            })
        };
        let loose_floor = || {
            let needed = if node.index() < layout.listed_count() {
                1
            } else {
                node.index() - layout.listed_count() + 2
            };
            let claimed = generated.has(cell, flag::CLAIMED);
            if !claimed && self.done(Stage::Halls, position) >= needed {
                CellState::Room(node)
            } else {
                CellState::Floor
            }
        };
        match (
            happened,
            self.step_of(cell),
            generated.level.paint.get(cell),
        ) {
            (Some(true), Some(_), _) => CellState::Room(node),
            (_, Some(_), _) if reserved() => CellState::Reserved(node),
            (Some(true), ..) if layout.kind(cell) == CellKind::Tunnel => CellState::Tunnel,
            (Some(true), ..) | (_, _, Some(Paint::Floor)) => loose_floor(),
            (_, _, Some(Paint::Tunnel)) => CellState::Tunnel,
            (_, _, Some(Paint::Blank))
                if !generated.has(cell, flag::BANK)
                    && position <= self.span(Stage::Tiling).start =>
            {
                CellState::Blank
            }
            _ => CellState::Wall,
        }
    }

    /// Whether a cell is among the growth candidates of the cave that took a step, once that step is over.
    pub fn is_candidate(&self, step: usize, cell: Cell) -> bool {
        let room = RoomIndex::new(
            self.generated.layout.nodes[self.generated.growth.taken[step] as usize].index(),
        );
        self.step_of(cell)
            .is_some_and(|taken| (self.generated.built(room).steps.start..=step).contains(&taken))
            && self.retired.get(cell) as usize > step
            && self.generated.level.rooms[room]
                .shape
                .rules()
                .has_candidates()
    }

    /// The cell that a moment is about.
    pub fn focus(&self, moment: &Moment) -> Option<Cell> {
        let layout = &self.generated.layout;
        match *moment {
            Moment::Paint | Moment::Scraps | Moment::Row(_) => None,
            Moment::Reserve { room } => self.generated.built(room).origin,
            Moment::Take {
                step: Step { cell, .. },
                ..
            }
            | Moment::Dig { cell, .. } => Some(cell),
            Moment::Hall { room } => layout.room_of(room)?.hall_start(),
            Moment::Door(door) => Some(layout.door(door).edge.cell),
            Moment::Marker(marker) => Some(layout.markers()[marker].cell),
        }
    }

    pub fn sentence(&self, moment: &Moment) -> String {
        let (layout, cell) = (
            &self.generated.layout,
            self.focus(moment).unwrap_or_default(),
        );
        let name = |room: Node| {
            layout
                .room_of(room)
                .map(|room| {
                    if room.is_hall() {
                        room.phrase()
                    } else {
                        format!("room {}", quoted(&room.name()))
                    }
                })
                .unwrap_or_default()
        };
        capitalised(&match moment {
            Moment::Paint => "only the paint is there.".to_owned(),
            Moment::Reserve { room } => {
                format!("{} reserves its origin {cell}.", name((*room).into()))
            }
            Moment::Take { number, step } => format!(
                "step {number}: {} {}",
                name(step.room.into()),
                self.deed(*number, step)
            ),
            Moment::Dig { link, .. } => {
                format!("connect digs {cell}, {}.", self.link_phrase(*link))
            }
            Moment::Scraps => {
                "scraps of at most 4 cells join the first room that they touch.".to_owned()
            }
            Moment::Hall { room } => {
                format!(
                    "{} of floor that no room owns: {}.",
                    count(layout.cells_in(*room), "cell"),
                    name(*room)
                )
            }
            Moment::Door(door) => {
                let door = layout.door(*door);
                format!(
                    "{} at {cell} between {} and {}.",
                    door.phrase(),
                    name(door.rooms[0]),
                    name(door.rooms[1])
                )
            }
            Moment::Marker(marker) => format!(
                "the {} goes on {cell}.",
                layout.markers()[*marker].kind().phrase()
            ),
            Moment::Row(y) => {
                format!("row {y} is tiled: each quarter of a wall is chosen by three neighbours.")
            }
        })
    }

    fn deed(&self, number: usize, step: &Step) -> String {
        let built = self.generated.built(step.room);
        let how = match step.from {
            Some(from) => format!(
                "grows from candidate {from} to {}, {} ({}), after {} with {} retired",
                step.cell,
                match step.sides.count_ones() {
                    1 => "its only available neighbour".to_owned(),
                    several => format!("one of its {several} available neighbours"),
                },
                Side::in_mask(step.sides)
                    .map(Side::name)
                    .collect::<Vec<_>>()
                    .join(", "),
                count(step.probes(), "probe"),
                step.retired.len(),
            ),
            None if built.origin == Some(step.cell) => format!("takes its origin {}", step.cell),
            None => format!("takes {}", step.cell),
        };
        let got = number + 1 - built.steps.start;
        let short = number + 1 == built.steps.end
            && got < built.asked as usize
            && self.generated.level.rooms[step.room].shape.grows();
        format!(
            "{how}. It has {got} of {}{}.",
            count(built.asked, "cell"),
            if short { ", and stops short" } else { "" }
        )
    }

    pub(super) fn link_phrase(&self, link: usize) -> String {
        let link = &self.generated.connections.list[link];
        let ends: Vec<Cell> = self.generated.cells(&link.ends).collect();
        let reason = match link.reason {
            ConnectionReason::Join => "that joins two separate pieces",
            ConnectionReason::Extra => "that is an extra link, to make a loop",
            ConnectionReason::Gate => "that leads out of a gated room",
        };
        format!(
            "on a {} from {} to {} {reason}",
            if link.tunnel { "tunnel" } else { "corridor" },
            ends[0],
            ends[1]
        )
    }
}
