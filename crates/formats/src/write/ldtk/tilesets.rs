//! The user's tilesets in an LDtk project.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::nulls;
use crate::write::names::{UniqueNames, identifier};
use hedgerow_art::export::engine::{EngineMap, MapTileset, Sheet, TileData};
use hedgerow_core::level::{Flips, TileSheet, Tileset};

/// The uids of the user's tilesets follow those of our two sheets. They are kept small because Godot's importer takes a
/// tileset's uid for the id of an atlas, which has 16 bits.
const FIRST_UID: usize = 3;

/// The enum of its tags has the next one.
pub fn uid_of(place: usize) -> usize {
    FIRST_UID + 2 * place
}

/// The first uid after those of a map's tilesets.
pub fn next_uid(map: EngineMap) -> usize {
    uid_of(map.user.map_or(0, |user| user.tilesets.len()))
}

/// The definitions of the tilesets, and of the enums that tag their tiles.
pub fn definitions(map: EngineMap, mut names: UniqueNames) -> (Vec<Value>, Vec<Value>) {
    let (mut tilesets, mut enums) = (Vec::new(), Vec::new());
    for (place, set) in map.user_tilesets() {
        let Some(sheet) = &set.tileset.sheet else {
            continue;
        };
        let name = names.take(&identifier(&set.tileset.name, "Tiles"));
        let tags = tags_of(set);
        let tags_uid = (!tags.is_empty()).then(|| uid_of(place) + 1);
        if let Some(uid) = tags_uid {
            let values: Vec<_> = tags
                .keys()
                .map(|id| json!({"id": id, "tileRect": null, "color": 0}))
                .collect();
            let definition = json!({"identifier": format!("{name}_tags"), "uid": uid, "values": values, "tags": []});
            enums.push(nulls::with(nulls::ENUM, definition));
        }
        let tags: Vec<_> = tags
            .iter()
            .map(|(tag, ids)| json!({"enumValueId": tag, "tileIds": ids}))
            .collect();
        let custom = set
            .tiles
            .iter()
            .filter_map(|data| Some(json!({"tileId": data.id, "data": custom_data(data)?})));
        let as_counted = Tileset {
            tile_px: set.tileset.tile_px,
            sheet: Some(TileSheet {
                counts_cut_tiles: true,
                ..sheet.clone()
            }),
            ..Tileset::default()
        };
        let grid = as_counted.grid();
        let definition = json!({
            "identifier": name, "uid": uid_of(place), "relPath": sheet.picture, "__cWid": grid.width, "__cHei": grid.height,
            "pxWid": sheet.size.0, "pxHei": sheet.size.1, "tileGridSize": set.tileset.tile_px.0, "spacing": sheet.spacing,
            "padding": sheet.margin, "tags": [], "tagsSourceEnumUid": tags_uid, "enumTags": tags,
            "customData": Vec::from_iter(custom), "savedSelections": [],
        });
        tilesets.push(nulls::with(nulls::TILESET, definition));
    }
    (tilesets, enums)
}

/// LDtk has no animations, so those of our own sheet are its tiles' custom data, as those of the user's tiles are.
pub fn animations(sheet: &Sheet) -> Value {
    let custom = |&number: &u32| {
        let data = json!({"id": number - 1, "animation": sheet.frames_of(number)});
        json!({"tileId": number - 1, "data": data.to_string()})
    };
    sheet.animations.keys().map(custom).collect()
}

/// The ids of the tiles for which each property is true.
fn tags_of(set: &MapTileset) -> BTreeMap<String, Vec<u32>> {
    let mut tags = BTreeMap::<_, Vec<_>>::new();
    for data in set.tiles.iter() {
        for property in data.properties.iter().filter(|it| it.value == true) {
            tags.entry(identifier(&property.name, "Tag"))
                .or_default()
                .push(data.id);
        }
    }
    tags
}

/// The custom data that a tile had in LDtk, or else all that Tiled says of it, as JSON. None if its tags say all.
fn custom_data(data: &TileData) -> Option<String> {
    let others: Vec<_> = data
        .properties
        .iter()
        .filter(|it| it.value != true)
        .collect();
    let has_more =
        !(data.class.is_empty() && data.animation.is_empty() && data.shapes().is_empty());
    match others[..] {
        [] if !has_more => None,
        [only] if !has_more && only.name == "data" && only.value.is_string() => {
            only.value.as_str().map(str::to_owned)
        }
        _ => Some(json!(data).to_string()),
    }
}

/// A tile's id and its top left in its picture.
pub fn source_of(map: EngineMap, number: u32) -> (u32, [i32; 2]) {
    let of_user = map.user.and_then(|user| {
        let (place, id) = user.find(number)?;
        let (_, region) = user.tilesets[place].tileset.region(id)?;
        Some((id, [region.left, region.top]))
    });
    of_user.unwrap_or_else(|| {
        let (place, px) = (map.sheet().place_of(number), map.sheet().tile_px);
        (number - 1, [place.x * px, place.y * px])
    })
}

/// LDtk's `f`.
pub fn flip_bits(number: u32) -> u8 {
    let flips = Flips::of_gid(number);
    u8::from(flips.horizontal) + 2 * u8::from(flips.vertical)
}

/// A tile as `t:f`, or nothing.
pub fn spelt(map: EngineMap, number: u32) -> String {
    match number {
        0 => String::new(),
        _ => format!("{}:{}", source_of(map, number).0, flip_bits(number)),
    }
}
