//! The sprites of each layer of a window, in drawing order.
//!
//! A cell is two quarters wide, so a stamp that is one quarter off a cell lies across an edge or a corner.

use super::Window;
use super::window::Fixture;
use crate::grid::{Area, Cell, Edge, Side};
use crate::layout::CellKind;
use crate::level::Paint;
use crate::theme::Sprite;
use crate::tiling::{self, Context, Quarter, Slot};

/// A sprite on the quarter grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub sprite: Sprite,
    pub variant: u8,
    /// Its top left, counted in quarters.
    pub at: (i32, i32),
}

impl Stamp {
    /// `dx` and `dy` count quarters from the top left of the cell.
    pub(super) fn on(cell: Cell, (dx, dy): (i32, i32), sprite: Sprite, variant: u8) -> Self {
        Self {
            sprite,
            variant,
            at: (2 * cell.x + dx, 2 * cell.y + dy),
        }
    }

    fn across(edge: Edge, sprite: Sprite, variant: u8) -> Self {
        Self::on(edge.cell, edge.side().delta(), sprite, variant)
    }
}

/// The parts of the picture that lie on the quarter grid, in drawing order. In play, blood follows the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Floor, shadows, wall quarters and partitions, which never change in play.
    Background,
    /// Tunnel mouths and roofs.
    Caves,
    Doors,
    /// The editor's marks on what the art hides.
    Hints,
}

impl Layer {
    /// What a level looks like, markers aside.
    pub const PICTURE: [Layer; 3] = [Layer::Background, Layer::Caves, Layer::Doors];
}

impl Window {
    /// Lists a layer in drawing order. Stamps may reach outside the window's area.
    pub fn stamps(&self, layer: Layer, draw: &mut impl FnMut(Stamp)) {
        match layer {
            Layer::Background => {
                for y in self.area.rows() {
                    for x in self.area.columns() {
                        self.ground(&self.context(Cell::new(x, y)), draw);
                    }
                }
                self.joints(draw);
                self.edges(|fixture| fixture == Fixture::Partition, draw);
            }
            Layer::Caves => self.caves(|_| false, draw),
            Layer::Doors => self.edges(|fixture| fixture != Fixture::Partition, draw),
            Layer::Hints => self.hints(draw),
        }
    }

    /// Floor, and over it a wall's quarters or the shadows of the walls around.
    fn ground(&self, context: &Context, draw: &mut impl FnMut(Stamp)) {
        let cell = context.cell;
        let variant = self.decorator.variants(cell).of(Slot::Cell);
        draw(Stamp::on(cell, (0, 0), Sprite::Floor, variant));
        let Some(quarters) = tiling::background(context, &self.decorator) else {
            shadows(context, variant, draw);
            return;
        };
        for (quarter, placement) in Quarter::ALL.into_iter().zip(quarters) {
            let sprite = placement.sprite.into();
            draw(Stamp::on(
                cell,
                quarter.position(),
                sprite,
                placement.variant,
            ));
        }
    }

    /// A post where borders end, turn or meet, and a joint where one runs straight on.
    fn joints(&self, draw: &mut impl FnMut(Stamp)) {
        let corners_in_view = Area::sized(
            self.area.origin(),
            self.area.width() + 1,
            self.area.height() + 1,
        );
        let mut corners: Vec<Cell> = self.fixtures().flat_map(|(edge, _)| edge.ends()).collect();
        corners.retain(|&corner| corners_in_view.contains(corner));
        corners.sort_unstable();
        corners.dedup();
        for corner in corners {
            let variant = self.decorator.variants(corner).of(Slot::Vertex);
            draw(Stamp::on(corner, (-1, -1), self.joint_at(corner), variant));
        }
    }

    /// The sprite for the top left corner of a cell.
    fn joint_at(&self, corner: Cell) -> Sprite {
        let stands = |cell, side| self.fixture(Edge::of(cell, side)) != Fixture::Nothing;
        let up = stands(corner.step(Side::Up), Side::Left);
        let down = stands(corner, Side::Left);
        let left = stands(corner.step(Side::Left), Side::Up);
        let right = stands(corner, Side::Up);
        match (up, down, left, right) {
            (true, true, false, false) => Sprite::JointV,
            (false, false, true, true) => Sprite::JointH,
            _ => Sprite::Post,
        }
    }

