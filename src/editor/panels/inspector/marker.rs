//! The form of a marker, which is known by its place in the level's list.

use egui::Ui;

use super::{by_depth, drawn_marker, fields, figure, naming, placing};
use crate::editor::commands::{Action, ViewContext};
use crate::editor::panels::kinds;
use crate::editor::panels::props::{props_ui, reference_ui};
use crate::editor::widgets::{self, field, icons};
use hedgerow_core::layout::PlacedMarker;
use hedgerow_core::level::{
    FieldValue, MAX_ITEMS, Marker, MarkerKind, Prop, Props, Reference, Spot,
};
use hedgerow_document::document::edits::kit::KitItem;
use hedgerow_document::document::edits::markers;
use hedgerow_document::document::edits::wiring::PropStep;
use hedgerow_document::document::{Aim, How, Picked};

const MOST_FIELDS_SHOWN: usize = 200;

pub fn form_ui(ui: &mut Ui, cx: &ViewContext, index: usize, marker: &Marker) {
    field(ui, "Kind", "What it stands for.", |ui| {
        kind_ui(ui, cx, index, marker)
    });
    let tip = "Its own name, which your game gets. Others may have it too.";
    if let Some(name) = naming::name_ui(ui, &Picked::Marker(index), marker.name.as_ref(), tip) {
        change(cx, index, move |marker| marker.name = name);
    }
    let mut place = marker.place.clone();
    let drawn = first_drawn(cx, index);
    if marker.touch_up.is_none() {
        placing::place_ui(
            ui,
            cx,
            &mut place,
            drawn.map(|drawn| drawn.cell),
            !marker.kind.is_single(),
        );
    } else if let Some(moved) = drawn_marker::place_ui(ui, cx, marker, drawn.as_ref()) {
        change(cx, index, move |marker| *marker = moved);
    }
    if place != marker.place {
        change(cx, index, move |marker| marker.place = place);
    }
    let mut ruled = marker.clone();
    rules_ui(ui, &mut ruled);
    rare_rules_ui(ui, cx, &mut ruled);
    figure::opens_ui(ui, cx, index, &mut ruled);
    figure::figure_ui(ui, cx, &mut ruled);
    if ruled != *marker {
        change(cx, index, move |marker| {
            *marker = Marker {
                kind: marker.kind.clone(),
                place: marker.place.clone(),
                props: marker.props.clone(),
                name: marker.name.clone(),
                ..ruled
            };
        });
    }
    widgets::caption(ui, "Properties");
    if let Some(props) = properties_ui(
        ui,
        cx,
        (Picked::Marker(index), 0),
        &marker.kind,
        &marker.props,
    ) {
        change(cx, index, move |marker| marker.props = props);
    }
    ui.separator();
    ui.horizontal(|ui| {
        if widgets::button(ui, "Delete marker", "Take it out of the level.") {
            // The button deletes the rule, even where just one of the rule's markers is picked.
            cx.change_tools(|tools| tools.drawn = None);
            cx.send(Action::DeletePicked);
        }
        if let Some(name) = marker.kind.table()
            && widgets::button(ui, "Its table", "Show what the budget is spent on.")
        {
            cx.send(Action::Pick(Picked::Kit(KitItem::Table(name.clone()))));
        }
        if let Some(marker_type) = cx.kit().type_of(&marker.kind)
            && widgets::button(ui, "Its type", "Show the type's picture, size and fields.")
        {
            cx.send(Action::Pick(Picked::Kit(KitItem::MarkerType(
                marker_type.name.clone(),
            ))));
        }
    });
}

/// Queues a change to a marker. It stays picked, though it may move up the list by ousting
/// another start or exit.
fn change(cx: &ViewContext, index: usize, change: impl FnOnce(&mut Marker) + 'static) {
    cx.edit_and_pick("Change marker", How::Extend, move |level| {
        let Some(mut marker) = level.graph.markers.get(index).cloned() else {
            return Picked::Nothing;
        };
        change(&mut marker);
        Picked::Marker(markers::put(level, Some(index), marker))
    });
}

fn kind_ui(ui: &mut Ui, cx: &ViewContext, index: usize, marker: &Marker) {
    let offered = kinds::marker_kinds(&marker.kind, cx).into_iter();
    let offered = offered.filter(|kind| marker.touch_up.is_none() || kind.table().is_none());
    let options: Vec<_> = offered
        .map(|kind| (kind.clone(), kinds::marker_label(&kind, cx.kit())))
        .collect();
    let chosen = widgets::named(ui, "Marker's kind", &marker.kind, &options);
    let takes_keyboard = chosen.is_some();
    let mut kind: MarkerKind = chosen.unwrap_or(marker.kind.clone());
    kinds::marker_name_ui(ui, &mut kind, cx.kit(), takes_keyboard);
    if kind != marker.kind {
        change(cx, index, move |marker| marker.kind = kind);
    }
}

fn spot_label(spot: Spot) -> &'static str {
    match spot {
        Spot::Anywhere => "Anywhere",
        Spot::ByWall => "By a wall",
        Spot::Corner => "In a corner",
        Spot::Open => "In the open",
        Spot::Middle => "In the middle",
        Spot::OnWall => "On a wall",
    }
}

