//! The rules for the touch-ups of rooms, and for the markers in them.

use rustc_hash::FxHashSet;

use crate::chance::Chance;
use crate::level::fault::Checked;
use crate::level::{Graph, Layer, Marker, Room, RoomNames, TouchUp};

pub fn check_touch_ups(room: &Room) -> Checked {
    let mut numbers = FxHashSet::default();
    for touch_up in &room.touch_ups {
        let number = touch_up.number;
        if !numbers.insert(number) {
            return Err(format!("two of its touch-ups have the number {number}"));
        }
        check_touch_up(touch_up).map_err(|cause| format!("touch-up {number}: {cause}"))?;
    }
    Ok(())
}

fn check_touch_up(touch_up: &TouchUp) -> Checked {
    let size = touch_up.size;
    if touch_up.cells.is_empty() {
        return Err("it has none of its room's cells, which are written as .".to_owned());
    }
    if !touch_up.tiles.fits(size) {
        return Err(format!("it has tiles off its {size} cells"));
    }
    if let Some(removed) = touch_up.removed.iter().find(|own| !size.contains(own.at)) {
        return Err(format!(
            "it removes a marker at {}, which is off its {size} cells",
            removed.at
        ));
    }
    touch_up.tiles.validate().map_err(|(_, cause)| cause)
}

pub fn check_touch_up_spot(marker: &Marker, graph: &Graph, names: &RoomNames) -> Checked {
    let (Some(spot), Some(id)) = (marker.touch_up, marker.place.room()) else {
        return Ok(());
    };
    let Some(touch_up) = graph.rooms[names.require_id(id)?].touch_up(spot.number) else {
        return Err(format!(
            "room {} has no touch-up {}",
            graph.label_of(id),
            spot.number
        ));
    };
    if !touch_up.size.contains(spot.at) {
        return Err(format!(
            "{} is off the {} cells of its touch-up",
            spot.at, touch_up.size
        ));
    }
    if marker.chance != Chance::ALWAYS {
        return Err("a chance is not for the marker of a touch-up".to_owned());
    }
    Ok(())
}
