//! What a user can tell an import, and how an import asks for it.

use std::path::Path;

use hedgerow_core::store::Error;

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

/// What was given for each [`Flag`], and whether art is wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub layers: Vec<String>,
    pub level: Option<String>,
    pub walls: Option<String>,
    pub tunnels: Option<String>,
    /// The classes or layers of a room's door objects, with commas between them.
    pub doors: Option<String>,
    /// Whether a map's tiles are left out, so that the level's theme draws it.
    pub no_art: bool,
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
