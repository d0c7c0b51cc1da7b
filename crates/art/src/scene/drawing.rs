//! A window as one theme draws it: the theme's layers of tiles, and the sprites that those leave to be drawn.

use std::borrow::Cow;

use super::fixtures::FixtureRole;
use super::tile_layers::{DrawnLayer, tile_layers};
use super::{Layer, Stamp, Window};
use crate::rules::{Firings, ValueIndex};
use crate::theme::{Sprite, Theme};
use hedgerow_core::grid::{Cell, Edge};
use hedgerow_core::level::Colour;

pub struct Drawing<'a> {
    /// Without the doors that rules have drawn.
    window: Cow<'a, Window>,
    theme: &'a Theme,
    /// From the bottom up.
    pub layers: Vec<DrawnLayer<'a>>,
}

impl Window {
    /// Runs the rules of the theme that the window was made for.
    pub fn drawing<'a>(&'a self, theme: &'a Theme) -> Drawing<'a> {
        let mut drawing = Drawing {
            window: Cow::Borrowed(self),
            theme,
            layers: tile_layers(self.sight.as_ref(), self.artwork.as_ref(), self.tile_area),
        };
        for door in self
            .sight
            .iter()
            .flat_map(|sight| &sight.surroundings.doors)
        {
            if drawing.has_door_tile(door.cell) {
                drawing.give_door_to_tile(door.cell, Edge::of(door.cell, door.side));
            }
        }
        drawing
    }
}

impl<'a> Drawing<'a> {
    /// The layers of whole tiles in one part of the picture, each with its place among them all.
    ///
    /// The upper ground lies on what the rules draw, and under the first layer above that which has no rules. So it
    /// hides nothing that was put on the floor.
    pub fn layers_in(&self, part: Layer) -> impl Iterator<Item = (usize, &DrawnLayer<'a>)> {
        let first_of_rules = self.layers.iter().position(|it| it.firings.is_some());
        let has_no_rules = |it: &DrawnLayer| it.firings.is_none() && it.part_of.is_none();
        let mut is_upper = false;
        self.layers
            .iter()
            .enumerate()
            .filter(move |(place, layer)| {
                if layer.look.over {
                    return part == Layer::Overhead;
                }
                is_upper |=
                    has_no_rules(layer) && first_of_rules.is_some_and(|first| first < *place);
                part == if is_upper {
                    Layer::UpperTiles
                } else {
                    Layer::Tiles
                }
            })
    }

    /// Whether a rule for doors has drawn on a cell.
    pub fn has_door_tile(&self, cell: Cell) -> bool {
        let firings = self.layers.iter().flat_map(|layer| &layer.firings);
        let mut rules = firings.flat_map(Firings::by_rule);
        rules.any(|(rule, cells)| rule.door.is_some() && cells.contains(cell))
    }

    /// Drops the sprites of a door's edge, and moves its sign onto the tile that stands for it.
    fn give_door_to_tile(&mut self, cell: Cell, edge: Edge) {
        let Ok(index) = self.window.fixture_index(edge) else {
            return;
        };
        let (_, fixture) = &mut self.window.to_mut().fixtures[index];
        fixture.role = FixtureRole::Tile;
        fixture.is_framed = false;
        let (dx, dy) = edge.side().delta();
        let way = if cell == edge.cell { -1 } else { 1 };
        if let Some(sign) = &mut fixture.sign {
            sign.at = (sign.at.0 + way * dx, sign.at.1 + way * dy);
        }
    }

    /// Lists the sprites of a layer in drawing order. They may reach outside the area.
    pub fn stamps(&self, layer: Layer, draw: &mut impl FnMut(Stamp)) {
        let has_sprites = self.theme.draws_map_in_sprites();
        let is_artists = |stamp: &Stamp| {
            let cell = Cell::new(stamp.at.0 >> 1, stamp.at.1 >> 1);
            self.window
                .artwork
                .as_ref()
                .is_some_and(|artwork| artwork.covers(cell))
        };
        let is_of_cells = matches!(
            layer,
            Layer::Floor
                | Layer::Ground
                | Layer::Shadows
                | Layer::Walls
                | Layer::UpperGround
                | Layer::Caves
        );
        let draw = &mut |stamp: Stamp| {
            if !(is_of_cells && is_artists(&stamp)) {
                draw(stamp);
            }
        };
        match layer {
            Layer::Floor | Layer::Ground | Layer::Shadows | Layer::Walls if !has_sprites => {}
            Layer::UpperGround if has_sprites => {}
            Layer::Ground | Layer::UpperGround => self.grounds(draw),
            Layer::Caves if !has_sprites => self.caves(|_| false, draw),
            _ => self.window.themed_stamps(self.theme, layer, draw),
        }
    }

    /// The cells that have a colour of an artist's own beneath their tiles, in place of the theme's fill.
    pub fn backgrounds(&self) -> &[(Cell, Colour)] {
        self.window
            .artwork
            .as_ref()
            .map_or(&[], |artwork| &artwork.backgrounds)
    }

    /// The grounds that no rule knows.
    fn grounds(&self, draw: &mut impl FnMut(Stamp)) {
        let Some(sight) = &self.window.sight else {
            return self.window.themed_stamps(self.theme, Layer::Ground, draw);
        };
        let mut draw_unknown = |stamp: Stamp| {
            let name = stamp.ground.map(|ground| &self.window.ground(ground).name);
            if name.is_some_and(|name| sight.program.ground(name).is_none()) {
                draw(stamp);
            }
        };
        self.window
            .themed_stamps(self.theme, Layer::Ground, &mut draw_unknown);
    }

    /// Tunnels' mouths and roofs. Rules draw their own wall for a roof, and their own mouths too if they know tunnels.
    pub fn caves(&self, in_blast: impl Fn(Cell) -> bool, draw: &mut impl FnMut(Stamp)) {
        if self.theme.draws_map_in_sprites() {
            return self.window.caves(in_blast, draw);
        }
        let sight = self.window.sight.as_ref();
        let has_mouths = sight.is_none_or(|sight| sight.program.tunnel() == ValueIndex::WALL);
        self.window.caves(in_blast, &mut |stamp: Stamp| {
            if stamp.sprite == Sprite::RoofBlast || has_mouths && stamp.sprite.quarters() > 1 {
                draw(stamp);
            }
        });
    }

    /// The parts of a layer, in drawing order. A window without tiles has its background listed in one pass.
    pub(super) fn parts<'l>(&self, layer: &'l Layer) -> &'l [Layer] {
        match layer {
            Layer::Background if !self.layers.is_empty() || self.theme.rules.is_some() => {
                &Layer::BACKGROUND
            }
            _ => std::slice::from_ref(layer),
        }
    }
}
