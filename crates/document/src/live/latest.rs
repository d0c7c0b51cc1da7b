//! The result of some work for the key that was last wanted.
//!
//! Each result carries the key that it was made for, so a late one is never taken for a fresh one. One job runs at a
//! time, which bounds memory: a stale job is cancelled, and the next starts when it has ended.

use std::time::Duration;

use super::workers::{Slices, in_one_slice};
use super::{Job, Task, Workers};
use hedgerow_core::store::{Progress, Schedule};

/// Work that takes longer than this is not done between two frames.
const QUICK: Duration = Duration::from_millis(14);
/// Work that was thought quick is given up after this, and left to a worker.
const PATIENCE: Duration = Duration::from_millis(40);

pub struct Latest<K, T> {
    result: Option<(K, T)>,
    running: Option<(K, Task<T>)>,
    /// The key whose work ran to its end or was stopped, and is not to be started again.
    finished: Option<K>,
    wanted: Option<K>,
    /// How long the last finished work took.
    cost: Duration,
    /// The workers that make the results also free them.
    workers: Option<Workers>,
}

impl<K, T> Default for Latest<K, T> {
    fn default() -> Self {
        Self {
            result: None,
            running: None,
            finished: None,
            wanted: None,
            cost: Duration::ZERO,
            workers: None,
        }
    }
}

impl<K: Clone + PartialEq + Send + 'static, T: Send + 'static> Latest<K, T> {
    /// To be called on every frame that needs the result.
    pub fn want(
        &mut self,
        workers: &Workers,
        key: K,
        work: impl FnOnce(&K, &Job<T>) -> Option<T> + Send + 'static,
    ) {
        self.want_after(workers, Duration::ZERO, key, work);
    }

    /// As [`Self::want`], but the work begins only when the same key has been wanted for some time.
    pub fn want_after(
        &mut self,
        workers: &Workers,
        delay: Duration,
        key: K,
        work: impl FnOnce(&K, &Job<T>) -> Option<T> + Send + 'static,
    ) {
        if self.is_due(workers, &key) {
            let workers_key = key.clone();
            let slices = in_one_slice(move |job| work(&workers_key, job));
            self.start(workers, Schedule::after(delay), key, slices);
        }
    }

    /// As [`Self::want`], but small work is done on the spot for as long as it proves quick.
    pub fn want_soon(
        &mut self,
        workers: &Workers,
        key: K,
        is_small: bool,
        work: impl FnOnce(&K, &Job<T>) -> Option<T> + Send + 'static,
    ) {
        // Asked first, because collecting a result changes the cost.
        if !self.is_due(workers, &key) {
            return;
        }
        if is_small && self.cost < QUICK {
            self.work_on_the_spot(workers, key, work);
        } else {
            self.want(workers, key, work);
        }
    }

    /// Notes that a key is wanted, and cancels work for any other. Returns whether the work for this key is to begin now.
    pub(super) fn is_due(&mut self, workers: &Workers, key: &K) -> bool {
        self.workers.get_or_insert_with(|| workers.clone());
        self.collect();
        self.wanted = Some(key.clone());
        if let Some((running_key, task)) = &self.running {
            if running_key != key {
                task.cancel();
            }
            return false;
        }
        self.finished.as_ref() != Some(key)
    }

    pub(super) fn start(
        &mut self,
        workers: &Workers,
        schedule: Schedule,
        key: K,
        slices: impl Slices<T>,
    ) {
        self.running = Some((key, workers.start_slices(schedule, slices)));
        self.finished = None;
    }

    fn work_on_the_spot(
        &mut self,
        workers: &Workers,
        key: K,
        work: impl FnOnce(&K, &Job<T>) -> Option<T>,
    ) {
        let start = workers.now();
        let job = Job::new(workers, Progress::until(workers.deadline(PATIENCE)));
        let result = work(&key, &job);
        self.cost = workers.now() - start;
        if result.is_none() && job.progress.is_cancelled() {
            workers.wake();
            return;
        }
        self.result = result.map(|result| (key.clone(), result));
        self.finished = Some(key);
    }

    /// Takes in what the running work has to show.
    pub(super) fn collect(&mut self) {
        let Some((key, task)) = &self.running else {
            return;
        };
        // Asked first, or a result that came between the two questions would be lost.
        let took = task.took();
        if let Some(news) = task.take_news()
            && let Some(old) = self.result.replace((key.clone(), news))
            && let Some(workers) = &self.workers
        {
            workers.discard(old);
        }
        if let Some(took) = took {
            if !task.progress().is_cancelled() {
                self.finished = Some(key.clone());
                self.cost = took;
            }
            self.running = None;
        }
    }

    /// Ends the work that is going on, and keeps what it has found.
    pub fn stop(&mut self) {
        self.pause();
        self.finished = self.wanted.clone();
    }

    /// Ends the work that is going on. The next call goes on with a survey, and begins other work anew.
    pub fn pause(&mut self) {
        if let Some((_, task)) = &self.running {
            task.cancel();
        }
    }

    /// Lets the next call start from the beginning, even for the same key.
    pub fn restart(&mut self) {
        self.clear();
        self.finished = None;
    }

    /// Ends the work and frees its result.
    pub fn clear(&mut self) {
        if (self.result.is_some() || self.running.is_some())
            && let Some(workers) = self.workers.take()
        {
            self.pause();
            workers.discard(std::mem::take(self));
        }
    }

    /// The newest result, which may be for an older key.
    pub fn newest(&self) -> Option<&(K, T)> {
        self.result.as_ref()
    }

    /// The result, if it is for this key.
    pub fn get(&self, key: &K) -> Option<&T> {
        match &self.result {
            Some((made_for, result)) if made_for == key => Some(result),
            _ => None,
        }
    }

    pub fn cost(&self) -> Duration {
        self.cost
    }

    /// How far the running work has got.
    pub fn progress(&self) -> Option<f32> {
        let (_, task) = self.running.as_ref()?;
        Some(task.progress().fraction())
    }
}
