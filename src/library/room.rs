//! The rooms of a layout.

use std::borrow::Cow;

use hedgerow_core::layout;

/// A listed room or a hall of a layout.
#[derive(Clone, Copy, Debug)]
pub struct PlacedRoom<'a>(pub(super) layout::PlacedRoom<'a>);

impl<'a> PlacedRoom<'a> {
    /// Its place in [`Layout::rooms`](crate::Layout::rooms).
    pub fn index(&self) -> usize {
        self.0.index()
    }

    /// The id from the level, or `hall@X,Y` after a hall's first cell.
    pub fn id(&self) -> Cow<'a, str> {
        self.0.id()
    }

    /// The name from the level, or else the id.
    pub fn name(&self) -> Cow<'a, str> {
        self.0.name()
    }

    /// Its own tags, and then those of its prefab that it lacks.
    pub fn tags(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.0.tags()
    }

    /// The designer's free properties as names and values, sorted by name.
    pub fn props(&self) -> impl Iterator<Item = (&'a str, &'a str)> + Clone + use<'a> {
        self.0.props()
    }

    /// How many cells it has.
    pub fn cell_count(&self) -> usize {
        self.0.cell_count()
    }

    /// Whether it is floor that no listed room owns.
    pub fn is_hall(&self) -> bool {
        self.0.is_hall()
    }
}
