//! The panel at the left: the tools, and the settings of the one in hand.

use egui::{
    Align, Atom, AtomExt, Color32, Layout, Painter, Rect, ScrollArea, StrokeKind, Ui, Vec2, vec2,
};

use super::kinds::{self, NewName};
use super::shape_form;
use crate::document::{Tool, Tools, Turn};
use crate::editor::commands::{Command, ViewContext};
use crate::editor::widgets;
use crate::editor::widgets::icons::{self, Icon};
use crate::editor::widgets::style::{CHALK, INK};
use crate::level::Paint;
use crate::theme::Sprite;

const SIDE: f32 = 30.0;
const TOOLS: [(Command, Icon); 12] = [
    (Command::Tool(Tool::Brush), icons::BRUSH),
    (Command::Tool(Tool::Eraser), icons::ERASER),
    (Command::Tool(Tool::Line), icons::LINE),
    (Command::Tool(Tool::Shape), icons::SHAPE),
    (Command::Tool(Tool::Fill), icons::FILL),
    (Command::Tool(Tool::Pick), icons::PICK),
    (Command::Tool(Tool::Select), icons::SELECT),
    (Command::Tool(Tool::Wand), icons::WAND),
    (Command::Tool(Tool::Why), icons::WHY),
    (Command::Tool(Tool::Room), icons::ROOM),
    (Command::Tool(Tool::Door), icons::DOOR),
    (Command::Tool(Tool::Marker), icons::MARKER),
];
const MIRRORS: [(Command, Icon); 2] = [
    (Command::MirrorLeftRight, icons::LEFT_RIGHT),
    (Command::MirrorTopBottom, icons::TOP_BOTTOM),
];
const TURNS: [(Command, Icon); 3] = [
    (Command::Turn(Turn::LEFT_RIGHT), icons::LEFT_RIGHT),
    (Command::Turn(Turn::TOP_BOTTOM), icons::TOP_BOTTOM),
    (Command::Turn(Turn::CLOCKWISE), icons::ROTATE),
];

pub fn panel_ui(ui: &mut Ui, cx: &ViewContext) {
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for row in TOOLS.chunks(3) {
            icons_ui(ui, cx, row);
        }
        ui.separator();
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            settings_ui(ui, cx);
        });
    });
}

fn settings_ui(ui: &mut Ui, cx: &ViewContext) {
    match cx.tools().tool {
        Tool::Select | Tool::Wand => selection_ui(ui, cx),
        Tool::Room => room_ui(ui, cx),
        Tool::Door => door_ui(ui, cx),
        Tool::Marker => marker_ui(ui, cx),
        Tool::Why => widgets::hint(ui, "Point at a cell for the answer. Click to keep it."),
        Tool::Brush | Tool::Eraser | Tool::Line | Tool::Shape | Tool::Fill | Tool::Pick => {
            painting_ui(ui, cx);
        }
    }
}

fn icons_ui(ui: &mut Ui, cx: &ViewContext, commands: &[(Command, Icon)]) {
    ui.horizontal(|ui| {
        for &(command, icon) in commands {
            cx.icon_ui(ui, command, icon, SIDE);
        }
    });
}

fn painting_ui(ui: &mut Ui, cx: &ViewContext) {
    let tool = cx.tools().tool;
    widgets::caption(ui, "Paint");
    for paint in Paint::ALL {
        paint_row_ui(ui, cx, paint);
    }
    if tool == Tool::Shape {
        figure_ui(ui, cx);
    }
    if !matches!(tool, Tool::Fill | Tool::Pick) {
        brush_ui(ui, cx);
    }
    widgets::caption(ui, "Mirror");
    icons_ui(ui, cx, &MIRRORS);
}

