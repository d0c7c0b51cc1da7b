//! Choosers of kinds, which the tools, the forms and the dialogs share.
//!
//! Each returns whether its user changed the kind, or the name that goes with it.

use egui::{TextEdit, Ui};

use crate::editor::commands::{Action, Command, KitCommand, ViewContext};
use crate::editor::widgets;
use hedgerow_core::level::{DoorKind, KITS, Kit, Level, MarkerKind, ShapeKind, Text};
use hedgerow_core::words::capitalised;
use hedgerow_document::document::edits::kit::KitItem;

/// What the field for a name does when a click makes it appear.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NewName {
    TakesKeyboard,
    /// Among the tools, the next key is likely to be a tool's.
    Waits,
}

/// A chooser's options: each shape with its label and its tooltip.
pub fn shapes() -> impl Iterator<Item = (ShapeKind, String, &'static str)> {
    ShapeKind::ALL
        .iter()
        .map(|&kind| (kind, capitalised(kind.name()), kind.about().summary))
}

/// What people call the room that has an id.
pub fn room_label<'a>(level: &'a Level, id: &'a str) -> &'a str {
    match level.room(id) {
        Some(room) => room.label(),
        None => id,
    }
}

/// The name for a new lock or key: that of the latest one, so that the two fit without typing.
fn key_name(level: &Level) -> Text {
    const MOST_SEARCHED: usize = 1000;
    let of_links = level
        .graph
        .links
        .iter()
        .rev()
        .filter_map(|link| link.door.as_ref());
    let doors = of_links.chain(level.graph.doors.iter().rev().map(|door| &door.kind));
    let rooms = level.graph.rooms.iter().rev();
    let gates = rooms.filter_map(|room| room.gate.as_ref());
    if let Some(name) = doors
        .chain(gates)
        .take(MOST_SEARCHED)
        .find_map(DoorKind::key)
    {
        return name.clone();
    }
    for marker in level.graph.markers.iter().rev() {
        if let MarkerKind::Key(name) = &marker.kind {
            return name.clone();
        }
    }
    "brass".into()
}

pub fn door_ui(ui: &mut Ui, kind: &mut DoorKind, level: &Level, new_name: NewName) -> bool {
    let offered = door_kinds(kind, level);
    door_choice_ui(ui, kind, offered, new_name)
}

/// As [`door_ui`], with the kinds that can be a gate.
pub fn gate_ui(ui: &mut Ui, kind: &mut DoorKind, level: &Level) -> bool {
    let mut offered = door_kinds(kind, level);
    offered.retain(DoorKind::can_be_gate);
    door_choice_ui(ui, kind, offered, NewName::TakesKeyboard)
}

/// A link's door, which it may leave to the seed.
pub fn link_door_ui(ui: &mut Ui, door: &mut Option<DoorKind>, level: &Level) -> bool {
    let before = door.clone();
    let mut options = vec![(None, "Left to the seed".to_owned())];
    for kind in door_kinds(door.as_ref().unwrap_or(&DoorKind::Door), level) {
        if kind != DoorKind::Sealed {
            let label = widgets::door_label(&kind);
            options.push((Some(kind), label));
        }
    }
    if let Some(chosen) = widgets::named(ui, "Link's door", door, &options) {
        *door = chosen;
    }
    let is_new = *door != before;
    if let Some(DoorKind::Locked(key)) = door {
        name_ui(ui, "Key", key, is_new);
    }
    *door != before
}

fn door_kinds(chosen: &DoorKind, level: &Level) -> Vec<DoorKind> {
    let key = chosen.key().cloned().unwrap_or_else(|| key_name(level));
    DoorKind::all(key).into()
}

fn door_choice_ui(
    ui: &mut Ui,
    kind: &mut DoorKind,
    offered: Vec<DoorKind>,
    new_name: NewName,
) -> bool {
    let before = kind.clone();
    let options = offered
        .into_iter()
        .map(|kind| (kind.clone(), widgets::door_label(&kind), door_tip(&kind)));
    widgets::choice(ui, kind, options);
    let takes_keyboard = *kind != before && new_name == NewName::TakesKeyboard;
    if let DoorKind::Locked(key) = kind {
        name_ui(ui, "Key", key, takes_keyboard);
    }
    *kind != before
}

pub fn door_tip(kind: &DoorKind) -> &'static str {
    match kind {
        DoorKind::Archway => "A gap that is never closed.",
        DoorKind::Door => "Opens when pushed.",
        DoorKind::Secret => "In play it looks like a wall or a partition until it is pushed.",
        DoorKind::Locked(_) => "Opens for whoever holds its key.",
        DoorKind::Sealed => "No door at all.",
        DoorKind::OneWay => "Is passed in one direction only.",
        DoorKind::Shortcut => "Opens from one side, and then stays open.",
        DoorKind::SmallLock => "Uses up a small key.",
    }
}

