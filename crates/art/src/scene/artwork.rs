//! The tiles that a level and its prefabs lay on a window, and which of its cells an artist drew.

use std::sync::Arc;

use super::sight::{Sight, value_of_kind};
use crate::rules::{DrawnTile, SetTile, StripSet, Surroundings, ValueIndex};
use crate::theme::Theme;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::{CellKind, LaidArt, Layout, TileOrigin};
use hedgerow_core::level::{Colour, DrawnFor, LayerHeading, Text};

#[derive(Clone, Debug, PartialEq)]
pub struct Artwork {
    /// From the bottom up.
    pub layers: Vec<LaidLayer>,
    /// The names of the layers that are drawn although they are hidden, or the reverse, those of rules too.
    pub switched: Vec<Text>,
    /// The cells that an artist drew. The sets here all have the area that the window's rules are run on.
    pub artists: StripSet,
    /// The artists' cells that are no longer what they were drawn for.
    pub changed: StripSet,
    /// Each of the artists' cells that has a colour under its tiles, in row order.
    pub backgrounds: Vec<(Cell, Colour)>,
    /// The values that rules would see of the artists' cells, had the seed left them alone.
    drawn_values: Vec<(Cell, ValueIndex)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LaidLayer {
    pub heading: LayerHeading,
    /// In drawing order.
    pub tiles: Vec<(DrawnTile, TileOrigin)>,
    /// The cells with a tile or a blank that always stays.
    pub touched_up: StripSet,
}

impl Artwork {
    /// Whether a theme can draw a layout's tiles. One that lacks a tileset draws the layout as if it had none.
    pub fn can_be_drawn(layout: &Layout, theme: &Theme) -> bool {
        let mut tilesets = layout.tilesets().iter();
        layout.has_tiles() && tilesets.all(|set| theme.level_tileset(&set.name).is_some())
    }

    /// `area` is the cells whose tiles can show in the window.
    pub fn of(layout: &Layout, theme: &Theme, area: Area, sight: Option<&Sight>) -> Self {
        let area = area.intersection(layout.size().area());
        let mut artwork = Self {
            layers: laid_layers(layout.art(), theme, area),
            switched: Vec::new(),
            artists: StripSet::empty(area),
            changed: StripSet::empty(area),
            backgrounds: Vec::new(),
            drawn_values: Vec::new(),
        };
        let seen = sight.map_or(area, |sight| sight.surroundings.area);
        for (cell, drawn) in layout.drawn_for_within(seen) {
            artwork.artists.insert(cell);
            if !is_as_drawn(layout, cell, drawn) || sight.is_some_and(|sight| sight.hides(cell)) {
                artwork.changed.insert(cell);
            }
            if let Some(colour) = drawn.background {
                artwork.backgrounds.push((cell, colour));
            }
            if let Some(sight) = sight {
                let value = match drawn.ground {
                    Some(ground) => sight.value_of_ground(ground),
                    None => value_of_kind(CellKind::of_paint(drawn.kind), sight.program.tunnel()),
                };
                artwork.drawn_values.push((cell, value));
            }
        }
        artwork
    }

    /// Whether a cell is an artist's, and is still what it was drawn for.
    pub fn covers(&self, cell: Cell) -> bool {
        self.artists.contains(cell) && !self.changed.contains(cell)
    }

    /// What rules would see if the artists' cells were as they were drawn. None if that is what they see.
    pub fn as_drawn(&self, seen: &Surroundings) -> Option<Surroundings> {
        let mut as_drawn = seen.clone();
        for &(cell, value) in &self.drawn_values {
            as_drawn.set(cell, value);
        }
        as_drawn
            .doors
            .retain(|door| !self.artists.contains(door.cell));
        (as_drawn != *seen).then_some(as_drawn)
    }
}

fn is_as_drawn(layout: &Layout, cell: Cell, drawn: DrawnFor) -> bool {
    layout.shown_kind(cell) == CellKind::of_paint(drawn.kind)
        && layout.ground(cell) == drawn.ground.map(|name| &**name)
}

pub(super) fn laid_layers(art: Option<&Arc<LaidArt>>, theme: &Theme, area: Area) -> Vec<LaidLayer> {
    let Some(art) = art else { return Vec::new() };
    let empty_layer = |heading: &LayerHeading| LaidLayer {
        heading: heading.clone(),
        tiles: Vec::new(),
        touched_up: StripSet::empty(area),
    };
    let places: Vec<usize> = (0..art.layers().len())
        .filter(|&it| art.has_layer(it))
        .collect();
    let mut layers = Vec::from_iter(
        places
            .iter()
            .map(|&place| empty_layer(&art.layers()[place])),
    );
    let mut last_set: Option<(Text, Option<usize>)> = None;
    for laid in art.tiles_within(area) {
        let layer = &mut layers[places.partition_point(|&place| place < laid.layer)];
        if laid.origin == TileOrigin::TouchUp {
            layer.touched_up.insert(laid.cell);
        }
        let Some(stacked) = laid.tile else {
            continue;
        };
        let name = &stacked.tile.set;
        last_set.take_if(|(known, _)| known != name);
        let (_, set) = last_set.get_or_insert_with(|| (name.clone(), theme.level_tileset(name)));
        if let Some(set) = *set {
            let drawn = DrawnTile {
                cell: laid.cell,
                offset: stacked.offset.into(),
                tile: SetTile {
                    set: set as u16,
                    id: stacked.tile.id,
                    flips: stacked.tile.flips,
                },
                alpha: stacked.alpha,
                rule: None,
            };
            layer.tiles.push((drawn, laid.origin));
        }
    }
    layers
}
