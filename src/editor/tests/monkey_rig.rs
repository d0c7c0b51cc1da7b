//! The monkey: random clicks, drags and keys through every view, the tabs, and the dialogs that open and save.

use std::any::Any;
use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path};
use std::rc::Rc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2};
use egui_kittest::kittest::Queryable;

use super::rig::{Rig, button, key_events};
use super::theme_rig::write_theme;
use crate::editor::commands::{
    Action, Command, KitCommand, LevelCommand, PatternCommand, PlanCommand, RoomCommand, TABLE,
    ThemeCommand, View, parse_key,
};
use crate::editor::dialogs::{
    CopyTheme, Dialog, ExportAs, HelpSheet, NewTheme, PackAs, ThemeFromMap,
};
use hedgerow_art::rules::Rulebook;
use hedgerow_core::chance::Stream;
use hedgerow_core::grid::Size;
use hedgerow_core::level::Level;
use hedgerow_document::document::{Dice, Template};
use hedgerow_document::open_level::{Answer, TabId};
use hedgerow_testing::{random_level, stream};

const WINDOW: [f32; 2] = [1024.0, 640.0];
pub const FILES: [&str; 3] = ["levels/a.ron", "levels/b.ron", "levels/c.ron"];

/// What a run got to.
#[derive(Default)]
pub struct Reach {
    pub steps_of_history: usize,
    pub tabs: usize,
    pub saves: usize,
    pub path_dialogs: usize,
    pub events_in_prefabs: usize,
    pub events_in_themes: usize,
    pub events_in_patterns: usize,
    pub events_in_plans: usize,
    /// The view that each event went to.
    pub views: Vec<View>,
}

pub struct Monkey {
    pub rig: Rig,
    pub draw: Stream,
    /// Each tab's level when it was opened.
    first_texts: HashMap<TabId, String>,
    reach: Reach,
}

/// These rebind keys, or write more than a level.
fn is_off_limits(dialog: &dyn Dialog) -> bool {
    let dialog: &dyn Any = dialog;
    let writes_a_theme =
        dialog.is::<NewTheme>() || dialog.is::<CopyTheme>() || dialog.is::<ThemeFromMap>();
    dialog.is::<HelpSheet>() || dialog.is::<ExportAs>() || dialog.is::<PackAs>() || writes_a_theme
}

impl Monkey {
    pub fn new(seed: u32) -> Self {
        let folder = Rc::new(tempfile::tempdir().unwrap());
        fs::create_dir(folder.path().join("levels")).unwrap();
        write_theme(&folder.path().join("art"));
        let mut graph = Template::Graph.level(Size::new(60, 48), &mut Dice::keyed(1));
        graph.settings.looks.theme = "../art".into();
        let levels = [random_level(seed), graph, random_level(seed + 1000)];
        for (file, level) in FILES.into_iter().zip(levels) {
            fs::write(folder.path().join(file), level.to_text()).unwrap();
        }
        let mut rig = Rig::launch(folder, &[], WINDOW);
        // Users' text in other scripts takes its glyphs from the system's fonts, which the harness
        // does not load.
        rig.editor()
            .ctx
            .set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
        for file in &FILES[..2] {
            let path = rig.path(file);
            rig.editor_mut().apply(Action::Open(path));
        }
        rig.until_idle();
        Self {
            rig,
            draw: stream(seed),
            first_texts: HashMap::new(),
            reach: Reach::default(),
        }
    }

    fn point(&mut self) -> Pos2 {
        let [x, y] = WINDOW.map(|side| self.draw.below(side as usize + 20) as f32 - 10.0);
        pos2(x, y)
    }

    fn click(&mut self, at: Pos2, which: PointerButton, held: Modifiers) {
        let [down, up] = [true, false].map(|is_down| button(at, which, is_down, held));
        self.rig.frame([Event::PointerMoved(at), down, up]);
    }

