//! The jobs that tests use: work waits in a queue until the test runs it, and the clock stands until the test moves it.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, SystemTime};

use hedgerow_core::store::{Jobs, Priority, Schedule, Ticket, Work};

struct TestTicket {
    queue: &'static Mutex<Queue>,
    number: u64,
}

pub struct TestJobs(&'static Mutex<Queue>);

#[derive(Default)]
struct Queue {
    now: Duration,
    /// How far the clock moves each time that it is read.
    tick: Duration,
    started: u64,
    /// In the order in which they were started.
    waiting: Vec<Waiting>,
    runs_background: bool,
}

struct Waiting {
    number: u64,
    due: Duration,
    priority: Priority,
    work: Work,
}

impl Queue {
    /// The jobs that time alone would let run.
    fn allowed(&self) -> impl Iterator<Item = &Waiting> {
        let jobs = self.waiting.iter();
        jobs.filter(|job| self.runs_background || job.priority != Priority::Background)
    }

    fn take(&mut self, number: u64) -> Option<Waiting> {
        let index = self.waiting.iter().position(|job| job.number == number)?;
        Some(self.waiting.remove(index))
    }
}

impl TestJobs {
    /// A host lasts as long as the program, so this one is never freed.
    pub fn leaked() -> &'static Self {
        Box::leak(Box::new(Self(Box::leak(Box::default()))))
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap()
    }

    /// Moves the clock on, and runs nothing.
    pub fn pass(&self, time: Duration) {
        self.queue().now += time;
    }

    /// From now on the clock moves whenever it is read, so that work outlasts its deadlines as on a slow machine.
    pub fn slow_down(&self, tick: Duration) {
        self.queue().tick = tick;
    }

    /// How many jobs wait, with those that are cancelled, delayed or in the background.
    pub fn waiting(&self) -> usize {
        self.queue().waiting.len()
    }

    /// Runs one waiting job to its end, whether or not it is due. The oldest has index 0.
    pub fn run(&self, index: usize) {
        let number = self.queue().waiting[index].number;
        self.ticket(number).wait(Duration::MAX);
    }

    /// From now on, background work counts like any other. Until then it only waits, because it takes long.
    pub fn allow_background(&self) {
        self.queue().runs_background = true;
    }

    pub fn is_idle(&self) -> bool {
        self.queue().allowed().next().is_none()
    }

    /// Moves the clock on to when some job is due, unless one already is.
    pub fn skip_to_next(&self) {
        let mut queue = self.queue();
        let next = queue.allowed().map(|job| job.due).min();
        queue.now = queue.now.max(next.unwrap_or_default());
    }

    /// Runs one slice of each job that is due.
    pub fn run_slices(&self) {
        let now = self.now();
        let due: Vec<u64> = (self.queue().allowed())
            .filter(|job| job.due <= now)
            .map(|job| job.number)
            .collect();
        for number in due {
            // The queue is not locked during a slice, which may read the clock or start a job.
            let job = self.queue().take(number);
            if let Some(mut job) = job
                && (job.work)().is_continue()
            {
                let waiting = &mut self.queue().waiting;
                waiting.push(job);
                waiting.sort_by_key(|job| job.number);
            }
        }
    }

    fn ticket(&self, number: u64) -> TestTicket {
        TestTicket {
            queue: self.0,
            number,
        }
    }
}

impl Jobs for TestJobs {
    fn now(&self) -> Duration {
        let mut queue = self.queue();
        let tick = queue.tick;
        queue.now += tick;
        queue.now
    }

    fn date(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + self.now()
    }

    fn start(&self, schedule: Schedule, work: Work) -> Box<dyn Ticket> {
        let mut queue = self.queue();
        let number = queue.started;
        let due = queue.now + schedule.delay;
        queue.started += 1;
        queue.waiting.push(Waiting {
            number,
            due,
            priority: schedule.priority,
            work,
        });
        Box::new(self.ticket(number))
    }
}

impl Ticket for TestTicket {
    fn hurry(&self) {
        let waiting = &mut self.queue.lock().unwrap().waiting;
        if let Some(job) = waiting.iter_mut().find(|job| job.number == self.number) {
            job.due = Duration::ZERO;
        }
    }

    fn wait(&self, _patience: Duration) {
        let job = self.queue.lock().unwrap().take(self.number);
        if let Some(mut job) = job {
            while (job.work)().is_continue() {}
        }
    }
}
