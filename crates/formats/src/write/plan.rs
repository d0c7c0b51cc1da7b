//! The background plan as JSON.

use std::io;

use serde::Serialize;

use hedgerow_art::export::streamed::{self, Streamed};
use hedgerow_art::theme::piece_name;
use hedgerow_art::tiling::{self, CELL_PX, Context, Decorator, Placement, Quarter};
use hedgerow_core::grid::{Cell, Side};
use hedgerow_core::layout::Layout;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{Output, Progress};

#[derive(Serialize)]
struct Plan<B, C, G> {
    cell_px: u32,
    background: B,
    caves: C,
    ground: G,
}

#[derive(Serialize)]
struct Piece<'a> {
    ground: &'a str,
    #[serde(flatten)]
    placed: Placed,
}

/// The four quarters of a cell's ground, if it has any.
fn pieces<'a>(layout: &'a Layout, decorator: &Decorator, cell: Cell) -> Vec<Piece<'a>> {
    let Some(ground) = layout.ground(cell) else {
        return Vec::new();
    };
    let has_same = |other| layout.ground_at(other) == layout.ground_at(cell);
    let placements = tiling::ground(cell, has_same, decorator);
    let mut pieces = Vec::new();
    for (quarter, placement) in Quarter::ALL.into_iter().zip(placements) {
        let placed = Placed {
            sprite: piece_name(placement.sprite.into()),
            ..placed(cell, quarter, placement)
        };
        pieces.push(Piece { ground, placed });
    }
    pieces
}

#[derive(Serialize)]
struct Placed {
    sprite: &'static str,
    variant: u8,
    x: i32,
    y: i32,
}

#[derive(Serialize)]
struct Cave {
    cell: Cell,
    direction: Option<&'static str>,
    #[serde(flatten)]
    placed: Placed,
}

fn placed(cell: Cell, quarter: Quarter, Placement { sprite, variant }: Placement) -> Placed {
    let (column, row) = quarter.position();
    let half = CELL_PX as i32 / 2;
    Placed {
        sprite: sprite.name(),
        variant,
        x: (2 * cell.x + column) * half,
        y: (2 * cell.y + row) * half,
    }
}

pub fn write(snapshot: &Snapshot, progress: &Progress, out: Output) -> io::Result<()> {
    let layout = &*snapshot.layout;
    let decorator = &Decorator::of(snapshot);
    const PASSES: i32 = 3;
    let contexts = |pass| {
        let row = move |y| (0..layout.width()).map(move |x| Context::of(layout, Cell::new(x, y)));
        streamed::rows(layout.height(), (pass, PASSES), progress).flat_map(row)
    };
    let quarters = |context: Context| {
        let placements = tiling::background(&context, decorator)
            .into_iter()
            .flatten();
        Quarter::ALL
            .into_iter()
            .zip(placements)
            .map(move |(quarter, placement)| placed(context.cell, quarter, placement))
    };
    let caves = |context: Context| {
        tiling::caves(&context, decorator).map(move |(side, placement)| {
            let quarter = if side.is_some() {
                Quarter::NorthWest
            } else {
                Quarter::SouthEast
            };
            Cave {
                cell: context.cell,
                direction: side.map(Side::name),
                placed: placed(context.cell, quarter, placement),
            }
        })
    };
    let ground = |context: Context| pieces(layout, decorator, context.cell);
    let plan = Plan {
        cell_px: CELL_PX,
        background: Streamed(|| contexts(0).flat_map(quarters)),
        caves: Streamed(|| contexts(1).flat_map(caves)),
        ground: Streamed(|| contexts(2).flat_map(ground)),
    };
    streamed::write_json(&plan, progress, out)
}
