//! The form of a table: a card for each entry, with the share of draws that it gets.

use egui::{Frame, Sense, Ui, vec2};

use super::marker;
use crate::editor::commands::ViewContext;
use crate::editor::panels::kinds;
use crate::editor::views::markers;
use crate::editor::widgets::{self, icons, plan_words};
use hedgerow_core::level::{Table, TableEntry};
use hedgerow_core::words::{capitalised, number};
use hedgerow_document::document::Picked;
use hedgerow_document::document::edits::kit::{Definition, KitItem};
use hedgerow_document::document::edits::tables;

const MOST_ENTRIES_SHOWN: usize = 200;

pub fn form_ui(ui: &mut Ui, cx: &ViewContext, listed: &Table) {
    let mut table = listed.clone();
    let mut removed = None;
    for (place, entry) in table
        .entries
        .iter_mut()
        .enumerate()
        .take(MOST_ENTRIES_SHOWN)
    {
        let card = |ui: &mut Ui| {
            ui.set_width(ui.available_width());
            if !entry_ui(ui, cx, (listed, place), entry) {
                removed = Some(place);
            }
        };
        let frame = Frame::group(ui.style()).inner_margin(3).corner_radius(5);
        ui.push_id((&listed.name, place), |ui| frame.show(ui, card));
    }
    if let Some(place) = removed {
        table.entries.remove(place);
    }
    if let Some(hidden @ 1..) = listed.entries.len().checked_sub(MOST_ENTRIES_SHOWN) {
        ui.weak(format!("and {} more", number(hidden)));
    } else if widgets::button(
        ui,
        "Add entry",
        "One more kind of marker that the table can give.",
    ) {
        table
            .entries
            .push(tables::new_entry(cx.kit(), &listed.entries));
    }
    let depth = cx.level().depth();
    widgets::hint(
        ui,
        &format!(
            "Shares are for depth {depth}. Only entries that the rest of a budget can pay for are drawn."
        ),
    );
    if table != *listed {
        cx.change_kit(move |level| Definition::Table(table).put_into(level));
    }
}

/// Returns whether the entry stays.
fn entry_ui(
    ui: &mut Ui,
    cx: &ViewContext,
    (table, place): (&Table, usize),
    entry: &mut TableEntry,
) -> bool {
    let share = table.share_of(entry, cx.level().depth());
    let mut stays = true;
    let mut is_new_kind = false;
    ui.horizontal(|ui| {
        let (picture, _) = ui.allocate_exact_size(vec2(20.0, 20.0), Sense::hover());
        markers::paint_kind(ui.painter(), cx, &entry.kind, picture);
        widgets::sides(ui, |ui| {
            stays = !widgets::small_icon_button(ui, icons::CROSS, "Remove this entry");
            ui.strong(percent(share))
                .on_hover_text("Its share of the draws.");
            widgets::rest(ui, |ui| is_new_kind = kind_ui(ui, cx, table, entry));
        });
    });
    kinds::marker_name_ui(ui, &mut entry.kind, cx.kit(), is_new_kind);
    let id = ui.make_persistent_id("more");
    let row = ui.horizontal_wrapped(|ui| {
        ui.weak("Weight")
            .on_hover_text("How often it is drawn, against the other entries.");
        widgets::weight(ui, &mut entry.weight);
        ui.weak("Cost")
            .on_hover_text("How much of the budget each one takes.");
        widgets::number(ui, "Cost", &mut entry.cost, 1..=1_000_000);
        widgets::remembered_fold(ui, id, "More", "Its depths and properties.")
    });
    let shows_all = row.inner;
    if shows_all {
        widgets::depths(ui, &mut entry.depths);
        let owner = Picked::Kit(KitItem::Table(table.name.clone()));
        if let Some(props) =
            marker::properties_ui(ui, cx, (owner, place), &entry.kind, &entry.props)
        {
            entry.props = props;
        }
    } else {
        let props = (!entry.props.is_empty()).then(|| "with properties".to_owned());
        let notes = Vec::from_iter(plan_words::depths(entry.depths).into_iter().chain(props));
        if !notes.is_empty() {
            ui.weak(capitalised(&notes.join(", ")));
        }
    }
    stays
}

/// Returns whether another kind was chosen.
fn kind_ui(ui: &mut Ui, cx: &ViewContext, table: &Table, entry: &mut TableEntry) -> bool {
    let mut offered = kinds::marker_kinds(&entry.kind, cx);
    offered.retain(|kind| !kind.is_single() && kind.table() != Some(&table.name));
    let options = Vec::from_iter(
        offered
            .iter()
            .map(|kind| (kind.clone(), kinds::marker_label(kind, cx.kit()))),
    );
    let Some(kind) = widgets::named(ui, "Entry's kind", &entry.kind, &options) else {
        return false;
    };
    entry.kind = kind;
    true
}

fn percent(share: f64) -> String {
    if share > 0.0 && share < 0.01 {
        "<1%".to_owned()
    } else {
        format!("{:.0}%", 100.0 * share)
    }
}
