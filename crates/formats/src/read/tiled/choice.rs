//! Which layers of a map hold its walls.
//!
//! `--layer` decides. Without it the file is believed: its marked tiles, its layers of collision and its solid objects
//! all count. Where it has none of those, layers that are named like walls are assumed to hold them.

use super::layers::{MapLayers, WallObjects};
use super::tiles::Tiles;
use crate::read::legend::Legend;
use crate::read::names::is_named_like_obstacles;
use crate::{Flag, Refusal};
use hedgerow_core::level::Paint;
use hedgerow_core::store::Error;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WallsReason {
    /// `--layer` names them, or `--walls` names tiles wherever they are.
    Flags,
    /// All tile layers, for their marked tiles, and the layers of collision for all that they hold.
    MarkedTiles,
    /// Their names, classes or properties say so, or those of their objects.
    Names,
    /// It is the only tile layer.
    Lone,
}

pub struct WallLayers {
    pub tile_layers: Vec<usize>,
    /// For each of `tile_layers`.
    pub tiles: Vec<Tiles>,
    pub object_layers: Vec<usize>,
    pub reason: WallsReason,
}

/// The object layers that have walls to give, by what says so.
#[derive(Default)]
struct ObjectLayers {
    /// The layer is the game's collision.
    collision: Vec<usize>,
    /// The layer is named like walls or obstacles.
    likely: Vec<usize>,
    /// Only some objects say so, or they are only lines. Either may well be meant to add to a layer of walls.
    additions: Vec<usize>,
}

impl ObjectLayers {
    fn of(layers: &mut MapLayers) -> Result<Self, Error> {
        let mut found = Self::default();
        for index in layers
            .menu
            .all(|index| layers.object_layer(index).is_some())
        {
            if !layers.is_likely(index) {
                // Objects that cannot be read are told of when they are to become markers.
                let marked = layers.count_walls(index, WallObjects::Marked);
                found
                    .additions
                    .extend(marked.is_ok_and(|(all, _)| all > 0).then_some(index));
                continue;
            }
            match layers.count_walls(index, WallObjects::Shapes)? {
                (0, _) => {}
                (_, 0) => found.additions.push(index),
                _ if layers.is_collision(index) => found.collision.push(index),
                _ => found.likely.push(index),
            }
        }
        Ok(found)
    }
}

impl WallLayers {
    pub fn make(layers: &mut MapLayers, legend: &Legend) -> Result<Self, Refusal> {
        let choices = layers.source.choices;
        if choices.has(Flag::Layer) {
            let named = layers.menu.find_all(&choices.layers)?;
            return Ok(Self::of(layers, named, WallsReason::Flags)?);
        }
        if !choices.has(Flag::Walls)
            && let Some(choice) = Self::believed(layers)?
        {
            return Ok(choice);
        }
        let all = layers.all_tile_layers();
        let named = named_tile_layers(layers);
        let names_tiles_only =
            legend.lists_walls() && legend.paint(0, Paint::Floor) == Paint::Floor;
        let choice = if all.len() == 1 {
            Self::of(layers, all, WallsReason::Lone)
        } else if !named.is_empty() {
            Self::of(layers, named, WallsReason::Names)
        } else if names_tiles_only && !all.is_empty() {
            Self::of(layers, all, WallsReason::Flags)
        } else {
            let missing = layers.externals.note().map(|note| format!("{note}; "));
            return Err(layers.menu.ask(&missing.unwrap_or_default()));
        };
        Ok(choice?)
    }

    /// What the file's marked tiles and its objects say is solid, if they say so.
    fn believed(layers: &mut MapLayers) -> Result<Option<Self>, Error> {
        let objects = ObjectLayers::of(layers)?;
        let mut chosen = [objects.collision.clone(), objects.additions].concat();
        if !layers.marks.is_empty() {
            let all = layers.all_tile_layers();
            let tiles = layers.decode(&all)?;
            if tiles.iter().any(|tiles| layers.marked_count(tiles) > 0) {
                return Ok(Some(Self {
                    tile_layers: all,
                    tiles,
                    ..Self::of(layers, chosen, WallsReason::MarkedTiles)?
                }));
            }
        }
        let named = named_tile_layers(layers);
        let has_collision_tiles = named.iter().any(|&index| layers.is_collision(index));
        if !has_collision_tiles && objects.collision.is_empty() {
            chosen.extend(&objects.likely);
        }
        if chosen.is_empty() {
            return Ok(None);
        }
        // Beside a layer of shapes, tiles that are only named like walls are the walls' picture.
        if has_collision_tiles || objects.collision.is_empty() && objects.likely.is_empty() {
            chosen.extend(named);
        }
        Self::of(layers, chosen, WallsReason::Names).map(Some)
    }

    fn of(
        layers: &mut MapLayers,
        mut chosen: Vec<usize>,
        reason: WallsReason,
    ) -> Result<Self, Error> {
        chosen.sort_unstable();
        let (object_layers, tile_layers): (Vec<usize>, Vec<usize>) = chosen
            .into_iter()
            .partition(|&index| layers.object_layer(index).is_some());
        for &index in &object_layers {
            layers.take_for_walls(index)?;
        }
        Ok(Self {
            tiles: layers.decode(&tile_layers)?,
            tile_layers,
            object_layers,
            reason,
        })
    }

    /// Whether only the marked tiles of one of its tile layers are wall, and not any tile.
    pub fn goes_by_marks(&self, layers: &MapLayers, index: usize, tiles: &Tiles) -> bool {
        let says_all = || layers.is_collision(index) && tiles.count(|_| true) > 0;
        self.reason == WallsReason::MarkedTiles && !says_all() || layers.marked_count(tiles) > 0
    }

    /// The layers that the walls come from.
    pub fn with_walls(&self, layers: &MapLayers) -> Vec<usize> {
        let mut found = Vec::new();
        for (&index, tiles) in self.tile_layers.iter().zip(&self.tiles) {
            if layers.marked_count(tiles) > 0 || !self.goes_by_marks(layers, index, tiles) {
                found.push(index);
            }
        }
        found.extend(&self.object_layers);
        found
    }
}

/// The tile layers of collision. Without any, the one that is named like walls, or else like obstacles.
fn named_tile_layers(layers: &MapLayers) -> Vec<usize> {
    let all = |fits: &dyn Fn(usize) -> bool| {
        layers
            .menu
            .all(|index| layers.object_layer(index).is_none() && fits(index))
    };
    let collision = all(&|index| layers.is_collision(index));
    if !collision.is_empty() {
        return collision;
    }
    let mut likely = all(&|index| layers.is_likely(index));
    if likely.is_empty() {
        likely = all(&|index| is_named_like_obstacles(&layers.heading(index).name));
    }
    if likely.len() == 1 {
        likely
    } else {
        Vec::new()
    }
}
