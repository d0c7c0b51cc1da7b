use std::path::{Component, Path, PathBuf};

/// The folder that a file is in, which for a bare name is the current one.
pub fn folder_of(file: &Path) -> &Path {
    file.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// An absolute path without links or `..`, as far as it exists.
pub fn resolved(path: &Path) -> PathBuf {
    path.canonicalize()
        .unwrap_or_else(|_| match path.file_name() {
            Some(name) => resolved(folder_of(path)).join(name),
            None => path.to_owned(),
        })
}

/// The way from `folder` to `path`, with forward slashes on every system.
pub fn relative(path: &Path, folder: &Path) -> String {
    let (path, folder) = (resolved(path), resolved(folder));
    let shared = path
        .components()
        .zip(folder.components())
        .take_while(|(a, b)| a == b)
        .count();
    if shared == 0 {
        return path.to_string_lossy().into_owned();
    }
    let way = folder
        .components()
        .skip(shared)
        .map(|_| Component::ParentDir)
        .chain(path.components().skip(shared));
    let way: Vec<_> = way.map(|part| part.as_os_str().to_string_lossy()).collect();
    if way.is_empty() {
        ".".to_owned()
    } else {
        way.join("/")
    }
}
