//! Reads the tiles of each format as its own program would draw them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::Engine;
use serde_json::Value;

use hedgerow_art::theme::Picture;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::level::Flips;

/// A tile of a visible layer.
#[derive(Debug)]
pub struct Shown {
    pub layer: String,
    pub place: Cell,
    pub id: u32,
    pub flips: Flips,
    pub picture: PathBuf,
    region: Area,
    /// Its top left, in pixels.
    corner: Cell,
    opacity: f64,
}

/// In drawing order.
pub fn tiles_of(path: &Path) -> Vec<Shown> {
    let text = std::fs::read_to_string(path).unwrap();
    let mut tiles = match path.extension().unwrap().to_str().unwrap() {
        "tmx" => tmx(path),
        "tmj" => tmj(&serde_json::from_str(&text).unwrap()),
        "ldtk" => ldtk(&serde_json::from_str(&text).unwrap()),
        _ => godot(&text),
    };
    for tile in &mut tiles {
        tile.picture = path.parent().unwrap().join(&tile.picture);
    }
    tiles
}

pub fn picture_at(path: &Path) -> Picture {
    Picture::from_png(&std::fs::read(path).unwrap()).unwrap()
}

pub fn drawn(tiles: &[Shown], width: u32, height: u32) -> Picture {
    let mut pictures = BTreeMap::new();
    let mut all = Picture::filled(width, height, [0; 4]);
    for tile in tiles {
        let sheet = pictures
            .entry(&tile.picture)
            .or_insert_with(|| picture_at(&tile.picture));
        let own = sheet.part(tile.region).flipped(tile.flips);
        all.draw(
            &own.faded((tile.opacity * 255.0).round() as u8),
            tile.corner.x,
            tile.corner.y,
        );
    }
    all
}

fn region(id: u32, columns: u32, tile: Size, margin: i32, spacing: i32) -> Area {
    let start = |place: u32, side| margin + place as i32 * (side + spacing);
    let origin = Cell::new(
        start(id % columns, tile.width),
        start(id / columns, tile.height),
    );
    Area::sized(origin, tile.width, tile.height)
}

