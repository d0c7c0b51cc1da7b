//! The Tile tool's settings at the left, and its sheet at the right.

use egui::{Sense, Ui, vec2};

use crate::editor::commands::{Command, LevelCommand, ViewContext};
use crate::editor::widgets::icons::{self, Icon};
use crate::editor::widgets::{self, SheetPicker};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::Tile;
use hedgerow_document::document::{TileMode, TileShape, TileStamp};

/// Four buttons fill the width of the tools' panel.
const SIDE: f32 = 22.0;
const STAMP_HEIGHT: f32 = 56.0;

const MODES: [(TileMode, Icon, &str, &str); 4] = [
    (
        TileMode::Paint,
        icons::TILE,
        "Paint tiles",
        "Put the chosen tiles into the layer.",
    ),
    (
        TileMode::Erase,
        icons::ERASER,
        "Erase tiles",
        "Take away your own tile, or else what a rule or a prefab drew. The right button always does.",
    ),
    (
        TileMode::Restore,
        icons::UNDO,
        "Restore tiles",
        "Take back what you painted or erased, so that rules and prefabs draw there again.",
    ),
    (
        TileMode::Pick,
        icons::PICK,
        "Pick a tile",
        "Take the uppermost tile of a cell, and go to its layer. Alt-click always does.",
    ),
];
const SHAPES: [(TileShape, Icon, &str, &str); 4] = [
    (
        TileShape::Brush,
        icons::BRUSH,
        "Tiles by brush",
        "Drag freely. Shift-click draws a line from the last point.",
    ),
    (
        TileShape::Line,
        icons::LINE,
        "Tiles in a line",
        "Drag out a line.",
    ),
    (
        TileShape::Figure,
        icons::SHAPE,
        "Tiles in a shape",
        "Drag out a rectangle or an ellipse.",
    ),
    (
        TileShape::Fill,
        icons::FILL,
        "Fill with tiles",
        "Fill a room, the walls, the selection, or connected cells of one tile.",
    ),
];

/// A row of buttons of which one is down. Gives the one that is clicked.
fn switches_ui<T: Copy + PartialEq>(
    ui: &mut Ui,
    value: T,
    options: [(T, Icon, &str, &str); 4],
) -> Option<T> {
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 0.0;
        for (option, icon, name, tip) in options {
            let button = widgets::icon_button(ui, icon, name, SIDE, option == value);
            if button.on_hover_text(format!("{name}. {tip}")).clicked() {
                clicked = Some(option);
            }
        }
    });
    clicked
}

pub fn modes_ui(ui: &mut Ui, cx: &ViewContext) {
    let tiles = &cx.tools().tiles;
    let current = MODES.iter().find(|(mode, ..)| *mode == tiles.mode);
    widgets::caption(ui, current.map_or("", |(_, _, name, _)| name));
    if let Some(mode) = switches_ui(ui, tiles.mode, MODES) {
        cx.change_tools(move |tools| tools.tiles.mode = mode);
    }
    if tiles.mode != TileMode::Pick
        && let Some(shape) = switches_ui(ui, tiles.shape, SHAPES)
    {
        cx.change_tools(move |tools| tools.tiles.shape = shape);
    }
}

/// The stamp in hand, as it would lie on the map.
pub fn stamp_ui(ui: &mut Ui, cx: &ViewContext) {
    let tiles = &cx.tools().tiles;
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), STAMP_HEIGHT), Sense::hover());
    response
        .on_hover_text("What you paint with. Drag across the sheet for a stamp of several tiles.");
    let tilesets = tiles.tilesets();
    let in_pixels = |(tile, at): &(Tile, Cell)| {
        let set = tilesets.iter().find(|set| set.tileset.name == tile.set)?;
        Some((
            tile.clone(),
            Cell::new(at.x * set.cell_px as i32, at.y * set.cell_height_px as i32),
        ))
    };
    let parts = Vec::from_iter(tiles.stamp.0.iter().filter_map(in_pixels));
    widgets::paint_stamp(ui.painter(), &tilesets, &parts, room.shrink(2.0));
}

pub fn belonging_ui(ui: &mut Ui, cx: &ViewContext) {
    let mut follows_rooms = cx.tools().tiles.follows_rooms;
    let tip = "A tile in a room or on its walls goes where the room goes, and shows on every seed that gives the room the same cells. Without this, and in corridors and the rock, it stays on its cell of the map.";
    if ui
        .checkbox(&mut follows_rooms, "With room")
        .on_hover_text(tip)
        .changed()
    {
        cx.change_tools(move |tools| tools.tiles.follows_rooms = follows_rooms);
    }
}

pub fn sheet_ui(ui: &mut Ui, cx: &ViewContext, picker: &mut SheetPicker) {
    let tiles = &cx.tools().tiles;
    let tilesets = tiles.tilesets();
    if tilesets.is_empty() {
        widgets::hint(
            ui,
            "This level has no tiles to paint with, since its theme has no tileset. Choose the castle theme under Settings, or make a theme of your own tiles.",
        );
        cx.button_ui(
            ui,
            Command::Level(LevelCommand::ThemeFromMap),
            "Theme from a map…",
        );
        return;
    }
    let marked = Vec::from_iter(tiles.stamp.0.iter().map(|(tile, _)| tile.clone()));
    if let Some(choice) = picker.ui(ui, &tilesets, &marked) {
        cx.change_tools(move |tools| {
            tools.tiles.stamp = TileStamp(choice.tiles);
            tools.tiles.mode = TileMode::Paint;
        });
    }
}
