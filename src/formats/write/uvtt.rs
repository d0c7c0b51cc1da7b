//! Universal VTT: the picture, with lines of sight and portals measured in cells.

use std::f64::consts::FRAC_PI_2;
use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;
use serde::Serialize;
use serde_json::json;

use super::streamed::{self, Streamed};
use super::{lines, picture};
use crate::baked::Baked;
use crate::grid::{Cell, Edge};
use crate::layout::Door;
use crate::scene::Tiles;
use crate::store::{Output, Progress};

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

fn points(ends: [Cell; 2]) -> [Point<i32>; 2] {
    ends.map(|Cell { x, y }| Point { x, y })
}

fn portal(door: &Door) -> Portal {
    let [a, b] = door.edge.ends();
    Portal {
        position: Point {
            x: f64::from(a.x + b.x) / 2.0,
            y: f64::from(a.y + b.y) / 2.0,
        },
        bounds: points([a, b]),
        rotation: if door.edge.below { 0.0 } else { FRAC_PI_2 },
        closed: !door.open,
        freestanding: false,
    }
}

pub fn write(
    baked: &Baked,
    tiles: &mut Tiles,
    cell_px: u32,
    with_markers: bool,
    progress: &Progress,
    out: Output,
) -> io::Result<()> {
    let layout = &*baked.layout;
    let resolution = json!({
        "map_origin": Point { x: 0, y: 0 },
        "map_size": Point { x: layout.width(), y: layout.height() },
        "pixels_per_grid": cell_px,
    });
    let blocks_sight = |edge: Edge| {
        let [a, b] = edge.cells().map(|cell| layout.is_walkable(cell));
        a != b || layout.is_partition(edge)
    };
    // Written a field at a time, since the picture is a string that serde would want whole.
    streamed::write_line(progress, out, |out| {
        write!(
            out,
            r#"{{"format":0.3,"resolution":{resolution},"line_of_sight":"#
        )?;
        serde_json::to_writer(
            &mut *out,
            &Streamed(|| lines::merged(layout, blocks_sight).map(points)),
        )?;
        write!(out, r#","objects_line_of_sight":[],"portals":"#)?;
        serde_json::to_writer(&mut *out, &Streamed(|| layout.doors().iter().map(portal)))?;
        write!(
            out,
            r#","environment":{{"baked_lighting":true,"ambient_light":"ffffffff"}},"lights":[],"image":""#
        )?;
        let mut image = EncoderWriter::new(out, &STANDARD);
        picture::write(baked, tiles, cell_px, with_markers, progress, &mut image)?;
        image.finish()?.write_all(br#""}"#)
    })
}
