//! Joins a theme's layers of rules and a layout's layers of tiles by their names, and settles which of them draws where.
//!
//! The artist's tiles win. On a cell that an artist drew, a layer's rules draw only if they would draw something else
//! had the seed left the cells as they were drawn, and then they replace the artist's tiles of that layer. A touch-up
//! replaces what its layer's rules draw, wherever it is. An artist's tiles keep their own look, so those whose look is
//! not that of the rules are drawn in a part of the layer.

use std::borrow::Cow;

use super::artwork::{Artwork, LaidLayer};
use super::sight::Sight;
use crate::rules::{DrawnTile, Firings, RuleLayer, StripSet};
use hedgerow_core::grid::Area;
use hedgerow_core::layout::TileOrigin;
use hedgerow_core::level::{LayerLook, Text};

/// One named layer of whole tiles.
pub struct DrawnLayer<'a> {
    /// A hidden layer has its tiles too, for the exports.
    pub look: Cow<'a, LayerLook>,
    /// The layer that it belongs with, if it has tiles of that layer with another look.
    pub part_of: Option<&'a Text>,
    /// None if the theme has no rules for it.
    pub firings: Option<Firings<'a>>,
    /// The tiles of the level and its prefabs that show, which lie over those of the rules.
    laid: Vec<DrawnTile>,
    /// The cells on which its parts have what its rules draw.
    lent: Option<StripSet>,
}

impl<'a> DrawnLayer<'a> {
    fn without_rules(look: Cow<'a, LayerLook>, part_of: Option<&'a Text>) -> Self {
        Self {
            look,
            part_of,
            firings: None,
            laid: Vec::new(),
            lent: None,
        }
    }

    fn family(&self) -> &Text {
        self.part_of.unwrap_or(&self.look.name)
    }

    /// Lists its tiles in drawing order. Some belong to cells outside the window's area, which they may reach into.
    pub fn tiles(&self, mut draw: impl FnMut(DrawnTile)) {
        match (&self.firings, &self.lent) {
            (None, _) => {}
            (Some(firings), None) => firings.tiles(&mut draw),
            (Some(firings), Some(lent)) => firings.tiles(&mut |tile: DrawnTile| {
                if !lent.contains(tile.cell) {
                    draw(tile);
                }
            }),
        }
        self.laid.iter().copied().for_each(draw);
    }

    /// Gives a part what the rules draw in the place of its artist's tiles, so that a shut doorway looks like its room.
    fn lend(&mut self, part: &mut DrawnLayer, laid: &LaidLayer, kept: &StripSet) {
        let mut redrawn = StripSet::empty(kept.area());
        for (tile, _) in laid.tiles.iter().filter(|own| own.1 == TileOrigin::Artist) {
            redrawn.insert(tile.cell);
        }
        redrawn.remove_all(kept);
        if let Some(firings) = &self.firings {
            firings.tiles(&mut |tile: DrawnTile| {
                part.laid
                    .extend(Some(tile).filter(|tile| redrawn.contains(tile.cell)));
            });
        }
        self.lent
            .get_or_insert_with(|| StripSet::empty(kept.area()))
            .add_all(&redrawn);
    }

