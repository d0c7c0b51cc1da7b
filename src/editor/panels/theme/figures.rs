//! The player, the markers of every level and the level's own marker types, each of which can be a tile.

use egui::{Align2, Color32, Painter, Rect, StrokeKind, Ui, Vec2, vec2};

use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, style};
use hedgerow_art::rules::Rulebook;
use hedgerow_art::theme::Sprite;
use hedgerow_core::level::{MarkerKind, Text};
use hedgerow_core::words::capitalised;
use hedgerow_document::document::theme::ThemePick;
use hedgerow_document::document::theme::tiles::{self, FIGURES};
use hedgerow_document::open_level::OpenTheme;

const SLOT: Vec2 = vec2(76.0, 58.0);
const PICTURE: f32 = 32.0;

fn is_built_in(name: &str) -> bool {
    FIGURES.iter().any(|(own, _)| *own == name)
}

pub fn label_of(name: &str) -> String {
    match FIGURES.iter().find(|(own, _)| *own == name) {
        Some((_, label)) => (*label).to_owned(),
        None => capitalised(&widgets::brief(name).replace('_', " ")),
    }
}

pub fn built_in_ui(ui: &mut Ui, cx: &ViewContext, theme: &OpenTheme) {
    widgets::hint(ui, "Click one, and then its tile on the sheet.");
    ui.spacing_mut().item_spacing = Vec2::splat(3.0);
    ui.horizontal_wrapped(|ui| {
        for (name, _) in FIGURES {
            slot_ui(ui, cx, theme, &name.into());
        }
    });
}

pub fn marker_types_ui(ui: &mut Ui, cx: &ViewContext, theme: &OpenTheme) {
    // A type that brings a picture of its own is drawn with that in every theme.
    let types = cx
        .kit()
        .marker_types()
        .iter()
        .filter(|own| own.picture.is_none());
    let mut names: Vec<&Text> = types.map(|own| &own.name).collect();
    names.retain(|name| !is_built_in(name));
    // What the level and its tables ask for is mostly enemies and loot, and the rest mostly furniture.
    let of_tables = cx.kit().tables().iter().flat_map(|table| &table.entries);
    let listed = cx.level().graph.markers.iter().map(|marker| &marker.kind);
    let asked = Vec::from_iter(
        listed
            .chain(of_tables.map(|entry| &entry.kind))
            .filter_map(MarkerKind::name),
    );
    let (first, others): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|name| asked.contains(name));
    for (caption, names) in [("The level's markers", first), ("Marker types", others)] {
        if !names.is_empty() {
            widgets::caption(ui, caption);
            ui.horizontal_wrapped(|ui| {
                for name in names {
                    slot_ui(ui, cx, theme, name);
                }
            });
        }
    }
}

/// A button with a name, which picks something to give a tile to. Its picture is for the caller to paint.
pub struct Slot {
    pub painter: Painter,
    pub picture: Rect,
}

impl Slot {
    pub fn ui(
        ui: &mut Ui,
        cx: &ViewContext,
        theme: &OpenTheme,
        label: &str,
        is_set: bool,
        pick: ThemePick,
    ) -> Self {
        let button = widgets::area_button(ui, SLOT, label, false);
        let (painter, rect) = (ui.painter_at(button.rect), button.rect);
        let colour = if is_set {
            ui.visuals().strong_text_color()
        } else {
            ui.visuals().weak_text_color()
        };
        widgets::paint_line(
            &painter,
            rect.shrink(3.0),
            Align2::CENTER_BOTTOM,
            label,
            11.5,
            colour,
        );
        if *theme.picked() == pick {
            painter.rect_stroke(rect, 4, (1.5, style::picked(ui)), StrokeKind::Inside);
        }
        if button
            .on_hover_text(format!(
                "{label}. Click, and then pick its tile on the sheet."
            ))
            .clicked()
        {
            cx.pick_in_theme(pick);
        }
        let middle = rect.center_top() + vec2(0.0, 5.0 + PICTURE / 2.0);
        Self {
            painter,
            picture: Rect::from_center_size(middle, Vec2::splat(PICTURE)),
        }
    }
}

fn slot_ui(ui: &mut Ui, cx: &ViewContext, theme: &OpenTheme, name: &Text) {
    let own = theme
        .book()
        .figures
        .get(name)
        .and_then(|tiles| tiles.first());
    let Slot { painter, picture } = Slot::ui(
        ui,
        cx,
        theme,
        &label_of(name),
        own.is_some(),
        ThemePick::Figure(name.clone()),
    );
    // What is still the base theme's is faint.
    let faint = Color32::WHITE.gamma_multiply(0.55);
    let sprite = Sprite::themed()
        .find(|sprite| [sprite.name(), sprite.name().trim_end_matches("_down")].contains(&&**name));
    match (own, sprite.filter(|_| is_built_in(name))) {
        (Some(tile), _) => widgets::paint_tile(&painter, cx.theme().rule_tilesets(), tile, picture),
        (None, Some(Sprite::Key)) => cx.sprites.paint(&painter, Sprite::NamedKey, picture, faint),
        (None, Some(sprite)) => cx.sprites.paint(&painter, sprite, picture, faint),
        (None, None) => cx.sprites.paint_kind(
            &painter,
            &MarkerKind::Custom(name.clone()),
            &[],
            picture,
            faint,
        ),
    }
}

pub fn form_ui(ui: &mut Ui, cx: &ViewContext, book: &Rulebook, name: &Text) {
    ui.strong(label_of(name));
    widgets::hint(
        ui,
        "Click its tile on the sheet. Shift-click adds a variant.",
    );
    let Some(old) = book.figures.get(name) else {
        return;
    };
    ui.horizontal_wrapped(|ui| {
        for tile in old {
            let (room, _) = ui.allocate_exact_size(Vec2::splat(PICTURE), egui::Sense::hover());
            widgets::paint_tile(ui.painter(), cx.theme().rule_tilesets(), tile, room);
        }
    });
    ui.horizontal(|ui| {
        let mut new = widgets::flip_buttons(ui)
            .map(|flips| old.iter().map(|tile| tile.flipped(flips)).collect());
        if widgets::button(ui, "Use no tile", "It is drawn as the base theme draws it.") {
            new = Some(Vec::new());
        }
        if let Some(new) = new {
            let name = name.clone();
            cx.edit_rules("Change a figure", move |book, _| {
                tiles::set_figure(book, &name, new)
            });
        }
    });
}
