//! The tile layers that a designer sees, and edits of those that are the level's own.
//!
//! A level shares layers with its theme and its prefabs by name. Those have the order and the look that the theme or
//! the prefab gives them. The level lists one only when it has tiles for it, or needs it to say where its own lie.

use super::naming::free_name;
use hedgerow_art::theme::Theme;
use hedgerow_core::level::{Kit, LayerHeading, LayerLook, Level, Text, TileLayer, TileLayers};

/// The name of the layer that is offered to a level that has none of its own.
const FIRST_NAME: &str = "Details";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerOwner {
    Theme,
    Prefabs,
    Level,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeenLayer {
    pub heading: LayerHeading,
    pub owner: LayerOwner,
}

impl SeenLayer {
    pub fn name(&self) -> &Text {
        &self.heading.look.name
    }
}

/// From the bottom up, as they are drawn.
fn drawn(level: &Level, kit: &Kit, theme: &Theme) -> Vec<SeenLayer> {
    let laid = Vec::from_iter(level.tile_layers(kit).into_iter().map(TileLayer::from));
    let book = theme.rules.as_ref().map(|program| program.book());
    let mut all = TileLayers::default();
    for rules in book.iter().flat_map(|book| &book.layers) {
        let known = laid.iter().find(|layer| *layer.name() == rules.look.name);
        let new = || TileLayer::new(rules.look.clone(), cell_px(&laid, theme));
        all.edit().push(known.cloned().unwrap_or_else(new));
    }
    let of_theme = all.clone();
    all.add_like(&laid, |_| true);

    let prefabs = kit.placeable_prefabs(&level.graph);
    let seen = |layer: &TileLayer| {
        let name = layer.name();
        let owner = if of_theme.named(name).is_some() {
            LayerOwner::Theme
        } else if prefabs
            .iter()
            .any(|prefab| prefab.layers.tiles.named(layer.heading.family()).is_some())
        {
            LayerOwner::Prefabs
        } else {
            LayerOwner::Level
        };
        SeenLayer {
            heading: layer.heading.clone(),
            owner,
        }
    };
    all.iter().map(seen).collect()
}

/// The size of a cell in the pixels of a new layer.
fn cell_px(present: &[TileLayer], theme: &Theme) -> (u32, u32) {
    let of_art = theme
        .tilesets
        .first()
        .map(|set| (set.cell_px, set.cell_height_px));
    let of_layers = present.first().map(|layer| layer.heading.cell_px);
    of_layers
        .or(of_art)
        .unwrap_or((theme.cell_px, theme.cell_px))
}

fn new_layer(layers: &[SeenLayer], theme: &Theme, stem: &str) -> SeenLayer {
    let is_taken = |name: &str| layers.iter().any(|layer| **layer.name() == *name);
    let name = free_name(stem, " ", is_taken);
    let present = Vec::from_iter(layers.first().map(|layer| layer.heading.clone().into()));
    let layer = TileLayer::new(LayerLook::new(name), cell_px(&present, theme));
    SeenLayer {
        heading: layer.heading,
        owner: LayerOwner::Level,
    }
}

/// From the bottom up. A level with no layer of its own is offered one, which it gets with its first tile.
pub fn seen(level: &Level, kit: &Kit, theme: &Theme) -> Vec<SeenLayer> {
    let mut layers = drawn(level, kit, theme);
    if layers.iter().all(|layer| layer.owner != LayerOwner::Level) {
        layers.push(new_layer(&layers, theme, FIRST_NAME));
    }
    layers
}

/// Makes the level list the layer of a name, and gives its own layers the places that they have in `order`.
pub fn store(level: &mut Level, theme: &Theme, order: &[SeenLayer], name: &Text) {
    let old = level.layers.list.tiles.clone();
    let listing = |is_wanted: &dyn Fn(&SeenLayer) -> bool| {
        let wanted = order.iter().filter(|layer| is_wanted(layer));
        let kept = |layer: &SeenLayer| old.named(layer.name()).cloned();
        let layers =
            wanted.map(|layer| kept(layer).unwrap_or_else(|| layer.heading.clone().into()));
        TileLayers::from(Vec::from_iter(layers))
    };
    level.layers.list.tiles =
        listing(&|layer| layer.name() == name || old.named(layer.name()).is_some());
    let result = drawn(level, &Kit::of(level), theme);
    let is_drawn = |layer: &&SeenLayer| result.iter().any(|own| own.name() == layer.name());
    if !result
        .iter()
        .map(SeenLayer::name)
        .eq(order.iter().filter(is_drawn).map(SeenLayer::name))
    {
        level.layers.list.tiles = listing(&|layer| is_drawn(&layer));
    }
}

/// The name that [`add`] would give.
pub fn next_name(layers: &[SeenLayer], theme: &Theme) -> Text {
    new_layer(layers, theme, "Layer").name().clone()
}

/// Adds an empty layer on top. The one that was only offered becomes real too, so that it does not vanish.
pub fn add(level: &mut Level, theme: &Theme) {
    let mut order = seen(level, &Kit::of(level), theme);
    order.push(new_layer(&order, theme, "Layer"));
    for layer in order
        .iter()
        .filter(|layer| layer.owner == LayerOwner::Level)
    {
        store(level, theme, &order, layer.name());
    }
}

/// Moves one of the level's own layers a step up or down.
pub fn shift(level: &mut Level, theme: &Theme, name: &Text, by: isize) {
    let mut order = seen(level, &Kit::of(level), theme);
    let from = order.iter().position(|layer| layer.name() == name);
    if let Some(from) = from
        && let Some(to) = from.checked_add_signed(by).filter(|&to| to < order.len())
    {
        order.swap(from, to);
        store(level, theme, &order, name);
    }
}

/// Gives one of the level's own layers another name or look, in its touch-ups too.
pub fn restyle(level: &mut Level, theme: &Theme, name: &Text, look: &LayerLook) {
    let order = seen(level, &Kit::of(level), theme);
    store(level, theme, &order, name);
    edit_all(level, name, |layers, place| {
        layers[place].heading.look = look.clone()
    });
}

/// Takes a layer's tiles out of the level and its touch-ups. A theme or a prefab that has the layer goes on drawing it.
pub fn remove(level: &mut Level, name: &Text) {
    edit_all(level, name, |layers, place| drop(layers.remove(place)));
}

fn edit_all(level: &mut Level, name: &Text, edit: impl Fn(&mut Vec<TileLayer>, usize)) {
    let edit = |layers: &mut TileLayers| {
        if let Some(place) = layers.place_of(name) {
            edit(layers.edit(), place);
        }
    };
    edit(&mut level.layers.list.tiles);
    level.graph.rooms.edit_where(
        |room| !room.touch_ups.is_empty(),
        |room| {
            room.touch_ups
                .iter_mut()
                .for_each(|own| edit(&mut own.tiles))
        },
    );
}
