//! Edits of markers.

use hedgerow_core::chance::Chance;
use hedgerow_core::level::{Level, Marker, MarkerPlace, Room, Spot};

/// Puts a marker at a place in the list, or at its end, and returns where it ends up.
///
/// A start or an exit takes the place of the one that the level has. That of a touch-up does so only on the
/// seeds on which it shows.
pub fn put(level: &mut Level, index: Option<usize>, mut marker: Marker) -> usize {
    marker.move_to(marker.place.clone());
    if marker.touch_up.is_some() {
        marker.chance = Chance::ALWAYS;
    }
    if marker.kind.is_single() {
        marker.count = 1.into();
        marker.chance = Chance::ALWAYS;
        if marker.spot == Spot::OnWall {
            marker.spot = Spot::Anywhere;
        }
    }
    let rival = level.graph.markers.iter().position(|other| {
        marker.kind.is_single()
            && other.kind == marker.kind
            && (marker.touch_up, other.touch_up) == (None, None)
    });
    match index.filter(|&index| index < level.graph.markers.len()) {
        Some(index) => {
            *level.graph.markers.edit(index) = marker;
            match rival {
                Some(rival) if rival != index => {
                    level.graph.markers.remove(rival);
                    if rival < index { index - 1 } else { index }
                }
                _ => index,
            }
        }
        None => match rival {
            Some(rival) => {
                level.graph.markers.edit(rival).move_to(marker.place);
                rival
            }
            None => {
                level.graph.markers.push(marker);
                level.graph.markers.len() - 1
            }
        },
    }
}

/// The place of a marker or a patch that is to be in a room. Each room of a row, of copies or of a pattern gets its own.
pub fn place_in(room: &Room) -> MarkerPlace {
    if room.stands_for_others() {
        MarkerPlace::Each(room.id.clone())
    } else {
        MarkerPlace::In(room.id.clone())
    }
}
