//! What a designer has put into a room by hand, or taken out of it.
//!
//! A touch-up remembers the cells that its room had, and shows on every seed on which the room has those again,
//! wherever they lie and however they are turned. It has a *frame*, a rectangle round those cells and the walls near
//! them, and all that it holds is counted from the frame's top left. Its markers are in the level's own list, each with
//! a [`TouchUpSpot`](super::TouchUpSpot).

use std::fmt::{self, Display};

use serde::Deserialize;

use super::marker_kind::marker_kind;
use super::syntax::Fields;
use super::tiles::TileRows;
use super::{Layer, MarkerKind, Text, TileLayer, TileLayers, limits};
use crate::grid::{Cell, Mapping, Region, Size, Turn, strip};
use crate::store::{quoted, whole};

// The letters of a frame's rows.
const OWN: u8 = b'.';
const OPENING: u8 = b',';
const OTHER: u8 = b'_';

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "TouchUpFile")]
pub struct TouchUp {
    /// What its markers know it by, among the touch-ups of its room.
    pub number: u32,
    /// The seed that it was made on.
    pub seed: u32,
    /// How its room was turned then. This decides among the turns that give a symmetric room the same cells.
    pub turn: Turn,
    /// The size of its frame.
    pub size: Size,
    pub cells: Region,
    /// The other cells that were open when they got a tile. All others were wall, and a tile shows only on its own kind
    /// of cell, so that no torch hangs in a doorway.
    pub openings: Region,
    pub tiles: TileLayers,
    pub removed: Vec<RemovedMarker>,
}

/// A marker that a rule or a prefab places, and that a touch-up takes away.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemovedMarker {
    pub kind: MarkerKind,
    /// The id and the name tell the marker from others of its kind on its cell.
    pub id: Option<Text>,
    pub name: Option<Text>,
    /// Its top left.
    #[serde(deserialize_with = "whole")]
    pub at: Cell,
    /// Whether each seed draws its cell anew. The nearest of its kind is then taken away, so that a key which was
    /// moved is never there twice.
    #[serde(default)]
    pub by_rule: bool,
}

impl TouchUp {
    /// How far from its room's cells the frame of a new touch-up reaches. That takes in a wall with a face and a cap.
    pub const RIM: i32 = 3;

    /// An empty one for a room that has these cells of the map. It comes with the mapping from its frame to the map.
    pub fn new(number: u32, seed: u32, cells: &Region, turn: Turn) -> (Self, Mapping) {
        let to_frame = Mapping::to_corner(cells.bounds().grown(Self::RIM));
        let touch_up = Self {
            number,
            seed,
            turn,
            size: to_frame.from.size(),
            cells: to_frame.region(cells),
            openings: Region::default(),
            tiles: TileLayers::default(),
            removed: Vec::new(),
        };
        (touch_up, to_frame.inverse())
    }

    /// The mapping from its frame to a map on which its room has these cells and this turn. None if it sleeps there.
    pub fn fit(&self, cells: &Region, turn: Turn) -> Option<Mapping> {
        let likeliest = self.turn.inverse().then(turn);
        let others = (0..Turn::COUNT).map(Turn::numbered);
        let mut turns = [likeliest].into_iter().chain(others);
        let turn = turns.find(|&turn| {
            let (from, to) = (self.cells.bounds(), cells.bounds());
            let mapping = Mapping {
                from,
                to: to.origin(),
                turn,
            };
            turn.size(from.size()) == to.size() && mapping.region(&self.cells) == *cells
        })?;
        Some(self.laid_at(cells.bounds().origin(), turn))
    }

    /// The mapping of its frame that turns it, and takes the top left of its room's cells to a cell of the map.
    pub fn laid_at(&self, corner: Cell, turn: Turn) -> Mapping {
        let of_cells = Mapping {
            from: self.cells.bounds(),
            to: corner,
            turn,
        };
        Mapping {
            from: self.size.area(),
            to: of_cells.area(self.size.area()).origin(),
            turn,
        }
    }

    /// Takes the tiles off some cells of its frame, in the layer at a place or else in all.
    pub fn clear_tiles(&mut self, layer: Option<usize>, region: &Region) {
        match layer {
            Some(place) => self.tiles.edit()[place].cells.clear(region),
            None => self.tiles.clear(region),
        }
        self.tiles.edit().retain(|layer| !layer.cells.is_empty());
        self.openings = self.with_tiles(&self.openings);
    }

