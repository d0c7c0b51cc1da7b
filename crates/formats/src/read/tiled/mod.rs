//! Tiled maps. Both notations give a [`Map`]. [`choice`] settles which layers hold the walls, and
//! [`art`] keeps their tiles.

mod art;
mod catalogue;
mod choice;
mod data;
mod description;
mod external;
mod footprint;
mod json;
mod layers;
mod map;
mod markers;
mod object;
mod picture_layer;
mod pictures;
mod properties;
mod style;
mod tile_data;
mod tiles;
mod tileset;
mod values;
mod wall_paint;
mod walls;
mod wang;
mod wang_file;
mod xml;

pub use data::TILE_BITS;
pub use external::is_tileset_or_template;
pub use picture_layer::PictureLayer;
pub use pictures::{PictureReader, SheetCut, open_tileset};
pub use style::font;
pub use wang::terrain_sets;

use super::legend::{Legend, own_paint};
use super::names::is_our_cells;
use super::objects;
use super::reading::Reading;
use super::source::{ImportSource, file_beside};
use crate::{Flag, Refusal};
use catalogue::Catalogue;
use choice::WallLayers;
use external::Externals;
use hedgerow_art::export::CELLS_LAYER;
use hedgerow_core::grid::Cell;
use hedgerow_core::store::{Error, quoted};
use hedgerow_core::words::listing;
use layers::MapLayers;
use map::Map;

pub fn read_xml(source: ImportSource) -> Result<Reading, Refusal> {
    read(source, xml::map_file(source.text)?)
}

pub fn read_json(source: ImportSource) -> Result<Reading, Refusal> {
    read(source, json::map_file(source.text)?)
}

fn read(source: ImportSource, mut map: Map) -> Result<Reading, Refusal> {
    source.takes("a Tiled map", &[Flag::Layer, Flag::Walls, Flag::Tunnels])?;
    map.check().map_err(Error::new)?;
    map.tilesets.sort_by_key(|used| used.first_gid);
    let legend = Legend::of_numbers(source.choices)?;
    let mut reading = match own_cells(source, &map)? {
        Some(layer) => read_own(source, &map, layer, &legend)?,
        None => read_foreign(source, &mut map, &legend)?,
    };
    let tilesets = map.tilesets.iter().filter_map(|used| used.file.as_deref());
    reading
        .parts
        .extend(tilesets.map(|name| file_beside(source.path, name)));
    if !map.is_signed {
        if !map.empty_layers.is_empty() {
            let names = listing(map.empty_layers.iter().map(|name| quoted(name)));
            reading.note(format!(
                "left out the properties of {names}, where no object is"
            ));
        }
        reading.props = map.props;
        if !map.class.is_empty() {
            reading
                .props
                .entry("class".to_owned())
                .or_insert(map.class.into());
        }
    } else if let Some(name) = map.name {
        reading.level.settings.name = name.into();
    }
    Ok(reading)
}

/// The layer that holds the cells of our own export, unless another is asked for.
fn own_cells(source: ImportSource, map: &Map) -> Result<Option<usize>, Refusal> {
    if !map.is_signed {
        return Ok(None);
    }
    let menu = layers::menu(map);
    let cells = menu.only(|index| is_our_cells(menu.key(index)));
    let wanted = menu.find_all(&source.choices.layers)?;
    let is_wanted = |&cells: &usize| wanted.is_empty() || wanted == [cells];
    Ok(cells
        .filter(|&cells| cells < map.tile_layers.len())
        .filter(is_wanted))
}

fn read_own(
    source: ImportSource,
    map: &Map,
    layer: usize,
    legend: &Legend,
) -> Result<Reading, Error> {
    let paint_of = |gid: u32| legend.paint(gid.into(), own_paint(gid.into()));
    let paint = map.tile_layers[layer].own_cells(source.text, map, paint_of)?;
    let how = format!(
        "Tiled layer {}, {}",
        quoted(CELLS_LAYER),
        legend.phrase("1")
    );
    let size = paint.size();
    let mut reading = Reading::new(source, paint, how);
    let mut layers = MapLayers::new(source, map, Externals::beside(source.files, source.path));
    let mut catalogue = Catalogue::of(source, map);
    // An export in quarters has four tiles for a cell.
    if source.wants_exported_art && map.size == [size.width, size.height].map(i64::from) {
        art::keep(&layers, size.area(), &mut catalogue, &mut reading);
    }
    let places = layers
        .menu
        .all(|index| layers.object_layer(index).is_some());
    reading.keep_objects(|level, _| {
        let found = markers::objects(&mut layers, &places, Cell::default(), &mut catalogue)?;
        objects::restore(level, found);
        markers::add_tilesets(level, &catalogue);
        Ok(())
    });
    Ok(reading)
}

fn read_foreign(source: ImportSource, map: &mut Map, legend: &Legend) -> Result<Reading, Refusal> {
    let mut externals = Externals::beside(source.files, source.path);
    if source.choices.has(Flag::Walls) {
        // The marks do not count then, which is also the way past a damaged tileset. The tiles' sizes still do.
        let _ = Externals::beside(source.files, source.path).read_tilesets(map);
    } else {
        externals.read_tilesets(map)?;
    }
    let mut layers = MapLayers::new(source, map, externals);
    layers.weigh_walkable_tiles();
    let choice = WallLayers::make(&mut layers, legend);
    layers.list(
        &choice
            .as_ref()
            .map_or(Vec::new(), |choice| choice.with_walls(&layers)),
    );
    let reading = choice.and_then(|choice| walls::read(&mut layers, &choice, legend));
    art::list(&layers);
    reading
}
