//! Joins a theme's layers of rules and a layout's layers of tiles by their names, and settles which of them draws where.
//!
//! The artist's tiles win. On a cell that an artist drew, a layer's rules draw only if they would draw something else
//! had the seed left the cells as they were drawn, and then they replace the artist's tiles of that layer. A touch-up
//! replaces what its layer's rules draw, wherever it is.

use super::artwork::{Artwork, LaidLayer};
use super::sight::Sight;
use crate::rules::{CellSet, DrawnTile, Firings, RuleLayer};
use hedgerow_core::grid::Area;
use hedgerow_core::layout::TileOrigin;
use hedgerow_core::level::LayerLook;

/// One named layer of whole tiles.
pub struct DrawnLayer<'a> {
    pub look: &'a LayerLook,
    /// None if the theme has no rules for it.
    pub firings: Option<Firings<'a>>,
    /// The tiles of the level and its prefabs that show, which lie over those of the rules.
    laid: Vec<DrawnTile>,
}

impl DrawnLayer<'_> {
    /// Lists its tiles in drawing order. Some belong to cells outside the window's area, which they may reach into.
    pub fn tiles(&self, mut draw: impl FnMut(DrawnTile)) {
        if let Some(firings) = &self.firings {
            firings.tiles(&mut draw);
        }
        self.laid.iter().copied().for_each(draw);
    }

    fn lay(&mut self, layer: &LaidLayer, shows: impl Fn(&DrawnTile, TileOrigin) -> bool) {
        // The layer has the theme's offset, which may not be the one that the tiles were laid with.
        let dx = layer.heading.look.offset.0 - self.look.offset.0;
        let dy = layer.heading.look.offset.1 - self.look.offset.1;
        for (tile, origin) in &layer.tiles {
            if *origin == TileOrigin::TouchUp || shows(tile, *origin) {
                let offset = tile.offset.moved(dx, dy);
                self.laid.push(DrawnTile { offset, ..*tile });
            }
        }
    }
}

/// The layers over the cells of `area`, from the bottom up.
pub fn tile_layers<'a>(
    sight: Option<&'a Sight>,
    artwork: Option<&'a Artwork>,
    area: Area,
) -> Vec<DrawnLayer<'a>> {
    let mut layers = Vec::new();
    if let Some(sight) = sight {
        let runs = sight.program.run(&sight.surroundings, area);
        for (firings, layer) in runs.into_iter().zip(&sight.program.book().layers) {
            layers.push(DrawnLayer {
                look: &layer.look,
                firings: Some(firings),
                laid: Vec::new(),
            });
        }
        if let Some(artwork) = artwork {
            give_way_to_art(&mut layers, sight, artwork, area);
        }
    }
    if let Some(artwork) = artwork {
        add_other_layers(&mut layers, artwork);
        for layer in &mut layers {
            if artwork.hidden.contains(&layer.look.name) {
                layer.firings = None;
                layer.laid.clear();
            }
        }
    }
    layers
}

fn give_way_to_art(layers: &mut [DrawnLayer], sight: &Sight, artwork: &Artwork, area: Area) {
    let as_drawn = artwork.as_drawn(&sight.surroundings);
    let runs_as_drawn = as_drawn.as_ref().map(|seen| sight.program.run(seen, area));
    let rule_layers = &sight.program.book().layers;
    for (index, (layer, rules)) in layers.iter_mut().zip(rule_layers).enumerate() {
        let Some(firings) = &mut layer.firings else {
            continue;
        };
        let mut kept = artwork.artists.clone();
        kept.remove_all(&artwork.changed);
        if let Some(runs) = &runs_as_drawn {
            kept.remove_all(&firings.differences(&runs[index]));
        }
        let laid = laid_layer(artwork, &rules.look.name);
        firings.take_back(&closed_cells(artwork, rules, laid, &kept));
        if let Some(laid) = laid {
            layer.lay(laid, |tile, origin| {
                origin == TileOrigin::Artist && kept.contains(tile.cell)
            });
        }
    }
}

fn laid_layer<'a>(artwork: &'a Artwork, name: &str) -> Option<&'a LaidLayer> {
    let mut layers = artwork.layers.iter();
    layers.find(|layer| *layer.heading.look.name == *name)
}

/// The cells on which a layer's rules draw nothing. `kept` are those on which an artist's work stands.
fn closed_cells(
    artwork: &Artwork,
    rules: &RuleLayer,
    laid: Option<&LaidLayer>,
    kept: &CellSet,
) -> CellSet {
    let mut closed = kept.clone();
    if let Some(laid) = laid {
        let mut by_rule = CellSet::empty(kept.area());
        for (tile, _) in laid.tiles.iter().filter(|own| own.1 == TileOrigin::Rule) {
            by_rule.insert(tile.cell);
        }
        closed.remove_all(if laid.heading.by_rule { kept } else { &by_rule });
        closed.add_all(&laid.touched_up);
    }
    let other = rules.yields_to.as_ref();
    if let Some(other) = other.and_then(|name| laid_layer(artwork, name)) {
        for (tile, _) in &other.tiles {
            closed.insert(tile.cell);
        }
    }
    closed
}

/// Adds the layers that have no rules. Each goes just above the layer that it lies on in the layout, or else just under
/// the nearest that lies on it, or else on top.
fn add_other_layers<'a>(layers: &mut Vec<DrawnLayer<'a>>, artwork: &'a Artwork) {
    let place_in = |layers: &[DrawnLayer], laid: &LaidLayer| {
        let mut names = layers.iter().map(|layer| &layer.look.name);
        names.position(|name| *name == laid.heading.look.name)
    };
    // With no rule to redraw the artist's walls, a cell that has changed is the theme's altogether.
    let is_foreign = artwork
        .layers
        .iter()
        .all(|laid| place_in(layers, laid).is_none());
    for (index, laid) in artwork.layers.iter().enumerate() {
        if place_in(layers, laid).is_some() {
            continue;
        }
        let place_of = |other| place_in(layers, other);
        let under = artwork.layers[..index].iter().rev().find_map(place_of);
        let over = artwork.layers[index..].iter().find_map(place_of);
        let place = under
            .map(|under| under + 1)
            .or(over)
            .unwrap_or(layers.len());
        let mut layer = DrawnLayer {
            look: &laid.heading.look,
            firings: None,
            laid: Vec::new(),
        };
        layer.lay(laid, |tile, _| {
            !(is_foreign && artwork.changed.contains(tile.cell))
        });
        layers.insert(place, layer);
    }
}
