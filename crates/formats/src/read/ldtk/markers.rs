//! The entities of a level, on their way to being markers.

use std::path::Path;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::art_file::ArtDefinitions;
use super::fields::FieldInstance;
use super::layer::LayerKind;
use super::level::ChosenLevel;
use super::own_entities::OwnNames;
use super::tilesets::UsedTilesets;
use crate::read::json::{Integer, Part, Real};
use crate::read::objects::{MapObject, ObjectList};
use hedgerow_core::grid::Point;
use hedgerow_core::level::{
    LayerLook, Level, Marker, MarkerFigure, MarkerShape, ObjectLayerLook, Text, Tile,
};
use hedgerow_core::store::{self, AtMost, Error, Files, quoted};

#[derive(Deserialize)]
#[serde(
    bound(deserialize = "'de: 'a"),
    rename_all = "camelCase",
    expecting = "an entity"
)]
struct EntityFields<'a> {
    #[serde(rename = "__identifier")]
    class: Text,
    def_uid: Option<i64>,
    iid: Option<Text>,
    px: [Real; 2],
    /// Old versions have no size and no pivot.
    #[serde(default, rename = "__pivot")]
    pivot: [Real; 2],
    width: Option<Real>,
    height: Option<Real>,
    #[serde(default, rename = "__tags")]
    tags: AtMost<Text>,
    #[serde(rename = "__tile")]
    tile: Option<TileRect>,
    #[serde(default)]
    field_instances: AtMost<FieldInstance<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tile")]
struct TileRect {
    tileset_uid: Option<Integer>,
    x: Integer,
    y: Integer,
    w: Integer,
    h: Integer,
}

impl TileRect {
    /// Whether LDtk stretches it over all of an entity of this size, as a marker's tile is.
    fn fills(&self, [width, height]: [f64; 2], mode: Option<&str>) -> bool {
        let [own_width, own_height] = [self.w.0 as f64, self.h.0 as f64];
        match mode.unwrap_or("FitInside") {
            "Stretch" => true,
            "FitInside" | "Cover" => own_width * height == own_height * width,
            _ => [own_width, own_height] == [width, height],
        }
    }
}

/// Gives entities their tiles, and remembers the tilesets.
pub struct EntityTiles<'a> {
    tilesets: UsedTilesets<'a>,
    files: &'a dyn Files,
    folder: &'a Path,
}

impl<'a> EntityTiles<'a> {
    /// `project` is the project's file, from `folder`.
    pub fn new(
        definitions: &'a ArtDefinitions,
        project: &'a str,
        files: &'a dyn Files,
        folder: &'a Path,
    ) -> Self {
        Self {
            tilesets: UsedTilesets::new(definitions, project),
            files,
            folder,
        }
    }

    /// None unless the rectangle is just one tile.
    fn tile_of(&mut self, rect: &TileRect) -> Option<Tile> {
        let tileset = self
            .tilesets
            .get(rect.tileset_uid.map(|uid| uid.0))
            .ok()??;
        let sheet = tileset.sheet.as_ref()?;
        let step = i64::from(tileset.tile_px.0 + sheet.spacing);
        let [column, row] = [rect.x, rect.y].map(|px| px.0.clamp(0, 1 << 20) / step.max(1));
        let id = u32::try_from(row * i64::from(tileset.grid().width) + column).ok()?;
        let region = tileset.region(id)?.1;
        let sides = [region.left, region.top, region.width(), region.height()].map(i64::from);
        (sides == [rect.x.0, rect.y.0, rect.w.0, rect.h.0])
            .then(|| Tile::new(tileset.name.clone(), id))
    }

    /// Gives a level the tilesets of its markers' tiles. A marker whose picture is missing is still its rectangle.
    pub fn add_to(&self, level: &mut Level, losses: &mut Vec<String>) {
        for tileset in &self.tilesets.tilesets {
            let has_tile =
                |marker: &Marker| marker.tile().is_some_and(|tile| tile.set == tileset.name);
            let has_it = level
                .definitions
                .tilesets
                .iter()
                .any(|own| own.name == tileset.name);
            if has_it || !level.graph.markers.iter().any(has_tile) {
                continue;
            }
            if tileset
                .picture_paths()
                .all(|path| store::exists(self.files, &self.folder.join(&**path)))
            {
                level.definitions.tilesets.push(tileset.clone());
                continue;
            }
            let name = quoted(&tileset.name);
            losses.push(format!(
                "their tiles from the tileset {name}, whose picture is missing"
            ));
            level.graph.markers.edit_where(has_tile, |marker| {
                if let Some(figure) = &mut marker.figure {
                    figure.tile = None;
                }
            });
        }
    }
}

