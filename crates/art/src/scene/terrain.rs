//! The whole tiles of a theme's terrains, in place of the quarters of wall, floor and ground.
//!
//! The user's art is drawn as it is: no shadow falls on it, and no roof or flower covers it. Where a terrain is not,
//! its bare tile is drawn, unless the theme has something of its own for that place.

use super::{Layer, Stamp, Window};
use crate::theme::{Sprite, Terrain, Theme, mask_of};
use crate::tiling::Slot;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::CellKind;
use hedgerow_core::level::GroundIndex;

/// The terrain whose tiles make up the floor or the walls, if one does.
fn terrain_of(theme: &Theme, layer: Layer) -> Option<&Terrain> {
    let walls = theme.terrains.walls.as_ref();
    let floor = theme.terrains.floor.as_ref();
    match layer {
        Layer::Floor => {
            floor.or(walls.filter(|walls| walls.has_bare_tile() && !theme.draws(Sprite::Floor)))
        }
        Layer::Walls => walls.or(floor.filter(|_| !theme.draws_walls())),
        _ => None,
    }
}

/// Whether the tiles of the floor or the walls are centred on the cells' corners.
pub fn is_on_corners(theme: &Theme, layer: Layer) -> bool {
    terrain_of(theme, layer).is_some_and(Terrain::is_on_corners)
}

/// Where one tile of a terrain goes, and what is round it.
struct Site {
    /// The cell that it covers, or whose top left corner it is centred on.
    cell: Cell,
    is_on_corner: bool,
    /// None where the terrain is not.
    mask: Option<u8>,
    luck: u16,
}

impl Site {
    fn stamp(&self, drawing: usize) -> Stamp {
        let offset = if self.is_on_corner { (-1, -1) } else { (0, 0) };
        Stamp {
            tile: Some(drawing),
            ..Stamp::on(self.cell, offset, Sprite::Floor, 0)
        }
    }
}

impl Window {
    /// As [`Window::stamps`], but as a theme draws them.
    pub(super) fn themed_stamps(&self, theme: &Theme, layer: Layer, draw: &mut impl FnMut(Stamp)) {
        if theme.terrains.is_empty() {
            return self.stamps(layer, draw);
        }
        match (layer, terrain_of(theme, layer)) {
            (Layer::Background, _) => {
                for part in [
                    Layer::Floor,
                    Layer::Ground,
                    Layer::Shadows,
                    Layer::Walls,
                    Layer::Edges,
                ] {
                    self.themed_stamps(theme, part, draw);
                }
            }
            (Layer::Floor, Some(terrain)) => self.floor_tiles(theme, terrain, draw),
            (Layer::Walls, Some(terrain)) => self.wall_tiles(theme, terrain, draw),
            (Layer::Ground, _) => self.ground_tiles(theme, draw),
            (Layer::Shadows, _) if theme.terrains.has_whole_tiles() => {}
            (Layer::Shadows, _) => self.stamps(layer, &mut |stamp: Stamp| {
                let cell = Cell::new(stamp.at.0.div_euclid(2), stamp.at.1.div_euclid(2));
                if !self.shows_ground_terrain(theme, cell) {
                    draw(stamp);
                }
            }),
            // A roof is a quarter of the wall that is already there.
            (Layer::Caves, _) if terrain_of(theme, Layer::Walls).is_some() => {
                self.stamps(layer, &mut |stamp: Stamp| {
                    if stamp.sprite.quarters() > 1 {
                        draw(stamp);
                    }
                });
            }
            _ => self.stamps(layer, draw),
        }
    }

    /// Visits every place for a tile of a terrain that covers the cells that `has` picks.
    fn sites(&self, terrain: &Terrain, has: impl Fn(Cell) -> bool, mut visit: impl FnMut(Site)) {
        let is_on_corner = terrain.is_on_corners();
        let more = i32::from(is_on_corner);
        let places = Area::sized(
            self.area.origin(),
            self.area.width() + more,
            self.area.height() + more,
        );
        for cell in places.cells() {
            let mask = if is_on_corner {
                let mask =
                    mask_of(|dx, dy| dx != 0 && dy != 0 && has(cell.moved(dx.min(0), dy.min(0))));
                Some(mask).filter(|&mask| mask != 0)
            } else {
                has(cell).then(|| mask_of(|dx, dy| has(cell.moved(dx, dy))))
            };
            let variants = self.decorator.variants(cell);
            let luck = u16::from_be_bytes([variants.of(Slot::Cell), variants.of(Slot::Vertex)]);
            visit(Site {
                cell,
                is_on_corner,
                mask,
                luck,
            });
        }
    }

