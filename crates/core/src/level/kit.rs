//! All the definitions that a level can use, looked up by name.
//!
//! Of two with one name the level's own wins, and `merging` settles it among its kits. A name may be missing
//! while a kit is, so every lookup can fail. Making a [`Kit`] takes a pass over the lists: make one and keep it.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::shape::{DrawnPrefab, PrefabSupply};
use super::{
    Blueprint, Definitions, Ground, GroundIndex, GroundLayer, List, MarkerKind, MarkerType,
    NameKind, Part, Pattern, Prefab, PrefabCell, PrefabIndex, Table, Text, Tileset, UsedPrefabs,
    Weight,
};
use crate::chance::{Key, Stream};
use crate::grid::{Area, Cell, Mapping, Turn};

pub struct Kit {
    prefabs: List<Prefab>,
    /// The level's `vary_prefabs`.
    pub varies: bool,
    prefabs_by_name: FxHashMap<Text, Namesakes>,
    /// The blueprint of each prefab that leaves nothing to chance is kept once it has been asked for.
    blueprints: Vec<OnceLock<Option<Arc<Blueprint>>>>,
    grounds: Vec<Ground>,
    grounds_by_name: FxHashMap<Text, GroundIndex>,
    marker_types: Vec<Arc<MarkerType>>,
    marker_types_by_name: FxHashMap<Text, Arc<MarkerType>>,
    tilesets: List<Tileset>,
    tilesets_by_name: FxHashMap<Text, usize>,
    patterns: List<Pattern>,
    /// The places of the patterns with each id or tag, whatever their weights and depths.
    patterns_by_name: FxHashMap<Text, Vec<usize>>,
    tables: List<Table>,
    tables_by_name: FxHashMap<Text, usize>,
    /// The depth that prefabs are drawn for.
    depth: u32,
}

/// The prefabs with one id or tag, in list order. One of weight 0 is never drawn, and is not among them.
#[derive(Default)]
struct Namesakes {
    prefabs: Vec<PrefabIndex>,
    /// For each prefab, the sum of the weights up to and with its own.
    weights_so_far: Vec<u64>,
    /// The same prefabs, with those of other depths.
    at_any_depth: Vec<PrefabIndex>,
}

impl Kit {
    pub fn new(definitions: Definitions, varies: bool) -> Self {
        Self::at_depth(definitions, varies, 1)
    }

    pub fn at_depth(definitions: Definitions, varies: bool, depth: u32) -> Self {
        let mut grounds = Ground::built_in().to_vec();
        let built_in = grounds.len();
        for ground in definitions.grounds.iter() {
            match grounds[..built_in]
                .iter()
                .position(|old| old.name == ground.name)
            {
                Some(index) => grounds[index] = ground.clone(),
                None => grounds.push(ground.clone()),
            }
        }
        let marker_types = definitions
            .marker_types
            .slice(0..definitions.marker_types.len());
        let mut patterns_by_name = FxHashMap::<Text, Vec<usize>>::default();
        for (index, pattern) in definitions.patterns.iter().enumerate() {
            for name in pattern.names() {
                let namesakes = patterns_by_name.entry(name.clone()).or_default();
                if namesakes.last() != Some(&index) {
                    namesakes.push(index);
                }
            }
        }
        let table_names = definitions.tables.iter().map(|table| table.name.clone());
        Self {
            depth,
            patterns_by_name,
            patterns: definitions.patterns,
            tables_by_name: table_names.zip(0..).collect(),
            tables: definitions.tables,
            prefabs_by_name: namesakes(&definitions.prefabs, depth),
            blueprints: vec![OnceLock::new(); definitions.prefabs.len()],
            prefabs: definitions.prefabs,
            varies,
            grounds_by_name: grounds
                .iter()
                .enumerate()
                .map(|(index, ground)| (ground.name.clone(), GroundIndex::new(index)))
                .collect(),
            grounds,
            marker_types_by_name: marker_types
                .iter()
                .map(|marker_type| (marker_type.name.clone(), marker_type.clone()))
                .collect(),
            marker_types,
            tilesets_by_name: definitions
                .tilesets
                .iter()
                .map(|tileset| tileset.name.clone())
                .zip(0..)
                .collect(),
            tilesets: definitions.tilesets,
        }
    }

