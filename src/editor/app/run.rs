//! What each command does.

use std::collections::BTreeSet;

use egui::ViewportCommand;

use super::{Editor, report};
use crate::editor::commands::{
    BrushCommand, Command, Demonstration, EditCommand, FileCommand, HelpCommand, InterfaceCommand,
    KitCommand, LevelCommand, PlayCommand, RoomCommand, SeedCommand, View, ZoomCommand,
};
use crate::editor::dialogs::{
    self, ChoiceDialog, ExportAs, ImportRooms, NewLevel, NewTheme, PathDialog, Resize, StoredFiles,
};
use crate::editor::views::Views;
use crate::editor::widgets::style::SCALES;
use hedgerow_core::analysis::Timeline;
use hedgerow_document::document::edits::frame::Reframe;
use hedgerow_document::document::theme::{self, ThemePick};
use hedgerow_document::document::{Dice, EditLayer, Material, Picked, Region, Tool, Tools, Turn};

impl Editor {
    pub(super) fn run(&mut self, command: Command) {
        if !self.read(|cx| cx.can(command)) {
            return;
        }
        self.ctx.request_repaint();
        match command {
            Command::File(command) => self.run_file(command),
            Command::Edit(command) => self.run_edit(command),
            Command::Brush(command) => self.run_brush(command),
            Command::Zoom(command) => self.run_zoom(command),
            Command::Interface(command) => self.run_interface(command),
            Command::Seed(command) => self.run_seed(command),
            Command::Level(command) => self.run_level(command),
            Command::Room(command) => self.run_room(command),
            Command::Plan(command) => self.run_plan(command),
            Command::Pattern(command) => self.run_pattern(command),
            Command::Kit(command) => self.run_kit(command),
            Command::Theme(command) => self.run_theme(command),
            Command::Play(command) => self.run_play(command),
            Command::Help(command) => self.run_help(command),
            Command::View(view) => self.show_view(view),
            Command::Tool(tool) => self.take_tool(tool),
            Command::Overlay(overlay) => self.views_mut().overlays.toggle(overlay),
            Command::Show(layer) => toggle_layer(&mut self.tools_mut().layers.hidden, layer),
            Command::Lock(layer) => toggle_layer(&mut self.tools_mut().layers.locked, layer),
            Command::Grow(step) => {
                self.use_timeline(|views, timeline| views.move_timeline(timeline, step))
            }
        }
    }

    fn run_file(&mut self, command: FileCommand) {
        match command {
            FileCommand::New => {
                let dice = Dice::keyed(self.tools_mut().dice.seed(0).into());
                self.show_dialog(NewLevel::new(&self.ctx, dice));
            }
            FileCommand::Open => self.show_dialog(self.read(PathDialog::open_level)),
            FileCommand::Import => self.show_dialog(self.read(PathDialog::import_map)),
            FileCommand::Save => self.workspace.save(),
            FileCommand::SaveAs => self.open_mut().ask_where_to_save(),
            FileCommand::ExportAgain => match self.open().export_target().cloned() {
                Some(target) => self.export(target),
                None => self.run(Command::File(FileCommand::ExportAs)),
            },
            FileCommand::ExportAs => self.show_dialog(self.read(ExportAs::new)),
            FileCommand::CopyLink => self.make_link(),
            FileCommand::Pack => self.show_dialog(self.read(dialogs::PackAs::new)),
            FileCommand::StoredFiles => {
                let dialog = self.read(StoredFiles::new);
                self.dialogs.push(Box::new(dialog), None);
            }
            FileCommand::DownloadEverything => self.download_everything(),
            FileCommand::NextTab => self.workspace.switch_by(1),
            FileCommand::PreviousTab => self.workspace.switch_by(-1),
            FileCommand::CloseTab => self.workspace.close(self.workspace.active().id),
            FileCommand::Quit => self.workspace.quit(),
        }
    }

