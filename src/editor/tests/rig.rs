//! An editor in a folder of its own, which a test works as a user would: by keys, clicks and the names of widgets.
//!
//! Its workers stand still unless the test waits for something, and its clock moves only with its frames.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use egui::{Event, Modifiers, OutputCommand, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::shell::TestShell;
use crate::editor::app::Editor;
use crate::editor::commands::parse_key;
use crate::editor::views::Views;
use crate::preview::{Backend, Sdl2, Software};
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::Layout;
use hedgerow_core::level::Level;
use hedgerow_document::document::{Dice, MapPoint};
use hedgerow_document::live::Workers;
use hedgerow_document::open_level::OpenLevel;
use hedgerow_document::shell::{Abilities, Folders, Shell};
use hedgerow_testing::{FILES, TestJobs, announce_change};

const FRAME: Duration = Duration::from_millis(20);
/// A test that waits for more frames than this has failed.
const MOST_FRAMES: usize = 3000;

/// An editor with a user's folders of its own.
pub struct Rig {
    pub harness: Harness<'static, Editor>,
    pub jobs: &'static TestJobs,
    pub shell: Rc<TestShell>,
    pub folder: Rc<TempDir>,
    pub clipboard: String,
}

pub fn folders(folder: &Path) -> Folders {
    Folders {
        config: folder.join("config"),
        state: folder.join("state"),
    }
}

impl Rig {
    /// Starts an editor on some files, as the program does.
    pub fn launch(folder: Rc<TempDir>, files: &[&str], size: [f32; 2]) -> Self {
        Self::launch_on(Abilities::DESKTOP, &Sdl2, folder, files, size)
    }

    /// Starts an editor whose host can do what a browser can.
    pub fn in_a_browser(folder: Rc<TempDir>, files: &[&str]) -> Self {
        Self::launch_on(
            Abilities::BROWSER,
            &Software,
            folder,
            files,
            [1360.0, 850.0],
        )
    }

    fn launch_on(
        abilities: Abilities,
        backend: &'static dyn Backend,
        folder: Rc<TempDir>,
        files: &[&str],
        size: [f32; 2],
    ) -> Self {
        let shell = Rc::new(TestShell::new(
            folders(folder.path()),
            folder.path(),
            abilities,
        ));
        let files: Vec<PathBuf> = files.iter().map(|file| folder.path().join(file)).collect();
        let builder = Harness::builder()
            .with_size(size)
            .with_step_dt(FRAME.as_secs_f32())
            .with_max_steps(1000);
        let jobs = TestJobs::leaked();
        let harness = builder.build_eframe(|creation| {
            let ctx = creation.egui_ctx.clone();
            let workers = Workers::new(FILES, jobs, move || ctx.request_repaint());
            let mut editor = Editor::new(
                &creation.egui_ctx,
                workers,
                shell.clone(),
                backend,
                &files,
                Dice::keyed(1),
            );
            editor.preferences.system_dialogs = false;
            editor
        });
        let mut rig = Self {
            harness,
            jobs,
            shell,
            folder,
            clipboard: String::new(),
        };
        rig.until(|rig| !rig.editor().workspace.is_opening());
        rig.send([]);
        rig
    }

    /// Starts another editor for the same user.
    pub fn relaunch(&self, files: &[&str]) -> Self {
        Self::launch(self.folder.clone(), files, [1360.0, 850.0])
    }

    /// Presses keys that open a file dialog, and gives it a file in the rig's folder.
    pub fn give_path(&mut self, keys: &str, name: &str) {
        self.keys(keys);
        self.enter("Path", self.path(name).to_str().unwrap());
        self.until_idle();
    }

    /// With the level open from `level.ron`.
    pub fn with(level: &Level) -> Self {
        let folder = Rc::new(TempDir::new().unwrap());
        std::fs::write(folder.path().join("level.ron"), level.to_text()).unwrap();
        Self::launch(folder, &["level.ron"], [1360.0, 850.0])
    }

    pub fn blank(fields: &str) -> Self {
        Self::with(&hedgerow_testing::blank(20, 14, fields))
    }

    /// A blank level with one unsaved stroke.
    pub fn edited() -> Self {
        let mut rig = Self::blank("");
        rig.drag(&[(1, 1), (5, 1)]);
        rig
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state()
    }

