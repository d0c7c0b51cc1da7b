//! SDL2's renderer as the painter's canvas.

use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect;
use sdl2::render::{self, BlendMode, RenderTarget, Texture, TextureCreator};

use crate::preview::canvas::{Blend, Canvas, packed};
use hedgerow_art::theme::Picture;
use hedgerow_core::grid::Area;
use hedgerow_core::store::Error;

pub struct SdlCanvas<'c, 't, R: RenderTarget>(
    pub &'c mut render::Canvas<R>,
    pub &'t TextureCreator<R::Context>,
);

impl<'t, R: RenderTarget> Canvas for SdlCanvas<'_, 't, R> {
    type Texture = Texture<'t>;

    fn upload(&mut self, picture: &Picture, blend: Blend) -> Result<Texture<'t>, Error> {
        let mut texture = self
            .1
            .create_texture_static(PixelFormatEnum::ARGB8888, picture.width, picture.height)
            .map_err(sdl_error)?;
        texture
            .update(
                None,
                packed(picture).as_flattened(),
                picture.width as usize * 4,
            )
            .map_err(sdl_error)?;
        texture.set_blend_mode(match blend {
            Blend::Replace => BlendMode::NONE,
            Blend::Over => BlendMode::BLEND,
            Blend::Multiply => BlendMode::MOD,
        });
        Ok(texture)
    }

    fn copy(&mut self, texture: &Texture<'t>, place: Area) -> Result<(), Error> {
        self.0.copy(texture, None, rect(place)).map_err(sdl_error)
    }

    fn clip(&mut self, area: Option<Area>) {
        self.0.set_clip_rect(area.map(rect));
    }
}

fn rect(area: Area) -> Rect {
    Rect::new(
        area.left,
        area.top,
        area.width() as u32,
        area.height() as u32,
    )
}

pub fn sdl_error(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("SDL2 failed: {cause}"))
}
