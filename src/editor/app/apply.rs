//! The one function that applies an action.

use super::Editor;
use crate::editor::commands::{Action, Command, EditCommand, Keymap, LevelChange, View};
use crate::editor::dialogs::{ChoosePicture, PathDialog};
use crate::editor::preferences::Preferences;
use crate::editor::widgets::style;
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::store;
use hedgerow_document::document::{How, Picked};

impl Editor {
    /// What writes the level or leaves its tab goes last, so that the others reach the level that
    /// they were made for.
    pub(super) fn apply_all(&mut self, mut actions: Vec<Action>) {
        actions.sort_by_key(Action::ends_typing);
        for action in actions {
            if action.ends_typing() && self.keyboard.has_loose_text() {
                self.apply_after_typing(action);
            } else {
                self.apply(action);
            }
        }
    }

    pub(in crate::editor) fn apply(&mut self, action: Action) {
        match action {
            Action::Command(command) => self.run(command),

            Action::Edit { label, how, change } => self.edit(label, how, change),
            Action::Press(press) => {
                // Whoever goes on working has turned the offer down.
                self.message.take_if(|message| message.offers_to_keep);
                self.views_mut().grow.pause();
                self.open_mut()
                    .use_tool(|tools, context| tools.press(context, press));
                if self.open().open_theme().is_some() {
                    return self.pick_asked_cell();
                }
                let tool = self.open().tools().tool;
                self.panels_mut().follow_tool(tool);
            }
            Action::Drag(spot) => self
                .open_mut()
                .use_tool(|tools, context| tools.drag(context, spot)),
            Action::Release => self.open_mut().release_tool(),
            Action::Paste(text) => self.paste(&text),
            Action::ChangeTools(change) => change(self.open_mut().tools_mut()),
            Action::Pick(picked) => {
                if let Picked::Marker(index) = picked
                    && let Some(marker) = self.open().level().graph.markers.get(index)
                {
                    self.tools_mut().marker_kind = marker.kind.clone();
                }
                self.tools_mut().picked = picked;
                self.tools_mut().drawn = None;
                self.panels_mut().show_picked();
            }
            Action::DeletePicked => self.delete_picked(),
            Action::AdoptSeed(seed) => self.adopt_seed(seed),
            Action::GoToDepth(depth) => self.workspace.go_to_depth(depth),
            Action::ToggleStar(seed) => self.toggle_star(seed),
            Action::Resize(reframe) => self.reframe("Resize", reframe),
            Action::Scatter(scatter) => self.scatter(&scatter),
            Action::UseTheme(folder) => {
                let name =
                    ThemeSource::Folder(folder).name_from(self.files(), &self.open().file().base);
                self.open_mut().edit("Change theme", |level| {
                    level.settings.looks.theme = name.into()
                });
            }

            Action::Theme(action) => self.apply_to_theme(action),

            Action::ChangeKit(change) => {
                let owner = self.workspace.owner_mut();
                owner.apply("Change the kit", How::Extend, |level, _| change(level));
            }
            Action::RenameInKit(item, name) => self.rename_in_kit(&item, name),
            Action::RenameField(rename) => {
                self.workspace.rename_in_kit(&rename);
            }
            Action::MoveToKit(item, kit) => self.workspace.move_to_kit(&item, &kit),
            Action::GoToDefinition(item) => self.go_to_definition(item),
            Action::OpenPrefab(id) => self.open_prefab(&id),
            Action::OpenPattern(id) => {
                self.open_pattern(&id);
            }
            Action::ChoosePicture(name) => {
                self.show_dialog(self.read(|cx| ChoosePicture::new(cx, name)))
            }
            Action::UseKit(file) => self.use_kit(&file),
            Action::ImportRooms(paths) => self.import_rooms(paths),
            Action::FillKit {
                request,
                import,
                fits_level,
            } => {
                if self.workspace.import_rooms(&request, *import, fits_level) {
                    self.show_kit();
                    if let Some(tag) = request.tags.first() {
                        self.panels_mut().show_tag(tag);
                    }
                }
            }
            Action::DismissNewRooms => self.workspace.owner_mut().dismiss_new_rooms(),
            Action::OpenSource(id) => self.open_source(&id),
            Action::ChooseNext => self.show_dialog(self.read(PathDialog::choose_next)),
            Action::SetNext(file) => {
                let next = store::relative(self.files(), &file, &self.open().file().base);
                self.open_mut().edit("Choose the next floor", |level| {
                    level.settings.next = Some(next.into())
                });
            }

            Action::ShowPlace(cell) => {
                let now = self.now();
                self.views_mut().show_place(cell, now);
            }
            Action::KeepInView(cell) => self.views_mut().canvas.camera.keep_in_view(cell),
            Action::RewindTo(position) => self.views_mut().rewind_to(position),
            Action::RunUntil(cell) => {
                self.use_timeline(|views, timeline| views.run_until(timeline, cell))
            }
            Action::Highlight(usage) => self.views_mut().overlays.highlight = usage,
            Action::ShowEvidence(check) => self.views_mut().evidence = Some(check),
            Action::Demonstrate(wanted) => self.views_mut().demonstrate(wanted),
            Action::AllowSweeps => self.views_mut().seeds.has_consent = true,
            Action::Say(text) => self.say(text),
            Action::Warn(text) => self.warn(text),
            Action::Refuse(fault) => drop(self.open_mut().report_fault(Err(fault))),

            Action::Open(path) => self.workspace.open(path),
            Action::Start(level) => {
                let is_graph = !level.graph.links.is_empty() && level.settings.name.is_empty();
                self.workspace.start(*level);
                if is_graph {
                    self.run(Command::View(View::Graph));
                }
            }
            Action::Import(loaded) => self.workspace.add_loaded(*loaded),
            Action::Recover(orphan) => self.workspace.recover(*orphan),
            Action::DiscardRecovery(orphan) => orphan.discard(),
            Action::SwitchTab(tab) => self.workspace.switch_to(tab),
            Action::CloseTab(tab) => self.workspace.close(tab),
            Action::Answer(answer) => self.workspace.answer(answer),
            Action::Export(target) => self.export(target),
            Action::CancelExport => self.cancel_export(),
            Action::CopyLink(address) => self.copy_link(address, &[]),
            Action::Pack(path) => self.write_zip(path),
            Action::Download(path) => self.download(&[path]),
            Action::DeleteStored(path) => self.delete_stored(&path),
            Action::ChooseTheme => self.show_dialog(self.read(PathDialog::choose_theme)),

            Action::ChangePreferences(change) => self.change_preferences(change),
            Action::Rebind(command, key) => {
                self.keymap.rebind(&mut self.preferences.keys, command, key);
                self.keymap = Keymap::of(&self.preferences.keys, self.shell.abilities().kept_keys);
            }
        }
    }

