//! The links of a layout.

use hedgerow_core::layout;

/// What became of one of a level's links on a seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedLink(pub(super) layout::PlacedLink);

impl PlacedLink {
    /// The places in [`Layout::rooms`](crate::Layout::rooms) of the rooms that it leads from and to.
    pub fn rooms(&self) -> [usize; 2] {
        self.0.rooms()
    }

    /// Whether it joins its rooms. If not, it is broken, or went with an optional room.
    pub fn is_made(&self) -> bool {
        self.0.is_made()
    }

    /// Whether it was wanted and could not be made.
    pub fn is_broken(&self) -> bool {
        self.0.is_broken()
    }

    /// The cells between the rooms on the shortest walk through it, if it was made.
    pub fn length(&self) -> Option<u32> {
        self.0.length
    }

    /// The place in [`Layout::rooms`](crate::Layout::rooms) of its corridor. A tunnel has none, nor do rooms that touch.
    pub fn hall(&self) -> Option<usize> {
        self.0.hall()
    }
}
