//! A Tiled map as JSON, as Phaser reads it: tilesets are embedded, and layers are never compressed.

use std::borrow::Cow;
use std::io;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{FORMAT_VERSION, Placed, Property, Shape, TILED_VERSION, TiledTile, TiledTileset};
use crate::export::engine::{EngineMap, Object, ObjectLayer, TileLayer, Value};
use crate::export::streamed::{self, Streamed};
use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::store::Output;

pub fn write(map: EngineMap, out: Output) -> io::Result<()> {
    streamed::write_json(&MapJson(map), map.progress, out)
}

struct MapJson<'a>(EngineMap<'a>);

impl Serialize for MapJson<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let map = self.0;
        let size = map.size_of(TileLayer::CELLS);
        let mut tilesets: Vec<_> = super::tilesets(map).iter().map(tileset).collect();
        tilesets.extend(
            map.user_tilesets()
                .map(|(_, set)| super::tmj_tileset::embedded(set)),
        );
        let layers = || {
            let (under, over) = map.under_and_over();
            let contents = under.into_iter().map(Content::Tiles);
            let contents = contents.chain(ObjectLayer::ALL.map(Content::Objects));
            let contents = contents.chain(over.into_iter().map(Content::Tiles));
            (1..)
                .zip(contents)
                .map(|(id, content)| LayerJson { map, id, content })
        };
        let mut file = to.serialize_map(None)?;
        file.serialize_entry("type", "map")?;
        file.serialize_entry("version", FORMAT_VERSION)?;
        file.serialize_entry("tiledversion", TILED_VERSION)?;
        file.serialize_entry("orientation", "orthogonal")?;
        file.serialize_entry("renderorder", "right-down")?;
        file.serialize_entry("width", &size.width)?;
        file.serialize_entry("height", &size.height)?;
        file.serialize_entry("tilewidth", &map.sheet().tile_px)?;
        file.serialize_entry("tileheight", &map.sheet().tile_px)?;
        file.serialize_entry("infinite", &false)?;
        file.serialize_entry("compressionlevel", &-1)?;
        file.serialize_entry("nextlayerid", &super::next_layer_id(map))?;
        file.serialize_entry("nextobjectid", &super::first_object_id(map, None))?;
        file.serialize_entry("properties", &properties(map.facts()))?;
        file.serialize_entry("tilesets", &tilesets)?;
        file.serialize_entry("layers", &Streamed(layers))?;
        file.end()
    }
}

#[derive(Serialize)]
struct PropertyJson<'a> {
    name: Cow<'a, str>,
    #[serde(flatten)]
    property: Property<'a>,
}

fn properties<'a>(all: Vec<(impl Into<Cow<'a, str>>, Value<'a>)>) -> Vec<PropertyJson<'a>> {
    let named = all.into_iter().map(|(name, value)| PropertyJson {
        name: name.into(),
        property: value.into(),
    });
    named.collect()
}

fn tileset(tileset: &TiledTileset) -> serde_json::Value {
    let tiles = tileset.tiles.iter();
    let tiles: Vec<_> = tiles.map(|it| tile(it, tileset.tile_size)).collect();
    json!({
        "firstgid": tileset.first_gid,
        "name": tileset.name,
        "image": tileset.image,
        "imagewidth": tileset.image_size.width,
        "imageheight": tileset.image_size.height,
        "tilewidth": tileset.tile_size.width,
        "tileheight": tileset.tile_size.height,
        "columns": tileset.grid().width,
        "tilecount": tileset.grid().cells(),
        "margin": 0,
        "spacing": 0,
        "tiles": tiles,
    })
}