    /// The built-in ones come first.
    pub fn grounds(&self) -> &[Ground] {
        &self.grounds
    }

    pub fn ground_index(&self, name: &str) -> Option<GroundIndex> {
        self.grounds_by_name.get(name).copied()
    }

    pub fn ground(&self, ground: GroundIndex) -> &Ground {
        &self.grounds[ground.index()]
    }

    /// The cells of a layer whose ground it has, in row order.
    pub fn grounds_in(&self, layer: &GroundLayer) -> impl Iterator<Item = (Cell, GroundIndex)> {
        // Neighbours mostly have the same ground, so the last name is not looked up again.
        let mut last: Option<(&Text, Option<GroundIndex>)> = None;
        layer.cells().filter_map(move |(cell, name)| {
            last.take_if(|(last_name, _)| !std::ptr::eq(*last_name, name));
            let (_, ground) = *last.get_or_insert_with(|| (name, self.ground_index(name)));
            Some((cell, ground?))
        })
    }

    pub fn blocks(&self, ground: &str) -> bool {
        self.ground_index(ground)
            .is_some_and(|index| self.ground(index).blocks)
    }

    pub fn marker_types(&self) -> &[Arc<MarkerType>] {
        &self.marker_types
    }

    pub fn marker_type(&self, name: &str) -> Option<&Arc<MarkerType>> {
        self.marker_types_by_name.get(name)
    }

    pub fn type_of(&self, kind: &MarkerKind) -> Option<&Arc<MarkerType>> {
        match kind {
            MarkerKind::Custom(name) => self.marker_type(name),
            _ => None,
        }
    }

    pub fn tilesets(&self) -> &List<Tileset> {
        &self.tilesets
    }

    pub fn tileset(&self, name: &str) -> Option<&Arc<Tileset>> {
        Some(self.tilesets.shared(*self.tilesets_by_name.get(name)?))
    }

    /// The level's own come first.
    pub fn patterns(&self) -> &List<Pattern> {
        &self.patterns
    }

