//! Opens any file that can become a level. The content decides the format.

use std::cell::RefCell;
use std::path::Path;

use super::read::{self, Contents, Found, ImportSource};
use crate::analysis::RoomCount;
use crate::baked::Baked;
use crate::level::{Level, Stencil};
use crate::store::{self, Error};
use crate::words::count;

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
    Baked(Baked),
    /// Another tool's file, with one line on how it was read.
    Foreign(Level, String),
}

impl Opened {
    /// The level and, unless the file was a level file, one line on how it was read.
    pub fn into_level(self) -> Result<(Level, Option<String>), Error> {
        let (level, reading) = match self {
            Opened::Level(level) => return Ok((level, None)),
            Opened::Foreign(level, reading) => (level, reading),
            Opened::Baked(baked) => {
                let layout = &baked.layout;
                Stencil::unless_vast(layout.size(), layout.listed_count(), |cell| {
                    layout.node_at(cell).index()
                })
                .map_err(Error::new)?;
                let rooms = RoomCount::of(layout);
                let doors = count(layout.doors().len(), "door");
                (
                    baked.to_level(),
                    format!("{}, a Hedgerow export, {rooms}, {doors}", layout.size()),
                )
            }
        };
        level.validate().map_err(Error::new)?;
        Ok((level, Some(reading)))
    }
}

pub fn open(path: &Path, choices: &Choices) -> Result<Opened, Refusal> {
    open_text(&store::read_text(path)?, path, choices).map_err(|refusal| refusal.in_file(path))
}

/// `path` gives the extension's hint, the level's name, and the folder of the files that this one refers to.
pub fn open_text(text: &str, path: &Path, choices: &Choices) -> Result<Opened, Refusal> {
    let mut levels = read::any(ImportSource::new(text, path, choices))?;
    Ok(levels.swap_remove(0).opened)
}

/// Each level of a file, or the one that `--level` names.
pub fn open_each(path: &Path, choices: &Choices) -> Result<Vec<Found>, Refusal> {
    let text = store::read_text(path)?;
    let source = ImportSource {
        wants_each_level: true,
        ..ImportSource::new(&text, path, choices)
    };
    read::any(source).map_err(|refusal| refusal.in_file(path))
}

/// What there is to choose from, as far as the file can be read with these choices.
pub fn contents_of(path: &Path, choices: &Choices) -> Contents {
    let contents = RefCell::default();
    if let Ok(text) = store::read_text(path) {
        // A file that is refused has listed what it asks about.
        let _ = read::any(ImportSource {
            contents: Some(&contents),
            ..ImportSource::new(&text, path, choices)
        });
    }
    contents.into_inner()
}

/// Whether a file is meant as a level, even one that has mistakes. Only its beginning is read.
pub fn is_level_file(path: &Path) -> bool {
    const BEGINNING: u64 = 1 << 20;
    path.is_file()
        && store::read_beginning(path, BEGINNING).is_ok_and(|text| read::begins_as_level(&text))
}
