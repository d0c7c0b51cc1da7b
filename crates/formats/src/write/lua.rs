//! A Tiled map as Lua, which is all that STI reads. It is the `tmj` in the shape that Tiled gives its own Lua export.

use std::io::{self, Write};

use serde_json::{Value, json};

use hedgerow_art::export::engine::{EngineMap, LayerNotes, MapObjects, ObjectGroup, TileLayer};
use hedgerow_art::export::streamed;
use hedgerow_art::export::tiled::{self, FORMAT_VERSION, ObjectJson, TILED_VERSION, tmj};
use hedgerow_core::level::Rgba;
use hedgerow_core::store::Output;

pub fn write(map: EngineMap, out: Output) -> io::Result<()> {
    streamed::write_line(map.progress, out, |out| {
        let objects = MapObjects::of(map);
        let (size, px) = (map.size(), map.sheet().tile_px);
        let head = json!({
            "version": FORMAT_VERSION, "luaversion": "5.1", "tiledversion": TILED_VERSION, "orientation": "orthogonal",
            "renderorder": "right-down", "width": size.width, "height": size.height, "tilewidth": px, "tileheight": px,
            "nextlayerid": tiled::next_layer_id(map, &objects), "nextobjectid": objects.count + 1,
            "properties": by_name(&json!(tiled::properties(map.facts()))),
            "tilesets": Value::from_iter(tmj::tilesets(map).into_iter().map(tileset)),
        });
        write!(out, "return ")?;
        begin(out, &head, "layers")?;
        let (under, over) = map.under_and_over();
        let mut ids = 1..;
        for (layer, id) in under.into_iter().zip(&mut ids) {
            tile_layer(out, map, layer, id)?;
        }
        for (group, id) in objects.groups.iter().zip(&mut ids) {
            object_layer(out, map, &objects, group, id)?;
        }
        for (layer, id) in over.into_iter().zip(&mut ids) {
            tile_layer(out, map, layer, id)?;
        }
        write!(out, "}}}}")
    })
}

fn tile_layer(out: &mut impl Write, map: EngineMap, layer: TileLayer, id: usize) -> io::Result<()> {
    let (size, offset) = (map.size(), map.offset_of(layer));
    let head = json!({
        "type": "tilelayer", "id": id, "name": map.name_of(layer), "x": 0, "y": 0, "width": size.width,
        "height": size.height, "visible": map.is_visible(layer), "opacity": map.opacity_of(layer), "offsetx": offset.x,
        "offsety": offset.y, "encoding": "lua",
    });
    begin(out, &with_notes(head, &map.notes_of(layer)), "data")?;
    for band in map.bands_of(layer) {
        for row in band.chunks(size.width as usize) {
            row.iter().try_for_each(|gid| write!(out, "{gid},"))?;
            writeln!(out)?;
        }
    }
    writeln!(out, "}}}},")
}

fn object_layer<'a>(
    out: &mut impl Write,
    map: EngineMap<'a>,
    all: &MapObjects<'a>,
    group: &ObjectGroup<'a>,
    id: usize,
) -> io::Result<()> {
    let head = json!({
        "type": "objectgroup", "id": id, "name": group.name, "draworder": "index", "visible": group.is_visible(),
        "opacity": group.opacity(), "offsetx": 0, "offsety": 0,
    });
    begin(out, &with_notes(head, &group.notes()), "objects")?;
    for (id, object) in (group.first + 1..).zip(all.in_group(group)) {
        let mut object = json!(ObjectJson { map, id, object });
        reshape_object(&mut object);
        // STI fills every visible shape in white.
        if object.get("gid").is_none() {
            object["visible"] = false.into();
        }
        value(out, &object)?;
        writeln!(out, ",")?;
    }
    writeln!(out, "}}}},")
}

