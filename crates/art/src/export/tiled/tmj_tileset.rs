//! A user's tileset inside a Tiled map as JSON.

use serde_json::{Value, json};

use super::image_path;
use crate::export::engine::{MapTileset, TileData};

pub fn embedded(set: &MapTileset) -> Value {
    let tileset = &set.tileset;
    let mut json = json!({
        "firstgid": set.first_number,
        "name": tileset.name,
        "tilewidth": tileset.tile_px.0,
        "tileheight": tileset.tile_px.1,
        "columns": tileset.grid().width,
        "tilecount": tileset.grid().cells() + tileset.pictures.len(),
        "margin": 0,
        "spacing": 0,
    });
    if let Some(alignment) = &tileset.object_alignment {
        json["objectalignment"] = json!(alignment);
    }
    if tileset.offset != (0, 0) {
        json["tileoffset"] = json!({"x": tileset.offset.0, "y": tileset.offset.1});
    }
    let Some(sheet) = &tileset.sheet else {
        json["tiles"] = single_pictures(set).into();
        return json;
    };
    json["image"] = json!(image_path(&sheet.picture));
    json["imagewidth"] = json!(sheet.size.0);
    json["imageheight"] = json!(sheet.size.1);
    json["margin"] = json!(sheet.margin);
    json["spacing"] = json!(sheet.spacing);
    if let Some((red, green, blue)) = sheet.clear {
        json["transparentcolor"] = json!(format!("#{red:02x}{green:02x}{blue:02x}"));
    }
    json["tiles"] = json!(*set.tiles);
    json
}

fn single_pictures(set: &MapTileset) -> Vec<Value> {
    let mut tiles = Vec::new();
    for own in &set.tileset.pictures {
        let mut tile = json!(set.data_of(own.id).unwrap_or(&TileData::bare(own.id)));
        tile["image"] = json!(image_path(&own.picture));
        tile["imagewidth"] = json!(own.size.0);
        tile["imageheight"] = json!(own.size.1);
        tiles.push(tile);
    }
    tiles
}
