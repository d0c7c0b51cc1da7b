//! Fields to type in.

use egui::text::{CCursor, CCursorRange};
use egui::{Key, TextEdit, Ui};

use hedgerow_core::level::Text;

/// A field whose every keystroke is an edit. Returns whether it has changed.
pub fn text(ui: &mut Ui, name: &str, text: &mut Text, hint: &str) -> bool {
    let mut typed = text.to_string();
    let edit = TextEdit::singleline(&mut typed)
        .id_salt(name)
        .hint_text(hint)
        .desired_width(ui.available_size_before_wrap().x - 12.0);
    let has_changed = ui.add(edit).accessible_name(name).changed();
    if has_changed {
        *text = typed.into();
    }
    has_changed
}

/// A field for text that is only valid when it is whole. It gives what was typed when it is left,
/// unless by Esc.
pub fn whole_text(ui: &mut Ui, name: &str, id: egui::Id, text: &str, width: f32) -> Option<String> {
    let unfinished = ui.data_mut(|data| data.remove_temp::<String>(id));
    let mut typed = unfinished.unwrap_or_else(|| text.to_owned());
    let edit = TextEdit::singleline(&mut typed).id(id).desired_width(width);
    let response = ui.add(edit).accessible_name(name);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    }
    let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
    (response.lost_focus() && !is_cancelled && typed != text).then_some(typed)
}

/// Gives a field the keyboard, with the letters between two places selected.
pub fn focus(ui: &Ui, field: egui::Id, ends: [usize; 2]) {
    let [from, to] = ends.map(CCursor::new);
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    state
        .cursor
        .set_char_range(Some(CCursorRange::two(from, to)));
    state.store(ui.ctx(), field);
    ui.memory_mut(|memory| memory.request_focus(field));
}
