//! The Seeds view: a gallery to search, seeds side by side, heat maps, and the floors of a run.
//!
//! Other seeds are grown in the background, and only for the mode that is shown. On a large map
//! that waits for the user's consent.

mod card;
mod column;
mod compare;
mod gallery;
mod heat;
mod histograms;
mod plate;
mod query;
mod run;
mod stars;
mod sweep;

use egui::{CentralPanel, Frame, Panel, ScrollArea, Ui};

use crate::editor::commands::{Action, Command, LevelCommand, PanelSizes, ViewContext};
use crate::editor::widgets::{self, Camera, style};
use compare::Compare;
use gallery::Gallery;
use heat::HeatView;
use hedgerow_document::open_level::LiveRun;
use query::Query;
use run::RunView;
use sweep::RangeForm;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Gallery,
    Compare,
    Heat,
    Run,
}

#[derive(Default)]
pub struct SeedsView {
    /// Whether the user has asked for other seeds of a map that is slow to grow.
    pub has_consent: bool,
    mode: Mode,
    /// The seeds that the gallery, the heat map and the plot try.
    range: RangeForm,
    query: Query,
    gallery: Gallery,
    compare: Compare,
    heat: HeatView,
    run: LiveRun,
    floors: RunView,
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
    /// The arguments of `hedgerow` that list the gallery's seeds. `floor` is the file with the depth in view.
    pub fn command(&self, file: &str, floor: &str) -> String {
        if self.mode == Mode::Run {
            return format!("check {file} --seeds {} --run", self.range.seeds());
        }
        self.query
            .command((file, floor), self.range.seeds(), &self.gallery.order)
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
            Mode::Run => {
                "Click a floor to go to its depth · double-click to open it · point at the plot for its figures"
            }
        }
    }

    /// Ends the work that nobody is looking at.
    pub(super) fn end_sweeps(&mut self) {
        self.query.pause();
        self.compare.rest();
        self.heat.rest();
        self.floors.rest();
        self.run.clear();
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
            Mode::Run => self.floors.floors_ui(ui, cx),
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
        let run = (
            Mode::Run,
            "Run".to_owned(),
            "The floors of this seed side by side, with a metric plotted by depth.",
        );
        let run = (cx.level().leads_to_more_floors() || self.mode == Mode::Run).then_some(run);
        if widgets::tabs(ui, &mut self.mode, tabs.into_iter().chain(run)) {
            self.end_sweeps();
        }
        widgets::sides(ui, |ui| {
            cx.button_ui(ui, Command::Level(LevelCommand::CopyReport), "Copy report");
            ui.add_space(10.0);
            match self.mode {
                Mode::Gallery => self.gallery.order_ui(ui, self.query.columns()),
                Mode::Compare => self.compare.buttons_ui(ui, cx),
                Mode::Heat | Mode::Run => {}
            }
        });
    }

    fn form_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            match self.mode {
                Mode::Gallery => self.query.form_ui(ui, cx, &mut self.range, &mut self.run),
                Mode::Compare => self.compare.table_ui(ui, cx),
                Mode::Heat => self.heat.form_ui(ui, cx, &mut self.range),
                Mode::Run => self.floors.form_ui(ui, cx, &mut self.range, &mut self.run),
            }
            ui.separator();
            stars::list_ui(ui, cx);
        });
    }
}
