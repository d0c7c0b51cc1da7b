//! What a tileset says of single tiles, with every field that Tiled's loaders demand.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::export::engine::frame::Frame;
use hedgerow_core::level::Tileset;

/// It is read from, and written as, an item of `tiles` in Tiled's JSON.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct TileData {
    pub id: u32,
    #[serde(
        rename = "type",
        alias = "class",
        skip_serializing_if = "String::is_empty"
    )]
    pub class: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<TileProperty>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub animation: Vec<Frame>,
    #[serde(skip_serializing_if = "Option::is_none")]
    objectgroup: Option<Shapes>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct TileProperty {
    pub name: String,
    #[serde(rename = "type", default = "string")]
    pub kind: String,
    /// The name of its class or enum.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub propertytype: Option<String>,
    #[serde(default)]
    pub value: Value,
}

fn string() -> String {
    "string".to_owned()
}

#[derive(Clone, Deserialize)]
struct Shapes {
    #[serde(default)]
    objects: Vec<TileShape>,
}

impl Serialize for Shapes {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let group = serde_json::json!({
            "type": "objectgroup", "name": "", "draworder": "index", "opacity": 1, "visible": true,
            "x": 0, "y": 0, "objects": self.objects,
        });
        group.serialize(to)
    }
}

/// A collision shape, in pixels from the top left of its tile. It is a rectangle unless it says otherwise.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct TileShape {
    pub id: u32,
    pub name: String,
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// In degrees, clockwise round its position.
    pub rotation: f64,
    visible: Visible,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ellipse: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub point: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub polygon: Vec<Point>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub polyline: Vec<Point>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<TileProperty>,
}

#[derive(Clone, Deserialize, Serialize)]
struct Visible(bool);

impl Default for Visible {
    fn default() -> Self {
        Self(true)
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl TileData {
    /// The data of a tileset's tiles by rising id, and the error of the first tile whose data cannot be read.
    pub(super) fn all_of(tileset: &Tileset) -> (Vec<Self>, Option<serde_json::Error>) {
        let (mut all, mut fault) = (Vec::<Self>::new(), None);
        for text in &tileset.tiles {
            match serde_json::from_str(text) {
                Ok(data) => all.push(data),
                Err(error) => fault = fault.or(Some(error)),
            }
        }
        all.retain(|data| tileset.region(data.id).is_some());
        all.sort_by_key(|data| data.id);
        all.dedup_by_key(|data| data.id);
        (all, fault)
    }

    /// For a tile of which nothing is said.
    pub fn bare(id: u32) -> Self {
        Self {
            id,
            ..Self::default()
        }
    }

    pub fn shapes(&self) -> &[TileShape] {
        self.objectgroup
            .as_ref()
            .map_or(&[], |group| &group.objects)
    }

    /// Scales its shapes, and then moves them down.
    pub(super) fn fit_shapes(&mut self, [wider, higher]: [f64; 2], down: f64) {
        for shape in self.objectgroup.iter_mut().flat_map(|it| &mut it.objects) {
            shape.x *= wider;
            shape.y = shape.y * higher + down;
            shape.width *= wider;
            shape.height *= higher;
            for point in shape.polygon.iter_mut().chain(&mut shape.polyline) {
                point.x *= wider;
                point.y *= higher;
            }
        }
    }
}

impl TileShape {
    /// The corners of its inside, from the top left of its tile. A point or a line has none.
    pub fn outline(&self) -> Vec<[f64; 2]> {
        const ELLIPSE_CORNERS: u32 = 16;
        let Self { width, height, .. } = *self;
        let corners = if !self.polygon.is_empty() {
            self.polygon.iter().map(|it| [it.x, it.y]).collect()
        } else if width * height == 0.0 {
            Vec::new()
        } else if self.ellipse {
            let corner = |step: u32| {
                let angle = std::f64::consts::TAU * f64::from(step) / f64::from(ELLIPSE_CORNERS);
                [
                    width * (1.0 + angle.cos()) / 2.0,
                    height * (1.0 + angle.sin()) / 2.0,
                ]
            };
            (0..ELLIPSE_CORNERS).map(corner).collect()
        } else {
            vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]
        };
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        let placed = |[x, y]: [f64; 2]| [self.x + x * cos - y * sin, self.y + x * sin + y * cos];
        corners.into_iter().map(placed).collect()
    }
}
