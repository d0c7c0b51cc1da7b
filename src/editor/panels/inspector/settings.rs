use egui::Ui;

use crate::chance::Chance;
use crate::editor::Editor;
use crate::editor::commands::Command;
use crate::editor::dialogs::{PathDialog, Purpose};
use crate::editor::widgets::{self, field};
use crate::level::{Connect, Level};
use crate::theme::{BUILT_IN, Source};
use crate::words::capitalised;

pub fn form_ui(editor: &mut Editor, ui: &mut Ui) {
    let old = editor.level().clone();
    let mut new = old.clone();
    field(
        ui,
        "Name",
        "The level's name, which goes into the exports.",
        |ui| widgets::text(ui, "Level name", &mut new.name, "Untitled"),
    );
    field(ui, "Size", "Its width and height in cells.", |ui| {
        ui.label(old.size().to_string());
        editor.button_ui(ui, Command::Resize, "Resize…");
    });
    field(ui, "Theme", "The art. It changes no cell.", |ui| {
        theme_ui(editor, ui, &mut new)
    });
    field(
        ui,
        "Flowers",
        "The chance of a flower on a wall that can have one.",
        |ui| widgets::chance(ui, &mut new.looks.decor.flowers),
    );
    connect_ui(ui, &mut new);
    field(
        ui,
        "Door odds",
        "How likely each kind is, for the doors that you have not set.",
        |ui| {
            let odds = &mut new.door_odds;
            let others = [
                odds.door | odds.secret,
                odds.archway | odds.secret,
                odds.archway | odds.door,
            ];
            for ((name, odds), others) in [
                ("archway", &mut odds.archway),
                ("door", &mut odds.door),
                ("secret", &mut odds.secret),
            ]
            .into_iter()
            .zip(others)
            {
                widgets::number(
                    ui,
                    &format!("Odds of {name}"),
                    odds,
                    u32::from(others == 0)..=u32::MAX,
                );
                ui.weak(name);
                ui.end_row();
            }
        },
    );
    field(
        ui,
        "Offset",
        "Added to each cell for its chance. Resizing adjusts it, so that what stays looks the same.",
        |ui| {
            widgets::number(
                ui,
                "Offset x",
                &mut new.looks.decor.offset.0,
                i32::MIN..=i32::MAX,
            );
            widgets::number(
                ui,
                "Offset y",
                &mut new.looks.decor.offset.1,
                i32::MIN..=i32::MAX,
            );
        },
    );
    if new != old {
        editor.adjust("Change settings", |level| *level = new);
    }
}

fn theme_ui(editor: &mut Editor, ui: &mut Ui, level: &mut Level) {
    let built_in = BUILT_IN.map(|(name, ..)| (name.into(), capitalised(name), "A built-in theme."));
    widgets::choice(ui, &mut level.looks.theme, built_in);
    ui.end_row();
    let is_folder = matches!(editor.home.theme(level), Source::Folder(_));
    let folder = ui.add(egui::Button::new("Folder…").selected(is_folder));
    if folder
        .on_hover_text("Use a theme of your own: choose its theme.ron.")
        .clicked()
    {
        let start = format!("{}{}", editor.folder().display(), std::path::MAIN_SEPARATOR);
        let take = |editor: &mut Editor, file: std::path::PathBuf| {
            editor.use_theme(crate::store::folder_of(&file))
        };
        editor.show(PathDialog::new(
            editor,
            "Choose a theme's theme.ron",
            Purpose::Open,
            start,
            take,
        ));
    }
    editor.button_ui(ui, Command::NewTheme, "New…");
    if is_folder {
        ui.end_row();
        widgets::line(ui, widgets::brief(&level.looks.theme));
    }
}

fn connect_ui(ui: &mut Ui, level: &mut Level) {
    let mixed = if let Connect::Mixed(chance) = level.connect {
        chance
    } else {
        Chance(250)
    };
    let kinds = [
        (Connect::Off, "Off"),
        (Connect::Corridors, "Corridors"),
        (Connect::Tunnels, "Tunnels"),
        (Connect::Mixed(mixed), "Mixed"),
    ];
    field(
        ui,
        "Connect",
        "What is dug through Blank to join the pieces of the level.",
        |ui| {
            let chosen = kinds.iter().position(|kind| kind.0 == level.connect);
            let row = widgets::list(ui, "Connect", chosen, kinds.len(), |row| {
                kinds[row].1.to_owned()
            });
            level.connect = row.map_or(level.connect, |row| kinds[row].0);
        },
    );
    if let Connect::Mixed(chance) = &mut level.connect {
        field(ui, "Tunnels", "The chance that a link is a tunnel.", |ui| {
            widgets::chance(ui, chance)
        });
    }
    if level.connect != Connect::Off {
        field(
            ui,
            "Extra links",
            "Links beyond those that are needed. Each makes a loop.",
            |ui| widgets::number(ui, "Extra links", &mut level.extra_links, 0..=u32::MAX),
        );
    }
}
