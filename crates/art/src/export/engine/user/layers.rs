//! The tile layers of one map that has the user's own tiles.

use std::collections::BTreeSet;
use std::path::Path;

use super::door_views::DoorViews;
use super::pieces::{Cutter, Rounding, Source};
use super::stacking::{MapTile, Stacker, Sublayer};
use super::{MapTileset, UserTilesets};
use crate::export::bands::{bands, window};
use crate::export::engine::marker_sheet::FigureTile;
use crate::export::engine::shared_tiles::SharedTiles;
use crate::scene::{Drawing, Layer, Window};
use crate::theme::PLAYER_FIGURE;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::Door;
use hedgerow_core::level::Tile;
use hedgerow_core::level::{LayerLook, LayerStyle, Text};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{Files, Progress};

/// How many different offsets, and how many alphas, a layer's tiles may have. Each takes a further layer.
const MOST_KINDS: usize = 12;
/// A tile's depth depends on the tiles that it overlaps, so this many cells round an area are stacked with it.
const MARGIN: i32 = 2;

const SPRITES_UNDER: [(&str, Layer); 4] = [
    ("Floor", Layer::Floor),
    ("Ground", Layer::Ground),
    ("Shadows", Layer::Shadows),
    ("Walls", Layer::Walls),
];
const SPRITES_BETWEEN: [(&str, Layer); 3] = [
    ("Edges", Layer::Edges),
    ("Caves", Layer::Caves),
    ("Doors", Layer::Doors),
];

pub struct UserLayers<'a> {
    snapshot: &'a Snapshot,
    pub(super) cutter: Cutter<'a>,
    /// The layers of the picture, from the bottom up.
    pub(super) families: Vec<Family>,
    /// From the bottom up.
    pub layers: Vec<UserLayer>,
    /// Their paths lead from the map's folder.
    pub tilesets: Vec<MapTileset>,
}

/// A layer of the picture, and the layers of the file that it takes.
pub(super) struct Family {
    pub(super) source: Source,
    pub(super) look: LayerLook,
    pub(super) part_of: Option<Text>,
    pub(super) rounding: Rounding,
    pub(super) sublayers: BTreeSet<Sublayer>,
    pub(super) has_nudges: bool,
}

pub struct UserLayer {
    pub name: String,
    /// For a further layer, the name of the first that its tiles belong with.
    pub part_of: Option<String>,
    /// In pixels.
    pub offset: Cell,
    pub opacity: f64,
    /// Whether it lies over the actors.
    pub is_over: bool,
    pub is_hidden: bool,
    pub style: LayerStyle,
    /// The place of the tileset that it has in a format with one to a layer. None is our own sheet.
    pub tileset: Option<usize>,
    pub(super) family: usize,
    pub(super) sublayer: Sublayer,
}

impl<'a> UserLayers<'a> {
    /// Finds the layers that a map takes. Its paths are to lead from `folder`. It ends early on a cancel.
    pub fn survey(
        snapshot: &'a Snapshot,
        (tilesets, sprites): (&'a UserTilesets, &'a SharedTiles),
        (files, folder): (&dyn Files, &Path),
        progress: &Progress,
    ) -> Self {
        let rules = tilesets.theme.rules.iter().flat_map(|it| it.book().rules());
        let scattering =
            rules.filter(|(_, rule)| rule.scatter.iter().any(|(least, most)| least != most));
        let seen = tilesets.sets.iter().map(|set| set.seen_from(files, folder));
        let mut all = Self {
            snapshot,
            cutter: Cutter {
                tilesets,
                sprites,
                map: snapshot.layout.size(),
                scattering: scattering.map(|(_, rule)| rule.id).collect(),
            },
            families: Vec::new(),
            layers: Vec::new(),
            tilesets: seen.collect(),
        };
        all.list_families();
        all.choose_rounding(progress);
        for band in bands(snapshot.layout.size()).take_while(|_| !progress.is_cancelled()) {
            all.add_sublayers(&all.window(band), band);
        }
        // A door's other tiles need their layers too.
        for door in snapshot
            .layout
            .doors()
            .iter()
            .take_while(|_| !progress.is_cancelled())
        {
            if let Some(views) = all.views_of(door) {
                all.add_sublayers(
                    if door.open { &views.shut } else { &views.open },
                    views.cells,
                );
            }
        }
        all.name_layers();
        all
    }

    pub(super) fn views_of(&self, door: &Door) -> Option<DoorViews> {
        DoorViews::of(self.snapshot, &self.cutter.tilesets.theme, door, MARGIN)
    }

    fn around(&self, cells: Area) -> Area {
        cells.grown(MARGIN).intersection(self.cutter.map.area())
    }

    fn window(&self, cells: Area) -> Window {
        window(
            self.snapshot,
            self.around(cells),
            &self.cutter.tilesets.theme,
        )
    }

