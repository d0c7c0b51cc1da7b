//! The scene through SDL2's renderer, which is the same code for a window and for a surface.
//!
//! The background changes in play only when a secret passage is found, or a door that is a tile opens. So it is composed
//! in chunks, as are the tiles overhead, and those are kept while they are near the view. All
//! else is drawn on every frame, a sprite at a time, and the whole is then multiplied by the light.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect;
use sdl2::render::{BlendMode, Canvas, RenderTarget, Texture, TextureCreator};

use super::hud::{self, Plate};
use super::{Session, sdl_error};
use hedgerow_art::scene::{self, Layer, Light, Look, MarkerArt, Motion, Tiles, Window};
use hedgerow_art::theme::{Picture, Theme};
use hedgerow_art::tiling::Decorator;
use hedgerow_core::game::Game;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::{Layout, Node};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::Error;

const CHUNK_CELLS: i32 = 8;
/// Chunks further than this from the view are dropped.
const KEPT_CHUNKS: i32 = 3;
const HUD_MARGIN: i32 = 10;
/// The pixels of the light each way in a cell.
const LIGHT_SAMPLES: u32 = 10;

pub struct Painter<'t, T> {
    creator: &'t TextureCreator<T>,
    tiles: Tiles,
    /// How many of the screen's pixels, each way, are as large as one pixel of an ordinary screen.
    pub density: u32,
    /// The level that the chunks are of.
    snapshot: Option<Arc<Snapshot>>,
    /// Its rooms and halls that the player has not found, and its layout without them, if there are any.
    hidden: Vec<Node>,
    walled_up: Option<Arc<Layout>>,
    /// Which doors were open when the chunks were composed, if the theme draws doors in the background.
    open: Vec<bool>,
    /// The background and what is overhead, composed once and kept. A chunk with nothing in it has no texture.
    chunks: FxHashMap<(Layer, Cell), Option<Texture<'t>>>,
    looks: FxHashMap<Look, Texture<'t>>,
    plates: Vec<(Plate, Texture<'t>)>,
}

/// Which pixels of the map are in view.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub origin: (i32, i32),
    cell_px: i32,
    pub cells: Area,
}

impl Viewport {
    /// Follows the player as far as the map's edges allow, and centres a map that is smaller than the view.
    fn following(game: &Game, motion: Motion, cell_px: i32, (width, height): (u32, u32)) -> Self {
        let view_start = |player: f32, map_cells: i32, view_px: u32| {
            let view_px = view_px as i32;
            let spare = map_cells * cell_px - view_px;
            if spare < 0 {
                return spare / 2;
            }
            let centred = pixel(player, cell_px) + (cell_px - view_px) / 2;
            // A cell beyond the edge keeps the outermost rows clear of the display.
            centred.clamp(-cell_px, spare + cell_px)
        };
        let (player_x, player_y) = motion.place(game.player);
        let left = view_start(player_x, game.layout().width(), width);
        let top = view_start(player_y, game.layout().height(), height);
        let cell_at = |x: i32, y: i32| Cell::new(x.div_euclid(cell_px), y.div_euclid(cell_px));
        let first = cell_at(left, top);
        let last = cell_at(left + width as i32 - 1, top + height as i32 - 1);
        Self {
            origin: (left, top),
            cell_px,
            cells: Area::spanning(first, last),
        }
    }

    /// The columns and rows of the chunks in view.
    fn chunks(self) -> Area {
        let chunk_of =
            |x: i32, y: i32| Cell::new(x.div_euclid(CHUNK_CELLS), y.div_euclid(CHUNK_CELLS));
        let first = chunk_of(self.cells.left, self.cells.top);
        let last = chunk_of(self.cells.right - 1, self.cells.bottom - 1);
        Area::spanning(first, last)
    }

    fn square(self, x: i32, y: i32, side: u32) -> Rect {
        Rect::new(x - self.origin.0, y - self.origin.1, side, side)
    }

    pub fn of_cell(self, cell: Cell) -> Rect {
        self.of_square(cell, 1)
    }

    fn of_square(self, corner: Cell, cells: i32) -> Rect {
        let side = (cells * self.cell_px) as u32;
        self.square(corner.x * self.cell_px, corner.y * self.cell_px, side)
    }
}

fn pixel(cells: f32, cell_px: i32) -> i32 {
    (cells * cell_px as f32).round() as i32
}

