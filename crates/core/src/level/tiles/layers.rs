//! The tile layers of a level or a prefab.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::look::LayerLook;
use super::stack::TileStack;
use super::tile::{Flips, Tile};
use super::tileset::MAX_TILE_PX;
use crate::grid::{Area, Cell, Mapping, Region, Size};
use crate::level::cell_values::CellValues;
use crate::level::layer::Layer;
use crate::level::props::count_values;
use crate::level::values::Text;
use crate::store::quoted;

/// The most tile layers that a level or a prefab has.
pub const MAX_TILE_LAYERS: usize = 256;

/// All that a tile layer of a level or a prefab has but its tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayerHeading {
    pub look: LayerLook,
    /// The width and height of a cell in the pixels of its art. Its tiles may be of other sizes.
    pub cell_px: (u32, u32),
    /// Whether its tiles are only what rules once drew. A theme with rules for a layer of its name draws it instead.
    pub by_rule: bool,
    /// The layer that it belongs with, if it holds the tiles of rooms that give that layer another look.
    pub part_of: Option<Text>,
}

impl LayerHeading {
    /// The name under which rules and other layers know its tiles.
    pub fn family(&self) -> &Text {
        self.part_of.as_ref().unwrap_or(&self.look.name)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileLayer {
    pub heading: LayerHeading,
    pub cells: CellValues<TileStack>,
}

impl TileLayer {
    pub fn new(look: LayerLook, cell_px: (u32, u32)) -> Self {
        Self::from(LayerHeading {
            look,
            cell_px,
            by_rule: false,
            part_of: None,
        })
    }

    pub fn name(&self) -> &Text {
        &self.heading.look.name
    }

    /// The tiles of [`CellValues::values`], so some may no longer lie on any cell.
    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        let stacks = self.cells.values().iter();
        stacks.flat_map(|stack| stack.tiles.iter().map(|own| &own.tile))
    }

    /// The first cell that has a tile for which `is_wanted` holds, with that tile.
    pub fn find(&self, is_wanted: impl Fn(&Tile) -> bool) -> Option<(Cell, &Tile)> {
        self.tiles().find(|tile| is_wanted(tile))?;
        self.cells.cells().find_map(|(cell, stack)| {
            let found = stack.tiles.iter().find(|own| is_wanted(&own.tile))?;
            Some((cell, &found.tile))
        })
    }

    /// How much memory it takes besides a number for each cell, as the limits count it.
    pub(in crate::level) fn part_count(&self) -> usize {
        1 + count_values(&self.heading.look.style.props)
            + self.cells.row_count()
            + self.tiles().count()
    }

    fn validate(&self) -> Result<(), String> {
        self.heading.look.validate()?;
        if self.heading.family().is_empty() {
            return Err("the name of the layer that it is part of is empty".to_owned());
        }
        let (width, height) = self.heading.cell_px;
        if width.min(height) == 0 || width.max(height) > MAX_TILE_PX {
            return Err(format!(
                "its cells are {width}×{height} pixels, and the limit is 1 to {MAX_TILE_PX} each way"
            ));
        }
        self.cells.values().iter().try_for_each(TileStack::validate)
    }
}

impl From<LayerHeading> for TileLayer {
    fn from(heading: LayerHeading) -> Self {
        Self {
            heading,
            cells: CellValues::default(),
        }
    }
}

/// From the bottom up, each with a name of its own. Cheap to copy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TileLayers(Arc<Vec<TileLayer>>);

impl std::ops::Deref for TileLayers {
    type Target = [TileLayer];

    fn deref(&self) -> &[TileLayer] {
        &self.0
    }
}

impl From<Vec<TileLayer>> for TileLayers {
    fn from(layers: Vec<TileLayer>) -> Self {
        Self(Arc::new(layers))
    }
}

impl TileLayers {
    pub fn edit(&mut self) -> &mut Vec<TileLayer> {
        Arc::make_mut(&mut self.0)
    }

    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.iter().position(|layer| **layer.name() == *name)
    }

    pub fn named(&self, name: &str) -> Option<&TileLayer> {
        Some(&self[self.place_of(name)?])
    }

    /// The layers that [show their cells](LayerLook::shows_cells).
    pub fn showing_cells(&self) -> Self {
        let showing = self.iter().filter(|layer| layer.heading.look.shows_cells());
        Vec::from_iter(showing.cloned()).into()
    }

