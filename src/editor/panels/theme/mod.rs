//! The panels of a theme's tab.
//!
//! On the left of the map is a page of things to pick: rules, doors, figures or gaps. On its right is the form of what is
//! picked, over the sheet. Whatever is chosen on the sheet goes to what is picked.

mod card_parts;
mod cards;
mod doors;
mod figures;
mod forms;
mod gaps;
mod grounds;
mod pattern;
mod rule;
mod rule_details;
mod setup;
mod variants;

use egui::{CentralPanel, Panel, ScrollArea, Ui};

use super::theme_fit;
use crate::editor::commands::{
    Action, Command, PanelSizes, ThemeAction, ThemeCommand, ViewContext,
};
use crate::editor::views::RuleMarks;
use crate::editor::widgets::{self, SheetPicker};
use hedgerow_art::rules::Rulebook;
use hedgerow_art::theme::PLAYER_FIGURE;
use hedgerow_core::level::Tile;
use hedgerow_document::document::theme::ThemePick;
use hedgerow_document::document::theme::doors::DoorSlot;
use hedgerow_document::document::theme::grounds::rule_of;
use hedgerow_document::open_level::OpenTheme;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ThemePage {
    #[default]
    Rules,
    Doors,
    Figures,
    Gaps,
    Setup,
}

const PAGES: [(ThemePage, &str, &str); 5] = [
    (
        ThemePage::Rules,
        "Rules",
        "The layers, their groups and their rules.",
    ),
    (
        ThemePage::Doors,
        "Doors",
        "Pick tiles for doors, and their rules are made.",
    ),
    (
        ThemePage::Figures,
        "Figures",
        "Pick tiles for the player, the start, the exit, keys, grounds and marker types.",
    ),
    (
        ThemePage::Gaps,
        "Gaps",
        "The shapes of wall that the rules have no answer for.",
    ),
    (
        ThemePage::Setup,
        "Setup",
        "The tilesets, and the walls that they are drawn for.",
    ),
];

impl ThemePage {
    /// What is picked as the page is turned to, so that the next click can be on the sheet.
    pub fn first_pick(self) -> ThemePick {
        match self {
            ThemePage::Doors => ThemePick::Door(DoorSlot::FIRST),
            ThemePage::Figures => ThemePick::Figure(PLAYER_FIGURE.into()),
            ThemePage::Rules | ThemePage::Gaps | ThemePage::Setup => ThemePick::Nothing,
        }
    }
}

#[derive(Default)]
pub struct ThemePanels {
    pub page: ThemePage,
    /// What was picked in the last frame.
    last_pick: ThemePick,
    /// Whether the name of the layer or the group that is picked is to take the keyboard.
    wants_name: bool,
    cards: cards::Cards,
    doors: doors::DoorsPage,
    gaps: gaps::GapsPage,
    rule: rule::RuleForm,
    sheet: SheetPicker,
}

impl ThemePanels {
    pub fn ask_for_name(&mut self) {
        self.wants_name = true;
    }

    pub fn rest(&mut self) {
        self.gaps.rest();
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext, theme: &OpenTheme, marks: &RuleMarks) {
        if self.page != ThemePage::Gaps || !cx.facts.view.has_canvas() {
            self.gaps.rest();
        }
        if !cx.facts.view.has_canvas() {
            return;
        }
        self.follow_pick(theme);
        let room = ui.available_size();
        let sizes = |share: f32| PanelSizes {
            least: 262.0,
            usual: (share * room.x).min(400.0),
            most: 0.36 * room.x,
        };
        cx.resizable_ui(ui, Panel::left, "theme's pages", sizes(0.16), |ui| {
            self.page_ui(ui, cx, theme, marks)
        });
        cx.resizable_ui(ui, Panel::right, "theme's sheet", sizes(0.19), |ui| {
            self.side_ui(ui, cx, theme, marks)
        });
    }

    /// Shows the card of what has just been picked. A gap that is mended leaves its list in view, for the next.
    fn follow_pick(&mut self, theme: &OpenTheme) {
        let picked = theme.picked();
        let last = std::mem::replace(&mut self.last_pick, picked.clone());
        let is_same_rule = picked.rule_id().is_some() && picked.rule_id() == last.rule_id();
        if last == *picked || is_same_rule {
            return;
        }
        self.rule.begin_anew();
        self.cards.reveal(theme.book(), picked);
        match picked {
            ThemePick::Door(_) => self.page = ThemePage::Doors,
            ThemePick::Figure(_) | ThemePick::Ground(_) => self.page = ThemePage::Figures,
            _ if picked.is_in_list() && !matches!(last, ThemePick::Gap { .. }) => {
                self.page = ThemePage::Rules
            }
            _ => {}
        }
    }

