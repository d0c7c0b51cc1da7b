//! A theme's folder: `theme.ron` and the sheet that it names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{BUILT_IN, Picture, Sprite, THEME_FILE, Theme, hints};
use crate::store::{self, Error, MAX_BYTES, Outline, quoted, unique_map};
use crate::words::listing;

const MAX_CELL_PX: u32 = 512;
/// A variant is a byte.
const MAX_VARIANTS: usize = 256;
/// What follows a quarter sprite's name to give drawings for one quarter of the cell only.
pub const QUARTER_SUFFIXES: [&str; 4] = [".nw", ".ne", ".sw", ".se"];

#[derive(Deserialize)]
#[serde(rename = "Theme", deny_unknown_fields)]
struct Description {
    #[serde(rename = "format")]
    _format: u32,
    sheet: String,
    cell_px: u32,
    fill: Option<(u8, u8, u8)>,
    base: Option<String>,
    #[serde(deserialize_with = "unique_map")]
    sprites: BTreeMap<String, store::AtMost<(u32, u32), MAX_VARIANTS>>,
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
    let text = store::read_plain_file(&path)
        .and_then(store::decode_text)
        .ok();
    let description = text
        .filter(|text| Outline::of(text).is_ok())
        .and_then(|text| store::from_ron(&text).ok());
    [
        Some(path),
        description.map(|Description { sheet, .. }| folder.join(sheet)),
    ]
    .into_iter()
    .flatten()
    .collect()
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

/// A drawing's name, its sprite, and its place on the sheet in quarters.
type Drawing = (String, Sprite, (u32, u32));

/// The size of a cell in a valid description, and all its drawings.
pub fn drawings(description: &str) -> Result<(u32, Vec<Drawing>), Error> {
    let Description {
        cell_px, sprites, ..
    } = store::from_ron(description)?;
    let places = sprites
        .iter()
        .flat_map(|(name, places)| places.0.iter().map(move |&place| (name, place)));
    Ok((
        cell_px,
        places
            .filter_map(|(name, place)| Some((name.clone(), sprite_named(name)?, place)))
            .collect(),
    ))
}

fn parse(
    text: &str,
    read_sheet: impl FnOnce(&str) -> Result<Picture, Error>,
) -> Result<Theme, Error> {
    let outline = Outline::of(text)?;
    store::check_format(&outline, 1)?;
    let fault = |field: &str, cause: String| outline.locate(Error::new(cause), field, None);
    if outline.items("sprites") > 5 * Sprite::ALL.len() {
        return Err(fault(
            "sprites",
            "there are more sprites than there are names for".to_owned(),
        ));
    }
    let description: Description = store::from_ron(text)?;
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
        let (width, height, mut bytes) = (self.sheet.width, self.sheet.height, 0);
        for (name, places) in &self.description.sprites {
            let fault =
                |cause: String| Err((name.as_str(), format!("sprite {}: {cause}", quoted(name))));
            let Some(sprite) = sprite_named(name) else {
                return fault(
                    "there is no such sprite; `hedgerow theme new` writes a theme with all the names".to_owned(),
                );
            };
            let end = |at: u32| {
                u64::from(at) * u64::from(self.cell_px / 2) + u64::from(self.side(sprite))
            };
            if let Some(place) = places
                .0
                .iter()
                .find(|&&(x, y)| end(x) > width.into() || end(y) > height.into())
            {
                return fault(format!(
                    "{place:?}, counted in quarters, is not wholly on the sheet"
                ));
            }
            bytes += places.0.len() as u64 * u64::from(self.side(sprite)).pow(2) * 4;
            match places.0.len() {
                0 => {
                    return fault(
                        "it has no drawing; leave it out to use that of the base theme".to_owned(),
                    );
                }
                _ if bytes > MAX_BYTES => {
                    return fault(
                        "the drawings add up to more than the limit of 256 MiB".to_owned(),
                    );
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn own(&self, sprite: Sprite, suffix: &str) -> Option<Vec<Picture>> {
        let (side, quarter) = (self.side(sprite), self.cell_px / 2);
        let places = self
            .description
            .sprites
            .get(&format!("{}{suffix}", sprite.name()))?;
        Some(
            places
                .0
                .iter()
                .map(|&(x, y)| self.sheet.cropped(x * quarter, y * quarter, side, side))
                .collect(),
        )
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
