//! SDL2's software renderer, which needs no display.

use std::sync::Arc;

use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{Canvas, TextureCreator};
use sdl2::surface::{Surface, SurfaceContext};

use super::painter::{Painter, Viewport};
use super::{Session, sdl_error};
use hedgerow_art::theme::{Picture, Theme};
use hedgerow_core::store::Error;

type SurfacePainter<'t> = Painter<'t, SurfaceContext<'static>>;

self_cell::self_cell!(
    struct Textures {
        owner: TextureCreator<SurfaceContext<'static>>,
        #[not_covariant]
        dependent: SurfacePainter,
    }
);

/// A picture that a game is drawn into.
pub struct Screen {
    pub size: (u32, u32),
    pub theme: Arc<Theme>,
    textures: Textures,
    canvas: Canvas<Surface<'static>>,
}

impl Screen {
    pub fn new(size: (u32, u32), theme: Arc<Theme>) -> Result<Self, Error> {
        let canvas = Surface::new(size.0, size.1, PixelFormatEnum::RGB888)
            .and_then(Surface::into_canvas)
            .map_err(sdl_error)?;
        let textures = Textures::new(canvas.texture_creator(), |creator| {
            Painter::new(creator, &theme, 1)
        });
        Ok(Self {
            size,
            theme,
            textures,
            canvas,
        })
    }

    pub fn draw(&mut self, session: &Session) -> Result<Viewport, Error> {
        let camera = self
            .textures
            .with_dependent_mut(|_, painter| painter.draw(&mut self.canvas, session, self.size))?;
        self.canvas.present();
        Ok(camera)
    }

    /// Covers the frame with the kept background alone.
    #[cfg(test)]
    pub fn draw_background(&mut self, session: &Session, camera: Viewport) {
        self.textures
            .with_dependent_mut(|_, painter| {
                painter.draw_background(&mut self.canvas, &session.game, camera)
            })
            .unwrap();
        self.canvas.present();
    }

    /// The last frame in row order, each pixel made from its red, green and blue.
    pub fn pixels<P>(&self, pixel: impl Fn(u8, u8, u8) -> P) -> Vec<P> {
        let convert = |bytes: &[u8; 4]| {
            let [_, red, green, blue] = u32::from_ne_bytes(*bytes).to_be_bytes();
            pixel(red, green, blue)
        };
        self.canvas
            .surface()
            .with_lock(|bytes| bytes.as_chunks().0.iter().map(convert).collect())
    }

    pub fn picture(&self) -> Picture {
        Picture {
            width: self.size.0,
            height: self.size.1,
            pixels: self.pixels(|red, green, blue| [red, green, blue, 255]),
        }
    }
}
