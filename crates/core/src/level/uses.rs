//! A level `uses` other level files, and built-in kits, for their prefabs, grounds and marker types.
//!
//! Resolving walks them depth first and gathers what they define into [`Used`], which the level then carries, so
//! that generation reads no file. It never fails: what cannot be read is noted, and the rest is gathered.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::file::located;
use super::merging::UsedKit;
use super::used::Gathered;
use super::{
    Fault, HeldLevels, Kit, KitFile, Level, NameKind, Rename, Renames, Text, Used, built_in,
    kit_renames, merging,
};
use crate::store;
use crate::store::{Error, Files, NoFiles, folder_of, quoted};

/// How many files may lie on the way from a level to a kit, that kit included.
pub const MAX_DEPTH: usize = 8;

impl Level {
    /// Reads a level file or the first level of a zip, and the kits that it uses.
    ///
    /// # Errors
    ///
    /// If the file or one of its kits cannot be read, is not a valid level, is of a newer format, or is past a limit.
    pub fn load(files: &dyn Files, path: impl AsRef<Path>) -> Result<Level, Error> {
        let path = &store::level_at(files, path.as_ref())?;
        Self::parse_at(files, &store::read_text(files, path)?, Some(path))
            .map_err(|error| error.in_file(path))
    }

    /// Reads the text of a level that lies in `file`, or nowhere, and refuses it unless its kits have all it names.
    pub fn parse_at(files: &dyn Files, text: &str, file: Option<&Path>) -> Result<Level, Error> {
        let level = Self::parse_unresolved(text)?;
        level
            .resolved(files, file, &HeldLevels::default())
            .map_err(|fault| located(fault, text))
    }

    /// Reads the level in a file and the kits that it uses, but for those that are held.
    pub fn load_among(files: &dyn Files, file: &Path, held: &HeldLevels) -> Result<Level, Error> {
        let level = match held.get(&files.resolved(file)) {
            Some(level) => level,
            None => store::read_plain_text(files, file)
                .and_then(|text| Self::parse_unresolved(&text))
                .map_err(|error| error.in_file(file))?,
        };
        level
            .resolved(files, Some(file), held)
            .map_err(|fault| fault.in_file(files, file))
    }

    fn resolved(
        mut self,
        files: &dyn Files,
        file: Option<&Path>,
        held: &HeldLevels,
    ) -> Result<Level, Fault> {
        if !self.settings.uses.is_empty() {
            self.resolve_uses(files, file, &|path| held.get(path));
        }
        match self.unresolved().into_iter().next() {
            Some(fault) => Err(fault),
            None => Ok(self),
        }
    }

    /// Whether `uses` has changed since it was resolved.
    pub fn needs_resolving(&self) -> bool {
        self.settings.uses != self.used.0.names
    }

    /// Reads what it uses, and follows what has been renamed there. `file` is where the level itself lies; without one, only built-in kits are found.
    ///
    /// `held` gives the level at a resolved path if it is held in memory, and is then asked in place of the disk.
    pub fn resolve_uses(
        &mut self,
        files: &dyn Files,
        file: Option<&Path>,
        held: &dyn Fn(&Path) -> Option<Level>,
    ) {
        let mut walk = KitResolver {
            files,
            held,
            way: Vec::from_iter(file.map(|file| files.resolved(file))),
            home: file.map(|file| folder_of(file).to_owned()),
            built_in: FxHashSet::default(),
            gathered: Gathered {
                names: self.settings.uses.clone(),
                ..Gathered::default()
            },
        };
        let folder = walk.home.clone();
        for (index, name) in self.settings.uses.iter().enumerate() {
            walk.visit(index, name, folder.as_deref());
        }
        let mut gathered = walk.gathered;
        gathered.renames = kit_renames::follow_renames(&mut gathered.sources, self);
        gathered.definitions = merging::definitions(&gathered.sources);
        let before = self.clone();
        gathered.renames.follow_in(self, &before);
        self.used = Used(Arc::new(gathered));
    }

    /// The names of its own definitions, as far as they decide which of its kits' renames it follows.
    pub fn names_against_renames(&self) -> BTreeSet<(NameKind, Text)> {
        if self
            .used
            .0
            .sources
            .iter()
            .all(|source| source.kit.renamed.is_empty())
        {
            return BTreeSet::new();
        }
        merging::own_names(&self.definitions)
    }

    /// The renames that lead back from those which its kits have undone since they were as `before` has them.
    pub fn renames_undone_since(&self, before: &Level) -> Renames {
        let (old, new) = (&before.used.0, &self.used.0);
        // A kit that is missing or no longer used has undone nothing, and nor has one that still lists the rename.
        if old.names != new.names || !new.failures.is_empty() {
            return Renames::default();
        }
        let listed = new
            .sources
            .iter()
            .flat_map(|source| source.kit.renamed.iter());
        let listed: Renames = listed.cloned().collect();
        let is_dropped = |rename: &Rename| listed.get(&rename.of, &rename.was) != Some(&rename.now);
        let dropped: Renames = old.renames.iter().filter(is_dropped).collect();
        dropped.undone(&Kit::of(before), &new.renames, &Kit::of(self))
    }

    /// Makes it use all that another level can, as if that were its one kit.
    pub fn use_kit_of(&mut self, other: &Level) {
        self.settings.uses = vec!["another level".into()];
        self.used = Used(Arc::new(Gathered {
            names: self.settings.uses.clone(),
            definitions: other.all_definitions(),
            ..Gathered::default()
        }));
    }