    fn act(&mut self) {
        let which = match self.draw.below(5) {
            0 => PointerButton::Secondary,
            1 => PointerButton::Middle,
            _ => PointerButton::Primary,
        };
        let held = match self.draw.below(6) {
            0 => Modifiers::SHIFT,
            1 => Modifiers::ALT,
            _ => Modifiers::NONE,
        };
        let from = self.point();
        match self.draw.below(21) {
            0..=7 => self.click(from, which, held),
            8..=10 => self.drag(from, which, held),
            11..=15 => self.press_a_command_key(),
            16 => self.run_a_command_without_a_key(),
            17 => {
                let keys = [
                    Key::Escape,
                    Key::F2,
                    Key::F2,
                    Key::Enter,
                    Key::Tab,
                    Key::Space,
                ];
                self.rig
                    .frame(key_events(*self.draw.pick(&keys), Modifiers::NONE));
            }
            18 => self.type_or_paste(),
            19 => self.click(pos2(from.x, 12.0), which, held),
            _ => self.rig.frame([
                Event::PointerMoved(from),
                Event::Zoom(*self.draw.pick(&[0.3, 2.0])),
            ]),
        }
    }

    fn drag(&mut self, from: Pos2, which: PointerButton, held: Modifiers) {
        let to = from.lerp(self.point(), 0.2);
        self.rig
            .frame([Event::PointerMoved(from), button(from, which, true, held)]);
        self.rig.frame([Event::PointerMoved(to)]);
        // Now and then the button stays down, so that keys come in the middle of a drag.
        if self.draw.below(4) > 0 {
            self.rig.frame([button(to, which, false, held)]);
        }
    }

    fn press_a_command_key(&mut self) {
        let keys = TABLE.iter().flat_map(|entry| entry.keys.split_whitespace());
        let shortcuts: Vec<_> = keys.filter_map(parse_key).collect();
        let shortcut = self.draw.pick(&shortcuts);
        self.rig
            .frame(key_events(shortcut.logical_key, shortcut.modifiers));
    }

    fn run_a_command_without_a_key(&mut self) {
        let commands = [
            Command::Kit(KitCommand::NewPrefab),
            Command::Kit(KitCommand::OpenPrefab),
            Command::Kit(KitCommand::NewGround),
            Command::Kit(KitCommand::NewMarkerType),
            Command::Kit(KitCommand::NewTable),
            Command::Room(RoomCommand::ReverseLink),
            Command::Room(RoomCommand::TidyGraph),
            Command::Room(RoomCommand::Freeze),
            Command::Plan(PlanCommand::Copies),
            Command::Plan(PlanCommand::Hang),
            Command::Pattern(PatternCommand::New),
            Command::Kit(KitCommand::Show),
            Command::Level(LevelCommand::EditTheme),
            Command::Theme(ThemeCommand::NewGroup),
            Command::Theme(ThemeCommand::NewLayer),
        ];
        if !self.rig.editor().has_dialog() {
            let command = *self.draw.pick(&commands);
            self.rig.editor_mut().apply(Action::Command(command));
        }
        self.rig.frame([]);
    }

    fn type_or_paste(&mut self) {
        let event = match self.draw.below(4) {
            0 => Event::Text("7".into()),
            1 => Event::Text("é@".into()),
            2 => Event::Copy,
            _ => Event::Paste(self.rig.clipboard.clone()),
        };
        self.rig.frame([event]);
    }

    /// Random clicks would take hundreds of events to leave a dialog, so these aim at it.
    fn act_in_a_dialog(&mut self) {
        let names = [
            "a.ron",
            "b.ron",
            "c.ron",
            "Save",
            "Open",
            "Don't save",
            "Replace",
            "Load theirs",
            "Cancel",
        ];
        let name = *self.draw.pick(&names);
        let target = self.rig.harness.query_all_by_label(name).next_back();
        match target.map(|node| node.rect().center()) {
            Some(at) => self.click(at, PointerButton::Primary, Modifiers::NONE),
            None => self.act(),
        }
    }

