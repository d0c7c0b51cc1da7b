//! Reads the `json` and `ron` exports.
//!
//! The file is parsed into [`File`], and its layout is then rebuilt from `cells` and `room_of`, which must agree with
//! each other and with the lists.

mod objects;
mod rows;

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::de::{self, IgnoredAny};
use serde::{Deserialize, Deserializer};

use super::numbers::Rows;
use super::source::side_limit;
use hedgerow_art::export::snapshot::SnapshotFile;
use hedgerow_core::analysis::Metrics;
use hedgerow_core::chance::{Chance, Offset};
use hedgerow_core::grid::{Cell, Grid, Size};
use hedgerow_core::layout::{
    CellKind, Door, HALL, Label, Layout, Node, PlacedMarker, Plot, Referrer, flag,
};
use hedgerow_core::level::{
    Decor, Fault, Ground, GroundIndex, KitFile, LEVEL_VERSION, List, Looks, MAX_DEPTH, MarkerType,
    RoomIndex, Text,
};
use hedgerow_core::level::{
    DrawnForRows, Level, TileRows, Tileset, read_exported_art, read_tilesets,
};
use hedgerow_core::pause;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{AtMost, Error, Notation, Progress, TextSurvey, Version, Whole, whole};
use hedgerow_core::store::{read_optional_path, read_path};
use objects::Places;
use rows::{DoorRow, LinkRow, MarkerRow, MarkerRules, RoomRow};

type Matrix<T> = Rows<Rows<Whole<T>>>;

const MAX_CELLS: usize = (Size::MAX_SIDE * Size::MAX_SIDE) as usize;

#[derive(Deserialize)]
#[serde(rename = "Baked", deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Version<LEVEL_VERSION>,
    name: Text,
    #[serde(deserialize_with = "side")]
    width: i64,
    #[serde(deserialize_with = "side")]
    height: i64,
    #[serde(deserialize_with = "whole")]
    seed: u32,
    #[serde(default, deserialize_with = "whole")]
    depth: Option<u32>,
    #[serde(deserialize_with = "whole")]
    decor_seed: u32,
    #[serde(deserialize_with = "read_path")]
    theme: Text,
    flowers: Chance,
    #[serde(deserialize_with = "whole")]
    offset: Offset,
    cells: Matrix<u8>,
    room_of: Matrix<i32>,
    rooms: AtMost<RoomRow>,
    doors: AtMost<DoorRow>,
    markers: AtMost<MarkerRow>,
    #[serde(default)]
    links: AtMost<LinkRow>,
    grounds: Option<AtMost<Ground>>,
    ground: Option<Matrix<i32>>,
    #[serde(default)]
    obstacles: AtMost<Whole<Cell>, MAX_CELLS>,
    #[serde(default)]
    marker_types: List<MarkerType>,
    #[serde(default, deserialize_with = "read_optional_path")]
    next: Option<Text>,
    #[serde(default, deserialize_with = "read_tilesets")]
    tilesets: List<Tileset>,
    #[serde(default)]
    drawn_for: DrawnForRows,
    #[serde(default)]
    tile_layers: TileRows,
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
pub fn through_export(snapshot: &Snapshot, progress: &Progress) -> Result<Snapshot, Error> {
    let mut bytes = Vec::new();
    SnapshotFile::beside_level(snapshot, progress)
        .write_json(&mut bytes)
        .map_err(Error::new)?;
    let text = String::from_utf8(bytes).map_err(Error::new)?;
    let file: File = Notation::Json.parse(&text)?;
    drop(text);
    file.into_snapshot().map_err(Error::new)
}

/// Either matrix is enough, so that an export which has lost the other is not taken for a bare matrix.
pub fn is_snapshot(survey: &TextSurvey) -> bool {
    survey.has_all(&["format", "room_of"]) || survey.has_all(&["format", "cells", "decor_seed"])
}

pub fn read(text: &str, notation: Notation, survey: &TextSurvey) -> Result<Snapshot, Error> {
    notation.check_format(text, survey, LEVEL_VERSION)?;
    let file: File = notation.parse(text)?;
    file.into_snapshot()
        .map_err(|fault| notation.locate(text, Error::new(fault.cause), fault.field, fault.item))
}

fn fault(field: &'static str, item: Option<usize>, cause: String) -> Fault {
    let cause = item.map_or_else(|| cause.clone(), |item| format!("{field}[{item}]: {cause}"));
    Fault { field, item, cause }
}

