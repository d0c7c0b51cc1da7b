//! A user's tileset in a Tiled map as XML: a `.tsx` by its path, and any other embedded.

use std::io::{self, Write};

use serde_json::Value;

use super::xml_text::escaped;
use hedgerow_art::export::engine::{Frame, MapTileset, TileData, TileProperty, TileShape};
use hedgerow_art::export::tiled::image_path;
use hedgerow_core::level::TilePicture;

pub fn write(out: &mut impl Write, set: &MapTileset) -> io::Result<()> {
    let tileset = &set.tileset;
    write!(out, r#" <tileset firstgid="{}""#, set.first_number)?;
    // Most loaders of XML maps read no tileset in JSON.
    let file = tileset.file.as_deref();
    if let Some(file) = file.filter(|file| file.to_ascii_lowercase().ends_with(".tsx")) {
        return writeln!(out, r#" source="{}"/>"#, escaped(&image_path(file)));
    }
    let (width, height) = tileset.tile_px;
    let (name, grid) = (escaped(&tileset.name), tileset.grid());
    write!(
        out,
        r#" name="{name}" tilewidth="{width}" tileheight="{height}""#
    )?;
    if let Some(sheet) = &tileset.sheet {
        write!(
            out,
            r#" spacing="{}" margin="{}""#,
            sheet.spacing, sheet.margin
        )?;
    }
    if let Some(alignment) = &tileset.object_alignment {
        write!(out, r#" objectalignment="{}""#, escaped(alignment))?;
    }
    let count = grid.cells() + tileset.pictures.len();
    writeln!(out, r#" tilecount="{count}" columns="{}">"#, grid.width)?;
    let (x, y) = tileset.offset;
    if (x, y) != (0, 0) {
        writeln!(out, r#"  <tileoffset x="{x}" y="{y}"/>"#)?;
    }
    if let Some(sheet) = &tileset.sheet {
        write!(out, "  <image {}", image(&sheet.picture, sheet.size))?;
        if let Some((red, green, blue)) = sheet.clear {
            write!(out, r#" trans="{red:02x}{green:02x}{blue:02x}""#)?;
        }
        writeln!(out, "/>")?;
        for data in set.tiles.iter() {
            tile(out, data, None)?;
        }
    }
    for own in &tileset.pictures {
        tile(
            out,
            set.data_of(own.id).unwrap_or(&TileData::bare(own.id)),
            Some(own),
        )?;
    }
    writeln!(out, " </tileset>")
}

fn image(path: &str, (width, height): (u32, u32)) -> String {
    format!(
        r#"source="{}" width="{width}" height="{height}""#,
        escaped(&image_path(path))
    )
}

fn tile(out: &mut impl Write, data: &TileData, picture: Option<&TilePicture>) -> io::Result<()> {
    write!(out, r#"  <tile id="{}""#, data.id)?;
    if !data.class.is_empty() {
        write!(out, r#" type="{}""#, escaped(&data.class))?;
    }
    if let Some(probability) = data.probability {
        write!(out, r#" probability="{probability}""#)?;
    }
    write!(out, ">")?;
    properties(out, &data.properties)?;
    if let Some(own) = picture {
        write!(out, "<image {}/>", image(&own.picture, own.size))?;
    }
    if !data.shapes().is_empty() {
        write!(out, r#"<objectgroup id="0" name="" draworder="index">"#)?;
        for own in data.shapes() {
            shape(out, own)?;
        }
        write!(out, "</objectgroup>")?;
    }
    animation(out, &data.animation)?;
    writeln!(out, "</tile>")
}

pub fn animation(out: &mut impl Write, frames: &[Frame]) -> io::Result<()> {
    if frames.is_empty() {
        return Ok(());
    }
    write!(out, "<animation>")?;
    for Frame { tileid, duration } in frames {
        write!(out, r#"<frame tileid="{tileid}" duration="{duration}"/>"#)?;
    }
    write!(out, "</animation>")
}

fn shape(out: &mut impl Write, shape: &TileShape) -> io::Result<()> {
    let TileShape {
        id,
        x,
        y,
        width,
        height,
        rotation,
        ..
    } = shape;
    let (name, class) = (escaped(&shape.name), escaped(&shape.class));
    write!(
        out,
        r#"<object id="{id}" name="{name}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rotation="{rotation}">"#
    )?;
    properties(out, &shape.properties)?;
    for (element, is_it) in [("ellipse", shape.ellipse), ("point", shape.point)] {
        if is_it {
            write!(out, "<{element}/>")?;
        }
    }
    for (element, points) in [("polygon", &shape.polygon), ("polyline", &shape.polyline)] {
        if !points.is_empty() {
            let points: Vec<_> = points
                .iter()
                .map(|it| format!("{},{}", it.x, it.y))
                .collect();
            write!(out, r#"<{element} points="{}"/>"#, points.join(" "))?;
        }
    }
    write!(out, "</object>")
}

fn properties(out: &mut impl Write, all: &[TileProperty]) -> io::Result<()> {
    if all.is_empty() {
        return Ok(());
    }
    write!(out, "<properties>")?;
    for property in all {
        write!(out, r#"<property name="{}""#, escaped(&property.name))?;
        // Tiled never spells this type out, and libGDX has refused a map that does.
        if property.kind != "string" {
            write!(out, r#" type="{}""#, escaped(&property.kind))?;
        }
        if let Some(own_type) = &property.propertytype {
            write!(out, r#" propertytype="{}""#, escaped(own_type))?;
        }
        match &property.value {
            Value::String(text) => write!(out, r#" value="{}"/>"#, escaped(text))?,
            Value::Object(members) => {
                write!(out, ">")?;
                properties(out, &Vec::from_iter(members.iter().map(member)))?;
                write!(out, "</property>")?;
            }
            other => write!(out, r#" value="{}"/>"#, escaped(&other.to_string()))?,
        }
    }
    write!(out, "</properties>")
}

/// In JSON, only its value tells the type of a member of a class.
fn member((name, value): (&String, &Value)) -> TileProperty {
    let kind = match value {
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_i64() => "int",
        Value::Number(_) => "float",
        Value::Object(_) => "class",
        Value::String(_) | Value::Array(_) | Value::Null => "string",
    };
    TileProperty {
        name: name.clone(),
        kind: kind.to_owned(),
        propertytype: None,
        value: value.clone(),
    }
}
