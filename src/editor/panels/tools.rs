//! The panel at the left: the tools, and the settings of the one in hand.

use egui::{Align, Layout, ScrollArea, Ui, vec2};

use super::kinds::{self, NewName};
use super::{palettes, shape_form, tile_tool};
use crate::editor::commands::{
    BrushCommand, Command, EditCommand, KitCommand, LevelCommand, RoomCommand, ViewContext,
};
use crate::editor::widgets;
use crate::editor::widgets::icons::{self, Icon};
use hedgerow_core::level::{MarkerShape, ShapeKind};
use hedgerow_document::document::{Snap, TileMode, TileShape, Tool, Tools, Turn};

const SIDE: f32 = 30.0;
const TOOLS: [(Command, Icon); 16] = [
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
    (Command::Tool(Tool::Link), icons::LINK),
    (Command::Tool(Tool::Door), icons::DOOR),
    (Command::Tool(Tool::Marker), icons::MARKER),
    (Command::Tool(Tool::Zone), icons::ZONE),
    (Command::Tool(Tool::Wire), icons::WIRE),
    (Command::Tool(Tool::Tile), icons::TILE),
];
const MIRRORS: [(Command, Icon); 2] = [
    (
        Command::Brush(BrushCommand::MirrorLeftRight),
        icons::LEFT_RIGHT,
    ),
    (
        Command::Brush(BrushCommand::MirrorTopBottom),
        icons::TOP_BOTTOM,
    ),
];
const TURNS: [(Command, Icon); 3] = [
    (
        Command::Edit(EditCommand::Turn(Turn::LEFT_RIGHT)),
        icons::LEFT_RIGHT,
    ),
    (
        Command::Edit(EditCommand::Turn(Turn::TOP_BOTTOM)),
        icons::TOP_BOTTOM,
    ),
    (
        Command::Edit(EditCommand::Turn(Turn::CLOCKWISE)),
        icons::ROTATE,
    ),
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
        Tool::Tile => tile_ui(ui, cx),
        Tool::Room => room_ui(ui, cx),
        Tool::Link => link_ui(ui, cx),
        Tool::Door => door_ui(ui, cx),
        Tool::Marker => palettes::markers_ui(ui, cx),
        Tool::Zone => zone_ui(ui, cx),
        Tool::Wire => widgets::hint(
            ui,
            "Drag from a marker to a door, and the marker opens it. Drag to a marker or a room to refer to that.",
        ),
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
    palettes::materials_ui(ui, cx);
    if tool == Tool::Shape {
        figure_ui(ui, cx);
    }
    if !matches!(tool, Tool::Fill | Tool::Pick) {
        brush_ui(ui, cx);
    }
    widgets::caption(ui, "Mirror");
    icons_ui(ui, cx, &MIRRORS);
}

fn tile_ui(ui: &mut Ui, cx: &ViewContext) {
    let tiles = &cx.tools().tiles;
    tile_tool::modes_ui(ui, cx);
    if tiles.mode == TileMode::Pick {
        return;
    }
    let paints = tiles.mode == TileMode::Paint;
    if paints && tiles.has_stamp() {
        tile_tool::stamp_ui(ui, cx);
        icons_ui(ui, cx, &TURNS);
    }
    if !cx.is_draft() && tiles.mode != TileMode::Restore {
        tile_tool::belonging_ui(ui, cx);
    }
    if tiles.shape == TileShape::Figure {
        figure_ui(ui, cx);
    }
    if tiles.shape != TileShape::Fill && !(paints && tiles.stamp.0.len() > 1) {
        brush_ui(ui, cx);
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
        cx.icon_ui(
            ui,
            Command::Brush(BrushCommand::Smaller),
            icons::MINUS,
            22.0,
        );
        let mut brush = cx.tools().brush;
        if widgets::number(ui, "Brush size", &mut brush, 1..=Tools::MAX_BRUSH) {
            cx.change_tools(move |tools| tools.brush = brush);
        }
        cx.icon_ui(ui, Command::Brush(BrushCommand::Larger), icons::PLUS, 22.0);
    });
}

