//! Edits of a level's own prefabs, grounds and marker types, and of what names them.

use super::{markers, rooms};
use crate::document::Picked;
use crate::grid::{Cell, Mapping, Turn};
use crate::level::{
    Amount, Ground, Kit, Level, List, Marker, MarkerKind, MarkerPlace, MarkerType, Patch, Prefab,
    Room, Shape, Spot, Text,
};

/// How large a new patch is.
pub const PATCH_CELLS: Amount = Amount { min: 5, max: 10 };

/// Something that a kit defines, by its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum KitItem {
    /// An id, or a tag.
    Prefab(Text),
    Ground(Text),
    MarkerType(Text),
}

impl KitItem {
    pub fn name(&self) -> &Text {
        match self {
            KitItem::Prefab(name) | KitItem::Ground(name) | KitItem::MarkerType(name) => name,
        }
    }

    /// One of the same kind.
    pub fn renamed(&self, name: Text) -> KitItem {
        match self {
            KitItem::Prefab(_) => KitItem::Prefab(name),
            KitItem::Ground(_) => KitItem::Ground(name),
            KitItem::MarkerType(_) => KitItem::MarkerType(name),
        }
    }

    pub fn is_defined_by(&self, level: &Level) -> bool {
        match self {
            KitItem::Prefab(name) => level
                .prefabs
                .iter()
                .any(|prefab| prefab.names().any(|own| own == name)),
            KitItem::Ground(name) => level.grounds.iter().any(|ground| ground.name == *name),
            KitItem::MarkerType(name) => level.marker_types.iter().any(|kind| kind.name == *name),
        }
    }

    pub fn is_in(&self, kit: &Kit) -> bool {
        match self {
            KitItem::Prefab(name) => kit.has_prefab(name),
            KitItem::Ground(name) => kit.ground_index(name).is_some(),
            KitItem::MarkerType(name) => kit.marker_type(name).is_some(),
        }
    }

    /// The first of `name`, `name_2`, `name_3` and so on that a kit lacks.
    pub fn made_free(&self, kit: &Kit) -> Text {
        let mut item = self.clone();
        let mut number = 1;
        while item.is_in(kit) {
            number += 1;
            item = self.renamed(format!("{}_{number}", self.name()).into());
        }
        item.name().clone()
    }
}

pub fn prefab<'a>(kit: &'a Kit, id: &str) -> Option<&'a Prefab> {
    kit.prefabs().iter().find(|prefab| *prefab.id == *id)
}

fn put<T: Clone>(list: &mut List<T>, item: T, name: fn(&T) -> &Text) {
    let place = list.iter().position(|other| name(other) == name(&item));
    match place {
        Some(place) => *list.edit(place) = item,
        None => list.push(item),
    }
}

/// Each of these replaces the level's own of that name. If it has none, this one wins over a kit's.
pub fn put_prefab(level: &mut Level, prefab: Prefab) {
    put(&mut level.prefabs, prefab, |prefab| &prefab.id);
}

pub fn put_ground(level: &mut Level, ground: Ground) {
    put(&mut level.grounds, ground, |ground| &ground.name);
}

pub fn put_marker_type(level: &mut Level, marker_type: MarkerType) {
    put(&mut level.marker_types, marker_type, |kind| &kind.name);
}

/// Takes a definition out of the level. Validation refuses that while the level still needs it.
pub fn remove(level: &mut Level, item: &KitItem) {
    match item {
        KitItem::Prefab(id) => level.prefabs.retain(|prefab| prefab.id != *id),
        KitItem::MarkerType(name) => level.marker_types.retain(|kind| kind.name != *name),
        KitItem::Ground(name) => {
            level.grounds.retain(|ground| ground.name != *name);
            if !level.ground.cells().any(|(_, painted)| painted == name) {
                level.ground.remove(name);
            }
        }
    }
}

/// Copies an item from a kit into a level, with the grounds and marker types that it needs and the level lacks.
pub fn bring(level: &mut Level, from: &Kit, item: &KitItem) {
    match item {
        KitItem::Prefab(name) => {
            let mut needed = Vec::new();
            for prefab in from.prefabs().iter() {
                if prefab.names().any(|own| own == name) {
                    put_prefab(level, prefab.clone());
                    needed.extend(needs_of_prefab(prefab));
                }
            }
            bring_missing(level, from, needed);
        }
        KitItem::Ground(name) => {
            if let Some(ground) = from.ground_index(name) {
                put_ground(level, from.ground(ground).clone());
            }
        }
        KitItem::MarkerType(name) => {
            if let Some(marker_type) = from.marker_type(name) {
                put_marker_type(level, MarkerType::clone(marker_type));
            }
        }
    }
}

pub fn bring_missing(level: &mut Level, from: &Kit, items: Vec<KitItem>) {
    if items.is_empty() {
        return;
    }
    let present = Kit::of(level);
    for item in items {
        if !item.is_in(&present) && !item.is_defined_by(level) {
            bring(level, from, &item);
        }
    }
}

fn type_of(marker: &Marker) -> Option<KitItem> {
    match &marker.kind {
        MarkerKind::Custom(name) => Some(KitItem::MarkerType(name.clone())),
        _ => None,
    }
}

pub fn needs_of_prefab(prefab: &Prefab) -> Vec<KitItem> {
    let grounds = prefab.ground.names().cloned().map(KitItem::Ground);
    grounds
        .chain(prefab.markers.iter().filter_map(type_of))
        .collect()
}

