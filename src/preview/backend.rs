//! What a host gives to play: a picture in memory to draw on, and its game controllers.

use std::sync::Arc;

use super::session::Session;
use super::viewport::Viewport;
use hedgerow_art::theme::Theme;
use hedgerow_core::grid::Side;
use hedgerow_core::store::Error;

pub trait Backend {
    fn screen(&self, size: (u32, u32), theme: &Arc<Theme>) -> Result<Box<dyn Screen>, Error>;

    fn controllers(&self) -> Option<Box<dyn Controllers>>;
}

/// A picture that a game is drawn into, under one theme.
pub trait Screen {
    fn size(&self) -> (u32, u32);

    fn draw(&mut self, session: &Session) -> Result<Viewport, Error>;

    /// Covers the frame with the kept background alone.
    #[cfg(test)]
    fn draw_background(&mut self, session: &Session, camera: Viewport);

    /// The last frame in row order, in the form that `canvas::packed` gives.
    fn frame(&self) -> &[[u8; 4]];
}

impl dyn Screen {
    /// The last frame in row order, each pixel made from its red, green and blue.
    pub fn pixels<P>(&self, pixel: impl Fn(u8, u8, u8) -> P) -> Vec<P> {
        let convert = |bytes: &[u8; 4]| {
            let [_, red, green, blue] = u32::from_ne_bytes(*bytes).to_be_bytes();
            pixel(red, green, blue)
        };
        self.frame().iter().map(convert).collect()
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn picture(&self) -> hedgerow_art::theme::Picture {
        let (width, height) = self.size();
        hedgerow_art::theme::Picture {
            width,
            height,
            pixels: self.pixels(|red, green, blue| [red, green, blue, 255]),
        }
    }
}

pub trait Controllers {
    /// Shows each controller that is attached now.
    fn read(&mut self, each: &mut dyn FnMut(&dyn Pad));
}

pub trait Pad {
    fn is_down(&self, button: Button) -> bool;

    /// How far the left stick leans to the right and down.
    fn stick(&self) -> (i16, i16);
}

/// The buttons that play uses, as an Xbox controller names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Cross(Side),
    A,
    Y,
    Start,
    Back,
}
