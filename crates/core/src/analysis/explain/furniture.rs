//! What Why? says of a cell's ground and markers.

use super::Line;
use crate::analysis::{Timeline, plan_words, touch_ups};
use crate::grid::{Cell, Point};
use crate::layout::{Generated, PlacedMarker};
use crate::level::{MarkerPlace, Spot};
use crate::store::quoted;
use crate::words::{count, listing};

pub fn lines(timeline: &Timeline, cell: Cell) -> Vec<Line> {
    let generated = &timeline.generated;
    let layout = &generated.layout;
    let mut lines = Vec::new();
    if let Some(ground) = layout.ground(cell) {
        let source = source_of_ground(timeline, cell, ground);
        lines.push(("ground", format!("{}, {source}", quoted(ground))));
    }
    for (place, marker) in layout.markers().iter().enumerate() {
        if marker.area().contains(cell) {
            let furniture = &generated.furniture;
            let went_first = furniture.gone_first.contains(&marker.cell());
            let drew_its_cell = went_first || place >= furniture.pinned;
            let mut text = how_placed(generated, marker, drew_its_cell);
            if went_first {
                text += "; it went before the other furniture, which would have crowded the room";
            }
            lines.push(("marker", text));
            let choices = plan_words::choices_of_marker(generated, marker);
            lines.extend(choices.into_iter().map(|text| ("chosen", text)));
        }
    }
    lines.extend(objects(generated, cell));
    let touched = touch_ups::sentences(generated, cell).into_iter();
    lines.extend(touched.map(|text| ("by hand", text)));
    if layout.is_obstacle(cell) {
        let meaning =
            "it is wall to every rule and in no room, but is drawn open and can be seen over";
        lines.push(("obstacle", meaning.to_owned()));
    }
    lines
}

/// The zones that hold a cell, and the locks that a step on it opens.
fn objects(generated: &Generated, cell: Cell) -> Vec<Line> {
    let layout = &generated.layout;
    let mut lines = Vec::new();
    for marker in layout.markers() {
        let middle = Point::from(cell) - marker.cell.into() + Point::MIDDLE;
        if marker.listed.is_a_line()
            && marker
                .listed
                .figure
                .as_ref()
                .is_some_and(|zone| zone.contains(middle))
        {
            lines.push((
                "zone",
                format!("it is inside the {}", marker.listed.phrase()),
            ));
        }
    }
    for key in layout.key_spots() {
        if key.cell == cell && key.marker.listed.opens.as_ref() == Some(key.name) {
            let locks = layout
                .doors()
                .iter()
                .filter(|door| door.lock() == Some(key.name));
            let (marker, locks) = (key.marker.listed.phrase(), count(locks.count(), "door"));
            let text = format!(
                "a step here works the {marker}, which opens {locks} with the key {}",
                quoted(key.name)
            );
            lines.push(("opens", text));
        }
    }
    lines
}

fn source_of_ground(timeline: &Timeline, cell: Cell, ground: &str) -> String {
    let generated = &timeline.generated;
    let layout = &generated.layout;
    if let Some(patch) = timeline.patch_on(cell) {
        let room = layout.room_of(patch.room).map(|room| room.title());
        let size = count(patch.cells.len(), "cell");
        return format!(
            "part of a patch of {size} that grew in {}",
            room.unwrap_or_default()
        );
    }
    if generated
        .level
        .layers
        .ground()
        .get(cell)
        .is_some_and(|painted| **painted == *ground)
    {
        return "which the designer painted".to_owned();
    }
    let marker = layout
        .markers()
        .iter()
        .find(|marker| marker.is_solid() && marker.area().contains(cell));
    let node = marker
        .and_then(|marker| marker.room)
        .unwrap_or(layout.node_at(cell));
    let of_room = layout
        .listed(node)
        .and_then(|room| generated.level.graph.rooms[room].ground.as_deref());
    if of_room == Some(ground) {
        "which lies under its whole room".to_owned()
    } else {
        "which is painted in a prefab".to_owned()
    }
}

fn how_placed(generated: &Generated, marker: &PlacedMarker, drew_its_cell: bool) -> String {
    let listed = &marker.listed;
    let kind = listed.phrase();
    let is_of_prefab = marker.index >= generated.level.graph.markers.len();
    let mut rules = Vec::new();
    match &listed.place {
        MarkerPlace::At(..) if drew_its_cell => {
            return format!(
                "the {kind} drew this cell of its room, since its cell in the prefab is not floor on this seed"
            );
        }
        MarkerPlace::At(..) if is_of_prefab => {
            return format!("the {kind} has this cell in its prefab");
        }
        MarkerPlace::At(..) => return format!("the {kind} was placed on this cell"),
        MarkerPlace::In(id) if listed.touch_up.is_some() => {
            let room = generated.level.room_index(id);
            let mut shown = generated
                .touch_ups
                .iter()
                .filter(|shown| Some(shown.room) == room);
            return if shown.any(|shown| listed.is_in_touch_up(id, shown.number)) {
                format!(
                    "the {kind} was put here by hand; it belongs to its room, and shows on every seed on which the room has these cells"
                )
            } else {
                format!(
                    "the {kind} stands in the middle of its room, since the touch-up that gives it a cell sleeps on this seed"
                )
            };
        }
        MarkerPlace::In(_) => {}
        MarkerPlace::Any(any) => rules.push(format!("in {}", any.phrase())),
        MarkerPlace::Each(name) => rules.push(format!("in each room of {}", quoted(name))),
        MarkerPlace::Inside => rules.push("inside its prefab".to_owned()),
    }
    let spot = match listed.spot {
        Spot::Anywhere => None,
        Spot::ByWall => Some("by a wall"),
        Spot::Corner => Some("in a corner"),
        Spot::Open => Some("in the open"),
        Spot::Middle => Some("in the middle"),
        Spot::OnWall => Some("on a wall"),
    };
    rules.extend(spot.map(str::to_owned));
    rules.extend(
        listed
            .on
            .as_ref()
            .map(|ground| format!("on {}", quoted(ground))),
    );
    if listed.apart > 0 {
        rules.push(format!(
            "at least {} from the others",
            count(listed.apart, "cell")
        ));
    }
    if listed.from_doors > 0 {
        rules.push(format!(
            "at least {} from the doors",
            count(listed.from_doors, "cell")
        ));
    }
    if rules.is_empty() {
        format!("the {kind} drew this cell of its room")
    } else {
        format!(
            "the {kind} drew this cell of its room, by a rule that puts it {}",
            listing(rules)
        )
    }
}
