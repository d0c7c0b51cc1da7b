//! The items of the lists in the `json` and `ron` exports.

use std::collections::BTreeMap;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::snapshot_props::{FigureRow, Owner};
use super::streamed::Streamed;
use hedgerow_core::grid::Area;
use hedgerow_core::layout::{
    Door, Naming, PlacedLink, PlacedMarker, PlacedRoom, Standing, Targets,
};
use hedgerow_core::level::{Colour, Field, Ground, MarkerType, Prop};

pub struct RoomRow<'a> {
    pub room: PlacedRoom<'a>,
    pub bounds: Area,
    pub standing: Standing,
    pub targets: &'a Targets<'a>,
}

impl Serialize for RoomRow<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let room = self.room;
        let mut row = to.serialize_struct("RoomRow", 5)?;
        row.serialize_field("id", &room.id())?;
        row.serialize_field("name", &room.name())?;
        row.serialize_field("shape", room.shape_name())?;
        row.serialize_field("cells", &room.cell_count())?;
        row.serialize_field("suite", &room.suite())?;
        let area = self.bounds;
        let bounds = (area.left, area.top, area.width(), area.height());
        let prefab = room.prefab();
        row.serialize_field("tags", &Streamed(|| room.tags()))?;
        row.serialize_field("props", &Owner::new(self.targets, room).props(room.props()))?;
        row.serialize_field("bounds", &(!area.is_empty()).then_some(bounds))?;
        row.serialize_field("prefab", &prefab.map(|prefab| &prefab.id))?;
        row.serialize_field("turn", &prefab.map(|prefab| prefab.turn))?;
        row.serialize_field("origin", &prefab.map(|prefab| prefab.origin))?;
        row.serialize_field("source", &room.source())?;
        row.serialize_field("pattern", &room.pattern())?;
        row.serialize_field("hops", &self.standing.hops)?;
        row.serialize_field("main_path", &self.standing.is_on_main_path)?;
        row.end()
    }
}

pub struct DoorRow<'a>(pub &'a Door, pub &'a Targets<'a>);

impl Serialize for DoorRow<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let door = self.0;
        let mut row = to.serialize_struct("DoorRow", 5)?;
        row.serialize_field("rooms", &door.rooms)?;
        row.serialize_field("cells", &door.cells())?;
        row.serialize_field("kind", door.kind.name())?;
        row.serialize_field("key", &door.kind.key())?;
        row.serialize_field("open", &door.open)?;
        row.serialize_field("width", &door.width)?;
        row.serialize_field("frame", &door.frame)?;
        row.serialize_field("from", &door.from)?;
        add_naming(&mut row, &door.naming, Owner::new(self.1, door))?;
        row.end()
    }
}

/// Adds a name and props, where there are any.
fn add_naming<S: SerializeStruct>(
    row: &mut S,
    naming: &Naming,
    owner: Owner,
) -> Result<(), S::Error> {
    if let Some(name) = naming.name() {
        row.serialize_field("name", name)?;
    }
    if !naming.props().is_empty() {
        row.serialize_field("props", &owner.props(naming.props()))?;
    }
    Ok(())
}

pub struct MarkerRow<'a>(pub &'a PlacedMarker, pub &'a Targets<'a>);

impl Serialize for MarkerRow<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let marker = self.0;
        let listed = &marker.listed;
        let owner = Owner::new(self.1, marker);
        let fields: Vec<(&str, Prop)> = marker
            .fields()
            .map(|(name, value)| (name, value.into()))
            .collect();
        let mut row = to.serialize_struct("MarkerRow", 4)?;
        row.serialize_field("kind", marker.kind().word())?;
        row.serialize_field("name", &marker.kind().name())?;
        row.serialize_field("cell", &marker.cell)?;
        row.serialize_field("props", &owner.props(&listed.props))?;
        row.serialize_field("room", &marker.room)?;
        row.serialize_field("size", &marker.size())?;
        row.serialize_field("solid", &marker.is_solid())?;
        row.serialize_field(
            "fields",
            &owner.props(fields.iter().map(|(name, value)| (name, value))),
        )?;
        if let Some(name) = &listed.name {
            row.serialize_field("own_name", name)?;
        }
        if let Some(key) = &listed.opens {
            row.serialize_field("opens", key)?;
        }
        if let Some(figure) = &listed.figure {
            row.serialize_field("figure", &FigureRow(figure))?;
        }
        row.end()
    }
}

pub struct LinkRow<'a>(pub &'a PlacedLink, pub &'a Targets<'a>);

impl Serialize for LinkRow<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let link = self.0;
        let mut row = to.serialize_struct("LinkRow", 6)?;
        row.serialize_field("from", &link.rooms[0].index())?;
        row.serialize_field("to", &link.rooms[1].index())?;
        row.serialize_field("made", &link.is_made())?;
        row.serialize_field("broken", &link.is_broken())?;
        row.serialize_field("length", &link.length)?;
        row.serialize_field("hall", &link.hall)?;
        row.serialize_field("width", &link.width)?;
        add_naming(&mut row, &link.naming, Owner::new(self.1, link))?;
        row.end()
    }
}

#[derive(Serialize)]
pub struct GroundRow<'a> {
    name: &'a str,
    blocks: bool,
    colour: Colour,
}

impl<'a> From<&'a Ground> for GroundRow<'a> {
    fn from(ground: &'a Ground) -> Self {
        Self {
            name: &ground.name,
            blocks: ground.blocks,
            colour: ground.colour,
        }
    }
}

/// A marker type with the fields that it has in a level file.
#[derive(Serialize)]
pub struct TypeRow<'a> {
    name: &'a str,
    solid: bool,
    size: (i32, i32),
    picture: Option<String>,
    crop: Option<(u32, u32, u32, u32)>,
    light: u32,
    colour: Option<Colour>,
    fields: &'a BTreeMap<String, Field>,
}

impl<'a> TypeRow<'a> {
    pub fn new(marker_type: &'a MarkerType, picture_path: &dyn Fn(&str) -> String) -> Self {
        Self {
            name: &marker_type.name,
            solid: marker_type.solid,
            size: (marker_type.size.width, marker_type.size.height),
            picture: marker_type.picture.as_deref().map(picture_path),
            crop: marker_type.crop,
            light: marker_type.light,
            colour: marker_type.colour,
            fields: &marker_type.fields,
        }
    }
}
