//! The terrains of a Tiled tileset, or of all the tilesets of a map.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::description::Description;
use super::external::Externals;
use super::wang_file::{WangFile, WangSet};
use super::{json, xml};
use crate::read::json::{Integer, Real};
use crate::read::source::file_beside;
use crate::read::terrains::{
    Look, MAX_SET_TILES, MAX_SETS, Pictures, Place, Set, SetTile, TerrainSets, weight_of,
};
use crate::read::xml::Xml;
use hedgerow_art::theme::{Joins, MAX_FRAMES};
use hedgerow_core::level::Flips;
use hedgerow_core::store::{AtMost, Error, Files, Notation, quoted};

/// Takes a tileset or a map, in either notation.
pub fn terrain_sets(files: &dyn Files, text: &str, path: &Path) -> Result<TerrainSets, Error> {
    let mut found = Found {
        files,
        sets: Vec::new(),
        pictures: Pictures::default(),
    };
    let is_json = text.trim_start().starts_with('{');
    let is_map = if is_json {
        let survey = Notation::Json.survey(text);
        if let Some(fault) = survey.fault {
            return Err(fault);
        }
        if survey.has("jsonVersion") || survey.has("layerInstances") {
            return Err(Error::new(
                "this is an LDtk file, which has rules and no terrains; a new theme can be made of those",
            ));
        }
        survey.has("layers")
    } else {
        Xml::open(text, text)?.1.name() == "map"
    };
    if !is_map {
        found.add(text, None, path)?;
        let cause = "this Tiled tileset has no terrain set; give it one in Tiled, or take its picture with a layout";
        return TerrainSets::of(found.sets, found.pictures).ok_or_else(|| Error::new(cause));
    }
    let map = if is_json {
        json::map_file(text)?
    } else {
        xml::map_file(text)?
    };
    map.check().map_err(Error::new)?;
    let mut externals = Externals::beside(files, path);
    for used in &map.tilesets {
        let Some(name) = &used.file else {
            found.add(text, Some(used.place), path)?;
            continue;
        };
        if let Some(text) = externals.read("tileset", name, |text| Ok(text.to_owned()))? {
            let home = file_beside(path, name);
            found
                .add(&text, None, &home)
                .map_err(|error| error.in_file(&home))?;
        }
    }
    TerrainSets::of(found.sets, found.pictures).ok_or_else(|| {
        let missing = externals.missing().map(|note| format!(", and {note}"));
        Error::new(format!(
            "no tileset of this Tiled map has a terrain set{}",
            missing.unwrap_or_default()
        ))
    })
}

struct Found<'a> {
    files: &'a dyn Files,
    sets: Vec<Set>,
    pictures: Pictures,
}

/// What terrains need of the data that a [`Description`] keeps of a tile.
#[derive(Default, Deserialize)]
#[serde(default)]
struct TileFields {
    probability: Option<Real>,
    animation: AtMost<FrameFields, MAX_FRAMES>,
}

#[derive(Deserialize)]
struct FrameFields {
    tileid: Integer,
    duration: Integer,
}

