//! Makes a prefab of a room or of a selection, as this seed has it, and puts that in its place.
//!
//! The prefab has the floor, every wall that touches or lies within it, the painted ground, the tiles and
//! the markers. What the level had of those goes, so that the room can be moved whole.

use super::kit::{self, KitItem};
use super::naming::id_from;
use super::{cells, made, markers, references, rooms, touch_ups};
use crate::document::{Material, Region};
use hedgerow_core::grid::{Area, Cell, Mapping};
use hedgerow_core::layout::{Generated, PlacedMarker};
use hedgerow_core::level::{
    Fault, Kit, LayerKind, Level, Marker, MarkerPlace, Paint, Prefab, PrefabCell, PrefabPaint,
    Room, RoomIndex, Shape, Text,
};

pub struct Extraction {
    prefab: Prefab,
    /// The prefab's cells, on the map.
    region: Region,
    /// The rooms that it is made of. The first becomes the prefab's room.
    rooms: Vec<Text>,
    /// The start and the exit that touch-ups of those rooms have, on their cells of the map.
    singles: Vec<Marker>,
}

impl Extraction {
    pub fn of_room(generated: &Generated, room: RoomIndex) -> Result<Self, Fault> {
        let layout = &generated.layout;
        let bounds = layout.room_bounds()[room.index()];
        let floor = bounds
            .cells()
            .filter(|&cell| layout.node_at(cell) == room.into());
        Self::of_floor(generated, &floor.collect(), &[room])
    }

    pub fn of_selection(generated: &Generated, selection: &Region) -> Result<Self, Fault> {
        let floor = selection
            .cells()
            .filter(|&cell| generated.layout.is_walkable(cell));
        Self::of_floor(
            generated,
            &floor.collect(),
            &rooms::within(generated, selection),
        )
    }

    fn of_floor(generated: &Generated, floor: &Region, rooms: &[RoomIndex]) -> Result<Self, Fault> {
        let refusal = |cause: String| Fault {
            field: "",
            item: None,
            cause,
        };
        if floor.is_empty() {
            return Err(refusal(
                "there is no floor here to make a prefab of".to_owned(),
            ));
        }
        for &room in rooms {
            made::check_room(generated, room, "cannot be replaced by a prefab")?;
        }
        let level = &generated.level;
        let region = with_walls(generated, floor);
        let area = region.bounds();
        let mapping = Mapping::to_corner(area);
        let kit = Kit::of(level);
        let markers = generated.layout.markers().iter();
        let by_hand =
            markers.filter(|marker| marker.listed.touch_up.is_some() && marker.is_solid());
        let under_solids: Region = by_hand.map(PlacedMarker::area).collect();
        let is_covered = |at| under_solids.contains(at) || is_covered_floor(level, &kit, at);
        let cell = |cell| {
            let at = mapping.inverse().cell(cell);
            if floor.contains(at) || (region.contains(at) && is_covered(at)) {
                PrefabCell::Floor
            } else if region.contains(at) {
                PrefabCell::Wall
            } else {
                PrefabCell::Nothing
            }
        };
        let first = rooms.first().map(|&room| &level.graph.rooms[room]);
        let like = first.map_or("prefab".to_owned(), |room| id_from(room.label()));
        let id = KitItem::Prefab(like.into()).made_new(&[level]);
        let mut prefab = Prefab::new(
            id,
            PrefabPaint::from_fn(area.size(), cell).map_err(refusal)?,
        );
        prefab.tags = first.map(|room| room.tags.clone()).unwrap_or_default();
        for at in region.cells() {
            let own = generated.layout.listed(generated.layout.node_at(at));
            let under = own.and_then(|room| level.graph.rooms[room].ground.as_ref());
            prefab
                .layers
                .ground_mut()
                .set(mapping.cell(at), level.layers.ground().get(at).or(under));
        }
        let art = generated.layout.flattened_art(area);
        prefab
            .layers
            .copy_from(&art, &region, mapping, area.size(), LayerKind::is_art);
        // Tiles are drawn to be seen one way up.
        prefab.turns = !prefab.layers.has_art();
        let mut extraction = Self {
            prefab,
            region,
            singles: Vec::new(),
            rooms: rooms
                .iter()
                .map(|&room| level.graph.rooms[room].id.clone())
                .collect(),
        };
        for marker in generated.plan.graph.markers.iter() {
            if !marker.kind.is_single()
                && marker.touch_up.is_none()
                && extraction.takes(&marker.place)
            {
                let mut marker = marker.clone();
                marker.place = marker
                    .place
                    .cell()
                    .map_or(MarkerPlace::Inside, |at| mapping.cell(at).into());
                extraction.prefab.markers.push(marker);
            }
        }
        for placed in generated.layout.markers() {
            if placed.listed.touch_up.is_some() && extraction.takes(&placed.listed.place) {
                let mut marker = touch_ups::lifted(placed);
                if marker.kind.is_single() {
                    extraction.singles.push(marker);
                } else {
                    marker.place = mapping.cell(placed.cell).into();
                    extraction.prefab.markers.push(marker);
                }
            }
        }
        Ok(extraction)
    }

