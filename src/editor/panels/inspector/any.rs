//! The form of an `Any`: the sentence that it reads as, and under that the menus that change it.
//!
//! Where what is picked has two, a click on a sentence unfolds that one. The rooms that it could choose are tinted.

use std::collections::BTreeSet;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::style::ScrollAnimation;
use egui::{Button, Frame, PopupCloseBehavior, RichText, ScrollArea, Ui, vec2};

use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, field, plan_words};
use hedgerow_core::chance::Chance;
use hedgerow_core::level::{Any, DoorKind, Filter, Pick, Room, Text};
use hedgerow_core::words::{capitalised, count};
use hedgerow_document::document::choices::{self, AnyRole};

/// The `Any` belongs to what is picked.
pub fn form_ui(ui: &mut Ui, cx: &ViewContext, role: AnyRole, any: &mut Any) {
    let (graph, tools) = (&cx.level().graph, cx.tools());
    let is_unfolded = tools
        .any_role
        .or_first_of(graph, &tools.picked)
        .is_none_or(|shown| shown == role);
    let frame = Frame::group(ui.style()).inner_margin(3).corner_radius(5);
    let whole = ui.push_id(role, |ui| { frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            let sentence = capitalised(&plan_words::any(graph, any));
            let sentence = Button::new(RichText::new(sentence).strong())
                .frame_when_inactive(!is_unfolded)
                .wrap()
                .min_size(vec2(ui.available_width(), 0.0));
            let tip = "Each seed chooses such a room. Click to see those that it could choose, and to change this.";
            if ui.add(sentence).on_hover_text(tip).clicked() {
                cx.change_tools(move |tools| tools.any_role = role);
            }
            if is_unfolded {
                usual_filters_ui(ui, cx, role, any);
                rare_filters_ui(ui, cx, role, any);
                outcome_ui(ui, cx, role); } }); });
    // The other one folds when this one unfolds, which may carry this one out of view.
    let last_role = egui::Id::unique("the role of the unfolded choice");
    if is_unfolded && ui.data(|data| data.get_temp(last_role)) != Some(role) {
        ui.data_mut(|data| data.insert_temp(last_role, role));
        ui.scroll_to_rect_animation(whole.response.rect, None, ScrollAnimation::none());
    }
}

fn usual_filters_ui(ui: &mut Ui, cx: &ViewContext, role: AnyRole, any: &mut Any) {
    let tip = "The rooms that will do, by name or by tag.";
    field(ui, "Among", tip, |ui| {
        names_ui(ui, cx, role, ["Among rooms", "All rooms"], &mut any.named)
    });
    field(
        ui,
        "Links",
        "A dead end has one link so far, and a through room has more.",
        |ui| {
            let labels = ["Any number", "Dead end", "Through room"];
            either_ui(ui, "Room's links", labels, &mut any.dead_end)
        },
    );
    field(
        ui,
        "Main path",
        "The way of fewest links from the start to the exit.",
        |ui| {
            let labels = ["On it or off it", "On the main path", "Off the main path"];
            either_ui(ui, "On or off the main path", labels, &mut any.main_path)
        },
    );
    field(
        ui,
        "Take",
        "Which of the rooms that are left, counted in links from the start.",
        |ui| {
            let picks = [
                (Pick::Random, "One at random"),
                (Pick::Nearest, "The nearest"),
                (Pick::Farthest, "The farthest"),
            ];
            let options = picks.map(|(pick, label)| (pick, label.to_owned()));
            if let Some(pick) = widgets::named(ui, "Room to take", &any.pick, &options) {
                any.pick = pick;
            }
        },
    );
}

