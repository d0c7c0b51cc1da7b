//! The forms for what is picked and for the level, and the answer to "Why?".
//!
//! An input works on a copy of its value. When that changes, it queues an edit of that value alone.

mod any;
mod by_depth;
mod door;
mod drawn_marker;
mod fields;
mod figure;
mod kit_item;
mod link;
mod loops;
mod marker;
mod marker_type;
mod naming;
mod patch;
mod pattern;
mod placing;
mod repeats;
mod room;
mod settings;
mod several_rooms;
mod table;
mod why;

use egui::{ScrollArea, Ui};

use crate::editor::commands::ViewContext;
use crate::editor::panels::tile_tool;
use crate::editor::widgets;
use hedgerow_document::document::edits::kit::KitItem;
use hedgerow_document::document::{MapPoint, Picked, Tool};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum InspectorTab {
    /// The sheet, which is there only while the Tile tool is in hand.
    Tiles,
    Picked,
    #[default]
    Level,
    Why,
}

#[derive(Default)]
pub struct Inspector {
    pub tab: InspectorTab,
    /// Whether the name of the kit's item is to take the keyboard.
    pub wants_name: bool,
    sheet: widgets::SheetPicker,
    room_form: room::RoomForm,
    /// Whether the rows that a link seldom needs are unfolded.
    shows_more_of_links: bool,
    settings_form: settings::SettingsForm,
}

impl Inspector {
    /// `last_spot` is where the pointer last was on the map.
    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext, last_spot: Option<MapPoint>) {
        if self.tab == InspectorTab::Tiles && cx.tools().tool != Tool::Tile {
            self.tab = InspectorTab::Level;
        }
        self.tabs_ui(ui, cx);
        if self.tab == InspectorTab::Tiles {
            return tile_tool::sheet_ui(ui, cx, &mut self.sheet);
        }
        let scroll = ScrollArea::vertical().id_salt(self.tab).auto_shrink(false);
        scroll.show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            match self.tab {
                InspectorTab::Picked => self.picked_ui(ui, cx),
                InspectorTab::Level => match cx.open.drafted() {
                    Some(item) => kit_item::form_ui(ui, cx, &item, &mut self.wants_name),
                    None => self.settings_form.ui(ui, cx),
                },
                InspectorTab::Tiles => {}
                InspectorTab::Why => why::answer_ui(ui, cx, last_spot),
            }
        });
    }

    fn tabs_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let picked_label = match cx.tools().picked {
            Picked::Nothing => "Picked",
            Picked::Room(_) => "This room",
            Picked::Door(_) => "This door",
            Picked::Link(_) => "This link",
            Picked::Loop(_) => "This loop",
            Picked::Marker(_) => "This marker",
            Picked::Patch(_) => "This patch",
            Picked::Kit(KitItem::Prefab(_)) => "This prefab",
            Picked::Kit(KitItem::Pattern(_)) => "This pattern",
            Picked::Kit(KitItem::Table(_)) => "This table",
            Picked::Kit(KitItem::Ground(_)) => "This ground",
            Picked::Kit(KitItem::MarkerType(_)) => "This type",
            Picked::Kit(KitItem::Tileset(_)) => "This tileset",
        };
        let whole_label = match cx.open.drafted() {
            Some(KitItem::Pattern(_)) => "Pattern",
            Some(_) => "Prefab",
            None => "Settings",
        };
        let tabs = [
            (
                InspectorTab::Picked,
                picked_label.to_owned(),
                "What is picked.",
            ),
            (
                InspectorTab::Level,
                whole_label.to_owned(),
                "What holds for the whole level.",
            ),
            (
                InspectorTab::Why,
                "Why?".to_owned(),
                "How the cell under the pointer came about.",
            ),
        ];
        let sheet = (
            InspectorTab::Tiles,
            "Tiles".to_owned(),
            "The sheet to paint from.",
        );
        let sheet = (cx.tools().tool == Tool::Tile).then_some(sheet);
        ui.horizontal(|ui| widgets::tabs(ui, &mut self.tab, sheet.into_iter().chain(tabs)));
    }

    fn picked_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let picked = &cx.tools().picked;
        if let Some(derived) = cx.derived()
            && let Some(placed) = cx.tools().picked_drawn(derived.report.layout())
        {
            drawn_marker::form_ui(ui, cx, placed);
            if placed.is_of_prefab {
                return;
            }
        }
        if let Some(selected) = several_rooms::selected(cx) {
            several_rooms::form_ui(ui, cx, selected);
        } else if let Some(room) = cx.open.picked_room() {
            self.room_form.ui(ui, cx, room);
        } else if let Picked::Door(place) = picked
            && let Some(form) = door::DoorForm::of(cx, place)
        {
            form.ui(ui, cx);
        } else if let &Picked::Marker(index) = picked
            && let Some(marker) = cx.level().graph.markers.get(index)
        {
            marker::form_ui(ui, cx, index, marker);
        } else if let Picked::Link(id) = picked
            && let Some(form) = link::LinkForm::of(cx, id)
        {
            form.ui(ui, &mut self.shows_more_of_links);
        } else if let &Picked::Loop(index) = picked
            && let Some(item) = cx.level().graph.loops.get(index)
        {
            loops::form_ui(ui, cx, index, item);
        } else if let &Picked::Patch(index) = picked
            && let Some(patch) = cx.level().graph.patches.get(index)
        {
            patch::form_ui(ui, cx, index, patch);
        } else if let Picked::Kit(item) = picked {
            kit_item::form_ui(ui, cx, item, &mut self.wants_name);
        } else {
            widgets::hint(
                ui,
                "Pick a room, a link, a door or a marker: with its tool on the map, or in the table above.",
            );
        }
    }
}
