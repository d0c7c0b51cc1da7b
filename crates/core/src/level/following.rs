//! How a level, and the steps of its history, follow renames.

use super::{Kit, Level, LevelChange, List, NameKind, Rename, Renames, Room, Text};
use crate::condition::{Condition, Measure, NamedMetric};

/// Follows renames in a [`Level`] or a [`LevelChange`], which have the same fields but of different types.
macro_rules! follow_in_parts {
    ($renames:ident, $parts:ident, $rooms:ident) => {
        $parts
            .definitions
            .prefabs
            .edit_all(|prefab| $renames.follow_in_prefab(prefab));
        $parts
            .graph
            .rooms
            .edit_all(|room| $renames.follow_in_room(room));
        $parts
            .definitions
            .patterns
            .edit_all(|pattern| $renames.follow_in_pattern(pattern));
        $parts
            .definitions
            .tables
            .edit_all(|table| $renames.follow_in_table(table));
        $parts
            .graph
            .links
            .edit_all(|link| $renames.follow_in_link(link, $rooms));
        $parts.graph.loops.edit_all(|item| {
            $renames.follow_in_any(&mut item.from, $rooms);
            $renames.follow_in_any(&mut item.to, $rooms);
        });
        $parts.graph.markers.edit_all(|marker| {
            $renames.follow_in_marker(marker);
            $renames.follow_in_place(&mut marker.place, $rooms);
        });
        $parts.graph.patches.edit_all(|patch| {
            $renames.follow(&NameKind::Ground, &mut patch.ground);
            $renames.follow_in_place(&mut patch.place, $rooms);
        });
        $renames.follow_in_layers(&mut $parts.layers.list);
        $parts
            .checks
            .edit_all(|check| $renames.follow_in_check(check, $rooms));
    };
}

impl Renames {
    /// Whether anything in a level still asks for one of the former names.
    pub fn would_change(&self, level: &Level) -> bool {
        if self.is_empty() {
            return false;
        }
        let mut followed = level.clone();
        self.follow_in(&mut followed, level);
        followed != *level
    }

    /// Changes the names that a level asks for, and leaves those that it defines. The rooms of `whole` tell whether a
    /// name in a rule or a check means a room's id or a tag.
    pub fn follow_in(&self, level: &mut Level, whole: &Level) {
        if !self.is_empty() {
            let rooms = &whole.graph.rooms;
            follow_in_parts!(self, level, rooms);
        }
    }

    /// Does the same to what a step in the history of `whole` would bring back.
    pub fn follow_in_change(&self, change: &mut LevelChange, whole: &Level) {
        let rooms = &whole.graph.rooms;
        follow_in_parts!(self, change, rooms);
    }

    /// A check that needs no change stays as it was typed.
    fn follow_in_check(&self, check: &mut String, rooms: &List<Room>) {
        let Ok(typed) = check.parse::<Condition>() else {
            return;
        };
        let mut condition = typed.clone();
        match &mut condition.measure {
            Measure::Named(metric, word) => {
                let mut name = Text::from(&**word);
                match metric {
                    NamedMetric::Markers => self.follow(&NameKind::MarkerType, &mut name),
                    NamedMetric::Spent => self.follow(&NameKind::Table, &mut name),
                    NamedMetric::Rooms => self.follow_room_name(&mut name, rooms),
                }
                *word = name.to_string();
            }
            Measure::Room(_, words) => {
                for word in words {
                    let mut name = Text::from(&**word);
                    self.follow_room_name(&mut name, rooms);
                    // A room's own name comes before all that other rooms answer to.
                    if *name != **word && rooms.iter().all(|room| **room.label() != **word) {
                        *word = name.to_string();
                    }
                }
            }
            Measure::Level(_) | Measure::Extra(_) => {}
        }
        if condition != typed {
            *check = condition.to_string();
        }
    }

    /// The renames that lead back from those which a kit has undone. `self` and `old` are from before, and `later` and
    /// `new` from after. A rename is undone once its new name has gone and its former name leads somewhere again.
    pub fn undone(&self, old: &Kit, later: &Renames, new: &Kit) -> Renames {
        let way_back = |rename: &Rename, of: NameKind| {
            // A name that leads on to a fresh one was renamed once more, which is no undoing.
            let leads_on = later.get(&of, &rename.now);
            let is_renamed_on = leads_on.is_some_and(|next| !old.has(&rename.of, next));
            let is_undone =
                !new.has(&of, &rename.now) && !is_renamed_on && new.has(&of, &rename.was);
            is_undone.then(|| Rename {
                of,
                was: rename.now.clone(),
                now: rename.was.clone(),
            })
        };
        let is_field = |rename: &Rename| matches!(rename.of, NameKind::Field(_));
        let of_items: Renames = self
            .iter()
            .filter(|rename| !is_field(rename))
            .filter_map(|rename| way_back(&rename, rename.of.clone()))
            .collect();
        let of_fields = self.iter().filter_map(|rename| {
            let NameKind::Field(mut marker_type) = rename.of.clone() else {
                return None;
            };
            of_items.follow(&NameKind::MarkerType, &mut marker_type);
            way_back(&rename, NameKind::Field(marker_type))
        });
        of_items.iter().chain(of_fields).collect()
    }
}

impl Rename {
    /// Gives something another name, where a level defines it and wherever the level asks for it.
    pub fn make_in(&self, level: &mut Level) {
        let renames = Renames::from(self.clone());
        renames.rename_definitions(&mut level.definitions);
        let before = level.clone();
        renames.follow_in(level, &before);
        carry_forward(&mut level.renamed, self);
    }
}

/// Makes a list of former names lead to the newest name. A former name that is taken again leaves the list.
fn carry_forward(renamed: &mut List<Rename>, rename: &Rename) {
    let is_name = |earlier: &Rename, name: &Text| earlier.of == rename.of && earlier.was == *name;
    renamed.retain(|earlier| !is_name(earlier, &rename.now) && !is_name(earlier, &rename.was));
    renamed.edit_all(|earlier| {
        if earlier.of == rename.of && earlier.now == rename.was {
            earlier.now = rename.now.clone();
        }
        if rename.of == NameKind::MarkerType && earlier.of == NameKind::Field(rename.was.clone()) {
            earlier.of = NameKind::Field(rename.now.clone());
        }
    });
}
