//! The window's layout. Each panel is a short function over state that lives elsewhere.

mod drawer;
mod inspector;
mod lists;
mod menus;
mod notices;
mod status;
mod toolbar;
mod tools;

use egui::{CentralPanel, Frame, Margin, Panel, Rangef, Ui};

use super::overlays::Overlay;
use super::{Editor, View, canvas, grow, play, seeds};
use crate::document::Tool;
pub use inspector::kinds;

#[derive(Default)]
pub struct Panels {
    /// Whether a field or a menu had the keyboard in the last frame.
    pub had_keyboard: bool,
    /// Whether a menu was open in the last frame. The click that closes it is not for the map.
    pub had_popup: bool,
    list: lists::Tab,
    inspector: inspector::Inspector,
    drawer: drawer::Drawer,
    /// What was picked when the lists last scrolled to it.
    scrolled_to: crate::document::Picked,
}

impl Panels {
    pub fn show_settings(&mut self) {
        self.inspector.tab = inspector::Tab::Level;
    }

    /// Brings forward what a tool works with.
    pub fn follow_tool(&mut self, tool: Tool) {
        (self.list, self.inspector.tab) = match tool {
            Tool::Room => (lists::Tab::Rooms, inspector::Tab::Picked),
            Tool::Door => (lists::Tab::Doors, inspector::Tab::Picked),
            Tool::Marker => (lists::Tab::Markers, inspector::Tab::Picked),
            Tool::Why => (self.list, inspector::Tab::Why),
            _ => return,
        };
    }

    pub fn forget_level(&mut self) {
        self.drawer.forget_level();
    }
}

/// Shows a panel that is as large as the user last left it. `sizes` are its least, usual and largest.
pub fn resizable(
    editor: &mut Editor,
    ui: &mut Ui,
    (side, name): (fn(&'static str) -> Panel, &'static str),
    [least, usual, most]: [f32; 3],
    contents: impl FnOnce(&mut Editor, &mut Ui),
) {
    let room = ui.available_size();
    let (range, kept) = (
        Rangef::new(least, most.max(least)),
        editor.preferences.panels.get(name).copied(),
    );
    let panel = side(name)
        .resizable(true)
        .default_size(range.clamp(kept.unwrap_or(usual)))
        .size_range(range);
    let fill = |ui: &mut Ui| {
        let rect = ui.available_rect_before_wrap();
        // What overflows must not push the panel's edge about.
        contents(
            editor,
            &mut ui.new_child(egui::UiBuilder::new().max_rect(rect)),
        );
        ui.advance_cursor_after_rect(rect);
    };
    panel.frame(padded(ui, 8, 6)).show(ui, fill);
    if ui.input(|input| input.pointer.any_released()) {
        editor.preferences.panels.insert(
            name.to_owned(),
            (room - ui.available_size()).max_elem().round(),
        );
    }
}

pub fn padded(ui: &Ui, x: i8, y: i8) -> Frame {
    Frame::new()
        .fill(ui.visuals().panel_fill)
        .inner_margin(Margin::symmetric(x, y))
}

pub fn window_ui(editor: &mut Editor, ui: &mut Ui) {
    editor.canvas.sprites.follow(&editor.themes.theme);
    Panel::top("menus")
        .frame(padded(ui, 6, 2))
        .show_separator_line(false)
        .show(ui, |ui| menus::bar_ui(editor, ui));
    Panel::top("toolbar")
        .frame(padded(ui, 8, 4))
        .show(ui, |ui| toolbar::bar_ui(editor, ui));
    Panel::bottom("status")
        .frame(padded(ui, 8, 2))
        .show(ui, |ui| status::bar_ui(editor, ui));
    let (view, room) = (editor.view, ui.available_size());
    if editor.is_drawing() {
        Panel::left("tools")
            .frame(padded(ui, 7, 6))
            .resizable(false)
            .exact_size(112.0)
            .show(ui, |ui| tools::panel_ui(editor, ui));
        resizable(
            editor,
            ui,
            (Panel::right, "side"),
            [262.0, 272.0, 0.4 * room.x],
            |editor, ui| side_ui(editor, ui, room.y),
        );
    }
    match view {
        View::Design => drawer::panel_ui(editor, ui),
        View::Grow => drop(
            Panel::bottom("timeline")
                .frame(padded(ui, 8, 6))
                .resizable(false)
                .exact_size(124.0)
                .show(ui, |ui| grow::transport_ui(editor, ui)),
        ),
        View::Seeds | View::Play => {}
    }
    let middle = ui.available_rect_before_wrap();
    CentralPanel::no_frame().show(ui, |ui| match view {
        View::Design | View::Grow => canvas::view_ui(editor, ui),
        View::Seeds => seeds::view_ui(editor, ui),
        View::Play => play::view_ui(editor, ui),
    });
    notices::show(editor, middle);

    if view != View::Seeds {
        editor.workbench.rest();
    }
    if view != View::Grow
        && !editor.overlays.has(Overlay::Growth)
        && editor.panels.inspector.tab != inspector::Tab::Why
    {
        editor.live.drop_timeline();
    }
    editor.panels.had_popup = ui.ctx().any_popup_open();
    editor.panels.had_keyboard = editor.panels.had_popup || ui.ctx().text_edit_focused();
}

fn side_ui(editor: &mut Editor, ui: &mut Ui, height: f32) {
    // The two halves bring their own margins.
    let mut ui =
        ui.new_child(egui::UiBuilder::new().max_rect(ui.max_rect().expand2([8.0, 6.0].into())));
    resizable(
        editor,
        &mut ui,
        (Panel::top, "lists"),
        [90.0, (0.6 * height - 173.0).min(380.0), height - 160.0],
        lists::panel_ui,
    );
    CentralPanel::no_frame()
        .frame(padded(&ui, 8, 6))
        .show(&mut ui, |ui| inspector::panel_ui(editor, ui));
}
