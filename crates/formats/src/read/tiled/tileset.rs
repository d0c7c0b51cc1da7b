//! Which tiles a tileset marks as solid: by a property, by their class, or by giving them collision shapes.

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

#[derive(Default)]
pub struct Tileset {
    /// By their ids within the tileset.
    pub marked: Vec<(i64, Mark)>,
    /// Which point of a tile object its position gives, such as `topleft`.
    pub alignment: String,
}

impl Tileset {
    pub fn add_tile(&mut self, id: i64, mark: Option<Mark>) -> Result<(), String> {
        if let Some(mark) = mark {
            check_room(self.marked.len(), MAX_ITEMS)?;
            self.marked.push((id, mark));
        }
        Ok(())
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
