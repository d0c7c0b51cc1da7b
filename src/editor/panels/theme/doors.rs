//! A table of doors, each of which takes its tiles from the sheet.

use egui::{Align2, Rect, StrokeKind, Ui, Vec2, vec2};

use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, style};
use hedgerow_art::rules::{Rule, Rulebook};
use hedgerow_document::document::theme::ThemePick;
use hedgerow_document::document::theme::doors::{self, DoorLook, DoorSlot};
use hedgerow_document::open_level::OpenTheme;

const TILE: f32 = 32.0;
const MARGIN: f32 = 4.0;
const LABEL_WIDTH: f32 = 60.0;

#[derive(Default)]
pub struct DoorsPage {
    shows_sideways: bool,
}

fn look_name(look: DoorLook) -> &'static str {
    match look {
        DoorLook::Shut => "Shut",
        DoorLook::Open => "Open",
        DoorLook::Locked => "Locked",
        DoorLook::Archway => "Archway",
    }
}

fn slot_name(slot: DoorSlot) -> String {
    let width = if slot.is_wide { "Wide" } else { "Narrow" };
    let noun = if slot.look == DoorLook::Archway {
        ""
    } else {
        " door"
    };
    let wall = if slot.is_sideways {
        " in a side wall"
    } else {
        ""
    };
    format!(
        "{width} {}{noun}{wall}",
        look_name(slot.look).to_lowercase()
    )
}

impl DoorsPage {
    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext, theme: &OpenTheme) {
        widgets::hint(
            ui,
            "Click the tile of each door on the sheet. Their rules are made for you.",
        );
        table_ui(ui, cx, theme, false);
        let tip = "These are the doors above, turned, until you give them tiles of their own.";
        if widgets::fold(ui, "In side walls", tip, &mut self.shows_sideways) {
            table_ui(ui, cx, theme, true);
        }
    }
}

fn table_ui(ui: &mut Ui, cx: &ViewContext, theme: &OpenTheme, is_sideways: bool) {
    ui.horizontal(|ui| {
        for (width, heading) in [
            (LABEL_WIDTH, ""),
            (TILE + 2.0 * MARGIN, "Narrow"),
            (TILE, "Wide"),
        ] {
            widgets::column(ui, width, |ui| ui.weak(heading));
        }
    });
    for look in DoorLook::ALL {
        ui.horizontal(|ui| {
            ui.set_height(TILE + 2.0 * MARGIN);
            widgets::column(ui, LABEL_WIDTH, |ui| ui.label(look_name(look)));
            for is_wide in [false, true] {
                slot_ui(
                    ui,
                    cx,
                    theme,
                    DoorSlot {
                        look,
                        is_wide,
                        is_sideways,
                    },
                );
            }
        });
    }
}

fn slot_ui(ui: &mut Ui, cx: &ViewContext, theme: &OpenTheme, slot: DoorSlot) {
    let size = vec2(if slot.is_wide { 3.0 * TILE } else { TILE }, TILE) + Vec2::splat(2.0 * MARGIN);
    let name = slot_name(slot);
    let button = widgets::area_button(ui, size, &name, false);
    let inside = button.rect.shrink(MARGIN);
    ui.painter()
        .rect_filled(inside, 2, ui.visuals().extreme_bg_color);
    let rules = slot.rules(theme.book());
    let is_bare = |rules: &Vec<&Rule>| rules.iter().all(|rule| rule.tiles().next().is_none());
    let word = match &rules {
        None => "?",
        Some(rules) if is_bare(rules) => "bare",
        Some(_) => "",
    };
    widgets::paint_line(
        ui.painter(),
        inside,
        Align2::CENTER_CENTER,
        word,
        12.0,
        ui.visuals().weak_text_color(),
    );
    let variants = rules
        .iter()
        .flatten()
        .filter_map(|rule| rule.variants.first());
    for (place, variant) in variants.enumerate() {
        let rect = Rect::from_min_size(
            inside.min + vec2(place as f32 * TILE, 0.0),
            Vec2::splat(TILE),
        );
        widgets::paint_stamp(
            ui.painter(),
            cx.theme().rule_tilesets(),
            &variant.tiles,
            rect,
        );
    }
    if *theme.picked() == ThemePick::Door(slot) {
        ui.painter()
            .rect_stroke(button.rect, 4, (1.5, style::picked(ui)), StrokeKind::Inside);
    }
    if button
        .on_hover_text(format!(
            "{name}. Click, and then pick its tiles on the sheet."
        ))
        .clicked()
    {
        cx.pick_in_theme(ThemePick::Door(slot));
    }
}

pub fn form_ui(ui: &mut Ui, cx: &ViewContext, book: &Rulebook, slot: DoorSlot) {
    ui.strong(slot_name(slot));
    widgets::hint(
        ui,
        match (slot.is_wide, slot.is_sideways) {
            (false, _) => "Click its tile on the sheet.",
            (true, false) => {
                "Click its left tile on the sheet, or drag over all two or three of its tiles."
            }
            (true, true) => "Drag over its two or three tiles on the sheet, from the top down.",
        },
    );
    let Some(rules) = slot.rules(book) else {
        return;
    };
    ui.horizontal(|ui| {
        if widgets::button(
            ui,
            "Open its rule",
            "Give it variants, flips, or a pattern.",
        ) {
            cx.pick_in_theme(ThemePick::rule(rules[0].id));
        }
        if slot.has_own_rules(book)
            && widgets::button(
                ui,
                "Remove its rules",
                "It is drawn as it was without them.",
            )
        {
            cx.edit_rules("Remove a door", move |book, _| doors::clear(book, slot));
        }
    });
}
