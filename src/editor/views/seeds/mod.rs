//! The Seeds view: a gallery to search, seeds side by side, and heat maps.
//!
//! Other seeds are grown in the background, and only for the mode that is shown. On a large map
//! that waits for the user's consent.

mod card;
mod column;
mod compare;
mod gallery;
mod heat;
mod histograms;
mod query;
mod stars;
mod sweep;

use egui::{CentralPanel, Frame, Panel, ScrollArea, Ui};

use crate::editor::commands::{Action, Command, LevelCommand, PanelSizes, ViewContext};
use crate::editor::widgets::{self, Camera, style};
use compare::Compare;
use gallery::Gallery;
use heat::HeatView;
use query::Query;
use sweep::RangeForm;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Gallery,
    Compare,
    Heat,
}

#[derive(Default)]
pub struct SeedsView {
    /// Whether the user has asked for other seeds of a map that is slow to grow.
    pub has_consent: bool,
    mode: Mode,
    /// The seeds that the gallery and the heat map try.
    range: RangeForm,
    query: Query,
    gallery: Gallery,
    compare: Compare,
    heat: HeatView,
}

/// Whether other seeds may be grown. For a large map it asks first.
pub fn consent_ui(ui: &mut Ui, cx: &ViewContext) -> bool {
    if !cx.facts.may_sweep {
        ui.horizontal(|ui| {
            ui.weak("Each seed of a map this large takes time and memory.");
            if widgets::button(ui, "Grow other seeds", "They are grown in the background.") {
                cx.send(Action::AllowSweeps);
            }
        });
    }
    cx.facts.may_sweep
}

impl SeedsView {
    /// The arguments of `hedgerow` that list the gallery's seeds.
    pub fn command(&self, file: &str) -> String {
        self.query
            .command(file, self.range.seeds(), &self.gallery.order)
    }

    pub(super) fn advice(&self) -> &'static str {
        match self.mode {
            Mode::Gallery => {
                "Click a seed to adopt it · double-click to open it · click a bar to filter"
            }
            Mode::Compare => {
                "Drag to pan all · Ctrl-wheel zooms · what differs is marked where a seed is mostly like A"
            }
            Mode::Heat => "Drag to pan · Ctrl-wheel zooms · point at a cell for its share",
        }
    }

    /// Ends the work that nobody is looking at.
    pub(super) fn end_sweeps(&mut self) {
        self.query.pause();
        self.compare.rest();
        self.heat.rest();
    }

    pub(super) fn rest(&mut self) {
        self.end_sweeps();
        self.gallery.rest();
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, cx: &ViewContext, camera: &mut Camera) {
        let most = 0.3 * ui.available_width();
        let modes = Panel::top("modes").frame(widgets::padded(ui, 8, 4));
        modes.show(ui, |ui| ui.horizontal(|ui| self.modes_ui(ui, cx)));
        if !cx.facts.may_sweep {
            CentralPanel::default_margins().show(ui, |ui| consent_ui(ui, cx));
            return;
        }
        let sizes = PanelSizes {
            least: 220.0,
            usual: 232.0,
            most,
        };
        cx.resizable_ui(ui, Panel::left, "search", sizes, |ui| self.form_ui(ui, cx));
        if self.mode == Mode::Gallery {
            let sizes = PanelSizes {
                least: 150.0,
                usual: 190.0,
                most,
            };
            cx.resizable_ui(ui, Panel::right, "histograms", sizes, |ui| {
                histograms::panel_ui(ui, &mut self.query);
            });
        }
        let middle = CentralPanel::no_frame().frame(Frame::new().fill(style::backdrop(ui)));
        middle.show(ui, |ui| match self.mode {
            Mode::Gallery => self.gallery.grid_ui(ui, cx, &self.query, &mut self.compare),
            Mode::Compare => self.compare.panes_ui(ui, cx, camera),
            Mode::Heat => self.heat.map_ui(ui, cx, camera, self.range.seeds()),
        });
    }

    fn modes_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let tabs = [
            (
                Mode::Gallery,
                "Gallery".to_owned(),
                "Many seeds at a glance, to search, sort and filter.",
            ),
            (
                Mode::Compare,
                self.compare.title(),
                "Two to four seeds side by side.",
            ),
            (
                Mode::Heat,
                "Heat map".to_owned(),
                "What happens to each cell over many seeds.",
            ),
        ];
        if widgets::tabs(ui, &mut self.mode, tabs) {
            self.end_sweeps();
        }
        widgets::sides(ui, |ui| {
            cx.button_ui(ui, Command::Level(LevelCommand::CopyReport), "Copy report");
            ui.add_space(10.0);
            match self.mode {
                Mode::Gallery => self.gallery.order_ui(ui, self.query.columns()),
                Mode::Compare => self.compare.buttons_ui(ui, cx),
                Mode::Heat => {}
            }
        });
    }

    fn form_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            match self.mode {
                Mode::Gallery => self.query.form_ui(ui, cx, &mut self.range),
                Mode::Compare => self.compare.table_ui(ui, cx),
                Mode::Heat => self.heat.form_ui(ui, cx, &mut self.range),
            }
            ui.separator();
            stars::list_ui(ui, cx);
        });
    }
}