    fn list_families(&mut self) {
        let window = self.window(Area::of(Cell::default()));
        let drawing = window.drawing(&self.cutter.tilesets.theme);
        let own = |name: &str, source| (source, LayerLook::new(name.into()), None);
        let sprites = |(name, layer)| own(name, Source::Sprites(layer));
        let tiles = |part: Layer| {
            drawing.layers_in(part).map(|(index, layer)| {
                (
                    Source::Tiles(index),
                    LayerLook::clone(&layer.look),
                    layer.part_of.cloned(),
                )
            })
        };
        let mut all = vec![own("Backdrop", Source::Fill)];
        if self.cutter.tilesets.theme.draws_map_in_sprites() {
            all.extend(SPRITES_UNDER.map(sprites));
            all.extend(tiles(Layer::Tiles));
        } else {
            all.extend(tiles(Layer::Tiles));
            all.push(sprites(("Ground", Layer::UpperGround)));
        }
        all.extend(tiles(Layer::UpperTiles));
        all.extend(SPRITES_BETWEEN.map(sprites));
        all.extend(tiles(Layer::Overhead));
        let family = |(source, look, part_of)| Family {
            source,
            look,
            part_of,
            rounding: Rounding::default(),
            sublayers: BTreeSet::new(),
            has_nudges: false,
        };
        self.families = all.into_iter().map(family).collect();
    }

    fn choose_rounding(&mut self, progress: &Progress) {
        let mut kinds = vec![(BTreeSet::new(), BTreeSet::new()); self.families.len()];
        for band in bands(self.cutter.map).take_while(|_| !progress.is_cancelled()) {
            let window = self.window(band);
            let drawing = window.drawing(&self.cutter.tilesets.theme);
            let px = self.cutter.tilesets.cell_px;
            for (family, (shifts, fades)) in self.families.iter().zip(&mut kinds) {
                if !matches!(family.source, Source::Tiles(_)) {
                    continue;
                }
                self.cutter.pieces(
                    (&window, &drawing),
                    family.source,
                    family.rounding,
                    &mut |piece| {
                        if piece.key.rank > 0 && shifts.len() <= MOST_KINDS {
                            shifts.insert((
                                piece.key.shift.x.rem_euclid(px),
                                piece.key.shift.y.rem_euclid(px),
                            ));
                        }
                        if piece.key.fade > 0 {
                            fades.insert(piece.key.fade);
                        }
                    },
                );
            }
        }
        for (family, (shifts, fades)) in self.families.iter_mut().zip(kinds) {
            family.rounding = Rounding {
                drops_offsets: shifts.len() > MOST_KINDS,
                rounds_alpha: fades.len() > MOST_KINDS,
            };
        }
    }

    fn add_sublayers(&mut self, window: &Window, cells: Area) {
        let drawing = window.drawing(&self.cutter.tilesets.theme);
        for index in 0..self.families.len() {
            let (mut found, mut last, mut has_nudges) = (BTreeSet::new(), None, false);
            self.stack((window, &drawing), index, cells, |sublayer, tile| {
                has_nudges |= tile.nudge != Cell::default();
                if last.replace(sublayer) != Some(sublayer) {
                    found.insert(sublayer);
                }
            });
            self.families[index].sublayers.append(&mut found);
            self.families[index].has_nudges |= has_nudges;
        }
    }

    /// Lists the tiles of a family on some cells, from a window that holds what is [`Self::around`] them.
    pub(super) fn stack(
        &self,
        drawing: (&Window, &Drawing),
        family: usize,
        cells: Area,
        mut add: impl FnMut(Sublayer, MapTile),
    ) {
        let Family {
            source, rounding, ..
        } = self.families[family];
        let mut stacker = Stacker::new(self.around(cells), self.cutter.tilesets.cell_px);
        self.cutter.pieces(drawing, source, rounding, &mut |piece| {
            if let Some(sublayer) = stacker
                .put(piece)
                .filter(|_| cells.contains(piece.tile.place))
            {
                add(sublayer, piece.tile);
            }
        });
    }

    /// The tiles of one of its layers on some cells, in drawing order.
    pub fn tiles(&self, layer: usize, cells: Area) -> Vec<MapTile> {
        let layer = &self.layers[layer];
        let window = self.window(cells);
        let drawing = window.drawing(&self.cutter.tilesets.theme);
        let mut tiles = Vec::new();
        self.stack(
            (&window, &drawing),
            layer.family,
            cells,
            |sublayer, tile| {
                if sublayer == layer.sublayer {
                    tiles.push(tile);
                }
            },
        );
        tiles
    }

    /// The place of a number's tileset, and its id there. None for a tile of our own sheet.
    pub fn find(&self, number: u32) -> Option<(usize, u32)> {
        self.cutter.tilesets.find(number)
    }

    /// The tilesets that the map lists, each with its place.
    pub fn listed_tilesets(&self) -> impl Iterator<Item = (usize, &MapTileset)> {
        let is_used = |place| self.layers.iter().any(|layer| layer.tileset == Some(place));
        let all = self.tilesets.iter().enumerate();
        all.filter(move |&(place, set)| !set.is_turned || is_used(place))
    }

    /// The tile of a marker, without its flips.
    pub fn object_tile(&self, tile: &Tile) -> Option<FigureTile> {
        self.cutter.tilesets.of_object(tile)
    }

    /// The tile that stands for the player, if the theme has one.
    pub fn player(&self) -> Option<FigureTile> {
        let tilesets = self.cutter.tilesets;
        let figures = &tilesets.theme.rules.as_ref()?.book().figures;
        tilesets.figure(figures.get(PLAYER_FIGURE)?.first()?)
    }
}
