//! Lists to choose from.

use egui::{Button, ComboBox, RichText, ScrollArea, Ui};

use super::brief;
use hedgerow_core::level::{Level, RoomIndex};

/// A row of a list, with a remark at its right end.
pub fn row<'a>(is_on: bool, label: impl egui::IntoAtoms<'a>, remark: &str) -> Button<'a> {
    let remark = RichText::new(remark);
    Button::selectable(is_on, label).right_text(if is_on { remark } else { remark.weak() })
}

/// A drop-down list of any length, which gives the row that is clicked. `label` is asked only for
/// the rows in view.
pub fn list(
    ui: &mut Ui,
    name: &str,
    chosen: Option<usize>,
    count: usize,
    label: impl Fn(usize) -> String,
) -> Option<usize> {
    let shown = match chosen {
        Some(row) => label(row),
        None => "Choose…".to_owned(),
    };
    let combo = ComboBox::from_id_salt(name)
        .width(ui.available_width().min(150.0))
        .height(400.0)
        .truncate()
        .selected_text(shown);
    let mut clicked = None;
    let combo = combo.show_ui(ui, |ui| {
        let row_height = ui.spacing().interact_size.y;
        let scroll = ScrollArea::vertical().max_height(340.0);
        scroll.show_rows(ui, row_height, count, |ui, rows| {
            for row in rows {
                if ui
                    .selectable_label(chosen == Some(row), label(row))
                    .clicked()
                {
                    clicked = Some(row);
                }
            }
        });
    });
    combo.response.accessible_name(name);
    clicked
}

/// A drop-down list of values with their labels, which gives another one when it is clicked.
pub fn named<T: PartialEq + Clone>(
    ui: &mut Ui,
    name: &str,
    value: &T,
    options: &[(T, String)],
) -> Option<T> {
    let chosen = options.iter().position(|(option, _)| option == value);
    let row = list(ui, name, chosen, options.len(), |row| {
        brief(&options[row].1)
    })?;
    (Some(row) != chosen).then(|| options[row].0.clone())
}

/// A drop-down list of a level's rooms.
pub fn rooms(
    ui: &mut Ui,
    name: &str,
    level: &Level,
    chosen: Option<RoomIndex>,
) -> Option<RoomIndex> {
    let label = |row: usize| brief(level.graph.rooms[row].label());
    let chosen = chosen.map(RoomIndex::index);
    list(ui, name, chosen, level.graph.rooms.len(), label).map(RoomIndex::new)
}
