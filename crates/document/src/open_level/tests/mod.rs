//! Opening, saving, outside changes, export and closing, with no window and with workers that run
//! only when a test lets them.

mod drawings;
mod faults;
mod interleaving;
mod kits;
mod parts;
mod renaming;
mod sources;
mod tabs;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::document::{Dice, MapPoint, Picked, Press};
use crate::live::Workers;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Level, Paint};
use hedgerow_formats::ExportFormat;
use hedgerow_testing::FILES;
use hedgerow_testing::{TestJobs, blank};

const SIDE: i32 = 20;

/// A workspace, and a folder that holds the blank levels `a.ron` and `b.ron`.
struct Rig {
    workspace: Workspace<()>,
    jobs: &'static TestJobs,
    folder: TempDir,
}

fn workspace_in(folder: &TempDir, jobs: &'static TestJobs) -> Workspace<()> {
    let recovery = folder.path().join("recovery");
    let workers = Workers::new(FILES, jobs, || {});
    Workspace::new(
        workers,
        recovery,
        BTreeMap::new(),
        BTreeMap::new(),
        Dice::keyed(1),
    )
}

impl Rig {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let jobs = TestJobs::leaked();
        let rig = Self {
            workspace: workspace_in(&folder, jobs),
            jobs,
            folder,
        };
        for name in ["a.ron", "b.ron"] {
            fs::write(rig.path(name), blank(SIDE, SIDE, "").to_text()).unwrap();
        }
        rig
    }

    fn with_a() -> Self {
        let mut rig = Self::new();
        rig.open("a.ron");
        rig
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn on_disk(&self, name: &str) -> Level {
        Level::load(FILES, self.path(name)).unwrap()
    }

    fn active(&mut self) -> &mut OpenLevel {
        &mut self.workspace.active_mut().open
    }

    fn names(&self) -> Vec<String> {
        self.workspace
            .tabs()
            .iter()
            .map(|tab| tab.open.name())
            .collect()
    }

    /// Lets every worker finish, and whatever follows from that.
    fn settle(&mut self) {
        self.workspace.follow();
        while self.jobs.waiting() > 0 {
            self.jobs.run(0);
            self.workspace.follow();
        }
    }

    fn open(&mut self, name: &str) {
        self.workspace.open(self.path(name));
        self.settle();
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(hedgerow_core::store::folder_of(&self.path(name))).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// The level in the tab of this name, without going there.
    fn tab(&self, name: &str) -> &OpenLevel {
        let mut levels = self.workspace.tabs().iter().map(|tab| &tab.open);
        levels.find(|open| open.name() == name).unwrap()
    }

    fn close(&mut self) {
        self.workspace.close(self.workspace.active().id);
        self.settle();
    }

    fn answer(&mut self, answer: Answer) {
        self.workspace.answer(answer);
        self.settle();
    }

    fn save(&mut self) {
        self.active().save();
        self.settle();
    }

    /// Puts the brush down on a cell, and holds it there.
    fn press(&mut self, cell: Cell) {
        let press = Press {
            spot: MapPoint::middle_of(cell),
            ..Press::default()
        };
        self.active()
            .use_tool(|tools, context| tools.press(context, press));
    }

    fn dab(&mut self, x: i32, y: i32) {
        self.press(Cell::new(x, y));
        self.active().release_tool();
    }

    fn target(&self, name: &str) -> ExportTarget {
        ExportTarget {
            path: self.path(name).to_str().unwrap().to_owned(),
            format: ExportFormat::Json,
            cell_px: 8,
            expand: false,
            tiles: Default::default(),
            markers: false,
            seeds: Default::default(),
            run: false,
            passing: false,
        }
    }

    /// Ends the editor without a word, and starts another.
    fn restart(&mut self) -> Vec<Orphan> {
        self.workspace.shut_down();
        self.workspace = workspace_in(&self.folder, self.jobs);
        Orphan::all_in(FILES, &self.path("recovery"))
    }
}

fn is_floor(level: &Level, x: i32, y: i32) -> bool {
    level.layers.paint.get(Cell::new(x, y)) == Some(Paint::Floor)
}
