//! The floors of the level's seed side by side, under a plot of one metric by depth.

mod floor;
mod plot;

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{ScrollArea, TextureHandle, Ui, UiBuilder, Vec2, vec2};

use super::column::Column;
use super::plate::CAPTION_HEIGHT;
use super::sweep::{RangeForm, progress_ui};
use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, field};
use floor::FloorCard;
use hedgerow_core::condition::{Measure, Metric};
use hedgerow_core::store::Schedule;
use hedgerow_core::words::{count, number};
use hedgerow_document::live::{Latest, LoadedRun, Profile, RunProfile, Thumbnails};
use hedgerow_document::open_level::LiveRun;
use hedgerow_document::sweep::SeedRange;
use plot::Plot;

const GAP: f32 = 6.0;
const LEAST_CARD_WIDTH: f32 = 116.0;
const MOST_CARD_WIDTH: f32 = 420.0;

/// The run that the level is part of. While there is none, this says why.
pub fn run_of(ui: &mut Ui, cx: &ViewContext, run: &mut LiveRun) -> Option<Arc<LoadedRun>> {
    match run.want(cx.workers(), cx.open.run()) {
        Some(Ok(run)) => return Some(run),
        Some(Err(error)) => ui.colored_label(
            ui.visuals().error_fg_color,
            format!("The run cannot be followed. {error}"),
        ),
        None => ui.weak("Reading the other floors…"),
    };
    None
}

#[derive(Default)]
pub struct RunView {
    /// The name of the metric that the user has chosen.
    chosen: Option<String>,
    subject: Option<Subject>,
    of_seed: Latest<RunProfile, Profile>,
    of_range: Latest<RunProfile, Profile>,
    /// The floors in view have their pictures here, under their places in the run.
    pictures: BTreeMap<usize, Thumbnails<TextureHandle>>,
}

/// What is shown, which is worked out once for each run and metric.
struct Subject {
    run: Arc<LoadedRun>,
    columns: Vec<Column>,
    /// The place among the columns of the one that is plotted.
    plotted: usize,
    profile: RunProfile,
}

impl Subject {
    fn new(
        run: Arc<LoadedRun>,
        cx: &ViewContext,
        chosen: Option<&String>,
        range: SeedRange,
    ) -> Self {
        let columns = Column::all(&run.run.floors()[0].level, cx.kit(), &[]);
        let find = |is_it: &dyn Fn(&Column) -> bool| columns.iter().position(is_it);
        let plotted = find(&|column| Some(&column.name) == chosen)
            .or_else(|| find(&|column| column.measure == Measure::Level(Metric::Path)))
            .unwrap_or(0);
        Self {
            profile: RunProfile::new(&run, &columns[plotted].name, range),
            run,
            columns,
            plotted,
        }
    }

    fn of_seed(&self, cx: &ViewContext) -> RunProfile {
        self.profile.on(SeedRange::counted(cx.level().seed(), 1))
    }
}

impl RunView {
    pub fn rest(&mut self) {
        self.subject = None;
        self.of_seed.clear();
        self.of_range.clear();
        self.pictures.clear();
    }

    pub fn form_ui(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        range: &mut RangeForm,
        run: &mut LiveRun,
    ) {
        widgets::caption(ui, "By depth");
        let Some(run) = run_of(ui, cx, run) else {
            return self.rest();
        };
        let known = self
            .subject
            .take()
            .filter(|subject| Arc::ptr_eq(&subject.run, &run));
        let mut subject = known
            .unwrap_or_else(|| Subject::new(run.clone(), cx, self.chosen.as_ref(), range.seeds()));
        let columns = &subject.columns;
        let label = |row: usize| widgets::brief(columns[row].label());
        let chosen = field(
            ui,
            "Plot",
            columns[subject.plotted].measure.meaning(),
            |ui| {
                widgets::list(
                    ui,
                    "Metric to plot",
                    Some(subject.plotted),
                    columns.len(),
                    label,
                )
            },
        );
        if let Some(row) = chosen {
            self.chosen = Some(columns[row].name.clone());
            subject = Subject::new(run, cx, self.chosen.as_ref(), range.seeds());
        }
        range.ui(ui);
        subject.profile = subject.profile.on(range.seeds());
        self.of_seed
            .want_survey(cx.workers(), Schedule::NOW, subject.of_seed(cx));
        self.of_range
            .want_survey(cx.workers(), Schedule::NOW, subject.profile.clone());
        let found = self.of_range.get(&subject.profile);
        let tried = found.map_or(0, |found| found.tried);
        ui.label(format!(
            "{}, on {}",
            count(subject.run.run.floors().len(), "floor"),
            count(tried, "seed")
        ));
        failures_ui(ui, subject.run.first_depth(), found);
        progress_ui(ui, &mut self.of_range, tried == range.seeds().count());
        self.subject = Some(subject);
    }

    pub fn floors_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let Some(subject) = &self.subject else {
            return;
        };
        let metric = subject.columns[subject.plotted].label();
        let of_seed = self.of_seed.get(&subject.of_seed(cx));
        let floors = subject.run.run.floors().len();
        let room = ui.available_rect_before_wrap().shrink(GAP);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(room));
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);

        let columns = (((room.width() + GAP) / (LEAST_CARD_WIDTH + GAP)) as usize).clamp(1, floors);
        let width = ((room.width() + GAP) / columns as f32 - GAP)
            .floor()
            .min(MOST_CARD_WIDTH);
        let lines = floors.div_ceil(columns);
        // A picture is cut to its rooms, so the map's own shape says little of how high it is.
        let height = if lines == 1 {
            1.25 * width
        } else {
            0.8 * width
        };
        let size = vec2(
            width,
            (height + CAPTION_HEIGHT).min(0.6 * room.height()).round(),
        );
        let spare = room.height() - lines as f32 * (size.y + GAP);
        let plot = Plot {
            metric,
            seed: cx.level().seed(),
            first_depth: subject.run.first_depth() as usize,
            floors,
            of_seed,
            of_range: self.of_range.get(&subject.profile),
        };
        plot.ui(
            &mut ui,
            vec2(
                columns as f32 * (width + GAP) - GAP,
                spare.clamp(150.0, 320.0),
            ),
        );

        let scroll = ScrollArea::vertical().auto_shrink(false);
        scroll.show_rows(&mut ui, size.y, lines, |ui, in_view| {
            self.pictures
                .retain(|floor, _| in_view.contains(&(floor / columns)));
            for line in in_view {
                ui.horizontal(|ui| {
                    for place in line * columns..floors.min((line + 1) * columns) {
                        let card = FloorCard {
                            run: &subject.run,
                            place,
                            size,
                            metric,
                            figures: of_seed.map(|profile| &profile.floors[place]),
                        };
                        let pictures = self.pictures.entry(place).or_default();
                        ui.push_id(place, |ui| card.ui(ui, cx, pictures));
                    }
                });
            }
        });
    }
}

/// The first few depths at which some seeds fail.
fn failures_ui(ui: &mut Ui, first_depth: u32, found: Option<&Profile>) {
    let floors = (first_depth..).zip(found.into_iter().flat_map(|found| &found.floors));
    for (depth, figures) in floors.filter(|(_, figures)| figures.failing > 0).take(6) {
        let text = format!("Depth {depth} fails on {} of them", number(figures.failing));
        ui.colored_label(ui.visuals().warn_fg_color, text)
            .on_hover_text(format!(
                "The first of those: {}",
                widgets::brief(figures.failure.as_deref().unwrap_or_default())
            ));
    }
}