/// Reads the entities of a level, from the bottom layer up, but for those that were taken for walls. `own` has the names
/// of our own export.
pub fn objects(
    level: &ChosenLevel,
    definitions: Option<&ArtDefinitions>,
    mut tiles: Option<&mut EntityTiles>,
    own: Option<&OwnNames>,
) -> Result<ObjectList, Error> {
    let json = level.json;
    let grid = &level.layers[level.grid];
    let mut list = ObjectList::default();
    let mut without_picture = FxHashSet::default();
    for layer in level.lowest_first() {
        let Some(entities) = layer
            .fields
            .entity_instances
            .filter(|_| layer.kind == LayerKind::Entities)
        else {
            continue;
        };
        let has_walls = level
            .chosen
            .iter()
            .any(|&place| level.layers[place].depth == layer.depth);
        let shift = [0, 1].map(|axis| layer.offset_px()[axis] - grid.offset_px()[axis]);
        let in_cells = |[x, y]: [f64; 2]| Point::new(x / grid.cell_px(), y / grid.cell_px());
        let place_of = |square: [f64; 2]| {
            in_cells(shift) + in_cells(square.map(|it| (it + 0.5) * layer.cell_px()))
        };
        let LayerLook { opacity, style, .. } = layer.look_on(grid, definitions);
        let look = ObjectLayerLook {
            opacity,
            hidden: !layer.is_visible(),
            in_order: false,
            style,
        };
        let look = look.unless_plain();
        for part in json.parse::<AtMost<Part>>(entities)?.0 {
            let entity: EntityFields = json.parse(part)?;
            if has_walls && level.wall_entities.contains(&entity.class) {
                continue;
            }
            let size = [entity.width, entity.height]
                .map(|side| side.map_or(layer.cell_px(), |px| px.0.abs()));
            let corner = [0, 1]
                .map(|axis| shift[axis] + entity.px[axis].0 - entity.pivot[axis].0 * size[axis]);
            let mut object = MapObject {
                key: entity.iid.unwrap_or_default(),
                class: entity.class,
                figure: MarkerFigure {
                    layer: Some(layer.name().into()).filter(|_| !layer.name().is_empty()),
                    layer_look: look.clone(),
                    origin: Point::new(entity.pivot[0].0, entity.pivot[1].0),
                    tags: entity.tags.0,
                    ..MarkerFigure::sized(MarkerShape::Rect, in_cells(corner), in_cells(size))
                },
                ..MapObject::default()
            };
            for field in &entity.field_instances.0 {
                let Some(value) = field.prop(json, &place_of)? else {
                    continue;
                };
                match own {
                    Some(own) => own.add_field(&mut object, field, value),
                    None => drop(object.props.insert(field.name.clone(), value)),
                }
            }
            if let (Some(tiles), Some(rect)) = (tiles.as_deref_mut(), &entity.tile)
                && (own.is_none() || object.facts.contains_key("flips"))
            {
                object.figure.tile = tiles.tile_of(rect);
                let mode = definitions.and_then(|all| all.tile_render_mode(entity.def_uid?));
                let loss = match object.figure.tile {
                    None => Some(("picture", "is not one whole tile of a PNG")),
                    Some(_) if !rect.fills(size, mode) => {
                        Some(("fit of the picture", "is stretched over the entity"))
                    }
                    Some(_) => None,
                };
                if let Some((what, why)) = loss
                    && without_picture.insert(object.class.clone())
                {
                    let (class, [x, y]) = (quoted(&object.class), entity.px.map(|px| px.0));
                    list.losses.push(format!(
                        "the {what} of {class}, first at ({x}, {y}) in layer {}, which {why}",
                        quoted(layer.name())
                    ));
                }
            }
            if let Some(own) = own {
                own.finish(
                    &mut object,
                    entity.def_uid,
                    layer.fields.layer_def_uid.0,
                    grid.cell_px(),
                );
            }
            list.add(object).map_err(|cause| json.error(part, cause))?;
        }
    }
    Ok(list)
}
