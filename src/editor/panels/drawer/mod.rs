//! The panel under the canvas: other seeds, problems, checks and the rule sheet.

mod checks;
mod problems;
mod rule_sheet;
mod strip;

use egui::{Panel, Ui};

use crate::editor::commands::Command;
use crate::editor::{Editor, icons, widgets};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Strip,
    Problems,
    Checks,
    Rules,
}

#[derive(Default)]
pub struct Drawer {
    tab: Tab,
    strip: strip::Strip,
    checks: checks::Survey,
    sheet: rule_sheet::Sheet,
}

impl Drawer {
    pub fn forget_level(&mut self) {
        *self = Self {
            tab: self.tab,
            ..Self::default()
        };
    }
}

pub fn panel_ui(editor: &mut Editor, ui: &mut Ui) {
    checks::follow(editor);
    if !editor.preferences.drawer {
        Panel::bottom("drawer tabs")
            .frame(super::padded(ui, 8, 3))
            .resizable(false)
            .show(ui, |ui| tabs_ui(editor, ui));
        return;
    }
    let height = ui.available_height();
    let sizes = [96.0, (0.2 * height).clamp(120.0, 170.0), 0.6 * height];
    super::resizable(
        editor,
        ui,
        (Panel::bottom, "drawer"),
        sizes,
        |editor, ui| {
            tabs_ui(editor, ui);
            match editor.panels.drawer.tab {
                Tab::Strip => strip::strip_ui(editor, ui),
                Tab::Problems => problems::list_ui(editor, ui),
                Tab::Checks => checks::list_ui(editor, ui),
                Tab::Rules => rule_sheet::sheet_ui(editor, ui),
            }
        },
    );
}

fn tabs_ui(editor: &mut Editor, ui: &mut Ui) {
    let problems = editor
        .live
        .derived()
        .map_or(0, |derived| derived.report.warnings.len());
    let tabs = [
        (
            Tab::Strip,
            "Other seeds".to_owned(),
            "What the level is on the seeds around this one.",
            0,
        ),
        (
            Tab::Problems,
            "Problems".to_owned(),
            "What went wrong on this seed.",
            problems,
        ),
        (
            Tab::Checks,
            "Checks".to_owned(),
            "What must hold on every seed.",
            checks::failing(editor),
        ),
        (
            Tab::Rules,
            "Rule sheet".to_owned(),
            "Every wall rule and tunnel pattern, and how often it is used.",
            0,
        ),
    ];
    ui.horizontal(|ui| {
        for (tab, label, tip, faults) in tabs {
            editor.preferences.drawer |=
                widgets::tabs(ui, &mut editor.panels.drawer.tab, [(tab, label, tip)]);
            if faults > 0 {
                ui.add_space(-6.0);
                widgets::icon(ui, icons::WARNING, ui.visuals().warn_fg_color);
                ui.add_space(-3.0);
                ui.colored_label(ui.visuals().warn_fg_color, crate::words::number(faults));
            }
        }
        let icon = if editor.preferences.drawer {
            icons::MINUS
        } else {
            icons::PLUS
        };
        widgets::sides(ui, |ui| {
            editor.bind(
                widgets::icon_button(ui, icon, "Bottom panel", 21.0, false),
                Command::Drawer,
            );
        });
    });
}
