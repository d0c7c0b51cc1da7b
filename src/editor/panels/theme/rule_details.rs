//! The fields of a rule that are seldom needed.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Button, Slider, Ui};

use super::pattern::values;
use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, field};
use hedgerow_art::rules::{
    Checker, DoorDemand, DoorPart, DoorSort, Noise, Outside, Rule, Rulebook,
};
use hedgerow_core::grid::Side;

pub const PIXELS: RangeInclusive<i32> = -512..=512;

const KINDS: [(DoorSort, &str); 7] = [
    (DoorSort::Archway, "Archway"),
    (DoorSort::Door, "Door"),
    (DoorSort::Secret, "Secret"),
    (DoorSort::Locked, "Locked"),
    (DoorSort::SmallLock, "Small lock"),
    (DoorSort::OneWay, "One-way"),
    (DoorSort::Shortcut, "Shortcut"),
];
const SIDES: [(Side, &str); 4] = [
    (Side::Up, "Above"),
    (Side::Down, "Below"),
    (Side::Left, "Left"),
    (Side::Right, "Right"),
];
const PARTS: [(DoorPart, &str); 4] = [
    (DoorPart::Whole, "Narrow"),
    (DoorPart::First, "First"),
    (DoorPart::Middle, "Middle"),
    (DoorPart::Last, "Last"),
];

/// Which doors a rule is for, as far as that sets it apart from the rules for other doors.
pub fn door_words(door: &DoorDemand) -> String {
    fn only<'a, T: PartialEq>(chosen: &[T], all: &[(T, &'a str)]) -> Option<&'a str> {
        let (_, label) = all
            .iter()
            .find(|(option, _)| chosen == std::slice::from_ref(option))?;
        Some(label)
    }
    let state = door
        .open
        .map(|is_open| if is_open { "open" } else { "shut" });
    let kind = KINDS
        .iter()
        .find(|(kind, _)| door.kinds.first() == Some(kind))
        .map(|&(_, label)| label);
    let is_sideways = !door.sides.is_empty()
        && door
            .sides
            .iter()
            .all(|side| matches!(side, Side::Left | Side::Right));
    let words = [
        only(&door.parts, &PARTS),
        state,
        kind.or(Some("door")),
        is_sideways.then_some("at side"),
    ];
    Vec::from_iter(words.into_iter().flatten())
        .join(" ")
        .to_lowercase()
}

/// A slider in hundredths for a share from 0 to 1.
pub fn share_ui(ui: &mut Ui, share: &mut f64) {
    ui.spacing_mut().slider_width = (ui.available_width() - 64.0).clamp(40.0, 160.0);
    let mut percent = (*share * 100.0).round() as u32;
    if ui
        .add(Slider::new(&mut percent, 0..=100).suffix("%"))
        .changed()
    {
        *share = f64::from(percent) / 100.0;
    }
}

pub fn pair_ui<T: Numeric>(
    ui: &mut Ui,
    name: &str,
    tip: &str,
    (across, down): &mut (T, T),
    range: RangeInclusive<T>,
) {
    field(ui, name, tip, |ui| {
        for (way, value) in [("across", across), ("down", down)] {
            widgets::number(ui, &format!("{name} {way}"), value, range.clone());
            ui.weak(way);
        }
    });
}

