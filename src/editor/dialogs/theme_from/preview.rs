//! The level drawn with the new theme, over the changes that are offered with it.

use egui::{Label, RichText, Sense, Ui, vec2};

use super::attempt::{Made, Request};
use crate::editor::widgets;
use hedgerow_core::words::{capitalised, count, listing};

pub fn made_ui(ui: &mut Ui, made: &Made, request: &mut Request, height: f32) {
    let book = &made.theme.theme.book;
    let rows = 1
        + usize::from(!made.floors.is_empty())
        + usize::from(made.offer.wall_thickness.is_some())
        + usize::from(!made.offer.grounds.is_empty());
    let size = vec2(ui.available_width(), height - 26.0 * rows as f32);
    let (room, _) = ui.allocate_exact_size(size, Sense::hover());
    widgets::picture(ui, room, None, false);
    widgets::picture(ui, room, Some(&made.preview), false);
    let layers = listing(
        book.layers
            .iter()
            .map(|layer| widgets::brief(&layer.look.name)),
    );
    let rules = count(book.rules().count(), "rule");
    let mut summary = format!("{rules} in {layers}.");
    if made.is_of_a_sample {
        summary += " Shown on a sample, since the level has no floor.";
    }
    // The dialog shows the reading's first part, and its notes on rules, grounds and thickness, in its own way.
    let is_shown = |note: &&str| {
        note.contains("wall_thickness")
            || note.starts_with("grounds = ")
            || note.starts_with(&rules)
    };
    for note in made
        .theme
        .reading
        .split("; ")
        .skip(1)
        .filter(|note| !is_shown(note))
    {
        summary += &format!(" {}.", capitalised(note));
    }
    widgets::line(ui, RichText::new(summary).weak());
    let tick_ui = |ui: &mut Ui, is_declined: &mut bool, label: String, tip: &str| {
        *is_declined ^= ui
            .checkbox(&mut !*is_declined, label)
            .on_hover_text(tip)
            .changed();
    };
    if let Some((across, down)) = made.offer.wall_thickness {
        ui.horizontal(|ui| {
            let label = format!("Make the level's walls {across} across and {down} down");
            tick_ui(
                ui,
                &mut request.keeps_own_walls,
                label,
                "These tiles cannot draw a thinner wall. Rooms may move.",
            );
            if made.breaks_level {
                let text = RichText::new("This seed then fails. It may need a larger map.");
                ui.add(Label::new(text.color(ui.visuals().warn_fg_color)).truncate());
            }
        });
    }
    if !made.floors.is_empty() {
        let names = widgets::brief(&listing(made.floors.iter().map(|ground| &ground.name)));
        let tip =
            "These grounds keep their built-in art otherwise. The theme's tab can give them tiles.";
        tick_ui(
            ui,
            &mut request.keeps_floors,
            format!("Draw {names} as its floor"),
            tip,
        );
    }
    if !made.offer.grounds.is_empty() {
        let names = widgets::brief(&listing(
            made.offer.grounds.iter().map(|ground| &ground.name),
        ));
        tick_ui(
            ui,
            &mut request.leaves_grounds,
            format!("Take its grounds: {names}"),
            "They join the level's kit, to paint with.",
        );
    }
}
