//! A zip is read as if it were a folder: `run.zip/themes/moor/sheet.png` is a file in it.
//!
//! So the paths in a packed level lead where they should, and nothing is ever unpacked to the disk.

use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::files::Content;
use super::{Error, Files, has_extension, refused};

pub fn has_zip_extension(path: &Path) -> bool {
    has_extension(path, &["zip"])
}

fn is_archive(files: &dyn Files, path: &Path) -> bool {
    has_zip_extension(path) && files.is_file(path)
}

/// The zip that a path leads into, if any.
pub fn archive_of<'a>(files: &dyn Files, path: &'a Path) -> Option<&'a Path> {
    path.ancestors()
        .skip(1)
        .find(|folder| is_archive(files, folder))
}

/// The level that a path means. For a zip that is the first `.ron` file of those nearest its top.
pub fn level_at(files: &dyn Files, path: &Path) -> Result<PathBuf, Error> {
    if !is_archive(files, path) {
        return Ok(path.to_owned());
    }
    let archive = open(files, path).map_err(|error| refused("read it", path, &error))?;
    let names = archive.file_names().flatten();
    let names = names.filter_map(|name| inside(Path::new(&*name)));
    let levels = names.filter(|name| has_extension(Path::new(name), &["ron"]));
    match levels.min_by_key(|name| name.matches('/').count()) {
        Some(name) => Ok(path.join(name)),
        None => Err(Error::new("this zip holds no level file").in_file(path)),
    }
}

/// Hands `read` the file that `path` leads to in `archive`, with the length that the zip claims for it.
pub(super) fn read_entry<T>(
    files: &dyn Files,
    archive: &Path,
    path: &Path,
    read: fn(&mut dyn Read, u64) -> io::Result<T>,
) -> io::Result<T> {
    let missing = || io::Error::new(io::ErrorKind::NotFound, "the zip has no such file");
    let name = path
        .strip_prefix(archive)
        .ok()
        .and_then(inside)
        .ok_or_else(missing)?;
    let mut archive = open(files, archive)?;
    let index = archive.index_for_name(&name).ok_or_else(missing)?;
    let mut entry = archive.by_index(index)?;
    let length = entry.size();
    read(&mut entry, length)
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

fn open(files: &dyn Files, archive: &Path) -> io::Result<ZipArchive<BufReader<Box<dyn Content>>>> {
    Ok(ZipArchive::new(BufReader::new(
        files.open(archive)?.content,
    ))?)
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
