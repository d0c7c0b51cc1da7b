//! The Play view: the level is exported in memory, loaded again, and drawn by SDL2.

use std::sync::Arc;

use egui::{Color32, ColorImage, Event, Rect, Sense, TextureHandle, TextureOptions, Ui, vec2};

use super::{Editor, View, commands::Command, widgets};
use crate::analysis::Report;
use crate::baked::Baked;
use crate::formats::through_export;
use crate::grid::Cell;
use crate::level::Level;
use crate::live::{Latest, Live};
use crate::preview::{Control, Pads, Screen, Session};
use crate::store::Error;
use crate::theme::Theme;

/// SDL2 draws at most about this many pixels. A larger view enlarges them by a whole factor.
const MOST_PIXELS: f32 = 1920.0 * 1100.0;

/// A game in a part of a window.
pub struct Player {
    pub session: Session,
    screen: Option<(Screen, TextureHandle)>,
    pads: Option<Pads>,
}

impl Player {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            screen: None,
            pads: Pads::new(),
        }
    }

    /// Plays a frame. Returns the control that is for the host to act on.
    pub fn ui(&mut self, ui: &mut Ui, theme: &Arc<Theme>, has_keys: bool) -> Option<Control> {
        let mut presses = self.pads.as_mut().map(Pads::poll).unwrap_or_default();
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key {
                    key,
                    pressed,
                    repeat: false,
                    modifiers,
                    ..
                } if !(pressed && modifiers.command) => {
                    presses.extend(Control::of_key(key.name()).map(|control| (control, pressed)));
                }
                Event::WindowFocused(false) => self.session.release_all(),
                _ => {}
            }
        }
        let presses = presses.into_iter().filter(|&(_, down)| has_keys || !down);
        let asked = presses
            .filter_map(|(control, down)| self.session.press(control, down))
            .last();
        if asked == Some(Control::CopyMoves) {
            ui.ctx().copy_text(self.session.game.moves.clone());
        }
        if has_keys {
            self.session
                .advance(ui.input(|input| input.stable_dt).min(0.1));
            ui.ctx().request_repaint();
        }
        if let Err(error) = self.draw(ui, theme) {
            ui.label(error.to_string());
        }
        asked
    }

    fn draw(&mut self, ui: &mut Ui, theme: &Arc<Theme>) -> Result<(), Error> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        let pixels = response.rect.size() * ui.pixels_per_point();
        let longest = pixels.max_elem() / ui.input(|input| input.max_texture_side) as f32;
        let factor = (pixels.x * pixels.y / MOST_PIXELS)
            .sqrt()
            .max(longest)
            .ceil()
            .max(ui.pixels_per_point().round())
            .max(1.0);
        let [width, height] =
            [pixels.x, pixels.y].map(|side| (side / factor).ceil().max(1.0) as u32);
        let kept = self.screen.take().filter(|(screen, _)| {
            screen.size == (width, height) && Arc::ptr_eq(&screen.theme, theme)
        });
        let blank = || {
            ui.ctx().load_texture(
                "play",
                ColorImage::filled([1, 1], Color32::BLACK),
                TextureOptions::NEAREST,
            )
        };
        let (screen, texture) = self.screen.insert(match kept {
            Some(kept) => kept,
            None => (Screen::new((width, height), theme.clone())?, blank()),
        });
        screen.draw(&self.session)?;
        texture.set(
            ColorImage::new(
                [width as usize, height as usize],
                screen.pixels(Color32::from_rgb),
            ),
            TextureOptions::NEAREST,
        );
        let size = vec2(width as f32, height as f32) * factor / ui.pixels_per_point();
        let corner =
            egui::emath::GuiRounding::round_to_pixels(response.rect.min, ui.pixels_per_point());
        painter.image(
            texture.id(),
            Rect::from_min_size(corner, size),
            widgets::WHOLE,
            Color32::WHITE,
        );
        Ok(())
    }
}

/// What is left of a game once it is over.
struct Walk {
    level: Level,
    route: Vec<Cell>,
    moves: String,
}

