//! Offers to give a level the walls and the grounds that its theme was drawn for.

use egui::{Label, Ui};

use crate::editor::commands::{Action, ThemeAction, ViewContext};
use crate::editor::widgets::{self, icons};
use hedgerow_core::words::listing;
use hedgerow_document::document::theme::fit::ThemeFit;

/// Takes no space while the level fits its theme, or cannot be changed from here.
pub fn offers_ui(ui: &mut Ui, cx: &ViewContext) {
    let can_change = cx.open.drafted().is_none()
        && cx
            .open
            .open_theme
            .is_none_or(|theme| theme.has_open_level());
    let Some(program) = cx.theme().rules.as_ref().filter(|_| can_change) else {
        return;
    };
    let ThemeFit {
        wall_thickness,
        grounds,
    } = ThemeFit::between(cx.level(), cx.kit(), program.book());
    if let Some((across, down)) = wall_thickness {
        let text = format!("The theme's tiles are for walls {across} across and {down} down.");
        let fit = ThemeFit {
            wall_thickness,
            ..ThemeFit::default()
        };
        offer_ui(
            ui,
            cx,
            text,
            (
                "Use its walls",
                "Set the level's walls to that. Rooms may move.",
            ),
            fit,
        );
    }
    if !grounds.is_empty() {
        let names = widgets::brief(&listing(grounds.iter().map(|ground| &ground.name)));
        let text = format!("The theme draws grounds that the level lacks: {names}.");
        let fit = ThemeFit {
            grounds,
            ..ThemeFit::default()
        };
        offer_ui(
            ui,
            cx,
            text,
            (
                "Take its grounds",
                "Add them to the level's kit, to paint with.",
            ),
            fit,
        );
    }
}

fn offer_ui(
    ui: &mut Ui,
    cx: &ViewContext,
    text: String,
    (label, tip): (&str, &str),
    fit: ThemeFit,
) {
    ui.horizontal_wrapped(|ui| {
        widgets::icon(ui, icons::WHY, ui.visuals().warn_fg_color);
        ui.add(Label::new(text).wrap());
        let button = egui::Button::new(label).wrap_mode(egui::TextWrapMode::Extend);
        if ui.add(button).on_hover_text(tip).clicked() {
            cx.send(Action::Theme(ThemeAction::FitLevel(fit)));
        }
    });
}
