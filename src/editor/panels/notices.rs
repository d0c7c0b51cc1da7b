//! What is said over the view without stopping the work.

use egui::{Align2, Frame, Label, Order, Pos2, Rect, vec2};

use crate::editor::commands::{View, ViewContext};
use crate::editor::widgets::{self, icons};
use hedgerow_core::words::capitalised;

const LONGEST: usize = 600;

/// A line that goes away by itself.
pub struct Message {
    text: String,
    is_problem: bool,
    /// Whether the button that keeps this seed's rooms stands under it.
    pub offers_to_keep: bool,
    until: f64,
}

impl Message {
    /// It stays for as long as it takes to read.
    pub fn new(text: String, is_problem: bool, now: f64) -> Self {
        let to_notice = if is_problem { 5.5 } else { 2.5 };
        Self {
            until: now + to_notice + text.len() as f64 / 25.0,
            text,
            is_problem,
            offers_to_keep: false,
        }
    }

    /// It also stays for as long as it takes to decide.
    pub fn offering_to_keep(text: String, now: f64) -> Self {
        Self {
            offers_to_keep: true,
            ..Self::new(text, true, now + 5.0)
        }
    }
}

pub fn notices_ui(ctx: &egui::Context, cx: &ViewContext, message: Option<&Message>, view: Rect) {
    // In play, the controls have the lowest line.
    let margin = if cx.facts.view == View::Play {
        48.0
    } else {
        10.0
    };
    let mut bottom = view.center_bottom() - vec2(0.0, margin);
    let width = (view.width() - 60.0).clamp(100.0, 560.0);
    let now = ctx.input(|input| input.time);
    // An offer is answered once the level is no plan.
    let is_open = |message: &&Message| {
        message.until > now && (!message.offers_to_keep || cx.level().graph.is_a_plan())
    };
    let message = message.filter(is_open);
    let mut show = |name: &str, text: &str, is_problem: bool| {
        let offer = message
            .filter(|it| name == "message" && it.offers_to_keep)
            .map(|_| cx);
        bottom.y -= notice_ui(ctx, (name, text), is_problem, offer, bottom, width) + 6.0;
    };
    if let Some(fault) = &cx.open.themes.fault {
        show(
            "theme",
            &format!("The last good theme stays in use. {fault}"),
            true,
        );
    }
    if let Some(derived) = cx.derived()
        && let Some(fault) = derived.kit_faults().first()
    {
        show(
            "kit",
            &format!("{}. Saving loses nothing.", capitalised(&fault.cause)),
            true,
        );
    }
    if cx.facts.view.is_for_editing() && cx.level().is_only_a_kit() {
        show(
            "only a kit",
            "This file is a kit. Double-click a prefab to paint it, or drag one here to try it.",
            false,
        );
    }
    let settings = &cx.level().settings;
    let is_past_the_end = settings.floors.is_some()
        && settings.next.is_none()
        && settings.depth > settings.last_depth();
    if is_past_the_end && cx.facts.view.has_canvas() && !cx.is_draft() {
        let last = settings.last_depth();
        let text = format!(
            "By Floors in this level's Settings, the run ends at depth {last}. This floor is not part of it."
        );
        show("past the end", &text, true);
    }
    if let Some(message) = message {
        ctx.request_repaint_after_secs((message.until - now) as f32);
        show("message", &message.text, message.is_problem);
    }
    if cx.facts.view.has_canvas() && cx.open.live.fresh().is_none() {
        show("growing", "Rooms are growing…", false);
    }
}

/// Returns its height. With `offer`, it has the button that keeps this seed's rooms.
fn notice_ui(
    ctx: &egui::Context,
    (name, text): (&str, &str),
    is_problem: bool,
    offer: Option<&ViewContext>,
    bottom: Pos2,
    width: f32,
) -> f32 {
    let area = egui::Area::new(egui::Id::unique(("notice", name)))
        .order(Order::Middle)
        .interactable(offer.is_some())
        .fade_in(false)
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(bottom);
    let shown = area.show(ctx, |ui| {
        let plate = Frame::popup(ui.style()).inner_margin(vec2(10.0, 4.0));
        plate.show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.set_max_width(width);
                if is_problem {
                    widgets::icon(ui, icons::WARNING, ui.visuals().warn_fg_color);
                }
                ui.add(Label::new(text.chars().take(LONGEST).collect::<String>()).wrap());
            });
            if let Some(cx) = offer {
                ui.horizontal(|ui| {
                    cx.keep_ui(ui);
                    ui.weak("to list this seed's rooms and change them one by one");
                });
            }
        });
    });
    shown.response.rect.height()
}
