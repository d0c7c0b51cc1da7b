//! What stands on the edges between cells: partitions, doors, and the signs that tell doors apart.

use super::Stamp;
use crate::rules::DoorPart;
use crate::theme::{Sprite, key_variant};
use hedgerow_core::grid::{Area, Edge};
use hedgerow_core::layout::{CellKind, Door, DoorIndex, Layout};
use hedgerow_core::level::DoorKind;

/// The most obstacles in a row that a partition is drawn past.
const LONGEST_GAP: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub sprite: Sprite,
    pub part: DoorPart,
    /// Whether posts stand at its ends.
    pub is_framed: bool,
    /// Whether it has posts even where a partition runs straight on. A secret door has none, shut or open.
    pub has_jambs: bool,
    pub role: FixtureRole,
    /// On the middle edge of a door.
    pub sign: Option<Stamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixtureRole {
    Partition,
    Door,
    /// A shut secret door, which looks like a partition.
    Secret,
    /// A door that a rule has drawn as a tile, of which only the sign is left.
    Tile,
}

impl Fixture {
    fn partition(edge: Edge) -> Self {
        Self {
            sprite: Sprite::PartitionV.turned(edge.below),
            part: DoorPart::Whole,
            is_framed: true,
            has_jambs: false,
            role: FixtureRole::Partition,
            sign: None,
        }
    }

    /// None for an archway without a frame, of which nothing shows.
    fn of_door(door: &Door, is_open: bool, edge: Edge) -> Option<Self> {
        let upright = match (&door.kind, is_open) {
            (DoorKind::Archway, _) if !door.frame => return None,
            (DoorKind::Sealed, _) => return Some(Self::partition(edge)),
            (DoorKind::Secret, false) => {
                return Some(Self {
                    role: FixtureRole::Secret,
                    ..Self::partition(edge)
                });
            }
            (DoorKind::Secret, true) => Sprite::SecretOpenV,
            (DoorKind::Archway | DoorKind::OneWay, _) | (DoorKind::Shortcut, true) => {
                Sprite::ArchwayV
            }
            (_, true) => Sprite::DoorOpenV,
            (DoorKind::Locked(_), false) => Sprite::LockedV,
            (DoorKind::Shortcut, false) => Sprite::GrilleV,
            (DoorKind::Door | DoorKind::SmallLock, false) => Sprite::DoorV,
        };
        let width = door.width as i32;
        let place = door.edge.cell.distance(edge.cell) as i32;
        let part = DoorPart::of(place, width);
        Some(Self {
            sprite: upright.turned(edge.below).part(part),
            part,
            is_framed: door.frame,
            has_jambs: door.frame && door.kind != DoorKind::Secret,
            role: FixtureRole::Door,
            sign: sign(door, is_open).filter(|_| place == (width - 1) / 2),
        })
    }
}

/// In the middle of a door, however wide it is.
fn sign(door: &Door, is_open: bool) -> Option<Stamp> {
    let onward = match door.from {
        Some(1) => door.edge.side().opposite(),
        _ => door.edge.side(),
    };
    let (sprite, variant) = match (&door.kind, is_open) {
        (DoorKind::OneWay, _) => (Sprite::OneWayUp.facing(onward), 0),
        (DoorKind::Shortcut, false) => (Sprite::LeverUp.facing(onward.opposite()), 0),
        (DoorKind::SmallLock, false) => (Sprite::SmallLock, 0),
        (DoorKind::Locked(key), false) => (Sprite::NamedLock, key_variant(key)),
        _ => return None,
    };
    let along = door.width as i32 - 1;
    let offset = if door.edge.below {
        (along, 1)
    } else {
        (1, along)
    };
    Some(Stamp::on(door.edge.cell, offset, sprite, variant))
}

/// All that stands on the right and lower edges of some cells, in the order of the edges.
pub fn within(
    layout: &Layout,
    area: Area,
    is_open: impl Fn(DoorIndex) -> bool,
) -> Vec<(Edge, Fixture)> {
    let mut fixtures = Vec::new();
    layout.for_each_border(area, |edge| {
        let fixture = match layout.door_on(edge) {
            Some(door) => Fixture::of_door(layout.door(door), is_open(door), edge),
            None => Some(Fixture::partition(edge)),
        };
        fixtures.extend(fixture.map(|fixture| (edge, fixture)));
    });
    if layout.is_furnished() {
        layout.for_each_border(area.grown(LONGEST_GAP), |border| {
            for way in [-1, 1] {
                let gap =
                    (1..=gap_beside(layout, border, way)).map(|steps| border.along(way * steps));
                let in_area = gap.filter(|edge| area.contains(edge.cell));
                fixtures.extend(in_area.map(|edge| (edge, Fixture::partition(edge))));
            }
        });
        fixtures.sort_by_key(|&(edge, _)| edge);
        fixtures.dedup_by_key(|&mut (edge, _)| edge);
    }
    fixtures
}

/// An obstacle is in no room, so a border breaks off beside one. This is the length of such a break, one way along it.
fn gap_beside(layout: &Layout, border: Edge, way: i32) -> i32 {
    for length in 0..=LONGEST_GAP {
        let edge = border.along(way * (length + 1));
        let cells = edge.cells();
        let is_in_the_open = cells.map(|cell| layout.shown_kind(cell)) == [CellKind::Floor; 2];
        if layout.is_border(edge) || !is_in_the_open {
            return length;
        }
        if !cells.iter().any(|&cell| layout.is_obstacle(cell)) {
            break;
        }
    }
    0
}
