//! What a level must satisfy before it is generated, whether it comes from a file or from an edit.
//!
//! Each list is checked item by item, and the first [`Fault`] names its field and item so that the reader can find
//! its line. Generation relies on all of this, and never fails. What hangs on other files is apart, in [`references`].

mod budgets;
mod definitions;
mod links;
mod markers;
mod references;

use rustc_hash::FxHashSet;

use super::limits::check_count;
use super::{
    DoorOverride, DoorPlace, Kit, Level, List, MAX_WIDTH, Room, RoomIndex, RoomNames, Text,
};
use crate::grid::{Cell, Size, Turn};
use crate::store::{MAX_ITEMS, quoted};
use links::LinkedPairs;

/// What is wrong with a level, and in which field and item of its file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    pub field: &'static str,
    pub item: Option<usize>,
    pub cause: String,
}

impl Fault {
    pub(super) fn of_field(field: &'static str, cause: impl Into<String>) -> Self {
        Self {
            field,
            item: None,
            cause: cause.into(),
        }
    }

    pub(super) fn of_item(field: &'static str, item: usize, cause: impl Into<String>) -> Self {
        Self {
            field,
            item: Some(item),
            cause: cause.into(),
        }
    }

    /// Holds a list to the limit that most lists have.
    pub fn unless_few(field: &'static str, count: usize) -> Result<(), Fault> {
        check_length(field, count, MAX_ITEMS)
    }
}

/// The cause of a fault whose place the caller knows.
type Checked = Result<(), String>;

fn check_length(field: &'static str, count: usize, limit: usize) -> Result<(), Fault> {
    check_count(field, count, limit).map_err(|cause| Fault::of_field(field, cause))
}

fn check_each<'a, T>(
    field: &'static str,
    list: &'a List<T>,
    mut check: impl FnMut(usize, &'a T) -> Checked,
) -> Result<(), Fault> {
    Fault::unless_few(field, list.len())?;
    for (index, item) in list.iter().enumerate() {
        check(index, item).map_err(|cause| Fault::of_item(field, index, cause))?;
    }
    Ok(())
}

impl Level {
    /// A level that uses kits passes with names that they lack, since a kit can change under it: see
    /// [`Level::unresolved`].
    pub fn validate(&self) -> Result<(), Fault> {
        let names = RoomNames::of(self);
        self.validate_settings()?;
        self.validate_definitions()?;
        self.validate_rooms(&names)?;
        let linked = self.validate_links(&names)?;
        self.validate_doors(&names, &linked)?;
        self.validate_patches(&names)?;
        self.validate_markers(&names)?;
        self.validate_checks(&names)?;
        self.validate_stars()?;
        let kit = Kit::of(self);
        if self.settings.uses.is_empty()
            && let Some(fault) = self.broken_references(&kit).into_iter().next()
        {
            return Err(fault);
        }
        self.validate_budgets(&kit)
    }

    /// What people call the room with this id, in quotes.
    fn label_of(&self, id: &Text) -> String {
        let room = self.graph.rooms.iter().find(|room| room.id == *id);
        let label: &Text = room.map_or(id, Room::label);
        quoted(label).to_string()
    }

    fn validate_settings(&self) -> Result<(), Fault> {
        if self.settings.door_odds.total() == 0 {
            let cause = "the door odds are all 0; give at least one kind a chance";
            return Err(Fault::of_field("door_odds", cause));
        }
        if self.settings.looks.theme.is_empty() {
            let cause = "the theme is empty; name a built-in theme or a folder";
            return Err(Fault::of_field("theme", cause));
        }
        if self
            .settings
            .next
            .as_ref()
            .is_some_and(|next| next.is_empty())
        {
            return Err(Fault::of_field(
                "next",
                "the next floor is empty; name a level file",
            ));
        }
        if let Some(index) = self.settings.uses.iter().position(|name| name.is_empty()) {
            let cause = "a kit's name is empty; name a built-in kit or a level file";
            return Err(Fault::of_item("uses", index, cause));
        }
        if !self.layers.ground.fits(self.size()) {
            let cause = format!("there is ground off the {} map", self.size());
            return Err(Fault::of_field("ground", cause));
        }
        check_width(self.settings.corridor_width)
            .map_err(|cause| Fault::of_field("corridor_width", cause))?;
        check_width(Some(self.settings.door_width))
            .map_err(|cause| Fault::of_field("door_width", cause))
    }

