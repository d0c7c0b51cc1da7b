//! The timeline's controls.

use egui::{Align2, FontId, Rangef, Rect, Sense, Ui, vec2};

use super::Move;
use super::diagram::Sign;
use crate::analysis::{Stage, Timeline};
use crate::editor::commands::Command;
use crate::editor::{Editor, icons, style, widgets};
use crate::words::number;

/// Every stage has room for its name, however few moments it has.
const LEAST_WIDTH: f32 = 52.0;

pub fn transport_ui(editor: &mut Editor, ui: &mut Ui) {
    let Some(timeline) = editor.live.timeline() else {
        ui.centered_and_justified(|ui| ui.weak("Tracing growth…"));
        return;
    };
    if editor.grow.run.is_some() {
        editor
            .grow
            .advance(&timeline, ui.input(|input| input.stable_dt).min(0.1));
        editor.keep_moment_in_view(&timeline);
        ui.ctx().request_repaint();
    }
    ui.horizontal(|ui| buttons_ui(editor, ui, &timeline));
    scrubber_ui(editor, ui, &timeline);
    let position = editor.grow.position.min(timeline.end());
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        for (sign, name) in Sign::ALL {
            let cell = widgets::swatch(ui, style::rgb(0x4a505c)).expand(1.0);
            sign.paint(ui.painter(), cell);
            ui.small(name);
        }
        widgets::sides(ui, |ui| {
            drop(ui.small(format!(
                "moment {} of {}",
                number(position),
                number(timeline.end())
            )))
        });
    });
    ui.add(egui::Label::new(timeline.sentence(&timeline.moment(position))).wrap());
}

fn buttons_ui(editor: &mut Editor, ui: &mut Ui, timeline: &Timeline) {
    let toggle = if editor.grow.run.is_some() {
        icons::PAUSE
    } else {
        icons::PLAY
    };
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 1.0);
    for (step, icon) in [
        (Move::StageBack, icons::STAGE_BACK),
        (Move::RoomBack, icons::ROOM_BACK),
        (Move::StepBack, icons::STEP_BACK),
        (Move::Toggle, toggle),
        (Move::StepOn, icons::STEP_ON),
        (Move::RoomOn, icons::ROOM_ON),
        (Move::StageOn, icons::STAGE_ON),
    ] {
        editor.icon_ui(ui, Command::Grow(step), icon, 24.0);
    }
    ui.spacing_mut().item_spacing.x = gap;
    ui.add_space(8.0);
    let mut speed = editor.grow.speed(timeline);
    ui.spacing_mut().slider_width = (ui.available_width() - 330.0).clamp(30.0, 140.0);
    let slider = egui::Slider::new(&mut speed, 1.0..=1_000_000.0)
        .logarithmic(true)
        .max_decimals(0)
        .suffix("/s");
    if ui
        .name_inputs("Speed", |ui| ui.add(slider))
        .on_hover_text("Speed, in moments a second")
        .changed()
    {
        editor.grow.speed = Some(speed);
    }
    widgets::sides(ui, |ui| {
        editor.button_ui(ui, Command::Grow(Move::UntilShort), "a short room");
        editor.button_ui(ui, Command::Grow(Move::UntilCell), "a cell");
        ui.weak("Run until");
    });
}

/// Each stage that has moments, with its part of a bar.
fn stretches(timeline: &Timeline, bar: Rangef) -> Vec<(Stage, Rangef)> {
    let stages: Vec<Stage> = Stage::ALL
        .into_iter()
        .filter(|&stage| !timeline.span(stage).is_empty())
        .collect();
    let least = LEAST_WIDTH.min(bar.span() / stages.len() as f32);
    let (spare, mut left) = (bar.span() - least * stages.len() as f32, bar.min);
    let stretch = |stage| {
        let start = left;
        left += least + spare * timeline.span(stage).len() as f32 / timeline.end() as f32;
        (stage, Rangef::new(start, left))
    };
    stages.into_iter().map(stretch).collect()
}

fn scrubber_ui(editor: &mut Editor, ui: &mut Ui, timeline: &Timeline) {
    let (bar, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::CLICK | Sense::DRAG);
    response
        .widget_info(|| egui::WidgetInfo::slider(true, editor.grow.position as f64, "Timeline"));
    let stretches = stretches(timeline, bar.x_range());
    if let Some(pointer) = response.interact_pointer_pos() {
        let reached = |&(stage, stretch): &(Stage, Rangef)| {
            (egui::remap_clamp(pointer.x, stretch, 0.0..=1.0) as f64
                * timeline.span(stage).len() as f64)
                .round() as usize
        };
        (editor.grow.position, editor.grow.run) = (stretches.iter().map(reached).sum(), None);
        editor.keep_moment_in_view(timeline);
    }
    let (painter, visuals, mut head) = (ui.painter(), ui.visuals(), bar.left());
    for (stage, stretch) in stretches {
        let done =
            timeline.done(stage, editor.grow.position) as f32 / timeline.span(stage).len() as f32;
        let rect = Rect::from_x_y_ranges(stretch.shrink(1.0), bar.y_range());
        painter.rect_filled(rect, 3, visuals.widgets.inactive.bg_fill);
        if done > 0.0 {
            painter.rect_filled(
                rect.split_left_right_at_fraction(done).0,
                3,
                visuals.selection.bg_fill,
            );
            head = egui::lerp(stretch, done);
        }
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            stage.name(),
            FontId::proportional(11.0),
            visuals.strong_text_color(),
        );
    }
    painter.rect(
        Rect::from_center_size(egui::pos2(head, bar.center().y), vec2(3.0, 26.0)),
        1,
        style::GOLD,
        (1.0, style::INK),
        egui::StrokeKind::Outside,
    );
}