impl<'t, T> Painter<'t, T> {
    pub fn new(creator: &'t TextureCreator<T>, theme: &Arc<Theme>, density: u32) -> Self {
        // Small art is enlarged by a whole factor, and very large art is reduced, so that the view shows a useful area.
        let factor = 32_u32.div_ceil(theme.cell_px);
        let cell_px = (theme.cell_px * factor).min(64) * density;
        Self {
            creator,
            tiles: Tiles::new(theme.resized(cell_px)),
            density,
            snapshot: None,
            hidden: Vec::new(),
            walled_up: None,
            open: Vec::new(),
            chunks: FxHashMap::default(),
            looks: FxHashMap::default(),
            plates: Vec::new(),
        }
    }

    pub fn draw<R: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<R>,
        session: &Session,
        size: (u32, u32),
    ) -> Result<Viewport, Error> {
        let game = &session.game;
        let motion = session.motion();
        let camera = Viewport::following(game, motion, self.tiles.theme.cell_px as i32, size);
        self.draw_background(canvas, game, camera)?;
        let walled_up = self.walled_up.clone();
        let layout = walled_up.as_deref().unwrap_or(game.layout());
        self.draw_foreground(canvas, game, layout, motion, camera)?;
        if !self.tiles.theme.tilesets.is_empty() {
            self.draw_chunks(canvas, game, camera, Layer::Overhead)?;
        }
        if session.is_dark {
            self.draw_light(canvas, game, layout, motion, camera)?;
        }
        self.draw_hud(canvas, hud::plates(session), size)?;
        Ok(camera)
    }

    /// Drops the background if it is of another level, or the player has found more of this one.
    fn follow(&mut self, game: &Game) {
        if self.tiles.theme.rules.is_some() && self.open != game.open {
            self.open = game.open.clone();
            self.chunks.clear();
        }
        let hidden = game.hidden_nodes();
        let is_same_level = self
            .snapshot
            .as_ref()
            .is_some_and(|old| Arc::ptr_eq(old, &game.snapshot));
        if is_same_level && hidden == self.hidden {
            return;
        }
        self.chunks.clear();
        self.snapshot = Some(game.snapshot.clone());
        self.walled_up = (!hidden.is_empty()).then(|| game.layout().with_wall_for(&hidden).into());
        self.hidden = hidden;
    }

    pub fn draw_background<R: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<R>,
        game: &Game,
        camera: Viewport,
    ) -> Result<(), Error> {
        self.follow(game);
        self.draw_chunks(canvas, game, camera, Layer::Background)
    }

    fn draw_chunks<R: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<R>,
        game: &Game,
        camera: Viewport,
        layer: Layer,
    ) -> Result<(), Error> {
        let layout = self.walled_up.as_deref().unwrap_or(game.layout());
        let in_view = camera.chunks();
        let near = in_view.grown(KEPT_CHUNKS);
        self.chunks.retain(|&(_, chunk), _| near.contains(chunk));
        for chunk in in_view.cells() {
            let corner = Cell::new(chunk.x * CHUNK_CELLS, chunk.y * CHUNK_CELLS);
            let texture = match self.chunks.entry((layer, chunk)) {
                Entry::Occupied(kept) => kept.into_mut(),
                Entry::Vacant(slot) => {
                    let area = Area::sized(corner, CHUNK_CELLS, CHUNK_CELLS);
                    let window = window_in_play(game, layout, area, &self.tiles.theme);
                    let px = self.tiles.theme.quarter_px();
                    let picture = self.tiles.render(&window, &[layer], px);
                    let blend = match layer {
                        Layer::Background => BlendMode::NONE,
                        _ => BlendMode::BLEND,
                    };
                    let shows = picture.pixels.iter().any(|pixel| pixel[3] != 0);
                    slot.insert(
                        shows
                            .then(|| upload(self.creator, &picture, blend))
                            .transpose()?,
                    )
                }
            };
            let Some(texture) = texture else {
                continue;
            };
            let place = camera.of_square(corner, CHUNK_CELLS);
            canvas.copy(texture, None, place).map_err(sdl_error)?;
        }
        Ok(())
    }

    fn draw_foreground<R: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<R>,
        game: &Game,
        layout: &Layout,
        motion: Motion,
        camera: Viewport,
    ) -> Result<(), Error> {
        let theme = self.tiles.theme.clone();
        let window = window_in_play(game, layout, camera.cells, &theme);
        let drawing = window.drawing(&theme);
        let mut stamps = Vec::new();
        let mut list = |stamp| stamps.push(stamp);
        scene::blood(game, camera.cells, &mut list);
        drawing.caves(|cell| game.blast.contains(&cell), &mut list);
        drawing.stamps(Layer::Doors, &mut list);
        for stamp in stamps {
            let drawing = theme.drawing(stamp.sprite, stamp.variant, stamp.at);
            let x = stamp.at.0 * camera.cell_px / 2;
            let y = stamp.at.1 * camera.cell_px / 2;
            self.draw_sprite(canvas, drawing, camera, (x, y))?;
        }
        self.draw_markers(canvas, game, layout, motion, camera)?;
        for actor in scene::actors(game, camera.cells, motion) {
            let cell = Cell::new(actor.at.0.round() as i32, actor.at.1.round() as i32);
            if layout.node_at(cell) != game.layout().node_at(cell) {
                continue;
            }
            let drawing = theme.drawing(actor.sprite, actor.variant, (0, 0));
            let x = pixel(actor.at.0, camera.cell_px);
            let y = pixel(actor.at.1, camera.cell_px);
            canvas.set_clip_rect(actor.clip.map(|cell| camera.of_cell(cell)));
            self.draw_sprite(canvas, drawing, camera, (x, y))?;
        }
        canvas.set_clip_rect(None);
        Ok(())
    }

    fn draw_sprite<R: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<R>,
        drawing: usize,
        camera: Viewport,
        (x, y): (i32, i32),
    ) -> Result<(), Error> {
        let side = self.tiles.theme.drawings[drawing].width;
        self.draw_look(canvas, Look::Drawing(drawing), camera.square(x, y, side))
    }

    fn draw_look<R: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<R>,
        look: Look,
        place: Rect,
    ) -> Result<(), Error> {
        let texture = match self.looks.entry(look) {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(slot) => {
                let picture = slot.key().picture(&self.tiles.theme);
                let picture = picture.shrunk(place.width(), place.height());
                slot.insert(upload(self.creator, &picture, BlendMode::BLEND)?)
            }
        };
        canvas.copy(texture, None, place).map_err(sdl_error)
    }

    fn draw_markers<R: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<R>,
        game: &Game,
        layout: &Layout,
        motion: Motion,
        camera: Viewport,
    ) -> Result<(), Error> {
        let markers = layout.markers().iter();
        let shown = markers
            .filter(|marker| MarkerArt::may_show(marker, camera.cells) && game.shows(marker));
        for marker in scene::back_to_front(shown) {
            let art = MarkerArt::of(&self.tiles.theme, marker, motion.beat / 3);
            let cell = camera.of_cell(marker.cell);
            let place = Rect::new(
                cell.x + pixel(art.offset.0, camera.cell_px),
                cell.y + pixel(art.offset.1, camera.cell_px),
                pixel(art.size.0, camera.cell_px) as u32,
                pixel(art.size.1, camera.cell_px) as u32,
            );
            self.draw_look(canvas, art.look, place)?;
        }
        Ok(())
    }

    fn draw_light<R: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<R>,
        game: &Game,
        layout: &Layout,
        motion: Motion,
        camera: Viewport,
    ) -> Result<(), Error> {
        let mut lights = vec![Light::lantern(game.player.cell, motion.place(game.player))];
        let markers = layout.markers().iter();
        lights.extend(markers.filter_map(|marker| Light::of(layout, marker)));
        let darkness = self.tiles.theme.darkness;
        let map = scene::light_map(layout, camera.cells, &lights, darkness, LIGHT_SAMPLES);
        let texture = upload(self.creator, &map, BlendMode::MOD)?;
        let corner = camera.of_cell(camera.cells.origin());
        let place = Rect::new(
            corner.x,
            corner.y,
            (camera.cells.width() * camera.cell_px) as u32,
            (camera.cells.height() * camera.cell_px) as u32,
        );
        canvas.copy(&texture, None, place).map_err(sdl_error)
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
                let texture = upload(self.creator, &plate.picture(self.density), BlendMode::BLEND)?;
                self.plates.push((plate, texture));
            }
        }
        let margin = HUD_MARGIN * self.density as i32;
        let along = |view: u32, own: u32, anchor: i32| {
            let spare = view as i32 - own as i32 - 2 * margin;
            margin + spare * anchor / 100
        };
        for (plate, texture) in &self.plates {
            let size = texture.query();
            let x = along(width, size.width, plate.anchor.0);
            let y = along(height, size.height, plate.anchor.1);
            let place = Rect::new(x, y, size.width, size.height);
            canvas.copy(texture, None, place).map_err(sdl_error)?;
        }
        Ok(())
    }
}

fn window_in_play(game: &Game, layout: &Layout, area: Area, theme: &Theme) -> Window {
    let decorator = Decorator::of(&game.snapshot);
    Window::with_doors(layout, decorator, area, theme, |door| {
        game.open[door.index()]
    })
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
