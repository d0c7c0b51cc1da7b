//! The rules for markers and patches, which are placed alike.

use super::touch_ups::check_touch_up_spot;
use crate::chance::Chance;
use crate::grid::{Cell, Size};
use crate::level::fault::{Checked, check_each, check_length, check_on_map};
use crate::level::limits::MAX_DEFINITIONS;
use crate::level::props::check_props;
use crate::level::{
    Amount, Depths, Fault, Graph, Marker, MarkerKind, MarkerPlace, RoomNames, Spot,
};
use crate::store::quoted;

pub fn validate_markers(graph: &Graph, size: Size, names: &RoomNames) -> Result<(), Fault> {
    let mut singles = Singles::default();
    check_each("markers", &graph.markers, |_, marker| {
        check_place(graph, size, &marker.place, names)?;
        check_touch_up_spot(marker, graph, names)?;
        check_marker(marker)?;
        let room = marker.place.room().and_then(|id| names.by_id(id).ok());
        singles.add(
            marker,
            room.map_or(Depths::ALL, |room| graph.rooms[room].depths),
        )
    })
}

pub fn validate_patches(graph: &Graph, size: Size, names: &RoomNames) -> Result<(), Fault> {
    check_length("patches", graph.patches.len(), MAX_DEFINITIONS)?;
    check_each("patches", &graph.patches, |_, patch| {
        check_place(graph, size, &patch.place, names)?;
        let has_a_count = patch.count != Amount::one() || patch.per_depth.if_any().is_some();
        if has_a_count && patch.place.cell().is_some() {
            return Err("only a patch that is placed in a room has a count".to_owned());
        }
        Ok(())
    })
}

fn check_place(graph: &Graph, size: Size, place: &MarkerPlace, names: &RoomNames) -> Checked {
    match place {
        MarkerPlace::At(x, y) => check_on_map(Cell::new(*x, *y), size),
        MarkerPlace::In(id) => match graph.rooms[names.require_id(id)?].repeat_noun() {
            Some(noun) => {
                let id = quoted(id);
                Err(format!(
                    "{id} is {noun}, and In needs a single room; use Each({id}) for all of its rooms, or Any(named: [{id}]) to let the seed choose"
                ))
            }
            None => Ok(()),
        },
        MarkerPlace::Any(any) => any.validate(),
        MarkerPlace::Each(name) if name.is_empty() => {
            Err("a place in each room needs a tag".to_owned())
        }
        MarkerPlace::Each(_) => Ok(()),
        MarkerPlace::Inside => Err("only a prefab's markers can be placed inside it".to_owned()),
    }
}

/// The starts and exits of a list so far, each with its own depths and those of its room.
#[derive(Default)]
pub struct Singles<'a>(Vec<(&'a MarkerKind, [Depths; 2])>);

impl<'a> Singles<'a> {
    pub fn add(&mut self, marker: &'a Marker, of_room: Depths) -> Checked {
        // A touch-up's start or exit takes the place of the level's, on the seeds on which it shows.
        if !marker.kind.is_single() || marker.touch_up.is_some() || !marker.depths.overlaps(of_room)
        {
            return Ok(());
        }
        let own = [marker.depths, of_room];
        let meets = |others: &[Depths; 2]| {
            own.iter()
                .all(|own| others.iter().all(|other| own.overlaps(*other)))
        };
        if self
            .0
            .iter()
            .any(|(kind, depths)| **kind == marker.kind && meets(depths))
        {
            return Err(format!("a level has at most one {}", marker.kind.word()));
        }
        self.0.push((&marker.kind, own));
        Ok(())
    }
}

pub fn check_marker(marker: &Marker) -> Checked {
    check_props(&marker.props)?;
    marker.check_figure()?;
    if marker.id.as_ref().is_some_and(|id| id.is_empty()) {
        return Err("a marker's id cannot be empty".to_owned());
    }
    if marker.touch_up.is_some() && marker.place.room().is_none() {
        return Err("only a marker that is placed In a room can be part of a touch-up".to_owned());
    }
    if marker.touch_up.is_some() && (marker.depths != Depths::ALL || marker.kind.table().is_some())
    {
        return Err("the marker of a touch-up has no depths and no table".to_owned());
    }
    if marker.inside.is_some()
        && !matches!(marker.place, MarkerPlace::Each(_) | MarkerPlace::Any(_))
    {
        return Err("`inside` is only for markers placed in Each or Any room".to_owned());
    }
    let has_a_count = marker.count != Amount::one() || marker.per_depth.if_any().is_some();
    if marker.has_own_cell() {
        let rule = if has_a_count {
            Some("a count")
        } else if marker.on.is_some() {
            Some("asking for a ground")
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
    let rule = if has_a_count {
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
    rule.map_or(Ok(()), |rule| Err(format!("{rule} is not for the {word}")))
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
