//! A user, another program and slow workers, in any order.
//!
//! Every edit, the user's or the other program's, paints a cell that no other edit paints. So an
//! edit is lost exactly when its cell is, and that may happen only with the user's consent.

use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;

use super::*;
use hedgerow_core::chance::Stream;
use hedgerow_core::layout::CellKind;
use hedgerow_formats::{self as formats, Choices};
use hedgerow_testing::FILES;
use hedgerow_testing::{cases, stream};

const NAMES: [&str; 3] = ["a.ron", "b.ron", "c.ron"];
const STEPS: usize = 220;

type Edits = BTreeSet<Cell>;

fn edits_in(level: &Level) -> Edits {
    let layout = level.generate(0);
    let cells = level.size().area().cells();
    cells
        .filter(|&cell| layout.kind(cell) == CellKind::Floor)
        .collect()
}

struct Trial {
    rig: Rig,
    draw: Stream,
    edits_made: i32,
    /// What the user has seen in each tab, and has not given up.
    seen: Vec<(TabId, Edits)>,
    /// Every content that any file has had.
    written: BTreeSet<Edits>,
    /// How many times the user has agreed that a file be written over.
    consents: HashMap<PathBuf, u32>,
    /// What was on the screen when each export was asked for.
    exports: Vec<(String, Edits)>,
}

impl Trial {
    fn new(seed: u32) -> Self {
        Self {
            rig: Rig::with_a(),
            draw: stream(seed),
            edits_made: 0,
            seen: Vec::new(),
            written: BTreeSet::from([Edits::new()]),
            consents: HashMap::new(),
            exports: Vec::new(),
        }
    }

    fn fresh_cell(&mut self) -> Cell {
        self.edits_made += 1;
        Cell::new(self.edits_made % SIDE, self.edits_made / SIDE)
    }

    fn any_file(&mut self) -> PathBuf {
        let name = *self.draw.pick(&NAMES);
        self.rig.path(name)
    }

    fn files(&self) -> [Edits; 3] {
        let edits = |name| Level::load(FILES, self.rig.path(name)).map(|level| edits_in(&level));
        NAMES.map(|name| edits(name).unwrap_or_default())
    }

    fn step(&mut self) {
        match self.draw.below(10) {
            0..=2 => self.run_a_worker(),
            3..=5 => self.rig.workspace.follow(),
            6 if self.draw.below(3) == 0 => self.change_a_file(),
            _ => match self.rig.active().question().cloned() {
                Some(question) => self.answer(&question),
                None => self.act(),
            },
        }
        self.check_the_tabs();
    }

    fn act(&mut self) {
        match self.draw.below(16) {
            0..=3 => {
                let cell = self.fresh_cell();
                self.rig.press(cell);
            }
            4..=6 => self.rig.active().release_tool(),
            7..=9 => self.rig.active().save(),
            10 => self.rig.active().ask_where_to_save(),
            11 | 12 => {
                let path = self.any_file();
                self.rig.workspace.open(path);
            }
            13 => self.rig.workspace.switch_by(1),
            14 => self.export(),
            _ => self.rig.workspace.close(self.rig.workspace.active().id),
        }
    }

    fn export(&mut self) {
        if self.rig.active().export_progress().is_none() {
            let name = format!("export-{}.json", self.exports.len());
            let target = self.rig.target(&name);
            self.exports
                .push((name, edits_in(self.rig.active().level())));
            self.rig.active().export(target);
        }
    }

    fn answer(&mut self, question: &Question) {
        let answers = match question {
            Question::SaveChanges => vec![Answer::Save, Answer::Save, Answer::Discard],
            Question::DropDrawings(_) | Question::NamesInKit(_) | Question::RulesChanged => {
                unreachable!("nothing here has a kit or a theme")
            }
            Question::WhereToSave => vec![Answer::SaveTo(self.any_file())],
            Question::Replace(_) => vec![Answer::Overwrite],
            Question::DropComments(_) | Question::SaveConflict(_) => {
                vec![Answer::Overwrite, Answer::SaveAs]
            }
            Question::SaveFailed(_) => vec![Answer::SaveAs],
            Question::OutsideChange(_) => vec![Answer::KeepMine, Answer::LoadTheirs],
        };
        let answer = answers.get(self.draw.below(answers.len() + 1)).cloned();
        let overwritten = match (question, &answer) {
            (Question::Replace(path) | Question::SaveConflict(path), Some(Answer::Overwrite)) => {
                Some(path.clone())
            }
            (_, Some(Answer::KeepMine)) => self.rig.active().file().path.clone(),
            _ => None,
        };
        if let Some(path) = overwritten {
            *self.consents.entry(path).or_default() += 1;
        }
        if matches!(answer, Some(Answer::Discard | Answer::LoadTheirs)) {
            // Giving edits up is as good as saving them.
            self.written.insert(edits_in(self.rig.active().level()));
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

    /// No saved edit is lost.
    fn run_a_worker(&mut self) {
        let waiting = self.rig.jobs.waiting();
        if waiting == 0 {
            return;
        }
        let before = self.files();
        self.rig.jobs.run(self.draw.below(waiting));
        for ((name, before), after) in NAMES.into_iter().zip(before).zip(self.files()) {
            if !before.is_subset(&after) {
                let consents = self.consents.entry(self.rig.path(name)).or_default();
                assert!(*consents > 0, "{name} lost {:?}", before.difference(&after));
                *consents -= 1;
            }
            self.written.insert(after);
        }
    }

    /// No visible edit is lost: what leaves the screen has been in a file.
    fn check_the_tabs(&mut self) {
        let tabs = self.rig.workspace.tabs();
        let now: Vec<_> = tabs
            .iter()
            .map(|tab| (tab.id, edits_in(tab.open.level())))
            .collect();
        for (id, before) in &self.seen {
            let is_still_shown = now
                .iter()
                .any(|(tab, edits)| tab == id && before.is_subset(edits));
            assert!(
                is_still_shown || self.written.contains(before),
                "{id:?} lost {before:?}"
            );
        }
        for (tab, (_, edits)) in tabs.iter().zip(&now) {
            assert!(
                tab.open.is_unsaved() || self.written.contains(edits),
                "{:?} is not saved",
                tab.id
            );
        }
        self.seen = now;
    }

    /// The program is ended. Each export is what was on the screen, and each edit can be had back.
    fn finish(mut self) {
        while self.rig.jobs.waiting() > 0 {
            self.run_a_worker();
        }
        for (name, edits) in &self.exports {
            let opened = formats::open(FILES, &self.rig.path(name), &Choices::default()).unwrap();
            assert_eq!(&edits_in(&opened.into_level().unwrap().0), edits, "{name}");
        }
        for orphan in self.rig.restart() {
            self.written
                .insert(edits_in(&orphan.work.as_ref().unwrap().level));
        }
        self.written.extend(self.files());
        for (id, edits) in &self.seen {
            assert!(self.written.contains(edits), "{id:?} cannot be recovered");
        }
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn no_saved_or_visible_edit_is_ever_lost(seed: u32) {
        let mut trial = Trial::new(seed);
        for _ in 0..STEPS {
            trial.step();
        }
        prop_assert!(trial.edits_made > 2);
        trial.finish();
    }
}