/// Reads each row of a list, and names the first that is wrong.
fn each<Row, T>(
    field: &'static str,
    rows: impl IntoIterator<Item = Row>,
    mut read: impl FnMut(usize, Row) -> Result<T, String>,
) -> Result<Vec<T>, Fault> {
    let rows = rows
        .into_iter()
        .enumerate()
        .inspect(|(index, _)| pause::at_step(*index));
    rows.map(|(index, row)| read(index, row).map_err(|cause| fault(field, Some(index), cause)))
        .collect()
}

impl File {
    fn into_snapshot(mut self) -> Result<Snapshot, Fault> {
        let size =
            Size::checked(self.width, self.height).map_err(|cause| fault("width", None, cause))?;
        let depth = self.depth.unwrap_or(1);
        if !(1..=MAX_DEPTH).contains(&depth) {
            let cause = format!("a depth runs from 1 to 1,000, and this is {depth}");
            return Err(fault("depth", None, cause));
        }
        let places = self.follow_references()?;
        let mut layout = self.plot(size)?.into_layout().0;
        layout.set_doors(self.doors(&layout)?);
        layout.links = each("links", &self.links.0, |_, row| row.link(&layout))?;
        self.define(&mut layout)?;
        self.furnish(&mut layout)?;
        self.take_art(&mut layout)?;
        layout.markers = self.take_markers(&layout)?;
        places.give_ids(&mut layout);
        let listed = self.rooms.0.iter().take(layout.listed_count());
        let standings = listed.map(RoomRow::standing).collect();
        let looks = Looks {
            theme: self.theme,
            decor: Decor {
                seed: self.decor_seed,
                flowers: self.flowers,
                offset: self.offset,
            },
        };
        Ok(Snapshot {
            name: self.name,
            seed: self.seed,
            depth,
            standings,
            looks,
            next: self.next,
            layout: Arc::new(layout),
            metrics: Metrics::default(),
            warnings: Vec::new(),
        })
    }

    fn follow_references(&mut self) -> Result<Places, Fault> {
        let listed = self.rooms.0.iter().take_while(|room| room.shape != HALL);
        let mut places = Places {
            rooms: listed.map(|room| room.id.clone()).collect(),
            doors: self.doors.0.iter().map(DoorRow::middle).collect(),
            marker_count: self.markers.0.len(),
            wanted_markers: FxHashSet::default(),
        };
        let on_map = Referrer::default();
        each("rooms", &mut self.rooms.0, |_, row| {
            places.follow(&mut row.props, on_map)
        })?;
        each("doors", &mut self.doors.0, |_, row| {
            places.follow(&mut row.props, on_map)
        })?;
        each("links", &mut self.links.0, |_, row| {
            places.follow(&mut row.props, on_map)
        })?;
        each("markers", &mut self.markers.0, |_, row| {
            row.follow_references(&mut places)
        })?;
        Ok(places)
    }

    fn labels(&self) -> Result<Arc<[Label]>, Fault> {
        let mut labels = Vec::new();
        for (index, room) in self.rooms.0.iter().enumerate() {
            if room.shape == HALL {
                continue;
            }
            let wrong = |cause| fault("rooms", Some(index), cause);
            let label = room.label().map_err(wrong)?;
            if labels.len() < index {
                return Err(wrong("a listed room comes after a hall".to_owned()));
            }
            labels.push(label);
        }
        Ok(labels.into())
    }

    fn plot(&self, size: Size) -> Result<Plot, Fault> {
        check_shape("cells", &self.cells, size)?;
        check_shape("room_of", &self.room_of, size)?;
        let mut plot = Plot::new(Grid::new(size, 0), self.labels()?);
        for (index, room) in self.rooms.0.iter().take(plot.sizes.len()).enumerate() {
            if let Some(prefab) = room.prefab() {
                plot.set_prefab(RoomIndex::new(index), prefab);
            }
        }
        for (y, (kinds, rooms)) in self.cells.0.iter().zip(&self.room_of.0).enumerate() {
            pause::point();
            for (x, index) in plot.flags.frame.row(y as i32).enumerate() {
                if let Err(cause) = self.add_cell(&mut plot, index, kinds.0[x].0, rooms.0[x].0) {
                    return Err(fault(
                        "room_of",
                        Some(y),
                        format!("cell ({x}, {y}) {cause}"),
                    ));
                }
            }
        }
        Ok(plot)
    }

