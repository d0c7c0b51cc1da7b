//! The seeds that the level keeps, each with a note.

use egui::{Button, ScrollArea, Ui, vec2};

use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets::{self, icons};
use hedgerow_core::level::{Star, Text};

pub fn list_ui(ui: &mut Ui, cx: &ViewContext) {
    let stars = &cx.level().stars;
    widgets::caption(ui, "Starred seeds");
    if stars.is_empty() {
        widgets::hint(ui, "Star a seed to keep it in the level, with a note.");
    }
    let scroll = ScrollArea::vertical().id_salt("stars");
    scroll.show_rows(ui, 21.0, stars.len(), |ui, rows| {
        for index in rows {
            ui.horizontal(|ui| star_ui(ui, cx, &stars[index]));
        }
    });
}

fn star_ui(ui: &mut Ui, cx: &ViewContext, star: &Star) {
    let seed = star.seed;
    ui.spacing_mut().item_spacing.x = 3.0;
    let tip = format!("Remove the star of seed {seed}");
    if widgets::small_icon_button(ui, icons::STARRED, &tip) {
        cx.send(Action::ToggleStar(seed));
    }
    let button = Button::new(seed.to_string())
        .selected(seed == cx.level().settings.seed)
        .min_size(vec2(44.0, 0.0));
    if ui.add(button).on_hover_text("Go to this seed.").clicked() {
        cx.send(Action::AdoptSeed(seed));
    }
    let mut note = Text::from(&*star.note);
    if widgets::text(ui, &format!("Note on seed {seed}"), &mut note, "Note") {
        cx.adjust("Change note", move |level| {
            level.stars.edit_where(
                |star| star.seed == seed,
                |star| star.note = note.to_string(),
            );
        });
    }
}
