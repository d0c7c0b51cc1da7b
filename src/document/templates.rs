//! What a new level can start from.

use super::edits::rooms::Scatter;
use super::edits::{cells, markers};
use super::{Dice, Figure};
use crate::chance::Chance;
use crate::grid::{Cell, Size};
use crate::level::{
    Amount, Connect, Level, Marker, MarkerKind, MarkerPlace, Paint, PaintMap, ShapeKind,
};

macro_rules! samples {
    ($($name:literal $title:literal)*) => {
        /// The file name, title and text of each built-in level. The first is the showcase.
        pub const SAMPLES: &[(&str, &str, &str)] =
            &[$(($name, $title, include_str!(concat!("../../levels/", $name, ".ron"))),)*];
    };
}

samples! {
    "showcase" "The old garden"
    "labyrinth" "The heart of the labyrinth"
    "sun-and-moon" "Sun and moon"
    "warren" "The warren"
    "three-keys" "Three keys"
    "crypt" "The crypt"
    "mine" "The fallen shaft"
    "boss-key" "Boss and key"
    "rogue" "Rogue"
    "maze" "Maze"
    "cross-in-round" "Cross in round"
}

pub fn sample(index: usize) -> Level {
    SAMPLES[index]
        .2
        .parse()
        .expect("the built-in levels are tested")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Empty,
    Caves,
    Roguelike,
    Maze,
}

impl Template {
    pub const ALL: [Template; 4] = [
        Template::Empty,
        Template::Caves,
        Template::Roguelike,
        Template::Maze,
    ];

    pub fn name(self) -> &'static str {
        ["Empty", "Caves", "Roguelike rooms", "Hedge maze"][self as usize]
    }

    pub fn purpose(self) -> &'static str {
        [
            "Blank inside a wall, to paint and drop rooms on.",
            "Caves that float, so every seed lays them out anew.",
            "Rectangles kept apart, joined by corridors with a few loops.",
            "A lattice that each seed digs into another maze.",
        ][self as usize]
    }

    pub fn level(self, size: Size, dice: &mut Dice) -> Level {
        let mut level = Level {
            connect: Connect::Corridors,
            seed: 1,
            ..Level::blank(size)
        };
        let scatter = |kind, (min, max), margin, cells_each: usize| Scatter {
            count: (size.cells() / cells_each).clamp(1, 65_535) as u32,
            kind,
            across: Amount { min, max },
            margin,
            floating: true,
        };
        match self {
            Template::Empty => {}
            Template::Caves => {
                scatter(ShapeKind::Cave, (7, 11), 0, 130).add_to(&mut level, size.area(), dice)
            }
            Template::Roguelike => {
                scatter(ShapeKind::Rect, (4, 9), 3, 190).add_to(&mut level, size.area(), dice);
                (level.looks.theme, level.extra_links) =
                    ("dungeon".into(), level.rooms.len() as u32 / 3);
            }
            Template::Maze => lattice(&mut level),
        }
        cells::paint(
            &mut level.paint,
            &Figure {
                ellipse: false,
                outline: true,
            }
            .region(size.area(), 1),
            Paint::Wall,
        );
        let ends = [level.rooms.iter().next(), level.rooms.iter().next_back()]
            .map(|room| Some(room?.id.clone()));
        for (kind, id) in [MarkerKind::Start, MarkerKind::Exit].into_iter().zip(ends) {
            id.map(|id| markers::put(&mut level, None, Marker::new(kind, MarkerPlace::In(id))));
        }
        level
    }
}

fn lattice(level: &mut Level) {
    let size = level.size();
    let last = Cell::new((size.width - 3) | 1, (size.height - 3) | 1);
    level.paint = PaintMap::from_fn(size, |cell| match cell.x % 2 + cell.y % 2 {
        _ if cell.x > last.x || cell.y > last.y => Paint::Wall,
        2 => Paint::Floor,
        1 => Paint::Blank,
        _ => Paint::Wall,
    });
    (level.connect, level.extra_links) = (Connect::Mixed(Chance(80)), (size.cells() / 80) as u32);
    if size.contains(last) {
        level.markers.extend([
            Marker::at(MarkerKind::Start, Cell::new(1, 1)),
            Marker::at(MarkerKind::Exit, last),
        ]);
    }
}
