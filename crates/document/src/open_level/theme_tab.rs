//! A theme in a tab of its own.
//!
//! The tab holds the theme's rules, and beside them a copy of a level to see them on. The copy follows the tab that the
//! level is open in, has no file, and is never unsaved: undo, saving and closing are all about the rules. Every level
//! that uses the theme is drawn with the rules as they stand here.

use std::path::Path;
use std::sync::Arc;

use super::open_theme::{OpenTheme, ThemeNews};
use super::question::Event;
use super::recovery_file::UnsavedRules;
use super::rules_file::RulesFile;
use super::{OpenLevel, Workspace};
use crate::document::theme::fit::{ThemeFit, stand_in};
use crate::document::theme::tiles::{self, TileChoice};
use crate::document::theme::{ThemePick, grounds};
use crate::document::{Document, How, Tool};
use crate::live::{OpenRules, RuledMap};
use hedgerow_art::rules::{FlawPlace, Mend, Rulebook};
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::Level;
use hedgerow_core::words::capitalised;

impl OpenLevel {
    /// The theme that the tab is for, if it is a theme's tab.
    pub fn open_theme(&self) -> Option<&OpenTheme> {
        self.theme.as_ref()
    }

    /// Edits the rules of a theme's tab, or says why that cannot be done.
    pub fn edit_rules(
        &mut self,
        label: &'static str,
        how: How,
        edit: impl FnOnce(&mut Rulebook, &mut ThemePick),
    ) {
        let Some(theme) = &mut self.theme else { return };
        if let Err(flaw) = theme.document.apply(label, how, edit) {
            // A rule's id means nothing to someone who sees its card.
            let cause = match (flaw.place, flaw.cause.split_once(": ")) {
                (FlawPlace::Rule(_), Some((_, cause))) => {
                    format!("a rule cannot take that: {cause}")
                }
                _ => flaw.cause,
            };
            self.warn(format!("{}.", capitalised(&cause)));
        }
    }

    pub fn pick_in_theme(&mut self, mut picked: ThemePick) {
        if let ThemePick::Cell { cell, .. } = picked
            && self.level().size().contains(cell)
            && let Some(ground) = self.unknown_ground_at(cell)
        {
            picked = ground;
        }
        if let Some(theme) = &mut self.theme {
            theme.document.pick(picked);
        }
    }

    /// A cell whose ground the rules do not know stands for that ground, whose art would hide any tile that mended it.
    fn unknown_ground_at(&self, cell: Cell) -> Option<ThemePick> {
        let derived = self.live.derived()?;
        let layout = derived.report.layout();
        let ground = &layout.grounds()[layout.ground_at(cell)?.index()];
        let is_known = grounds::is_known(self.theme.as_ref()?.book(), &ground.name);
        (!is_known).then(|| ThemePick::Ground(ground.clone()))
    }

    /// Gives tiles to what is picked in a theme's tab.
    pub fn choose_tiles(&mut self, choice: &TileChoice) {
        let Some(picked) = self.theme.as_ref().map(OpenTheme::picked) else {
            return;
        };
        let Some(label) = tiles::label_for(picked) else {
            return self.say("First pick what the tile is for: a rule, a door, a figure, a gap, or a cell of the map.");
        };
        let mend = self.mend_for(picked);
        self.edit_rules(label, How::Commit, |book, picked| {
            tiles::put(book, picked, choice, mend.as_ref())
        });
    }

    fn mend_for(&self, picked: &ThemePick) -> Option<Mend> {
        match *picked {
            ThemePick::Gap { gap, layer } => Some(Mend::of_gap(gap, layer)),
            ThemePick::Cell { cell, layer } => {
                let derived = self.live.derived()?;
                let map = RuledMap::of(&derived.report.generated, &self.themes.theme)?;
                map.mend(cell, layer.unwrap_or_else(|| map.layer_at(cell)))
            }
            _ => None,
        }
    }

    /// Takes in what workers have read or written of the rules.
    pub(super) fn follow_rules_file(&mut self) {
        let Some(theme) = self.theme.as_mut().filter(|_| self.question.is_none()) else {
            return;
        };
        match theme.follow(&self.workers) {
            None => {}
            Some(ThemeNews::Ask(question)) => self.question = Some(question),
            Some(ThemeNews::Tell(event)) => {
                if matches!(event, Event::Failed { .. }) {
                    self.closing.cancel();
                }
                self.events.push(event);
            }
        }
    }

    pub(super) fn unsaved_rules(&self) -> Option<UnsavedRules> {
        let theme = self
            .theme
            .as_ref()
            .filter(|theme| theme.document.is_unsaved())?;
        Some(UnsavedRules {
            file: theme.file.clone(),
            book: theme.book().clone(),
        })
    }

    /// The tool in hand goes from level to level, and passes a theme's tab by.
    pub(super) fn take_tool_from(&mut self, other: &OpenLevel) {
        if self.theme.is_none() && other.theme.is_none() {
            self.tools.take_settings_from(&other.tools);
        }
    }

    /// Makes this a theme's tab. A click on its map only ever asks about a cell.
    pub(super) fn hold_theme(&mut self, theme: OpenTheme) {
        self.theme = Some(theme);
        self.tools.tool = Tool::Why;
        self.show_beside_rules(self.level().clone());
    }

    fn show_beside_rules(&mut self, level: Level) {
        let mut level = stand_in(&level).unwrap_or(level);
        let Some(theme) = &self.theme else { return };
        let source = ThemeSource::Folder(theme.folder().to_owned());
        if !self.uses_theme_in(&level, theme.folder()) {
            level.settings.looks.theme = source.name_from(self.files(), &self.file.base).into();
        }
        self.document = Document::new(level);
    }

