//! The form of a link, which is known by its two rooms.

use egui::{Label, RichText, Ui};

use super::naming;
use super::settings::change_widths;
use crate::editor::commands::{Action, Command, RoomCommand, ViewContext};
use crate::editor::panels::kinds;
use crate::editor::widgets::{self, field};
use hedgerow_core::layout::LinkState;
use hedgerow_core::level::{DoorKind, Link, LinkKind, MAX_WIDTH};
use hedgerow_core::words::{capitalised, count};
use hedgerow_document::document::Picked;
use hedgerow_document::document::edits::{links, wiring};

/// What `length` is when it is first set.
const USUAL_LENGTH: (u32, u32) = (4, 12);
const LONGEST: u32 = 4096;

pub fn form_ui(ui: &mut Ui, cx: &ViewContext, index: usize) {
    let link = &cx.level().graph.links[index];
    let [from, to] = [
        &kinds::from_label(cx.level(), link),
        kinds::room_label(cx.level(), &link.to),
    ]
    .map(widgets::brief);
    ui.add(Label::new(RichText::new(format!("From {from} to {to}")).strong()).wrap());
    outcome_ui(ui, cx, index);
    field(ui, "By", "What joins the rooms.", |ui| {
        kind_ui(ui, cx, link)
    });
    if link.by == LinkKind::Corridor {
        field(ui, "Door", &format!("The door at the end in {to}."), |ui| {
            door_ui(ui, cx, link)
        });
        field(
            ui,
            "Width",
            "In cells, for the corridor and its doors.",
            |ui| width_ui(ui, cx, link),
        );
    }
    field(ui, "Length", "The cells between the rooms.", |ui| {
        length_ui(ui, cx, link)
    });
    if link.cells.is_some() {
        field(
            ui,
            "Cells",
            "Keep has fixed this corridor's very cells.",
            |ui| {
                if widgets::button(ui, "Leave them to the seed", "Let each seed route it.") {
                    change(cx, link, |link| link.cells = None);
                }
            },
        );
    }
    naming_ui(ui, cx, link);
    ui.separator();
    ui.horizontal(|ui| {
        cx.button_ui(ui, Command::Room(RoomCommand::ReverseLink), "Reverse");
        if widgets::button(
            ui,
            "Delete link",
            "Take it out of the level. The rooms stay.",
        ) {
            cx.send(Action::DeletePicked);
        }
    });
}

fn change(cx: &ViewContext, link: &Link, change: impl FnOnce(&mut Link) + 'static) {
    let ends = links::ends(link);
    cx.adjust("Change link", move |level| {
        links::change(level, &ends, change)
    });
}

fn naming_ui(ui: &mut Ui, cx: &ViewContext, link: &Link) {
    let owner = Picked::Link(links::ends(link));
    let tip = "What your game and references know it and its door by.";
    if let Some(name) = naming::name_ui(ui, &owner, link.name.as_ref(), tip) {
        let (was, now) = (link.name.clone(), name.clone());
        change(cx, link, move |link| link.name = name);
        cx.adjust("Change link", move |level| {
            wiring::follow_door_name(level, was.as_ref(), now.as_ref())
        });
    }
    if let Some(props) = naming::properties_ui(ui, cx, owner, "link", &link.props) {
        change(cx, link, move |link| link.props = props);
    }
}

/// What this seed made of it.
fn outcome_ui(ui: &mut Ui, cx: &ViewContext, index: usize) {
    let Some(derived) = cx.derived() else { return };
    let Some(placed) = derived.report.layout().links().get(index) else {
        return;
    };
    match (placed.state, placed.length) {
        (LinkState::Broken, _) => {
            let why = derived
                .why_broken(index)
                .map_or("This seed cannot make it.".to_owned(), capitalised);
            ui.add(Label::new(RichText::new(why).color(ui.visuals().warn_fg_color)).wrap());
        }
        (LinkState::LeftOut, _) => {
            widgets::hint(ui, "This seed leaves it out, with an optional room.")
        }
        (LinkState::Made, None | Some(0)) => widgets::hint(ui, "On this seed the rooms touch."),
        (LinkState::Made, Some(1)) => widgets::hint(ui, "On this seed it is a doorway."),
        (LinkState::Made, Some(length)) => widgets::hint(
            ui,
            &format!("On this seed it is {} long.", count(length, "cell")),
        ),
    }
}

fn kind_ui(ui: &mut Ui, cx: &ViewContext, link: &Link) {
    let mut by = link.by;
    let kinds = [
        (
            LinkKind::Corridor,
            "Corridor",
            "Floor, with a door at its end.",
        ),
        (
            LinkKind::Tunnel,
            "Tunnel",
            "One cell wide, hidden under the wall, and without a door.",
        ),
    ];
    if widgets::choice(ui, &mut by, kinds) && by != link.by {
        change(cx, link, move |link| {
            *link = Link {
                by,
                length: link.length,
                name: link.name.take(),
                props: std::mem::take(&mut link.props),
                ..Link::new(link.from.clone(), link.to.clone())
            };
        });
    }
}

fn door_ui(ui: &mut Ui, cx: &ViewContext, link: &Link) {
    let mut door = link.door.clone();
    if kinds::link_door_ui(ui, &mut door, cx.level()) {
        change(cx, link, move |link| link.door = door);
    }
    if !matches!(link.door, Some(DoorKind::Archway | DoorKind::OneWay)) {
        ui.end_row();
        let mut is_open = link.open;
        if ui
            .checkbox(&mut is_open, "Begins open")
            .on_hover_text("It stands open when play begins.")
            .changed()
        {
            change(cx, link, move |link| link.open = is_open);
        }
    }
    if let Some(kind) = link.door.as_ref().filter(|kind| kind.has_direction()) {
        ui.end_row();
        let from = widgets::brief(&kinds::from_label(cx.level(), link));
        widgets::hint(
            ui,
            &format!("{} That is from {from}.", kinds::door_tip(kind)),
        );
    }
}

fn width_ui(ui: &mut Ui, cx: &ViewContext, link: &Link) {
    let mut options = vec![(
        None,
        format!(
            "The level's ({})",
            cx.level().settings.corridor_width.unwrap_or(1)
        ),
    )];
    options.extend((1..=MAX_WIDTH).map(|width| (Some(width), count(width, "cell"))));
    if let Some(width) = widgets::named(ui, "Link's width", &link.width, &options) {
        let ends = links::ends(link);
        change_widths(cx, "Change link", move |level| {
            links::change(level, &ends, |link| link.width = width);
        });
    }
}

fn length_ui(ui: &mut Ui, cx: &ViewContext, link: &Link) {
    let mut length = link.length;
    let mut is_shortest = length.is_none();
    if ui
        .checkbox(&mut is_shortest, "As short as fits")
        .on_hover_text("Untick it to give a range.")
        .changed()
    {
        length = (!is_shortest).then_some(USUAL_LENGTH);
    }
    if let Some((min, max)) = &mut length {
        ui.end_row();
        if widgets::number(ui, "Least length", min, 0..=LONGEST) {
            *max = (*max).max(*min);
        }
        ui.weak("to");
        widgets::number(ui, "Greatest length", max, 0..=LONGEST);
        *min = (*min).min(*max);
    }
    if length != link.length {
        change(cx, link, move |link| {
            link.length = length;
            link.cells = None;
        });
    }
}
