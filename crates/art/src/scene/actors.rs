//! What is drawn of a game besides the map: blood under the cave foreground, and units over it.

use super::Stamp;
use crate::theme::Sprite;
use crate::tiling::Decorator;
use crate::tiling::Slot;
use hedgerow_core::game::{Game, Unit};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::CellKind;

/// A sprite the size of a cell, which may be between cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Actor {
    pub sprite: Sprite,
    pub variant: u8,
    /// Its top left, counted in cells.
    pub at: (f32, f32),
    /// If only the part over one cell shows, that cell.
    pub clip: Option<Cell>,
}

impl Actor {
    fn still(cell: Cell, sprite: Sprite, variant: u8) -> Self {
        Self {
            sprite,
            variant,
            at: (cell.x as f32, cell.y as f32),
            clip: None,
        }
    }

    /// A unit between two cells, which shows only over those that `shows` accepts.
    fn moving(
        unit: Unit,
        motion: Motion,
        sprite: Sprite,
        variant: u8,
        shows: impl Fn(Cell) -> bool,
    ) -> Option<Self> {
        let clip = match (shows(unit.from), shows(unit.cell)) {
            (true, true) => None,
            (true, false) => Some(unit.from),
            (false, true) => Some(unit.cell),
            (false, false) => return None,
        };
        Some(Self {
            sprite,
            variant,
            at: motion.place(unit),
            clip,
        })
    }
}

/// Where a game is between two turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// How far units have got from their last cell, from 0 to 1.
    pub glide: f32,
    /// Counts up, to make things flicker.
    pub beat: u8,
}

impl Motion {
    pub fn place(self, unit: Unit) -> (f32, f32) {
        let between = |from: i32, to: i32| from as f32 + (to - from) as f32 * self.glide;
        (
            between(unit.from.x, unit.cell.x),
            between(unit.from.y, unit.cell.y),
        )
    }
}

pub fn blood(game: &Game, area: Area, draw: &mut impl FnMut(Stamp)) {
    if area.is_empty() {
        return;
    }
    let end = Cell::new(area.right, area.bottom);
    for &cell in game.blood.range(area.origin()..end) {
        if area.contains(cell) {
            let variant = Decorator::of(&game.snapshot).variants(cell).of(Slot::Cell);
            draw(Stamp::on(cell, (0, 0), Sprite::Blood, variant));
        }
    }
}

/// Bombs, rats, blasts and the player, in drawing order.
pub fn actors(game: &Game, area: Area, motion: Motion) -> Vec<Actor> {
    let layout = game.layout();
    let near = area.grown(1);
    let in_tunnel = |cell: Cell| layout.kind(cell) == CellKind::Tunnel;
    let in_the_open = |cell: Cell| !in_tunnel(cell);
    let stride = (game.turns % 2) as u8;
    let mut actors = Vec::new();

    for bomb in &game.bombs {
        if !bomb.has_gone_off(game.turns) && in_the_open(bomb.cell) {
            actors.push(Actor::still(bomb.cell, Sprite::Bomb, motion.beat / 2));
        }
    }
    for &(_, rat) in &game.rats {
        if near.contains(rat.cell) {
            let sprite = Sprite::RatUp.facing(rat.facing);
            actors.extend(Actor::moving(rat, motion, sprite, stride, in_the_open));
        }
    }
    let mut blast: Vec<Cell> = game.blast.iter().copied().collect();
    blast.sort_unstable();
    for cell in blast {
        if in_the_open(cell) {
            actors.push(Actor::still(cell, Sprite::Blast, motion.beat));
        }
    }

    let player = game.player;
    if in_tunnel(player.cell) {
        // Under the roof, the player feels which ways go on.
        let ways = layout.steps(player.cell);
        actors.push(Actor::still(player.cell, Sprite::HintTunnel, ways));
    }
    let is_walking = player.from != player.cell && motion.glide < 1.0;
    let pose = if is_walking { 1 + stride } else { 0 };
    let sprite = Sprite::PlayerUp.facing(player.facing);
    actors.extend(Actor::moving(player, motion, sprite, pose, in_the_open));
    actors.extend(Actor::moving(
        player,
        motion,
        Sprite::PlayerOutline,
        0,
        in_tunnel,
    ));
    actors
}
