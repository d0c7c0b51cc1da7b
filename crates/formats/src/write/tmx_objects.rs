//! Objects and properties in Tiled's XML.

use std::io::{self, Write};

use super::xml_text::escaped;
use hedgerow_art::export::engine::{
    EngineMap, LayerNotes, MapObjects, Object, ObjectGroup, Value, font_settings,
};
use hedgerow_art::export::tiled::{self, Notation, Property, PropertyValue, Shape};
use hedgerow_core::grid::Point;

pub fn properties(out: &mut impl Write, indent: &str, all: &[Property]) -> io::Result<()> {
    if all.is_empty() {
        return Ok(());
    }
    writeln!(out, "{indent}<properties>")?;
    for Property {
        name,
        custom_type,
        value,
    } in all
    {
        write!(out, r#"{indent} <property name="{}""#, escaped(name))?;
        if !matches!(value, PropertyValue::String(_)) {
            write!(out, r#" type="{}""#, value.type_name())?;
        }
        if let Some(name) = custom_type {
            write!(out, r#" propertytype="{}""#, escaped(name))?;
        }
        match value {
            PropertyValue::Bool(holds) => writeln!(out, r#" value="{holds}"/>"#),
            PropertyValue::Int(number) => writeln!(out, r#" value="{number}"/>"#),
            PropertyValue::Float(number) => writeln!(out, r#" value="{number}"/>"#),
            PropertyValue::Object(id) => writeln!(out, r#" value="{id}"/>"#),
            PropertyValue::Color(text) => writeln!(out, r#" value="{text}"/>"#),
            PropertyValue::String(text) => writeln!(out, r#" value="{}"/>"#, escaped(text)),
            PropertyValue::File(path) => writeln!(out, r#" value="{}"/>"#, escaped(path)),
            PropertyValue::Class(members) => {
                writeln!(out, ">")?;
                properties(out, &format!("{indent}  "), members)?;
                writeln!(out, "{indent} </property>")
            }
        }?;
    }
    writeln!(out, "{indent}</properties>")
}

fn attributes(out: &mut impl Write, settings: Vec<(&str, Value)>) -> io::Result<()> {
    for Property { name, value, .. } in tiled::properties(settings) {
        let text = match value {
            PropertyValue::Bool(holds) => u8::from(holds).to_string(),
            PropertyValue::Int(number) => number.to_string(),
            PropertyValue::Float(number) => number.to_string(),
            PropertyValue::Color(text) => text,
            PropertyValue::String(text) => text.into_owned(),
            // No setting is of these types.
            PropertyValue::File(_) | PropertyValue::Object(_) | PropertyValue::Class(_) => continue,
        };
        write!(out, r#" {name}="{}""#, escaped(&text))?;
    }
    Ok(())
}

/// Ends the opening tag of a layer of any kind, and writes its properties.
pub fn end_layer_head(out: &mut impl Write, opacity: f64, notes: &LayerNotes) -> io::Result<()> {
    if opacity < 1.0 {
        write!(out, r#" opacity="{opacity}""#)?;
    }
    attributes(out, notes.settings())?;
    writeln!(out, ">")?;
    properties(out, "  ", &tiled::properties(notes.properties()))
}

pub fn group<'a>(
    out: &mut impl Write,
    map: EngineMap<'a>,
    all: &MapObjects<'a>,
    group: &ObjectGroup<'a>,
    id: usize,
) -> io::Result<()> {
    write!(
        out,
        r#" <objectgroup id="{id}" name="{}" visible="{}" draworder="index""#,
        escaped(&group.name),
        u8::from(!group.is_hidden_by_artist())
    )?;
    let opacity = if group.of.is_visible() {
        group.opacity()
    } else {
        0.0
    };
    end_layer_head(out, opacity, &group.notes())?;
    for (id, each) in (group.first + 1..).zip(all.in_group(group)) {
        object(out, map, &each, id)?;
    }
    writeln!(out, " </objectgroup>")
}

fn object(out: &mut impl Write, map: EngineMap, object: &Object, id: usize) -> io::Result<()> {
    let placed = tiled::placed(map, &object.figure);
    let (name, class) = (escaped(&object.name), escaped(object.class));
    let Point { x, y } = placed.position;
    write!(
        out,
        r#"  <object id="{id}" name="{name}" type="{class}" x="{x}" y="{y}""#
    )?;
    if let Shape::Tile { gid } = placed.shape {
        write!(out, r#" gid="{gid}""#)?;
    }
    if placed.size != Point::ZERO {
        write!(
            out,
            r#" width="{}" height="{}""#,
            placed.size.x, placed.size.y
        )?;
    }
    if placed.rotation != 0.0 {
        write!(out, r#" rotation="{}""#, placed.rotation)?;
    }
    writeln!(
        out,
        "{}>",
        if placed.is_visible {
            ""
        } else {
            r#" visible="0""#
        }
    )?;
    properties(out, "   ", &tiled::object_properties(object, Notation::Xml))?;
    match &placed.shape {
        Shape::Rectangle | Shape::Tile { .. } => Ok(()),
        Shape::Text(font) => {
            write!(out, "   <text")?;
            attributes(out, font_settings(font))?;
            let words = escaped(font.words.as_deref().unwrap_or_default());
            writeln!(out, ">{words}</text>")
        }
        Shape::Point => writeln!(out, "   <point/>"),
        Shape::Ellipse => writeln!(out, "   <ellipse/>"),
        Shape::Polygon(corners) => line(out, "polygon", corners),
        Shape::Polyline(stops) => line(out, "polyline", stops),
    }?;
    writeln!(out, "  </object>")
}

fn line(out: &mut impl Write, element: &str, points: &[Point]) -> io::Result<()> {
    write!(out, r#"   <{element} points=""#)?;
    let mut separator = "";
    for Point { x, y } in points {
        write!(out, "{separator}{x},{y}")?;
        separator = " ";
    }
    writeln!(out, r#""/>"#)
}
