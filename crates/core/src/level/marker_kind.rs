//! What a marker stands for. Markers, the entries of tables and touch-ups all name a kind.

use std::fmt::{self, Display};
use std::sync::Arc;

use serde::Deserialize;

use super::{Text, plain_key};
use crate::store::quoted;

/// What a marker stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum MarkerKind {
    /// Where the player begins.
    Start,
    /// Where the player wins.
    Exit,
    /// Opens the locked doors that have this name.
    Key(Arc<str>),
    /// A creature that wanders about.
    Rat,
    /// Whatever the game makes of this name.
    Custom(Arc<str>),
    /// Opens any one small lock, and is then used up.
    SmallKey,
    /// Whatever the table of this name gives for a budget. Only rules have this kind; the markers of a layout never do.
    Table(Arc<str>),
}

impl MarkerKind {
    /// As exports write it.
    pub fn word(&self) -> &'static str {
        match self {
            MarkerKind::Start => "start",
            MarkerKind::Exit => "exit",
            MarkerKind::Key(_) => "key",
            MarkerKind::Rat => "rat",
            MarkerKind::Custom(_) => "custom",
            MarkerKind::SmallKey => "small_key",
            MarkerKind::Table(_) => "table",
        }
    }

    pub fn name(&self) -> Option<&Text> {
        if let MarkerKind::Key(name) | MarkerKind::Custom(name) | MarkerKind::Table(name) = self {
            Some(name)
        } else {
            None
        }
    }

    pub fn table(&self) -> Option<&Text> {
        if let MarkerKind::Table(name) = self {
            Some(name)
        } else {
            None
        }
    }

    /// Whether a level has at most one.
    pub fn is_single(&self) -> bool {
        matches!(self, MarkerKind::Start | MarkerKind::Exit)
    }

    /// One of each kind that a layout can have, with these names.
    pub fn all(key: Text, custom: Text) -> [MarkerKind; 6] {
        [
            MarkerKind::Start,
            MarkerKind::Exit,
            MarkerKind::Key(key),
            MarkerKind::SmallKey,
            MarkerKind::Rat,
            MarkerKind::Custom(custom),
        ]
    }

    /// For a sentence: `key "brass"`.
    pub fn phrase(&self) -> impl Display {
        fmt::from_fn(move |f| match self {
            MarkerKind::Key(name) => write!(f, "key {}", quoted(plain_key(name))),
            MarkerKind::Custom(name) => write!(f, "marker {}", quoted(name)),
            MarkerKind::Table(name) => write!(f, "table {}", quoted(name)),
            MarkerKind::SmallKey => f.write_str("small key"),
            _ => f.write_str(self.word()),
        })
    }
}

/// A kind as a file holds it.
pub(super) fn marker_kind(kind: &MarkerKind) -> impl Display {
    fmt::from_fn(move |f| match kind {
        MarkerKind::Key(name) => write!(f, "Key({})", quoted(name)),
        MarkerKind::Custom(name) => write!(f, "Custom({})", quoted(name)),
        MarkerKind::Table(name) => write!(f, "Table({})", quoted(name)),
        plain => write!(f, "{plain:?}"),
    })
}
