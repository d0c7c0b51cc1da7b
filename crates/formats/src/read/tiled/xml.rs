//! Tiled's XML: `.tmx` maps, `.tsx` tilesets and `.tx` templates.

use super::data::{self, Data};
use super::map::{Block, Heading, ImageLayer, Map, ObjectLayer, Objects, TileLayer, TilesetUse};
use super::object::{Form, Object};
use super::properties::as_text;
use super::style;
use super::tileset::{Mark, TileFacts, Tileset};
use super::values::{Point, Property, colour};
use crate::read::spelling::number;
use crate::read::xml::{Content, Element, Xml};
use hedgerow_core::level::Props;
use hedgerow_core::store::bounded::check_room;
use hedgerow_core::store::{Error, MAX_ITEMS, quoted};

pub fn map_file(text: &str) -> Result<Map<'_>, Error> {
    let (mut xml, root) = Xml::open_file(text, "map", "a Tiled map")?;
    let mut map = Map::default();
    map.orientation = root.attribute("orientation")?;
    map.is_infinite = root.integer("infinite")?.unwrap_or(0) != 0;
    map.size = integers(&root, ["width", "height"], [0, 0])?;
    map.tile_px = point(&root, ["tilewidth", "tileheight"])?;
    map.background = colour(&root.text("backgroundcolor")?);
    map.class = root.text("class")?;
    map.render_order = root.text("renderorder")?;
    map.has_parallax_origin =
        point(&root, ["parallaxoriginx", "parallaxoriginy"]).is_ok_and(|it| it != [0.0; 2]);
    group(&mut xml, &root, Heading::default(), &mut map)?;
    xml.close_file()?;
    Ok(map)
}

pub fn tileset_file(text: &str) -> Result<Tileset, Error> {
    let (mut xml, root) = Xml::open_file(text, "tileset", "a Tiled tileset")?;
    let tileset = tileset(&mut xml, &root)?;
    xml.close_file()?;
    Ok(tileset)
}

pub fn template_file(text: &str) -> Result<Object, Error> {
    let (mut xml, root) = Xml::open_file(text, "template", "a Tiled template")?;
    let mut tileset = None;
    while let Some(child) = xml.child(&root)? {
        match child.name() {
            "tileset" => {
                tileset = Some((
                    child.integer("firstgid")?.unwrap_or(1),
                    child.text("source")?,
                ))
            }
            "object" => {
                return Ok(Object {
                    tileset,
                    ..object(&mut xml, &child)?
                });
            }
            _ => {}
        }
    }
    Err(root.error("this template has no <object>"))
}

/// `place` is where an `<objectgroup>` begins.
pub fn each_object(
    file: &str,
    place: &str,
    mut take: impl FnMut(Object) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut xml, layer) = Xml::open(file, place)?;
    while let Some(child) = xml.child(&layer)? {
        if child.name() == "object" {
            take(object(&mut xml, &child)?)?;
        }
    }
    Ok(())
}

fn integers(element: &Element, names: [&str; 2], otherwise: [i64; 2]) -> Result<[i64; 2], Error> {
    Ok([
        element.integer(names[0])?.unwrap_or(otherwise[0]),
        element.integer(names[1])?.unwrap_or(otherwise[1]),
    ])
}

fn point(element: &Element, names: [&str; 2]) -> Result<Point, Error> {
    Ok([
        element.real(names[0])?.unwrap_or(0.0),
        element.real(names[1])?.unwrap_or(0.0),
    ])
}

/// Tiled 1.9 wrote `class` for what is `type` before and after it.
pub fn class(element: &Element) -> Result<String, Error> {
    match element.attribute("class")? {
        Some(class) => Ok(class),
        None => element.text("type"),
    }
}

fn properties(xml: &mut Xml, list: &Element) -> Result<Vec<Property>, Error> {
    Ok(as_text(&super::properties::of_xml(xml, list)?))
}

/// Gives a layer's heading a child of the layer, if that is its properties.
fn mark_layer(xml: &mut Xml, child: &Element, heading: &mut Heading) -> Result<(), Error> {
    if child.name() == "properties" {
        let props = super::properties::of_xml(xml, child)?;
        heading.is_marked_solid |= Mark::of("", &as_text(&props), false).is_some();
        heading.add_props(props);
    }
    Ok(())
}

