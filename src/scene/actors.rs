//! What is drawn of a game besides the map: blood under the cave foreground, and markers and units over it.

use super::Stamp;
use crate::game::{Game, Unit};
use crate::grid::{Area, Cell};
use crate::layout::CellKind;
use crate::level::MarkerKind;
use crate::theme::Sprite;
use crate::tiling::Slot;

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

pub fn marker_sprite(kind: &MarkerKind) -> Sprite {
    match kind {
        MarkerKind::Start => Sprite::Start,
        MarkerKind::Exit => Sprite::Exit,
        MarkerKind::Key(_) => Sprite::Key,
        MarkerKind::Rat => Sprite::RatRight,
        MarkerKind::Custom(name) if name.eq_ignore_ascii_case("chest") => Sprite::Chest,
        MarkerKind::Custom(_) => Sprite::Custom,
    }
}

pub fn blood(game: &Game, area: Area, draw: &mut impl FnMut(Stamp)) {
    let rows = game
        .blood
        .range(area.origin()..=area.origin().max(Cell::new(area.right, area.bottom)));
    for &cell in rows.filter(|&&cell| area.contains(cell)) {
        draw(Stamp::on(
            cell,
            (0, 0),
            Sprite::Blood,
            game.baked.decorator().variants(cell).of(Slot::Cell),
        ));
    }
}

/// Markers, bombs, rats, blasts and the player, in drawing order.
pub fn actors(game: &Game, area: Area, motion: Motion) -> Vec<Actor> {
    let (layout, near) = (game.layout(), area.grown(1));
    let in_tunnel = |cell: Cell| layout.kind(cell) == CellKind::Tunnel;
    let still = |cell: Cell, sprite, variant| Actor {
        sprite,
        variant,
        at: (cell.x as f32, cell.y as f32),
        clip: None,
    };
    // A unit on its way into or out of a tunnel shows only over the cell that `shows` picks.
    let moving = |unit: Unit, sprite, variant, shows: &dyn Fn(Cell) -> bool| {
        let clip = match (shows(unit.from), shows(unit.cell)) {
            (true, true) => None,
            (true, false) => Some(unit.from),
            (false, true) => Some(unit.cell),
            (false, false) => return None,
        };
        Some(Actor {
            sprite,
            variant,
            at: motion.place(unit),
            clip,
        })
    };
    let mut blast: Vec<Cell> = game
        .blast
        .iter()
        .copied()
        .filter(|&cell| !in_tunnel(cell))
        .collect();
    blast.sort_unstable();
    let markers = layout
        .markers()
        .iter()
        .filter(|marker| near.contains(marker.cell) && game.shows(marker));
    let bombs = game
        .bombs
        .iter()
        .filter(|bomb| !bomb.has_gone_off(game.turns) && !in_tunnel(bomb.cell));
    let rats = game
        .rats
        .iter()
        .map(|&(_, rat)| rat)
        .filter(|rat| near.contains(rat.cell));
    let (player, stride) = (game.player, (game.turns % 2) as u8);
    let pose = if player.from != player.cell && motion.glide < 1.0 {
        1 + stride
    } else {
        0
    };
    // Under the roof, the player feels which ways go on.
    let ways = in_tunnel(player.cell)
        .then(|| still(player.cell, Sprite::HintTunnel, layout.steps(player.cell)));
    (markers.map(|marker| still(marker.cell, marker_sprite(marker.kind()), 0)))
        .chain(bombs.map(|bomb| still(bomb.cell, Sprite::Bomb, motion.beat / 2)))
        .chain(rats.filter_map(|rat| {
            moving(rat, Sprite::RatUp.facing(rat.facing), stride, &|cell| {
                !in_tunnel(cell)
            })
        }))
        .chain(
            blast
                .into_iter()
                .map(|cell| still(cell, Sprite::Blast, motion.beat)),
        )
        .chain(ways)
        .chain(moving(
            player,
            Sprite::PlayerUp.facing(player.facing),
            pose,
            &|cell| !in_tunnel(cell),
        ))
        .chain(moving(player, Sprite::PlayerOutline, 0, &in_tunnel))
        .collect()
}
