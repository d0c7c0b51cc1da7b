//! The bar at the top: the views, undo, the two seeds, the depth, the overlays and the layers.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, Id, PopupCloseBehavior, Ui, vec2};

use super::menus;
use crate::editor::commands::{
    Action, Command, EditCommand, Group, Overlay, SeedCommand, View, ViewContext,
};
use crate::editor::widgets::{self, icons};
use hedgerow_core::level::MAX_DEPTH;
use hedgerow_document::document::EditLayer;

const SIDE: f32 = 24.0;
const GAP: f32 = 12.0;
/// With less room than this, the overlays' switches fold into a menu.
const SWITCHES_WIDTH: f32 = 770.0;

pub fn bar_ui(ui: &mut Ui, cx: &ViewContext) {
    ui.spacing_mut().interact_size.y = SIDE;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        views_ui(ui, cx);
        ui.add_space(GAP);
        cx.icon_ui(ui, Command::Edit(EditCommand::Undo), icons::UNDO, SIDE);
        cx.icon_ui(ui, Command::Edit(EditCommand::Redo), icons::REDO, SIDE);
        ui.add_space(GAP);
        ui.spacing_mut().interact_size.x = 58.0;
        seed_ui(ui, cx);
        ui.add_space(GAP);
        if shows_depth(ui, cx) {
            depth_ui(ui, cx);
            ui.add_space(GAP);
        }
        decor_seed_ui(ui, cx);
        if cx.facts.view.has_canvas() {
            widgets::sides(ui, |ui| {
                layers_menu_ui(ui, cx);
                overlays_ui(ui, cx);
            });
        }
    });
}

fn views_ui(ui: &mut Ui, cx: &ViewContext) {
    for view in View::ALL {
        let command = Command::View(view);
        let tab = Button::new(command.entry().label)
            .selected(cx.is_on(command))
            .min_size(vec2(54.0, SIDE));
        cx.bind(ui.add_enabled(cx.can(command), tab), command);
    }
}

fn seed_ui(ui: &mut Ui, cx: &ViewContext) {
    ui.weak("Seed");
    cx.icon_ui(
        ui,
        Command::Seed(SeedCommand::Previous),
        icons::PREVIOUS,
        SIDE,
    );
    let mut seed = cx.level().settings.seed;
    if widgets::number(ui, "Seed", &mut seed, 0..=u32::MAX) {
        cx.adjust("Change seed", move |level| level.settings.seed = seed);
    }
    cx.icon_ui(ui, Command::Seed(SeedCommand::Next), icons::NEXT, SIDE);
    cx.icon_ui(ui, Command::Seed(SeedCommand::Roll), icons::DICE, SIDE);
    let star = if cx.is_on(Command::Seed(SeedCommand::Star)) {
        icons::STARRED
    } else {
        icons::STAR
    };
    cx.icon_ui(ui, Command::Seed(SeedCommand::Star), star, SIDE);
}

/// The level's lists are searched once for each layout, and not on every frame.
fn shows_depth(ui: &Ui, cx: &ViewContext) -> bool {
    let level = cx.level();
    if level.depth() > 1 || level.settings.floors > Some(1) {
        return true;
    }
    let Some(derived) = cx.derived().filter(|_| !cx.is_draft()) else {
        return false;
    };
    let id = Id::unique("is about depth");
    match ui.data(|data| data.get_temp::<(u64, bool)>(id)) {
        Some((serial, is_about_depth)) if serial == derived.serial => is_about_depth,
        _ => {
            let is_about_depth = level.is_about_depth(cx.kit());
            ui.data_mut(|data| data.insert_temp(id, (derived.serial, is_about_depth)));
            is_about_depth
        }
    }
}

