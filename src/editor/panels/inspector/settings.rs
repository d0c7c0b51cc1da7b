//! The form of what holds for the whole level.

use egui::{Button, Checkbox, ComboBox, TextWrapMode, Ui};

use crate::editor::commands::{Action, Command, LevelCommand, ViewContext};
use crate::editor::panels::{kinds, theme_fit};
use crate::editor::widgets::{self, field, icons};
use hedgerow_art::theme::{BUILT_IN, ThemeSource};
use hedgerow_core::chance::Chance;
use hedgerow_core::level::{
    Connect, DoorOdds, KITS, Level, MAX_DEPTH, MAX_NESTING, MAX_WALL_THICKNESS, MAX_WIDTH,
};
use hedgerow_core::words::{capitalised, count};
use hedgerow_document::document::edits::widths::Refit;
use hedgerow_document::document::edits::{looks, walls};

#[derive(Default)]
pub struct SettingsForm {
    /// Whether the fields that are seldom needed are unfolded.
    shows_more: bool,
}

impl SettingsForm {
    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let tip = "The level's name, which goes into the exports.";
        field(ui, "Name", tip, |ui| name_ui(ui, cx));
        field(ui, "Size", "Its width and height in cells.", |ui| {
            ui.label(cx.level().size().to_string());
            cx.button_ui(ui, Command::Level(LevelCommand::Resize), "Resize…");
        });
        let tip = "The art. It changes no cell.";
        field(ui, "Theme", tip, |ui| theme_ui(ui, cx));
        let tip = "Where more prefabs, grounds and marker types come from. Of two with one name, the earlier wins.";
        field(ui, "Kits", tip, |ui| kits_ui(ui, cx));
        if !cx.kit().prefabs().is_empty() {
            vary_prefabs_ui(ui, cx);
        }
        let tip = "How wide links are, and what connect digs.";
        field(ui, "Corridors", tip, |ui| corridor_width_ui(ui, cx));
        let tip = "How thick the seed leaves every wall, in cells. Tiles that give a wall a face and a cap often need 2 across and 3 down.";
        field(ui, "Walls", tip, |ui| wall_thickness_ui(ui, cx));
        theme_fit::offers_ui(ui, cx);
        connect_ui(ui, cx);
        if cx.level().settings.connect != Connect::Off {
            let tip = "What connect digs beyond what is needed. Each makes a loop.";
            field(ui, "Extra links", tip, |ui| extra_links_ui(ui, cx));
        }
        let tip = "How likely each kind is, for the doors that you have not set.";
        field(ui, "Door odds", tip, |ui| {
            odds_ui(ui, cx, "archway", |odds| &mut odds.archway);
            odds_ui(ui, cx, "door", |odds| &mut odds.door);
            odds_ui(ui, cx, "secret", |odds| &mut odds.secret);
        });
        let tip = "How many floors of a run this level serves, each one deeper than the last.";
        field(ui, "Floors", tip, |ui| floors_ui(ui, cx));
        field(
            ui,
            "Next floor",
            "The level that the exit of its last floor leads to.",
            |ui| next_ui(ui, cx),
        );
        if widgets::fold(
            ui,
            "More",
            "Flowers, the width of doors, the offset, and how patterns nest.",
            &mut self.shows_more,
        ) {
            more_ui(ui, cx);
        }
    }
}

pub(super) fn vary_prefabs_ui(ui: &mut Ui, cx: &ViewContext) {
    let tip = "Rooms that ask for any of a tag get different ones, until all have come. It holds for the whole level.";
    field(ui, "Prefabs", tip, |ui| {
        let mut varies = cx.level().settings.vary_prefabs;
        let switch = ui.checkbox(&mut varies, "Avoid repeats");
        if switch.on_hover_text(tip).changed() {
            change(cx, move |level| level.settings.vary_prefabs = varies);
        }
    });
}

fn more_ui(ui: &mut Ui, cx: &ViewContext) {
    let tip = "The chance of a flower on a wall that can have one.";
    field(ui, "Flowers", tip, |ui| flowers_ui(ui, cx));
    field(
        ui,
        "Door width",
        "Of doors between rooms that touch, in cells.",
        |ui| {
            let mut width = cx.level().settings.door_width;
            if widgets::number(ui, "Door width", &mut width, 1..=MAX_WIDTH) {
                change(cx, move |level| level.settings.door_width = width);
            }
        },
    );
    let tip = "Added to each cell for its chance. Resizing adjusts it, so that what stays looks the same.";
    field(ui, "Offset", tip, |ui| offset_ui(ui, cx));
    let tip = "How deep patterns may lie inside each other.";
    field(ui, "Nesting", tip, |ui| {
        let mut nesting = cx.level().settings.nesting;
        if widgets::number(ui, "Nesting", &mut nesting, 1..=MAX_NESTING) {
            change(cx, move |level| level.settings.nesting = nesting);
        }
        ui.weak("patterns deep");
    });
    let floors = cx.level().settings.floors;
    let tip = "Mix the seed with the depth, so that no floor of a run repeats another. A level of several floors always does.";
    field(ui, "By depth", tip, |ui| {
        let mut mixes = floors.is_some();
        let switch = ui.add_enabled(
            floors <= Some(1),
            Checkbox::new(&mut mixes, "Another map at each"),
        );
        if switch
            .on_hover_text(tip)
            .on_disabled_hover_text(tip)
            .changed()
        {
            change(cx, move |level| level.settings.floors = mixes.then_some(1));
        }
    });
}

