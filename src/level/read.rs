//! From a level's text to a valid [`Level`].
//!
//! The text is parsed once into [`LevelFile`], whose lists hold their own limits. What is wrong only in view of the
//! whole is a [`Fault`] of some field or item, whose line is then looked up.

use std::path::Path;
use std::str::FromStr;

use serde::Deserialize;

use super::limits::{self, checked_size};
use super::{
    Connect, DoorOdds, DoorOverride, FORMAT, Fault, Level, List, Marker, Paint, PaintMap, Room,
    Star, Text,
};
use crate::chance::{Chance, Offset};
use crate::grid::Size;
use crate::store::{self, Error, Notation, Version, whole};

#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct LevelFile {
    #[serde(rename = "format")]
    _format: Version<FORMAT>,
    name: Option<Text>,
    #[serde(deserialize_with = "whole")]
    size: (i64, i64),
    #[serde(default, deserialize_with = "whole")]
    seed: u32,
    #[serde(default, deserialize_with = "whole")]
    decor_seed: u32,
    theme: Option<Text>,
    flowers: Option<Chance>,
    #[serde(default, deserialize_with = "whole")]
    offset: Offset,
    #[serde(default)]
    connect: Connect,
    #[serde(default, deserialize_with = "whole")]
    extra_links: u32,
    #[serde(default)]
    door_odds: DoorOdds,
    #[serde(default)]
    rooms: List<Room>,
    #[serde(default)]
    doors: List<DoorOverride>,
    #[serde(default, deserialize_with = "limits::markers")]
    markers: List<Marker>,
    #[serde(default)]
    checks: List<String>,
    #[serde(default)]
    stars: List<Star>,
    #[serde(default, deserialize_with = "limits::rows")]
    paint: Vec<String>,
}

impl Level {
    /// Reads a level file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is not a valid level, is of a newer format, or is past a limit.
    pub fn load(path: impl AsRef<Path>) -> Result<Level, Error> {
        let path = path.as_ref();
        store::read_text(path)?
            .parse()
            .map_err(|error: Error| error.in_file(path))
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Level, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let file: LevelFile =
            store::from_ron(text).map_err(|error| Notation::Ron.explain(text, error, FORMAT))?;
        file.into_level().map_err(|fault| {
            Notation::Ron.locate(text, Error::new(fault.cause), fault.field, fault.item)
        })
    }
}

impl LevelFile {
    fn into_level(self) -> Result<Level, Fault> {
        let mut level = Level::painted(read_paint(&self.paint, checked_size(self.size)?)?);
        level.name = self.name.unwrap_or(level.name);
        level.seed = self.seed;
        level.looks.theme = self.theme.unwrap_or(level.looks.theme);
        level.looks.decor.seed = self.decor_seed;
        level.looks.decor.flowers = self.flowers.unwrap_or(level.looks.decor.flowers);
        level.looks.decor.offset = self.offset;
        level.connect = self.connect;
        level.extra_links = self.extra_links;
        level.door_odds = self.door_odds;
        level.rooms = self.rooms;
        level.doors = self.doors;
        level.markers = self.markers;
        level.checks = self.checks;
        level.stars = self.stars;
        level.validate()?;
        Ok(level)
    }
}

fn read_paint(rows: &[String], size: Size) -> Result<PaintMap, Fault> {
    let fault = |item, cause| Fault {
        field: "paint",
        item,
        cause,
    };
    let mut paint = PaintMap::filled(size, Paint::Blank);
    if !rows.is_empty() && rows.len() != size.height as usize {
        return Err(fault(
            None,
            format!(
                "there are {} rows of paint, but the map is {size}",
                rows.len()
            ),
        ));
    }
    for (y, row) in rows.iter().enumerate() {
        if let Some(x) = row
            .bytes()
            .position(|letter| Paint::from_letter(letter).is_none())
        {
            let letter = row[x..].chars().next().unwrap_or_default();
            return Err(fault(
                Some(y),
                format!("{letter:?} at ({x}, {y}) is not a paint; the paints are _ . # ="),
            ));
        }
        if row.len() != size.width as usize {
            return Err(fault(
                Some(y),
                format!(
                    "paint row {y} has {} cells, but the map is {size}",
                    row.len()
                ),
            ));
        }
        for (cell, letter) in paint.row_mut(y as i32).iter_mut().zip(row.bytes()) {
            *cell = Paint::from_letter(letter).unwrap_or(Paint::Blank);
        }
    }
    Ok(paint)
}
