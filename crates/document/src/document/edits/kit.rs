//! Edits of a level's own prefabs, grounds and marker types, and of what names them.

use super::{markers, rooms};
use crate::document::Picked;
use hedgerow_core::grid::{Cell, Mapping, Turn};
use hedgerow_core::level::{
    Amount, Ground, Kit, Level, List, Marker, MarkerKind, MarkerPlace, MarkerType, NameKind, Patch,
    Prefab, Rename, Room, Shape, Spot, Text,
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
                .definitions
                .prefabs
                .iter()
                .any(|prefab| prefab.names().any(|own| own == name)),
            KitItem::Ground(name) => level
                .definitions
                .grounds
                .iter()
                .any(|ground| ground.name == *name),
            KitItem::MarkerType(name) => level
                .definitions
                .marker_types
                .iter()
                .any(|kind| kind.name == *name),
        }
    }

    /// None for a field, which is only a part of an item.
    pub fn named(of: &NameKind, name: Text) -> Option<Self> {
        match of {
            NameKind::Prefab => Some(KitItem::Prefab(name)),
            NameKind::Ground => Some(KitItem::Ground(name)),
            NameKind::MarkerType => Some(KitItem::MarkerType(name)),
            NameKind::Field(_) => None,
        }
    }

    pub fn kind(&self) -> NameKind {
        match self {
            KitItem::Prefab(_) => NameKind::Prefab,
            KitItem::Ground(_) => NameKind::Ground,
            KitItem::MarkerType(_) => NameKind::MarkerType,
        }
    }

    pub fn rename_to(&self, now: Text) -> Rename {
        Rename {
            of: self.kind(),
            was: self.name().clone(),
            now,
        }
    }

    pub fn is_in(&self, kit: &Kit) -> bool {
        kit.has(&self.kind(), self.name())
    }

    /// Whether a level, or a kit that it uses, remembers this as a former name.
    pub fn is_former_in(&self, level: &Level) -> bool {
        let (kind, name) = (self.kind(), self.name());
        let mut own = level.renamed.iter();
        level.used.renames().get(&kind, name).is_some()
            || own.any(|rename| rename.of == kind && rename.was == *name)
    }

    /// The first of `name`, `name_2`, `name_3` and so on that a kit lacks.
    pub fn made_free(&self, kit: &Kit) -> Text {
        self.numbered_while(|item| item.is_in(kit))
    }

    /// The same for a new definition, whose name must mean nothing to any of some levels, not even as a former name.
    pub fn made_new(&self, levels: &[&Level]) -> Text {
        let kits: Vec<Kit> = levels.iter().map(|level| Kit::of(level)).collect();
        self.numbered_while(|item| {
            kits.iter().any(|kit| item.is_in(kit))
                || levels.iter().any(|level| item.is_former_in(level))
        })
    }

    fn numbered_while(&self, is_taken: impl Fn(&KitItem) -> bool) -> Text {
        let mut item = self.clone();
        let mut number = 1;
        while is_taken(&item) {
            number += 1;
            item = self.renamed(format!("{}_{number}", self.name()).into());
        }
        item.name().clone()
    }
}

/// A prefab, a ground or a marker type itself.
#[derive(PartialEq)]
pub enum Definition {
    Prefab(Prefab),
    Ground(Ground),
    MarkerType(MarkerType),
}

impl Definition {
    /// None for a tag, and for a name that the kit lacks.
    pub fn of(kit: &Kit, item: &KitItem) -> Option<Self> {
        Some(match item {
            KitItem::Prefab(id) => Self::Prefab(prefab(kit, id)?.clone()),
            KitItem::Ground(name) => Self::Ground(kit.ground(kit.ground_index(name)?).clone()),
            KitItem::MarkerType(name) => {
                Self::MarkerType(MarkerType::clone(kit.marker_type(name)?))
            }
        })
    }

    pub fn put_into(self, level: &mut Level) {
        match self {
            Self::Prefab(prefab) => put_prefab(level, prefab),
            Self::Ground(ground) => put_ground(level, ground),
            Self::MarkerType(marker_type) => put_marker_type(level, marker_type),
        }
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
    put(&mut level.definitions.prefabs, prefab, |prefab| &prefab.id);
}

pub fn put_ground(level: &mut Level, ground: Ground) {
    put(&mut level.definitions.grounds, ground, |ground| {
        &ground.name
    });
}

pub fn put_marker_type(level: &mut Level, marker_type: MarkerType) {
    put(&mut level.definitions.marker_types, marker_type, |kind| {
        &kind.name
    });
}

/// Takes a definition out of the level. Validation refuses that while the level still needs it.
pub fn remove(level: &mut Level, item: &KitItem) {
    match item {
        KitItem::Prefab(id) => level.definitions.prefabs.retain(|prefab| prefab.id != *id),
        KitItem::MarkerType(name) => level
            .definitions
            .marker_types
            .retain(|kind| kind.name != *name),
        KitItem::Ground(name) => {
            level
                .definitions
                .grounds
                .retain(|ground| ground.name != *name);
            if !level
                .layers
                .ground
                .cells()
                .any(|(_, painted)| painted == name)
            {
                level.layers.ground.remove(name);
            }
        }
    }
}

/// Copies an item from a kit into a level, with the grounds and marker types that it needs and the level lacks.
fn bring(level: &mut Level, from: &Kit, item: &KitItem) {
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
        KitItem::Ground(_) | KitItem::MarkerType(_) => {
            if let Some(definition) = Definition::of(from, item) {
                definition.put_into(level);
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
        let new_name = level.used.renames().get(&item.kind(), item.name());
        if !item.is_in(&present) && !item.is_defined_by(level) && new_name.is_none() {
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
    for room in level.graph.rooms.iter() {
        needed.extend(room.shape.prefab_name().cloned().map(KitItem::Prefab));
        needed.extend(room.ground.clone().map(KitItem::Ground));
    }
    needed.extend(level.layers.ground.names().cloned().map(KitItem::Ground));
    needed.extend(
        level
            .graph
            .patches
            .iter()
            .map(|patch| KitItem::Ground(patch.ground.clone())),
    );
    needed.extend(level.graph.markers.iter().filter_map(type_of));
    needed.dedup();
    needed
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
            level.layers.ground.set(cell, Some(&name));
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
    let all = level.graph.markers.iter().chain(of_prefabs);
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
