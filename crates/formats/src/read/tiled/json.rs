//! Tiled's JSON: `.tmj` maps, `.tsj` tilesets and `.tj` templates.
//!
//! Before Tiled 1.2, properties were an object, tiles were an object by id, and their properties stood apart from them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::data::Data;
use super::map::{Block, Heading, ImageLayer, Map, ObjectLayer, Objects, TileLayer, TilesetUse};
use super::object::{Form, Object};
use super::properties::as_text;
use super::style;
use super::tileset::{Mark, TileFacts, Tileset};
use super::values::{Point, colour};
use crate::read::json::{Integer, Json, Part, Parts, Real, items};
use crate::read::spelling::whole_number;
use hedgerow_core::level::Props;
use hedgerow_core::store::{AtMost, Error, Notation, quoted};

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"), expecting = "a map")]
struct MapFields<'a> {
    orientation: Option<String>,
    infinite: Option<Integer>,
    width: Integer,
    height: Integer,
    tilewidth: Real,
    tileheight: Real,
    backgroundcolor: Option<Part<'a>>,
    class: Option<Part<'a>>,
    renderorder: Option<Part<'a>>,
    parallaxoriginx: Real,
    parallaxoriginy: Real,
    properties: Option<Part<'a>>,
    tilesets: Parts<'a>,
    layers: Parts<'a>,
}

/// A layer of any kind, or a chunk.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"), expecting = "a layer")]
struct LayerFields<'a> {
    #[serde(rename = "type")]
    kind: Option<String>,
    name: Option<String>,
    class: Option<String>,
    offsetx: Real,
    offsety: Real,
    opacity: Option<Real>,
    visible: Option<Real>,
    tintcolor: Option<Part<'a>>,
    color: Option<Part<'a>>,
    parallaxx: Option<Part<'a>>,
    parallaxy: Option<Part<'a>>,
    mode: Option<Part<'a>>,
    draworder: Option<Part<'a>>,
    image: Option<Part<'a>>,
    transparentcolor: Option<Part<'a>>,
    repeatx: Real,
    repeaty: Real,
    properties: Option<Part<'a>>,
    x: Integer,
    y: Integer,
    width: Option<Integer>,
    height: Option<Integer>,
    encoding: Option<String>,
    compression: Option<String>,
    data: Option<Part<'a>>,
    chunks: Parts<'a>,
    objects: Option<Part<'a>>,
    layers: Parts<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"), expecting = "a tileset")]
struct TilesetFields<'a> {
    firstgid: Option<Integer>,
    source: Option<String>,
    objectalignment: Option<String>,
    tilewidth: Option<Real>,
    tileheight: Option<Real>,
    tileoffset: Option<PointFields>,
    tilerendersize: Option<String>,
    tiles: Option<Part<'a>>,
    tileproperties: Option<Part<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"), expecting = "a tile")]
struct TileFields<'a> {
    id: Integer,
    #[serde(rename = "type")]
    kind: Option<String>,
    class: Option<String>,
    properties: Option<Part<'a>>,
    objectgroup: Option<Part<'a>>,
    width: Option<Real>,
    height: Option<Real>,
    imagewidth: Option<Real>,
    imageheight: Option<Real>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"), expecting = "an object")]
struct ObjectFields<'a> {
    id: Option<Part<'a>>,
    name: Option<Part<'a>>,
    #[serde(rename = "type")]
    kind: Option<Part<'a>>,
    class: Option<Part<'a>>,
    visible: Option<Real>,
    opacity: Option<Real>,
    properties: Option<Part<'a>>,
    x: Real,
    y: Real,
    width: Option<Real>,
    height: Option<Real>,
    rotation: Option<Real>,
    gid: Option<Integer>,
    ellipse: bool,
    capsule: bool,
    point: bool,
    polygon: Option<AtMost<PointFields>>,
    polyline: Option<AtMost<PointFields>>,
    text: Option<Part<'a>>,
    template: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "a point")]