    fn run_edit(&mut self, command: EditCommand) {
        match command {
            EditCommand::Undo => self.workspace.undo(),
            EditCommand::Redo => self.workspace.redo(),
            EditCommand::Copy => self.copy(),
            EditCommand::Cut => self.cut(),
            EditCommand::Paste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            EditCommand::Delete if self.open().open_theme().is_some() => {
                self.edit_rules("Delete", theme::edits::remove)
            }
            EditCommand::Delete => self.delete(),
            EditCommand::SelectAll => {
                self.take_tool(Tool::Select);
                self.tools_mut().selection = self.open().level().size().area().into();
            }
            EditCommand::SelectNone => self.tools_mut().selection = Region::default(),
            EditCommand::Turn(turn) => self
                .open_mut()
                .use_tool(|tools, context| tools.turn(context, turn)),
            EditCommand::Nudge(side) => self.open_mut().use_tool(|tools, context| {
                tools.shift_selection(context, side.delta(), Turn::default())
            }),
        }
    }

    fn run_brush(&mut self, command: BrushCommand) {
        match command {
            BrushCommand::Paint(paint) => self.take_material(Material::Paint(paint)),
            BrushCommand::Ground => {
                self.take_material(Material::Ground(self.open().tools().ground.clone()))
            }
            BrushCommand::Sign(sign) => self.take_material(Material::Sign(sign)),
            BrushCommand::Smaller => self.resize_brush(-1),
            BrushCommand::Larger => self.resize_brush(1),
            BrushCommand::MirrorLeftRight => toggle(&mut self.tools_mut().mirror.left_right),
            BrushCommand::MirrorTopBottom => toggle(&mut self.tools_mut().mirror.top_bottom),
        }
    }

    fn run_zoom(&mut self, command: ZoomCommand) {
        match command {
            ZoomCommand::In => self.views_mut().canvas.camera.step(true),
            ZoomCommand::Out => self.views_mut().canvas.camera.step(false),
            ZoomCommand::Fit => {
                let size = self.open().level().size();
                self.views_mut().fit(size);
            }
            ZoomCommand::ActualSize => self.views_mut().canvas.camera.zoom_to_actual_size(),
        }
    }

    fn run_interface(&mut self, command: InterfaceCommand) {
        match command {
            InterfaceCommand::Grid => toggle(&mut self.preferences.grid),
            InterfaceCommand::Minimap => toggle(&mut self.preferences.minimap),
            InterfaceCommand::Hints => toggle(&mut self.preferences.hints),
            InterfaceCommand::Names => toggle(&mut self.preferences.names),
            InterfaceCommand::Drawer => toggle(&mut self.preferences.drawer),
            InterfaceCommand::SystemDialogs => toggle(&mut self.preferences.system_dialogs),
            InterfaceCommand::Site => {
                self.show_dialog(dialogs::SiteDialog::new(&self.preferences, None))
            }
            InterfaceCommand::Appearance(appearance) => {
                self.change_preferences(|preferences| preferences.appearance = appearance);
            }
            InterfaceCommand::ScaleUp => self.change_preferences(|preferences| {
                let larger = SCALES.into_iter().find(|&scale| scale > preferences.scale);
                preferences.scale = larger.unwrap_or(preferences.scale);
            }),
            InterfaceCommand::ScaleDown => self.change_preferences(|preferences| {
                let smaller = SCALES.into_iter().rfind(|&scale| scale < preferences.scale);
                preferences.scale = smaller.unwrap_or(preferences.scale);
            }),
        }
    }

