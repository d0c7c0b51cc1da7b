//! Why a cell has its sprites, in a designer's words.

use super::{Bloom, Context, Decorator, Pattern, Quarter, WallRule};
use hedgerow_core::analysis::{self, Explanation, Line, Timeline};
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::{CellKind, Generated};
use hedgerow_core::words::listing;

/// Why a cell is what it is, and why it is drawn as it is.
pub fn explain(timeline: &Timeline, cell: Cell) -> Explanation {
    let generated = &timeline.generated;
    let context = Context::of(&generated.layout, cell);
    analysis::explain(timeline, cell, sprites(generated, &context))
}

fn sprites(generated: &Generated, context: &Context) -> Vec<Line> {
    let decorator = Decorator::new(
        generated.level.settings.looks.decor,
        generated.layout.size(),
    );
    let mut lines = Vec::new();
    let placements = super::background(context, &decorator).into_iter().flatten();
    for (quarter, placement) in Quarter::ALL.into_iter().zip(placements) {
        let reason = WallRule::of(context, quarter).reason(quarter);
        let sprite = placement.sprite.name();
        lines.push((
            quarter.name(),
            format!("{sprite}, variant {}: {reason}", placement.variant),
        ));
    }
    match context.kind() {
        CellKind::Floor => {}
        CellKind::Wall => lines.push(("flower", flower(decorator.bloom(context), generated))),
        CellKind::Tunnel => {
            let caves = super::caves(context, &decorator);
            let sprites = listing(caves.map(|(_, placement)| placement.sprite.name()));
            let pattern = Pattern::of(context);
            let role = match pattern {
                Pattern::Covered => "no side is open, so its roof is",
                _ => "its open sides give",
            };
            lines.push((
                "tunnel",
                format!("pattern \"{}\": {role} {sprites}", pattern.name()),
            ));
        }
    }
    lines
}

fn flower(bloom: Bloom, generated: &Generated) -> String {
    let chance = generated.level.settings.looks.decor.flowers;
    match bloom {
        Bloom::Flower => format!("yes: the decor seed drew one here, at a chance of {chance}"),
        Bloom::Unlucky => {
            format!("none: one may grow here, but the decor seed drew none at a chance of {chance}")
        }
        Bloom::NotEnclosed | Bloom::NotWall => {
            "none: one needs wall to its east, south and south-east".to_owned()
        }
        Bloom::NearBorder => "none: it is near the map's border".to_owned(),
        Bloom::BesideTunnel => {
            "none: its east, south or south-east neighbour is a tunnel".to_owned()
        }
    }
}
