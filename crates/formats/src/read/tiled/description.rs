//! All that a Tiled tileset says of its art, before its pictures have been read.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::json::by_id;
use super::tile_data::{self, Fields};
use super::values::colour;
use crate::read::json::{Integer, Json, Part};
use crate::read::xml::{Element, Xml};
use hedgerow_core::level::{Colour, MAX_TILES, Text};
use hedgerow_core::store::{AtMost, Error};

/// Its numbers are as the file has them, and its paths lead from that file.
#[derive(Default)]
pub struct Description {
    pub name: String,
    pub tile_px: [i64; 2],
    pub margin: i64,
    pub spacing: i64,
    pub offset: [i64; 2],
    pub object_alignment: Option<String>,
    pub sheet: Option<String>,
    pub clear: Option<Colour>,
    /// Each tile's picture by its id, if the tileset is a collection of pictures.
    pub pictures: BTreeMap<u32, OwnPicture>,
    /// Each tile's data by its id, in the form that `Tileset::tiles` holds.
    pub tiles: BTreeMap<u32, Text>,
}

pub struct OwnPicture {
    pub file: String,
    /// The x, y, width and height of the part that is the tile, if that is not all of the picture.
    pub part: [Option<i64>; 4],
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"), expecting = "a tileset")]
struct TilesetFields<'a> {
    name: Option<String>,
    tilewidth: Integer,
    tileheight: Integer,
    margin: Integer,
    spacing: Integer,
    tileoffset: OffsetFields,
    objectalignment: Option<String>,
    image: Option<String>,
    transparentcolor: Option<String>,
    tiles: Option<Part<'a>>,
    tileproperties: Option<Part<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an offset")]
struct OffsetFields {
    x: Integer,
    y: Integer,
}

impl Description {
    /// Reads a `.tsx` or a `.tsj`.
    pub fn of_file(text: &str) -> Result<Self, Error> {
        if text.trim_start().starts_with('{') {
            return Self::at(text, text.trim_start());
        }
        let (mut xml, root) = Xml::open_file(text, "tileset", "a Tiled tileset")?;
        let description = Self::of_xml(&mut xml, &root)?;
        xml.close_file().map(|()| description)
    }

    /// Reads the tileset that begins at `place`, which is a slice of `file`.
    pub fn at(file: &str, place: &str) -> Result<Self, Error> {
        if Part(place).is_object() {
            return Self::of_json(Json(file), Part(place));
        }
        let (mut xml, element) = Xml::open(file, place)?;
        Self::of_xml(&mut xml, &element)
    }

    /// The names of its pictures' files.
    pub fn files(&self) -> impl Iterator<Item = &String> {
        self.sheet
            .iter()
            .chain(self.pictures.values().map(|own| &own.file))
    }

    fn of_xml(xml: &mut Xml, element: &Element) -> Result<Self, Error> {
        let integer =
            |element: &Element, name| element.integer(name).map(Option::unwrap_or_default);
        let mut description = Self {
            name: element.text("name")?,
            tile_px: [
                integer(element, "tilewidth")?,
                integer(element, "tileheight")?,
            ],
            margin: integer(element, "margin")?,
            object_alignment: element.attribute("objectalignment")?,
            spacing: integer(element, "spacing")?,
            ..Self::default()
        };
        while let Some(child) = xml.child(element)? {
            match child.name() {
                "tileoffset" => description.offset = [integer(&child, "x")?, integer(&child, "y")?],
                "image" => {
                    description.sheet = child.attribute("source")?;
                    description.clear = colour(&child.text("trans")?);
                }
                "tile" => {
                    let added = description.add_tile(tile_data::of_xml(xml, &child)?);
                    added.map_err(|cause| child.error(cause))?;
                }
                _ => {}
            }
        }
        Ok(description)
    }

    fn of_json<'a>(json: Json<'a>, part: Part<'a>) -> Result<Self, Error> {
        let fields: TilesetFields = json.parse(part)?;
        let mut description = Self {
            name: fields.name.unwrap_or_default(),
            tile_px: [fields.tilewidth.0, fields.tileheight.0],
            margin: fields.margin.0,
            object_alignment: fields.objectalignment,
            spacing: fields.spacing.0,
            offset: [fields.tileoffset.x.0, fields.tileoffset.y.0],
            sheet: fields.image,
            clear: fields.transparentcolor.as_deref().and_then(colour),
            ..Self::default()
        };
        if let Some(list) = fields.tiles.filter(|part| part.is_list()) {
            for part in json.parse::<AtMost<Part>>(list)?.0 {
                let added = description.add_tile(tile_data::of_json(json, Some(part), None)?);
                added.map_err(|cause| json.error(part, cause))?;
            }
        }
        let (tiles, properties) = (
            by_id(json, fields.tiles)?,
            by_id(json, fields.tileproperties)?,
        );
        for (&id, &place) in tiles.iter().chain(&properties) {
            let mut tile =
                tile_data::of_json(json, tiles.get(&id).copied(), properties.get(&id).copied())?;
            tile.insert("id".into(), id.into());
            description
                .add_tile(tile)
                .map_err(|cause| json.error(place, cause))?;
        }
        Ok(description)
    }

    fn add_tile(&mut self, mut tile: Fields) -> Result<(), String> {
        let mut take = |name| Some(Integer::deserialize(tile.remove(name)?).ok()?.0);
        let id = take("id").and_then(|id| u32::try_from(id).ok());
        let Some(id) = id.filter(|&id| id < MAX_TILES) else {
            return Err("a tile needs an id from 0 up to the limit of 2^20".to_owned());
        };
        let [x, y, width, height, ..] =
            ["x", "y", "width", "height", "imagewidth", "imageheight"].map(take);
        if let Some(Value::String(file)) = tile.remove("image") {
            let part = [x, y, width, height];
            self.pictures.insert(id, OwnPicture { file, part });
        }
        if !tile.is_empty() {
            tile.insert("id".into(), id.into());
            self.tiles.insert(id, Value::from(tile).to_string().into());
        }
        Ok(())
    }
}