fn tile(tile: &TiledTile, size: Size) -> serde_json::Value {
    let mut json = json!({"id": tile.id, "type": tile.class});
    if let Some(collides) = tile.collides {
        json["properties"] = json!(properties(vec![("collides", Value::Bool(collides))]));
    }
    if tile.has_shape {
        let shape = json!({
            "id": 1, "name": "", "type": "", "visible": true, "rotation": 0,
            "x": 0, "y": 0, "width": size.width, "height": size.height,
        });
        json["objectgroup"] = json!({
            "type": "objectgroup", "name": "", "draworder": "index", "opacity": 1, "visible": true,
            "x": 0, "y": 0, "objects": [shape],
        });
    }
    json
}

#[derive(Clone, Copy)]
enum Content {
    Tiles(TileLayer),
    Objects(ObjectLayer),
}

struct LayerJson<'a> {
    map: EngineMap<'a>,
    id: usize,
    content: Content,
}

impl Serialize for LayerJson<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let map = self.map;
        let mut json = to.serialize_map(None)?;
        json.serialize_entry("id", &self.id)?;
        json.serialize_entry("x", &0)?;
        json.serialize_entry("y", &0)?;
        match self.content {
            Content::Tiles(layer) if map.opacity_of(layer) < 1.0 => {
                json.serialize_entry("opacity", &map.opacity_of(layer))?
            }
            _ => json.serialize_entry("opacity", &1)?,
        }
        match self.content {
            Content::Tiles(layer) => {
                json.serialize_entry("type", "tilelayer")?;
                json.serialize_entry("name", &map.name_of(layer))?;
                json.serialize_entry("visible", &layer.is_visible())?;
                json.serialize_entry("width", &map.size_of(layer).width)?;
                json.serialize_entry("height", &map.size_of(layer).height)?;
                let offset = map.offset_of(layer);
                if offset != Cell::default() {
                    json.serialize_entry("offsetx", &offset.x)?;
                    json.serialize_entry("offsety", &offset.y)?;
                }
                let facts = map.facts_of(layer);
                if !facts.is_empty() {
                    json.serialize_entry("properties", &properties(facts))?;
                }
                json.serialize_entry("data", &Streamed(|| map.bands_of(layer).flatten()))?;
            }
            Content::Objects(layer) => {
                let objects = || {
                    let ids = super::first_object_id(map, Some(layer))..;
                    let numbered = ids.zip(map.objects(layer));
                    numbered.map(|(id, object)| ObjectJson::new(map, id, object))
                };
                json.serialize_entry("type", "objectgroup")?;
                json.serialize_entry("name", layer.name())?;
                json.serialize_entry("visible", &layer.is_visible())?;
                json.serialize_entry("draworder", "index")?;
                json.serialize_entry("objects", &Streamed(objects))?;
            }
        }
        json.end()
    }
}

#[derive(Serialize)]
struct Point {
    x: i32,
    y: i32,
}

#[derive(Serialize)]
struct ObjectJson<'a> {
    id: usize,
    name: Cow<'a, str>,
    #[serde(rename = "type")]
    class: &'a str,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    rotation: u8,
    visible: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    gid: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    polygon: Vec<Point>,
    properties: Vec<PropertyJson<'a>>,
}

impl<'a> ObjectJson<'a> {
    fn new(map: EngineMap<'a>, id: usize, object: Object<'a>) -> Self {
        let Placed { position, shape } = super::placed(map, &object.figure);
        let size = match shape {
            Shape::Rectangle(size) | Shape::Tile { size, .. } => size,
            Shape::Polygon(_) => Size::new(0, 0),
        };
        let mut json = Self {
            id,
            properties: properties(map.properties(&object)),
            name: object.name,
            class: object.class,
            x: position.x,
            y: position.y,
            width: size.width,
            height: size.height,
            rotation: 0,
            visible: true,
            gid: None,
            polygon: Vec::new(),
        };
        let point = |Cell { x, y }| Point { x, y };
        match shape {
            Shape::Rectangle(_) => {}
            Shape::Tile { gid, .. } => json.gid = Some(gid),
            Shape::Polygon(points) => json.polygon = points.into_iter().map(point).collect(),
        }
        json
    }
}
