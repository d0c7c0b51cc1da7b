//! Makes the rules for doors from a few tiles, and reads back which tiles a door has.
//!
//! The rules are ordinary ones, and nothing else is stored. A choice is passed on to the wide door and to the door in a
//! side wall for as long as those have no tiles of their own.

use super::naming::push_layer;
use hedgerow_art::rules::{
    DoorCell, DoorDemand, DoorPart, DoorSort, Pattern, Rule, RuleGroup, Rulebook, Variant,
};
use hedgerow_core::grid::{Cell, Side};
use hedgerow_core::level::{Flips, Tile};

/// What the layer and the group for doors are called.
const NAME: &str = "Doors";
/// Lays a door that runs from left to right from top to bottom, with its first part still first.
const TURNED: Flips = Flips::new(false, false, true);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorLook {
    Shut,
    Open,
    Locked,
    Archway,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DoorSlot {
    pub look: DoorLook,
    pub is_wide: bool,
    /// Whether it is in a wall to the left or the right of a room.
    pub is_sideways: bool,
}

/// The tile of each part of a door. A part without one is left bare.
type Parts = Vec<Option<Tile>>;

impl DoorLook {
    pub const ALL: [DoorLook; 4] = [
        DoorLook::Shut,
        DoorLook::Open,
        DoorLook::Locked,
        DoorLook::Archway,
    ];

    fn kinds(self) -> &'static [DoorSort] {
        use DoorSort::*;
        match self {
            DoorLook::Shut | DoorLook::Open => &[Door, Locked, SmallLock, OneWay, Shortcut],
            DoorLook::Locked => &[Locked, SmallLock],
            DoorLook::Archway => &[Archway, Secret],
        }
    }

    fn open(self) -> Option<bool> {
        match self {
            DoorLook::Shut | DoorLook::Locked => Some(false),
            DoorLook::Open => Some(true),
            DoorLook::Archway => None,
        }
    }
}

impl DoorSlot {
    pub const FIRST: DoorSlot = DoorSlot::narrow(DoorLook::Shut);

    pub const fn narrow(look: DoorLook) -> Self {
        Self {
            look,
            is_wide: false,
            is_sideways: false,
        }
    }

    /// The slot that is filled next: a shut and an open door are asked for in turn, narrow and wide.
    pub fn next(self) -> Self {
        match (self.look, self.is_wide) {
            (_, false) => Self {
                is_wide: true,
                ..self
            },
            (DoorLook::Shut, true) => Self {
                look: DoorLook::Open,
                is_wide: false,
                ..self
            },
            (_, true) => self,
        }
    }

    fn demands(self) -> Vec<DoorDemand> {
        let parts: &[DoorPart] = match self.is_wide {
            true => &[DoorPart::First, DoorPart::Middle, DoorPart::Last],
            false => &[DoorPart::Whole],
        };
        let sides = match self.is_sideways {
            true => [Side::Left, Side::Right],
            false => [Side::Down, Side::Up],
        };
        let demand = |&part| DoorDemand {
            kinds: self.look.kinds().to_vec(),
            sides: sides.to_vec(),
            parts: vec![part],
            open: self.look.open(),
        };
        parts.iter().map(demand).collect()
    }

    /// For each of its parts, the rule that draws it in the uppermost layer under the actors that has one. Those over
    /// them draw arches and the like. A door that lacks a rule for a part has none.
    pub fn rules(self, book: &Rulebook) -> Option<Vec<&Rule>> {
        let rule_for = |demand: DoorDemand| {
            let door = DoorCell {
                cell: Cell::default(),
                side: demand.sides[0],
                sort: demand.kinds[0],
                part: demand.parts[0],
                is_open: demand.open.unwrap_or(true),
            };
            let layers = book.layers.iter().rev().filter(|layer| !layer.look.over);
            let groups = layers.flat_map(|layer| &layer.groups);
            let mut rules = groups
                .filter(|group| group.is_active)
                .flat_map(|group| &group.rules);
            rules.find(|rule| {
                rule.is_active && rule.door.as_ref().is_some_and(|own| own.accepts(&door))
            })
        };
        self.demands().into_iter().map(rule_for).collect()
    }

    /// Whether rules were made for this very slot.
    pub fn has_own_rules(self, book: &Rulebook) -> bool {
        self.own_parts(book).is_some()
    }

    /// The tiles of those rules.
    fn own_parts(self, book: &Rulebook) -> Option<Parts> {
        let tile_for = |demand: DoorDemand| {
            let (_, rule) = book
                .rules()
                .find(|(_, rule)| rule.door.as_ref() == Some(&demand))?;
            Some(rule.tiles().next().cloned())
        };
        self.demands().into_iter().map(tile_for).collect()
    }