impl Found<'_> {
    /// Adds the sets of the tileset at a place in a file, or of the one that is the whole file.
    fn add(&mut self, file: &str, place: Option<&str>, home: &Path) -> Result<(), Error> {
        let describe = || {
            place.map_or_else(
                || Description::of_file(file),
                |at| Description::at(file, at),
            )
        };
        let wang = WangFile::at(file, place.unwrap_or(file.trim_start()))?;
        if wang.sets.is_empty() && place.is_some() {
            return Ok(());
        }
        let description = describe()?;
        let mut known = FxHashMap::<u32, SetTile>::default();
        for own in &wang.sets {
            let tile_count = self.sets.iter().map(|set| set.tiles.len()).sum::<usize>();
            if self.sets.len() == MAX_SETS || tile_count + own.tiles.len() > MAX_SET_TILES {
                return Err(Error::new(
                    "there are more terrain sets than the limit of 1,000, or more than 100,000 tiles in them",
                ));
            }
            let mut tiles = Vec::new();
            for &(id, flips, colours) in &own.tiles {
                let tile = match known.get(&id) {
                    Some(tile) => tile.clone(),
                    None => self.tile(&description, &wang, id, home)?,
                };
                known.insert(id, tile.clone());
                let look = Look { flips, ..tile.look };
                tiles.push(SetTile {
                    look,
                    colours,
                    ..tile
                });
            }
            let is_taken = self.sets.iter().any(|set| set.name == own.name);
            self.sets.push(Set {
                name: match is_taken {
                    true => format!("{} of {}", own.name, description.name),
                    false => own.name.clone(),
                },
                joins: joins_of(own),
                colours: own.colours.clone(),
                tiles,
                turns: turns_of(wang.transformations),
            });
        }
        Ok(())
    }

    /// A tile without its colours.
    fn tile(
        &mut self,
        description: &Description,
        wang: &WangFile,
        id: u32,
        home: &Path,
    ) -> Result<SetTile, Error> {
        let data = description.tiles.get(&id).map_or("{}", |text| text);
        let fields: TileFields = serde_json::from_str(data).map_err(|_| {
            Error::new(format!(
                "the tile {id} of {} has odds or frames that cannot be read, or more frames than the limit of 256", quoted(&description.name)
            ))
        })?;
        let mut place_of = |id| self.place(description, wang.columns, id, home);
        let mut frames = Vec::new();
        for frame in fields.animation.0 {
            frames.push((
                place_of(length(frame.tileid.0))?,
                length(frame.duration.0.max(1)),
            ));
        }
        Ok(SetTile {
            look: Look::plain(place_of(id)?),
            frames: Arc::from(frames),
            weight: weight_of(fields.probability.map_or(1.0, |odds| odds.0)),
            colours: [0; 8],
            middle: None,
        })
    }

    fn place(
        &mut self,
        description: &Description,
        columns: Option<u32>,
        id: u32,
        home: &Path,
    ) -> Result<Place, Error> {
        let mut read = |name| {
            self.pictures
                .add(self.files, file_beside(home, name), description.clear)
        };
        let Some(sheet) = &description.sheet else {
            let lacking = || {
                Error::new(format!(
                    "the tile {id} of {} has no picture",
                    quoted(&description.name)
                ))
            };
            let own = description.pictures.get(&id).ok_or_else(lacking)?;
            let picture = read(&own.file)?;
            let whole = self.pictures.size(picture);
            let [x, y, width, height] = own.part.map(|px| px.map(length));
            return Ok(Place {
                picture,
                at: (x.unwrap_or(0), y.unwrap_or(0)),
                size: (width.unwrap_or(whole.0), height.unwrap_or(whole.1)),
            });
        };
        let picture = read(sheet)?;
        let [width, height] = description.tile_px.map(length);
        let (margin, spacing) = (length(description.margin), length(description.spacing));
        let stride = |side: u32| side.saturating_add(spacing).max(1);
        let room = self.pictures.size(picture).0.saturating_sub(margin);
        let columns = columns.filter(|&columns| columns > 0);
        let columns = columns
            .unwrap_or(room.saturating_add(spacing) / stride(width))
            .max(1);
        let pixel = |tiles: u32, side| tiles.saturating_mul(stride(side)).saturating_add(margin);
        Ok(Place {
            picture,
            at: (pixel(id % columns, width), pixel(id / columns, height)),
            size: (width, height),
        })
    }
}

/// A number that cannot be a length becomes one that is on no picture.
fn length(number: i64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

fn joins_of(set: &WangSet) -> Joins {
    let uses = |first: usize| {
        let mut tiles = set.tiles.iter();
        tiles.any(|(.., colours)| {
            colours
                .iter()
                .skip(first)
                .step_by(2)
                .any(|&colour| colour != 0)
        })
    };
    match set.kind.as_str() {
        "corner" => Joins::Corners,
        "edge" => Joins::Sides,
        "mixed" if uses(0) => Joins::Blob,
        _ if !uses(0) => Joins::Corners,
        _ if !uses(1) => Joins::Sides,
        _ => Joins::Blob,
    }
}

/// A rotation is an even number of flips, and with one flip besides, every way can be reached.
fn turns_of([across, down, rotates]: [bool; 3]) -> Vec<Flips> {
    let all = (1..8_u8).map(|bits| {
        (
            bits,
            Flips::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0),
        )
    });
    let allowed = all.filter(|&(bits, flips)| match rotates {
        true => across || down || bits.count_ones() == 2,
        false => !flips.diagonal && (across || !flips.horizontal) && (down || !flips.vertical),
    });
    allowed.map(|(_, flips)| flips).collect()
}
