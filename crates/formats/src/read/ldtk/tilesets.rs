//! An LDtk project's tilesets as ours.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::art_file::{ArtDefinitions, TilesetDefinition};
use hedgerow_core::level::{Text, TileSheet, Tileset};
use hedgerow_core::store::{Error, quoted};

/// The tilesets that have been asked for so far, in that order.
pub struct UsedTilesets<'a> {
    definitions: &'a ArtDefinitions,
    /// The project's file, from the folder that the tilesets' paths are to lead from.
    project: &'a str,
    pub tilesets: Vec<Tileset>,
}

impl<'a> UsedTilesets<'a> {
    pub fn new(definitions: &'a ArtDefinitions, project: &'a str) -> Self {
        Self {
            definitions,
            project,
            tilesets: Vec::new(),
        }
    }

    /// None if there is no such tileset, or it has no picture.
    pub fn get(&mut self, uid: Option<i64>) -> Result<Option<&mut Tileset>, Error> {
        let mut all = self.definitions.tilesets.0.iter();
        let Some(definition) = all.find(|own| Some(own.uid.0) == uid) else {
            return Ok(None);
        };
        let name = Tileset::name_for(&definition.identifier);
        if let Some(known) = self.tilesets.iter().position(|own| own.name == name) {
            return Ok(Some(&mut self.tilesets[known]));
        }
        let Some(tileset) = convert(definition, self.project) else {
            return Ok(None);
        };
        tileset.validate().map_err(|cause| {
            Error::new(format!(
                "tileset {}: {cause}",
                quoted(&definition.identifier)
            ))
        })?;
        self.tilesets.push(tileset);
        Ok(self.tilesets.last_mut())
    }
}

fn convert(definition: &TilesetDefinition, project: &str) -> Option<Tileset> {
    let picture = definition.rel_path.as_ref()?.replace('\\', "/");
    let picture = match project.rsplit_once('/') {
        Some((folder, _)) if !std::path::Path::new(&picture).has_root() => {
            format!("{folder}/{picture}")
        }
        _ => picture,
    };
    let mut tileset = Tileset {
        name: Tileset::name_for(&definition.identifier),
        file: Some(project.into()),
        tile_px: (definition.tile_grid_size, definition.tile_grid_size),
        sheet: Some(TileSheet {
            picture: picture.into(),
            size: (definition.px_wid, definition.px_hei),
            margin: definition.padding,
            spacing: definition.spacing,
            clear: None,
            counts_cut_tiles: true,
        }),
        tiles: tile_data(definition),
        ..Tileset::default()
    };
    let cache = definition.cached_pixel_data.as_ref();
    if let Some(digits) = cache.and_then(|cache| cache.opaque_tiles.as_ref()) {
        let tiles = (0..).zip(digits.bytes());
        tileset.set_opaque(tiles.filter_map(|(id, digit)| (digit == b'1').then_some(id)));
    }
    Some(tileset)
}

/// A tile's enum tags become properties that are true, and its custom data the property `data`.
fn tile_data(definition: &TilesetDefinition) -> Vec<Text> {
    let mut properties = BTreeMap::<u32, Vec<Value>>::new();
    for tag in &definition.enum_tags.0 {
        for id in tag.tile_ids.0.iter().filter_map(|id| id.0.try_into().ok()) {
            let property = json!({"name": tag.enum_value_id, "type": "bool", "value": true});
            properties.entry(id).or_default().push(property);
        }
    }
    for custom in &definition.custom_data.0 {
        let property = json!({"name": "data", "type": "string", "value": custom.data});
        properties.entry(custom.tile_id).or_default().push(property);
    }
    let tile = |(id, properties)| {
        json!({"id": id, "properties": properties})
            .to_string()
            .into()
    };
    properties.into_iter().map(tile).collect()
}
