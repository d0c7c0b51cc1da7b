//! Properties and figures as the `json` and `ron` exports hold them. A reference is a place in one of the file's lists.

use serde::ser::{SerializeMap, SerializeStruct};
use serde::{Serialize, Serializer};

use super::streamed::Streamed;
use hedgerow_core::layout::{Referrer, Target, Targets};
use hedgerow_core::level::{MarkerFigure, Prop, Tile};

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
        PropsRow(self, props)
    }
}

struct PropsRow<'a, I>(Owner<'a>, I);

impl<'p, K: Serialize, I: IntoIterator<Item = (K, &'p Prop)> + Clone> Serialize
    for PropsRow<'_, I>
{
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        for (name, prop) in self.1.clone() {
            map.serialize_entry(&name, &PropRow(self.0, prop))?;
        }
        map.end()
    }
}

struct PropRow<'a, 'p>(Owner<'a>, &'p Prop);

fn one_field<S: Serializer>(
    to: S,
    name: &'static str,
    value: &impl Serialize,
) -> Result<S::Ok, S::Error> {
    let mut row = to.serialize_struct("Prop", 1)?;
    row.serialize_field(name, value)?;
    row.end()
}

impl Serialize for PropRow<'_, '_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let owner = self.0;
        match self.1 {
            Prop::Text(text) => text.serialize(to),
            Prop::Bool(holds) => holds.serialize(to),
            Prop::Int(number) => number.serialize(to),
            Prop::Float(number) => number.serialize(to),
            Prop::Colour(colour) => one_field(to, "colour", &colour.to_string()),
            Prop::File(path) => one_field(to, "file", path),
            Prop::Point(point) => one_field(to, "point", point),
            Prop::List(items) => {
                Streamed(|| items.iter().map(|item| PropRow(owner, item))).serialize(to)
            }
            Prop::Enum { of, value } => {
                let mut row = to.serialize_struct("Prop", 2)?;
                row.serialize_field("enum", of)?;
                row.serialize_field("value", &PropRow(owner, value))?;
                row.end()
            }
            Prop::Class { of, members } => {
                let mut row = to.serialize_struct("Prop", 2)?;
                row.serialize_field("class", of)?;
                row.serialize_field("members", &PropsRow(owner, &**members))?;
                row.end()
            }
            Prop::Reference(reference) => match owner.targets.find(reference, owner.referrer) {
                Some(Target::Marker(place)) => one_field(to, "marker", &place),
                Some(Target::Door(place)) => one_field(to, "door", &place),
                Some(Target::Room(place)) => one_field(to, "room", &place),
                None => to.serialize_none(),
            },
        }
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
