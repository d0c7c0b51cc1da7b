//! The typed properties of an object or of a map, from both notations. A value that does not fit its type stays text.

use serde::Deserialize;

use super::values::Property;
use crate::read::json::{Json, Part};
use crate::read::names::means_solid;
use crate::read::spelling::{number, whole_number};
use crate::read::xml::{Content, Element, Xml};
use hedgerow_core::grid::Point;
use hedgerow_core::level::{Prop, Props, Reference, Rgba};
use hedgerow_core::store::bounded::check_room;
use hedgerow_core::store::{AtMost, Error, MAX_ITEMS};

/// `of` is the name of its enum, if it has one. A reference has the id of its object.
fn plain(kind: &str, of: Option<String>, text: String) -> Prop {
    let typed = match kind {
        "bool" => number(&text).map(|number| Prop::Bool(number != 0.0)),
        "int" => whole_number(&text).map(Prop::Int),
        "float" => number(&text).map(Prop::Float),
        "color" => Rgba::parse_alpha_first(&text).map(Prop::Colour),
        "file" => Some(Prop::File(text.as_str().into())),
        "object" => Some(match whole_number(&text) {
            Some(id @ 1..) => Reference::Marker(id.to_string().into()).into(),
            _ => Reference::Unset.into(),
        }),
        _ => None,
    };
    match (typed.unwrap_or(Prop::Text(text)), of) {
        (value @ (Prop::Text(_) | Prop::Int(_)), Some(of)) => Prop::Enum {
            of: of.into(),
            value: Box::new(value),
        },
        (value, _) => value,
    }
}

/// Reads what lies in a `<properties>`.
pub fn of_xml(xml: &mut Xml, list: &Element) -> Result<Props, Error> {
    let mut props = Props::new();
    while let Some(property) = xml.child(list)? {
        check_room(props.len(), MAX_ITEMS).map_err(|cause| property.error(cause))?;
        props.insert(property.text("name")?, xml_value(xml, &property)?);
    }
    Ok(props)
}

/// A value of several lines stands inside its element, and so do the members of a class and the items of a list.
fn xml_value(xml: &mut Xml, element: &Element) -> Result<Prop, Error> {
    let mut text = String::new();
    let mut members = Props::new();
    let mut items = Vec::new();
    while let Some(content) = xml.content(element)? {
        match content {
            Content::Text(more) => text += &more,
            Content::Element(list) if list.name() == "properties" => members = of_xml(xml, &list)?,
            Content::Element(item) => {
                check_room(items.len(), MAX_ITEMS).map_err(|cause| item.error(cause))?;
                items.push(xml_value(xml, &item)?);
            }
        }
    }
    let of = element.attribute("propertytype")?;
    Ok(match element.text("type")?.as_str() {
        "class" => class(of, members),
        "list" => Prop::List(items),
        kind => plain(kind, of, element.attribute("value")?.unwrap_or(text)),
    })
}

fn class(of: Option<String>, members: Props) -> Prop {
    Prop::Class {
        of: of.unwrap_or_default().into(),
        members: Box::new(members),
    }
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"), expecting = "a property")]
struct PropertyFields<'a> {
    name: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
    propertytype: Option<String>,
    value: Option<Part<'a>>,
}

/// Before Tiled 1.2, properties were an object, as the members of a class still are.
pub fn of_json<'a>(json: Json<'a>, part: Part<'a>) -> Result<Props, Error> {
    let mut props = Props::new();
    if part.is_object() {
        for (name, value) in json.entries(part)? {
            props.insert(name, bare_value(json, value)?);
        }
    } else {
        for mut property in json.parse::<AtMost<PropertyFields>>(part)?.0 {
            props.insert(
                property.name.take().unwrap_or_default(),
                json_value(json, property)?,
            );
        }
    }
    Ok(props)
}

fn json_value<'a>(json: Json<'a>, property: PropertyFields<'a>) -> Result<Prop, Error> {
    let Some(value) = property.value else {
        return Ok("".into());
    };
    match property.kind.as_deref() {
        Some("class") => Ok(class(property.propertytype, of_json(json, value)?)),
        Some("list") | None => bare_value(json, value),
        Some(kind) => Ok(plain(kind, property.propertytype, value.to_text())),
    }
}

