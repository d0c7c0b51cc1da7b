//! The forms for what is picked and for the level, and the answer to "Why?".

mod door;
pub mod kinds;
mod marker;
mod room;
mod settings;
mod why;

use egui::{ScrollArea, Ui};

use crate::document::Picked;
use crate::editor::{Editor, widgets};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    Picked,
    #[default]
    Level,
    Why,
}

#[derive(Default)]
pub struct Inspector {
    pub tab: Tab,
}

pub fn panel_ui(editor: &mut Editor, ui: &mut Ui) {
    let picked = editor.desk.picked.clone();
    let name = match picked {
        Picked::Nothing => "Picked",
        Picked::Room(_) => "This room",
        Picked::Door(_) => "This door",
        Picked::Marker(_) => "This marker",
    };
    let tabs = [
        (
            Tab::Picked,
            name.to_owned(),
            "The room, door or marker that is picked.",
        ),
        (
            Tab::Level,
            "Settings".to_owned(),
            "What holds for the whole level.",
        ),
        (
            Tab::Why,
            "Why?".to_owned(),
            "How the cell under the pointer came about.",
        ),
    ];
    ui.horizontal(|ui| widgets::tabs(ui, &mut editor.panels.inspector.tab, tabs));
    let tab = editor.panels.inspector.tab;
    ScrollArea::vertical().id_salt(tab as usize).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let is_shown = match (tab, &picked) {
            (Tab::Level, _) => return settings::form_ui(editor, ui),
            (Tab::Why, _) => return why::answer_ui(editor, ui),
            (_, Picked::Room(id)) => editor.level().room(id).cloned().map(|room| room::form_ui(editor, ui, &room)),
            (_, Picked::Door(place)) => door::form_ui(editor, ui, place),
            (_, &Picked::Marker(index)) => {
                editor.level().markers.get(index).cloned().map(|old| marker::form_ui(editor, ui, index, &old))
            }
            (_, Picked::Nothing) => None,
        };
        if is_shown.is_none() {
            widgets::hint(ui, "Pick a room, a door or a marker: with its tool on the map, or in the table above.");
        }
    });
}
