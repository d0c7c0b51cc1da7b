//! The autotiles of Godot 3, each of which is a set of one terrain. Their keys begin with their number.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::resources::Resources;
use super::text::{Section, Value};
use crate::read::terrains::{Look, MAX_SET_TILES, Place, Set, SetTile, weight_of};
use hedgerow_art::theme::Joins;
use hedgerow_core::store::Error;

/// Godot 3 has a bit for each ninth of a tile, in reading order. These are those round the middle, clockwise from the top.
const BITS: [u32; 8] = [2, 4, 32, 256, 128, 64, 8, 1];

pub fn numbers(tileset: &Section) -> Vec<u32> {
    let keys = tileset.entries.keys();
    let keys = keys.filter_map(|key| key.strip_suffix("/autotile/bitmask_flags"));
    keys.filter_map(|number| number.parse().ok()).collect()
}

pub fn set<'a>(
    tileset: &Section<'a>,
    number: u32,
    resources: &mut Resources<'a>,
) -> Result<Option<Set>, Error> {
    let key = |name: &str| format!("{number}/{name}");
    let Some(reference) = tileset.get(&key("texture")) else {
        return Ok(None);
    };
    let texture = resources.texture(tileset, reference)?;
    let region = tileset.lengths(&key("region"), [0; 4])?;
    let size = tileset.lengths(&key("autotile/tile_size"), [64; 2])?;
    let [gap] = tileset.lengths(&key("autotile/spacing"), [0])?;
    let [mode] = tileset.lengths(&key("autotile/bitmask_mode"), [0])?;
    let priorities = by_tile(tileset, tileset.get(&key("autotile/priority_map")))?;
    let mut tiles = Vec::new();
    for (at, bits) in by_tile(tileset, tileset.get(&key("autotile/bitmask_flags")))? {
        let pixel = |axis: usize| {
            let start = texture.origin[axis].saturating_add(region[axis]);
            start.saturating_add(at[axis].saturating_mul(size[axis].saturating_add(gap)))
        };
        let tile = SetTile {
            look: Look::plain(Place {
                picture: texture.picture,
                at: (pixel(0), pixel(1)),
                size: size.into(),
            }),
            frames: Arc::default(),
            weight: weight_of(priorities.get(&at).map_or(1.0, |&own| own.into())),
            colours: BITS.map(|bit| u8::from(bits & bit != 0)),
            middle: Some(1),
        };
        // The higher bits mark the neighbours that make no difference, so the tile serves with and without them.
        let with_ignored = BITS.map(|bit| u8::from((bits | bits >> 16) & bit != 0));
        if with_ignored != tile.colours {
            tiles.push(SetTile {
                colours: with_ignored,
                ..tile.clone()
            });
        }
        tiles.push(tile);
    }
    Ok(Some(Set {
        name: String::new(),
        joins: if mode == 0 {
            Joins::Corners
        } else {
            Joins::Blob
        },
        colours: vec![
            tileset
                .get(&key("name"))
                .map_or(number.to_string(), Value::text),
        ],
        tiles,
        turns: Vec::new(),
    }))
}

/// Reads a list that has a column, a row and a number for each tile.
fn by_tile(tileset: &Section, list: Option<Value>) -> Result<BTreeMap<[u32; 2], u32>, Error> {
    let Some(list) = list else {
        return Ok(BTreeMap::new());
    };
    let numbers: Option<Vec<f64>> = list.numbers().take(3 * MAX_SET_TILES + 1).collect();
    match numbers.as_deref().map(<[f64]>::as_chunks) {
        Some((tiles, [])) => Ok(tiles
            .iter()
            .map(|&[x, y, own]| ([x as u32, y as u32], own as u32))
            .collect()),
        _ => Err(tileset.error(
            list,
            "expected a place and a number for each of at most 100,000 tiles",
        )),
    }
}
