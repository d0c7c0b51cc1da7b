//! The panel under the Grow view: the timeline's controls, and what has just happened in words.

use egui::{Align2, FontId, Label, Panel, Rangef, Rect, Sense, Slider, StrokeKind, Ui, pos2, vec2};

use super::Grow;
use super::expansion::Mark;
use super::pace::Pace;
use super::signs::Sign;
use crate::editor::commands::{Action, Command, TimelineMove, ViewContext};
use crate::editor::widgets::{self, icons, style};
use hedgerow_core::analysis::{Stage, Timeline};
use hedgerow_core::words::number;

/// Every stage has room for its name, however few moments it has.
const LEAST_WIDTH: f32 = 52.0;

impl Grow {
    pub(in crate::editor::views) fn transport_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let panel = Panel::bottom("timeline")
            .frame(widgets::padded(ui, 8, 6))
            .resizable(false)
            .exact_size(124.0);
        panel.show(ui, |ui| match cx.open.live.newest_timeline() {
            Some(timeline) => self.controls_ui(ui, cx, &timeline),
            None => {
                ui.centered_and_justified(|ui| ui.weak("Tracing growth…"));
            }
        });
    }

    fn controls_ui(&mut self, ui: &mut Ui, cx: &ViewContext, timeline: &Timeline) {
        let before = self.position;
        if self.is_running() {
            self.advance(timeline, ui.input(|input| input.stable_dt).min(0.1));
            ui.ctx().request_repaint();
        }
        ui.horizontal(|ui| {
            self.buttons_ui(ui, cx);
            self.speed_ui(ui, timeline);
            widgets::sides(ui, |ui| goals_ui(ui, cx));
        });
        self.scrubber_ui(ui, timeline);
        let position = self.position_on(timeline);
        ui.horizontal(|ui| key_ui(ui, timeline, position));
        ui.add(Label::new(timeline.sentence(&timeline.moment(position))).wrap());
        if self.position != before
            && let Some(cell) = self.focus(timeline)
        {
            cx.send(Action::KeepInView(cell));
        }
    }

    fn buttons_ui(&self, ui: &mut Ui, cx: &ViewContext) {
        let toggle = if self.is_running() {
            icons::PAUSE
        } else {
            icons::PLAY
        };
        let usual_gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 1.0);
        for (step, icon) in [
            (TimelineMove::StageBack, icons::STAGE_BACK),
            (TimelineMove::RoomBack, icons::ROOM_BACK),
            (TimelineMove::StepBack, icons::STEP_BACK),
            (TimelineMove::Toggle, toggle),
            (TimelineMove::StepOn, icons::STEP_ON),
            (TimelineMove::RoomOn, icons::ROOM_ON),
            (TimelineMove::StageOn, icons::STAGE_ON),
        ] {
            cx.icon_ui(ui, Command::Grow(step), icon, 24.0);
        }
        ui.spacing_mut().item_spacing.x = usual_gap;
        ui.add_space(8.0);
    }

    fn speed_ui(&mut self, ui: &mut Ui, timeline: &Timeline) {
        let mut speed = Pace::new(timeline, self.speed).speed;
        ui.spacing_mut().slider_width = (ui.available_width() - 330.0).clamp(30.0, 140.0);
        let slider = Slider::new(&mut speed, 1.0..=1_000_000.0)
            .logarithmic(true)
            .max_decimals(0)
            .suffix("/s");
        let response = ui.name_inputs("Speed", |ui| ui.add(slider));
        if response
            .on_hover_text("Speed, in moments a second")
            .changed()
        {
            self.speed = Some(speed);
        }
    }

    fn scrubber_ui(&mut self, ui: &mut Ui, timeline: &Timeline) {
        let size = vec2(ui.available_width(), 22.0);
        let (bar, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::slider(true, self.position as f64, "Timeline"));
        let parts = parts_of_bar(timeline, bar.x_range());
        if let Some(pointer) = response.interact_pointer_pos() {
            self.hold_at(position_at(timeline, &parts, pointer.x));
        }
        let mut head = bar.left();
        for (stage, part) in parts {
            let done = timeline.done(stage, self.position) as f32;
            let done = done / timeline.span(stage).len() as f32;
            let rect = Rect::from_x_y_ranges(part.shrink(1.0), bar.y_range());
            paint_stage(ui, rect, stage, done);
            if done > 0.0 {
                head = egui::lerp(part, done);
            }
        }
        let head = Rect::from_center_size(pos2(head, bar.center().y), vec2(3.0, 26.0));
        ui.painter()
            .rect(head, 1, style::GOLD, (1.0, style::INK), StrokeKind::Outside);
    }
}

/// Lays itself out from right to left.
fn goals_ui(ui: &mut Ui, cx: &ViewContext) {
    cx.button_ui(ui, Command::Grow(TimelineMove::UntilShort), "a short room");
    cx.button_ui(ui, Command::Grow(TimelineMove::UntilCell), "a cell");
    ui.weak("Run until");
}

/// What the signs on the map mean, and which moment this is.
fn key_ui(ui: &mut Ui, timeline: &Timeline, position: usize) {
    ui.spacing_mut().interact_size.y = 14.0;
    let swatch = |ui: &mut Ui| widgets::swatch(ui, style::rgb(0x4a505c)).expand(1.0);
    if timeline.stage(position) == Some(Stage::Expand) {
        for mark in Mark::ALL {
            let cell = swatch(ui);
            mark.paint(ui.painter(), cell.center(), 0.3 * cell.width());
            ui.small(mark.name());
        }
        ui.small("· rooms are drawn where they will end up");
    } else {
        for sign in Sign::ALL {
            let cell = swatch(ui);
            sign.paint(ui.painter(), cell);
            ui.small(sign.name());
        }
    }
    widgets::sides(ui, |ui| {
        ui.small(format!(
            "moment {} of {}",
            number(position),
            number(timeline.end())
        ));
    });
}

/// Each stage that has moments, with its part of a bar.
fn parts_of_bar(timeline: &Timeline, bar: Rangef) -> Vec<(Stage, Rangef)> {
    let mut stages = Stage::ALL.to_vec();
    stages.retain(|&stage| !timeline.span(stage).is_empty());
    let least = LEAST_WIDTH.min(bar.span() / stages.len() as f32);
    let to_share = bar.span() - least * stages.len() as f32;
    let mut parts = Vec::new();
    let mut left = bar.min;
    for stage in stages {
        let width = least + to_share * timeline.span(stage).len() as f32 / timeline.end() as f32;
        parts.push((stage, Rangef::new(left, left + width)));
        left += width;
    }
    parts
}

fn position_at(timeline: &Timeline, parts: &[(Stage, Rangef)], x: f32) -> usize {
    let mut position = 0;
    for &(stage, part) in parts {
        let passed: f32 = egui::remap_clamp(x, part, 0.0..=1.0);
        position += (f64::from(passed) * timeline.span(stage).len() as f64).round() as usize;
    }
    position
}

fn paint_stage(ui: &Ui, rect: Rect, stage: Stage, done: f32) {
    let painter = ui.painter();
    let visuals = ui.visuals();
    painter.rect_filled(rect, 3, visuals.widgets.inactive.bg_fill);
    if done > 0.0 {
        let (passed, _) = rect.split_left_right_at_fraction(done);
        painter.rect_filled(passed, 3, visuals.selection.bg_fill);
    }
    let font = FontId::proportional(11.0);
    let colour = visuals.strong_text_color();
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        stage.name(),
        font,
        colour,
    );
}
