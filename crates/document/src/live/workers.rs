//! Work that the host does while the editor goes on.
//!
//! Each piece of work has two ends. The worker holds a [`Job`], through which it reports progress and results. The editor
//! holds a [`Task`], which it polls between frames. Cancelling is a request that the work may ignore, except that delayed
//! work which is cancelled in time never begins. A panic ends only its own work, and is kept for the editor to report.

use std::any::Any;
use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, SystemTime};

use hedgerow_core::store::{Files, Jobs, Progress, Schedule, Ticket};

/// By this time the frame that discarded something is over.
const REST_OF_A_FRAME: Duration = Duration::from_millis(6);

/// A lock that outlives the panic of a worker which held it.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts tasks on a host's jobs, and wakes the editor when one has news.
#[derive(Clone)]
pub struct Workers(Arc<Shared>);

struct Shared {
    files: &'static dyn Files,
    jobs: &'static dyn Jobs,
    wake: Box<dyn Fn() + Send + Sync>,
    panic: Mutex<Option<String>>,
    has_watch_failed: AtomicBool,
    /// The cause of the first watch that failed waits here until the user is told.
    watch_failure: Mutex<Option<io::Error>>,
}

/// The editor's end of some work. Dropping it cancels the work.
pub struct Task<T> {
    job: Arc<Job<T>>,
    ticket: Box<dyn Ticket>,
}

/// The worker's end.
pub struct Job<T> {
    pub progress: Progress,
    workers: Workers,
    news: Mutex<Option<T>>,
    /// How long the work took, once it is over.
    took: OnceLock<Duration>,
}

/// Work that is done a slice at a time. The last slice breaks, with the result if there is one.
pub(crate) trait Slices<T>:
    FnMut(&Job<T>) -> ControlFlow<Option<T>> + Send + 'static
{
}

impl<T, F: FnMut(&Job<T>) -> ControlFlow<Option<T>> + Send + 'static> Slices<T> for F {}

pub(super) fn in_one_slice<T>(
    work: impl FnOnce(&Job<T>) -> Option<T> + Send + 'static,
) -> impl Slices<T> {
    let mut work = Some(work);
    move |job: &Job<T>| Break(work.take().and_then(|work| work(job)))
}

impl Workers {
    pub fn new(
        files: &'static dyn Files,
        jobs: &'static dyn Jobs,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(Shared {
            files,
            jobs,
            wake: Box::new(wake),
            panic: Mutex::new(None),
            has_watch_failed: AtomicBool::new(false),
            watch_failure: Mutex::new(None),
        }))
    }

    /// The host's files, which most work reads or writes.
    pub fn files(&self) -> &'static dyn Files {
        self.0.files
    }

    /// The host's clock, for measuring how long something takes.
    pub fn now(&self) -> Duration {
        self.0.jobs.now()
    }

    pub fn date(&self) -> SystemTime {
        self.0.jobs.date()
    }

    /// Returns a function that tells whether so much time has passed since this call.
    pub fn deadline(&self, time: Duration) -> impl Fn() -> bool + Send + Sync + use<> {
        let jobs = self.0.jobs;
        let end = jobs.now() + time;
        move || jobs.now() > end
    }

    pub fn wake(&self) {
        (self.0.wake)();
    }

    /// Has work done at once. It may give up by returning none.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Job<T>) -> Option<T> + Send + 'static,
    ) -> Task<T> {
        self.start_after(Duration::ZERO, work)
    }

    /// Has work done after a delay, unless it is cancelled by then.
    pub fn start_after<T: Send + 'static>(
        &self,
        delay: Duration,
        work: impl FnOnce(&Job<T>) -> Option<T> + Send + 'static,
    ) -> Task<T> {
        self.start_slices(Schedule::after(delay), in_one_slice(work))
    }

    pub(crate) fn start_slices<T: Send + 'static>(
        &self,
        schedule: Schedule,
        mut slices: impl Slices<T>,
    ) -> Task<T> {
        let job = Arc::new(Job::new(self, Progress::default()));
        let worker = job.clone();
        let mut begun = None;
        let work = move || {
            let was_delayed = begun.is_none() && !schedule.delay.is_zero();
            let begun = *begun.get_or_insert_with(|| worker.workers.now());
            if !(was_delayed && worker.progress.is_cancelled()) && worker.goes_on(&mut slices) {
                return Continue(());
            }
            worker.took.get_or_init(|| worker.workers.now() - begun);
            worker.workers.wake();
            Break(())
        };
        let ticket = self.0.jobs.start(schedule, Box::new(work));
        Task { job, ticket }
    }

    /// Has something large dropped by a worker. Handing its memory back takes longer than a frame, and holds up every
    /// worker that asks for memory meanwhile, so it waits until the frame in hand is over.
    pub fn discard(&self, old: impl Send + 'static) {
        let mut old = Some(old);
        let work = move || {
            drop(old.take());
            Break(())
        };
        let schedule = Schedule::after(REST_OF_A_FRAME);
        self.0.jobs.start(schedule, Box::new(work));
    }

    /// What a worker said as it panicked, once.
    pub fn take_panic(&self) -> Option<String> {
        locked(&self.0.panic).take()
    }

    /// Keeps only the first failure, since a system that has reached its limit refuses every watch after it too.
    pub(super) fn note_watch_failure(&self, cause: io::Error) {
        if !self.0.has_watch_failed.swap(true, Ordering::SeqCst) {
            *locked(&self.0.watch_failure) = Some(cause);
            self.wake();
        }
    }

    /// Gives the reason why some files cannot be watched, once.
    pub(crate) fn take_watch_failure(&self) -> Option<io::Error> {
        locked(&self.0.watch_failure).take()
    }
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
    pub(super) fn new(workers: &Workers, progress: Progress) -> Self {
        Self {
            progress,
            workers: workers.clone(),
            news: Mutex::new(None),
            took: OnceLock::new(),
        }
    }

    /// Does one slice, and returns whether there are more.
    fn goes_on(&self, slices: &mut impl Slices<T>) -> bool {
        match panic::catch_unwind(AssertUnwindSafe(|| slices(self))) {
            Ok(Continue(())) => return true,
            Ok(Break(None)) => {}
            Ok(Break(Some(result))) => *locked(&self.news) = Some(result),
            Err(cause) => *locked(&self.workers.0.panic) = Some(panic_message(&*cause)),
        }
        false
    }

    pub fn workers(&self) -> &Workers {
        &self.workers
    }

    /// Hands over a result so far.
    pub fn publish(&self, news: T) {
        // Named, so that it is dropped after the lock is released.
        let _unread = locked(&self.news).replace(news);
        self.workers.wake();
    }
}

impl<T> Task<T> {
    pub fn progress(&self) -> &Progress {
        &self.job.progress
    }

    /// Asks the work to stop. Delayed work then ends without waiting out its delay.
    pub fn cancel(&self) {
        self.job.progress.cancel();
        self.ticket.hurry();
    }

    /// How long the work took, if it is over.
    pub(super) fn took(&self) -> Option<Duration> {
        self.job.took.get().copied()
    }

    /// The latest result that has not been taken yet.
    pub(super) fn take_news(&self) -> Option<T> {
        locked(&self.job.news).take()
    }

    /// Takes the result of the task in a slot once it is over, and empties the slot.
    pub fn take(slot: &mut Option<Self>) -> Option<T> {
        let task = slot.take_if(|task| task.took().is_some())?;
        task.take_news()
    }

    /// Has the work begin without further delay, and blocks until it is over, or for a time at most.
    pub fn wait(&self, time: Duration) {
        self.ticket.hurry();
        self.ticket.wait(time);
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}
