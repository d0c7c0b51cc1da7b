//! The level's checks: on this seed at once, and on many seeds in the background.
//!
//! Every column has a fixed width, so that no button moves while a survey's figures grow.

use egui::{Button, CursorIcon, Id, Label, RichText, ScrollArea, Sense, Ui, vec2};

use super::PATIENCE;
use crate::analysis::{Evidence, SeedRange};
use crate::editor::commands::{Action, Command, Demonstration, ViewContext};
use crate::editor::widgets::{self, ConditionField, icons, style};
use crate::grid::Cell;
use crate::level::Level;
use crate::live::{CheckSurvey, Job, Latest, Live, Verdict};
use crate::words::{count, number};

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
    survey: Latest<Level, CheckSurvey>,
    is_survey_asked_for: bool,
    new_check: ConditionField,
    /// The check whose fault is to be shown once its failing seed has grown.
    sought: Option<usize>,
}

impl ChecksPanel {
    /// Keeps the survey going, whichever of the drawer's tabs is in front.
    pub fn follow(&mut self, cx: &ViewContext) {
        let level = cx.level();
        if self.may_survey(level) && !level.checks.is_empty() {
            self.survey
                .want_in_background(cx.workers(), surveyed(level), run_survey);
        } else {
            self.survey.clear();
        }
        if let Some(derived) = cx.open.live().fresh()
            && let Some(check) = self.sought.take()
            && let Some(verdict) = derived.verdicts.get(check)
            && let Some(cell) = verdict.fault
        {
            cx.send(Action::ShowPlace(cell));
            cx.send(Action::ShowEvidence(check));
        }
    }

    pub fn rest(&mut self) {
        self.survey.pause();
    }

    fn may_survey(&self, level: &Level) -> bool {
        self.is_survey_asked_for
            || level.size().cells() <= MOST_CELLS && !Live::has_many_orders(level)
    }

    /// How many checks fail, on this seed or on any that has been tried.
    pub fn failing(&self, cx: &ViewContext) -> usize {
        let Some(derived) = cx.derived() else {
            return 0;
        };
        let survey = self.survey.get(&surveyed(cx.level()));
        let fails_elsewhere = |check: usize| {
            let failures = survey.and_then(|survey| survey.failures.get(check));
            failures.is_some_and(|(seeds, _)| *seeds > 0)
        };
        let verdicts = derived.verdicts.iter().enumerate();
        verdicts
            .filter(|&(check, verdict)| !verdict.passes || fails_elsewhere(check))
            .count()
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let level = cx.level();
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal(|ui| self.header_ui(ui, cx));
        let derived = cx
            .derived()
            .filter(|derived| derived.report.level().checks == level.checks);
        let survey = self.survey.get(&surveyed(level)).cloned();
        let verdicts = derived
            .as_ref()
            .map_or(&[][..], |derived| &derived.verdicts);
        // A check that has evidence has a second row for it.
        let mut rows = Vec::new();
        for (check, verdict) in verdicts.iter().enumerate() {
            rows.push((check, None));
            rows.extend(
                verdict
                    .evidence
                    .as_ref()
                    .map(|evidence| (check, Some(evidence))),
            );
        }
        let extra = rows.len() - verdicts.len();
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show_rows(ui, ROW_HEIGHT, level.checks.len() + extra, |ui, shown| {
                for row in shown {
                    let (check, evidence) = rows
                        .get(row)
                        .copied()
                        .unwrap_or_else(|| (row - extra, None));
                    let verdict = verdicts.get(check);
                    ui.horizontal(|ui| match evidence {
                        Some(evidence) => evidence_ui(
                            ui,
                            cx,
                            check,
                            evidence,
                            verdict.and_then(|verdict| verdict.fault),
                        ),
                        None => self.row_ui(ui, cx, check, verdict, survey.as_ref()),
                    });
                }
            });
    }

