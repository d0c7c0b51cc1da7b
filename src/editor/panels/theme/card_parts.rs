//! The small parts of the list of rules: a card's remarks, the buttons in a row's corners, and scrolling under a drag.

use egui::{Align2, DragAndDrop, Rect, Response, Sense, Ui, Vec2, vec2};

use super::rule_details::door_words;
use crate::editor::widgets::icons;
use hedgerow_art::rules::Rule;
use hedgerow_core::words::count;
use hedgerow_document::document::theme::ThemePick;
use hedgerow_document::live::RuleUses;

pub const ICON_SIDE: f32 = 20.0;

/// A drag this near the end of the list scrolls it, by so many points a frame.
const SCROLLING_RIM: f32 = 28.0;

const SCROLLING_SPEED: f32 = 9.0;

pub fn scroll_under_a_drag(ui: &Ui) {
    let view = ui.clip_rect();
    let pointer = ui
        .ctx()
        .pointer_latest_pos()
        .filter(|&at| view.x_range().contains(at.x));
    let Some(pointer) = pointer.filter(|_| DragAndDrop::has_payload_of_type::<ThemePick>(ui.ctx()))
    else {
        return;
    };
    let way = f32::from(pointer.y < view.top() + SCROLLING_RIM)
        - f32::from(pointer.y > view.bottom() - SCROLLING_RIM);
    if way != 0.0 {
        ui.scroll_with_delta_animation(
            vec2(0.0, way * SCROLLING_SPEED),
            egui::style::ScrollAnimation::none(),
        );
        ui.ctx().request_repaint();
    }
}

/// What sets a rule apart from a plain one, in a few words.
pub fn remarks(rule: &Rule, uses: Option<&RuleUses>) -> String {
    let mut remarks = Vec::new();
    match uses.map(|uses| uses.counts.get(&rule.id)) {
        _ if !rule.is_active => remarks.push("Off".to_owned()),
        Some(Some(&cells)) => remarks.push(count(cells, "cell")),
        Some(None) => remarks.push("No cells".to_owned()),
        None => {}
    }
    remarks.extend(rule.door.as_ref().map(door_words));
    remarks.extend((rule.chance < 1.0).then(|| format!("{:.0}%", 100.0 * rule.chance)));
    let traits = [
        (rule.flip_x || rule.flip_y, "mirrored"),
        (rule.every != (1, 1), "spaced"),
        (rule.noise.is_some(), "patches"),
        (!rule.stops, "goes on"),
    ];
    remarks.extend(
        traits
            .into_iter()
            .filter(|(has_it, _)| *has_it)
            .map(|(_, word)| word.to_owned()),
    );
    remarks.join(" · ")
}

/// An icon at one end of a row, which acts as a button of its own.
pub fn corner_button(
    ui: &Ui,
    row: &Response,
    align: Align2,
    icon: icons::Icon,
    name: &str,
) -> bool {
    let rect = align.align_size_within_rect(Vec2::splat(ICON_SIDE), row.rect.shrink(1.0));
    let response = ui.interact(rect, row.id.with(align.x() as u8), Sense::CLICK);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    let colour = if response.hovered() {
        ui.visuals().strong_text_color()
    } else {
        ui.visuals().weak_text_color()
    };
    icon.paint(ui.painter(), rect.shrink(4.0), colour);
    response.on_hover_text(name).clicked()
}

pub fn switch(ui: &Ui, row: &Response, is_on: bool, noun: &str) -> bool {
    let (icon, verb) = if is_on {
        (icons::EYE, "Switch off")
    } else {
        (icons::SHUT_EYE, "Switch on")
    };
    corner_button(ui, row, Align2::RIGHT_TOP, icon, &format!("{verb} {noun}"))
}

/// All that has been laid out since the list was at some height.
pub fn since(ui: &Ui, top: f32) -> Rect {
    Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=ui.min_rect().bottom())
}