pub struct Play {
    pub came_from: View,
    pub player: Option<Player>,
    baked: Latest<Level, Result<Arc<Baked>, Error>>,
    start: Option<Cell>,
    walk: Option<Walk>,
}

impl Default for Play {
    fn default() -> Self {
        Self {
            came_from: View::Design,
            player: None,
            baked: Latest::default(),
            start: None,
            walk: None,
        }
    }
}

impl Play {
    pub fn enter(&mut self, from: View) {
        *self = Self {
            came_from: from,
            ..Self::default()
        };
    }

    pub fn leave(&mut self) {
        let game = self.player.take().map(|player| player.session.game);
        let level = self.baked.newest().map(|(level, _)| level.essence());
        self.walk = game.zip(level).map(|(game, level)| Walk {
            level,
            route: game.route,
            moves: game.moves,
        });
        self.baked.clear();
    }

    pub fn moves(&self) -> Option<&str> {
        self.player
            .as_ref()
            .map(|player| &*player.session.game.moves)
            .or(self.walk.as_ref().map(|walk| &*walk.moves))
    }

    /// What `hedgerow play` needs to repeat the game.
    pub fn flags(&self) -> String {
        let start = self
            .start
            .map(|cell| format!(" --start {},{}", cell.x, cell.y))
            .unwrap_or_default();
        format!(
            "{start} --moves {}",
            super::report::quoted(self.moves().unwrap_or_default())
        )
    }

    /// The way that was last walked, for as long as the level is the one that it was walked in.
    pub fn route(&self, level: &Level) -> &[Cell] {
        self.walk
            .as_ref()
            .filter(|walk| walk.level == level.essence())
            .map_or(&[], |walk| &walk.route)
    }

    pub fn forget_route(&mut self) {
        self.walk = None;
    }
}

impl Editor {
    pub(super) fn play_from_pointer(&mut self) {
        let Some(cell) = self.canvas.last_cell() else {
            return;
        };
        if self
            .live
            .fresh()
            .is_some_and(|derived| !derived.report.layout().is_walkable(cell))
        {
            return self.warn(format!(
                "{cell} is wall. Point at floor or a tunnel to play from there."
            ));
        }
        self.run(Command::View(View::Play));
        self.play.start = Some(cell);
    }
}

pub fn view_ui(editor: &mut Editor, ui: &mut Ui) {
    let (level, play) = (editor.document.level(), &mut editor.play);
    play.baked.want_soon(
        &editor.live.crew,
        level.clone(),
        Live::is_small(level),
        |level, job| {
            Some(
                through_export(&Baked::of(&Report::of(level.grown())), &job.progress).map(Arc::new),
            )
        },
    );
    let is_played = |baked: &Arc<Baked>| {
        play.player
            .as_ref()
            .is_some_and(|player| Arc::ptr_eq(&player.session.game.baked, baked))
    };
    let fresh = play
        .baked
        .get(level)
        .filter(|baked| !baked.as_ref().is_ok_and(is_played))
        .cloned();
    let begin = |baked: Arc<Baked>| {
        play.start = play.start.filter(|&start| baked.layout.is_walkable(start));
        Session::new(baked, play.start, true)
    };
    match (fresh.map(|baked| baked.and_then(begin)), &mut play.player) {
        (Some(Ok(session)), Some(player)) => player.session = session,
        (Some(Ok(session)), None) => play.player = Some(Player::new(session)),
        (Some(Err(error)), _) => {
            editor.run(Command::Back);
            return editor.warn(format!("This cannot be played: {error}."));
        }
        (None, _) => {}
    }
    let has_keys = editor.dialogs.is_empty() && !editor.panels.had_keyboard;
    let Some(player) = &mut play.player else {
        ui.centered_and_justified(|ui| ui.label("Exporting the level…"));
        if has_keys && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            editor.run(Command::Back);
        }
        return;
    };
    match player.ui(ui, &editor.themes.theme, has_keys) {
        Some(Control::Leave) => editor.run(Command::Back),
        Some(Control::NextSeed) => editor.run(Command::NextSeed),
        _ => {}
    }
}