    /// The slots that take after this one.
    fn followers(self) -> Vec<DoorSlot> {
        let mut followers = Vec::new();
        if !self.is_sideways {
            followers.push(Self {
                is_sideways: true,
                ..self
            });
            followers.extend((!self.is_wide).then_some(Self {
                is_wide: true,
                ..self
            }));
        }
        followers
    }

    /// What it takes from the slot that it follows.
    fn taken_from(self, parts: &[Option<Tile>]) -> Parts {
        if !self.is_sideways {
            return vec![parts[0].clone(); 3];
        }
        parts
            .iter()
            .map(|tile| Some(tile.as_ref()?.flipped(TURNED)))
            .collect()
    }
}

/// Gives a door some tiles in a row. A wide one takes the first and the last for its ends.
pub fn set(book: &mut Rulebook, slot: DoorSlot, row: &[Tile]) {
    let (Some(first), Some(last)) = (row.first(), row.last()) else {
        return;
    };
    let mut parts = vec![Some(first.clone())];
    if slot.is_wide {
        parts.extend([&row[(row.len() - 1) / 2], last].map(|tile| Some(tile.clone())));
    }
    set_parts(book, slot, Some(parts));
    // The base theme's archway would stand out among these doors, so an archway is a bare opening until it has tiles.
    let archway = DoorSlot::narrow(DoorLook::Archway);
    if archway.rules(book).is_none() {
        set_parts(book, archway, Some(vec![None]));
    }
}

/// Removes the rules that were made for a slot, and for those that take after it.
pub fn clear(book: &mut Rulebook, slot: DoorSlot) {
    set_parts(book, slot, None);
}

fn set_parts(book: &mut Rulebook, slot: DoorSlot, parts: Option<Parts>) {
    let old = slot.own_parts(book);
    for (place, demand) in slot.demands().into_iter().enumerate() {
        match &parts {
            Some(parts) => put_rule(book, demand, parts[place].clone()),
            None => remove_rule(book, &demand),
        }
    }
    for follower in slot.followers() {
        let own = follower.own_parts(book);
        if own.is_none() || own == old.as_ref().map(|old| follower.taken_from(old)) {
            set_parts(
                book,
                follower,
                parts.as_ref().map(|parts| follower.taken_from(parts)),
            );
        }
    }
}

fn is_of_a_slot(rule: &Rule) -> bool {
    let shapes = [(false, false), (true, false), (false, true), (true, true)];
    let slots = DoorLook::ALL.into_iter().flat_map(|look| {
        shapes.map(|(is_wide, is_sideways)| DoorSlot {
            look,
            is_wide,
            is_sideways,
        })
    });
    slots
        .flat_map(DoorSlot::demands)
        .any(|demand| rule.door == Some(demand))
}

fn remove_rule(book: &mut Rulebook, demand: &DoorDemand) {
    for group in book.layers.iter_mut().flat_map(|layer| &mut layer.groups) {
        group
            .rules
            .retain(|rule| rule.door.as_ref() != Some(demand));
    }
}

fn put_rule(book: &mut Rulebook, demand: DoorDemand, tile: Option<Tile>) {
    let variants = vec![tile.map_or(
        Variant {
            weight: 1,
            tiles: Vec::new(),
        },
        Variant::of,
    )];
    let known = book
        .rules()
        .find(|(_, rule)| rule.door.as_ref() == Some(&demand));
    if let Some(place) = known.map(|(place, _)| place) {
        book.layers[place.layer].groups[place.group].rules[place.rule].variants = variants;
        return;
    }
    let rule = Rule {
        door: Some(demand),
        ..Rule::new(book.free_id(), Pattern::default(), variants)
    };
    let rules = &mut group_for_doors(book).rules;
    // A lock is a shut door too, so its rules must be tried first. All are tried before the rules that others wrote.
    let is_for_locks = |rule: &Rule| {
        rule.door
            .as_ref()
            .is_some_and(|door| door.kinds == DoorLook::Locked.kinds())
    };
    let place = match is_for_locks(&rule) {
        true => 0,
        false => rules.iter().take_while(|rule| is_of_a_slot(rule)).count(),
    };
    rules.insert(place, rule);
}

/// The first group of the uppermost such layer. Doors get a layer of their own otherwise, so that the floor
/// shows through them.
fn group_for_doors(book: &mut Rulebook) -> &mut RuleGroup {
    let with_doors = book
        .rules()
        .filter(|(place, rule)| rule.door.is_some() && !book.layers[place.layer].look.over);
    let named = || {
        book.layers
            .iter()
            .position(|layer| *layer.look.name == *NAME)
    };
    let known = with_doors
        .last()
        .map(|(place, _)| place.layer)
        .or_else(named);
    let layer = known.unwrap_or_else(|| push_layer(book, NAME));
    let groups = &mut book.layers[layer].groups;
    if groups.first().is_none_or(|group| *group.name != *NAME) {
        groups.insert(0, RuleGroup::new(NAME, Vec::new()));
    }
    &mut groups[0]
}
