//! The commands that edit the level, where they take more than a line.

use std::path::Path;
use std::sync::Arc;

use super::Editor;
use crate::editor::commands::{Command, FileCommand, View};
use hedgerow_core::analysis::Kept;
use hedgerow_core::level::{Room, Star};
use hedgerow_core::store;
use hedgerow_core::words::count;
use hedgerow_document::document::edits::frame::Reframe;
use hedgerow_document::document::edits::lifted::Lifted;
use hedgerow_document::document::edits::scatter::Scatter;
use hedgerow_document::document::edits::{
    cells, doors, kit, links, made, references, rooms, touch_ups,
};
use hedgerow_document::document::{How, Picked, Region, Template};
use hedgerow_document::live::Derived;
use hedgerow_document::open_level::{LevelFile, rebased};

impl Editor {
    pub(super) fn adopt_seed(&mut self, seed: u32) {
        self.open_mut()
            .edit("Change seed", |level| level.settings.seed = seed);
    }

    pub(super) fn adopt_decor_seed(&mut self, seed: u32) {
        self.open_mut().edit("Change decor seed", |level| {
            level.settings.looks.decor.seed = seed
        });
    }

    pub(super) fn toggle_star(&mut self, seed: u32) {
        let open = self.open_mut();
        if open.level().stars.iter().any(|star| star.seed == seed) {
            open.edit("Remove star", |level| {
                level.stars.retain(|star| star.seed != seed)
            });
        } else {
            let note = String::new();
            open.edit("Star seed", |level| level.stars.push(Star { seed, note }));
        }
    }

    pub(super) fn open_next_floor(&mut self) {
        let Some(next) = &self.open().level().settings.next else {
            return;
        };
        let path = self.open().file().base.join(&**next);
        match store::refuse_unless_plain(self.files(), &path) {
            Ok(()) if store::exists(self.files(), &path) => self.workspace.open(path),
            Ok(()) => self.start_next_floor(&path),
            Err(error) => self.warn(error),
        }
    }

    /// Opens a new floor that is like this one, and asks where to save it: a level must not choose a file to write.
    fn start_next_floor(&mut self, path: &Path) {
        let open = self.open();
        let this = rebased(
            open.files(),
            open.level(),
            &open.file().base,
            &LevelFile::untitled(open.files()).base,
        );
        let mut floor = Template::floor_after(&this);
        floor.settings.name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        self.workspace.start(floor);
        self.run(Command::View(View::Graph));
        self.say(format!(
            "There is no {} yet. Here is a floor with the same theme and kits, to save there.",
            path.display()
        ));
        self.run(Command::File(FileCommand::Save));
    }

    pub(super) fn copy(&self) {
        self.ctx.copy_text(self.open().copied_text());
    }

    pub(super) fn cut(&mut self) {
        self.copy();
        if self.open().tools().selection.is_empty() {
            self.delete_picked();
        } else {
            self.clear_selection("Cut");
        }
    }

    fn clear_selection(&mut self, label: &'static str) {
        let region = std::mem::take(&mut self.tools_mut().selection);
        let layers = self.open().tools().layers.clone();
        let derived = self.open().live().derived();
        self.open_mut().edit(label, |level| {
            let generated = derived.as_ref().map(|derived| &derived.report.generated);
            Lifted::out_of(level, generated, &region, &layers);
            cells::clear(level, &region, &layers);
        });
    }

    pub(super) fn delete(&mut self) {
        if self.open_mut().cancel_gesture() {
            return;
        }
        if self.open().tools().selection.is_empty() {
            self.delete_picked();
        } else if self.views().view == View::Graph {
            let ids = self.open().view().nodes_in_hand();
            self.tools_mut().selection = Region::default();
            self.open_mut().edit("Delete rooms", |level| {
                references::remove_rooms(level, |room| ids.contains(&room.id));
            });
        } else {
            self.clear_selection("Delete");
        }
    }

