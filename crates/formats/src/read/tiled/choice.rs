//! Which layers of a map hold its walls.
//!
//! `--layer` decides. Without it the file is believed: first its marked tiles, then its object layers named like
//! obstacles. Where it says neither, one tile layer is assumed to be the walls.

use rustc_hash::{FxHashMap, FxHashSet};

use super::external::Externals;
use super::map::{Map, ObjectLayer, Objects};
use super::object::{Object, Shape};
use super::tiles::{self, Tiles};
use super::tileset::Mark;
use super::{json, xml};
use crate::read::legend::Legend;
use crate::read::menu::Menu;
use crate::read::names::{is_named_like_obstacles, is_named_like_walls};
use crate::read::source::ImportSource;
use crate::{Flag, Refusal};
use hedgerow_core::level::Paint;
use hedgerow_core::store::Error;
use hedgerow_core::words::count;

/// The tile layers, and after them the object layers.
pub fn menu(map: &Map) -> Menu {
    let mut names = Vec::new();
    for layer in &map.tile_layers {
        names.push(layer.heading.name.clone());
    }
    let tile_names: FxHashSet<String> = names.iter().cloned().collect();
    for layer in &map.object_layers {
        let name = &layer.heading.name;
        if tile_names.contains(name) {
            names.push(format!("{name} (objects)"));
        } else {
            names.push(name.clone());
        }
    }
    let noun = if map.object_layers.is_empty() {
        "tile layer"
    } else {
        "layer"
    };
    Menu::new(Flag::Layer, noun, names)
}

/// A map with all that it takes to read its layers, which are known by their places in `menu`.
pub struct MapLayers<'a> {
    pub source: ImportSource<'a>,
    pub map: &'a Map<'a>,
    pub menu: Menu,
    pub externals: Externals<'a>,
    /// By gid.
    pub marks: FxHashMap<u32, &'a Mark>,
}

impl<'a> MapLayers<'a> {
    pub fn new(source: ImportSource<'a>, map: &'a Map<'a>, externals: Externals<'a>) -> Self {
        let mut marks = FxHashMap::default();
        if !source.choices.has(Flag::Walls) {
            for (place, used) in map.tilesets.iter().enumerate() {
                // A tileset that has grown since the map was saved must not mark the next one's tiles.
                let end = map
                    .tilesets
                    .get(place + 1)
                    .map_or(i64::MAX, |next| next.first_gid);
                for (id, mark) in used.tileset.marked_tiles() {
                    let gid = used.first_gid.saturating_add(*id);
                    if gid < end
                        && let Ok(gid) = u32::try_from(gid)
                    {
                        marks.insert(gid, mark);
                    }
                }
            }
        }
        Self {
            source,
            map,
            menu: menu(map),
            externals,
            marks,
        }
    }

    pub fn object_layer(&self, index: usize) -> Option<&'a ObjectLayer<'a>> {
        self.map
            .object_layers
            .get(index.checked_sub(self.map.tile_layers.len())?)
    }

    pub fn all_tile_layers(&self) -> Vec<usize> {
        (0..self.map.tile_layers.len()).collect()
    }

    pub fn decode(&self, tile_layers: &[usize]) -> Result<Vec<Tiles>, Error> {
        tiles::decode(self.source.text, self.map, tile_layers)
    }

    pub fn marked_count(&self, tiles: &Tiles) -> usize {
        if self.marks.is_empty() {
            return 0;
        }
        tiles.count(|gid| self.marks.contains_key(&gid))
    }

    pub fn is_walkable(&self, gid: u32) -> bool {
        matches!(self.marks.get(&gid), Some(Mark::Walkable(_)))
    }

    /// Forgets which tiles are marked walkable unless they are the map's floor. Where others are marked solid and most
    /// have no mark, the walkable ones are only exceptions, such as a bridge.
    pub fn weigh_walkable_tiles(&mut self) {
        if !self
            .marks
            .values()
            .any(|mark| matches!(mark, Mark::Walkable(_)))
        {
            return;
        }
        let decoded = self.decode(&self.all_tile_layers()).unwrap_or_default();
        let count = |is_wanted: &dyn Fn(u32) -> bool| {
            decoded
                .iter()
                .map(|tiles| tiles.count(is_wanted))
                .sum::<usize>()
        };
        let walkable = count(&|gid| self.is_walkable(gid));
        let unmarked = count(&|gid| !self.marks.contains_key(&gid));
        let solid = count(&|_| true) - walkable - unmarked;
        if walkable == 0 || solid > 0 && walkable < unmarked {
            self.marks
                .retain(|_, mark| !matches!(mark, Mark::Walkable(_)));
        }
    }

    /// Whether a layer's name, class or properties say that it holds walls.
    pub fn is_likely(&self, index: usize) -> bool {
        if let Some(ObjectLayer { heading, .. }) = self.object_layer(index) {
            return heading.is_marked_solid || is_named_like_obstacles(&heading.name);
        }
        let heading = &self.map.tile_layers[index].heading;
        heading.is_marked_solid || is_named_like_walls(&heading.name)
    }

