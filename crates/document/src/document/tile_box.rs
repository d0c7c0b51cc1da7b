//! What the Tile tool works with: its stamp, its layer, and the art that it takes them from.

use std::path::Path;
use std::sync::Arc;

use super::edits::tile_layers::{LayerOwner, SeenLayer};
use hedgerow_art::scene::Window;
use hedgerow_art::theme::{BUILT_IN, LoadedTileset, Theme};
use hedgerow_art::tiling::Decorator;
use hedgerow_core::grid::{Area, Cell, Size, Turn};
use hedgerow_core::layout::Generated;
use hedgerow_core::level::LayerLook;
use hedgerow_core::level::{Kit, Level, Text, Tile, Tileset};
use hedgerow_core::store::{self, Files};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TileMode {
    #[default]
    Paint,
    /// Takes away what the designer painted, and else what a rule or a prefab drew.
    Erase,
    /// Takes away what the designer painted or erased.
    Restore,
    Pick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TileShape {
    #[default]
    Brush,
    Line,
    /// A rectangle or an ellipse.
    Figure,
    Fill,
}

/// One tile or a block of them, each with its column and row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TileStamp(pub Vec<(Tile, Cell)>);

impl TileStamp {
    /// At least one cell.
    pub fn size(&self) -> Size {
        let cells = self.0.iter().map(|&(_, at)| at);
        Area::around(cells.chain([Cell::default()])).size()
    }

    pub fn turn(&mut self, turn: Turn) {
        let size = self.size();
        for (tile, at) in &mut self.0 {
            (*tile, *at) = (tile.flipped(turn.into()), turn.cell(*at, size));
        }
    }
}

/// A tile in the picture of a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeenTile {
    pub layer: Text,
    pub tile: Tile,
    /// The cell that it covers most of.
    pub cell: Cell,
    /// The cell that it is drawn for, which differs where a rule draws a stamp.
    pub home: Cell,
}

#[derive(Clone)]
pub struct TileBox {
    pub mode: TileMode,
    pub shape: TileShape,
    pub stamp: TileStamp,
    /// The layer that was last chosen. The level may no longer have it.
    pub layer: Option<Text>,
    /// The layers that the canvas shows although they are hidden, or the reverse. This is no part of the level.
    pub switched: Vec<Text>,
    /// Whether a tile in a room or on its walls is a touch-up of that room. Else it stays on its cell of the map.
    pub follows_rooms: bool,
    pub(super) theme: Arc<Theme>,
    /// The theme's own tilesets, as the level would list them.
    listings: Arc<[Tileset]>,
}

impl Default for TileBox {
    fn default() -> Self {
        Self {
            mode: TileMode::default(),
            shape: TileShape::default(),
            stamp: TileStamp::default(),
            layer: None,
            switched: Vec::new(),
            follows_rooms: true,
            theme: Theme::built_in(0),
            listings: Arc::default(),
        }
    }
}

impl TileBox {
    /// Takes the theme that the level is drawn in. The level's paths lead from `base`.
    pub fn follow(&mut self, theme: &Arc<Theme>, files: &dyn Files, base: &Path) {
        if Arc::ptr_eq(&self.theme, theme) {
            return;
        }
        self.theme = theme.clone();
        let sets = theme.rule_tilesets().iter();
        self.listings = sets.map(|set| listing(set, files, base)).collect();
    }

    /// Whether there is a stamp, and the theme in use can draw it.
    pub fn has_stamp(&self) -> bool {
        let first = self.stamp.0.first();
        first.is_some_and(|(tile, _)| self.theme.level_tileset(&tile.set).is_some())
    }

    /// Copies the tile box's settings, without what holds only for one level's folder.
    pub(super) fn for_another_level(&self) -> Self {
        Self {
            mode: self.mode,
            shape: self.shape,
            stamp: self.stamp.clone(),
            layer: self.layer.clone(),
            follows_rooms: self.follows_rooms,
            ..Self::default()
        }
    }

