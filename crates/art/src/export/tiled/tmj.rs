//! A Tiled map as JSON, as Phaser reads it: tilesets are embedded, and layers are never compressed.

use std::io;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::tmj_objects::ObjectJson;
use super::{FORMAT_VERSION, TILED_VERSION, TiledTile, TiledTileset, properties};
use crate::export::engine::{EngineMap, MapObjects, ObjectGroup, TileLayer};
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
        let size = map.size();
        let objects = &MapObjects::of(map);
        let layers = || {
            let (under, over) = map.under_and_over();
            let contents = under.into_iter().map(Content::Tiles);
            let contents = contents.chain(
                objects
                    .groups
                    .iter()
                    .map(|group| Content::Objects(objects, group)),
            );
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
        file.serialize_entry("nextlayerid", &super::next_layer_id(map, objects))?;
        file.serialize_entry("nextobjectid", &(objects.count + 1))?;
        file.serialize_entry("properties", &properties(map.facts()))?;
        file.serialize_entry("tilesets", &tilesets(map))?;
        file.serialize_entry("layers", &Streamed(layers))?;
        file.end()
    }
}

/// Ours, and then the user's.
pub fn tilesets(map: EngineMap) -> Vec<serde_json::Value> {
    let mut all: Vec<_> = super::tilesets(map).iter().map(tileset).collect();
    let of_user = map.user_tilesets();
    all.extend(of_user.map(|(_, set)| super::tmj_tileset::embedded(set)));
    all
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
    if !tile.facts.is_empty() {
        json["properties"] = json!(properties(tile.facts.clone()));
    }
    if !tile.animation.is_empty() {
        json["animation"] = json!(tile.animation);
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
enum Content<'a, 's> {
    Tiles(TileLayer),
    Objects(&'s MapObjects<'a>, &'s ObjectGroup<'a>),
}

struct LayerJson<'a, 's> {
    map: EngineMap<'a>,
    id: usize,
    content: Content<'a, 's>,
}

impl Serialize for LayerJson<'_, '_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let map = self.map;
        let mut json = to.serialize_map(None)?;
        json.serialize_entry("id", &self.id)?;
        json.serialize_entry("x", &0)?;
        json.serialize_entry("y", &0)?;
        let (opacity, notes) = match self.content {
            Content::Tiles(layer) => (map.opacity_of(layer), map.notes_of(layer)),
            Content::Objects(_, group) => (group.opacity(), group.notes()),
        };
        if opacity < 1.0 {
            json.serialize_entry("opacity", &opacity)?;
        } else {
            json.serialize_entry("opacity", &1)?;
        }
        for setting in properties(notes.settings()) {
            json.serialize_entry(&setting.name, &setting.value)?;
        }
        let own = properties(notes.properties());
        match self.content {
            Content::Tiles(layer) => {
                json.serialize_entry("type", "tilelayer")?;
                json.serialize_entry("name", &map.name_of(layer))?;
                json.serialize_entry("visible", &map.is_visible(layer))?;
                json.serialize_entry("width", &map.size().width)?;
                json.serialize_entry("height", &map.size().height)?;
                let offset = map.offset_of(layer);
                if offset != Cell::default() {
                    json.serialize_entry("offsetx", &offset.x)?;
                    json.serialize_entry("offsety", &offset.y)?;
                }
                if !own.is_empty() {
                    json.serialize_entry("properties", &own)?;
                }
                json.serialize_entry("data", &Streamed(|| map.bands_of(layer).flatten()))?;
            }
            Content::Objects(all, group) => {
                let objects = || {
                    let numbered = (group.first + 1..).zip(all.in_group(group));
                    numbered.map(|(id, object)| ObjectJson { map, id, object })
                };
                json.serialize_entry("type", "objectgroup")?;
                json.serialize_entry("name", &group.name)?;
                json.serialize_entry("visible", &group.is_visible())?;
                json.serialize_entry("draworder", "index")?;
                if !own.is_empty() {
                    json.serialize_entry("properties", &own)?;
                }
                json.serialize_entry("objects", &Streamed(objects))?;
            }
        }
        json.end()
    }
}
