//! Whether the level is playable and its checks hold: on this seed at once, and on many seeds in the background.
//!
//! Every column has a fixed width, so that no button moves while a survey's figures grow.

use egui::{Button, CursorIcon, Id, Label, RichText, ScrollArea, Sense, Ui, vec2};

use super::patience::PATIENCE;
use crate::editor::commands::{
    Action, Command, Demonstration, LevelCommand, PlayCommand, ViewContext,
};
use crate::editor::widgets::{self, ConditionField, icons, style};
use hedgerow_core::analysis::may_fail;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Fault, Level, LevelKey};
use hedgerow_core::store::{Priority, Schedule};
use hedgerow_core::words::{capitalised, count, number};
use hedgerow_document::live::{CheckSurvey, Derived, FailingSeeds, Latest, Live, Trial};
use hedgerow_document::sweep::SeedRange;

const SEEDS: u32 = 10_000;
/// Larger maps are surveyed only when the user asks.
const MOST_CELLS: usize = 1 << 14;

const ROW_HEIGHT: f32 = 21.0;
/// The field of a check is as wide as the other columns leave it, within these.
const CHECK_WIDTHS: (f32, f32) = (200.0, 300.0);
const VERDICT_WIDTH: f32 = 116.0;
const TALLY_WIDTH: f32 = 196.0;
const SEED_WIDTH: f32 = 46.0;

#[derive(Default)]
pub struct ChecksPanel {
    survey: Latest<Trial, CheckSurvey>,
    is_survey_asked_for: bool,
    new_check: ConditionField,
    /// The demand whose fault is to be shown once its failing seed has grown.
    sought: Option<Demand>,
}

/// What a row asks of every seed.
#[derive(Clone, Copy)]
enum Demand {
    /// The seed has no flaw. Every level asks this.
    Playable,
    /// The check at this place in the level's list holds.
    Check(usize),
}

/// How a demand does on this seed.
struct Outcome {
    passes: bool,
    text: String,
    /// Why it fails.
    sentence: Option<String>,
    fault: Option<Cell>,
    has_a_walk: bool,
}

impl Demand {
    fn outcome(self, derived: &Derived) -> Option<Outcome> {
        let here = |passes| if passes { "passes here" } else { "fails here" };
        let Demand::Check(check) = self else {
            let flaw = derived.first_flaw();
            return Some(Outcome {
                passes: flaw.is_none(),
                text: here(flaw.is_none()).to_owned(),
                sentence: flaw.map(|flaw| flaw.message.clone()),
                fault: flaw.and_then(|flaw| flaw.cell),
                has_a_walk: false,
            });
        };
        let verdict = derived.verdicts.get(check)?;
        if let Some(wrong) = wrong_name_in(derived, check) {
            return Some(Outcome {
                passes: false,
                text: "wrong name".to_owned(),
                sentence: Some(capitalised(&wrong.cause)),
                fault: None,
                has_a_walk: false,
            });
        }
        let evidence = verdict.evidence.as_ref();
        Some(Outcome {
            passes: verdict.passes,
            text: format!(
                "{} ({})",
                here(verdict.passes),
                widgets::value_text(verdict.value)
            ),
            sentence: evidence.map(|evidence| evidence.sentence.clone()),
            fault: verdict.fault,
            has_a_walk: evidence.is_some_and(|evidence| evidence.walk.is_some()),
        })
    }

    fn failing_seeds(self, survey: &CheckSurvey) -> Option<&FailingSeeds> {
        match self {
            Demand::Playable => Some(&survey.flawed),
            Demand::Check(check) => survey.checks.get(check),
        }
    }

    fn fails_elsewhere(self, survey: Option<&CheckSurvey>) -> bool {
        let seeds = survey.and_then(|survey| self.failing_seeds(survey));
        seeds.is_some_and(|seeds| seeds.count > 0)
    }

    fn show(self, cx: &ViewContext, fault: Option<Cell>) {
        if let Some(cell) = fault {
            cx.send(Action::ShowPlace(cell));
        }
        if let Demand::Check(check) = self {
            cx.send(Action::ShowEvidence(check));
        }
    }
}

fn wrong_name_in(derived: &Derived, check: usize) -> Option<&Fault> {
    let mut faults = derived.wrong_names().iter();
    faults.find(|fault| fault.field == "checks" && fault.item == Some(check))
}

