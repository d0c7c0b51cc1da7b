use egui::Ui;

use super::kinds;
use crate::document::Picked;
use crate::document::edits::doors;
use crate::editor::Editor;
use crate::editor::widgets::{self, field};
use crate::grid::Edge;
use crate::layout::Generated;
use crate::level::{DoorKind, DoorOverride, DoorPlace};

/// None if the place has neither a door nor an override.
pub fn form_ui(editor: &mut Editor, ui: &mut Ui, place: &DoorPlace) -> Option<()> {
    let derived = editor.live.derived();
    let generated = derived.as_ref().map(|derived| &derived.report.generated);
    let border =
        generated.and_then(|generated| Some((generated, doors::edge_of(generated, place)?)));
    let chosen = || {
        border.and_then(|(generated, edge)| {
            Some(doors::override_of(
                generated,
                generated.layout.door_at(edge)?,
            ))
        })
    };
    let listed = doors::find(editor.level(), place).cloned();
    let old = listed.clone().or_else(chosen)?;

    let rooms = match (border, place.rooms()) {
        (Some((generated, edge)), _) => edge
            .cells()
            .map(|cell| {
                generated
                    .layout
                    .room_at(cell)
                    .map(|room| widgets::brief(&room.name()))
                    .unwrap_or_default()
            })
            .join(" and "),
        (None, Some(ids)) => format!(
            "{}, which do not touch on this seed",
            ids.map(|id| kinds::room_label(editor.level(), id))
                .join(" and ")
        ),
        (None, None) => "no two rooms on this seed".to_owned(),
    };
    ui.add(egui::Label::new(format!("Between {rooms}")).wrap());
    let mut door = old.clone();
    field(ui, "Kind", "What stands in the opening.", |ui| {
        kinds::door_ui(ui, &mut door.kind, 5, editor.level())
    });
    if !matches!(door.kind, DoorKind::Archway | DoorKind::Sealed) {
        field(ui, "State", "How it is when play begins.", |ui| {
            widgets::choice(
                ui,
                &mut door.open,
                [
                    (false, "Closed", "It begins closed."),
                    (true, "Open", "It begins open."),
                ],
            )
        });
    }
    match border {
        _ if door == old => {}
        Some((generated, edge)) if door.kind == DoorKind::Sealed => {
            let mut sealed = place.clone();
            editor.edit("Seal border", |level| {
                sealed = doors::seal(level, generated, edge)
            });
            editor.desk.picked = Picked::Door(sealed);
        }
        _ => drop(editor.adjust("Change door", |level| doors::put(level, door))),
    }
    field(
        ui,
        "Place",
        "A pinned door stays on its edge. Any other goes where the seed puts it.",
        |ui| {
            if let Some(border) = border.filter(|_| old.kind != DoorKind::Sealed) {
                pin_ui(editor, ui, &old, listed.is_some(), border);
            }
            if listed.is_some()
                && widgets::button(
                    ui,
                    "Leave it to the seed",
                    "Remove what you have set for this door.",
                )
            {
                match border.filter(|_| old.kind == DoorKind::Sealed) {
                    Some((generated, edge)) => editor.edit("Remove seal", |level| {
                        doors::release(level, generated, edge)
                    }),
                    None => editor.edit("Remove override", |level| doors::remove(level, place)),
                };
            }
        },
    );
    if listed.is_some() && old.kind != DoorKind::Sealed {
        widgets::hint(
            ui,
            "This holds on the seeds where these rooms meet. To lock or hide a room from every side on every seed, give it a Gate.",
        );
    }
    Some(())
}

fn pin_ui(
    editor: &mut Editor,
    ui: &mut Ui,
    door: &DoorOverride,
    is_listed: bool,
    (generated, edge): (&Generated, Edge),
) {
    let mut is_pinned = is_listed && door.place.edge().is_some();
    if !ui
        .checkbox(&mut is_pinned, "Pinned")
        .on_hover_text("Keep it on this edge, on every seed.")
        .changed()
    {
        return;
    }
    let place = if is_pinned {
        Some(DoorPlace::pin(edge))
    } else {
        doors::between(&generated.layout, edge)
    };
    editor.edit(if is_pinned { "Pin door" } else { "Unpin door" }, |level| {
        doors::remove(level, &door.place);
        place.iter().for_each(|place| {
            doors::put(
                level,
                DoorOverride {
                    place: place.clone(),
                    ..door.clone()
                },
            )
        });
    });
    editor.desk.picked = place.map_or(Picked::Nothing, Picked::Door);
}
