//! Reads the `json` and `ron` exports.
//!
//! The file is parsed into [`File`], and its layout is then rebuilt from `cells` and `room_of`, which must agree with
//! each other and with the lists.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::de::{self, IgnoredAny};
use serde::{Deserialize, Deserializer};

use super::numbers::Rows;
use super::source::side_limit;
use crate::analysis::Metrics;
use crate::baked::Baked;
use crate::chance::{Chance, Offset};
use crate::formats::write::baked::{BakedFile, DoorRow, MarkerRow, RoomRow};
use crate::grid::{Cell, Edge, Grid, Size};
use crate::layout::{CellKind, Door, HALL, Label, Layout, Node, PlacedMarker, Plot, flag};
use crate::level::{Decor, DoorKind, FORMAT, Fault, Looks, Marker, MarkerKind, ShapeKind, Text};
use crate::store::{AtMost, Error, Notation, Progress, Survey, Version, Whole, quoted, whole};

type Matrix<T> = Rows<Rows<Whole<T>>>;

#[derive(Deserialize)]
#[serde(rename = "Baked", deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Version<FORMAT>,
    name: Text,
    #[serde(deserialize_with = "side")]
    width: i64,
    #[serde(deserialize_with = "side")]
    height: i64,
    #[serde(deserialize_with = "whole")]
    seed: u32,
    #[serde(deserialize_with = "whole")]
    decor_seed: u32,
    theme: Text,
    flowers: Chance,
    #[serde(deserialize_with = "whole")]
    offset: Offset,
    cells: Matrix<u8>,
    room_of: Matrix<i32>,
    rooms: AtMost<RoomRow<'static>>,
    doors: AtMost<DoorRow>,
    markers: AtMost<MarkerRow>,
    /// Neither play nor import needs these two.
    #[serde(default, rename = "metrics")]
    _metrics: IgnoredAny,
    #[serde(default, rename = "warnings")]
    _warnings: IgnoredAny,
}

/// A width or a height, refused before the cells are read.
fn side<'de, D: Deserializer<'de>>(from: D) -> Result<i64, D::Error> {
    let side = whole(from)?;
    if (1..=i64::from(Size::MAX_SIDE)).contains(&side) {
        Ok(side)
    } else {
        Err(de::Error::custom(format!(
            "this is {side}, and {}",
            side_limit()
        )))
    }
}

/// Exports a level in memory and loads those bytes, so that what is played is what a game would get.
pub fn through_export(baked: &Baked, progress: &Progress) -> Result<Baked, Error> {
    let mut bytes = Vec::new();
    BakedFile {
        baked,
        theme: &baked.looks.theme,
        progress,
    }
    .write_json(&mut bytes)
    .map_err(Error::new)?;
    let text = String::from_utf8(bytes).map_err(Error::new)?;
    let file: File = Notation::Json.parse(&text)?;
    drop(text);
    file.into_baked().map_err(Error::new)
}

/// Either matrix is enough, so that an export which has lost the other is not taken for a bare matrix.
pub fn is_baked(survey: &Survey) -> bool {
    survey.has_all(&["format", "room_of"]) || survey.has_all(&["format", "cells", "decor_seed"])
}

pub fn read(text: &str, notation: Notation, survey: &Survey) -> Result<Baked, Error> {
    notation.check_format(text, survey, FORMAT)?;
    let file: File = notation.parse(text)?;
    file.into_baked()
        .map_err(|fault| notation.locate(text, Error::new(fault.cause), fault.field, fault.item))
}

fn fault(field: &'static str, item: Option<usize>, cause: String) -> Fault {
    let cause = item.map_or_else(|| cause.clone(), |item| format!("{field}[{item}]: {cause}"));
    Fault { field, item, cause }
}

impl File {
    fn into_baked(self) -> Result<Baked, Fault> {
        let size =
            Size::checked(self.width, self.height).map_err(|cause| fault("width", None, cause))?;
        let mut layout = self.plot(size)?.into_layout().0;
        let mut edges = FxHashSet::default();
        let mut doors = Vec::new();
        for (index, row) in self.doors.0.iter().enumerate() {
            let wrong = |cause| fault("doors", Some(index), cause);
            let door = door(row, &layout).map_err(wrong)?;
            if !edges.insert(door.edge) {
                return Err(wrong("its edge has a door already".to_owned()));
            }
            doors.push(door);
        }
        layout.set_doors(doors);
        let markers = self.markers.0.into_iter().enumerate();
        let markers = markers.map(|(index, row)| {
            marker(row, index, &layout).map_err(|cause| fault("markers", Some(index), cause))
        });
        layout.markers = markers.collect::<Result<_, _>>()?;
        let looks = Looks {
            theme: self.theme,
            decor: Decor {
                seed: self.decor_seed,
                flowers: self.flowers,
                offset: self.offset,
            },
        };
        Ok(Baked {
            name: self.name,
            seed: self.seed,
            looks,
            layout: Arc::new(layout),
            metrics: Metrics::default(),
            warnings: Vec::new(),
        })
    }

