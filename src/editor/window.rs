//! The editor and the embedded player as programs with a window.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Arc;

use egui::{CentralPanel, IconData, Ui, ViewportBuilder, ViewportCommand};

use super::play::Player;
use super::preferences::Keeper;
use super::{Editor, Folders};
use crate::document::Dice;
use crate::preview::{Control, Session, WINDOW_SIZE};
use crate::store::Error;
use crate::theme::{Picture, Theme};

const LEAST_SIZE: [f32; 2] = [900.0, 560.0];

fn options(viewport: ViewportBuilder) -> eframe::NativeOptions {
    let icon = Picture::from_png(include_bytes!("../../assets/icon.png")).unwrap_or_default();
    let icon = IconData {
        rgba: icon.bytes().to_vec(),
        width: icon.width,
        height: icon.height,
    };
    let viewport = viewport.with_app_id("hedgerow").with_icon(icon);
    eframe::NativeOptions {
        viewport,
        renderer: eframe::Renderer::Glow,
        dithering: false,
        ..Default::default()
    }
}

pub fn run(file: Option<&Path>) -> eframe::Result {
    let folders = Folders::of_user();
    let place = Keeper::peek(&folders).window;
    let mut viewport = ViewportBuilder::default()
        .with_min_inner_size(LEAST_SIZE)
        .with_maximized(place.maximized);
    viewport = viewport
        .with_inner_size(egui::Vec2::from(place.size).clamp(LEAST_SIZE.into(), [8192.0; 2].into()));
    viewport.position = place.position.map(Into::into);
    let create = |creation: &eframe::CreationContext| -> Result<Box<dyn eframe::App>, _> {
        Ok(Box::new(Editor::new(
            &creation.egui_ctx,
            &folders,
            file,
            Dice::default(),
        )))
    };
    eframe::run_native("Hedgerow", options(viewport), Box::new(create))
}

impl Editor {
    /// Runs a part of a frame. If that panics, the recovery copy is written before anything else happens.
    pub(super) fn guarded(&mut self, work: impl FnOnce(&mut Self)) {
        if let Err(cause) = panic::catch_unwind(AssertUnwindSafe(|| work(self))) {
            self.rescue();
            panic::resume_unwind(cause);
        }
    }
}

impl eframe::App for Editor {
    /// Runs even while the window is hidden, where a request to close must still be answered.
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.guarded(Self::follow_window);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.guarded(|editor| editor.frame(ui));
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.finish_files();
        self.rescue();
        self.keeper.flush(&self.preferences);
    }
}

type NextSeed = Box<dyn Fn(&Session) -> Result<Session, Error>>;

struct PlayerWindow {
    player: Player,
    theme: Arc<Theme>,
    next_seed: NextSeed,
}

/// Plays in the embedded preview, for where SDL2 cannot open a window of its own.
pub fn run_player(
    session: Session,
    theme: Arc<Theme>,
    title: &str,
    next_seed: NextSeed,
) -> eframe::Result {
    let viewport =
        ViewportBuilder::default().with_inner_size([WINDOW_SIZE.0 as f32, WINDOW_SIZE.1 as f32]);
    let window = move || PlayerWindow {
        player: Player::new(session),
        theme,
        next_seed,
    };
    eframe::run_native(
        &title.replace('\0', ""),
        options(viewport),
        Box::new(|_| Ok(Box::new(window()))),
    )
}

impl eframe::App for PlayerWindow {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        match CentralPanel::no_frame()
            .show(ui, |ui| self.player.ui(ui, &self.theme, true))
            .inner
        {
            Some(Control::Leave) => ui.ctx().send_viewport_cmd(ViewportCommand::Close),
            Some(Control::NextSeed) => match (self.next_seed)(&self.player.session) {
                Ok(session) => self.player.session = session,
                Err(error) => eprintln!("error: {error}"),
            },
            _ => {}
        }
    }
}
