use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{Crew, Latest, Watched};
use crate::store::Error;
use crate::theme::{Source, Theme};

/// Time for a paint program to finish writing.
const SETTLING: Duration = Duration::from_millis(60);

type Loaded = (Result<Arc<Theme>, Error>, Vec<PathBuf>);

/// The theme in use. It follows its files, and stays as it was while they are missing or half written.
pub struct Themes {
    pub theme: Arc<Theme>,
    /// Why the theme that the level names is not the one in use.
    pub fault: Option<Error>,
    loaded: Latest<(Source, u64), Loaded>,
    watched: Watched,
}

impl Default for Themes {
    fn default() -> Self {
        Self {
            theme: Theme::built_in(0),
            fault: None,
            loaded: Latest::default(),
            watched: Watched::default(),
        }
    }
}

impl Themes {
    pub fn follow(&mut self, crew: &Crew, source: Source) {
        if let Source::BuiltIn(index) = source {
            self.watched.follow(crew, &[]);
            self.loaded.clear();
            (self.theme, self.fault) = (Theme::built_in(index), None);
            return;
        }
        let known = self
            .loaded
            .newest()
            .map_or(&[][..], |(_, (_, files))| files);
        let key = (source, self.watched.follow(crew, known));
        self.loaded.want(crew, key.clone(), |(source, _), job| {
            job.hesitate(SETTLING)
                .map(|()| (source.load(), source.files()))
        });
        if let Some((loaded, files)) = self.loaded.get(&key) {
            self.watched.follow(crew, files);
            self.fault = loaded
                .as_ref()
                .map(|theme| self.theme = theme.clone())
                .err()
                .cloned();
        }
    }
}
