//! What a tileset's file says of one tile, as an object of the list `tiles` in the JSON of today's Tiled.
//!
//! Games read animations, properties and collision shapes from that list, so XML and older JSON are brought to its form.

use serde_json::{Map, Value, json};

use super::xml::{class, polygon};
use crate::read::json::{Json, Part};
use crate::read::spelling::{number, whole};
use crate::read::xml::{Content, Element, Xml};
use hedgerow_core::store::Error;

pub type Fields = Map<String, Value>;

/// A tile is held as a tree while it is read, which takes many times the memory of its text.
const MOST_BYTES: usize = 1 << 20;
const TOO_LARGE: &str = "this tile's data is larger than the limit of 1 MiB";

/// Before Tiled 1.2, a tile had its id and its properties elsewhere, and those were an object.
pub fn of_json<'a>(
    json: Json<'a>,
    tile: Option<Part<'a>>,
    old_properties: Option<Part<'a>>,
) -> Result<Fields, Error> {
    let parse = |part: Option<Part<'a>>| match part {
        Some(part) if part.0.len() > MOST_BYTES => Err(json.error(part, TOO_LARGE)),
        Some(part) => json.parse(part),
        None => Ok(Fields::new()),
    };
    let mut tile = parse(tile)?;
    if old_properties.is_some() {
        tile.insert("properties".into(), parse(old_properties)?.into());
    }
    if let Some(Value::Object(by_name)) = tile.get("properties") {
        let listed = by_name.iter().map(|(name, value)| {
            let kind = match value {
                Value::Bool(_) => "bool",
                Value::Number(number) if number.is_f64() => "float",
                Value::Number(_) => "int",
                _ => "string",
            };
            json!({"name": name, "type": kind, "value": value})
        });
        tile.insert("properties".into(), listed.collect());
    }
    if let Some(class) = tile.remove("class") {
        tile.insert("type".into(), class);
    }
    // A tile's `terrain` holds places in the tileset's list of terrains, and that list is not kept.
    tile.remove("terrain");
    Ok(tile)
}

pub fn of_xml(xml: &mut Xml, element: &Element) -> Result<Fields, Error> {
    let mut tile = Fields::new();
    add_numbers(
        &mut tile,
        element,
        &["id", "probability", "x", "y", "width", "height"],
    )?;
    if let Some(class) = Some(class(element)?).filter(|class| !class.is_empty()) {
        tile.insert("type".into(), class.into());
    }
    let mut reader = TileReader { xml, tile: element };
    while let Some(child) = reader.child(element)? {
        let value = match child.name() {
            "image" => child.text("source")?.into(),
            "properties" => reader.list(&child, TileReader::property)?.into(),
            "animation" => reader.list(&child, TileReader::frame)?.into(),
            "objectgroup" => reader.shapes(&child)?,
            _ => continue,
        };
        tile.insert(child.name().into(), value);
    }
    Ok(tile)
}

/// Reads what lies inside a `<tile>`.
struct TileReader<'r, 'a> {
    xml: &'r mut Xml<'a>,
    tile: &'r Element<'r>,
}

impl<'a> TileReader<'_, 'a> {
    fn content(&mut self, parent: &Element) -> Result<Option<Content<'a>>, Error> {
        let content = self.xml.content(parent)?;
        if self.xml.bytes_since(self.tile) > MOST_BYTES {
            return Err(self.tile.error(TOO_LARGE));
        }
        Ok(content)
    }

    fn child(&mut self, parent: &Element) -> Result<Option<Element<'a>>, Error> {
        while let Some(content) = self.content(parent)? {
            if let Content::Element(element) = content {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    fn list(
        &mut self,
        parent: &Element,
        read: fn(&mut Self, &Element) -> Result<Value, Error>,
    ) -> Result<Vec<Value>, Error> {
        let mut items = Vec::new();
        while let Some(child) = self.child(parent)? {
            items.push(read(self, &child)?);
        }
        Ok(items)
    }

    fn frame(&mut self, element: &Element) -> Result<Value, Error> {
        let mut frame = Fields::new();
        add_numbers(&mut frame, element, &["tileid", "duration"])?;
        Ok(frame.into())
    }

    /// A value of several lines stands inside its element, and so do the members of a class.
    fn property(&mut self, element: &Element) -> Result<Value, Error> {
        let mut text = String::new();
        let mut members = Fields::new();
        while let Some(content) = self.content(element)? {
            match content {
                Content::Text(more) => text += &more,
                Content::Element(list) => {
                    for mut member in self.list(&list, Self::property)? {
                        let name = member["name"].as_str().unwrap_or_default().to_owned();
                        members.insert(name, member["value"].take());
                    }
                }
            }
        }
        let text = element.attribute("value")?.unwrap_or(text);
        let kind = element.attribute("type")?.unwrap_or("string".into());
        let value = match (&*kind, number(&text)) {
            ("class", _) => members.into(),
            ("bool", Some(number)) => (number != 0.0).into(),
            ("int" | "float" | "object", Some(number)) => number_value(number),
            _ => text.into(),
        };
        let mut property = json!({"name": element.text("name")?, "type": kind, "value": value});
        if let Some(name) = element.attribute("propertytype")? {
            property["propertytype"] = name.into();
        }
        Ok(property)
    }

    fn shapes(&mut self, element: &Element) -> Result<Value, Error> {
        let mut objects = Vec::new();
        while let Some(child) = self.child(element)? {
            if child.name() == "object" {
                objects.push(self.shape(&child)?);
            }
        }
        Ok(json!({
            "type": "objectgroup", "draworder": "index", "name": element.text("name")?,
            "opacity": 1, "visible": true, "x": 0, "y": 0, "objects": objects,
        }))
    }

    fn shape(&mut self, element: &Element) -> Result<Value, Error> {
        let mut shape = json!({
            "name": element.text("name")?,
            "type": class(element)?,
            "visible": element.integer("visible")? != Some(0),
        });
        for name in ["id", "x", "y", "width", "height", "rotation"] {
            shape[name] = number_value(element.real(name)?.unwrap_or(0.0));
        }
        while let Some(child) = self.child(element)? {
            shape[child.name()] = match child.name() {
                "ellipse" | "capsule" | "point" => true.into(),
                "properties" => self.list(&child, Self::property)?.into(),
                "polygon" | "polyline" => {
                    let point =
                        |[x, y]: [f64; 2]| json!({"x": number_value(x), "y": number_value(y)});
                    polygon(&child)?.into_iter().map(point).collect()
                }
                _ => continue,
            };
        }
        Ok(shape)
    }
}

fn add_numbers(fields: &mut Fields, element: &Element, names: &[&str]) -> Result<(), Error> {
    for &name in names {
        if let Some(number) = element.real(name)? {
            fields.insert(name.into(), number_value(number));
        }
    }
    Ok(())
}

/// Tiled writes a whole number without a point, and loaders count on that.
fn number_value(number: f64) -> Value {
    let is_exact = |whole: &i64| whole.unsigned_abs() < 1 << f64::MANTISSA_DIGITS;
    whole(number)
        .filter(is_exact)
        .map_or(number.into(), Value::from)
}
