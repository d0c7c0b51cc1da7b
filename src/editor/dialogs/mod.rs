//! Dialogs. Only the top one is shown, and it has the keyboard and the pointer to itself.

mod export;
mod help;
mod import;
mod new_level;
mod new_theme;
mod palette;
mod path;
mod question;
mod reshape;

use egui::{Button, Event, Key, Modal, Ui};

pub use export::ExportAs;
pub use help::HelpSheet;
pub use import::Import;
pub use new_level::NewLevel;
pub use new_theme::NewTheme;
pub use palette::Palette;
pub use path::{PathDialog, Purpose};
pub use question::{Question, about, offer_recovery};
pub use reshape::{Resize, ScatterRooms};

use super::{Editor, widgets};

/// What the user has made of a dialog in this frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Pending,
    Cancel,
    /// The button at this place, from the right.
    Accept(usize),
}

pub trait Dialog {
    fn title(&self) -> &str;

    fn width(&self) -> f32 {
        420.0
    }

    fn ui(&mut self, editor: &mut Editor, ui: &mut Ui) -> Reply;

    /// Acts on the answer, once the dialog has closed.
    fn accept(self: Box<Self>, _editor: &mut Editor, _button: usize) {}
}

pub fn show(editor: &mut Editor) {
    let Some(mut dialog) = editor.dialogs.pop() else {
        editor.shown_dialog = None;
        return;
    };
    let (ctx, place) = (editor.ctx.clone(), editor.dialogs.len());
    let id = egui::Id::unique(("dialog", dialog.title()));
    // The key that opened a dialog is not for it.
    if editor.shown_dialog.replace(id) != Some(id) {
        ctx.input_mut(|input| {
            input
                .events
                .retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_)))
        });
        ctx.memory_mut(|memory| {
            memory
                .focused()
                .map(|focused| memory.surrender_focus(focused))
        });
    }
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(14);
    let contents = |ui: &mut Ui| {
        ui.set_width(dialog.width().min(ctx.content_rect().width() - 50.0));
        ui.heading(dialog.title());
        ui.add_space(4.0);
        dialog.ui(editor, ui)
    };
    let reply = Modal::new(id)
        .area(Modal::default_area(id).fade_in(false))
        .frame(frame)
        .show(&ctx, contents)
        .inner;
    let is_escaped = ctx.input(|input| input.key_pressed(Key::Escape)) && !editor.panels.had_popup;
    match reply {
        Reply::Pending if !is_escaped => {
            return editor
                .dialogs
                .insert(place.min(editor.dialogs.len()), dialog);
        }
        Reply::Accept(button) => dialog.accept(editor, button),
        _ => {}
    }
    editor.shown_dialog = None;
    ctx.request_repaint();
}

/// The last row of a dialog. Each answer is a label and a tooltip, and Enter gives the first.
fn buttons_ui(ui: &mut Ui, answers: &[(&str, &str)], is_ready: bool) -> Reply {
    let is_enter = |event: &Event| {
        matches!(
            event,
            Event::Key {
                key: Key::Enter,
                pressed: true,
                repeat: false,
                ..
            }
        )
    };
    let is_entered = ui.input(|input| input.events.iter().any(is_enter))
        && ui.memory(|memory| memory.focused().is_none());
    let mut reply = match answers {
        [] if is_entered => Reply::Cancel,
        _ if is_entered && is_ready => Reply::Accept(0),
        _ => Reply::Pending,
    };
    ui.add_space(8.0);
    let button = |label| Button::new(label).min_size([76.0, 26.0].into());
    ui.horizontal(|ui| {
        ui.set_height(26.0);
        widgets::sides(ui, |ui| {
            for (place, &(label, tip)) in answers.iter().enumerate() {
                let answer = ui.add_enabled(is_ready, button(label).selected(place == 0));
                if answer
                    .on_hover_text(format!("{tip}{}", if place == 0 { " (Enter)" } else { "" }))
                    .clicked()
                {
                    reply = Reply::Accept(place);
                }
            }
            if ui
                .add(button(if answers.is_empty() {
                    "Close"
                } else {
                    "Cancel"
                }))
                .on_hover_text("Close this. (Esc)")
                .clicked()
            {
                reply = Reply::Cancel;
            }
        });
    });
    reply
}

fn fault_ui(ui: &mut Ui, fault: impl ToString) {
    let text = crate::words::capitalised(&fault.to_string().chars().take(700).collect::<String>());
    ui.add(egui::Label::new(egui::RichText::new(text).color(ui.visuals().error_fg_color)).wrap());
}
