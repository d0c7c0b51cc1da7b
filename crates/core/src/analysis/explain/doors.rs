//! Why a side of a cell has a door or a partition.

use super::Line;
use crate::analysis::links;
use crate::grid::{Cell, Edge, Side};
use crate::layout::{Door, DoorCause, Generated};
use crate::level::LinkIndex;
use crate::store::quoted;
use crate::words::count;

/// None unless another room lies on that side.
pub fn line(generated: &Generated, cell: Cell, side: Side) -> Option<Line> {
    let layout = &*generated.layout;
    let edge = Edge::of(cell, side);
    let places = generated.borders.candidates(layout.nodes_at(edge))?;
    let other = layout.room_at(cell.step(side))?.title();
    let side = side.name();
    let Some(door) = layout.door_at(edge) else {
        let places = count(places, "place");
        return Some((
            "partition",
            format!("{side}, towards {other}; that border has {places} for a door"),
        ));
    };
    let mut why = why(generated, door, places);
    if let Some(name) = door.naming.name() {
        why += &format!("; it is named {}", quoted(name));
    }
    let mut markers = layout.markers().iter();
    if let Some(opener) = door
        .lock()
        .and_then(|key| markers.find(|it| it.listed.opens.as_ref() == Some(key)))
    {
        why += &format!(
            "; the {} at {} opens it",
            opener.listed.phrase(),
            opener.cell
        );
    }
    Some((
        "door",
        format!("{side}, {} to {other}: {why}", door.phrase()),
    ))
}

fn why(generated: &Generated, door: &Door, places: u32) -> String {
    let layout = &*generated.layout;
    let kind = match door.cause {
        DoorCause::Odds => "the door odds drew its kind".to_owned(),
        DoorCause::Gate(room) if layout.placed(room).is_absent() => format!(
            "it stands in for the gate of {}, which this seed leaves out",
            layout.placed(room).title()
        ),
        DoorCause::Gate(room) => format!("its kind is the gate of {}", layout.placed(room).title()),
        DoorCause::Link(link) => {
            format!(
                "{} sets its kind",
                links::phrase(layout, LinkIndex::new(link as usize))
            )
        }
        DoorCause::Mouth => return "the corridor has its door at its other end".to_owned(),
        DoorCause::Override(index) => {
            match generated.level.graph.doors[index as usize].place.edge() {
                Some(_) => return "it is pinned here".to_owned(),
                None => "an override sets its kind".to_owned(),
            }
        }
    };
    if places > door.width {
        format!("the seed picked this place out of {places}, and {kind}")
    } else {
        format!("it fills the whole opening, and {kind}")
    }
}
