//! A layout with its name, seeds and looks: what exports hold and play loads.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::analysis::{Metrics, Notice, Report};
use crate::grid::Cell;
use crate::layout::{Layout, Node};
use crate::level::{
    DoorKind, DoorOverride, DoorPlace, Level, Looks, MAX_ITEMS, Marker, PaintMap, Room, Text,
};
use crate::tiling::Decorator;

#[derive(Clone)]
pub struct Baked {
    pub name: Text,
    pub seed: u32,
    pub looks: Looks,
    pub layout: Arc<Layout>,
    pub metrics: Metrics,
    pub warnings: Vec<Notice>,
}

impl Baked {
    pub fn of(report: &Report) -> Self {
        let generated = &report.generated;
        Self {
            name: generated.level.name.clone(),
            seed: generated.seed,
            looks: generated.level.looks.clone(),
            layout: generated.layout.clone(),
            metrics: report.metrics,
            warnings: report.notices().collect(),
        }
    }

    pub fn decorator(&self) -> Decorator {
        Decorator::new(self.looks.decor, self.layout.size())
    }

    /// A level that gives this layout on every seed: paint, `Painted` rooms, pins, seals and placed markers.
    pub fn to_level(&self) -> Level {
        let layout = &*self.layout;
        let mut level = Level::painted(PaintMap::from_fn(layout.size(), |cell| {
            layout.kind(cell).paint()
        }));
        (level.name, level.seed, level.looks) = (self.name.clone(), self.seed, self.looks.clone());
        level.rooms = painted_rooms(layout).collect();
        let pin = |edge, kind: &DoorKind, open| DoorOverride {
            open,
            ..DoorOverride::new(DoorPlace::pin(edge), kind.clone())
        };
        level.doors = layout
            .doors()
            .iter()
            .map(|door| {
                pin(
                    door.edge,
                    &door.kind,
                    door.open && door.kind != DoorKind::Archway,
                )
            })
            .collect();
        let unordered = |nodes| Node::pair(nodes).map(Node::index);
        let mut settled: FxHashSet<_> = layout
            .doors()
            .iter()
            .map(|door| unordered(door.rooms))
            .collect();
        layout.for_each_border(layout.size().area(), |edge| {
            // Past the limit the level is refused, so no more memory is taken for it.
            if level.doors.len() > MAX_ITEMS {
                return;
            }
            let [a, b] = unordered(layout.nodes_at(edge));
            if b < layout.listed_count() {
                let place =
                    || DoorPlace::Between(level.rooms[a].id.clone(), level.rooms[b].id.clone());
                level.doors.extend(
                    settled
                        .insert([a, b])
                        .then(|| DoorOverride::new(place(), DoorKind::Sealed)),
                );
                return;
            }
            level
                .doors
                .extend((!settled.contains(&[a, b])).then(|| pin(edge, &DoorKind::Sealed, false)));
            // A hall this small stayed a hall because of a gate, and would be a scrap without one.
            if layout.sizes[b] <= 4 && a < layout.listed_count() {
                let door = layout.door_at(edge).map(|door| door.kind.clone());
                let gate = &mut level.rooms.edit(a).gate;
                *gate = door.or(gate.take()).or(Some(DoorKind::Door));
            }
        });
        let placed = |cell: Cell, listed: &Marker| Marker {
            place: cell.into(),
            count: 1.into(),
            ..listed.clone()
        };
        level.markers = layout
            .markers()
            .iter()
            .map(|marker| placed(marker.cell, &marker.listed))
            .collect();
        level
    }
}

fn painted_rooms(layout: &Layout) -> impl Iterator<Item = Room> {
    let mut cells = vec![Vec::new(); layout.listed_count()];
    for cell in layout.size().area().cells() {
        cells
            .get_mut(layout.node_at(cell).index())
            .into_iter()
            .for_each(|cells| cells.push(cell));
    }
    layout.rooms().zip(cells).map(|(room, cells)| {
        let name = (room.name() != room.id()).then(|| room.name().into());
        Room {
            name,
            ..Room::painted(room.id().into(), &cells)
        }
    })
}
