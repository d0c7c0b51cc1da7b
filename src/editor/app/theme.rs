//! The commands and actions that open, make and edit a theme.

use std::path::PathBuf;

use super::Editor;
use crate::editor::commands::{Action, ThemeAction, ThemeCommand};
use crate::editor::dialogs::{AddTileset, ChoiceDialog, CopyTheme, ThemeFromMap};
use crate::editor::panels::ThemePage;
use hedgerow_art::rules::Rulebook;
use hedgerow_art::theme::ThemeSource;
use hedgerow_document::document::How;
use hedgerow_document::document::theme::doors::DoorSlot;
use hedgerow_document::document::theme::fit::ThemeFit;
use hedgerow_document::document::theme::{ThemePick, edits};
use hedgerow_document::open_level::OpenTheme;

impl Editor {
    pub(super) fn apply_to_theme(&mut self, action: ThemeAction) {
        match action {
            ThemeAction::Edit { label, how, change } => {
                self.open_mut().edit_rules(label, how, change)
            }
            ThemeAction::Pick(picked) => self.pick_in_theme(picked),
            ThemeAction::ChooseTiles(choice) => self.open_mut().choose_tiles(&choice),
            ThemeAction::Adopt(folder, fit) => self.adopt_theme(folder, &fit),
            ThemeAction::FitLevel(fit) => self.workspace.fit_level(&fit),
            ThemeAction::ReplaceTileset(place) => {
                self.show_dialog(self.read(|cx| AddTileset::replacing(cx, place)))
            }
            ThemeAction::MakeFrom(file) => {
                self.show_dialog(self.read(|cx| ThemeFromMap::new(cx, Some(&file))))
            }
        }
    }

    fn adopt_theme(&mut self, folder: PathBuf, fit: &ThemeFit) {
        let name = ThemeSource::Folder(folder).name_from(self.files(), &self.open().file().base);
        self.open_mut().edit("Change theme", |level| {
            level.settings.looks.theme = name.into();
            fit.write_to(level);
        });
        self.pick_in_theme(ThemePick::Nothing);
        let has_door = |theme: &OpenTheme| DoorSlot::FIRST.rules(theme.book()).is_some();
        if self
            .open()
            .open_theme()
            .is_some_and(|theme| !has_door(theme))
        {
            self.show_theme_page(ThemePage::Doors);
            self.say("The level has its new theme. Next, click its doors on the sheet, and then the player under Figures.");
        }
    }

    /// A built-in theme cannot be changed, so a copy of it is offered.
    pub(super) fn pick_in_theme(&mut self, picked: ThemePick) {
        if self.open().open_theme().is_none() {
            match self.open().file().theme(self.open().level()) {
                ThemeSource::Folder(folder) => self.workspace.open_theme(&folder),
                ThemeSource::BuiltIn(_) if self.open().drafted_prefab().is_some() => {
                    return self.say(
                        "This theme is built in. Edit it from the level's tab, which gets a copy.",
                    );
                }
                ThemeSource::BuiltIn(index) => {
                    return self.show_dialog(self.read(|cx| CopyTheme::new(cx, index, picked)));
                }
            }
        }
        self.views_mut().show_editing();
        self.open_mut().pick_in_theme(picked);
    }

    pub(super) fn run_theme(&mut self, command: ThemeCommand) {
        self.views_mut().show_editing();
        match command {
            ThemeCommand::NewRule => self.edit_rules("New rule", edits::add_rule),
            ThemeCommand::DuplicateRule => self.edit_rules("Duplicate rule", edits::duplicate_rule),
            ThemeCommand::NewGroup => {
                self.edit_rules("New group", edits::add_group);
                self.panels_mut().theme.ask_for_name();
            }
            ThemeCommand::NewLayer => {
                self.edit_rules("New layer", edits::add_layer);
                self.panels_mut().theme.ask_for_name();
            }
            ThemeCommand::AddTileset => self.show_dialog(self.read(|cx| AddTileset::new(cx, None))),
            ThemeCommand::Doors => self.show_theme_page(ThemePage::Doors),
            ThemeCommand::Figures => self.show_theme_page(ThemePage::Figures),
            ThemeCommand::Gaps => self.show_theme_page(ThemePage::Gaps),
        }
    }

    fn show_theme_page(&mut self, page: ThemePage) {
        self.panels_mut().theme.page = page;
        self.open_mut().pick_in_theme(page.first_pick());
    }

    pub(super) fn edit_rules(
        &mut self,
        label: &'static str,
        edit: fn(&mut Rulebook, &mut ThemePick),
    ) {
        self.open_mut().edit_rules(label, How::Commit, edit);
    }

    /// A click on the map of a theme's tab picks its cell.
    pub(super) fn pick_asked_cell(&mut self) {
        let asked = self.tools_mut().asked.take();
        let picked = asked.map_or(ThemePick::Nothing, |spot| ThemePick::cell(spot.cell()));
        self.open_mut().pick_in_theme(picked);
    }

    /// A dialog that asks for such files takes them. A map of tiles may be meant as a level or as an example of its art.
    pub(super) fn take_dropped_files(&mut self, files: Vec<PathBuf>) {
        if files.is_empty() || self.dialogs.take_dropped(&files) {
            return;
        }
        if let Some(rooms) = self.rooms_among(&files) {
            return self.import_rooms(rooms);
        }
        let is_theme = self.open().open_theme().is_some();
        match &files[..] {
            [file] if is_theme && AddTileset::takes(file) => {
                self.show_dialog(self.read(|cx| AddTileset::new(cx, Some(file))));
            }
            [file]
                if !is_theme && self.open().owner_tab().is_none() && ThemeFromMap::takes(file) =>
            {
                let name = file.file_name().unwrap_or_default().display();
                let as_theme = Action::Theme(ThemeAction::MakeFrom(file.clone()));
                let choice = ChoiceDialog::new(
                    "What is it for?",
                    format!("{name} can become a level, the art of this one, or rooms for it."),
                )
                .answer(
                    "Open it",
                    "Make a level of it, in a new tab.",
                    Action::Open(file.clone()),
                )
                .answer(
                    "Make a theme",
                    "Draw this level as that map is drawn.",
                    as_theme,
                )
                .answer(
                    "Make rooms",
                    "Put it into a kit for this level, with a theme to match.",
                    Action::ImportRooms(vec![file.clone()]),
                );
                self.show_dialog(choice);
            }
            _ => self.apply_all(files.into_iter().map(Action::Open).collect()),
        }
    }
}
