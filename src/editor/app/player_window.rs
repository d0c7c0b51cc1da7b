//! The embedded preview as a program of its own, for where SDL2 cannot open a window.

use egui::{CentralPanel, Ui, ViewportBuilder, ViewportCommand};

use super::window::options;
use crate::desktop::Disk;
use crate::editor::views::Player;
use crate::preview::{Control, Floor, Sdl2, Session, WINDOW_SIZE};

struct PlayerWindow {
    player: Player,
    floor: Floor,
}

pub fn run_player(session: Session, floor: Floor) -> eframe::Result {
    let (width, height) = WINDOW_SIZE;
    let viewport = ViewportBuilder::default().with_inner_size([width as f32, height as f32]);
    eframe::run_native(
        &floor.title.clone(),
        options(viewport),
        Box::new(|_| {
            Ok(Box::new(PlayerWindow {
                player: Player::new(&Sdl2, session),
                floor,
            }))
        }),
    )
}

impl eframe::App for PlayerWindow {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let played =
            CentralPanel::no_frame().show(ui, |ui| self.player.ui(ui, &self.floor.theme, true));
        match played.inner {
            Some(Control::Leave) => ui.ctx().send_viewport_cmd(ViewportCommand::Close),
            Some(control @ (Control::NextSeed | Control::NextFloor)) => {
                match self.floor.go_on(&Disk, control) {
                    Ok(session) => self.player.session = session,
                    Err(error) => eprintln!("error: {error}"),
                }
                ui.ctx()
                    .send_viewport_cmd(ViewportCommand::Title(self.floor.title.clone()));
            }
            // The player deals with all other controls itself.
            _ => {}
        }
    }
}
