//! A prefab is a room that someone painted, with the ground, tiles and markers in it.
//!
//! Its paint may leave cells to chance. Once those are decided for one room, it is a [`Blueprint`](super::Blueprint).

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Deserializer};

use super::ground_layer::GroundRows;
use super::index::list_index;
use super::limits::{Budget, MAX_DEFINITIONS};
use super::marker::read_markers;
use super::props::{count_values, props, read_props};
use super::syntax::{Fields, quoted_list};
use super::tiles::{DrawnForRows, TileRows};
use super::{
    Depths, GivenPrefab, LayerList, List, Marker, MarkerKind, PrefabPaint, Props, Source, Text,
    Weight, limits, values,
};
use crate::chance::Key;
use crate::store::bounded::{check_room, each_item};
use crate::store::quoted;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "PrefabFile")]
pub struct Prefab {
    pub id: Text,
    pub tags: Vec<Text>,
    pub weight: Weight,
    /// Whether a seed may turn and mirror it.
    pub turns: bool,
    /// Whether it comes at most once in a level.
    pub once: bool,
    pub depths: Depths,
    /// Its room has these, where it has none of the same name.
    pub props: Props,
    pub paint: PrefabPaint,
    /// What lies on the paint.
    pub layers: LayerList,
    /// Their cells are counted from the top left of the paint.
    pub markers: List<Marker>,
    /// The artist's file that it follows.
    pub source: Option<Arc<Source<GivenPrefab>>>,
}

#[derive(Deserialize)]
#[serde(rename = "Prefab", deny_unknown_fields)]
struct PrefabFile {
    id: Text,
    #[serde(default, deserialize_with = "limits::texts")]
    tags: Vec<Text>,
    #[serde(default)]
    weight: Weight,
    #[serde(default = "values::yes")]
    turns: bool,
    #[serde(default)]
    once: bool,
    #[serde(default)]
    depths: Depths,
    #[serde(default, deserialize_with = "read_props")]
    props: Props,
    paint: PrefabPaint,
    #[serde(default)]
    ground: GroundRows,
    #[serde(default)]
    drawn_for: DrawnForRows,
    #[serde(default)]
    tile_layers: TileRows,
    #[serde(default, deserialize_with = "read_markers")]
    markers: List<Marker>,
    source: Option<Source<GivenPrefab>>,
}

impl TryFrom<PrefabFile> for Prefab {
    type Error = String;

    fn try_from(file: PrefabFile) -> Result<Self, String> {
        let size = file.paint.size();
        let layers = LayerList::read(file.ground, file.drawn_for, file.tile_layers, size);
        Ok(Self {
            layers: layers.map_err(|fault| format!("prefab {}: {fault}", quoted(&file.id)))?,
            id: file.id,
            tags: file.tags,
            weight: file.weight,
            turns: file.turns,
            once: file.once,
            depths: file.depths,
            props: file.props,
            paint: file.paint,
            markers: file.markers,
            source: file.source.map(Arc::new),
        })
    }
}

impl Prefab {
    pub fn new(id: Text, paint: PrefabPaint) -> Self {
        Self {
            id,
            tags: Vec::new(),
            weight: Weight::ONE,
            turns: true,
            once: false,
            depths: Depths::ALL,
            props: Props::new(),
            paint,
            layers: LayerList::default(),
            markers: List::default(),
            source: None,
        }
    }

    /// Whether it lists a marker of a kind at a depth.
    pub fn has(&self, kind: &MarkerKind, depth: u32) -> bool {
        let mut markers = self.markers.iter();
        markers.any(|marker| marker.kind == *kind && marker.depths.has(depth))
    }

    /// Its id, and then its tags: all that a room may ask for it by.
    pub fn names(&self) -> impl Iterator<Item = &Text> {
        std::iter::once(&self.id).chain(&self.tags)
    }

    /// The key that decides its cells of chance in the room with this key.
    pub fn key_of_chances(&self, room: Key) -> Key {
        room.with_text(&self.id)
    }
}

impl fmt::Display for Prefab {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "id", quoted(&self.id))?;
        fields.add_if(!self.tags.is_empty(), "tags", quoted_list(&self.tags))?;
        fields.add_if(self.weight != Weight::ONE, "weight", self.weight)?;
        fields.add_if(!self.turns, "turns", false)?;
        fields.add_if(self.once, "once", true)?;
        fields.add_some("depths", self.depths.if_limited())?;
        fields.add_if(!self.props.is_empty(), "props", props(&self.props))?;
        fields.add_lines("paint", self.paint.rows().map(quoted))?;
        for (name, layer) in self.layers.written(self.paint.size(), Fields::DEPTH) {
            fields.add(name, layer)?;
        }
        if !self.markers.is_empty() {
            fields.add_lines("markers", self.markers.iter())?;
        }
        fields.add_some("source", self.source.as_ref())?;
        fields.end()
    }
}

pub fn read_prefabs<'de, D: Deserializer<'de>>(from: D) -> Result<List<Prefab>, D::Error> {
    let (mut parts, mut tile_parts) = (Budget::PREFAB_PARTS, Budget::TILE_PARTS);
    let mut prefabs = List::default();
    each_item(from, |prefab: Prefab| {
        check_room(prefabs.len(), MAX_DEFINITIONS)?;
        let of_markers: usize = prefab.markers.iter().map(Marker::part_count).sum();
        let of_source = prefab.source.as_deref().map_or(0, Source::part_count);
        let props = count_values(&prefab.props) + of_markers + of_source;
        let grounds = prefab
            .layers
            .ground()
            .names()
            .chain(prefab.layers.drawn_for.ground.names());
        parts.spend((prefab.tags.len() + grounds.count() + prefab.markers.len() + props) as u64)?;
        tile_parts.spend(prefab.layers.tile_part_count())?;
        prefabs.push(prefab);
        Ok(())
    })?;
    Ok(prefabs)
}

list_index! {
    /// A prefab's place in a [`Kit`](super::Kit), where the level's own come first.
    PrefabIndex of Prefab
}

/// The prefabs that have been drawn on a seed.
pub type UsedPrefabs = FxHashSet<PrefabIndex>;