    fn takes(&self, place: &MarkerPlace) -> bool {
        cells::carries_place(&self.region, place)
            || place.room().is_some_and(|id| self.rooms.contains(id))
    }

    pub fn id(&self) -> &Text {
        &self.prefab.id
    }

    /// The start and the exit stay the level's own.
    pub fn apply(self, level: &mut Level) {
        level.graph.markers.retain(|marker| {
            (marker.kind.is_single() && marker.touch_up.is_none()) || !self.takes(&marker.place)
        });
        for marker in self.singles {
            markers::put(level, None, marker);
        }
        Material::Paint(Paint::Blank).put(level, &self.region);
        level.layers.list.clear(&self.region, |_| true);
        let origin = self.region.bounds().origin();
        let shape = Shape::prefab(self.prefab.id.clone());
        kit::put_prefab(level, self.prefab);
        let room = match self.rooms.first().and_then(|id| level.room(id)) {
            Some(old) => Room {
                at: old.at.and(Some(origin)),
                turn: old.at.and(Some(0)),
                ground: None,
                touch_ups: Vec::new(),
                shape,
                ..old.clone()
            },
            None => rooms::new_room(level, shape, Some(origin)),
        };
        references::remove_rooms(level, |other| {
            other.id != room.id && self.rooms.contains(&other.id)
        });
        rooms::put(level, room);
    }
}

/// The floor, the walls that touch it, and the walls that lie between those in a row and in a column.
fn with_walls(generated: &Generated, floor: &Region) -> Region {
    let map = generated.layout.size().area();
    let near: Region = floor
        .strips()
        .map(|strip| strip.grown(1).intersection(map))
        .collect();
    let bounds = near.bounds();
    let mut columns = vec![Area::default(); bounds.width() as usize];
    for cell in near.cells() {
        let column = &mut columns[(cell.x - bounds.left) as usize];
        *column = column.union(Area::of(cell));
    }
    let is_within = |cell: Cell| {
        let runs = near.runs(cell.y);
        let is_in_row = runs.first().is_some_and(|first| first.start <= cell.x)
            && runs.last().is_some_and(|last| cell.x < last.end);
        is_in_row && columns[(cell.x - bounds.left) as usize].contains(cell)
    };
    let walls = bounds
        .cells()
        .filter(|&cell| is_within(cell) && !generated.layout.is_walkable(cell));
    floor.with(&walls.collect())
}

/// Whether a cell is wall only because of the ground or the marker on it.
fn is_covered_floor(level: &Level, kit: &Kit, cell: Cell) -> bool {
    let stands_on_it = |marker: &Marker| match (marker.certain_cell(), kit.type_of(&marker.kind)) {
        (Some(at), Some(kind)) => {
            kind.solid && Area::sized(at, kind.size.width, kind.size.height).contains(cell)
        }
        _ => false,
    };
    level
        .layers
        .ground()
        .get(cell)
        .is_some_and(|ground| kit.blocks(ground))
        || level.graph.markers.iter().any(stands_on_it)
}
