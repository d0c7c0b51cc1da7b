//! The forms of a prefab and of a ground, and what they share with that of a marker type.
//!
//! An item that the level takes from a kit can be changed here too. The level then gets one of its
//! own, which wins over the kit's.

use egui::{Id, Ui};

use super::marker_type;
use crate::editor::commands::{Action, Command, KitCommand, ViewContext};
use crate::editor::panels::props::props_ui;
use crate::editor::panels::sources::open_source_ui;
use crate::editor::widgets::{self, field, icons};
use hedgerow_core::level::{Ground, Prefab, PrefabCell, Text};
use hedgerow_core::words::count;
use hedgerow_document::document::Picked;
use hedgerow_document::document::edits::kit::{self, KitItem};
use hedgerow_document::document::edits::references;

/// `wants_name` gives the name's field the keyboard, and is then cleared.
pub fn form_ui(ui: &mut Ui, cx: &ViewContext, item: &KitItem, wants_name: &mut bool) {
    let kit = cx.kit();
    if !item.is_in(kit) {
        widgets::hint(ui, "The kit no longer has this.");
        return;
    }
    let is_own = item.is_defined_by(cx.owner_level());
    field(
        ui,
        "Name",
        "What rooms, rules and exports know it by.",
        |ui| name_ui(ui, cx, item, is_own, wants_name),
    );
    former_names_ui(ui, cx, item);
    match item {
        KitItem::Prefab(name) => match kit::prefab(kit, name) {
            Some(prefab) => prefab_ui(ui, cx, prefab),
            None => {
                let prefabs = count(kit.named(name).len(), "prefab");
                widgets::hint(
                    ui,
                    &format!(
                        "A tag of {prefabs}. A room that asks for it draws one of them on each seed."
                    ),
                );
                if cx.open.drafted().is_none() {
                    super::settings::vary_prefabs_ui(ui, cx);
                }
            }
        },
        KitItem::Pattern(name) => super::pattern::form_ui(ui, cx, name),
        // A tileset is the user's own file, and is changed there.
        KitItem::Tileset(_) => {}
        KitItem::Table(name) => {
            if let Some(table) = kit.table(name) {
                super::table::form_ui(ui, cx, table);
            }
        }
        KitItem::Ground(name) => {
            if let Some(ground) = kit.ground_index(name) {
                ground_ui(ui, cx, kit.ground(ground));
            }
        }
        KitItem::MarkerType(name) => {
            if let Some(marker_type) = kit.marker_type(name) {
                marker_type::form_ui(ui, cx, marker_type);
            }
        }
    }
    ui.separator();
    if is_own {
        ui.horizontal_wrapped(|ui| own_commands_ui(ui, cx, item));
    } else {
        widgets::hint(
            ui,
            "It comes from a kit. A change here gives this level one of its own.",
        );
        if !cx.owner_level().used.files().is_empty()
            && widgets::button(
                ui,
                "Go to its kit",
                "Change it for every level that uses it.",
            )
        {
            cx.send(Action::GoToDefinition(item.clone()));
        }
    }
}

fn name_ui(ui: &mut Ui, cx: &ViewContext, item: &KitItem, is_own: bool, wants_name: &mut bool) {
    if !is_own {
        widgets::line(ui, widgets::brief(item.name()));
        return;
    }
    let id = Id::unique(("kit item", item));
    let width = ui.available_width() - 12.0;
    if let Some(typed) = widgets::whole_text(ui, "Name in the kit", id, item.name(), width) {
        cx.send(Action::RenameInKit(item.clone(), Text::from(typed.trim())));
    }
    if std::mem::take(wants_name) {
        widgets::focus(ui, id, [0, item.name().chars().count()]);
    }
}

