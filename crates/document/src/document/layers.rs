//! The parts of a level that can be hidden and locked while others are worked on.
//!
//! Both are settings of the tools, and no part of the level. What is hidden is locked too, so that
//! nothing changes unseen.

use std::collections::BTreeSet;

use hedgerow_core::grid::{Mapping, Region};
use hedgerow_core::level::{Fault, LayerKind, Layers, Paint};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EditLayer {
    Markers,
    Doors,
    Rooms,
    Tiles,
    Ground,
    Paint,
}

impl EditLayer {
    /// From the top down.
    pub const ALL: [EditLayer; 6] = [
        EditLayer::Markers,
        EditLayer::Doors,
        EditLayer::Rooms,
        EditLayer::Tiles,
        EditLayer::Ground,
        EditLayer::Paint,
    ];

    pub fn name(self) -> &'static str {
        match self {
            EditLayer::Markers => "Markers",
            EditLayer::Doors => "Doors",
            EditLayer::Rooms => "Rooms",
            EditLayer::Tiles => "Tiles",
            EditLayer::Ground => "Ground",
            EditLayer::Paint => "Paint",
        }
    }

    /// The one that a layer of a level is hidden and locked with.
    pub fn of(kind: LayerKind) -> Self {
        match kind {
            LayerKind::Ground => EditLayer::Ground,
            LayerKind::DrawnFor | LayerKind::Tiles => EditLayer::Tiles,
            LayerKind::Signs => EditLayer::Paint,
        }
    }

    /// Rooms and paint are the map itself, and tiles are its picture.
    pub fn can_hide(self) -> bool {
        !matches!(self, EditLayer::Rooms | EditLayer::Tiles | EditLayer::Paint)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EditLayers {
    pub hidden: BTreeSet<EditLayer>,
    pub locked: BTreeSet<EditLayer>,
}

impl EditLayers {
    pub fn shows(&self, layer: EditLayer) -> bool {
        !self.hidden.contains(&layer)
    }

    /// Whether the tools may change it.
    pub fn is_free(&self, layer: EditLayer) -> bool {
        self.shows(layer) && !self.locked.contains(&layer)
    }

    /// Copies a region of some layers to its place on others, as far as those are free.
    pub(super) fn copy(
        &self,
        source: &Layers,
        region: &Region,
        mapping: Mapping,
        target: &mut Layers,
    ) {
        if self.is_free(EditLayer::Paint) {
            mapping.paint(&source.paint, region, &mut target.paint);
        }
        let size = target.size();
        target
            .list
            .copy_from(&source.list, region, mapping, size, |kind| {
                self.is_free(EditLayer::of(kind))
            });
    }

    /// Makes a region Blank and bare, on the layers that are free.
    pub(super) fn clear(&self, layers: &mut Layers, region: &Region) {
        if self.is_free(EditLayer::Paint) {
            for strip in region.strips() {
                layers.paint.fill(strip, Paint::Blank);
            }
        }
        layers
            .list
            .clear(region, |kind| self.is_free(EditLayer::of(kind)));
    }

    /// Says why a tool cannot work on a layer, if it cannot.
    pub fn check(&self, layer: EditLayer) -> Result<(), Fault> {
        if self.is_free(layer) {
            return Ok(());
        }
        let state = if self.shows(layer) {
            "locked"
        } else {
            "hidden"
        };
        Err(Fault {
            field: "",
            item: None,
            cause: format!(
                "the {} layer is {state}; see Layers in the toolbar",
                layer.name()
            ),
        })
    }
}
