//! How a cell came about, in words and a diagram of its neighbours.

use egui::{Align2, FontId, Label, Painter, Rect, RichText, Sense, StrokeKind, Ui, Vec2, vec2};

use crate::editor::commands::{Action, Command, ViewContext};
use crate::editor::panels::tile_rules;
use crate::editor::widgets;
use crate::editor::widgets::style::{CHALK, GOLD, INK, SKY, rgb};
use hedgerow_art::tiling::explain;
use hedgerow_art::tiling::{Context, Quarter};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::CellKind;
use hedgerow_core::words::capitalised;
use hedgerow_document::document::theme::ThemePick;
use hedgerow_document::document::{MapPoint, Tool};

const TILE: f32 = 26.0;

/// Answers for the cell that the Why tool keeps, or else for `last_spot`.
pub fn answer_ui(ui: &mut Ui, cx: &ViewContext, last_spot: Option<MapPoint>) {
    let asked = cx.tools().asked.or(last_spot);
    let Some(spot) = asked.filter(|spot| cx.level().size().contains(spot.cell())) else {
        widgets::hint(ui, "Point at a cell of the map.");
        return;
    };
    let Some(timeline) = cx.open.live.newest_timeline() else {
        widgets::hint(ui, "Tracing growth…");
        return;
    };
    let answer = explain(&timeline, spot.cell());
    let quarter = quarter_of(spot);
    ui.horizontal_top(|ui| {
        if cx.theme().draws_map_in_sprites() {
            diagram_ui(
                ui,
                &Context::of(&timeline.generated.layout, answer.cell),
                quarter,
            );
            ui.add_space(6.0);
        }
        ui.vertical(|ui| {
            let kind = answer.kind;
            ui.strong(format!("{} is {}", spot.cell(), kind.name()));
            if let Some(position) = answer.position {
                rewind_ui(ui, cx, position);
            }
            keeping_ui(ui, cx);
        });
    });
    if cx.theme().rules.is_some() {
        tile_rules::drawn_by_ui(ui, cx, spot.cell());
        let tip = "Choose another tile for all cells like this one, in the theme's tab.";
        if widgets::button(ui, "Mend this cell…", tip) {
            cx.pick_in_theme(ThemePick::cell(spot.cell()));
        }
        ui.separator();
    }
    // Quarters and flowers say nothing of a map that rules have drawn.
    let is_of_sprites =
        |heading: &str| heading == "flower" || Quarter::ALL.iter().any(|own| own.name() == heading);
    let has_sprites = cx.theme().draws_map_in_sprites();
    for (heading, text) in answer
        .lines
        .iter()
        .filter(|(heading, _)| has_sprites || !is_of_sprites(heading))
    {
        let is_pointed = *heading == quarter.name();
        ui.horizontal_top(|ui| line_ui(ui, heading, text, is_pointed));
    }
}

fn quarter_of(spot: MapPoint) -> Quarter {
    let half = |along: f32| if along.fract() < 0.5 { -1 } else { 1 };
    let outward = (half(spot.x), half(spot.y));
    Quarter::ALL
        .into_iter()
        .find(|quarter| quarter.outward() == outward)
        .expect("each corner of a cell has a quarter")
}

fn rewind_ui(ui: &mut Ui, cx: &ViewContext, position: usize) {
    let tip = "Show growth at the moment when this cell was taken or dug.";
    if widgets::button(ui, "Rewind to this step", tip) {
        cx.send(Action::RewindTo(position));
    }
}

/// Lets go of the cell that is kept, or says how to keep one.
fn keeping_ui(ui: &mut Ui, cx: &ViewContext) {
    if cx.tools().asked.is_none() {
        let tool = match cx.keymap.first(ui.ctx(), Command::Tool(Tool::Why)) {
            Some(key) => format!("the Why tool ({key})"),
            None => "the Why tool".to_owned(),
        };
        widgets::hint(ui, &format!("Click with {tool} to keep a cell."));
    } else if widgets::button(ui, "Follow the pointer", "Let go of this cell.") {
        cx.change_tools(|tools| tools.asked = None);
    }
}

fn line_ui(ui: &mut Ui, heading: &str, text: &str, is_pointed: bool) {
    let mut text = RichText::new(text);
    let mut heading_colour = ui.visuals().weak_text_color();
    if is_pointed {
        text = text.strong();
        heading_colour = ui.visuals().strong_text_color();
    }
    let (margin, _) = ui.allocate_exact_size(vec2(48.0, 14.0), Sense::hover());
    ui.painter().text(
        margin.min,
        Align2::LEFT_TOP,
        capitalised(heading),
        FontId::proportional(12.0),
        heading_colour,
    );
    ui.add(Label::new(text).wrap());
}

/// The quarter that is pointed at is gold, and the three neighbours that choose its sprite are
/// framed.
fn diagram_ui(ui: &mut Ui, context: &Context, quarter: Quarter) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(3.0 * TILE), Sense::hover());
    response.on_hover_text(
        "The cell and its neighbours: # wall, = tunnel, . floor. The framed ones choose the marked quarter's sprite.",
    );
    let painter = ui.painter();
    let tile = |at: Cell| {
        let centre = rect.center() + TILE * vec2(at.x as f32, at.y as f32);
        Rect::from_center_size(centre, Vec2::splat(TILE - 2.0))
    };
    for at in Area::of(Cell::default()).grown(1).cells() {
        paint_tile(painter, tile(at), context.at(at.x, at.y));
    }
    let middle = tile(Cell::default());
    if context.kind() == CellKind::Floor {
        painter.rect_stroke(middle, 2, (2.0, GOLD), StrokeKind::Inside);
        return;
    }
    let (dx, dy) = quarter.outward();
    for at in [Cell::new(dx, 0), Cell::new(0, dy), Cell::new(dx, dy)] {
        painter.rect_stroke(tile(at), 2, (2.0, SKY), StrokeKind::Inside);
    }
    let corner = middle.center() + middle.size() / 2.0 * vec2(dx as f32, dy as f32);
    painter.rect_filled(Rect::from_two_pos(middle.center(), corner), 1, GOLD);
}

fn paint_tile(painter: &Painter, tile: Rect, kind: CellKind) {
    let (fill, ink) = match kind {
        CellKind::Floor => (rgb(0xc4c4ba), INK),
        CellKind::Wall => (rgb(0x35603a), CHALK),
        CellKind::Tunnel => (rgb(0x8a5a2c), CHALK),
    };
    painter.rect_filled(tile, 2, fill);
    let letter = char::from(kind.paint().letter());
    let font = FontId::monospace(13.0);
    painter.text(tile.center(), Align2::CENTER_CENTER, letter, font, ink);
}
