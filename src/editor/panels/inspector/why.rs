//! How a cell came about, in words and a diagram of its neighbours.

use egui::{Align2, FontId, Rect, RichText, Sense, StrokeKind, Ui, Vec2, vec2};

use crate::analysis::explain;
use crate::document::Spot;
use crate::editor::style::{self, CHALK, GOLD, INK, SKY};
use crate::editor::{Editor, widgets};
use crate::grid::{Area, Cell};
use crate::layout::CellKind;
use crate::tiling::{Context, Quarter};
use crate::words::capitalised;

const TILE: f32 = 26.0;

fn quarter_of(spot: Spot) -> Quarter {
    Quarter::ALL[usize::from(spot.x.fract() >= 0.5) + 2 * usize::from(spot.y.fract() >= 0.5)]
}

pub fn answer_ui(editor: &mut Editor, ui: &mut Ui) {
    let spot = editor
        .desk
        .asked
        .or(editor.canvas.last_spot)
        .filter(|spot| editor.level().size().contains(spot.cell()));
    let (Some(spot), Some(timeline)) = (spot, editor.live.timeline()) else {
        return widgets::hint(
            ui,
            if spot.is_some() {
                "Tracing growth…"
            } else {
                "Point at a cell of the map."
            },
        );
    };
    let (answer, quarter) = (explain(&timeline, spot.cell()), quarter_of(spot));
    ui.horizontal_top(|ui| {
        diagram_ui(ui, &answer.context, quarter);
        ui.add_space(6.0);
        ui.vertical(|ui| {
            ui.strong(format!(
                "{} is {}",
                spot.cell(),
                answer.context.kind().name()
            ));
            if let Some(position) = answer.position
                && widgets::button(
                    ui,
                    "Rewind to this step",
                    "Show growth at the moment when this cell was taken or dug.",
                )
            {
                editor.rewind_to(position);
            }
            if editor.desk.asked.is_none() {
                let key = editor.keymap.first(
                    &editor.ctx,
                    crate::editor::commands::Command::Tool(crate::document::Tool::Why),
                );
                let tool = key.map_or_else(
                    || "the Why tool".to_owned(),
                    |key| format!("the Why tool ({key})"),
                );
                widgets::hint(ui, &format!("Click with {tool} to keep a cell."));
            } else if widgets::button(ui, "Follow the pointer", "Let go of this cell.") {
                editor.desk.asked = None;
            }
        });
    });
    for (heading, text) in &answer.lines {
        ui.horizontal_top(|ui| {
            let is_pointed = *heading == quarter.name();
            let (name, _) = ui.allocate_exact_size(vec2(48.0, 14.0), Sense::hover());
            let colour = if is_pointed {
                ui.visuals().strong_text_color()
            } else {
                ui.visuals().weak_text_color()
            };
            ui.painter().text(
                name.min,
                Align2::LEFT_TOP,
                capitalised(heading),
                FontId::proportional(12.0),
                colour,
            );
            ui.add(
                egui::Label::new(if is_pointed {
                    RichText::new(text).strong()
                } else {
                    RichText::new(text)
                })
                .wrap(),
            );
        });
    }
}

/// The quarter that is pointed at is gold, and the three neighbours that choose its sprite are framed.
fn diagram_ui(ui: &mut Ui, context: &Context, quarter: Quarter) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(3.0 * TILE), Sense::hover());
    response.on_hover_text(
        "The cell and its neighbours: # wall, = tunnel, . floor. The framed ones choose the marked quarter's sprite.",
    );
    let (painter, (dx, dy)) = (ui.painter(), quarter.outward());
    let tile = |at: Cell| {
        Rect::from_center_size(
            rect.center() + TILE * vec2(at.x as f32, at.y as f32),
            Vec2::splat(TILE - 2.0),
        )
    };
    for at in Area::of(Cell::default()).grown(1).cells() {
        let kind = context.at(at.x, at.y);
        let (fill, ink) = [(0xc4c4ba, INK), (0x35603a, CHALK), (0x8a5a2c, CHALK)][kind as usize];
        painter.rect_filled(tile(at), 2, style::rgb(fill));
        painter.text(
            tile(at).center(),
            Align2::CENTER_CENTER,
            char::from(kind.paint().letter()),
            FontId::monospace(13.0),
            ink,
        );
    }
    let middle = tile(Cell::default());
    if context.kind() == CellKind::Floor {
        painter.rect_stroke(middle, 2, (2.0, GOLD), StrokeKind::Inside);
        return;
    }
    for at in [(dx, 0), (0, dy), (dx, dy)] {
        painter.rect_stroke(tile(at.into()), 2, (2.0, SKY), StrokeKind::Inside);
    }
    let corner = middle.center() + middle.size() / 2.0 * vec2(dx as f32, dy as f32);
    painter.rect_filled(Rect::from_two_pos(middle.center(), corner), 1, GOLD);
}