    fn is_floor(&self, cell: Cell) -> bool {
        self.kind(cell) == CellKind::Floor
    }

    fn floor_tiles(&self, theme: &Theme, terrain: &Terrain, draw: &mut impl FnMut(Stamp)) {
        let is_floors_own = theme.terrains.floor.is_some();
        let has_other_walls = theme.terrains.walls.is_some() || theme.draws_walls();
        self.sites(
            terrain,
            |cell| is_floors_own && self.is_floor(cell),
            |site| {
                let drawing = match site.mask {
                    Some(mask) => terrain.tile(mask, site.luck),
                    None if !is_floors_own => terrain.bare_tile(site.luck),
                    // The floor shows through the gaps in the walls' art.
                    None if has_other_walls => terrain.tile(u8::MAX, site.luck),
                    None => None,
                };
                if let Some(drawing) = drawing {
                    draw(site.stamp(drawing));
                }
            },
        );
    }

    fn wall_tiles(&self, theme: &Theme, terrain: &Terrain, draw: &mut impl FnMut(Stamp)) {
        let is_walls_own = theme.terrains.walls.is_some();
        self.sites(
            terrain,
            |cell| self.is_floor(cell) != is_walls_own,
            |site| {
                let drawing = match site.mask {
                    Some(mask) if is_walls_own => terrain.tile(mask, site.luck),
                    None if !is_walls_own => terrain.bare_tile(site.luck),
                    _ => None,
                };
                if let Some(drawing) = drawing {
                    draw(site.stamp(drawing));
                }
            },
        );
    }

    fn ground_terrain<'t>(&self, theme: &'t Theme, ground: GroundIndex) -> Option<&'t Terrain> {
        theme.terrains.grounds.get(&*self.ground(ground).name)
    }

    fn shown_ground(&self, cell: Cell) -> Option<GroundIndex> {
        self.ground_at(cell).filter(|_| self.is_floor(cell))
    }

    /// Tiles on corners reach into the cells around their ground.
    fn shows_ground_terrain(&self, theme: &Theme, cell: Cell) -> bool {
        Area::of(cell).grown(1).cells().any(|near| {
            let terrain = self
                .shown_ground(near)
                .and_then(|ground| self.ground_terrain(theme, ground));
            terrain.is_some_and(|terrain| near == cell || terrain.is_on_corners())
        })
    }

    /// Grounds on corners come first, so that where they reach into the cells of another ground, that one shows.
    fn ground_tiles(&self, theme: &Theme, draw: &mut impl FnMut(Stamp)) {
        let mut grounds: Vec<GroundIndex> = self
            .area
            .grown(1)
            .cells()
            .filter_map(|cell| self.shown_ground(cell))
            .collect();
        grounds.sort_by_key(|ground| ground.index());
        grounds.dedup();
        let with_terrain = |ground| Some((ground, self.ground_terrain(theme, ground)?));
        let mut terrains: Vec<_> = grounds.into_iter().filter_map(with_terrain).collect();
        terrains.sort_by_key(|(_, terrain)| !terrain.is_on_corners());
        for (ground, terrain) in terrains {
            let has_ground = |cell| self.shown_ground(cell) == Some(ground);
            self.sites(terrain, has_ground, |site| {
                if let Some(mask) = site.mask
                    && let Some(drawing) = terrain.tile(mask, site.luck)
                {
                    draw(Stamp {
                        ground: Some(ground),
                        ..site.stamp(drawing)
                    });
                }
            });
        }
        self.stamps(Layer::Ground, &mut |stamp: Stamp| {
            if let Some(ground) = stamp.ground
                && self.ground_terrain(theme, ground).is_none()
            {
                draw(stamp);
            }
        });
    }
}
