//! An LDtk project of one level.
//!
//! What is small and fixed is a JSON `head`, and the lists that grow with the map are streamed after it.

mod defs;
mod fields;

use std::io;

use serde::Serialize;
use serde_json::{Value, json};

use super::streamed::{self, Streamed};
use super::{Tileset, lines};
use crate::chance::{Key, Purpose};
use crate::grid::{Area, Cell};
use crate::layout::{Door, Layout, PlacedMarker};
use crate::level::MarkerKind;
use crate::store::Output;
use defs::{Layer, Owner};
use fields::{FieldInstance, FieldValue};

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

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entity<'a> {
    #[serde(flatten)]
    head: Value,
    field_instances: Vec<FieldInstance<'a>>,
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
    let baked = tileset.baked;
    let layout = &*baked.layout;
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
    let high = key.with(1).0;
    let low = key.with(2).0;
    format!(
        "{:08x}-{:04x}-4{:03x}-8{:03x}-{:012x}",
        high >> 32,
        high >> 16 & 0xFFFF,
        high & 0xFFF,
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

impl<'a> Writer<'a> {
    fn level(&self) -> Value {
        let baked = self.tileset.baked;
        let fields = defs::LEVEL.field_instances([
            FieldValue::Int(1),
            FieldValue::String(baked.name.as_ref().into()),
            FieldValue::String(baked.seed.to_string().into()),
            FieldValue::String(baked.looks.decor.seed.to_string().into()),
        ]);
        json!({
            "identifier": identifier(&baked.name), "iid": iid(self.key.with_text("level")), "uid": defs::LEVEL_UID,
            "pxWid": self.layout.width() * self.cell_px, "pxHei": self.layout.height() * self.cell_px,
            "fieldInstances": fields,
            "worldX": 0, "worldY": 0, "worldDepth": 0, "__bgColor": defs::BACKDROP, "__smartColor": defs::LEVEL.color,
            "bgPivotX": 0.5, "bgPivotY": 0.5, "useAutoIdentifier": false, "externalRelPath": null, "__neighbours": [],
        })
    }

    fn layer<E, C, T>(&self, layer: Layer, content: (E, C, T)) -> LayerInstance<E, C, T> {
        let (uid, identifier, kind) = layer.facts();
        let per_cell = layer.per_cell() as i32;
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
        let [columns, _] = self.tileset.grid();
        let px = self.tileset.px;
        let width = 2 * self.layout.width() as u32;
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

    fn entities(&self) -> impl Iterator<Item = Entity<'a>> {
        let partition = |ends| self.entity(&defs::PARTITION, self.along(ends), 0, []);
        let mut marked = rustc_hash::FxHashMap::<Cell, u64>::default();
        let marker = move |marker: &'a PlacedMarker| {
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
        let px = self.cell_px;
        let reach = (px / 10).max(1);
        let (dx, dy) = if a.y == b.y { (0, reach) } else { (reach, 0) };
        Area {
            left: a.x * px - dx,
            top: a.y * px - dy,
            right: b.x * px + dx,
            bottom: b.y * px + dy,
        }
    }

    fn door(&self, door: &'a Door) -> Entity<'a> {
        let room_id = |room| FieldValue::text(self.layout.room(room).map(|room| room.id()));
        let [a, b] = door.rooms().map(room_id);
        let values = [
            FieldValue::String(door.kind.name().into()),
            FieldValue::text(door.kind.key().map(|key| &**key)),
            FieldValue::Bool(door.open),
            a,
            b,
        ];
        self.entity(&defs::DOOR, self.along(door.edge.ends()), 0, values)
    }

    fn marker(&self, marker: &'a PlacedMarker, turn: u64) -> Entity<'a> {
        let owner = match marker.kind() {
            MarkerKind::Start => defs::START,
            MarkerKind::Exit => defs::EXIT,
            MarkerKind::Key(_) | MarkerKind::SmallKey => defs::KEY,
            MarkerKind::Rat => defs::RAT,
            MarkerKind::Custom(_) => defs::CUSTOM,
        };
        let px = self.cell_px;
        let (names, values) = marker.props().unzip();
        let name = marker.kind().name().map(|name| &**name);
        let pixels = Area::sized(Cell::new(marker.cell.x * px, marker.cell.y * px), px, px);
        self.entity(
            &owner,
            pixels,
            turn,
            [
                FieldValue::text(name),
                FieldValue::Strings(names),
                FieldValue::Strings(values),
            ],
        )
    }

    /// Its id comes from its kind and cell, and from its `turn` among the markers on that cell.
    fn entity(
        &self,
        owner: &Owner,
        pixels: Area,
        turn: u64,
        values: impl IntoIterator<Item = FieldValue<'a>>,
    ) -> Entity<'a> {
        let cell = Cell::new(pixels.left / self.cell_px, pixels.top / self.cell_px);
        let lies_across = u64::from(pixels.top % self.cell_px != 0);
        let key = self
            .key
            .with(owner.uid as u64)
            .at(cell, self.tileset.baked.looks.decor.offset);
        let head = json!({
            "__identifier": owner.identifier, "defUid": owner.uid, "iid": iid(key.with(lies_across).with(turn)),
            "__grid": cell, "px": pixels.origin(), "__worldX": pixels.left, "__worldY": pixels.top,
            "width": pixels.width(), "height": pixels.height(), "__pivot": [0, 0], "__tags": [], "__tile": null,
            "__smartColor": owner.color,
        });
        Entity {
            head,
            field_instances: owner.field_instances(values),
        }
    }
}
