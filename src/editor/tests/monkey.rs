//! Random clicks, drags and keys through every view, the tabs, and the dialogs that open and save.

use std::any::Any;
use std::collections::HashMap;
use std::fs;
use std::ops::Range;
use std::path::{Component, Path};
use std::rc::Rc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2};
use egui_kittest::kittest::Queryable;

use super::artists_rooms::write_rooms;
use super::plans::TREE;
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
use hedgerow_core::level::{Level, MarkerKind, Tile};
use hedgerow_document::document::{Dice, Template, TileStamp, Tool};
use hedgerow_document::open_level::{Answer, TabId};
use hedgerow_formats::{Choices, KitImport};
use hedgerow_testing::{FILES as DISK, announce_change, blank, random_level, stream};

const WINDOW: [f32; 2] = [1024.0, 640.0];
const FILES: [&str; 3] = ["levels/a.ron", "levels/b.ron", "levels/c.ron"];

/// What a run got to.
#[derive(Default)]
struct Reach {
    steps_of_history: usize,
    tabs: usize,
    saves: usize,
    path_dialogs: usize,
    events_in_prefabs: usize,
    events_in_themes: usize,
    events_in_patterns: usize,
    events_in_plans: usize,
    /// The view that each event went to.
    views: Vec<View>,
}

