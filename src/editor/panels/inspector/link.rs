//! The form of a link.

use egui::{Label, RichText, Ui};

use super::settings::change_widths;
use super::{any, naming};
use crate::editor::commands::{Action, Command, PlanCommand, RoomCommand, ViewContext};
use crate::editor::panels::kinds;
use crate::editor::widgets::{self, field, icons, plan_words};
use hedgerow_core::layout::LinkState;
use hedgerow_core::level::{DoorKind, Link, LinkFrom, LinkKind, MAX_WIDTH};
use hedgerow_core::words::{capitalised, count};
use hedgerow_document::document::choices::AnyRole;
use hedgerow_document::document::edits::{links, plan, wiring};
use hedgerow_document::document::{How, LinkId, Picked};

/// What `length` is when it is first set.
const USUAL_LENGTH: (u32, u32) = (4, 12);
const LONGEST: u32 = 4096;

pub struct LinkForm<'a> {
    cx: &'a ViewContext<'a>,
    id: &'a LinkId,
    index: usize,
    link: &'a Link,
}

impl<'a> LinkForm<'a> {
    /// It is None for a link that has gone.
    pub fn of(cx: &'a ViewContext<'a>, id: &'a LinkId) -> Option<Self> {
        let graph = &cx.level().graph;
        let index = id.position(graph)?;
        Some(Self {
            cx,
            id,
            index,
            link: &graph.links[index],
        })
    }