fn with_notes(mut head: Value, notes: &LayerNotes) -> Value {
    add_settings(
        &mut head,
        by_name(&json!(tiled::properties(notes.settings()))),
    );
    head["properties"] = by_name(&json!(tiled::properties(notes.properties())));
    head
}

/// Gives a layer or a text its settings. A colour among them is a list of red, green, blue and alpha.
fn add_settings(owner: &mut Value, settings: Value) {
    for (name, setting) in settings.as_object().into_iter().flatten() {
        let colour = setting.as_str().filter(|_| name.ends_with("color"));
        owner[name] = match colour.and_then(Rgba::parse_alpha_first) {
            Some(Rgba([red, green, blue, alpha])) => json!([red, green, blue, alpha]),
            None => setting.clone(),
        };
    }
}

/// A list of properties as one table. A reference is a table with the `id` of its object.
fn by_name(properties: &Value) -> Value {
    let entry = |property: &Value| {
        let value = match property["type"].as_str() {
            Some("object") => json!({"id": property["value"]}),
            _ => property["value"].clone(),
        };
        Some((property["name"].as_str()?.to_owned(), value))
    };
    let listed = properties.as_array().into_iter().flatten();
    Value::Object(listed.filter_map(entry).collect())
}

fn items(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}

fn reshape_object(object: &mut Value) {
    let mut shapes = ["polygon", "polyline", "ellipse", "point", "text"].into_iter();
    let shape = shapes.find(|shape| object.get(shape).is_some());
    object["shape"] = shape.unwrap_or("rectangle").into();
    let text = object["text"].take();
    add_settings(object, text);
    for flag in ["ellipse", "point"] {
        object[flag] = Value::Null;
    }
    object["properties"] = by_name(&object["properties"]);
}

fn tileset(mut tileset: Value) -> Value {
    if tileset["tileoffset"].is_null() {
        tileset["tileoffset"] = json!({"x": 0, "y": 0});
    }
    tileset["properties"] = json!({});
    for tile in items(&mut tileset["tiles"]) {
        tile["properties"] = by_name(&tile["properties"]);
        let mut shapes = tile["objectgroup"].take();
        if !shapes.is_null() {
            items(&mut shapes["objects"]).for_each(reshape_object);
            tile["objectGroup"] = shapes;
        }
    }
    tileset
}

/// Opens a table with the entries of `head`, and in it the list that is streamed.
fn begin(out: &mut impl Write, head: &Value, list: &str) -> io::Result<()> {
    write!(out, "{{")?;
    entries(out, head)?;
    writeln!(out, "[\"{list}\"]={{")
}

fn entries(out: &mut impl Write, table: &Value) -> io::Result<()> {
    let all = table.as_object().into_iter().flatten();
    for (name, entry) in all.filter(|(_, entry)| !entry.is_null()) {
        write!(out, "[")?;
        string(out, name)?;
        write!(out, "]=")?;
        value(out, entry)?;
        write!(out, ",")?;
    }
    Ok(())
}

fn value(out: &mut impl Write, json: &Value) -> io::Result<()> {
    match json {
        Value::Null => write!(out, "nil"),
        Value::Bool(_) | Value::Number(_) => write!(out, "{json}"),
        Value::String(text) => string(out, text),
        Value::Array(items) => {
            write!(out, "{{")?;
            for item in items {
                value(out, item)?;
                write!(out, ",")?;
            }
            write!(out, "}}")
        }
        Value::Object(_) => {
            write!(out, "{{")?;
            entries(out, json)?;
            write!(out, "}}")
        }
    }
}

/// The file is a program, so nothing in a user's text may end the string.
fn string(out: &mut impl Write, text: &str) -> io::Result<()> {
    write!(out, "\"")?;
    for byte in text.bytes() {
        if byte.is_ascii_control() || matches!(byte, b'"' | b'\\') {
            write!(out, "\\{byte:03}")?;
        } else {
            out.write_all(&[byte])?;
        }
    }
    write!(out, "\"")
}
