//! A layout's art in the `json` and `ron` exports, where it has the fields and the words of a level file.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::drawn_for::{DrawnForLayer, DrawnForRows};
use super::layers::{TileLayer, TileLayers};
use super::text::{TileRows, commonest_tileset, rows_of};
use crate::grid::Size;
use crate::level::fault::Fault;
use crate::level::paint::Paint;

impl Serialize for TileLayer {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let look = &self.heading.look;
        let usual = commonest_tileset(self).unwrap_or_default();
        let mut layer = to.serialize_struct("TileLayer", 11)?;
        layer.serialize_field("name", &look.name)?;
        layer.serialize_field("offset", &look.offset)?;
        layer.serialize_field("opacity", &look.opacity)?;
        layer.serialize_field("over", &look.over)?;
        layer.serialize_field("hidden", &look.hidden)?;
        if !look.style.is_plain() {
            layer.serialize_field("style", &look.style)?;
        }
        if let Some(whole) = &self.heading.part_of {
            layer.serialize_field("part_of", whole)?;
        }
        layer.serialize_field("by_rule", &self.heading.by_rule)?;
        layer.serialize_field("cell_px", &self.heading.cell_px)?;
        layer.serialize_field("tileset", usual)?;
        layer.serialize_field("rows", &Vec::from_iter(rows_of(self, usual)))?;
        layer.end()
    }
}

impl DrawnForLayer {
    /// As an export holds it for a map of this size.
    pub fn exported(&self, size: Size) -> impl Serialize {
        #[derive(Serialize)]
        struct DrawnFor<C, G> {
            background: C,
            rows: Vec<String>,
            ground: G,
        }
        let letter =
            |kind: Option<&Paint>| char::from(kind.unwrap_or(&Paint::Blank).letter()).to_string();
        DrawnFor {
            background: self.background,
            rows: self.kinds.spelt_rows("", letter).collect(),
            ground: self.ground.to_rows(size),
        }
    }
}

/// Makes the layers of an export's two fields, for a map of this size.
pub fn read_exported_art(
    drawn_for: DrawnForRows,
    tiles: TileRows,
    size: Size,
) -> Result<(DrawnForLayer, TileLayers), Fault> {
    let drawn_for = drawn_for.into_layer(size);
    let tiles = tiles.into_layers(size);
    Ok((
        drawn_for.map_err(|cause| Fault::of_field("drawn_for", cause))?,
        tiles.map_err(|(layer, cause)| Fault::of_item("tile_layers", layer, cause))?,
    ))
}
