//! When each command can run, and what it does.

use egui::ViewportCommand;

use super::Command;
use crate::document::edits::{cells, rooms};
use crate::document::{Clip, Desk, Picked, Region, Tool, Turn};
use crate::editor::files::Intent;
use crate::editor::{Editor, View, dialogs, report, style};
use crate::level::{Paint, Room};

impl Editor {
    pub(in crate::editor) fn is_drawing(&self) -> bool {
        matches!(self.view, View::Design | View::Grow)
    }

    pub(in crate::editor) fn picked_room(&self) -> Option<&Room> {
        if let Picked::Room(id) = &self.desk.picked {
            self.level().room(id)
        } else {
            None
        }
    }

    pub(in crate::editor) fn can(&self, command: Command) -> bool {
        use Command::*;

        use crate::editor::View;
        let has_selection = self.is_drawing() && !self.desk.selection.is_empty();
        let seeded_room = || self.picked_room().is_some_and(|room| !room.is_painted());
        match command {
            Undo => self.document.undo_label().is_some(),
            Redo => self.document.redo_label().is_some(),
            Cut | Copy | Crop | SelectNone => has_selection && !self.desk.is_busy(),
            Turn(_) => has_selection || self.desk.is_pasting(),
            Nudge(_) => has_selection && self.view == View::Design,
            Delete => has_selection || self.is_drawing() && self.desk.picked != Picked::Nothing,
            Paste | SelectAll | Tool(_) | Paint(_) | Smaller | Larger | MirrorLeftRight
            | MirrorTopBottom => self.is_drawing(),
            ZoomIn | ZoomOut | Fit | ActualSize => self.view != View::Play,
            PreviousSeed => self.level().seed > 0,
            NextSeed => self.level().seed < u32::MAX,
            PreviousDecor => self.level().looks.decor.seed > 0,
            NextDecor => self.level().looks.decor.seed < u32::MAX,
            Bake => self.live.fresh().is_some(),
            Duplicate => self.picked_room().is_some(),
            Reroll | PinSeed => seeded_room(),
            Freeze => seeded_room() && self.live.fresh().is_some(),
            Grow(_) => self.view == View::Grow,
            PlayHere => self.is_drawing() && self.canvas.last_cell().is_some(),
            CopyMoves => self.play.moves().is_some(),
            ScaleUp => self.preferences.scale < style::SCALES[style::SCALES.len() - 1],
            ScaleDown => self.preferences.scale > style::SCALES[0],
            _ => true,
        }
    }

