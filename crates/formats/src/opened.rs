//! What a file turned out to hold.

use std::path::PathBuf;

use hedgerow_core::analysis::RoomCount;
use hedgerow_core::level::{Level, Props, Stencil};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::Error;
use hedgerow_core::words::count;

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

/// One level of a file.
pub struct Found {
    /// Its own name, if the file has several.
    pub name: Option<String>,
    /// What tells it from the other levels of its file, where a name may not.
    pub key: Option<String>,
    /// The properties of the map itself.
    pub props: Props,
    pub opened: Opened,
}
