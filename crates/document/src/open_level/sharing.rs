//! Handing a level to someone else as a link or a zip, and taking one in from a link. All of this runs on workers.

use std::path::{Path, PathBuf};

use super::file::{LevelFile, Loaded, rebased};
use super::workspace::Workspace;
use crate::document::edits::naming::free_name;
use hedgerow_core::level::Level;
use hedgerow_core::store::{self, Error, Files, Guard};
use hedgerow_formats::{Choices, Link, LinkView, Pack};

/// The level in view as it is now, saved or not.
pub struct Parcel {
    level: Level,
    file: LevelFile,
    /// Where the level lies, or would lie.
    path: PathBuf,
    /// The names of the tabs with unsaved work, by their files or their themes' folders.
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
        let file = active.open.file().clone();
        // No floor that the level leads to has this ending, so none is taken for the level itself.
        let unnamed = || active.open.view().suggested_path(&file.base, ".untitled");
        let others = self
            .tabs()
            .iter()
            .filter(|tab| tab.id != active.id && tab.open.is_unsaved());
        let unsaved = others.filter_map(|tab| {
            let path = match tab.open.open_theme() {
                Some(theme) => theme.folder(),
                None => tab.open.file().path.as_deref()?,
            };
            Some((self.files().resolved(path), tab.open.name()))
        });
        Parcel {
            level: active.open.level().clone(),
            path: file.path.clone().unwrap_or_else(unnamed),
            unsaved: unsaved.collect(),
            file,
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
        let (pack, warnings) = self.pack(files, &mut Guard::default())?;
        let files = pack.into_link_files();
        let depth = self.level.depth();
        let result = Link { files, depth, view }.address(site);
        Ok(Packed { result, warnings })
    }

    pub fn write_zip(&self, files: &dyn Files, path: PathBuf) -> Result<Packed<PathBuf>, Error> {
        let mut guard = self.file.guard(files, &self.level);
        guard.protect(&self.file.path, "the level's own file");
        let (pack, warnings) = self.pack(files, &mut guard)?;
        store::replace_with_bytes(files, &path, &guard, &pack.into_zip()?)?;
        Ok(Packed {
            result: path,
            warnings,
        })
    }

    fn pack(&self, files: &dyn Files, guard: &mut Guard) -> Result<(Pack, Vec<String>), Error> {
        if let Some(fault) = self.level.unresolved().into_iter().next() {
            return Err(Error::new(fault.cause));
        }
        let level = rebased(
            files,
            &self.level,
            &self.file.base,
            store::folder_of(&self.path),
        );
        let pack = Pack::of(files, level, self.file.comments.clone(), &self.path, guard)?;
        let stale = self.unsaved.iter().filter(|(path, _)| pack.holds(path));
        let stale = stale.map(|(_, name)| format!("It has {name} as that was last saved."));
        let outside = pack.outside_note().map(|note| format!("It {note}."));
        let warnings = stale.chain(outside).collect();
        Ok((pack, warnings))
    }
}

/// Stores a link's files in a new folder within `folder`, and reads its level. A link that is refused stores nothing.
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
    let mut loaded = LevelFile::open(files, &home.join(level), &Choices::default())
        .map_err(|refusal| refusal.error)?;
    loaded.level = loaded.level.at_depth(link.depth);
    loaded.level.check_depth().map_err(Error::new)?;
    Ok((Box::new(loaded), link.view))
}
