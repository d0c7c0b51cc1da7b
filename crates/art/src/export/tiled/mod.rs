//! A Tiled map, as XML or as JSON. This file holds what the two say, and theirs how they spell it.

pub mod tmj;
mod tmj_tileset;

use std::borrow::Cow;

use super::engine::{EngineMap, ObjectFigure, ObjectLayer, Sheet, Value};
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::layout::CellKind;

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
    pub collides: Option<bool>,
    /// Whether it has a collision shape, which is all of it.
    pub has_shape: bool,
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
        tiles.push(TiledTile {
            id: number - 1,
            class: kind.name(),
            collides: Some(is_wall),
            has_shape: is_wall,
        });
    }
    for (number, ground) in &sheet.grounds {
        tiles.push(TiledTile {
            id: number - 1,
            class: ground,
            collides: None,
            has_shape: false,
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

fn first_marker_gid(map: EngineMap) -> u32 {
    map.sheet().grid().cells() as u32 + 1
}

pub fn next_layer_id(map: EngineMap) -> usize {
    map.tile_layers().len() + ObjectLayer::ALL.len() + 1
}

/// The id of the first object of a layer, or with none the id after all of them.
pub fn first_object_id(map: EngineMap, layer: Option<ObjectLayer>) -> usize {
    let all = ObjectLayer::ALL.into_iter();
    let before = all.take_while(|&lower| Some(lower) != layer);
    1 + before.map(|lower| map.object_count(lower)).sum::<usize>()
}

/// An object's place and shape. Points are measured from its position.
pub struct Placed {
    pub position: Cell,
    pub shape: Shape,
}

pub enum Shape {
    Rectangle(Size),
    /// It stands on its position, which is its bottom left.
    Tile {
        gid: u32,
        size: Size,
    },
    Polygon(Vec<Cell>),
}

pub fn placed(map: EngineMap, figure: &ObjectFigure) -> Placed {
    let from_first = |points: &[Cell]| {
        let from = |point: &Cell| point.moved(-points[0].x, -points[0].y);
        points.iter().map(from).collect()
    };
    let rectangle = |area: &Area| (area.origin(), Shape::Rectangle(area.size()));
    let (position, shape) = match figure {
        ObjectFigure::Outline(corners) => (corners[0], Shape::Polygon(from_first(corners))),
        ObjectFigure::Line(thin) => rectangle(thin),
        ObjectFigure::Footprint { area, picture } => match picture {
            Some(slot) => {
                let own = first_marker_gid(map) + slot.number;
                let gid = slot.figure.map_or(own, |figure| figure.number);
                let size = slot.region.size();
                let corner = area.origin().moved(slot.offset.x, slot.offset.y);
                (corner.moved(0, size.height), Shape::Tile { gid, size })
            }
            None => rectangle(area),
        },
    };
    Placed { position, shape }
}

/// A value as one of Tiled's types, which have no list, and no integer of more than 32 bits.
#[derive(serde::Serialize)]
#[serde(tag = "type", content = "value", rename_all = "lowercase")]
pub enum Property<'a> {
    Bool(bool),
    Int(i32),
    Float(f64),
    String(Cow<'a, str>),
}

impl<'a> From<Value<'a>> for Property<'a> {
    fn from(value: Value<'a>) -> Self {
        match value {
            Value::Bool(holds) => Self::Bool(holds),
            Value::Int(number) => match i32::try_from(number) {
                Ok(number) => Self::Int(number),
                Err(_) => Self::String(number.to_string().into()),
            },
            Value::Float(number) => Self::Float(number),
            Value::Text(text) => Self::String(text),
            Value::List(items) => Self::String(items.join(",").into()),
        }
    }
}