fn selection_ui(ui: &mut Ui, cx: &ViewContext) {
    widgets::caption(ui, "Selection");
    icons_ui(ui, cx, &TURNS);
    cx.button_ui(ui, Command::Edit(EditCommand::Cut), "Cut");
    cx.button_ui(ui, Command::Edit(EditCommand::Copy), "Copy");
    cx.button_ui(ui, Command::Edit(EditCommand::Paste), "Paste");
    cx.button_ui(ui, Command::Edit(EditCommand::Delete), "Clear");
    cx.button_ui(ui, Command::Level(LevelCommand::Crop), "Crop map");
    if !cx.is_draft() {
        ui.add_space(4.0);
        cx.button_ui(ui, Command::Room(RoomCommand::Keep), "Keep rooms");
        cx.button_ui(ui, Command::Room(RoomCommand::Float), "Let float");
        cx.button_ui(ui, Command::Kit(KitCommand::MakePrefab), "Make prefab");
    }
}

fn room_ui(ui: &mut Ui, cx: &ViewContext) {
    widgets::caption(ui, "When dragging");
    let mut holds = cx.tools().holds_other_rooms;
    let tip = "Keep all other rooms where this seed has them when you drag one. Without this, the floating rooms are laid out anew round it.";
    if ui
        .checkbox(&mut holds, "Others stay")
        .on_hover_text(tip)
        .changed()
    {
        cx.change_tools(move |tools| tools.holds_other_rooms = holds);
    }
    widgets::caption(ui, "New room");
    let mut kind = cx.tools().room_kind;
    if widgets::choice(
        ui,
        &mut kind,
        kinds::shapes().filter(|(kind, ..)| is_offered(cx, *kind)),
    ) {
        cx.change_tools(move |tools| tools.room_kind = kind);
    }
    prefab_ui(ui, cx, kind);
    if shape_form::is_painted_by_hand(kind) {
        brush_ui(ui, cx);
    }
    ui.add_space(4.0);
    cx.button_ui(ui, Command::Level(LevelCommand::Scatter), "Scatter…");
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

fn zone_ui(ui: &mut Ui, cx: &ViewContext) {
    widgets::caption(ui, "New shape");
    let tools = cx.tools();
    let mut shape = tools.zone_shape;
    let shapes = [
        (
            MarkerShape::Path,
            "Path",
            "An open line, such as a patrol. Click for each point.",
        ),
        (MarkerShape::Rect, "Rectangle", "A zone. Drag it out."),
        (
            MarkerShape::Ellipse,
            "Ellipse",
            "A round zone. Drag it out.",
        ),
        (
            MarkerShape::Polygon,
            "Polygon",
            "A zone. Click for each corner.",
        ),
    ];
    if widgets::choice(ui, &mut shape, shapes) {
        // This ends a line that is being drawn.
        cx.run(Command::Tool(Tool::Zone));
        cx.change_tools(move |tools| tools.zone_shape = shape);
    }
    widgets::caption(ui, "Class");
    let mut class = tools.zone_class().clone();
    if widgets::text(ui, "Class of the new shape", &mut class, "None") {
        cx.change_tools(move |tools| tools.classes[usize::from(shape.is_zone())] = class);
    }
    widgets::caption(ui, "Snap to");
    let mut snap = tools.snap;
    let snaps = [
        (
            Snap::Cells,
            "Cells",
            "Paths go through their middles, and zones round them.",
        ),
        (Snap::Halves, "Half cells", "Middles, sides and corners."),
        (
            Snap::Fine,
            "Sixteenths",
            "Sixteenths of a cell, which are the pixels of most art.",
        ),
    ];
    if widgets::choice(ui, &mut snap, snaps) {
        cx.change_tools(move |tools| tools.snap = snap);
    }
}

fn link_ui(ui: &mut Ui, cx: &ViewContext) {
    widgets::caption(ui, "New room");
    let mut kind = cx.tools().linked_kind;
    let shapes =
        kinds::shapes().filter(|(kind, ..)| kind.about().can_float && is_offered(cx, *kind));
    if widgets::choice(ui, &mut kind, shapes) {
        cx.change_tools(move |tools| tools.linked_kind = kind);
    }
    prefab_ui(ui, cx, kind);
}

fn is_offered(cx: &ViewContext, kind: ShapeKind) -> bool {
    kind != ShapeKind::Prefab || !cx.kit().prefabs().is_empty()
}

/// Which prefab a new room is, if it is one.
fn prefab_ui(ui: &mut Ui, cx: &ViewContext, kind: ShapeKind) {
    if kind != ShapeKind::Prefab {
        return;
    }
    let shape = cx.tools().shape_of(kind, cx.kit());
    if let Some(name) = shape
        .prefab_name()
        .and_then(|name| widgets::prefab(ui, name, cx.kit()))
    {
        cx.change_tools(move |tools| tools.prefab = name);
    }
}
