//! Reads the files that copies are made from: their digests, and the flags that they were read with.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::Choices;
use hedgerow_core::level::{Digest, Source, Text};
use hedgerow_core::store::{self, Files};

/// The files round one folder, each read once. A file is digested before it is imported, so a change between the two is
/// noticed the next time.
pub struct SourceFiles<'a> {
    pub files: &'a dyn Files,
    /// Where paths lead from.
    pub folder: &'a Path,
    /// None for a file that cannot be read.
    digests: FxHashMap<Text, Option<Digest>>,
}

impl<'a> SourceFiles<'a> {
    pub fn new(files: &'a dyn Files, folder: &'a Path) -> Self {
        Self {
            files,
            folder,
            digests: FxHashMap::default(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn name_of(&self, path: &Path) -> Text {
        store::relative(self.files, path, self.folder).into()
    }

    pub fn is_missing(&self, name: &str) -> bool {
        !store::exists(self.files, &self.path(name))
    }

    /// A file's digest is made from its decoded text, so other line ends are no change.
    pub fn digest(&mut self, name: &Text) -> Option<Digest> {
        *self.digests.entry(name.clone()).or_insert_with(|| {
            let text = store::read_plain_text(self.files, &self.folder.join(&**name));
            Some(Digest::of(&text.ok()?))
        })
    }

    /// What a source's `hash` is while it is up to date.
    pub fn hash<G>(&mut self, source: &Source<G>) -> Digest {
        let digests = source
            .paths()
            .map(|name| self.digest(name).unwrap_or_default());
        digests.fold(Digest::default(), Digest::then)
    }

    /// The record of a file that has been read with some choices, and with some other files.
    pub fn source<G>(
        &mut self,
        file: Text,
        choices: &Choices,
        parts: &[PathBuf],
        gave: G,
    ) -> Source<G> {
        let mut parts: Vec<Text> = parts
            .iter()
            .filter(|path| !store::has_extension(path, &["png"]))
            .map(|path| self.name_of(path))
            .collect();
        parts.sort();
        parts.dedup();
        let mut source = Source {
            file,
            level: choices.level.as_deref().map(Text::from),
            layers: choices
                .layers
                .iter()
                .map(|name| name.as_str().into())
                .collect(),
            walls: choices.walls.as_deref().map(Text::from),
            tunnels: choices.tunnels.as_deref().map(Text::from),
            doors: choices.doors.as_deref().map(Text::from),
            no_art: choices.no_art,
            parts,
            hash: Digest::default(),
            gave,
        };
        source.hash = self.hash(&source);
        source
    }
}

/// How a source was read.
pub fn choices_of<G>(source: &Source<G>) -> Choices {
    let owned = |text: &Option<Text>| text.as_deref().map(str::to_owned);
    Choices {
        layers: source.layers.iter().map(Text::to_string).collect(),
        level: owned(&source.level),
        walls: owned(&source.walls),
        tunnels: owned(&source.tunnels),
        doors: owned(&source.doors),
        no_art: source.no_art,
    }
}
