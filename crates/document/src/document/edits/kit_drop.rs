//! What happens when something from the kit is dropped on a room, a cell or the graph.

use super::kit_item::KitItem;
use super::naming::Namer;
use super::{markers, plan, rooms};
use crate::document::Picked;
use hedgerow_core::grid::{Cell, Mapping, Turn};
use hedgerow_core::level::{
    Amount, Kit, Level, Marker, MarkerKind, MarkerPlace, Patch, Room, Shape, Spot, Text,
};

/// How large a new patch is.
pub const PATCH_CELLS: Amount = Amount { min: 5, max: 10 };

/// Where something from the kit is let go of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Landing {
    Room(Text),
    Cell(Cell),
    /// On the graph, beside the nodes.
    Graph((i32, i32)),
}

/// What dropping an item does, for a label. None if it does nothing there.
pub fn effect(kit: &Kit, item: &KitItem, landing: &Landing) -> Option<&'static str> {
    Some(match (item, landing) {
        (KitItem::Prefab(_) | KitItem::Pattern(_), Landing::Room(_)) => "Make the room this",
        (KitItem::Prefab(_) | KitItem::Pattern(_), _) => "Add a room",
        (KitItem::Ground(name), Landing::Room(_)) if kit.blocks(name) => "Grow a patch in the room",
        (KitItem::Ground(_), Landing::Room(_)) => "Lay it in the room",
        (KitItem::Ground(_), Landing::Cell(_)) => "Paint this cell",
        (KitItem::Table(_), Landing::Room(_)) => "Spend a budget on it in the room",
        (KitItem::Table(_), Landing::Cell(_)) => "Let the seed put one of it here",
        (KitItem::MarkerType(_), Landing::Room(_)) => "Put one in the room",
        (KitItem::MarkerType(_), Landing::Cell(_)) => "Put one here",
        (KitItem::Tileset(_), _) | (_, Landing::Graph(_)) => return None,
    })
}

/// Does what [`effect`] says, and returns what has changed.
pub fn drop_item(level: &mut Level, item: KitItem, landing: Landing) -> Picked {
    let kit = Kit::of(level);
    let place = match &landing {
        Landing::Room(id) => level.room(id).map(markers::place_in),
        Landing::Cell(cell) => Some(MarkerPlace::from(*cell)),
        Landing::Graph(_) => None,
    };
    match (item, landing, place) {
        (KitItem::Prefab(name), Landing::Room(id), _) => {
            change_room(level, &id, |room| rooms::reshape(room, Shape::prefab(name)))
        }
        (KitItem::Prefab(name), landing, _) => add_prefab_room(level, &kit, name, &landing),
        (KitItem::Pattern(name), Landing::Room(id), _) => change_room(level, &id, |room| {
            rooms::reshape(room, Shape::pattern(name))
        }),
        (KitItem::Pattern(name), landing, _) => add_pattern_room(level, name, &landing),
        (KitItem::Ground(name), Landing::Room(_), Some(place)) if kit.blocks(&name) => {
            level
                .graph
                .patches
                .push(Patch::new(name, place, PATCH_CELLS));
            Picked::Patch(level.graph.patches.len() - 1)
        }
        (KitItem::Ground(name), Landing::Room(id), _) => {
            change_room(level, &id, |room| room.ground = Some(name))
        }
        (KitItem::Ground(name), Landing::Cell(cell), _) => {
            level.layers.ground_mut().set(cell, Some(&name));
            Picked::Nothing
        }
        (KitItem::Table(name), _, Some(place)) => Picked::Marker(markers::put(
            level,
            None,
            Marker::new(MarkerKind::Table(name), place),
        )),
        (KitItem::MarkerType(name), _, Some(place)) => {
            let mut marker = Marker::new(MarkerKind::Custom(name), place);
            if marker.place.cell().is_none() {
                marker.spot = usual_spot(level, &kit, &marker.kind).unwrap_or(marker.spot);
            }
            Picked::Marker(markers::put(level, None, marker))
        }
        _ => Picked::Nothing,
    }
}

/// The spot that all rules for a kind of marker share, in the level and its prefabs: torches go on walls.
fn usual_spot(level: &Level, kit: &Kit, kind: &MarkerKind) -> Option<Spot> {
    let of_prefabs = kit
        .prefabs()
        .iter()
        .flat_map(|prefab| prefab.markers.iter());
    let all = level.graph.markers.iter().chain(of_prefabs);
    let mut rules = all.filter(|marker| marker.kind == *kind && marker.place.cell().is_none());
    let spot = rules.next()?.spot;
    rules.all(|rule| rule.spot == spot).then_some(spot)
}

fn change_room(level: &mut Level, id: &Text, change: impl FnOnce(&mut Room)) -> Picked {
    if let Some(mut room) = level.room(id).cloned() {
        change(&mut room);
        plan::put_room(level, room);
    }
    Picked::Room(id.clone())
}

/// The origin that puts the middle of a prefab on a cell, as far as the map allows.
pub fn origin_around(level: &Level, kit: &Kit, name: &str, middle: Cell) -> Cell {
    let Some(&first) = kit.named(name).first() else {
        return middle;
    };
    let whole = kit.prefab(first).paint.size().area();
    Mapping::centred(whole, middle, Turn::default())
        .kept_on(level.size())
        .to
}

fn add_prefab_room(level: &mut Level, kit: &Kit, name: Text, landing: &Landing) -> Picked {
    let at = match landing {
        Landing::Cell(cell) => Some(origin_around(level, kit, &name, *cell)),
        _ => None,
    };
    let mut room = rooms::new_room(level, Shape::prefab(name), at);
    if let Landing::Graph(place) = landing {
        room.graph_at = Some(*place);
    }
    let picked = Picked::Room(room.id.clone());
    rooms::put(level, room);
    picked
}

/// The room floats, wherever it is let go of.
fn add_pattern_room(level: &mut Level, name: Text, landing: &Landing) -> Picked {
    let (id, label) = Namer::for_rooms_of(level).id_and_name(&name.replace('_', " "));
    let mut room = Room {
        name: Some(label),
        ..Room::new(id.clone(), None, Shape::pattern(name))
    };
    if let Landing::Graph(place) = landing {
        room.graph_at = Some(*place);
    }
    rooms::put(level, room);
    Picked::Room(id)
}
