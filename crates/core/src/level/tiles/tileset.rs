//! A copy of what a user's tileset says: where its tiles lie, and what its file knows of them.
//!
//! The copy is all that generation and exports need, so games need no reader of Tiled's or LDtk's files.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::grid::{Area, Cell, Size};
use crate::level::limits::{self, Budget};
use crate::level::list::List;
use crate::level::syntax::{Fields, colour, list, pair};
use crate::level::values::{Colour, Text};
use crate::store::{quoted, read_optional_path, read_path, whole};

/// The longest side of a tile, and the farthest that one is drawn from its cell.
pub const MAX_TILE_PX: u32 = 4096;
/// The most tiles in a tileset.
pub const MAX_TILES: u32 = 1 << 20;
/// Stands before the name of a built-in theme, in the place of a picture's path.
const BUILT_IN: &str = "built-in:";
/// The longest side of a sheet.
const MAX_SHEET_PX: u32 = 1 << 16;

/// Its paths lead from the folder of the file that lists it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Tileset {
    /// What tiles call it: one word, from [`Tileset::name_for`].
    pub name: Text,
    /// The `.tsx`, `.tsj` or LDtk project that it is a copy from. A bare picture has none, nor has a tileset that
    /// lay inside a map.
    #[serde(default, deserialize_with = "read_optional_path")]
    pub file: Option<Text>,
    #[serde(deserialize_with = "whole")]
    pub tile_px: (u32, u32),
    /// How far all of its tiles are drawn from their places, in pixels.
    #[serde(default, deserialize_with = "whole")]
    pub offset: (i32, i32),
    /// Tiled's word for the point of a tile object that its position gives, such as `center`.
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        serialize_with = "bare"
    )]
    pub object_alignment: Option<Text>,
    /// The picture that its tiles are cut from, unless each has one of its own.
    #[serde(default)]
    pub sheet: Option<TileSheet>,
    /// The tiles that have a picture of their own, by rising id.
    #[serde(default, deserialize_with = "limits::items")]
    pub pictures: Vec<TilePicture>,
    /// The first and last id of each run of tiles that nothing shows through, in rising order.
    #[serde(default, deserialize_with = "limits::items")]
    pub opaque: Vec<(u32, u32)>,
    /// What its file says of single tiles: classes, properties, animations and collision shapes. Each item is one
    /// object of the list `tiles` in Tiled's JSON.
    #[serde(default, deserialize_with = "limits::items")]
    pub tiles: Vec<Text>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct TileSheet {
    #[serde(deserialize_with = "read_path")]
    pub picture: Text,
    /// The picture's size when the ids were given. A picture of another width would number its tiles otherwise.
    #[serde(deserialize_with = "whole")]
    pub size: (u32, u32),
    #[serde(default, deserialize_with = "whole")]
    pub margin: u32,
    #[serde(default, deserialize_with = "whole")]
    pub spacing: u32,
    /// The colour that stands for no colour.
    #[serde(default, deserialize_with = "whole")]
    pub clear: Option<Colour>,
    /// Whether a tile that the picture's edge cuts off has an id, as it has in LDtk and has not in Tiled.
    #[serde(default)]
    pub counts_cut_tiles: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct TilePicture {
    #[serde(deserialize_with = "whole")]
    pub id: u32,
    #[serde(deserialize_with = "read_path")]
    pub picture: Text,
    /// Where the tile begins on its picture.
    #[serde(default, deserialize_with = "whole")]
    pub at: (u32, u32),
    #[serde(deserialize_with = "whole")]
    pub size: (u32, u32),
}

impl TilePicture {
    /// The tile's pixels on its picture.
    pub fn area(&self) -> Area {
        let origin = Cell::new(self.at.0 as i32, self.at.1 as i32);
        Area::sized(origin, self.size.0 as i32, self.size.1 as i32)
    }
}

/// Where a tile object's position lies within it under one of Tiled's alignments, as shares of its width and height.
pub fn anchor_of(alignment: &str) -> [f64; 2] {
    match alignment {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => [0.0, 1.0],
    }
}

/// A key that may be absent has no `Some(…)` round its value.
fn bare<S: Serializer>(text: &Option<Text>, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(text.as_deref().unwrap_or_default())
}

impl Tileset {
    pub fn object_anchor(&self) -> [f64; 2] {
        anchor_of(self.object_alignment.as_deref().unwrap_or_default())
    }

    /// A tileset's own name as one word that can stand before the colon of a tile.
    pub fn name_for(title: &str) -> Text {
        let name = title
            .trim()
            .replace(|letter| !Self::is_in_names(letter), "_");
        if name.is_empty() {
            "tiles".into()
        } else {
            name.into()
        }
    }

    pub fn is_name(word: &str) -> bool {
        !word.is_empty() && word.chars().all(Self::is_in_names)
    }

    /// Whether each id stands for the same pixels in both.
    pub fn has_tiles_of(&self, other: &Tileset) -> bool {
        (self.tile_px, self.offset) == (other.tile_px, other.offset)
            && (&self.sheet, &self.pictures) == (&other.sheet, &other.pictures)
    }

    fn is_in_names(letter: char) -> bool {
        letter.is_alphanumeric() || "_-.".contains(letter)
    }

    /// The columns and rows of tiles on its sheet. It has none without a sheet.
    pub fn grid(&self) -> Size {
        let Some(sheet) = &self.sheet else {
            return Size::new(0, 0);
        };
        let along = |picture_px: u32, tile_px: u32| {
            let step = (tile_px + sheet.spacing).max(1);
            let count = if sheet.counts_cut_tiles {
                picture_px.saturating_sub(2 * sheet.margin).div_ceil(step)
            } else {
                (picture_px.saturating_sub(sheet.margin) + sheet.spacing) / step
            };
            count as i32
        };
        Size::new(
            along(sheet.size.0, self.tile_px.0),
            along(sheet.size.1, self.tile_px.1),
        )
    }

    /// One more than its highest id.
    pub fn id_count(&self) -> u32 {
        let own = self.pictures.last().map_or(0, |last| last.id + 1);
        own.max(self.grid().cells() as u32)
    }

    /// The picture that holds a tile, and the tile's pixels on it. None if there is no such tile.
    pub fn region(&self, id: u32) -> Option<(&Text, Area)> {
        let Some(sheet) = &self.sheet else {
            let place = self.pictures.binary_search_by_key(&id, |own| own.id).ok()?;
            let own = &self.pictures[place];
            return Some((&own.picture, own.area()));
        };
        let grid = self.grid();
        if id as usize >= grid.cells() {
            return None;
        }
        let start = |place: u32, tile_px| (sheet.margin + place * (tile_px + sheet.spacing)) as i32;
        let origin = Cell::new(
            start(id % grid.width as u32, self.tile_px.0),
            start(id / grid.width as u32, self.tile_px.1),
        );
        let (width, height) = self.tile_px;
        Some((
            &sheet.picture,
            Area::sized(origin, width as i32, height as i32),
        ))
    }

    pub fn is_opaque(&self, id: u32) -> bool {
        let after = self.opaque.partition_point(|&(first, _)| first <= id);
        after > 0 && id <= self.opaque[after - 1].1
    }

    /// Takes the ids of the tiles that nothing shows through, in rising order.
    pub fn set_opaque(&mut self, ids: impl IntoIterator<Item = u32>) {
        self.opaque.clear();
        for id in ids {
            match self.opaque.last_mut() {
                Some((_, last)) if *last + 1 == id => *last = id,
                _ => self.opaque.push((id, id)),
            }
        }
    }

    /// The tileset as a level lists it when it comes from a built-in theme. The theme has all that its files say.
    pub fn of_built_in_theme(&self, theme: &str) -> Self {
        let mut copy = Self {
            file: None,
            tiles: Vec::new(),
            ..self.clone()
        };
        if let Some(sheet) = &mut copy.sheet {
            sheet.picture = format!("{BUILT_IN}{theme}").into();
        }
        copy
    }

    /// The name of the built-in theme that has its sheet, if that is no file.
    pub fn built_in_theme(&self) -> Option<&str> {
        self.sheet.as_ref()?.picture.strip_prefix(BUILT_IN)
    }

    /// The paths of its pictures.
    pub fn picture_paths(&self) -> impl Iterator<Item = &Text> {
        let sheet = self
            .sheet
            .iter()
            .filter(|_| self.built_in_theme().is_none())
            .map(|sheet| &sheet.picture);
        sheet.chain(self.pictures.iter().map(|own| &own.picture))
    }

    /// Every path that it holds, for whoever lists it in another folder.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut Text> {
        let is_a_file = self.built_in_theme().is_none();
        let sheet = self
            .sheet
            .iter_mut()
            .filter(move |_| is_a_file)
            .map(|sheet| &mut sheet.picture);
        let own = self.pictures.iter_mut().map(|own| &mut own.picture);
        self.file.iter_mut().chain(sheet).chain(own)
    }

    pub fn validate(&self) -> Result<(), String> {
        if !Self::is_name(&self.name) {
            return Err("its name must be one word of letters, digits and _ - .".to_owned());
        }
        let sizes = self.pictures.iter().map(|own| own.size);
        for (width, height) in sizes.chain([self.tile_px]) {
            if width.min(height) == 0 || width.max(height) > MAX_TILE_PX {
                return Err(format!(
                    "it has a tile of {width}×{height} pixels, and the limit is 1 to {MAX_TILE_PX} each way"
                ));
            }
        }
        let (x, y) = self.offset;
        if x.unsigned_abs().max(y.unsigned_abs()) > MAX_TILE_PX {
            return Err(format!(
                "its offset is past the limit of {MAX_TILE_PX} pixels"
            ));
        }
        if let Some(sheet) = &self.sheet {
            let (width, height) = sheet.size;
            if width.max(height).max(sheet.margin).max(sheet.spacing) > MAX_SHEET_PX {
                return Err(format!(
                    "its sheet, margin or spacing is past the limit of {MAX_SHEET_PX} pixels"
                ));
            }
            if !self.pictures.is_empty() {
                return Err("it has both a sheet and single pictures".to_owned());
            }
        }
        let is_far = |own: &TilePicture| own.at.0.max(own.at.1) > MAX_SHEET_PX;
        if self.pictures.iter().any(is_far) {
            return Err(format!(
                "a tile begins past the limit of {MAX_SHEET_PX} pixels"
            ));
        }
        let has_high_id = self.pictures.iter().any(|own| own.id >= MAX_TILES);
        if has_high_id || self.grid().cells() > MAX_TILES as usize {
            return Err("it has more tiles than the limit of 2^20".to_owned());
        }
        if self.picture_paths().any(|path| path.is_empty()) {
            return Err("its picture is empty; name a PNG file".to_owned());
        }
        if !self.pictures.is_sorted_by(|a, b| a.id < b.id) {
            return Err("its pictures must be listed by rising id".to_owned());
        }
        let is_a_tile = |text: &&Text| serde_json::from_str::<TileData>(text).is_ok();
        match self.tiles.iter().find(|text| !is_a_tile(text)) {
            Some(text) => Err(format!(
                "{} is not a JSON object with the id of a tile",
                quoted(text)
            )),
            None => Ok(()),
        }
    }
}

