//! What the overlays in use mean.

use egui::{Align2, FontId, Frame, Order, Rect, RichText, ScrollArea, Ui, vec2};

use super::{Overlay, classes};
use crate::editor::commands::Command;
use crate::editor::{Editor, icons, style, widgets};

fn notes(overlay: Overlay) -> &'static str {
    match overlay {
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
        Overlay::Quarters | Overlay::Flowers => "",
    }
}

pub fn legend_ui(editor: &mut Editor, ui: &Ui, canvas: Rect) {
    let shown = editor.overlays.shown();
    if shown.is_empty() {
        return;
    }
    let area = egui::Area::new(egui::Id::unique("legend"))
        .order(Order::Middle)
        .fade_in(false);
    area.movable(true)
        .default_pos(canvas.min + vec2(8.0, 8.0))
        .constrain_to(canvas.shrink(6.0))
        .show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width(158.0);
                (
                    ui.spacing_mut().item_spacing.y,
                    ui.spacing_mut().interact_size.y,
                ) = (2.0, 14.0);
                if !editor.shows_whole_layout() {
                    return drop(ui.small("Overlays show from Tiling on."));
                }
                egui::CollapsingHeader::new(RichText::new("Legend (drag to move)").small())
                    .default_open(true)
                    .show_unindented(ui, |ui| {
                        let height = (canvas.height() - 90.0).max(40.0);
                        ScrollArea::vertical()
                            .max_height(height)
                            .min_scrolled_height(height)
                            .show(ui, |ui| {
                                shown
                                    .into_iter()
                                    .for_each(|overlay| section_ui(editor, ui, overlay));
                            });
                        ui.add_space(4.0);
                        ui.horizontal(|ui| {
                            let label = ui.small("Opacity");
                            ui.add(
                                egui::Slider::new(
                                    &mut editor.preferences.overlay_opacity,
                                    0.0..=1.0,
                                )
                                .show_value(false),
                            )
                            .labelled_by(label.id);
                        });
                    });
            });
        });
}

fn section_ui(editor: &mut Editor, ui: &mut Ui, overlay: Overlay) {
    ui.horizontal(|ui| {
        ui.strong(overlay.name());
        widgets::sides(ui, |ui| {
            let close = widgets::icon_button(
                ui,
                icons::CROSS,
                &format!("Hide {}", overlay.name()),
                16.0,
                false,
            );
            editor.bind(close, Command::Overlay(overlay));
        });
    });
    for class in classes::of(overlay) {
        ui.horizontal(|ui| {
            let swatch = widgets::swatch(ui, class.colour);
            ui.painter().text(
                swatch.center(),
                Align2::CENTER_CENTER,
                class.sign,
                FontId::proportional(10.0),
                style::INK,
            );
            ui.small(class.meaning);
        });
    }
    if overlay == Overlay::Growth {
        widgets::ramp(ui, ui.available_width());
    }
    if !notes(overlay).is_empty() {
        ui.add(egui::Label::new(RichText::new(notes(overlay)).small().weak()).wrap());
    }
    if overlay == Overlay::Tunnels {
        let alone = ui.checkbox(
            &mut editor.overlays.caves_alone,
            RichText::new("Cave foreground alone").small(),
        );
        alone.on_hover_text("Hide all the art but mouths and roofs.");
    }
}
