//! Work on other threads.
//!
//! Each piece of work has a thread of its own and two ends. The worker holds a [`Job`], through which it reports
//! progress and results. The editor holds a [`Task`], which it polls between frames. Cancelling is a request that the
//! work may ignore. A panic ends only its own work, and is kept for the editor to report.
//!
//! Work has the editor's own priority, because the user is waiting for it. Only work that is started in the background
//! gives way to other threads and programs.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use hedgerow_core::store::{Files, Progress};

/// A lock that outlives the panic of a thread which held it.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts tasks, and wakes the editor when one has news.
#[derive(Clone)]
pub struct Workers(Arc<Shared>);

struct Shared {
    files: &'static dyn Files,
    wake: Box<dyn Fn() + Send + Sync>,
    unfinished: AtomicUsize,
    panic: Mutex<Option<String>>,
    /// Tests have work wait here, to choose when it runs.
    queue: Option<Mutex<Vec<Waiting>>>,
}

#[derive(Clone, Copy)]
pub(super) enum Priority {
    Normal,
    /// For work that the user has not asked for, and is not waiting for.
    Background,
}

struct Waiting {
    /// Tells whose work it is.
    progress: Arc<Progress>,
    run: Box<dyn FnOnce() + Send>,
}

/// The editor's end of some work. Dropping it cancels the work.
pub struct Task<T>(Arc<Job<T>>);

/// The worker's end.
pub struct Job<T> {
    pub progress: Arc<Progress>,
    workers: Workers,
    news: Mutex<Option<T>>,
    /// How long the work took, once it is over.
    took: OnceLock<Duration>,
}

impl Workers {
    pub fn new(files: &'static dyn Files, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(Shared::new(files, wake)))
    }

    /// The host's files, which most work reads or writes.
    pub fn files(&self) -> &'static dyn Files {
        self.0.files
    }

    pub fn wake(&self) {
        (self.0.wake)();
    }

    /// Runs work on a thread of its own. It may give up by returning none.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Job<T>) -> Option<T> + Send + 'static,
    ) -> Task<T> {
        self.start_at(Priority::Normal, work)
    }

    pub(super) fn start_at<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce(&Job<T>) -> Option<T> + Send + 'static,
    ) -> Task<T> {
        let job = Arc::new(Job::new(self));
        let task = Task(job.clone());
        self.0.unfinished.fetch_add(1, SeqCst);
        if let Some(queue) = &self.0.queue {
            locked(queue).push(Waiting {
                progress: job.progress.clone(),
                run: Box::new(move || job.run(work)),
            });
        } else {
            thread::spawn(move || match priority {
                Priority::Normal => job.run(work),
                Priority::Background => in_background(|| job.run(work)),
            });
        }
        task
    }

    /// What a worker said as it panicked, once.
    pub fn take_panic(&self) -> Option<String> {
        locked(&self.0.panic).take()
    }

    /// Whether a test decides when work runs, so that nothing may depend on a clock.
    pub(super) fn is_manual(&self) -> bool {
        self.0.queue.is_some()
    }

    /// Takes the work that reports to `progress` out of the queue, if it waits there.
    fn dequeue(&self, progress: &Arc<Progress>) -> Option<Waiting> {
        let mut queue = locked(self.0.queue.as_ref()?);
        let index = queue
            .iter()
            .position(|waiting| Arc::ptr_eq(&waiting.progress, progress))?;
        Some(queue.remove(index))
    }
}

impl Workers {
    /// Workers whose jobs wait in a queue until [`Self::run`] or [`Task::wait`] is called.
    pub fn manual(files: &'static dyn Files) -> Self {
        Self(Arc::new(Shared {
            queue: Some(Mutex::default()),
            ..Shared::new(files, || {})
        }))
    }

    /// How many jobs wait, cancelled ones among them.
    pub fn waiting(&self) -> usize {
        self.queue().len()
    }

    /// Runs one waiting job to its end on this thread. The oldest has index 0.
    pub fn run(&self, index: usize) {
        let waiting = self.queue().remove(index);
        (waiting.run)();
    }

