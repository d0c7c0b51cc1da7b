//! Cuts a block into a theme's drawings.

use super::{Block, Choice, Joins, Role, SheetTile, Terrain};
use crate::theme::{GROUND_PIECES, GroundArt, Picture, Sprite, Theme, Variants};
use crate::tiling::{Quarter, WallRule};

fn quarter_of(tile: &Picture, quarter: Quarter) -> Picture {
    let side = tile.width / 2;
    let (column, row) = quarter.position();
    tile.cropped(column as u32 * side, row as u32 * side, side, side)
}

/// A tile of the block for each quarter of a tile that is drawn, if the block has one that will do.
type Sources<'a> = [Option<&'a SheetTile>; 4];

/// The tile that has each quarter from its source, as it stands still or in one of its frames.
fn put_together(block: &Block, sources: Sources, frame: Option<usize>, cell_px: u32) -> Picture {
    let mut picture = Picture::filled(cell_px, cell_px, [0; 4]);
    for (quarter, source) in Quarter::ALL.into_iter().zip(sources) {
        if let Some(tile) = source {
            let frames = block.frames_of(tile);
            let shown = frame.and_then(|frame| frames.iter().cycle().nth(frame));
            let whole = block.picture_at(shown.map_or(tile.at, |frame| frame.at));
            let part = quarter_of(&whole.resized(cell_px, cell_px), quarter);
            let (column, row) = quarter.position();
            picture.draw(&part, column * part.width as i32, row * part.width as i32);
        }
    }
    picture
}

impl Theme {
    /// Takes a block that has been checked. It replaces the terrain that had this role.
    pub fn set_terrain(&mut self, role: &Role, block: &Block) {
        let terrain = self.cut_terrain(block);
        match role {
            Role::Walls => self.terrains.walls = Some(terrain),
            Role::Floor => self.terrains.floor = Some(terrain),
            Role::Ground(name) => {
                let pieces = GROUND_PIECES.map(|piece| self.piece_of(&terrain, piece));
                self.grounds.insert(name.clone(), GroundArt(pieces.into()));
                self.terrains.grounds.insert(name.clone(), terrain);
                return;
            }
        }
        self.match_wall_sprites();
        self.match_floor_sprite();
    }

    fn add_drawing(&mut self, picture: Picture) -> usize {
        self.drawings.push(picture);
        self.drawings.len() - 1
    }

    fn animate(&mut self, drawing: usize, frames: Vec<(Picture, u32)>) {
        if frames.len() > 1 {
            self.terrains.animations.insert(drawing, frames);
        }
    }

    /// A tile that the block lacks, of the quarters that fit best. It moves in time with the one that has most frames.
    fn add_lacking(&mut self, block: &Block, mask: u8) -> usize {
        let px = self.cell_px;
        let sources = Quarter::ALL.map(|quarter| block.nearest(mask, quarter));
        let drawing = self.add_drawing(put_together(block, sources, None, px));
        let timings = sources
            .into_iter()
            .flatten()
            .map(|tile| block.frames_of(tile));
        let timing = timings
            .max_by_key(|frames| frames.len())
            .unwrap_or_default();
        let frames = timing.iter().enumerate();
        let frames =
            frames.map(|(index, frame)| (put_together(block, sources, Some(index), px), frame.ms));
        self.animate(drawing, frames.collect());
        drawing
    }

    fn cut_terrain(&mut self, block: &Block) -> Terrain {
        let px = self.cell_px;
        let mut terrain = Terrain {
            joins: block.joins,
            tiles: vec![Choice::default(); 256],
            bare: Choice::default(),
        };
        for tile in &block.tiles {
            let cut = |at| block.picture_at(at).resized(px, px);
            let drawing = self.add_drawing(cut(tile.at));
            let frames = block.frames_of(tile).iter();
            self.animate(
                drawing,
                frames.map(|frame| (cut(frame.at), frame.ms)).collect(),
            );
            let choice = match tile.mask {
                Some(0) if block.joins == Joins::Corners => &mut terrain.bare,
                Some(mask) => &mut terrain.tiles[usize::from(mask)],
                None => &mut terrain.bare,
            };
            choice.0.push((drawing, tile.weight));
        }
        for mask in block.joins.masks() {
            let choice = &mut terrain.tiles[usize::from(mask)];
            if choice.0.is_empty() && (mask != 0 || block.joins != Joins::Corners) {
                choice.0.push((self.add_lacking(block, mask), 1));
            }
        }
        let is_clear = |&(drawing, _): &(usize, u32)| {
            self.drawings[drawing]
                .pixels
                .iter()
                .all(|pixel| pixel[3] == 0)
        };
        terrain.bare.0.retain(|tile| !is_clear(tile));
        if let Some((red, green, blue)) = block.backdrop
            && !terrain.has_bare_tile()
        {
            let plain = Picture::filled(px, px, [red, green, blue, 255]);
            terrain.bare.0.push((self.add_drawing(plain), 1));
        }
        terrain
    }

    /// A quarter sprite of a wall or a ground, for each quarter of a cell that it can stand in.
    fn piece_of(&mut self, terrain: &Terrain, piece: Sprite) -> Variants {
        let rule_at = |quarter| {
            WallRule::ALL
                .into_iter()
                .find(|rule| Sprite::from(rule.sprite(quarter)) == piece)
        };
        let usual = Quarter::ALL
            .into_iter()
            .find_map(|quarter| Some((rule_at(quarter)?, quarter)));
        Variants(Quarter::ALL.map(|quarter| {
            let own = rule_at(quarter).map(|rule| (rule, quarter));
            let (rule, quarter) = own.or(usual).unwrap_or((WallRule::Enclosed, quarter));
            let (mask, part) = terrain.joins.quarter_for(rule, quarter);
            let tile = &self.drawings[terrain.tile(mask, 0).unwrap_or(0)];
            let drawing = self.add_drawing(quarter_of(tile, part));
            drawing..drawing + 1
        }))
    }

    /// Whether the walls are sprites that the theme's own sheet has.
    pub fn draws_walls(&self) -> bool {
        self.terrains.walls.is_none() && GROUND_PIECES.into_iter().any(|piece| self.draws(piece))
    }

    fn match_wall_sprites(&mut self) {
        let sprites = GROUND_PIECES
            .into_iter()
            .chain([Sprite::GrassNear, Sprite::Flower]);
        if let Some(walls) = self.terrains.walls.clone() {
            for sprite in sprites {
                self.variants[sprite as usize] = self.piece_of(&walls, sprite);
            }
        } else if let Some(floor) = &self.terrains.floor
            && !self.draws_walls()
        {
            let nothing = Picture::filled(self.cell_px, self.cell_px, [0; 4]);
            let bare = floor
                .bare_tile(0)
                .map_or(nothing, |drawing| self.drawings[drawing].clone());
            let quarters = Variants(Quarter::ALL.map(|quarter| {
                let drawing = self.add_drawing(quarter_of(&bare, quarter));
                drawing..drawing + 1
            }));
            for sprite in sprites {
                self.variants[sprite as usize] = quarters.clone();
            }
        }
    }

    fn match_floor_sprite(&mut self) {
        let drawing = match (&self.terrains.floor, &self.terrains.walls) {
            (Some(floor), _) => floor.tile(u8::MAX, 0),
            (None, Some(walls)) if !self.draws(Sprite::Floor) => walls.bare_tile(0),
            _ => None,
        };
        if let Some(drawing) = drawing {
            self.variants[Sprite::Floor as usize] = Variants::everywhere(drawing..drawing + 1);
        }
    }
}
