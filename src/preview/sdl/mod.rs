//! Play through SDL2: in a window of its own, or on a surface whose pixels the editor and screenshots take.

mod canvas;
mod pads;
mod surface;
mod window;

#[cfg(test)]
pub(super) use canvas::SdlCanvas;
pub use surface::Sdl2;
#[cfg(test)]
pub(super) use window::density;
pub use window::{NoWindow, WINDOW_SIZE, play_in_window};