/// The names that levels which use this one as a kit may still know the item by.
fn former_names_ui(ui: &mut Ui, cx: &ViewContext, item: &KitItem) {
    let renamed = cx.owner_level().renamed.iter();
    for rename in renamed.filter(|rename| rename.of == item.kind() && rename.now == *item.name()) {
        let was = widgets::brief(&rename.was);
        let tip =
            "A level that uses this file as a kit, and still has this name, gets the new one.";
        field(ui, "Formerly", tip, |ui| {
            widgets::sides(ui, |ui| {
                if widgets::small_icon_button(ui, icons::CROSS, &format!("Forget the name {was}")) {
                    let forgotten = rename.clone();
                    cx.change_kit(move |level| level.renamed.retain(|kept| *kept != forgotten));
                }
                widgets::rest(ui, |ui| widgets::line(ui, &was));
            });
        });
    }
}

fn own_commands_ui(ui: &mut Ui, cx: &ViewContext, item: &KitItem) {
    if cx.open.drafted().as_ref() == Some(item) {
        return;
    }
    let is_tag = kit::Definition::of(cx.kit(), item).is_none();
    if is_tag {
        return;
    }
    let files = cx.owner_level().used.files();
    if !files.is_empty() {
        let menu = ui.menu_button("Move to kit", |ui| {
            for file in files {
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                if widgets::button(ui, &name, &file.to_string_lossy()) {
                    cx.send(Action::MoveToKit(item.clone(), file.clone()));
                }
            }
        });
        menu.response
            .on_hover_text("Share it with every level that uses that kit.");
    }
    if widgets::button(ui, "Delete", "Take it out of the kit.") {
        cx.send(Action::DeletePicked);
    }
}

fn prefab_ui(ui: &mut Ui, cx: &ViewContext, listed: &Prefab) {
    let mut prefab = listed.clone();
    field(
        ui,
        "Tags",
        "A room asks for a prefab by name or by tag, and gets its tags. Part them with commas.",
        |ui| {
            let known = || references::tags(cx.owner_level(), cx.kit());
            if let Some(tags) = widgets::tags(
                ui,
                Id::unique(("prefab's tags", &prefab.id)),
                &prefab.tags,
                known,
            ) {
                prefab.tags = tags;
            }
        },
    );
    field(
        ui,
        "Weight",
        "How often it is drawn, against the others of its tag.",
        |ui| {
            widgets::weight(ui, &mut prefab.weight);
        },
    );
    field(ui, "Seeds", "What a seed may do with it.", |ui| {
        ui.checkbox(&mut prefab.turns, "May turn and mirror it")
            .on_hover_text("Each room gets one of its 8 turns.");
        ui.end_row();
        ui.checkbox(&mut prefab.once, "Draw it only once")
            .on_hover_text("It comes at most once in a level.");
    });
    widgets::depths(ui, &mut prefab.depths);
    widgets::caption(ui, "Its room's properties");
    let owner = Picked::Kit(KitItem::Prefab(prefab.id.clone()));
    props_ui(
        ui,
        cx,
        (owner, "prefab"),
        ("prefab", &listed.id),
        &mut prefab.props,
    );
    if prefab != *listed {
        cx.change_kit(move |level| kit::put_prefab(level, prefab));
    }
    let sockets = match listed
        .paint
        .cells()
        .filter(|&cell| cell == PrefabCell::Socket)
        .count()
    {
        0 => "no sockets, so corridors enter wherever its wall is thin".to_owned(),
        sockets => count(sockets, "socket"),
    };
    widgets::hint(ui, &format!("{}, with {sockets}.", listed.paint.size()));
    if !cx.is_draft() {
        cx.button_ui(
            ui,
            Command::Kit(KitCommand::OpenPrefab),
            "Paint it in a tab",
        );
    }
    open_source_ui(ui, cx, listed);
}

fn ground_ui(ui: &mut Ui, cx: &ViewContext, listed: &Ground) {
    let mut ground = listed.clone();
    field(ui, "Walking", "Whether the player can stand on it.", |ui| {
        ui.checkbox(&mut ground.blocks, "Blocks the way")
            .on_hover_text("To every rule it is wall, and to the eye it is open.");
    });
    field(
        ui,
        "Colour",
        "What it is drawn in if the theme has no art for it.",
        |ui| {
            widgets::colour(ui, "Ground's colour", &mut ground.colour);
        },
    );
    if ground != *listed {
        cx.change_kit(move |level| kit::put_ground(level, ground));
    }
}