/// A value whose type is known only from how it is spelt.
fn bare_value<'a>(json: Json<'a>, value: Part<'a>) -> Result<Prop, Error> {
    if value.is_object() {
        return Ok(class(None, of_json(json, value)?));
    }
    if value.is_list() {
        let item = |item: Part<'a>| match item.is_object() {
            true => json_value(json, json.parse(item)?),
            false => bare_value(json, item),
        };
        let items = json.parse::<AtMost<Part>>(value)?.0.into_iter().map(item);
        return items.collect::<Result<_, _>>().map(Prop::List);
    }
    let kind = match value.0 {
        "true" | "false" => "bool",
        text if text.starts_with('"') => "string",
        text if text.contains(['.', 'e', 'E']) => "float",
        _ => "int",
    };
    Ok(plain(kind, None, value.to_text()))
}

/// Each property's value as text. A class stands for those of its members that say whether a thing is solid.
pub fn as_text(props: &Props) -> Vec<Property> {
    let mut properties = Vec::new();
    for (name, value) in props {
        let Prop::Class { of, members } = value else {
            properties.push((name.clone(), text_of(value)));
            continue;
        };
        let before = properties.len();
        for (member, value) in as_text(members) {
            // The member `enabled` says nothing by itself, but it does in the property `collision`.
            let mut names = [member.clone(), format!("{name} {member}")].into_iter();
            let telling = names.find(|name| means_solid(name).is_some());
            properties.extend(telling.map(|name| (name, value)));
        }
        // Tiled leaves out the members that have their default, so the class may be all that there is.
        if properties.len() == before {
            properties.extend([name.as_str(), of].map(|name| (name.to_owned(), String::new())));
        }
    }
    properties
}

fn text_of(value: &Prop) -> String {
    match value {
        Prop::Text(text) => text.clone(),
        Prop::Bool(holds) => holds.to_string(),
        Prop::Int(number) => number.to_string(),
        Prop::Float(number) => number.to_string(),
        Prop::Enum { value, .. } => text_of(value),
        _ => String::new(),
    }
}

/// Tiled has no points, and had no lists until lately. So our export spreads them over properties such as `aim.x` and
/// `targets[0]`. This gathers them again. `cell_px` is the size of a cell.
pub fn gather(props: &mut Props, cell_px: f64) {
    for value in props.values_mut() {
        if let Prop::Class { members, .. } = value {
            gather(members, cell_px);
        }
    }
    let with_x: Vec<String> = props
        .keys()
        .filter_map(|name| name.strip_suffix(".x"))
        .map(str::to_owned)
        .collect();
    for name in with_x {
        let [x, y] = ["x", "y"].map(|axis| format!("{name}.{axis}"));
        if let (Some(&Prop::Float(across)), Some(&Prop::Float(down))) =
            (props.get(&x), props.get(&y))
            && !props.contains_key(&name)
        {
            props.remove(&x);
            props.remove(&y);
            props.insert(
                name,
                Prop::Point(Point::new(across / cell_px, down / cell_px)),
            );
        }
    }
    // Each round gathers one depth of lists, the innermost first.
    for _ in 0..Prop::MAX_DEPTH {
        let firsts = props
            .keys()
            .filter_map(|name| name.strip_suffix("[0]").or(name.strip_suffix("[]")));
        let mut lists: Vec<String> = firsts.map(str::to_owned).collect();
        let depth = |name: &String| name.matches('[').count();
        let Some(deepest) = lists.iter().map(depth).max() else {
            return;
        };
        lists.retain(|name| depth(name) == deepest && !props.contains_key(name));
        for name in lists {
            props.remove(&format!("{name}[]"));
            let items = (0..)
                .map_while(|place| props.remove(&format!("{name}[{place}]")))
                .collect();
            props.insert(name, Prop::List(items));
        }
    }
}
