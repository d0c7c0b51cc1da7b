//! A theme's folder: `theme.ron` and the sheet that it names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_with::rust::maps_duplicate_key_is_error;

use super::{BUILT_IN, Picture, Sprite, THEME_FILE, Theme, hints};
use crate::store::{self, AtMost, Error, MAX_BYTES, Notation, Version, Whole, quoted, whole};
use crate::words::listing;

const FORMAT: u32 = 1;
const MAX_CELL_PX: u32 = 512;
/// A variant is a byte.
const MAX_VARIANTS: usize = 256;
/// What follows a quarter sprite's name to give drawings for one quarter of the cell only.
pub const QUARTER_SUFFIXES: [&str; 4] = [".nw", ".ne", ".sw", ".se"];

#[derive(Deserialize)]
#[serde(rename = "Theme", deny_unknown_fields)]
struct Description {
    #[serde(rename = "format")]
    _format: Version<FORMAT>,
    sheet: String,
    #[serde(deserialize_with = "whole")]
    cell_px: u32,
    #[serde(default, deserialize_with = "whole")]
    fill: Option<(u8, u8, u8)>,
    base: Option<String>,
    #[serde(with = "maps_duplicate_key_is_error")]
    sprites: BTreeMap<SpriteKey, AtMost<Whole<Place>, MAX_VARIANTS>>,
}

/// A drawing's top left on the sheet, in quarters.
type Place = (u32, u32);

/// A key of `sprites`. Only known names are read, which keeps that map small.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
struct SpriteKey {
    /// With its quarter's suffix, if it has one.
    name: String,
    sprite: Sprite,
}

impl TryFrom<String> for SpriteKey {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match sprite_named(&name) {
            Some(sprite) => Ok(Self { name, sprite }),
            None => Err(format!(
                "sprite {}: there is no such sprite; `hedgerow theme new` writes a theme with all the names",
                quoted(&name)
            )),
        }
    }
}

impl Description {
    fn parse(text: &str) -> Result<Self, Error> {
        store::from_ron(text).map_err(|error| Notation::Ron.explain(text, error, FORMAT))
    }
}

pub fn load(folder: &Path) -> Result<Theme, Error> {
    let path = folder.join(THEME_FILE);
    if !path.is_file() {
        let built_in = listing(BUILT_IN.map(|theme| theme.0));
        return Err(Error::new(format!(
            "there is no theme here: it has no {THEME_FILE}; the built-in themes are {built_in}"
        ))
        .in_file(folder));
    }
    let read_sheet = |name: &str| {
        let path = folder.join(name);
        store::read_plain_file(&path)
            .and_then(|bytes| Picture::from_png(&bytes))
            .map_err(|error| error.in_file(&path))
    };
    parse(&store::read_text(&path)?, read_sheet).map_err(|error| error.in_file(&path))
}

/// The files that a theme in a folder is read from, as far as that can be told.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let path = folder.join(THEME_FILE);
    let description = store::read_plain_file(&path)
        .and_then(store::decode_text)
        .and_then(|text| Description::parse(&text));
    let mut files = vec![path];
    if let Ok(description) = description {
        files.push(folder.join(description.sheet));
    }
    files
}

pub fn from_bytes(description: &str, sheet: &[u8]) -> Result<Theme, Error> {
    parse(description, |_| Picture::from_png(sheet))
}

fn sprite_named(name: &str) -> Option<Sprite> {
    let plain = QUARTER_SUFFIXES
        .iter()
        .find_map(|suffix| name.strip_suffix(suffix));
    Sprite::themed().find(|sprite| {
        sprite.name() == plain.unwrap_or(name) && (plain.is_none() || sprite.quarters() == 1)
    })
}

/// A drawing's name, its sprite, and its place.
type Drawing = (String, Sprite, Place);

/// The size of a cell in a valid description, and all its drawings.
pub fn drawings(text: &str) -> Result<(u32, Vec<Drawing>), Error> {
    let description = Description::parse(text)?;
    let mut drawings = Vec::new();
    for (key, places) in &description.sprites {
        for &Whole(place) in &places.0 {
            drawings.push((key.name.clone(), key.sprite, place));
        }
    }
    Ok((description.cell_px, drawings))
}

