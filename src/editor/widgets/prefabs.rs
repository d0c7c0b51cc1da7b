//! Choosing a prefab or a pattern, or any with a tag, alone or among the other shapes.

use std::collections::BTreeSet;

use egui::Ui;

use super::{brief, list, named};
use hedgerow_core::level::{Kit, Shape, ShapeKind, Text};
use hedgerow_core::words::capitalised;

pub fn prefab_tags(kit: &Kit) -> BTreeSet<&Text> {
    kit.prefabs()
        .iter()
        .flat_map(|prefab| &prefab.tags)
        .collect()
}

/// What a prefab room can ask for, with its label: each tag, and then each id.
pub fn prefab_names(kit: &Kit) -> Vec<(Text, String)> {
    let tags = prefab_tags(kit);
    let any = tags
        .iter()
        .map(|&tag| (tag.clone(), format!("Any {tag} ({})", kit.named(tag).len())));
    let ids = kit
        .prefabs()
        .iter()
        .filter(|prefab| !tags.contains(&prefab.id));
    any.chain(ids.map(|prefab| (prefab.id.clone(), prefab.id.to_string())))
        .collect()
}

/// What a room that stands for a pattern can ask for, with its label: each tag, and then each id.
pub fn pattern_names(kit: &Kit) -> Vec<(Text, String)> {
    let tags = BTreeSet::from_iter(kit.patterns().iter().flat_map(|pattern| &pattern.tags));
    let any = tags.iter().map(|&tag| {
        (
            tag.clone(),
            format!("Any {tag} ({})", kit.patterns_named(tag).len()),
        )
    });
    let ids = kit
        .patterns()
        .iter()
        .map(|pattern| &pattern.id)
        .filter(|id| !tags.contains(id));
    any.chain(ids.map(|id| (id.clone(), id.to_string())))
        .collect()
}

pub fn prefab(ui: &mut Ui, name: &Text, kit: &Kit) -> Option<Text> {
    named(ui, "Prefab", name, &prefab_names(kit))
}

/// One list of the shapes that can float and then the kit's prefabs. Gives the kind that is clicked, and its prefab.
pub fn floating_shape(
    ui: &mut Ui,
    name: &str,
    chosen: Option<&Shape>,
    kit: &Kit,
) -> Option<(ShapeKind, Option<Text>)> {
    let mut options = Vec::new();
    for &kind in ShapeKind::ALL {
        if kind.about().can_float && kind != ShapeKind::Prefab {
            options.push((kind, None, capitalised(kind.name())));
        }
    }
    for (prefab, label) in prefab_names(kit) {
        options.push((ShapeKind::Prefab, Some(prefab), label));
    }
    let row = options.iter().position(|(kind, prefab, _)| {
        chosen.is_some_and(|shape| shape.kind() == *kind && shape.prefab_name() == prefab.as_ref())
    });
    let clicked = list(ui, name, row, options.len(), |row| brief(&options[row].2))?;
    let (kind, prefab, _) = options.swap_remove(clicked);
    Some((kind, prefab))
}
