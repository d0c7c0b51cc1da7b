//! One layer of all examples, with a number in place of each cell's tiles.

use rustc_hash::FxHashMap;

use super::example::{Example, Stack};
use hedgerow_core::level::{Flips, LayerLook, Tile};

pub use hedgerow_core::counting::{commonest, tally};

/// A stack of tiles, by its place among those of its layer.
pub type Label = u32;

/// The label of a cell without tiles.
pub const BARE: Label = 0;

pub struct Labels {
    pub look: LayerLook,
    /// The label of each cell of the board.
    pub cells: Vec<Label>,
    stacks: Vec<Stack>,
    /// For each label, that of the same tiles without their flips.
    unflipped: Vec<Label>,
    known: FxHashMap<Stack, Label>,
}

impl Labels {
    /// The layers of some examples from the bottom up, each name once, with the look that most examples give it.
    pub fn looks_of(examples: &[Example]) -> Vec<&LayerLook> {
        let mut looks: Vec<&LayerLook> = Vec::new();
        for example in examples {
            let mut next = 0;
            for layer in &example.layers {
                let known = looks.iter().position(|own| own.name == layer.look.name);
                if known.is_none() {
                    looks.insert(next, &layer.look);
                }
                next = known.unwrap_or(next) + 1;
            }
        }
        for look in &mut looks {
            let all = examples.iter().flat_map(|example| &example.layers);
            let namesakes = all
                .map(|layer| &layer.look)
                .filter(|own| own.name == look.name);
            *look = LayerLook::commonest(namesakes).unwrap_or(look);
        }
        looks
    }

    pub fn new(examples: &[Example], look: &LayerLook) -> Self {
        let mut labels = Self {
            look: look.clone(),
            cells: Vec::new(),
            stacks: Vec::new(),
            unflipped: Vec::new(),
            known: FxHashMap::default(),
        };
        labels.label_of(&Stack::new());
        for example in examples {
            let (first, area) = (labels.cells.len(), example.size.area());
            labels.cells.resize(first + example.size.cells(), BARE);
            let layers = example.layers.iter();
            let layers = layers.filter(|layer| layer.look.name == look.name);
            for (cell, stack) in layers.flat_map(|layer| &layer.stacks) {
                if area.contains(*cell) {
                    labels.cells[first + area.position(*cell)] = labels.label_of(stack);
                }
            }
        }
        labels
    }

    /// A stack that is new gets the next label.
    pub fn label_of(&mut self, stack: &Stack) -> Label {
        if let Some(&known) = self.known.get(stack) {
            return known;
        }
        let unflip = |(tile, at): &(Tile, _)| (Tile::new(tile.set.clone(), tile.id), *at);
        let plain: Stack = stack.iter().map(unflip).collect();
        let unflipped = (plain != *stack).then(|| self.label_of(&plain));
        let label = self.stacks.len() as Label;
        self.stacks.push(stack.clone());
        self.unflipped.push(unflipped.unwrap_or(label));
        self.known.insert(stack.clone(), label);
        label
    }

    pub fn stack(&self, label: Label) -> &Stack {
        &self.stacks[label as usize]
    }

    pub fn stack_at(&self, index: usize) -> &Stack {
        self.stack(self.cells[index])
    }

    /// What a cell's label has in common with its flips. A pebble that the artist turned each time is still one tile.
    pub fn motif_at(&self, index: usize) -> Label {
        self.unflipped[self.cells[index] as usize]
    }

    pub fn flipped(&mut self, label: Label, flips: Flips) -> Label {
        let tiles = self.stack(label).iter();
        let stack = tiles.map(|(tile, at)| (tile.flipped(flips), flips.step(*at)));
        self.label_of(&stack.collect())
    }

    /// For each cell, whether it has a tile for which `holds` does.
    pub fn cells_with(&self, holds: impl Fn(&Tile) -> bool) -> Vec<bool> {
        let has = |stack: &Stack| stack.iter().any(|(tile, _)| holds(tile));
        let by_label: Vec<bool> = self.stacks.iter().map(has).collect();
        let labels = self.cells.iter();
        labels.map(|&label| by_label[label as usize]).collect()
    }

    pub fn tile_count(&self) -> usize {
        self.cells.iter().filter(|&&label| label != BARE).count()
    }
}
