//! What the overlays in use mean, in a panel beside the map.

use egui::{Label, Panel, RichText, ScrollArea, Slider, Ui};

use super::Overlays;
use super::classes;
use super::key::key_ui;
use crate::editor::commands::{Command, Overlay, ViewContext};
use crate::editor::widgets::{self, icons};

const WIDTH: f32 = 180.0;

impl Overlays {
    /// `are_drawn` is false while the map is too early in its growth for overlays.
    pub(in crate::editor::views) fn legend_ui(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        are_drawn: bool,
    ) {
        if self.on.is_empty() {
            return;
        }
        if self.has(Overlay::Progress) {
            self.progress.follow(cx);
        }
        let panel = Panel::right("legend")
            .frame(widgets::padded(ui, 8, 6))
            .resizable(false)
            .exact_size(WIDTH);
        panel.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 14.0;
            widgets::caption(ui, "Legend");
            if !are_drawn {
                ui.small("Overlays show from Tiling on.");
            }
            opacity_ui(ui, cx);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for overlay in self.shown() {
                    self.section_ui(ui, cx, overlay);
                }
            });
        });
    }

    fn section_ui(&mut self, ui: &mut Ui, cx: &ViewContext, overlay: Overlay) {
        ui.add_space(6.0);
        ui.horizontal(|ui| heading_ui(ui, cx, overlay));
        for class in classes::of(overlay) {
            ui.horizontal(|ui| key_ui(ui, class.colour, class.sign, class.meaning));
        }
        if overlay == Overlay::Progress {
            self.progress.legend_ui(ui, cx);
        }
        if overlay == Overlay::Growth {
            widgets::ramp(ui, ui.available_width());
        }
        if let Some(note) = note(overlay) {
            ui.add(Label::new(RichText::new(note).small().weak()).wrap());
        }
        if overlay == Overlay::Tunnels {
            let label = RichText::new("Cave foreground alone").small();
            ui.checkbox(&mut self.caves_alone, label)
                .on_hover_text("Hide all the art but mouths and roofs.");
        }
    }
}

fn opacity_ui(ui: &mut Ui, cx: &ViewContext) {
    let mut opacity = cx.preferences.overlay_opacity;
    ui.horizontal(|ui| {
        let label = ui.small("Opacity");
        let slider = Slider::new(&mut opacity, 0.0..=1.0).show_value(false);
        if ui.add(slider).labelled_by(label.id).changed() {
            cx.change_preferences(move |preferences| preferences.overlay_opacity = opacity);
        }
    });
}

fn heading_ui(ui: &mut Ui, cx: &ViewContext, overlay: Overlay) {
    ui.strong(overlay.name());
    widgets::sides(ui, |ui| {
        let name = format!("Hide {}", overlay.name());
        let close = widgets::icon_button(ui, icons::CROSS, &name, 16.0, false);
        cx.bind(close, Command::Overlay(overlay));
    });
}

fn note(overlay: Overlay) -> Option<&'static str> {
    Some(match overlay {
        Overlay::Paint => "The rest is Blank, left as wall.",
        Overlay::Rooms => {
            "A tint for each room, a dot on its origin, and cells grown of cells asked."
        }
        Overlay::Borders => "A tick crosses each candidate. Doors: Archway, Door, Secret, Locked.",
        Overlay::Suites => {
            "A room's disc has its suite's number. Thin lines are ways, and the thick line is the path."
        }
        Overlay::Tunnels => {
            "An arrow leaves each mouth. Zoom in for the pattern's number and name."
        }
        Overlay::Growth => "Dark is old, and bright is young. Zoom in for the steps.",
        Overlay::Links => {
            "An arrow runs through each link to the end that has its door. A broken line is a link that was not made."
        }
        Overlay::Progress => {
            "A room's number says what must be held to reach it. The line is the shortest win."
        }
        Overlay::Quarters => "Ground has the same rules, with all other ground as open.",
        Overlay::Flowers => return None,
    })
}