    pub(super) fn delete_picked(&mut self) {
        let open = self.open_mut();
        open.end_gesture();
        if let Some(derived) = open.live().derived()
            && let Some(placed) = open.tools().picked_drawn(derived.report.layout()).cloned()
        {
            if !open.report_fault(touch_ups::check_taking_out(
                &derived.report.generated,
                &placed,
            )) {
                return;
            }
            open.edit("Delete marker", |level| {
                touch_ups::take_out(level, &derived.report.generated, &placed)
            });
            open.tools_mut().picked = Picked::Nothing;
            return;
        }
        match std::mem::take(&mut open.tools_mut().picked) {
            Picked::Room(id) => {
                open.edit("Delete room", |level| {
                    references::remove_rooms(level, |room| room.id == id)
                });
            }
            Picked::Door(place) => {
                open.edit("Remove override", |level| doors::remove(level, &place));
            }
            Picked::Marker(index) if index < open.level().graph.markers.len() => {
                open.edit("Delete marker", |level| level.graph.markers.remove(index));
            }
            Picked::Link(id) => {
                open.edit("Delete link", |level| links::remove(level, &id));
            }
            Picked::Loop(index) if index < open.level().graph.loops.len() => {
                open.edit("Delete loop", |level| level.graph.loops.remove(index));
            }
            Picked::Patch(index) if index < open.level().graph.patches.len() => {
                open.edit("Delete patch", |level| level.graph.patches.remove(index));
            }
            Picked::Kit(item) if item.is_defined_by(self.workspace.owner().level()) => {
                self.workspace
                    .owner_mut()
                    .edit("Delete from the kit", |level| kit::remove(level, &item));
            }
            Picked::Kit(_) => self.warn(
                "This one comes from a kit that the level uses, and can only be deleted there.",
            ),
            Picked::Loop(_) | Picked::Marker(_) | Picked::Patch(_) | Picked::Nothing => {}
        }
    }

    /// Makes an edit that moves the map's edges.
    pub(super) fn reframe(&mut self, label: &'static str, mut reframe: Reframe) {
        reframe.holds_floating_rooms &= self.open().drafted_prefab().is_none();
        if self.open_mut().edit(label, |level| reframe.apply(level)) {
            self.tools_mut().clear();
            self.views_mut().canvas.camera.fit();
        }
    }

    pub(super) fn scatter(&mut self, scatter: &Scatter) {
        let open = self.open_mut();
        let selection = &open.tools().selection;
        let area = if selection.is_empty() {
            open.level().size().area()
        } else {
            selection.bounds()
        };
        open.apply("Scatter rooms", How::Commit, |level, dice| {
            scatter.add_to(level, area, dice)
        });
    }

    pub(super) fn bake(&mut self) {
        let Some(derived) = self.fresh() else { return };
        let checks = self.open().level().checks.len();
        if self
            .open_mut()
            .rework("Bake", |level| rooms::bake(level, &derived.report))
        {
            let seed = self.open().level().settings.seed;
            let lost = match checks - self.open().level().checks.len() {
                0 => String::new(),
                lost => format!(
                    " That removed {} on tables or on rooms that it lacks.",
                    count(lost, "check")
                ),
            };
            self.say(format!(
                "Seed {seed} is baked: every seed now gives this layout.{lost}"
            ));
        }
    }

    /// The layout of the level as it is at this moment, with this frame's edits.
    pub(super) fn fresh(&mut self) -> Option<Arc<Derived>> {
        let open = self.open_mut();
        open.end_gesture();
        open.follow_level();
        open.live().fresh()
    }

    fn picked_room(&mut self) -> Option<Room> {
        self.open_mut().end_gesture();
        self.open().picked_room().cloned()
    }

    fn put_room(&mut self, label: &'static str, room: Room) {
        self.tools_mut().picked = Picked::Room(room.id.clone());
        self.open_mut().edit(label, |level| rooms::put(level, room));
    }