    /// Closes a file dialog that has left the scratch folder, before anything can accept it.
    fn keep_in_the_scratch_folder(&mut self) {
        let field = self.rig.harness.query_all_by_label("Path").next();
        let Some(typed) = field.and_then(|field| field.value()) else {
            return;
        };
        self.reach.path_dialogs += 1;
        let path = Path::new(&typed);
        let goes_up = path.components().any(|part| part == Component::ParentDir);
        if goes_up || !path.starts_with(self.rig.path("levels")) {
            self.rig.editor_mut().dialogs.retain(|_, _| false);
            self.rig.editor_mut().apply(Action::Answer(Answer::Cancel));
        }
    }

    pub fn click_in_the_graph(&mut self) {
        let harness = &self.rig.harness;
        let nodes = ["Node ", "Choice "]
            .into_iter()
            .flat_map(|word| harness.query_all_by_label_contains(word));
        let places = Vec::from_iter(nodes.map(|node| node.rect().center()));
        if !places.is_empty() {
            let at = *self.draw.pick(&places);
            self.click(at, PointerButton::Primary, Modifiers::NONE);
        }
    }

    pub fn note_new_tabs(&mut self) {
        for tab in self.rig.editor().workspace.tabs() {
            let is_new = !self.first_texts.contains_key(&tab.id);
            // A draft begins anew when its level is undone, and a theme's tab only shows a level.
            let is_draft = tab.open.owner_tab().is_some() || tab.open.open_theme().is_some();
            if is_new && !is_draft && tab.open.document().undo_label().is_none() {
                self.first_texts.insert(tab.id, tab.open.level().to_text());
            }
        }
    }

    pub fn step(&mut self) {
        let first_file = self.rig.path(FILES[0]);
        let editor = self.rig.editor_mut();
        editor.dialogs.retain(|dialog, _| !is_off_limits(dialog));
        editor.preferences.system_dialogs = false;
        if editor.workspace.has_quit() {
            editor.apply(Action::Open(first_file));
        }
        self.note_new_tabs();
        self.reach.views.push(self.rig.views().view);
        self.reach.saves += usize::from(self.rig.open().activity().is_some());
        self.reach.events_in_prefabs += usize::from(self.rig.open().drafted_prefab().is_some());
        self.reach.events_in_themes += usize::from(self.rig.open().open_theme().is_some());
        self.reach.events_in_patterns += usize::from(self.rig.open().drafted_pattern().is_some());
        self.reach.events_in_plans += usize::from(self.rig.open().level().graph.is_a_plan());
        self.keep_in_the_scratch_folder();
        if self.rig.editor().has_dialog() && self.draw.below(2) == 0 {
            self.act_in_a_dialog();
        } else {
            self.act();
        }
        // The workers are sometimes prompt and sometimes lag by several events.
        if self.draw.below(3) == 0 {
            self.rig.jobs.run_slices();
        }
        assert!(!self.rig.shows("This is a fault in Hedgerow"));
    }

    /// Every tab goes back to its first bytes, and every file that was written is a level.
    pub fn finish(mut self) -> Reach {
        self.reach.tabs = self.first_texts.len();
        self.rig.editor_mut().shut_down();
        for tab in self.rig.editor_mut().workspace.tabs_mut() {
            tab.open.cancel_gesture();
            while tab.open.view().undo_label.is_some() {
                tab.open.undo();
                self.reach.steps_of_history += 1;
            }
            if let Some(first) = self.first_texts.get(&tab.id) {
                assert_eq!(&tab.open.level().to_text(), first);
            }
        }
        for file in fs::read_dir(self.rig.path("levels")).unwrap() {
            Level::parse_unresolved(&fs::read_to_string(file.unwrap().path()).unwrap()).unwrap();
        }
        Rulebook::parse(&fs::read_to_string(self.rig.path("art/rules.ron")).unwrap()).unwrap();
        self.reach
    }
}
