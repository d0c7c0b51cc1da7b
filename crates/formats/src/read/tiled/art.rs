//! Keeps a map's visible tile layers, so that the level looks as the map did.
//!
//! Art never stands in the way of an import. If any of it cannot be read, all of it is left out, and the reading says why.

use rustc_hash::FxHashSet;

use super::catalogue::Catalogue;
use super::data::TILE_BITS;
use super::layers::MapLayers;
use super::map::Map;
use super::tiles;
use crate::read::reading::Reading;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{
    DrawnForLayer, Flips, LayerLook, Level, MAX_TILE_LAYERS, RowWriter, Text, TileLayer,
};
use hedgerow_core::store::{self, Error, MAX_BYTES};
use hedgerow_core::words::{count, listing};

/// The longest side of a tile's picture in the contents of a map.
const LISTED_PX: u32 = 64;

/// Tells that the map has art to keep, and gives the values in its contents their pictures.
pub fn list(layers: &MapLayers) {
    layers.source.list(|contents| {
        let mut catalogue = Catalogue::of(layers.source, layers.map);
        contents.has_art = !visible_layers(layers.map).is_empty() && catalogue.check_any().is_ok();
        for value in &contents.values {
            let gid = value.key.parse().unwrap_or(0);
            if let Some(picture) = catalogue.picture_of(gid) {
                let scale = picture.width.max(picture.height).div_ceil(LISTED_PX);
                let picture = picture.shrunk(
                    picture.width.div_ceil(scale),
                    picture.height.div_ceil(scale),
                );
                contents.pictures.insert(value.key.clone(), picture);
            }
        }
    });
}

/// Gives a reading the tiles of `area`, which is the part of Tiled's plane that its paint has. Returns whether it did.
pub fn keep<'a>(
    layers: &MapLayers<'a>,
    area: Area,
    catalogue: &mut Catalogue<'a>,
    reading: &mut Reading,
) -> bool {
    let map = layers.map;
    if layers.source.choices.no_art || map.tilesets.is_empty() || visible_layers(map).is_empty() {
        return false;
    }
    let mut art = Art {
        layers,
        area,
        catalogue,
        cut_count: 0,
        lacking_count: 0,
    };
    match art.added_to(reading.level.clone()) {
        Ok(level) => {
            let folder = store::folder_of(layers.source.path);
            for tileset in level.definitions.tilesets.iter() {
                reading
                    .parts
                    .extend(tileset.picture_paths().map(|path| folder.join(&**path)));
            }
            layers
                .source
                .list(|contents| contents.first_numbers = art.catalogue.first_numbers());
            reading.note(art.note(&level));
            reading.level = level;
            true
        }
        Err(error) => {
            layers
                .source
                .list(|contents| contents.art_fault = Some(error.to_string()));
            reading.note(format!("left out its art: {error}"));
            false
        }
    }
}

fn visible_layers(map: &Map) -> Vec<usize> {
    let all = 0..map.tile_layers.len();
    all.filter(|&index| !map.tile_layers[index].heading.is_hidden)
        .collect()
}

struct Art<'a, 'm> {
    layers: &'a MapLayers<'m>,
    area: Area,
    catalogue: &'a mut Catalogue<'m>,
    /// The tiles that lie outside `area`.
    cut_count: usize,
    /// The different tiles that no tileset has.
    lacking_count: usize,
}