    fn run_seed(&mut self, command: SeedCommand) {
        let seed = self.open().level().settings.seed;
        let decor_seed = self.open().level().settings.looks.decor.seed;
        let depth = self.open().level().depth();
        match command {
            SeedCommand::Roll => {
                let rolled = self.tools_mut().dice.seed(seed);
                self.adopt_seed(rolled);
            }
            SeedCommand::Previous => self.adopt_seed(seed - 1),
            SeedCommand::Next => self.adopt_seed(seed + 1),
            SeedCommand::RollDecor => {
                let rolled = self.tools_mut().dice.seed(decor_seed);
                self.adopt_decor_seed(rolled);
            }
            SeedCommand::PreviousDecor => self.adopt_decor_seed(decor_seed - 1),
            SeedCommand::NextDecor => self.adopt_decor_seed(decor_seed + 1),
            SeedCommand::Star => self.toggle_star(seed),
            SeedCommand::Shallower => self.workspace.go_to_depth(depth - 1),
            SeedCommand::Deeper => self.workspace.go_to_depth(depth + 1),
        }
    }

    fn run_level(&mut self, command: LevelCommand) {
        match command {
            LevelCommand::Settings => {
                self.views_mut().show_editing();
                self.panels_mut().show_settings();
            }
            LevelCommand::OpenNext => self.open_next_floor(),
            LevelCommand::Resize => self.show_dialog(self.read(Resize::new)),
            LevelCommand::Crop => {
                let area = self.open().tools().selection.bounds();
                self.reframe("Crop", Reframe::to(area));
            }
            LevelCommand::Scatter => self.show_dialog(dialogs::ScatterRooms::default()),
            LevelCommand::Bake => self.bake(),
            LevelCommand::TilesetTheme => self.show_dialog(self.read(dialogs::TilesetTheme::new)),
            LevelCommand::EditTheme => self.pick_in_theme(ThemePick::Nothing),
            LevelCommand::ThemeFromMap => {
                self.show_dialog(self.read(|cx| dialogs::ThemeFromMap::new(cx, None)))
            }
            LevelCommand::NewTheme => self.show_dialog(self.read(NewTheme::new)),
            LevelCommand::CopyReport => {
                let report = self.read(|cx| report::of(cx, self.views()));
                self.say(format!("Copied: {report}"));
                self.ctx.copy_text(report);
            }
        }
    }

    fn run_room(&mut self, command: RoomCommand) {
        match command {
            RoomCommand::Duplicate => self.duplicate_room(),
            RoomCommand::Reroll => self.reroll_room(),
            RoomCommand::PinSeed => self.pin_room_seed(),
            RoomCommand::Freeze => self.freeze_room(),
            RoomCommand::Keep => self.keep_rooms(),
            RoomCommand::Float => self.float_rooms(),
            RoomCommand::Add => self.add_linked_room(),
            RoomCommand::ReverseLink => self.reverse_link(),
            RoomCommand::TidyGraph => {
                self.open_mut().edit("Tidy the graph", |level| {
                    level.graph.rooms.edit_all(|room| room.graph_at = None)
                });
                self.views_mut().graph.fit();
            }
        }
    }

    fn run_kit(&mut self, command: KitCommand) {
        match command {
            KitCommand::Show => self.show_kit(),
            KitCommand::NewPrefab => self.new_prefab(),
            KitCommand::MakePrefab => self.make_prefab(),
            KitCommand::OpenPrefab => {
                if let Some(id) = self.read(|cx| cx.picked_prefab()) {
                    self.open_prefab(&id);
                }
            }
            KitCommand::ImportRooms => {
                self.show_dialog(self.read(|cx| ImportRooms::new(cx, Vec::new())))
            }
            KitCommand::OpenSource => {
                if let Some(id) = self.read(|cx| cx.picked_prefab()) {
                    self.open_source(&id);
                }
            }
            KitCommand::NewGround => self.new_ground(),
            KitCommand::NewMarkerType => self.new_marker_type(),
            KitCommand::NewTable => self.new_table(),
            KitCommand::Use => self.show_dialog(self.read(PathDialog::choose_kit)),
        }
    }

