//! The theme in use, with the level's tilesets and the pictures of its marker types, which follows their files.
//!
//! A theme's files are known only once it has been read, so each load says what to watch next. While they are missing
//! or half written, the last good theme stays.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{FileWatcher, Latest, Workers};
use hedgerow_art::theme::{Cutout, LevelTilesets, Theme, ThemeSource};
use hedgerow_core::store::{Error, Files};

/// Time for a paint program to finish writing.
const SETTLING: Duration = Duration::from_millis(60);

struct Loaded {
    theme: Option<Arc<Theme>>,
    fault: Option<Error>,
    paths: Vec<PathBuf>,
}

impl Loaded {
    fn read(
        files: &dyn Files,
        source: &ThemeSource,
        cutouts: &[Cutout],
        tilesets: &LevelTilesets,
    ) -> Self {
        let (theme, fault) = match source.load(files) {
            Ok(theme) => {
                let (theme, of_tilesets) = theme.with_tilesets(files, tilesets);
                let (theme, of_markers) = theme.with_pictures(files, cutouts);
                (Some(theme), of_tilesets.or(of_markers))
            }
            Err(error) => (None, Some(error)),
        };
        let mut paths = source.paths(files);
        paths.extend(cutouts.iter().map(|cutout| cutout.file.clone()));
        paths.extend(tilesets.picture_paths());
        paths.sort();
        paths.dedup();
        Self {
            theme,
            fault,
            paths,
        }
    }
}

pub struct Themes {
    pub theme: Arc<Theme>,
    /// Why the theme that the level names is not the one in use, or lacks a picture.
    pub fault: Option<Error>,
    /// The key includes the count of changes to the files, so that a change loads the theme again.
    loaded: Latest<(ThemeSource, Vec<Cutout>, LevelTilesets, u64), Loaded>,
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
    pub fn follow(
        &mut self,
        workers: &Workers,
        source: ThemeSource,
        cutouts: Vec<Cutout>,
        tilesets: LevelTilesets,
    ) {
        if let ThemeSource::BuiltIn(index) = source
            && cutouts.is_empty()
            && tilesets.tilesets.is_empty()
        {
            self.watcher.follow(workers, &[]);
            self.loaded.clear();
            self.theme = Theme::built_in(index);
            self.fault = None;
            return;
        }
        let known_files = match self.loaded.newest() {
            Some((_, loaded)) => loaded.paths.as_slice(),
            None => &[],
        };
        let changes = self.watcher.follow(workers, known_files);
        let files = workers.files();
        let key = (source, cutouts, tilesets, changes);
        self.loaded.want_after(
            workers,
            SETTLING,
            key.clone(),
            move |(source, cutouts, tilesets, _), _| {
                Some(Loaded::read(files, source, cutouts, tilesets))
            },
        );
        let Some(loaded) = self.loaded.get(&key) else {
            return;
        };
        self.watcher.follow(workers, &loaded.paths);
        if let Some(theme) = &loaded.theme {
            self.theme = theme.clone();
        }
        self.fault = loaded.fault.clone();
    }
}