impl Art<'_, '_> {
    fn added_to(&mut self, mut level: Level) -> Result<Level, Error> {
        let map = self.layers.map;
        self.catalogue.check_any()?;
        let visible = visible_layers(map);
        if visible.len() > MAX_TILE_LAYERS {
            let cause = format!("it shows more tile layers than the limit of {MAX_TILE_LAYERS}");
            return Err(Error::new(cause));
        }
        // The paint and what the tiles were drawn for take a letter a cell each.
        let mut saved_bytes = 2 * self.area.size().cells();
        tiles::check_size(self.layers.source.text, map, &visible)?;
        let mut names = FxHashSet::default();
        for index in visible {
            let mut name = Text::from(self.layers.menu.key(index));
            while name.is_empty() || !names.insert(name.clone()) {
                name = format!("{name}#{}", index + 1).into();
            }
            let layer = self.layer(index, name)?;
            saved_bytes += about_as_saved(&layer, self.area);
            if saved_bytes as u64 > MAX_BYTES {
                return Err(Error::new(
                    "with it, the level would be larger than the limit of 256 MiB",
                ));
            }
            level.layers.list.tiles.edit().push(layer);
        }
        level.layers.list.drawn_for = DrawnForLayer {
            background: map.background,
            ..DrawnForLayer::of(&level.layers.paint, level.layers.ground())
        };
        level.definitions.tilesets = self.catalogue.used().cloned().collect();
        level.validate().map_err(Error::new)?;
        Ok(level)
    }

    fn layer(&mut self, index: usize, name: Text) -> Result<TileLayer, Error> {
        let map = self.layers.map;
        let from = &map.tile_layers[index];
        let look = LayerLook {
            offset: from.heading.offset.map(|px| px.round() as i32).into(),
            opacity: from.heading.opacity.clamp(0.0, 1.0),
            ..LayerLook::new(name)
        };
        let mut layer = TileLayer::new(look, map.tile_px.map(|px| px.round() as u32).into());
        let mut writer = RowWriter::on(&mut layer.cells);
        let tiles = from.decode(self.layers.source.text, map.is_infinite)?;
        let mut fault = None;
        for (strip, gids) in tiles.rows() {
            let kept = strip.intersection(self.area);
            let is_cut =
                |&(cell, &gid): &(Cell, &u32)| gid & TILE_BITS != 0 && !kept.contains(cell);
            if kept != strip {
                self.cut_count += strip.cells().zip(gids).filter(is_cut).count();
            }
            if kept.is_empty() {
                continue;
            }
            let gids = &gids[(kept.left - strip.left) as usize..][..kept.width() as usize];
            let start = Cell::new(kept.left - self.area.left, kept.top - self.area.top);
            writer.put(start, gids.iter().copied(), |gid| {
                if gid & TILE_BITS == 0 || fault.is_some() {
                    return None;
                }
                let tile = self.catalogue.tile_of(gid & TILE_BITS);
                let tile = tile.map_err(|error| fault = Some(error)).ok()?;
                self.lacking_count += usize::from(tile.is_none());
                Some(tile?.flipped(Flips::of_gid(gid)).into())
            });
            if let Some(fault) = fault {
                return Err(fault);
            }
        }
        Ok(layer)
    }

    /// `kept the art of 2 tile layers, but for 1 image layer`
    fn note(&self, level: &Level) -> String {
        let map = self.layers.map;
        let tinted = map
            .tile_layers
            .iter()
            .filter(|layer| layer.heading.has_tint && !layer.heading.is_hidden);
        let losses = [
            (self.cut_count, "tile", " outside the layers with walls"),
            (self.lacking_count, "tile number", " that no tileset has"),
            (map.image_layer_count, "image layer", ""),
            (tinted.count(), "tint", ""),
        ];
        let losses = losses.into_iter().filter(|&(amount, ..)| amount > 0);
        let losses: Vec<String> = losses
            .map(|(amount, noun, rest)| count(amount, noun) + rest)
            .collect();
        let kept = format!(
            "kept the art of {}",
            count(level.layers.list.tiles.len(), "tile layer")
        );
        if losses.is_empty() {
            return kept;
        }
        format!("{kept}, but for {}", listing(losses))
    }
}

/// The bytes that a layer takes in a level's file, if its first tileset is its commonest.
fn about_as_saved(layer: &TileLayer, area: Area) -> usize {
    let usual = layer.tiles().next().map_or("", |tile| &tile.set);
    let words = layer.cells.counts().flat_map(|(stack, cells)| {
        let lengths = stack
            .tiles
            .iter()
            .map(|own| own.tile.spelt(usual).to_string().len());
        lengths.map(move |length| (length - 1) * cells)
    });
    2 * layer.cells.row_count() * area.width() as usize + words.sum::<usize>()
}
