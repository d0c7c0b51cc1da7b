//! Why a cell is what it is.

use std::fmt;

use super::Timeline;
use crate::grid::{Cell, Edge, Side};
use crate::layout::{CellKind, DoorCause, Generated, flag};
use crate::level::Paint;
use crate::tiling::{self, Bloom, Context, Decorator, Pattern, Quarter, Rule};
use crate::words::{count, listing};

pub struct Explanation {
    pub context: Context,
    /// The position in the timeline just after the cell was taken or dug.
    pub position: Option<usize>,
    /// Each under a heading of one word, which for a quarter is its name.
    pub lines: Vec<(&'static str, String)>,
}

pub fn explain(timeline: &Timeline, cell: Cell) -> Explanation {
    let (generated, layout) = (&timeline.generated, &*timeline.generated.layout);
    let (context, decorator) = (
        Context::of(layout, cell),
        Decorator::new(generated.level.looks.decor, layout.size()),
    );
    let paint = generated.level.paint.get(cell).unwrap_or(Paint::Wall);
    let mut lines = vec![("paint", paint.name().to_owned())];
    lines.extend(
        layout
            .room_at(cell)
            .map(|room| ("room", room.phrase().trim_start_matches("room ").to_owned())),
    );
    lines.push(("cause", cause(timeline, cell, paint)));
    for (quarter, placement) in Quarter::ALL.into_iter().zip(
        tiling::background(&context, &decorator)
            .into_iter()
            .flatten(),
    ) {
        let reason = Rule::of(&context, quarter).reason(quarter);
        lines.push((
            quarter.name(),
            format!(
                "{}, variant {}: {reason}",
                placement.sprite.name(),
                placement.variant
            ),
        ));
    }
    match context.kind() {
        CellKind::Floor => lines.push(("plan", "floor plans no quarters".to_owned())),
        CellKind::Wall => lines.push(("flower", flower(decorator.bloom(&context), generated))),
        CellKind::Tunnel => {
            let sprites = listing(
                tiling::caves(&context, &decorator).map(|(_, placement)| placement.sprite.name()),
            );
            let pattern = Pattern::of(&context);
            let role = if pattern == Pattern::Covered {
                "no side is open, so its roof is"
            } else {
                "its open sides give"
            };
            lines.push((
                "tunnel",
                format!("pattern \"{}\": {role} {sprites}", pattern.name()),
            ));
        }
    }
    lines.extend(
        Side::ALL
            .into_iter()
            .filter_map(|side| border(generated, cell, side)),
    );
    for marker in layout.markers().iter().filter(|marker| marker.cell == cell) {
        let how = if marker.listed.place.cell().is_some() {
            "was placed on this cell"
        } else {
            "drew this cell of its room"
        };
        lines.push(("marker", format!("the {} {how}", marker.kind().phrase())));
    }
    Explanation {
        context,
        position: timeline.position_of(cell),
        lines,
    }
}

fn cause(timeline: &Timeline, cell: Cell, paint: Paint) -> String {
    let generated = &timeline.generated;
    if let Some(number) = timeline.step_of(cell) {
        let step = generated.step(number);
        let shape = &generated.level.rooms[step.room].shape;
        let how = if let Some(from) = step.from {
            format!(
                "grown from candidate {from} after {}",
                count(step.probes(), "probe")
            )
        } else if shape.grows() && generated.built(step.room).origin == Some(cell) {
            "as its origin".to_owned()
        } else {
            shape.about().takes_a_cell.to_owned()
        };
        return format!("its room took it at step {number}, {how}");
    }
    let joined = match generated.layout.room_at(cell) {
        Some(room) if room.is_hall() => "; no listed room owns it, so it is part of a hall",
        Some(_) => "; it is part of a scrap that joined the room",
        None => "",
    };
    match (timeline.link_of(cell), paint) {
        (Some(link), _) => format!("connect dug it, {}{joined}", timeline.link_phrase(link)),
        (None, Paint::Blank) if generated.has(cell, flag::BANK) => {
            "it is the bank of a painted tunnel, which counts as wall".to_owned()
        }
        (None, Paint::Blank) if !generated.has(cell, flag::AVAILABLE) => {
            "it lies in a room's margin and was not dug, so it is wall".to_owned()
        }
        (None, Paint::Blank) => {
            "no room took it and no link was dug through it, so it is wall".to_owned()
        }
        (None, _) => format!("the designer painted it{joined}"),
    }
}

fn flower(bloom: Bloom, generated: &Generated) -> String {
    let chance = generated.level.looks.decor.flowers;
    match bloom {
        Bloom::Flower => {
            format!(
                "yes: its SE quarter is enclosed, and the decor seed drew one at a chance of {chance}"
            )
        }
        Bloom::Unlucky => {
            format!("none: one may grow here, but the decor seed drew none at a chance of {chance}")
        }
        Bloom::NotEnclosed | Bloom::NotWall => "none: its SE quarter is not enclosed".to_owned(),
        Bloom::NearBorder => "none: it is near the map's border".to_owned(),
        Bloom::BesideTunnel => {
            "none: its east, south or south-east neighbour is a tunnel".to_owned()
        }
    }
}

fn border(generated: &Generated, cell: Cell, side: Side) -> Option<(&'static str, String)> {
    let (layout, edge) = (&*generated.layout, Edge::of(cell, side));
    let other = layout
        .room_at(cell.step(side))
        .filter(|_| layout.is_border(edge))?
        .phrase();
    let candidates = generated.borders.candidates(layout.nodes_at(edge))?;
    let Some(door) = layout.door_at(edge) else {
        return Some((
            "partition",
            format!(
                "{}, towards {other}; that border has {}",
                side.name(),
                count(candidates, "door candidate")
            ),
        ));
    };
    let by_hash = format!(
        "it has the smallest hash of {}",
        count(candidates, "candidate")
    );
    let why = match door.cause {
        DoorCause::Odds => format!("{by_hash}, and the door odds drew its kind"),
        DoorCause::Gate(room) => {
            format!(
                "{by_hash}, and its kind is the gate of {}",
                layout.placed(room).phrase()
            )
        }
        DoorCause::Override(index)
            if generated.level.doors[index as usize].place.edge().is_some() =>
        {
            "it is pinned here".to_owned()
        }
        DoorCause::Link(_) => "its link says so".to_owned(),
        DoorCause::Mouth => "it is the plain end of a corridor".to_owned(),
        DoorCause::Override(_) => format!("{by_hash}, and an override sets its kind"),
    };
    Some((
        "door",
        format!("{}, {} to {other}: {why}", side.name(), door.phrase()),
    ))
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} is {}", self.context.cell, self.context.kind().name())?;
        self.lines
            .iter()
            .try_for_each(|(heading, text)| writeln!(f, "{heading}: {text}"))
    }
}