    pub fn editor_mut(&mut self) -> &mut Editor {
        self.harness.state_mut()
    }

    /// The level in view.
    pub fn open(&self) -> &OpenLevel {
        self.editor().open()
    }

    pub fn views(&self) -> &Views {
        self.editor().views()
    }

    pub fn tabs(&self) -> Vec<String> {
        let tabs = self.editor().workspace.tabs().iter();
        tabs.map(|tab| tab.open.name()).collect()
    }

    pub fn level(&self) -> Level {
        self.open().level().clone()
    }

    pub fn layout(&self) -> std::sync::Arc<Layout> {
        self.open()
            .live()
            .fresh()
            .unwrap()
            .report
            .generated
            .layout
            .clone()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file as another program would, and fires the watches on it.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
        announce_change(&self.path(name));
    }

    pub fn on_disk(&self, name: &str) -> Level {
        Level::load(FILES, self.path(name)).unwrap()
    }

    /// The top left of the paint, as rows of letters.
    pub fn paint(&self, width: usize, height: i32) -> Vec<String> {
        let paint = self.level().layers.paint;
        (0..height)
            .map(|y| {
                paint.row(y)[..width]
                    .iter()
                    .map(|paint| char::from(paint.letter()))
                    .collect()
            })
            .collect()
    }

