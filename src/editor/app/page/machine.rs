//! The page's files and jobs, and the news that waits for the editor's next frame.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::browser::{self, Page};
use crate::editor::app::Editor;
use hedgerow_core::pause;
use hedgerow_document::sliced_jobs::SlicedJobs;
use hedgerow_document::storage::MemoryFiles;

/// Slices run for half a frame, and then the browser has its turn.
const TURN: Duration = Duration::from_millis(8);

type News = Box<dyn FnOnce(&mut Editor)>;

thread_local! {
    /// For the hooks of panics and pauses, and for [`run_jobs`], which can be handed nothing.
    static MACHINE: OnceCell<Rc<Machine>> = const { OnceCell::new() };
}

fn machine() -> Option<Rc<Machine>> {
    MACHINE.with(|machine| machine.get().cloned())
}

/// Does a turn of work. It takes no arguments, since a browser can suspend only a call that no script stands in.
#[wasm_bindgen(js_name = runJobs)]
pub fn run_jobs() {
    let Some(machine) = machine() else { return };
    machine.jobs_start.set(browser::now());
    pause::with(pause_if_due, || machine.jobs.run_for(TURN));
    machine.end_turn(machine.jobs_start.get());
}

fn pause_if_due() {
    let is_due = |machine: &Rc<Machine>| browser::now() - machine.jobs_start.get() > TURN;
    if let Some(machine) = machine().filter(is_due) {
        machine.end_turn(machine.jobs_start.get());
        browser::pause();
        machine.jobs_start.set(browser::now());
    }
}

pub struct Machine {
    pub page: Page,
    pub files: &'static MemoryFiles,
    pub jobs: &'static SlicedJobs,
    pub ctx: OnceCell<egui::Context>,
    /// The time that all frames and slices have taken, without drawing.
    pub time_at_work: Cell<Duration>,
    /// The longest turn since this was last observed.
    pub longest_turn: Cell<Duration>,
    /// When the running slices began, or last went on.
    jobs_start: Cell<Duration>,
    news: RefCell<Vec<News>>,
}

impl Machine {
    pub fn new(page: Page, session: String, others: Vec<String>) -> Rc<Self> {
        std::panic::set_hook(Box::new(|panic| {
            if let Some(machine) = machine() {
                machine.page.stop(&panic.to_string());
            }
        }));
        let is_alone = others.is_empty();
        let machine = Rc::new(Self {
            page,
            files: Box::leak(Box::new(MemoryFiles::new(session, others, browser::date))),
            jobs: Box::leak(Box::new(SlicedJobs::new(browser::now, browser::date))),
            ctx: OnceCell::new(),
            time_at_work: Cell::default(),
            longest_turn: Cell::default(),
            jobs_start: Cell::default(),
            news: RefCell::default(),
        });
        MACHINE.with(|kept| _ = kept.set(machine.clone()));
        if !is_alone {
            let text = "Hedgerow is open in another tab too. Both see what is saved, and unsaved work stays in its own tab.";
            machine.tell(move |editor| editor.say(text));
        }
        machine
    }

    /// Has the editor do something in its next frame, when it knows the time and can show what comes of it.
    pub fn tell(&self, news: impl FnOnce(&mut Editor) + 'static) {
        self.news.borrow_mut().push(Box::new(news));
        if let Some(ctx) = self.ctx.get() {
            ctx.request_repaint();
        }
    }

    pub fn take_news(&self) -> Vec<News> {
        self.news.take()
    }

    /// Hands the page the files that have changed in a turn, and asks for the next slice of work.
    pub fn end_turn(&self, start: Duration) {
        for (path, file) in self.files.take_changes() {
            let modified = browser::milliseconds_of(
                file.as_ref().map_or_else(browser::date, |it| it.modified),
            );
            let bytes = file.map(|file| file.bytes[..].into());
            self.page.keep(&path.to_string_lossy(), bytes, modified);
        }
        if let Some(delay) = self.jobs.next_due_in() {
            browser::run_jobs_in(delay.as_secs_f64() * 1000.0);
        }
        let turn = browser::now() - start;
        self.time_at_work.update(|time| time + turn);
        self.longest_turn.update(|longest| longest.max(turn));
    }
}