    pub fn are_all_hidden(&self) -> bool {
        self.iter().all(|layer| layer.heading.look.hidden)
    }

    /// The names of the tilesets of [`TileLayer::tiles`], each once.
    pub fn tileset_names(&self) -> Vec<&Text> {
        let mut names = Vec::new();
        let mut seen = FxHashSet::default();
        for tile in self.iter().flat_map(TileLayer::tiles) {
            if names.last() != Some(&&tile.set) && seen.insert(&tile.set) {
                names.push(&tile.set);
            }
        }
        names
    }

    /// Adds an empty layer for each of another list's that is wanted, unless one has its name. Each goes just above
    /// the layer that it lies on there, or else just under the nearest that lies on it, or else on top.
    pub fn add_like(&mut self, source: &[TileLayer], is_wanted: impl Fn(&TileLayer) -> bool) {
        for (index, layer) in source.iter().enumerate() {
            if self.place_of(layer.name()).is_some() || !is_wanted(layer) {
                continue;
            }
            let place_of = |other: &TileLayer| self.place_of(other.name());
            let under = source[..index].iter().rev().find_map(place_of);
            let over = source[index..].iter().find_map(place_of);
            let place = under.map(|under| under + 1).or(over).unwrap_or(self.len());
            self.edit().insert(place, layer.heading.clone().into());
        }
    }

    /// Lets a function change the name of each tile's tileset.
    pub(in crate::level) fn rename_tilesets(&mut self, change: impl Fn(&mut Text)) {
        let is_kept = |name: &Text| {
            let mut changed = name.clone();
            change(&mut changed);
            changed == *name
        };
        if self.tileset_names().into_iter().all(is_kept) {
            return;
        }
        for layer in self.edit() {
            layer.cells.change_values(|stack| {
                stack.changed(|own| {
                    let mut own = own.clone();
                    change(&mut own.tile.set);
                    own
                })
            });
        }
    }

    /// A fault comes with the place of its layer.
    pub(in crate::level) fn validate(&self) -> Result<(), (usize, String)> {
        for (index, layer) in self.iter().enumerate() {
            let name = quoted(layer.name());
            let checked = if index == MAX_TILE_LAYERS {
                Err(format!(
                    "there are more tile layers than the limit of {MAX_TILE_LAYERS}"
                ))
            } else if self.place_of(layer.name()) != Some(index) {
                Err(format!("duplicate tile layer {name}"))
            } else {
                let checked = layer.validate();
                checked.map_err(|cause| format!("tile layer {name}: {cause}"))
            };
            checked.map_err(|cause| (index, cause))?;
        }
        Ok(())
    }
}

impl Layer for TileLayers {
    fn bounds(&self) -> Area {
        let each = self.iter().map(|layer| layer.cells.bounds());
        each.fold(Area::default(), Area::union)
    }

    fn fits(&self, size: Size) -> bool {
        self.iter().all(|layer| layer.cells.fits(size))
    }

    fn clear(&mut self, region: &Region) {
        for layer in self.edit() {
            layer.cells.clear(region);
        }
    }

    fn reframe(&mut self, area: Area) {
        for layer in self.edit() {
            layer.cells.reframe(area);
        }
    }

    /// Layers go by their names, and one that is lacking comes along if any of its tiles do.
    fn copy_from(&mut self, source: &Self, mapping: Mapping, landing: &Region) {
        let back = mapping.inverse();
        self.add_like(source, |layer| {
            let mut cells = landing.cells();
            !layer.cells.is_empty() && cells.any(|cell| layer.cells.get(back.cell(cell)).is_some())
        });
        let flips = Flips::from(mapping.turn);
        for layer in self.edit() {
            let Some(from) = source.named(layer.name()) else {
                layer.cells.clear(landing);
                continue;
            };
            // Tiles that were placed by hand must not pass for those of a rule.
            let is_by_hand = layer.heading.by_rule && !from.heading.by_rule;
            let turned = |stack: &TileStack| TileStack {
                is_touch_up: stack.is_touch_up || is_by_hand,
                ..stack.flipped(flips)
            };
            layer
                .cells
                .copy_turned(&from.cells, mapping, landing, turned);
        }
    }
}