    /// `shows_more` is whether the rows that are seldom needed are unfolded.
    pub fn ui(&self, ui: &mut Ui, shows_more: &mut bool) {
        let Self { cx, link, .. } = *self;
        let graph = &cx.level().graph;
        let to = plan_words::name(graph, &link.to);
        let title = match link.from.room() {
            Some(from) => format!("From {} to {to}", plan_words::name(graph, from)),
            None => format!("Where {to} hangs"),
        };
        ui.add(Label::new(RichText::new(title).strong()).wrap());
        self.outcome_ui(ui);
        self.start_ui(ui);
        field(ui, "By", "What joins the rooms.", |ui| self.kind_ui(ui));
        if link.by == LinkKind::Corridor {
            field(ui, "Door", &format!("The door at the end in {to}."), |ui| {
                self.door_ui(ui)
            });
            self.key_ui(ui);
            field(
                ui,
                "Width",
                "In cells, for the corridor and its doors.",
                |ui| self.width_ui(ui),
            );
        }
        field(ui, "Length", "The cells between the rooms.", |ui| {
            self.length_ui(ui)
        });
        if link.cells.is_some() {
            field(
                ui,
                "Cells",
                "Keep has fixed this corridor's very cells.",
                |ui| {
                    if widgets::button(ui, "Leave them to the seed", "Let each seed route it.") {
                        self.change(|link| link.cells = None);
                    }
                },
            );
        }
        if link.from.any().is_some() {
            let tip = "The seed hangs such links one after another, so a later one can hang on what an earlier one adds.";
            field(ui, "Turn", tip, |ui| self.turn_ui(ui));
        }
        widgets::fold(
            ui,
            "When it is there",
            "Its chance and its depths.",
            shows_more,
        );
        self.presence_ui(ui, *shows_more);
        self.naming_ui(ui);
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

    fn change(&self, change: impl FnOnce(&mut Link) + 'static) {
        let id = self.id.clone();
        self.cx.adjust("Change link", move |level| {
            drop(links::change(level, &id, change))
        });
    }

    fn start_ui(&self, ui: &mut Ui) {
        let Self { cx, link, .. } = *self;
        let rooms = &cx.level().graph.rooms;
        let chosen = match link.from.room() {
            Some(id) => cx.level().room_index(id).map(|room| room.index() + 1),
            None => Some(0),
        };
        let label = |row: usize| match row.checked_sub(1) {
            Some(room) => widgets::brief(rooms[room].label()),
            None => "Any room that…".to_owned(),
        };
        let tip = "The room that it leaves, or one that each seed chooses.";
        let clicked = field(ui, "From", tip, |ui| {
            widgets::list(ui, "Link's start", chosen, rooms.len() + 1, label)
        });
        match clicked.filter(|&row| Some(row) != chosen) {
            Some(0) => cx.run(Command::Plan(PlanCommand::Hang)),
            Some(row) => {
                let (id, from) = (
                    self.id.clone(),
                    links::leaving(cx.level(), rooms[row - 1].id.clone()),
                );
                cx.edit_and_pick("Change link", How::Commit, move |level| {
                    Picked::Link(links::change(level, &id, |link| {
                        link.from = from;
                        link.cells = None;
                    }))
                });
            }
            None => {}
        }
        if let Some(listed) = link.from.any() {
            let mut from = listed.clone();
            any::form_ui(ui, cx, AnyRole::LinkFrom, &mut from);
            if from != *listed {
                self.change(move |link| link.from = LinkFrom::from(from));
            }
        }
    }

    fn key_ui(&self, ui: &mut Ui) {
        if links::can_bring_a_key(self.link) {
            field(
                ui,
                "Its key",
                "Without this, you put the key down yourself.",
                |ui| {
                    self.cx.switch_ui(
                        ui,
                        Command::Plan(PlanCommand::BringKey),
                        "The seed hides it",
                    );
                },
            );
        }
        if let Some(listed) = &self.link.key {
            let mut key = listed.clone();
            any::form_ui(ui, self.cx, AnyRole::Key, &mut key);
            if key != *listed {
                self.change(move |link| link.key = Some(key));
            }
        }
    }

    fn turn_ui(&self, ui: &mut Ui) {
        let turns = plan::turns(&self.cx.level().graph, self.index);
        let turn = turns.partition_point(|&place| place <= self.index);
        ui.label(format!("{turn} of {}", turns.len()));
        self.cx
            .icon_ui(ui, Command::Plan(PlanCommand::Earlier), icons::RAISE, 21.0);
        self.cx
            .icon_ui(ui, Command::Plan(PlanCommand::Later), icons::UNFOLDED, 21.0);
    }

    /// What is set is shown even while the rest is folded.
    fn presence_ui(&self, ui: &mut Ui, shows_all: bool) {
        let link = self.link;
        if link.from.room().is_some() && (shows_all || link.chance.is_some()) {
            field(
                ui,
                "Chance",
                "The plan must hold together without it.",
                |ui| {
                    self.cx.switch_ui(
                        ui,
                        Command::Plan(PlanCommand::Sometimes),
                        "Only on some seeds",
                    );
                    if let Some(mut chance) = link.chance {
                        ui.end_row();
                        widgets::chance(ui, &mut chance);
                        if Some(chance) != link.chance {
                            self.change(move |link| link.chance = Some(chance));
                        }
                    }
                },
            );
        }
        if shows_all || link.depths.if_limited().is_some() {
            let mut depths = link.depths;
            widgets::depths(ui, &mut depths);
            if depths != link.depths {
                self.change(move |link| link.depths = depths);
            }
        }
    }

    fn naming_ui(&self, ui: &mut Ui) {
        let Self { cx, link, .. } = *self;
        let owner = Picked::Link(self.id.clone());
        let tip = "What your game and references know it and its door by.";
        if let Some(name) = naming::name_ui(ui, &owner, link.name.as_ref(), tip) {
            let (was, now) = (link.name.clone(), name.clone());
            self.change(move |link| link.name = name);
            cx.adjust("Change link", move |level| {
                wiring::follow_door_name(level, was.as_ref(), now.as_ref())
            });
        }
        if let Some(props) = naming::properties_ui(ui, cx, owner, "link", &link.props) {
            self.change(move |link| link.props = props);
        }
    }

    /// What this seed made of it.
    fn outcome_ui(&self, ui: &mut Ui) {
        let Some(derived) = self.cx.derived() else {
            return;
        };
        let generated = &derived.report.generated;
        let made = links::made_of(generated, &Picked::Link(self.id.clone()));
        let placed = generated.layout.links();
        if let Some(&broken) = made
            .iter()
            .find(|&&link| placed[link].state == LinkState::Broken)
        {
            let why = derived
                .why_broken(broken)
                .map_or("This seed cannot make it.".to_owned(), capitalised);
            ui.add(Label::new(RichText::new(why).color(ui.visuals().warn_fg_color)).wrap());
            return;
        }
        let sentence = match made[..] {
            [] => "This seed leaves it out.".to_owned(),
            [link] => match (placed[link].state, placed[link].length) {
                (LinkState::LeftOut, _) => {
                    "This seed leaves it out, with an optional room.".to_owned()
                }
                _ if self.link.from.any().is_some() => {
                    let from = &generated.level.graph.rooms[placed[link].rooms[0]];
                    format!(
                        "On this seed it starts from {}.",
                        widgets::brief(from.label())
                    )
                }
                (_, None | Some(0)) => "On this seed the rooms touch.".to_owned(),
                (_, Some(1)) => "On this seed it is a doorway.".to_owned(),
                (_, Some(length)) => format!("On this seed it is {} long.", count(length, "cell")),
            },
            _ => format!("This seed makes {} of it.", count(made.len(), "link")),
        };
        widgets::hint(ui, &sentence);
    }

    fn kind_ui(&self, ui: &mut Ui) {
        let mut by = self.link.by;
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
        if widgets::choice(ui, &mut by, kinds) && by != self.link.by {
            self.change(move |link| {
                *link = Link {
                    by,
                    door: None,
                    open: false,
                    width: None,
                    cells: None,
                    ..link.clone()
                };
            });
        }
    }

    fn door_ui(&self, ui: &mut Ui) {
        let Self { cx, link, .. } = *self;
        let mut door = link.door.clone();
        if kinds::link_door_ui(ui, &mut door, cx.level()) {
            self.change(move |link| link.door = door);
        }
        // A lock that stands open needs no key.
        if !matches!(link.door, Some(DoorKind::Archway | DoorKind::OneWay)) && link.key.is_none() {
            ui.end_row();
            let mut is_open = link.open;
            let switch = ui.checkbox(&mut is_open, "Begins open");
            if switch
                .on_hover_text("It stands open when play begins.")
                .changed()
            {
                self.change(move |link| link.open = is_open);
            }
        }
        if let Some(kind) = link.door.as_ref().filter(|kind| kind.has_direction()) {
            ui.end_row();
            let from = plan_words::link_from(&cx.level().graph, &link.from);
            widgets::hint(
                ui,
                &format!("{} That is from {from}.", kinds::door_tip(kind)),
            );
        }
    }

    fn width_ui(&self, ui: &mut Ui) {
        if let Some(width) = width_ui(ui, self.cx, self.link.width) {
            let id = self.id.clone();
            change_widths(self.cx, "Change link", move |level| {
                links::change(level, &id, |link| link.width = width);
            });
        }
    }

    fn length_ui(&self, ui: &mut Ui) {
        let mut length = self.link.length;
        let mut is_shortest = length.is_none();
        let switch = ui.checkbox(&mut is_shortest, "As short as fits");
        if switch.on_hover_text("Untick it to give a range.").changed() {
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
        if length != self.link.length {
            self.change(move |link| {
                link.length = length;
                link.cells = None;
            });
        }
    }
}

/// Gives the width that is clicked, in which None is the level's.
pub fn width_ui(ui: &mut Ui, cx: &ViewContext, width: Option<u32>) -> Option<Option<u32>> {
    let usual = cx.level().settings.corridor_width.unwrap_or(1);
    let mut options = vec![(None, format!("The level's ({usual})"))];
    options.extend((1..=MAX_WIDTH).map(|width| (Some(width), count(width, "cell"))));
    widgets::named(ui, "Link's width", &width, &options)
}
