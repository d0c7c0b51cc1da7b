//! Text to read: captions, hints, and users' words made fit to show.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Label, Painter, Rect, Response, RichText, Ui};

use hedgerow_core::level::DoorKind;
use hedgerow_core::words::{capitalised, number};

/// Users' text as one short line.
pub fn brief(text: &str) -> String {
    const MOST_LETTERS: usize = 60;
    let mut line = String::new();
    for (place, letter) in text.chars().enumerate() {
        if place == MOST_LETTERS {
            line.push('…');
            break;
        }
        line.push(if letter.is_control() { ' ' } else { letter });
    }
    line
}

/// The value of a metric, which may have none.
pub fn value_text(value: Option<u32>) -> String {
    match value {
        Some(value) => number(value),
        None => "none".to_owned(),
    }
}

/// What people call a kind of door.
pub fn door_label(kind: &DoorKind) -> String {
    match kind {
        DoorKind::OneWay => "One-way".to_owned(),
        kind => capitalised(&kind.name().replace('_', " ")),
    }
}

/// One word for a POSIX shell.
pub fn shell_word(text: &str) -> String {
    let word = shlex::Quoter::new().allow_nul(true).quote(text);
    word.expect("only a NUL is ever refused").into_owned()
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(3.0);
    let text = RichText::new(text.to_uppercase());
    ui.label(text.small().weak().extra_letter_spacing(0.6));
}

pub fn hint(ui: &mut Ui, text: &str) {
    ui.vertical(|ui| ui.add(Label::new(RichText::new(text).weak()).wrap()));
}

/// A line of text that is cut short where it does not fit.
pub fn line(ui: &mut Ui, text: impl Into<egui::WidgetText>) -> Response {
    ui.add(Label::new(text).truncate())
}

/// The same, painted into a rectangle.
pub fn paint_line(
    painter: &Painter,
    room: Rect,
    align: Align2,
    text: &str,
    size: f32,
    colour: Color32,
) {
    let mut job = LayoutJob::simple_singleline(brief(text), FontId::proportional(size), colour);
    job.wrap = TextWrapping::truncate_at_width(room.width());
    let galley = painter.layout_job(job);
    painter.galley(
        align.align_size_within_rect(galley.size(), room).min,
        galley,
        colour,
    );
}