/// The kinds that need no type, with the name of `chosen` if it is a key, and then one for each type and table.
pub fn marker_kinds(chosen: &MarkerKind, cx: &ViewContext) -> Vec<MarkerKind> {
    let key = match chosen {
        MarkerKind::Key(name) => name.clone(),
        _ => key_name(cx.level()),
    };
    let untyped = match chosen {
        MarkerKind::Custom(name) if cx.kit().marker_type(name).is_none() => name.clone(),
        _ => KitItem::MarkerType("marker".into()).made_free(cx.kit()),
    };
    let typed = cx
        .kit()
        .marker_types()
        .iter()
        .map(|kind| MarkerKind::Custom(kind.name.clone()));
    let tables = cx
        .kit()
        .tables()
        .iter()
        .map(|table| MarkerKind::Table(table.name.clone()));
    MarkerKind::all(key, untyped)
        .into_iter()
        .chain(typed)
        .chain(tables)
        .collect()
}

/// What a list of kinds calls one.
pub fn marker_label(kind: &MarkerKind, kit: &Kit) -> String {
    match kind {
        MarkerKind::Custom(name) if kit.marker_type(name).is_some() => {
            capitalised(&widgets::brief(name))
        }
        MarkerKind::Table(name) => format!("{} (table)", capitalised(&widgets::brief(name))),
        kind => capitalised(&kind.word().replace('_', " ")),
    }
}

/// The field for the name of a key, or of a marker without a type.
pub fn marker_name_ui(ui: &mut Ui, kind: &mut MarkerKind, kit: &Kit, takes_keyboard: bool) {
    // A name that is being typed may pass through that of a type.
    let was_typing = ui.memory(|memory| memory.has_focus(name_id(ui, "Marker")));
    match kind {
        MarkerKind::Key(name) => name_ui(ui, "Key", name, takes_keyboard),
        MarkerKind::Custom(name) if was_typing || kit.marker_type(name).is_none() => {
            name_ui(ui, "Marker", name, takes_keyboard);
        }
        _ => {}
    }
}

/// The grounds of a kit, for a drop-down list. Under a room, none may block.
pub fn grounds(kit: &Kit, may_block: bool) -> impl Iterator<Item = (Text, String)> {
    let offered = kit
        .grounds()
        .iter()
        .filter(move |ground| may_block || !ground.blocks);
    offered.map(|ground| (ground.name.clone(), capitalised(&ground.name)))
}

pub fn marker_tip(kind: &MarkerKind) -> &'static str {
    match kind {
        MarkerKind::Start => "Where the player begins.",
        MarkerKind::Exit => "Where the player wins.",
        MarkerKind::Key(_) => "Opens the locked doors of its name.",
        MarkerKind::SmallKey => "Opens any one small lock.",
        MarkerKind::Table(_) => "Spends a budget on the entries of a table.",
        MarkerKind::Rat => "Wanders about.",
        MarkerKind::Custom(_) => "Whatever your game makes of its name.",
    }
}

fn name_id(ui: &Ui, noun: &str) -> egui::Id {
    ui.make_persistent_id((noun, "name"))
}

fn name_ui(ui: &mut Ui, noun: &str, name: &mut Text, takes_keyboard: bool) {
    let is_in_form = ui.layout().main_wrap();
    if is_in_form {
        ui.end_row();
        ui.weak(noun);
    }
    let label = format!("{noun} name");
    let mut typed = name.to_string();
    let edit = TextEdit::singleline(&mut typed)
        .id(name_id(ui, noun))
        .hint_text(label.as_str())
        .desired_width(ui.available_size_before_wrap().x - 12.0);
    let response = ui.add(edit).accessible_name(label);
    if response.changed() {
        *name = typed.into();
    }
    if takes_keyboard {
        widgets::focus(ui, response.id, [0, name.chars().count()]);
    }
}

/// A menu of the kits that the level could use: the built-in ones, those in other tabs, and any file.
pub fn use_kit_ui(ui: &mut Ui, cx: &ViewContext) {
    let menu = ui.menu_button("Use a kit…", |ui| {
        let is_unused = |name: &&str| !cx.level().settings.uses.contains(&Text::from(*name));
        for name in KITS.into_iter().filter(is_unused) {
            if widgets::button(
                ui,
                &format!("{} (built in)", capitalised(name)),
                "Rooms and things for this theme.",
            ) {
                cx.edit("Use a kit", move |level| {
                    level.settings.uses.push(name.into())
                });
            }
        }
        for file in &cx.facts.other_files {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            if widgets::button(ui, &widgets::brief(&name), "The level in that tab.") {
                cx.send(Action::UseKit(file.clone()));
            }
        }
        cx.button_ui(ui, Command::Kit(KitCommand::Use), "A file…");
    });
    menu.response
        .on_hover_text("Use the prefabs, grounds and marker types of a kit.");
}
