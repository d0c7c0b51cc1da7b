//! Properties and figures as the `json` and `ron` exports hold them. A reference is a place in one of the file's lists.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::streamed::Streamed;
use hedgerow_core::grid::Point;
use hedgerow_core::layout::{Referrer, Target, Targets};
use hedgerow_core::level::props::ExportedProps;
use hedgerow_core::level::{MarkerFigure, Prop, Reference, Tile};

/// What the references of one owner of properties are followed with.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    pub targets: &'a Targets<'a>,
    pub referrer: Referrer,
}

impl<'a> Owner<'a> {
    pub fn new(targets: &'a Targets<'a>, referrer: impl Into<Referrer>) -> Self {
        Self {
            targets,
            referrer: referrer.into(),
        }
    }

    /// A map of names to values.
    pub fn props<'p, K: Serialize>(
        self,
        props: impl IntoIterator<Item = (K, &'p Prop)> + Clone,
    ) -> impl Serialize {
        ExportedProps(props, move |reference: &Reference| {
            Some(match self.targets.find(reference, self.referrer)? {
                Target::Marker(place) => ("marker", place),
                Target::Door(place) => ("door", place),
                Target::Room(place) => ("room", place),
            })
        })
    }
}

pub struct FigureRow<'a>(pub &'a MarkerFigure);

impl Serialize for FigureRow<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let figure = self.0;
        let mut row = to.serialize_struct("FigureRow", 8)?;
        row.serialize_field("shape", figure.shape.word())?;
        row.serialize_field("offset", &figure.offset)?;
        row.serialize_field("size", &figure.size)?;
        row.serialize_field("points", &Streamed(|| &figure.points))?;
        row.serialize_field("rotation", &figure.rotation)?;
        row.serialize_field("tile", &figure.tile.as_ref().map(TileRow::from))?;
        row.serialize_field("layer", &figure.layer)?;
        row.serialize_field("hidden", &figure.hidden)?;
        if let Some(look) = &figure.layer_look {
            row.serialize_field("layer_look", look)?;
        }
        if let Some(font) = &figure.font {
            row.serialize_field("font", font)?;
        }
        if figure.origin != Point::ZERO {
            row.serialize_field("origin", &figure.origin)?;
        }
        if !figure.tags.is_empty() {
            row.serialize_field("tags", &figure.tags)?;
        }
        row.end()
    }
}

#[derive(Serialize)]
struct TileRow<'a> {
    tileset: &'a str,
    id: u32,
    flip_x: bool,
    flip_y: bool,
    flip_diagonal: bool,
}

impl<'a> From<&'a Tile> for TileRow<'a> {
    fn from(tile: &'a Tile) -> Self {
        Self {
            tileset: &tile.set,
            id: tile.id,
            flip_x: tile.flips.horizontal,
            flip_y: tile.flips.vertical,
            flip_diagonal: tile.flips.diagonal,
        }
    }
}
