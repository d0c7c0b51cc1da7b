//! Universal VTT: the picture, with lines of sight, portals and lights measured in cells.
//!
//! Foundry's importer makes a portal that is not `closed` into a window, which blocks walking. So every portal is
//! closed, and an archway is just a gap in the wall.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_2;
use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;
use serde::Serialize;
use serde_json::json;

use super::picture;
use crate::export_format::{ExportFormat, VTT_CELL_PX};
use hedgerow_art::export::lines;
use hedgerow_art::export::streamed::{self, Streamed};
use hedgerow_art::scene::{Light, Tiles};
use hedgerow_core::grid::{Cell, Edge};
use hedgerow_core::layout::{CellKind, Door, Layout, PlacedMarker};
use hedgerow_core::level::DoorKind;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{Output, Progress};
use hedgerow_core::words::{count, listing};

#[derive(Serialize)]
struct Point<T> {
    x: T,
    y: T,
}

#[derive(Serialize)]
struct Portal {
    position: Point<f64>,
    bounds: [Point<i32>; 2],
    rotation: f64,
    closed: bool,
    freestanding: bool,
}

#[derive(Serialize)]
struct Lamp {
    position: Point<f32>,
    range: u32,
    intensity: f32,
    /// Alpha, red, green and blue.
    color: String,
    shadows: bool,
}

fn point(Cell { x, y }: Cell) -> Point<i32> {
    Point { x, y }
}

/// One that hangs on a wall is moved off it, so that the wall is not in its way.
fn lamp_of(layout: &Layout, marker: &PlacedMarker) -> Option<Lamp> {
    const OFF_THE_WALL: f32 = 0.25;
    let light = Light::of(layout, marker)?;
    let (red, green, blue) = light.colour;
    Some(Lamp {
        position: Point {
            x: light.at.0,
            y: light.at.1.max(light.cell.y as f32 + OFF_THE_WALL),
        },
        range: marker.marker_type.as_ref()?.light,
        intensity: 1.0,
        color: format!("ff{red:02x}{green:02x}{blue:02x}"),
        shadows: true,
    })
}

fn portal(door: &Door) -> Portal {
    let [a, b] = door.ends();
    Portal {
        position: Point {
            x: f64::from(a.x + b.x) / 2.0,
            y: f64::from(a.y + b.y) / 2.0,
        },
        bounds: [a, b].map(point),
        rotation: if door.edge.below { 0.0 } else { FRAC_PI_2 },
        closed: true,
        freestanding: false,
    }
}

/// What a tabletop will not get as the level has it.
pub fn losses(layout: &Layout, cell_px: u32) -> Vec<String> {
    let mut losses = Vec::new();
    let mut counts = BTreeMap::<&str, usize>::new();
    for door in layout.doors() {
        if !matches!(door.kind, DoorKind::Door | DoorKind::Archway) {
            *counts.entry(door.kind.name()).or_default() += 1;
        }
    }
    if !counts.is_empty() {
        let doors = counts
            .into_iter()
            .map(|(kind, doors)| count(doors, &format!("{} door", kind.replace('_', "-"))));
        losses.push(format!(
            "the format has only plain doors, so {} must be set up on the tabletop",
            listing(doors)
        ));
    }
    if cell_px != VTT_CELL_PX && ExportFormat::Uvtt.assumed_cell_px(layout.size()).is_none() {
        losses.push(format!(
            "the map is too large for the {VTT_CELL_PX} pixels a cell that Foundry's importer assumes; set the scene's grid to {cell_px}"
        ));
    }
    losses
}

pub fn write(
    snapshot: &Snapshot,
    tiles: &mut Tiles,
    cell_px: u32,
    with_markers: bool,
    progress: &Progress,
    out: Output,
) -> io::Result<()> {
    let layout = &*snapshot.layout;
    let resolution = json!({
        "map_origin": Point { x: 0, y: 0 },
        "map_size": Point { x: layout.width(), y: layout.height() },
        "pixels_per_grid": cell_px,
    });
    let blocks_sight = |edge: Edge| {
        let [a, b] = edge
            .cells()
            .map(|cell| layout.shown_kind(cell) == CellKind::Wall);
        a != b || layout.is_partition(edge)
    };
    let polyline = |corners: Vec<Cell>| Vec::from_iter(corners.into_iter().map(point));
    let walls = || lines::chained(layout.size(), blocks_sight).map(polyline);
    let is_portal = |door: &&Door| door.kind != DoorKind::Archway;
    let portals = || layout.doors().iter().filter(is_portal).map(portal);
    let lamps = || {
        layout
            .markers()
            .iter()
            .filter_map(|marker| lamp_of(layout, marker))
    };
    let environment =
        json!({"baked_lighting": lamps().next().is_none(), "ambient_light": "ffffffff"});
    // Written a field at a time, since the picture is a string that serde would want whole.
    streamed::write_line(progress, out, |out| {
        write!(
            out,
            r#"{{"format":0.3,"resolution":{resolution},"line_of_sight":"#
        )?;
        serde_json::to_writer(&mut *out, &Streamed(walls))?;
        write!(out, r#","objects_line_of_sight":[],"portals":"#)?;
        serde_json::to_writer(&mut *out, &Streamed(portals))?;
        write!(out, r#","environment":{environment},"lights":"#)?;
        serde_json::to_writer(&mut *out, &Streamed(lamps))?;
        write!(out, r#","image":""#)?;
        let mut image = EncoderWriter::new(out, &STANDARD);
        picture::write(snapshot, tiles, cell_px, with_markers, progress, &mut image)?;
        image.finish()?.write_all(br#""}"#)
    })
}
