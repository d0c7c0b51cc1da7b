//! The order in which the parts of a level or a kit are checked.

use rustc_hash::FxHashSet;

use super::budgets::validate_budgets;
use super::definitions::validate_definitions;
use super::links::{validate_links, validate_loops};
use super::markers::{validate_markers, validate_patches};
use super::references::{
    MOST_FAULTS, broken_references, check_counts, check_room, check_tiles, faults_of_definitions,
};
use super::rooms::{validate_doors, validate_rooms};
use super::touch_ups::check_touch_ups;
use crate::condition::Condition;
use crate::level::fault::check_each;
use crate::level::{Fault, Kit, KitFile, Level, List, Room, RoomNames, Star, TouchUp};
use crate::store::quoted;

impl Level {
    /// A level that uses kits passes with names that they lack, since a kit can change under it: see
    /// [`Level::unresolved`].
    pub fn validate(&self) -> Result<(), Fault> {
        let (graph, size) = (&self.graph, self.size());
        let names = RoomNames::of(self);
        self.settings.validate()?;
        self.layers.validate()?;
        validate_definitions(&self.definitions, &self.renamed)?;
        validate_rooms(graph, size, &names)?;
        let linked = validate_links(graph, size, &names, None)?;
        validate_loops(graph)?;
        validate_doors(graph, size, &names, &linked)?;
        validate_patches(graph, size, &names)?;
        validate_markers(graph, size, &names)?;
        validate_checks(&self.checks, &names, !self.settings.uses.is_empty())?;
        validate_stars(&self.stars)?;
        let kit = Kit::of(self);
        if self.settings.uses.is_empty()
            && let Some(fault) = broken_references(self, &kit).into_iter().next()
        {
            return Err(fault);
        }
        validate_budgets(self, &kit)
    }

    /// Holds a valid level to the limits at the depth that it has been given.
    pub fn check_depth(&self) -> Result<(), Fault> {
        self.settings.validate()?;
        validate_budgets(self, &Kit::of(self))
    }

    /// Whether it is valid if `before` is, because no paint and no seed can be invalid. This takes no pass over the
    /// lists that the two share.
    pub fn is_as_valid_as(&self, before: &Level) -> bool {
        let (ours, theirs) = (&self.settings, &before.settings);
        ours.has_rules_of(theirs)
            && (&ours.looks.theme, &ours.next) == (&theirs.looks.theme, &theirs.next)
            && self.size() == before.size()
            && self.layers.list == before.layers.list
            && self.graph == before.graph
            && self.checks == before.checks
            && self.stars == before.stars
            && self.has_kit_of(before)
    }

    /// Whether it differs from a valid level only in tiles that are valid too. This looks at no other room or marker.
    pub fn has_only_other_tiles_than(&self, before: &Level) -> bool {
        let (rooms, old_rooms) = (&self.graph.rooms, &before.graph.rooms);
        let mut rest = self.clone();
        rest.layers.list.tiles = before.layers.list.tiles.clone();
        rest.graph.rooms = old_rooms.clone();
        if rooms.len() != old_rooms.len() || !rest.is_as_valid_as(before) {
            return false;
        }
        let kit = Kit::of(self);
        let is_valid = |index: usize| {
            let (room, old) = (&rooms[index], &old_rooms[index]);
            // The markers of a touch-up need it to be there, and as large as it was.
            let is_kept = |own: &TouchUp| {
                room.touch_up(own.number)
                    .is_some_and(|now| now.size == own.size)
            };
            let as_before = Room {
                touch_ups: old.touch_ups.clone(),
                ..room.clone()
            };
            as_before == *old
                && old.touch_ups.iter().all(is_kept)
                && check_touch_ups(room).is_ok()
                && check_room(room, &kit).is_ok()
        };
        let (mut changed, _) = rooms.difference(old_rooms).unwrap_or_default();
        let mut layers = self.layers.list.tiles.iter();
        changed.all(is_valid)
            && self.layers.validate().is_ok()
            && layers.all(|layer| check_tiles(layer, &kit).is_ok())
    }

    /// The kits that cannot be read, or if there are none, the names and props that the kits do not answer to.
    pub fn unresolved(&self) -> Vec<Fault> {
        if self.settings.uses.is_empty() {
            return Vec::new();
        }
        let failures = self.used.failures().iter().take(MOST_FAULTS);
        let mut faults: Vec<Fault> = failures
            .map(|(index, cause)| Fault::of_item("uses", *index, cause))
            .collect();
        if faults.is_empty() {
            let kit = Kit::of(self);
            faults.extend(
                check_counts(&kit)
                    .err()
                    .map(|cause| Fault::of_field("uses", cause)),
            );
            faults.extend(broken_references(self, &kit));
            faults.extend(validate_checks(&self.checks, &RoomNames::of(self), false).err());
            faults.extend(validate_budgets(self, &kit).err());
        }
        faults
    }
}

impl KitFile {
    /// As with a level, a kit that uses others passes with names that it lacks.
    pub fn validate(&self) -> Result<(), Fault> {
        validate_definitions(&self.definitions, &self.renamed)?;
        if !self.uses.is_empty() {
            return Ok(());
        }
        let kit = Kit::new(self.definitions.clone(), false);
        let faults = faults_of_definitions(&self.definitions, &kit);
        faults.take(1).try_for_each(Err)
    }
}

/// With `awaits_kits`, a name that no room has passes, since a kit may have a pattern or a prefab that answers to it.
fn validate_checks(
    checks: &List<String>,
    names: &RoomNames,
    awaits_kits: bool,
) -> Result<(), Fault> {
    let check_room = |room: &String| {
        if awaits_kits && !names.is_ambiguous(room) {
            return Ok(());
        }
        names.reference(room).map(drop)
    };
    check_each("checks", checks, |_, check| {
        let checked = check
            .parse::<Condition>()
            .and_then(|it| it.map_rooms(check_room));
        checked
            .map(drop)
            .map_err(|cause| format!("in the check {}: {cause}", quoted(check)))
    })
}

fn validate_stars(stars: &List<Star>) -> Result<(), Fault> {
    let mut starred = FxHashSet::default();
    check_each("stars", stars, |_, star| {
        if !starred.insert(star.seed) {
            return Err(format!("seed {} is starred twice", star.seed));
        }
        Ok(())
    })
}
