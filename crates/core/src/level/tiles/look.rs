//! What a layer of tiles has besides its tiles.

use std::fmt;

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
        }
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
        Ok(())
    }

    /// Adds the fields that follow its name.
    pub fn add_to(&self, fields: &mut Fields) -> fmt::Result {
        fields.add_if(self.offset != (0, 0), "offset", pair(self.offset))?;
        fields.add_if(self.opacity != 1.0, "opacity", self.opacity)?;
        fields.add_if(self.over, "over", true)
    }
}
