//! The editor as a program with a window, and the ways in which that program ends.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{IconData, Ui, Vec2, ViewportBuilder, ViewportCommand};

use super::Editor;
use crate::desktop::{DesktopShell, Disk, Threads};
use crate::editor::commands::{Action, Command, FileCommand};
use crate::editor::preferences::Preferences;
use crate::preview::Sdl2;
use hedgerow_art::theme::Picture;
use hedgerow_document::document::Dice;
use hedgerow_document::live::Workers;
use hedgerow_document::shell::Shell;

const LEAST_SIZE: Vec2 = Vec2::new(900.0, 560.0);
const LARGEST_SIZE: Vec2 = Vec2::splat(8192.0);
/// As a shell reports a program that SIGTERM ended.
const TERMINATED: i32 = 143;

pub fn options(viewport: ViewportBuilder) -> eframe::NativeOptions {
    let icon = Picture::from_png(hedgerow_assets::ICON).unwrap_or_default();
    let icon = IconData {
        rgba: icon.bytes().to_vec(),
        width: icon.width,
        height: icon.height,
    };
    eframe::NativeOptions {
        viewport: viewport.with_app_id("hedgerow").with_icon(icon),
        renderer: eframe::Renderer::Glow,
        dithering: false,
        // The usual menu takes Cmd+Q, and ends the program without a word about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    }
}

pub fn run(files: &[PathBuf]) -> eframe::Result {
    // A double click on the program opens a console for it.
    #[cfg(windows)]
    hide_console_ng::hide_console();
    let shell = DesktopShell::of_user();
    let place = Preferences::read(&Disk, &shell.folders().preferences())
        .unwrap_or_default()
        .window;
    let mut viewport = ViewportBuilder::default()
        .with_min_inner_size(LEAST_SIZE)
        .with_maximized(place.maximized)
        .with_inner_size(Vec2::from(place.size).clamp(LEAST_SIZE, LARGEST_SIZE));
    viewport.position = place.position.map(Into::into);
    eframe::run_native(
        "Hedgerow",
        options(viewport),
        Box::new(|creation| {
            let ctx = &creation.egui_ctx;
            let workers = Workers::new(&Disk, &Threads, {
                let ctx = ctx.clone();
                move || ctx.request_repaint()
            });
            let shell = Rc::new(shell.over(creation));
            let dice = Dice::unforeseen(workers.date());
            let editor = Editor::new(ctx, workers, shell, &Sdl2, files, dice);
            Ok(Box::new(EditorWindow {
                is_terminated: watch_for_termination(ctx.clone()),
                editor,
            }))
        }),
    )
}

/// The flag is raised by SIGTERM, SIGHUP and Ctrl+C. A second signal ends the program at once.
#[cfg_attr(
    not(unix),
    expect(unused_variables, reason = "only Unix has these signals")
)]
fn watch_for_termination(ctx: egui::Context) -> Arc<AtomicBool> {
    let is_terminated = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        // Without a handler, the recovery copies are as they would be after a crash.
        if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM]) {
            let flag = is_terminated.clone();
            std::thread::spawn(move || {
                for _ in signals.forever() {
                    if flag.swap(true, Ordering::SeqCst) {
                        exit_as_terminated();
                    }
                    ctx.request_repaint();
                }
            });
        }
    }
    is_terminated
}

fn exit_as_terminated() -> ! {
    crate::desktop::remove_temporaries();
    std::process::exit(TERMINATED)
}

struct EditorWindow {
    editor: Editor,
    is_terminated: Arc<AtomicBool>,
}

impl eframe::App for EditorWindow {
    fn logic(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame) {
        if self.is_terminated.load(Ordering::SeqCst) {
            self.editor.shut_down();
            exit_as_terminated();
        }
        self.editor.logic(ctx, frame);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.editor.ui(ui, frame);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.editor.shut_down();
    }
}

impl eframe::App for Editor {
    /// Runs even while the window is hidden, where a request to close must still be answered.
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.guarded(|editor| {
            editor.remember_window();
            editor.follow_close_request();
        });
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.guarded(|editor| editor.frame(ui));
    }
}

impl Editor {
    /// Runs a part of a frame. If that panics, the recovery copies are written before anything else
    /// happens.
    pub(in crate::editor) fn guarded(&mut self, work: impl FnOnce(&mut Self)) {
        if let Err(cause) = panic::catch_unwind(AssertUnwindSafe(|| work(self))) {
            self.workspace.rescue();
            panic::resume_unwind(cause);
        }
    }

    fn remember_window(&mut self) {
        let window = self.ctx.input(|input| input.viewport().clone());
        let scale = self.ctx.zoom_factor();
        let place = &mut self.preferences.window;
        // macOS is asked only when the window opens. There, a maximised window is just a large one.
        place.maximized = window.maximized == Some(true) && !cfg!(target_os = "macos");
        if !place.maximized {
            // Wayland does not say where a window is, so only the size of what is drawn is known.
            place.size = (self.ctx.viewport_rect().size() * scale).round().into();
            place.position = window
                .outer_rect
                .map(|outer| (outer.min * scale).round().into());
        }
    }

    /// The window's close button is the Quit command.
    fn follow_close_request(&mut self) {
        if !self.ctx.input(|input| input.viewport().close_requested()) || self.workspace.has_quit()
        {
            return;
        }
        self.dialogs.retain(|_, tab| tab.is_none());
        self.apply_all(vec![Action::Command(Command::File(FileCommand::Quit))]);
        if !self.workspace.has_quit() {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.ctx
                .send_viewport_cmd(ViewportCommand::Minimized(false));
        }
    }

    pub(in crate::editor) fn shut_down(&mut self) {
        self.workspace.shut_down();
        self.preferences_file.flush(&self.preferences);
    }
}
