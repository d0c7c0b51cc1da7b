use egui::Ui;

use super::kinds;
use crate::document::edits::{references, rooms};
use crate::document::{Picked, Tool};
use crate::editor::Editor;
use crate::editor::commands::Command;
use crate::editor::widgets::{self, field};
use crate::grid::{Area, Cell, Size};
use crate::level::{DoorKind, Room, ShapeKind, Text};

pub fn form_ui(editor: &mut Editor, ui: &mut Ui, old: &Room) {
    let (mut room, size) = (old.clone(), editor.level().size());
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        for (command, label) in [
            (Command::Reroll, "Re-roll"),
            (Command::PinSeed, "Pin seed"),
            (Command::Freeze, "Freeze"),
            (Command::Duplicate, "Duplicate"),
        ] {
            editor.button_ui(ui, command, label);
        }
    });
    field(
        ui,
        "Name",
        "What people call it. Its id, and so its shape, stay.",
        |ui| {
            let mut name = room.name.clone().unwrap_or_default();
            if widgets::text(ui, "Room name", &mut name, &widgets::brief(&room.id)) {
                room.name = Some(name).filter(|name| !name.is_empty());
            }
        },
    );
    shape_ui(editor, ui, &mut room);
    place_ui(editor, ui, &mut room, size);
    field(
        ui,
        "Margin",
        "How many cells it keeps from other rooms.",
        |ui| widgets::number(ui, "Margin", &mut room.margin, 0..=Room::MAX_MARGIN),
    );
    field(
        ui,
        "Gate",
        "One kind for all of its doors, on every seed.",
        |ui| {
            let mut is_gated = room.gate.is_some();
            ui.checkbox(&mut is_gated, "On all its doors")
                .on_hover_text("Give every door of this room one kind.");
            room.gate = is_gated.then(|| room.gate.take().unwrap_or(DoorKind::Door));
            if let Some(gate) = &mut room.gate {
                ui.end_row();
                kinds::door_ui(ui, gate, 4, editor.level());
            }
        },
    );
    if let Some(seed) = &mut room.seed {
        field(
            ui,
            "Own seed",
            "It grows from this, whatever the level's seed is.",
            |ui| widgets::number(ui, "Room seed", seed, 0..=u32::MAX),
        );
    }
    if room != *old {
        editor.adjust("Change room", |level| rooms::put(level, room));
    }
    let id = field(
        ui,
        "Id",
        "What files know it by. Another id gives it another shape.",
        |ui| {
            widgets::whole_text(
                ui,
                "Room id",
                egui::Id::unique(("room", &old.id)),
                &old.id,
                ui.available_width() - 12.0,
            )
        },
    );
    if let Some(id) = id.map(Text::from) {
        let ids = [(old.id.clone(), id.clone())].into_iter().collect();
        if editor.edit("Change room id", |level| {
            references::change_ids(level, &ids)
        }) {
            editor.desk.picked = Picked::Room(id);
        }
    }
    ui.separator();
    if widgets::button(
        ui,
        "Delete room",
        "Take it out of the level, with the doors, markers and checks that name it.",
    ) {
        editor.delete_picked();
    }
}

fn shape_ui(editor: &mut Editor, ui: &mut Ui, room: &mut Room) {
    let shapes: Vec<_> = kinds::shapes().collect();
    let chosen = field(ui, "Shape", "How it gets its cells.", |ui| {
        widgets::list(
            ui,
            "Room shape",
            shapes.iter().position(|shape| shape.0 == room.shape.kind()),
            shapes.len(),
            |row| shapes[row].1.clone(),
        )
    });
    let size = editor.level().size();
    match chosen
        .map(|row| shapes[row].0)
        .filter(|&kind| kind != room.shape.kind())
    {
        Some(ShapeKind::Painted) => editor.run(Command::Freeze),
        Some(kind) => room.shape = room.shape.changed_to(kind, size),
        None => {}
    }
    for setting in room.shape.editing_mut().settings(size) {
        widgets::amount(ui, setting.label, setting.amount, setting.allowed);
    }
    if room.is_painted() {
        field(ui, "Cells", "The cells that it takes.", |ui| {
            let is_on =
                (editor.desk.tool, editor.desk.room_kind) == (Tool::Room, ShapeKind::Painted);
            let paint = ui.add(egui::Button::new("Paint its cells").selected(is_on));
            if paint
                .on_hover_text("Drag on the map to add cells. The right button takes them away.")
                .clicked()
            {
                editor.run(Command::Tool(Tool::Room));
                editor.desk.room_kind = if is_on {
                    ShapeKind::Cave
                } else {
                    ShapeKind::Painted
                };
            }
        });
    }
}

fn place_ui(editor: &mut Editor, ui: &mut Ui, room: &mut Room, size: Size) {
    field(
        ui,
        "Origin",
        "Where it starts. A room that floats draws its origin from the seed.",
        |ui| {
            if let Some(at) = &mut room.at {
                widgets::cell(ui, "Origin", at, size);
            }
            let (mut floats, can_float) = (room.at.is_none(), room.shape.about().can_float);
            if can_float
                && ui
                    .checkbox(&mut floats, "Floats")
                    .on_hover_text("Let each seed choose its origin.")
                    .changed()
            {
                let drawn = || {
                    editor.live.derived().and_then(|derived| {
                        let generated = &derived.report.generated;
                        generated
                            .built(generated.level.room_index(&room.id)?)
                            .origin
                    })
                };
                let origin: Cell = drawn().unwrap_or(size.area().centre());
                let nearby = Area::of(origin).grown(5).intersection(size.area());
                (room.at, room.within) = if floats {
                    (None, Some(nearby.into()))
                } else {
                    (Some(origin), None)
                };
            }
        },
    );
    if room.at.is_some() {
        return;
    }
    field(
        ui,
        "Within",
        "The rectangle that its origin is drawn from.",
        |ui| {
            if let Some(within) = &mut room.within {
                widgets::number(ui, "Within x", &mut within.0, 0..=size.width - 1);
                widgets::number(ui, "Within y", &mut within.1, 0..=size.height - 1);
                ui.weak("top left");
                ui.end_row();
                widgets::number(ui, "Within width", &mut within.2, 1..=size.width as u32);
                widgets::number(ui, "Within height", &mut within.3, 1..=size.height as u32);
                ui.weak("size");
                ui.end_row();
            }
            let drag = ui.add(egui::Button::new("Drag it out").selected(editor.desk.ranging));
            if drag.on_hover_text("Drag a rectangle on the map.").clicked() {
                editor.run(Command::Tool(Tool::Room));
                editor.desk.ranging = true;
            }
            if ui
                .add(egui::Button::new("Anywhere").selected(room.within.is_none()))
                .on_hover_text("Let it float over the whole map.")
                .clicked()
            {
                room.within = None;
            }
        },
    );
}
