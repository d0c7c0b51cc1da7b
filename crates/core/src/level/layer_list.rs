//! The layers that lie on the paint of a level, a prefab or a clip.
//!
//! Selecting, moving, flipping, pasting, resizing and history go through the list, which knows each layer only as a
//! [`Layer`]. So a new kind needs no line in any of them. It does need reading, which the compiler does not ask for: by
//! `LayerRows` in `layers` for a level, and by `PrefabFile` in `prefab` for a prefab.

use std::fmt::Display;

use super::ground_layer::GroundRows;
use super::limits::Budget;
use super::tiles::{DrawnForRows, TileRows};
use super::undo::KeptWhole;
use super::{
    CellValues, DrawnForLayer, Fault, GroundLayer, Layer, LayerKind, PrefabCell, TileLayer,
    TileLayers,
};
use crate::grid::{Area, Mapping, Region, Size};

/// Cheap to copy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LayerList {
    ground: GroundLayer,
    pub drawn_for: DrawnForLayer,
    pub tiles: TileLayers,
    /// Only a prefab's draft and a clip have this layer, and no file has a field for it.
    pub signs: Option<CellValues<PrefabCell>>,
}

impl KeptWhole for LayerList {}

impl LayerList {
    pub fn ground(&self) -> &GroundLayer {
        &self.ground
    }

    pub fn ground_mut(&mut self) -> &mut GroundLayer {
        &mut self.ground
    }

    fn each(&self) -> impl Iterator<Item = (LayerKind, &dyn Layer)> {
        let Self {
            ground,
            drawn_for,
            tiles,
            signs,
        } = self;
        let always: [(_, &dyn Layer); 3] = [
            (LayerKind::Ground, ground),
            (LayerKind::DrawnFor, drawn_for),
            (LayerKind::Tiles, tiles),
        ];
        let signs = signs.iter().map(|signs| (LayerKind::Signs, signs as _));
        always.into_iter().chain(signs)
    }

    fn each_mut(&mut self) -> impl Iterator<Item = (LayerKind, &mut dyn Layer)> {
        let Self {
            ground,
            drawn_for,
            tiles,
            signs,
        } = self;
        let always: [(_, &mut dyn Layer); 3] = [
            (LayerKind::Ground, ground),
            (LayerKind::DrawnFor, drawn_for),
            (LayerKind::Tiles, tiles),
        ];
        let signs = signs.iter_mut().map(|signs| (LayerKind::Signs, signs as _));
        always.into_iter().chain(signs)
    }

    /// The rectangle round the cells that have something on them.
    pub fn bounds(&self) -> Area {
        let each = self.each().map(|(_, layer)| layer.bounds());
        each.fold(Area::default(), Area::union)
    }

    /// Whether no cell has anything on it.
    pub fn is_empty(&self) -> bool {
        self.each().all(|(_, layer)| layer.fits(Size::new(0, 0)))
    }

    /// Whether it has a tile layer, or a cell that an artist drew.
    pub fn has_art(&self) -> bool {
        !self.tiles.is_empty() || !self.drawn_for.kinds.is_empty()
    }

    /// The layers of `area` as a list of their own.
    pub fn framed(&self, area: Area) -> Self {
        let mut framed = self.clone();
        for (_, layer) in framed.each_mut() {
            layer.reframe(area);
        }
        framed
    }

    /// Empties a region on the wanted layers.
    pub fn clear(&mut self, region: &Region, is_wanted: impl Fn(LayerKind) -> bool) {
        for (_, layer) in self.each_mut().filter(|&(kind, _)| is_wanted(kind)) {
            layer.clear(region);
        }
    }

    /// Copies a region of another list's wanted layers to its place in this one, which lies on a map of some size.
    /// Signs come along only if this list has a layer for them.
    pub fn copy_from(
        &mut self,
        source: &Self,
        region: &Region,
        mapping: Mapping,
        map: Size,
        is_wanted: impl Fn(LayerKind) -> bool,
    ) {
        let landing = &mapping.region(region).within(map.area());
        let Self {
            ground,
            drawn_for,
            tiles,
            signs,
        } = source;
        if is_wanted(LayerKind::Ground) {
            self.ground.copy_from(ground, mapping, landing);
        }
        if is_wanted(LayerKind::DrawnFor) {
            self.drawn_for.copy_from(drawn_for, mapping, landing);
        }
        if is_wanted(LayerKind::Tiles) {
            self.tiles.copy_from(tiles, mapping, landing);
        }
        if let Some(own) = self.signs.as_mut().filter(|_| is_wanted(LayerKind::Signs)) {
            own.copy_from(&signs.clone().unwrap_or_default(), mapping, landing);
        }
    }

    /// `paint` is what a fault calls the paint of this size: a map, or a prefab's.
    pub(super) fn validate(&self, size: Size, paint: &str) -> Result<(), Fault> {
        for (kind, layer) in self.each() {
            if let Some(field) = field_of(kind).filter(|_| !layer.fits(size)) {
                let cause = format!("there is {field} off the {size} {paint}");
                return Err(Fault::of_field(field, cause));
            }
        }
        self.tiles.validate().map_err(fault_of_tiles)?;
        let mut budget = Budget::TILE_PARTS;
        let spent = budget.spend(self.tile_part_count());
        spent.map_err(|cause| Fault::of_field(TILE_LAYERS, cause))
    }

    /// What it takes of [`Budget::TILE_PARTS`].
    pub(super) fn tile_part_count(&self) -> u64 {
        let of_tiles: usize = self.tiles.iter().map(TileLayer::part_count).sum();
        (of_tiles + self.drawn_for.kinds.row_count()) as u64
    }

    /// Makes the list of a file's fields, for a map of this size.
    pub(super) fn read(
        ground: GroundRows,
        drawn_for: DrawnForRows,
        tiles: TileRows,
        size: Size,
    ) -> Result<Self, Fault> {
        let fault_of = |field| move |cause| Fault::of_field(field, cause);
        Ok(Self {
            ground: ground.into_layer(size).map_err(fault_of(GROUND))?,
            drawn_for: drawn_for.into_layer(size).map_err(fault_of(DRAWN_FOR))?,
            tiles: tiles.into_layers(size).map_err(fault_of_tiles)?,
            signs: None,
        })
    }

    /// The fields that a file holds for a map of this size, each with its value as it is indented `depth` times.
    pub(super) fn written(
        &self,
        size: Size,
        depth: usize,
    ) -> Vec<(&'static str, Box<dyn Display + '_>)> {
        let mut fields: Vec<(_, Box<dyn Display>)> = Vec::new();
        if !self.ground.is_unused() {
            fields.push((GROUND, Box::new(self.ground.written(size, depth))));
        }
        if !self.drawn_for.is_unused() {
            fields.push((DRAWN_FOR, Box::new(self.drawn_for.written(size, depth))));
        }
        if !self.tiles.is_empty() {
            fields.push((TILE_LAYERS, Box::new(self.tiles.written(depth))));
        }
        fields
    }
}

const GROUND: &str = "ground";
const DRAWN_FOR: &str = "drawn_for";
const TILE_LAYERS: &str = "tile_layers";

/// The field of a level or a prefab that holds a layer, if one does.
fn field_of(kind: LayerKind) -> Option<&'static str> {
    match kind {
        LayerKind::Ground => Some(GROUND),
        LayerKind::DrawnFor => Some(DRAWN_FOR),
        LayerKind::Tiles => Some(TILE_LAYERS),
        LayerKind::Signs => None,
    }
}

fn fault_of_tiles((layer, cause): (usize, String)) -> Fault {
    Fault::of_item(TILE_LAYERS, layer, cause)
}
