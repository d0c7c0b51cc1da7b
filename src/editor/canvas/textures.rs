//! The pictures that the map is drawn with: the art, tints over it, and sprites.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{
    Color32, ColorImage, Context, Painter, Rect, TextureFilter, TextureHandle, TextureOptions,
};

use super::Pen;
use crate::editor::widgets::{self, WHOLE};
use crate::grid::{Area, Cell};
use crate::live::{Chunks, Subject};
use crate::theme::{Sprite, Theme};

/// Pixels stay square when enlarged, and are averaged when shrunk.
pub const CRISP: TextureOptions = TextureOptions {
    minification: TextureFilter::Linear,
    ..TextureOptions::NEAREST
};

/// Puts a picture into a texture, or into a new one.
pub fn upload(ctx: &Context, old: Option<TextureHandle>, image: ColorImage) -> TextureHandle {
    let Some(mut texture) = old else {
        return ctx.load_texture("map", image, CRISP);
    };
    texture.set(image, CRISP);
    texture
}

#[derive(Default)]
pub struct Art(Chunks<TextureHandle>);

impl Art {
    /// What does not fit into this frame's time is drawn in the next, beginning around `focus`.
    pub fn paint(&mut self, pen: &Pen, subject: &Subject, focus: Cell) {
        // A small map is never seen half drawn, and a large one never holds up a frame.
        let budget = Duration::from_millis(if subject.paint.size().cells() <= 1 << 14 {
            100
        } else {
            4
        });
        let (lens, ctx) = (&pen.lens, pen.painter.ctx());
        let view = (lens.view(), lens.cell * lens.pixels_per_point);
        let send = |picture, old| upload(ctx, old, widgets::image(&picture));
        for chunk in self
            .0
            .update(subject, view, focus, Some(Instant::now() + budget), send)
        {
            pen.painter.image(
                chunk.texture.id(),
                lens.screen_from_area(chunk.area),
                WHOLE,
                Color32::WHITE,
            );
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

    pub fn paint(&mut self, pen: &Pen, colour: impl Fn(Cell) -> Color32) {
        self.paint_parts(pen, 1, |cell, _| colour(cell));
    }

    /// With `parts` colours each way in a cell, asked for by their place in row order.
    pub fn paint_parts(&mut self, pen: &Pen, parts: i32, colour: impl Fn(Cell, usize) -> Color32) {
        let view = pen.lens.view();
        if view.is_empty() {
            return;
        }
        let crowding = (view.size().cells() as f32 / Self::MOST_SAMPLES).sqrt() * parts as f32;
        let longest = (view.width().max(view.height()) * parts) as f32 / 2000.0;
        let step = crowding.max(longest).ceil().max(1.0) as i32;
        let parts = if step > 1 { 1 } else { parts };
        let (first, last) = (
            Cell::new(view.left / step, view.top / step),
            Cell::new((view.right - 1) / step, (view.bottom - 1) / step),
        );
        let samples = Area::spanning(first, last);
        let image = Area::sized(
            Cell::default(),
            samples.width() * parts,
            samples.height() * parts,
        );
        let sample = |Cell { x, y }| {
            colour(
                Cell::new((first.x + x / parts) * step, (first.y + y / parts) * step),
                (y % parts * parts + x % parts) as usize,
            )
        };
        let image = ColorImage::new(
            [image.width() as usize, image.height() as usize],
            image.cells().map(sample).collect(),
        );
        let texture = self
            .0
            .insert(upload(pen.painter.ctx(), self.0.clone(), image));
        let covered = Area::sized(
            Cell::new(first.x * step, first.y * step),
            samples.width() * step,
            samples.height() * step,
        );
        let painter = pen.painter.with_clip_rect(pen.lens.screen_from_area(view));
        painter.image(
            texture.id(),
            pen.lens.screen_from_area(covered),
            WHOLE,
            Color32::WHITE,
        );
    }
}

/// Single sprites of the theme in use.
#[derive(Default)]
pub struct Sprites {
    theme: Option<Arc<Theme>>,
    textures: BTreeMap<Sprite, TextureHandle>,
}

impl Sprites {
    pub fn follow(&mut self, theme: &Arc<Theme>) {
        if !self
            .theme
            .as_ref()
            .is_some_and(|own| Arc::ptr_eq(own, theme))
        {
            *self = Self {
                theme: Some(theme.clone()),
                textures: BTreeMap::new(),
            };
        }
    }

    pub fn paint(&mut self, painter: &Painter, sprite: Sprite, rect: Rect, tint: Color32) {
        let Some(theme) = &self.theme else { return };
        let load = || {
            upload(
                painter.ctx(),
                None,
                widgets::image(theme.picture(sprite, 0)),
            )
        };
        painter.image(
            self.textures.entry(sprite).or_insert_with(load).id(),
            rect,
            WHOLE,
            tint,
        );
    }
}
