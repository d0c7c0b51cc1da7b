//! Play without SDL2: a canvas that is only pixels in memory.

use std::sync::Arc;

use super::backend::{Backend, Controllers, Screen};
use super::canvas::{Blend, Canvas, packed};
use super::painter::Painter;
use super::session::Session;
use super::viewport::Viewport;
use hedgerow_art::theme::{Picture, Theme};
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::store::Error;

/// The backend that needs nothing of its host. It knows no game controllers.
pub struct Software;

impl Backend for Software {
    fn screen(&self, size: (u32, u32), theme: &Arc<Theme>) -> Result<Box<dyn Screen>, Error> {
        Ok(Box::new(SoftwareScreen {
            painter: Painter::new(theme, 1),
            canvas: Pixels::new(size),
        }))
    }

    fn controllers(&self) -> Option<Box<dyn Controllers>> {
        None
    }
}

struct SoftwareScreen {
    painter: Painter<Texture>,
    canvas: Pixels,
}

impl Screen for SoftwareScreen {
    fn size(&self) -> (u32, u32) {
        let whole = self.canvas.whole;
        (whole.width() as u32, whole.height() as u32)
    }

    fn draw(&mut self, session: &Session) -> Result<Viewport, Error> {
        let size = self.size();
        self.painter.draw(&mut self.canvas, session, size)
    }

    #[cfg(test)]
    fn draw_background(&mut self, session: &Session, camera: Viewport) {
        self.painter
            .draw_background(&mut self.canvas, &session.game, camera)
            .unwrap();
    }

    fn frame(&self) -> &[[u8; 4]] {
        &self.canvas.pixels
    }
}

pub struct Pixels {
    whole: Area,
    clip: Area,
    pub pixels: Vec<[u8; 4]>,
}

pub struct Texture {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 4]>,
    blend: Blend,
}

impl Pixels {
    pub fn new((width, height): (u32, u32)) -> Self {
        let size = Size::new(width as i32, height as i32);
        Self {
            whole: size.area(),
            clip: size.area(),
            pixels: vec![[0; 4]; size.cells()],
        }
    }
}

impl Canvas for Pixels {
    type Texture = Texture;

    fn upload(&mut self, picture: &Picture, blend: Blend) -> Result<Texture, Error> {
        Ok(Texture {
            width: picture.width,
            height: picture.height,
            pixels: packed(picture),
            blend,
        })
    }

    fn copy(&mut self, texture: &Texture, place: Area) -> Result<(), Error> {
        let shown = place.intersection(self.clip);
        if shown.is_empty() {
            return Ok(());
        }
        let source_column = sampler(texture.width, place.width());
        let source_row = sampler(texture.height, place.height());
        let columns = (shown.left - place.left)..(shown.right - place.left);
        let is_stretched = texture.width != place.width() as u32;
        let mut stretched = Vec::new();
        let mut stretched_row = None;
        for y in shown.rows() {
            let row = source_row(y - place.top);
            let line = &texture.pixels[row * texture.width as usize..];
            if is_stretched && stretched_row.replace(row) != Some(row) {
                stretched.clear();
                stretched.extend(columns.clone().map(|x| line[source_column(x)]));
            }
            let top = if is_stretched {
                &stretched
            } else {
                &line[columns.start as usize..columns.end as usize]
            };
            let start = self.whole.position(Cell::new(shown.left, y));
            blend_row(texture.blend, top, &mut self.pixels[start..][..top.len()]);
        }
        Ok(())
    }

    fn clip(&mut self, area: Option<Area>) {
        self.clip = area.map_or(self.whole, |area| area.intersection(self.whole));
    }
}

/// Gives the texture's pixel that lies under the middle of each pixel of a place, along one side. It rounds its step to
/// 16 binary places as SDL2 does, so that both choose the same pixels.
fn sampler(texture_px: u32, place_px: i32) -> impl Fn(i32) -> usize {
    let step = (u64::from(texture_px) << 16) / place_px as u64;
    move |at| ((step / 2 + at as u64 * step) >> 16) as usize
}

fn blend_row(blend: Blend, top: &[[u8; 4]], under: &mut [[u8; 4]]) {
    match blend {
        Blend::Replace => under.copy_from_slice(top),
        Blend::Over => {
            for (top, under) in top.iter().zip(under) {
                *under = over(*top, *under);
            }
        }
        Blend::Multiply => {
            for (top, under) in top.as_flattened().iter().zip(under.as_flattened_mut()) {
                *under = (u16::from(*top) * u16::from(*under) / 255) as u8;
            }
        }
    }
}

fn over(top: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    match u32::from_ne_bytes(top) >> 24 {
        0 => under,
        255 => top,
        alpha => std::array::from_fn(|channel| {
            let sum = u32::from(top[channel]) * alpha + u32::from(under[channel]) * (255 - alpha);
            (sum / 255) as u8
        }),
    }
}