fn floors_ui(ui: &mut Ui, cx: &ViewContext) {
    let mut floors = cx.level().settings.floors.unwrap_or(1);
    if widgets::number(ui, "Floors", &mut floors, 1..=MAX_DEPTH) {
        change(cx, move |level| level.settings.floors = Some(floors));
    }
    ui.weak("from depth")
        .on_hover_text("Where it lies in its run. It opens, plays and exports from this depth.");
    let mut first_depth = cx.level().settings.first_depth;
    if widgets::number(ui, "First depth", &mut first_depth, 1..=MAX_DEPTH) {
        change(cx, move |level| level.settings.first_depth = first_depth);
    }
}

fn kits_ui(ui: &mut Ui, cx: &ViewContext) {
    for name in &cx.level().settings.uses {
        if widgets::small_icon_button(
            ui,
            icons::CROSS,
            &format!("Stop using {}", widgets::brief(name)),
        ) {
            let name = name.clone();
            cx.edit("Stop using a kit", move |level| {
                level.settings.uses.retain(|other| *other != name)
            });
        }
        if KITS.contains(&&**name) {
            ui.label(format!("{} (built in)", capitalised(name)));
        } else if ui
            .add(Button::new(widgets::brief(name)).truncate())
            .on_hover_text("Open it in a tab.")
            .clicked()
        {
            cx.send(Action::Open(cx.open.file.base.join(&**name)));
        }
        ui.end_row();
    }
    kinds::use_kit_ui(ui, cx);
}

fn corridor_width_ui(ui: &mut Ui, cx: &ViewContext) {
    let mut options = vec![(None, "Not set".to_owned())];
    options.extend(
        (1..=MAX_WIDTH).map(|width| (Some(width), format!("{} wide", count(width, "cell")))),
    );
    if let Some(width) = widgets::named(
        ui,
        "Corridor width",
        &cx.level().settings.corridor_width,
        &options,
    ) {
        change_widths(cx, "Change settings", move |level| {
            level.settings.corridor_width = width
        });
    }
}

fn wall_thickness_ui(ui: &mut Ui, cx: &ViewContext) {
    let (mut across, mut down) = cx.level().settings.wall_thickness;
    let mut has_changed = false;
    for (way, cells) in [("across", &mut across), ("down", &mut down)] {
        let name = format!("Wall thickness {way}");
        has_changed |= widgets::number(ui, &name, cells, 1..=MAX_WALL_THICKNESS);
        ui.weak(way);
    }
    if has_changed {
        change(cx, move |level| walls::set_thickness(level, (across, down)));
    }
}

/// Queues an edit of the widths of links. Kept corridors take their new width where they are, or are named.
pub(super) fn change_widths(
    cx: &ViewContext,
    label: &'static str,
    change: impl Fn(&mut Level) + 'static,
) {
    let mut after = cx.level().clone();
    change(&mut after);
    let refit = Refit::between(cx.level(), &after);
    if let Some(complaint) = refit.complaint(&after) {
        cx.warn(complaint);
    }
    cx.adjust(label, move |level| {
        change(level);
        refit.write_to(level);
    });
}

fn next_ui(ui: &mut Ui, cx: &ViewContext) {
    let Some(next) = &cx.level().settings.next else {
        if widgets::button(
            ui,
            "Choose a level…",
            "Play goes on there, with the same seed. Type a new name to begin another floor.",
        ) {
            cx.send(Action::ChooseNext);
        }
        return;
    };
    if widgets::small_icon_button(ui, icons::CROSS, "Have no next floor") {
        cx.edit("Remove the next floor", |level| level.settings.next = None);
    }
    let label = if hedgerow_core::store::exists(cx.files(), &cx.open.file.base.join(&**next)) {
        widgets::brief(next).to_string()
    } else {
        format!("Make {}…", widgets::brief(next))
    };
    cx.bind(
        ui.add(Button::new(label).truncate()),
        Command::Level(LevelCommand::OpenNext),
    );
}

fn change(cx: &ViewContext, change: impl FnOnce(&mut Level) + 'static) {
    cx.adjust("Change settings", change);
}

fn name_ui(ui: &mut Ui, cx: &ViewContext) {
    let mut name = cx.level().settings.name.clone();
    if widgets::text(ui, "Level name", &mut name, "Untitled") {
        change(cx, move |level| level.settings.name = name);
    }
}

