use std::time::{Duration, Instant};

use super::{Crew, Job, Task, discard};

/// Work that takes longer than this is not done between two frames.
const QUICK: Duration = Duration::from_millis(10);

/// The result of some work for the key that was last wanted.
///
/// Each result carries the key that it was made for, so a late one is never taken for a fresh one. One job runs
/// at a time, which bounds memory: a stale job is cancelled, and the next starts when it has ended.
pub struct Latest<K, T> {
    result: Option<(K, T)>,
    running: Option<(K, Task<T>)>,
    /// The key whose work ran to its end or was stopped, and is not to be started again.
    finished: Option<K>,
    wanted: Option<K>,
    cost: Duration,
}

impl<K, T> Default for Latest<K, T> {
    fn default() -> Self {
        Self {
            result: None,
            running: None,
            finished: None,
            wanted: None,
            cost: Duration::ZERO,
        }
    }
}

impl<K: Clone + PartialEq + Send + 'static, T: Send + 'static> Latest<K, T> {
    /// To be called on every frame that needs the result.
    pub fn want(
        &mut self,
        crew: &Crew,
        key: K,
        work: impl FnOnce(&K, &Job<T>) -> Option<T> + Send + 'static,
    ) {
        self.want_soon(crew, key, false, work);
    }

    /// As [`Self::want`], but small work is done on the spot for as long as it proves quick.
    pub fn want_soon(
        &mut self,
        crew: &Crew,
        key: K,
        is_small: bool,
        work: impl FnOnce(&K, &Job<T>) -> Option<T> + Send + 'static,
    ) {
        self.collect();
        self.wanted = Some(key.clone());
        if let Some((_, task)) = self.running.as_ref().filter(|(running, _)| *running != key) {
            task.progress().cancel();
        }
        if self.running.is_some() || self.finished.as_ref() == Some(&key) {
            return;
        }
        let (start, own) = (Instant::now(), key.clone());
        self.finished = None;
        if is_small && self.cost < QUICK {
            self.result = work(&key, &Job::new(crew)).map(|result| (own, result));
            (self.finished, self.cost) = (Some(key), start.elapsed());
        } else {
            self.running = Some((key, crew.start(move |job| work(&own, job))));
        }
    }

    fn collect(&mut self) {
        let Some((key, task)) = &self.running else {
            return;
        };
        let (news, took) = task.poll();
        if let Some(old) = news.and_then(|news| self.result.replace((key.clone(), news))) {
            discard(old);
        }
        if let Some(took) = took {
            if !task.progress().is_cancelled() {
                (self.finished, self.cost) = (Some(key.clone()), took);
            }
            self.running = None;
        }
    }

    /// Ends the work that is going on, and keeps what it has found.
    pub fn stop(&mut self) {
        self.pause();
        self.finished = self.wanted.clone();
    }

    /// Ends the work that is going on. The next call begins it anew.
    pub fn pause(&mut self) {
        self.running
            .iter()
            .for_each(|(_, task)| task.progress().cancel());
    }

    /// Lets the next call start again, even for the same key.
    pub fn restart(&mut self) {
        self.finished = None;
    }

    /// Ends the work and frees its result.
    pub fn clear(&mut self) {
        if self.result.is_some() || self.running.is_some() {
            let old = std::mem::take(self);
            discard(old);
        }
    }

    /// The newest result, which may be for an older key.
    pub fn newest(&self) -> Option<&(K, T)> {
        self.result.as_ref()
    }

    /// The result, if it is for this key.
    pub fn get(&self, key: &K) -> Option<&T> {
        self.result
            .as_ref()
            .filter(|(made_for, _)| made_for == key)
            .map(|(_, result)| result)
    }

    /// How far the running work has got.
    pub fn progress(&self) -> Option<f32> {
        self.running
            .as_ref()
            .map(|(_, task)| task.progress().fraction())
    }
}
