//! The list of tile layers, from the top down, which takes the place of the tables while the Tile tool is in hand.

use egui::{Id, Popup, PopupCloseBehavior, Rect, ScrollArea, Ui, Vec2, vec2};

use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, field, icons};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{LayerLook, MAX_TILE_PX, Rgba, Text};
use hedgerow_document::document::edits::tile_layers::{self, LayerOwner, SeenLayer};

const ROW: f32 = 21.0;

/// `pointed` is the cell whose tiles are shown beside their layers.
pub fn list_ui(ui: &mut Ui, cx: &ViewContext, pointed: Option<Cell>) {
    let tiles = &cx.tools().tiles;
    let layers = tile_layers::seen(cx.level(), cx.kit(), tiles.theme());
    let Some(chosen) = tiles.layer_among(&layers) else {
        return;
    };
    ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
    ui.horizontal(|ui| {
        ui.strong("Tile layers");
        widgets::sides(ui, |ui| buttons_ui(ui, cx, &layers, chosen));
    });

    let seen = match (cx.derived(), pointed) {
        (Some(derived), Some(cell)) => {
            tiles.seen(cx.level(), &derived.report.generated, Area::of(cell))
        }
        _ => Vec::new(),
    };
    let tilesets = tiles.tilesets();
    let followed = Id::unique("the tile layer that was scrolled to");
    let is_newly_chosen =
        ui.data(|data| data.get_temp::<Text>(followed)).as_ref() != Some(chosen.name());
    ui.data_mut(|data| data.insert_temp(followed, chosen.name().clone()));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for layer in layers.iter().rev() {
            let is_chosen = layer == chosen;
            let row = ui.horizontal(|ui| row_ui(ui, cx, layer, is_chosen)).inner;
            if is_chosen && is_newly_chosen {
                ui.scroll_to_rect(row, None);
            }
            for own in seen.iter().filter(|own| own.layer == *layer.name()) {
                let room = Rect::from_center_size(
                    row.left_center() + Vec2::X * (ROW / 2.0 + 1.0),
                    Vec2::splat(ROW - 3.0),
                );
                widgets::paint_tile(ui.painter(), &tilesets, &own.tile, room);
            }
        }
    });
}

/// Returns the rectangle of its name, which begins with room for a tile.
fn row_ui(ui: &mut Ui, cx: &ViewContext, layer: &SeenLayer, is_chosen: bool) -> Rect {
    let name = layer.name().clone();
    let label = widgets::brief(&name);
    let is_hidden = !cx.tools().tiles.shows(&layer.heading.look);
    let is_switched = is_hidden != layer.heading.look.hidden;
    let (icon, verb) = if is_hidden {
        (icons::SHUT_EYE, "Show")
    } else {
        (icons::EYE, "Hide")
    };
    if widgets::small_icon_button(ui, icon, &format!("{verb} {label} while you paint tiles")) {
        let name = name.clone();
        cx.change_tools(move |tools| {
            tools.tiles.switched.retain(|own| *own != name);
            tools.tiles.switched.extend((!is_switched).then_some(name));
        });
    }
    let (remark, tip) = match layer.owner {
        _ if layer.heading.look.hidden => (
            "hidden",
            "Pictures and play leave this layer out, and exports say that it is hidden.",
        ),
        LayerOwner::Theme => (
            "theme",
            "The theme's rules draw this layer. A tile that you paint here takes the place of theirs.",
        ),
        LayerOwner::Prefabs => (
            "prefabs",
            "Prefabs have this layer. A tile that you paint here takes the place of theirs.",
        ),
        LayerOwner::Level => ("", "This layer is your own."),
    };
    let room_for_tile = egui::AtomExt::atom_size(egui::Atom::default(), vec2(ROW - 6.0, 1.0));
    let button = widgets::row(is_chosen, (room_for_tile, label.as_str()), remark);
    let response = ui.add(button.truncate().min_size(vec2(ui.available_width(), ROW)));
    let response = response
        .accessible_name(format!("Layer {label}"))
        .on_hover_text(tip);
    if response.clicked() {
        cx.change_tools(move |tools| tools.tiles.layer = Some(name));
    }
    response.rect
}

