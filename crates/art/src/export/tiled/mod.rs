//! A Tiled map, as XML or as JSON. This file holds what the two say, and theirs how they spell it.

mod hints;
mod objects;
mod properties;
pub mod tmj;
mod tmj_objects;
mod tmj_tileset;

use std::borrow::Cow;
use std::collections::BTreeSet;

pub use hints::{Notation, SHARED_NAMES, object_properties, remove_hints};
pub use objects::{Placed, Shape, placed};
pub use properties::{Property, PropertyValue, properties};
pub use tmj_objects::ObjectJson;

use super::engine::{EngineMap, Frame, MapObjects, Sheet, Value};
use hedgerow_core::grid::Size;
use hedgerow_core::layout::CellKind;
use objects::first_marker_gid;

pub const FORMAT_VERSION: &str = "1.8";
/// pytiled-parser refuses a map that does not name the Tiled that it is for.
pub const TILED_VERSION: &str = "1.8.2";

pub struct TiledTileset<'a> {
    pub first_gid: u32,
    pub name: &'a str,
    pub image: Cow<'a, str>,
    pub image_size: Size,
    pub tile_size: Size,
    pub tiles: Vec<TiledTile<'a>>,
}

/// A tile of which something is said.
pub struct TiledTile<'a> {
    pub id: u32,
    pub class: &'a str,
    pub facts: Vec<(&'static str, Value<'static>)>,
    /// Whether it has a collision shape, which is all of it.
    pub has_shape: bool,
    pub animation: Vec<Frame>,
}

impl TiledTileset<'_> {
    pub fn grid(&self) -> Size {
        Size::new(
            self.image_size.width / self.tile_size.width,
            self.image_size.height / self.tile_size.height,
        )
    }
}

/// Tiled takes what comes before a colon for the scheme of a URL.
pub fn image_path(file: &str) -> Cow<'_, str> {
    if file.contains(':') {
        format!("./{file}").into()
    } else {
        file.into()
    }
}

/// The map's tiles, and then the markers' picture once for each size of tile in it.
pub fn tilesets(map: EngineMap<'_>) -> Vec<TiledTileset<'_>> {
    let sheet = map.sheet();
    let mut tiles = Vec::new();
    for (number, kind) in Sheet::kinds() {
        let is_wall = kind == CellKind::Wall;
        let mut facts = vec![("collides", Value::Bool(is_wall))];
        facts.extend(is_wall.then_some((hints::COLLIDABLE, Value::Bool(true))));
        tiles.push(TiledTile {
            id: number - 1,
            class: kind.name(),
            facts,
            has_shape: is_wall,
            animation: Vec::new(),
        });
    }
    for &number in BTreeSet::from_iter(sheet.grounds.keys().chain(sheet.animations.keys())) {
        tiles.push(TiledTile {
            id: number - 1,
            class: sheet.grounds.get(&number).map_or("", |ground| ground),
            facts: Vec::new(),
            has_shape: false,
            animation: sheet.frames_of(number),
        });
    }
    let mut tilesets = vec![TiledTileset {
        first_gid: 1,
        name: &sheet.name,
        image: image_path(&sheet.file),
        image_size: sheet.picture_size(),
        tile_size: Size::new(sheet.tile_px, sheet.tile_px),
        tiles,
    }];
    let markers = map.marker_sheet;
    for cut in &markers.cuts {
        tilesets.push(TiledTileset {
            first_gid: first_marker_gid(map) + cut.first_number,
            name: &cut.name,
            image: image_path(&markers.file),
            image_size: markers.size,
            tile_size: cut.tile_size,
            tiles: Vec::new(),
        });
    }
    tilesets
}

pub fn next_layer_id(map: EngineMap, objects: &MapObjects) -> usize {
    map.tile_layers().len() + objects.groups.len() + 1
}
