//! Plays a game on a screen: through SDL2 on a desktop, and without it in a browser.
//!
//! A [`Session`] turns keys and time into turns of a game. One painter draws it on a canvas, which only has to copy
//! pictures. The host chooses a [`Backend`], which gives the editor a [`Screen`] in memory and the game controllers.

mod backend;
mod canvas;
#[cfg_attr(
    target_family = "wasm",
    expect(dead_code, reason = "only `hedgerow play` goes on to other seeds")
)]
mod floors;
mod hud;
mod pads;
mod painter;
#[cfg(not(target_family = "wasm"))]
mod sdl;
mod session;
#[cfg(any(test, target_family = "wasm"))]
mod software;
mod viewport;
#[cfg(feature = "internals")]
mod walk;

pub use backend::{Backend, Screen};
pub use floors::{Floor, as_exported};
pub use pads::Pads;
#[cfg(not(target_family = "wasm"))]
pub use sdl::{NoWindow, Sdl2, WINDOW_SIZE, play_in_window};
pub use session::{Control, Session};
#[cfg(any(test, target_family = "wasm"))]
pub use software::Software;
#[cfg(feature = "internals")]
pub use walk::PreviewProbe;

#[cfg(test)]
mod tests;
