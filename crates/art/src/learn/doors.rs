//! Rules for the tiles that a tileset calls doors, where an example has them in a wall.

use std::collections::BTreeMap;

use serde_json::Value;

use super::board::Board;
use super::example::{Lesson, Stack};
use super::labels::Labels;
use crate::rules::{DoorDemand, DoorPart, DoorSort, Pattern, Rule, Variant};
use hedgerow_core::grid::Side;
use hedgerow_core::level::{Text, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    Locked,
    Shut,
    Open,
}

/// The tiles that are doors, by the name of their tileset and their id.
pub struct DoorTiles(BTreeMap<(Text, u32), State>);

impl DoorTiles {
    pub fn of(lesson: &Lesson) -> Self {
        let mut doors = BTreeMap::new();
        for tileset in lesson.tilesets.iter().map(|loaded| &loaded.tileset) {
            let tiles = tileset.tiles.iter();
            for tile in tiles.filter_map(|text| serde_json::from_str::<Value>(text).ok()) {
                if let (Some(id), Some(state)) = (tile["id"].as_u64(), state_of(&tile)) {
                    doors.insert((tileset.name.clone(), id as u32), state);
                }
            }
        }
        doors.retain(|tile, _| !lesson.without.contains(tile));
        Self(doors)
    }

    fn state(&self, tile: &Tile) -> Option<State> {
        self.0.get(&(tile.set.clone(), tile.id)).copied()
    }

    pub fn has(&self, tile: &Tile) -> bool {
        self.state(tile).is_some()
    }

    /// The narrowest come first.
    pub fn rules(&self, board: &Board, labels: &Labels, cell_px: u32) -> Vec<Rule> {
        let is_door = labels.cells_with(|tile| self.has(tile));
        let mut drawings = BTreeMap::new();
        for (along, sides) in [
            (Side::Right, [Side::Up, Side::Down]),
            (Side::Down, [Side::Left, Side::Right]),
        ] {
            for first in (0..is_door.len()).filter(|&index| is_door[index]) {
                let cells = doorway(board, &is_door, first, along).unwrap_or_default();
                for (place, &index) in cells.iter().enumerate() {
                    let part = DoorPart::of(place as i32, cells.len() as i32);
                    let mut tiles = Stack::new();
                    // A door in a tall face goes on upwards from the cell that one walks through.
                    let above = |&index: &usize| {
                        board
                            .beside(index, Side::Up)
                            .filter(|&up| is_door[up] && along == Side::Right)
                    };
                    for (rise, index) in (0..4).zip(std::iter::successors(Some(index), above)) {
                        let own = labels
                            .stack_at(index)
                            .iter()
                            .filter(|(tile, _)| self.has(tile));
                        tiles.extend(
                            own.map(|(tile, at)| {
                                (tile.clone(), at.moved(0, -rise * cell_px as i32))
                            }),
                        );
                    }
                    let state = tiles.first().and_then(|(tile, _)| self.state(tile));
                    drawings
                        .entry((state, part == DoorPart::Whole, sides, part))
                        .or_insert(tiles);
                }
            }
        }
        let rule =
            |((state, is_whole, sides, part), tiles): ((_, bool, [Side; 2], _), Stack)| Rule {
                door: Some(DoorDemand {
                    kinds: kinds_for(state),
                    sides: sides.to_vec(),
                    // A single door also fills each cell of a wide doorway that has no drawing of its own.
                    parts: if is_whole { Vec::new() } else { vec![part] },
                    open: Some(state == Some(State::Open)),
                }),
                // The floor shows through a door that is not opaque.
                stops: false,
                ..Rule::new(0, Pattern::default(), vec![Variant { weight: 1, tiles }])
            };
        drawings.into_iter().map(rule).collect()
    }
}

fn kinds_for(state: Option<State>) -> Vec<DoorSort> {
    let mut kinds = vec![DoorSort::Locked, DoorSort::SmallLock];
    if state != Some(State::Locked) {
        kinds.insert(0, DoorSort::Door);
        kinds.extend([DoorSort::OneWay, DoorSort::Shortcut]);
    }
    kinds
}

/// The door cells from `first` onwards, if wall closes both of their ends and one can walk up to them.
fn doorway(board: &Board, is_door: &[bool], first: usize, along: Side) -> Option<Vec<usize>> {
    let is_jamb = |index: usize| board.is_wall(index) && !is_door[index];
    board
        .beside(first, along.opposite())
        .filter(|&before| is_jamb(before))?;
    let onwards = std::iter::successors(Some(first), |&index| board.beside(index, along));
    let cells: Vec<usize> = onwards.take_while(|&index| is_door[index]).collect();
    board
        .beside(*cells.last()?, along)
        .filter(|&after| is_jamb(after))?;
    let is_upper_half = along == Side::Right
        && board
            .beside(first, Side::Down)
            .is_some_and(|below| is_door[below]);
    let is_reached = board
        .neighbours(first)
        .any(|other| !board.is_wall(other) && !is_door[other]);
    (is_reached && !is_upper_half).then_some(cells)
}

/// Reads one of the tiles of Tiled's JSON. None unless its class or a property says that it is a door.
fn state_of(tile: &Value) -> Option<State> {
    let mut names = vec![&tile["type"], &tile["class"]];
    for property in tile["properties"].as_array().into_iter().flatten() {
        let (name, value) = (&property["name"], &property["value"]);
        let is_named = |wanted: &[&str]| words(name).iter().any(|word| wanted.contains(&&**word));
        if *value == true {
            names.push(name);
        } else if value.is_string() && is_named(&["type", "kind", "class", "state"]) {
            names.push(value);
        } else if value.is_string() && words(name) == ["door"] {
            names.extend([name, value]);
        }
    }
    let said: Vec<String> = names.into_iter().flat_map(words).collect();
    let says = |wanted: &[&str]| said.iter().any(|word| wanted.contains(&&**word));
    if !says(&["door", "doors", "gate"]) || says(&["trap", "key", "frame", "mat", "no", "false"]) {
        None
    } else if says(&["open", "opened"]) {
        Some(State::Open)
    } else if says(&["locked"]) {
        Some(State::Locked)
    } else {
        Some(State::Shut)
    }
}

/// The words of a name in lower case: `isDoor_open` has `is`, `door` and `open`.
fn words(name: &Value) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut last = ' ';
    for letter in name.as_str().unwrap_or_default().chars() {
        if !letter.is_alphabetic() || letter.is_uppercase() && last.is_lowercase() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
            word.extend(letter.to_lowercase());
        }
        last = letter;
    }
    words.retain(|word| !word.is_empty());
    words
}
