//! The objects of a map's object layers, on their way to being markers.

use std::sync::Arc;

use serde::Deserialize;

use super::catalogue::Catalogue;
use super::data::TILE_BITS;
use super::layers::MapLayers;
use super::map::{Heading, Map};
use super::object::{Form, Object, capsule};
use super::properties;
use crate::read::json::{Json, Part};
use crate::read::objects::{MapObject, ObjectList};
use hedgerow_art::export::tiled::{SHARED_NAMES, remove_hints};
use hedgerow_core::grid::{Cell, Point, tidied};
use hedgerow_core::level::{
    Flips, LayerStyle, Level, MarkerFigure, MarkerShape, ObjectLayerLook, Prop,
};
use hedgerow_core::store::{Error, quoted};
use hedgerow_core::words::{count, listing};

/// Reads the objects of the layers at some places in the menu. `origin` is the tile of Tiled's plane that is the top left
/// of the map. The catalogue gives tile objects their tiles, and remembers the tilesets.
pub fn objects(
    layers: &mut MapLayers,
    places: &[usize],
    origin: Cell,
    catalogue: &mut Catalogue,
) -> Result<ObjectList, Error> {
    let map = layers.map;
    let keeps_art = !layers.source.choices.no_art;
    let mut list = ObjectList::default();
    for &place in places {
        let Some(layer) = layers.object_layer(place) else {
            continue;
        };
        let (mut heading, mut has_pictures) = (layer.heading.clone(), false);
        if map.is_signed {
            as_it_came(&mut heading, cell_px(map)[0]);
        }
        let (look, mut without_picture) = (look_of(&heading, 1.0), Vec::new());
        list.losses.extend(heading.loss());
        layers.each_object(place, |mut object| {
            let gid = match object.form {
                Some(Form::Tile { gid }) => Some(gid as u32),
                _ => None,
            };
            if let Some(data) = gid.and_then(|gid| catalogue.data_of(gid & TILE_BITS)) {
                inherit(&mut object, data)?;
            }
            let mut figure = figure(&object, map, &heading, catalogue);
            figure.layer_look = match object.opacity {
                Some(opacity) => look_of(&heading, opacity),
                None => look.clone(),
            };
            let [x, y] = object.position;
            if matches!(object.form, Some(Form::Capsule)) {
                list.losses.push(format!(
                    "the curves of the capsule at ({x}, {y}) in layer {}",
                    quoted(&heading.name)
                ));
            }
            figure.offset = figure.offset - origin.into();
            let mut found = MapObject {
                key: object
                    .id
                    .map(|id| id.to_string().into())
                    .unwrap_or_default(),
                class: object.class.unwrap_or_default().into(),
                name: object.name.unwrap_or_default().into(),
                figure,
                props: object.props,
                ..MapObject::default()
            };
            if let Some(font) = object.font {
                found.set_font(font, cell_px(map)[1]);
            }
            if map.is_signed {
                properties::gather(&mut found.props, cell_px(map)[0]);
            }
            if map.has_hints {
                found.own_names = remove_hints(&mut found.props);
            } else if map.is_signed && found.is_plain_marker() {
                // Before format 3, no marker had a fact of these names.
                found.own_names = SHARED_NAMES.to_vec();
            }
            let is_our_picture = map.is_signed && found.is_plain_marker();
            if let Some(gid) = gid.filter(|_| keeps_art && !is_our_picture) {
                // Without its picture, a tile object is still the rectangle that it filled.
                let tile = catalogue.tile_of(gid & TILE_BITS).ok().flatten();
                found.figure.tile = tile.map(|tile| tile.flipped(Flips::of_gid(gid)));
                has_pictures |= found.figure.tile.is_some() && !found.figure.is_hidden();
                without_picture.extend(found.figure.tile.is_none().then_some([x, y]));
            }
            list.add(found).map_err(Error::new)
        })?;
        if let Some([x, y]) = without_picture.first() {
            let (objects, name) = (
                count(without_picture.len(), "object"),
                quoted(&heading.name),
            );
            list.losses.push(format!(
                "the tile of {objects} in layer {name}, first at ({x}, {y})"
            ));
        }
        if has_pictures {
            list.losses.extend(lost_order(map, &heading));
        }
    }
    Ok(list)
}

/// An object with an opacity of its own lies on a layer that is so much fainter.
fn look_of(layer: &Heading, opacity: f64) -> Option<Arc<ObjectLayerLook>> {
    let look = ObjectLayerLook {
        opacity: (layer.opacity * opacity).clamp(0.0, 1.0),
        hidden: layer.is_hidden,
        in_order: layer.is_in_order,
        style: layer.style.clone(),
    };
    look.unless_plain()
}

