//! A zip is read as if it were a folder: `run.zip/themes/moor/sheet.png` is a file in it.
//!
//! So the paths in a packed level lead where they should, and nothing is ever unpacked to the disk.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Write};
use std::path::{Component, Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::read::read_within_limit;
use super::{Error, refused};

pub fn has_zip_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

fn is_archive(path: &Path) -> bool {
    has_zip_extension(path) && path.is_file()
}

/// The zip that a path leads into, if any.
pub fn archive_of(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|folder| is_archive(folder))
}

/// The level that a path means. For a zip that is the first `.ron` file of those nearest its top.
pub fn level_at(path: &Path) -> Result<PathBuf, Error> {
    if !is_archive(path) {
        return Ok(path.to_owned());
    }
    let archive = open(path).map_err(|error| refused("read it", path, &error))?;
    let names = archive.file_names().flatten();
    let levels = names.filter(|name| name.ends_with(".ron"));
    let levels = levels.filter_map(|name| inside(Path::new(&*name)));
    match levels.min_by_key(|name| name.matches('/').count()) {
        Some(name) => Ok(path.join(name)),
        None => Err(Error::new("this zip holds no level file").in_file(path)),
    }
}

/// `path` leads into `archive`.
pub(super) fn read_entry(archive: &Path, path: &Path) -> io::Result<Vec<u8>> {
    let missing = || io::Error::new(io::ErrorKind::NotFound, "the zip has no such file");
    let name = entry_name(archive, path).ok_or_else(missing)?;
    let mut archive = open(archive)?;
    let index = archive.index_for_name(&name).ok_or_else(missing)?;
    let entry = archive.by_index(index)?;
    let length = entry.size();
    read_within_limit(entry, length)
}

pub(super) fn has_entry(archive: &Path, path: &Path) -> bool {
    let Some(name) = entry_name(archive, path) else {
        return false;
    };
    open(archive).is_ok_and(|archive| archive.index_for_name(&name).is_some())
}

/// The bytes of a zip of named files. The same files always give the same bytes.
pub fn zipped(files: &[(String, Vec<u8>)]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn open(archive: &Path) -> io::Result<ZipArchive<BufReader<File>>> {
    Ok(ZipArchive::new(BufReader::new(File::open(archive)?))?)
}

fn entry_name(archive: &Path, path: &Path) -> Option<String> {
    inside(path.strip_prefix(archive).ok()?)
}

/// A relative path as a zip spells it. None if it leads out of the folder that it starts in.
pub fn inside(path: &Path) -> Option<String> {
    let mut parts = Vec::new();
    for component in path.components() {
        match component {
            Component::Normal(part) => parts.push(part.to_str()?),
            Component::CurDir => {}
            Component::ParentDir => {
                parts.pop()?;
            }
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(parts.join("/"))
}
