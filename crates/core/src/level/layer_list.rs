//! The layers that lie on the paint of a level, a prefab or a clip.
//!
//! Selecting, moving, flipping, pasting, resizing and history go through the list, so a new [`LayerKind`] needs no
//! line in any of them. It does need reading, which the compiler does not ask for: by `LayerRows` in `layers` for a
//! level, and by `PrefabFile` in `prefab` for a prefab.

use std::fmt::Display;

use super::GroundLayer;
use super::undo::KeptWhole;
use crate::grid::{Area, Cell, Mapping, Region, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LayerKind {
    Ground,
    /// The letters of a prefab's sockets, and of the cells that it leaves to chance, while the prefab is being painted.
    /// No rule reads them.
    Signs,
}

impl LayerKind {
    /// The field of a level or a prefab that holds it, if one does.
    fn field(&self) -> Option<&'static str> {
        match self {
            LayerKind::Ground => Some("ground"),
            LayerKind::Signs => None,
        }
    }
}

/// At most one layer of each kind, from the bottom up. The ground is always there, and is the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayerList(Vec<(LayerKind, GroundLayer)>);

impl KeptWhole for LayerList {}

impl Default for LayerList {
    fn default() -> Self {
        Self::of_ground(GroundLayer::default())
    }
}

impl LayerList {
    pub fn of_ground(ground: GroundLayer) -> Self {
        Self(vec![(LayerKind::Ground, ground)])
    }

    pub fn ground(&self) -> &GroundLayer {
        &self.0[0].1
    }

    pub fn ground_mut(&mut self) -> &mut GroundLayer {
        &mut self.0[0].1
    }

    pub fn get(&self, kind: &LayerKind) -> Option<&GroundLayer> {
        let (_, layer) = self.0.iter().find(|(own, _)| own == kind)?;
        Some(layer)
    }

    pub fn get_mut(&mut self, kind: &LayerKind) -> Option<&mut GroundLayer> {
        let (_, layer) = self.0.iter_mut().find(|(own, _)| own == kind)?;
        Some(layer)
    }

    /// Adds an empty layer, unless there is one of this kind.
    pub fn add(&mut self, kind: LayerKind) {
        if self.get(&kind).is_none() {
            self.0.push((kind, GroundLayer::default()));
        }
    }

    /// The cells that have something on them, once for each layer that does.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0
            .iter()
            .flat_map(|(_, layer)| layer.cells().map(|(cell, _)| cell))
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|(_, layer)| layer.is_empty())
    }

    /// The field of a layer that has something off a map of this size.
    pub(super) fn field_off_map(&self, size: Size) -> Option<&'static str> {
        let off = self.0.iter().filter(|(_, layer)| !layer.fits(size));
        off.filter_map(|(kind, _)| kind.field()).next()
    }

    /// The layers of `area` as a list of their own.
    pub fn framed(&self, area: Area) -> Self {
        Self(
            self.0
                .iter()
                .map(|(kind, layer)| (kind.clone(), layer.framed(area)))
                .collect(),
        )
    }

    /// Empties a region on the wanted layers.
    pub fn clear(&mut self, region: &Region, is_wanted: impl Fn(&LayerKind) -> bool) {
        for (_, layer) in self.0.iter_mut().filter(|(kind, _)| is_wanted(kind)) {
            layer.cover(region, None);
        }
    }

    /// Copies a region of another list's wanted layers to its place in this one, which lies on a map of some size. A
    /// layer that this list lacks comes along only if a file can hold it.
    pub fn copy_from(
        &mut self,
        source: &Self,
        region: &Region,
        mapping: Mapping,
        map: Size,
        is_wanted: impl Fn(&LayerKind) -> bool,
    ) {
        for (kind, _) in &source.0 {
            if is_wanted(kind) && kind.field().is_some() {
                self.add(kind.clone());
            }
        }
        let landing = mapping.region(region).within(map.area());
        for (kind, layer) in self.0.iter_mut().filter(|(kind, _)| is_wanted(kind)) {
            layer.cover(&landing, None);
            for (cell, name) in source.get(kind).into_iter().flat_map(GroundLayer::cells) {
                if region.contains(cell) && map.contains(mapping.cell(cell)) {
                    layer.set(mapping.cell(cell), Some(name));
                }
            }
        }
    }

    /// The fields that a file holds for a map of this size, each with its value as it is indented `depth` times.
    pub(super) fn written(
        &self,
        size: Size,
        depth: usize,
    ) -> impl Iterator<Item = (&'static str, impl Display)> {
        let used = self
            .0
            .iter()
            .filter(|(_, layer)| *layer != GroundLayer::default());
        used.filter_map(move |(kind, layer)| Some((kind.field()?, layer.written(size, depth))))
    }
}
