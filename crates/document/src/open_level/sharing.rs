//! Handing a level to someone else as a link or a zip, and taking one in from a link. All of this runs on workers.

use std::path::{Path, PathBuf};

use super::file::{LevelFile, Loaded, rebased};
use super::open_run::{OpenRun, note_on_start};
use super::workspace::Workspace;
use crate::document::edits::naming::free_name;
use hedgerow_core::level::{Level, RunFloor};
use hedgerow_core::store::{self, Error, Files, Guard};
use hedgerow_formats::{Choices, Link, LinkView, Pack};

/// The run in view as it is now, saved or not.
pub struct Parcel {
    open: OpenRun,
    /// Where the level lies, or would lie.
    path: PathBuf,
    /// The names of the themes' tabs that have unsaved work, by their folders.
    unsaved: Vec<(PathBuf, String)>,
}

/// What a parcel was made into.
pub struct Packed<T> {
    pub result: T,
    /// A sentence for each thing that its sender should know.
    pub warnings: Vec<String>,
}

/// How some work of this file has ended.
pub enum Shared {
    Link(Result<Packed<Option<String>>, Error>),
    Zip(Result<Packed<PathBuf>, Error>),
    Opened(Result<(Box<Loaded>, LinkView), Error>),
}

impl<V: Default> Workspace<V> {
    pub fn parcel(&self) -> Parcel {
        let active = self.active();
        let file = active.open.file();
        // No floor that the level leads to has this ending, so none is taken for the level itself.
        let unnamed = || active.open.view().suggested_path(&file.base, ".untitled");
        let unsaved = self.tabs().iter().filter_map(|tab| {
            let theme = tab.open.open_theme().filter(|_| tab.open.is_unsaved())?;
            Some((self.files().resolved(theme.folder()), tab.open.name()))
        });
        Parcel {
            open: active.open.view().run(),
            path: file.path.clone().unwrap_or_else(unnamed),
            unsaved: unsaved.collect(),
        }
    }
}

impl Parcel {
    /// Gives the address of the level at a site, or none if that would be too long for a browser.
    pub fn link(
        &self,
        files: &dyn Files,
        site: &str,
        view: LinkView,
    ) -> Result<Packed<Option<String>>, Error> {
        let (pack, _, warnings) = self.pack(files)?;
        let files = pack.into_link_files();
        let depth = self.open.level.depth();
        let result = Link { files, depth, view }.address(site);
        Ok(Packed { result, warnings })
    }

    pub fn write_zip(&self, files: &dyn Files, path: PathBuf) -> Result<Packed<PathBuf>, Error> {
        let (pack, guard, warnings) = self.pack(files)?;
        store::replace_with_bytes(files, &path, &guard, &pack.into_zip()?)?;
        Ok(Packed {
            result: path,
            warnings,
        })
    }

    /// Also gives what protects the files that it is made from, and a sentence for each thing that its sender should know.
    fn pack(&self, files: &dyn Files) -> Result<(Pack, Guard, Vec<String>), Error> {
        let OpenRun { level, file, .. } = &self.open;
        if let Some(fault) = level.unresolved().into_iter().next() {
            return Err(Error::new(fault.cause));
        }
        let mut first = self.open.first_floor(files)?;
        let mut guard = self.open.guard(files, &first);
        guard.protect(&file.path, "the level's own file");
        let start = note_on_start(&first);
        let mut comments = None;
        if self.open.serves(files, &first) {
            let folder = store::folder_of(&self.path);
            let level = rebased(files, &first.level, &file.base, folder);
            first = RunFloor::first(files, level, Some(&self.path), folder)
                .holding(self.open.others.clone());
            comments = Some(file.comments.clone());
        }
        let pack = Pack::of(files, first, comments, &mut guard)?;
        let stale = self.unsaved.iter().filter(|(path, _)| pack.holds(path));
        let stale = stale.map(|(_, name)| format!("It has {name} as that was last saved."));
        let outside = pack.outside_note().map(|note| format!("It {note}."));
        let warnings = stale.chain(outside).chain(start).collect();
        Ok((pack, guard, warnings))
    }
}

/// Stores a link's files in a new folder within `folder`, and reads the level that it shows. A link that is refused stores nothing.
pub fn unpack_link(
    files: &dyn Files,
    address: &str,
    folder: &Path,
) -> Result<(Box<Loaded>, LinkView), Error> {
    let link = Link::parse(address)?;
    let level = Path::new(&link.files[0].0);
    let stem = level.file_stem().unwrap_or_default().to_string_lossy();
    let name = Some(stem.trim_matches('.'))
        .filter(|name| !name.is_empty())
        .unwrap_or("level");
    let is_taken = |name: &str| files.kind(&folder.join(name)).is_some();
    let home = folder.join(&*free_name(name, "-", is_taken));
    // The level is written last, so that a failure leaves none that lacks its art.
    for (name, bytes) in link.files.iter().rev() {
        let path = home.join(name);
        store::create_folder(files, store::folder_of(&path))?;
        store::replace_with_bytes(files, &path, Guard::NONE, bytes)?;
    }
    let first = home.join(level);
    let shown = later_file_for(files, &first, link.depth).unwrap_or(first);
    let mut loaded =
        LevelFile::open(files, &shown, &Choices::default()).map_err(|refusal| refusal.error)?;
    loaded.level = loaded.level.at_depth(link.depth);
    loaded.level.check_depth().map_err(Error::new)?;
    Ok((Box::new(loaded), link.view))
}

/// The file of the later level that serves a depth of the run which begins in `first`. A fault is told when its file is opened.
fn later_file_for(files: &dyn Files, first: &Path, depth: u32) -> Option<PathBuf> {
    let level = Level::load(files, first).ok()?;
    let first = RunFloor::first(files, level, Some(first), store::folder_of(first));
    first.later_level_for(files, depth).ok()??.place.file
}
