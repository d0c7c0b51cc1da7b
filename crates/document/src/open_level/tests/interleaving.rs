//! A user, another program, an artist and slow workers, in any order.
//!
//! Every edit, the user's or the other program's, paints a cell or adds a name that no other edit does. So an edit is
//! lost exactly when its cell or its name is, and that may happen only with the user's consent. The names are those of
//! markers in a touch-up or in a pattern, of tags on an artist's room, and of a theme's grounds.

use std::collections::{BTreeSet, HashMap, HashSet};

use proptest::prelude::*;

use super::*;
use crate::document::How;
use crate::document::edits::touch_ups::{self, MarkerSource};
use hedgerow_art::rules::Rulebook;
use hedgerow_core::chance::Stream;
use hedgerow_core::layout::CellKind;
use hedgerow_core::level::{Ground, Marker, MarkerKind, MarkerPlace, Text};
use hedgerow_formats::{self as formats, Choices, KitImport};
use hedgerow_testing::FILES;
use hedgerow_testing::{announce_change, cases, stream};

const NAMES: [&str; 3] = ["a.ron", "b.ron", "c.ron"];
const RULES: &str = "art/rules.ron";
const SOURCE: &str = "cell.tmx";
const STEPS: usize = 400;
/// The room `den` lies below all the cells that edits paint.
const DEN: Cell = Cell::new(1, 16);
const FIELDS: &str = r#"theme: "art", rooms: [(id: "den", at: (1, 16), shape: Rect(width: 3, height: 3))],
    patterns: [(id: "wing", entry: "a", rooms: [(id: "a", shape: Rect(width: 3, height: 3))])]"#;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Edit {
    Paint(Cell),
    TouchUp(Text),
    InPattern(Text),
    OfArtistsRoom(Text),
    InTheme(Text),
}

type Edits = BTreeSet<Edit>;

fn paint_in(level: &Level) -> Edits {
    let layout = level.generate(0);
    let cells = level.size().area().cells();
    cells
        .filter(|&cell| cell.y < DEN.y && layout.kind(cell) == CellKind::Floor)
        .map(Edit::Paint)
        .collect()
}

fn edits_in_patterns(level: &Level) -> Edits {
    let patterns = level.definitions.patterns.iter();
    let markers = patterns.flat_map(|pattern| pattern.markers.iter());
    let names = markers.filter_map(|marker| marker.name.clone());
    names.map(Edit::InPattern).collect()
}

fn edits_in(level: &Level) -> Edits {
    let mut edits = paint_in(level);
    edits.extend(edits_in_patterns(level));
    for marker in level.graph.markers.iter() {
        assert!(marker.touch_up.is_some());
        edits.extend(marker.name.clone().map(Edit::TouchUp));
    }
    for prefab in level.definitions.prefabs.iter() {
        edits.extend(prefab.tags.iter().cloned().map(Edit::OfArtistsRoom));
    }
    edits
}

fn edits_in_rules(book: &Rulebook) -> Edits {
    let names = book.grounds.iter().map(|ground| ground.name.clone());
    names.map(Edit::InTheme).collect()
}

fn edits_in_tab(open: &OpenLevel) -> Edits {
    match open.open_theme() {
        Some(theme) => edits_in_rules(theme.book()),
        None if open.drafted_pattern().is_some() => edits_in_patterns(open.level()),
        None => edits_in(open.level()),
    }
}