    /// None unless the command is a switch or one of a choice.
    pub(in crate::editor) fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Command::Tool(tool) => self.desk.tool == tool,
            Command::Paint(paint) => self.desk.paint == paint,
            Command::MirrorLeftRight => self.desk.mirror.left_right,
            Command::MirrorTopBottom => self.desk.mirror.top_bottom,
            Command::View(view) => self.view == view,
            Command::Grid => self.preferences.grid,
            Command::Minimap => self.preferences.minimap,
            Command::Hints => self.preferences.hints,
            Command::Drawer => self.preferences.drawer,
            Command::SystemDialogs => self.preferences.system_dialogs,
            Command::Overlay(overlay) => self.overlays.has(overlay),
            Command::Appearance(appearance) => self.preferences.appearance == appearance,
            Command::Star => self
                .level()
                .stars
                .iter()
                .any(|star| star.seed == self.level().seed),
            Command::PinSeed => self.picked_room()?.seed.is_some(),
            Command::Grow(step) => self.grow.is_on(step)?,
            _ => return None,
        })
    }

    pub(in crate::editor) fn run(&mut self, command: Command) {
        if !self.can(command) {
            return;
        }
        self.ctx.request_repaint();
        let (seed, decor) = (self.level().seed, self.level().looks.decor.seed);
        match command {
            Command::New => self.show(dialogs::NewLevel::default()),
            Command::Open | Command::Import => self.ask_to_open(),
            Command::Save => self.save(None),
            Command::SaveAs => self.ask_to_save(None),
            Command::ExportAgain => self.export_again(),
            Command::ExportAs => self.show(dialogs::ExportAs::new(self)),
            Command::Quit => self.request(Intent::Close),
            // In the middle of a gesture, the thing to take back is the gesture.
            Command::Undo | Command::Redo | Command::Back
                if self.desk.cancel(&mut self.document) => {}
            Command::Undo => self.document.undo(),
            Command::Redo => self.document.redo(),
            Command::Copy => self
                .ctx
                .copy_text(Clip::of(self.level(), &self.desk.selection).to_text()),
            Command::Cut => {
                self.run(Command::Copy);
                self.clear_selection("Cut");
            }
            Command::Paste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Delete => self.delete(),
            Command::SelectAll => {
                self.take_tool(Tool::Select);
                self.desk.selection = self.level().size().area().into();
            }
            Command::SelectNone => self.desk.selection = Region::default(),
            Command::Turn(turn) => self.with_tool(|desk, bench| desk.turn(bench, turn)),
            Command::Nudge(side) => self.with_tool(|desk, bench| {
                desk.shift_selection(bench, side.delta(), Turn::default())
            }),
            Command::Tool(tool) => self.take_tool(tool),
            Command::Paint(paint) => {
                self.desk.paint = paint;
                if !self.desk.tool.paints() || self.desk.tool == Tool::Eraser {
                    self.take_tool(Tool::Brush);
                }
            }
            Command::Smaller => self.desk.brush = (self.desk.brush - 1).max(1),
            Command::Larger => self.desk.brush = (self.desk.brush + 1).min(Desk::MAX_BRUSH),
            Command::MirrorLeftRight => self.desk.mirror.left_right ^= true,
            Command::MirrorTopBottom => self.desk.mirror.top_bottom ^= true,
            Command::View(view) => {
                self.desk.cancel(&mut self.document);
                self.show_view(view);
            }
            Command::ZoomIn => self.canvas.camera.step(true),
            Command::ZoomOut => self.canvas.camera.step(false),
            Command::Fit => self.canvas.camera.fit(),
            Command::ActualSize => self.canvas.camera.zoom_to_actual_size(),
            Command::Grid => self.preferences.grid ^= true,
            Command::Minimap => self.preferences.minimap ^= true,
            Command::Hints => self.preferences.hints ^= true,
            Command::Drawer => self.preferences.drawer ^= true,
            Command::SystemDialogs => self.preferences.system_dialogs ^= true,
            Command::Overlay(overlay) => self.overlays.toggle(overlay),
            Command::Appearance(appearance) => {
                self.preferences.appearance = appearance;
                style::install(&self.ctx, &self.preferences);
            }
            Command::ScaleUp | Command::ScaleDown => self.rescale(command == Command::ScaleUp),
            Command::Roll => {
                let seed = self.desk.dice.seed(seed);
                self.adopt(seed);
            }
            Command::PreviousSeed => self.adopt(seed - 1),
            Command::NextSeed => self.adopt(seed + 1),
            Command::RollDecor => {
                let decor = self.desk.dice.seed(decor);
                self.adopt_decor(decor);
            }
            Command::PreviousDecor => self.adopt_decor(decor - 1),
            Command::NextDecor => self.adopt_decor(decor + 1),
            Command::Star => self.toggle_star(seed),
            Command::Settings => {
                self.show_view(View::Design);
                self.panels.show_settings();
            }
            Command::Resize => self.show(dialogs::Resize::default()),
            Command::Crop => {
                let area = self.desk.selection.bounds();
                self.reframe("Crop", |level| cells::reframe(level, area, Paint::Blank));
            }
            Command::Scatter => self.show(dialogs::ScatterRooms::default()),
            Command::Bake => {
                let Some(derived) = self.live.fresh() else {
                    return;
                };
                if self.edit("Bake", |level| rooms::bake(level, &derived.report)) {
                    self.say(format!(
                        "Seed {seed} is baked: every seed now gives this layout."
                    ));
                }
            }
            Command::NewTheme => self.show(dialogs::NewTheme::new(self)),
            Command::CopyReport => {
                let report = report::of(self);
                self.say(format!("Copied: {report}"));
                self.ctx.copy_text(report);
            }
            Command::Duplicate | Command::Reroll | Command::PinSeed | Command::Freeze => {
                self.change_room(command)
            }
            Command::Grow(step) => self.move_timeline(step),
            Command::PlayHere => self.play_from_pointer(),
            Command::CopyMoves => self
                .ctx
                .copy_text(self.play.moves().unwrap_or_default().to_owned()),
            Command::Back => self.back(),
            Command::Palette => self.show(dialogs::Palette::default()),
            Command::Help => self.show(dialogs::HelpSheet::default()),
            Command::About => self.show(dialogs::about()),
        }
    }
}