    fn edges(&self, is_wanted: impl Fn(Fixture) -> bool, draw: &mut impl FnMut(Stamp)) {
        for (edge, fixture) in self.fixtures() {
            if is_wanted(fixture)
                && let Some(sprite) = fixture.sprite(edge)
            {
                let slot = Slot::Edge { below: edge.below };
                let variant = self.decorator.variants(edge.cell).of(slot);
                draw(Stamp::across(edge, sprite, variant));
            }
        }
    }

    /// The cave foreground. In a blast the sprites are swapped here, and the plan knows nothing of it.
    pub fn caves(&self, in_blast: impl Fn(Cell) -> bool, draw: &mut impl FnMut(Stamp)) {
        for y in self.area.rows() {
            for x in self.area.columns() {
                let cell = Cell::new(x, y);
                if self.kind(cell) == CellKind::Tunnel {
                    self.cave(cell, in_blast(cell), draw);
                }
            }
        }
    }

    fn cave(&self, cell: Cell, is_blasted: bool, draw: &mut impl FnMut(Stamp)) {
        for (mouth, placement) in tiling::caves(&self.context(cell), &self.decorator) {
            let (offset, blasted) = match mouth {
                Some(side) => ((0, 0), Sprite::MouthUpBlast.facing(side)),
                None => (Quarter::SouthEast.position(), Sprite::RoofBlast),
            };
            let sprite = if is_blasted {
                blasted
            } else {
                placement.sprite.into()
            };
            draw(Stamp::on(cell, offset, sprite, placement.variant));
        }
    }

    fn hints(&self, draw: &mut impl FnMut(Stamp)) {
        if !self.has_hints() {
            return;
        }
        for y in self.area.rows() {
            for x in self.area.columns() {
                let cell = Cell::new(x, y);
                if let Some((sprite, variant)) = self.hint_on(cell) {
                    draw(Stamp::on(cell, (0, 0), sprite, variant));
                }
            }
        }
        for (edge, fixture) in self.fixtures() {
            if fixture == Fixture::Secret {
                draw(Stamp::across(edge, Sprite::HintSecret, 0));
            }
        }
    }

    /// A sprite and its variant.
    fn hint_on(&self, cell: Cell) -> Option<(Sprite, u8)> {
        if self.kind(cell) == CellKind::Tunnel {
            let onward = self.sides_with(cell, CellKind::Tunnel);
            // A tunnel that is all mouths hides nothing.
            let is_all_mouths = onward == 0 && self.sides_with(cell, CellKind::Floor) != 0;
            return (!is_all_mouths).then_some((Sprite::HintTunnel, onward));
        }
        match self.paint(cell)? {
            Paint::Wall => Some((Sprite::HintWall, 0)),
            Paint::Floor => Some((Sprite::HintFloor, 0)),
            _ => None,
        }
    }

    /// The mask of the sides on which a cell has a neighbour of a kind.
    fn sides_with(&self, cell: Cell, kind: CellKind) -> u8 {
        let mut mask = 0;
        for side in Side::ALL {
            if self.kind(cell.step(side)) == kind {
                mask |= side.bit();
            }
        }
        mask
    }
}

/// What the walls to the north and west cast on a cell of floor.
fn shadows(context: &Context, variant: u8, draw: &mut impl FnMut(Stamp)) {
    let mut cast = |quarter: Quarter, sprite| {
        draw(Stamp::on(context.cell, quarter.position(), sprite, variant));
    };
    let north = !context.is_open(0, -1);
    let west = !context.is_open(-1, 0);
    let corner = !context.is_open(-1, -1);
    match (north, west, corner) {
        (true, true, _) => cast(Quarter::NorthWest, Sprite::ShadowInner),
        (true, false, true) => cast(Quarter::NorthWest, Sprite::ShadowN),
        (true, false, false) => cast(Quarter::NorthWest, Sprite::ShadowNStart),
        (false, true, true) => cast(Quarter::NorthWest, Sprite::ShadowW),
        (false, true, false) => cast(Quarter::NorthWest, Sprite::ShadowWStart),
        (false, false, true) => cast(Quarter::NorthWest, Sprite::ShadowCorner),
        (false, false, false) => {}
    }
    if north {
        cast(Quarter::NorthEast, Sprite::ShadowN);
    }
    if west {
        cast(Quarter::SouthWest, Sprite::ShadowW);
    }
}
