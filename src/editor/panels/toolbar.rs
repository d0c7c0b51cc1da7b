//! The views, the two seeds and the overlays.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, PopupCloseBehavior, Ui};

use crate::editor::commands::{Command, Group};
use crate::editor::overlays::Overlay;
use crate::editor::{Editor, View, icons, widgets};

const SIDE: f32 = 24.0;

pub fn bar_ui(editor: &mut Editor, ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = SIDE;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for view in [View::Design, View::Grow, View::Seeds, View::Play] {
            let command = Command::View(view);
            let tab = Button::new(command.entry().label)
                .selected(editor.view == view)
                .min_size([58.0, SIDE].into());
            editor.bind(ui.add(tab), command);
        }
        ui.add_space(12.0);
        editor.icon_ui(ui, Command::Undo, icons::UNDO, SIDE);
        editor.icon_ui(ui, Command::Redo, icons::REDO, SIDE);
        ui.add_space(12.0);
        seeds_ui(editor, ui);
        if editor.is_drawing() {
            widgets::sides(ui, |ui| overlays_ui(editor, ui));
        }
    });
}

fn seeds_ui(editor: &mut Editor, ui: &mut Ui) {
    let (mut seed, mut decor) = (editor.level().seed, editor.level().looks.decor.seed);
    ui.spacing_mut().interact_size.x = 58.0;
    ui.weak("Seed");
    editor.icon_ui(ui, Command::PreviousSeed, icons::PREVIOUS, SIDE);
    if widgets::number(ui, "Seed", &mut seed, 0..=u32::MAX) {
        editor.adjust("Change seed", |level| level.seed = seed);
    }
    editor.icon_ui(ui, Command::NextSeed, icons::NEXT, SIDE);
    editor.icon_ui(ui, Command::Roll, icons::DICE, SIDE);
    let star = if editor.is_on(Command::Star) == Some(true) {
        icons::STARRED
    } else {
        icons::STAR
    };
    editor.icon_ui(ui, Command::Star, star, SIDE);
    ui.add_space(12.0);
    ui.weak("Decor");
    editor.icon_ui(ui, Command::PreviousDecor, icons::PREVIOUS, SIDE);
    if widgets::number(ui, "Decor seed", &mut decor, 0..=u32::MAX) {
        editor.adjust("Change decor seed", |level| level.looks.decor.seed = decor);
    }
    editor.icon_ui(ui, Command::NextDecor, icons::NEXT, SIDE);
    editor.icon_ui(ui, Command::RollDecor, icons::DICE, SIDE);
}

fn overlays_ui(editor: &mut Editor, ui: &mut Ui) {
    ui.spacing_mut().interact_size.x = 30.0;
    if ui.available_width() > 560.0 {
        for overlay in Overlay::ALL.into_iter().rev() {
            let switch = ui.add(Button::selectable(
                editor.overlays.has(overlay),
                overlay.name(),
            ));
            editor.bind(
                switch.accessible_name(Command::Overlay(overlay).entry().label),
                Command::Overlay(overlay),
            );
        }
        ui.add_space(4.0);
        ui.weak("Overlays");
        return;
    }
    let button = Button::new("Overlays").selected(!editor.overlays.shown().is_empty());
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (response, _) = MenuButton::from_button(button)
        .config(config)
        .ui(ui, |ui| super::menus::group_ui(editor, ui, Group::Overlays));
    response.on_hover_text("Show the rules over the art.");
}