/// The content of the map, or of a group in it.
fn group<'a>(
    xml: &mut Xml<'a>,
    parent: &Element,
    mut heading: Heading,
    map: &mut Map<'a>,
) -> Result<(), Error> {
    while let Some(child) = xml.child(parent)? {
        let kind = child.name();
        if ["layer", "objectgroup", "imagelayer", "tileset"].contains(&kind) {
            map.check_room().map_err(|cause| child.error(cause))?;
        }
        let height = map.layer_count();
        let own_heading = |heading: &Heading| {
            Ok::<_, Error>(heading.of_child(Heading {
                height,
                ..heading_of(&child)?
            }))
        };
        match kind {
            "properties" if parent.name() == "map" => {
                map.props = super::properties::of_xml(xml, &child)?;
                map.set_properties(as_text(&map.props));
            }
            "tileset" => tileset_use(xml, &child, map)?,
            "group" => group(
                xml,
                &child,
                heading.of_child_group(heading_of(&child)?),
                map,
            )?,
            "layer" => tile_layer(xml, &child, own_heading(&heading)?, map)?,
            "objectgroup" => {
                map.add_object_layer(object_layer(xml, &child, own_heading(&heading)?)?)
            }
            "imagelayer" => {
                map.image_layers
                    .push(image_layer(xml, &child, own_heading(&heading)?)?)
            }
            _ => mark_layer(xml, &child, &mut heading)?,
        }
    }
    Ok(())
}

/// Walls do not hang on a layer's look, so a look that cannot be read is the usual one.
fn heading_of(element: &Element) -> Result<Heading, Error> {
    let look = |name| element.real(name).ok().flatten();
    Ok(Heading {
        name: element.text("name")?,
        offset: point(element, ["offsetx", "offsety"])?,
        opacity: look("opacity").unwrap_or(1.0),
        is_hidden: look("visible") == Some(0.0),
        style: style::layer_style(&|name| element.attribute(name).ok().flatten()),
        is_in_order: element.text("draworder")? == "index",
        is_marked_solid: Mark::of(&class(element)?, &[], false).is_some(),
        ..Heading::default()
    })
}

fn image_layer(xml: &mut Xml, element: &Element, heading: Heading) -> Result<ImageLayer, Error> {
    let repeats = |name| {
        element
            .real(name)
            .ok()
            .flatten()
            .is_some_and(|it| it != 0.0)
    };
    let mut layer = ImageLayer {
        heading,
        file: String::new(),
        clear: None,
        repeats: ["repeatx", "repeaty"].map(repeats),
    };
    while let Some(child) = xml.child(element)? {
        if child.name() == "image" {
            layer.file = child.text("source")?;
            layer.clear = colour(&child.text("trans")?);
        }
        mark_layer(xml, &child, &mut layer.heading)?;
    }
    Ok(layer)
}

fn tileset_use<'a>(xml: &mut Xml, element: &Element<'a>, map: &mut Map<'a>) -> Result<(), Error> {
    let tileset = tileset(xml, element)?;
    map.count_items(tileset.item_count)
        .map_err(|cause| element.error(cause))?;
    map.tilesets.push(TilesetUse {
        place: element.place,
        first_gid: element.integer("firstgid")?.unwrap_or(1),
        file: element.attribute("source")?,
        tileset,
    });
    Ok(())
}

fn tileset(xml: &mut Xml, element: &Element) -> Result<Tileset, Error> {
    // Walls seldom hang on the sizes, so one that cannot be read is left to the reader of the art.
    let size = |element: &Element, names| point(element, names).unwrap_or_default();
    let mut tileset = Tileset {
        alignment: element.text("objectalignment")?,
        tile_px: size(element, ["tilewidth", "tileheight"]),
        fills_the_grid: element.text("tilerendersize")? == "grid",
        ..Tileset::default()
    };
    while let Some(tile) = xml.child(element)? {
        if tile.name() == "tileoffset" {
            tileset.offset = size(&tile, ["x", "y"]);
        }
        if tile.name() != "tile" {
            continue;
        }
        let mut facts = TileFacts {
            class: class(&tile)?,
            size: size(&tile, ["width", "height"]),
            ..TileFacts::default()
        };
        while let Some(child) = xml.child(&tile)? {
            match child.name() {
                "properties" => facts.properties = properties(xml, &child)?,
                "image" if facts.size == [0.0; 2] => facts.size = size(&child, ["width", "height"]),
                "objectgroup" => {
                    while let Some(shape) = xml.child(&child)? {
                        if shape.name() == "object" {
                            let added = facts.add_shape(object(xml, &shape)?.outline());
                            added.map_err(|cause| shape.error(cause))?;
                        }
                    }
                }
                _ => {}
            }
        }
        let id = tile.integer("id")?.unwrap_or(0);
        tileset
            .add_tile(id, facts)
            .map_err(|cause| tile.error(cause))?;
    }
    Ok(tileset)
}

