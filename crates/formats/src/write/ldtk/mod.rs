//! An LDtk project of one level.
//!
//! What is small and fixed is a JSON `head`, and the lists that grow with the level are streamed after it.

mod defs;
mod entities;
mod fields;
mod nulls;
mod owner;
mod tilesets;

use std::cell::OnceCell;
use std::io;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::names::identifier;
use defs::{Content, Layer};
use entities::Owners;
use fields::{EntityRef, FieldInstance, Speller, cell_of};
use hedgerow_art::export::engine::{
    EngineMap, MapObjects, MapTile, Object, ObjectFigure, TileLayer,
};
use hedgerow_art::export::streamed::{self, Streamed};
use hedgerow_core::chance::{Key, Purpose};
use hedgerow_core::grid::{Area, Cell, Point};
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
    let objects = MapObjects::of(map);
    let owners = Owners::of(map, &objects);
    let layers = defs::layers(map, &owners, &objects);
    let key = Key::new(Purpose::Iid, map.snapshot.seed).with_text(&map.snapshot.name);
    let writer = Writer {
        map,
        owners: &owners,
        objects: &objects,
        layers: &layers,
        iids: &OnceCell::new(),
        key,
    };
    let next_uid = LEAST_NEXT_UID.max(owners.next_uid() + layers.len());
    let iids = ["project", "world"].map(|what| iid(key.with_text(what)));
    let entity = |owner| defs::entity_definition(owner, &owners, map.cell_px());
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
struct Writer<'a, 's> {
    map: EngineMap<'a>,
    owners: &'s Owners<'a>,
    objects: &'s MapObjects<'a>,
    layers: &'s [Layer],
    /// The key of each object's `iid`, which are listed when the first reference is written.
    iids: &'s OnceCell<Vec<Key>>,
    key: Key,
}

impl<'a, 's> Writer<'a, 's> {
    fn level(self) -> Value {
        let map = self.map;
        let owner = self.owners.level();
        let speller = Speller {
            cell_px: map.cell_px(),
            entity_of: &|_| None,
        };
        let fields = owner.instances(map.facts().into_iter().map(|(_, value)| value), speller);
        json!({
            "identifier": identifier(&map.snapshot.name, "Level"), "iid": iid(self.key.with_text("level")),
            "uid": defs::LEVEL_UID, "fieldInstances": fields,
            "pxWid": map.layout().width() * map.cell_px(), "pxHei": map.layout().height() * map.cell_px(),
            "worldX": 0, "worldY": 0, "worldDepth": 0, "__bgColor": defs::BACKDROP, "__smartColor": owner.color,
            "bgPivotX": 0.5, "bgPivotY": 0.5, "useAutoIdentifier": false, "externalRelPath": null, "__neighbours": [],
        })
    }

    fn layer(self, layer: &Layer) -> impl Serialize + use<'a, 's> {
        let layout = self.map.layout();
        let mut objects = None;
        let mut cells = Area::default();
        let mut tiles = None;
        match layer.content {
            Content::Entities(layer) => objects = Some(layer),
            Content::Cells => cells = layout.size().area(),
            Content::Tiles(layer) => tiles = Some(layer),
        }
        let head = json!({
            "__identifier": layer.identifier, "__type": layer.kind(), "layerDefUid": layer.uid,
            "levelId": defs::LEVEL_UID, "iid": iid(self.key.with(layer.uid as u64)), "__gridSize": layer.grid_px,
            "__cWid": layer.size.width, "__cHei": layer.size.height, "__tilesetDefUid": layer.tileset(),
            "__tilesetRelPath": layer.tileset.as_ref().map(|(_, path)| path), "visible": layer.is_visible,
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

    fn tiles(self, layer: TileLayer) -> impl Iterator<Item = GridTile> + use<'a, 's> {
        let (map, px) = (self.map, self.map.sheet().tile_px);
        let width = map.size().width;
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

    /// Each object of a group with the key of its `iid`. That comes from its kind and cell, and from its turn among the
    /// markers or rooms that begin on that cell.
    fn keyed(self, group: usize) -> impl Iterator<Item = (Key, Object<'a>)> + use<'a, 's> {
        let px = self.map.cell_px();
        let group = &self.objects.groups[group];
        let key = group
            .own_name
            .map_or(self.key, |_| self.key.with_text(&group.name));
        let mut counts = FxHashMap::<Cell, u64>::default();
        self.objects.in_group(group).map(move |object| {
            let pixels = object.figure.bounds();
            let cell = Cell::new(pixels.left / px, pixels.top / px);
            let mut turn = 0;
            if !matches!(object.figure, ObjectFigure::Line(_)) {
                let count = counts.entry(cell).or_default();
                *count += 1;
                turn = *count;
            }
            let key = key.with(self.owners.owner_of(&object).uid as u64);
            let key = key.at(cell, self.map.snapshot.looks.decor.offset);
            (key.with(u64::from(pixels.top % px != 0)).with(turn), object)
        })
    }

    fn entity_ref(self, number: usize) -> Option<EntityRef> {
        let all = || {
            (0..self.objects.groups.len())
                .flat_map(|group| self.keyed(group))
                .map(|(key, _)| key)
                .collect()
        };
        let group = self.objects.group_of(number);
        let layer = self
            .layers
            .iter()
            .find(|layer| matches!(layer.content, Content::Entities(it) if it == group))?;
        Some(EntityRef {
            entity_iid: iid(*self.iids.get_or_init(all).get(number)?),
            layer_iid: iid(self.key.with(layer.uid as u64)),
            level_iid: iid(self.key.with_text("level")),
            world_iid: iid(self.key.with_text("world")),
        })
    }

    fn entities(self, group: usize) -> impl Iterator<Item = Entity<'s>> + use<'a, 's> {
        self.keyed(group)
            .map(move |(key, object)| self.entity(&object, key))
    }

    fn entity(self, object: &Object<'a>, key: Key) -> Entity<'s> {
        let owner = self.owners.owner_of(object);
        let pixels = object.figure.bounds();
        let px = self.map.cell_px();
        let (corner, size) = match &object.figure {
            ObjectFigure::Exact(exact) if exact.figure.shape.has_size() => {
                (exact.figure.offset, exact.figure.size)
            }
            _ => (pixels.origin().into(), pixels.size().into()),
        };
        let to_pivot = Point::new(owner.pivot.x * size.x, owner.pivot.y * size.y);
        let position = (corner + to_pivot + Point::MIDDLE).cell();
        let (cell, tile) = match &object.figure {
            ObjectFigure::Exact(exact) => {
                let tile = exact
                    .tile
                    .map(|(tile, _)| defs::rect_of(tilesets::uid_of(tile.set), tile.region));
                (cell_of(position.into(), px), tile)
            }
            figure => {
                let picture = if let ObjectFigure::Footprint { picture, .. } = figure {
                    *picture
                } else {
                    None
                };
                (
                    Cell::new(position.x / px, position.y / px),
                    picture.map(defs::tile_rect),
                )
            }
        };
        let head = json!({
            "__identifier": owner.identifier, "defUid": owner.uid, "iid": iid(key),
            "__grid": cell, "px": position, "__worldX": position.x, "__worldY": position.y,
            "width": pixels.width(), "height": pixels.height(), "__pivot": ([owner.pivot.x, owner.pivot.y].map(defs::number)),
            "__tags": owner.tags, "__tile": tile,
            "__smartColor": owner.color,
        });
        let speller = Speller {
            cell_px: px,
            entity_of: &|number| self.entity_ref(number),
        };
        Entity {
            head,
            field_instances: owner.instances_of(object, speller),
        }
    }
}
