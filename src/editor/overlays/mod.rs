//! The rules, shown over the art.

mod classes;
mod figures;
mod legend;

use egui::Color32;

pub use figures::door_letter;
pub use legend::legend_ui;

use super::canvas::{Pen, Tint};
use super::{Editor, style};
use crate::analysis::{Report, Usage};
use crate::grid::Cell;
use crate::layout::CellKind;
use crate::tiling::{Context, Quarter};
use classes::Class;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Paint,
    Rooms,
    Borders,
    Suites,
    Quarters,
    Tunnels,
    Flowers,
    Growth,
}

impl Overlay {
    pub const ALL: [Overlay; 8] = {
        use Overlay::*;
        [
            Paint, Rooms, Borders, Suites, Quarters, Tunnels, Flowers, Growth,
        ]
    };

    /// How many squares it tells apart along a cell's side.
    fn parts(self) -> i32 {
        if self == Overlay::Quarters { 2 } else { 1 }
    }

    pub fn name(self) -> &'static str {
        [
            "Paint", "Rooms", "Borders", "Suites", "Quarters", "Tunnels", "Flowers", "Growth",
        ][self as usize]
    }
}

#[derive(Default)]
pub struct Overlays {
    on: [bool; Overlay::ALL.len()],
    caves_alone: bool,
    /// The rule of the rule sheet whose uses are marked.
    pub highlight: Option<Usage>,
    tints: [Tint; Overlay::ALL.len()],
    shade: Tint,
}

impl Overlays {
    pub fn has(&self, overlay: Overlay) -> bool {
        self.on[overlay as usize]
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        self.on[overlay as usize] ^= true;
    }

    pub fn shown(&self) -> Vec<Overlay> {
        Overlay::ALL
            .into_iter()
            .filter(|&overlay| self.has(overlay))
            .collect()
    }

    pub fn shows_caves_alone(&self) -> bool {
        self.caves_alone && self.has(Overlay::Tunnels)
    }
}

pub fn paint(editor: &mut Editor, pen: &Pen, report: &Report) {
    let mut faint = pen.clone();
    faint
        .painter
        .multiply_opacity(editor.preferences.overlay_opacity.clamp(0.0, 1.0));
    let (layout, clear) = (report.layout(), Color32::TRANSPARENT);
    for overlay in editor.overlays.shown() {
        let timeline = (overlay == Overlay::Growth)
            .then(|| editor.live.timeline())
            .flatten();
        let (alone, class) = (
            editor.overlays.shows_caves_alone(),
            classes::classifier(overlay, report),
        );
        let tint = &mut editor.overlays.tints[overlay as usize];
        let colour = |cell: Cell, part| match (class(cell, part), overlay) {
            (_, Overlay::Tunnels) if alone => clear,
            (Some(class), _) => class.colour,
            (None, Overlay::Rooms) => layout
                .room_at(cell)
                .map_or(clear, |room| style::hue(room.index())),
            (None, Overlay::Suites) if layout.is_walkable(cell) => style::hue(
                3 * layout.suite_of(layout.node_at(cell)).unwrap_or_default() as usize + 1,
            ),
            _ => timeline
                .as_ref()
                .and_then(|timeline| figures::age(timeline, cell))
                .map_or(clear, style::ramp),
        };
        tint.paint_parts(&faint, overlay.parts(), colour);
    }
    // Lines and labels go over every tint, and the rooms' names over everything.
    for overlay in editor.overlays.shown().into_iter().rev() {
        let timeline = (overlay == Overlay::Growth)
            .then(|| editor.live.timeline())
            .flatten();
        marks(pen, overlay.parts(), classes::classifier(overlay, report));
        match (overlay, timeline) {
            (Overlay::Rooms, _) => figures::rooms(pen, &report.generated),
            (Overlay::Borders, _) => figures::borders(pen, layout),
            (Overlay::Suites, _) => figures::suites(pen, report),
            (Overlay::Quarters, _) => [2, 1]
                .into_iter()
                .for_each(|parts| faint.grid(parts, style::INK)),
            (Overlay::Tunnels, _) => figures::tunnels(pen, layout),
            (_, Some(timeline)) => figures::steps(pen, &timeline),
            _ => {}
        }
    }
    if let Some(usage) = editor.overlays.highlight {
        let colour = |cell, part: usize| {
            let is_its_part =
                !matches!(usage, Usage::Wall(_, quarter) if quarter != Quarter::ALL[part]);
            let is_used = is_its_part
                && layout.kind(cell) != CellKind::Floor
                && usage.applies(&Context::of(layout, cell));
            if is_used {
                style::GOLD.gamma_multiply(0.6)
            } else {
                style::INK.gamma_multiply(0.6)
            }
        };
        editor.overlays.shade.paint_parts(pen, 2, colour);
    }
}

/// The sign of each cell's class, so that no meaning rests on colour alone.
fn marks(pen: &Pen, parts: i32, class: impl Fn(Cell, usize) -> Option<&'static Class>) {
    let side = pen.lens.cell / parts as f32;
    for cell in pen.cells_from(11.0 * parts as f32).cells() {
        for part in 0..parts * parts {
            let Some(class) = class(cell, part as usize).filter(|class| !class.sign.is_empty())
            else {
                continue;
            };
            let middle = pen.rect(cell).min
                + side * egui::vec2((part % parts) as f32 + 0.5, (part / parts) as f32 + 0.5);
            pen.letters(middle, class.sign, (side * 0.7).min(16.0), style::INK);
        }
    }
}
