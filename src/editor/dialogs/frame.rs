//! What all dialogs share: the frame, the row of buttons, and the keys Enter and Esc.

use std::any::Any;
use std::path::PathBuf;

use egui::{Button, Event, Key, Label, RichText, Ui};

use crate::editor::commands::ViewContext;
use crate::editor::widgets;
use hedgerow_core::words::capitalised;

/// What the user has made of a dialog in this frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Pending,
    Cancel,
    /// The button at this place, from the right.
    Accept(usize),
}

/// The dialog that follows another, if any does.
pub type Next = Option<Box<dyn Dialog>>;

pub trait Dialog: Any {
    fn title(&self) -> &str;

    fn width(&self) -> f32 {
        420.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply;

    /// Acts on the answer, once the dialog has closed.
    fn accept(self: Box<Self>, _cx: &ViewContext, _button: usize) -> Next {
        None
    }

    fn cancel(self: Box<Self>, _cx: &ViewContext) {}

    /// Returns whether it has a use for files that were dropped on the window.
    fn take_dropped(&mut self, _files: &[PathBuf]) -> bool {
        false
    }
}

/// A dialog on the screen.
pub struct Modal<D: ?Sized> {
    pub dialog: Box<D>,
    has_been_shown: bool,
}

impl<D: Dialog + ?Sized> Modal<D> {
    pub fn new(dialog: Box<D>) -> Self {
        Self {
            dialog,
            has_been_shown: false,
        }
    }

    pub fn show(&mut self, ctx: &egui::Context, cx: &ViewContext) -> Reply {
        if !self.has_been_shown {
            self.has_been_shown = true;
            // The key that opened a dialog is not for it.
            swallow_keys(ctx);
            if let Some(focused) = ctx.memory(|memory| memory.focused()) {
                ctx.memory_mut(|memory| memory.surrender_focus(focused));
            }
        }
        let id = egui::Id::unique(("dialog", self.dialog.title()));
        let modal = egui::Modal::new(id)
            .area(egui::Modal::default_area(id).fade_in(false))
            .frame(egui::Frame::popup(&ctx.global_style()).inner_margin(14));
        let shown = modal.show(ctx, |ui| {
            ui.set_width(self.dialog.width().min(ctx.content_rect().width() - 50.0));
            ui.heading(self.dialog.title());
            ui.add_space(4.0);
            self.dialog.ui(ui, cx)
        });
        let is_escaped = ctx.input(|input| input.key_pressed(Key::Escape)) && !cx.facts.had_popup;
        // Nor are its keys for the dialog under it.
        swallow_keys(ctx);
        let reply = match shown.inner {
            Reply::Pending if is_escaped => Reply::Cancel,
            reply => reply,
        };
        if reply != Reply::Pending {
            ctx.request_repaint();
        }
        reply
    }
}

fn swallow_keys(ctx: &egui::Context) {
    let is_key = |event: &Event| matches!(event, Event::Key { .. } | Event::Text(_));
    ctx.input_mut(|input| input.events.retain(|event| !is_key(event)));
}

fn is_entered(ui: &Ui) -> bool {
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
    ui.input(|input| input.events.iter().any(is_enter))
        && ui.memory(|memory| memory.focused().is_none())
}

/// The last row of a dialog. Each answer is a label and a tooltip, and Enter gives the first.
pub fn buttons_ui(ui: &mut Ui, answers: &[(&str, &str)], is_ready: bool) -> Reply {
    let mut reply = match is_entered(ui) {
        true if answers.is_empty() => Reply::Cancel,
        true if is_ready => Reply::Accept(0),
        _ => Reply::Pending,
    };
    ui.add_space(8.0);
    let button = |label| Button::new(label).min_size([76.0, 26.0].into());
    ui.horizontal(|ui| {
        ui.set_height(26.0);
        widgets::sides(ui, |ui| {
            for (place, &(label, tip)) in answers.iter().enumerate() {
                let key = if place == 0 { " (Enter)" } else { "" };
                let answer = ui.add_enabled(is_ready, button(label).selected(place == 0));
                if answer.on_hover_text(format!("{tip}{key}")).clicked() {
                    reply = Reply::Accept(place);
                }
            }
            let label = if answers.is_empty() {
                "Close"
            } else {
                "Cancel"
            };
            if ui
                .add(button(label))
                .on_hover_text("Close this. (Esc)")
                .clicked()
            {
                reply = Reply::Cancel;
            }
        });
    });
    reply
}

pub fn fault_ui(ui: &mut Ui, fault: impl ToString) {
    const LONGEST: usize = 700;
    let text: String = fault.to_string().chars().take(LONGEST).collect();
    let text = RichText::new(capitalised(&text)).color(ui.visuals().error_fg_color);
    ui.add(Label::new(text).wrap());
}

/// A dialog's text, which can be copied.
pub fn text_ui(ui: &mut Ui, text: &str) {
    egui::ScrollArea::vertical()
        .max_height(300.0)
        .show(ui, |ui| {
            ui.add(Label::new(text).wrap().selectable(true));
        });
}
