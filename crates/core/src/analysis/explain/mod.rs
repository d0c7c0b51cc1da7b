//! Why a cell is what it is, in a designer's words: a line each for its room, its cause, its sprites, its doors and
//! its furniture.

mod doors;
mod furniture;
mod line;
mod rooms;

use std::fmt;

use super::{Moment, Timeline, links, plan_words, thick_walls};
use crate::grid::{Cell, Side};
use crate::layout::{CellKind, Generated, LARGEST_SCRAP, flag, mark};
use crate::level::{Paint, Text};
use crate::store::quoted;
pub use line::Line;

pub struct Explanation {
    pub cell: Cell,
    pub kind: CellKind,
    /// The position in the timeline just after the cell was taken or dug.
    pub position: Option<usize>,
    pub lines: Vec<Line>,
    /// What files and commands call its room, if the lines call it otherwise.
    room_id: Option<Text>,
}

/// `sprites` are the lines on how the cell is drawn, which only the art can tell.
pub fn explain(timeline: &Timeline, cell: Cell, sprites: Vec<Line>) -> Explanation {
    let generated = &timeline.generated;
    let layout = &*generated.layout;
    let paint = generated
        .level
        .layers
        .paint
        .get(cell)
        .unwrap_or(Paint::Wall);
    let room = layout.room_at(cell);

    let mut lines = vec![("paint", paint.name().to_owned())];
    match room {
        Some(hall) if hall.is_hall() => lines.push(("room", hall.title())),
        Some(room) => lines.push(("room", quoted(&room.name()).to_string())),
        None => {}
    }
    lines.push(("cause", cause(timeline, cell, paint)));
    if let Some(room) = layout.listed(layout.node_at(cell)) {
        lines.extend(rooms::lines(generated, room));
    } else if let Some(Moment::Link(link)) = timeline.cause_of(cell) {
        let choices = plan_words::choices_of_link(generated, link.index());
        lines.extend(choices.into_iter().map(|text| ("plan", text)));
    }
    lines.extend(sprites);
    for side in Side::ALL {
        lines.extend(doors::line(generated, cell, side));
    }
    lines.extend(furniture::lines(timeline, cell));
    Explanation {
        cell,
        kind: layout.shown_kind(cell),
        position: timeline.position_of(cell),
        lines,
        room_id: room
            .filter(|room| room.is_hall() || room.id() != room.name())
            .map(|room| room.id().into()),
    }
}

fn cause(timeline: &Timeline, cell: Cell, paint: Paint) -> String {
    let generated = &timeline.generated;
    let layout = &generated.layout;
    let squares_off = generated.has(cell, flag::CLAIMED);
    let belonging = match layout.room_at(cell) {
        Some(room) if room.is_hall() => {
            "; no listed room owns it, so it is part of a hall".to_owned()
        }
        Some(_) if squares_off => "; it squares off the mouth, and has joined the room".to_owned(),
        Some(_) => format!("; a scrap of up to {LARGEST_SCRAP} cells joins the room beside it"),
        None => String::new(),
    };
    match timeline.cause_of(cell) {
        Some(Moment::Take { number, step }) => {
            let shape = &generated.level.graph.rooms[step.room].shape;
            let is_origin = shape.grows() && generated.built(step.room).origin == Some(cell);
            let how = match step.from {
                Some(from) => format!("growing on from {from}"),
                None if step.is_sliver => thick_walls::as_a_sliver(generated),
                None if is_origin => "as its origin".to_owned(),
                None => shape.about().takes_a_cell.to_owned(),
            };
            format!("its room took it at step {number}, {how}")
        }
        Some(Moment::Link(link)) if squares_off => {
            format!("it was dug for {}{belonging}", links::phrase(layout, link))
        }
        Some(Moment::Link(link)) => {
            let is_kept = generated.level.graph.links[link].cells.is_some();
            let how = if is_kept {
                "whose cells are kept"
            } else {
                "which the seed routed"
            };
            format!("it was dug for {}, {how}", links::phrase(layout, link))
        }
        Some(Moment::Dig { connection, .. }) => {
            format!(
                "connect dug it, {}{belonging}",
                timeline.connection_phrase(connection, cell)
            )
        }
        _ if layout.is_obstacle(cell) => {
            "blocking ground or a solid marker makes it an obstacle".to_owned()
        }
        _ if paint == Paint::Blank => why_blank_is_wall(generated, cell),
        _ => format!("the designer painted it{belonging}"),
    }
}

fn why_blank_is_wall(generated: &Generated, cell: Cell) -> String {
    let has_mark = |mark: u8| generated.marks.cell_has(cell, mark);
    let why = if generated.has(cell, flag::BANK) {
        "it is the bank of a painted tunnel, which counts as wall"
    } else if has_mark(mark::WALL | mark::OBSTACLE) {
        "it is a wall of a prefab or a maze, which nothing takes or digs"
    } else if has_mark(mark::SOCKET) {
        "a corridor could enter the room beside it here, but none does, so it is wall"
    } else if let Some(why) = thick_walls::why_wall(generated, cell) {
        return why;
    } else if has_mark(mark::CLEARANCE) {
        "linked rooms and their corridors keep a wall round them"
    } else if !generated.has(cell, flag::AVAILABLE) {
        "it lies in a room's margin and was not dug, so it is wall"
    } else {
        "no room took it and no link was dug through it, so it is wall"
    };
    why.to_owned()
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} is {}", self.cell, self.kind.name())?;
        for (heading, text) in &self.lines {
            match &self.room_id {
                Some(id) if *heading == "room" => {
                    writeln!(f, "{heading}: {text}, with the id {}", quoted(id))?
                }
                _ => writeln!(f, "{heading}: {text}")?,
            }
        }
        Ok(())
    }
}
