//! The rectangle that a floating room keeps to.

use std::fmt;
use std::fmt::{Display, Formatter};

use serde::Deserialize;

use crate::grid::Area;
use crate::store::whole;

/// A rectangle as x, y, width and height. It may reach off the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Within(
    #[serde(deserialize_with = "whole")] pub i32,
    #[serde(deserialize_with = "whole")] pub i32,
    #[serde(deserialize_with = "whole")] pub u32,
    #[serde(deserialize_with = "whole")] pub u32,
);

impl Within {
    pub fn area(self) -> Area {
        let Within(x, y, width, height) = self;
        Area {
            left: x,
            top: y,
            right: x.saturating_add_unsigned(width),
            bottom: y.saturating_add_unsigned(height),
        }
    }
}

impl From<Area> for Within {
    fn from(area: Area) -> Self {
        Within(
            area.left,
            area.top,
            area.width() as u32,
            area.height() as u32,
        )
    }
}

impl Display for Within {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Within(x, y, width, height) = self;
        write!(f, "({x}, {y}, {width}, {height})")
    }
}
