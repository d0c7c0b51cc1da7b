//! From a level's text to a valid [`Level`].
//!
//! The text is parsed once into [`LevelFile`], whose lists hold their own limits. What is wrong only in view of the
//! whole is a [`Fault`] of some field or item, whose line is then looked up.

use std::path::Path;
use std::str::FromStr;

use serde::Deserialize;

use super::ground_layer::GroundRows;
use super::limits::{self, checked_size};
use super::{
    Connect, Definitions, DoorOdds, DoorOverride, Fault, Graph, Ground, LEVEL_VERSION, Layers,
    Level, Link, List, Looks, Marker, MarkerType, Paint, PaintMap, Patch, Prefab, Rename, Room,
    Settings, Star, Text, Used,
};
use crate::chance::{Chance, Offset};
use crate::grid::Size;
use crate::store::{self, Error, Files, NoFiles, Notation, Version, whole};

#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct LevelFile {
    /// Each version has only added fields, whose defaults give the maps of the versions before it.
    #[serde(rename = "format")]
    _format: Version<LEVEL_VERSION>,
    #[serde(default)]
    name: Text,
    #[serde(default, deserialize_with = "whole")]
    size: Option<(i64, i64)>,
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
    #[serde(default, deserialize_with = "whole")]
    corridor_width: Option<u32>,
    #[serde(default = "super::one", deserialize_with = "whole")]
    door_width: u32,
    #[serde(default)]
    vary_prefabs: bool,
    next: Option<Text>,
    #[serde(default, deserialize_with = "limits::texts")]
    uses: Vec<Text>,
    #[serde(default, deserialize_with = "limits::definitions")]
    grounds: List<Ground>,
    #[serde(default, deserialize_with = "limits::marker_types")]
    marker_types: List<MarkerType>,
    #[serde(default, deserialize_with = "limits::prefabs")]
    prefabs: List<Prefab>,
    #[serde(default, deserialize_with = "limits::definitions")]
    renamed: List<Rename>,
    #[serde(default, deserialize_with = "limits::rooms")]
    rooms: List<Room>,
    #[serde(default, deserialize_with = "limits::definitions")]
    links: List<Link>,
    #[serde(default)]
    doors: List<DoorOverride>,
    #[serde(default, deserialize_with = "limits::definitions")]
    patches: List<Patch>,
    #[serde(default, deserialize_with = "limits::markers")]
    markers: List<Marker>,
    #[serde(default)]
    checks: List<String>,
    #[serde(default)]
    stars: List<Star>,
    #[serde(default, deserialize_with = "limits::rows")]
    paint: Vec<String>,
    #[serde(default)]
    ground: GroundRows,
}

impl Level {
    /// Reads a level file or the first level of a zip, and the kits that it uses.
    ///
    /// # Errors
    ///
    /// If the file or one of its kits cannot be read, is not a valid level, is of a newer format, or is past a limit.
    pub fn load(files: &dyn Files, path: impl AsRef<Path>) -> Result<Level, Error> {
        let path = &store::level_at(files, path.as_ref())?;
        Self::parse_at(files, &store::read_text(files, path)?, Some(path))
            .map_err(|error| error.in_file(path))
    }

    /// Reads the text of a level that lies in `file`, or nowhere, and refuses it unless its kits have all it names.
    pub fn parse_at(files: &dyn Files, text: &str, file: Option<&Path>) -> Result<Level, Error> {
        let mut level = Self::parse_unresolved(text)?;
        if level.needs_resolving() {
            level.resolve_uses(files, file, &|_| None);
        }
        match level.unresolved().into_iter().next() {
            Some(fault) => Err(located(fault, text)),
            None => Ok(level),
        }
    }

    /// Reads a level without its kits. The editor goes on with [`Level::resolve_uses`] and [`Level::unresolved`].
    pub fn parse_unresolved(text: &str) -> Result<Level, Error> {
        let text = without_mark(text);
        let file: LevelFile = store::from_ron(text)
            .map_err(|error| Notation::Ron.explain(text, error, LEVEL_VERSION))?;
        file.into_level().map_err(|fault| located(fault, text))
    }
}

/// Text may use the built-in kits, but no file: it has no folder to find one from.
impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Level, Error> {
        Self::parse_at(&NoFiles, text, None)
    }
}

fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

fn located(fault: Fault, text: &str) -> Error {
    Notation::Ron.locate(
        without_mark(text),
        Error::new(fault.cause),
        fault.field,
        fault.item,
    )
}

impl LevelFile {
    fn into_level(self) -> Result<Level, Fault> {
        let size = match self.size {
            Some(size) => checked_size(size)?,
            None if self.paint.is_empty() => Level::KIT_SIZE,
            None => return Err(missing_size()),
        };
        let mut looks = Looks::default();
        looks.theme = self.theme.unwrap_or(looks.theme);
        looks.decor.seed = self.decor_seed;
        looks.decor.flowers = self.flowers.unwrap_or(looks.decor.flowers);
        looks.decor.offset = self.offset;
        let level = Level {
            settings: Settings {
                name: self.name,
                seed: self.seed,
                looks,
                connect: self.connect,
                extra_links: self.extra_links,
                door_odds: self.door_odds,
                corridor_width: self.corridor_width,
                door_width: self.door_width,
                vary_prefabs: self.vary_prefabs,
                next: self.next,
                uses: self.uses,
            },
            graph: Graph {
                rooms: self.rooms,
                links: self.links,
                doors: self.doors,
                patches: self.patches,
                markers: self.markers,
            },
            layers: Layers {
                paint: read_paint(&self.paint, size)?,
                ground: self
                    .ground
                    .into_layer(size)
                    .map_err(|cause| Fault::of_field("ground", cause))?,
                signs: Default::default(),
            },
            definitions: Definitions {
                prefabs: self.prefabs,
                grounds: self.grounds,
                marker_types: self.marker_types,
            },
            renamed: self.renamed,
            checks: self.checks,
            stars: self.stars,
            used: Used::default(),
        };
        if self.size.is_none() && !level.has_empty_map() {
            return Err(missing_size());
        }
        level.validate()?;
        Ok(level)
    }
}

fn missing_size() -> Fault {
    let cause =
        "the field `size` is missing; only a kit, which has nothing on its map, can do without";
    Fault::of_field("format", cause)
}

fn read_paint(rows: &[String], size: Size) -> Result<PaintMap, Fault> {
    if !rows.is_empty() && rows.len() != size.height as usize {
        let cause = format!(
            "there are {} rows of paint, but the map is {size}",
            rows.len()
        );
        return Err(Fault::of_field("paint", cause));
    }
    let mut paint = PaintMap::filled(size, Paint::Blank);
    for (y, row) in rows.iter().enumerate() {
        if let Some(x) = row
            .bytes()
            .position(|letter| Paint::from_letter(letter).is_none())
        {
            let letter = row[x..].chars().next().unwrap_or_default();
            let cause = format!("{letter:?} at ({x}, {y}) is not a paint; the paints are _ . # =");
            return Err(Fault::of_item("paint", y, cause));
        }
        if row.len() != size.width as usize {
            let cause = format!(
                "paint row {y} has {} cells, but the map is {size}",
                row.len()
            );
            return Err(Fault::of_item("paint", y, cause));
        }
        for (cell, letter) in paint.row_mut(y as i32).iter_mut().zip(row.bytes()) {
            *cell = Paint::from_letter(letter).unwrap_or(Paint::Blank);
        }
    }
    Ok(paint)
}
