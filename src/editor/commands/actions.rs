//! The commands that take more than a line.

use super::Command;
use crate::document::edits::{cells, doors, references, rooms};
use crate::document::{Clip, Picked, Region, Tool};
use crate::editor::{Editor, View, style};
use crate::level::{Level, Room, Star};
use crate::words::{count, listing};

impl Editor {
    pub(super) fn take_tool(&mut self, tool: Tool) {
        self.desk.cancel(&mut self.document);
        (self.desk.tool, self.desk.ranging) = (tool, false);
        if matches!(tool, Tool::Room | Tool::Door | Tool::Marker) {
            self.desk.selection = Region::default();
        }
        self.desk.asked.take_if(|_| tool != Tool::Why);
        self.panels.follow_tool(tool);
    }

    pub(in crate::editor) fn adopt(&mut self, seed: u32) {
        self.edit("Change seed", |level| level.seed = seed);
    }

    pub(super) fn adopt_decor(&mut self, seed: u32) {
        self.edit("Change decor seed", |level| level.looks.decor.seed = seed);
    }

    pub(in crate::editor) fn toggle_star(&mut self, seed: u32) {
        let starred = self.level().stars.iter().position(|star| star.seed == seed);
        match starred {
            Some(index) => self.edit("Remove star", |level| level.stars.remove(index)),
            None => self.edit("Star seed", |level| {
                level.stars.push(Star {
                    seed,
                    note: String::new(),
                })
            }),
        };
    }

    pub(in crate::editor) fn use_theme(&mut self, folder: &std::path::Path) {
        let name = crate::theme::Source::Folder(folder.to_owned()).name_from(&self.home.base);
        self.edit("Change theme", |level| level.looks.theme = name.into());
    }

    pub(in crate::editor) fn paste(&mut self, text: &str) {
        let centre = self
            .canvas
            .pointed_cell()
            .unwrap_or(self.canvas.camera.middle());
        match Clip::from_text(text) {
            _ if !self.is_drawing() => {}
            Ok(clip) => self.with_tool(|desk, bench| desk.begin_paste(bench, clip, centre)),
            Err(error) => self.warn(format!("The clipboard holds no cells: {error}")),
        }
    }

    pub(super) fn clear_selection(&mut self, label: &'static str) {
        self.desk.cancel(&mut self.document);
        let region = std::mem::take(&mut self.desk.selection);
        self.edit(label, |level| cells::clear(level, &region));
    }

    pub(super) fn delete(&mut self) {
        if self.desk.cancel(&mut self.document) {
            return;
        }
        if self.desk.selection.is_empty() {
            self.delete_picked()
        } else {
            self.clear_selection("Delete")
        }
    }

    pub(in crate::editor) fn delete_picked(&mut self) {
        let before = self.level().clone();
        match std::mem::take(&mut self.desk.picked) {
            Picked::Room(id) => self.edit("Delete room", |level| {
                references::remove_rooms(level, |room| room.id == id)
            }),
            Picked::Door(place) => {
                self.edit("Remove override", |level| doors::remove(level, &place))
            }
            Picked::Marker(index) if index < before.markers.len() => {
                self.edit("Delete marker", |level| level.markers.remove(index))
            }
            _ => false,
        };
        if before.rooms.len() != self.level().rooms.len() {
            self.tell_losses(&Level {
                rooms: self.level().rooms.clone(),
                ..before
            });
        }
    }

    pub(in crate::editor) fn reframe(
        &mut self,
        label: &'static str,
        edit: impl FnOnce(&mut Level),
    ) {
        let before = self.level().clone();
        if self.edit(label, edit) {
            self.desk.clear();
            self.canvas.camera.fit();
            self.tell_losses(&before);
        }
    }

    /// Says what an edit took along, so that nothing goes unnoticed.
    fn tell_losses(&mut self, before: &Level) {
        let counts = |level: &Level| {
            [
                level.rooms.len(),
                level.doors.len(),
                level.markers.len(),
                level.checks.len(),
            ]
        };
        let lost = counts(before)
            .into_iter()
            .zip(counts(self.level()))
            .map(|(before, now)| before.saturating_sub(now));
        let lost = lost
            .zip(["room", "door override", "marker", "check"])
            .filter(|(lost, _)| *lost > 0);
        let lost = listing(lost.map(|(lost, noun)| count(lost, noun)));
        if !lost.is_empty() {
            self.say(format!(
                "That also removed {lost}. Undo brings everything back."
            ));
        }
    }

    pub(super) fn change_room(&mut self, command: Command) {
        let Some(room) = self.picked_room().cloned() else {
            return;
        };
        let (level, dice) = (self.document.level(), &mut self.desk.dice);
        let changed = match command {
            Command::Duplicate => Some(rooms::duplicate(level, &room, dice)),
            Command::Reroll => Some(Room {
                seed: Some(dice.seed(room.seed.unwrap_or(level.seed))),
                ..room
            }),
            Command::PinSeed => Some(Room {
                seed: room.seed.xor(Some(level.seed)),
                ..room
            }),
            _ => self
                .live
                .fresh()
                .and_then(|derived| rooms::frozen(&room, &derived.report.generated)),
        };
        let Some(room) = changed else {
            return self
                .warn("This room has no cells on this seed, so there is nothing to freeze.");
        };
        self.desk.picked = Picked::Room(room.id.clone());
        self.edit(command.entry().label, |level| rooms::put(level, room));
    }

    pub(super) fn rescale(&mut self, is_up: bool) {
        let (now, mut scales) = (self.preferences.scale, style::SCALES.into_iter());
        let next = if is_up {
            scales.find(|&scale| scale > now)
        } else {
            scales.rfind(|&scale| scale < now)
        };
        self.preferences.scale = next.unwrap_or(now);
        style::install(&self.ctx, &self.preferences);
    }

    pub(super) fn back(&mut self) {
        if self.view == View::Play {
            return self.show_view(self.play.came_from);
        }
        (self.desk.selection, self.desk.picked) = Default::default();
        (self.desk.asked, self.desk.ranging, self.grow.is_choosing) = (None, false, false);
        (self.overlays.highlight, self.canvas.beacon, self.message) = (None, None, None);
        self.play.forget_route();
    }
}
