//! The form of a door. It shows the level's override or, where there is none, what the seed
//! chose, which the first change turns into an override.

use std::sync::Arc;

use egui::{Label, Ui};

use super::naming;
use crate::editor::commands::ViewContext;
use crate::editor::panels::kinds::{self, NewName};
use crate::editor::widgets::{self, field};
use hedgerow_core::grid::{Cell, Edge};
use hedgerow_core::layout::Generated;
use hedgerow_core::level::{DoorKind, DoorOverride, DoorPlace, Level, MAX_WIDTH};
use hedgerow_document::document::edits::{doors, wiring};
use hedgerow_document::document::{How, Picked};
use hedgerow_document::live::Derived;

pub struct DoorForm {
    door: DoorOverride,
    /// Whether the level has this override.
    is_listed: bool,
    /// None if no two rooms meet at the door's place on this seed.
    border: Option<Border>,
}

/// An edge at which two rooms meet, in the layout on screen.
#[derive(Clone)]
struct Border {
    derived: Arc<Derived>,
    edge: Edge,
}

impl Border {
    fn at(derived: Arc<Derived>, place: &DoorPlace) -> Option<Self> {
        let edge = doors::edge_of(&derived.report.generated, place)?;
        Some(Self { derived, edge })
    }

    fn generated(&self) -> &Generated {
        &self.derived.report.generated
    }

    fn seeds_door(&self) -> Option<DoorOverride> {
        let door = self.generated().layout.door_at(self.edge)?;
        Some(doors::override_of(self.generated(), door))
    }

    fn room_name(&self, cell: Cell) -> String {
        match self.generated().layout.room_at(cell) {
            Some(room) => widgets::brief(&room.plain_name()),
            None => String::new(),
        }
    }
}

impl DoorForm {
    /// None if the place has neither a door nor an override.
    pub fn of(cx: &ViewContext, place: &DoorPlace) -> Option<Self> {
        let border = cx.derived().and_then(|derived| Border::at(derived, place));
        let listed = doors::find(cx.level(), place);
        let door = match listed {
            Some(door) => door.clone(),
            None => border.as_ref()?.seeds_door()?,
        };
        Some(Self {
            door,
            is_listed: listed.is_some(),
            border,
        })
    }

    pub fn ui(&self, ui: &mut Ui, cx: &ViewContext) {
        ui.add(Label::new(format!("Between {}", self.rooms_text(cx.level()))).wrap());
        field(ui, "Kind", "What stands in the opening.", |ui| {
            self.kind_ui(ui, cx);
        });
        if self.door.kind.has_direction() {
            field(ui, "From", "The side that it opens from.", |ui| {
                self.side_ui(ui, cx)
            });
        }
        if !self.is_sealed() {
            let tip = "In cells, as far as the border runs straight.";
            field(ui, "Width", tip, |ui| self.width_ui(ui, cx));
        }
        if !matches!(
            self.door.kind,
            DoorKind::Archway | DoorKind::OneWay | DoorKind::Sealed
        ) {
            field(ui, "State", "How it is when play begins.", |ui| {
                self.state_ui(ui, cx);
            });
        }
        let tip = "A pinned door stays on its edge. Any other goes where the seed puts it.";
        field(ui, "Place", tip, |ui| self.place_ui(ui, cx));
        if !self.is_sealed() {
            self.naming_ui(ui, cx);
        }
        if self.is_listed && !self.is_sealed() {
            widgets::hint(
                ui,
                "This holds on the seeds where these rooms meet. To lock or hide a room from every side on every seed, give it a Gate.",
            );
        }
    }

    fn naming_ui(&self, ui: &mut Ui, cx: &ViewContext) {
        let owner = Picked::Door(self.door.place.clone());
        if let Some(name) = naming::name_ui(
            ui,
            &owner,
            self.door.name.as_ref(),
            "What your game and references know it by.",
        ) {
            let (was, now) = (self.door.name.clone(), name.clone());
            self.change(cx, move |door| door.name = name);
            cx.adjust("Change door", move |level| {
                wiring::follow_door_name(level, was.as_ref(), now.as_ref())
            });
        }
        if let Some(props) = naming::properties_ui(ui, cx, owner, "door", &self.door.props) {
            self.change(cx, move |door| door.props = props);
        }
    }

    fn is_sealed(&self) -> bool {
        self.door.kind == DoorKind::Sealed
    }

    fn rooms_text(&self, level: &Level) -> String {
        if let Some(border) = &self.border {
            let names = border.edge.cells().map(|cell| border.room_name(cell));
            names.join(" and ")
        } else if let Some(ids) = self.door.place.rooms() {
            let names = ids.map(|id| widgets::brief(kinds::room_label(level, id)));
            format!("{}, which do not touch on this seed", names.join(" and "))
        } else {
            "no two rooms on this seed".to_owned()
        }
    }

