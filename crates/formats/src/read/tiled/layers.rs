//! A map's layers, and what their names, tiles and objects say of walls.

use rustc_hash::{FxHashMap, FxHashSet};

use super::external::Externals;
use super::map::{Heading, Map, ObjectLayer, Objects};
use super::object::{Form, Object, Shape};
use super::properties::as_text;
use super::tiles::{self, Tiles};
use super::tileset::Mark;
use super::{json, xml};
use crate::Flag;
use crate::read::menu::Menu;
use crate::read::names::{
    is_named_like_a_place, is_named_like_collision, is_named_like_obstacles, is_named_like_walls,
    means_solid,
};
use crate::read::source::ImportSource;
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
    /// Which objects of each layer are wall. The others become markers.
    wall_objects: FxHashMap<usize, WallObjects>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WallObjects {
    /// All objects that have a shape and do not say otherwise.
    Shapes,
    /// The objects that say themselves that they are solid.
    Marked,
}

impl WallObjects {
    fn has(self, object: &Object) -> bool {
        let has_shape = match object.form {
            Some(Form::Point | Form::Text) => false,
            Some(Form::Polygon(_) | Form::Polyline(_) | Form::Tile { .. }) => true,
            Some(Form::Ellipse | Form::Capsule) | None => object.size() != [0.0; 2],
        };
        if !has_shape {
            return false;
        }
        let name = object.name.as_deref().unwrap_or_default();
        let class = object.class.as_deref().unwrap_or(name);
        let properties = as_text(&object.props);
        match self {
            WallObjects::Shapes => {
                let is_solid = |as_a_shape| Mark::of(class, &properties, as_a_shape).is_some();
                is_solid(!is_named_like_a_place(class) && means_solid(class) != Some(false))
            }
            // A tile, or a class such as `Crate` or `Block`, makes it a thing of the game's, however solid it is.
            WallObjects::Marked => {
                let is_plain = object.class.is_none() || is_named_like_obstacles(class);
                is_plain
                    && !matches!(object.form, Some(Form::Tile { .. }))
                    && Mark::of(class, &properties, false).is_some()
            }
        }
    }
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
            wall_objects: FxHashMap::default(),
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

    pub fn heading(&self, index: usize) -> &'a Heading {
        match self.object_layer(index) {
            Some(layer) => &layer.heading,
            None => &self.map.tile_layers[index].heading,
        }
    }

    /// Whether a layer's name, class or properties say that it is the game's collision.
    pub fn is_collision(&self, index: usize) -> bool {
        let heading = self.heading(index);
        heading.is_marked_solid || is_named_like_collision(&heading.name)
    }

    /// Whether they say that, or at least that it holds walls.
    pub fn is_likely(&self, index: usize) -> bool {
        let name = &self.heading(index).name;
        self.is_collision(index)
            || match self.object_layer(index) {
                Some(_) => is_named_like_obstacles(name),
                None => is_named_like_walls(name),
            }
    }

    /// How many of a layer's objects are such walls, and how many of those have an inside.
    pub fn count_walls(
        &mut self,
        index: usize,
        which: WallObjects,
    ) -> Result<(usize, usize), Error> {
        let (mut all, mut filled) = (0, 0);
        self.each_of_all(index, |object| {
            if which.has(&object) {
                all += 1;
                filled += usize::from(!matches!(object.form, Some(Form::Polyline(_))));
            }
            Ok(())
        })?;
        Ok((all, filled))
    }

    /// Settles which objects of a layer are wall. Unless the layer says that all are, those that say so themselves are.
    pub fn take_for_walls(&mut self, index: usize) -> Result<(), Error> {
        let has_marked =
            !self.is_likely(index) && self.count_walls(index, WallObjects::Marked)?.0 > 0;
        let which = if has_marked {
            WallObjects::Marked
        } else {
            WallObjects::Shapes
        };
        self.wall_objects.insert(index, which);
        Ok(())
    }

    pub fn takes_only_marked(&self, index: usize) -> bool {
        self.wall_objects.get(&index) == Some(&WallObjects::Marked)
    }

    /// Gives the shape of each object of a layer that is taken for wall.
    pub fn each_shape(
        &mut self,
        index: usize,
        mut take: impl FnMut(Shape) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (map, offset) = (self.map, self.heading(index).offset);
        let which = self.wall_objects.get(&index).copied();
        self.each_of_all(index, |object| {
            let is_wall = which.is_some_and(|which| which.has(&object));
            let shape = is_wall.then(|| object.shape(map, offset)).flatten();
            shape.map_or(Ok(()), &mut take)
        })
    }

    /// Gives each of the other objects of a layer.
    pub fn each_object(
        &mut self,
        index: usize,
        mut take: impl FnMut(Object) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let which = self.wall_objects.get(&index).copied();
        self.each_of_all(index, |object| match which {
            Some(which) if which.has(&object) => Ok(()),
            _ => take(object),
        })
    }

    /// Gives each object of an object layer, with what its template says.
    fn each_of_all(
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

    /// Lists the layers in the source's contents. Tiles that cannot be decoded go uncounted.
    pub fn list(&self, taken: &[usize]) {
        self.source.list(|contents| {
            let decoded = self.decode(&self.all_tile_layers()).unwrap_or_default();
            let amount = |index| match (self.object_layer(index), decoded.get(index)) {
                (Some(layer), _) => count(layer.object_count, "object"),
                (None, Some(tiles)) => count(tiles.count(|_| true), "tile"),
                (None, None) => String::new(),
            };
            contents.layers = self.menu.entries(taken, amount);
            contents.layers_combine = true;
        });
    }
}
