//! What a layer of tiles has besides its tiles.

use std::fmt;

use super::style::LayerStyle;
use super::tileset::MAX_TILE_PX;
use crate::level::syntax::{Fields, pair};
use crate::level::values::Text;

#[derive(Clone, Debug, PartialEq)]
pub struct LayerLook {
    pub name: Text,
    /// In pixels of the art.
    pub offset: (i32, i32),
    /// From 0 to 1.
    pub opacity: f64,
    /// Whether it is drawn over the actors, as the tops of walls are.
    pub over: bool,
    /// Whether pictures leave it out. Exports have it, and say that it is hidden.
    pub hidden: bool,
    pub style: LayerStyle,
}

// Validation refuses an opacity that is not a number.
impl Eq for LayerLook {}

impl LayerLook {
    pub fn new(name: Text) -> Self {
        Self {
            name,
            offset: (0, 0),
            opacity: 1.0,
            over: false,
            hidden: false,
            style: LayerStyle::default(),
        }
    }

    /// Whether a tile would look and be exported the same in both, but for where it lies.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.opacity, self.hidden, &self.style) == (other.opacity, other.hidden, &other.style)
    }

    /// Whether its tiles show, each for its own cell, so that walls and rules can be told from them.
    pub fn shows_cells(&self) -> bool {
        !self.hidden && !self.style.picture
    }

    /// The look that most of some layers have, and of several such the first. A hidden one only wins if all are.
    pub fn commonest<'a>(looks: impl IntoIterator<Item = &'a Self>) -> Option<&'a Self> {
        let mut counts: Vec<(&Self, usize)> = Vec::new();
        for look in looks {
            let is_it =
                |(own, _): &&mut (&Self, usize)| own.offset == look.offset && own.is_like(look);
            match counts.iter_mut().find(is_it) {
                Some((_, count)) => *count += 1,
                None => counts.push((look, 1)),
            }
        }
        let counts = counts.into_iter().rev();
        Some(counts.max_by_key(|&(look, count)| (!look.hidden, count))?.0)
    }

    pub fn validate(&self) -> Result<(), String> {
        if self.name.is_empty() {
            return Err("a layer's name is empty".to_owned());
        }
        if !(0.0..=1.0).contains(&self.opacity) {
            return Err("its opacity must be from 0 to 1".to_owned());
        }
        let (x, y) = self.offset;
        if x.unsigned_abs().max(y.unsigned_abs()) > MAX_TILE_PX {
            return Err(format!(
                "its offset is past the limit of {MAX_TILE_PX} pixels"
            ));
        }
        self.style.validate()
    }

    /// Adds the fields that follow its name.
    pub fn add_to(&self, fields: &mut Fields) -> fmt::Result {
        fields.add_if(self.offset != (0, 0), "offset", pair(self.offset))?;
        fields.add_if(self.opacity != 1.0, "opacity", self.opacity)?;
        fields.add_if(self.over, "over", true)?;
        fields.add_if(self.hidden, "hidden", true)?;
        fields.add_if(!self.style.is_plain(), "style", &self.style)
    }
}
