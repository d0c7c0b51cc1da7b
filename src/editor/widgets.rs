//! Small widgets that the panels share.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{
    Align, Button, Color32, ColorImage, ComboBox, DragValue, Key, Label, Layout, Rect, Response,
    RichText, Sense, TextEdit, Ui, Vec2, vec2,
};

use super::icons::Icon;
use crate::chance::Chance;
use crate::grid::{Cell, Size};
use crate::level::RoomIndex;
use crate::level::{Amount, Level, Text};
use crate::theme::Picture;

pub const WHOLE: Rect = Rect {
    min: egui::Pos2::ZERO,
    max: egui::pos2(1.0, 1.0),
};

pub fn image(picture: &Picture) -> ColorImage {
    // Most pictures are opaque, and then this is a plain copy.
    let pixels = if picture
        .pixels
        .iter()
        .fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel))
        >> 24
        == 255
    {
        picture
            .pixels
            .iter()
            .map(|&[red, green, blue, alpha]| {
                Color32::from_rgba_premultiplied(red, green, blue, alpha)
            })
            .collect()
    } else {
        picture
            .pixels
            .iter()
            .map(|&[red, green, blue, alpha]| {
                Color32::from_rgba_unmultiplied(red, green, blue, alpha)
            })
            .collect()
    };
    ColorImage::new([picture.width as usize, picture.height as usize], pixels)
}

/// The largest rectangle of a shape that fits in the middle of another.
pub fn fitted(shape: Vec2, room: Rect) -> Rect {
    Rect::from_center_size(room.center(), shape * (room.size() / shape).min_elem())
}

/// Users' text as one short line.
pub fn brief(text: &str) -> String {
    const MOST: usize = 60;
    let letters = text
        .chars()
        .map(|letter| if letter.is_control() { ' ' } else { letter });
    letters
        .take(MOST)
        .chain(text.chars().nth(MOST).map(|_| '…'))
        .collect()
}

pub fn button(ui: &mut Ui, label: &str, tip: &str) -> bool {
    ui.button(label).on_hover_text(tip).clicked()
}

/// `name` is for screen readers. The caller adds the tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, side: f32, is_on: bool) -> Response {
    let response = ui
        .add(Button::selectable(is_on, "").min_size(Vec2::splat(side)))
        .accessible_name(name);
    let colour = ui
        .style()
        .interact_selectable(&response, is_on)
        .text_color();
    icon.paint(
        ui.painter(),
        Rect::from_center_size(response.rect.center(), Vec2::splat((side * 0.6).round())),
        colour,
    );
    response
}

pub fn small_icon_button(ui: &mut Ui, icon: Icon, tip: &str) -> bool {
    icon_button(ui, icon, tip, 21.0, false)
        .on_hover_text(tip)
        .clicked()
}

pub fn icon(ui: &mut Ui, icon: Icon, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
    icon.paint(ui.painter(), rect, colour);
}

pub fn swatch(ui: &mut Ui, colour: Color32) -> Rect {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(12.0), Sense::hover());
    ui.painter().rect_filled(rect, 2, colour);
    rect
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(3.0);
    ui.label(
        RichText::new(text.to_uppercase())
            .small()
            .weak()
            .extra_letter_spacing(0.6),
    );
}

pub fn hint(ui: &mut Ui, text: &str) {
    ui.vertical(|ui| ui.add(Label::new(RichText::new(text).weak()).wrap()));
}

/// A part of a row that is as wide whatever it holds.
pub fn column<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(width, ui.spacing().interact_size.y);
    let fill = |ui: &mut Ui| {
        ui.set_min_size(size);
        contents(ui)
    };
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), fill)
        .inner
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

/// A value from a file may lie outside the range, and stays there until it is edited.
pub fn drag<T: Numeric>(value: &mut T, range: RangeInclusive<T>) -> DragValue<'_> {
    DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(0.15)
        .update_while_editing(false)
}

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

