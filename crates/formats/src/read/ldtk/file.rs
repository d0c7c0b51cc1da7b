//! The fields of an LDtk file that matter, from version 0.5 on. Levels and cells stay unparsed until they are chosen.

use serde::Deserialize;

use super::art_file::{EnumTag, colour_of};
use super::fields::FieldInstance;
use crate::read::json::{Integer, Json, Part, Parts, Real, items};
use crate::read::source::MAX_LAYERS;
use hedgerow_core::grid::Point;
use hedgerow_core::level::{Colour, Props, Text};
use hedgerow_core::store::{AtMost, Error};

/// The most levels in a project.
const MAX_LEVELS: usize = 100_000;

/// A project, a world or a level. An `.ldtkl` file is one level.
#[derive(Default, Deserialize)]
#[serde(
    default,
    rename_all = "camelCase",
    bound(deserialize = "'de: 'a"),
    expecting = "a level"
)]
pub struct ProjectPart<'a> {
    pub identifier: Option<String>,
    pub defs: Option<Part<'a>>,
    worlds: Parts<'a>,
    levels: Parts<'a>,
    pub external_rel_path: Option<String>,
    pub layer_instances: Option<AtMost<Part<'a>, MAX_LAYERS>>,
    field_instances: Parts<'a>,
    #[serde(rename = "__bgColor")]
    pub background: Option<String>,
    /// Its background picture, how that is fitted to it, and where it then lies.
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    #[serde(rename = "__bgPos")]
    pub bg_place: Option<PicturePlace>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a picture's place")]
pub struct PicturePlace {
    pub top_left_px: [Real; 2],
    pub scale: [Real; 2],
    /// The x, y, width and height of the part that shows.
    pub crop_rect: [Real; 4],
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"), expecting = "a field")]
struct Field<'a> {
    #[serde(rename = "__identifier")]
    name: Option<String>,
    #[serde(rename = "__value")]
    value: Option<Part<'a>>,
    #[serde(default, rename = "defUid")]
    uid: Integer,
}

impl<'a> ProjectPart<'a> {
    /// Lists the levels of all worlds with their names. A level in a world is named `World/Level`.
    pub fn levels(&self, json: Json<'a>) -> Result<Vec<(String, Part<'a>)>, Error> {
        let mut levels = Vec::new();
        if self.layer_instances.is_some() {
            levels.push((self.identifier.clone().unwrap_or_default(), json.root()));
        }
        let mut add_all = |world: &ProjectPart<'a>, prefix: &str| {
            for &part in items(&world.levels) {
                if levels.len() == MAX_LEVELS {
                    return Err(json.error(part, "there are more levels than the limit of 100,000"));
                }
                let name = json
                    .parse::<ProjectPart>(part)?
                    .identifier
                    .unwrap_or_default();
                levels.push((format!("{prefix}{name}"), part));
            }
            Ok(())
        };
        add_all(self, "")?;
        for &part in items(&self.worlds) {
            let world: ProjectPart = json.parse(part)?;
            let name = world.identifier.as_deref().unwrap_or_default();
            add_all(&world, &format!("{name:.200}/"))?;
        }
        Ok(levels)
    }

    /// The values of the field with a definition's uid, which may be one, a list or none. None without that field.
    pub fn enum_values(&self, json: Json<'a>, uid: i64) -> Result<Option<Vec<String>>, Error> {
        for &part in items(&self.field_instances) {
            let field: Field = json.parse(part)?;
            if field.uid.0 == uid {
                let values = match field.value {
                    Some(list) if list.is_list() => json.parse::<AtMost<Part>>(list)?.0,
                    single => Vec::from_iter(single),
                };
                return Ok(Some(values.into_iter().map(Part::to_text).collect()));
            }
        }
        Ok(None)
    }

    /// Its fields, but for those that cannot be read. Their points are on a grid of the level's cells.
    pub fn props(&self, json: Json<'a>) -> Props {
        let place_of = |[x, y]: [f64; 2]| Point::new(x, y) + Point::MIDDLE;
        let prop = |&part: &Part<'a>| {
            let field: FieldInstance = json.parse(part).ok()?;
            let value = field.prop(json, &place_of).ok()??;
            Some((field.name, value))
        };
        items(&self.field_instances)
            .iter()
            .filter_map(prop)
            .collect()
    }

    /// The value of the first field that has one of some names.
    pub fn field(&self, json: Json<'a>, names: &[&str]) -> Result<Option<String>, Error> {
        for &part in items(&self.field_instances) {
            let field: Field = json.parse(part)?;
            if field
                .name
                .is_some_and(|name| names.iter().any(|own| own.eq_ignore_ascii_case(&name)))
            {
                return Ok(field.value.map(Part::to_text));
            }
        }
        Ok(None)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "definitions")]
