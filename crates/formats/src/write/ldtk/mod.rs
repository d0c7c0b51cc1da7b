//! An LDtk project of one level.
//!
//! What is small and fixed is a JSON `head`, and the lists that grow with the level are streamed after it.

mod defs;
mod entities;
mod fields;
mod nulls;
mod tilesets;

use std::io;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::names::identifier;
use defs::{Content, Layer};
use entities::Owners;
use fields::FieldInstance;
use hedgerow_art::export::engine::{
    EngineMap, MapTile, Object, ObjectFigure, ObjectLayer, TileLayer,
};
use hedgerow_art::export::streamed::{self, Streamed};
use hedgerow_core::chance::{Key, Purpose};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::store::Output;

/// The uids below this are left to the project's own definitions.
const LEAST_NEXT_UID: usize = 1000;

#[derive(Serialize)]
struct Project<E, L> {
    #[serde(flatten)]
    head: Value,
    defs: Definitions<E>,
    levels: [Level<L>; 1],
}

#[derive(Serialize)]
struct Definitions<E> {
    #[serde(flatten)]
    head: Value,
    entities: E,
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
    px: [i32; 2],
    src: [i32; 2],
    f: u8,
    t: u32,
    d: [i32; 1],
    a: u8,
}

pub fn write(map: EngineMap, out: Output) -> io::Result<()> {
    let map = EngineMap {
        spell_tile: &|number| tilesets::spelt(map, number),
        ..map
    };
    let owners = Owners::of(map);
    let layers = defs::layers(map, &owners);
    let key = Key::new(Purpose::Iid, map.snapshot.seed).with_text(&map.snapshot.name);
    let writer = Writer {
        map,
        owners: &owners,
        key,
    };
    let next_uid = LEAST_NEXT_UID.max(owners.next_uid() + layers.len());
    let next_uid = next_uid.max(tilesets::next_uid(map));
    let iids = ["project", "world"].map(|what| iid(key.with_text(what)));
    let entity = |owner| defs::entity_definition(owner, map.cell_px());
    let project = Project {
        head: nulls::with(nulls::PROJECT, defs::project(map.cell_px(), next_uid, iids)),
        defs: Definitions {
            head: defs::definitions(map, &owners, &layers),
            entities: Streamed(|| owners.entities().iter().map(entity)),
        },
        levels: [Level {
            head: nulls::with(nulls::LEVEL, writer.level()),
            layer_instances: Streamed(|| layers.iter().map(|layer| writer.layer(layer))),
        }],
    };
    streamed::write_json(&project, map.progress, out)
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

#[derive(Clone, Copy)]
struct Writer<'a> {
    map: EngineMap<'a>,
    owners: &'a Owners<'a>,
    key: Key,
}

impl<'a> Writer<'a> {
    fn level(self) -> Value {
        let map = self.map;
        let owner = self.owners.level();
        let fields = owner.instances(map.facts().into_iter().map(|(_, value)| value.into()));
        json!({
            "identifier": identifier(&map.snapshot.name, "Level"), "iid": iid(self.key.with_text("level")),
            "uid": defs::LEVEL_UID, "fieldInstances": fields,
            "pxWid": map.layout().width() * map.cell_px(), "pxHei": map.layout().height() * map.cell_px(),
            "worldX": 0, "worldY": 0, "worldDepth": 0, "__bgColor": defs::BACKDROP, "__smartColor": owner.color,
            "bgPivotX": 0.5, "bgPivotY": 0.5, "useAutoIdentifier": false, "externalRelPath": null, "__neighbours": [],
        })
    }

    fn layer(self, layer: &Layer) -> impl Serialize + use<'a> {
        let layout = self.map.layout();
        let mut objects = None;
        let mut cells = Area::default();
        let mut tiles = None;
        match layer.content {
            Content::Entities(layer) => objects = Some(layer),
            Content::Cells => cells = layout.size().area(),
            Content::Tiles(layer) => tiles = Some(layer),
        }
        let is_visible = cells.is_empty() && objects != Some(ObjectLayer::Rooms);
        let head = json!({
            "__identifier": layer.identifier, "__type": layer.kind(), "layerDefUid": layer.uid,
            "levelId": defs::LEVEL_UID, "iid": iid(self.key.with(layer.uid as u64)), "__gridSize": layer.grid_px,
            "__cWid": layer.size.width, "__cHei": layer.size.height, "__tilesetDefUid": layer.tileset(),
            "__tilesetRelPath": layer.tileset.as_ref().map(|(_, path)| path), "visible": is_visible,
            "__opacity": layer.opacity,
            "__pxTotalOffsetX": layer.offset.x, "__pxTotalOffsetY": layer.offset.y,
            "pxOffsetX": 0, "pxOffsetY": 0, "seed": 0, "optionalRules": [], "autoLayerTiles": [],
        });
        LayerInstance {
            head: nulls::with(nulls::LAYER_INSTANCE, head),
            entity_instances: Streamed(move || {
                objects.into_iter().flat_map(move |it| self.entities(it))
            }),
            int_grid_csv: Streamed(move || cells.cells().map(move |cell| layout.kind(cell) as u8)),
            grid_tiles: Streamed(move || tiles.into_iter().flat_map(move |it| self.tiles(it))),
        }
    }

    fn tiles(self, layer: TileLayer) -> impl Iterator<Item = GridTile> + use<'a> {
        let (map, px) = (self.map, self.map.sheet().tile_px);
        let width = map.size_of(layer).width;
        map.tiles_of(layer).map(
            move |MapTile {
                      place,
                      number,
                      nudge,
                  }| {
                let (id, src) = tilesets::source_of(map, number);
                GridTile {
                    px: [place.x * px + nudge.x, place.y * px + nudge.y],
                    src,
                    f: tilesets::flip_bits(number),
                    t: id,
                    d: [place.y * width + place.x],
                    a: 1,
                }
            },
        )
    }

    fn entities(self, layer: ObjectLayer) -> impl Iterator<Item = Entity<'a>> + use<'a> {
        let mut counts = FxHashMap::<Cell, u64>::default();
        self.map.objects(layer).map(move |object| {
            let mut turn = 0;
            if !matches!(object.figure, ObjectFigure::Line(_)) {
                let count = counts.entry(object.figure.bounds().origin()).or_default();
                *count += 1;
                turn = *count;
            }
            self.entity(&object, turn)
        })
    }

    /// Its id comes from its kind and cell, and from its `turn` among the markers or rooms that begin on that cell.
    fn entity(self, object: &Object<'a>, turn: u64) -> Entity<'a> {
        let owner = self.owners.owner_of(object);
        let pixels = object.figure.bounds();
        let px = self.map.cell_px();
        let cell = Cell::new(pixels.left / px, pixels.top / px);
        let lies_across = u64::from(pixels.top % px != 0);
        let key = self.key.with(owner.uid as u64);
        let key = key.at(cell, self.map.snapshot.looks.decor.offset);
        let tile = match object.figure {
            ObjectFigure::Footprint { picture, .. } => picture.map(defs::tile_rect),
            _ => None,
        };
        let head = json!({
            "__identifier": owner.identifier, "defUid": owner.uid, "iid": iid(key.with(lies_across).with(turn)),
            "__grid": cell, "px": pixels.origin(), "__worldX": pixels.left, "__worldY": pixels.top,
            "width": pixels.width(), "height": pixels.height(), "__pivot": [0, 0], "__tags": [], "__tile": tile,
            "__smartColor": owner.color,
        });
        Entity {
            head,
            field_instances: owner.instances_of(object),
        }
    }
}