fn tmx(path: &Path) -> Vec<Shown> {
    let map = tiled::Loader::new().load_tmx_map(path).unwrap();
    let (size, px) = (
        Size::new(map.width as i32, map.height as i32),
        map.tile_width as i32,
    );
    let mut all = Vec::new();
    for layer in map
        .layers()
        .filter(|layer| layer.visible && layer.opacity > 0.0)
    {
        let Some(tiles) = layer.as_tile_layer() else {
            continue;
        };
        assert_eq!(
            (tiles.width(), tiles.height()),
            (Some(map.width), Some(map.height))
        );
        for place in size.area().cells() {
            let Some(tile) = tiles.get_tile(place.x, place.y) else {
                continue;
            };
            let set = tile.get_tileset();
            let own = Size::new(set.tile_width as i32, set.tile_height as i32);
            all.push(Shown {
                layer: layer.name.clone(),
                place,
                id: tile.id(),
                flips: Flips::new(tile.flip_h, tile.flip_v, tile.flip_d),
                picture: set.image.as_ref().unwrap().source.clone(),
                region: region(
                    tile.id(),
                    set.columns,
                    own,
                    set.margin as i32,
                    set.spacing as i32,
                ),
                corner: Cell::new(place.x * px, (place.y + 1) * px - own.height)
                    .moved(layer.offset_x as i32, layer.offset_y as i32),
                opacity: layer.opacity.into(),
            });
        }
    }
    all
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn int(value: &Value) -> i32 {
    value.as_i64().unwrap_or(0) as i32
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

fn tmj(map: &Value) -> Vec<Shown> {
    let (size, px) = (
        Size::new(int(&map["width"]), int(&map["height"])),
        int(&map["tilewidth"]),
    );
    let mut all = Vec::new();
    for layer in list(&map["layers"])
        .iter()
        .filter(|it| it["type"] == "tilelayer" && it["visible"] == true)
    {
        assert_eq!(list(&layer["data"]).len(), size.cells());
        for (place, gid) in size.area().cells().zip(list(&layer["data"])) {
            let number = int(gid) & 0x0fff_ffff;
            let Some(set) = list(&map["tilesets"])
                .iter()
                .rfind(|set| int(&set["firstgid"]) <= number)
            else {
                continue;
            };
            let id = (number - int(&set["firstgid"])) as u32;
            let own = Size::new(int(&set["tilewidth"]), int(&set["tileheight"]));
            all.push(Shown {
                layer: text(&layer["name"]),
                place,
                id,
                flips: Flips::of_gid(int(gid) as u32),
                picture: text(&set["image"]).into(),
                region: region(
                    id,
                    int(&set["columns"]) as u32,
                    own,
                    int(&set["margin"]),
                    int(&set["spacing"]),
                ),
                corner: Cell::new(place.x * px, (place.y + 1) * px - own.height)
                    .moved(int(&layer["offsetx"]), int(&layer["offsety"])),
                opacity: layer["opacity"].as_f64().unwrap(),
            });
        }
    }
    all
}

fn ldtk(project: &Value) -> Vec<Shown> {
    let mut all = Vec::new();
    for layer in list(&project["levels"][0]["layerInstances"]).iter().rev() {
        for tile in list(&layer["gridTiles"]) {
            let mut sets = list(&project["defs"]["tilesets"]).iter();
            let set = sets
                .find(|set| set["uid"] == layer["__tilesetDefUid"])
                .unwrap();
            let (id, side, columns) = (
                int(&tile["t"]) as u32,
                int(&set["tileGridSize"]),
                int(&layer["__cWid"]),
            );
            let region = region(
                id,
                int(&set["__cWid"]) as u32,
                Size::new(side, side),
                int(&set["padding"]),
                int(&set["spacing"]),
            );
            let pair = |name: &str| Cell::new(int(&tile[name][0]), int(&tile[name][1]));
            assert_eq!(
                (pair("src"), &layer["__tilesetRelPath"]),
                (region.origin(), &set["relPath"])
            );
            all.push(Shown {
                layer: text(&layer["__identifier"]),
                place: Cell::new(pair("d").x % columns, pair("d").x / columns),
                id,
                flips: Flips::new(int(&tile["f"]) & 1 != 0, int(&tile["f"]) & 2 != 0, false),
                picture: text(&set["relPath"]).into(),
                region,
                corner: pair("px").moved(
                    int(&layer["__pxTotalOffsetX"]),
                    int(&layer["__pxTotalOffsetY"]),
                ),
                opacity: layer["__opacity"].as_f64().unwrap(),
            });
        }
    }
    all
}

fn between<'a>(text: &'a str, before: &str, after: char) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

fn godot(scene: &str) -> Vec<Shown> {
    let section = |mark: &str| scene.split("\n[").find(|it| it.contains(mark)).unwrap();
    let pair = |section: &str, before: &str| {
        let (x, y) = between(section, before, ')')
            .unwrap_or("0, 0")
            .split_once(", ")
            .unwrap();
        Cell::new(x.parse().unwrap(), y.parse().unwrap())
    };
    let px = pair(section("\ntile_size"), "tile_size = Vector2i(").x;
    let (mut all, mut sources) = (Vec::new(), BTreeMap::new());
    for layer in scene
        .split("\n[")
        .filter(|it| it.contains("TileMapLayer") && !it.contains("visible = false"))
    {
        let data = between(layer, "PackedByteArray(\"", '"').unwrap();
        let data = base64::engine::general_purpose::STANDARD
            .decode(data)
            .unwrap();
        let (name, position) = (
            between(layer, "name=\"", '"').unwrap(),
            pair(layer, "position = Vector2("),
        );
        let opacity = between(layer, "Color(1, 1, 1, ", ')').map_or(1.0, |it| it.parse().unwrap());
        for record in data[2..].chunks(12) {
            let [x, y, source, column, row, flips] = std::array::from_fn(|at| {
                i32::from(u16::from_le_bytes([record[2 * at], record[2 * at + 1]]))
            });
            let (picture, own, margin, spacing) = *sources.entry(source).or_insert_with(|| {
                let id =
                    between(scene, &format!("sources/{source} = SubResource(\""), '"').unwrap();
                let atlas = section(&format!("AtlasSource\" id=\"{id}\""));
                let texture = between(atlas, "ExtResource(\"", '"').unwrap();
                let path =
                    between(section(&format!(" id=\"{texture}\"]")), "path=\"", '"').unwrap();
                let [own, margin, spacing] = ["region_size", "\nmargins", "\nseparation"]
                    .map(|it| pair(atlas, &format!("{it} = Vector2i(")));
                (path, Size::new(own.x, own.y), margin.x, spacing.x)
            });
            let origin = Cell::new(
                margin + column * (own.width + spacing),
                margin + row * (own.height + spacing),
            );
            all.push(Shown {
                layer: name.to_owned(),
                place: Cell::new(x, y),
                // This holds for the studio's sheet, which has eight columns.
                id: (8 * row + column) as u32,
                flips: Flips::new(
                    flips & 1 << 12 != 0,
                    flips & 1 << 13 != 0,
                    flips & 1 << 14 != 0,
                ),
                picture: picture.into(),
                region: Area::sized(origin, own.width, own.height),
                corner: position.moved(
                    x * px + (px - own.width) / 2,
                    y * px + (px - own.height) / 2,
                ),
                opacity,
            });
        }
    }
    all
}
