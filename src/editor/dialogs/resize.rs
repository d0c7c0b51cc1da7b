//! Adds cells on any side of the map, or takes them away.

use egui::Ui;

use super::frame::{Dialog, Next, Reply, buttons_ui, fault_ui};
use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets::{self, field};
use hedgerow_core::grid::{Area, Size};
use hedgerow_core::level::Paint;
use hedgerow_core::words::capitalised;
use hedgerow_document::document::edits::frame::{self, Reframe};

/// The cells to add on each side.
#[derive(Default)]
struct Added {
    top: i32,
    bottom: i32,
    left: i32,
    right: i32,
}

pub struct Resize {
    added: Added,
    new_cells: Paint,
    has_border: bool,
    moves_border: bool,
    holds_floating_rooms: bool,
}

impl Resize {
    pub fn new(cx: &ViewContext) -> Self {
        let has_border = frame::has_border_wall(cx.level());
        Self {
            added: Added::default(),
            new_cells: Paint::Blank,
            has_border,
            moves_border: has_border,
            holds_floating_rooms: true,
        }
    }

    /// The new map, in the cells of the old one.
    fn area(&self, old: Size) -> Area {
        Area {
            left: -self.added.left,
            top: -self.added.top,
            right: old.width + self.added.right,
            bottom: old.height + self.added.bottom,
        }
    }
}

fn side_ui(ui: &mut Ui, side: &str, added: &mut i32) {
    field(ui, &capitalised(side), "Cells to add.", |ui| {
        let range = -Size::MAX_SIDE..=Size::MAX_SIDE;
        widgets::number(ui, &format!("Add at the {side}"), added, range);
    });
}

impl Dialog for Resize {
    fn title(&self) -> &str {
        "Resize"
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        widgets::hint(
            ui,
            "Add cells on any side, or take them away with a negative number. What stays looks as \
             it did.",
        );
        side_ui(ui, "top", &mut self.added.top);
        side_ui(ui, "bottom", &mut self.added.bottom);
        side_ui(ui, "left", &mut self.added.left);
        side_ui(ui, "right", &mut self.added.right);
        field(ui, "New cells", "The paint of what is added.", |ui| {
            let paints =
                Paint::ALL.map(|paint| (paint, paint.name(), "Fill what is added with this."));
            widgets::choice(ui, &mut self.new_cells, paints);
        });
        if self.has_border {
            field(ui, "Border", "The map has a wall all round.", |ui| {
                ui.checkbox(&mut self.moves_border, "Move it to the new edge")
                    .on_hover_text("Otherwise it stays where it is.");
            });
        }
        if frame::has_rooms_to_hold(cx.level()) {
            field(ui, "Rooms", "Some rooms float.", |ui| {
                ui.checkbox(&mut self.holds_floating_rooms, "Floating ones stay put")
                    .on_hover_text("Otherwise they spread over the new map.");
            });
        }
        let old = cx.level().size();
        let area = self.area(old);
        let new = Size::checked(area.width(), area.height());
        match &new {
            Ok(new) => {
                ui.strong(format!("From {old} to {new}"));
            }
            Err(cause) => fault_ui(ui, cause),
        }
        buttons_ui(ui, &[("Resize", "Change the map's size.")], new.is_ok())
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        cx.send(Action::Resize(Reframe {
            area: self.area(cx.level().size()),
            new_cells: self.new_cells,
            moves_border: self.moves_border,
            holds_floating_rooms: self.holds_floating_rooms,
        }));
        None
    }
}
