//! Opens any file that can become a level. The content decides the format.

use std::path::Path;

use super::read::{self, Source};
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
        ["layer", "level", "walls", "tunnels"][self as usize]
    }
}

/// The value of each [`Flag`], in the order of [`Flag::ALL`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices(pub [Option<String>; 4]);

impl Choices {
    pub fn get(&self, flag: Flag) -> Option<&str> {
        self.0[flag as usize].as_deref()
    }
}

/// What a file leaves open: any one of the options, given for the flag, answers it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub flag: Flag,
    pub options: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Refusal {
    pub error: Error,
    pub question: Option<Question>,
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
                let (rooms, doors) = (
                    count(layout.room_count(), "room"),
                    count(layout.doors().len(), "door"),
                );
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
    open_text(&store::read_text(path)?, path, choices).map_err(|refusal| Refusal {
        error: refusal.error.in_file(path),
        ..refusal
    })
}

/// `path` gives the extension's hint, the level's name, and the folder of the files that this one refers to.
pub fn open_text(text: &str, path: &Path, choices: &Choices) -> Result<Opened, Refusal> {
    read::any(Source {
        text,
        path,
        choices,
    })
}

/// Whether a file is meant as a level, even one that has mistakes. Only its beginning is read.
pub fn is_level_file(path: &Path) -> bool {
    const BEGINNING: u64 = 1 << 20;
    path.is_file()
        && store::read_beginning(path, BEGINNING).is_ok_and(|text| read::begins_as_level(&text))
}
