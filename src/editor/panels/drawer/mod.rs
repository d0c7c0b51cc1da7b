//! The panel under the canvas: other seeds, the kit, problems, checks and the rule sheet.

mod checks;
mod expansions;
mod kit;
mod kit_cards;
mod patience;
mod prefab_pictures;
mod problems;
mod rule_sheet;
mod shares;
mod strip;
mod touch_ups;
mod variants;

use egui::{Panel, Ui};

pub(super) use problems::faults as level_faults;

use crate::editor::commands::{Command, InterfaceCommand, PanelSizes, ViewContext};
use crate::editor::widgets::{self, icons, padded};
use hedgerow_art::tiling::Usage;
use hedgerow_core::words::number;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum DrawerTab {
    #[default]
    Strip,
    Kit,
    Problems,
    Checks,
    Rules,
    TouchUps,
}

const TABS: [(DrawerTab, &str, &str); 6] = [
    (
        DrawerTab::Strip,
        "Other seeds",
        "What the level is on the seeds around this one.",
    ),
    (
        DrawerTab::Kit,
        "Kit",
        "Prefabs, grounds and marker types, to drag onto the map.",
    ),
    (
        DrawerTab::Problems,
        "Problems",
        "What is wrong with the level, and with this seed.",
    ),
    (DrawerTab::Checks, "Checks", "What must hold on every seed."),
    (
        DrawerTab::Rules,
        "Rule sheet",
        "Every wall rule and tunnel pattern, and how often it is used.",
    ),
    (
        DrawerTab::TouchUps,
        "Touch-ups",
        "What you have put into rooms by hand, and which of that sleeps on this seed.",
    ),
];

#[derive(Default)]
pub struct Drawer {
    tab: DrawerTab,
    /// Whether it was last drawn with more than its tabs.
    is_open: bool,
    strip: strip::Strip,
    kit: kit::KitPanel,
    variants: variants::VariantsPanel,
    expansions: expansions::Expansions,
    checks: checks::ChecksPanel,
    sheet: rule_sheet::RuleSheet,
    touch_ups: touch_ups::TouchUpList,
}

impl Drawer {
    pub fn shows_rule_sheet(&self) -> bool {
        self.is_open && self.tab == DrawerTab::Rules
    }

    pub fn show_kit(&mut self) {
        self.tab = DrawerTab::Kit;
    }

    pub fn show_tag(&mut self, tag: &str) {
        self.kit.show_tag(tag.into());
    }

    pub fn rest(&mut self) {
        self.kit.rest();
        self.checks.rest();
        self.touch_ups.rest();
    }

    /// `highlight` is the rule whose uses are marked on the map.
    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext, highlight: Option<Usage>) {
        // A kit has no map, and so no other seeds to show.
        if self.tab == DrawerTab::Strip && !cx.is_draft() && cx.level().is_only_a_kit() {
            self.tab = DrawerTab::Kit;
        }
        if self.tab == DrawerTab::TouchUps && touch_ups::sleeping(cx).is_none() {
            self.tab = DrawerTab::Strip;
        }
        self.checks.follow(cx);
        self.is_open = cx.preferences.drawer;
        if !self.is_open {
            Panel::bottom("drawer tabs")
                .frame(padded(ui, 8, 3))
                .resizable(false)
                .show(ui, |ui| self.tabs_ui(ui, cx));
            return;
        }
        let height = ui.available_height();
        // All tabs have one height, so that choosing one moves neither them nor the map.
        let sizes = PanelSizes {
            least: 96.0,
            usual: (0.25 * height).clamp(184.0, 230.0),
            most: 0.6 * height,
        };
        cx.resizable_ui(ui, Panel::bottom, "drawer", sizes, |ui| {
            self.tabs_ui(ui, cx);
            match self.tab {
                DrawerTab::Strip if cx.is_draft() => self.variants.ui(ui, cx),
                DrawerTab::Strip if cx.pattern().is_some() => self.expansions.ui(ui, cx),
                DrawerTab::Strip => self.strip.ui(ui, cx),
                DrawerTab::Kit => self.kit.ui(ui, cx),
                DrawerTab::Problems => problems::list_ui(ui, cx),
                DrawerTab::Checks => self.checks.ui(ui, cx),
                DrawerTab::Rules => self.sheet.ui(ui, cx, highlight),
                DrawerTab::TouchUps => self.touch_ups.ui(ui, cx),
            }
        });
    }

    fn tabs_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (tab, label, tip) in TABS {
                let (label, tip) = match tab {
                    DrawerTab::Strip if cx.is_draft() => {
                        ("Turns and variants", "How seeds can lay this prefab.")
                    }
                    DrawerTab::Strip if cx.pattern().is_some() => (
                        "Expands to",
                        "The rooms and links that seeds make of this pattern.",
                    ),
                    DrawerTab::Strip if cx.level().is_only_a_kit() => continue,
                    DrawerTab::Checks if cx.open.drafted().is_some() => continue,
                    _ => (label, tip),
                };
                let label = match (tab, touch_ups::sleeping(cx)) {
                    (DrawerTab::TouchUps, None) => continue,
                    (DrawerTab::TouchUps, Some(asleep @ 1..)) => {
                        format!("{label} ({} asleep)", number(asleep))
                    }
                    _ => label.to_owned(),
                };
                let was_clicked = widgets::tabs(ui, &mut self.tab, [(tab, label, tip)]);
                if was_clicked && !self.is_open {
                    cx.change_preferences(|preferences| preferences.drawer = true);
                }
                faults_ui(ui, self.faults(ui, cx, tab));
            }
            let icon = if self.is_open {
                icons::MINUS
            } else {
                icons::PLUS
            };
            widgets::sides(ui, |ui| {
                let fold = widgets::icon_button(ui, icon, "Bottom panel", 21.0, false);
                cx.bind(fold, Command::Interface(InterfaceCommand::Drawer));
            });
        });
    }

    fn faults(&self, ui: &Ui, cx: &ViewContext, tab: DrawerTab) -> usize {
        match (tab, cx.derived()) {
            (DrawerTab::Problems, Some(derived)) => {
                derived.report.warnings.len() + problems::faults(ui, cx).len()
            }
            (DrawerTab::Checks, _) => self.checks.failing(cx),
            (DrawerTab::Problems, None)
            | (DrawerTab::Strip | DrawerTab::Kit | DrawerTab::Rules | DrawerTab::TouchUps, _) => 0,
        }
    }
}

/// The badge beside a tab.
fn faults_ui(ui: &mut Ui, faults: usize) {
    if faults == 0 {
        return;
    }
    let colour = ui.visuals().warn_fg_color;
    ui.add_space(-6.0);
    widgets::icon(ui, icons::WARNING, colour);
    ui.add_space(-3.0);
    ui.colored_label(colour, number(faults));
}
