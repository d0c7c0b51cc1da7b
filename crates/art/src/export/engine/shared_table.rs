//! Every tile that a theme's maps can need, in an order that depends on the theme's lists and not on its pixels.
//!
//! First come the theme's drawings, whole or in quarters. A layer has one tile in each place, so then come the stacks
//! that the scene makes of them: a floor on the fill, partitions that meet at a post, a lock on its door.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Sheet;
use crate::rules::DoorPart;
use crate::theme::{GROUND_PIECES, Sprite, Theme};
use crate::theme::{Picture, plain_ground};
use hedgerow_core::grid::Side;
use hedgerow_core::level::{Colour, Ground, Text};

/// The column and row of each quarter of a cell-sized drawing.
pub const QUARTERS: [(i32, i32); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];
/// Stacks multiply, so only this many of a sprite's variants are in them.
const MOST_STACKED_VARIANTS: usize = 4;
const LEAVES: [Sprite; 6] = [
    Sprite::ArchwayV,
    Sprite::DoorV,
    Sprite::DoorOpenV,
    Sprite::LockedV,
    Sprite::GrilleV,
    Sprite::SecretOpenV,
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Recipe {
    Fill,
    /// What lies beneath an artist's tiles.
    Background(Colour),
    /// As much of a drawing as fits in a tile, from one of its quarters on.
    Drawing(usize, (i32, i32)),
    /// A piece of a ground that the theme has no art for.
    Ground(Sprite, Colour),
    Over {
        top: u32,
        under: u32,
    },
    /// One frame of an animated tile.
    Frame {
        of: u32,
        index: usize,
    },
    /// What fills a row that has no room for the next animation.
    Blank,
}

pub struct Table {
    pub theme: Arc<Theme>,
    /// Whether a tile is a cell, and not a quarter.
    pub is_whole: bool,
    recipes: Vec<Recipe>,
    /// The number of each drawing's first tile.
    drawings: Vec<u32>,
    numbers: FxHashMap<Recipe, u32>,
    /// The name of the ground that a tile draws.
    pub ground_names: BTreeMap<u32, Text>,
}

impl Table {
    pub const FILL: u32 = Sheet::FIRST_DRAWN;

    pub fn of(theme: Arc<Theme>) -> Self {
        let mut table = Self {
            is_whole: theme.terrains.has_whole_tiles() || theme.has_user_tiles(),
            theme,
            recipes: vec![Recipe::Fill],
            drawings: Vec::new(),
            numbers: FxHashMap::default(),
            ground_names: BTreeMap::new(),
        };
        table.add_drawings();
        table.name_grounds();
        table.add_floors();
        table.add_mouths();
        if !table.is_whole {
            table.add_corners();
            table.add_signs();
        }
        table
    }

    /// Adds the pieces of a ground that is drawn in its colour.
    pub fn add_plain_ground(&mut self, ground: &Ground) {
        for piece in GROUND_PIECES {
            if self.plain_ground(piece, ground.colour).is_none() {
                let number = self.add(Recipe::Ground(piece, ground.colour));
                self.ground_names.insert(number, ground.name.clone());
            }
        }
    }

    pub fn add_background(&mut self, colour: Colour) {
        self.add(Recipe::Background(colour));
    }

    pub fn background(&self, colour: Colour) -> Option<u32> {
        self.numbers.get(&Recipe::Background(colour)).copied()
    }

    /// Adds the frames of every tile that shows an animated drawing, and gives them with their milliseconds by that tile's
    /// number. Godot plays only frames that follow each other from one column on, so none wraps but from a row's start.
    pub fn add_animations(&mut self, columns: usize) -> BTreeMap<u32, Vec<(u32, u32)>> {
        let (theme, mut animations) = (self.theme.clone(), BTreeMap::new());
        if theme.terrains.animations.is_empty() {
            return animations;
        }
        for number in (Sheet::FIRST_DRAWN..).take(self.count()) {
            let Some(frames) = self
                .animated_drawing(number)
                .map(|drawing| &theme.terrains.animations[&drawing])
            else {
                continue;
            };
            let column = (Sheet::FIRST_DRAWN as usize - 1 + self.count()) % columns;
            if column > 0 && column + frames.len() > columns {
                self.recipes.extend(vec![Recipe::Blank; columns - column]);
            }
            let first = Sheet::FIRST_DRAWN + self.count() as u32;
            self.recipes
                .extend((0..frames.len()).map(|index| Recipe::Frame { of: number, index }));
            if let Some(name) = self.ground_names.get(&number).cloned() {
                self.ground_names.insert(first, name);
            }
            animations.insert(
                number,
                (first..).zip(frames.iter().map(|&(_, ms)| ms)).collect(),
            );
        }
        animations
    }

    fn recipe(&self, number: u32) -> Recipe {
        self.recipes[(number - Sheet::FIRST_DRAWN) as usize]
    }

    fn animated_drawing(&self, number: u32) -> Option<usize> {
        match self.recipe(number) {
            Recipe::Drawing(drawing, _) => self
                .theme
                .terrains
                .animations
                .contains_key(&drawing)
                .then_some(drawing),
            Recipe::Over { top, under } => self
                .animated_drawing(top)
                .or_else(|| self.animated_drawing(under)),
            _ => None,
        }
    }

    pub fn count(&self) -> usize {
        self.recipes.len()
    }

    /// The first tile of a drawing. Its other quarters follow.
    pub fn drawing(&self, drawing: usize) -> u32 {
        self.drawings[drawing]
    }

    pub fn plain_ground(&self, piece: Sprite, colour: Colour) -> Option<u32> {
        self.numbers.get(&Recipe::Ground(piece, colour)).copied()
    }

    pub fn stack(&self, top: u32, under: u32) -> Option<u32> {
        self.numbers.get(&Recipe::Over { top, under }).copied()
    }

    /// At the theme's own size.
    pub fn picture(&self, number: u32) -> Picture {
        self.picture_in(number, None)
    }

    /// With its animated drawing in one of its frames, if one is given.
    fn picture_in(&self, number: u32, frame: Option<usize>) -> Picture {
        let quarter = self.theme.quarter_px();
        let px = if self.is_whole { 2 * quarter } else { quarter };
        let mut tile = Picture::filled(px, px, [0; 4]);
        match self.recipe(number) {
            Recipe::Blank => {}
            Recipe::Frame { of, index } => tile = self.picture_in(of, Some(index)),
            Recipe::Fill => tile.pixels.fill(self.theme.fill),
            Recipe::Background((red, green, blue)) => tile.pixels.fill([red, green, blue, u8::MAX]),
            Recipe::Drawing(drawing, (column, row)) => {
                let step = quarter as i32;
                let frames = self.theme.terrains.animations.get(&drawing);
                let shown = frame.and_then(|frame| frames?.get(frame));
                let shown = shown.map(|(picture, _)| picture.resized(2 * quarter, 2 * quarter));
                tile.draw(
                    shown.as_ref().unwrap_or(&self.theme.drawings[drawing]),
                    -column * step,
                    -row * step,
                );
            }
            Recipe::Ground(piece, colour) => tile.draw(&plain_ground(piece, colour, quarter), 0, 0),
            Recipe::Over { top, under } => {
                tile = self.picture_in(under, frame);
                tile.draw(&self.picture_in(top, frame), 0, 0);
            }
        }
        tile
    }

    fn add(&mut self, recipe: Recipe) -> u32 {
        let number = Sheet::FIRST_DRAWN + self.recipes.len() as u32;
        self.recipes.push(recipe);
        self.numbers.insert(recipe, number);
        number
    }

    fn add_stack(&mut self, top: u32, under: u32) -> u32 {
        if let Some(known) = self.stack(top, under) {
            return known;
        }
        self.add(Recipe::Over { top, under })
    }

    /// Adds every stack that has at most one tile from each of these lists, the lowest first.
    fn add_stacks(&mut self, lists: &[Vec<u32>]) {
        let mut unders = Vec::new();
        for tops in lists {
            let mut stacks = tops.clone();
            for &under in &unders {
                stacks.extend(tops.iter().map(|&top| self.add_stack(top, under)));
            }
            unders.extend(stacks);
        }
    }

    /// The quarters at which the tiles of a cell-sized drawing begin.
    fn parts(&self) -> &'static [(i32, i32)] {
        if self.is_whole {
            &QUARTERS[..1]
        } else {
            &QUARTERS
        }
    }

    fn parts_of(&self, drawing: usize) -> &'static [(i32, i32)] {
        if self.theme.drawings[drawing].width == self.theme.cell_px {
            self.parts()
        } else {
            &QUARTERS[..1]
        }
    }

    fn add_drawings(&mut self) {
        for drawing in 0..self.theme.drawings.len() {
            let first = Sheet::FIRST_DRAWN + self.recipes.len() as u32;
            self.drawings.push(first);
            for &part in self.parts_of(drawing) {
                self.add(Recipe::Drawing(drawing, part));
            }
        }
    }

    fn name_grounds(&mut self) {
        let theme = self.theme.clone();
        for (name, art) in &theme.grounds {
            let pieces = GROUND_PIECES.map(|piece| art.piece(piece));
            let quarters = pieces.into_iter().flat_map(|piece| piece.all());
            let terrain = theme.terrains.grounds.get(name);
            let whole = terrain.into_iter().flat_map(|terrain| terrain.drawings());
            for drawing in quarters.chain(whole) {
                for part in 0..self.parts_of(drawing).len() as u32 {
                    let number = self.drawings[drawing] + part;
                    self.ground_names.insert(number, name.as_str().into());
                }
            }
        }
    }

    /// One quarter of each of the first variants of some sprites.
    fn pieces(&self, sprites: &[Sprite], (column, row): (i32, i32), most: usize) -> Vec<u32> {
        let mut pieces = BTreeSet::new();
        for &sprite in sprites {
            for drawing in self.theme.variants(sprite).all().into_iter().take(most) {
                pieces.insert(self.drawings[drawing] + (2 * row + column) as u32);
            }
        }
        pieces.into_iter().collect()
    }

    fn stacked_pieces(&self, sprites: &[Sprite], quarter: (i32, i32)) -> Vec<u32> {
        self.pieces(sprites, quarter, MOST_STACKED_VARIANTS)
    }

    fn add_floors(&mut self) {
        let mut floors = Vec::new();
        for &part in self.parts() {
            floors.extend(self.pieces(&[Sprite::Floor], part, usize::MAX));
        }
        let terrains = &self.theme.terrains;
        for terrain in terrains.floor.iter().chain(&terrains.walls) {
            let drawings = terrain.drawings().into_iter();
            floors.extend(drawings.map(|drawing| self.drawings[drawing]));
        }
        self.add_stacks(&[vec![Self::FILL], floors]);
    }

    fn add_mouths(&mut self) {
        for &part in self.parts() {
            let mouth = |side| self.stacked_pieces(&[Sprite::MouthUp.facing(side)], part);
            self.add_stacks(&Side::ALL.map(mouth));
        }
    }

    /// Each quarter of a cell has a piece of a joint, of what runs down beside it, and of what runs across.
    fn add_corners(&mut self) {
        const JOINTS: [Sprite; 5] = [
            Sprite::Post,
            Sprite::JointV,
            Sprite::JointH,
            Sprite::JambV,
            Sprite::JambH,
        ];
        for (column, row) in QUARTERS {
            let joints = self.stacked_pieces(&JOINTS, (1 - column, 1 - row));
            let [first, second] = self.edges_at(&[Sprite::PartitionV], (column, row));
            self.add_stacks(&[joints, first, second]);
            self.add_stacks(&self.edges_at(&LEAVES, (column, row)));
        }
    }

    /// The pieces that the two edges at a quarter can have, in the order in which edges are drawn.
    fn edges_at(&self, upright: &[Sprite], (column, row): (i32, i32)) -> [Vec<u32>; 2] {
        let turned: Vec<Sprite> = upright.iter().map(|sprite| sprite.turned(true)).collect();
        let down = self.stacked_pieces(upright, (1 - column, row));
        let across = self.stacked_pieces(&turned, (column, 1 - row));
        if row == 0 {
            [across, down]
        } else {
            [down, across]
        }
    }

    /// A sign lies on the middle of its door, which for an even width is between two of the door's parts.
    fn add_signs(&mut self) {
        // A part of a door, one of its halves, and the half of the sign that lies on that.
        const HALVES: [(DoorPart, i32, i32); 8] = [
            (DoorPart::Whole, 0, 0),
            (DoorPart::Whole, 1, 1),
            (DoorPart::First, 1, 0),
            (DoorPart::Last, 0, 1),
            (DoorPart::Middle, 0, 0),
            (DoorPart::Middle, 1, 1),
            (DoorPart::Middle, 1, 0),
            (DoorPart::Middle, 0, 1),
        ];
        let facing = |first: Sprite| Side::ALL.map(|side| first.facing(side));
        let signs_of_doors: [(Sprite, &[Sprite]); 4] = [
            (Sprite::LockedV, &[Sprite::NamedLock]),
            (Sprite::DoorV, &[Sprite::SmallLock]),
            (Sprite::GrilleV, &facing(Sprite::LeverUp)),
            (Sprite::ArchwayV, &facing(Sprite::OneWayUp)),
        ];
        for (door, signs) in signs_of_doors {
            for (part, door_half, sign_half) in HALVES {
                for (runs_across, side) in [(false, 0), (false, 1), (true, 0), (true, 1)] {
                    let quarter = |half| {
                        if runs_across {
                            (half, side)
                        } else {
                            (side, half)
                        }
                    };
                    let leaf = door.turned(runs_across).part(part);
                    self.add_stacks(&[
                        self.stacked_pieces(&[leaf], quarter(door_half)),
                        self.pieces(signs, quarter(sign_half), usize::MAX),
                    ]);
                }
            }
        }
    }
}
