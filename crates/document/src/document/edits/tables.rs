//! Edits of the tables in a kit.

use hedgerow_core::level::{Kit, MarkerKind, TableEntry};

/// An entry for the first of the kit's marker types that a table lacks so far, or else for a rat.
pub fn new_entry(kit: &Kit, entries: &[TableEntry]) -> TableEntry {
    let types = kit.marker_types().iter();
    let mut kinds = types.map(|marker_type| MarkerKind::Custom(marker_type.name.clone()));
    let fresh = kinds.find(|kind| entries.iter().all(|entry| entry.kind != *kind));
    TableEntry::new(fresh.unwrap_or(MarkerKind::Rat))
}
