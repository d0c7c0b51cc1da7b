//! The tiles of the picked rule: its variants, and the weight, flips and place of the one in hand.

use egui::{Align2, Rect, StrokeKind, Ui, Vec2, vec2};

use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, icons, style};
use hedgerow_art::rules::{Rule, Variant};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_document::document::theme::{ThemePick, tiles};

const SLOT: Vec2 = vec2(40.0, 40.0);
const SHARE_HEIGHT: f32 = 12.0;

/// The parts of a stamp that can lie on the rule's cell, in halves of its width and height.
const ANCHORS: [((i32, i32), &str); 9] = [
    ((0, 0), "Top left"),
    ((1, 0), "Top"),
    ((2, 0), "Top right"),
    ((0, 1), "Left"),
    ((1, 1), "Middle"),
    ((2, 1), "Right"),
    ((0, 2), "Bottom left"),
    ((1, 2), "Bottom"),
    ((2, 2), "Bottom right"),
];

/// `picked` is the place of the variant that the sheet replaces.
pub fn variants_ui(ui: &mut Ui, cx: &ViewContext, rule: &mut Rule, picked: usize) {
    let picked = picked.min(rule.variants.len());
    let total: u32 = rule.variants.iter().map(|variant| variant.weight).sum();
    let has_shares = rule.variants.len() > 1;
    let mut removed = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::ONE;
        for place in 0..=rule.variants.len() {
            let variant = rule.variants.get(place);
            let name = variant.map_or("Add a variant".to_owned(), |_| format!("Variant {}", place + 1));
            let slot = widgets::area_button(ui, SLOT + vec2(0.0, SHARE_HEIGHT * f32::from(has_shares)), &name, false);
            let picture = Rect::from_min_size(slot.rect.min, SLOT).shrink(4.0);
            let weak = ui.visuals().weak_text_color();
            match variant {
                Some(variant) if variant.tiles.is_empty() => {
                    widgets::paint_line(ui.painter(), picture, Align2::CENTER_CENTER, "bare", 11.0, weak);
                }
                Some(variant) => widgets::paint_stamp(ui.painter(), cx.theme().rule_tilesets(), &variant.tiles, picture),
                None => icons::PLUS.paint(ui.painter(), picture.shrink(8.0), weak),
            }
            if let Some(variant) = variant.filter(|_| has_shares) {
                let share = format!("{:.0}%", 100.0 * f64::from(variant.weight) / f64::from(total));
                widgets::paint_line(ui.painter(), slot.rect.shrink(2.0), Align2::CENTER_BOTTOM, &share, 10.5, weak);
            }
            if place == picked {
                ui.painter().rect_stroke(slot.rect, 4, (1.5, style::picked(ui)), StrokeKind::Inside);
            }
            let slot = slot.on_hover_text(match variant {
                Some(_) => "Click, and then click a tile or drag over a stamp on the sheet. Right-click removes it.",
                None => "Click, and then pick one more variant on the sheet. Shift-click there does the same.",
            });
            if slot.clicked() {
                cx.pick_in_theme(ThemePick::Rule { id: rule.id, variant: place });
            } else if slot.secondary_clicked() && variant.is_some() {
                removed = Some(place);
            }
        }
    });
    match rule.variants.get_mut(picked) {
        Some(variant) => removed = removed.or(variant_ui(ui, variant).then_some(picked)),
        None => {
            ui.horizontal(|ui| {
                ui.weak("Pick on the sheet, or");
                if widgets::button(ui, "Leave it bare", "Add a variant that draws nothing.") {
                    rule.variants.push(Variant {
                        weight: 1,
                        tiles: Vec::new(),
                    });
                }
            });
        }
    }
    if let Some(place) = removed {
        rule.variants.remove(place);
    }
}

/// Returns whether it is to be removed.
fn variant_ui(ui: &mut Ui, variant: &mut Variant) -> bool {
    let row = ui.horizontal(|ui| {
        ui.label("Weight")
            .on_hover_text("How often it is drawn, against the rule's other variants.");
        widgets::number(ui, "Weight", &mut variant.weight, 1..=100_000);
        if let Some(flips) = widgets::flip_buttons(ui) {
            tiles::flip(variant, flips);
        }
        widgets::small_icon_button(ui, icons::CROSS, "Remove this variant")
    });
    if variant.tiles.len() > 1 {
        widgets::field(
            ui,
            "Stands on",
            "The part of the stamp that lies on the rule's cell.",
            |ui| anchor_ui(ui, variant),
        );
    }
    row.inner
}

fn anchor_ui(ui: &mut Ui, variant: &mut Variant) {
    let places = || variant.tiles.iter().map(|(_, at)| *at);
    let whole = Area::around(places());
    // The middle of an even stamp is the tile before it, which keeps all tiles on the grid.
    let point = |(across, down): (i32, i32)| {
        let wanted = whole.origin().moved(
            (whole.width() - 1) * across / 2,
            (whole.height() - 1) * down / 2,
        );
        let column = places().map(|at| at.x).filter(|&x| x <= wanted.x).max();
        let row = places().map(|at| at.y).filter(|&y| y <= wanted.y).max();
        Cell::new(column.unwrap_or(0), row.unwrap_or(0))
    };
    let chosen = ANCHORS
        .iter()
        .position(|&(anchor, _)| point(anchor) == Cell::default());
    if let Some(row) = widgets::list(ui, "Stands on", chosen, ANCHORS.len(), |row| {
        ANCHORS[row].1.to_owned()
    }) {
        let anchor = point(ANCHORS[row].0);
        tiles::shift(variant, Cell::new(-anchor.x, -anchor.y));
    }
}