fn object_layer<'a>(
    xml: &mut Xml,
    element: &Element<'a>,
    mut heading: Heading,
) -> Result<ObjectLayer<'a>, Error> {
    let mut object_count = 0;
    while let Some(child) = xml.child(element)? {
        object_count += usize::from(child.name() == "object");
        mark_layer(xml, &child, &mut heading)?;
    }
    Ok(ObjectLayer {
        heading,
        object_count,
        objects: Objects::Xml(element.place),
    })
}

fn object(xml: &mut Xml, element: &Element) -> Result<Object, Error> {
    let mut form = element.integer("gid")?.map(|gid| Form::Tile { gid });
    let mut props = Props::new();
    let mut font = None;
    while let Some(child) = xml.child(element)? {
        match child.name() {
            "ellipse" => form = Some(Form::Ellipse),
            "capsule" => form = Some(Form::Capsule),
            "polygon" => form = Some(Form::Polygon(polygon(&child)?)),
            "polyline" => form = Some(Form::Polyline(polygon(&child)?)),
            "point" => form = Some(Form::Point),
            "text" => {
                form = Some(Form::Text);
                let mut words = String::new();
                while let Some(Content::Text(more)) = xml.content(&child)? {
                    words += &more;
                }
                font = Some(style::font(
                    &|name| child.attribute(name).ok().flatten(),
                    &words,
                ));
            }
            "properties" => props = super::properties::of_xml(xml, &child)?,
            _ => {}
        }
    }
    Ok(Object {
        position: point(element, ["x", "y"])?,
        width: element.real("width")?,
        height: element.real("height")?,
        rotation: element.real("rotation")?,
        form,
        template: element.attribute("template")?,
        id: element.integer("id").ok().flatten(),
        name: element.attribute("name")?,
        class: Some(class(element)?).filter(|class| !class.is_empty()),
        is_hidden: element
            .real("visible")
            .ok()
            .flatten()
            .map(|visible| visible == 0.0),
        props,
        font,
        opacity: element.real("opacity").ok().flatten(),
        tileset: None,
    })
}

pub fn polygon(element: &Element) -> Result<Vec<Point>, Error> {
    let parse = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some([number(x)?, number(y)?])
    };
    let mut points = Vec::new();
    for pair in element.text("points")?.split_whitespace() {
        check_room(points.len(), MAX_ITEMS).map_err(|cause| element.error(cause))?;
        let unread = || element.error(format!("{} is not a point such as 16,32", quoted(pair)));
        points.push(parse(pair).ok_or_else(unread)?);
    }
    Ok(points)
}

fn tile_layer<'a>(
    xml: &mut Xml<'a>,
    element: &Element<'a>,
    heading: Heading,
    map: &mut Map<'a>,
) -> Result<(), Error> {
    map.check().map_err(|cause| element.error(cause))?;
    let size = integers(element, ["width", "height"], map.size)?;
    let mut layer = TileLayer {
        heading,
        place: element.place,
        ..TileLayer::default()
    };
    while let Some(child) = xml.child(element)? {
        if child.name() == "data" {
            layer.encoding = child.text("encoding")?;
            layer.compression = child.text("compression")?;
            add_block(xml, &child, size, &mut layer, map)?;
        }
        mark_layer(xml, &child, &mut layer.heading)?;
    }
    map.tile_layers.push(layer);
    Ok(())
}

/// Adds a `<chunk>`, or a `<data>` or else the chunks in it.
fn add_block<'a>(
    xml: &mut Xml<'a>,
    element: &Element<'a>,
    size: [i64; 2],
    layer: &mut TileLayer<'a>,
    map: &mut Map,
) -> Result<(), Error> {
    let is_chunk = element.name() == "chunk";
    let mut data = Data::Text("".into());
    while let Some(content) = xml.content(element)? {
        match content {
            Content::Text(more) => data.add_text(more),
            Content::Element(chunk) if chunk.name() == "chunk" && !is_chunk => {
                map.is_infinite = true;
                let size = integers(&chunk, ["width", "height"], [0, 0])?;
                add_block(xml, &chunk, size, layer, map)?;
            }
            Content::Element(tile) if tile.name() == "tile" => {
                let gid = tile
                    .attribute("gid")?
                    .map_or(Ok(0), |text| data::gid(&text));
                let added = gid.and_then(|gid| data.add_gid(gid, size));
                added.map_err(|cause| tile.error(cause))?;
            }
            Content::Element(_) => {}
        }
    }
    if map.is_infinite && !is_chunk && data.is_blank() {
        return Ok(());
    }
    map.count_items(1).map_err(|cause| element.error(cause))?;
    layer.blocks.push(Block {
        place: element.place,
        origin: integers(element, ["x", "y"], [0, 0])?,
        size,
        data,
    });
    Ok(())
}
