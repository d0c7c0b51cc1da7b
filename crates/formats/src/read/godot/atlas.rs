//! The tiles of an atlas source of Godot 4 that belong to a terrain.
//!
//! Its keys are `x:y/…` for what all forms of a tile share, and `x:y/n/…` for the form `n`. Godot leaves out what has its
//! usual value.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use super::resources::Resources;
use super::text::{Section, Value};
use crate::read::terrains::{Colours, Look, MAX_COLOURS, Place, SetTile, weight_of};
use hedgerow_art::theme::MAX_FRAMES;
use hedgerow_core::level::Flips;
use hedgerow_core::store::Error;

/// In the order of [`Colours`].
const NEIGHBOURS: [&str; 8] = [
    "top_side",
    "top_right_corner",
    "right_side",
    "bottom_right_corner",
    "bottom_side",
    "bottom_left_corner",
    "left_side",
    "top_left_corner",
];

/// The values of a tile or of one of its forms, by what is left of their keys.
struct Fields<'a> {
    section: &'a Section<'a>,
    values: BTreeMap<&'a str, Value<'a>>,
}

impl Fields<'_> {
    fn numbers<const N: usize>(&self, key: &str, usual: [f64; N]) -> Result<[f64; N], Error> {
        self.values
            .get(key)
            .map_or(Ok(usual), |&value| self.section.numbers(value))
    }

    fn number(&self, key: &str, usual: f64) -> Result<f64, Error> {
        Ok(self.numbers(key, [usual])?[0])
    }

    /// Godot counts terrains from 0, and has -1 for none.
    fn colour(&self, key: &str) -> Result<u8, Error> {
        Ok((self.number(key, -1.0)? + 1.0).min(MAX_COLOURS as f64 + 1.0) as u8)
    }
}

/// Gives each tile with the number of its terrain set.
pub fn terrain_tiles<'a>(
    source: &'a Section<'a>,
    resources: &mut Resources<'a>,
) -> Result<Vec<(usize, SetTile)>, Error> {
    let mut all = BTreeMap::<([u32; 2], Option<u32>), Fields>::new();
    for (&key, &value) in &source.entries {
        if let Some((owner, rest)) = split_key(key) {
            let fields = all.entry(owner).or_insert(Fields {
                section: source,
                values: BTreeMap::new(),
            });
            fields.values.insert(rest, value);
        }
    }
    let has_terrain = |fields: &Fields| fields.values.contains_key("terrain_set");
    let Some(reference) = source
        .get("texture")
        .filter(|_| all.values().any(has_terrain))
    else {
        return Ok(Vec::new());
    };
    let texture = resources.texture(source, reference)?;
    let size = source.lengths("texture_region_size", [16; 2])?;
    let margins = source.lengths("margins", [0; 2])?;
    let gap = source.lengths("separation", [0; 2])?;
    let place_of = |at: [f64; 2], tiles: [f64; 2]| {
        let stride = |axis: usize| f64::from(size[axis]) + f64::from(gap[axis]);
        let start = |axis: usize| {
            f64::from(texture.origin[axis]) + f64::from(margins[axis]) + at[axis] * stride(axis)
        };
        let length = |axis: usize| tiles[axis] * stride(axis) - f64::from(gap[axis]);
        Place {
            picture: texture.picture,
            at: (start(0) as u32, start(1) as u32),
            size: (length(0) as u32, length(1) as u32),
        }
    };
    let unsaid = Fields {
        section: source,
        values: BTreeMap::new(),
    };
    let mut animations = BTreeMap::<[u32; 2], Arc<[_]>>::new();
    let mut tiles = Vec::new();
    for (&(at, _), form) in all.iter().filter(|(_, fields)| has_terrain(fields)) {
        let mut colours: Colours = [0; 8];
        for (colour, neighbour) in colours.iter_mut().zip(NEIGHBOURS) {
            *colour = form.colour(&format!("terrains_peering_bit/{neighbour}"))?;
        }
        let middle = Some(form.colour("terrain")?).filter(|&colour| colour != 0);
        let set = form.number("terrain_set", -1.0)?;
        if set < 0.0 || middle.is_none() && colours == [0; 8] {
            continue;
        }
        let shared = all.get(&(at, None)).unwrap_or(&unsaid);
        let span = shared.numbers("size_in_atlas", [1.0; 2])?;
        if let Entry::Vacant(entry) = animations.entry(at) {
            let frames = frames(shared, at, span)?.into_iter();
            entry.insert(frames.map(|(at, ms)| (place_of(at, span), ms)).collect());
        }
        let is_set = |key| form.number(key, 0.0).map(|flag| flag != 0.0);
        let look = Look {
            place: place_of(at.map(f64::from), span),
            flips: Flips::new(is_set("flip_h")?, is_set("flip_v")?, is_set("transpose")?),
            tint: form
                .numbers("modulate", [1.0; 4])?
                .map(|share| (share * 255.0).round() as u8),
        };
        let (frames, weight) = (
            animations[&at].clone(),
            weight_of(form.number("probability", 1.0)?),
        );
        tiles.push((
            set as usize,
            SetTile {
                look,
                frames,
                weight,
                colours,
                middle,
            },
        ));
    }
    Ok(tiles)
}

/// A tile's column and row, and the number of one of its forms. Without that it is what all of its forms share.
type TileForm = ([u32; 2], Option<u32>);

/// The tile and the form that a key is about, and the rest of the key.
fn split_key(key: &str) -> Option<(TileForm, &str)> {
    let (tile, rest) = key.split_once('/')?;
    let (x, y) = tile.split_once(':')?;
    let at = [x.parse().ok()?, y.parse().ok()?];
    let of_form = rest
        .split_once('/')
        .and_then(|(form, rest)| Some((form.parse().ok()?, rest)));
    Some(of_form.map_or(((at, None), rest), |(form, rest)| ((at, Some(form)), rest)))
}

/// Where each frame lies, counted in tiles, and its milliseconds. Frames follow their tile to the right, and then downwards.
fn frames(tile: &Fields, at: [u32; 2], span: [f64; 2]) -> Result<Vec<([f64; 2], u32)>, Error> {
    let duration = |frame: usize| format!("animation_frame_{frame}/duration");
    let listed = (1..=MAX_FRAMES).take_while(|&frame| tile.values.contains_key(&*duration(frame)));
    let count = (1 + listed.count()).max(tile.number("animation_frames_count", 1.0)? as usize);
    if let Some(&value) = tile.values.values().next().filter(|_| count > MAX_FRAMES) {
        return Err(tile
            .section
            .error(value, "this tile has more frames than the limit of 256"));
    }
    let columns = match tile.number("animation_columns", 0.0)? as usize {
        0 => count,
        columns => columns,
    };
    let gap = tile.numbers("animation_separation", [0.0; 2])?;
    let speed = tile.number("animation_speed", 1.0)?;
    let mut frames = Vec::new();
    for frame in (0..count).filter(|_| count > 1) {
        let steps = [frame % columns, frame / columns];
        let place =
            [0, 1].map(|axis| f64::from(at[axis]) + steps[axis] as f64 * (span[axis] + gap[axis]));
        let ms = 1000.0 * tile.number(&duration(frame), 1.0)? / speed;
        frames.push((place, (ms.round() as u32).max(1)));
    }
    Ok(frames)
}
