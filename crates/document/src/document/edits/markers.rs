//! Edits of markers.

use hedgerow_core::chance::Chance;
use hedgerow_core::level::{Depths, Level, Marker, MarkerPlace, PerDepth, Room, Spot};

/// Puts a marker at a place in the list, or at its end, and returns where it ends up.
///
/// A start or an exit takes the place of the one that the level has at the same depths. That of a touch-up does so only on the
/// seeds on which it shows.
pub fn put(level: &mut Level, index: Option<usize>, mut marker: Marker) -> usize {
    marker.move_to(marker.place.clone());
    if marker.touch_up.is_some() {
        marker.depths = Depths::ALL;
        marker.chance = Chance::ALWAYS;
    }
    if marker.kind.is_single() {
        marker.count = 1.into();
        marker.per_depth = PerDepth::default();
        marker.chance = Chance::ALWAYS;
        if marker.spot == Spot::OnWall {
            marker.spot = Spot::Anywhere;
        }
    }
    let depths_of = |marker: &Marker| {
        let room = marker.place.room().and_then(|id| level.room(id));
        [marker.depths, room.map_or(Depths::ALL, |room| room.depths)]
    };
    let shares_a_floor = |other: &Marker| {
        let theirs = depths_of(other);
        depths_of(&marker)
            .iter()
            .all(|own| theirs.iter().all(|theirs| own.overlaps(*theirs)))
    };
    let rival = level
        .graph
        .markers
        .iter()
        .enumerate()
        .position(|(place, other)| {
            marker.kind.is_single()
                && Some(place) != index
                && other.kind == marker.kind
                && (marker.touch_up, other.touch_up) == (None, None)
                && shares_a_floor(other)
        });
    match index.filter(|&index| index < level.graph.markers.len()) {
        Some(index) => {
            *level.graph.markers.edit(index) = marker;
            match rival {
                Some(rival) => {
                    level.graph.markers.remove(rival);
                    if rival < index { index - 1 } else { index }
                }
                None => index,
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