    /// Runs one frame with all these events.
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.jobs.pass(FRAME);
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }

    /// Sends events in one frame, and lets the layout settle.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.frame(events);
        for _ in 0..4 {
            self.frame([]);
        }
        if hedgerow_document::live::Live::is_small(self.open().level()) {
            self.until(|rig| rig.open().live().fresh().is_some());
        }
    }

    /// Runs frames until workers have brought something about.
    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..MOST_FRAMES {
            if is_done(self) {
                return;
            }
            self.jobs.skip_to_next();
            self.jobs.run_slices();
            self.frame([]);
        }
        panic!("it never happened");
    }

    /// Lets the sweep of 10,000 seeds run, which other tests have no time for, until it has brought some words about.
    #[track_caller]
    pub fn until_surveyed(&mut self, text: &str) {
        self.jobs.allow_background();
        self.until_shown(text);
    }

    pub fn until_idle(&mut self) {
        for _ in 0..3 {
            self.until(|rig| rig.jobs.is_idle());
            self.send([]);
        }
    }

    #[track_caller]
    pub fn until_shown(&mut self, text: &str) {
        self.until(|rig| rig.shows(text));
        self.send([]);
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }

    /// Presses keys, written as in the table of commands and parted by spaces.
    pub fn keys(&mut self, keys: &str) {
        for shortcut in keys.split(' ').map(|key| parse_key(key).unwrap()) {
            self.send(key_events(shortcut.logical_key, shortcut.modifiers));
        }
    }

    /// Runs a command from the palette.
    pub fn command(&mut self, label: &str) {
        let is_desktop = self.shell.abilities().kept_keys.is_empty();
        self.keys(if is_desktop {
            "Ctrl+Shift+P"
        } else {
            "Alt+Shift+P"
        });
        self.send([Event::Text(label.to_owned())]);
        self.keys("Enter");
    }

    /// The middle of the last widget with this name, or else of one whose name holds it.
    #[track_caller]
    pub fn widget(&self, name: &str) -> Pos2 {
        let found = self
            .harness
            .query_all_by_label(name)
            .next_back()
            .or_else(|| self.harness.query_all_by_label_contains(name).next_back());
        found
            .unwrap_or_else(|| panic!("nothing is called {name}"))
            .rect()
            .center()
    }

    /// The tools come before the tables and the forms, which use the same words.
    pub fn first_widget(&self, name: &str) -> Pos2 {
        self.harness
            .get_all_by_label(name)
            .map(|node| node.rect().center())
            .min_by(|a, b| a.x.total_cmp(&b.x))
            .unwrap()
    }

    #[track_caller]
    pub fn press(&mut self, name: &str) {
        self.scroll_to(name);
        self.press_at(self.widget(name));
    }

    /// Brings a widget into view, if it is in the part of a form that is scrolled away.
    #[track_caller]
    pub fn scroll_to(&mut self, name: &str) {
        let place = self.widget(name);
        let window = self.harness.ctx.content_rect();
        if place.y > window.bottom() - 45.0 && place.x > window.right() - 300.0 {
            self.harness
                .query_all_by_label_contains(name)
                .next_back()
                .unwrap()
                .scroll_to_me();
            for _ in 0..5 {
                self.send([]);
            }
        }
    }

    /// Picks a row of a drop-down list.
    #[track_caller]
    pub fn choose(&mut self, list: &str, row: &str) {
        self.press(list);
        self.press_at(self.widget(row));
    }

    pub fn double_click(&mut self, point: Pos2) {
        // Earlier clicks must be too old to count.
        for _ in 0..40 {
            self.frame([]);
        }
        let click = [true, false]
            .map(|is_down| button(point, PointerButton::Primary, is_down, Modifiers::NONE));
        self.frame([Event::PointerMoved(point)]);
        self.frame(click.clone());
        self.send(click);
    }

    /// Types over what the field with the keyboard has selected, and presses Enter.
    pub fn type_line(&mut self, text: &str) {
        self.send([Event::Text(text.to_owned())]);
        self.keys("Enter");
    }

    pub fn drag_between(&mut self, from: Pos2, to: Pos2) {
        self.drag_points(
            &[from, from.lerp(to, 0.5), to, to],
            PointerButton::Primary,
            Modifiers::NONE,
        );
    }

    pub fn press_at(&mut self, point: Pos2) {
        self.frame([Event::PointerMoved(point)]);
        self.frame([button(point, PointerButton::Primary, true, Modifiers::NONE)]);
        self.send([button(
            point,
            PointerButton::Primary,
            false,
            Modifiers::NONE,
        )]);
    }

    /// Replaces what a field or a number holds, and presses Enter.
    #[track_caller]
    pub fn enter(&mut self, name: &str, text: &str) {
        self.press(name);
        self.keys("Ctrl+A");
        self.send([Event::Text(text.to_owned())]);
        self.keys("Enter");
    }

    pub fn point(&self, (x, y): (i32, i32)) -> Pos2 {
        self.spot(MapPoint::middle_of(Cell::new(x, y)))
    }

    pub fn spot(&self, spot: MapPoint) -> Pos2 {
        self.views().canvas.lens.unwrap().screen_from_spot(spot)
    }

    pub fn hover(&mut self, cell: (i32, i32)) {
        self.send([Event::PointerMoved(self.point(cell))]);
    }

    /// Presses at the first point and moves through the others, a frame each, without letting go.
    pub fn hold(&mut self, points: &[Pos2], which: PointerButton, held: Modifiers) {
        self.frame([Event::PointerMoved(points[0])]);
        self.frame([button(points[0], which, true, held)]);
        for &point in &points[1..] {
            self.frame([Event::PointerMoved(point)]);
        }
    }

    pub fn let_go(&mut self, point: Pos2, which: PointerButton) {
        self.send([button(point, which, false, Modifiers::NONE)]);
    }

    pub fn drag_points(&mut self, points: &[Pos2], which: PointerButton, held: Modifiers) {
        self.hold(points, which, held);
        self.let_go(points[points.len() - 1], which);
    }

    pub fn drag_with(&mut self, cells: &[(i32, i32)], which: PointerButton, held: Modifiers) {
        self.drag_points(
            &cells
                .iter()
                .map(|&cell| self.point(cell))
                .collect::<Vec<_>>(),
            which,
            held,
        );
    }

    pub fn drag(&mut self, cells: &[(i32, i32)]) {
        self.drag_with(cells, PointerButton::Primary, Modifiers::NONE);
    }

    pub fn click(&mut self, cell: (i32, i32)) {
        self.drag(&[cell]);
    }

    pub fn right_click(&mut self, cell: (i32, i32)) {
        self.drag_with(&[cell], PointerButton::Secondary, Modifiers::NONE);
    }

    pub fn paste(&mut self) {
        self.send([Event::Paste(self.clipboard.clone())]);
    }
}

pub fn button(pos: Pos2, button: PointerButton, pressed: bool, modifiers: Modifiers) -> Event {
    Event::PointerButton {
        pos,
        button,
        pressed,
        modifiers,
    }
}

pub fn key_events(key: egui::Key, held: Modifiers) -> [Event; 2] {
    let modifiers = Modifiers {
        ctrl: held.command,
        ..held
    };
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}
