//! The forms of a layer, a group and a cell of the map, and the rows that all forms of a theme's tab share.

use egui::{Id, RichText, Ui};

use super::rule_details::{PIXELS, pair_ui, share_ui};
use crate::editor::commands::{Action, Command, EditCommand, ViewContext};
use crate::editor::panels::tile_rules;
use crate::editor::views::RuleMarks;
use crate::editor::widgets::{self, field, icons};
use hedgerow_art::rules::Rulebook;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::Text;
use hedgerow_core::words::count;
use hedgerow_document::document::edits::references;
use hedgerow_document::document::theme::ThemePick;
use hedgerow_document::live::RuledMap;

pub fn nothing_ui(ui: &mut Ui) {
    widgets::hint(ui, "Pick a card to change its rule.");
    widgets::hint(
        ui,
        "Or click a cell that looks wrong on the map, and then the right tile on the sheet. That mends all cells like it.",
    );
}

/// The name of what is picked in the list, with a button that deletes it.
pub fn heading_ui(ui: &mut Ui, cx: &ViewContext, name: &str) {
    ui.horizontal(|ui| {
        widgets::sides(ui, |ui| {
            cx.icon_ui(ui, Command::Edit(EditCommand::Delete), icons::CROSS, 21.0);
            widgets::rest(ui, |ui| widgets::line(ui, RichText::new(name).strong()));
        });
    });
}

/// How many cells of this seed the picked rule or gap has, with a button that goes from one to the next.
pub fn places_ui(ui: &mut Ui, cx: &ViewContext, marks: &RuleMarks) {
    ui.horizontal(|ui| {
        let Some(uses) = marks.of_picked(cx) else {
            ui.weak("Counting…");
            return;
        };
        let cells = uses.marked.count();
        if cells == 0 {
            ui.weak("On no cell of this seed");
            return;
        }
        ui.label(format!("On {} of this seed", count(cells, "cell")));
        if widgets::button(ui, "Show one", "Go to the next of them on the map.") {
            let id = Id::unique("places shown");
            let shown: usize = ui.data(|data| data.get_temp(id)).unwrap_or(0);
            ui.data_mut(|data| data.insert_temp(id, shown + 1));
            if let Some(cell) = uses.marked.cells().nth(shown % cells) {
                cx.send(Action::ShowPlace(cell));
            }
        }
    });
}

/// Gives another layer to mend in, when one is chosen.
pub fn mending_layer_ui(ui: &mut Ui, book: &Rulebook, layer: usize) -> Option<usize> {
    if book.layers.len() < 2 {
        return None;
    }
    let layers = book.layers.iter().enumerate().rev();
    let options: Vec<_> = layers
        .map(|(place, own)| (place, own.look.name.to_string()))
        .collect();
    field(ui, "Mend in", "The layer that gets the new rule.", |ui| {
        widgets::named(ui, "Mend in", &layer, &options)
    })
}

pub fn cell_ui(ui: &mut Ui, cx: &ViewContext, book: &Rulebook, cell: Cell, layer: Option<usize>) {
    ui.strong(format!("The cell at {cell}"));
    widgets::hint(
        ui,
        "Click the right tile on the sheet, to mend all cells like this one.",
    );
    let derived = cx.derived();
    let map = derived
        .as_ref()
        .and_then(|derived| RuledMap::of(&derived.report.generated, cx.theme()));
    let layer = layer.or(map.map(|map| map.layer_at(cell)));
    if let Some(layer) = mending_layer_ui(ui, book, layer.unwrap_or(0)) {
        cx.pick_in_theme(ThemePick::Cell {
            cell,
            layer: Some(layer),
        });
    }
    tile_rules::drawn_by_ui(ui, cx, cell);
}

fn name_ui(ui: &mut Ui, id: Id, name: &mut Text, wants_keyboard: bool) {
    field(
        ui,
        "Name",
        "Exports have a layer under its name. A group's is only for you.",
        |ui| {
            if let Some(typed) =
                widgets::whole_text(ui, "Name", id, name, ui.available_width() - 12.0)
            {
                *name = typed.trim().into();
            }
            if wants_keyboard {
                widgets::focus(ui, id, [0, name.chars().count()]);
            }
        },
    );
}

pub fn layer_ui(ui: &mut Ui, cx: &ViewContext, book: &Rulebook, layer: usize, wants_name: bool) {
    let old = &book.layers[layer];
    let (mut look, mut seed, mut yields_to) = (old.look.clone(), old.seed, old.yields_to.clone());
    heading_ui(ui, cx, "Layer");
    name_ui(
        ui,
        Id::unique(("layer's name", layer)),
        &mut look.name,
        wants_name,
    );
    ui.checkbox(&mut look.over, "Over the actors")
        .on_hover_text("For the tops of walls and the like, which hide who stands there.");
    field(ui, "Opacity", "Of all its tiles.", |ui| {
        share_ui(ui, &mut look.opacity)
    });
    pair_ui(
        ui,
        "Offset",
        "How far all its tiles are moved, in pixels.",
        &mut look.offset,
        PIXELS,
    );
    field(
        ui,
        "Seed",
        "Its chances are drawn from this, and from the level's decor seed.",
        |ui| widgets::number(ui, "The layer's seed", &mut seed, 0..=u32::MAX),
    );
    field(
        ui,
        "Yields to",
        "The name of a layer of the level. Where that has a tile, this layer draws nothing.",
        |ui| {
            let (id, name) = (
                Id::unique(("yields to", layer)),
                yields_to.as_deref().unwrap_or_default(),
            );
            if let Some(typed) =
                widgets::whole_text(ui, "Yields to", id, name, ui.available_width() - 12.0)
            {
                yields_to = Some(Text::from(typed.trim())).filter(|name| !name.is_empty());
            }
        },
    );
    if (&look, seed, &yields_to) != (&old.look, old.seed, &old.yields_to) {
        cx.edit_rules("Change layer", move |book, _| {
            if let Some(own) = book.layers.get_mut(layer) {
                (own.look, own.seed, own.yields_to) = (look, seed, yields_to);
            }
        });
    }
}

pub fn group_ui(
    ui: &mut Ui,
    cx: &ViewContext,
    book: &Rulebook,
    (layer, group): (usize, usize),
    wants_name: bool,
) {
    let old = &book.layers[layer].groups[group];
    let (mut name, mut is_active, mut tag) = (old.name.clone(), old.is_active, old.tag.clone());
    heading_ui(ui, cx, "Group");
    name_ui(
        ui,
        Id::unique(("group's name", layer, group)),
        &mut name,
        wants_name,
    );
    ui.checkbox(&mut is_active, "Switched on")
        .on_hover_text("A group that is off draws nothing.");
    field(
        ui,
        "Room tag",
        "With a tag, it draws only in the rooms that have it, and on the walls nearest them.",
        |ui| {
            let known = || {
                references::tags(cx.level(), cx.kit())
                    .into_iter()
                    .chain(book.tags())
                    .collect()
            };
            if let Some(mut tags) = widgets::tags(
                ui,
                Id::unique(("group's tag", layer, group)),
                tag.as_slice(),
                known,
            ) {
                tag = tags.pop();
            }
        },
    );
    if (&name, is_active, &tag) != (&old.name, old.is_active, &old.tag) {
        cx.edit_rules("Change group", move |book, _| {
            if let Some(own) = book
                .layers
                .get_mut(layer)
                .and_then(|own| own.groups.get_mut(group))
            {
                (own.name, own.is_active, own.tag) = (name, is_active, tag);
            }
        });
    }
}
