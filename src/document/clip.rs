//! A piece of a level on its way through the clipboard.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::edits::{cells, references};

use super::region::strip;
use super::{Dice, Region, Turn};
use crate::grid::{Area, Cell, Mapping, Size};
use crate::level::{DoorPlace, Level, MarkerPlace, Paint, PaintMap, Text};
use crate::store::Error;

/// Starts a comment that gives a run of the cells that count, where they are not a rectangle: row, first column, end.
const RUN: &str = "// run ";

/// As text it is a level file, so a whole level can be pasted into another.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    level: Level,
    region: Region,
}

impl Clip {
    /// The paint of a region, with the rooms, doors and markers that it carries.
    pub fn of(level: &Level, region: &Region) -> Self {
        let bounds = region.bounds();
        let mapping = Mapping {
            from: bounds,
            to: Cell::default(),
            turn: Turn::default(),
        };
        let mut piece = Level::painted(level.paint.framed(bounds, Paint::Blank));
        piece.rooms = level
            .rooms
            .iter()
            .filter(|room| cells::carries_room(region, room, level.size()))
            .cloned()
            .collect();
        let ids: FxHashSet<&Text> = piece.rooms.iter().map(|room| &room.id).collect();
        let has_door = |place: &DoorPlace| match place {
            DoorPlace::Between(a, b) => ids.contains(a) && ids.contains(b),
            &DoorPlace::At(a, b) => region.contains(a) && region.contains(b),
        };
        let has_marker = |place: &MarkerPlace| match place {
            MarkerPlace::In(id) => ids.contains(id),
            &MarkerPlace::At(x, y) => region.contains(Cell::new(x, y)),
        };
        piece.doors = level
            .doors
            .iter()
            .filter(|door| has_door(&door.place))
            .cloned()
            .collect();
        piece.markers = level
            .markers
            .iter()
            .filter(|marker| has_marker(&marker.place))
            .cloned()
            .collect();
        cells::map_items(&mut piece, mapping, level.size());
        cells::settle(&mut piece);
        Self {
            level: piece,
            region: mapping.region(region),
        }
    }

    pub fn area(&self) -> Area {
        self.level.size().area()
    }

    pub fn to_text(&self) -> String {
        let mut text = self.level.to_text();
        for run in self.region.strips().filter({
            let is_rectangle = self.region == self.area().into();
            move |_| !is_rectangle
        }) {
            let _ = writeln!(text, "{RUN}{} {} {}", run.top, run.left, run.right);
        }
        text
    }

    /// Reads a clip, a level, or plain rows of paint letters.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        let level =
            Self::rows(text).map_or_else(|| text.parse(), |paint| Ok(Level::painted(paint)))?;
        let run = |line: &str| {
            let numbers: Result<Vec<i16>, _> =
                line.strip_prefix(RUN)?.split(' ').map(str::parse).collect();
            let [y, left, right] = <[i16; 3]>::try_from(numbers.ok()?).ok()?.map(i32::from);
            Some(strip(y, left..right).intersection(level.size().area()))
        };
        let region: Region = text.lines().filter_map(run).collect();
        Ok(Self {
            region: if region.is_empty() {
                level.size().area().into()
            } else {
                region
            },
            level,
        })
    }

    fn rows(text: &str) -> Option<PaintMap> {
        let row = |line: &str| {
            line.trim()
                .bytes()
                .map(Paint::from_letter)
                .collect::<Option<Vec<Paint>>>()
        };
        let rows: Vec<Vec<Paint>> = text.trim().lines().map(row).collect::<Option<_>>()?;
        let size =
            Size::checked(rows.iter().map(Vec::len).max()? as u64, rows.len() as u64).ok()?;
        let paint = |cell: Cell| rows[cell.y as usize].get(cell.x as usize).copied();
        Some(PaintMap::from_fn(size, |cell| {
            paint(cell).unwrap_or(Paint::Blank)
        }))
    }

    /// Gives new ids to the rooms whose ids a level already has, and leaves out a second start or exit.
    pub fn fit_into(&mut self, level: &Level, dice: &mut Dice) {
        let taken: FxHashSet<&Text> = level.rooms.iter().map(|room| &room.id).collect();
        let clashes = self
            .level
            .rooms
            .iter()
            .filter(|room| taken.contains(&room.id));
        let ids: FxHashMap<Text, Text> = clashes
            .map(|room| (room.id.clone(), dice.id(room.shape.kind().name())))
            .collect();
        references::change_ids(&mut self.level, &ids);
        let has = |kind| level.markers.iter().any(|marker| marker.kind == kind);
        self.level
            .markers
            .retain(|marker| !(marker.kind.is_single() && has(marker.kind.clone())));
    }

    pub(super) fn region(&self, mapping: Mapping) -> Region {
        mapping.region(&self.region)
    }

    pub(super) fn paste(&self, level: &mut Level, mapping: Mapping) {
        mapping.paint(&self.level.paint, &self.region, &mut level.paint);
        let mut piece = self.level.clone();
        cells::map_items(&mut piece, mapping, self.level.size());
        let rooms = piece.rooms.iter().cloned();
        references::keeping_checks(level, |level| level.rooms.extend(rooms));
        level.doors.extend(piece.doors.iter().cloned());
        level.markers.extend(piece.markers.iter().cloned());
        cells::settle(level);
    }
}