/// A filter that is set is shown even while the others are folded.
fn rare_filters_ui(ui: &mut Ui, cx: &ViewContext, role: AnyRole, any: &mut Any) {
    let id = ui.make_persistent_id("more filters");
    let tip = "Rooms to leave out, distance, locks and links.";
    let shows_all = widgets::remembered_fold(ui, id, "More filters", tip);
    if shows_all || !any.not.is_empty() {
        let tip = "The rooms that will not do, by name or by tag.";
        field(ui, "But not", tip, |ui| {
            names_ui(ui, cx, role, ["Rooms left out", "None"], &mut any.not)
        });
    }
    if shows_all || any.far.is_some() {
        let tip = "How far the room is from the start, as a share of the farthest.";
        field(ui, "How far", tip, |ui| far_ui(ui, &mut any.far));
    }
    if shows_all || any.before.is_some() {
        let tip = "The room can be reached without passing this lock.";
        field(ui, "Before", tip, |ui| {
            lock_ui(ui, cx, "Before the lock", &mut any.before)
        });
    }
    if shows_all || any.behind.is_some() {
        let tip = "The room can be reached only past this lock.";
        field(ui, "Behind", tip, |ui| {
            lock_ui(ui, cx, "Behind the lock", &mut any.behind)
        });
    }
    if shows_all || any.most_links.is_some() {
        let tip = "The most links that the room may then have.";
        field(ui, "At most", tip, |ui| {
            most_links_ui(ui, role, &mut any.most_links)
        });
    }
}

/// The labels are those of no wish, of yes and of no.
fn either_ui(ui: &mut Ui, name: &str, labels: [&str; 3], value: &mut Option<bool>) {
    let values = [None, Some(true), Some(false)].into_iter();
    let options = Vec::from_iter(values.zip(labels.map(str::to_owned)));
    if let Some(chosen) = widgets::named(ui, name, value, &options) {
        *value = chosen;
    }
}

/// A menu that stays open while names are ticked.
fn names_ui(
    ui: &mut Ui,
    cx: &ViewContext,
    role: AnyRole,
    [name, when_empty]: [&str; 2],
    names: &mut Vec<Text>,
) {
    let graph = &cx.level().graph;
    let shown = if names.is_empty() {
        when_empty.to_owned()
    } else {
        plan_words::either(graph, names)
    };
    let button = Button::new(shown)
        .right_text("…")
        .truncate()
        .min_size(vec2(ui.available_width().min(150.0), 0.0));
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (response, _) = MenuButton::from_button(button).config(config).ui(ui, |ui| {
        let offered = offered_names(cx, role, names);
        let row_height = ui.spacing().interact_size.y;
        ui.set_min_width(150.0);
        ScrollArea::vertical().max_height(300.0).show_rows(
            ui,
            row_height,
            offered.len(),
            |ui, rows| {
                for (own, label) in &offered[rows] {
                    let mut is_ticked = names.contains(own);
                    if ui.checkbox(&mut is_ticked, label).changed() {
                        names.retain(|other| other != own);
                        names.extend(is_ticked.then(|| own.clone()));
                    }
                }
            },
        );
    });
    response
        .accessible_name(name)
        .on_hover_text("Tick rooms and tags.");
}

/// The level's rooms, and then every other name that a room may answer to or that is ticked already.
fn offered_names(cx: &ViewContext, role: AnyRole, ticked: &[Text]) -> Vec<(Text, String)> {
    let graph = &cx.level().graph;
    let kit = cx.kit();
    let mut others = match role {
        // These are chosen before any room has its prefab, and so before it has that prefab's tags.
        AnyRole::LinkFrom | AnyRole::Key => {
            let patterns = kit.drawable_patterns(graph).into_iter();
            let of_patterns = patterns.flat_map(|pattern| kit.patterns()[pattern].names());
            kit.listed_rooms(graph)
                .flat_map(Room::names)
                .chain(of_patterns)
                .collect()
        }
        AnyRole::LoopFrom | AnyRole::LoopTo | AnyRole::Place => kit.room_names(graph),
    };
    others.extend(ticked);
    let mut offered = Vec::new();
    for room in graph.rooms.iter() {
        others.remove(&room.id);
        offered.push((room.id.clone(), widgets::brief(room.label())));
    }
    // A name with an @ was made up by a seed.
    others.retain(|name| !name.contains('@') || ticked.contains(name));
    let label = |name: &Text| format!("Every {}", widgets::brief(name));
    offered.extend(others.into_iter().map(|name| (name.clone(), label(name))));
    offered
}

