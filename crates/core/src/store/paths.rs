//! Paths as they are compared, as people type them, and as they are written into files.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use serde::{Deserialize, Deserializer};

use super::Files;

/// The folder that a file is in, which for a bare name is the current one.
pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Whether a path has one of some extensions, in upper or lower case. They are given without their dots.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let Some(own) = path.extension() else {
        return false;
    };
    extensions
        .iter()
        .any(|known| own.eq_ignore_ascii_case(known))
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

/// A path from a file, which may have been typed as Windows spells it.
///
/// Between quotes, the back-slash of `themes\tower` has become a tab together with the letter after it. Nobody means a tab
/// there, so the letter is given back.
pub fn with_slashes(path: &str) -> String {
    let mut plain = String::with_capacity(path.len());
    for letter in path.chars() {
        match letter {
            '\\' => plain.push('/'),
            '\0' => plain.push_str("/0"),
            '\u{8}' => plain.push_str("/b"),
            '\u{c}' => plain.push_str("/f"),
            '\n' => plain.push_str("/n"),
            '\r' => plain.push_str("/r"),
            '\t' => plain.push_str("/t"),
            _ => plain.push(letter),
        }
    }
    plain
}

/// A path as it was typed. Its back-slashes part folders, unless a file really has them in its name.
pub fn typed_path(files: &dyn Files, typed: PathBuf) -> PathBuf {
    match typed.to_str() {
        Some(text) if !cfg!(windows) && text.contains('\\') && files.kind(&typed).is_none() => {
            text.replace('\\', "/").into()
        }
        _ => typed,
    }
}

/// Reads a field that holds a path.
pub fn read_path<'de, D: Deserializer<'de>, T: From<String>>(from: D) -> Result<T, D::Error> {
    Ok(with_slashes(&String::deserialize(from)?).into())
}

/// Reads a field that may hold a path.
pub fn read_optional_path<'de, D: Deserializer<'de>, T: From<String>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    let path = Option::<String>::deserialize(from)?;
    Ok(path.map(|path| with_slashes(&path).into()))
}