    fn lay(&mut self, layer: &LaidLayer, shows: impl Fn(&DrawnTile, TileOrigin) -> bool) {
        // The layer has the theme's offset, which may not be the one that the tiles were laid with.
        let dx = layer.heading.look.offset.0 - self.look.offset.0;
        let dy = layer.heading.look.offset.1 - self.look.offset.1;
        for (tile, origin) in &layer.tiles {
            if shows(tile, *origin) {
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
        let plain = artwork.map_or(Vec::new(), |artwork| drawn_by_hand(artwork, sight));
        let program = &sight.program;
        let runs = program.run_without_ornaments(&sight.surroundings, area, &plain);
        for (firings, layer) in runs.into_iter().zip(&sight.program.book().layers) {
            layers.push(DrawnLayer {
                look: Cow::Borrowed(&layer.look),
                part_of: None,
                firings: Some(firings),
                laid: Vec::new(),
                lent: None,
            });
        }
        if let Some(artwork) = artwork {
            layers = give_way_to_art(layers, sight, artwork, area, &plain);
        }
    }
    if let Some(artwork) = artwork {
        add_other_layers(&mut layers, artwork);
        for layer in &mut layers {
            if artwork.switched.contains(&layer.look.name) {
                layer.look.to_mut().hidden ^= true;
            }
        }
    }
    layers
}

/// For each layer of rules, the cells on which an artist has put a tile of it. Rules redraw such cells one by one, so an
/// ornament that began on one could lose its other half under the artist's next tile.
fn drawn_by_hand(artwork: &Artwork, sight: &Sight) -> Vec<StripSet> {
    let cells_of = |rules: &RuleLayer| {
        let mut cells = StripSet::empty(artwork.artists.area());
        for laid in family(artwork, &rules.look.name) {
            for (tile, _) in laid.tiles.iter().filter(|own| own.1 == TileOrigin::Artist) {
                cells.insert(tile.cell);
            }
        }
        cells
    };
    sight.program.book().layers.iter().map(cells_of).collect()
}

/// Returns the layers of rules, each followed by its parts.
fn give_way_to_art<'a>(
    layers: Vec<DrawnLayer<'a>>,
    sight: &'a Sight,
    artwork: &'a Artwork,
    area: Area,
    plain: &[StripSet],
) -> Vec<DrawnLayer<'a>> {
    let as_drawn = artwork.as_drawn(&sight.surroundings);
    let runs_as_drawn = as_drawn
        .as_ref()
        .map(|seen| sight.program.run_without_ornaments(seen, area, plain));
    let rule_layers = &sight.program.book().layers;
    let mut all = Vec::new();
    for (index, (mut layer, rules)) in layers.into_iter().zip(rule_layers).enumerate() {
        let mut kept = artwork.artists.clone();
        kept.remove_all(&artwork.changed);
        if let Some(firings) = &mut layer.firings {
            if let Some(runs) = &runs_as_drawn {
                kept.remove_all(&firings.differences(&runs[index]));
            }
            firings.take_back(&closed_cells(artwork, rules, &kept));
        }
        let mut parts = Vec::new();
        for laid in family(artwork, &rules.look.name) {
            let look = &laid.heading.look;
            // No rule draws in the place of a hidden tile.
            let shows = |tile: &DrawnTile, origin| match origin {
                TileOrigin::TouchUp => true,
                TileOrigin::Artist => look.hidden || kept.contains(tile.cell),
                TileOrigin::Rule => false,
            };
            if look.is_like(&rules.look) {
                if laid.heading.part_of.is_none() || !artwork.switched.contains(&look.name) {
                    layer.lay(laid, shows);
                }
                continue;
            }
            // What is painted into the layer itself has the look of the rules.
            let is_plain = laid.heading.part_of.is_none() && !look.hidden;
            let joins_rules = |origin| is_plain && origin == TileOrigin::TouchUp;
            layer.lay(laid, |_, origin| joins_rules(origin));
            let own = LayerLook {
                over: rules.look.over,
                ..look.clone()
            };
            let mut part = DrawnLayer::without_rules(Cow::Owned(own), Some(&rules.look.name));
            if !look.hidden && !laid.tiles.is_empty() {
                layer.lend(&mut part, laid, &kept);
            }
            part.lay(laid, |tile, origin| {
                shows(tile, origin) && !joins_rules(origin)
            });
            parts.push(part);
        }
        all.push(layer);
        all.append(&mut parts);
    }
    all
}

/// The layer of a name, and its parts.
fn family<'a>(artwork: &'a Artwork, name: &'a Text) -> impl Iterator<Item = &'a LaidLayer> {
    let layers = artwork.layers.iter();
    layers.filter(move |layer| layer.heading.family() == name)
}

/// The cells on which a layer's rules draw nothing. `kept` are those on which an artist's work stands.
fn closed_cells(artwork: &Artwork, rules: &RuleLayer, kept: &StripSet) -> StripSet {
    let shown = |name| family(artwork, name).filter(|laid| !laid.heading.look.hidden);
    let mut closed = kept.clone();
    for laid in shown(&rules.look.name) {
        let mut by_rule = StripSet::empty(kept.area());
        for (tile, _) in laid.tiles.iter().filter(|own| own.1 == TileOrigin::Rule) {
            by_rule.insert(tile.cell);
        }
        closed.remove_all(if laid.heading.by_rule { kept } else { &by_rule });
    }
    for laid in shown(&rules.look.name) {
        closed.add_all(&laid.touched_up);
    }
    for other in rules.yields_to.iter().flat_map(shown) {
        for (tile, _) in &other.tiles {
            closed.insert(tile.cell);
        }
    }
    closed
}

/// Adds the layers that have no rules. Each goes just above the layer that it lies on in the layout, or else just under
/// the nearest that lies on it, or else on top.
fn add_other_layers<'a>(layers: &mut Vec<DrawnLayer<'a>>, artwork: &'a Artwork) {
    let is_kin = |layer: &DrawnLayer, laid: &LaidLayer| layer.family() == laid.heading.family();
    let has_rules = |laid| layers.iter().any(|layer| is_kin(layer, laid));
    let have_rules: Vec<bool> = artwork.layers.iter().map(has_rules).collect();
    // With no rule to redraw the artist's walls, a cell that has changed is the theme's altogether.
    let mut each = artwork.layers.iter().zip(&have_rules);
    let is_foreign = each.all(|(laid, has_rules)| laid.heading.look.hidden || !has_rules);
    for (index, laid) in artwork.layers.iter().enumerate() {
        if have_rules[index] {
            continue;
        }
        let top_of = |other| layers.iter().rposition(|layer| is_kin(layer, other));
        let bottom_of = |other| layers.iter().position(|layer| is_kin(layer, other));
        let under = artwork.layers[..index].iter().rev().find_map(top_of);
        let over = artwork.layers[index..].iter().find_map(bottom_of);
        let place = under
            .map(|under| under + 1)
            .or(over)
            .unwrap_or(layers.len());
        let heading = &laid.heading;
        let mut layer =
            DrawnLayer::without_rules(Cow::Borrowed(&heading.look), heading.part_of.as_ref());
        layer.lay(laid, |tile, origin| {
            origin == TileOrigin::TouchUp || !(is_foreign && artwork.changed.contains(tile.cell))
        });
        layers.insert(place, layer);
    }
}