struct PointFields {
    x: Real,
    y: Real,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct TemplateFields<'a> {
    object: ObjectFields<'a>,
    tileset: Option<TilesetFields<'a>>,
}

pub fn map_file(text: &str) -> Result<Map<'_>, Error> {
    let json = Json(text);
    let fields: MapFields = json.parse(json.root())?;
    let mut map = Map::default();
    map.orientation = fields.orientation;
    map.is_infinite = fields.infinite.unwrap_or_default().0 != 0;
    map.size = [fields.width.0, fields.height.0];
    map.tile_px = [fields.tilewidth.0, fields.tileheight.0];
    map.background = fields
        .backgroundcolor
        .and_then(|part| colour(&part.to_text()));
    map.props = props(json, fields.properties)?;
    map.set_properties(as_text(&map.props));
    map.class = text_of(fields.class);
    map.render_order = text_of(fields.renderorder);
    map.has_parallax_origin = [fields.parallaxoriginx.0, fields.parallaxoriginy.0] != [0.0; 2];
    map.check().map_err(Error::new)?;
    for &part in items(&fields.tilesets) {
        map.check_room().map_err(|cause| json.error(part, cause))?;
        let fields: TilesetFields = json.parse(part)?;
        let tileset = tileset(json, &fields)?;
        map.count_items(tileset.item_count)
            .map_err(|cause| json.error(part, cause))?;
        map.tilesets.push(TilesetUse {
            place: part.0,
            first_gid: fields.firstgid.map_or(1, |gid| gid.0),
            file: fields.source,
            tileset,
        });
    }
    group(json, items(&fields.layers), &Heading::default(), &mut map)?;
    Ok(map)
}

fn text_of(part: Option<Part>) -> String {
    part.map(Part::to_text).unwrap_or_default()
}

impl LayerFields<'_> {
    fn setting(&self, name: &str) -> Option<String> {
        let part = match name {
            "class" => return self.class.clone(),
            "tintcolor" => self.tintcolor,
            "color" => self.color,
            "parallaxx" => self.parallaxx,
            "parallaxy" => self.parallaxy,
            "mode" => self.mode,
            _ => None,
        };
        part.map(Part::to_text)
    }
}

pub fn tileset_file(text: &str) -> Result<Tileset, Error> {
    tileset(Json(text), &Notation::Json.parse(text)?)
}

pub fn template_file(text: &str) -> Result<Object, Error> {
    let fields: TemplateFields = Notation::Json.parse(text)?;
    let tileset = fields
        .tileset
        .and_then(|it| Some((it.firstgid.map_or(1, |gid| gid.0), it.source?)));
    Ok(Object {
        tileset,
        ..object(Json(text), fields.object)?
    })
}

pub fn each_object<'a>(
    file: &'a str,
    list: Part<'a>,
    mut take: impl FnMut(Object) -> Result<(), Error>,
) -> Result<(), Error> {
    let json = Json(file);
    for part in json.parse::<AtMost<Part>>(list)?.0 {
        take(object(json, json.parse(part)?)?)?;
    }
    Ok(())
}