/// The artist's room, which gains a bat with each save.
fn artists_map(bats: usize) -> String {
    let bat = |id| format!(r#"<object id="{id}" type="bat" x="24" y="24"><point/></object>"#);
    format!(
        r#"<map width="3" height="3" tilewidth="16" tileheight="16">
        <layer name="Walls" width="3" height="3"><data encoding="csv">1,1,1,1,0,1,1,1,1</data></layer>
        <objectgroup name="Things">{}</objectgroup></map>"#,
        String::from_iter((1..=bats).map(bat))
    )
}

/// Gives `a.ron` a room, a pattern, a theme and a copy of the artist's room, and opens it.
fn studio() -> Rig {
    let mut rig = Rig::new();
    rig.write("art/theme.ron", "(format: 3, cell_px: 8)");
    rig.write(RULES, &Rulebook::new(8, Vec::new()).to_string());
    rig.write(SOURCE, &artists_map(0));
    let (level, folder) = (blank(SIDE, SIDE, FIELDS), rig.folder.path());
    let (paths, choices) = ([rig.path(SOURCE)], Choices::default());
    let import = KitImport::of(FILES, level, folder, &paths, &choices, &[]).unwrap();
    let mut level = import.kit;
    level.definitions.prefabs.edit(0).tags.clear();
    rig.write("a.ron", &level.to_text());
    rig.open("a.ron");
    rig
}

/// What one tab showed.
struct Seen {
    tab: TabId,
    edits: Edits,
    /// The tab of the level that it shows only a part of, as a pattern's tab does.
    part_of: Option<TabId>,
}

struct Trial {
    rig: Rig,
    draw: Stream,
    edits_made: i32,
    /// What the user has seen in each tab, and has not given up.
    seen: Vec<Seen>,
    /// Every content that any file has had.
    written: BTreeSet<Edits>,
    /// How many times the user has agreed that a file be written over.
    consents: HashMap<PathBuf, u32>,
    /// What was on the screen when each export was asked for.
    exports: Vec<(String, Edits)>,
    artists_saves: usize,
    /// Whether a save of the artist's has come into a room that the user had changed.
    has_merged: bool,
}

impl Trial {
    fn new(seed: u32) -> Self {
        Self {
            rig: studio(),
            draw: stream(seed),
            edits_made: 0,
            seen: Vec::new(),
            written: BTreeSet::from([Edits::new()]),
            consents: HashMap::new(),
            exports: Vec::new(),
            artists_saves: 0,
            has_merged: false,
        }
    }

    fn fresh_cell(&mut self) -> Cell {
        self.edits_made += 1;
        Cell::new(self.edits_made % SIDE, self.edits_made / SIDE)
    }

    fn fresh_name(&mut self) -> Text {
        self.edits_made += 1;
        format!("edit{}", self.edits_made).into()
    }

    fn any_file(&mut self) -> PathBuf {
        let name = *self.draw.pick(&NAMES);
        self.rig.path(name)
    }

    fn rules_on_disk(&self) -> Rulebook {
        Rulebook::parse(&fs::read_to_string(self.rig.path(RULES)).unwrap()).unwrap()
    }

    fn files(&self) -> Vec<(&'static str, Edits)> {
        let edits = |name| Level::load(FILES, self.rig.path(name)).map(|level| edits_in(&level));
        let mut files = Vec::from(NAMES.map(|name| (name, edits(name).unwrap_or_default())));
        files.push((RULES, edits_in_rules(&self.rules_on_disk())));
        files
    }

    fn step(&mut self) {
        match self.draw.below(10) {
            0..=2 => self.run_a_worker(),
            3..=5 => self.rig.workspace.follow(),
            6 if self.draw.below(2) == 0 => match self.draw.below(4) {
                0 => self.change_the_rules(),
                1 => self.change_the_source(),
                _ => self.change_a_file(),
            },
            _ => match self.rig.active().question().cloned() {
                Some(question) => self.answer(&question),
                None => self.act(),
            },
        }
        self.check_the_tabs();
    }

    fn act(&mut self) {
        let open = self.rig.active();
        let is_a_level = open.open_theme().is_none() && open.owner_tab().is_none();
        match self.draw.below(22) {
            0..=3 | 18..=20 if !is_a_level => self.edit_theme_or_pattern(),
            0..=3 => {
                let cell = self.fresh_cell();
                self.rig.press(cell);
            }
            4..=6 => self.rig.active().release_tool(),
            7..=9 => self.rig.workspace.save(),
            10 if is_a_level => self.rig.active().ask_where_to_save(),
            11 | 12 => {
                let path = self.any_file();
                self.rig.workspace.open(path);
            }
            14 if is_a_level => self.export(),
            15 => self.rig.workspace.close(self.rig.workspace.active().id),
            16 => self.rig.workspace.open_theme(&self.rig.path("art")),
            17 if is_a_level => self.rig.workspace.open_pattern(&"wing".into()),
            18 => self.touch_up(),
            19 | 20 => self.tag_the_artists_room(),
            _ => self.rig.workspace.switch_by(1),
        }
    }

    fn edit_theme_or_pattern(&mut self) {
        let name = self.fresh_name();
        let open = self.rig.active();
        if open.open_theme().is_some() {
            open.edit_rules("Add a ground", How::Commit, |book, _| {
                book.grounds.push(Ground::new(name))
            });
        } else {
            let mut marker = Marker::new(MarkerKind::Rat, MarkerPlace::In("a".into()));
            marker.name = Some(name);
            assert!(open.edit("Add a marker", |draft| draft.graph.markers.push(marker)));
        }
    }

    fn touch_up(&mut self) {
        let mut marker = Marker::at(MarkerKind::Rat, DEN);
        marker.name = Some(self.fresh_name());
        self.rig.active().edit("Place a marker", |level| {
            if !level.graph.rooms.is_empty() {
                touch_ups::put_down(level, Some(&level.grown()), &MarkerSource::New, marker);
            }
        });
    }

    fn tag_the_artists_room(&mut self) {
        let name = self.fresh_name();
        self.rig.active().edit("Add a tag", |level| {
            if !level.definitions.prefabs.is_empty() {
                level.definitions.prefabs.edit(0).tags.push(name);
            }
        });
    }

    fn export(&mut self) {
        if self.rig.active().export_progress().is_none() {
            let name = format!("export-{}.json", self.exports.len());
            let target = self.rig.target(&name);
            self.exports
                .push((name, paint_in(self.rig.active().level())));
            self.rig.active().export(target);
        }
    }

    fn answer(&mut self, question: &Question) {
        let answers = match question {
            Question::SaveChanges => vec![Answer::Save, Answer::Save, Answer::Discard],
            Question::DropDrawings(_) | Question::NamesInKit(_) => {
                unreachable!("nothing here has a kit or a prefab's tab")
            }
            Question::WhereToSave => vec![Answer::SaveTo(self.any_file())],
            Question::Replace(_) => vec![Answer::Overwrite],
            Question::DropComments(_) | Question::SaveConflict(_) => {
                vec![Answer::Overwrite, Answer::SaveAs]
            }
            Question::SaveFailed(_) => vec![Answer::SaveAs],
            Question::OutsideChange(_) | Question::RulesChanged => {
                vec![Answer::KeepMine, Answer::LoadTheirs]
            }
        };
        let answer = answers.get(self.draw.below(answers.len() + 1)).cloned();
        let overwritten = match (question, &answer) {
            (Question::Replace(path) | Question::SaveConflict(path), Some(Answer::Overwrite)) => {
                Some(path.clone())
            }
            (Question::RulesChanged, Some(Answer::KeepMine)) => Some(self.rig.path(RULES)),
            (_, Some(Answer::KeepMine)) => self.rig.active().file().path.clone(),
            _ => None,
        };
        if let Some(path) = overwritten {
            *self.consents.entry(path).or_default() += 1;
        }
        if matches!(answer, Some(Answer::Discard | Answer::LoadTheirs)) {
            // Giving edits up is as good as saving them.
            self.written.insert(edits_in_tab(self.rig.active()));
        }
        self.rig.workspace.answer(answer.unwrap_or(Answer::Cancel));
    }

    /// The other program adds an edit. The editor's watcher may or may not have noticed yet.
    fn change_a_file(&mut self) {
        let path = self.any_file();
        let mut level = Level::load(FILES, &path).unwrap_or_else(|_| blank(SIDE, SIDE, ""));
        level.layers.paint.set(self.fresh_cell(), Paint::Floor);
        fs::write(&path, level.to_text()).unwrap();
        self.written.insert(edits_in(&level));
        if self.draw.below(2) == 0 {
            for tab in self.rig.workspace.tabs_mut() {
                tab.open.suspect_outside_change();
            }
        }
    }

    fn change_the_rules(&mut self) {
        let mut book = self.rules_on_disk();
        book.grounds.push(Ground::new(self.fresh_name()));
        self.rig.write(RULES, &book.to_string());
        self.written.insert(edits_in_rules(&book));
        if self.draw.below(2) == 0 {
            announce_change(&self.rig.path(RULES));
        }
    }

    fn change_the_source(&mut self) {
        self.artists_saves += 1;
        self.rig.write(SOURCE, &artists_map(self.artists_saves));
        announce_change(&self.rig.path(SOURCE));
    }

    /// No saved edit is lost.
    fn run_a_worker(&mut self) {
        let waiting = self.rig.jobs.waiting();
        if waiting == 0 {
            return;
        }
        let before = self.files();
        self.rig.jobs.run(self.draw.below(waiting));
        for ((name, before), (_, after)) in before.into_iter().zip(self.files()) {
            if !before.is_subset(&after) {
                let consents = self.consents.entry(self.rig.path(name)).or_default();
                assert!(*consents > 0, "{name} lost {:?}", before.difference(&after));
                *consents -= 1;
            }
            self.written.insert(after);
        }
    }

    fn has_been_written(&self, seen: &Seen) -> bool {
        if seen.part_of.is_some() {
            self.written.iter().any(|all| seen.edits.is_subset(all))
        } else {
            self.written.contains(&seen.edits)
        }
    }

    /// No visible edit is lost: what leaves the screen has been in a file.
    fn check_the_tabs(&mut self) {
        let tabs = self.rig.workspace.tabs();
        let now = Vec::from_iter(tabs.iter().map(|tab| Seen {
            tab: tab.id,
            edits: edits_in_tab(&tab.open),
            part_of: tab.open.owner_tab(),
        }));
        for before in &self.seen {
            let is_still_shown = now.iter().any(|seen| {
                (seen.tab == before.tab || before.part_of.is_some())
                    && before.edits.is_subset(&seen.edits)
            });
            assert!(
                is_still_shown || self.has_been_written(before),
                "{:?} lost {:?}",
                before.tab,
                before.edits
            );
        }
        for (tab, seen) in tabs.iter().zip(&now) {
            // A pattern's edits are its level's to save.
            assert!(
                seen.part_of.is_some() || tab.open.is_unsaved() || self.has_been_written(seen),
                "{:?} is not saved",
                tab.id
            );
            let mut rooms = tab.open.level().definitions.prefabs.iter();
            self.has_merged |= rooms.any(|room| !room.tags.is_empty() && !room.markers.is_empty());
        }
        self.seen = now;
    }

    /// The program is ended. Each export is what was on the screen, and each edit can be had back.
    fn finish(&mut self) {
        while self.rig.jobs.waiting() > 0 {
            self.run_a_worker();
        }
        for (name, edits) in &self.exports {
            let opened = formats::open(FILES, &self.rig.path(name), &Choices::default()).unwrap();
            assert_eq!(&paint_in(&opened.into_level().unwrap().0), edits, "{name}");
        }
        for orphan in self.rig.restart() {
            let work = orphan.work.as_ref().unwrap();
            self.written.insert(match &work.rules {
                Some(rules) => edits_in_rules(&rules.book),
                None => edits_in(&work.level),
            });
        }
        for (_, edits) in self.files() {
            self.written.insert(edits);
        }
        for seen in &self.seen {
            // A level's recovery copy also has what its pattern's tab did in the very last frame.
            let parts = self
                .seen
                .iter()
                .filter(|part| part.part_of == Some(seen.tab));
            let mut with_parts = seen.edits.clone();
            with_parts.extend(parts.flat_map(|part| part.edits.iter().cloned()));
            assert!(
                self.has_been_written(seen) || self.written.contains(&with_parts),
                "{:?} cannot be recovered",
                seen.tab
            );
        }
        let source = fs::read_to_string(self.rig.path(SOURCE)).unwrap();
        assert_eq!(source, artists_map(self.artists_saves));
    }

    fn run(seed: u32) -> Self {
        let mut trial = Self::new(seed);
        for _ in 0..STEPS {
            trial.step();
        }
        trial.finish();
        trial
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn no_saved_or_visible_edit_is_ever_lost(seed: u32) {
        prop_assert!(Trial::run(seed).edits_made > 2);
    }
}

#[test]
fn the_trials_reach_every_kind_of_edit_and_an_artists_save() {
    let trials = Vec::from_iter((0..10).map(Trial::run));
    let written = trials
        .iter()
        .flat_map(|trial| trial.written.iter().flatten());
    let kinds: HashSet<_> = written.map(std::mem::discriminant).collect();
    assert_eq!(kinds.len(), 5);
    assert!(trials.iter().any(|trial| trial.has_merged));
}

#[test]
fn a_patterns_edit_in_the_last_frame_is_recovered_with_its_level() {
    for seed in [7_079_683, 3_361_955_721] {
        assert!(Trial::run(seed).edits_made > 2);
    }
}
