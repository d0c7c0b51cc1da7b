//! Keeps a map's tile layers and image layers, so that the level looks as the map did.
//!
//! Art never stands in the way of an import. If any of it cannot be read, all of it is left out, and the reading says why.
//! A hidden layer or an image layer that cannot be read is left out by itself.

use rustc_hash::FxHashSet;

use super::catalogue::Catalogue;
use super::data::TILE_BITS;
use super::layers::MapLayers;
use super::map::{Heading, ImageLayer, Map};
use super::picture_layer::PictureLayer;
use super::pictures::PictureReader;
use super::tiles;
use crate::read::reading::Reading;
use crate::read::source::file_beside;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{
    DrawnForLayer, Flips, LayerLook, Level, MAX_TILE_LAYERS, RowWriter, Text, TileLayer,
};
use hedgerow_core::store::bounded::check_room;
use hedgerow_core::store::{self, Error, MAX_BYTES, quoted};
use hedgerow_core::words::{count, listing};

/// The longest side of a tile's picture in the contents of a map.
const LISTED_PX: u32 = 64;

/// Tells that the map has art to keep, and gives the values in its contents their pictures.
pub fn list(layers: &MapLayers) {
    layers.source.list(|contents| {
        let mut catalogue = Catalogue::of(layers.source, layers.map);
        let has_tiles = !layers.map.tile_layers.is_empty() && catalogue.check_any().is_ok();
        contents.has_art = has_tiles || !layers.map.image_layers.is_empty();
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
    let has_tiles = !map.tilesets.is_empty() && !map.tile_layers.is_empty();
    if layers.source.choices.no_art || !has_tiles && map.image_layers.is_empty() {
        return false;
    }
    let mut art = Art {
        layers,
        area,
        catalogue,
        cut_count: 0,
        lacking_count: 0,
        losses: Vec::new(),
        names: FxHashSet::default(),
        heights: Vec::new(),
        saved_bytes: 0,
    };
    match art.added_to(reading.level.clone()) {
        Ok(level) if level.layers.list.tiles.is_empty() => {
            if !art.losses.is_empty() {
                reading.note(format!("left out {}", listing(art.losses)));
            }
            false
        }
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

struct Art<'a, 'm> {
    layers: &'a MapLayers<'m>,
    area: Area,
    catalogue: &'a mut Catalogue<'m>,
    /// The tiles that lie outside `area`.
    cut_count: usize,
    /// The different tiles that no tileset has.
    lacking_count: usize,
    /// What else is left out.
    losses: Vec<String>,
    /// The names of the layers that are kept so far.
    names: FxHashSet<Text>,
    /// For each kept layer from the bottom up, how many of the map's layers lie under it.
    heights: Vec<usize>,
    /// About how many bytes they take in a level's file.
    saved_bytes: usize,
}

impl Art<'_, '_> {
    fn added_to(&mut self, mut level: Level) -> Result<Level, Error> {
        let (map, source) = (self.layers.map, self.layers.source);
        let all = (0..map.tile_layers.len()).filter(|_| !map.tilesets.is_empty());
        let (hidden, visible): (Vec<usize>, Vec<usize>) =
            all.partition(|&index| map.tile_layers[index].heading.is_hidden);
        if !visible.is_empty() {
            self.catalogue.check_any()?;
        }
        if visible.len() > MAX_TILE_LAYERS {
            let cause = format!("it shows more tile layers than the limit of {MAX_TILE_LAYERS}");
            return Err(Error::new(cause));
        }
        // The paint and what the tiles were drawn for take a letter a cell each.
        self.saved_bytes = 2 * self.area.size().cells();
        tiles::check_size(source.text, map, &visible)?;
        for &index in &visible {
            self.add_tile_layer(&mut level, index)?;
        }
        // The one hidden layer of our own export is its cells.
        if !map.is_signed {
            self.add_hidden_layers(&mut level, visible, &hidden);
        }
        level.definitions.tilesets = self.catalogue.used().cloned().collect();
        let mut reader = PictureReader::new(source.files, store::folder_of(source.path));
        for from in map.image_layers.iter().filter(|own| !own.file.is_empty()) {
            if let Err(error) = self.add_image_layer(&mut level, from, &mut reader) {
                let name = quoted(&from.heading.name);
                self.losses.push(format!("image layer {name} ({error})"));
            }
        }
        // Where nothing shows, the theme must go on drawing the cells.
        if !level.layers.list.tiles.are_all_hidden() {
            level.layers.list.drawn_for = DrawnForLayer {
                background: map.background,
                ..DrawnForLayer::of(&level.layers.paint, level.layers.ground())
            };
        }
        level.validate().map_err(Error::new)?;
        Ok(level)
    }

    /// `decoded` are the layers that have been read so far.
    fn add_hidden_layers(&mut self, level: &mut Level, mut decoded: Vec<usize>, hidden: &[usize]) {
        let map = self.layers.map;
        for &index in hidden {
            decoded.push(index);
            let added = check_room(level.layers.list.tiles.len(), MAX_TILE_LAYERS)
                .map_err(Error::new)
                .and_then(|()| tiles::check_size(self.layers.source.text, map, &decoded))
                .and_then(|()| self.add_tile_layer(level, index));
            if let Err(error) = added {
                let name = quoted(self.layers.menu.key(index));
                self.losses.push(format!("hidden layer {name} ({error})"));
            }
        }
    }

    fn add_tile_layer(&mut self, level: &mut Level, index: usize) -> Result<(), Error> {
        let heading = &self.layers.map.tile_layers[index].heading;
        let look = self.look_of(heading, self.layers.menu.key(index), index + 1);
        let layer = self.layer(index, look)?;
        self.add(level, layer, heading)
    }

    fn add_image_layer(
        &mut self,
        level: &mut Level,
        from: &ImageLayer,
        reader: &mut PictureReader,
    ) -> Result<(), Error> {
        check_room(level.layers.list.tiles.len(), MAX_TILE_LAYERS).map_err(Error::new)?;
        let (heading, cell_px) = (&from.heading, self.cell_px());
        let from_map = |offset: f64, first: i32, cell_px: u32| {
            (offset - f64::from(first) * f64::from(cell_px))
                .round()
                .clamp(-1e8, 1e8) as i32
        };
        let picture = PictureLayer {
            look: self.look_of(heading, &heading.name, heading.height + 1),
            file: file_beside(self.layers.source.path, &from.file),
            corner: Cell::new(
                from_map(heading.offset[0], self.area.left, cell_px.0),
                from_map(heading.offset[1], self.area.top, cell_px.1),
            ),
            repeats: from.repeats,
            clear: from.clear,
            cell_px,
        };
        let (layer, is_cut) = picture.cut_up(reader, level)?;
        self.add(level, layer, heading)?;
        if is_cut {
            let name = quoted(&heading.name);
            self.losses
                .push(format!("what lies off the map of image layer {name}"));
        }
        Ok(())
    }

    fn cell_px(&self) -> (u32, u32) {
        self.layers.map.tile_px.map(|px| px.round() as u32).into()
    }

    /// A name that is empty or taken gets `number`.
    fn look_of(&self, heading: &Heading, name: &str, number: usize) -> LayerLook {
        let mut name = Text::from(name);
        while name.is_empty() || self.names.contains(&name) {
            name = format!("{name}#{number}").into();
        }
        LayerLook {
            offset: heading.offset.map(|px| px.round() as i32).into(),
            opacity: heading.opacity.clamp(0.0, 1.0),
            hidden: heading.is_hidden,
            style: heading.style.clone(),
            ..LayerLook::new(name)
        }
    }

    /// Puts a layer among the others, at the height that it has in the map.
    fn add(&mut self, level: &mut Level, layer: TileLayer, heading: &Heading) -> Result<(), Error> {
        let name = quoted(layer.name()).to_string();
        let checked = layer.heading.look.validate();
        checked.map_err(|cause| Error::new(format!("tile layer {name}: {cause}")))?;
        let saved_bytes = self.saved_bytes + about_as_saved(&layer, self.area);
        if saved_bytes as u64 > MAX_BYTES {
            return Err(Error::new(
                "with it, the level would be larger than the limit of 256 MiB",
            ));
        }
        self.saved_bytes = saved_bytes;
        self.losses.extend(heading.loss());
        if heading.offset.iter().any(|px| px.fract() != 0.0) {
            self.losses.push(format!(
                "the fraction of a pixel in the offset of layer {name}"
            ));
        }
        self.names.insert(layer.name().clone());
        let place = self.heights.partition_point(|&own| own <= heading.height);
        self.heights.insert(place, heading.height);
        level.layers.list.tiles.edit().insert(place, layer);
        Ok(())
    }

    fn layer(&mut self, index: usize, look: LayerLook) -> Result<TileLayer, Error> {
        let map = self.layers.map;
        let from = &map.tile_layers[index];
        let mut layer = TileLayer::new(look, self.cell_px());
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

    /// `kept the art of 2 tile layers, with "Notes" hidden, but for 1 tile number that no tileset has`
    fn note(&self, level: &Level) -> String {
        let amounts = [
            (self.cut_count, "tile", " outside the layers with walls"),
            (self.lacking_count, "tile number", " that no tileset has"),
        ];
        let amounts = amounts.into_iter().filter(|&(amount, ..)| amount > 0);
        let mut losses =
            Vec::from_iter(amounts.map(|(amount, noun, rest)| count(amount, noun) + rest));
        losses.extend(self.losses.iter().cloned());
        losses.extend(losses_of_map(self.layers.map, level));
        let layers = &level.layers.list.tiles;
        let mut note = format!("kept the art of {}", count(layers.len(), "tile layer"));
        if !losses.is_empty() {
            note += &format!(", but for {}", listing(losses));
        }
        let names = |holds: fn(&LayerLook) -> bool| {
            let wanted = layers.iter().filter(|layer| holds(&layer.heading.look));
            Some(listing(wanted.map(|layer| quoted(layer.name()))))
                .filter(|names| !names.is_empty())
        };
        if let Some(names) = names(|look| look.hidden) {
            note += &format!("; kept {names} hidden");
        }
        if let Some(names) = names(|look| look.style.blend.is_some() || look.style.has_parallax()) {
            note += &format!("; the blend mode or parallax of {names} shows only in exports");
        }
        note
    }
}

/// The settings of a whole map that change its picture, and that a level does not have.
fn losses_of_map(map: &Map, level: &Level) -> Vec<String> {
    let mut losses = Vec::new();
    let mut sizes = level.definitions.tilesets.iter().map(|set| set.tile_px);
    let overlap = sizes.any(|(width, height)| {
        f64::from(width) > map.tile_px[0] || f64::from(height) > map.tile_px[1]
    });
    if overlap && !["", "right-down"].contains(&&*map.render_order) {
        losses.push(format!(
            "the map's render order {}",
            quoted(&map.render_order)
        ));
    }
    if map.has_parallax_origin {
        losses.push("the map's parallax origin".to_owned());
    }
    for used in map
        .tilesets
        .iter()
        .filter(|used| used.tileset.fills_the_grid)
    {
        let first = used.first_gid;
        losses.push(format!(
            "the scaling to the grid of the tileset that begins at tile number {first}"
        ));
    }
    losses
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
