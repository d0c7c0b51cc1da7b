//! Gives a theme its tile rules, and the sprites that come of them.

use std::path::Path;
use std::sync::Arc;

use super::tilesets::{LoadedTileset, PictureReader};
use super::{Picture, Sprite, Theme, Thing, Variants, hints};
use crate::rules::{Program, Rulebook, Surroundings, ValueIndex};
use hedgerow_core::grid::{Area, Cell, Side, Size};
use hedgerow_core::level::{Flips, Tile};
use hedgerow_core::store::{Error, Files};

/// The figure that stands for the player, whichever way they face.
pub const PLAYER_FIGURE: &str = "player";

impl Theme {
    /// The same theme with these rules in place of any that it has. Their paths lead from `folder`, and only the
    /// pictures of new tilesets are read.
    pub fn with_rules(
        self: &Arc<Self>,
        files: &dyn Files,
        folder: &Path,
        book: Rulebook,
    ) -> Result<Theme, Error> {
        book.validate().map_err(|flaw| Error::new(flaw.cause))?;
        let mut reader = PictureReader::new(files);
        let mut tilesets = Vec::new();
        for tileset in &book.tilesets {
            let mut known = self.rule_tilesets().iter();
            let known = known.find(|own| own.tileset == *tileset && own.cell_px == book.cell_px);
            tilesets.push(match known {
                Some(known) => known.clone(),
                None => Arc::new(reader.load(tileset, folder, book.cell_px)?),
            });
        }
        Ok(self.with_loaded_rules(book, tilesets))
    }

    /// Takes a book that is valid, and its tilesets in its order.
    pub fn with_loaded_rules(
        self: &Arc<Self>,
        book: Rulebook,
        mut tilesets: Vec<Arc<LoadedTileset>>,
    ) -> Theme {
        let plain = self.without_rules.as_ref().unwrap_or(self);
        let mut theme = Theme::clone(&plain.resized(self.cell_px));
        theme.fingerprint = theme.fingerprint.map(|key| {
            let key = key.with_text(&book.to_string());
            tilesets.iter().fold(key, |key, own| own.added_to(key))
        });
        tilesets.extend_from_slice(&self.tilesets[self.rule_tilesets().len()..]);
        let program = Arc::new(Program::new(Arc::new(book)));
        theme.tilesets = tilesets;
        theme.pictures = self.pictures.clone();
        theme.without_rules = Some(plain.clone());
        theme.rules = Some(program.clone());
        if !theme.draws_map_in_sprites() {
            theme.take_tones_from(&program);
        }
        // The player comes first, so that a figure for one direction can replace it.
        let figures = &program.book().figures;
        if let Some(tiles) = figures.get(PLAYER_FIGURE) {
            theme.set_player(program.book(), tiles);
        }
        for (name, tiles) in figures.iter().filter(|(name, _)| &***name != PLAYER_FIGURE) {
            theme.set_figure(program.book(), name, tiles);
        }
        theme
    }

    /// The tilesets of its rules, in the order of their book.
    pub fn rule_tilesets(&self) -> &[Arc<LoadedTileset>] {
        let count = self.rules.as_ref().map(|own| own.book().tilesets.len());
        &self.tilesets[..count.unwrap_or(0)]
    }

    /// Whether floor and walls are its sprites or terrains, which is so unless it has nothing but rules for them.
    pub fn draws_map_in_sprites(&self) -> bool {
        self.rules.is_none()
            || self.draws(Sprite::Floor)
            || self.draws_walls()
            || self.terrains.has_whole_tiles()
    }

    fn pictures_of(&self, book: &Rulebook, tiles: &[Tile], flips: Flips) -> Vec<Picture> {
        let picture = |tile: &Tile| {
            let set = &self.tilesets[book.tileset_place(&tile.set)?];
            Some(set.tile(tile.id, tile.flips.then(flips)))
        };
        tiles.iter().filter_map(picture).collect()
    }

    fn set_drawings(&mut self, sprite: Sprite, pictures: &[Picture]) {
        let side = sprite.quarters() * self.quarter_px();
        let start = self.drawings.len();
        self.drawings
            .extend(pictures.iter().map(|picture| picture.resized(side, side)));
        self.variants[sprite as usize] = Variants::everywhere(start..self.drawings.len());
    }

    /// Such art looks to the right, if it looks either way.
    fn set_player(&mut self, book: &Rulebook, tiles: &[Tile]) {
        for side in Side::ALL {
            let pictures =
                self.pictures_of(book, tiles, Flips::new(side == Side::Left, false, false));
            self.set_drawings(Sprite::PlayerUp.facing(side), &pictures);
        }
    }

    fn set_figure(&mut self, book: &Rulebook, name: &str, tiles: &[Tile]) {
        let pictures = self.pictures_of(book, tiles, Flips::NONE);
        let is_it = |sprite: &Sprite| sprite.name() == name && sprite.quarters() == 2;
        let Some(sprite) = Sprite::themed().find(is_it) else {
            let thing = Thing {
                size: Size::new(1, 1),
                margin: 0,
                // Several tiles are frames if the thing that they replace has frames, and else variants.
                is_animated: self.things.get(name).is_some_and(|old| old.is_animated),
                drawings: pictures.into_iter().map(Arc::new).collect(),
                turned: Vec::new(),
            };
            self.things.insert(name.to_owned(), thing);
            return;
        };
        self.set_drawings(sprite, &pictures);
        self.own.insert(sprite);
        self.things.remove(name);
        for finer in Sprite::themed().filter(|finer| finer.plainer() == Some(sprite)) {
            if !book.figures.contains_key(finer.name()) {
                self.variants[finer as usize] = self.variants[sprite as usize].clone();
            }
        }
    }

    /// Swatches, far views and the editor's hints go by the sprites of floor and rock, so those must match the rules.
    fn take_tones_from(&mut self, program: &Program) {
        let floor = self.usual_cell(program, ValueIndex::FLOOR);
        let rock = self.usual_cell(program, ValueIndex::WALL).resized(1, 1);
        for hint in Sprite::ALL
            .iter()
            .copied()
            .filter(|sprite| sprite.is_hint())
        {
            self.set_drawings(hint, &hints::drawings(hint, rock.pixels[0]));
        }
        self.set_drawings(Sprite::Floor, &[floor]);
        self.set_drawings(Sprite::Grass, &[rock]);
    }

    /// The commonest look of a cell amid others of its value.
    fn usual_cell(&self, program: &Program, value: ValueIndex) -> Picture {
        let map = Size::new(16, 16);
        let middle = map.area().grown(-4);
        let surroundings = Surroundings::of(map, map.area(), |_| value);
        let mut stacks = vec![Vec::new(); middle.size().cells()];
        for layer in program.run(&surroundings, middle) {
            layer.tiles(|drawn| {
                if drawn.offset == Cell::new(0, 0) {
                    stacks[middle.position(drawn.cell)].push((drawn.tile, drawn.alpha));
                }
            });
        }
        stacks.sort();
        let commonest = stacks.chunk_by(Vec::eq).max_by_key(|alike| alike.len());
        let px = program.book().cell_px;
        let mut picture = Picture::filled(px, px, self.fill);
        for &(tile, alpha) in commonest.map_or(&Vec::new(), |alike| &alike[0]) {
            let top = self.tilesets[usize::from(tile.set)].tile(tile.id, tile.flips);
            let bottom_left = Area::sized(
                Cell::new(0, top.height as i32 - px as i32),
                px as i32,
                px as i32,
            );
            picture.draw(&top.part(bottom_left).faded(alpha), 0, 0);
        }
        picture
    }
}
