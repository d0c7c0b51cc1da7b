//! The embedded preview as a program of its own, for where SDL2 cannot open a window.

use std::sync::Arc;

use egui::{CentralPanel, Ui, ViewportBuilder, ViewportCommand};

use super::window::options;
use crate::editor::views::Player;
use crate::preview::{Control, Session, WINDOW_SIZE};
use crate::store::Error;
use crate::theme::Theme;

type NextSeed = Box<dyn Fn(&Session) -> Result<Session, Error>>;

struct PlayerWindow {
    player: Player,
    theme: Arc<Theme>,
    next_seed: NextSeed,
}

pub fn run_player(
    session: Session,
    theme: Arc<Theme>,
    title: &str,
    next_seed: NextSeed,
) -> eframe::Result {
    let (width, height) = WINDOW_SIZE;
    let viewport = ViewportBuilder::default().with_inner_size([width as f32, height as f32]);
    eframe::run_native(
        &title.replace('\0', ""),
        options(viewport),
        Box::new(|_| {
            Ok(Box::new(PlayerWindow {
                player: Player::new(session),
                theme,
                next_seed,
            }))
        }),
    )
}

impl eframe::App for PlayerWindow {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let played = CentralPanel::no_frame().show(ui, |ui| self.player.ui(ui, &self.theme, true));
        match played.inner {
            Some(Control::Leave) => ui.ctx().send_viewport_cmd(ViewportCommand::Close),
            Some(Control::NextSeed) => match (self.next_seed)(&self.player.session) {
                Ok(session) => self.player.session = session,
                Err(error) => eprintln!("error: {error}"),
            },
            _ => {}
        }
    }
}
