//! Writes the `json` and `ron` exports, which hold the same fields.

use std::io;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::snapshot_rows::{DoorRow, GroundRow, LinkRow, MarkerRow, RoomRow, TypeRow};
use super::streamed::{self, Streamed};
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::{Node, Targets};
use hedgerow_core::level::{LEVEL_VERSION, Tileset};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{Output, Progress};

pub struct SnapshotFile<'a> {
    pub snapshot: &'a Snapshot,
    /// The theme as the file is to name it.
    pub theme: &'a str,
    /// From the level's path to a picture or a tileset, to the file's.
    pub picture_path: &'a dyn Fn(&str) -> String,
    pub progress: &'a Progress,
}

impl<'a> SnapshotFile<'a> {
    /// As it would lie beside its level.
    pub fn beside_level(snapshot: &'a Snapshot, progress: &'a Progress) -> Self {
        Self {
            snapshot,
            theme: &snapshot.looks.theme,
            picture_path: &|path| path.to_owned(),
            progress,
        }
    }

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

    /// The rows of the map, for one of the file's matrices.
    fn rows(&self, matrix: i32) -> impl Iterator<Item = i32> {
        const MATRICES: i32 = 3;
        let height = self.snapshot.layout.height();
        streamed::rows(height, (matrix, MATRICES), self.progress)
    }

    fn add_cells<S: SerializeStruct>(&self, file: &mut S) -> Result<(), S::Error> {
        let layout = &*self.snapshot.layout;
        let first_tunnel = layout.first_tunnel();
        let kind = move |&node: &Node| layout.kind_of_node(node) as u8;
        let room = move |&node: &Node| {
            if node < first_tunnel {
                node.index() as i32
            } else {
                -1
            }
        };
        let kinds = |y| Streamed(move || layout.nodes.row(y).iter().map(kind));
        let rooms = |y| Streamed(move || layout.nodes.row(y).iter().map(room));
        file.serialize_field("cells", &Streamed(|| self.rows(0).map(kinds)))?;
        file.serialize_field("room_of", &Streamed(|| self.rows(1).map(rooms)))
    }

    fn add_lists<S: SerializeStruct>(&self, file: &mut S) -> Result<(), S::Error> {
        let layout = &*self.snapshot.layout;
        let bounds = layout.room_bounds();
        let targets = &Targets::of(layout);
        let rooms = || {
            layout.rooms().map(|room| RoomRow {
                room,
                bounds: bounds[room.index()],
                standing: self.snapshot.standing(room),
                targets,
            })
        };
        file.serialize_field("rooms", &Streamed(rooms))?;
        file.serialize_field(
            "doors",
            &Streamed(|| layout.doors().iter().map(|door| DoorRow(door, targets))),
        )?;
        file.serialize_field(
            "markers",
            &Streamed(|| {
                layout
                    .markers()
                    .iter()
                    .map(|marker| MarkerRow(marker, targets))
            }),
        )
    }

    fn add_links_and_furnishing<S: SerializeStruct>(&self, file: &mut S) -> Result<(), S::Error> {
        let layout = &*self.snapshot.layout;
        let ground = move |cell| layout.ground_at(cell).map_or(-1, |at| at.index() as i32);
        let row = |y| Streamed(move || (0..layout.width()).map(move |x| ground(Cell::new(x, y))));
        let targets = &Targets::of(layout);
        let links = || layout.links().iter().map(|link| LinkRow(link, targets));
        let grounds = || layout.grounds().iter().map(GroundRow::from);
        let marker_types = || {
            let types = layout.marker_types().iter();
            types.map(|marker_type| TypeRow::new(marker_type, self.picture_path))
        };
        file.serialize_field("links", &Streamed(links))?;
        file.serialize_field("grounds", &Streamed(grounds))?;
        file.serialize_field("ground", &Streamed(|| self.rows(2).map(row)))?;
        file.serialize_field("obstacles", &Streamed(|| layout.obstacles()))?;
        file.serialize_field("marker_types", &Streamed(marker_types))?;
        file.serialize_field("next", &self.snapshot.next)
    }

    /// The tiles of the level and of its placed prefabs. A map that can have none has none of these fields.
    fn add_art<S: SerializeStruct>(&self, file: &mut S) -> Result<(), S::Error> {
        let layout = &*self.snapshot.layout;
        if !layout.has_tiles() {
            return Ok(());
        }
        let tilesets = || {
            layout.tilesets().iter().map(|tileset| {
                let mut tileset = Tileset::clone(tileset);
                for path in tileset.paths_mut() {
                    *path = (self.picture_path)(path).into();
                }
                tileset
            })
        };
        let art = layout.flattened_art(layout.size().area());
        file.serialize_field("tilesets", &Streamed(tilesets))?;
        file.serialize_field("drawn_for", &art.drawn_for.exported(layout.size()))?;
        file.serialize_field("tile_layers", &*art.tiles)
    }
}

impl Serialize for SnapshotFile<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let snapshot = self.snapshot;
        let mut file = to.serialize_struct("Baked", 16)?;
        file.serialize_field("format", &LEVEL_VERSION)?;
        file.serialize_field("name", &snapshot.name)?;
        file.serialize_field("width", &snapshot.layout.width())?;
        file.serialize_field("height", &snapshot.layout.height())?;
        file.serialize_field("seed", &snapshot.seed)?;
        file.serialize_field("depth", &snapshot.depth)?;
        file.serialize_field("decor_seed", &snapshot.looks.decor.seed)?;
        file.serialize_field("theme", self.theme)?;
        file.serialize_field("flowers", &snapshot.looks.decor.flowers)?;
        file.serialize_field("offset", &snapshot.looks.decor.offset)?;
        self.add_cells(&mut file)?;
        self.add_lists(&mut file)?;
        self.add_links_and_furnishing(&mut file)?;
        self.add_art(&mut file)?;
        file.serialize_field("metrics", &snapshot.metrics)?;
        file.serialize_field("warnings", &snapshot.warnings)?;
        file.end()
    }
}