/// Only those rules that its kind and place can have.
fn rules_ui(ui: &mut Ui, marker: &mut Marker) {
    let is_on_cell = marker.has_own_cell();
    let is_single = marker.kind.is_single();
    if !is_on_cell && !is_single {
        let label = if marker.kind.table().is_some() {
            "Budget"
        } else {
            "Count"
        };
        widgets::amount(ui, label, &mut marker.count, 0..=MAX_ITEMS as u32);
        widgets::per_depth(ui, &mut marker.per_depth);
    }
    if !is_single && marker.touch_up.is_none() {
        placing::chance_ui(ui, &mut marker.chance);
    }
    let is_offered = |spot: &Spot| match spot {
        Spot::Anywhere => true,
        Spot::OnWall => !is_single,
        Spot::ByWall | Spot::Corner | Spot::Open | Spot::Middle => !is_on_cell,
    };
    let label = |spot| {
        if is_on_cell && spot == Spot::Anywhere {
            "On the floor"
        } else {
            spot_label(spot)
        }
    };
    let spots: Vec<_> = Spot::ALL
        .into_iter()
        .filter(is_offered)
        .map(|spot| (spot, label(spot).to_owned()))
        .collect();
    if spots.len() > 1 && !marker.stands_anywhere() {
        field(ui, "Spot", "Which cells it may take.", |ui| {
            marker.spot = widgets::named(ui, "Spot", &marker.spot, &spots).unwrap_or(marker.spot);
        });
    }
    if is_on_cell {
        return;
    }
    field(
        ui,
        "Keeps",
        "How many cells it keeps from doors, and from the others of this item.",
        |ui| {
            widgets::number(ui, "From doors", &mut marker.from_doors, 0..=1000);
            ui.weak("from doors");
            if marker.count.max > 1 || marker.per_depth.0 > 0 {
                ui.end_row();
                widgets::number(ui, "Apart", &mut marker.apart, 0..=1000);
                ui.weak("apart");
            }
        },
    );
}

/// Shows a marker's depths and the ground that it asks for. The marker of a touch-up has neither.
fn rare_rules_ui(ui: &mut Ui, cx: &ViewContext, marker: &mut Marker) {
    if marker.touch_up.is_some() {
        return;
    }
    let is_ruled = !marker.has_own_cell();
    let tip = "The floors that have it, and the ground that it stands on.";
    let shows_all = by_depth::row_ui(ui, tip, &mut marker.depths);
    if is_ruled && (shows_all || marker.on.is_some()) {
        field(
            ui,
            "Stands on",
            "It takes only cells with this ground.",
            |ui| {
                let mut grounds = vec![(None, "Any ground".to_owned())];
                grounds.extend(
                    kinds::grounds(cx.kit(), false).map(|(name, label)| (Some(name), label)),
                );
                if let Some(ground) = widgets::named(ui, "Marker's ground", &marker.on, &grounds) {
                    marker.on = ground;
                }
            },
        );
    }
}

/// The fields of a kind's type, and then the properties that no field declares. Gives them if they were changed.
///
/// `number` tells apart several sets of one owner.
pub(super) fn properties_ui(
    ui: &mut Ui,
    cx: &ViewContext,
    (owner, number): (Picked, usize),
    kind: &MarkerKind,
    props: &Props,
) -> Option<Props> {
    let mut typed = Props::new();
    let mut free = props.clone();
    if let Some(marker_type) = cx.kit().type_of(kind) {
        for (name, value) in marker_type.values(props).take(MOST_FIELDS_SHOWN) {
            let declared = &marker_type.fields[name];
            let tip = format!("{name}: {}.", declared.wanted());
            let label: String = name.chars().take(11).collect();
            let new = ui
                .push_id(name, |ui| {
                    field(ui, &label, &tip, |ui| {
                        if let FieldValue::Reference(reference) = value {
                            let aim =
                                Aim::Prop(owner.clone(), vec![PropStep::Name(name.to_owned())]);
                            let is_set = *reference != Reference::Unset;
                            let is_cleared = is_set
                                && widgets::small_icon_button(
                                    ui,
                                    icons::CROSS,
                                    "Let it refer to nothing",
                                );
                            reference_ui(ui, cx, aim, reference);
                            return is_cleared.then_some(Reference::Unset.into());
                        }
                        fields::value_ui(ui, name, declared, value).map(Prop::Text)
                    })
                })
                .inner;
            let old = free.remove(name);
            typed.extend(new.or(old).map(|text| (name.to_owned(), text)));
        }
    }
    props_ui(
        ui,
        cx,
        (owner.clone(), "marker"),
        (format!("{owner:?}"), number),
        &mut free,
    );
    typed.extend(free);
    (typed != *props).then_some(typed)
}

/// Where this seed puts a marker.
fn first_drawn(cx: &ViewContext, index: usize) -> Option<PlacedMarker> {
    let derived = cx.derived()?;
    let markers = derived.report.layout().markers();
    markers.iter().find(|marker| marker.index == index).cloned()
}
