//! The scene on a canvas, which is the same code for a window, a surface and a browser.
//!
//! The background changes in play only when a secret passage is found, or a door that is a tile opens. So it is composed
//! in chunks, as are the tiles overhead, and those are kept while they are near the view. All
//! else is drawn on every frame, a sprite at a time, and the whole is then multiplied by the light.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::canvas::{Blend, Canvas};
use super::hud::{self, Plate};
use super::session::Session;
use super::viewport::{CHUNK_CELLS, Viewport, pixel};
use hedgerow_art::scene::{self, Layer, Light, Look, MarkerArt, Motion, Tiles, Window};
use hedgerow_art::theme::Theme;
use hedgerow_art::tiling::Decorator;
use hedgerow_core::game::Game;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::layout::{Layout, Node};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::Error;

/// Chunks further than this from the view are dropped.
const KEPT_CHUNKS: i32 = 3;
const HUD_MARGIN: i32 = 10;
/// The pixels of the light each way in a cell.
const LIGHT_SAMPLES: u32 = 10;

/// Keeps the textures of one canvas.
pub struct Painter<T> {
    tiles: Tiles,
    /// How many of the screen's pixels, each way, are as large as one pixel of an ordinary screen.
    pub density: u32,
    /// The level that the chunks are of.
    snapshot: Option<Arc<Snapshot>>,
    /// The player has not found these rooms and halls. If there are any, `walled_up` is the layout without them.
    hidden: Vec<Node>,
    walled_up: Option<Arc<Layout>>,
    /// Which doors were open in the last frame, if the theme draws doors in the background.
    open: Vec<bool>,
    /// Counts the changes in play that can show in a chunk.
    changes: u64,
    /// The background and what is overhead, composed once and kept.
    chunks: FxHashMap<(Layer, Cell), Chunk<T>>,
    looks: FxHashMap<Look, T>,
    /// Each plate is kept with its texture and its size in pixels.
    plates: Vec<(Plate, T, Size)>,
}

struct Chunk<T> {
    /// What it shows. After a change it is composed again only if its window has changed too.
    window: Window,
    /// The count of changes at which that window was last right.
    checked: u64,
    /// None if there is nothing in it.
    texture: Option<T>,
}

impl<T> Painter<T> {
    pub fn new(theme: &Arc<Theme>, density: u32) -> Self {
        // Small art is enlarged by a whole factor, and very large art is reduced, so that the view shows a useful area.
        let factor = 32_u32.div_ceil(theme.cell_px);
        let cell_px = (theme.cell_px * factor).min(64) * density;
        Self {
            tiles: Tiles::new(theme.resized(cell_px)),
            density,
            snapshot: None,
            hidden: Vec::new(),
            walled_up: None,
            open: Vec::new(),
            changes: 0,
            chunks: FxHashMap::default(),
            looks: FxHashMap::default(),
            plates: Vec::new(),
        }
    }