pub fn details_ui(ui: &mut Ui, cx: &ViewContext, book: &Rulebook, rule: &mut Rule) {
    ui.checkbox(&mut rule.stops, "Stop the later rules of its layer")
        .on_hover_text("Without this, later rules draw beneath it on the same cell.");
    door_ui(ui, &mut rule.door);
    noise_ui(ui, &mut rule.noise);
    pair_ui(
        ui,
        "Every",
        "It draws only in every so many columns and rows.",
        &mut rule.every,
        1..=4096,
    );
    if rule.every != (1, 1) {
        pair_ui(
            ui,
            "From",
            "The column and the row to count from.",
            &mut rule.start,
            -4096..=4096,
        );
        field(
            ui,
            "Staggered",
            "Every other band is shifted by a cell, as bricks are.",
            |ui| {
                let options = [
                    (Checker::None, "No", "All bands are in line."),
                    (Checker::Horizontal, "Rows", "Every other row is shifted."),
                    (
                        Checker::Vertical,
                        "Columns",
                        "Every other column is shifted.",
                    ),
                ];
                widgets::choice(ui, &mut rule.checker, options);
            },
        );
    }
    pair_ui(
        ui,
        "Offset",
        "How far its tiles are moved, in pixels.",
        &mut rule.offset,
        PIXELS,
    );
    field(
        ui,
        "Scatter",
        "How far they are moved further by chance, in pixels.",
        |ui| {
            for (way, (least, most)) in ["across", "down"].into_iter().zip(&mut rule.scatter) {
                if widgets::number(ui, &format!("Least scatter {way}"), least, PIXELS) {
                    *most = (*most).max(*least);
                }
                ui.weak("to");
                if widgets::number(ui, &format!("Most scatter {way}"), most, PIXELS) {
                    *least = (*least).min(*most);
                }
                ui.weak(way);
                ui.end_row();
            }
        },
    );
    field(ui, "Opacity", "Of its tiles.", |ui| {
        share_ui(ui, &mut rule.alpha)
    });
    field(
        ui,
        "Off the map",
        "What its pattern finds past the edge of the map.",
        |ui| {
            let mut options = vec![
                (Outside::Repeat, "The nearest cell".to_owned()),
                (Outside::Fail, "No match".to_owned()),
            ];
            options.extend(
                values(cx, book)
                    .into_iter()
                    .map(|(value, label)| (Outside::Value(value), label)),
            );
            if let Some(outside) = widgets::named(ui, "Off the map", &rule.outside, &options) {
                rule.outside = outside;
            }
        },
    );
}

/// A tick that gives a rule some fields, or takes them away.
fn optional_ui<'a, T>(
    ui: &mut Ui,
    (label, tip): (&str, &str),
    value: &'a mut Option<T>,
    first: T,
) -> Option<&'a mut T> {
    let mut is_on = value.is_some();
    if ui.checkbox(&mut is_on, label).on_hover_text(tip).changed() {
        *value = is_on.then_some(first);
    }
    value.as_mut()
}

fn door_ui(ui: &mut Ui, door: &mut Option<DoorDemand>) {
    let words = (
        "Only at doors",
        "It draws on the corridor's cell at a door, in the place of the door's own art.",
    );
    let Some(door) = optional_ui(ui, words, door, DoorDemand::default()) else {
        return;
    };
    some_of_ui(ui, "Kinds", "The kinds of door.", &mut door.kinds, &KINDS);
    some_of_ui(
        ui,
        "Room is",
        "The side of the cell that the door and its room are on.",
        &mut door.sides,
        &SIDES,
    );
    some_of_ui(
        ui,
        "Parts",
        "The cells of a wide door count rightwards or downwards.",
        &mut door.parts,
        &PARTS,
    );
    field(ui, "State", "Play opens and shuts doors.", |ui| {
        let options = [
            (None, "Either", "Both."),
            (Some(false), "Shut", "While it is shut."),
            (Some(true), "Open", "While it is open."),
        ];
        widgets::choice(ui, &mut door.open, options);
    });
}

/// Buttons of which any number are down. With none, all count.
fn some_of_ui<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    tip: &str,
    chosen: &mut Vec<T>,
    all: &[(T, &str)],
) {
    field(ui, name, tip, |ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
        for &(option, label) in all {
            let is_on = chosen.contains(&option);
            let button = Button::selectable(is_on, label).wrap_mode(egui::TextWrapMode::Extend);
            if ui
                .add(button)
                .on_hover_text("With none chosen, all count.")
                .clicked()
            {
                chosen.retain(|other| *other != option);
                chosen.extend((!is_on).then_some(option));
            }
        }
    });
}

fn noise_ui(ui: &mut Ui, noise: &mut Option<Noise>) {
    let words = (
        "Only in patches",
        "Noise keeps it to patches, which cover half of the map.",
    );
    let Some(noise) = optional_ui(
        ui,
        words,
        noise,
        Noise {
            seed: 0,
            scale: 0.2,
            octaves: 2,
        },
    ) else {
        return;
    };
    field(ui, "Patch size", "About so many cells across.", |ui| {
        let mut cells = 1.0 / noise.scale;
        if ui
            .add(widgets::drag(&mut cells, 0.5..=500.0).max_decimals(1))
            .accessible_name("Patch size")
            .changed()
        {
            noise.scale = 1.0 / cells;
        }
    });
    field(
        ui,
        "Roughness",
        "How ragged the edges of the patches are.",
        |ui| widgets::number(ui, "Roughness", &mut noise.octaves, 1..=8),
    );
    field(
        ui,
        "Patch seed",
        "Rules with the same seed and size have the same patches.",
        |ui| widgets::number(ui, "Patch seed", &mut noise.seed, 0..=u32::MAX),
    );
}