fn object<'a>(json: Json<'a>, fields: ObjectFields<'a>) -> Result<Object, Error> {
    let points = |AtMost(points): AtMost<PointFields>| {
        points.iter().map(|point| [point.x.0, point.y.0]).collect()
    };
    let form = if let Some(corners) = fields.polygon {
        Some(Form::Polygon(points(corners)))
    } else if let Some(stops) = fields.polyline {
        Some(Form::Polyline(points(stops)))
    } else if fields.point {
        Some(Form::Point)
    } else if fields.text.is_some() {
        Some(Form::Text)
    } else if fields.ellipse {
        Some(Form::Ellipse)
    } else if fields.capsule {
        Some(Form::Capsule)
    } else {
        let gid = fields.gid.filter(|gid| gid.0 != 0);
        gid.map(|Integer(gid)| Form::Tile { gid })
    };
    let props = props(json, fields.properties)?;
    let mut font = None;
    if let Some(text) = fields.text.filter(|text| text.is_object()) {
        let entries = json.entries(text)?;
        let setting = |name: &str| Some(entries.iter().find(|(own, _)| own == name)?.1.to_text());
        font = Some(style::font(&setting, &setting("text").unwrap_or_default()));
    }
    Ok(Object {
        position: [fields.x.0, fields.y.0],
        width: fields.width.map(|width| width.0),
        height: fields.height.map(|height| height.0),
        rotation: fields.rotation.map(|rotation| rotation.0),
        form,
        template: fields.template,
        id: fields.id.and_then(|id| whole_number(&id.to_text())),
        name: fields.name.map(Part::to_text),
        class: fields
            .class
            .or(fields.kind)
            .map(Part::to_text)
            .filter(|class| !class.is_empty()),
        is_hidden: fields.visible.map(|visible| visible.0 == 0.0),
        props,
        font,
        opacity: fields.opacity.map(|opacity| opacity.0),
        tileset: None,
    })
}

fn props<'a>(json: Json<'a>, part: Option<Part<'a>>) -> Result<Props, Error> {
    part.map_or(Ok(Props::new()), |part| {
        super::properties::of_json(json, part)
    })
}

/// The values of an object whose keys are the ids of tiles.
pub fn by_id<'a>(
    json: Json<'a>,
    object: Option<Part<'a>>,
) -> Result<BTreeMap<i64, Part<'a>>, Error> {
    let Some(object) = object.filter(|part| part.is_object()) else {
        return Ok(BTreeMap::new());
    };
    let entries = json.entries(object)?.into_iter();
    Ok(entries
        .filter_map(|(id, value)| Some((whole_number(&id)?, value)))
        .collect())
}

fn tileset<'a>(json: Json<'a>, fields: &TilesetFields<'a>) -> Result<Tileset, Error> {
    let mut tileset = Tileset {
        alignment: fields.objectalignment.clone().unwrap_or_default(),
        tile_px: size([fields.tilewidth, fields.tileheight]),
        offset: fields
            .tileoffset
            .as_ref()
            .map_or([0.0; 2], |by| [by.x.0, by.y.0]),
        fills_the_grid: fields.tilerendersize.as_deref() == Some("grid"),
        ..Tileset::default()
    };
    let mut add = |id: i64, tile: TileFields<'a>| {
        tileset.add_tile(id, facts(json, tile)?).map_err(Error::new)
    };
    if let Some(list) = fields.tiles.filter(|part| part.is_list()) {
        for part in json.parse::<AtMost<Part>>(list)?.0 {
            let tile: TileFields = json.parse(part)?;
            add(tile.id.0, tile)?;
        }
    }
    let mut old_properties = by_id(json, fields.tileproperties)?;
    for (id, part) in by_id(json, fields.tiles)? {
        let mut tile: TileFields = json.parse(part)?;
        tile.properties = old_properties.remove(&id).or(tile.properties);
        add(id, tile)?;
    }
    for (id, part) in old_properties {
        let tile = TileFields {
            properties: Some(part),
            ..TileFields::default()
        };
        add(id, tile)?;
    }
    Ok(tileset)
}

fn size(sides: [Option<Real>; 2]) -> Point {
    sides.map(|side| side.unwrap_or_default().0)
}

fn facts<'a>(json: Json<'a>, tile: TileFields<'a>) -> Result<TileFacts, Error> {
    let mut facts = TileFacts {
        class: tile.class.or(tile.kind).unwrap_or_default(),
        properties: as_text(&props(json, tile.properties)?),
        size: size([
            tile.width.or(tile.imagewidth),
            tile.height.or(tile.imageheight),
        ]),
        ..TileFacts::default()
    };
    if let Some(group) = tile.objectgroup
        && let Some(list) = json.parse::<LayerFields>(group)?.objects
    {
        each_object(json.0, list, |object| {
            facts
                .add_shape(object.outline())
                .map_err(|cause| json.error(list, cause))
        })?;
    }
    Ok(facts)
}

