//! The level's checks: on this seed at once, and on many seeds in the background.

use std::time::Duration;

use egui::{ScrollArea, Ui};

use crate::analysis::SeedRange;
use crate::editor::commands::Command;
use crate::editor::{Editor, icons, seeds, style, widgets};
use crate::level::Level;
use crate::live::{CheckSurvey, Latest};
use crate::words::{count, number};

const SEEDS: u32 = 10_000;
/// Larger maps are surveyed only when the user asks.
const MOST_CELLS: usize = 1 << 14;
/// Time for the next edit to come first.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Survey {
    result: Latest<Level, CheckSurvey>,
    is_asked_for: bool,
    typed: seeds::ConditionField,
    /// The check whose fault is to be shown once its failing seed has grown.
    sought: Option<usize>,
}

fn key(editor: &Editor) -> Level {
    let mut level = editor.level().essence().with_seed(0);
    level.looks.decor.seed = 0;
    level
}

fn is_surveyed(editor: &Editor) -> bool {
    editor.panels.drawer.checks.is_asked_for || editor.level().size().cells() <= MOST_CELLS
}

pub fn follow(editor: &mut Editor) {
    let (key, is_wanted) = (
        key(editor),
        is_surveyed(editor) && !editor.level().checks.is_empty(),
    );
    let survey = &mut editor.panels.drawer.checks;
    if is_wanted {
        let run = |level: &Level, job: &_| {
            crate::live::Job::hesitate(job, PATIENCE)?;
            CheckSurvey::run(level, SeedRange::counted(0, SEEDS), job)
        };
        survey.result.want(&editor.live.crew, key, run);
    } else {
        survey.result.clear();
    }
    if let Some(derived) = editor.live.fresh() {
        let fault = survey
            .sought
            .take()
            .and_then(|check| derived.verdicts.get(check)?.fault);
        fault.into_iter().for_each(|cell| editor.show_place(cell));
    }
}

/// How many checks fail, on this seed or on any that has been tried.
pub fn failing(editor: &Editor) -> usize {
    let (survey, derived) = (
        editor.panels.drawer.checks.result.get(&key(editor)),
        editor.live.derived(),
    );
    let fails_elsewhere = |check: usize| {
        survey.is_some_and(|survey| {
            survey
                .failures
                .get(check)
                .is_some_and(|failure| failure.0 > 0)
        })
    };
    let verdicts = derived
        .iter()
        .flat_map(|derived| derived.verdicts.iter().enumerate());
    verdicts
        .filter(|&(check, verdict)| !verdict.passes || fails_elsewhere(check))
        .count()
}

pub fn list_ui(editor: &mut Editor, ui: &mut Ui) {
    let (level, derived) = (editor.level().clone(), editor.live.derived());
    let derived = derived.filter(|derived| derived.report.level().checks == level.checks);
    let survey = editor
        .panels
        .drawer
        .checks
        .result
        .get(&key(editor))
        .cloned();
    ui.horizontal(|ui| {
        if let Some(check) = editor
            .panels
            .drawer
            .checks
            .typed
            .ui(ui, "Add a check", &level, 190.0)
        {
            editor.edit("Add check", |level| level.checks.push(check));
        }
        widgets::sides(ui, |ui| {
            editor.button_ui(ui, Command::CopyReport, "Copy report");
            if !is_surveyed(editor) {
                editor.panels.drawer.checks.is_asked_for = widgets::button(
                    ui,
                    "Try 10,000 seeds",
                    "On a map this large it takes a while.",
                );
            } else if let Some(fraction) = editor
                .panels
                .drawer
                .checks
                .result
                .progress()
                .filter(|&fraction| fraction > 0.0)
            {
                widgets::progress(ui, fraction, 80.0);
            }
        });
    });
    ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show_rows(ui, 21.0, level.checks.len(), |ui, rows| {
            for check in rows {
                ui.horizontal(|ui| {
                    let verdict = derived
                        .as_ref()
                        .and_then(|derived| derived.verdicts.get(check));
                    match verdict.map(|verdict| verdict.passes) {
                        Some(true) => widgets::icon(ui, icons::TICK, style::good(ui)),
                        Some(false) => {
                            widgets::icon(ui, icons::WARNING, ui.visuals().error_fg_color)
                        }
                        None => widgets::icon(ui, icons::MINUS, ui.visuals().weak_text_color()),
                    }
                    if let Some(text) = widgets::whole_text(
                        ui,
                        "Check",
                        egui::Id::unique(("check", check)),
                        &level.checks[check],
                        160.0,
                    ) {
                        editor.edit("Change check", |level| *level.checks.edit(check) = text);
                    }
                    let here = verdict.map(|verdict| {
                        format!(
                            "{} here ({})",
                            if verdict.passes { "passes" } else { "fails" },
                            seeds::value_text(verdict.value)
                        )
                    });
                    widgets::column(ui, 116.0, |ui| widgets::line(ui, here.unwrap_or_default()));
                    widgets::sides(ui, |ui| {
                        ui.add_space(6.0);
                        if widgets::small_icon_button(ui, icons::CROSS, "Remove check") {
                            editor.edit("Remove check", |level| level.checks.remove(check));
                        }
                        survey.iter().for_each(|survey| {
                            widgets::rest(ui, |ui| failures_ui(editor, ui, survey, check))
                        });
                    });
                });
            }
        });
}

fn failures_ui(editor: &mut Editor, ui: &mut Ui, survey: &CheckSurvey, check: usize) {
    let (Some((failures, seeds)), tried) =
        (survey.failures.get(check), count(survey.tried, "seed"))
    else {
        return;
    };
    if *failures == 0 {
        ui.weak(format!("holds on {tried}"));
        return;
    }
    ui.colored_label(
        ui.visuals().warn_fg_color,
        format!("fails on {} of {tried}", number(*failures)),
    );
    for (place, &seed) in seeds.iter().enumerate() {
        let button = egui::Button::new(seed.to_string()).selected(seed == editor.level().seed);
        if (place == 0 || ui.available_width() > 52.0)
            && ui
                .add(button)
                .on_hover_text("Open this seed at the fault.")
                .clicked()
        {
            editor.adopt(seed);
            editor.panels.drawer.checks.sought = Some(check);
        }
    }
}
