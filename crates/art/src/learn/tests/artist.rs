//! The tests' tileset, and how its artist draws.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::learn::{Example, ExampleCell, ExampleLayer, Learnt, Lesson, Unlearnable, learn};
use crate::rules::{Program, Rulebook, Surroundings, ValueIndex};
use crate::theme::{LoadedTileset, Picture};
use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::level::{LayerLook, Tile, TileSheet, Tileset};
use hedgerow_testing::{Floor, faced_tile};

pub const PX: u32 = 4;
pub const ROCK: [u8; 4] = [60, 30, 30, 255];

/// A tile's id is its place here, on a sheet of one row.
const NAMES: &str = "rock,rim up,rim down,rim left,rim right,rim up left,rim up right,rim down left,rim down right,\
    nook up left,nook up right,nook down left,nook down right,face,face left,face right,\
    floor,shadow up,shadow left,shadow corner,shadow start,shadow tip,floor pebble,floor moss,face cracked,\
    pillar top,pillar,pillar foot,spout,basin,dry spout,dry basin,stairs left,stairs,stairs right,door,open door,\
    chest,table,water,water edge,slab left,slab right,dark slab left,dark slab right";

pub fn tile(name: &str) -> Tile {
    let id = NAMES.split(',').position(|own| own == name).unwrap();
    Tile::new("art".into(), id as u32)
}

pub fn name_of(tile: &Tile) -> &'static str {
    NAMES.split(',').nth(tile.id as usize).unwrap()
}

pub fn tileset() -> LoadedTileset {
    let names: Vec<&str> = NAMES.split(',').collect();
    let size = (PX * names.len() as u32, PX);
    let picture = Picture::from_fn(size.0, size.1, |x, y| {
        let is_middle = (x % PX, y) == (1, 1);
        match names[(x / PX) as usize].split(' ').next().unwrap() {
            "rock" => ROCK,
            "rim" | "nook" if !is_middle => ROCK,
            "rim" | "nook" | "face" | "pillar" => [120, 130, 150, 255],
            "shadow" if is_middle => [170, 120, 70, 255],
            "floor" | "shadow" => [230, 170, 110, 255],
            _ => [20, 90, 200, 255],
        }
    });
    let tileset = Tileset {
        name: "art".into(),
        tile_px: (PX, PX),
        sheet: Some(TileSheet {
            picture: "art.png".into(),
            size,
            ..TileSheet::default()
        }),
        ..Tileset::default()
    };
    let mut loaded = LoadedTileset::without_pictures(&tileset, None, PX);
    loaded.add(&"art.png".into(), Arc::new(picture)).unwrap();
    loaded
}

pub fn layer(name: &str, tiles: impl IntoIterator<Item = (Cell, Tile)>) -> ExampleLayer {
    let stack = |(cell, tile)| (cell, vec![(tile, Cell::new(0, 0))]);
    ExampleLayer {
        look: LayerLook::new(name.into()),
        stacks: tiles.into_iter().map(stack).collect(),
    }
}

pub fn example(floor: &Floor, draw: impl Fn(Cell) -> Option<Tile>) -> Example {
    let kind = |&is_wall: &bool| {
        if is_wall {
            ExampleCell::Wall
        } else {
            ExampleCell::Floor
        }
    };
    let tiles = floor
        .size
        .area()
        .cells()
        .filter_map(|cell| Some((cell, draw(cell)?)));
    Example {
        size: floor.size,
        cells: floor.walls.iter().map(kind).collect(),
        layers: vec![layer("Dungeon", tiles)],
    }
}

/// Walls with a face of one row, and some cells with other tiles.
pub fn faced(floor: &Floor, others: &[((i32, i32), &str)]) -> Example {
    example(floor, |cell| {
        let other = others.iter().find(|(at, _)| Cell::from(*at) == cell);
        other
            .map(|(_, name)| *name)
            .or(faced_tile(floor, cell, 1))
            .map(tile)
    })
}

pub fn learn_with(
    examples: &[Example],
    tileset: LoadedTileset,
    without: &[&str],
) -> Result<Learnt, Unlearnable> {
    let without: BTreeSet<_> = without
        .iter()
        .map(|name| ("art".into(), tile(name).id))
        .collect();
    learn(&Lesson {
        examples,
        cell_px: PX,
        tilesets: &[tileset],
        grounds: &[],
        without: &without,
    })
}

pub fn learnt(examples: &[Example]) -> Learnt {
    learn_with(examples, tileset(), &[]).unwrap()
}

/// The topmost tile of each cell.
pub fn draw(book: &Rulebook, floor: &Floor) -> BTreeMap<Cell, Tile> {
    let value = |cell| {
        if floor.is_wall(cell) {
            ValueIndex::WALL
        } else {
            ValueIndex::FLOOR
        }
    };
    draw_on(
        book,
        &Surroundings::of(floor.size, floor.size.area(), value),
    )
}

pub fn draw_on(book: &Rulebook, surroundings: &Surroundings) -> BTreeMap<Cell, Tile> {
    let program = Program::new(Arc::new(book.clone()));
    let (mut tiles, px) = (BTreeMap::new(), book.cell_px as i32);
    for layer in program.run(surroundings, surroundings.area) {
        layer.tiles(|own| {
            let tile = Tile::new("art".into(), own.tile.id).flipped(own.tile.flips);
            tiles.insert(own.cell.moved(own.offset.x / px, own.offset.y / px), tile);
        });
    }
    tiles
}

/// Floors that no test learns from.
pub fn other_floors(thickness: (i32, i32)) -> impl Iterator<Item = Floor> {
    (100..106).map(move |seed| Floor::random(seed, Size::new(64, 48), thickness))
}

/// Of the cells of other floors that the artist has a tile for, those that the rules draw otherwise.
pub fn mistakes(
    book: &Rulebook,
    thickness: (i32, i32),
    artist: impl Fn(&Floor, Cell) -> Option<Tile>,
) -> Vec<String> {
    let mut wrong = BTreeSet::new();
    for floor in other_floors(thickness) {
        let drawn = draw(book, &floor);
        for cell in floor.size.area().cells() {
            if let Some(wanted) = artist(&floor, cell)
                && drawn.get(&cell) != Some(&wanted)
            {
                let got = drawn.get(&cell).map(|own| (name_of(own), own.flips));
                wrong.insert(format!("{got:?} for {}", name_of(&wanted)));
            }
        }
    }
    wrong.into_iter().collect()
}

/// A small map with every edge and corner, but no cave, step or narrow corridor.
pub fn halls() -> Floor {
    Floor::of_rows(&[
        "################################",
        "################################",
        "################################",
        "################################",
        "###..............#####.......###",
        "###..............#####.......###",
        "###..............#####.......###",
        "###..........................###",
        "###..........................###",
        "###.....####.....#####.......###",
        "###.....####.....#####.......###",
        "###.....####.....#######...#####",
        "###.....####.....#######...#####",
        "###..............#######...#####",
        "###..............#######...#####",
        "###..............####.........##",
        "#####################.........##",
        "#####################.........##",
        "################################",
        "################################",
    ])
}
