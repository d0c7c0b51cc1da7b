//! Strews rooms over the map or the selection.

use egui::Ui;

use super::frame::{Dialog, Next, Reply, buttons_ui};
use crate::editor::commands::{Action, ViewContext};
use crate::editor::panels::kinds;
use crate::editor::widgets::{self, field};
use hedgerow_core::level::Room;
use hedgerow_document::document::edits::scatter::Scatter;

const ORIGINS: [(bool, &str, &str); 2] = [
    (true, "Floating", "Each seed places them anew."),
    (false, "Fixed", "They are placed once, now."),
];

#[derive(Default)]
pub struct ScatterRooms(Scatter);

impl Dialog for ScatterRooms {
    fn title(&self) -> &str {
        "Scatter rooms"
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        let scatter = &mut self.0;
        if cx.tools().selection.is_empty() {
            widgets::hint(ui, "Over the whole map.");
        } else {
            widgets::hint(ui, "Over the selection's rectangle.");
        }
        field(ui, "Rooms", "How many to add.", |ui| {
            widgets::number(ui, "Rooms to add", &mut scatter.count, 1..=65_535);
        });
        field(ui, "Shape", "How they get their cells.", |ui| {
            let shapes = kinds::shapes().filter(|(kind, ..)| kind.can_scatter());
            widgets::choice(ui, &mut scatter.kind, shapes);
        });
        widgets::amount(ui, "Across", &mut scatter.across, 1..=512);
        field(
            ui,
            "Margin",
            "How many cells they keep from other rooms.",
            |ui| {
                widgets::number(
                    ui,
                    "Their margin",
                    &mut scatter.margin,
                    0..=Room::MAX_MARGIN,
                );
            },
        );
        field(
            ui,
            "Origins",
            "Whether they move from seed to seed.",
            |ui| {
                widgets::choice(ui, &mut scatter.floating, ORIGINS);
            },
        );
        buttons_ui(ui, &[("Scatter", "Add the rooms.")], true)
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        cx.send(Action::Scatter(self.0));
        None
    }
}
