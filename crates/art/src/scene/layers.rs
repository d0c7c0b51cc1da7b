//! The sprites of each layer of a window, in drawing order.
//!
//! A cell is two quarters wide, so a stamp that is one quarter off a cell lies across an edge or a corner.

use super::Stamp;
use super::Window;
use super::fixtures::FixtureRole;
use crate::rules::DoorPart;
use crate::theme::Sprite;
use crate::tiling::{self, Context, PlanSprite, Quarter, Slot};
use hedgerow_core::grid::{Area, Cell, Edge, Side};
use hedgerow_core::layout::CellKind;
use hedgerow_core::level::Paint;

/// The parts of the picture that lie on the quarter grid, in drawing order. In play, blood follows the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    /// The next eight together, which never change in play.
    Background,
    Floor,
    Ground,
    Shadows,
    Walls,
    /// The layers of whole tiles that lie under the actors, and under the upper ground.
    Tiles,
    /// The ground of cells whose floor is whole tiles.
    UpperGround,
    /// The other layers of whole tiles that lie under the actors.
    UpperTiles,
    /// Partitions and their posts. Their stamps overlap.
    Edges,
    /// Tunnel mouths and roofs. A cell may have several mouths.
    Caves,
    /// The next two together.
    Doors,
    /// The doors themselves. Their stamps overlap where two meet at a corner.
    Leaves,
    /// Locks, levers and arrows, on the doors.
    Signs,
    /// The layers of whole tiles that lie over the actors.
    Overhead,
    /// The editor's marks on what the art hides.
    Hints,
}

impl Layer {
    /// What a level looks like, markers aside.
    pub const PICTURE: [Layer; 4] = [
        Layer::Background,
        Layer::Caves,
        Layer::Doors,
        Layer::Overhead,
    ];
    /// The parts of the background.
    pub const BACKGROUND: [Layer; 8] = [
        Layer::Floor,
        Layer::Ground,
        Layer::Shadows,
        Layer::Walls,
        Layer::Tiles,
        Layer::UpperGround,
        Layer::UpperTiles,
        Layer::Edges,
    ];
}

impl Window {
    /// Lists a layer in drawing order. Stamps may reach outside the window's area.
    pub fn stamps(&self, layer: Layer, draw: &mut impl FnMut(Stamp)) {
        match layer {
            Layer::Background => {
                self.cells(|_| true, draw);
                self.partitions(draw);
            }
            Layer::Floor | Layer::Ground | Layer::Shadows | Layer::Walls => {
                self.cells(|part| part == layer, draw)
            }
            Layer::Tiles | Layer::UpperGround | Layer::UpperTiles | Layer::Overhead => {}
            Layer::Edges => self.partitions(draw),
            Layer::Caves => self.caves(|_| false, draw),
            Layer::Doors => {
                self.stamps(Layer::Leaves, draw);
                self.stamps(Layer::Signs, draw);
            }
            Layer::Leaves => self.edges(
                |role| matches!(role, FixtureRole::Door | FixtureRole::Secret),
                draw,
            ),
            Layer::Signs => {
                for sign in self.fixtures.iter().filter_map(|(_, fixture)| fixture.sign) {
                    draw(sign);
                }
            }
            Layer::Hints => self.hints(draw),
        }
    }

    /// Floor, and over it a wall's quarters, or ground and the shadows of the walls around.
    fn cells(&self, is_wanted: impl Fn(Layer) -> bool, draw: &mut impl FnMut(Stamp)) {
        for y in self.area.rows() {
            for x in self.area.columns() {
                let cell = Cell::new(x, y);
                let context = self.context(cell);
                let variant = self.decorator.variants(cell).of(Slot::Cell);
                if is_wanted(Layer::Floor) {
                    draw(Stamp::on(cell, (0, 0), Sprite::Floor, variant));
                }
                if context.kind() != CellKind::Floor {
                    if is_wanted(Layer::Walls) {
                        self.wall(&context, draw);
                    }
                    continue;
                }
                if is_wanted(Layer::Ground) {
                    self.ground_quarters(cell, draw);
                }
                if is_wanted(Layer::Shadows) {
                    shadows(&context, variant, draw);
                }
            }
        }
    }

