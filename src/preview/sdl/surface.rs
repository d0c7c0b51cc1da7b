//! SDL2's software renderer, which needs no display.

use std::sync::Arc;

use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{Canvas, Texture, TextureCreator};
use sdl2::surface::{Surface, SurfaceContext};

use super::canvas::{SdlCanvas, sdl_error};
use super::pads::SdlControllers;
use crate::preview::backend::{Backend, Controllers, Screen};
use crate::preview::painter::Painter;
use crate::preview::session::Session;
use crate::preview::viewport::Viewport;
use hedgerow_art::theme::Theme;
use hedgerow_core::store::Error;

type SurfacePainter<'t> = Painter<Texture<'t>>;

self_cell::self_cell!(
    struct Textures {
        owner: TextureCreator<SurfaceContext<'static>>,
        #[not_covariant]
        dependent: SurfacePainter,
    }
);

/// The desktop's backend.
pub struct Sdl2;

impl Backend for Sdl2 {
    fn screen(&self, size: (u32, u32), theme: &Arc<Theme>) -> Result<Box<dyn Screen>, Error> {
        let canvas = Surface::new(size.0, size.1, PixelFormatEnum::RGB888)
            .and_then(Surface::into_canvas)
            .map_err(sdl_error)?;
        let textures = Textures::new(canvas.texture_creator(), |_| Painter::new(theme, 1));
        Ok(Box::new(SurfaceScreen { textures, canvas }))
    }

    fn controllers(&self) -> Option<Box<dyn Controllers>> {
        Some(Box::new(SdlControllers::new()?))
    }
}

struct SurfaceScreen {
    textures: Textures,
    canvas: Canvas<Surface<'static>>,
}

impl Screen for SurfaceScreen {
    fn size(&self) -> (u32, u32) {
        self.canvas.surface().size()
    }

    fn draw(&mut self, session: &Session) -> Result<Viewport, Error> {
        let size = self.size();
        let camera = self.textures.with_dependent_mut(|creator, painter| {
            painter.draw(&mut SdlCanvas(&mut self.canvas, creator), session, size)
        })?;
        self.canvas.present();
        Ok(camera)
    }

    #[cfg(test)]
    fn draw_background(&mut self, session: &Session, camera: Viewport) {
        self.textures
            .with_dependent_mut(|creator, painter| {
                let canvas = &mut SdlCanvas(&mut self.canvas, creator);
                painter.draw_background(canvas, &session.game, camera)
            })
            .unwrap();
        self.canvas.present();
    }

    fn frame(&self) -> &[[u8; 4]] {
        let bytes = self.canvas.surface().without_lock();
        bytes
            .expect("only a compressed surface needs a lock")
            .as_chunks()
            .0
    }
}
