//! Work on other threads.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::store::Progress;

/// A lock that outlives the panic of a thread which held it.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts tasks, and wakes the editor when one has news.
#[derive(Clone)]
pub struct Crew(Arc<Base>);

struct Base {
    wake: Box<dyn Fn() + Send + Sync>,
    running: AtomicUsize,
    panic: Mutex<Option<String>>,
}

/// The editor's end of some work. Dropping it cancels the work.
pub struct Task<T>(Arc<Job<T>>);

/// The worker's end.
pub struct Job<T> {
    pub progress: Progress,
    crew: Crew,
    news: Mutex<Option<T>>,
    /// How long the work took, once it is over.
    took: OnceLock<Duration>,
}

impl Crew {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(Base {
            wake: Box::new(wake),
            running: AtomicUsize::new(0),
            panic: Mutex::new(None),
        }))
    }

    pub fn wake(&self) {
        (self.0.wake)();
    }

    /// Runs work on a thread of its own. It may give up by returning none.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Job<T>) -> Option<T> + Send + 'static,
    ) -> Task<T> {
        let job = Arc::new(Job::new(self));
        let task = Task(job.clone());
        self.0.running.fetch_add(1, SeqCst);
        thread::spawn(move || {
            let start = Instant::now();
            give_way();
            match panic::catch_unwind(AssertUnwindSafe(|| work(&job))) {
                Ok(None) => {}
                Ok(result) => *locked(&job.news) = result,
                Err(cause) => {
                    let text = cause
                        .downcast_ref::<String>()
                        .map(String::as_str)
                        .or(cause.downcast_ref().copied());
                    *locked(&job.crew.0.panic) =
                        Some(text.unwrap_or("no cause was given").to_owned());
                }
            }
            job.took.get_or_init(|| start.elapsed());
            job.crew.0.running.fetch_sub(1, SeqCst);
            job.crew.wake();
        });
        task
    }

    /// What a worker said as it panicked, once.
    pub fn take_panic(&self) -> Option<String> {
        locked(&self.0.panic).take()
    }

    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        self.0.running.load(SeqCst) == 0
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

/// Lets the thread that draws go first. Only Linux has a priority for each thread, which its children inherit.
fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}

impl<T> Job<T> {
    pub(super) fn new(crew: &Crew) -> Self {
        Self {
            progress: Progress::default(),
            crew: crew.clone(),
            news: Mutex::new(None),
            took: OnceLock::new(),
        }
    }

    /// Hands over a result so far.
    pub fn publish(&self, news: T) {
        let _unread = locked(&self.news).replace(news);
        self.crew.wake();
    }

    /// Waits a little, in case the work is about to be cancelled. None if it was.
    pub fn hesitate(&self, time: Duration) -> Option<()> {
        let end = Instant::now() + time;
        while !self.progress.is_cancelled() && Instant::now() < end {
            thread::sleep(Duration::from_millis(5));
        }
        (!self.progress.is_cancelled()).then_some(())
    }
}

impl<T> Task<T> {
    pub fn progress(&self) -> &Progress {
        &self.0.progress
    }

    /// The latest result that has not been taken yet, and how long the work took if it is over.
    pub fn poll(&self) -> (Option<T>, Option<Duration>) {
        let took = self.0.took.get().copied();
        (locked(&self.0.news).take(), took)
    }

    /// Takes the result of the task in a slot once it is over, and empties the slot.
    pub fn take(slot: &mut Option<Self>) -> Option<T> {
        slot.take_if(|task| task.0.took.get().is_some())?.poll().0
    }

    /// Blocks until the work is over, or for a time at most.
    pub fn wait(&self, time: Duration) {
        let end = Instant::now() + time;
        while self.0.took.get().is_none() && Instant::now() < end {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.0.progress.cancel();
    }
}