    fn run_play(&mut self, command: PlayCommand) {
        match command {
            PlayCommand::Solve => self.views_mut().demonstrate(Demonstration::ShortestWin),
            PlayCommand::FromPointer => self.play_from_pointer(),
            PlayCommand::CopyMoves => {
                let moves = self.views().play.moves().unwrap_or_default();
                self.ctx.copy_text(moves.to_owned());
            }
            PlayCommand::Back => self.back(),
        }
    }

    fn run_help(&mut self, command: HelpCommand) {
        match command {
            HelpCommand::Palette => self.show_dialog(dialogs::Palette::default()),
            HelpCommand::Keys => self.show_dialog(dialogs::HelpSheet::default()),
            HelpCommand::About => self.show_dialog(ChoiceDialog::about()),
        }
    }

    fn show_view(&mut self, view: View) {
        self.open_mut().end_gesture();
        self.views_mut().show(view);
        // Beside the graph, a click on the map is meant for a room.
        if view == View::Graph && self.open().tools().tool.paints() {
            self.take_tool(Tool::Link);
        }
    }

    pub(super) fn tools_mut(&mut self) -> &mut Tools {
        self.open_mut().tools_mut()
    }

    fn take_tool(&mut self, tool: Tool) {
        self.open_mut().end_gesture();
        let tools = self.tools_mut();
        tools.tool = tool;
        tools.ranging = false;
        if matches!(
            tool,
            Tool::Room | Tool::Link | Tool::Door | Tool::Marker | Tool::Zone | Tool::Wire
        ) {
            tools.selection = Region::default();
        }
        if tool != Tool::Why {
            tools.asked = None;
        }
        self.panels_mut().follow_tool(tool);
    }

    fn take_material(&mut self, material: Material) {
        let tools = self.tools_mut();
        tools.material = material;
        if !tools.tool.paints() || tools.tool == Tool::Eraser {
            self.take_tool(Tool::Brush);
        }
    }

    fn resize_brush(&mut self, by: i32) {
        let tools = self.tools_mut();
        tools.brush = (tools.brush + by).clamp(1, Tools::MAX_BRUSH);
    }

    /// Moves along the timeline, and says why if that cannot be done.
    pub(super) fn use_timeline(
        &mut self,
        work: impl FnOnce(&mut Views, &Timeline) -> Result<(), String>,
    ) {
        // The Grow view may have been chosen in this very frame.
        self.open_mut().live_mut().follow_timeline(true);
        if let Some(timeline) = self.open().live().newest_timeline()
            && let Err(sentence) = work(self.views_mut(), &timeline)
        {
            self.say(sentence);
        }
    }

    fn play_from_pointer(&mut self) {
        let Some(cell) = self.views().canvas.last_cell() else {
            return;
        };
        let fresh = self.open().live().fresh();
        if fresh.is_some_and(|derived| !derived.report.layout().is_walkable(cell)) {
            self.warn(format!(
                "{cell} is wall. Point at floor or a tunnel to play from there."
            ));
            return;
        }
        self.run(Command::View(View::Play));
        self.views_mut().play.start = Some(cell);
    }

    /// Leaves the innermost of a gesture, play, and what is selected or marked.
    fn back(&mut self) {
        if self.open_mut().cancel_gesture() {
            return;
        }
        let views = self.views_mut();
        if views.view == View::Play {
            views.show(views.play.came_from);
            return;
        }
        views.back();
        self.open_mut().pick_in_theme(ThemePick::Nothing);
        let tools = self.tools_mut();
        tools.selection = Region::default();
        tools.picked = Picked::Nothing;
        tools.drawn = None;
        tools.asked = None;
        tools.ranging = false;
        self.message = None;
    }
}

fn toggle(switch: &mut bool) {
    *switch = !*switch;
}

fn toggle_layer(layers: &mut BTreeSet<EditLayer>, layer: EditLayer) {
    if !layers.remove(&layer) {
        layers.insert(layer);
    }
}