/// Laid out from the right.
fn buttons_ui(ui: &mut Ui, cx: &ViewContext, layers: &[SeenLayer], chosen: &SeenLayer) {
    let (theme, name) = (cx.tools().tiles.theme().clone(), chosen.name().clone());
    let is_own = chosen.owner == LayerOwner::Level;
    let button = |ui: &mut Ui, is_enabled: bool, icon, tip: &str| {
        let response = ui
            .add_enabled_ui(is_enabled, |ui| {
                widgets::icon_button(ui, icon, tip, ROW, false)
            })
            .inner;
        let why_not = if is_own {
            tip
        } else {
            "This layer is as its theme or its prefabs have it."
        };
        response.on_hover_text(tip).on_disabled_hover_text(why_not)
    };

    let is_listed = cx.level().layers.list.tiles.named(&name).is_some();
    let tip = if is_own {
        "Remove the layer and its tiles"
    } else {
        "Take your own tiles out of this layer"
    };
    if button(ui, is_listed, icons::CROSS, tip).clicked() {
        let name = name.clone();
        cx.edit("Remove layer", move |level| {
            tile_layers::remove(level, &name)
        });
    }
    Popup::from_toggle_button_response(&button(
        ui,
        is_own,
        icons::BRUSH,
        "Rename or restyle the layer",
    ))
    .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
    .show(|ui| form_ui(ui, cx, layers, chosen));
    for (by, end, icon, tip) in [
        (-1, layers.first(), icons::UNFOLDED, "Move the layer down"),
        (1, layers.last(), icons::RAISE, "Move the layer up"),
    ] {
        if button(ui, is_own && end != Some(chosen), icon, tip).clicked() {
            let (theme, name) = (theme.clone(), name.clone());
            cx.edit("Move layer", move |level| {
                tile_layers::shift(level, &theme, &name, by)
            });
        }
    }
    if button(ui, true, icons::PLUS, "Add a layer").clicked() {
        let new_name = tile_layers::next_name(layers, &theme);
        cx.edit("Add layer", move |level| tile_layers::add(level, &theme));
        cx.change_tools(move |tools| tools.tiles.layer = Some(new_name));
    }
}

fn form_ui(ui: &mut Ui, cx: &ViewContext, layers: &[SeenLayer], chosen: &SeenLayer) {
    ui.set_width(240.0);
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    let mut look: LayerLook = chosen.heading.look.clone();
    field(ui, "Name", "Exports have a layer of this name.", |ui| {
        let id = Id::unique(("name of a tile layer", chosen.name()));
        match widgets::whole_text(ui, "Layer's name", id, chosen.name(), 150.0) {
            Some(name) if layers.iter().any(|other| **other.name() == *name) => {
                cx.warn(format!(
                    "There is a layer named {} already.",
                    widgets::brief(&name)
                ));
            }
            Some(name) if !name.is_empty() => look.name = name.into(),
            _ => {}
        }
    });
    field(
        ui,
        "Opacity",
        "How much of what lies under it is hidden.",
        |ui| {
            let mut percent = (100.0 * look.opacity).round() as u32;
            if widgets::number(ui, "Layer's opacity", &mut percent, 0..=100) {
                look.opacity = f64::from(percent) / 100.0;
            }
            ui.weak("%");
        },
    );
    field(
        ui,
        "Offset",
        "How far its tiles are moved, in pixels of the art.",
        |ui| {
            let most = MAX_TILE_PX as i32;
            widgets::number(
                ui,
                "Layer's offset across",
                &mut look.offset.0,
                -most..=most,
            );
            widgets::number(ui, "Layer's offset down", &mut look.offset.1, -most..=most);
        },
    );
    field(
        ui,
        "Tint",
        "Its tiles are multiplied by this colour. White changes nothing.",
        |ui| {
            let Rgba([red, green, blue, alpha]) = look.style.tint.unwrap_or(Rgba::WHITE);
            let mut colour = (red, green, blue);
            if widgets::colour(ui, "Layer's tint", &mut colour) {
                let tint = Rgba([colour.0, colour.1, colour.2, alpha]);
                look.style.tint = Some(tint).filter(|&tint| tint != Rgba::WHITE);
            }
        },
    );
    ui.checkbox(&mut look.hidden, "Hidden")
        .on_hover_text("Pictures and play leave it out, and exports say that it is hidden.");
    ui.checkbox(&mut look.over, "Over the actors")
        .on_hover_text("Draw it over the player and the markers, as the tops of walls are.");

    if look != chosen.heading.look {
        let (theme, name) = (cx.tools().tiles.theme().clone(), chosen.name().clone());
        let new_name = look.name.clone();
        let is_newly_set = look.hidden != chosen.heading.look.hidden;
        cx.adjust("Change layer", move |level| {
            tile_layers::restyle(level, &theme, &name, &look)
        });
        cx.change_tools(move |tools| {
            tools
                .tiles
                .switched
                .retain(|own| !(is_newly_set && *own == new_name));
            tools.tiles.layer = Some(new_name);
        });
    }
}
