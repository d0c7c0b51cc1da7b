//! The little that the painter asks of whatever it draws on.

use hedgerow_art::theme::Picture;
use hedgerow_core::grid::Area;
use hedgerow_core::store::Error;

/// How a texture's pixels meet those under them.
#[derive(Clone, Copy)]
pub enum Blend {
    Replace,
    /// The texture covers what is below as far as its alpha says.
    Over,
    Multiply,
}

/// A canvas measures its areas in pixels.
pub trait Canvas {
    type Texture;

    fn upload(&mut self, picture: &Picture, blend: Blend) -> Result<Self::Texture, Error>;

    /// Stretches a texture over a place, with no smoothing.
    fn copy(&mut self, texture: &Self::Texture, place: Area) -> Result<(), Error>;

    /// Until the next call, nothing is drawn outside this area.
    fn clip(&mut self, area: Option<Area>);
}

/// Each pixel as the bytes of the number `0xAARRGGBB`, which is the form that SDL2's software renderer blends fastest.
pub fn packed(picture: &Picture) -> Vec<[u8; 4]> {
    let argb = |&[red, green, blue, alpha]: &[u8; 4]| {
        u32::from_be_bytes([alpha, red, green, blue]).to_ne_bytes()
    };
    picture.pixels.iter().map(argb).collect()
}