pub struct Definitions {
    layers: AtMost<LayerDefinition, MAX_LAYERS>,
    entities: AtMost<Named>,
    tilesets: AtMost<TaggedTiles, MAX_LAYERS>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tileset")]
struct TaggedTiles {
    uid: Integer,
    enum_tags: AtMost<EnumTag, MAX_LAYERS>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer's definition")]
struct LayerDefinition {
    identifier: String,
    int_grid_values: AtMost<Named, 1000>,
}

/// An IntGrid value, or an entity's definition.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a definition")]
struct Named {
    /// Before version 0.8 a value is its place in the list.
    value: Option<Integer>,
    identifier: Option<Text>,
    color: Option<String>,
    group_uid: Integer,
}

/// A value that an IntGrid layer defines.
pub struct GridValue {
    pub number: i64,
    pub name: Option<Text>,
    pub colour: Option<Colour>,
    pub group: i64,
}

impl Definitions {
    pub fn values(&self, layer: &str) -> Vec<GridValue> {
        let definition = self.layers.0.iter().find(|own| own.identifier == layer);
        let values = definition.iter().flat_map(|own| &own.int_grid_values.0);
        let value = |(named, place): (&Named, i64)| GridValue {
            number: named.value.map_or(place, |value| value.0),
            name: named.identifier.clone(),
            colour: named.color.as_deref().and_then(colour_of),
            group: named.group_uid.0,
        };
        values.zip(1..).map(value).collect()
    }

    pub fn tile_tags(&self, tileset: Option<Integer>) -> &[EnumTag] {
        let found = self
            .tilesets
            .0
            .iter()
            .find(|own| tileset.is_some_and(|uid| uid.0 == own.uid.0));
        found.map_or(&[], |own| &own.enum_tags.0)
    }

    pub fn entity_names(&self) -> impl Iterator<Item = &Text> {
        self.entities
            .0
            .iter()
            .filter_map(|entity| entity.identifier.as_ref())
    }
}

#[derive(Default, Deserialize)]
#[serde(
    default,
    rename_all = "camelCase",
    bound(deserialize = "'de: 'a"),
    expecting = "a layer"
)]
pub struct LayerFields<'a> {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub width: Integer,
    #[serde(rename = "__cHei")]
    pub height: Integer,
    #[serde(rename = "__gridSize")]
    pub cell_px: Real,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: Real,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: Real,
    #[serde(rename = "__opacity")]
    pub opacity: Option<Real>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<Integer>,
    pub layer_def_uid: Integer,
    pub visible: Option<bool>,
    pub seed: Integer,
    pub optional_rules: AtMost<Integer>,
    pub int_grid_csv: Option<Part<'a>>,
    /// Before version 0.8 only the set cells are listed, and their values count from 0.
    pub int_grid: Option<Part<'a>>,
    pub grid_tiles: Option<Part<'a>>,
    pub auto_layer_tiles: Option<Part<'a>>,
    pub entity_instances: Option<Part<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a cell")]
pub struct SetCell {
    pub coord_id: Integer,
    pub v: Integer,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
pub struct Tile {
    pub px: [Real; 2],
    #[serde(default, rename = "t")]
    pub id: Integer,
    /// 1 if it is flipped from left to right, and 2 more if from top to bottom.
    #[serde(default, rename = "f")]
    pub flips: Integer,
    #[serde(rename = "a")]
    pub alpha: Option<Real>,
}

#[derive(Deserialize)]
#[serde(expecting = "an entity")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub name: Text,
    pub px: [Real; 2],
    /// Old versions have no size and no pivot, but have the cell.
    #[serde(rename = "__grid")]
    pub cell: Option<[Real; 2]>,
    #[serde(default, rename = "__pivot")]
    pub pivot: [Real; 2],
    pub width: Option<Real>,
    pub height: Option<Real>,
}