    fn page_ui(&mut self, ui: &mut Ui, cx: &ViewContext, theme: &OpenTheme, marks: &RuleMarks) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 6.0;
            let tabs = PAGES.map(|(page, label, tip)| (page, label.to_owned(), tip));
            let keeps_pick = theme.picked().is_in_list();
            if widgets::tabs(ui, &mut self.page, tabs)
                && !(keeps_pick && self.page == ThemePage::Rules)
            {
                cx.pick_in_theme(self.page.first_pick());
            }
        });
        theme_fit::offers_ui(ui, cx);
        let scroll = ScrollArea::vertical().id_salt(self.page).auto_shrink(false);
        match self.page {
            ThemePage::Rules => self.cards.ui(ui, cx, theme, marks.uses()),
            ThemePage::Gaps => self.gaps.ui(ui, cx, theme, marks),
            ThemePage::Doors => drop(scroll.show(ui, |ui| self.doors.ui(ui, cx, theme))),
            ThemePage::Figures => drop(scroll.show(ui, |ui| {
                figures::built_in_ui(ui, cx, theme);
                grounds::slots_ui(ui, cx, theme);
                figures::marker_types_ui(ui, cx, theme);
            })),
            ThemePage::Setup => drop(scroll.show(ui, |ui| setup::page_ui(ui, cx, theme))),
        }
    }

    /// The sheet has one height whatever is picked, so that no tile moves from under the pointer.
    fn side_ui(&mut self, ui: &mut Ui, cx: &ViewContext, theme: &OpenTheme, marks: &RuleMarks) {
        let room = ui.available_size();
        let sizes = PanelSizes {
            least: 120.0,
            usual: (room.x + 24.0).min(0.44 * room.y),
            most: 0.8 * room.y,
        };
        let sheet = Panel::bottom("sheet")
            .resizable(true)
            .default_size(sizes.usual)
            .size_range(sizes.least..=sizes.most.max(sizes.least));
        sheet
            .frame(widgets::padded(ui, 0, 4))
            .show(ui, |ui| self.sheet_ui(ui, cx, theme));
        CentralPanel::no_frame().show(ui, |ui| {
            ScrollArea::vertical()
                .id_salt("form")
                .auto_shrink(false)
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    self.form_ui(ui, cx, theme, marks);
                });
        });
    }

    fn form_ui(&mut self, ui: &mut Ui, cx: &ViewContext, theme: &OpenTheme, marks: &RuleMarks) {
        let (book, wants_name) = (theme.book(), std::mem::take(&mut self.wants_name));
        match *theme.picked() {
            ThemePick::Nothing => forms::nothing_ui(ui),
            ThemePick::Layer(layer) => forms::layer_ui(ui, cx, book, layer, wants_name),
            ThemePick::Group { layer, group } => {
                forms::group_ui(ui, cx, book, (layer, group), wants_name)
            }
            ThemePick::Rule { id, variant } => self.rule.ui(ui, cx, book, (id, variant), marks),
            ThemePick::Door(slot) => doors::form_ui(ui, cx, book, slot),
            ThemePick::Figure(ref name) => figures::form_ui(ui, cx, book, name),
            ThemePick::Ground(ref ground) => grounds::form_ui(ui, cx, book, ground),
            ThemePick::Cell { cell, layer } => forms::cell_ui(ui, cx, book, cell, layer),
            ThemePick::Gap { gap, layer } => self.gaps.form_ui(ui, cx, book, (gap, layer), marks),
        }
    }

    fn sheet_ui(&mut self, ui: &mut Ui, cx: &ViewContext, theme: &OpenTheme) {
        let tilesets = cx.theme().rule_tilesets();
        if tilesets.is_empty() {
            widgets::hint(
                ui,
                "The sheet of a tileset shows here. Drop one on the window, or choose it.",
            );
            cx.button_ui(
                ui,
                Command::Theme(ThemeCommand::AddTileset),
                "Add a tileset…",
            );
            return ui.take_available_space();
        }
        if let Some(choice) = self
            .sheet
            .ui(ui, tilesets, &tiles_of(theme.book(), theme.picked()))
        {
            cx.send(Action::Theme(ThemeAction::ChooseTiles(choice)));
        }
    }
}

/// The tiles that a pick has.
fn tiles_of(book: &Rulebook, picked: &ThemePick) -> Vec<Tile> {
    let rules = match picked {
        ThemePick::Figure(name) => return book.figures.get(name).cloned().unwrap_or_default(),
        ThemePick::Ground(ground) => Vec::from_iter(rule_of(book, &ground.name)),
        ThemePick::Door(slot) => slot.rules(book).unwrap_or_default(),
        _ => Vec::from_iter(
            picked
                .rule_id()
                .and_then(|id| book.place_of(id))
                .map(|place| book.rule(place)),
        ),
    };
    rules
        .into_iter()
        .flat_map(|rule| rule.tiles())
        .cloned()
        .collect()
}
