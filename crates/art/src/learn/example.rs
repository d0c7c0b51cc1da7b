//! What the learner is given.

use std::collections::BTreeSet;

use crate::theme::{LoadedTileset, Picture};
use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::level::{Ground, LayerLook, Text, Tile};

/// The tiles on one cell from the bottom up, each with how far it is moved, in pixels.
pub type Stack = Vec<(Tile, Cell)>;

/// A map or a room that an artist has drawn.
#[derive(Clone, Debug)]
pub struct Example {
    pub size: Size,
    /// One for each cell, in row order.
    pub cells: Vec<ExampleCell>,
    /// From the bottom up. Layers of several examples are one layer if they have one name.
    pub layers: Vec<ExampleLayer>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExampleCell {
    Wall,
    Floor,
    /// Floor that has the ground of this name.
    Ground(Text),
    /// It is not part of the room. Its neighbours see wall there, and its own tiles teach nothing.
    Outside,
    /// Something such as furniture hides it. Its neighbours see floor there, and its own tiles teach nothing.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct ExampleLayer {
    pub look: LayerLook,
    /// The cells that have tiles.
    pub stacks: Vec<(Cell, Stack)>,
}

/// All that rules are learnt from.
#[derive(Clone, Copy)]
pub struct Lesson<'a> {
    pub examples: &'a [Example],
    /// The side of a cell in the pixels of the examples' art.
    pub cell_px: u32,
    /// The rulebook lists all of these, with their paths as they are here.
    pub tilesets: &'a [LoadedTileset],
    /// The definitions of the examples' grounds, unless those are built in.
    pub grounds: &'a [Ground],
    /// The tiles never to use, in any of their flips, by the name of their tileset and their id.
    pub without: &'a BTreeSet<(Text, u32)>,
}

impl Lesson<'_> {
    pub(super) fn tileset(&self, name: &str) -> Option<&LoadedTileset> {
        self.tilesets.iter().find(|own| *own.tileset.name == *name)
    }

    pub(super) fn forbids(&self, tile: &Tile) -> bool {
        self.without.contains(&(tile.set.clone(), tile.id))
    }

    /// How a cell looks that has these tiles.
    pub(super) fn picture<'t>(&self, stack: impl IntoIterator<Item = &'t (Tile, Cell)>) -> Picture {
        let mut picture = Picture::filled(self.cell_px, self.cell_px, [0; 4]);
        for (tile, offset) in stack {
            if let Some(tileset) = self.tileset(&tile.set) {
                let top = tileset.tile(tile.id, tile.flips);
                let rise = top.height as i32 - self.cell_px as i32;
                picture.draw(&top, offset.x, offset.y - rise);
            }
        }
        picture
    }
}