pub fn chance(ui: &mut Ui, chance: &mut Chance) {
    ui.spacing_mut().slider_width = (ui.available_width() - 68.0).clamp(40.0, 160.0);
    let mut percent = f32::from(chance.0) / 10.0;
    if ui
        .add(
            egui::Slider::new(&mut percent, 0.0..=100.0)
                .suffix("%")
                .max_decimals(1),
        )
        .changed()
    {
        *chance = Chance((percent * 10.0).round() as u16);
    }
}

pub fn cell(ui: &mut Ui, name: &str, cell: &mut Cell, size: Size) {
    number(ui, &format!("{name} x"), &mut cell.x, 0..=size.width - 1);
    number(ui, &format!("{name} y"), &mut cell.y, 0..=size.height - 1);
}

/// A row of a form for a number that may be a range.
pub fn amount(ui: &mut Ui, name: &str, amount: &mut Amount, range: RangeInclusive<u32>) {
    field(
        ui,
        name,
        "One number, or a range that each seed draws from.",
        |ui| {
            // Ends that meet during a drag must not turn the range into a number under the pointer.
            let id = ui.make_persistent_id("varies");
            let is_held = ui.input(|input| input.pointer.any_down())
                && ui.data(|data| data.get_temp(id)) == Some(true);
            let mut varies = amount.min != amount.max || is_held;
            if number(ui, name, &mut amount.min, range.clone()) {
                amount.max = if varies {
                    amount.max.max(amount.min)
                } else {
                    amount.min
                };
            }
            if varies {
                ui.weak("to");
                number(ui, &format!("{name} at most"), &mut amount.max, range);
                amount.min = amount.min.min(amount.max);
            }
            let switch = ui
                .checkbox(&mut varies, "Range")
                .accessible_name(format!("{name} range"));
            if switch
                .on_hover_text("Let each seed draw the number.")
                .changed()
            {
                amount.max = if varies {
                    amount.min.saturating_add(amount.min / 2 + 1)
                } else {
                    amount.min
                };
            }
            ui.data_mut(|data| data.insert_temp(id, varies));
        },
    );
}

/// A drop-down list of a level's rooms.
pub fn rooms(
    ui: &mut Ui,
    name: &str,
    level: &Level,
    chosen: Option<RoomIndex>,
) -> Option<RoomIndex> {
    let label = |row: usize| brief(level.rooms[row].label());
    list(
        ui,
        name,
        chosen.map(RoomIndex::index),
        level.rooms.len(),
        label,
    )
    .map(RoomIndex::new)
}

/// A row of a list, with a remark at its right end.
pub fn row<'a>(is_on: bool, label: impl egui::IntoAtoms<'a>, remark: &str) -> Button<'a> {
    let remark = RichText::new(remark);
    Button::selectable(is_on, label).right_text(if is_on { remark } else { remark.weak() })
}

/// Buttons of which one is down. Each option is a value, its label and its tooltip.
pub fn choice<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    options: impl IntoIterator<Item = (T, impl AsRef<str>, impl AsRef<str>)>,
) -> bool {
    let mut has_changed = false;
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
    for (option, label, tip) in options {
        let button = Button::selectable(*value == option, label.as_ref())
            .wrap_mode(egui::TextWrapMode::Extend);
        if ui.add(button).on_hover_text(tip.as_ref()).clicked() {
            (*value, has_changed) = (option, true);
        }
    }
    ui.spacing_mut().item_spacing.x = gap;
    has_changed
}

