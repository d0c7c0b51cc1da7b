//! What a `theme.ron` says: where on its sheet each drawing lies.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_with::rust::maps_duplicate_key_is_error;

use super::{GROUND_PIECES, Sprite, piece_name};
use hedgerow_core::store::{
    self, AtMost, Error, Notation, Version, Whole, quoted, read_optional_path, unique_map, whole,
};
use hedgerow_core::words::listing;

/// The newest version of the file.
pub const THEME_VERSION: u32 = 3;
/// A variant is a byte.
const MAX_VARIANTS: usize = 256;
/// What follows a quarter sprite's name to give drawings for one quarter of the cell only.
pub const QUARTER_SUFFIXES: [&str; 4] = [".nw", ".ne", ".sw", ".se"];

/// A drawing's top left on the sheet, in quarters.
pub type Place = (u32, u32);
pub type Places = AtMost<Whole<Place>, MAX_VARIANTS>;

#[derive(Deserialize)]
#[serde(rename = "Theme", deny_unknown_fields)]
pub struct Description {
    pub format: Version<THEME_VERSION>,
    /// A theme that is all rules has none.
    #[serde(default, deserialize_with = "read_optional_path")]
    pub sheet: Option<String>,
    #[serde(deserialize_with = "whole")]
    pub cell_px: u32,
    #[serde(default, deserialize_with = "whole")]
    pub fill: Option<(u8, u8, u8)>,
    #[serde(default, deserialize_with = "whole")]
    pub darkness: Option<(u8, u8, u8)>,
    pub base: Option<String>,
    #[serde(default, with = "maps_duplicate_key_is_error")]
    pub sprites: BTreeMap<SpriteKey, Places>,
    #[serde(default, deserialize_with = "unique_map")]
    pub grounds: BTreeMap<String, Pieces>,
    #[serde(default, deserialize_with = "unique_map")]
    pub things: BTreeMap<String, ThingPlaces>,
}

#[derive(Deserialize)]
#[serde(transparent)]
pub struct Pieces(#[serde(with = "maps_duplicate_key_is_error")] pub BTreeMap<PieceKey, Places>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThingPlaces {
    pub at: Places,
    pub turned: Option<Places>,
    #[serde(default = "one_cell", deserialize_with = "whole")]
    pub size: (u8, u8),
    #[serde(default, deserialize_with = "whole")]
    pub margin: u8,
    #[serde(default)]
    pub animated: bool,
}

fn one_cell() -> (u8, u8) {
    (1, 1)
}

/// A key of `sprites`. Only known names are read, which keeps that map small.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
pub struct SpriteKey {
    pub sprite: Sprite,
    pub suffix: Suffix,
}

/// One of [`QUARTER_SUFFIXES`], or nothing.
type Suffix = &'static str;

fn split_suffix(name: &str) -> (&str, Suffix) {
    let mut suffixes = QUARTER_SUFFIXES.into_iter();
    let found = suffixes.find_map(|suffix| Some((name.strip_suffix(suffix)?, suffix)));
    found.unwrap_or((name, ""))
}

impl TryFrom<String> for SpriteKey {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let (plain, suffix) = split_suffix(&name);
        let fits = |sprite: &Sprite| suffix.is_empty() || sprite.quarters() == 1;
        match Sprite::themed().find(|sprite| sprite.name() == plain && fits(sprite)) {
            Some(sprite) => Ok(Self { sprite, suffix }),
            None => Err(format!(
                "sprite {}: there is no such sprite; `hedgerow theme new` writes a theme with all the names",
                quoted(&name)
            )),
        }
    }
}

/// A key of one of the `grounds`.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
pub struct PieceKey(pub SpriteKey);

impl TryFrom<String> for PieceKey {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let (plain, suffix) = split_suffix(&name);
        let mut pieces = GROUND_PIECES.into_iter();
        match pieces.find(|&piece| piece_name(piece) == plain) {
            Some(sprite) => Ok(Self(SpriteKey { sprite, suffix })),
            None => Err(format!(
                "a ground has no piece {}; its pieces are {}",
                quoted(&name),
                listing(GROUND_PIECES.map(piece_name))
            )),
        }
    }
}

/// The drawings that a description lists under one name.
pub struct NamedDrawings<'a> {
    /// `sprite`, `ground` or `thing`.
    pub kind: &'static str,
    /// Its key in the description's map of that kind.
    pub name: String,
    /// What it is, within a ground.
    pub piece: Option<String>,
    /// The width and height of a drawing, in quarters.
    pub quarters: (u32, u32),
    pub places: &'a [Whole<Place>],
}

impl ThingPlaces {
    pub fn quarters(&self) -> (u32, u32) {
        let side = |cells: u8| 2 * (u32::from(cells) + u32::from(self.margin));
        (side(self.size.0), side(self.size.1))
    }
}

impl Description {
    pub fn parse(text: &str) -> Result<Self, Error> {
        store::from_ron(text).map_err(|error| Notation::Ron.explain(text, error, THEME_VERSION))
    }

    pub fn entries(&self) -> Vec<NamedDrawings<'_>> {
        let mut entries = Vec::new();
        for (key, places) in &self.sprites {
            entries.push(NamedDrawings {
                kind: "sprite",
                name: format!("{}{}", key.sprite.name(), key.suffix),
                piece: None,
                quarters: (key.sprite.quarters(), key.sprite.quarters()),
                places: &places.0,
            });
        }
        for (name, pieces) in &self.grounds {
            for (PieceKey(key), places) in &pieces.0 {
                entries.push(NamedDrawings {
                    kind: "ground",
                    name: name.clone(),
                    piece: Some(format!("{}{}", piece_name(key.sprite), key.suffix)),
                    quarters: (1, 1),
                    places: &places.0,
                });
            }
        }
        for (name, thing) in &self.things {
            let (width, height) = thing.quarters();
            let turned = thing
                .turned
                .as_ref()
                .map(|turned| (turned, (height, width)));
            for (places, quarters) in [(&thing.at, (width, height))].into_iter().chain(turned) {
                entries.push(NamedDrawings {
                    kind: "thing",
                    name: name.clone(),
                    piece: None,
                    quarters,
                    places: &places.0,
                });
            }
        }
        entries
    }
}

/// The name of the file that describes a theme's sheet.
pub const THEME_FILE: &str = "theme.ron";