    pub fn draw(
        &mut self,
        canvas: &mut impl Canvas<Texture = T>,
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

    /// Drops the chunks of another level, and notes whether a door has opened or the player has found more of this one.
    fn follow(&mut self, game: &Game) {
        if self.tiles.theme.rules.is_some() && self.open != game.open {
            self.open = game.open.clone();
            self.changes += 1;
        }
        let hidden = game.hidden_nodes();
        let is_same_level = self
            .snapshot
            .as_ref()
            .is_some_and(|old| Arc::ptr_eq(old, &game.snapshot));
        if is_same_level && hidden == self.hidden {
            return;
        }
        if !is_same_level {
            self.chunks.clear();
        }
        self.changes += 1;
        self.snapshot = Some(game.snapshot.clone());
        self.walled_up = (!hidden.is_empty()).then(|| game.layout().with_wall_for(&hidden).into());
        self.hidden = hidden;
    }

    pub fn draw_background(
        &mut self,
        canvas: &mut impl Canvas<Texture = T>,
        game: &Game,
        camera: Viewport,
    ) -> Result<(), Error> {
        self.follow(game);
        self.draw_chunks(canvas, game, camera, Layer::Background)
    }

    fn draw_chunks(
        &mut self,
        canvas: &mut impl Canvas<Texture = T>,
        game: &Game,
        camera: Viewport,
        layer: Layer,
    ) -> Result<(), Error> {
        let in_view = camera.chunks();
        let near = in_view.grown(KEPT_CHUNKS);
        self.chunks.retain(|&(_, chunk), _| near.contains(chunk));
        for chunk in in_view.cells() {
            let corner = Cell::new(chunk.x * CHUNK_CELLS, chunk.y * CHUNK_CELLS);
            let kept = self.chunks.remove(&(layer, chunk));
            let current = match kept {
                Some(kept) if kept.checked == self.changes => kept,
                kept => self.compose(canvas, game, layer, corner, kept)?,
            };
            if let Some(texture) = &current.texture {
                canvas.copy(texture, camera.of_square(corner, CHUNK_CELLS))?;
            }
            self.chunks.insert((layer, chunk), current);
        }
        Ok(())
    }

    /// The chunk at a corner as it is now, with the texture of the old one if that still holds.
    fn compose(
        &mut self,
        canvas: &mut impl Canvas<Texture = T>,
        game: &Game,
        layer: Layer,
        corner: Cell,
        old: Option<Chunk<T>>,
    ) -> Result<Chunk<T>, Error> {
        let layout = self.walled_up.as_deref().unwrap_or(game.layout());
        let area = Area::sized(corner, CHUNK_CELLS, CHUNK_CELLS);
        let window = window_in_play(game, layout, area, &self.tiles.theme);
        let texture = match old {
            Some(old) if old.window == window => old.texture,
            _ => {
                let px = self.tiles.theme.quarter_px();
                let picture = self.tiles.render(&window, &[layer], px);
                let blend = match layer {
                    Layer::Background => Blend::Replace,
                    _ => Blend::Over,
                };
                let shows = picture.pixels.iter().any(|pixel| pixel[3] != 0);
                shows.then(|| canvas.upload(&picture, blend)).transpose()?
            }
        };
        Ok(Chunk {
            window,
            checked: self.changes,
            texture,
        })
    }

    fn draw_foreground(
        &mut self,
        canvas: &mut impl Canvas<Texture = T>,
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
            canvas.clip(actor.clip.map(|cell| camera.of_cell(cell)));
            self.draw_sprite(canvas, drawing, camera, (x, y))?;
        }
        canvas.clip(None);
        Ok(())
    }

    fn draw_sprite(
        &mut self,
        canvas: &mut impl Canvas<Texture = T>,
        drawing: usize,
        camera: Viewport,
        (x, y): (i32, i32),
    ) -> Result<(), Error> {
        let side = self.tiles.theme.drawings[drawing].width;
        self.draw_look(canvas, Look::Drawing(drawing), camera.square(x, y, side))
    }

    fn draw_look(
        &mut self,
        canvas: &mut impl Canvas<Texture = T>,
        look: Look,
        place: Area,
    ) -> Result<(), Error> {
        let texture = match self.looks.entry(look) {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(slot) => {
                let picture = slot.key().picture(&self.tiles.theme);
                let picture = picture.shrunk(place.width() as u32, place.height() as u32);
                slot.insert(canvas.upload(&picture, Blend::Over)?)
            }
        };
        canvas.copy(texture, place)
    }

    fn draw_markers(
        &mut self,
        canvas: &mut impl Canvas<Texture = T>,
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
            let px = |cells| pixel(cells, camera.cell_px);
            let corner = camera.of_cell(marker.cell).origin();
            let corner = corner.moved(px(art.offset.0), px(art.offset.1));
            let place = Area::sized(corner, px(art.size.0).max(1), px(art.size.1).max(1));
            self.draw_look(canvas, art.look, place)?;
        }
        Ok(())
    }

    fn draw_light(
        &mut self,
        canvas: &mut impl Canvas<Texture = T>,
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
        let texture = canvas.upload(&map, Blend::Multiply)?;
        let place = Area::sized(
            camera.of_cell(camera.cells.origin()).origin(),
            camera.cells.width() * camera.cell_px,
            camera.cells.height() * camera.cell_px,
        );
        canvas.copy(&texture, place)
    }

    fn draw_hud(
        &mut self,
        canvas: &mut impl Canvas<Texture = T>,
        plates: Vec<Plate>,
        (width, height): (u32, u32),
    ) -> Result<(), Error> {
        self.plates.retain(|(plate, ..)| plates.contains(plate));
        for plate in plates {
            if self.plates.iter().all(|(kept, ..)| *kept != plate) {
                let picture = plate.picture(self.density);
                let size = Size::new(picture.width as i32, picture.height as i32);
                let texture = canvas.upload(&picture, Blend::Over)?;
                self.plates.push((plate, texture, size));
            }
        }
        let margin = HUD_MARGIN * self.density as i32;
        let along = |view: u32, own: i32, anchor: i32| {
            let spare = view as i32 - own - 2 * margin;
            margin + spare * anchor / 100
        };
        for (plate, texture, size) in &self.plates {
            let x = along(width, size.width, plate.anchor.0);
            let y = along(height, size.height, plate.anchor.1);
            let place = Area::sized(Cell::new(x, y), size.width, size.height);
            canvas.copy(texture, place)?;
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
