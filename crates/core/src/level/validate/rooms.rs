//! The rules for rooms, and for the doors between them.

use rustc_hash::FxHashSet;

use super::links;
use super::links::LinkedPairs;
use super::touch_ups::check_touch_ups;
use crate::grid::{Size, Turn};
use crate::level::fault::{Checked, check_each, check_names, check_on_map, check_width};
use crate::level::props::check_props;
use crate::level::{DoorOverride, DoorPlace, Fault, Graph, Room, RoomIndex, RoomNames};
use crate::store::quoted;

pub fn validate_rooms(graph: &Graph, size: Size, names: &RoomNames) -> Result<(), Fault> {
    check_each("rooms", &graph.rooms, |index, room| {
        if names.by_id(&room.id) != Ok(RoomIndex::new(index)) {
            return Err(format!("duplicate room id {}", quoted(&room.id)));
        }
        check_room(room, size).map_err(|cause| format!("room {}: {cause}", quoted(room.label())))
    })
}

pub fn validate_doors(
    graph: &Graph,
    size: Size,
    names: &RoomNames,
    linked: &LinkedPairs,
) -> Result<(), Fault> {
    let mut places = FxHashSet::default();
    check_each("doors", &graph.doors, |_, door| {
        check_door(door, graph, size, names, linked)?;
        check_props(&door.props)?;
        if !places.insert(door.place.unordered()) {
            let place = match &door.place {
                DoorPlace::Between(a, b) => {
                    format!("{} and {}", graph.label_of(a), graph.label_of(b))
                }
                DoorPlace::At(a, b) => format!("{a} and {b}"),
            };
            return Err(format!(
                "there are two overrides of the door between {place}"
            ));
        }
        Ok(())
    })
}

fn check_room(room: &Room, size: Size) -> Checked {
    check_names(&room.id, &room.tags)?;
    check_props(&room.props)?;
    check_touch_ups(room)?;
    check_repeats(room)?;
    if room.id.starts_with("hall@") && room.id.contains(',') {
        return Err("an id cannot look like hall@3,4, as the ids of halls do".to_owned());
    }
    if room.margin > Room::MAX_MARGIN {
        return Err(format!(
            "a margin runs from 0 to {}, and this is {}",
            Room::MAX_MARGIN,
            room.margin
        ));
    }
    if let Some(gate) = &room.gate
        && !gate.can_be_gate()
    {
        return Err(
            "a gate can only be an archway, a door, a secret door or a locked door".to_owned(),
        );
    }
    if let Some(turn) = room.turn {
        if room.shape.prefab_name().is_none() {
            return Err("only a prefab room has a turn".to_owned());
        }
        if turn >= Turn::COUNT {
            return Err(format!("a turn runs from 0 to 7, and this is {turn}"));
        }
    }
    match room.at {
        Some(at) => check_on_map(at, size),
        None if room.shape.about().can_float => Ok(()),
        None => Err(format!(
            "a {} room cannot float, so it needs an origin",
            room.shape.about().name
        )),
    }
}

fn check_repeats(room: &Room) -> Checked {
    if room.per_depth.if_any().is_some() && room.row.is_none() && room.count.is_none() {
        return Err("per_depth adds to a row or a count, and it has neither".to_owned());
    }
    let Some(noun) = room.repeat_noun() else {
        return Ok(());
    };
    let is_pattern = room.shape.pattern_name().is_some();
    let cause = if room.at.is_some() {
        "an origin; use `within` to keep its rooms to a part of the map"
    } else if !room.touch_ups.is_empty() {
        "touch-ups; keep the plan first, and touch up one of its rooms"
    } else if is_pattern && room.gate.is_some() {
        "a gate; give the link that leads to it a door"
    } else if is_pattern && room.seed.is_some() {
        "a seed of its own"
    } else {
        return Ok(());
    };
    Err(format!("it is {noun}, and so cannot have {cause}"))
}

fn check_door(
    door: &DoorOverride,
    graph: &Graph,
    size: Size,
    names: &RoomNames,
    linked: &LinkedPairs,
) -> Checked {
    check_width(door.width)?;
    match &door.place {
        DoorPlace::Between(a, b) => {
            let one = names.require_id(a)?;
            let other = names.require_id(b)?;
            for room in [one, other].map(|index| &graph.rooms[index]) {
                if let Some(noun) = room.repeat_noun() {
                    let room = quoted(room.label());
                    return Err(format!(
                        "{room} is {noun}, and a door needs single rooms; set the door of a link"
                    ));
                }
            }
            if one == other {
                return Err(format!(
                    "a door needs two rooms, and both are {}",
                    graph.label_of(a)
                ));
            }
            if linked.contains(&links::pair(one, other)) {
                return Err(format!(
                    "{} and {} are linked; set the link's door in place of this override",
                    graph.label_of(a),
                    graph.label_of(b)
                ));
            }
        }
        DoorPlace::At(a, b) => {
            check_on_map(*a, size)?;
            check_on_map(*b, size)?;
            if door.place.edge().is_none() {
                return Err(format!("{a} and {b} are not neighbours"));
            }
        }
    }
    Ok(())
}
