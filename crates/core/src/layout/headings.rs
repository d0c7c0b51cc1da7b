//! Merges the tile layers of a level and of its prefabs into one list.
//!
//! Layers of one name are one layer. But a layer has one look, so the rooms that give it another have their tiles in a
//! further layer, which lies just above it and is a part of it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::level::{LayerHeading, LayerList, LayerLook, Text, TileLayer, TileLayers};

/// From the bottom up. The last list is the level's, whose layers keep their names and looks.
pub fn merged_headings(lists: &[&LayerList]) -> Vec<LayerHeading> {
    let Some((level, others)) = lists.split_last() else {
        return Vec::new();
    };
    let mut order = TileLayers::default();
    let mut families = FxHashMap::<&Text, Vec<&LayerHeading>>::default();
    for layers in others {
        let mut has_new_name = false;
        for layer in layers.tiles.iter() {
            let family = families.entry(layer.heading.family()).or_default();
            has_new_name |= family.is_empty();
            family.push(&layer.heading);
        }
        if has_new_name {
            order.add_like(&layers.tiles, |layer| layer.heading.part_of.is_none());
        }
    }
    order.add_like(&level.tiles, |_| true);

    let merged = |layer: &TileLayer| {
        if let Some(own) = level.tiles.named(layer.name()) {
            return own.heading.clone();
        }
        let family = &families[layer.name()];
        let last = family[family.len() - 1];
        let usual = LayerLook::commonest(family.iter().map(|own| &own.look)).unwrap_or(&last.look);
        LayerHeading {
            look: LayerLook {
                name: layer.name().clone(),
                over: last.look.over,
                ..usual.clone()
            },
            part_of: None,
            ..last.clone()
        }
    };
    let mut headings: Vec<LayerHeading> = order.iter().map(merged).collect();
    for layer in others.iter().flat_map(|layers| layers.tiles.iter()) {
        if place_of_look(&headings, &layer.heading).is_none() {
            add_part(&mut headings, &layer.heading);
        }
    }
    // A merged layer is by rule only if all of its family are.
    let all = lists.iter().flat_map(|layers| layers.tiles.iter());
    let by_hand = all.filter(|layer| !layer.heading.by_rule);
    let by_hand: FxHashSet<&Text> = by_hand.map(|layer| layer.heading.family()).collect();
    for heading in &mut headings {
        heading.by_rule = !by_hand.contains(heading.family());
    }
    headings
}

fn add_part(headings: &mut Vec<LayerHeading>, like: &LayerHeading) {
    let family = like.family();
    let under = headings.iter().rposition(|own| own.family() == family);
    let taken: FxHashSet<&str> = headings.iter().map(|own| &*own.look.name).collect();
    let mut names = (2..).map(|number| format!("{family}_{number}"));
    let name = names.find(|name| !taken.contains(name.as_str()));
    let mut part = like.clone();
    part.look.name = name.unwrap_or_default().into();
    part.look.over = under.map_or(like.look.over, |under| headings[under].look.over);
    part.part_of = Some(family.clone());
    headings.insert(under.map_or(headings.len(), |under| under + 1), part);
}

/// The place among the merged layers of the one that has a prefab's layer.
pub fn place_of_look(headings: &[LayerHeading], layer: &LayerHeading) -> Option<usize> {
    headings.iter().position(|own| {
        own.family() == layer.family()
            && own.look.offset == layer.look.offset
            && own.look.is_like(&layer.look)
    })
}

/// The same for a layer of the level or of a touch-up, which is known by its name whatever its look.
pub fn place_of_name(headings: &[LayerHeading], layer: &LayerHeading) -> Option<usize> {
    let place_of = |name: &Text| {
        let is_it = |own: &LayerHeading| own.look.name == *name && own.family() == layer.family();
        headings.iter().position(is_it)
    };
    place_of(&layer.look.name)
        .or_else(|| place_of_look(headings, layer))
        .or_else(|| place_of(layer.family()))
}
