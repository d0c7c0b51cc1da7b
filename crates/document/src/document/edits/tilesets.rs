//! Keeps tiles the same tiles when they go to a level that has other names for its tilesets.

use super::kit::KitItem;
use hedgerow_core::level::{Definitions, Graph, Kit, LayerList, Level, Renames, Tileset};

/// Renames the tilesets of some layers, a graph and definitions. One that a level has already gets the name that it has there,
/// and any other gets a name that is free there.
pub fn fit_into(
    layers: &mut LayerList,
    graph: &mut Graph,
    definitions: &mut Definitions,
    level: &Level,
) {
    if definitions.tilesets.is_empty() {
        return;
    }
    let kit = Kit::of(level);
    let mut own = Level::new_kit();
    own.definitions = definitions.clone();
    let mut renames = Vec::new();
    for tileset in definitions.tilesets.iter() {
        let item = KitItem::Tileset(tileset.name.clone());
        let is_same = |other: &Tileset| other.has_tiles_of(tileset);
        if kit
            .tileset(&tileset.name)
            .is_some_and(|namesake| is_same(namesake))
        {
            continue;
        }
        if let Some(same) = kit.tilesets().iter().find(|other| is_same(other)) {
            renames.push(item.rename_to(same.name.clone()));
        } else if item.is_in(&kit) || item.is_former_in(level) {
            renames.push(item.rename_to(item.made_new(&[level, &own])));
        }
    }
    let renames = Renames::from_iter(renames);
    renames.rename_definitions(definitions);
    renames.follow_in_layers(layers);
    graph
        .markers
        .edit_all(|marker| renames.follow_in_marker(marker));
    graph.rooms.edit_all(|room| renames.follow_in_room(room));
}