fn depth_ui(ui: &mut Ui, cx: &ViewContext) {
    let tip = "Which floor of a run is shown. The level's file does not hold this.";
    ui.weak("Depth").on_hover_text(tip);
    cx.icon_ui(
        ui,
        Command::Seed(SeedCommand::Shallower),
        icons::PREVIOUS,
        SIDE,
    );
    let usual_width = std::mem::replace(&mut ui.spacing_mut().interact_size.x, 28.0);
    let mut depth = cx.level().depth();
    if widgets::number(ui, "Depth", &mut depth, 1..=MAX_DEPTH) {
        cx.send(Action::GoToDepth(depth));
    }
    ui.spacing_mut().interact_size.x = usual_width;
    cx.icon_ui(ui, Command::Seed(SeedCommand::Deeper), icons::NEXT, SIDE);
}

fn decor_seed_ui(ui: &mut Ui, cx: &ViewContext) {
    ui.weak("Decor");
    cx.icon_ui(
        ui,
        Command::Seed(SeedCommand::PreviousDecor),
        icons::PREVIOUS,
        SIDE,
    );
    let mut seed = cx.level().settings.looks.decor.seed;
    if widgets::number(ui, "Decor seed", &mut seed, 0..=u32::MAX) {
        cx.adjust("Change decor seed", move |level| {
            level.settings.looks.decor.seed = seed;
        });
    }
    cx.icon_ui(ui, Command::Seed(SeedCommand::NextDecor), icons::NEXT, SIDE);
    cx.icon_ui(ui, Command::Seed(SeedCommand::RollDecor), icons::DICE, SIDE);
}

fn overlays_ui(ui: &mut Ui, cx: &ViewContext) {
    ui.spacing_mut().interact_size.x = 30.0;
    if ui.available_width() > SWITCHES_WIDTH {
        overlay_switches_ui(ui, cx);
    } else {
        overlay_menu_ui(ui, cx);
    }
}

/// Laid out from the right.
fn overlay_switches_ui(ui: &mut Ui, cx: &ViewContext) {
    for overlay in Overlay::ALL.into_iter().rev() {
        let command = Command::Overlay(overlay);
        let switch = ui.add(Button::selectable(cx.is_on(command), overlay.name()));
        cx.bind(switch.accessible_name(command.entry().label), command);
    }
    ui.add_space(4.0);
    ui.weak("Overlays");
}

fn overlay_menu_ui(ui: &mut Ui, cx: &ViewContext) {
    let button = Button::new("Overlays").selected(!cx.facts.overlays.is_empty());
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (response, _) = MenuButton::from_button(button)
        .config(config)
        .ui(ui, |ui| menus::group_ui(ui, cx, Group::Overlays));
    response.on_hover_text("Show the rules over the art.");
}

fn layers_menu_ui(ui: &mut Ui, cx: &ViewContext) {
    ui.spacing_mut().interact_size.x = 30.0;
    let is_held = |layer| !cx.tools().layers.is_free(layer) && cx.can(Command::Lock(layer));
    let button = Button::new("Layers").selected(EditLayer::ALL.into_iter().any(is_held));
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (response, _) = MenuButton::from_button(button).config(config).ui(ui, |ui| {
        for layer in EditLayer::ALL {
            ui.horizontal(|ui| layer_ui(ui, cx, layer));
        }
    });
    response.on_hover_text("Hide or lock a part of the level.");
}

fn layer_ui(ui: &mut Ui, cx: &ViewContext, layer: EditLayer) {
    let switch_ui = |ui: &mut Ui, command: Command, [on, off]: [icons::Icon; 2]| {
        let icon = if cx.is_on(command) { on } else { off };
        let switch = ui.add_enabled_ui(cx.can(command), |ui| {
            widgets::icon_button(ui, icon, command.entry().label, SIDE, false)
        });
        cx.bind(switch.inner, command);
    };
    if layer.can_hide() {
        switch_ui(ui, Command::Show(layer), [icons::EYE, icons::SHUT_EYE]);
    } else {
        ui.allocate_space(vec2(SIDE, SIDE));
    }
    switch_ui(ui, Command::Lock(layer), [icons::LOCKED, icons::UNLOCKED]);
    ui.label(layer.name());
}
