//! What is said over the view without stopping the work.

use egui::{Align2, Frame, Label, Order, Rect, Ui, vec2};

use crate::editor::{Editor, View, icons, widgets};

pub fn show(editor: &mut Editor, view: Rect) {
    let (ctx, now) = (&editor.ctx, editor.ctx.input(|input| input.time));
    editor.message.take_if(|message| message.until <= now);
    editor
        .message
        .iter()
        .for_each(|message| ctx.request_repaint_after_secs((message.until - now) as f32));
    let notices = [
        editor
            .themes
            .fault
            .as_ref()
            .map(|fault| (format!("The last good theme stays in use. {fault}"), true)),
        editor
            .message
            .as_ref()
            .map(|message| (message.text.clone(), message.is_problem)),
        (editor.is_drawing() && editor.live.fresh().is_none())
            .then(|| ("Rooms are growing…".to_owned(), false)),
    ];
    // In play, the controls have the lowest line.
    let mut bottom = view.center_bottom()
        - vec2(
            0.0,
            if editor.view == View::Play {
                48.0
            } else {
                10.0
            },
        );
    for (place, (text, is_problem)) in notices
        .into_iter()
        .enumerate()
        .filter_map(|(place, notice)| Some((place, notice?)))
    {
        let area = egui::Area::new(egui::Id::unique(("notice", place)))
            .order(Order::Foreground)
            .interactable(false)
            .fade_in(false);
        let line = |ui: &mut Ui| {
            ui.set_max_width((view.width() - 60.0).clamp(100.0, 560.0));
            if is_problem {
                widgets::icon(ui, icons::WARNING, ui.visuals().warn_fg_color);
            }
            ui.add(Label::new(text.chars().take(600).collect::<String>()).wrap());
        };
        let plate = |ui: &mut Ui| {
            Frame::popup(ui.style())
                .inner_margin(vec2(10.0, 4.0))
                .show(ui, |ui| ui.horizontal(line))
        };
        bottom.y -= area
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(bottom)
            .show(ctx, plate)
            .response
            .rect
            .height()
            + 6.0;
    }
}