/// A drop-down list of any length. `label` is asked only for the rows in view.
pub fn list(
    ui: &mut Ui,
    name: &str,
    chosen: Option<usize>,
    count: usize,
    label: impl Fn(usize) -> String,
) -> Option<usize> {
    let mut clicked = None;
    let rows = |ui: &mut Ui, rows: std::ops::Range<usize>| {
        clicked = rows
            .filter(|&row| {
                ui.selectable_label(chosen == Some(row), label(row))
                    .clicked()
            })
            .last();
    };
    let combo = ComboBox::from_id_salt(name)
        .width(ui.available_width().min(150.0))
        .height(400.0)
        .truncate();
    let combo = combo
        .selected_text(chosen.map_or_else(|| "Choose…".to_owned(), &label))
        .show_ui(ui, |ui| {
            egui::ScrollArea::vertical().max_height(340.0).show_rows(
                ui,
                ui.spacing().interact_size.y,
                count,
                rows,
            );
        });
    combo.response.accessible_name(name);
    clicked
}

/// A field whose every keystroke is an edit.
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

/// A field for text that is only valid when it is whole. It gives what was typed when it is left, unless by Esc.
pub fn whole_text(ui: &mut Ui, name: &str, id: egui::Id, text: &str, width: f32) -> Option<String> {
    let mut typed = ui
        .data_mut(|data| data.remove_temp::<String>(id))
        .unwrap_or_else(|| text.to_owned());
    let response = ui
        .add(TextEdit::singleline(&mut typed).id(id).desired_width(width))
        .accessible_name(name);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    }
    (response.lost_focus() && typed != text && !ui.input(|input| input.key_pressed(Key::Escape)))
        .then_some(typed)
}

/// Gives a field the keyboard, with the letters between two places selected.
pub fn focus(ui: &Ui, field: egui::Id, ends: [usize; 2]) {
    let [from, to] = ends.map(egui::text::CCursor::new);
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    state
        .cursor
        .set_char_range(Some(egui::text::CCursorRange::two(from, to)));
    state.store(ui.ctx(), field);
    ui.memory_mut(|memory| memory.request_focus(field));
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

pub fn progress(ui: &mut Ui, fraction: f32, width: f32) {
    ui.add(
        egui::ProgressBar::new(fraction)
            .desired_width(width)
            .desired_height(6.0),
    )
    .accessible_name("Progress");
    ui.ctx().request_repaint_after_secs(0.1);
}

/// The colours of [`super::style::ramp`], from low to high.
pub fn ramp(ui: &mut Ui, width: f32) {
    const STEPS: usize = 32;
    let (rect, _) = ui.allocate_exact_size(vec2(width, 9.0), Sense::hover());
    for step in 0..STEPS {
        let fraction = step as f32 / STEPS as f32;
        ui.painter().rect_filled(
            rect.split_left_right_at_fraction(fraction).1,
            0,
            super::style::ramp(fraction),
        );
    }
}

/// A row of tabs. Returns whether one was clicked.
pub fn tabs<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    tabs: impl IntoIterator<Item = (T, String, &'static str)>,
) -> bool {
    let mut was_clicked = false;
    for (tab, label, tip) in tabs {
        let text = if *value == tab {
            RichText::new(label).strong()
        } else {
            RichText::new(label).weak()
        };
        let response = ui.add(
            Button::new(text)
                .frame_when_inactive(false)
                .wrap_mode(egui::TextWrapMode::Extend),
        );
        if *value == tab {
            ui.painter().hline(
                response.rect.x_range().shrink(4.0),
                response.rect.bottom(),
                (2.0, super::style::good(ui)),
            );
        }
        if response.on_hover_text(tip).clicked() {
            (*value, was_clicked) = (tab, true);
        }
    }
    was_clicked
}

/// A line of text that is cut short where it does not fit.
pub fn line(ui: &mut Ui, text: impl Into<egui::WidgetText>) -> Response {
    ui.add(Label::new(text).truncate())
}

/// A rectangle of custom drawing that acts as a button.
pub fn area_button(ui: &mut Ui, size: Vec2, name: &str, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_on, name));
    if is_on || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(
            rect,
            4,
            ui.style()
                .interact_selectable(&response, is_on)
                .weak_bg_fill,
        );
    }
    response
}
