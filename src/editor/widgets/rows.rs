//! Where things go: the rows of forms, the two ends of a row, and a panel's margins.

use egui::{Align, Frame, Layout, Margin, Ui, vec2};

/// The frame of a panel.
pub fn padded(ui: &Ui, x: i8, y: i8) -> Frame {
    Frame::new()
        .fill(ui.visuals().panel_fill)
        .inner_margin(Margin::symmetric(x, y))
}

/// A part of a row that is as wide whatever it holds.
pub fn column<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(width, ui.spacing().interact_size.y);
    let layout = Layout::left_to_right(Align::Center);
    let column = ui.allocate_ui_with_layout(size, layout, |ui| {
        ui.set_min_size(size);
        contents(ui)
    });
    column.inner
}

/// A row of a form: a label with its explanation, and the inputs that it names.
pub fn field<R>(ui: &mut Ui, label: &str, tip: &str, inputs: impl FnOnce(&mut Ui) -> R) -> R {
    let row = |ui: &mut Ui| {
        let id = column(ui, 72.0, |ui| ui.label(label).on_hover_text(tip).id);
        ui.horizontal_wrapped(|ui| ui.label_inputs_by(id, inputs))
            .inner
    };
    ui.push_id(label, |ui| ui.horizontal_top(row).inner).inner
}

/// Lays out the rest of a row from its right end.
pub fn sides(ui: &mut Ui, right: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Center), right);
}

/// Within [`sides`], the part of the row that is still free.
pub fn rest<R>(ui: &mut Ui, left: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::left_to_right(Align::Center), left)
        .inner
}