    /// The places among [`Self::patterns`] of those with an id or tag, whatever their weights and depths.
    pub fn patterns_named(&self, name: &str) -> &[usize] {
        self.patterns_by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The level's own come first.
    pub fn tables(&self) -> &List<Table> {
        &self.tables
    }

    pub fn table(&self, name: &str) -> Option<&Table> {
        Some(&self.tables[*self.tables_by_name.get(name)?])
    }

    /// The level's own come first.
    pub fn prefabs(&self) -> &List<Prefab> {
        &self.prefabs
    }

    pub fn prefab(&self, prefab: PrefabIndex) -> &Prefab {
        &self.prefabs[prefab]
    }

    /// Whether anything in it has this name.
    pub fn has(&self, of: &NameKind, name: &str) -> bool {
        match of {
            NameKind::Prefab => self.has_prefab(name),
            NameKind::Pattern => !self.patterns_named(name).is_empty(),
            NameKind::Table => self.table(name).is_some(),
            NameKind::Ground => self.ground_index(name).is_some(),
            NameKind::MarkerType => self.marker_type(name).is_some(),
            NameKind::Tileset => self.tileset(name).is_some(),
            NameKind::Field(marker_type) => self
                .marker_type(marker_type)
                .is_some_and(|marker_type| marker_type.fields.contains_key(name)),
        }
    }

    /// Whether any prefab has this id or tag.
    pub fn has_prefab(&self, name: &str) -> bool {
        self.prefabs_by_name.contains_key(name)
    }

    /// The prefabs that an id or tag can draw at this kit's depth.
    pub fn named(&self, name: &str) -> &[PrefabIndex] {
        match self.prefabs_by_name.get(name) {
            Some(namesakes) => &namesakes.prefabs,
            None => &[],
        }
    }

    /// The prefabs that an id or tag can draw at some depth.
    pub fn named_at_any_depth(&self, name: &str) -> &[PrefabIndex] {
        match self.prefabs_by_name.get(name) {
            Some(namesakes) => &namesakes.at_any_depth,
            None => &[],
        }
    }

    /// Draws by weight among the prefabs of a name, but for those that come `once` and have. If the level varies its
    /// prefabs, none comes again while another has not come.
    pub fn draw(&self, name: &str, used: &UsedPrefabs, stream: &mut Stream) -> Option<PrefabIndex> {
        let namesakes = self.prefabs_by_name.get(name)?;
        let lot = stream.key().below(*namesakes.weights_so_far.last()?);
        let drawn = namesakes.prefabs[namesakes.weights_so_far.partition_point(|&sum| sum <= lot)];
        if !used.contains(&drawn) {
            return Some(drawn);
        }
        let is_unused = |prefab: &PrefabIndex| !used.contains(prefab);
        let may_repeat = !(self.varies && namesakes.prefabs.iter().any(is_unused));
        let is_left =
            |prefab: &PrefabIndex| is_unused(prefab) || may_repeat && !self.prefab(*prefab).once;
        if is_left(&drawn) {
            return Some(drawn);
        }
        // Only a room whose first draw has gone draws again, so that the others keep theirs.
        let left = namesakes.prefabs.iter().copied().filter(is_left);
        stream
            .key()
            .by_weight(left, |prefab| self.prefab(prefab).weight.shares())
    }

    /// A prefab, unturned, as the room with this key has it. If it leaves nothing to chance, all rooms share one.
    pub fn blueprint(&self, index: PrefabIndex, room: Key) -> Arc<Blueprint> {
        let prefab = self.prefab(index);
        let decide = || Arc::new(self.decide(prefab, prefab.key_of_chances(room)));
        let shared = self.blueprints[index.index()].get_or_init(|| {
            let varies = prefab.paint.cells().any(PrefabCell::varies);
            (!varies).then(decide)
        });
        shared.clone().unwrap_or_else(decide)
    }

    fn decide(&self, prefab: &Prefab, key: Key) -> Blueprint {
        let whole = prefab.paint.size().area();
        let mut parts = prefab.paint.decide(key);
        for (cell, ground) in self.grounds_in(prefab.layers.ground()) {
            let part = &mut parts[whole.position(cell)];
            if *part != Part::Socket && self.ground(ground).blocks {
                *part = Part::Obstacle;
            }
        }
        for marker in prefab.markers.iter() {
            let Some(cell) = marker
                .certain_cell()
                .filter(|_| marker.depths.has(self.depth))
            else {
                continue;
            };
            let Some(solid) = self.type_of(&marker.kind).filter(|kind| kind.solid) else {
                continue;
            };
            let size = marker.size(solid);
            let area = Area::sized(cell, size.width, size.height);
            for cell in area.intersection(whole).cells() {
                let part = &mut parts[whole.position(cell)];
                if *part == Part::Floor {
                    *part = Part::Obstacle;
                }
            }
        }
        Blueprint::new(whole.size(), parts)
    }
}

impl PrefabSupply for Kit {
    fn draw(&self, name: &str, used: &UsedPrefabs, stream: &mut Stream) -> Option<PrefabIndex> {
        Kit::draw(self, name, used, stream)
    }

    fn turns(&self, prefab: PrefabIndex) -> bool {
        self.prefab(prefab).turns
    }

    fn blueprint(&self, prefab: PrefabIndex, room: Key) -> Arc<Blueprint> {
        Kit::blueprint(self, prefab, room)
    }
}

impl DrawnPrefab {
    /// Takes the cells of the prefab's paint to where they lie on the map.
    pub fn mapping(self, kit: &Kit, origin: Cell) -> Mapping {
        Mapping {
            from: kit.prefab(self.prefab).paint.size().area(),
            to: origin,
            turn: Turn::numbered(self.turn),
        }
    }
}

fn namesakes(prefabs: &List<Prefab>, depth: u32) -> FxHashMap<Text, Namesakes> {
    let mut by_name = FxHashMap::<Text, Namesakes>::default();
    for (index, prefab) in prefabs.iter().enumerate() {
        let index = PrefabIndex::new(index);
        for name in prefab.names() {
            let namesakes = by_name.entry(name.clone()).or_default();
            if prefab.weight == Weight::ZERO || namesakes.at_any_depth.last() == Some(&index) {
                continue;
            }
            namesakes.at_any_depth.push(index);
            if !prefab.depths.has(depth) {
                continue;
            }
            let before = namesakes.weights_so_far.last().copied().unwrap_or(0);
            namesakes.prefabs.push(index);
            namesakes
                .weights_so_far
                .push(before.saturating_add(prefab.weight.shares()));
        }
    }
    by_name
}
