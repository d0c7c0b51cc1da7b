//! The pictures that a map is drawn with: the art, tints over it, and sprites.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, Vec2};
use rustc_hash::FxHashMap;

use super::{Pen, WHOLE, image, upload};
use hedgerow_art::scene::{Look, MarkerArt, ground_swatch};
use hedgerow_art::theme::{Sprite, Theme};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::PlacedMarker;
use hedgerow_core::level::{Colour, Ground, MarkerKind, MarkerType, Text};
use hedgerow_document::live::{Chunks, Subject, Workers};

/// The map in its theme, kept in chunks.
#[derive(Default)]
pub struct Art(Chunks<TextureHandle>);

impl Art {
    /// What does not fit into this frame's time is drawn in the next, beginning around `focus`.
    pub fn paint(&mut self, pen: &Pen, workers: &Workers, subject: &Subject, focus: Cell) {
        // A small map is never seen half drawn, and a large one never holds up a frame.
        let is_small = subject.paint.size().cells() <= 1 << 14;
        let is_late = workers.deadline(Duration::from_millis(if is_small { 100 } else { 4 }));
        let ctx = pen.painter.ctx();
        let view = (pen.lens.view(), pen.lens.cell * pen.lens.pixels_per_point);
        let send = |picture, old| upload(ctx, old, image(&picture));
        for chunk in self.0.update(subject, view, focus, is_late, send) {
            let rect = pen.lens.screen_from_area(chunk.area);
            pen.painter
                .image(chunk.texture.id(), rect, WHOLE, Color32::WHITE);
        }
        if self.0.is_behind() {
            ctx.request_repaint();
        }
    }
}

/// A colour for each cell in view. From afar, a cell stands for those around it.
#[derive(Default)]
pub struct Tint(Option<TextureHandle>);

impl Tint {
    const MOST_SAMPLES: f32 = 90_000.0;
    const LONGEST_SIDE: f32 = 2000.0;

    pub fn paint(&mut self, pen: &Pen, colour: impl Fn(Cell) -> Color32) {
        self.paint_parts(pen, 1, |cell, _| colour(cell));
    }

    /// Paints `parts` colours each way in a cell, which are asked for by their place in row order.
    pub fn paint_parts(&mut self, pen: &Pen, parts: i32, colour: impl Fn(Cell, usize) -> Color32) {
        let view = pen.lens.view();
        if view.is_empty() {
            return;
        }
        let step = Self::cells_per_sample(view, parts);
        let parts = if step > 1 { 1 } else { parts };
        let first = Cell::new(view.left / step, view.top / step);
        let last = Cell::new((view.right - 1) / step, (view.bottom - 1) / step);
        let samples = Area::spanning(first, last);
        let corner = Cell::new(first.x * step, first.y * step);

        let width = samples.width() * parts;
        let height = samples.height() * parts;
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            for x in 0..width {
                let cell = Cell::new(corner.x + x / parts * step, corner.y + y / parts * step);
                let part = y % parts * parts + x % parts;
                pixels.push(colour(cell, part as usize));
            }
        }
        let image = ColorImage::new([width as usize, height as usize], pixels);
        let texture = upload(pen.painter.ctx(), self.0.take(), image);

        let covered = Area::sized(corner, samples.width() * step, samples.height() * step);
        let rect = pen.lens.screen_from_area(covered);
        let painter = pen.painter.with_clip_rect(pen.lens.screen_from_area(view));
        painter.image(texture.id(), rect, WHOLE, Color32::WHITE);
        self.0 = Some(texture);
    }

    fn cells_per_sample(view: Area, parts: i32) -> i32 {
        let for_count = (view.size().cells() as f32 / Self::MOST_SAMPLES).sqrt() * parts as f32;
        let for_side = (view.width().max(view.height()) * parts) as f32 / Self::LONGEST_SIDE;
        for_count.max(for_side).ceil().max(1.0) as i32
    }
}

/// Single sprites of the theme in use. Each becomes a texture when it is first painted.
#[derive(Default)]
pub struct Sprites {
    theme: Option<Arc<Theme>>,
    textures: RefCell<FxHashMap<Look, TextureHandle>>,
    /// Each swatch is kept under its ground's name and colour.
    swatches: RefCell<FxHashMap<(Text, Colour), TextureHandle>>,
}

impl Sprites {
    pub fn follow(&mut self, theme: &Arc<Theme>) {
        let is_same = self
            .theme
            .as_ref()
            .is_some_and(|own| Arc::ptr_eq(own, theme));
        if !is_same {
            self.theme = Some(theme.clone());
            self.textures.get_mut().clear();
            self.swatches.get_mut().clear();
        }
    }

    pub fn paint(&self, painter: &Painter, sprite: Sprite, rect: Rect, tint: Color32) {
        if let Some(theme) = &self.theme {
            self.paint_art(painter, &MarkerArt::of_sprite(theme, sprite, 0), rect, tint);
        }
    }

    pub fn paint_ground(&self, painter: &Painter, ground: &Ground, rect: Rect) {
        let Some(theme) = &self.theme else { return };
        let load = || upload(painter.ctx(), None, image(&ground_swatch(theme, ground)));
        let mut swatches = self.swatches.borrow_mut();
        let texture = swatches
            .entry((ground.name.clone(), ground.colour))
            .or_insert_with(load);
        painter.image(texture.id(), rect, WHOLE, Color32::WHITE);
    }

    /// `cell` is where the marker's own cell is on the screen.
    pub fn paint_marker(&self, painter: &Painter, marker: &PlacedMarker, cell: Rect) {
        if let Some(theme) = &self.theme {
            self.paint_art(
                painter,
                &MarkerArt::of(theme, marker, 0),
                cell,
                Color32::WHITE,
            );
        }
    }

    /// A marker that is not placed, with its type among `marker_types` if it has one.
    pub fn paint_kind(
        &self,
        painter: &Painter,
        kind: &MarkerKind,
        marker_types: &[Arc<MarkerType>],
        cell: Rect,
        tint: Color32,
    ) {
        let Some(theme) = &self.theme else { return };
        let marker_type = match kind {
            MarkerKind::Custom(name) => marker_types.iter().find(|own| own.name == *name),
            _ => None,
        };
        let art = MarkerArt::of_kind(theme, kind, marker_type.map(Arc::as_ref));
        self.paint_art(painter, &art, cell, tint);
    }

    pub fn paint_art(&self, painter: &Painter, art: &MarkerArt, cell: Rect, tint: Color32) {
        let Some(theme) = &self.theme else { return };
        let load = || {
            let most = painter.ctx().input(|input| input.max_texture_side) as u32;
            let picture = art.look.picture(theme).shrunk(most, most);
            upload(painter.ctx(), None, image(&picture))
        };
        let mut textures = self.textures.borrow_mut();
        let texture = textures.entry(art.look.clone()).or_insert_with(load);
        let corner = cell.min + Vec2::from(art.offset) * cell.size();
        let rect = Rect::from_min_size(corner, Vec2::from(art.size) * cell.size());
        painter.image(texture.id(), rect, WHOLE, tint);
    }
}