struct Monkey {
    rig: Rig,
    draw: Stream,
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
    fn new(seed: u32) -> Self {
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

    fn click_in_the_graph(&mut self) {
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

    fn note_new_tabs(&mut self) {
        for tab in self.rig.editor().workspace.tabs() {
            let is_new = !self.first_texts.contains_key(&tab.id);
            // A draft begins anew when its level is undone, and a theme's tab only shows a level.
            let is_draft = tab.open.owner_tab().is_some() || tab.open.open_theme().is_some();
            if is_new && !is_draft && tab.open.document().undo_label().is_none() {
                self.first_texts.insert(tab.id, tab.open.level().to_text());
            }
        }
    }

    fn step(&mut self) {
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
    fn finish(mut self) -> Reach {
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

fn run(seed: u32, events: usize) -> Reach {
    let mut monkey = Monkey::new(seed);
    for _ in 0..events {
        monkey.step();
    }
    monkey.finish()
}

#[test]
fn a_monkey_breaks_nothing_and_all_it_did_is_undone() {
    // What one seed reaches changes with any button that moves, so seeds are run until one has got far.
    let got_far = (100..110)
        .map(|seed| run(seed, 2000))
        .any(|reach| reach.steps_of_history > 5 && reach.tabs > 2 && reach.path_dialogs > 0);
    assert!(got_far);
}

#[test]
fn a_monkey_breaks_nothing_in_a_themes_tab() {
    let mut monkey = Monkey::new(7);
    let theme = monkey.rig.path("art");
    for event in 0..1000 {
        if event % 25 == 0 && !monkey.rig.editor().has_dialog() {
            monkey.rig.editor_mut().apply(Action::Open(theme.clone()));
        }
        monkey.step();
    }
    let reach = monkey.finish();
    assert!(reach.events_in_themes > 300 && reach.steps_of_history > 3);
}

#[test]
fn a_monkey_breaks_nothing_with_the_tile_tool() {
    let mut monkey = Monkey::new(11);
    let (level, mut events_with_tiles) = (monkey.rig.path(FILES[1]), 0);
    for event in 0..600 {
        if event % 20 == 0 && !monkey.rig.editor().has_dialog() {
            let stamp = TileStamp(vec![(Tile::new("set".into(), 3), Default::default())]);
            for action in [
                Action::Open(level.clone()),
                Action::Command(Command::View(View::Design)),
                Action::Command(Command::Tool(Tool::Tile)),
                Action::ChangeTools(Box::new(|tools| tools.tiles.stamp = stamp)),
            ] {
                monkey.rig.editor_mut().apply(action);
            }
        }
        monkey.step();
        events_with_tiles += usize::from(!monkey.rig.level().layers.list.tiles.is_empty());
    }
    monkey.finish();
    assert!(events_with_tiles > 50);
}

/// Random clicks seldom hit a node, so this monkey is handed one now and then, and a command of plans to go with it.
#[test]
fn a_monkey_breaks_nothing_in_plans_and_patterns() {
    let mut monkey = Monkey::new(13);
    let file = monkey.rig.path("levels/plan.ron");
    let wing = r#"patterns: [(id: "wing", entry: "den", rooms: [(id: "den", shape: Rect(width: 5, height: 5), row: (1, 2))])]"#;
    fs::write(&file, blank(56, 48, &format!("{wing}, {TREE}")).to_text()).unwrap();
    let commands = TABLE.iter().map(|entry| entry.command);
    let commands = Vec::from_iter(
        commands.filter(|command| matches!(command, Command::Plan(_) | Command::Pattern(_))),
    );
    for event in 0..600 {
        if event % 30 == 0 && !monkey.rig.editor().has_dialog() {
            monkey.rig.editor_mut().apply(Action::Open(file.clone()));
            monkey.rig.until(|rig| !rig.editor().workspace.is_opening());
            monkey.note_new_tabs();
            if event % 90 == 30 {
                monkey
                    .rig
                    .editor_mut()
                    .apply(Action::OpenPattern("wing".into()));
            }
            monkey
                .rig
                .editor_mut()
                .apply(Action::Command(Command::View(View::Graph)));
        } else if event % 3 == 0 && !monkey.rig.editor().has_dialog() {
            monkey.click_in_the_graph();
            let command = *monkey.draw.pick(&commands);
            monkey.rig.editor_mut().apply(Action::Command(command));
        }
        monkey.step();
    }
    let reach = monkey.finish();
    assert!(
        reach.events_in_patterns > 100
            && reach.events_in_plans > 100
            && reach.steps_of_history > 20
    );
}

#[test]
fn a_monkey_breaks_nothing_on_a_plan() {
    let mut monkey = Monkey::new(5);
    let file = monkey.rig.path("levels/plan.ron");
    fs::write(
        &file,
        hedgerow_testing::blank(56, 48, super::plans::TREE).to_text(),
    )
    .unwrap();
    let tools = [
        Tool::Room,
        Tool::Link,
        Tool::Door,
        Tool::Marker,
        Tool::Wire,
        Tool::Why,
    ];
    let mut events_on_a_plan = 0;
    for event in 0..480 {
        if event % 20 == 0 && !monkey.rig.editor().has_dialog() {
            for action in [
                Action::Open(file.clone()),
                Action::Command(Command::View(View::Design)),
                Action::Command(Command::Tool(tools[event / 20 % tools.len()])),
            ] {
                monkey.rig.editor_mut().apply(action);
            }
        }
        monkey.step();
        events_on_a_plan += usize::from(monkey.rig.level().graph.is_a_plan());
    }
    monkey.finish();
    assert!(events_on_a_plan > 50);
}

#[test]
fn a_monkey_breaks_nothing_among_touch_ups_while_an_artist_saves_rooms() {
    let mut monkey = Monkey::new(17);
    write_rooms(&monkey.rig);
    let (file, crypt) = (
        monkey.rig.path("levels/crypts.ron"),
        monkey.rig.path("rooms/crypt.tmx"),
    );
    let level = Level::blank(Size::new(16, 14));
    let (folder, paths) = (monkey.rig.path("levels"), [crypt.clone()]);
    let import = KitImport::of(DISK, level, &folder, &paths, &Choices::default(), &[]);
    let mut level = import.unwrap().kit;
    let room = blank(
        16,
        14,
        r#"prefabs: [(id: "crypt", paint: ["."])], rooms: [(id: "a", shape: Prefab("crypt"))]"#,
    );
    level.graph = room.graph;
    fs::write(&file, level.to_text()).unwrap();

    let drawn = fs::read_to_string(&crypt).unwrap();
    let (mut events_with_touch_ups, mut updates) = (0, 0);
    for event in 0..800 {
        if event % 10 == 0 && !monkey.rig.editor().has_dialog() {
            let tool = [Tool::Marker, Tool::Tile][event / 10 % 2];
            let stamp = TileStamp(vec![(Tile::new("tiny".into(), 3), Default::default())]);
            for action in [
                Action::Open(file.clone()),
                Action::Command(Command::View(View::Design)),
                Action::Command(Command::Tool(tool)),
                Action::ChangeTools(Box::new(|tools| {
                    (tools.tiles.stamp, tools.marker_kind) = (stamp, MarkerKind::Rat)
                })),
            ] {
                monkey.rig.editor_mut().apply(action);
            }
        }
        if event % 35 == 0 {
            // Now and then the editor reads the file while it is half written.
            let mut saved = drawn.replace("0,0,0,65,", &format!("0,0,0,{},", 1 + event / 35));
            saved.truncate(*monkey.draw.pick(&[saved.len(), saved.len(), 300]));
            fs::write(&crypt, saved).unwrap();
            announce_change(&crypt);
        }
        monkey.step();
        let level = monkey.rig.level();
        let mut rooms = level.graph.rooms.iter();
        events_with_touch_ups += usize::from(rooms.any(|room| !room.touch_ups.is_empty()));
        updates += usize::from(monkey.rig.open().view().undo_label == Some("Update from source"));
    }
    monkey.finish();
    assert!(
        events_with_touch_ups > 50 && updates > 10,
        "{events_with_touch_ups} and {updates}"
    );
}

#[test]
#[ignore = "it takes minutes"]
fn fifty_thousand_events() {
    let run_all = |seeds: Range<u32>| Vec::from_iter(seeds.map(|seed| run(seed, 2000)));
    let first_half = std::thread::spawn(move || run_all(0..12));
    let mut runs = run_all(12..25);
    runs.extend(first_half.join().unwrap());
    let total = |count: fn(&Reach) -> usize| runs.iter().map(count).sum::<usize>();
    for (what, reached, least) in [
        ("steps of history", total(|run| run.steps_of_history), 400),
        ("tabs", total(|run| run.tabs), 100),
        ("saves", total(|run| run.saves), 25),
        (
            "events in prefabs",
            total(|run| run.events_in_prefabs),
            1000,
        ),
        ("events in themes", total(|run| run.events_in_themes), 300),
        ("events in path dialogs", total(|run| run.path_dialogs), 200),
    ] {
        println!("{reached} {what}");
        assert!(reached > least, "only {reached} {what}");
    }
    for view in View::ALL {
        let views = runs.iter().flat_map(|run| &run.views);
        let events = views.filter(|&&shown| shown == view).count();
        println!("{events} events in {view:?}");
        assert!(events > 300, "only {events} events in {view:?}");
    }
}