    pub fn is_idle(&self) -> bool {
        self.0.unfinished.load(SeqCst) == 0
    }

    fn queue(&self) -> MutexGuard<'_, Vec<Waiting>> {
        locked(self.0.queue.as_ref().expect("the workers are manual"))
    }
}

impl Shared {
    fn new(files: &'static dyn Files, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            files,
            wake: Box::new(wake),
            unfinished: AtomicUsize::new(0),
            panic: Mutex::new(None),
            queue: None,
        }
    }
}

/// Drops something large on another thread. Handing its memory back takes longer than a frame, and holds up every
/// thread that asks for memory meanwhile, so it waits until the frame in hand is over.
pub fn discard(old: impl Send + 'static) {
    thread::spawn(move || {
        give_way();
        thread::sleep(Duration::from_millis(6));
        drop(old);
    });
}

/// Runs work at a low priority, with a pool of threads of its own for its sweeps. In the shared pool its seeds would
/// queue ahead of those that the user is waiting for, and a pool that it started would keep the low priority for good.
fn in_background(work: impl FnOnce() + Send) {
    give_way();
    match rayon::ThreadPoolBuilder::new().build() {
        Ok(pool) => pool.install(work),
        Err(_no_more_threads) => work(),
    }
}

/// Lets the thread that draws go first. Only Linux has a priority for each thread, which its children inherit.
fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}

fn panic_message(cause: &(dyn Any + Send)) -> String {
    if let Some(text) = cause.downcast_ref::<String>() {
        text.clone()
    } else if let Some(&text) = cause.downcast_ref::<&str>() {
        text.to_owned()
    } else {
        "no cause was given".to_owned()
    }
}

impl<T> Job<T> {
    pub(super) fn new(workers: &Workers) -> Self {
        Self {
            progress: Arc::default(),
            workers: workers.clone(),
            news: Mutex::new(None),
            took: OnceLock::new(),
        }
    }

    fn run(&self, work: impl FnOnce(&Self) -> Option<T>) {
        let shared = &self.workers.0;
        let start = Instant::now();
        match panic::catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(None) => {}
            Ok(Some(result)) => *locked(&self.news) = Some(result),
            Err(cause) => *locked(&shared.panic) = Some(panic_message(&*cause)),
        }
        self.took.get_or_init(|| start.elapsed());
        shared.unfinished.fetch_sub(1, SeqCst);
        self.workers.wake();
    }

    /// Hands over a result so far.
    pub fn publish(&self, news: T) {
        // Named, so that it is dropped after the lock is released.
        let _unread = locked(&self.news).replace(news);
        self.workers.wake();
    }

    /// Waits a little, in case the work is about to be cancelled. None if it was.
    pub fn hesitate(&self, time: Duration) -> Option<()> {
        let end = Instant::now() + time;
        loop {
            if self.progress.is_cancelled() {
                return None;
            }
            if self.workers.is_manual() || Instant::now() >= end {
                return Some(());
            }
            thread::sleep(Duration::from_millis(5));
        }
    }
}

impl<T> Task<T> {
    pub fn progress(&self) -> &Progress {
        &self.0.progress
    }

    /// How long the work took, if it is over.
    pub(super) fn took(&self) -> Option<Duration> {
        self.0.took.get().copied()
    }

    fn is_over(&self) -> bool {
        self.took().is_some()
    }

    /// The latest result that has not been taken yet.
    pub(super) fn take_news(&self) -> Option<T> {
        locked(&self.0.news).take()
    }

    /// Takes the result of the task in a slot once it is over, and empties the slot.
    pub fn take(slot: &mut Option<Self>) -> Option<T> {
        let task = slot.take_if(|task| task.is_over())?;
        task.take_news()
    }

    /// Blocks until the work is over, or for a time at most.
    pub fn wait(&self, time: Duration) {
        if let Some(waiting) = self.0.workers.dequeue(&self.0.progress) {
            (waiting.run)();
        }
        let end = Instant::now() + time;
        while !self.is_over() && Instant::now() < end {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.0.progress.cancel();
    }
}
