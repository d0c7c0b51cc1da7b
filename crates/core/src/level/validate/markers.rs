//! The rules for markers and patches, which are placed alike.

use rustc_hash::FxHashSet;

use super::touch_ups::check_touch_up_spot;
use crate::chance::Chance;
use crate::grid::{Cell, Size};
use crate::level::fault::{Checked, check_each, check_length, check_on_map};
use crate::level::limits::MAX_DEFINITIONS;
use crate::level::props::check_props;
use crate::level::{Amount, Fault, Graph, Marker, MarkerKind, MarkerPlace, RoomNames, Spot};

pub fn validate_markers(graph: &Graph, size: Size, names: &RoomNames) -> Result<(), Fault> {
    let mut singles = FxHashSet::default();
    check_each("markers", &graph.markers, |_, marker| {
        check_place(size, &marker.place, names)?;
        check_touch_up_spot(marker, graph, names)?;
        check_marker(marker, &mut singles)
    })
}

pub fn validate_patches(graph: &Graph, size: Size, names: &RoomNames) -> Result<(), Fault> {
    check_length("patches", graph.patches.len(), MAX_DEFINITIONS)?;
    check_each("patches", &graph.patches, |_, patch| {
        check_place(size, &patch.place, names)?;
        if patch.count != Amount::one() && patch.place.cell().is_some() {
            return Err("only a patch that is placed in a room has a count".to_owned());
        }
        Ok(())
    })
}

fn check_place(size: Size, place: &MarkerPlace, names: &RoomNames) -> Checked {
    match place {
        MarkerPlace::At(x, y) => check_on_map(Cell::new(*x, *y), size),
        MarkerPlace::In(id) => names.require_id(id).map(drop),
        MarkerPlace::Each(name) if name.is_empty() => {
            Err("a place in each room needs a tag".to_owned())
        }
        MarkerPlace::Each(_) => Ok(()),
        MarkerPlace::Inside => Err("only a prefab's markers can be placed inside it".to_owned()),
    }
}

/// `singles` holds the kinds seen so far of which a level has at most one.
pub fn check_marker<'a>(marker: &'a Marker, singles: &mut FxHashSet<&'a MarkerKind>) -> Checked {
    check_props(&marker.props)?;
    marker.check_figure()?;
    if marker.id.as_ref().is_some_and(|id| id.is_empty()) {
        return Err("a marker's id cannot be empty".to_owned());
    }
    if marker.touch_up.is_some() && marker.place.room().is_none() {
        return Err("only a marker that is placed In a room can be part of a touch-up".to_owned());
    }
    if marker.has_own_cell() {
        let rule = if marker.count != Amount::one() {
            Some("a count")
        } else if marker.apart > 0 {
            Some("keeping apart")
        } else if marker.from_doors > 0 {
            Some("keeping from doors")
        } else if !matches!(marker.spot, Spot::Anywhere | Spot::OnWall) {
            Some("a spot other than on a wall")
        } else {
            None
        };
        if let Some(rule) = rule {
            return Err(format!(
                "{rule} is only for markers placed in a room, and not on a cell"
            ));
        }
    }
    if !marker.kind.is_single() {
        return Ok(());
    }
    let word = marker.kind.word();
    let rule = if marker.count != Amount::one() {
        Some("a count")
    } else if matches!(marker.place, MarkerPlace::Each(_)) {
        Some("a place in each room")
    } else if marker.chance != Chance::ALWAYS {
        Some("a chance")
    } else if marker.spot == Spot::OnWall {
        Some("a spot on a wall")
    } else {
        None
    };
    if let Some(rule) = rule {
        return Err(format!("{rule} is not for the {word}"));
    }
    // That of a touch-up takes the place of the other, on the seeds on which it shows.
    if marker.touch_up.is_none() && !singles.insert(&marker.kind) {
        return Err(format!("a level has at most one {word}"));
    }
    Ok(())
}

impl Marker {
    pub fn check_figure(&self) -> Result<(), String> {
        /// Each cell of a zone that is a key is tried against each of its sides, on every seed.
        const LONGEST_SIDE: i32 = 256;
        const MOST_POINTS: usize = 256;
        let Some(figure) = &self.figure else {
            return Ok(());
        };
        figure.validate()?;
        if self.opens.is_none() || !figure.shape.is_zone() {
            return Ok(());
        }
        let bounds = figure.bounds();
        if bounds.width().max(bounds.height()) > LONGEST_SIDE + 1
            || figure.points.len() > MOST_POINTS
        {
            return Err(format!(
                "a zone that opens a lock has at most {MOST_POINTS} points, and spans at most {LONGEST_SIDE} cells each way"
            ));
        }
        Ok(())
    }
}