impl ChecksPanel {
    /// Keeps the survey going, whichever of the drawer's tabs is in front.
    pub fn follow(&mut self, cx: &ViewContext) {
        let level = cx.level();
        if self.may_survey(level) && may_fail(level) && cx.open.drafted().is_none() {
            let schedule = Schedule::after(PATIENCE).at(Priority::Background);
            self.survey
                .want_survey(cx.workers(), schedule, trial_of(level));
        } else {
            self.survey.clear();
        }
        if let Some(derived) = cx.open.live.fresh()
            && let Some(demand) = self.sought.take()
            && let Some(outcome) = demand.outcome(&derived)
            && outcome.fault.is_some()
        {
            demand.show(cx, outcome.fault);
        }
    }

    pub fn rest(&mut self) {
        self.survey.pause();
    }

    fn may_survey(&self, level: &Level) -> bool {
        self.is_survey_asked_for
            || level.size().cells() <= MOST_CELLS && !Live::has_many_orders(level)
    }

    /// How many rows fail, on this seed or on any that has been tried.
    pub fn failing(&self, cx: &ViewContext) -> usize {
        let Some(derived) = cx.derived() else {
            return 0;
        };
        let survey = self.survey.get(&trial_of(cx.level()));
        let fails_here = |demand: Demand| demand.outcome(&derived).is_some_and(|it| !it.passes);
        let checks = (0..derived.verdicts.len()).map(Demand::Check);
        checks
            .chain([Demand::Playable])
            .filter(|&demand| fails_here(demand) || demand.fails_elsewhere(survey))
            .count()
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let level = cx.level();
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal(|ui| self.header_ui(ui, cx));
        let derived = cx
            .derived()
            .filter(|derived| derived.report.level().checks == level.checks);
        let survey = self.survey.get(&trial_of(level)).cloned();
        let outcome_of = |demand: Demand| demand.outcome(derived.as_ref()?);
        // A demand that fails has a second row for its sentence.
        let rows_of = |demand: Demand| {
            let has_sentence = outcome_of(demand).is_some_and(|it| it.sentence.is_some());
            [(demand, false)]
                .into_iter()
                .chain(has_sentence.then_some((demand, true)))
        };
        // If there are very many checks, only the first are judged. The rows of the others are counted, and not listed.
        let judged = derived.as_ref().map_or(0, |derived| derived.verdicts.len());
        let first_rows: Vec<_> = (0..judged).map(Demand::Check).flat_map(rows_of).collect();
        let last_rows: Vec<_> = rows_of(Demand::Playable).collect();
        let sentences = first_rows.len() - judged;
        let check_rows = level.checks.len() + sentences;
        let row_at = |row: usize| match first_rows.get(row) {
            Some(&listed) => listed,
            None if row < check_rows => (Demand::Check(row - sentences), false),
            None => last_rows[row - check_rows],
        };
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show_rows(ui, ROW_HEIGHT, check_rows + last_rows.len(), |ui, shown| {
                for (demand, is_sentence) in shown.map(row_at) {
                    let is_misspelt = match (demand, &derived) {
                        (Demand::Check(check), Some(derived)) => {
                            wrong_name_in(derived, check).is_some()
                        }
                        (Demand::Check(_), None) | (Demand::Playable, _) => false,
                    };
                    // A check that counts nothing holds on every seed, which would be no comfort.
                    let survey = survey.as_ref().filter(|_| !is_misspelt);
                    ui.horizontal(|ui| match outcome_of(demand) {
                        Some(outcome) if is_sentence => sentence_ui(ui, cx, demand, &outcome),
                        outcome => self.row_ui(ui, cx, demand, outcome, survey),
                    });
                }
            });
    }

