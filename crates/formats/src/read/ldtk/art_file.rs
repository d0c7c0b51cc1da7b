//! The fields of an LDtk project that say how it is drawn: tilesets, layers and their rules.

use serde::Deserialize;

use crate::read::json::{Integer, Real};
use crate::read::source::MAX_LAYERS;
use hedgerow_art::rules::{Checker, MAX_RULES};
use hedgerow_core::level::{Colour, Rgba, Text};
use hedgerow_core::store::AtMost;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "definitions")]
pub struct ArtDefinitions {
    pub layers: AtMost<LayerDefinition, MAX_LAYERS>,
    pub tilesets: AtMost<TilesetDefinition, MAX_LAYERS>,
    pub entities: AtMost<EntityDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an entity")]
pub struct EntityDefinition {
    pub uid: Integer,
    /// How its tile is fitted to an entity of another size.
    pub tile_render_mode: Option<String>,
}

impl ArtDefinitions {
    pub fn tile_render_mode(&self, entity: i64) -> Option<&str> {
        let mut entities = self.entities.0.iter();
        entities
            .find(|it| it.uid.0 == entity)?
            .tile_render_mode
            .as_deref()
    }

    pub fn layer(&self, uid: i64) -> Option<&LayerDefinition> {
        self.layers.0.iter().find(|layer| layer.uid.0 == uid)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tileset")]
pub struct TilesetDefinition {
    pub identifier: String,
    pub uid: Integer,
    /// LDtk's own icons have none.
    pub rel_path: Option<String>,
    pub px_wid: u32,
    pub px_hei: u32,
    pub tile_grid_size: u32,
    pub spacing: u32,
    pub padding: u32,
    pub enum_tags: AtMost<EnumTag, MAX_LAYERS>,
    pub custom_data: AtMost<CustomData>,
    pub cached_pixel_data: Option<PixelData>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tag")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: AtMost<Integer>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tile's data")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tileset's cache")]
pub struct PixelData {
    /// A 0 or a 1 for each tile.
    pub opaque_tiles: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer's definition")]
pub struct LayerDefinition {
    pub identifier: Text,
    pub uid: Integer,
    pub auto_source_layer_def_uid: Option<Integer>,
    pub auto_tiles_killed_by_other_layer_uid: Option<Integer>,
    pub biome_field_uid: Option<Integer>,
    pub parallax_factor_x: Real,
    pub parallax_factor_y: Real,
    pub parallax_scaling: bool,
    pub tile_pivot_x: Real,
    pub tile_pivot_y: Real,
    pub auto_rule_groups: AtMost<GroupDefinition, MAX_RULES>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a group of rules")]
pub struct GroupDefinition {
    pub uid: Integer,
    pub name: String,
    pub active: bool,
    pub is_optional: bool,
    pub required_biome_values: AtMost<String, MAX_RULES>,
    /// With 0 any of the values will do, and with 1 all are needed.
    pub biome_requirement_mode: Integer,
    pub rules: AtMost<RuleDefinition, MAX_RULES>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a rule")]
pub struct RuleDefinition {
    pub uid: u32,
    pub active: bool,
    pub size: Integer,
    pub pattern: AtMost<Integer, 81>,
    pub out_of_bounds_value: Option<Integer>,
    pub tile_rects_ids: Option<AtMost<AtMost<Option<u32>, MAX_RULES>, MAX_RULES>>,
    /// Before version 1.5 a rule has one list, which is its variants or its stamp.
    pub tile_ids: Option<AtMost<Option<u32>, MAX_RULES>>,
    pub tile_mode: String,
    pub pivot_x: Real,
    pub pivot_y: Real,
    pub alpha: Option<Real>,
    pub chance: Option<Real>,
    pub break_on_match: bool,
    pub flip_x: bool,
    pub flip_y: bool,
    pub x_modulo: u32,
    pub y_modulo: u32,
    pub x_offset: i32,
    pub y_offset: i32,
    pub checker: Checker,
    pub tile_x_offset: i32,
    pub tile_y_offset: i32,
    pub tile_random_x_min: i32,
    pub tile_random_x_max: i32,
    pub tile_random_y_min: i32,
    pub tile_random_y_max: i32,
    pub perlin_active: bool,
    pub perlin_seed: Real,
    pub perlin_scale: Real,
    pub perlin_octaves: Real,
}

/// Reads `#1a2b3c`.
pub fn colour_of(text: &str) -> Option<Colour> {
    let Rgba([red, green, blue, _]) = Rgba::parse(text)?;
    Some((red, green, blue))
}
