//! The rows of a form that say how something changes from floor to floor of a run.

use egui::Ui;

use super::{drag, field, number};
use hedgerow_core::level::{Amount, Depths, MAX_DEPTH, PerDepth};

/// What something has when it is first kept to some depths.
pub fn from_the_second_depth() -> Depths {
    Depths::try_from(Amount {
        min: 2,
        max: MAX_DEPTH,
    })
    .unwrap_or_default()
}

pub fn depths(ui: &mut Ui, depths: &mut Depths) {
    field(
        ui,
        "Depths",
        "The floors of a run that have it. The first is 1.",
        |ui| {
            let mut is_limited = *depths != Depths::ALL;
            let switch = ui.checkbox(&mut is_limited, "Only at some depths");
            if switch
                .on_hover_text("Leave it out of the other floors.")
                .changed()
            {
                *depths = if is_limited {
                    from_the_second_depth()
                } else {
                    Depths::ALL
                };
            }
            if is_limited {
                ui.end_row();
                range_ui(ui, depths);
            }
        },
    );
}

fn range_ui(ui: &mut Ui, depths: &mut Depths) {
    let mut range = depths.range();
    if number(ui, "First depth", &mut range.min, 1..=MAX_DEPTH) {
        // From the first to the end would be every depth, and the row would fold away under the hand that is setting it.
        let is_every_depth = range == Depths::ALL.range();
        range.max = if is_every_depth {
            1
        } else {
            range.max.max(range.min)
        };
    }
    ui.weak("to");
    let last = drag(&mut range.max, 1..=MAX_DEPTH).custom_formatter(|depth, _| {
        if depth >= MAX_DEPTH.into() {
            "the end".to_owned()
        } else {
            format!("{depth:.0}")
        }
    });
    let last = last.custom_parser(|typed| Some(typed.trim().parse().unwrap_or(MAX_DEPTH.into())));
    ui.add(last)
        .accessible_name("Last depth")
        .on_hover_text("Last depth: click and type. Without a number it goes on to the end.");
    range.min = range.min.min(range.max);
    *depths = Depths::try_from(range).unwrap_or(*depths);
}

pub fn per_depth(ui: &mut Ui, per_depth: &mut PerDepth) {
    field(
        ui,
        "Per depth",
        "What each floor past the first adds. The sum is rounded down.",
        |ui| {
            let mut added = f64::from(*per_depth);
            let input = drag(&mut added, -1000.0..=1000.0)
                .speed(0.05)
                .custom_formatter(|added, _| {
                    PerDepth::try_from(added).unwrap_or_default().to_string()
                });
            let response = ui.add(input).accessible_name("Added per depth");
            if response
                .on_hover_text("Added per depth: drag, or click and type")
                .changed()
            {
                *per_depth = PerDepth::try_from(added).unwrap_or(*per_depth);
            }
            ui.weak("more");
        },
    );
}