    pub(super) fn duplicate_room(&mut self) {
        let Some(room) = self.picked_room() else {
            return;
        };
        let copy = rooms::duplicate(self.open().level(), &room);
        let id = copy.id.clone();
        self.tools_mut().picked = Picked::Room(id.clone());
        self.open_mut().edit("Duplicate room", |level| {
            rooms::put(level, copy);
            touch_ups::copy_markers(level, &room.id, &id);
        });
    }

    pub(super) fn reroll_room(&mut self) {
        let Some(mut room) = self.picked_room() else {
            return;
        };
        let old_seed = room.seed.unwrap_or(self.open().level().settings.seed);
        room.seed = Some(self.tools_mut().dice.seed(old_seed));
        self.put_room("Re-roll room", room);
    }

    pub(super) fn pin_room_seed(&mut self) {
        let Some(mut room) = self.picked_room() else {
            return;
        };
        let settings = &self.open().level().settings;
        room.seed = match room.seed {
            Some(_) => None,
            None => Some(settings.floor_seed(settings.seed)),
        };
        self.put_room("Pin room's seed", room);
    }

    pub(super) fn keep_rooms(&mut self) {
        let Some(derived) = self.fresh() else { return };
        let generated = &derived.report.generated;
        let selection = &self.open().tools().selection;
        let rooms = match self.open().picked_room() {
            Some(room) if selection.is_empty() => generated.rooms_made_of(&room.id),
            _ => rooms::within(generated, selection),
        };
        let are_listed = rooms
            .iter()
            .try_for_each(|&room| made::check_room(generated, room, "cannot be kept by itself"));
        if !self.open_mut().report_fault(are_listed) {
            return;
        }
        let kept = Kept::of(generated, &rooms);
        if kept.is_empty() {
            self.warn("No room has most of its cells here, so there is nothing to keep.");
        } else if self.open_mut().rework("Keep", |level| kept.write_to(level)) {
            let notes = kept.notes.join(" ");
            self.say(format!(
                "Kept {}. Roll the seed, and only the rest changes. {notes}",
                count(rooms.len(), "room")
            ));
        }
    }

    pub(super) fn float_rooms(&mut self) {
        let ids = self.open().view().nodes_in_hand();
        self.tools_mut().selection = Region::default();
        self.open_mut()
            .edit("Let float", |level| rooms::let_float(level, &ids));
    }

    pub(super) fn add_linked_room(&mut self) {
        let from = self.picked_room().map(|room| room.id);
        let room = self
            .open()
            .tools()
            .new_linked_room(self.open().level(), None);
        let id = room.id.clone();
        let is_added = self.open_mut().edit("Add room", |level| {
            rooms::put(level, room);
            if let Some(from) = from {
                links::add(level, [from, id.clone()]);
            }
        });
        if is_added {
            self.tools_mut().picked = Picked::Room(id.clone());
            self.panels_mut().show_picked();
            if self.views().view == View::Graph {
                self.views_mut().graph.name_new_room(id);
            }
        }
    }

    pub(super) fn reverse_link(&mut self) {
        self.change_link("Reverse link", links::reverse);
    }

    pub(super) fn freeze_room(&mut self) {
        let Some(room) = self.picked_room() else {
            return;
        };
        let Some(derived) = self.fresh() else { return };
        let generated = &derived.report.generated;
        let mut made = generated.rooms_made_of(&room.id).into_iter();
        let is_listed =
            made.try_for_each(|room| made::check_room(generated, room, "cannot be frozen"));
        if !self.open_mut().report_fault(is_listed) {
            return;
        }
        match rooms::frozen(&room, generated) {
            Some(frozen) => self.put_room("Freeze room", frozen),
            None => {
                self.warn("This room has no cells on this seed, so there is nothing to freeze.")
            }
        }
    }
}
