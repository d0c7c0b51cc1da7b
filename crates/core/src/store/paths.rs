//! Paths as they are compared, and as they are written into files.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// The folder that a file is in, which for a bare name is the current one.
pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// An absolute path without links or `..`, as far as it exists.
pub fn resolved(path: &Path) -> PathBuf {
    match (dunce::canonicalize(path), path.file_name()) {
        (Ok(resolved), _) => resolved,
        (Err(_), Some(name)) => resolved(folder_of(path)).join(name),
        (Err(_), None) => path.to_owned(),
    }
}

/// The way from `folder` to `path`, with forward slashes on every system.
pub fn relative(path: &Path, folder: &Path) -> String {
    let path = resolved(path);
    let way = pathdiff::diff_paths(&path, resolved(folder)).unwrap_or(path);
    if way.as_os_str().is_empty() {
        return ".".to_owned();
    }
    way.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