fn paint_row_ui(ui: &mut Ui, cx: &ViewContext, paint: Paint) {
    let command = Command::Paint(paint);
    let key = cx.keymap.first(ui.ctx(), command);
    let short_key = key.filter(|key| key.len() == 1).unwrap_or_default();
    let swatch_room = Atom::default().atom_size(Vec2::splat(18.0));
    let row = widgets::row(cx.is_on(command), (swatch_room, paint.name()), &short_key);
    let response = ui.add(row.min_size(vec2(0.0, 26.0)));
    let middle = response.rect.left_center() + vec2(14.0, 0.0);
    let swatch = Rect::from_center_size(middle, Vec2::splat(20.0));
    paint_swatch(ui.painter(), cx, paint, swatch);
    cx.bind(response.accessible_name(command.entry().label), command);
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

fn figure_ui(ui: &mut Ui, cx: &ViewContext) {
    widgets::caption(ui, "Shape");
    let mut is_ellipse = cx.tools().figure.ellipse;
    let figures = [
        (false, "Rectangle", "Draw rectangles."),
        (true, "Ellipse", "Draw ellipses."),
    ];
    if widgets::choice(ui, &mut is_ellipse, figures) {
        cx.change_tools(move |tools| tools.figure.ellipse = is_ellipse);
    }
    let mut is_outline = cx.tools().figure.outline;
    let switch = ui
        .checkbox(&mut is_outline, "Outline")
        .on_hover_text("Draw only the rim, as thick as the brush.");
    if switch.changed() {
        cx.change_tools(move |tools| tools.figure.outline = is_outline);
    }
}

fn brush_ui(ui: &mut Ui, cx: &ViewContext) {
    widgets::caption(ui, "Brush size");
    ui.horizontal(|ui| {
        cx.icon_ui(ui, Command::Smaller, icons::MINUS, 22.0);
        let mut brush = cx.tools().brush;
        if widgets::number(ui, "Brush size", &mut brush, 1..=Tools::MAX_BRUSH) {
            cx.change_tools(move |tools| tools.brush = brush);
        }
        cx.icon_ui(ui, Command::Larger, icons::PLUS, 22.0);
    });
}

fn selection_ui(ui: &mut Ui, cx: &ViewContext) {
    widgets::caption(ui, "Selection");
    icons_ui(ui, cx, &TURNS);
    cx.button_ui(ui, Command::Cut, "Cut");
    cx.button_ui(ui, Command::Copy, "Copy");
    cx.button_ui(ui, Command::Paste, "Paste");
    cx.button_ui(ui, Command::Delete, "Clear");
    cx.button_ui(ui, Command::Crop, "Crop map");
}

fn room_ui(ui: &mut Ui, cx: &ViewContext) {
    widgets::caption(ui, "New room");
    let mut kind = cx.tools().room_kind;
    if widgets::choice(ui, &mut kind, kinds::shapes()) {
        cx.change_tools(move |tools| tools.room_kind = kind);
    }
    if shape_form::is_painted_by_hand(kind) {
        brush_ui(ui, cx);
    }
    ui.add_space(4.0);
    cx.button_ui(ui, Command::Scatter, "Scatter…");
}

fn door_ui(ui: &mut Ui, cx: &ViewContext) {
    widgets::caption(ui, "New door");
    let mut kind = cx.tools().door_kind.clone();
    if kinds::door_ui(ui, &mut kind, cx.level(), NewName::Waits) {
        cx.change_tools(move |tools| tools.door_kind = kind);
    }
    widgets::hint(
        ui,
        "Click a bare border to add one. Click a door to edit it on the right.",
    );
}

fn marker_ui(ui: &mut Ui, cx: &ViewContext) {
    widgets::caption(ui, "New marker");
    let mut kind = cx.tools().marker_kind.clone();
    if kinds::marker_ui(ui, &mut kind, cx.level(), NewName::Waits) {
        cx.change_tools(move |tools| tools.marker_kind = kind);
    }
    widgets::caption(ui, "Place");
    let mut is_in_room = cx.tools().marker_in_room;
    if widgets::choice(ui, &mut is_in_room, kinds::PLACES) {
        cx.change_tools(move |tools| tools.marker_in_room = is_in_room);
    }
}
