//! Paths as they are compared, and as they are written into files.

use std::path::{MAIN_SEPARATOR, Path};

use super::Files;

/// The folder that a file is in, which for a bare name is the current one.
pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// The way from `folder` to `path`, with forward slashes on every system.
pub fn relative(files: &dyn Files, path: &Path, folder: &Path) -> String {
    let path = files.resolved(path);
    let way = pathdiff::diff_paths(&path, files.resolved(folder)).unwrap_or(path);
    if way.as_os_str().is_empty() {
        return ".".to_owned();
    }
    way.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