fn theme_ui(ui: &mut Ui, cx: &ViewContext) {
    const ROOM_FOR_EDIT: f32 = 48.0;
    let theme = &cx.level().settings.looks.theme;
    let is_folder = matches!(cx.open.file.theme(cx.level()), ThemeSource::Folder(_));
    let name = if is_folder {
        widgets::brief(
            theme
                .trim_end_matches('/')
                .rsplit('/')
                .next()
                .unwrap_or_default(),
        )
    } else {
        capitalised(theme)
    };
    let width = ui.available_width() - ROOM_FOR_EDIT;
    let list = ComboBox::from_id_salt("theme")
        .selected_text(name)
        .width(width)
        .truncate();
    let shown = ui.scope(|ui| {
        ui.set_max_width(width);
        list.show_ui(ui, |ui| theme_menu_ui(ui, cx, is_folder))
    });
    shown.inner.response.accessible_name("Choose the theme");
    cx.button_ui(ui, Command::Level(LevelCommand::EditTheme), "Edit");
}

fn theme_menu_ui(ui: &mut Ui, cx: &ViewContext, is_folder: bool) {
    for theme in BUILT_IN {
        let is_chosen = !is_folder && *cx.level().settings.looks.theme == *theme.name;
        let row = ui.selectable_label(is_chosen, capitalised(theme.name));
        if row.on_hover_text("A built-in theme.").clicked() {
            change(cx, move |level| {
                looks::change_theme(level, theme.name.into())
            });
        }
    }
    ui.separator();
    let folder = ui.selectable_label(is_folder, "Folder…");
    if folder
        .on_hover_text("Use a theme of your own: choose its theme.ron.")
        .clicked()
    {
        cx.send(Action::ChooseTheme);
    }
    for (command, label) in [
        (LevelCommand::NewTheme, "New…"),
        (LevelCommand::ThemeFromMap, "From a map or project…"),
        (LevelCommand::TilesetTheme, "From a tileset…"),
    ] {
        let (command, row) = (Command::Level(command), Button::selectable(false, label));
        let row = row.wrap_mode(TextWrapMode::Extend);
        cx.bind(ui.add_enabled(cx.can(command), row), command);
    }
}

fn flowers_ui(ui: &mut Ui, cx: &ViewContext) {
    let before = cx.level().settings.looks.decor.flowers;
    let mut flowers = before;
    widgets::chance(ui, &mut flowers);
    if flowers != before {
        change(cx, move |level| {
            level.settings.looks.decor.flowers = flowers
        });
    }
}

fn connect_ui(ui: &mut Ui, cx: &ViewContext) {
    let before = cx.level().settings.connect;
    let mut connect = before;
    let tip = "What is dug through Blank to join the pieces of the level.";
    field(ui, "Connect", tip, |ui| connect_kind_ui(ui, &mut connect));
    if let Connect::Mixed(chance) = &mut connect {
        let tip = "The chance that a link is a tunnel.";
        field(ui, "Tunnels", tip, |ui| widgets::chance(ui, chance));
    }
    if connect != before {
        change(cx, move |level| level.settings.connect = connect);
    }
}

fn connect_kind_ui(ui: &mut Ui, connect: &mut Connect) {
    let tunnels = match *connect {
        Connect::Mixed(chance) => chance,
        Connect::Off | Connect::Corridors | Connect::Tunnels => Chance(250),
    };
    let kinds = [
        (Connect::Off, "Off"),
        (Connect::Corridors, "Corridors"),
        (Connect::Tunnels, "Tunnels"),
        (Connect::Mixed(tunnels), "Mixed"),
    ];
    let chosen = kinds.iter().position(|(kind, _)| *kind == *connect);
    let label = |row: usize| kinds[row].1.to_owned();
    if let Some(row) = widgets::list(ui, "Connect", chosen, kinds.len(), label) {
        *connect = kinds[row].0;
    }
}

fn extra_links_ui(ui: &mut Ui, cx: &ViewContext) {
    let mut links = cx.level().settings.extra_links;
    if widgets::number(ui, "Extra links", &mut links, 0..=u32::MAX) {
        change(cx, move |level| level.settings.extra_links = links);
    }
}

/// The odds of one kind, which cannot be 0 while those of the others are.
fn odds_ui(ui: &mut Ui, cx: &ViewContext, kind: &str, share: fn(&mut DoorOdds) -> &mut u32) {
    let mut all = cx.level().settings.door_odds;
    let mut odds = *share(&mut all);
    let is_only_kind = all.total() == u64::from(odds);
    let least = if is_only_kind { 1 } else { 0 };
    if widgets::number(ui, &format!("Odds of {kind}"), &mut odds, least..=u32::MAX) {
        change(cx, move |level| {
            *share(&mut level.settings.door_odds) = odds
        });
    }
    ui.weak(kind);
    ui.end_row();
}

fn offset_ui(ui: &mut Ui, cx: &ViewContext) {
    let (mut x, mut y) = cx.level().settings.looks.decor.offset;
    if widgets::number(ui, "Offset x", &mut x, i32::MIN..=i32::MAX) {
        change(cx, move |level| level.settings.looks.decor.offset.0 = x);
    }
    if widgets::number(ui, "Offset y", &mut y, i32::MIN..=i32::MAX) {
        change(cx, move |level| level.settings.looks.decor.offset.1 = y);
    }
}
