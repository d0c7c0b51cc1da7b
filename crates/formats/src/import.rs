//! Opens any file that can become a level. The content decides the format.

use std::cell::RefCell;
use std::path::Path;

use super::read::{self, Contents, ImportSource};
use super::{Choices, Found, Opened, Refusal};
use hedgerow_core::level::{Paint, PaintMap};
use hedgerow_core::store::{self, Error, Files, quoted};
use hedgerow_core::words::{count, listing};

/// The paths in the level, such as those of an imported map's tilesets, lead from the folder of `path`.
pub fn open(files: &dyn Files, path: &Path, choices: &Choices) -> Result<Opened, Refusal> {
    open_text(files, &store::read_text(files, path)?, path, choices)
        .map_err(|refusal| refusal.in_file(path))
}

/// `path` gives the extension's hint, the level's name, and the folder of the files that this one refers to.
pub fn open_text(
    files: &dyn Files,
    text: &str,
    path: &Path,
    choices: &Choices,
) -> Result<Opened, Refusal> {
    let source = ImportSource::new(files, text, path, choices);
    let opened = read::one(source)?;
    match &opened {
        Opened::Foreign { level, reading, .. }
            if level.layers.paint == PaintMap::filled(level.size(), Paint::Wall) =>
        {
            Err(no_floor(source, reading).into())
        }
        _ => Ok(opened),
    }
}

/// A map of nothing but wall has been misread. The error lists what there is to choose from.
fn no_floor(source: ImportSource, reading: &str) -> Error {
    let contents = list_contents(source);
    let mut cause = format!("read like this, the map has no floor: {reading}");
    if !contents.values.is_empty() {
        let describe =
            |value: &read::Value| format!("{} ({})", value.key, count(value.count, "cell"));
        let values = listing(contents.values.iter().map(describe));
        cause += &format!(". It has {values}; pass those that are wall with --walls");
    }
    if contents.layers.len() > 1 {
        let layers = listing(contents.layers.iter().map(|layer| quoted(&layer.key)));
        cause += &format!(". Its layers, for --layer, are {layers}");
    }
    Error::new(cause)
}

/// Each level of a file, or the one that `--level` names. Only tests call this.
pub fn open_each(files: &dyn Files, path: &Path, choices: &Choices) -> Result<Vec<Found>, Refusal> {
    let text = store::read_text(files, path)?;
    let source = ImportSource {
        wants_each_level: true,
        ..ImportSource::new(files, &text, path, choices)
    };
    read::any(source).map_err(|refusal| refusal.in_file(path))
}

/// What there is to choose from, as far as the file can be read with these choices.
pub fn contents_of(files: &dyn Files, path: &Path, choices: &Choices) -> Contents {
    match store::read_text(files, path) {
        Ok(text) => list_contents(ImportSource::new(files, &text, path, choices)),
        Err(_) => Contents::default(),
    }
}

fn list_contents(source: ImportSource) -> Contents {
    let contents = RefCell::default();
    // A file that is refused has listed what it asks about.
    let _ = read::any(ImportSource {
        contents: Some(&contents),
        ..source
    });
    contents.into_inner()
}
