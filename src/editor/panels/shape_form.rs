//! All that the panels know of particular shapes of room.
//!
//! A shape gives its own tooltip and numbers, so it needs a line in [`fields_ui`] only for an
//! input that is not a number.

use egui::{Button, Ui};

use crate::editor::commands::{Command, RoomCommand, ViewContext};
use crate::editor::widgets::{self, field};
use hedgerow_core::level::{Shape, ShapeKind, Text};
use hedgerow_core::words::capitalised;
use hedgerow_document::document::Tool;

/// Whether its cells come from the brush.
pub fn is_painted_by_hand(kind: ShapeKind) -> bool {
    kind == ShapeKind::Painted
}

/// The rows of the picked room's form that set its shape.
pub fn form_ui(ui: &mut Ui, cx: &ViewContext, shape: &mut Shape, tags: &[Text]) {
    let tip = "How it gets its cells.";
    let clicked = field(ui, "Shape", tip, |ui| kind_ui(ui, cx, shape.kind()));
    if let Some(kind) = clicked
        && kind != shape.kind()
    {
        if is_painted_by_hand(kind) {
            cx.run(Command::Room(RoomCommand::Freeze));
        } else if kind == ShapeKind::Prefab {
            let offered = widgets::prefab_names(cx.kit());
            let of_its_tag = offered.iter().find(|(name, _)| tags.contains(name));
            match of_its_tag.or(offered.first()) {
                Some((name, _)) => *shape = Shape::prefab(name.clone()),
                None => cx.warn(
                    "The kit has no prefab yet. Use Make prefab, or choose a kit in Settings.",
                ),
            }
        } else if kind == ShapeKind::Pattern {
            if let Some((name, _)) = widgets::pattern_names(cx.kit()).into_iter().next() {
                *shape = Shape::pattern(name);
            }
        } else {
            *shape = shape.changed_to(kind, cx.level().size());
        }
    }
    fields_ui(ui, cx, shape);
}

/// Gives the kind that is clicked.
fn kind_ui(ui: &mut Ui, cx: &ViewContext, kind: ShapeKind) -> Option<ShapeKind> {
    let mut kinds = ShapeKind::ALL.to_vec();
    kinds.retain(|kind| cx.pattern().is_none() || kind.about().can_float);
    if kind == ShapeKind::Pattern || !cx.kit().patterns().is_empty() {
        kinds.push(ShapeKind::Pattern);
    }
    let chosen = kinds.iter().position(|&offered| offered == kind);
    let label = |row: usize| capitalised(kinds[row].name());
    let row = widgets::list(ui, "Room shape", chosen, kinds.len(), label)?;
    Some(kinds[row])
}

fn fields_ui(ui: &mut Ui, cx: &ViewContext, shape: &mut Shape) {
    for setting in shape.editing_mut().settings(cx.level().size()) {
        widgets::amount(ui, setting.label, setting.amount, setting.allowed);
    }
    if let Some(name) = shape.prefab_name().cloned() {
        field(
            ui,
            "Prefab",
            "One prefab, or any with a tag, which each seed draws by weight.",
            |ui| {
                if let Some(name) = widgets::prefab(ui, &name, cx.kit()) {
                    *shape = Shape::prefab(name);
                }
            },
        );
    }
    if let Some(name) = shape.pattern_name().cloned() {
        let tip = "One pattern, or any with a tag, which each seed draws by weight.";
        let offered = widgets::pattern_names(cx.kit());
        if let Some(name) = field(ui, "Pattern", tip, |ui| {
            widgets::named(ui, "Room's pattern", &name, &offered)
        }) {
            *shape = Shape::pattern(name);
        }
    }
    if is_painted_by_hand(shape.kind()) {
        let tip = "The cells that it takes.";
        field(ui, "Cells", tip, |ui| paint_cells_ui(ui, cx));
    }
}

/// Switches the room tool between painting this room and dropping others.
fn paint_cells_ui(ui: &mut Ui, cx: &ViewContext) {
    let tools = cx.tools();
    let is_on = tools.tool == Tool::Room && is_painted_by_hand(tools.room_kind);
    let switch = ui
        .add(Button::new("Paint its cells").selected(is_on))
        .on_hover_text("Drag on the map to add cells. The right button takes them away.");
    if switch.clicked() {
        let kind = if is_on {
            ShapeKind::Cave
        } else {
            ShapeKind::Painted
        };
        cx.run(Command::Tool(Tool::Room));
        cx.change_tools(move |tools| tools.room_kind = kind);
    }
}
