//! One frame of the editor, from what workers have finished to what drawing has asked for.

use std::path::{Path, PathBuf};

use egui::{CentralPanel, Panel, Ui, ViewportCommand};

use super::Editor;
use crate::editor::commands::Action;
use crate::editor::dialogs::Import;
use crate::editor::panels::notices::{Message, notices_ui};
use crate::editor::panels::tabs::{TabLabel, tabs_ui};
use crate::editor::preferences::OpenTabs;
use crate::editor::{panels, widgets};
use hedgerow_art::theme::THEME_FILE;
use hedgerow_document::open_level::{Event, OpenLevel};

/// What is derived from a level only while a view or a panel shows it.
#[derive(PartialEq)]
struct WantedResults {
    timeline: bool,
    census: bool,
}

impl Editor {
    pub(in crate::editor) fn frame(&mut self, ui: &mut Ui) {
        self.follow_workspace();
        self.open_dropped_files();
        self.follow_keys();
        // The pointer goes before drawing, so that a dab shows in its own frame. But a field must
        // hand over its text before a click picks something else.
        let mut gesture =
            self.collect_actions(|cx, window, _| window.views.read_pointer(ui.ctx(), cx));
        if !self.keyboard.was_typing {
            self.apply_all(std::mem::take(&mut gesture));
        }
        self.follow_level();

        let wanted = self.wanted_results();
        let mut actions = self.draw(ui);
        actions.append(&mut gesture);
        if !actions.is_empty() || wanted != self.wanted_results() {
            self.ctx.request_repaint();
        }
        self.apply_all(actions);
        self.finish_typing();

        self.follow_workspace();
        self.follow_storage();
        self.show_title();
        self.remember_tabs();
        self.preferences_file
            .follow(self.workspace.workers(), &self.preferences);
        if self.workspace.has_quit() {
            self.ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn follow_workspace(&mut self) {
        let had_question = self.open().question().is_some();
        self.workspace.follow();
        self.follow_sharing();
        if let Some(cause) = self.workspace.workers().take_panic() {
            self.workspace.rescue();
            let text = format!("This is a fault in Hedgerow: {cause}. Your level is unharmed.");
            self.fail("Some background work failed", text);
        }
        for event in self.workspace.take_events() {
            self.take_event(event);
            self.ctx.request_repaint();
        }
        let tabs = self.workspace.tabs();
        self.dialogs
            .retain(|_, about| about.is_none_or(|id| tabs.iter().any(|tab| tab.id == id)));
        if let Some(tab) = self.dialogs.tab() {
            self.workspace.switch_to(tab);
        }
        let has_switched = self.shown_tab != Some(self.workspace.active().id);
        if has_switched || had_question != self.open().question().is_some() {
            self.ctx.request_repaint();
        }
    }

    fn take_event(&mut self, event: Event) {
        match event {
            Event::Said(text) => self.say(text),
            Event::Warned(text) => self.warn(text),
            Event::OfferedToKeepPlan(text) => {
                self.message = Some(Message::offering_to_keep(text, self.now()))
            }
            Event::Failed { title, error } => self.fail(title, error),
            Event::Used(path) => self.preferences.note_recent(&path),
            Event::ExportChosen { level, target } => {
                let level = level.to_string_lossy().into_owned();
                self.preferences.exports.insert(level, target);
            }
            Event::DepthShown { level, depth } => {
                match depth {
                    Some(depth) => self.preferences.depths.insert(level, depth),
                    None => self.preferences.depths.remove(&level),
                };
            }
            Event::ImportNeedsChoices(path) => self.dialogs.push(Box::new(Import::new(path)), None),
        }
    }

    fn open_dropped_files(&mut self) {
        let dropped = self.ctx.input(|input| input.raw.dropped_files.clone());
        self.take_dropped_files(dropped.iter().map(|file| file.path().to_owned()).collect());
    }

    /// Brings what is derived from the level in view up to date, and rests the other tabs.
    fn follow_level(&mut self) {
        let active = self.workspace.active().id;
        let hidden = self.shown_tab.filter(|&shown| shown != active);
        for tab in self.workspace.tabs_mut() {
            if Some(tab.id) == hidden {
                tab.window.views.rest();
                tab.window.panels.rest();
                tab.open.live_mut().follow_timeline(false);
            }
        }
        let wanted = self.wanted_results();
        let tab = self.workspace.active_mut();
        tab.open.follow_level();
        tab.open.live_mut().follow_timeline(wanted.timeline);
        if wanted.census {
            tab.open.live_mut().follow_census();
        }
        self.sprites.follow(&tab.open.themes().theme);
    }

    fn wanted_results(&self) -> WantedResults {
        let window = &self.workspace.active().window;
        WantedResults {
            timeline: window.views.wants_timeline() || window.panels.wants_timeline(),
            census: window.panels.wants_census(),
        }
    }

    fn draw(&mut self, ui: &mut Ui) -> Vec<Action> {
        let tab = self.workspace.active().id;
        let has_switched = self.shown_tab.replace(tab) != Some(tab);
        let labels = self.tab_labels();
        let is_opening = self.workspace.is_opening();
        let message = self.message.take();
        let actions = self.collect_actions(|cx, window, dialogs| {
            let menus = Panel::top("menus").frame(widgets::padded(ui, 6, 2));
            menus.show(ui, |ui| {
                ui.horizontal(|ui| {
                    panels::menus_ui(ui, cx);
                    ui.separator();
                    tabs_ui(ui, cx, &labels, has_switched);
                });
            });
            // What is typed into one tab's field is never handed to another's.
            ui.push_id(tab, |ui| {
                window.views.rule_marks.follow(cx);
                window.panels.ui(ui, cx, &window.views, is_opening);
                let middle = ui.available_rect_before_wrap();
                CentralPanel::no_frame().show(ui, |ui| window.views.ui(ui, cx));
                let map = window
                    .views
                    .canvas
                    .lens
                    .filter(|_| cx.facts.view.has_canvas());
                notices_ui(
                    ui.ctx(),
                    cx,
                    message.as_ref(),
                    map.map_or(middle, |lens| lens.rect),
                );
            });
            dialogs.ui(ui.ctx(), cx, tab);
        });
        self.message = message;
        actions
    }

    fn tab_labels(&self) -> Vec<TabLabel> {
        let active = self.workspace.active().id;
        let tabs = self.workspace.tabs();
        let mut labels = Vec::new();
        for tab in tabs {
            let owner = tabs
                .iter()
                .find(|other| Some(other.id) == tab.open.owner_tab());
            let path = match owner {
                Some(owner) => Some(format!("In the kit of {}", owner.open.name())),
                None => file_of(&tab.open).map(|path| path.display().to_string()),
            };
            let mut name = tab.open.name();
            let namesakes = tabs.iter().filter(|other| other.open.name() == name);
            let has_a_namesake = namesakes.count() > 1;
            let file = tab.open.file().path.as_deref();
            if let Some(folder) = file.and_then(Path::parent).and_then(Path::file_name)
                && has_a_namesake
            {
                name = format!("{}/{name}", folder.to_string_lossy());
            }
            labels.push(TabLabel {
                id: tab.id,
                name,
                path,
                is_unsaved: owner.unwrap_or(tab).open.is_unsaved(),
                is_asking: tab.open.question().is_some(),
                is_active: tab.id == active,
            });
        }
        labels
    }

    fn show_title(&mut self) {
        let mark = if self.workspace.owner().is_unsaved() {
            "*"
        } else {
            ""
        };
        let title = format!("{mark}{} – Hedgerow", widgets::brief(&self.open().name()));
        if title != self.title {
            self.title.clone_from(&title);
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    fn remember_tabs(&mut self) {
        if self.workspace.is_opening() {
            return;
        }
        let file_of = |open: &OpenLevel| Some(file_of(open)?.to_str()?.to_owned());
        // Quitting goes through the tabs that have questions, and the user was not working in those.
        let before = self
            .preferences
            .tabs
            .as_ref()
            .filter(|_| self.workspace.is_quitting());
        let worked_in = before.and_then(|tabs| tabs.active.clone());
        let tabs = self.workspace.tabs().iter();
        self.preferences.tabs = Some(OpenTabs {
            files: tabs.filter_map(|tab| file_of(&tab.open)).collect(),
            active: worked_in.or_else(|| file_of(self.open())),
        });
    }
}

/// The file that opens a tab again.
fn file_of(open: &OpenLevel) -> Option<PathBuf> {
    match open.open_theme() {
        Some(theme) => Some(theme.folder().join(THEME_FILE)),
        None => open.file().known_as().map(Path::to_owned),
    }
}