    fn labels(&self) -> Result<Arc<[Label]>, Fault> {
        let mut labels = Vec::new();
        for (index, room) in self.rooms.0.iter().enumerate() {
            if room.shape == HALL {
                continue;
            }
            let wrong = |cause| Err(fault("rooms", Some(index), cause));
            let Some(&shape) = ShapeKind::ALL.iter().find(|kind| kind.name() == room.shape) else {
                return wrong(format!("there is no shape {}", quoted(&room.shape)));
            };
            if labels.len() < index {
                return wrong("a listed room comes after a hall".to_owned());
            }
            labels.push(Label::new(
                room.id.clone().into(),
                room.name.clone().into(),
                shape,
            ));
        }
        Ok(labels.into())
    }

    fn plot(&self, size: Size) -> Result<Plot, Fault> {
        check_shape("cells", &self.cells, size).and(check_shape("room_of", &self.room_of, size))?;
        let mut plot = Plot::new(Grid::new(size, 0), self.labels()?);
        for (y, (kinds, rooms)) in self.cells.0.iter().zip(&self.room_of.0).enumerate() {
            for ((&Whole(kind), &Whole(room)), index) in kinds
                .0
                .iter()
                .zip(&rooms.0)
                .zip(plot.flags.frame.row(y as i32))
            {
                let wrong = |cause: &str| {
                    Err(fault(
                        "room_of",
                        Some(y),
                        format!("cell {} {cause}", plot.flags.frame.cell(index)),
                    ))
                };
                match (CellKind::ALL.get(usize::from(kind)), usize::try_from(room)) {
                    (Some(CellKind::Wall), Err(_)) => {}
                    (Some(CellKind::Tunnel), Err(_)) => plot.flags[index] = flag::TUNNEL,
                    (Some(CellKind::Floor), Ok(room))
                        if room <= plot.sizes.len() && room < self.rooms.0.len() =>
                    {
                        plot.nodes[index] = if room == plot.sizes.len() {
                            plot.add_hall(index)
                        } else {
                            Node::new(room)
                        };
                        plot.sizes[room] += 1;
                    }
                    (Some(CellKind::Floor), Ok(room)) if room < self.rooms.0.len() => {
                        return wrong("is in a hall that is listed out of row order");
                    }
                    (Some(CellKind::Floor), _) => {
                        return wrong("is floor, but is in none of the rooms");
                    }
                    (Some(_), Ok(_)) => return wrong("is in a room, but is not floor"),
                    (None, _) => return wrong("is not 0, 1 or 2 in `cells`"),
                }
            }
        }
        Ok(plot)
    }
}

fn check_shape<T>(field: &'static str, matrix: &Matrix<T>, size: Size) -> Result<(), Fault> {
    match matrix
        .0
        .iter()
        .position(|row| row.0.len() != size.width as usize)
    {
        Some(y) => Err(fault(
            field,
            Some(y),
            format!(
                "this row has {} cells, but the map is {size}",
                matrix.0[y].0.len()
            ),
        )),
        None if matrix.0.len() == size.height as usize => Ok(()),
        None => Err(fault(
            field,
            None,
            format!(
                "`{field}` has {} rows, but the map is {size}",
                matrix.0.len()
            ),
        )),
    }
}

fn door(row: &DoorRow, layout: &Layout) -> Result<Door, String> {
    let [a, b]: [Cell; 2] = row.cells;
    let edge = Edge::between(a, b)
        .filter(|&edge| layout.is_border(edge))
        .ok_or_else(|| format!("no two rooms meet between {a} and {b}"))?;
    let kinds = DoorKind::all(row.key.clone().unwrap_or_default());
    let kind = kinds.into_iter().find(|kind| {
        kind.name() == row.kind && kind.key() == row.key.as_ref() && *kind != DoorKind::Sealed
    });
    let kind =
        kind.ok_or("a door is an archway, door, secret or locked, and has a key if it is locked")?;
    Ok(Door::new(edge, layout.nodes_at(edge), kind, row.open))
}

fn marker(row: MarkerRow, index: usize, layout: &Layout) -> Result<PlacedMarker, String> {
    let name = row.name.clone().unwrap_or_default();
    let kind = MarkerKind::all(name.clone(), name)
        .into_iter()
        .find(|kind| kind.word() == row.kind && kind.name() == row.name.as_ref());
    let kind = kind.ok_or(
        "a marker is a start, exit, key, rat or custom, and has a name if it is a key or custom",
    )?;
    if !layout.is_walkable(row.cell) {
        return Err(format!("{} is not walkable", row.cell));
    }
    let listed = Marker {
        props: row.props,
        ..Marker::at(kind, row.cell)
    };
    Ok(PlacedMarker::new(row.cell, Arc::new(listed), index))
}
