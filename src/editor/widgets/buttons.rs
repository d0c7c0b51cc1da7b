//! Buttons, alone and in rows of which one is down.

use egui::{Button, Rect, Response, RichText, Sense, TextWrapMode, Ui, Vec2};

use super::icons::{self, Icon};
use super::style;

/// Returns whether it is clicked.
pub fn button(ui: &mut Ui, label: &str, tip: &str) -> bool {
    ui.button(label).on_hover_text(tip).clicked()
}

/// `name` is for screen readers. The caller adds the tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, side: f32, is_on: bool) -> Response {
    let button = Button::selectable(is_on, "").min_size(Vec2::splat(side));
    let response = ui.add(button).accessible_name(name);
    let visuals = ui.style().interact_selectable(&response, is_on);
    let size = Vec2::splat((side * 0.6).round());
    let rect = Rect::from_center_size(response.rect.center(), size);
    icon.paint(ui.painter(), rect, visuals.text_color());
    response
}

pub fn small_icon_button(ui: &mut Ui, icon: Icon, tip: &str) -> bool {
    let response = icon_button(ui, icon, tip, 21.0, false);
    response.on_hover_text(tip).clicked()
}

/// A rectangle of custom drawing that acts as a button.
pub fn area_button(ui: &mut Ui, size: Vec2, name: &str, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_on, name));
    if is_on || response.hovered() || response.has_focus() {
        let visuals = ui.style().interact_selectable(&response, is_on);
        ui.painter().rect_filled(rect, 4, visuals.weak_bg_fill);
    }
    response
}

/// Buttons of which one is down. Each option is a value, its label and its tooltip.
pub fn choice<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    options: impl IntoIterator<Item = (T, impl AsRef<str>, impl AsRef<str>)>,
) -> bool {
    let mut has_changed = false;
    let usual_gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
    for (option, label, tip) in options {
        let button =
            Button::selectable(*value == option, label.as_ref()).wrap_mode(TextWrapMode::Extend);
        if ui.add(button).on_hover_text(tip.as_ref()).clicked() {
            *value = option;
            has_changed = true;
        }
    }
    ui.spacing_mut().item_spacing.x = usual_gap;
    has_changed
}

/// The heading of a part of a form that is seldom needed. Returns whether that part is unfolded.
pub fn fold(ui: &mut Ui, label: &str, tip: &str, is_open: &mut bool) -> bool {
    let room_for_icon = egui::AtomExt::atom_size(egui::Atom::default(), Vec2::splat(8.0));
    let response = ui.add(Button::new((room_for_icon, label)).frame_when_inactive(false));
    let icon = if *is_open {
        icons::UNFOLDED
    } else {
        icons::FOLDED
    };
    let rect = Rect::from_center_size(
        response.rect.left_center() + Vec2::X * 9.0,
        Vec2::splat(11.0),
    );
    icon.paint(ui.painter(), rect, ui.visuals().weak_text_color());
    *is_open ^= response.on_hover_text(tip).clicked();
    *is_open
}

/// Shows a [`fold`] whose state egui remembers under an id, for a form that keeps no state of its own.
pub fn remembered_fold(ui: &mut Ui, id: egui::Id, label: &str, tip: &str) -> bool {
    let mut is_open = ui.data(|data| data.get_temp(id)) == Some(true);
    fold(ui, label, tip, &mut is_open);
    ui.data_mut(|data| data.insert_temp(id, is_open));
    is_open
}

/// A row of tabs. Returns whether one was clicked.
pub fn tabs<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    tabs: impl IntoIterator<Item = (T, String, &'static str)>,
) -> bool {
    let mut was_clicked = false;
    for (tab, label, tip) in tabs {
        let response = tab_ui(ui, label, *value == tab);
        if response.on_hover_text(tip).clicked() {
            *value = tab;
            was_clicked = true;
        }
    }
    was_clicked
}

fn tab_ui(ui: &mut Ui, label: String, is_shown: bool) -> Response {
    let text = RichText::new(label);
    let text = if is_shown { text.strong() } else { text.weak() };
    let button = Button::new(text)
        .frame_when_inactive(false)
        .wrap_mode(TextWrapMode::Extend);
    let response = ui.add(button);
    if is_shown {
        let underline = response.rect.x_range().shrink(4.0);
        let stroke = (2.0, style::good(ui));
        ui.painter()
            .hline(underline, response.rect.bottom(), stroke);
    }
    response
}
