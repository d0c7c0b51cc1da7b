//! Stored files on their way to the user's own computer: one as it is, and several as a zip.

use std::io::{self, Cursor};
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::tree::{OWN_FOLDER, ROOT, common_folder, files_under};
use crate::live::{Job, Task, Workers};
use hedgerow_core::store::{self, Error, Files, Schedule};

/// Where a zip of everything has the recovery copies. It is as deep as their own folder, so the paths in them hold.
const UNSAVED_FOLDER: &str = "unsaved-work/levels";

#[derive(Debug, PartialEq)]
pub struct Download {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub type Downloading = Task<Result<Download, Error>>;

/// Gets some files or folders ready. A zip is named after the first, and begins at the folder that holds them all.
pub fn start_download(workers: &Workers, paths: &[PathBuf]) -> Downloading {
    let files = workers.files();
    let paths: Vec<PathBuf> = paths.iter().map(|path| files.resolved(path)).collect();
    let first = paths.first().cloned().unwrap_or_default();
    if paths.len() == 1 && !files.is_folder(&first) {
        return workers.start(move |_| {
            let name = first.file_name().unwrap_or_default().display().to_string();
            let mut bytes = Vec::new();
            Some(copy(files, &first, &mut bytes).map(|()| Download { name, bytes }))
        });
    }
    let top = common_folder(&paths);
    let entries = paths.iter().flat_map(|path| files_under(files, path));
    let entries = entries.map(|path| (store::relative(files, &path, top), path));
    let stem = first.file_stem().unwrap_or_default().display();
    start_zip(workers, format!("{stem}.zip"), entries.collect())
}

/// Gets a zip ready of all the user's files, with the copies of unsaved work that lie in `recovery`.
pub fn start_download_of_all(workers: &Workers, recovery: &Path) -> Downloading {
    let (files, root) = (workers.files(), Path::new(ROOT));
    let mut entries = Vec::new();
    for path in files_under(files, root) {
        if !path.starts_with(OWN_FOLDER) {
            entries.push((store::relative(files, &path, root), path));
        } else if path.starts_with(recovery) && path.extension().is_some_and(|it| it == "ron") {
            let name = store::relative(files, &path, recovery);
            entries.push((format!("{UNSAVED_FOLDER}/{name}"), path));
        }
    }
    start_zip(workers, "hedgerow-files.zip".to_owned(), entries)
}

/// The files that an export has written, if it began at a date: maps, tilesets and pictures, in whatever folders. What
/// else is written meanwhile is a level, a kit or a theme's rules, which no export writes.
pub fn exported_since(files: &dyn Files, date: SystemTime) -> Vec<PathBuf> {
    let mut found = files_under(files, Path::new(ROOT));
    found.retain(|path| {
        let is_saved =
            path.starts_with(OWN_FOLDER) || path.extension().is_some_and(|it| it == "ron");
        !is_saved && files.modified(path).is_ok_and(|modified| modified >= date)
    });
    found
}

/// An export may be larger than any file that Hedgerow reads, so this has no limit of its own.
fn copy(files: &dyn Files, path: &Path, out: &mut impl io::Write) -> Result<(), Error> {
    let copied = files
        .open(path)
        .and_then(|mut file| io::copy(&mut file.content, out));
    copied
        .map(drop)
        .map_err(|error| store::refused("read it", path, &error))
}

/// Each slice adds one file.
fn start_zip(workers: &Workers, name: String, entries: Vec<(String, PathBuf)>) -> Downloading {
    let files = workers.files();
    let mut entries = entries.into_iter();
    let mut zip = Some(ZipWriter::new(Cursor::new(Vec::new())));
    workers.start_slices(Schedule::NOW, move |_: &Job<_>| {
        let (Some((entry, path)), Some(writer)) = (entries.next(), &mut zip) else {
            return Break(zip.take().map(|zip| {
                let bytes = zip.finish().map_err(Error::new)?.into_inner();
                let name = name.clone();
                Ok(Download { name, bytes })
            }));
        };
        let begun = writer.start_file(entry, SimpleFileOptions::default());
        match begun
            .map_err(Error::new)
            .and_then(|()| copy(files, &path, writer))
        {
            Ok(()) => Continue(()),
            Err(error) => Break(Some(Err(error.in_file(&path)))),
        }
    })
}