/// All that a level's map names.
pub fn needs_of(level: &Level) -> Vec<KitItem> {
    let mut needed = Vec::new();
    for room in level.rooms.iter() {
        needed.extend(room.shape.prefab_name().cloned().map(KitItem::Prefab));
        needed.extend(room.ground.clone().map(KitItem::Ground));
    }
    needed.extend(level.ground.names().cloned().map(KitItem::Ground));
    needed.extend(
        level
            .patches
            .iter()
            .map(|patch| KitItem::Ground(patch.ground.clone())),
    );
    needed.extend(level.markers.iter().filter_map(type_of));
    needed.dedup();
    needed
}

/// Gives an item another name, where the level defines it and wherever it names it.
pub fn rename(level: &mut Level, item: &KitItem, new: &Text) {
    let old = item.name();
    let follow = |name: &mut Text| {
        if name == old {
            *name = new.clone();
        }
    };
    match item {
        KitItem::Prefab(_) => rename_prefabs(level, old, &follow),
        KitItem::Ground(_) => {
            level.grounds.edit_all(|ground| follow(&mut ground.name));
            level.ground.rename(old, new);
            level
                .prefabs
                .edit_all(|prefab| prefab.ground.rename(old, new));
            level.patches.edit_all(|patch| follow(&mut patch.ground));
            level.rooms.edit_all(|room| {
                if let Some(ground) = &mut room.ground {
                    follow(ground);
                }
            });
        }
        KitItem::MarkerType(_) => {
            let follow_kind = |marker: &mut Marker| {
                if let MarkerKind::Custom(name) = &mut marker.kind {
                    follow(name);
                }
            };
            level.marker_types.edit_all(|kind| follow(&mut kind.name));
            level.markers.edit_all(follow_kind);
            level
                .prefabs
                .edit_all(|prefab| prefab.markers.edit_all(follow_kind));
        }
    }
}

/// A room has its prefab's tags, so a tag is renamed on rooms and in rules too.
fn rename_prefabs(level: &mut Level, old: &Text, follow: &dyn Fn(&mut Text)) {
    level.prefabs.edit_all(|prefab| {
        follow(&mut prefab.id);
        for tag in &mut prefab.tags {
            follow(tag);
        }
    });
    level.rooms.edit_all(|room| {
        if let Some(mut name) = room.shape.prefab_name().cloned() {
            follow(&mut name);
            room.shape = Shape::prefab(name);
        }
        for tag in &mut room.tags {
            follow(tag);
        }
    });
    if level.room(old).is_some() {
        return;
    }
    let follow_place = |place: &mut MarkerPlace| {
        if let MarkerPlace::Each(name) = place {
            follow(name);
        }
    };
    level
        .markers
        .edit_all(|marker| follow_place(&mut marker.place));
    level
        .patches
        .edit_all(|patch| follow_place(&mut patch.place));
}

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
        (KitItem::Prefab(_), Landing::Room(_)) => "Make the room this",
        (KitItem::Prefab(_), _) => "Add a room",
        (KitItem::Ground(name), Landing::Room(_)) if kit.blocks(name) => "Grow a patch in the room",
        (KitItem::Ground(_), Landing::Room(_)) => "Lay it in the room",
        (KitItem::Ground(_), Landing::Cell(_)) => "Paint this cell",
        (KitItem::MarkerType(_), Landing::Room(_)) => "Put one in the room",
        (KitItem::MarkerType(_), Landing::Cell(_)) => "Put one here",
        (_, Landing::Graph(_)) => return None,
    })
}

/// Does what [`effect`] says, and returns what has changed.
pub fn drop_item(level: &mut Level, item: KitItem, landing: Landing) -> Picked {
    let kit = Kit::of(level);
    let place = match &landing {
        Landing::Room(id) => Some(MarkerPlace::In(id.clone())),
        Landing::Cell(cell) => Some(MarkerPlace::from(*cell)),
        Landing::Graph(_) => None,
    };
    match (item, landing, place) {
        (KitItem::Prefab(name), Landing::Room(id), _) => {
            change_room(level, &id, |room| rooms::reshape(room, Shape::prefab(name)))
        }
        (KitItem::Prefab(name), landing, _) => add_prefab_room(level, &kit, name, &landing),
        (KitItem::Ground(name), Landing::Room(_), Some(place)) if kit.blocks(&name) => {
            level.patches.push(Patch::new(name, place, PATCH_CELLS));
            Picked::Patch(level.patches.len() - 1)
        }
        (KitItem::Ground(name), Landing::Room(id), _) => {
            change_room(level, &id, |room| room.ground = Some(name))
        }
        (KitItem::Ground(name), Landing::Cell(cell), _) => {
            level.ground.set(cell, Some(&name));
            Picked::Nothing
        }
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
    let all = level.markers.iter().chain(of_prefabs);
    let mut rules = all.filter(|marker| marker.kind == *kind && marker.place.cell().is_none());
    let spot = rules.next()?.spot;
    rules.all(|rule| rule.spot == spot).then_some(spot)
}

fn change_room(level: &mut Level, id: &Text, change: impl FnOnce(&mut Room)) -> Picked {
    if let Some(mut room) = level.room(id).cloned() {
        change(&mut room);
        rooms::put(level, room);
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