pub fn read_tilesets<'de, D: Deserializer<'de>>(from: D) -> Result<List<Tileset>, D::Error> {
    let parts = |set: &Tileset| set.pictures.len() + set.opaque.len() + set.tiles.len();
    limits::items_with_parts(from, limits::MAX_DEFINITIONS, Budget::TILESET_PARTS, parts)
}

/// The least that an item of [`Tileset::tiles`] holds.
#[derive(Deserialize)]
struct TileData {
    #[serde(rename = "id")]
    _id: u32,
}

impl fmt::Display for Tileset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "name", quoted(&self.name))?;
        fields.add_some("file", self.file.as_deref().map(quoted))?;
        fields.add("tile_px", format_args!("{:?}", self.tile_px))?;
        fields.add_if(self.offset != (0, 0), "offset", pair(self.offset))?;
        fields.add_some(
            "object_alignment",
            self.object_alignment.as_deref().map(quoted),
        )?;
        fields.add_some("sheet", self.sheet.as_ref())?;
        let runs = self.opaque.iter().map(|run| format!("{run:?}"));
        fields.add_if(!self.opaque.is_empty(), "opaque", list(runs))?;
        if !self.pictures.is_empty() {
            fields.add_lines("pictures", self.pictures.iter())?;
        }
        if !self.tiles.is_empty() {
            fields.add_lines("tiles", self.tiles.iter().map(|text| quoted(text)))?;
        }
        fields.end()
    }
}

impl fmt::Display for TileSheet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "picture", quoted(&self.picture))?;
        fields.add("size", format_args!("{:?}", self.size))?;
        fields.add_if(self.margin != 0, "margin", self.margin)?;
        fields.add_if(self.spacing != 0, "spacing", self.spacing)?;
        fields.add_some("clear", self.clear.map(colour))?;
        fields.add_if(self.counts_cut_tiles, "counts_cut_tiles", true)?;
        fields.end()
    }
}

impl fmt::Display for TilePicture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "id", self.id)?;
        fields.add("picture", quoted(&self.picture))?;
        fields.add_if(self.at != (0, 0), "at", format_args!("{:?}", self.at))?;
        fields.add("size", format_args!("{:?}", self.size))?;
        fields.end()
    }
}
