//! The rules, shown over the art.
//!
//! An overlay tints each cell by its class, signs it so that no meaning rests on colour alone, and
//! may add lines and labels. The Rooms overlay's labels are the canvas's names of rooms.

mod classes;
mod figures;
mod key;
mod legend;
mod progress;

use std::collections::{BTreeMap, BTreeSet};

use egui::{Color32, vec2};

pub use figures::door_letter;

use super::links;
use crate::editor::commands::{Overlay, ViewContext};
use crate::editor::widgets::{Labels, Pen, Tint, style};
use classes::Classifier;
use hedgerow_art::tiling::Usage;
use hedgerow_art::tiling::{Context, Quarter};
use hedgerow_core::analysis::{Report, Timeline};
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::{CellKind, Layout};

#[derive(Default)]
pub struct Overlays {
    /// The rule of the rule sheet whose uses are marked.
    pub highlight: Option<Usage>,
    on: BTreeSet<Overlay>,
    caves_alone: bool,
    tints: BTreeMap<Overlay, Tint>,
    highlight_tint: Tint,
    progress: progress::ProgressOverlay,
}

impl Overlays {
    pub fn has(&self, overlay: Overlay) -> bool {
        self.on.contains(&overlay)
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        if !self.on.remove(&overlay) {
            self.on.insert(overlay);
        }
    }

    pub fn shown(&self) -> Vec<Overlay> {
        let all = Overlay::ALL.into_iter();
        all.filter(|&overlay| self.has(overlay)).collect()
    }

    pub(super) fn shows_caves_alone(&self) -> bool {
        self.caves_alone && self.has(Overlay::Tunnels)
    }

    pub(super) fn rest(&mut self) {
        self.tints.clear();
        self.progress.rest();
        self.highlight_tint = Tint::default();
    }

    pub(super) fn paint(
        &mut self,
        pen: &Pen,
        labels: &mut Labels,
        cx: &ViewContext,
        report: &Report,
    ) {
        let mut faint = pen.clone();
        let opacity = cx.preferences.overlay_opacity.clamp(0.0, 1.0);
        faint.painter.multiply_opacity(opacity);
        let timeline = cx.open.live.newest_timeline();
        let timeline = timeline.as_deref();
        for overlay in self.shown() {
            self.paint_tint(&faint, cx, overlay, report, timeline);
        }
        // Signs and lines go over every tint.
        for overlay in self.shown().into_iter().rev() {
            paint_signs(pen, &Classifier::new(overlay, report));
            match (overlay, timeline) {
                (Overlay::Borders, _) => figures::paint_borders(pen, report.layout()),
                (Overlay::Suites, _) => figures::paint_suites(pen, report),
                (Overlay::Quarters, _) => {
                    faint.grid(2, style::INK);
                    faint.grid(1, style::INK);
                }
                (Overlay::Tunnels, _) => figures::paint_tunnels(pen, labels, report.layout()),
                (Overlay::Links, _) => {
                    links::paint_arrows(pen, &report.generated);
                    links::place_lengths(pen, labels, &report.generated);
                }
                (Overlay::Progress, _) => {
                    if let Some(judged) = self.progress.judged(cx) {
                        judged.paint(pen, report.layout());
                    }
                }
                (Overlay::Growth, Some(timeline)) => figures::paint_steps(pen, timeline),
                (Overlay::Growth, None)
                | (Overlay::Paint | Overlay::Rooms | Overlay::Flowers, _) => {}
            }
        }
        if let Some(usage) = self.highlight {
            let colour = |cell, part| highlight_colour(report.layout(), usage, cell, part);
            self.highlight_tint.paint_parts(pen, 2, colour);
        }
    }

    fn paint_tint(
        &mut self,
        pen: &Pen,
        cx: &ViewContext,
        overlay: Overlay,
        report: &Report,
        timeline: Option<&Timeline>,
    ) {
        if overlay == Overlay::Tunnels && self.shows_caves_alone() {
            return;
        }
        let classifier = Classifier::new(overlay, report);
        let tint = self.tints.entry(overlay).or_default();
        if overlay == Overlay::Progress {
            let judged = self.progress.judged(cx);
            let colour = |cell| judged?.colour(report.layout().node_at(cell));
            tint.paint(pen, |cell| colour(cell).unwrap_or(Color32::TRANSPARENT));
            return;
        }
        tint.paint_parts(pen, classifier.parts(), |cell, part| {
            match classifier.class(cell, part) {
                Some(class) => class.colour,
                None => own_colour(overlay, report.layout(), timeline, cell)
                    .unwrap_or(Color32::TRANSPARENT),
            }
        });
    }
}

/// The colour of a cell without a class: that of its room, its suite or its age.
fn own_colour(
    overlay: Overlay,
    layout: &Layout,
    timeline: Option<&Timeline>,
    cell: Cell,
) -> Option<Color32> {
    match overlay {
        Overlay::Rooms => Some(style::hue(layout.room_at(cell)?.index())),
        Overlay::Suites => {
            let suite = layout.suite_of(layout.node_at(cell))?;
            Some(style::hue(3 * suite as usize + 1))
        }
        Overlay::Growth => figures::age(timeline?, cell).map(style::ramp),
        _ => None,
    }
}

/// Gold where a rule is used, and a shade elsewhere.
fn highlight_colour(layout: &Layout, usage: Usage, cell: Cell, part: usize) -> Color32 {
    let is_its_part = match usage {
        Usage::Wall(_, quarter) => quarter == Quarter::ALL[part],
        Usage::Tunnel(_) => true,
    };
    let is_used = is_its_part
        && layout.shown_kind(cell) != CellKind::Floor
        && usage.applies(&Context::of(layout, cell));
    let colour = if is_used { style::GOLD } else { style::INK };
    colour.gamma_multiply(0.6)
}

fn paint_signs(pen: &Pen, classifier: &Classifier) {
    let parts = classifier.parts();
    let side = pen.lens.cell / parts as f32;
    for cell in pen.cells_from(11.0 * parts as f32).cells() {
        for part in 0..parts * parts {
            if let Some(class) = classifier.class(cell, part as usize)
                && !class.sign.is_empty()
            {
                let within = vec2((part % parts) as f32 + 0.5, (part / parts) as f32 + 0.5);
                let middle = pen.rect(cell).min + side * within;
                pen.letters(middle, class.sign, (side * 0.7).min(16.0), style::INK);
            }
        }
    }
}
