//! Writes the `json` and `ron` exports, which hold the same fields.

use std::borrow::Cow;
use std::io;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::streamed::{self, Streamed};
use crate::analysis::Metrics;
use crate::baked::Baked;
use crate::condition::Metric;
use crate::grid::Cell;
use crate::layout::{Door, Node, PlacedMarker, PlacedRoom};
use crate::level::{Props, Text};
use crate::store::{Output, Progress, unique_map, whole};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomRow<'a> {
    pub id: Cow<'a, str>,
    pub name: Cow<'a, str>,
    pub shape: Cow<'a, str>,
    #[serde(deserialize_with = "whole")]
    pub cells: usize,
    #[serde(default, deserialize_with = "whole")]
    pub suite: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DoorRow {
    #[serde(deserialize_with = "whole_nodes")]
    pub rooms: [Node; 2],
    #[serde(deserialize_with = "whole")]
    pub cells: [Cell; 2],
    pub kind: Cow<'static, str>,
    pub key: Option<Text>,
    pub open: bool,
}

fn whole_nodes<'de, D: Deserializer<'de>>(from: D) -> Result<[Node; 2], D::Error> {
    let numbers: [u32; 2] = whole(from)?;
    Ok(numbers.map(|number| Node::new(number as usize)))
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarkerRow {
    pub kind: Cow<'static, str>,
    pub name: Option<Text>,
    #[serde(deserialize_with = "whole")]
    pub cell: Cell,
    #[serde(default, deserialize_with = "unique_map")]
    pub props: Props,
}

impl<'a> From<PlacedRoom<'a>> for RoomRow<'a> {
    fn from(room: PlacedRoom<'a>) -> Self {
        let shape = room.shape_name().into();
        Self {
            id: room.id(),
            name: room.name(),
            shape,
            cells: room.cell_count(),
            suite: room.suite(),
        }
    }
}

impl From<&Door> for DoorRow {
    fn from(door: &Door) -> Self {
        Self {
            rooms: door.rooms,
            cells: door.cells(),
            kind: door.kind.name().into(),
            key: door.kind.key().cloned(),
            open: door.open,
        }
    }
}

impl From<&PlacedMarker> for MarkerRow {
    fn from(marker: &PlacedMarker) -> Self {
        let kind = marker.kind();
        Self {
            kind: kind.word().into(),
            name: kind.name().cloned(),
            cell: marker.cell,
            props: marker.listed.props.clone(),
        }
    }
}

pub struct BakedFile<'a> {
    pub baked: &'a Baked,
    /// The theme as the file is to name it.
    pub theme: &'a str,
    pub progress: &'a Progress,
}

impl BakedFile<'_> {
    pub fn write_json(&self, out: Output) -> io::Result<()> {
        streamed::write_json(self, self.progress, out)
    }

    pub fn write_ron(&self, out: Output) -> io::Result<()> {
        let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        streamed::write_line(self.progress, out, |out| {
            ron::Options::default()
                .to_io_writer_pretty(out, self, style)
                .map_err(io::Error::other)
        })
    }
}

impl Serialize for BakedFile<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let baked = self.baked;
        let layout = &*baked.layout;
        let rooms = layout.first_tunnel();
        let rows = |pass| {
            streamed::rows(layout.height(), (pass, 2), self.progress).map(|y| layout.nodes.row(y))
        };
        let kinds = |row| {
            Streamed(move || <[Node]>::iter(row).map(|&node| layout.kind_of_node(node) as u8))
        };
        let owners = |row| {
            Streamed(move || {
                <[Node]>::iter(row).map(move |&node| {
                    if node < rooms {
                        node.index() as i32
                    } else {
                        -1
                    }
                })
            })
        };
        let mut file = to.serialize_struct("Baked", 16)?;
        file.serialize_field("format", &1)?;
        file.serialize_field("name", &baked.name)?;
        file.serialize_field("width", &layout.width())?;
        file.serialize_field("height", &layout.height())?;
        file.serialize_field("seed", &baked.seed)?;
        file.serialize_field("decor_seed", &baked.looks.decor.seed)?;
        file.serialize_field("theme", self.theme)?;
        file.serialize_field("flowers", &baked.looks.decor.flowers)?;
        file.serialize_field("offset", &baked.looks.decor.offset)?;
        file.serialize_field("cells", &Streamed(|| rows(0).map(kinds)))?;
        file.serialize_field("room_of", &Streamed(|| rows(1).map(owners)))?;
        file.serialize_field("rooms", &Streamed(|| layout.rooms().map(RoomRow::from)))?;
        file.serialize_field(
            "doors",
            &Streamed(|| layout.doors().iter().map(DoorRow::from)),
        )?;
        file.serialize_field(
            "markers",
            &Streamed(|| layout.markers().iter().map(MarkerRow::from)),
        )?;
        file.serialize_field("metrics", &baked.metrics)?;
        file.serialize_field("warnings", &baked.warnings)?;
        file.end()
    }
}

impl Serialize for Metrics {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut fields = to.serialize_struct("Metrics", Metric::ALL.len())?;
        for metric in Metric::ALL {
            match self[metric] {
                Some(value) if metric != Metric::Path => {
                    fields.serialize_field(metric.name(), &value)?
                }
                maybe => fields.serialize_field(metric.name(), &maybe)?,
            }
        }
        fields.end()
    }
}
