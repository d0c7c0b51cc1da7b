//! The tools, and the settings of the one in hand.

use egui::{Color32, Rect, ScrollArea, Ui, Vec2, vec2};

use super::inspector::kinds;
use crate::document::{Desk, Tool, Turn};
use crate::editor::commands::Command;
use crate::editor::icons::{self, Icon};
use crate::editor::{Editor, style, widgets};
use crate::level::{Paint, ShapeKind};
use crate::theme::Sprite;

const SIDE: f32 = 30.0;
const TOOLS: [(Tool, Icon); 12] = [
    (Tool::Brush, icons::BRUSH),
    (Tool::Eraser, icons::ERASER),
    (Tool::Line, icons::LINE),
    (Tool::Shape, icons::SHAPE),
    (Tool::Fill, icons::FILL),
    (Tool::Pick, icons::PICK),
    (Tool::Select, icons::SELECT),
    (Tool::Wand, icons::WAND),
    (Tool::Why, icons::WHY),
    (Tool::Room, icons::ROOM),
    (Tool::Door, icons::DOOR),
    (Tool::Marker, icons::MARKER),
];

pub fn panel_ui(editor: &mut Editor, ui: &mut Ui) {
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for row in TOOLS.chunks(3) {
            icons_ui(
                editor,
                ui,
                row.iter().map(|&(tool, icon)| (Command::Tool(tool), icon)),
            );
        }
        ui.separator();
        ui.with_layout(
            egui::Layout::top_down_justified(egui::Align::Min),
            |ui| match editor.desk.tool {
                Tool::Select | Tool::Wand => selection_ui(editor, ui),
                Tool::Room => room_ui(editor, ui),
                Tool::Door => {
                    widgets::caption(ui, "New door");
                    kinds::door_ui(ui, &mut editor.desk.door_kind, 5, editor.document.level());
                    widgets::hint(
                        ui,
                        "Click a bare border to add one. Click a door to edit it on the right.",
                    );
                }
                Tool::Marker => marker_ui(editor, ui),
                Tool::Why => widgets::hint(ui, "Point at a cell for the answer. Click to keep it."),
                _ => paint_ui(editor, ui),
            },
        );
    });
}

fn icons_ui(editor: &mut Editor, ui: &mut Ui, commands: impl IntoIterator<Item = (Command, Icon)>) {
    ui.horizontal(|ui| {
        commands
            .into_iter()
            .for_each(|(command, icon)| editor.icon_ui(ui, command, icon, SIDE))
    });
}

fn paint_ui(editor: &mut Editor, ui: &mut Ui) {
    widgets::caption(ui, "Paint");
    for paint in Paint::ALL {
        let command = Command::Paint(paint);
        let key = editor
            .keymap
            .first(&editor.ctx, command)
            .filter(|key| key.len() == 1)
            .unwrap_or_default();
        let room = egui::AtomExt::atom_size(egui::Atom::default(), Vec2::splat(18.0));
        let response = ui.add(
            widgets::row(editor.desk.paint == paint, (room, paint.name()), &key)
                .min_size(vec2(0.0, 26.0)),
        );
        let swatch = Rect::from_center_size(
            response.rect.left_center() + vec2(14.0, 0.0),
            Vec2::splat(20.0),
        );
        let sprites: &[Sprite] = match paint {
            Paint::Floor => &[Sprite::Floor],
            Paint::Wall => &[Sprite::Grass, Sprite::HintWall],
            Paint::Tunnel => &[Sprite::Grass, Sprite::MouthDown],
            Paint::Blank => &[Sprite::Grass],
        };
        ui.painter().rect(
            swatch,
            0,
            Color32::GRAY,
            (1.0, style::INK),
            egui::StrokeKind::Outside,
        );
        sprites.iter().for_each(|&sprite| {
            editor
                .canvas
                .sprites
                .paint(ui.painter(), sprite, swatch, Color32::WHITE)
        });
        editor.bind(response.accessible_name(command.entry().label), command);
    }
    if editor.desk.tool == Tool::Shape {
        widgets::caption(ui, "Shape");
        let figure = &mut editor.desk.figure;
        widgets::choice(
            ui,
            &mut figure.ellipse,
            [
                (false, "Rectangle", "Draw rectangles."),
                (true, "Ellipse", "Draw ellipses."),
            ],
        );
        ui.checkbox(&mut figure.outline, "Outline")
            .on_hover_text("Draw only the rim, as thick as the brush.");
    }
    if !matches!(editor.desk.tool, Tool::Fill | Tool::Pick) {
        brush_ui(editor, ui);
    }
    widgets::caption(ui, "Mirror");
    icons_ui(
        editor,
        ui,
        [
            (Command::MirrorLeftRight, icons::LEFT_RIGHT),
            (Command::MirrorTopBottom, icons::TOP_BOTTOM),
        ],
    );
}

fn brush_ui(editor: &mut Editor, ui: &mut Ui) {
    widgets::caption(ui, "Brush size");
    ui.horizontal(|ui| {
        editor.icon_ui(ui, Command::Smaller, icons::MINUS, 22.0);
        widgets::number(
            ui,
            "Brush size",
            &mut editor.desk.brush,
            1..=Desk::MAX_BRUSH,
        );
        editor.icon_ui(ui, Command::Larger, icons::PLUS, 22.0);
    });
}

fn selection_ui(editor: &mut Editor, ui: &mut Ui) {
    widgets::caption(ui, "Selection");
    let turns = [
        (Turn::LEFT_RIGHT, icons::LEFT_RIGHT),
        (Turn::TOP_BOTTOM, icons::TOP_BOTTOM),
        (Turn::CLOCKWISE, icons::ROTATE),
    ];
    icons_ui(
        editor,
        ui,
        turns.map(|(turn, icon)| (Command::Turn(turn), icon)),
    );
    for (command, label) in [
        (Command::Cut, "Cut"),
        (Command::Copy, "Copy"),
        (Command::Paste, "Paste"),
        (Command::Delete, "Clear"),
        (Command::Crop, "Crop map"),
    ] {
        editor.button_ui(ui, command, label);
    }
}

fn room_ui(editor: &mut Editor, ui: &mut Ui) {
    widgets::caption(ui, "New room");
    widgets::choice(ui, &mut editor.desk.room_kind, kinds::shapes());
    if editor.desk.room_kind == ShapeKind::Painted {
        brush_ui(editor, ui);
    }
    ui.add_space(4.0);
    editor.button_ui(ui, Command::Scatter, "Scatter…");
}

fn marker_ui(editor: &mut Editor, ui: &mut Ui) {
    widgets::caption(ui, "New marker");
    kinds::marker_ui(ui, &mut editor.desk.marker_kind, editor.document.level());
    widgets::caption(ui, "Place");
    widgets::choice(ui, &mut editor.desk.marker_in_room, kinds::PLACES);
}