    fn uses_theme_in(&self, level: &Level, folder: &Path) -> bool {
        matches!(self.file.theme(level), ThemeSource::Folder(own) if self.files().resolved(&own) == folder)
    }
}

impl<V: Default> Workspace<V> {
    pub(super) fn place_of_theme(&self, folder: &Path) -> Option<usize> {
        let is_it = |theme: &OpenTheme| theme.folder() == folder;
        self.tabs()
            .iter()
            .position(|tab| tab.open.open_theme().is_some_and(is_it))
    }

    /// The place of the level that a theme's tab is to show: the one in view, unless only another uses the theme.
    fn place_to_show(&self, folder: &Path) -> usize {
        let uses_it = |&place: &usize| {
            let open = &self.tabs()[place].open;
            let is_a_map =
                open.theme.is_none() && open.draft.is_none() && !open.level().is_only_a_kit();
            is_a_map && open.uses_theme_in(open.level(), folder)
        };
        let mut places = [self.owner_place()].into_iter().chain(0..self.tabs().len());
        places.find(uses_it).unwrap_or(self.owner_place())
    }

    /// Opens the theme in a folder, or goes to the tab that has it. Either way it is shown on a level that uses it.
    pub fn open_theme(&mut self, folder: &Path) {
        let folder = self.files().resolved(folder);
        let place = self.place_to_show(&folder);
        self.tabs_mut()[place].is_placeholder = false;
        let tab = &self.tabs()[place];
        let (level, base) = (tab.open.level().clone(), tab.open.file.base.clone());
        let shown = tab.open.theme.is_none().then(|| (tab.id, level.clone()));
        if let Some(known) = self.place_of_theme(&folder) {
            self.switch_to(self.tabs()[known].id);
        } else {
            let stored = match RulesFile::read(self.files(), &folder) {
                Ok(stored) => stored,
                Err(error) => return self.fail_opening(error),
            };
            let empty = Rulebook::new(tab.open.themes.theme.cell_px, Vec::new());
            let theme = OpenTheme::new(stored.file, Arc::new(stored.book.unwrap_or(empty)));
            // The map has its art from the first frame on.
            let art = tab.open.themes.theme.clone();
            self.start(level.clone());
            let open = &mut self.active_mut().open;
            open.file.base.clone_from(&base);
            open.themes.theme = art;
            open.hold_theme(theme);
        }
        let open = &mut self.active_mut().open;
        if let Some(theme) = open.theme.as_mut().filter(|_| shown.is_some()) {
            theme.shown = shown;
            open.file.base = base;
            if stand_in(&level).is_some() {
                open.say("The level has no floor yet, so the theme is shown on a sample.");
            }
            open.show_beside_rules(level);
        }
    }

    /// Makes the tab in view that of some recovered rules. Another tab of the theme gives way if it has no edits.
    pub(super) fn reopen_rules(&mut self, rules: UnsavedRules) {
        if let Some(other) = self.place_of_theme(&rules.file.folder)
            && !self.tabs()[other].open.is_unsaved()
        {
            self.tabs_mut()[other].open.begin_closing();
        }
        let place = self.place_to_show(&rules.file.folder);
        let mut theme = OpenTheme::new(rules.file, rules.book);
        theme.document.mark_saved(None);
        let (tab, active) = (&self.tabs()[place], self.active());
        if tab.id != active.id && tab.open.file.base == active.open.file.base {
            theme.shown = Some((tab.id, active.open.level().clone()));
        }
        self.active_mut().open.hold_theme(theme);
    }

    /// Changes the level in view to fit its theme. In a theme's tab, that is an edit of the level that it shows.
    pub fn fit_level(&mut self, fit: &ThemeFit) {
        let place = match self.active().open.open_theme() {
            Some(theme) => theme
                .shown
                .as_ref()
                .and_then(|(tab, _)| self.place_of_tab(*tab)),
            None => Some(self.owner_place()),
        };
        if let Some(place) = place {
            let is_in_view = self.active().open.theme.is_none();
            let open = &mut self.tabs_mut()[place].open;
            if open.edit("Fit the level to its theme", |level| fit.write_to(level)) && !is_in_view {
                open.say(format!(
                    "{} is changed. Undo in its tab takes that back.",
                    open.name()
                ));
            }
        }
    }

    /// Brings the tab in view into step with the tab of its theme and, if it is a theme's, with that of its level.
    pub(super) fn follow_themes(&mut self) {
        self.follow_shown_level();
        let open = &self.active().open;
        let mut themes = self.tabs().iter().filter_map(|tab| tab.open.open_theme());
        let theme = open
            .open_theme()
            .or_else(|| themes.find(|theme| open.uses_theme_in(open.level(), theme.folder())));
        let rules = theme.map(|theme| OpenRules {
            folder: theme.folder().to_owned(),
            book: theme.book().clone(),
            is_unsaved: theme.document.is_unsaved(),
        });
        self.active_mut().open.edited_rules.open = rules;
    }

    fn follow_shown_level(&mut self) {
        let shown = self
            .active()
            .open
            .open_theme()
            .and_then(|theme| theme.shown.as_ref());
        let Some((tab, last)) = shown else { return };
        let now = self
            .place_of_tab(*tab)
            .map(|place| self.tabs()[place].open.level());
        if now == Some(last) {
            return;
        }
        let shown = now.map(|level| (*tab, level.clone()));
        let open = &mut self.active_mut().open;
        if let Some((_, level)) = &shown {
            open.show_beside_rules(level.clone());
        }
        if let Some(theme) = &mut open.theme {
            theme.shown = shown;
        }
    }
}
