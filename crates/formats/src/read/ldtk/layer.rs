//! A layer of an LDtk level. Values, tiles and entities are all given as rectangles of some sort.

use std::collections::{BTreeMap, BTreeSet};

use super::art_file::{ArtDefinitions, LayerDefinition};
use super::file::{Definitions, Entity, GridValue, LayerFields, SetCell, Tile};
use crate::read::json::{Integer, Json, Part};
use hedgerow_core::grid::{Size, tidied};
use hedgerow_core::level::{LayerLook, LayerStyle, Text};
use hedgerow_core::store::bounded::check_room;
use hedgerow_core::store::{Error, MAX_ITEMS};
use hedgerow_core::words::count;

/// In the order in which `--layer` numbers them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LayerKind {
    IntGrid,
    Tiles,
    Entities,
}

/// What `--walls` can name: a value by its number or name, a tile by its number or enum tag, or an entity by its name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sort {
    pub kind: LayerKind,
    pub number: Option<i64>,
    pub name: Option<Text>,
}

/// In the layer's cells.
#[derive(Clone, Copy)]
pub struct Rectangle {
    pub origin: [f64; 2],
    pub size: [f64; 2],
}

pub struct Layer<'a> {
    json: Json<'a>,
    place: Part<'a>,
    pub fields: LayerFields<'a>,
    /// How many layers lie over it.
    pub depth: usize,
    pub kind: LayerKind,
    pub values: Vec<GridValue>,
    /// The names of its values, or the enum tags of those of its tiles that a tag makes wall.
    pub value_names: BTreeMap<i64, Text>,
}

impl<'a> Layer<'a> {
    /// `makes_wall` says which enum tags of tiles count.
    pub fn parse(
        json: Json<'a>,
        place: Part<'a>,
        depth: usize,
        definitions: &Definitions,
        makes_wall: impl Fn(&str) -> bool,
    ) -> Result<Self, Error> {
        let fields: LayerFields = json.parse(place)?;
        let kind = match &*fields.kind.trim().to_ascii_lowercase() {
            "intgrid" => LayerKind::IntGrid,
            "entities" => LayerKind::Entities,
            _ => LayerKind::Tiles,
        };
        let values = match kind {
            LayerKind::IntGrid => definitions.values(&fields.name),
            _ => Vec::new(),
        };
        let named = values
            .iter()
            .filter_map(|value| Some((value.number, value.name.clone()?)));
        let mut value_names: BTreeMap<i64, Text> = named.collect();
        let tags = definitions.tile_tags(fields.tileset_uid).iter();
        for tag in tags.filter(|tag| kind == LayerKind::Tiles && makes_wall(&tag.enum_value_id)) {
            let name = Text::from(tag.enum_value_id.as_str());
            value_names.extend(tag.tile_ids.0.iter().map(|id| (id.0, name.clone())));
        }
        Ok(Self {
            json,
            place,
            fields,
            depth,
            kind,
            values,
            value_names,
        })
    }

    pub fn name(&self) -> &str {
        &self.fields.name
    }

    pub fn size(&self) -> Result<Size, Error> {
        let size = Size::checked(self.fields.width.0, self.fields.height.0);
        size.map_err(|cause| self.json.error(self.place, cause))
    }

    pub fn cell_px(&self) -> f64 {
        self.fields.cell_px.0.max(1.0)
    }

    pub fn offset_px(&self) -> [f64; 2] {
        [self.fields.offset_x.0, self.fields.offset_y.0]
    }

    pub fn is_visible(&self) -> bool {
        self.fields.visible != Some(false)
    }

    pub fn tileset_uid(&self) -> Option<i64> {
        self.fields.tileset_uid.map(|uid| uid.0)
    }

    /// The uid of the layer whose cells its rules read.
    pub fn source_uid(&self, definition: &LayerDefinition) -> i64 {
        match definition.auto_source_layer_def_uid {
            Some(source) if self.kind != LayerKind::IntGrid => source.0,
            _ => definition.uid.0,
        }
    }

    /// How it lies on the layer that gives the level its cells.
    pub fn look_on(&self, grid: &Layer, definitions: Option<&ArtDefinitions>) -> LayerLook {
        let mut style = LayerStyle::default();
        if let Some(own) = definitions.and_then(|all| all.layer(self.fields.layer_def_uid.0)) {
            // LDtk counts how far a layer lags behind the camera.
            let lags = [own.parallax_factor_x, own.parallax_factor_y];
            style.parallax = lags.map(|lag| tidied(1.0 - lag.0)).into();
            style.parallax_scales = own.parallax_scaling && style.has_parallax();
        }
        let [x, y] = [0, 1].map(|axis| (self.offset_px()[axis] - grid.offset_px()[axis]) as i32);
        LayerLook {
            offset: (x, y),
            style,
            opacity: self.fields.opacity.map_or(1.0, |own| own.0.clamp(0.0, 1.0)),
            ..LayerLook::new(self.name().into())
        }
    }

