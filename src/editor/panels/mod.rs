//! The panels around the view.
//!
//! A panel reads the open level through the [`ViewContext`] and queues what its user asks for.
//! All that [`Panels`] keeps is how they stand: which tabs are in front, and what they have
//! worked out for showing.

mod drawer;
mod inspector;
pub mod kinds;
mod lists;
mod menus;
pub mod notices;
mod palettes;
mod props;
mod shape_form;
mod side_split;
mod sources;
mod status;
pub mod tabs;
mod theme;
mod theme_fit;
mod tile_layers;
mod tile_rules;
mod tile_tool;
mod toolbar;
mod tools;

use egui::{CentralPanel, Panel, Ui, UiBuilder, vec2};

pub use menus::menus_ui;
pub use theme::ThemePage;

use crate::editor::commands::{PanelSizes, View, ViewContext};
use crate::editor::views::Views;
use crate::editor::widgets::padded;
use hedgerow_document::document::Tool;

#[derive(Default)]
pub struct Panels {
    lists: lists::Lists,
    inspector: inspector::Inspector,
    drawer: drawer::Drawer,
    pub theme: theme::ThemePanels,
    /// The view that they were last drawn around, which decides which of them are seen.
    view: View,
}

impl Panels {
    pub fn show_settings(&mut self) {
        self.inspector.tab = inspector::InspectorTab::Level;
    }

    pub fn show_picked(&mut self) {
        self.inspector.tab = inspector::InspectorTab::Picked;
    }

    pub fn show_kit(&mut self) {
        self.drawer.show_kit();
    }

    /// Makes the kit show only the prefabs that have a tag.
    pub fn show_tag(&mut self, tag: &str) {
        self.drawer.show_tag(tag);
    }

    /// Gives the keyboard to the name in the kit's form that is drawn next.
    pub fn ask_for_name(&mut self) {
        self.inspector.wants_name = true;
    }

    /// Brings forward what a tool works with.
    pub fn follow_tool(&mut self, tool: Tool) {
        if let Some(tab) = lists::ListTab::of_tool(tool) {
            self.lists.tab = tab;
            self.show_picked();
        } else if tool == Tool::Tile {
            self.inspector.tab = inspector::InspectorTab::Tiles;
        } else if tool == Tool::Why {
            self.inspector.tab = inspector::InspectorTab::Why;
        }
    }

    pub fn wants_timeline(&self) -> bool {
        self.view.has_canvas() && self.inspector.tab == inspector::InspectorTab::Why
    }

    pub fn wants_census(&self) -> bool {
        self.view.is_for_editing() && self.drawer.shows_rule_sheet()
    }

    /// Ends the work in the background, as the level's tab is hidden.
    pub fn rest(&mut self) {
        self.drawer.rest();
        self.theme.rest();
    }

    /// Draws the panels along the edges, and leaves the middle free for the view.
    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext, views: &Views, is_opening: bool) {
        self.view = cx.facts.view;
        Panel::top("toolbar")
            .frame(padded(ui, 8, 4))
            .show(ui, |ui| toolbar::bar_ui(ui, cx));
        Panel::bottom("status")
            .frame(padded(ui, 8, 2))
            .show(ui, |ui| status::bar_ui(ui, cx, views, is_opening));
        if let Some(theme) = cx.open.open_theme {
            return self.theme.ui(ui, cx, theme, &views.rule_marks);
        }
        if self.view.has_canvas() {
            let room = ui.available_size();
            Panel::left("tools")
                .frame(padded(ui, 7, 6))
                .resizable(false)
                .exact_size(112.0)
                .show(ui, |ui| tools::panel_ui(ui, cx));
            let sizes = PanelSizes {
                least: 262.0,
                usual: 272.0,
                most: 0.4 * room.x,
            };
            cx.resizable_ui(ui, Panel::right, "side", sizes, |ui| {
                self.side_ui(ui, cx, views);
            });
        }
        if self.view.is_for_editing() {
            self.drawer.ui(ui, cx, views.overlays.highlight);
        }
    }

    /// The tables, above the inspector.
    fn side_ui(&mut self, ui: &mut Ui, cx: &ViewContext, views: &Views) {
        // The two halves bring their own margins.
        let whole = ui.max_rect().expand2(vec2(8.0, 6.0));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(whole));
        let last_spot = views.canvas.last_spot;
        side_split::tables_ui(&mut ui, cx, |ui| match cx.tools().tool {
            Tool::Tile => tile_layers::list_ui(ui, cx, views.canvas.last_cell()),
            _ => self.lists.ui(ui, cx),
        });
        CentralPanel::no_frame()
            .frame(padded(&ui, 8, 6))
            .show(&mut ui, |ui| self.inspector.ui(ui, cx, last_spot));
    }
}