    pub fn theme(&self) -> &Arc<Theme> {
        &self.theme
    }

    /// The tilesets to paint from. Where the level and its theme have one name, that is the level's.
    pub fn tilesets(&self) -> Vec<Arc<LoadedTileset>> {
        let all = self.theme.tilesets.iter().enumerate();
        let usable =
            all.filter(|(place, set)| self.theme.level_tileset(&set.tileset.name) == Some(*place));
        usable.map(|(_, set)| set.clone()).collect()
    }

    /// The layer to work in: the chosen one, or else the uppermost of the level's own.
    pub fn layer_among<'a>(&self, layers: &'a [SeenLayer]) -> Option<&'a SeenLayer> {
        let chosen = layers
            .iter()
            .find(|layer| Some(layer.name()) == self.layer.as_ref());
        chosen.or_else(|| {
            layers
                .iter()
                .rfind(|layer| layer.owner == LayerOwner::Level)
        })
    }

    /// Lists in a level the tilesets of the stamp that only its theme has, so that it can do without that theme.
    pub(super) fn bring_tilesets(&self, level: &mut Level) {
        let kit = Kit::of(level);
        for tileset in self.listings.iter() {
            let is_used = self
                .stamp
                .0
                .iter()
                .any(|(tile, _)| tile.set == tileset.name);
            if is_used && kit.tileset(&tileset.name).is_none() {
                level.definitions.tilesets.push(tileset.clone());
            }
        }
    }

    /// Whether the canvas shows a layer while the Tile tool is in hand.
    pub fn shows(&self, look: &LayerLook) -> bool {
        look.hidden == self.switched.contains(&look.name)
    }

    /// The tiles that show on the cells of an area, from the bottom up. The level may be newer than the layout.
    pub fn seen(&self, level: &Level, generated: &Generated, area: Area) -> Vec<SeenTile> {
        let (layout, theme) = (&*generated.layout, &*self.theme);
        let area = area.intersection(layout.size().area());
        let mut seen = Vec::new();
        if area.is_empty() || theme.tilesets.is_empty() {
            return seen;
        }
        let decorator = Decorator::new(level.settings.looks.decor, layout.size());
        let mut window = Window::of(layout, decorator, area, theme);
        if !generated.has_tiles_of(level) {
            window.retile(layout, theme, generated.art_of(level).as_ref(), &[]);
        }
        let layers = window.drawing(theme).layers;
        for layer in layers.iter().filter(|layer| self.shows(&layer.look)) {
            layer.tiles(|drawn| {
                let set = &theme.tilesets[usize::from(drawn.tile.set)];
                let cells =
                    |px: i32, cell_px: u32| (px + cell_px as i32 / 2).div_euclid(cell_px as i32);
                let cell = drawn.cell.moved(
                    cells(drawn.offset.x, set.cell_px),
                    cells(drawn.offset.y, set.cell_height_px),
                );
                if area.contains(cell) {
                    seen.push(SeenTile {
                        layer: layer.look.name.clone(),
                        tile: Tile::new(set.tileset.name.clone(), drawn.tile.id)
                            .flipped(drawn.tile.flips),
                        cell,
                        home: drawn.cell,
                    });
                }
            });
        }
        seen
    }
}

fn listing(set: &LoadedTileset, files: &dyn Files, base: &Path) -> Tileset {
    let mut tileset = set.tileset.clone();
    let Some(folder) = &set.folder else {
        let has_it = |&index: &usize| {
            let theme = Theme::built_in(index);
            theme
                .rule_tilesets()
                .iter()
                .any(|own| own.tileset.has_tiles_of(&tileset))
        };
        let owner = (0..BUILT_IN.len())
            .filter(|&index| BUILT_IN[index].has_rules())
            .find(has_it);
        return tileset.of_built_in_theme(owner.map_or("", |index| BUILT_IN[index].name));
    };
    for path in tileset.paths_mut() {
        *path = store::relative(files, &folder.join(&**path), base).into();
    }
    tileset
}
