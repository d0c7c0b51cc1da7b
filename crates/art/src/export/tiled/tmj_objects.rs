//! Objects and properties in Tiled's JSON.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::hints::{Notation, object_properties};
use super::objects::{Shape, placed};
use super::properties::{Property, PropertyValue, properties};
use crate::export::engine::{EngineMap, Object, Value, font_settings};
use crate::export::streamed::Streamed;
use hedgerow_core::grid::Point;

impl Serialize for Property<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut json = to.serialize_map(None)?;
        json.serialize_entry("name", &self.name)?;
        json.serialize_entry("type", self.value.type_name())?;
        if let Some(name) = self.custom_type {
            json.serialize_entry("propertytype", name)?;
        }
        json.serialize_entry("value", &self.value)?;
        json.end()
    }
}

impl Serialize for PropertyValue<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(holds) => holds.serialize(to),
            Self::Int(number) => number.serialize(to),
            Self::Float(number) => number.serialize(to),
            Self::String(text) => text.serialize(to),
            Self::Color(text) => text.serialize(to),
            Self::File(path) => path.serialize(to),
            Self::Object(id) => id.serialize(to),
            Self::Class(members) => {
                let mut json = to.serialize_map(None)?;
                for member in members {
                    json.serialize_entry(&member.name, &member.value)?;
                }
                json.end()
            }
        }
    }
}

/// Tiled writes a whole number without a point, and loaders count on that.
struct Number(f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            to.serialize_i64(self.0 as i64)
        } else {
            to.serialize_f64(self.0)
        }
    }
}

#[derive(Serialize)]
struct PointJson {
    x: Number,
    y: Number,
}

pub struct ObjectJson<'a> {
    pub map: EngineMap<'a>,
    pub id: usize,
    pub object: Object<'a>,
}

impl Serialize for ObjectJson<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let object = &self.object;
        let placed = placed(self.map, &object.figure);
        let point = |point: &Point| PointJson {
            x: Number(point.x),
            y: Number(point.y),
        };
        let mut json = to.serialize_map(None)?;
        json.serialize_entry("id", &self.id)?;
        json.serialize_entry("name", &object.name)?;
        json.serialize_entry("type", object.class)?;
        json.serialize_entry("x", &Number(placed.position.x))?;
        json.serialize_entry("y", &Number(placed.position.y))?;
        json.serialize_entry("width", &Number(placed.size.x))?;
        json.serialize_entry("height", &Number(placed.size.y))?;
        json.serialize_entry("rotation", &Number(placed.rotation))?;
        json.serialize_entry("visible", &placed.is_visible)?;
        match &placed.shape {
            Shape::Rectangle => Ok(()),
            Shape::Point => json.serialize_entry("point", &true),
            Shape::Ellipse => json.serialize_entry("ellipse", &true),
            Shape::Text(font) => {
                let mut settings = font_settings(font);
                settings.push((
                    "text",
                    Value::text(font.words.as_deref().unwrap_or_default().to_owned()),
                ));
                json.serialize_entry("text", &PropertyValue::Class(properties(settings)))
            }
            Shape::Tile { gid } => json.serialize_entry("gid", gid),
            Shape::Polygon(points) => {
                json.serialize_entry("polygon", &Streamed(|| points.iter().map(point)))
            }
            Shape::Polyline(points) => {
                json.serialize_entry("polyline", &Streamed(|| points.iter().map(point)))
            }
        }?;
        json.serialize_entry("properties", &object_properties(object, Notation::Json))?;
        json.end()
    }
}
