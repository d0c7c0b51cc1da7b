//! The rooms, links and markers that a seed has made of a plan, and that the level has no item for.
//!
//! A click on one picks what it was made of. An edit of just that one is refused with an *offer*: a fault that the
//! editor shows together with the button Keep this plan, after which the level lists the thing.

use super::kit_item::KitItem;
use crate::document::link_id::LinkId;
use crate::document::picked::Picked;
use hedgerow_core::layout::{Chosen, Generated, Listed, MarkerSource};
use hedgerow_core::level::{Fault, RoomIndex};
use hedgerow_core::store::quoted;

/// The field of a fault that is an offer.
const OFFER: &str = "plan";

pub fn is_offer(fault: &Fault) -> bool {
    fault.field == OFFER
}

fn offer(cause: String) -> Fault {
    Fault {
        field: OFFER,
        item: None,
        cause,
    }
}

/// Refuses what needs a listed room. `lack` follows "so it", as in `cannot be moved by itself`.
pub fn check_room(generated: &Generated, room: RoomIndex, lack: &str) -> Result<(), Fault> {
    if !generated.is_made(room) {
        return Ok(());
    }
    Err(offer(format!(
        "each seed makes {} anew from {}, so it {lack}",
        quoted(generated.level.graph.rooms[room].label()),
        quoted(generated.source_of(room).label())
    )))
}

/// Refuses what needs one of the seed's links to be listed. Returns the place of its item in the level's list.
pub fn check_link(generated: &Generated, link: usize, lack: &str) -> Result<usize, Fault> {
    if generated.loop_of(link).is_some() {
        return Err(Fault {
            field: "",
            item: None,
            cause: format!("this is a loop, which each seed digs where it can, so it {lack}"),
        });
    }
    generated.source_of_link(link).ok_or_else(|| {
        let [_, to] = generated.layout.links()[link].rooms;
        let source = quoted(generated.source_of(to).label());
        offer(format!(
            "each seed makes this link anew inside {source}, so it {lack}"
        ))
    })
}

/// Refuses what needs a listed marker. `index` is the marker's place in the seed's list.
pub fn check_marker(generated: &Generated, index: usize, lack: &str) -> Result<(), Fault> {
    let origin = match generated.added_marker(index) {
        None => return Ok(()),
        Some(MarkerSource::Key(_)) => "is brought by its lock",
        Some(MarkerSource::Marker(_)) => "is part of a pattern",
    };
    let kind = generated.level.graph.markers[index].kind.phrase();
    Err(offer(format!("the {kind} {origin}, so it {lack}")))
}

/// The level's own room that one of the seed's is, is made of, or is inside.
pub fn picked_by_room(generated: &Generated, room: RoomIndex) -> Picked {
    Picked::Room(generated.source_of(room).id.clone())
}

/// What the level has for a marker of the seed in a room: its own item, the link whose lock has brought it, or the room
/// whose prefab or pattern lists it.
pub fn picked_by_marker(generated: &Generated, index: usize, room: Option<RoomIndex>) -> Picked {
    if index < generated.plan.graph.markers.len() {
        return Picked::Marker(index);
    }
    if let Some(MarkerSource::Key(Listed {
        pattern: None,
        index,
    })) = generated.added_marker(index)
    {
        return Picked::Link(LinkId::of(&generated.plan.graph, index));
    }
    let of_its_copy = || {
        let copy = generated.level.graph.markers.get(index)?.inside.as_ref()?;
        generated.rooms_answering(copy).next()
    };
    room.or_else(of_its_copy)
        .map_or(Picked::Nothing, |room| picked_by_room(generated, room))
}

/// The room or the link that asked for the choice at a place in the expansion's list, or else the pattern that lists it.
pub fn picked_by_choice(generated: &Generated, index: usize) -> Picked {
    let Some(choice) = generated.expansion.as_ref().map(|it| &it.choices[index]) else {
        return Picked::Nothing;
    };
    let graph = &generated.plan.graph;
    match (choice.by.pattern, &choice.what) {
        (Some(pattern), _) => Picked::Kit(KitItem::Pattern(
            generated.kit.patterns()[pattern].id.clone(),
        )),
        (None, Chosen::LinkPresence(_) | Chosen::Doubled | Chosen::From(_) | Chosen::Key(_)) => {
            Picked::Link(LinkId::of(graph, choice.by.index))
        }
        (
            None,
            Chosen::Presence(_) | Chosen::Copies(_) | Chosen::Row(_) | Chosen::Pattern { .. },
        ) => Picked::Room(graph.rooms[choice.by.index].id.clone()),
    }
}
