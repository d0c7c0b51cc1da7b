//! Which of a theme's drawings a sprite has.

use std::collections::BTreeSet;
use std::ops::Range;

/// A sprite's part of a theme's drawings, for each quarter of a cell that it can start in.
#[derive(Clone, Debug, PartialEq)]
pub struct Variants(pub(super) [Range<usize>; 4]);

impl Variants {
    pub(super) fn everywhere(drawings: Range<usize>) -> Self {
        Self(std::array::from_fn(|_| drawings.clone()))
    }

    /// The places of all of them in the theme's drawings.
    pub fn all(&self) -> BTreeSet<usize> {
        self.0.iter().cloned().flatten().collect()
    }

    /// The place of a variant in the theme's drawings, when it starts at a position counted in quarters.
    pub fn drawing(&self, variant: u8, (x, y): (i32, i32)) -> usize {
        let drawings = &self.0[((y & 1) * 2 + (x & 1)) as usize];
        drawings.start + (u32::from(variant) % drawings.len() as u32) as usize
    }
}
