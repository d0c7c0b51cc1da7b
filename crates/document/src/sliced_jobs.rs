//! The jobs of a host that has one thread, and does slices of work between its frames.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use crate::live::locked;
use hedgerow_core::store::{Jobs, Priority, Schedule, Ticket, Work};

/// Work that waits until the host calls [`Self::run_for`].
pub struct SlicedJobs {
    now: fn() -> Duration,
    date: fn() -> SystemTime,
    queue: Arc<Mutex<Queue>>,
}

#[derive(Default)]
struct Queue {
    /// Work is taken out while a slice of it runs, since a slice may start other work.
    waiting: VecDeque<Waiting>,
    /// The slices that have begun and not ended. There are several while the host has suspended some at a `pause::point`.
    under_way: Vec<Priority>,
    started: u64,
    /// Background work rests until this time.
    quiet_until: Duration,
}

struct Waiting {
    number: u64,
    due: Duration,
    priority: Priority,
    has_begun: bool,
    work: Work,
}

struct SlicedTicket {
    number: u64,
    now: fn() -> Duration,
    queue: Arc<Mutex<Queue>>,
}

impl Queue {
    fn due_time(&self, waiting: &Waiting) -> Duration {
        match waiting.priority {
            Priority::Normal => waiting.due,
            // A suspended slice cannot go on before one that began after it has ended.
            Priority::Background if !self.under_way.is_empty() => Duration::MAX,
            Priority::Background => waiting.due.max(self.quiet_until),
        }
    }

    /// Most work is one short slice, so new work goes before the next slice of a sweep.
    fn take_next(&mut self, now: Duration) -> Option<Waiting> {
        let places = self.waiting.iter().enumerate();
        let (place, _) = places
            .filter(|(_, waiting)| self.due_time(waiting) <= now)
            .min_by_key(|(_, it)| (it.priority == Priority::Background, it.has_begun))?;
        self.waiting.remove(place)
    }

    fn take(&mut self, number: u64) -> Option<Waiting> {
        let place = self.waiting.iter().position(|it| it.number == number)?;
        self.waiting.remove(place)
    }
}

/// Does a slice of the work that `choose` takes, and returns whether it took any.
fn run_slice(queue: &Mutex<Queue>, choose: impl FnOnce(&mut Queue) -> Option<Waiting>) -> bool {
    let Some(mut waiting) = choose(&mut locked(queue)) else {
        return false;
    };
    locked(queue).under_way.push(waiting.priority);
    let goes_on = (waiting.work)().is_continue();
    locked(queue).under_way.pop();
    if goes_on {
        waiting.has_begun = true;
        locked(queue).waiting.push_back(waiting);
    }
    true
}

impl SlicedJobs {
    /// The two functions are the host's clock, as [`Jobs::now`] and [`Jobs::date`] describe it.
    pub fn new(now: fn() -> Duration, date: fn() -> SystemTime) -> Self {
        let queue = Arc::default();
        Self { now, date, queue }
    }

    /// Does slices of the work that is due, until there is none or so much time has passed.
    pub fn run_for(&self, time: Duration) {
        let end = self.now() + time;
        while run_slice(&self.queue, |queue| queue.take_next(self.now())) && self.now() < end {}
    }

    /// How long it is until some work is due. None if there is no work.
    pub fn next_due_in(&self) -> Option<Duration> {
        let queue = locked(&self.queue);
        let first = queue.waiting.iter().map(|it| queue.due_time(it)).min()?;
        Some(first.saturating_sub(self.now()))
    }

    /// Whether there is work that the user may be waiting for, due or not.
    pub fn has_normal_work(&self) -> bool {
        let queue = locked(&self.queue);
        let is_normal = |waiting: &Waiting| waiting.priority == Priority::Normal;
        queue.under_way.contains(&Priority::Normal) || queue.waiting.iter().any(is_normal)
    }

    /// Keeps background work from running for some time, since a slice cannot be interrupted by the user's next move.
    pub fn rest_background_for(&self, time: Duration) {
        locked(&self.queue).quiet_until = self.now() + time;
    }
}

impl Jobs for SlicedJobs {
    fn now(&self) -> Duration {
        (self.now)()
    }

