//! Names that nothing else in a theme has.

use hedgerow_art::rules::{RuleLayer, Rulebook};
use hedgerow_core::level::{LayerLook, Text};

/// The name itself, or else the name with the lowest number after it that is free.
pub fn free_name(name: &str, separator: &str, is_taken: impl Fn(&str) -> bool) -> Text {
    let mut free = name.to_owned();
    let mut number = 1;
    while is_taken(&free) {
        number += 1;
        free = format!("{name}{separator}{number}");
    }
    free.into()
}

/// Adds a layer over the others, and returns its place.
pub fn push_layer(book: &mut Rulebook, name: &str) -> usize {
    let name = free_name(name, " ", |name| {
        book.layers.iter().any(|own| *own.look.name == *name)
    });
    book.layers
        .push(RuleLayer::new(LayerLook::new(name), Vec::new()));
    book.layers.len() - 1
}
