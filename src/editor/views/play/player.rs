//! A game in a part of a window. The host's backend draws it into memory, and egui shows the pixels.

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, Event, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2};

use crate::editor::widgets::WHOLE;
use crate::preview::{Backend, Control, Pads, Screen, Session};
use hedgerow_art::theme::Theme;
use hedgerow_core::store::Error;

/// The backend draws at most about this many pixels. A larger view enlarges them by a whole factor.
const MOST_PIXELS: f32 = 1920.0 * 1100.0;

pub struct Player {
    pub session: Session,
    backend: &'static dyn Backend,
    /// The screen is kept with the theme that it draws.
    screen: Option<(Box<dyn Screen>, Arc<Theme>)>,
    texture: Option<TextureHandle>,
    pads: Pads,
}

impl Player {
    pub fn new(backend: &'static dyn Backend, session: Session) -> Self {
        Self {
            session,
            backend,
            screen: None,
            texture: None,
            pads: Pads::of(backend),
        }
    }

    /// Plays a frame. Returns the control that is for the host to act on.
    pub fn ui(&mut self, ui: &mut Ui, theme: &Arc<Theme>, has_keys: bool) -> Option<Control> {
        let for_host = self.follow_controls(ui, has_keys);
        if for_host == Some(Control::CopyMoves) {
            ui.ctx().copy_text(self.session.game.moves.clone());
        }
        if has_keys {
            let seconds = ui.input(|input| input.stable_dt).min(0.1);
            self.session.advance(seconds);
            ui.ctx().request_repaint();
        }
        if let Err(error) = self.screen_ui(ui, theme) {
            ui.label(error.to_string());
        }
        if for_host.is_none() && self.session.asks_for_next_floor() {
            return Some(Control::NextFloor);
        }
        for_host
    }

    /// Lets go of the keys and frees the picture.
    pub(super) fn rest(&mut self) {
        self.session.release_all();
        self.screen = None;
        self.texture = None;
    }

    fn follow_controls(&mut self, ui: &Ui, has_keys: bool) -> Option<Control> {
        let mut changes = self.pads.poll();
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key {
                    key,
                    pressed,
                    repeat: false,
                    modifiers,
                    ..
                } if !(pressed && (modifiers.command || modifiers.alt)) => {
                    if let Some(control) = Control::of_key(key.name()) {
                        changes.push((control, pressed));
                    }
                }
                Event::WindowFocused(false) => self.session.release_all(),
                _ => {}
            }
        }
        let mut for_host = None;
        for (control, is_down) in changes {
            if has_keys || !is_down {
                for_host = self.session.press(control, is_down).or(for_host);
            }
        }
        for_host
    }

    fn screen_ui(&mut self, ui: &mut Ui, theme: &Arc<Theme>) -> Result<(), Error> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        let pixels_per_point = ui.pixels_per_point();
        let pixels = response.rect.size() * pixels_per_point;
        let factor = enlargement(ui, pixels);
        let drawn = (pixels / factor).ceil().max(Vec2::splat(1.0));
        let image = self.draw(drawn.x as u32, drawn.y as u32, theme)?;

        let texture = match self.texture.take() {
            Some(mut texture) => {
                texture.set(image, TextureOptions::NEAREST);
                texture
            }
            None => ui
                .ctx()
                .load_texture("play", image, TextureOptions::NEAREST),
        };
        let corner = response.rect.min.round_to_pixels(pixels_per_point);
        let rect = Rect::from_min_size(corner, drawn * factor / pixels_per_point);
        painter.image(texture.id(), rect, WHOLE, Color32::WHITE);
        self.texture = Some(texture);
        Ok(())
    }

    fn draw(&mut self, width: u32, height: u32, theme: &Arc<Theme>) -> Result<ColorImage, Error> {
        let screen = match self.screen.take() {
            Some((screen, drawn))
                if screen.size() == (width, height) && Arc::ptr_eq(&drawn, theme) =>
            {
                screen
            }
            _ => self.backend.screen((width, height), theme)?,
        };
        let (screen, _) = self.screen.insert((screen, theme.clone()));
        screen.draw(&self.session)?;
        let size = [width as usize, height as usize];
        Ok(ColorImage::new(size, screen.pixels(Color32::from_rgb)))
    }
}

/// How many of the window's pixels, each way, show one that the backend has drawn.
fn enlargement(ui: &Ui, pixels: Vec2) -> f32 {
    let for_count = (pixels.x * pixels.y / MOST_PIXELS).sqrt();
    let for_side = pixels.max_elem() / ui.input(|input| input.max_texture_side) as f32;
    let for_display = ui.pixels_per_point().round();
    for_count.max(for_side).ceil().max(for_display).max(1.0)
}
