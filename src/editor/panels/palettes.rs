//! What the paint tools and the marker tool put down, chosen by its picture.

use egui::{Align2, Atom, AtomExt, Color32, FontId, Painter, Rect, StrokeKind, Ui, Vec2, vec2};

use super::kinds;
use crate::editor::commands::{BrushCommand, Command, KitCommand, ViewContext};
use crate::editor::views::{markers, sign_colour};
use crate::editor::widgets::style::{CHALK, INK};
use crate::editor::widgets::{self, icons};
use hedgerow_art::theme::Sprite;
use hedgerow_core::level::{MarkerKind, Paint, PrefabCell};
use hedgerow_core::words::capitalised;
use hedgerow_document::document::{MarkerPlacing, Material};

const COLUMNS: usize = 3;
const SIDE: f32 = 30.0;

pub fn materials_ui(ui: &mut Ui, cx: &ViewContext) {
    widgets::caption(ui, "Paint");
    for paint in Paint::ALL
        .into_iter()
        .filter(|&paint| cx.can(Command::Brush(BrushCommand::Paint(paint))))
    {
        let swatch = row_ui(
            ui,
            cx,
            Command::Brush(BrushCommand::Paint(paint)),
            paint.name(),
        );
        paint_swatch(ui.painter(), cx, paint, swatch);
    }
    let swatch = row_ui(ui, cx, Command::Brush(BrushCommand::Ground), "Ground");
    if let Some(ground) = cx.kit().ground_index(&cx.tools().ground) {
        cx.sprites
            .paint_ground(ui.painter(), cx.kit().ground(ground), swatch);
    }
    if let Material::Ground(name) = &cx.tools().material {
        grounds_ui(ui, cx, name);
    }
    if cx.is_draft() {
        signs_ui(ui, cx);
    }
}

/// Returns the place for its swatch.
fn row_ui(ui: &mut Ui, cx: &ViewContext, command: Command, label: &str) -> Rect {
    let key = cx.keymap.first(ui.ctx(), command);
    let short_key = key.filter(|key| key.len() == 1).unwrap_or_default();
    let swatch_room = Atom::default().atom_size(Vec2::splat(16.0));
    let row = widgets::row(cx.is_on(command), (swatch_room, label), &short_key);
    let response = ui.add(
        row.min_size(vec2(0.0, 24.0))
            .wrap_mode(egui::TextWrapMode::Extend),
    );
    let middle = response.rect.left_center() + vec2(13.0, 0.0);
    cx.bind(response.accessible_name(command.entry().label), command);
    Rect::from_center_size(middle, Vec2::splat(18.0))
}

fn signs_ui(ui: &mut Ui, cx: &ViewContext) {
    let group = match cx.tools().material {
        Material::Sign(PrefabCell::Group(digit)) => Some(digit),
        _ => None,
    };
    for (sign, label) in [
        (PrefabCell::Socket, "Socket"),
        (PrefabCell::Either, "Either"),
        (PrefabCell::Group(1), "Variant"),
    ] {
        let swatch = row_ui(ui, cx, Command::Brush(BrushCommand::Sign(sign)), label);
        let shown = match (sign, group) {
            (PrefabCell::Group(_), Some(digit)) => PrefabCell::Group(digit),
            _ => sign,
        };
        ui.painter().rect_filled(swatch, 2, sign_colour(shown));
        ui.painter().text(
            swatch.center(),
            Align2::CENTER_CENTER,
            shown.letter(),
            FontId::proportional(13.0),
            INK,
        );
    }
    if let Some(mut digit) = group {
        ui.horizontal(|ui| {
            ui.weak("Number");
            if widgets::number(ui, "Variant's number", &mut digit, 1..=9) {
                cx.change_tools(move |tools| {
                    tools.material = Material::Sign(PrefabCell::Group(digit))
                });
            }
        });
    }
}

/// Squares in rows. Only those in view are drawn, so there can be any number.
fn squares_ui<T>(ui: &mut Ui, items: &[T], mut square_ui: impl FnMut(&mut Ui, &T)) {
    for row in items.chunks(COLUMNS) {
        if ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, Vec2::splat(SIDE))) {
            ui.horizontal(|ui| {
                for item in row {
                    square_ui(ui, item);
                }
            });
        } else {
            ui.allocate_space(Vec2::splat(SIDE));
        }
    }
}

