//! Watches the artists' files that kits and themes hold copies of, and reads them again when they change.
//!
//! Like the parts of an open level, it is handed what it needs and returns what it has found. It changes nothing.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::tab_id::TabId;
use crate::live::{FileWatcher, TIME_TO_FINISH_WRITING, Task, Workers};
use hedgerow_art::rules::Rulebook;
use hedgerow_art::theme;
use hedgerow_core::level::Level;
use hedgerow_core::store::{self, Files};
use hedgerow_formats::sync::{self, Finding, Newcomer};

/// What has copies in it. Its path is resolved.
#[derive(Clone, Debug, PartialEq)]
pub enum Holder {
    /// A level that has no file yet.
    Untitled(TabId),
    File(PathBuf),
    Theme(PathBuf),
}

/// All that a holder has, with the folder that its paths lead from.
#[derive(Clone, PartialEq)]
pub enum Held {
    Level(Box<Level>, PathBuf),
    Rules(Box<Rulebook>, PathBuf),
}

impl Held {
    /// As a holder's file has it. Whoever uses a file that cannot be read tells of that.
    fn read(files: &dyn Files, holder: &Holder) -> Option<Self> {
        match holder {
            Holder::Untitled(_) => None,
            Holder::File(path) => {
                let level = Level::parse_unresolved(&store::read_text(files, path).ok()?).ok()?;
                Some(Self::Level(level.into(), store::folder_of(path).to_owned()))
            }
            Holder::Theme(folder) => Some(Self::Rules(
                theme::read_rules(files, folder).ok()??.into(),
                folder.clone(),
            )),
        }
    }
}

/// What one holder's sources were found to be.
pub struct Look {
    pub holder: Holder,
    pub before: Held,
    pub after: Held,
    pub findings: Vec<Finding>,
    /// The maps that have come to lie beside its sources since the last look, and the projects that have gained a level.
    pub new_rooms: Vec<PathBuf>,
    /// The holder's sources and the folders of its rooms are watched for changes.
    to_watch: Vec<PathBuf>,
    /// All the rooms in those folders that it has no copy of.
    other_rooms: BTreeSet<Newcomer>,
}

impl Look {
    fn take(files: &dyn Files, holder: Holder, before: Held) -> Self {
        let mut after = before.clone();
        let (mut folders, mut other_rooms) = (BTreeSet::new(), BTreeSet::new());
        let (findings, mut to_watch) = match &mut after {
            Held::Level(level, folder) => {
                folders = sync::room_folders(&level.definitions, folder);
                other_rooms = sync::newcomers(files, &level.definitions, folder);
                (
                    sync::sync_kit(files, level, folder),
                    sync::source_paths(&level.definitions, folder),
                )
            }
            Held::Rules(book, folder) => (
                sync::sync_rules(files, book, folder),
                sync::theme_source_paths(book, folder),
            ),
        };
        to_watch.extend(folders);
        Self {
            holder,
            before,
            after,
            findings,
            new_rooms: Vec::new(),
            to_watch,
            other_rooms,
        }
    }
}

struct Followed {
    holder: Holder,
    /// How many copies it had, since a new one has sources that are not watched yet.
    copy_count: usize,
    watcher: FileWatcher,
    watched: Vec<PathBuf>,
    /// The watcher's count of changes when the last look began.
    changes: u64,
    is_due: bool,
    /// None until it has been looked at.
    other_rooms: Option<BTreeSet<Newcomer>>,
}

#[derive(Default)]
pub struct Copies {
    followed: Vec<Followed>,
    task: Option<Task<Vec<Look>>>,
}

impl Copies {
    /// Forgets the holders that are no longer of interest, and ends their watches.
    pub fn retain(&mut self, is_kept: impl Fn(&Holder) -> bool) {
        self.followed.retain(|own| is_kept(&own.holder));
    }

    /// Has a holder looked at again, as when it has changed during a look.
    pub fn suspect(&mut self, holder: &Holder) {
        for own in self.followed.iter_mut().filter(|own| own.holder == *holder) {
            own.is_due = true;
        }
    }

    /// Follows some holders, each with its number of copies. `open` gives what a holder has if it is open in a tab. All
    /// that one save changes is looked at together, so that it can be taken back together.
    pub fn follow(
        &mut self,
        workers: &Workers,
        wanted: &[(Holder, usize)],
        open: impl Fn(&Holder) -> Option<Held>,
    ) {
        for (holder, copy_count) in wanted {
            let own = Self::entry(&mut self.followed, holder);
            let changes = own.watcher.follow(workers, &own.watched);
            // A look because there are fewer copies would bring back an update that has just been undone.
            if changes != own.changes || *copy_count > own.copy_count {
                own.is_due = true;
                self.task = None;
            }
            (own.changes, own.copy_count) = (changes, *copy_count);
        }
        let due = self
            .followed
            .iter()
            .filter(|own| own.is_due && self.task.is_none());
        let due: Vec<_> = due
            .map(|own| (own.holder.clone(), open(&own.holder)))
            .collect();
        if due.is_empty() {
            return;
        }
        let files = workers.files();
        let look = move |(holder, held): (Holder, Option<Held>)| {
            let held = held.or_else(|| Held::read(files, &holder))?;
            Some(Look::take(files, holder, held))
        };
        self.task = Some(workers.start_after(TIME_TO_FINISH_WRITING, move |_| {
            Some(due.into_iter().filter_map(look).collect())
        }));
    }

    fn entry<'a>(followed: &'a mut Vec<Followed>, holder: &Holder) -> &'a mut Followed {
        let place = followed
            .iter()
            .position(|own| own.holder == *holder)
            .unwrap_or_else(|| {
                followed.push(Followed {
                    holder: holder.clone(),
                    copy_count: 0,
                    watcher: FileWatcher::default(),
                    watched: Vec::new(),
                    changes: 0,
                    is_due: false,
                    other_rooms: None,
                });
                followed.len() - 1
            });
        &mut followed[place]
    }

    /// The looks that have ended.
    pub fn take_looks(&mut self) -> Vec<Look> {
        if self.task.is_none() {
            return Vec::new();
        }
        let mut looks = Task::take(&mut self.task).unwrap_or_default();
        if self.task.is_some() {
            return looks;
        }
        for own in &mut self.followed {
            own.is_due = false;
            let Some(look) = looks.iter_mut().find(|look| look.holder == own.holder) else {
                continue;
            };
            // A file that was not watched yet may have changed since it was read.
            own.is_due = own.watched != look.to_watch;
            own.watched = std::mem::take(&mut look.to_watch);
            if let Some(known) = own.other_rooms.replace(look.other_rooms.clone()) {
                let new = look.other_rooms.difference(&known);
                look.new_rooms = new.map(|room| room.file.clone()).collect();
                look.new_rooms.dedup();
            }
        }
        looks
    }
}
