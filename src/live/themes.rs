//! The theme in use, which follows its files.
//!
//! A theme's files are known only once it has been read, so each load says what to watch next. While they are missing
//! or half written, the last good theme stays.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{FileWatcher, Latest, Workers};
use crate::store::Error;
use crate::theme::{Source, Theme};

/// Time for a paint program to finish writing.
const SETTLING: Duration = Duration::from_millis(60);

struct Loaded {
    theme: Result<Arc<Theme>, Error>,
    files: Vec<PathBuf>,
}

pub struct Themes {
    pub theme: Arc<Theme>,
    /// Why the theme that the level names is not the one in use.
    pub fault: Option<Error>,
    /// Its key has the count of changes to the files.
    loaded: Latest<(Source, u64), Loaded>,
    watcher: FileWatcher,
}

impl Default for Themes {
    fn default() -> Self {
        Self {
            theme: Theme::built_in(0),
            fault: None,
            loaded: Latest::default(),
            watcher: FileWatcher::default(),
        }
    }
}

impl Themes {
    pub fn follow(&mut self, workers: &Workers, source: Source) {
        if let Source::BuiltIn(index) = source {
            self.watcher.follow(workers, &[]);
            self.loaded.clear();
            self.theme = Theme::built_in(index);
            self.fault = None;
            return;
        }
        let known_files = match self.loaded.newest() {
            Some((_, loaded)) => loaded.files.as_slice(),
            None => &[],
        };
        let changes = self.watcher.follow(workers, known_files);
        let key = (source, changes);
        self.loaded.want(workers, key.clone(), |(source, _), job| {
            job.hesitate(SETTLING)?;
            Some(Loaded {
                theme: source.load(),
                files: source.files(),
            })
        });
        let Some(loaded) = self.loaded.get(&key) else {
            return;
        };
        self.watcher.follow(workers, &loaded.files);
        match &loaded.theme {
            Ok(theme) => {
                self.theme = theme.clone();
                self.fault = None;
            }
            Err(error) => self.fault = Some(error.clone()),
        }
    }
}