fn grounds_ui(ui: &mut Ui, cx: &ViewContext, chosen: &str) {
    widgets::caption(ui, &widgets::brief(chosen));
    squares_ui(ui, cx.kit().grounds(), |ui, ground| {
        let name = capitalised(&widgets::brief(&ground.name));
        let response = widgets::area_button(ui, Vec2::splat(SIDE), &name, *ground.name == *chosen);
        cx.sprites
            .paint_ground(ui.painter(), ground, response.rect.shrink(3.0));
        let tip = if ground.blocks {
            format!("{name}, which blocks the way")
        } else {
            name
        };
        if response.on_hover_text(tip).clicked() {
            let name = ground.name.clone();
            cx.change_tools(move |tools| tools.take_ground(name));
        }
    });
}

pub fn markers_ui(ui: &mut Ui, cx: &ViewContext) {
    let mut placing = cx.tools().marker_placing;
    let placings = [
        (
            MarkerPlacing::OnCell,
            "On a cell",
            "It stays on one cell of its room, and goes where the room goes. Outside the rooms it stays on its cell of the map.",
        ),
        (
            MarkerPlacing::InRoom,
            "In a room",
            "Each seed puts it somewhere in the room.",
        ),
        (
            MarkerPlacing::InEachAlike,
            "In each alike",
            "Every room with the first tag of the one that you click gets one.",
        ),
    ];
    let offered = if cx.is_draft() { 2 } else { placings.len() };
    if widgets::choice(ui, &mut placing, placings.into_iter().take(offered)) {
        cx.change_tools(move |tools| tools.marker_placing = placing);
    }
    let chosen = &cx.tools().marker_kind;
    widgets::caption(ui, &kinds::marker_label(chosen, cx.kit()));
    let mut renamed = chosen.clone();
    kinds::marker_name_ui(ui, &mut renamed, cx.kit(), false);
    if renamed != *chosen {
        cx.change_tools(move |tools| tools.marker_kind = renamed);
    }
    squares_ui(
        ui,
        &kinds::marker_kinds(chosen, cx),
        |ui, kind: &MarkerKind| {
            let name = kinds::marker_label(kind, cx.kit());
            let response = widgets::area_button(ui, Vec2::splat(SIDE), &name, kind == chosen);
            markers::paint_kind(ui.painter(), cx, kind, response.rect.shrink(1.0));
            let tip = match cx.kit().type_of(kind) {
                Some(marker_type) if marker_type.solid => format!("{name}, which blocks the way"),
                Some(_) => name,
                None => format!("{name}\n{}", kinds::marker_tip(kind)),
            };
            if response.on_hover_text(tip).clicked() {
                let kind = kind.clone();
                cx.change_tools(move |tools| tools.marker_kind = kind);
            }
        },
    );
    cx.button_ui(ui, Command::Kit(KitCommand::NewMarkerType), "New type");
}

/// A theme draws Wall and Blank alike, so they get signs: dark bricks, and a pale die.
fn paint_swatch(painter: &Painter, cx: &ViewContext, paint: Paint, swatch: Rect) {
    let ground = |fill: Color32| {
        painter.rect(swatch, 0, fill, (1.0, INK), StrokeKind::Outside);
    };
    let art = |sprite: Sprite| {
        cx.sprites.paint(painter, sprite, swatch, Color32::WHITE);
    };
    match paint {
        Paint::Floor => {
            ground(Color32::GRAY);
            art(Sprite::Floor);
        }
        Paint::Wall => {
            ground(INK);
            paint_mortar(painter, swatch);
        }
        Paint::Tunnel => {
            ground(Color32::GRAY);
            art(Sprite::Grass);
            art(Sprite::MouthDown);
        }
        Paint::Blank => {
            ground(CHALK);
            icons::DICE.paint(painter, swatch.shrink(3.0), INK);
        }
    }
}

/// The joints of three courses of bricks.
fn paint_mortar(painter: &Painter, wall: Rect) {
    let (top, lower) = wall.split_top_bottom_at_fraction(1.0 / 3.0);
    let (middle, bottom) = lower.split_top_bottom_at_fraction(0.5);
    let mortar = (1.0, CHALK);
    painter.hline(wall.x_range(), middle.top(), mortar);
    painter.hline(wall.x_range(), middle.bottom(), mortar);
    for (course, along) in [(top, 0.5), (middle, 0.25), (middle, 0.75), (bottom, 0.5)] {
        painter.vline(wall.left() + along * wall.width(), course.y_range(), mortar);
    }
}