    fn header_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        if let Some(check) = self.new_check.ui(ui, "Add a check", cx.level(), 190.0) {
            cx.edit("Add check", move |level| level.checks.push(check));
        }
        widgets::sides(ui, |ui| {
            cx.button_ui(ui, Command::Level(LevelCommand::CopyReport), "Copy report");
            cx.button_ui(ui, Command::Play(PlayCommand::Solve), "Solve");
            if !self.may_survey(cx.level()) && may_fail(cx.level()) {
                let tip = "On this level it takes a while.";
                self.is_survey_asked_for = widgets::button(ui, "Try 10,000 seeds", tip);
            } else if let Some(fraction) = self.survey.progress()
                && fraction > 0.0
            {
                widgets::progress(ui, fraction, 80.0);
            }
        });
    }

    fn row_ui(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        demand: Demand,
        outcome: Option<Outcome>,
        survey: Option<&CheckSurvey>,
    ) {
        let passes = outcome.as_ref().map(|outcome| outcome.passes);
        verdict_icon_ui(ui, passes, demand.fails_elsewhere(survey));
        let left_over = ui.available_width() - VERDICT_WIDTH - TALLY_WIDTH - 6.0 * SEED_WIDTH;
        let width = left_over.clamp(CHECK_WIDTHS.0, CHECK_WIDTHS.1);
        widgets::column(ui, width, |ui| match demand {
            Demand::Playable => playable_ui(ui),
            Demand::Check(check) => condition_ui(ui, cx, check, width),
        });
        let here = outcome.map(|outcome| outcome.text).unwrap_or_default();
        widgets::column(ui, VERDICT_WIDTH, |ui| widgets::line(ui, here));
        widgets::sides(ui, |ui| {
            ui.add_space(6.0);
            if let Demand::Check(check) = demand
                && widgets::small_icon_button(ui, icons::CROSS, "Remove check")
            {
                cx.edit("Remove check", move |level| {
                    if check < level.checks.len() {
                        level.checks.remove(check);
                    }
                });
            }
            if let Some(survey) = survey {
                widgets::rest(ui, |ui| self.failures_ui(ui, cx, survey, demand));
            }
        });
    }

    fn failures_ui(&mut self, ui: &mut Ui, cx: &ViewContext, survey: &CheckSurvey, demand: Demand) {
        let Some(seeds) = demand.failing_seeds(survey) else {
            return;
        };
        let tried = count(survey.tried, "seed");
        let tally = if seeds.count == 0 {
            RichText::new(format!("holds on {tried}")).weak()
        } else {
            RichText::new(format!("fails on {} of {tried}", number(seeds.count)))
                .color(ui.visuals().warn_fg_color)
        };
        widgets::column(ui, TALLY_WIDTH, |ui| widgets::line(ui, tally));
        for (place, &seed) in seeds.first.iter().enumerate() {
            if place > 0 && ui.available_width() < SEED_WIDTH {
                break;
            }
            let button = Button::new(seed.to_string())
                .selected(seed == cx.level().settings.seed)
                .min_size(vec2(SEED_WIDTH, 0.0));
            let response = ui.add(button).on_hover_text("Open this seed at the fault.");
            if response.clicked() {
                cx.send(Action::AdoptSeed(seed));
                self.sought = Some(demand);
            }
        }
    }
}

/// The level's survey, without all that makes no difference to it.
fn trial_of(level: &Level) -> Trial {
    let level = LevelKey::on_any_seed_and_decor(level);
    Trial {
        level,
        range: SeedRange::counted(0, SEEDS),
    }
}

fn sentence_ui(ui: &mut Ui, cx: &ViewContext, demand: Demand, outcome: &Outcome) {
    ui.add_space(24.0);
    if let Demand::Check(check) = demand
        && outcome.has_a_walk
        && widgets::button(ui, "Show me", "Watch these moves being played.")
    {
        cx.send(Action::ShowEvidence(check));
        cx.send(Action::Demonstrate(Demonstration::Check(check)));
    }
    let sentence = Label::new(outcome.sentence.as_deref().unwrap_or_default())
        .truncate()
        .sense(Sense::click());
    if ui
        .add(sentence)
        .on_hover_cursor(CursorIcon::PointingHand)
        .clicked()
    {
        demand.show(cx, outcome.fault);
    }
}

fn verdict_icon_ui(ui: &mut Ui, passes: Option<bool>, fails_elsewhere: bool) {
    match passes {
        Some(true) if fails_elsewhere => {
            widgets::icon(ui, icons::WARNING, ui.visuals().warn_fg_color)
        }
        Some(true) => widgets::icon(ui, icons::TICK, style::good(ui)),
        Some(false) => widgets::icon(ui, icons::WARNING, ui.visuals().error_fg_color),
        None => widgets::icon(ui, icons::MINUS, ui.visuals().weak_text_color()),
    }
}

fn playable_ui(ui: &mut Ui) {
    widgets::line(ui, "The level is playable").on_hover_text(
        "Every level is held to this: no link is broken, no start, exit or key is left out, and the exit can be reached.",
    );
}

fn condition_ui(ui: &mut Ui, cx: &ViewContext, check: usize, width: f32) {
    let Some(old) = cx.level().checks.get(check) else {
        return;
    };
    let id = Id::unique(("check", check));
    if let Some(text) = widgets::whole_text(ui, "Check", id, old, width) {
        cx.edit("Change check", move |level| {
            if check < level.checks.len() {
                *level.checks.edit(check) = text;
            }
        });
    }
}
