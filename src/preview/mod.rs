//! Draws a game through SDL2, to a surface or a window.
//!
//! A [`Session`] turns keys and time into turns of a game, and knows no SDL2. One painter draws it, either on a
//! [`Screen`], whose pixels the editor and screenshots take, or in the window of [`play_in_window`].

mod floors;
mod hud;
mod pads;
mod painter;
mod session;
mod surface;
#[cfg(feature = "internals")]
mod walk;
mod window;

pub use floors::{Floor, as_exported, bake};
pub use pads::Pads;
pub use session::{Control, Session};
pub use surface::Screen;
#[cfg(feature = "internals")]
pub use walk::PreviewProbe;
pub use window::{NoWindow, play_in_window};

use hedgerow_core::store::Error;

/// The size of the play window when it opens, and of a screenshot.
pub const WINDOW_SIZE: (u32, u32) = (1280, 720);

fn sdl_error(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("SDL2 failed: {cause}"))
}

#[cfg(test)]
mod tests;
