//! The rules for a pattern. Its lists are held to a level's rules, and can name no cell of a map.

use super::links::validate_links;
use super::markers::validate_markers;
use super::rooms::validate_rooms;
use crate::level::fault::{Checked, check_names};
use crate::level::{Level, Pattern, RoomNames};
use crate::store::quoted;

pub fn check_pattern(pattern: &Pattern) -> Checked {
    check_names(&pattern.id, &pattern.tags)?;
    for room in pattern.rooms.iter() {
        if room.at.is_some() || !room.touch_ups.is_empty() {
            let room = quoted(room.label());
            return Err(format!(
                "room {room}: a pattern's rooms float, and have no origin or touch-ups"
            ));
        }
    }
    if pattern
        .markers
        .iter()
        .any(|marker| marker.place.cell().is_some())
    {
        return Err(
            "its markers are placed In, in Each or in Any of its rooms, and not on a cell"
                .to_owned(),
        );
    }
    let graph = pattern.graph();
    let names = RoomNames::in_graph(&graph);
    let end = |role: &str, id: &str| {
        let index = names
            .require_id(id)
            .map_err(|cause| format!("its {role}: {cause}"))?;
        match graph.rooms[index].count {
            Some(_) => Err(format!(
                "its {role} {} has copies, and must be one room, row or pattern",
                quoted(id)
            )),
            None => Ok(index),
        }
    };
    // Nothing is left that lies on a map, so any size will do.
    let size = Level::KIT_SIZE;
    validate_rooms(&graph, size, &names).map_err(|fault| fault.cause)?;
    let entry = end("entry", &pattern.entry)?;
    end("exit", pattern.exit_or_entry())?;
    validate_links(&graph, size, &names, Some(entry)).map_err(|fault| fault.cause)?;
    validate_markers(&graph, size, &names).map_err(|fault| fault.cause)
}
