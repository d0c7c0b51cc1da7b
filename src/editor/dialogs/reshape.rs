//! Resizing the map, and scattering rooms over it.

use egui::Ui;

use super::{Dialog, Reply, buttons_ui, fault_ui};
use crate::document::edits::cells;
use crate::document::edits::rooms::Scatter;
use crate::editor::Editor;
use crate::editor::panels::kinds;
use crate::editor::widgets::{self, field};
use crate::grid::{Area, Side, Size};
use crate::level::{Paint, Room};
use crate::words::capitalised;

pub struct Resize {
    /// The cells to add on each side, in the order of [`Side::ALL`].
    added: [i32; 4],
    paint: Paint,
    moves_border: bool,
}

impl Default for Resize {
    fn default() -> Self {
        Self {
            added: [0; 4],
            paint: Paint::Blank,
            moves_border: true,
        }
    }
}

impl Resize {
    fn area(&self, size: Size) -> Area {
        let [up, down, left, right] = self.added;
        Area {
            left: -left,
            top: -up,
            right: size.width + right,
            bottom: size.height + down,
        }
    }
}

impl Dialog for Resize {
    fn title(&self) -> &str {
        "Resize"
    }

    fn ui(&mut self, editor: &mut Editor, ui: &mut Ui) -> Reply {
        let old = editor.level().size();
        widgets::hint(
            ui,
            "Add cells on any side, or take them away with a negative number. What stays looks as it did.",
        );
        for (side, name) in Side::ALL
            .into_iter()
            .zip(["top", "bottom", "left", "right"])
        {
            let added = &mut self.added[side as usize];
            field(ui, &capitalised(name), "Cells to add.", |ui| {
                widgets::number(
                    ui,
                    &format!("Add at the {name}"),
                    added,
                    -Size::MAX_SIDE..=Size::MAX_SIDE,
                )
            });
        }
        field(ui, "New cells", "The paint of what is added.", |ui| {
            widgets::choice(
                ui,
                &mut self.paint,
                Paint::ALL.map(|paint| (paint, paint.name(), "Fill what is added with this.")),
            )
        });
        self.moves_border &= cells::has_border_wall(editor.level());
        if cells::has_border_wall(editor.level()) {
            field(ui, "Border", "The map has a wall all round.", |ui| {
                ui.checkbox(&mut self.moves_border, "Move it to the new edge")
                    .on_hover_text("Otherwise it stays where it is.")
            });
        }
        let area = self.area(old);
        let size = Size::checked(area.width(), area.height());
        match &size {
            Ok(size) => drop(ui.strong(format!("From {old} to {size}"))),
            Err(cause) => fault_ui(ui, cause),
        }
        buttons_ui(ui, &[("Resize", "Change the map's size.")], size.is_ok())
    }

    fn accept(self: Box<Self>, editor: &mut Editor, _: usize) {
        let (area, reframe) = (
            self.area(editor.level().size()),
            if self.moves_border {
                cells::reframe_with_border
            } else {
                cells::reframe
            },
        );
        editor.reframe("Resize", |level| reframe(level, area, self.paint));
    }
}

#[derive(Default)]
pub struct ScatterRooms(Scatter);

impl Dialog for ScatterRooms {
    fn title(&self) -> &str {
        "Scatter rooms"
    }

    fn ui(&mut self, editor: &mut Editor, ui: &mut Ui) -> Reply {
        let scatter = &mut self.0;
        widgets::hint(
            ui,
            if editor.desk.selection.is_empty() {
                "Over the whole map."
            } else {
                "Over the selection's rectangle."
            },
        );
        field(ui, "Rooms", "How many to add.", |ui| {
            widgets::number(ui, "Rooms to add", &mut scatter.count, 1..=65_535)
        });
        field(ui, "Shape", "How they get their cells.", |ui| {
            widgets::choice(
                ui,
                &mut scatter.kind,
                kinds::shapes().filter(|shape| shape.0.can_scatter()),
            )
        });
        widgets::amount(ui, "Across", &mut scatter.across, 1..=512);
        field(
            ui,
            "Margin",
            "How many cells they keep from other rooms.",
            |ui| {
                widgets::number(
                    ui,
                    "Their margin",
                    &mut scatter.margin,
                    0..=Room::MAX_MARGIN,
                )
            },
        );
        field(
            ui,
            "Origins",
            "Whether they move from seed to seed.",
            |ui| {
                widgets::choice(
                    ui,
                    &mut scatter.floating,
                    [
                        (true, "Floating", "Each seed places them anew."),
                        (false, "Fixed", "They are placed once, now."),
                    ],
                )
            },
        );
        buttons_ui(ui, &[("Scatter", "Add the rooms.")], true)
    }

    fn accept(self: Box<Self>, editor: &mut Editor, _: usize) {
        let area = Some(editor.desk.selection.bounds())
            .filter(|area| !area.is_empty())
            .unwrap_or(editor.level().size().area());
        editor.with_tool(|desk, bench| {
            bench
                .document
                .apply("Scatter rooms", crate::document::How::Commit, |level| {
                    self.0.add_to(level, area, &mut desk.dice)
                })
        });
    }
}