    /// Queues a change to the override, which is added if the level lacks it.
    fn change(&self, cx: &ViewContext, change: impl FnOnce(&mut DoorOverride) + 'static) {
        let shown = self.door.clone();
        cx.adjust("Change door", move |level| {
            let mut door = doors::find(level, &shown.place).cloned().unwrap_or(shown);
            change(&mut door);
            doors::put(level, door);
        });
    }

    fn kind_ui(&self, ui: &mut Ui, cx: &ViewContext) {
        let mut kind = self.door.kind.clone();
        if !kinds::door_ui(ui, &mut kind, cx.level(), NewName::TakesKeyboard) {
            return;
        }
        if kind == DoorKind::Sealed
            && let Some(border) = self.border.clone()
        {
            cx.edit_and_pick("Seal border", How::Commit, move |level| {
                Picked::Door(doors::seal(level, border.generated(), border.edge))
            });
        } else {
            self.change(cx, move |door| door.kind = kind);
        }
    }

    fn side_ui(&self, ui: &mut Ui, cx: &ViewContext) {
        let side = match (&self.door.place, &self.border) {
            (DoorPlace::Between(id, _), _) => widgets::brief(kinds::room_label(cx.level(), id)),
            (DoorPlace::At(cell, _), Some(border)) => border.room_name(*cell),
            (DoorPlace::At(cell, _), None) => cell.to_string(),
        };
        if widgets::button(ui, "Reverse", "Let it open from the other side.") {
            self.change(cx, |door| door.place = doors::reversed(&door.place));
        }
        widgets::line(ui, side);
    }

    fn width_ui(&self, ui: &mut Ui, cx: &ViewContext) {
        let mut width = self.door.width.unwrap_or(cx.level().settings.door_width);
        if widgets::number(ui, "Door's width", &mut width, 1..=MAX_WIDTH) {
            let width = Some(width).filter(|&width| width != cx.level().settings.door_width);
            self.change(cx, move |door| door.width = width);
        }
        let mut has_frame = self.door.frame;
        if ui
            .checkbox(&mut has_frame, "Frame")
            .on_hover_text("Draw posts at its sides.")
            .changed()
        {
            self.change(cx, move |door| door.frame = has_frame);
        }
    }

    fn state_ui(&self, ui: &mut Ui, cx: &ViewContext) {
        let mut is_open = self.door.open;
        let states = [
            (false, "Closed", "It begins closed."),
            (true, "Open", "It begins open."),
        ];
        widgets::choice(ui, &mut is_open, states);
        if is_open != self.door.open {
            self.change(cx, move |door| door.open = is_open);
        }
    }

    fn place_ui(&self, ui: &mut Ui, cx: &ViewContext) {
        if let Some(border) = &self.border
            && !self.is_sealed()
        {
            self.pin_ui(ui, cx, border);
        }
        let tip = "Remove what you have set for this door.";
        if self.is_listed && widgets::button(ui, "Leave it to the seed", tip) {
            self.leave_to_seed(cx);
        }
    }

    fn leave_to_seed(&self, cx: &ViewContext) {
        if self.is_sealed()
            && let Some(border) = self.border.clone()
        {
            cx.edit("Remove seal", move |level| {
                doors::release(level, border.generated(), border.edge);
            });
        } else {
            let place = self.door.place.clone();
            cx.edit("Remove override", move |level| doors::remove(level, &place));
        }
    }

    fn pin_ui(&self, ui: &mut Ui, cx: &ViewContext, border: &Border) {
        let mut is_pinned = self.is_listed && self.door.place.edge().is_some();
        let switch = ui
            .checkbox(&mut is_pinned, "Pinned")
            .on_hover_text("Keep it on this edge, on every seed.");
        if !switch.changed() {
            return;
        }
        if is_pinned {
            self.move_to(cx, border, "Pin door", Some(DoorPlace::pin(border.edge)));
        } else {
            let rooms = doors::between(&border.generated().layout, border.edge);
            // The rooms that a plan makes have no ids that last, any more than halls have.
            let is_listed = |id: &str| cx.level().room(id).is_some();
            let rooms =
                rooms.filter(|place| place.rooms().into_iter().flatten().all(|id| is_listed(id)));
            self.move_to(cx, border, "Unpin door", rooms);
        }
    }

    /// Queues giving the override another place. Without one, it goes.
    fn move_to(
        &self,
        cx: &ViewContext,
        border: &Border,
        label: &'static str,
        place: Option<DoorPlace>,
    ) {
        let layout = border.generated().layout.clone();
        let shown = self.door.clone();
        cx.edit_and_pick(label, How::Commit, move |level| {
            let door = doors::find(level, &shown.place).cloned().unwrap_or(shown);
            doors::remove(level, &door.place);
            let Some(place) = place else {
                return Picked::Nothing;
            };
            doors::move_to(level, &layout, &door, place.clone());
            Picked::Door(place)
        });
    }
}
