use super::Window;
use super::window::Fixture;
use crate::grid::{Cell, Edge, Side};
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
    pub(super) fn on(cell: Cell, (dx, dy): (i32, i32), sprite: Sprite, variant: u8) -> Self {
        Self {
            sprite,
            variant,
            at: (2 * cell.x + dx, 2 * cell.y + dy),
        }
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
                self.area
                    .cells()
                    .for_each(|cell| self.ground(&self.context(cell), draw));
                self.joints(draw);
                self.edges(|fixture| fixture == Fixture::Partition, draw);
            }
            Layer::Caves => self.caves(|_| false, draw),
            Layer::Doors => self.edges(|fixture| fixture != Fixture::Partition, draw),
            Layer::Hints => self.hints(draw),
        }
    }

    fn ground(&self, context: &Context, draw: &mut impl FnMut(Stamp)) {
        let cell = context.cell;
        let variant = self.decorator.variants(cell).of(Slot::Cell);
        draw(Stamp::on(cell, (0, 0), Sprite::Floor, variant));
        if let Some(quarters) = tiling::background(context, &self.decorator) {
            for (quarter, placement) in Quarter::ALL.into_iter().zip(quarters) {
                draw(Stamp::on(
                    cell,
                    quarter.position(),
                    placement.sprite.into(),
                    placement.variant,
                ));
            }
            return;
        }
        let [north, west, corner] =
            [(0, -1), (-1, 0), (-1, -1)].map(|(dx, dy)| !context.is_open(dx, dy));
        let first = match (north, west, corner) {
            (true, true, _) => Some(Sprite::ShadowInner),
            (true, false, true) => Some(Sprite::ShadowN),
            (true, false, false) => Some(Sprite::ShadowNStart),
            (false, true, true) => Some(Sprite::ShadowW),
            (false, true, false) => Some(Sprite::ShadowWStart),
            (false, false, _) => corner.then_some(Sprite::ShadowCorner),
        };
        for (shadow, quarter) in [
            (first, (0, 0)),
            (north.then_some(Sprite::ShadowN), (1, 0)),
            (west.then_some(Sprite::ShadowW), (0, 1)),
        ] {
            shadow
                .into_iter()
                .for_each(|shadow| draw(Stamp::on(cell, quarter, shadow, variant)));
        }
    }

    /// A post where borders end, turn or meet, and a joint where one runs straight on.
    fn joints(&self, draw: &mut impl FnMut(Stamp)) {
        let inside = |corner: &Cell| {
            (self.area.left..=self.area.right).contains(&corner.x)
                && (self.area.top..=self.area.bottom).contains(&corner.y)
        };
        let mut corners: Vec<Cell> = self
            .fixtures()
            .flat_map(|(edge, _)| edge.ends())
            .filter(inside)
            .collect();
        corners.sort_unstable();
        corners.dedup();
        for corner in corners {
            let stands = |(dx, dy, below)| {
                self.fixture(Edge {
                    cell: corner.moved(dx, dy),
                    below,
                }) != Fixture::Nothing
            };
            let sprite = match [
                (-1, -1, false),
                (-1, 0, false),
                (-1, -1, true),
                (0, -1, true),
            ]
            .map(stands)
            {
                [true, true, false, false] => Sprite::JointV,
                [false, false, true, true] => Sprite::JointH,
                _ => Sprite::Post,
            };
            draw(Stamp::on(
                corner,
                (-1, -1),
                sprite,
                self.decorator.variants(corner).of(Slot::Vertex),
            ));
        }
    }

    fn edges(&self, wanted: impl Fn(Fixture) -> bool, draw: &mut impl FnMut(Stamp)) {
        for (edge, fixture) in self.fixtures().filter(|&(_, fixture)| wanted(fixture)) {
            let variant = self
                .decorator
                .variants(edge.cell)
                .of(Slot::Edge { below: edge.below });
            fixture.sprite(edge).into_iter().for_each(|sprite| {
                draw(Stamp::on(edge.cell, edge.side().delta(), sprite, variant))
            });
        }
    }

    /// The cave foreground. In a blast the sprites are swapped here, and the plan knows nothing of it.
    pub fn caves(&self, in_blast: impl Fn(Cell) -> bool, draw: &mut impl FnMut(Stamp)) {
        self.area
            .cells()
            .filter(|&cell| self.kind(cell) == CellKind::Tunnel)
            .for_each(|cell| {
                for (side, placement) in tiling::caves(&self.context(cell), &self.decorator) {
                    let blasted =
                        side.map_or(Sprite::RoofBlast, |side| Sprite::MouthUpBlast.facing(side));
                    let sprite = if in_blast(cell) {
                        blasted
                    } else {
                        placement.sprite.into()
                    };
                    draw(Stamp::on(
                        cell,
                        side.map_or(Quarter::SouthEast.position(), |_| (0, 0)),
                        sprite,
                        placement.variant,
                    ));
                }
            });
    }

    fn hints(&self, draw: &mut impl FnMut(Stamp)) {
        self.area
            .cells()
            .for_each(|cell| match (self.paint(cell), self.kind(cell)) {
                (Some(_), CellKind::Tunnel) => {
                    let onward = Side::ALL
                        .into_iter()
                        .filter(|&side| self.kind(cell.step(side)) == CellKind::Tunnel);
                    let sides: u8 = onward.map(Side::bit).sum();
                    // A tunnel that is all mouths hides nothing.
                    if sides != 0
                        || !cell
                            .neighbours()
                            .iter()
                            .any(|&next| self.kind(next) == CellKind::Floor)
                    {
                        draw(Stamp::on(cell, (0, 0), Sprite::HintTunnel, sides));
                    }
                }
                (Some(Paint::Wall), _) => draw(Stamp::on(cell, (0, 0), Sprite::HintWall, 0)),
                (Some(Paint::Floor), _) => draw(Stamp::on(cell, (0, 0), Sprite::HintFloor, 0)),
                _ => {}
            });
        for (edge, _) in self.fixtures().filter(|&(edge, fixture)| {
            fixture == Fixture::Secret && self.paint(edge.cell).is_some()
        }) {
            draw(Stamp::on(
                edge.cell,
                edge.side().delta(),
                Sprite::HintSecret,
                0,
            ));
        }
    }
}
