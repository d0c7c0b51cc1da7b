//! The scene through SDL2's renderer, which is the same code for a window and for a surface.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect;
use sdl2::render::{BlendMode, Canvas, RenderTarget, Texture, TextureCreator};

use super::hud::{self, Plate};
use super::{Session, sdl_error};
use crate::baked::Baked;
use crate::game::Game;
use crate::grid::{Area, Cell};
use crate::scene::{self, Layer, Motion, Tiles, Window};
use crate::store::Error;
use crate::theme::{Picture, Theme};

const CHUNK_CELLS: i32 = 8;
/// Chunks further than this from the view are dropped.
const KEPT_CHUNKS: i32 = 3;
const HUD_MARGIN: i32 = 10;

pub struct Painter<'t, T> {
    creator: &'t TextureCreator<T>,
    tiles: Tiles,
    /// The level that the chunks are of.
    baked: Option<Arc<Baked>>,
    /// The background, composed once and kept.
    chunks: FxHashMap<Cell, Texture<'t>>,
    drawings: FxHashMap<usize, Texture<'t>>,
    plates: Vec<(Plate, Texture<'t>)>,
}

/// Which pixels of the map are in view.
#[derive(Clone, Copy)]
pub struct Camera {
    pub origin: (i32, i32),
    cell_px: i32,
    pub cells: Area,
}

impl Camera {
    /// Follows the player as far as the map's edges allow, and centres a map that is smaller than the view.
    fn following(game: &Game, motion: Motion, cell_px: i32, (width, height): (u32, u32)) -> Self {
        let (player, size, (width, height)) = (
            motion.place(game.player),
            game.layout().size(),
            (width as i32, height as i32),
        );
        let along = |at: f32, cells: i32, view: i32| match cells * cell_px - view {
            spare if spare < 0 => spare / 2,
            // A cell beyond the edge keeps the outermost rows clear of the display.
            spare => (pixel(at, cell_px) + (cell_px - view) / 2).clamp(-cell_px, spare + cell_px),
        };
        let origin = (
            along(player.0, size.width, width),
            along(player.1, size.height, height),
        );
        let cell = |dx: i32, dy: i32| {
            Cell::new(
                (origin.0 + dx).div_euclid(cell_px),
                (origin.1 + dy).div_euclid(cell_px),
            )
        };
        Self {
            origin,
            cell_px,
            cells: Area::spanning(cell(0, 0), cell(width - 1, height - 1)),
        }
    }

    fn square(self, x: i32, y: i32, side: u32) -> Rect {
        Rect::new(x - self.origin.0, y - self.origin.1, side, side)
    }

    pub fn of_cell(self, cell: Cell) -> Rect {
        self.square(
            cell.x * self.cell_px,
            cell.y * self.cell_px,
            self.cell_px as u32,
        )
    }
}

fn pixel(cells: f32, cell_px: i32) -> i32 {
    (cells * cell_px as f32).round() as i32
}

impl<'t, T> Painter<'t, T> {
    pub fn new(creator: &'t TextureCreator<T>, theme: &Arc<Theme>) -> Self {
        // Small art is enlarged by a whole factor, and very large art is reduced, so that the view shows a useful area.
        let tiles =
            Tiles::new(theme.resized((theme.cell_px * 32_u32.div_ceil(theme.cell_px)).min(64)));
        let (chunks, drawings, plates) = Default::default();
        Self {
            creator,
            tiles,
            baked: None,
            chunks,
            drawings,
            plates,
        }
    }