/// Takes from a layer of our own export what the export gave it.
fn as_it_came(layer: &mut Heading, cell_px: f64) {
    layer.is_in_order = false;
    if let Some(Prop::Text(first)) = layer.style.props.remove("part_of") {
        layer.name = first;
    }
    properties::gather(&mut layer.style.props, cell_px);
    layer
        .style
        .props
        .retain(|_, value| LayerStyle::can_hold(value));
}

/// All objects are drawn over all tiles, unless a designer puts a layer over the actors.
fn lost_order(map: &Map, objects: &Heading) -> Option<String> {
    let of_tiles = map.tile_layers.iter().map(|layer| &layer.heading);
    let all = of_tiles.chain(map.image_layers.iter().map(|layer| &layer.heading));
    let above = all.filter(|layer| layer.height > objects.height && !layer.is_hidden);
    let above = listing(above.map(|layer| quoted(&layer.name)));
    let name = quoted(&objects.name);
    (!above.is_empty()).then(|| format!("the place of layer {name} under {above}"))
}

/// Gives a level the tilesets that its markers' tiles are of, where it lacks them.
pub fn add_tilesets(level: &mut Level, catalogue: &Catalogue) {
    for tileset in catalogue.used() {
        let mut tiles = level
            .graph
            .markers
            .iter()
            .filter_map(|marker| marker.tile());
        let has_it = level
            .definitions
            .tilesets
            .iter()
            .any(|own| own.name == tileset.name);
        if !has_it && tiles.any(|tile| tile.set == tileset.name) {
            level.definitions.tilesets.push(tileset.clone());
        }
    }
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct TileFields<'a> {
    #[serde(rename = "type")]
    class: Option<String>,
    properties: Option<Part<'a>>,
}

/// A tile object has its tile's class and properties, where it has none of its own.
fn inherit(object: &mut Object, tile_data: &str) -> Result<(), Error> {
    let json = Json(tile_data);
    let tile: TileFields = json.parse(json.root())?;
    object.class = object.class.take().or(tile.class);
    if let Some(part) = tile.properties {
        let own = std::mem::replace(&mut object.props, properties::of_json(json, part)?);
        object.props.extend(own);
    }
    Ok(())
}

fn cell_px(map: &Map) -> [f64; 2] {
    map.tile_px.map(|px| px * map.tiles_per_cell() as f64)
}

/// Tiled rotates an object about its position, and we rotate a rectangle about its middle.
fn figure(object: &Object, map: &Map, layer: &Heading, catalogue: &Catalogue) -> MarkerFigure {
    let [across, down] = cell_px(map);
    let in_cells = |[x, y]: [f64; 2]| Point::new(x / across, y / down);
    let position = in_cells(object.position) + in_cells(layer.offset);
    let rotation = tidied(object.rotation.unwrap_or(0.0) % 360.0);
    let sized = |shape, [width, height]: [f64; 2], [anchor_x, anchor_y]: [f64; 2]| {
        let to_middle =
            in_cells([width * (0.5 - anchor_x), height * (0.5 - anchor_y)]).rotated(rotation);
        let size = in_cells([width.abs(), height.abs()]);
        MarkerFigure::sized(shape, position + to_middle - size.scaled(0.5), size)
    };
    let through = |shape, points: &[[f64; 2]]| match points {
        [] => MarkerFigure::point(position),
        _ => MarkerFigure::through(
            shape,
            position,
            points.iter().copied().map(in_cells).collect(),
        ),
    };
    let figure = match &object.form {
        None | Some(Form::Text) => sized(MarkerShape::Rect, object.size(), [0.0; 2]),
        Some(Form::Ellipse) => sized(MarkerShape::Ellipse, object.size(), [0.0; 2]),
        Some(Form::Capsule) => through(MarkerShape::Polygon, &capsule(object.size())),
        Some(Form::Polygon(points)) => through(MarkerShape::Polygon, points),
        Some(Form::Polyline(points)) => through(MarkerShape::Path, points),
        Some(Form::Point) => MarkerFigure::point(position),
        Some(Form::Tile { gid }) => {
            let (size, _) = object.tile_box(*gid, map);
            sized(
                MarkerShape::Rect,
                size,
                catalogue.anchor_of(*gid as u32 & TILE_BITS),
            )
        }
    };
    MarkerFigure {
        rotation,
        layer: Some(layer.name.as_str().into()).filter(|_| !layer.name.is_empty()),
        hidden: object.is_hidden.unwrap_or(false),
        ..figure
    }
}