    fn date(&self) -> SystemTime {
        (self.date)()
    }

    fn start(&self, schedule: Schedule, work: Work) -> Box<dyn Ticket> {
        let mut queue = locked(&self.queue);
        queue.started += 1;
        let number = queue.started;
        queue.waiting.push_back(Waiting {
            number,
            due: self.now().saturating_add(schedule.delay),
            priority: schedule.priority,
            has_begun: false,
            work,
        });
        Box::new(SlicedTicket {
            number,
            now: self.now,
            queue: self.queue.clone(),
        })
    }
}

impl Ticket for SlicedTicket {
    fn hurry(&self) {
        let mut queue = locked(&self.queue);
        if let Some(waiting) = queue.waiting.iter_mut().find(|it| it.number == self.number) {
            waiting.due = Duration::ZERO;
        }
    }

    fn wait(&self, patience: Duration) {
        let end = (self.now)().saturating_add(patience);
        while run_slice(&self.queue, |queue| queue.take(self.number)) && (self.now)() < end {}
    }
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};
    use std::ops::ControlFlow::{Break, Continue};

    use super::*;

    const TICK: Duration = Duration::from_millis(1);

    thread_local! {
        static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
        static DONE: RefCell<String> = const { RefCell::new(String::new()) };
    }

    fn jobs() -> SlicedJobs {
        SlicedJobs::new(|| NOW.get(), || SystemTime::UNIX_EPOCH)
    }

    /// Work whose every slice takes a tick, and notes its letter.
    fn work(letter: char, mut slices: u32) -> Work {
        Box::new(move || {
            NOW.set(NOW.get() + TICK);
            DONE.with_borrow_mut(|done| done.push(letter));
            slices -= 1;
            if slices == 0 { Break(()) } else { Continue(()) }
        })
    }

    #[test]
    fn new_work_goes_first_long_work_takes_turns_and_background_work_goes_last() {
        let jobs = jobs();
        jobs.start(Schedule::NOW.at(Priority::Background), work('z', 2));
        jobs.start(Schedule::NOW, work('a', 3));
        jobs.start(Schedule::NOW, work('b', 3));
        jobs.run_for(3 * TICK);
        assert_eq!(DONE.take(), "aba");
        jobs.start(Schedule::NOW, work('n', 1));
        jobs.run_for(100 * TICK);
        assert_eq!(DONE.take(), "nbabzz");
        assert_eq!(jobs.next_due_in(), None);
    }

    #[test]
    fn work_waits_for_its_delay_and_background_work_for_its_rest() {
        let jobs = jobs();
        let ticket = jobs.start(Schedule::after(50 * TICK), work('d', 1));
        jobs.start(Schedule::NOW.at(Priority::Background), work('z', 1));
        jobs.rest_background_for(20 * TICK);
        jobs.run_for(TICK);
        assert_eq!(jobs.next_due_in(), Some(20 * TICK));
        ticket.hurry();
        jobs.run_for(10 * TICK);
        assert_eq!(DONE.take(), "d");
        assert!(!jobs.has_normal_work());
        NOW.set(20 * TICK);
        jobs.run_for(TICK);
        assert_eq!(DONE.take(), "z");
    }

    #[test]
    fn while_a_slice_is_suspended_only_normal_work_runs() {
        let jobs = Arc::new(jobs());
        let host = jobs.clone();
        let suspended = move || {
            host.run_for(100 * TICK);
            assert!(host.has_normal_work());
            work('s', 1)()
        };
        jobs.start(Schedule::NOW, Box::new(suspended));
        jobs.start(Schedule::NOW.at(Priority::Background), work('z', 1));
        jobs.start(Schedule::NOW, work('a', 2));
        jobs.run_for(100 * TICK);
        assert_eq!(DONE.take(), "aasz");
    }

    #[test]
    fn waiting_does_that_work_alone_on_the_spot_until_patience_ends() {
        let jobs = jobs();
        jobs.start(Schedule::NOW, work('a', 1));
        let ticket = jobs.start(Schedule::after(Duration::MAX), work('w', 5));
        ticket.wait(2 * TICK);
        assert_eq!(DONE.take(), "ww");
        ticket.wait(Duration::MAX);
        assert_eq!(DONE.take(), "www");
    }
}