    pub fn draw<R: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<R>,
        session: &Session,
        size: (u32, u32),
    ) -> Result<Camera, Error> {
        let (game, motion) = (&session.game, session.motion());
        let camera = Camera::following(game, motion, self.tiles.theme.cell_px as i32, size);
        self.draw_background(canvas, &game.baked, camera)?;
        self.draw_foreground(canvas, game, motion, camera)?;
        self.draw_hud(canvas, hud::plates(session), size)?;
        Ok(camera)
    }

    pub fn draw_background<R: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<R>,
        baked: &Arc<Baked>,
        camera: Camera,
    ) -> Result<(), Error> {
        let chunk_of =
            |x: i32, y: i32| Cell::new(x.div_euclid(CHUNK_CELLS), y.div_euclid(CHUNK_CELLS));
        let Area {
            left,
            top,
            right,
            bottom,
        } = camera.cells;
        let in_view = Area::spanning(chunk_of(left, top), chunk_of(right - 1, bottom - 1));
        let same_level = self
            .baked
            .replace(baked.clone())
            .is_some_and(|old| Arc::ptr_eq(&old, baked));
        self.chunks
            .retain(|&chunk, _| same_level && in_view.grown(KEPT_CHUNKS).contains(chunk));
        for chunk in in_view.cells() {
            let area = Area::sized(
                Cell::new(chunk.x * CHUNK_CELLS, chunk.y * CHUNK_CELLS),
                CHUNK_CELLS,
                CHUNK_CELLS,
            );
            let texture = match self.chunks.entry(chunk) {
                Entry::Occupied(kept) => kept.into_mut(),
                Entry::Vacant(slot) => {
                    let (window, px) = (
                        Window::of(&baked.layout, baked.decorator(), area),
                        self.tiles.theme.quarter_px(),
                    );
                    slot.insert(upload(
                        self.creator,
                        &self.tiles.render(&window, &[Layer::Background], px),
                        BlendMode::NONE,
                    )?)
                }
            };
            let place = camera.square(
                area.left * camera.cell_px,
                area.top * camera.cell_px,
                (CHUNK_CELLS * camera.cell_px) as u32,
            );
            canvas.copy(texture, None, place).map_err(sdl_error)?;
        }
        Ok(())
    }

    fn draw_foreground<R: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<R>,
        game: &Game,
        motion: Motion,
        camera: Camera,
    ) -> Result<(), Error> {
        let window = Window::with_doors(
            game.layout(),
            game.baked.decorator(),
            camera.cells,
            |door| game.open[door.index()],
        );
        let (theme, mut stamps) = (self.tiles.theme.clone(), Vec::new());
        let mut list = |stamp| stamps.push(stamp);
        scene::blood(game, camera.cells, &mut list);
        window.caves(|cell| game.blast.contains(&cell), &mut list);
        window.stamps(Layer::Doors, &mut list);
        for stamp in stamps {
            let (x, y) = (
                stamp.at.0 * camera.cell_px / 2,
                stamp.at.1 * camera.cell_px / 2,
            );
            self.draw_sprite(
                canvas,
                theme.drawing(stamp.sprite, stamp.variant, stamp.at),
                camera,
                (x, y),
            )?;
        }
        for actor in scene::actors(game, camera.cells, motion) {
            canvas.set_clip_rect(actor.clip.map(|cell| camera.of_cell(cell)));
            let at = (
                pixel(actor.at.0, camera.cell_px),
                pixel(actor.at.1, camera.cell_px),
            );
            self.draw_sprite(
                canvas,
                theme.drawing(actor.sprite, actor.variant, (0, 0)),
                camera,
                at,
            )?;
        }
        canvas.set_clip_rect(None);
        Ok(())
    }

    fn draw_sprite<R: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<R>,
        drawing: usize,
        camera: Camera,
        (x, y): (i32, i32),
    ) -> Result<(), Error> {
        let picture = &self.tiles.theme.drawings[drawing];
        let texture = match self.drawings.entry(drawing) {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(slot) => slot.insert(upload(self.creator, picture, BlendMode::BLEND)?),
        };
        canvas
            .copy(texture, None, camera.square(x, y, picture.width))
            .map_err(sdl_error)
    }

    fn draw_hud<R: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<R>,
        plates: Vec<Plate>,
        (width, height): (u32, u32),
    ) -> Result<(), Error> {
        self.plates.retain(|(plate, _)| plates.contains(plate));
        for plate in plates {
            if self.plates.iter().all(|(kept, _)| *kept != plate) {
                let texture = upload(self.creator, &plate.picture(), BlendMode::BLEND)?;
                self.plates.push((plate, texture));
            }
        }
        self.plates.iter().try_for_each(|(plate, texture)| {
            let size = texture.query();
            let along = |view: u32, own: u32, anchor: i32| {
                HUD_MARGIN + (view as i32 - own as i32 - 2 * HUD_MARGIN) * anchor / 100
            };
            let (x, y) = (
                along(width, size.width, plate.anchor.0),
                along(height, size.height, plate.anchor.1),
            );
            canvas
                .copy(texture, None, Rect::new(x, y, size.width, size.height))
                .map_err(sdl_error)
        })
    }
}

/// ARGB is the format that SDL2's software renderer blends fastest.
fn upload<'t, T>(
    creator: &'t TextureCreator<T>,
    picture: &Picture,
    blend: BlendMode,
) -> Result<Texture<'t>, Error> {
    let mut texture = creator
        .create_texture_static(PixelFormatEnum::ARGB8888, picture.width, picture.height)
        .map_err(sdl_error)?;
    let argb = |&[red, green, blue, alpha]: &[u8; 4]| {
        u32::from_be_bytes([alpha, red, green, blue]).to_ne_bytes()
    };
    let pixels: Vec<[u8; 4]> = picture.pixels.iter().map(argb).collect();
    texture
        .update(None, pixels.as_flattened(), picture.width as usize * 4)
        .map_err(sdl_error)?;
    texture.set_blend_mode(blend);
    Ok(texture)
}
