//! Opens any file that can become a level. The content decides the format.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::read::{self, Contents, Found, ImportSource};
use super::sources::{protect_art, protect_sources};
use hedgerow_core::analysis::RoomCount;
use hedgerow_core::level::{Level, Paint, PaintMap, Stencil};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{self, Error, Files, Guard, quoted};
use hedgerow_core::words::{count, listing};

/// The flags by which a user settles what a file leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    Layer,
    Level,
    Walls,
    Tunnels,
}

impl Flag {
    pub const ALL: [Flag; 4] = [Flag::Layer, Flag::Level, Flag::Walls, Flag::Tunnels];

    pub fn name(self) -> &'static str {
        match self {
            Flag::Layer => "layer",
            Flag::Level => "level",
            Flag::Walls => "walls",
            Flag::Tunnels => "tunnels",
        }
    }
}

/// What was given for each [`Flag`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub layers: Vec<String>,
    pub level: Option<String>,
    pub walls: Option<String>,
    pub tunnels: Option<String>,
}

impl Choices {
    pub fn has(&self, flag: Flag) -> bool {
        match flag {
            Flag::Layer => !self.layers.is_empty(),
            Flag::Level => self.level.is_some(),
            Flag::Walls => self.walls.is_some(),
            Flag::Tunnels => self.tunnels.is_some(),
        }
    }

    /// Gives a flag as the command line does: a layer is added, and anything else is replaced.
    pub fn give(&mut self, flag: Flag, value: String) {
        match flag {
            Flag::Layer => self.layers.push(value),
            Flag::Level => self.level = Some(value),
            Flag::Walls => self.walls = Some(value),
            Flag::Tunnels => self.tunnels = Some(value),
        }
    }
}

/// What a file leaves open: any one of the options, given for the flag, answers it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportQuestion {
    pub flag: Flag,
    /// Why the file alone is not enough.
    pub doubt: String,
    pub options: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Refusal {
    pub error: Error,
    pub question: Option<Box<ImportQuestion>>,
}

impl Refusal {
    pub fn in_file(self, path: &Path) -> Self {
        Self {
            error: self.error.in_file(path),
            ..self
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self {
            error,
            question: None,
        }
    }
}

pub enum Opened {
    Level(Level),
    /// One of our `json` or `ron` exports.
    Snapshot(Snapshot),
    /// Another tool's file.
    Foreign {
        level: Level,
        /// One line on how it was read.
        reading: String,
        /// The other files that it refers to, such as tilesets.
        parts: Vec<PathBuf>,
    },
}

impl Opened {
    /// The other files that another tool's file refers to.
    pub fn parts(&self) -> &[PathBuf] {
        match self {
            Opened::Foreign { parts, .. } => parts,
            Opened::Level(_) | Opened::Snapshot(_) => &[],
        }
    }

    /// Protects the file at `path`, which this was read from, and every other file that it draws on.
    pub fn protect(&self, files: &dyn Files, guard: &mut Guard, path: &Path) {
        guard.protect([path], "the file being read");
        let folder = store::folder_of(path);
        match self {
            Opened::Level(level) => protect_sources(files, guard, level, folder),
            Opened::Snapshot(snapshot) => protect_art(
                files,
                guard,
                snapshot.layout.marker_types(),
                &snapshot.looks.theme,
                folder,
            ),
            Opened::Foreign { parts, .. } => guard.protect(parts, "a part of the map being read"),
        }
    }

    /// The level and, unless the file was a level file, one line on how it was read.
    pub fn into_level(self) -> Result<(Level, Option<String>), Error> {
        let (level, reading) = match self {
            Opened::Level(level) => return Ok((level, None)),
            Opened::Foreign { level, reading, .. } => (level, reading),
            Opened::Snapshot(snapshot) => {
                let layout = &snapshot.layout;
                Stencil::unless_vast(layout.size(), layout.listed_count(), |cell| {
                    layout.node_at(cell).index()
                })
                .map_err(Error::new)?;
                let rooms = RoomCount::of(layout);
                let doors = count(layout.doors().len(), "door");
                (
                    snapshot.to_level(),
                    format!("{}, a Hedgerow export, {rooms}, {doors}", layout.size()),
                )
            }
        };
        level.validate().map_err(Error::new)?;
        Ok((level, Some(reading)))
    }
}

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

/// Each level of a file, or the one that `--level` names.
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