    /// `12 tiles`, or nothing for a layer that cannot be read.
    pub fn amount(&self) -> String {
        let mut amount = 0_usize;
        let counted = self.each(|_, _| {
            amount += 1;
            Ok(())
        });
        match (counted, self.kind) {
            (Err(_), _) => String::new(),
            (_, LayerKind::IntGrid) => count(amount, "cell"),
            (_, LayerKind::Tiles) => count(amount, "tile"),
            (_, LayerKind::Entities) => count(amount, "object"),
        }
    }

    pub fn entity_names(&self) -> Result<BTreeSet<Text>, Error> {
        let mut names = BTreeSet::new();
        if self.kind == LayerKind::Entities {
            self.each(|sort, _| {
                check_room(names.len(), MAX_ITEMS)?;
                names.extend(sort.name);
                Ok(())
            })?;
        }
        Ok(names)
    }

    /// Gives each set cell, tile or entity.
    pub fn each(
        &self,
        mut take: impl FnMut(Sort, Rectangle) -> Result<(), String>,
    ) -> Result<(), Error> {
        match self.kind {
            LayerKind::IntGrid => {
                let width = self.size()?.width as usize;
                self.each_value(|place, value| {
                    let sort = self.sort(Some(value), self.value_names.get(&value).cloned());
                    take(
                        sort,
                        one_cell([(place % width) as f64, (place / width) as f64]),
                    )
                })
            }
            LayerKind::Tiles => {
                for list in [self.fields.grid_tiles, self.fields.auto_layer_tiles]
                    .into_iter()
                    .flatten()
                {
                    self.json.each(list, |tile: Tile| {
                        let origin = tile.px.map(|px| px.0 / self.cell_px());
                        let tag = self.value_names.get(&tile.id.0).cloned();
                        take(self.sort(Some(tile.id.0), tag), one_cell(origin))
                    })?;
                }
                Ok(())
            }
            LayerKind::Entities => match self.fields.entity_instances {
                Some(list) => self.json.each(list, |entity: Entity| {
                    let rectangle = self.rectangle_of(&entity);
                    take(self.sort(None, Some(entity.name)), rectangle)
                }),
                None => Ok(()),
            },
        }
    }

    fn sort(&self, number: Option<i64>, name: Option<Text>) -> Sort {
        Sort {
            kind: self.kind,
            number,
            name,
        }
    }

    fn rectangle_of(&self, entity: &Entity) -> Rectangle {
        let position = entity.px.map(|px| px.0 / self.cell_px());
        let (Some(width), Some(height)) = (entity.width, entity.height) else {
            return one_cell(
                entity
                    .cell
                    .map_or(position, |cell| cell.map(|along| along.0)),
            );
        };
        let size = [width.0 / self.cell_px(), height.0 / self.cell_px()];
        let origin = [0, 1].map(|axis| position[axis] - entity.pivot[axis].0 * size[axis]);
        Rectangle { origin, size }
    }

    /// Gives each set cell's place in row order, and its value.
    pub fn each_value(
        &self,
        mut take: impl FnMut(usize, i64) -> Result<(), String>,
    ) -> Result<(), Error> {
        let size = self.size()?;
        let list = match (self.fields.int_grid_csv, self.fields.int_grid) {
            (Some(list), _) => list,
            (None, Some(set_cells)) => {
                return self.json.each(set_cells, |cell: SetCell| {
                    match usize::try_from(cell.coord_id.0) {
                        Ok(place) if place < size.cells() => {
                            take(place, cell.v.0.saturating_add(1))
                        }
                        _ => Err(format!("this cell is off the {size} layer")),
                    }
                });
            }
            (None, None) => {
                return Err(self
                    .json
                    .error(self.place, "this layer has no \"intGridCsv\""));
            }
        };
        let mut place = 0;
        self.json.each(list, |Integer(value)| {
            if place == size.cells() {
                return Err(format!(
                    "intGridCsv has more values than the limit that its size of {size} sets"
                ));
            }
            if value != 0 {
                take(place, value)?;
            }
            place += 1;
            Ok(())
        })?;
        if place < size.cells() {
            let cause = format!(
                "intGridCsv has {}, but the layer is {size}",
                count(place, "value")
            );
            return Err(self.json.error(list, cause));
        }
        Ok(())
    }
}

fn one_cell(origin: [f64; 2]) -> Rectangle {
    Rectangle {
        origin,
        size: [1.0, 1.0],
    }
}
