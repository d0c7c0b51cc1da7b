//! The links of a layout.

use std::collections::BTreeMap;

use hedgerow_core::layout;

use super::Value;
use super::value::{TypedProps, texts, typed};

/// What became of one of a level's links on a seed.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedLink {
    inner: layout::PlacedLink,
    typed_props: TypedProps,
}

// A level holds only finite numbers, so a link always equals itself.
impl Eq for PlacedLink {}

impl PlacedLink {
    pub(super) fn of(link: &layout::PlacedLink, targets: &layout::Targets) -> Self {
        Self {
            inner: link.clone(),
            typed_props: typed(link.naming.props(), targets, link),
        }
    }

    /// The places in [`Layout::rooms`](crate::Layout::rooms) of the rooms that it leads from and to.
    pub fn rooms(&self) -> [usize; 2] {
        self.inner.rooms()
    }

    /// Whether it joins its rooms. If not, it is broken, or went with an optional room.
    pub fn is_made(&self) -> bool {
        self.inner.is_made()
    }

    /// Whether it was wanted and could not be made.
    pub fn is_broken(&self) -> bool {
        self.inner.is_broken()
    }

    /// The cells between the rooms on the shortest walk through it, if it was made.
    pub fn length(&self) -> Option<u32> {
        self.inner.length
    }

    /// The place in [`Layout::rooms`](crate::Layout::rooms) of its corridor. A tunnel has none, nor do rooms that touch.
    pub fn hall(&self) -> Option<usize> {
        self.inner.hall()
    }

    /// The width in cells that it is dug at.
    pub fn width(&self) -> u32 {
        self.inner.width
    }

    /// The name that the level gives it.
    pub fn name(&self) -> Option<&str> {
        self.inner.naming.name().map(|name| &**name)
    }

    /// The properties that are plain text, as names and values, sorted by name.
    pub fn props(&self) -> impl Iterator<Item = (&str, &str)> {
        texts(self.inner.naming.props().iter())
    }

    /// The properties of all other types, by name.
    pub fn typed_props(&self) -> &BTreeMap<String, Value> {
        &self.typed_props
    }
}