    /// The cells of a region that have a tile or a blank.
    pub(super) fn with_tiles(&self, region: &Region) -> Region {
        let has_tile = |&cell: &Cell| {
            self.tiles
                .iter()
                .any(|layer| layer.cells.get(cell).is_some())
        };
        region.cells().filter(has_tile).collect()
    }

    /// How many cells have a tile or a blank, counted in each layer.
    pub fn tile_count(&self) -> usize {
        let layers = self.tiles.iter();
        layers.map(|layer| layer.cells.cells().count()).sum()
    }

    /// How much memory it takes, as the limits count it.
    pub(super) fn part_count(&self) -> usize {
        let of_tiles: usize = self.tiles.iter().map(TileLayer::part_count).sum();
        let runs = self.cells.strips().count() + self.openings.strips().count();
        self.size.height as usize + runs + of_tiles + self.removed.len()
    }

    fn row(&self, y: i32) -> String {
        let letter = |x| match Cell::new(x, y) {
            cell if self.cells.contains(cell) => OWN,
            cell if self.openings.contains(cell) => OPENING,
            _ => OTHER,
        };
        (0..self.size.width).map(letter).map(char::from).collect()
    }
}

#[derive(Deserialize)]
#[serde(rename = "TouchUp", deny_unknown_fields)]
struct TouchUpFile {
    #[serde(deserialize_with = "whole")]
    number: u32,
    #[serde(default, deserialize_with = "whole")]
    seed: u32,
    #[serde(default, deserialize_with = "whole")]
    turn: u8,
    #[serde(deserialize_with = "limits::items")]
    cells: Vec<String>,
    #[serde(default)]
    tile_layers: TileRows,
    #[serde(default, deserialize_with = "limits::items")]
    removed: Vec<RemovedMarker>,
}

impl TryFrom<TouchUpFile> for TouchUp {
    type Error = String;

    fn try_from(file: TouchUpFile) -> Result<Self, String> {
        let fault = |cause: String| format!("touch-up {}: {cause}", file.number);
        let width = file.cells.first().map_or(0, String::len);
        let longest = (Size::MAX_SIDE + 2 * Self::RIM) as usize;
        if width.max(file.cells.len()) > longest {
            return Err(fault(format!(
                "its cells are past the limit of {longest} each way"
            )));
        }
        for (y, row) in file.cells.iter().enumerate() {
            if row.len() != width || row.bytes().any(|it| ![OWN, OPENING, OTHER].contains(&it)) {
                return Err(fault(format!(
                    "row {y} of its cells must have {width} of the letters . , _"
                )));
            }
        }
        if file.turn >= Turn::COUNT {
            return Err(fault(format!(
                "a turn runs from 0 to 7, and this is {}",
                file.turn
            )));
        }
        let region_of = |letter: u8| -> Region {
            let runs = |(row, y): (&String, i32)| {
                let runs = Region::runs_where(row.bytes(), |own| own == letter);
                runs.into_iter().map(move |run| strip(y, run))
            };
            file.cells.iter().zip(0..).flat_map(runs).collect()
        };
        let size = Size::new(width as i32, file.cells.len() as i32);
        Ok(Self {
            number: file.number,
            seed: file.seed,
            turn: Turn::numbered(file.turn),
            size,
            cells: region_of(OWN),
            openings: region_of(OPENING),
            tiles: file
                .tile_layers
                .into_layers(size)
                .map_err(|(_, cause)| fault(cause))?,
            removed: file.removed,
        })
    }
}

impl Display for TouchUp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let depth = Fields::DEPTH + 1;
        let mut fields = Fields::begin(f, "number", self.number)?;
        fields.add("seed", self.seed)?;
        fields.add_if(self.turn != Turn::default(), "turn", self.turn.number())?;
        let rows = (0..self.size.height).map(|y| format!("\"{}\"", self.row(y)));
        fields.add_lines_at(depth, "cells", rows)?;
        fields.add_if(
            !self.tiles.is_empty(),
            "tile_layers",
            self.tiles.written(depth),
        )?;
        if !self.removed.is_empty() {
            fields.add_lines_at(depth, "removed", self.removed.iter())?;
        }
        fields.end()
    }
}

impl Display for RemovedMarker {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "kind", marker_kind(&self.kind))?;
        fields.add_some("id", self.id.as_deref().map(quoted))?;
        fields.add_some("name", self.name.as_deref().map(quoted))?;
        fields.add("at", self.at)?;
        fields.add_if(self.by_rule, "by_rule", true)?;
        fields.end()
    }
}
