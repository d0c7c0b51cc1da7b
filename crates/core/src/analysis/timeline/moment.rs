//! What happens at each position of a timeline, and where on the map.

use std::ops::Range;

use super::{LoopStep, PlanStep, Stage, Timeline};
use crate::analysis::links;
use crate::grid::{Area, Cell};
use crate::layout::{DoorIndex, Node, PlacedMarker, PlacingEvent, Step};
use crate::level::{LinkIndex, RoomIndex};

/// What happens at one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moment {
    Paint,
    Expand(PlanStep),
    Reserve {
        room: RoomIndex,
    },
    Take {
        number: usize,
        step: Step,
    },
    /// A room takes all of its cells at once, within this rectangle.
    Lay {
        room: RoomIndex,
        bounds: Area,
    },
    /// This one of the events of placing.
    Search(usize),
    /// A link is dug, or found broken.
    Link(LinkIndex),
    /// The item at this place in the level's `loops` adds no link.
    NoLoop(usize),
    Dig {
        connection: usize,
        cell: Cell,
    },
    Scraps,
    Hall {
        room: Node,
    },
    Door(DoorIndex),
    /// A patch takes the cell at this place among those of all patches.
    Patch(usize),
    Marker(usize),
    /// A prefab brings the markers at these places in the layout's list.
    Furnish(Range<usize>),
    Row(i32),
}

impl Timeline {
    pub fn moment(&self, position: usize) -> Moment {
        let Some(stage) = self.stage(position.min(self.end())) else {
            return Moment::Paint;
        };
        let generated = &self.generated;
        let place = self.done(stage, position) - 1;
        match stage {
            Stage::Painted | Stage::Grow | Stage::Build | Stage::Float => {
                let build = self.build_at(position);
                if build.is_whole {
                    Moment::Lay {
                        room: build.room,
                        bounds: build.bounds,
                    }
                } else {
                    self.taking(build.steps.start + position - build.start - 1)
                }
            }
            Stage::Reserve => Moment::Reserve {
                room: self.reservations[place],
            },
            Stage::Expand => Moment::Expand(self.plan_steps[place]),
            Stage::Loops => match self.loop_steps[place] {
                LoopStep::Dig(link) => Moment::Link(link),
                LoopStep::Pass(item) => Moment::NoLoop(item),
            },
            Stage::Place => Moment::Search(place),
            Stage::Links => Moment::Link(generated.linking.links[place]),
            Stage::Dig => {
                let connections = &generated.connections;
                Moment::Dig {
                    connection: connections
                        .list
                        .partition_point(|dug| dug.cells().end <= place),
                    cell: generated
                        .flags
                        .frame
                        .cell(connections.cells[place] as usize),
                }
            }
            Stage::Halls if place == 0 => Moment::Scraps,
            Stage::Halls => Moment::Hall {
                room: Node::new(generated.layout.listed_count() + place - 1),
            },
            Stage::Doors => Moment::Door(DoorIndex::new(place)),
            Stage::Patches => Moment::Patch(place),
            Stage::Pins | Stage::Markers => match self.last_markers(position) {
                markers if markers.len() == 1 => Moment::Marker(markers.start),
                markers => Moment::Furnish(markers),
            },
            Stage::Tiling => Moment::Row(place as i32),
        }
    }

    /// What took or dug a cell. In a room that is laid whole, that is still the cell's own step.
    pub fn cause_of(&self, cell: Cell) -> Option<Moment> {
        match self.step_of(cell) {
            Some(number) => Some(self.taking(number)),
            None => Some(self.moment(self.position_of(cell)?)),
        }
    }

    fn taking(&self, number: usize) -> Moment {
        let step = self.generated.step(number);
        Moment::Take { number, step }
    }

    /// The cell that a moment is about.
    pub fn focus(&self, moment: &Moment) -> Option<Cell> {
        let layout = &self.generated.layout;
        match *moment {
            Moment::Expand(PlanStep::Add(room)) => {
                let bounds = self.bounds_of(room);
                (!bounds.is_empty()).then(|| bounds.centre())
            }
            Moment::Paint
            | Moment::Expand(_)
            | Moment::NoLoop(_)
            | Moment::Scraps
            | Moment::Row(_) => None,
            Moment::Reserve { room } => self.generated.built(room).origin,
            Moment::Take { ref step, .. } => Some(step.cell),
            Moment::Lay { .. } | Moment::Furnish(_) | Moment::Search(_) | Moment::Link(_) => {
                Some(self.outline(moment)?.0.centre())
            }
            Moment::Dig { cell, .. } => Some(cell),
            Moment::Hall { room } => layout.room_of(room)?.hall_start(),
            Moment::Door(door) => Some(layout.door(door).edge.cell),
            Moment::Patch(place) => Some(self.generated.furniture.patch_cells[place]),
            Moment::Marker(marker) => Some(layout.markers()[marker].cell),
        }
    }

    /// The rectangle round what a moment of many cells is about, and whether that failed.
    pub fn outline(&self, moment: &Moment) -> Option<(Area, bool)> {
        let (area, has_failed) = match *moment {
            Moment::Lay { bounds, .. } => (bounds, false),
            Moment::Furnish(ref markers) => {
                let markers = self.generated.layout.markers()[markers.clone()].iter();
                (markers.map(PlacedMarker::area).reduce(Area::union)?, false)
            }
            Moment::Search(event) => {
                let is_progress = matches!(
                    self.generated.linking.events[event],
                    PlacingEvent::Placed { .. } | PlacingEvent::Dug { .. }
                );
                (self.history.area_of(event), !is_progress)
            }
            Moment::Link(link) => {
                let is_broken = self.generated.linking.broken.contains_key(&link);
                (links::area(&self.generated, link), is_broken)
            }
            _ => return None,
        };
        (!area.is_empty()).then_some((area, has_failed))
    }
}
