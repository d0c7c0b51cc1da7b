//! What each command does.

use std::collections::BTreeSet;

use egui::ViewportCommand;

use super::{Editor, report};
use crate::editor::commands::{Command, Demonstration, View};
use crate::editor::dialogs::{
    self, ChoiceDialog, ExportAs, NewLevel, NewTheme, PathDialog, Resize,
};
use crate::editor::views::Views;
use crate::editor::widgets::style::SCALES;
use hedgerow_core::analysis::Timeline;
use hedgerow_document::document::edits::frame::Reframe;
use hedgerow_document::document::{Dice, EditLayer, Material, Picked, Region, Tool, Tools, Turn};

impl Editor {
    pub(super) fn run(&mut self, command: Command) {
        if !self.read(|cx| cx.can(command)) {
            return;
        }
        self.ctx.request_repaint();
        let seed = self.open().level().settings.seed;
        let decor_seed = self.open().level().settings.looks.decor.seed;
        match command {
            Command::New => {
                let dice = Dice::keyed(self.tools_mut().dice.seed(0).into());
                self.show_dialog(NewLevel::new(&self.ctx, dice));
            }
            Command::Open => self.show_dialog(self.read(PathDialog::open_level)),
            Command::Import => self.show_dialog(self.read(PathDialog::import_map)),
            Command::Save => self.workspace.save(),
            Command::SaveAs => self.open_mut().ask_where_to_save(),
            Command::ExportAgain => match self.open().export_target().cloned() {
                Some(target) => self.open_mut().export(target),
                None => self.run(Command::ExportAs),
            },
            Command::ExportAs => self.show_dialog(self.read(ExportAs::new)),
            Command::NextTab => self.workspace.switch_by(1),
            Command::PreviousTab => self.workspace.switch_by(-1),
            Command::CloseTab => self.workspace.close(self.workspace.active().id),
            Command::Quit => self.workspace.quit(),

            Command::Undo => self.open_mut().undo(),
            Command::Redo => self.open_mut().redo(),
            Command::Copy => self.copy(),
            Command::Cut => self.cut(),
            Command::Paste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Delete => self.delete(),
            Command::SelectAll => {
                self.take_tool(Tool::Select);
                self.tools_mut().selection = self.open().level().size().area().into();
            }
            Command::SelectNone => self.tools_mut().selection = Region::default(),
            Command::Turn(turn) => self
                .open_mut()
                .use_tool(|tools, context| tools.turn(context, turn)),
            Command::Nudge(side) => self.open_mut().use_tool(|tools, context| {
                tools.shift_selection(context, side.delta(), Turn::default())
            }),

            Command::Tool(tool) => self.take_tool(tool),
            Command::Paint(paint) => self.take_material(Material::Paint(paint)),
            Command::Ground => {
                self.take_material(Material::Ground(self.open().tools().ground.clone()))
            }
            Command::Sign(sign) => self.take_material(Material::Sign(sign)),
            Command::Smaller => self.resize_brush(-1),
            Command::Larger => self.resize_brush(1),
            Command::MirrorLeftRight => toggle(&mut self.tools_mut().mirror.left_right),
            Command::MirrorTopBottom => toggle(&mut self.tools_mut().mirror.top_bottom),

            Command::View(view) => {
                self.open_mut().end_gesture();
                self.views_mut().show(view);
                // Beside the graph, a click on the map is meant for a room.
                if view == View::Graph && self.open().tools().tool.paints() {
                    self.take_tool(Tool::Link);
                }
            }
            Command::ZoomIn => self.views_mut().canvas.camera.step(true),
            Command::ZoomOut => self.views_mut().canvas.camera.step(false),
            Command::Fit => {
                let size = self.open().level().size();
                self.views_mut().fit(size);
            }
            Command::ActualSize => self.views_mut().canvas.camera.zoom_to_actual_size(),
            Command::Overlay(overlay) => self.views_mut().overlays.toggle(overlay),
            Command::Show(layer) => toggle_layer(&mut self.tools_mut().layers.hidden, layer),
            Command::Lock(layer) => toggle_layer(&mut self.tools_mut().layers.locked, layer),
            Command::Kit => self.show_kit(),
            Command::Grid => toggle(&mut self.preferences.grid),
            Command::Minimap => toggle(&mut self.preferences.minimap),
            Command::Hints => toggle(&mut self.preferences.hints),
            Command::Names => toggle(&mut self.preferences.names),
            Command::Drawer => toggle(&mut self.preferences.drawer),
            Command::SystemDialogs => toggle(&mut self.preferences.system_dialogs),
            Command::Appearance(appearance) => {
                self.change_preferences(|preferences| preferences.appearance = appearance);
            }
            Command::ScaleUp => self.change_preferences(|preferences| {
                let larger = SCALES.into_iter().find(|&scale| scale > preferences.scale);
                preferences.scale = larger.unwrap_or(preferences.scale);
            }),
            Command::ScaleDown => self.change_preferences(|preferences| {
                let smaller = SCALES.into_iter().rfind(|&scale| scale < preferences.scale);
                preferences.scale = smaller.unwrap_or(preferences.scale);
            }),

            Command::Roll => {
                let rolled = self.tools_mut().dice.seed(seed);
                self.adopt_seed(rolled);
            }
            Command::PreviousSeed => self.adopt_seed(seed - 1),
            Command::NextSeed => self.adopt_seed(seed + 1),
            Command::RollDecor => {
                let rolled = self.tools_mut().dice.seed(decor_seed);
                self.adopt_decor_seed(rolled);
            }
            Command::PreviousDecor => self.adopt_decor_seed(decor_seed - 1),
            Command::NextDecor => self.adopt_decor_seed(decor_seed + 1),
            Command::Star => self.toggle_star(seed),
            Command::Settings => {
                self.views_mut().show_editing();
                self.panels_mut().show_settings();
            }
            Command::OpenNext => self.open_next_floor(),
            Command::Resize => self.show_dialog(self.read(Resize::new)),
            Command::Crop => {
                let area = self.open().tools().selection.bounds();
                self.reframe("Crop", Reframe::to(area));
            }
            Command::Scatter => self.show_dialog(dialogs::ScatterRooms::default()),
            Command::Bake => self.bake(),
            Command::TilesetTheme => self.show_dialog(self.read(dialogs::TilesetTheme::new)),
            Command::NewTheme => self.show_dialog(self.read(NewTheme::new)),
            Command::CopyReport => {
                let report = self.read(|cx| report::of(cx, self.views()));
                self.say(format!("Copied: {report}"));
                self.ctx.copy_text(report);
            }

            Command::Duplicate => self.duplicate_room(),
            Command::Reroll => self.reroll_room(),
            Command::PinSeed => self.pin_room_seed(),
            Command::Freeze => self.freeze_room(),
            Command::Keep => self.keep_rooms(),
            Command::Float => self.float_rooms(),
            Command::AddRoom => self.add_linked_room(),
            Command::ReverseLink => self.reverse_link(),
            Command::TidyGraph => {
                self.open_mut().edit("Tidy the graph", |level| {
                    level.graph.rooms.edit_all(|room| room.graph_at = None)
                });
                self.views_mut().graph.fit();
            }

            Command::NewPrefab => self.new_prefab(),
            Command::MakePrefab => self.make_prefab(),
            Command::OpenPrefab => {
                if let Some(id) = self.read(|cx| cx.picked_prefab()) {
                    self.open_prefab(&id);
                }
            }
            Command::NewGround => self.new_ground(),
            Command::NewMarkerType => self.new_marker_type(),
            Command::UseKit => self.show_dialog(self.read(PathDialog::choose_kit)),

            Command::Grow(step) => {
                self.use_timeline(|views, timeline| views.move_timeline(timeline, step))
            }
            Command::Solve => self.views_mut().demonstrate(Demonstration::ShortestWin),
            Command::PlayHere => self.play_from_pointer(),
            Command::CopyMoves => {
                let moves = self.views().play.moves().unwrap_or_default();
                self.ctx.copy_text(moves.to_owned());
            }
            Command::Back => self.back(),

            Command::Palette => self.show_dialog(dialogs::Palette::default()),
            Command::Help => self.show_dialog(dialogs::HelpSheet::default()),
            Command::About => self.show_dialog(ChoiceDialog::about()),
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
        if matches!(tool, Tool::Room | Tool::Link | Tool::Door | Tool::Marker) {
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
        let tools = self.tools_mut();
        tools.selection = Region::default();
        tools.picked = Picked::Nothing;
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
