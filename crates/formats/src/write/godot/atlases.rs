//! The user's tilesets as further sources of a Godot `TileSet`, with their collision, properties and animations.
//!
//! In Godot the frames of an animation are no tiles of their own, so each animated tile has a source to itself.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::Value;

use super::values::{points, quoted};
use hedgerow_art::export::engine::{EngineMap, MapTileset, TileData};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::Flips;
use hedgerow_core::store;
use hedgerow_core::words::listing;

/// The id of the source that is our own sheet. The user's tilesets follow in their order, and then the animations.
pub const OWN_SOURCE: usize = 0;
/// The custom data that holds a tile's class.
const CLASS: &str = "type";
/// Godot's numbers for the types of values.
const ANY: u8 = 0;
const STRING: u8 = 4;
/// A map holds a source's id in 16 bits.
const MOST_SOURCES: usize = 1 << 15;

#[derive(Default)]
pub struct Atlases<'a> {
    sets: &'a [MapTileset],
    /// By the place of a tileset and the id of a tile.
    animations: BTreeMap<(usize, u32), Animation>,
    /// The place and the type of each layer of custom data after the class, by its name.
    custom_data: BTreeMap<&'a str, (usize, u8)>,
}

struct Animation {
    source: usize,
    first: Cell,
    /// From each frame to the next, along a row or down a column.
    step: Cell,
}

impl<'a> Atlases<'a> {
    pub fn of(map: EngineMap<'a>) -> Self {
        let mut all = Self {
            sets: map.user.map_or(&[], |user| &user.tilesets),
            ..Self::default()
        };
        for (place, set) in all.sets.iter().enumerate() {
            for data in set.tiles.iter() {
                let source = 1 + all.sets.len() + all.animations.len();
                if let Some((first, step)) = frames_of(set, data).filter(|_| source < MOST_SOURCES)
                {
                    all.animations.insert(
                        (place, data.id),
                        Animation {
                            source,
                            first,
                            step,
                        },
                    );
                }
                for property in data.properties.iter().filter(|it| it.name != CLASS) {
                    let (next, kind) = (
                        1 + all.custom_data.len(),
                        variant(&property.kind, &property.value).0,
                    );
                    let (_, known) = all
                        .custom_data
                        .entry(&property.name)
                        .or_insert((next, kind));
                    if *known != kind {
                        *known = ANY;
                    }
                }
            }
        }
        all
    }

    /// A tile's source, its column and row there, and its alternative.
    pub fn record(&self, map: EngineMap, number: u32) -> [i32; 4] {
        let Some((place, id)) = map.user.and_then(|user| user.find(number)) else {
            // An animated tile is known by its first frame.
            let first_frame = map
                .sheet()
                .animations
                .get(&number)
                .and_then(|frames| frames.first());
            let Cell { x, y } = map
                .sheet()
                .place_of(first_frame.map_or(number, |&(frame, _)| frame));
            return [OWN_SOURCE as i32, x, y, 0];
        };
        let (source, Cell { x, y }) = match self.animations.get(&(place, id)) {
            Some(animation) => (animation.source, animation.first),
            None => (1 + place, coordinates(&self.sets[place], id)),
        };
        let flips = Flips::of_gid(number);
        let bits = [flips.horizontal, flips.vertical, flips.diagonal].map(i32::from);
        [
            source as i32,
            x,
            y,
            bits[0] << 12 | bits[1] << 13 | bits[2] << 14,
        ]
    }

    /// A tile's record as text, which is empty where there is no tile.
    pub fn spelt(&self, map: EngineMap, number: u32) -> String {
        match number {
            0 => String::new(),
            _ => self.record(map, number).map(|it| it.to_string()).join(":"),
        }
    }

    /// The path and the id of each picture.
    pub fn pictures(&self) -> impl Iterator<Item = (&str, String)> {
        let sets = self.sets.iter().enumerate();
        sets.filter_map(|(place, set)| {
            Some((&*set.tileset.sheet.as_ref()?.picture, texture_id(place)))
        })
    }

    pub fn write_sources(&self, out: &mut impl Write) -> io::Result<()> {
        for (place, set) in self.sets.iter().enumerate() {
            self.begin_source(out, 1 + place, place)?;
            writeln!(out, "resource_name = {}", quoted(&set.tileset.name))?;
            for id in 0..set.tileset.id_count() {
                self.write_tile(out, set, id, coordinates(set, id))?;
            }
        }
        for (
            &(place, id),
            &Animation {
                source,
                first,
                step,
            },
        ) in &self.animations
        {
            self.begin_source(out, source, place)?;
            let (set, tile) = (&self.sets[place], format!("{}:{}", first.x, first.y));
            writeln!(out, "{tile}/animation_columns = {}", u8::from(step.x == 0))?;
            let gap = [step.x, step.y].map(|tiles| (tiles - 1).max(0));
            writeln!(
                out,
                "{tile}/animation_separation = Vector2i({}, {})",
                gap[0], gap[1]
            )?;
            for (index, frame) in set
                .data_of(id)
                .iter()
                .flat_map(|data| &data.animation)
                .enumerate()
            {
                let seconds = f64::from(frame.duration.max(1)) / 1000.0;
                writeln!(out, "{tile}/animation_frame_{index}/duration = {seconds:?}")?;
            }
            self.write_tile(out, set, id, first)?;
        }
        Ok(())
    }

