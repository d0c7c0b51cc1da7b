use egui::Ui;

use crate::editor::{Editor, icons, widgets};
use crate::level::Text;

pub fn list_ui(editor: &mut Editor, ui: &mut Ui) {
    let stars = editor.level().stars.clone();
    widgets::caption(ui, "Starred seeds");
    if stars.is_empty() {
        widgets::hint(ui, "Star a seed to keep it in the level, with a note.");
    }
    egui::ScrollArea::vertical()
        .id_salt("stars")
        .show_rows(ui, 21.0, stars.len(), |ui, rows| {
            for index in rows {
                let (seed, mut note) = (stars[index].seed, Text::from(&*stars[index].note));
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 3.0;
                    if widgets::small_icon_button(
                        ui,
                        icons::STARRED,
                        &format!("Remove the star of seed {seed}"),
                    ) {
                        editor.toggle_star(seed);
                    }
                    let button = egui::Button::new(seed.to_string())
                        .selected(seed == editor.level().seed)
                        .min_size([44.0, 0.0].into());
                    if ui.add(button).on_hover_text("Go to this seed.").clicked() {
                        editor.adopt(seed);
                    }
                    if widgets::text(ui, &format!("Note on seed {seed}"), &mut note, "Note") {
                        editor.adjust("Change note", |level| {
                            level.stars.edit_where(
                                |star| star.seed == seed,
                                |star| star.note = note.to_string(),
                            )
                        });
                    }
                });
            }
        });
}
