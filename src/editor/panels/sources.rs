//! What the kit shows of the artists' files that its prefabs follow.

use egui::{Label, Ui};

use crate::editor::commands::{Action, Command, KitCommand, ViewContext};
use crate::editor::widgets;
use hedgerow_core::level::Prefab;
use hedgerow_core::words::listing;

pub fn source_name(prefab: &Prefab) -> Option<String> {
    let file = &prefab.source.as_ref()?.file;
    Some(widgets::brief(file.rsplit('/').next().unwrap_or(file)))
}

/// Takes no space for a prefab that follows no file, or where no other program can be opened.
pub fn open_source_ui(ui: &mut Ui, cx: &ViewContext, prefab: &Prefab) {
    let tip = "Open it in your own program. What you save there shows here, and what you have set here stays.";
    if let Some(name) = source_name(prefab)
        && cx.has(Command::Kit(KitCommand::OpenSource))
        && widgets::button(ui, &format!("Open {name}"), tip)
    {
        cx.send(Action::OpenSource(prefab.id.clone()));
    }
}

/// Offers the maps that have come to lie beside the kit's rooms.
pub fn new_rooms_ui(ui: &mut Ui, cx: &ViewContext) {
    let Some(offer) = cx.open.new_rooms else {
        return;
    };
    ui.horizontal(|ui| {
        if widgets::button(
            ui,
            "Add to the kit",
            "Import what is new as the other rooms were.",
        ) {
            cx.send(Action::ImportRooms(offer.files.clone()));
        }
        if widgets::button(
            ui,
            "Not now",
            "Leave it out. It can be dropped on the window later.",
        ) {
            cx.send(Action::DismissNewRooms);
        }
        ui.add(
            Label::new(format!(
                "New beside the kit's rooms: {}",
                listing(offer.names())
            ))
            .truncate(),
        );
    });
}