fn far_ui(ui: &mut Ui, far: &mut Option<(Chance, Chance)>) {
    let (least, most) = far.unwrap_or((Chance(0), Chance::ALWAYS));
    let [mut least, mut most] = [least, most].map(|end| f32::from(end.0) / 10.0);
    let has_new_least = widgets::number(ui, "Least distance", &mut least, 0.0..=100.0);
    ui.weak("to");
    let has_new_most = widgets::number(ui, "Greatest distance", &mut most, 0.0..=100.0);
    ui.weak("%");
    let ends = match (has_new_least, has_new_most) {
        (true, _) => [least, most.max(least)],
        (_, true) => [least.min(most), most],
        _ => return,
    };
    let [least, most] = ends.map(|percent| Chance((percent * 10.0).round() as u16));
    *far = Some((least, most)).filter(|&ends| ends != (Chance(0), Chance::ALWAYS));
}

fn lock_ui(ui: &mut Ui, cx: &ViewContext, name: &str, lock: &mut Option<Text>) {
    let graphs = [cx.level(), cx.owner_level()].map(|level| &level.graph);
    let doors = graphs
        .iter()
        .flat_map(|graph| graph.links.iter().map(|link| &link.door));
    let gates = graphs
        .iter()
        .flat_map(|graph| graph.rooms.iter().map(|room| &room.gate));
    let keys = doors.chain(gates).flatten().filter_map(DoorKind::key);
    let keys = BTreeSet::from_iter(keys.chain(lock.as_ref()).cloned());
    let mut options = vec![(None, "No lock".to_owned())];
    options.extend(
        keys.into_iter()
            .map(|key| (Some(key.clone()), format!("The {key} lock"))),
    );
    if let Some(chosen) = widgets::named(ui, name, lock, &options) {
        *lock = chosen;
    }
}

fn most_links_ui(ui: &mut Ui, role: AnyRole, most_links: &mut Option<u32>) {
    let usual = match role {
        AnyRole::LinkFrom => format!("The usual {}", Any::USUAL_MOST_LINKS),
        _ => "No limit".to_owned(),
    };
    let numbers = BTreeSet::from_iter((1..=8).chain(*most_links));
    let mut options = vec![(None, usual)];
    options.extend(
        numbers
            .into_iter()
            .map(|most| (Some(most), count(most, "link"))),
    );
    if let Some(chosen) = widgets::named(ui, "Most links", most_links, &options) {
        *most_links = chosen;
    }
}

/// What this seed could choose, or which row of the form has left it nothing.
fn outcome_ui(ui: &mut Ui, cx: &ViewContext, role: AnyRole) {
    let Some(derived) = cx.derived() else { return };
    let (generated, picked) = (&derived.report.generated, &cx.tools().picked);
    let choices = choices::choices_of(generated, picked, role);
    if let Some(&filter) = choices.iter().find_map(|choice| choice.as_ref().err()) {
        let text = RichText::new(format!("On this seed {}.", lack(filter)));
        ui.label(text.color(ui.visuals().warn_fg_color));
    } else if !choices.is_empty() {
        let rooms = count(choices::could_choose(generated, picked, role).len(), "room");
        widgets::hint(ui, &format!("On this seed {rooms} would do."));
    }
}

fn lack(filter: Filter) -> String {
    let row = match filter {
        Filter::Joined => return "no room is joined to the start yet".to_owned(),
        Filter::Named => return "no such room is joined to the start by then".to_owned(),
        Filter::Serves => {
            return "each such room is linked there already, or out of the player's reach"
                .to_owned();
        }
        Filter::Not => "But not",
        Filter::DeadEnd => "Links",
        Filter::MainPath => "Main path",
        Filter::Far => "How far",
        Filter::Before => "Before",
        Filter::Behind => "Behind",
        Filter::MostLinks => "At most",
    };
    format!("\"{row}\" leaves no room")
}