    fn header_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        if let Some(check) = self.new_check.ui(ui, "Add a check", cx.level(), 190.0) {
            cx.edit("Add check", move |level| level.checks.push(check));
        }
        widgets::sides(ui, |ui| {
            cx.button_ui(ui, Command::CopyReport, "Copy report");
            cx.button_ui(ui, Command::Solve, "Solve");
            if !self.may_survey(cx.level()) {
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
        check: usize,
        verdict: Option<&Verdict>,
        survey: Option<&CheckSurvey>,
    ) {
        let tally = survey.and_then(|survey| survey.failures.get(check));
        verdict_icon_ui(
            ui,
            verdict,
            tally.is_some_and(|(failures, _)| *failures > 0),
        );
        condition_ui(ui, cx, check);
        let here = verdict.map(verdict_text).unwrap_or_default();
        widgets::column(ui, VERDICT_WIDTH, |ui| widgets::line(ui, here));
        widgets::sides(ui, |ui| {
            ui.add_space(6.0);
            if widgets::small_icon_button(ui, icons::CROSS, "Remove check") {
                cx.edit("Remove check", move |level| {
                    if check < level.checks.len() {
                        level.checks.remove(check);
                    }
                });
            }
            if let Some(survey) = survey {
                widgets::rest(ui, |ui| self.failures_ui(ui, cx, survey, check));
            }
        });
    }

    fn failures_ui(&mut self, ui: &mut Ui, cx: &ViewContext, survey: &CheckSurvey, check: usize) {
        let Some((failures, seeds)) = survey.failures.get(check) else {
            return;
        };
        let tried = count(survey.tried, "seed");
        let tally = if *failures == 0 {
            RichText::new(format!("holds on {tried}")).weak()
        } else {
            RichText::new(format!("fails on {} of {tried}", number(*failures)))
                .color(ui.visuals().warn_fg_color)
        };
        widgets::column(ui, TALLY_WIDTH, |ui| widgets::line(ui, tally));
        for (place, &seed) in seeds.iter().enumerate() {
            if place > 0 && ui.available_width() < SEED_WIDTH {
                break;
            }
            let button = Button::new(seed.to_string())
                .selected(seed == cx.level().seed)
                .min_size(vec2(SEED_WIDTH, 0.0));
            let response = ui.add(button).on_hover_text("Open this seed at the fault.");
            if response.clicked() {
                cx.send(Action::AdoptSeed(seed));
                self.sought = Some(check);
            }
        }
    }
}

/// The level without all that makes no difference to a survey.
fn surveyed(level: &Level) -> Level {
    let mut level = level.for_generation().with_seed(0);
    level.looks.decor.seed = 0;
    level
}

fn run_survey(level: &Level, job: &Job<CheckSurvey>) -> Option<CheckSurvey> {
    job.hesitate(PATIENCE)?;
    CheckSurvey::run(level, SeedRange::counted(0, SEEDS), job)
}

fn evidence_ui(
    ui: &mut Ui,
    cx: &ViewContext,
    check: usize,
    evidence: &Evidence,
    fault: Option<Cell>,
) {
    ui.add_space(24.0);
    if evidence.walk.is_some() && widgets::button(ui, "Show me", "Watch these moves being played.")
    {
        cx.send(Action::ShowEvidence(check));
        cx.send(Action::Demonstrate(Demonstration::Check(check)));
    }
    let sentence = Label::new(&evidence.sentence)
        .truncate()
        .sense(Sense::click());
    if ui
        .add(sentence)
        .on_hover_cursor(CursorIcon::PointingHand)
        .clicked()
    {
        cx.send(Action::ShowEvidence(check));
        if let Some(cell) = fault {
            cx.send(Action::ShowPlace(cell));
        }
    }
}

fn verdict_icon_ui(ui: &mut Ui, verdict: Option<&Verdict>, fails_elsewhere: bool) {
    match verdict {
        Some(verdict) if verdict.passes && fails_elsewhere => {
            widgets::icon(ui, icons::WARNING, ui.visuals().warn_fg_color)
        }
        Some(verdict) if verdict.passes => widgets::icon(ui, icons::TICK, style::good(ui)),
        Some(_) => widgets::icon(ui, icons::WARNING, ui.visuals().error_fg_color),
        None => widgets::icon(ui, icons::MINUS, ui.visuals().weak_text_color()),
    }
}

fn verdict_text(verdict: &Verdict) -> String {
    let outcome = if verdict.passes { "passes" } else { "fails" };
    format!("{outcome} here ({})", widgets::value_text(verdict.value))
}

fn condition_ui(ui: &mut Ui, cx: &ViewContext, check: usize) {
    let Some(old) = cx.level().checks.get(check) else {
        return;
    };
    let id = Id::unique(("check", check));
    let left_over = ui.available_width() - VERDICT_WIDTH - TALLY_WIDTH - 6.0 * SEED_WIDTH;
    let width = left_over.clamp(CHECK_WIDTHS.0, CHECK_WIDTHS.1);
    if let Some(text) = widgets::whole_text(ui, "Check", id, old, width) {
        cx.edit("Change check", move |level| {
            if check < level.checks.len() {
                *level.checks.edit(check) = text;
            }
        });
    }
}