    fn validate_rooms(&self, names: &RoomNames) -> Result<(), Fault> {
        check_each("rooms", &self.graph.rooms, |index, room| {
            if names.by_id(&room.id) != Ok(RoomIndex::new(index)) {
                return Err(format!("duplicate room id {}", quoted(&room.id)));
            }
            check_room(room, self.size())
                .map_err(|cause| format!("room {}: {cause}", quoted(room.label())))
        })
    }

    fn validate_doors(&self, names: &RoomNames, linked: &LinkedPairs) -> Result<(), Fault> {
        let mut places = FxHashSet::default();
        check_each("doors", &self.graph.doors, |_, door| {
            check_door(door, self, names, linked)?;
            if !places.insert(door.place.unordered()) {
                let place = match &door.place {
                    DoorPlace::Between(a, b) => {
                        format!("{} and {}", self.label_of(a), self.label_of(b))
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

    fn validate_checks(&self, names: &RoomNames) -> Result<(), Fault> {
        check_each("checks", &self.checks, |_, check| {
            match names.condition(check) {
                Ok(_) => Ok(()),
                Err(cause) => Err(format!("in the check {}: {cause}", quoted(check))),
            }
        })
    }

    fn validate_stars(&self) -> Result<(), Fault> {
        let mut starred = FxHashSet::default();
        check_each("stars", &self.stars, |_, star| {
            if !starred.insert(star.seed) {
                return Err(format!("seed {} is starred twice", star.seed));
            }
            Ok(())
        })
    }
}

fn check_on_map(cell: Cell, size: Size) -> Checked {
    if !size.contains(cell) {
        return Err(format!("{cell} is off the {size} map"));
    }
    Ok(())
}

fn check_width(width: Option<u32>) -> Checked {
    match width {
        Some(width) if !(1..=MAX_WIDTH).contains(&width) => Err(format!(
            "a width runs from 1 to {MAX_WIDTH}, and this is {width}"
        )),
        _ => Ok(()),
    }
}

fn check_names(id: &str, tags: &[Text]) -> Checked {
    if id.is_empty() {
        return Err("an id cannot be empty".to_owned());
    }
    if tags.iter().any(|tag| tag.is_empty()) {
        return Err("a tag cannot be empty".to_owned());
    }
    Ok(())
}

fn check_room(room: &Room, size: Size) -> Checked {
    check_names(&room.id, &room.tags)?;
    if room.id.contains('@') {
        return Err("an id cannot hold @, which marks the ids of halls".to_owned());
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

fn check_door(
    door: &DoorOverride,
    level: &Level,
    names: &RoomNames,
    linked: &LinkedPairs,
) -> Checked {
    check_width(door.width)?;
    match &door.place {
        DoorPlace::Between(a, b) => {
            let one = names.require_id(a)?;
            let other = names.require_id(b)?;
            if one == other {
                return Err(format!(
                    "a door needs two rooms, and both are {}",
                    level.label_of(a)
                ));
            }
            if linked.contains(&links::pair(one, other)) {
                return Err(format!(
                    "{} and {} are linked; set the link's door in place of this override",
                    level.label_of(a),
                    level.label_of(b)
                ));
            }
        }
        DoorPlace::At(a, b) => {
            check_on_map(*a, level.size())?;
            check_on_map(*b, level.size())?;
            if door.place.edge().is_none() {
                return Err(format!("{a} and {b} are not neighbours"));
            }
        }
    }
    Ok(())
}