    fn wall(&self, context: &Context, draw: &mut impl FnMut(Stamp)) {
        let Some(quarters) = tiling::background(context, &self.decorator) else {
            return;
        };
        for (quarter, placement) in Quarter::ALL.into_iter().zip(quarters) {
            let sprite = wall_sprite(placement.sprite, context);
            let offset = quarter.position();
            draw(Stamp::on(context.cell, offset, sprite, placement.variant));
        }
    }

    fn ground_quarters(&self, cell: Cell, draw: &mut impl FnMut(Stamp)) {
        let ground = self.ground_at(cell);
        if ground.is_none() {
            return;
        }
        let has_same = |other| self.ground_at(other) == ground;
        let quarters = tiling::ground(cell, has_same, &self.decorator);
        for (quarter, placement) in Quarter::ALL.into_iter().zip(quarters) {
            let piece = placement.sprite.into();
            let stamp = Stamp::on(cell, quarter.position(), piece, placement.variant);
            draw(Stamp { ground, ..stamp });
        }
    }

    fn partitions(&self, draw: &mut impl FnMut(Stamp)) {
        self.joints(draw);
        self.edges(|role| role == FixtureRole::Partition, draw);
    }

    /// A post where borders end, turn or meet, and a joint or a door's jamb where one runs straight on.
    fn joints(&self, draw: &mut impl FnMut(Stamp)) {
        let corners_in_view = Area::sized(
            self.area.origin(),
            self.area.width() + 1,
            self.area.height() + 1,
        );
        let mut corners = Vec::new();
        for (edge, fixture) in self.fixtures.iter().filter(|(_, it)| it.is_framed) {
            let [start, end] = edge.ends();
            match fixture.part {
                DoorPart::Whole => corners.extend([start, end]),
                DoorPart::First => corners.push(start),
                DoorPart::Middle => {}
                DoorPart::Last => corners.push(end),
            }
        }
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
        let fixtures = [
            Edge::of(corner.step(Side::Up), Side::Left),
            Edge::of(corner, Side::Left),
            Edge::of(corner.step(Side::Left), Side::Up),
            Edge::of(corner, Side::Up),
        ]
        .map(|edge| self.fixture(edge).filter(|fixture| fixture.is_framed));
        let has_jamb = fixtures.iter().flatten().any(|fixture| fixture.has_jambs);
        let straight = if has_jamb {
            Sprite::JambV
        } else {
            Sprite::JointV
        };
        match fixtures {
            [Some(_), Some(_), None, None] => straight,
            [None, None, Some(_), Some(_)] => straight.turned(true),
            _ => Sprite::Post,
        }
    }

    fn edges(&self, is_wanted: impl Fn(FixtureRole) -> bool, draw: &mut impl FnMut(Stamp)) {
        for &(edge, fixture) in &self.fixtures {
            if is_wanted(fixture.role) {
                let slot = Slot::Edge { below: edge.below };
                let variant = self.decorator.variants(edge.cell).of(slot);
                draw(Stamp::across(edge, fixture.sprite, variant));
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
        let context = self.context(cell);
        for (mouth, placement) in tiling::caves(&context, &self.decorator) {
            let (offset, blasted) = match mouth {
                Some(side) => ((0, 0), Sprite::MouthUpBlast.facing(side)),
                None => (Quarter::SouthEast.position(), Sprite::RoofBlast),
            };
            let sprite = if is_blasted {
                blasted
            } else {
                wall_sprite(placement.sprite, &context)
            };
            draw(Stamp::on(cell, offset, sprite, placement.variant));
        }
    }
}

impl Window {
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
        for &(edge, fixture) in &self.fixtures {
            if fixture.role == FixtureRole::Secret {
                draw(Stamp::across(edge, Sprite::HintSecret, 0));
            }
        }
    }

    /// A sprite and its variant.
    fn hint_on(&self, cell: Cell) -> Option<(Sprite, u8)> {
        if self.sight.as_ref().is_some_and(|sight| sight.hides(cell)) {
            return Some((Sprite::HintTunnel, self.sides_with(cell, CellKind::Floor)));
        }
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

/// The top of a wall has art of its own where it is near the open.
fn wall_sprite(planned: PlanSprite, context: &Context) -> Sprite {
    match planned {
        PlanSprite::Grass if context.is_near_open() => Sprite::GrassNear,
        _ => planned.into(),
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