    fn begin_source(&self, out: &mut impl Write, source: usize, place: usize) -> io::Result<()> {
        let tileset = &self.sets[place].tileset;
        writeln!(
            out,
            "\n[sub_resource type=\"TileSetAtlasSource\" id=\"atlas_{source}\"]"
        )?;
        writeln!(out, "texture = ExtResource(\"{}\")", texture_id(place))?;
        if let Some(sheet) = &tileset.sheet {
            writeln!(out, "margins = Vector2i({0}, {0})", sheet.margin)?;
            writeln!(out, "separation = Vector2i({0}, {0})", sheet.spacing)?;
        }
        writeln!(out, "texture_region_size = Vector2i{:?}", tileset.tile_px)
    }

    fn write_tile(
        &self,
        out: &mut impl Write,
        set: &MapTileset,
        id: u32,
        at: Cell,
    ) -> io::Result<()> {
        let tile = format!("{}:{}/0", at.x, at.y);
        writeln!(out, "{tile} = 0")?;
        let Some(data) = set.data_of(id) else {
            return Ok(());
        };
        // A tile's polygon is measured from its centre.
        let (width, height) = set.tileset.tile_px;
        let centred = |[x, y]: [f64; 2]| [x - f64::from(width) / 2.0, y - f64::from(height) / 2.0];
        let outlines = data.shapes().iter().map(|shape| shape.outline());
        for (index, outline) in outlines.filter(|corners| corners.len() > 2).enumerate() {
            let corners = points(&Vec::from_iter(outline.into_iter().map(centred)));
            writeln!(
                out,
                "{tile}/physics_layer_0/polygon_{index}/points = {corners}"
            )?;
        }
        let named_class = data.properties.iter().find(|it| it.name == CLASS);
        let class = Some(&*data.class).filter(|class| !class.is_empty());
        if let Some(class) = class.or_else(|| named_class?.value.as_str()) {
            writeln!(out, "{tile}/custom_data_0 = {}", quoted(class))?;
        }
        for property in &data.properties {
            if let Some((layer, _)) = self.custom_data.get(&*property.name) {
                let (_, value) = variant(&property.kind, &property.value);
                writeln!(out, "{tile}/custom_data_{layer} = {value}")?;
            }
        }
        Ok(())
    }

    /// The `TileSet`'s layers of custom data, and its sources but our own.
    pub fn write_lists(&self, out: &mut impl Write) -> io::Result<()> {
        let mut layers: Vec<_> = self
            .custom_data
            .iter()
            .map(|(&name, &own)| (own, name))
            .collect();
        layers.push(((0, STRING), CLASS));
        layers.sort();
        for ((layer, kind), name) in layers {
            writeln!(out, "custom_data_layer_{layer}/name = {}", quoted(name))?;
            writeln!(out, "custom_data_layer_{layer}/type = {kind}")?;
        }
        for source in 1..=self.sets.len() + self.animations.len() {
            writeln!(out, "sources/{source} = SubResource(\"atlas_{source}\")")?;
        }
        Ok(())
    }

    /// A sentence for each tileset with animations that Godot cannot play.
    pub fn losses(&self) -> Vec<String> {
        let mut losses = Vec::new();
        for (place, set) in self.sets.iter().enumerate() {
            let animated = set.tiles.iter().filter(|data| data.animation.len() > 1);
            let still = animated
                .map(|data| data.id)
                .filter(|&id| !self.animations.contains_key(&(place, id)));
            let still: Vec<u32> = still.collect();
            if !still.is_empty() {
                losses.push(format!(
                    "Godot plays only frames that follow each other at even steps along a row or a column, so these tiles of {} stand still: {}",
                    store::quoted(&set.tileset.name),
                    listing(still)
                ));
            }
        }
        losses
    }
}

pub fn texture_id(place: usize) -> String {
    format!("tiles_{}", place + 1)
}

fn coordinates(set: &MapTileset, id: u32) -> Cell {
    let columns = set.tileset.grid().width.max(1) as u32;
    Cell::new((id % columns) as i32, (id / columns) as i32)
}

/// The first frame of a tile's animation and the step to each next one, if Godot can play it.
fn frames_of(set: &MapTileset, data: &TileData) -> Option<(Cell, Cell)> {
    let frames = data.animation.iter();
    let frames = frames.map(|frame| {
        set.tileset
            .region(frame.tileid)
            .map(|_| coordinates(set, frame.tileid))
    });
    let frames: Vec<Cell> = frames.collect::<Option<_>>()?;
    let [first, second, ..] = frames[..] else {
        return None;
    };
    let step = second.moved(-first.x, -first.y);
    let is_even = frames
        .windows(2)
        .all(|pair| pair[0].moved(step.x, step.y) == pair[1]);
    (is_even && step.x.min(step.y) == 0 && step.x.max(step.y) > 0).then_some((first, step))
}

/// A property's type, and its value in Godot's notation.
fn variant(kind: &str, value: &Value) -> (u8, String) {
    match value {
        Value::Null => (ANY, "null".to_owned()),
        Value::Bool(holds) => (1, holds.to_string()),
        Value::Number(number) if number.is_i64() && kind != "float" => (2, number.to_string()),
        Value::Number(number) => (3, format!("{:?}", number.as_f64().unwrap_or_default())),
        Value::String(text) => (STRING, quoted(text).to_string()),
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(|item| variant("", item).1).collect();
            (ANY, format!("[{}]", items.join(", ")))
        }
        Value::Object(members) => {
            let member =
                |(name, value): (&String, _)| format!("{}: {}", quoted(name), variant("", value).1);
            (
                ANY,
                format!(
                    "{{{}}}",
                    Vec::from_iter(members.iter().map(member)).join(", ")
                ),
            )
        }
    }
}
