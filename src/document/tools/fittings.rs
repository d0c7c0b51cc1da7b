//! The door tool and the marker tool.

use super::{Bench, Desk, Outcome, Picked, Press, Spot};
use crate::document::edits::{doors, markers};
use crate::grid::{Area, Cell, Edge};
use crate::layout::Layout;
use crate::level::{DoorKind, DoorOverride, DoorPlace, Fault, Marker, MarkerPlace};

pub enum Gesture {
    /// A door that can be dragged to any free edge of its border.
    Door {
        door: DoorOverride,
        from: Edge,
        last: Edge,
        free: Vec<Edge>,
    },
    Marker {
        marker: Marker,
        index: Option<usize>,
        last: Option<Cell>,
    },
}

fn distance(edge: Edge, spot: Spot) -> f32 {
    let [a, b] = edge.cells().map(Spot::middle_of);
    (a.x.midpoint(b.x) - spot.x).hypot(a.y.midpoint(b.y) - spot.y)
}

/// The edge of a border that a spot is nearest to, if one is near. Doors draw the pointer a little more.
pub fn nearest_border(layout: &Layout, spot: Spot) -> Option<Edge> {
    let mut edges = Vec::new();
    layout.for_each_border(Area::of(spot.cell()).grown(2), |edge| edges.push(edge));
    let remoteness = |edge: Edge| {
        distance(edge, spot)
            - if layout.door_on(edge).is_some() {
                0.15
            } else {
                0.0
            }
    };
    edges
        .into_iter()
        .filter(|&edge| remoteness(edge) < 1.0)
        .min_by(|&a, &b| remoteness(a).total_cmp(&remoteness(b)))
}

pub fn begin_door(
    desk: &mut Desk,
    bench: &mut Bench,
    press: Press,
) -> Result<Option<Gesture>, Fault> {
    desk.picked = Picked::Nothing;
    let Some(generated) = bench.generated else {
        return Ok(None);
    };
    let layout = &*generated.layout;
    let Some(edge) = nearest_border(layout, press.spot) else {
        return Ok(None);
    };
    match layout.door_at(edge) {
        _ if press.erase => {
            bench.redraft("Remove door", |level| doors::erase(level, generated, edge))?
        }
        Some(door) => {
            let door = doors::override_of(generated, door);
            let mut free = doors::border(generated, layout.nodes_at(edge));
            free.retain(|&other| other == edge || layout.door_on(other).is_none());
            desk.picked = Picked::Door(door.place.clone());
            return Ok(Some(Gesture::Door {
                door,
                from: edge,
                last: edge,
                free,
            }));
        }
        None if desk.door_kind == DoorKind::Sealed => {
            bench.redraft("Seal border", |level| {
                desk.picked = Picked::Door(doors::seal(level, generated, edge))
            })?;
        }
        None => {
            bench.redraft("Add door", |level| {
                doors::add(level, generated, edge, desk.door_kind.clone())
            })?;
            desk.picked = Picked::Door(DoorPlace::pin(edge));
        }
    }
    bench.document.finish();
    Ok(None)
}

pub fn begin_marker(
    desk: &mut Desk,
    bench: &mut Bench,
    press: Press,
) -> Result<Option<Gesture>, Fault> {
    let (level, cell) = (bench.level(), press.spot.cell());
    let drawn = || {
        let placed = bench
            .generated?
            .layout
            .markers()
            .iter()
            .find(|marker| marker.cell == cell)?;
        level
            .markers
            .get(placed.index)
            .filter(|&listed| *listed == *placed.listed)
            .map(|_| placed.index)
    };
    let under = level
        .markers
        .iter()
        .position(|marker| marker.place.cell() == Some(cell))
        .or_else(drawn);
    desk.picked = Picked::Nothing;
    Ok(match under.filter(|_| !press.shift) {
        Some(index) if press.erase => {
            bench.redraft("Delete marker", |level| level.markers.remove(index))?;
            bench.document.finish();
            None
        }
        Some(index) => {
            desk.picked = Picked::Marker(index);
            Some(Gesture::Marker {
                marker: level.markers[index].clone(),
                index: Some(index),
                last: Some(cell),
            })
        }
        None if press.erase || !level.size().contains(cell) => None,
        None => {
            let place = room_at(bench, cell)
                .filter(|_| desk.marker_in_room)
                .unwrap_or(cell.into());
            Some(Gesture::Marker {
                marker: Marker::new(desk.marker_kind.clone(), place),
                index: None,
                last: None,
            })
        }
    })
}

fn room_at(bench: &Bench, cell: Cell) -> Option<MarkerPlace> {
    let room = bench
        .generated?
        .layout
        .room_at(cell)
        .filter(|room| !room.is_hall())?;
    Some(MarkerPlace::In(room.id().into()))
}

impl Gesture {
    pub fn reach(&mut self, desk: &mut Desk, bench: &mut Bench, spot: Spot) -> Outcome {
        match self {
            Gesture::Door {
                door,
                from,
                last,
                free,
            } => {
                let nearest = free
                    .iter()
                    .copied()
                    .min_by(|&a, &b| distance(a, spot).total_cmp(&distance(b, spot)));
                // A door sticks to its edge a little, so that a click never moves it.
                let Some(edge) =
                    nearest.filter(|&edge| distance(edge, spot) + 0.2 < distance(*last, spot))
                else {
                    return Ok(());
                };
                *last = edge;
                desk.picked = Picked::Door(if edge == *from {
                    door.place.clone()
                } else {
                    DoorPlace::pin(edge)
                });
                bench.redraft("Pin door", |level| {
                    if edge != *from {
                        doors::pin(level, door, edge);
                    }
                })
            }
            Gesture::Marker {
                marker,
                index,
                last,
            } => {
                let cell = bench.level().size().area().nearest(spot.cell());
                if last.replace(cell) == Some(cell) {
                    return Ok(());
                }
                marker.place = match marker.place {
                    MarkerPlace::In(_) => room_at(bench, cell).unwrap_or(marker.place.clone()),
                    MarkerPlace::At(..) => cell.into(),
                };
                let label = if index.is_some() {
                    "Move marker"
                } else {
                    "Add marker"
                };
                bench.redraft(label, |level| {
                    desk.picked = Picked::Marker(markers::put(level, *index, marker.clone()))
                })
            }
        }
    }
}