fn parse(
    text: &str,
    read_sheet: impl FnOnce(&str) -> Result<Picture, Error>,
) -> Result<Theme, Error> {
    let description = Description::parse(text)?;
    let fault =
        |field: &str, cause: String| Notation::Ron.locate(text, Error::new(cause), field, None);
    if !(1..=MAX_CELL_PX).contains(&description.cell_px) {
        return Err(fault(
            "cell_px",
            format!(
                "cell_px is {}, and the limit is 1 to {MAX_CELL_PX}",
                description.cell_px
            ),
        ));
    }
    let base = description.base.as_deref().unwrap_or(BUILT_IN[0].0);
    let base = BUILT_IN.iter().position(|theme| theme.0 == base);
    let base = base.ok_or_else(|| {
        fault(
            "base",
            format!(
                "the base must be one of {}",
                listing(BUILT_IN.map(|theme| theme.0))
            ),
        )
    })?;
    let mut sheet = read_sheet(&description.sheet)?;
    let scale = 1 + description.cell_px % 2;
    if scale > 1 {
        if sheet.bytes().len() as u64 > MAX_BYTES / 4 {
            return Err(fault(
                "cell_px",
                "an odd cell_px doubles the sheet, which passes the limit of 256 MiB".to_owned(),
            ));
        }
        sheet = sheet.resized(2 * sheet.width, 2 * sheet.height);
    }
    let cutter = Cutter {
        sheet,
        cell_px: description.cell_px * scale,
        description: &description,
        base,
    };
    cutter.check().map_err(|(name, cause)| {
        Error::new(cause).at_offset(text, text.find(&quoted(name).to_string()).unwrap_or(0))
    })?;
    Ok(cutter.cut())
}

struct Cutter<'a> {
    sheet: Picture,
    cell_px: u32,
    description: &'a Description,
    base: usize,
}

impl Cutter<'_> {
    fn side(&self, sprite: Sprite) -> u32 {
        sprite.quarters() * self.cell_px / 2
    }

    fn check(&self) -> Result<(), (&str, String)> {
        let mut bytes = 0;
        for (key, places) in &self.description.sprites {
            let fault = |cause: &str| {
                let cause = format!("sprite {}: {cause}", quoted(&key.name));
                Err((key.name.as_str(), cause))
            };
            if places.0.is_empty() {
                return fault("it has no drawing; leave it out to use that of the base theme");
            }
            let side = u64::from(self.side(key.sprite));
            let end = |at: u32| u64::from(at) * u64::from(self.cell_px / 2) + side;
            for &Whole((x, y)) in &places.0 {
                if end(x) > self.sheet.width.into() || end(y) > self.sheet.height.into() {
                    return fault(&format!(
                        "({x}, {y}), counted in quarters, is not wholly on the sheet"
                    ));
                }
                bytes += side * side * 4;
            }
            if bytes > MAX_BYTES {
                return fault("the drawings add up to more than the limit of 256 MiB");
            }
        }
        Ok(())
    }

    fn own(&self, sprite: Sprite, suffix: &str) -> Option<Vec<Picture>> {
        let side = self.side(sprite);
        let quarter = self.cell_px / 2;
        let name = format!("{}{suffix}", sprite.name());
        let places = self.description.sprites.get(&SpriteKey { name, sprite })?;
        let crop = |&Whole((x, y)): &Whole<Place>| {
            self.sheet.cropped(x * quarter, y * quarter, side, side)
        };
        Some(places.0.iter().map(crop).collect())
    }

    fn borrowed(&self, sprite: Sprite) -> Vec<Picture> {
        let resize = |drawing: &Picture| drawing.resized(self.side(sprite), self.side(sprite));
        if sprite >= Sprite::HintWall {
            return hints::drawings(sprite).iter().map(resize).collect();
        }
        let base = Theme::built_in(self.base);
        base.drawings[base.variants[sprite as usize][0].clone()]
            .iter()
            .map(resize)
            .collect()
    }

    fn cut(&self) -> Theme {
        let (red, green, blue) = self.description.fill.unwrap_or((128, 128, 128));
        let mut drawings = Vec::new();
        let mut add = |more: Vec<Picture>| {
            let start = drawings.len();
            drawings.extend(more);
            start..drawings.len()
        };
        let variants = Sprite::ALL.iter().map(|&sprite| {
            let anywhere = add(self
                .own(sprite, "")
                .unwrap_or_else(|| self.borrowed(sprite)));
            QUARTER_SUFFIXES
                .map(|suffix| self.own(sprite, suffix).map_or(anywhere.clone(), &mut add))
        });
        Theme {
            cell_px: self.cell_px,
            fill: [red, green, blue, 255],
            variants: variants.collect(),
            drawings,
        }
    }
}