    pub(super) fn edit(&mut self, label: &'static str, how: How, change: LevelChange) {
        let open = self.open_mut();
        let mut picked = None;
        let is_accepted = open.apply(label, how, |level, _| picked = change(level));
        if is_accepted && let Some(picked) = picked {
            let is_new = open.tools().picked != picked;
            open.tools_mut().picked = picked;
            if is_new {
                self.panels_mut().show_picked();
            }
        }
    }

    fn paste(&mut self, text: &str) {
        if hedgerow_formats::Link::is_in(text) {
            self.open_link(text);
            return;
        }
        if !self.read(|cx| cx.can(Command::Edit(EditCommand::Paste))) {
            return;
        }
        let canvas = &self.views().canvas;
        let centre = canvas.pointed_cell().unwrap_or(canvas.camera.middle());
        match self.open().clip_to_paste(text) {
            Ok(clip) => {
                let open = self.open_mut();
                open.end_gesture();
                open.use_tool(|tools, context| tools.begin_paste(context, clip, centre));
            }
            Err(error) => self.warn(format!("The clipboard holds no cells: {error}")),
        }
    }

    pub(super) fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        let old = self.preferences.clone();
        change(&mut self.preferences);
        let new = &self.preferences;
        if new.keys != old.keys {
            self.keymap = Keymap::of(&new.keys, self.shell.abilities().kept_keys);
        }
        if new.appearance != old.appearance || new.scale != old.scale {
            style::install(&self.ctx, new.appearance.into(), new.scale);
        }
    }
}