    /// Gives the shape of each object of an object layer, or `None` for one that has no inside.
    pub fn each_shape(
        &mut self,
        index: usize,
        mut take: impl FnMut(Option<Shape>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let map = self.map;
        let offset = self
            .object_layer(index)
            .map_or([0.0; 2], |layer| layer.heading.offset);
        self.each_object(index, |object| take(object.shape(map, offset)))
    }

    /// Gives each object of an object layer, with what its template says.
    pub fn each_object(
        &mut self,
        index: usize,
        mut take: impl FnMut(Object) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some(layer) = self.object_layer(index) else {
            return Ok(());
        };
        if self.map.tile_px.iter().any(|&side| side <= 0.0) {
            let cause = "the map has no tilewidth and tileheight, so its objects cannot be placed";
            return Err(Error::new(cause));
        }
        let take_object = |mut object: Object| {
            if let Some(name) = object.template.take()
                && let Some(template) = self.externals.template(&name, self.map)?
            {
                object.fill_from(template);
            }
            take(object)
        };
        match layer.objects {
            Objects::Xml(place) => xml::each_object(self.source.text, place, take_object),
            Objects::Json(list) => json::each_object(self.source.text, list, take_object),
        }
    }

    fn has_shapes(&mut self, index: usize) -> Result<bool, Error> {
        let mut has_shapes = false;
        self.each_shape(index, |shape| {
            has_shapes |= shape.is_some();
            Ok(())
        })?;
        Ok(has_shapes)
    }

    /// Lists the layers in the source's contents. Tiles that cannot be decoded go uncounted.
    pub fn list(&self, choice: Option<&WallLayers>) {
        self.source.list(|contents| {
            let decoded = self.decode(&self.all_tile_layers()).unwrap_or_default();
            let amount = |index| match (self.object_layer(index), decoded.get(index)) {
                (Some(layer), _) => count(layer.object_count, "object"),
                (None, Some(tiles)) => count(tiles.count(|_| true), "tile"),
                (None, None) => String::new(),
            };
            let taken = choice
                .map(|choice| self.with_walls(choice))
                .unwrap_or_default();
            contents.layers = self.menu.entries(&taken, amount);
            contents.layers_combine = true;
        });
    }

    /// The layers that the walls come from.
    pub fn with_walls(&self, choice: &WallLayers) -> Vec<usize> {
        let mut layers = Vec::new();
        for (&index, tiles) in choice.tile_layers.iter().zip(&choice.tiles) {
            if choice.reason != WallsReason::MarkedTiles || self.marked_count(tiles) > 0 {
                layers.push(index);
            }
        }
        layers.extend(&choice.object_layers);
        layers
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WallsReason {
    /// `--layer` names them, or `--walls` names tiles wherever they are.
    Flags,
    /// All tile layers, for their marked tiles alone.
    MarkedTiles,
    /// Their names, classes or properties say so.
    Names,
    /// It is the only tile layer.
    Lone,
}

pub struct WallLayers {
    pub tile_layers: Vec<usize>,
    /// For each of `tile_layers`.
    pub tiles: Vec<Tiles>,
    pub object_layers: Vec<usize>,
    pub reason: WallsReason,
}

impl WallLayers {
    pub fn make(layers: &mut MapLayers, legend: &Legend) -> Result<Self, Refusal> {
        let choices = layers.source.choices;
        if choices.has(Flag::Layer) {
            let named = layers.menu.find_all(&choices.layers)?;
            return Ok(Self::of(layers, named, WallsReason::Flags)?);
        }
        if !choices.has(Flag::Walls)
            && let Some(choice) = Self::believed(layers)?
        {
            return Ok(choice);
        }
        let all = layers.all_tile_layers();
        let likely: Vec<usize> = all
            .iter()
            .copied()
            .filter(|&index| layers.is_likely(index))
            .collect();
        let is_marked = |&index: &usize| layers.map.tile_layers[index].heading.is_marked_solid;
        let marked: Vec<usize> = all.iter().copied().filter(is_marked).collect();
        let names_tiles_only =
            legend.lists_walls() && legend.paint(0, Paint::Floor) == Paint::Floor;
        let choice = if all.len() == 1 {
            Self::of(layers, all, WallsReason::Lone)
        } else if !marked.is_empty() {
            Self::of(layers, marked, WallsReason::Names)
        } else if likely.len() == 1 {
            Self::of(layers, likely, WallsReason::Names)
        } else if names_tiles_only && !all.is_empty() {
            Self::of(layers, all, WallsReason::Flags)
        } else {
            let missing = layers.externals.note().map(|note| format!("{note}; "));
            return Err(layers.menu.ask(&missing.unwrap_or_default()));
        };
        Ok(choice?)
    }

    /// What the file itself says is solid, if it says so.
    fn believed(layers: &mut MapLayers) -> Result<Option<Self>, Error> {
        if !layers.marks.is_empty() {
            let choice = Self::of(layers, layers.all_tile_layers(), WallsReason::MarkedTiles)?;
            if !layers.with_walls(&choice).is_empty() {
                return Ok(Some(choice));
            }
        }
        let mut found = Vec::new();
        for index in layers
            .menu
            .all(|index| layers.object_layer(index).is_some())
        {
            if layers.is_likely(index) && layers.has_shapes(index)? {
                found.push(index);
            }
        }
        if found.is_empty() {
            return Ok(None);
        }
        Self::of(layers, found, WallsReason::Names).map(Some)
    }

    fn of(layers: &MapLayers, chosen: Vec<usize>, reason: WallsReason) -> Result<Self, Error> {
        let (object_layers, tile_layers): (Vec<usize>, Vec<usize>) = chosen
            .into_iter()
            .partition(|&index| layers.object_layer(index).is_some());
        Ok(Self {
            tiles: layers.decode(&tile_layers)?,
            tile_layers,
            object_layers,
            reason,
        })
    }
}
