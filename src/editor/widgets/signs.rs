//! Small drawings that take no input.

use egui::{Color32, ProgressBar, Rect, Sense, Ui, Vec2, vec2};

use super::icons::Icon;
use super::style;

pub fn icon(ui: &mut Ui, icon: Icon, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
    icon.paint(ui.painter(), rect, colour);
}

pub fn swatch(ui: &mut Ui, colour: Color32) -> Rect {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(12.0), Sense::hover());
    ui.painter().rect_filled(rect, 2, colour);
    rect
}

pub fn progress(ui: &mut Ui, fraction: f32, width: f32) {
    let bar = ProgressBar::new(fraction)
        .desired_width(width)
        .desired_height(6.0);
    ui.add(bar).accessible_name("Progress");
    ui.ctx().request_repaint_after_secs(0.1);
}

/// The colours of [`style::ramp`], from low to high.
pub fn ramp(ui: &mut Ui, width: f32) {
    const STEPS: usize = 32;
    let (rect, _) = ui.allocate_exact_size(vec2(width, 9.0), Sense::hover());
    for step in 0..STEPS {
        let fraction = step as f32 / STEPS as f32;
        let (_, right) = rect.split_left_right_at_fraction(fraction);
        ui.painter().rect_filled(right, 0, style::ramp(fraction));
    }
}
