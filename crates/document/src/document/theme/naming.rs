//! Adding a layer to a theme under a name that no other has.

use crate::document::edits::naming::free_name;
use hedgerow_art::rules::{RuleLayer, Rulebook};
use hedgerow_core::level::LayerLook;

/// Adds a layer over the others, and returns its place.
pub fn push_layer(book: &mut Rulebook, name: &str) -> usize {
    let name = free_name(name, " ", |name| {
        book.layers.iter().any(|own| *own.look.name == *name)
    });
    book.layers
        .push(RuleLayer::new(LayerLook::new(name), Vec::new()));
    book.layers.len() - 1
}
