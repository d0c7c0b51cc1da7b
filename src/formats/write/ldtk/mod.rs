//! An LDtk project of one level.

mod defs;

use std::io;

use serde::Serialize;
use serde_json::{Value, json};

use super::streamed::{self, Streamed};
use super::{Tileset, lines};
use crate::chance::{Key, Purpose};
use crate::grid::{Area, Cell};
use crate::layout::{Door, Layout, PlacedMarker};
use crate::level::{FORMAT, MarkerKind};
use crate::store::Output;
use defs::{Layer, Owner};

#[derive(Serialize)]
struct Project<L> {
    #[serde(flatten)]
    head: Value,
    levels: [L; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Level<L> {
    #[serde(flatten)]
    head: Value,
    layer_instances: L,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LayerInstance<E, C, T> {
    #[serde(flatten)]
    head: Value,
    entity_instances: E,
    int_grid_csv: C,
    grid_tiles: T,
}

/// LDtk's names: place, place in the tileset, flips, tile id, index in the layer, alpha.
#[derive(Serialize)]
struct GridTile {
    px: [u32; 2],
    src: [u32; 2],
    f: u8,
    t: u32,
    d: [u32; 1],
    a: u8,
}

const EMPTY: [u8; 0] = [];

/// `image` is the name of the tileset's picture, which lies beside the project.
pub fn write(tileset: &Tileset, image: &str, out: Output) -> io::Result<()> {
    let (baked, layout) = (tileset.baked, &*tileset.baked.layout);
    let key = Key::new(Purpose::Iid, baked.seed).with_text(&baked.name);
    let writer = Writer {
        tileset,
        layout,
        image,
        key,
        cell_px: 2 * tileset.px as i32,
    };
    let cells = Streamed(|| {
        layout
            .size()
            .area()
            .cells()
            .map(|cell| layout.kind(cell) as u8)
    });
    let tiles = |layer| {
        let writer = &writer;
        writer.layer(
            Layer::Tiles(layer),
            (EMPTY, EMPTY, Streamed(move || writer.tiles(layer))),
        )
    };
    let layer_instances = (
        writer.layer(
            Layer::Entities,
            (Streamed(|| writer.entities()), EMPTY, EMPTY),
        ),
        writer.layer(Layer::Cells, (EMPTY, cells, EMPTY)),
        tiles(2),
        tiles(1),
        tiles(0),
    );
    let head = defs::project(
        tileset,
        image,
        ["project", "world"].map(|what| iid(key.with_text(what))),
    );
    let project = Project {
        head,
        levels: [Level {
            head: writer.level(),
            layer_instances,
        }],
    };
    streamed::write_json(&project, tileset.progress, out)
}

/// A UUID that depends on nothing but the key, so that references to it outlast the next export.
fn iid(key: Key) -> String {
    let (high, low) = (key.with(1).0, key.with(2).0);
    let (a, b, c) = (high >> 32, high >> 16 & 0xFFFF, high & 0xFFF);
    format!(
        "{a:08x}-{b:04x}-4{c:03x}-8{:03x}-{:012x}",
        low >> 52,
        low & 0xFFFF_FFFF_FFFF
    )
}

/// LDtk's identifiers become names in code, so the level's real name goes in a field.
fn identifier(name: &str) -> String {
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    match words.join("_") {
        joined if joined.starts_with(char::is_alphabetic) => joined,
        joined => format!("Level_{}", if joined.is_empty() { "0" } else { &joined }),
    }
}

struct Writer<'a> {
    tileset: &'a Tileset<'a>,
    layout: &'a Layout,
    image: &'a str,
    key: Key,
    cell_px: i32,
}

impl Writer<'_> {
    fn level(&self) -> Value {
        let baked = self.tileset.baked;
        let [seed, decor_seed] =
            [baked.seed, baked.looks.decor.seed].map(|seed| json!(seed.to_string()));
        json!({
            "identifier": identifier(&baked.name), "iid": iid(self.key.with_text("level")), "uid": defs::LEVEL_UID,
            "pxWid": self.layout.width() * self.cell_px, "pxHei": self.layout.height() * self.cell_px,
            "fieldInstances": defs::LEVEL.field_instances([json!(FORMAT), json!(baked.name), seed, decor_seed]),
            "worldX": 0, "worldY": 0, "worldDepth": 0, "__bgColor": defs::BACKDROP, "__smartColor": defs::LEVEL.color,
            "bgPivotX": 0.5, "bgPivotY": 0.5, "useAutoIdentifier": false, "externalRelPath": null, "__neighbours": [],
        })
    }

    fn layer<E, C, T>(&self, layer: Layer, content: (E, C, T)) -> LayerInstance<E, C, T> {
        let ((uid, identifier, kind), per_cell) = (layer.facts(), layer.per_cell() as i32);
        let head = json!({
            "__identifier": identifier, "__type": kind, "layerDefUid": uid, "levelId": defs::LEVEL_UID,
            "iid": iid(self.key.with(uid as u64)), "__gridSize": self.cell_px / per_cell,
            "__cWid": self.layout.width() * per_cell, "__cHei": self.layout.height() * per_cell,
            "__tilesetDefUid": layer.tileset(), "__tilesetRelPath": layer.tileset().map(|_| self.image),
            "visible": layer != Layer::Cells, "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0,
            "pxOffsetX": 0, "pxOffsetY": 0, "seed": 0, "optionalRules": [], "autoLayerTiles": [],
        });
        LayerInstance {
            head,
            entity_instances: content.0,
            int_grid_csv: content.1,
            grid_tiles: content.2,
        }
    }

    fn tiles(&self, layer: usize) -> impl Iterator<Item = GridTile> {
        let ([columns, _], px, width) = (
            self.tileset.grid(),
            self.tileset.px,
            2 * self.layout.width() as u32,
        );
        self.tileset.rows(layer).zip(0..).flat_map(move |(row, y)| {
            row.into_iter().zip(0..).filter_map(move |(number, x)| {
                let t = number.checked_sub(1)?;
                let src = [t % columns * px, t / columns * px];
                Some(GridTile {
                    px: [x * px, y * px],
                    src,
                    f: 0,
                    t,
                    d: [y * width + x],
                    a: 1,
                })
            })
        })
    }

    fn entities(&self) -> impl Iterator<Item = Value> {
        let partition = |ends| self.entity(&defs::PARTITION, self.along(ends), 0, []);
        let mut marked = rustc_hash::FxHashMap::<Cell, u64>::default();
        let marker = move |marker: &PlacedMarker| {
            let turn = marked.entry(marker.cell).or_default();
            *turn += 1;
            self.marker(marker, *turn)
        };
        (self.layout.doors().iter().map(|door| self.door(door)))
            .chain(lines::partitions(self.layout).map(partition))
            .chain(self.layout.markers().iter().map(marker))
            .take_while(|_| !self.tileset.progress.is_cancelled())
    }

    /// The pixels of a thin box along a line.
    fn along(&self, [a, b]: [Cell; 2]) -> Area {
        let (px, reach) = (self.cell_px, (self.cell_px / 10).max(1));
        let (dx, dy) = if a.y == b.y { (0, reach) } else { (reach, 0) };
        Area {
            left: a.x * px - dx,
            top: a.y * px - dy,
            right: b.x * px + dx,
            bottom: b.y * px + dy,
        }
    }

    fn door(&self, door: &Door) -> Value {
        let [a, b] = door
            .rooms()
            .map(|room| json!(self.layout.room(room).map(|room| room.id())));
        let values = [
            json!(door.kind.name()),
            json!(door.kind.key()),
            json!(door.open),
            a,
            b,
        ];
        self.entity(&defs::DOOR, self.along(door.edge.ends()), 0, values)
    }

    fn marker(&self, marker: &PlacedMarker, turn: u64) -> Value {
        let owner = match marker.kind() {
            MarkerKind::Start => defs::START,
            MarkerKind::Exit => defs::EXIT,
            MarkerKind::Key(_) => defs::KEY,
            MarkerKind::Rat => defs::RAT,
            MarkerKind::Custom(_) => defs::CUSTOM,
        };
        let (px, (names, values)): (_, (Vec<_>, Vec<_>)) = (self.cell_px, marker.props().unzip());
        let pixels = Area::sized(Cell::new(marker.cell.x * px, marker.cell.y * px), px, px);
        self.entity(
            &owner,
            pixels,
            turn,
            [json!(marker.kind().name()), json!(names), json!(values)],
        )
    }

    /// Its id comes from its kind and cell, and from its `turn` among the markers on that cell.
    fn entity(
        &self,
        owner: &Owner,
        pixels: Area,
        turn: u64,
        values: impl IntoIterator<Item = Value>,
    ) -> Value {
        let cell = Cell::new(pixels.left / self.cell_px, pixels.top / self.cell_px);
        let lies_across = u64::from(pixels.top % self.cell_px != 0);
        let key = self
            .key
            .with(owner.uid as u64)
            .at(cell, self.tileset.baked.looks.decor.offset);
        json!({
            "__identifier": owner.identifier, "defUid": owner.uid, "iid": iid(key.with(lies_across).with(turn)),
            "__grid": cell, "px": pixels.origin(), "__worldX": pixels.left, "__worldY": pixels.top,
            "width": pixels.width(), "height": pixels.height(), "__pivot": [0, 0], "__tags": [], "__tile": null,
            "__smartColor": owner.color, "fieldInstances": owner.field_instances(values),
        })
    }
}
