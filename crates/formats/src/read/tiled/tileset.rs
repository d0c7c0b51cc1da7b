//! Which tiles a tileset marks as solid, by a property, by their class or by collision shapes, and how large they are.

use rustc_hash::FxHashMap;

use super::values::{Point, Property};
use crate::read::names::{is_named_like_floor, means_solid};
use crate::read::spelling::number;
use hedgerow_core::level::anchor_of;
use hedgerow_core::store::bounded::check_room;
use hedgerow_core::store::{MAX_ITEMS, quoted};

/// Why a thing is solid, or why a tile is floor.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// The name of a property or class.
    Named(String),
    /// The name of a property that has no value. Some games look only at whether it is there.
    Bare(String),
    Shapes,
    /// The name of a property that says that a tile can be walked on.
    Walkable(String),
}

impl Mark {
    /// What follows "tiles" in a sentence.
    pub fn phrase(&self) -> String {
        match self {
            Mark::Named(name) | Mark::Bare(name) | Mark::Walkable(name) => {
                format!("marked {}", quoted(name))
            }
            Mark::Shapes => "with collision shapes".to_owned(),
        }
    }

    /// Only a tile can be marked as floor. One whose property merely denies that it is solid has no mark.
    pub fn of_tile(class: &str, properties: &[Property], has_shapes: bool) -> Option<Mark> {
        let says_so = |(name, value): &&Property| {
            is_named_like_floor(name)
                && means_solid(name) == Some(false)
                && truth(value) != Some(false)
        };
        let property = || {
            properties
                .iter()
                .find(says_so)
                .map(|(name, _)| name.as_str())
        };
        let of_class = (means_solid(class) == Some(false)).then_some(class);
        Mark::of(class, properties, has_shapes)
            .or_else(|| Some(Mark::Walkable(property().or(of_class)?.to_owned())))
    }

    /// A property that says "not solid" outweighs a class and shapes, which games also use for sensors.
    pub fn of(class: &str, properties: &[Property], has_shapes: bool) -> Option<Mark> {
        let mut bare = None;
        let mut is_denied = false;
        for (name, value) in properties {
            let is_class = ["type", "kind", "class", "terrain"].contains(&&*name.to_lowercase());
            if is_class && means_solid(value) == Some(true) {
                return Some(Mark::Named(value.clone()));
            }
            match (means_solid(name), truth(value)) {
                (Some(true), Some(true)) => return Some(Mark::Named(name.clone())),
                (Some(false), Some(false)) => {
                    return Some(Mark::Named(format!("{name} = {value:.20}")));
                }
                (Some(true), None) => bare = Some(Mark::Bare(name.clone())),
                (Some(_), Some(_)) => is_denied = true,
                _ => {}
            }
        }
        if is_denied {
            None
        } else if means_solid(class) == Some(true) {
            Some(Mark::Named(class.to_owned()))
        } else if has_shapes {
            Some(Mark::Shapes)
        } else {
            bare
        }
    }
}

/// Whether a property's value means yes. An empty one says neither.
fn truth(value: &str) -> Option<bool> {
    let value = value.trim().to_lowercase();
    if value.is_empty() {
        return None;
    }
    let is_no = number(&value) == Some(0.0)
        || ["no", "n", "f", "off", "none", "null", "empty"].contains(&&*value)
        || means_solid(&value) == Some(false);
    Some(!is_no)
}

/// What a tileset says of one tile.
#[derive(Default)]
pub struct TileFacts {
    pub class: String,
    pub properties: Vec<Property>,
    /// The size of the tile's own picture, or zero.
    pub size: Point,
    /// The corners of each of its collision shapes, in pixels from its top left.
    pub shapes: Vec<Vec<Point>>,
    pub corner_count: usize,
}

impl TileFacts {
    pub fn add_shape(&mut self, corners: Vec<Point>) -> Result<(), String> {
        check_room(self.corner_count, MAX_ITEMS)?;
        self.corner_count += corners.len();
        if !corners.is_empty() {
            self.shapes.push(corners);
        }
        Ok(())
    }
}

/// Its tiles are known by their ids within it, and its lengths are in pixels.
#[derive(Default)]
pub struct Tileset {
    pub marked: Vec<(i64, Mark)>,
    /// Which point of a tile object its position gives, such as `topleft`.
    pub alignment: String,
    pub tile_px: Point,
    /// How far its tiles are drawn from their places.
    pub offset: Point,
    /// Whether its tiles are scaled to the map's cells.
    pub fills_the_grid: bool,
    pub own_sizes: FxHashMap<i64, Point>,
    pub shapes: FxHashMap<i64, Vec<Vec<Point>>>,
    /// How many tiles and shapes of them it holds.
    pub item_count: usize,
}

impl Tileset {
    pub fn add_tile(&mut self, id: i64, tile: TileFacts) -> Result<(), String> {
        let mark = Mark::of_tile(&tile.class, &tile.properties, !tile.shapes.is_empty());
        let has_size = !tile.size.contains(&0.0);
        if mark.is_none() && !has_size {
            return Ok(());
        }
        check_room(self.item_count, MAX_ITEMS)?;
        // A tile with one rectangle counts once.
        self.item_count += (tile.corner_count / 4).max(1);
        self.marked.extend(mark.map(|mark| (id, mark)));
        if has_size {
            self.own_sizes.insert(id, tile.size);
        }
        if !tile.shapes.is_empty() {
            self.shapes.insert(id, tile.shapes);
        }
        Ok(())
    }

    /// None if the tileset does not say.
    pub fn size_of(&self, id: i64) -> Option<Point> {
        let size = self.own_sizes.get(&id).unwrap_or(&self.tile_px);
        size.iter().all(|&side| side > 0.0).then_some(*size)
    }

    /// Where some tiles have a value for a property, an empty one is just a field that was not filled in.
    pub fn marked_tiles(&self) -> impl Iterator<Item = &(i64, Mark)> {
        let has_values = self
            .marked
            .iter()
            .any(|(_, mark)| matches!(mark, Mark::Named(_)));
        let marked = self.marked.iter();
        marked.filter(move |(_, mark)| !(has_values && matches!(mark, Mark::Bare(_))))
    }

    /// Where a tile object's position lies within it, as shares of its width and height.
    pub fn anchor(&self) -> Point {
        anchor_of(&self.alignment)
    }
}