fn group<'a>(
    json: Json<'a>,
    layers: &[Part<'a>],
    outer: &Heading,
    map: &mut Map<'a>,
) -> Result<(), Error> {
    for &part in layers {
        map.check_room().map_err(|cause| json.error(part, cause))?;
        let fields: LayerFields = json.parse(part)?;
        let class = fields.class.as_deref().unwrap_or_default();
        let props = props(json, fields.properties)?;
        let own = Heading {
            name: fields.name.clone().unwrap_or_default(),
            offset: [fields.offsetx.0, fields.offsety.0],
            opacity: fields.opacity.map_or(1.0, |opacity| opacity.0),
            is_hidden: fields.visible.is_some_and(|visible| visible.0 == 0.0),
            style: style::layer_style(&|name| fields.setting(name)),
            has_lost_props: false,
            is_in_order: text_of(fields.draworder) == "index",
            height: map.layer_count(),
            is_marked_solid: Mark::of(class, &as_text(&props), false).is_some(),
        };
        let kind = fields.kind.as_deref().unwrap_or_default();
        let kind = &*kind.trim().to_ascii_lowercase();
        let mut heading = match kind {
            "group" => outer.of_child_group(own),
            _ => outer.of_child(own),
        };
        heading.add_props(props);
        match (kind, fields.objects) {
            ("group", _) => group(json, items(&fields.layers), &heading, map)?,
            ("tilelayer" | "", _) => tile_layer(json, part, &fields, heading, map)?,
            ("imagelayer", _) => map.image_layers.push(ImageLayer {
                heading,
                file: text_of(fields.image),
                clear: colour(&text_of(fields.transparentcolor)),
                repeats: [fields.repeatx, fields.repeaty].map(|it| it.0 != 0.0),
            }),
            ("objectgroup", Some(list)) => {
                let mut object_count = 0;
                json.each(list, |IgnoredAny| {
                    object_count += 1;
                    Ok(())
                })?;
                map.add_object_layer(ObjectLayer {
                    heading,
                    object_count,
                    objects: Objects::Json(list),
                });
            }
            ("objectgroup", None) => {}
            _ => {
                return Err(json.error(
                    part,
                    format!("no layer of Tiled's has the type {}", quoted(kind)),
                ));
            }
        }
    }
    Ok(())
}

fn tile_layer<'a>(
    json: Json<'a>,
    part: Part<'a>,
    fields: &LayerFields<'a>,
    heading: Heading,
    map: &mut Map<'a>,
) -> Result<(), Error> {
    let mut blocks = Vec::new();
    if fields.data.is_some() {
        blocks.push(block(json, part, fields, map.size)?);
    } else {
        for &chunk in items(&fields.chunks) {
            map.is_infinite = true;
            blocks.push(block(json, chunk, &json.parse(chunk)?, map.size)?);
        }
    }
    map.count_items(blocks.len())
        .map_err(|cause| json.error(part, cause))?;
    map.tile_layers.push(TileLayer {
        heading,
        place: part.0,
        encoding: fields.encoding.clone().unwrap_or_default(),
        compression: fields.compression.clone().unwrap_or_default(),
        blocks,
    });
    Ok(())
}

fn block<'a>(
    json: Json<'a>,
    owner: Part<'a>,
    fields: &LayerFields<'a>,
    map_size: [i64; 2],
) -> Result<Block<'a>, Error> {
    let part = fields
        .data
        .ok_or_else(|| json.error(owner, "this chunk has no \"data\""))?;
    let data = if part.is_list() {
        Data::List(&part.0[1..part.0.len() - 1])
    } else {
        Data::Text(json.parse::<String>(part)?.into())
    };
    Ok(Block {
        place: part.0,
        origin: [fields.x.0, fields.y.0],
        size: [
            fields.width.map_or(map_size[0], |width| width.0),
            fields.height.map_or(map_size[1], |height| height.0),
        ],
        data,
    })
}