    fn add_cell(&self, plot: &mut Plot, index: usize, kind: u8, room: i32) -> Result<(), &str> {
        let kind = CellKind::ALL.get(usize::from(kind));
        let kind = kind.ok_or("is not 0, 1 or 2 in `cells`")?;
        match (kind, usize::try_from(room).ok()) {
            (CellKind::Wall, None) => {}
            (CellKind::Tunnel, None) => plot.flags[index] = flag::TUNNEL,
            (CellKind::Floor, Some(room)) if room < self.rooms.0.len() => {
                if room > plot.sizes.len() {
                    return Err("is in a hall that is listed out of row order");
                }
                if room == plot.sizes.len() {
                    plot.add_hall(index);
                }
                plot.nodes[index] = Node::new(room);
                plot.sizes[room] += 1;
            }
            (CellKind::Floor, _) => return Err("is floor, but is in none of the rooms"),
            (_, Some(_)) => return Err("is in a room, but is not floor"),
        }
        Ok(())
    }

    fn doors(&self, layout: &Layout) -> Result<Vec<Door>, Fault> {
        let mut edges = FxHashSet::default();
        each("doors", &self.doors.0, |_, row| {
            let door = row.door(layout)?;
            if !door.edges().all(|edge| edges.insert(edge)) {
                return Err("its edge has a door already".to_owned());
            }
            Ok(door)
        })
    }

    /// Gives the layout its grounds and marker types, which are held to the rules for those of a level.
    fn define(&self, layout: &mut Layout) -> Result<(), Fault> {
        let grounds: Arc<[Ground]> = match &self.grounds {
            Some(grounds) => grounds.0.as_slice().into(),
            None => layout.grounds().clone(),
        };
        let built_in = Ground::built_in();
        let is_own = |ground: &&Ground| built_in.iter().all(|other| other.name != ground.name);
        let own = grounds.iter().filter(is_own);
        let mut kit = KitFile::default();
        kit.definitions.grounds = own.cloned().collect();
        kit.definitions.marker_types = self.marker_types.clone();
        kit.validate()?;
        let marker_types = self.marker_types.slice(0..self.marker_types.len());
        layout.set_definitions(grounds, marker_types.into());
        Ok(())
    }

    fn furnish(&self, layout: &mut Layout) -> Result<(), Fault> {
        let size = layout.size();
        each("obstacles", &self.obstacles.0, |_, &Whole(cell)| {
            if !size.contains(cell) || layout.is_walkable(cell) {
                return Err(format!("{cell} is not wall in `cells`"));
            }
            layout.mark_obstacle(cell);
            Ok(())
        })?;
        let Some(ground) = &self.ground else {
            return Ok(());
        };
        check_shape("ground", ground, size)?;
        each("ground", &ground.0, |y, row| {
            for (x, &Whole(index)) in row.0.iter().enumerate() {
                lay_ground(layout, Cell::new(x as i32, y as i32), index)?;
            }
            Ok(())
        })?;
        Ok(())
    }

    /// Tiles and tilesets are held to the rules for those of a level.
    fn take_art(&mut self, layout: &mut Layout) -> Result<(), Fault> {
        let (drawn_for, tiles) = (
            std::mem::take(&mut self.drawn_for),
            std::mem::take(&mut self.tile_layers),
        );
        let (drawn_for, tiles) = read_exported_art(drawn_for, tiles, layout.size())?;
        if drawn_for.is_unused() && tiles.is_empty() && self.tilesets.is_empty() {
            return Ok(());
        }
        let mut level = Level::blank(layout.size());
        level.definitions.tilesets = self.tilesets.clone();
        level.layers.list.drawn_for = drawn_for;
        level.layers.list.tiles = tiles;
        level.validate()?;
        layout.set_art(&level);
        Ok(())
    }

    fn take_markers(&mut self, layout: &Layout) -> Result<Vec<PlacedMarker>, Fault> {
        let types = layout.marker_types().iter();
        let rules = MarkerRules {
            layout,
            types: types.map(|kind| (&kind.name, kind)).collect(),
        };
        let rows = std::mem::take(&mut self.markers.0);
        each("markers", rows, |index, row| row.marker(index, &rules))
    }
}

fn lay_ground(layout: &mut Layout, cell: Cell, index: i32) -> Result<(), String> {
    let Ok(index) = usize::try_from(index) else {
        return Ok(());
    };
    let Some(ground) = layout.grounds().get(index) else {
        return Err(format!("cell {cell} has none of the `grounds`"));
    };
    if ground.blocks && !layout.is_obstacle(cell) {
        return Err(format!(
            "cell {cell} has ground that blocks, but is none of the `obstacles`"
        ));
    }
    layout.set_ground(cell, GroundIndex::new(index));
    Ok(())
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