    /// The level with all that it uses as its own, and with prefabs that follow no source. It generates the same.
    pub fn packed(&self) -> Level {
        let mut packed = self.clone();
        packed.definitions = self.all_definitions();
        let prefabs = &mut packed.definitions.prefabs;
        prefabs.edit_where(
            |prefab| prefab.source.is_some(),
            |prefab| prefab.source = None,
        );
        packed.settings.uses.clear();
        packed.used = Used::default();
        packed
    }

    /// A packed level that names the built-in kits among `uses` again, in place of their definitions. It is None if that
    /// would change the order of the definitions, by which seeds draw.
    pub fn with_built_in_kits(&self, uses: &[Text]) -> Option<Level> {
        let mut short = self.clone();
        let kits = uses.iter().filter(|name| built_in::is_kit(name));
        short.settings.uses = kits.cloned().collect();
        short.resolve_uses(&NoFiles, None, &|_| None);
        short.definitions.remove(&short.used.0.definitions);
        (short.all_definitions() == self.definitions).then_some(short)
    }

    /// Makes the paths to its kits, pictures and next level, which lead from one folder, lead from another.
    pub fn rebase_files(&mut self, files: &dyn Files, from: &Path, to: &Path) {
        for name in &mut self.settings.uses {
            if !built_in::is_kit(name) {
                *name = Self::use_of(rebased(files, name, from, to));
            }
        }
        if let Some(next) = &mut self.settings.next {
            *next = rebased(files, next, from, to);
        }
        self.definitions
            .change_paths(|path| rebased(files, path, from, to));
    }

    /// How `uses` names the file at a path, which must not be taken for a built-in kit.
    pub fn use_of(path: Text) -> Text {
        if built_in::is_kit(&path) {
            return format!("./{path}").into();
        }
        path
    }
}

/// Text may use the built-in kits, but no file: it has no folder to find one from.
impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Level, Error> {
        Self::parse_at(&NoFiles, text, None)
    }
}

fn rebased(files: &dyn Files, path: &Text, from: &Path, to: &Path) -> Text {
    if Path::new(&**path).has_root() {
        return path.clone();
    }
    store::relative(files, &from.join(&**path), to).into()
}

struct KitResolver<'a> {
    files: &'a dyn Files,
    held: &'a dyn Fn(&Path) -> Option<Level>,
    /// The folder of the level that is being resolved.
    home: Option<PathBuf>,
    /// That level's file, and each kit on the way to the one that is being read.
    way: Vec<PathBuf>,
    /// The built-in kits that have been met.
    built_in: FxHashSet<String>,
    gathered: Gathered,
}

impl KitResolver<'_> {
    /// Gathers a kit that a file in `folder` names. `origin` is the place in the level's own `uses` that led here.
    /// Returns the kit's place among the sources, if it is a file that could be read.
    fn visit(&mut self, origin: usize, name: &str, folder: Option<&Path>) -> Option<usize> {
        self.gather(origin, name, folder).unwrap_or_else(|cause| {
            let failure = format!("cannot use the kit {}: {cause}", quoted(name));
            self.gathered.failures.push((origin, failure));
            None
        })
    }

    fn gather(
        &mut self,
        origin: usize,
        name: &str,
        folder: Option<&Path>,
    ) -> Result<Option<usize>, Error> {
        if let Some(kit) = built_in::kit(name) {
            if self.built_in.insert(name.to_owned()) {
                self.add_source(kit, None);
            }
            return Ok(None);
        }
        let (Some(folder), Some(home)) = (folder, &self.home) else {
            return Err(Error::new(
                "it is a file, and this level has no folder to find it from; load the level from a file, or \
                 pack it with `hedgerow pack`",
            ));
        };
        let files = self.files;
        let path = folder.join(name);
        let file = files.resolved(&path);
        if let Some(start) = self.way.iter().position(|earlier| *earlier == file) {
            let circle = self.way[start..].iter().chain([&file]);
            let names: Vec<String> = circle
                .map(|file| store::relative(files, file, home))
                .collect();
            return Err(Error::new(format!(
                "kits use each other in a circle: {}",
                names.join(" uses ")
            )));
        }
        if self.way.len() > MAX_DEPTH {
            return Err(Error::new(format!(
                "kits use each other deeper than the limit of {MAX_DEPTH} files"
            )));
        }
        if self.gathered.files.contains(&file) {
            let mut sources = self.gathered.sources.iter();
            return Ok(sources.position(|source| source.file.as_ref() == Some(&file)));
        }
        self.gathered.files.push(file.clone());
        let mut kit = match (self.held)(&file) {
            Some(level) => level.into(),
            None => read_kit(files, &path).map_err(|error| error.in_file(&path))?,
        };
        kit.definitions
            .change_paths(|path| rebased(files, path, folder_of(&file), home));
        let place = self.add_source(&kit, Some(file.clone()));

        self.way.push(file.clone());
        for name in &kit.uses {
            if let Some(used) = self.visit(origin, name, Some(folder_of(&file))) {
                let beyond = self.gathered.sources[used].uses.clone();
                let uses = &mut self.gathered.sources[place].uses;
                uses.insert(used);
                uses.extend(beyond);
            }
        }
        self.way.pop();
        Ok(Some(place))
    }

    fn add_source(&mut self, kit: &KitFile, file: Option<PathBuf>) -> usize {
        self.gathered.sources.push(UsedKit {
            file,
            kit: kit.clone(),
            uses: BTreeSet::new(),
        });
        self.gathered.sources.len() - 1
    }
}

fn read_kit(files: &dyn Files, path: &Path) -> Result<KitFile, Error> {
    KitFile::parse(&store::read_plain_text(files, path)?)
}
