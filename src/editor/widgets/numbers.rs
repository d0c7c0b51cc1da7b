//! Inputs for numbers: plain ones, chances, cells and ranges.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{DragValue, Slider, Ui};

use super::field;
use hedgerow_core::chance::Chance;
use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::level::{Amount, Colour, Weight};

/// A value from a file may lie outside the range, and stays there until it is edited.
pub fn drag<T: Numeric>(value: &mut T, range: RangeInclusive<T>) -> DragValue<'_> {
    DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(0.15)
        .update_while_editing(false)
}

/// Returns whether it has changed.
pub fn number<T: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    range: RangeInclusive<T>,
) -> bool {
    ui.add(drag(value, range))
        .accessible_name(name)
        .on_hover_text(format!("{name}: drag, or click and type"))
        .changed()
}

/// A drag goes in tenths, and any other fraction can be typed.
pub fn weight(ui: &mut Ui, weight: &mut Weight) {
    let mut number = weight.number();
    let input = drag(&mut number, 0.0..=1_000_000.0)
        .speed(0.1)
        .custom_formatter(|number, _| Weight::nearest(number).to_string());
    let response = ui.add(input).accessible_name("Weight");
    if response
        .on_hover_text("Weight: drag, or click and type")
        .changed()
    {
        *weight = Weight::nearest(number);
    }
}

pub fn chance(ui: &mut Ui, chance: &mut Chance) {
    ui.spacing_mut().slider_width = (ui.available_width() - 68.0).clamp(40.0, 160.0);
    let mut percent = f32::from(chance.0) / 10.0;
    let slider = Slider::new(&mut percent, 0.0..=100.0)
        .suffix("%")
        .max_decimals(1);
    if ui.add(slider).changed() {
        *chance = Chance((percent * 10.0).round() as u16);
    }
}

/// Returns whether it has changed.
pub fn colour(ui: &mut Ui, name: &str, colour: &mut Colour) -> bool {
    let mut channels = <[u8; 3]>::from(*colour);
    let response = ui
        .color_edit_button_srgb(&mut channels)
        .accessible_name(name);
    *colour = channels.into();
    response.changed()
}

pub fn cell(ui: &mut Ui, name: &str, cell: &mut Cell, size: Size) {
    number(ui, &format!("{name} x"), &mut cell.x, 0..=size.width - 1);
    number(ui, &format!("{name} y"), &mut cell.y, 0..=size.height - 1);
}

/// A row of a form for a number that may be a range.
pub fn amount(ui: &mut Ui, name: &str, amount: &mut Amount, range: RangeInclusive<u32>) {
    let tip = "One number, or a range that each seed draws from.";
    field(ui, name, tip, |ui| {
        amount_inputs_ui(ui, name, amount, range)
    });
}

fn amount_inputs_ui(ui: &mut Ui, name: &str, amount: &mut Amount, range: RangeInclusive<u32>) {
    // Ends that meet during a drag must not turn the range into a number under the pointer.
    let id = ui.make_persistent_id("varies");
    let is_dragging = ui.input(|input| input.pointer.any_down());
    let was_range = ui.data(|data| data.get_temp(id)) == Some(true);
    let mut is_range = amount.min != amount.max || (is_dragging && was_range);

    let has_new_least = number(ui, name, &mut amount.min, range.clone());
    if has_new_least && (!is_range || amount.max < amount.min) {
        amount.max = amount.min;
    }
    if is_range {
        ui.weak("to");
        number(ui, &format!("{name} at most"), &mut amount.max, range);
        amount.min = amount.min.min(amount.max);
    }
    let switch = ui
        .checkbox(&mut is_range, "Range")
        .accessible_name(format!("{name} range"))
        .on_hover_text("Let each seed draw the number.");
    if switch.changed() {
        let spread = if is_range { amount.min / 2 + 1 } else { 0 };
        amount.max = amount.min.saturating_add(spread);
    }
    ui.data_mut(|data| data.insert_temp(id, is_range));
}
