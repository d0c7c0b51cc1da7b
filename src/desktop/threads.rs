//! The desktop's jobs, each on a thread of its own, and its clock.

use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use hedgerow_core::store::{Jobs, Priority, Schedule, Ticket, Work};

/// The machine's own processors and clock.
pub struct Threads;

struct ThreadTicket {
    hurry: Sender<()>,
    /// Nothing is ever sent. The channel closes when the work is over.
    end: Receiver<()>,
}

impl Jobs for Threads {
    fn now(&self) -> Duration {
        static FIRST_ASKED: LazyLock<Instant> = LazyLock::new(Instant::now);
        FIRST_ASKED.elapsed()
    }

    fn date(&self) -> SystemTime {
        SystemTime::now()
    }

    fn start(&self, schedule: Schedule, work: Work) -> Box<dyn Ticket> {
        let (hurry, hurried) = mpsc::channel();
        let (working, end) = mpsc::channel();
        // The thread keeps a sender too, or dropping the ticket would end the delay.
        let senders = (hurry.clone(), working);
        thread::spawn(move || {
            give_way();
            let _ = hurried.recv_timeout(schedule.delay);
            run(schedule.priority, work);
            drop(senders);
        });
        Box::new(ThreadTicket { hurry, end })
    }
}

impl Ticket for ThreadTicket {
    fn hurry(&self) {
        let _ = self.hurry.send(());
    }

    fn wait(&self, patience: Duration) {
        let _ = self.end.recv_timeout(patience);
    }
}

fn run(priority: Priority, mut work: Work) {
    let mut all_slices = move || while work().is_continue() {};
    if priority == Priority::Normal {
        return all_slices();
    }
    give_way();
    // In the shared pool, the seeds of a background sweep would queue ahead of those that the user is waiting for.
    match rayon::ThreadPoolBuilder::new().build() {
        Ok(own_pool) => own_pool.install(all_slices),
        Err(_) => all_slices(),
    }
}

/// Lets the thread that draws go first, and when called again, other jobs too.
/// Only Linux has a priority for each thread, which its children inherit.
fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;

    #[test]
    fn delayed_work_waits_until_it_is_hurried_and_then_does_all_its_slices_on_another_thread() {
        let (tell, told) = mpsc::channel();
        let mut slices = 0..3;
        let work = move || match slices.next() {
            Some(slice) => {
                tell.send((slice, thread::current().id())).unwrap();
                ControlFlow::Continue(())
            }
            None => ControlFlow::Break(()),
        };
        let ticket = Threads.start(Schedule::after(Duration::MAX), Box::new(work));
        ticket.wait(Duration::ZERO);
        assert!(told.try_recv().is_err());

        ticket.hurry();
        ticket.wait(Duration::MAX);
        let (slices, threads): (Vec<_>, Vec<_>) = told.try_iter().unzip();
        assert_eq!(slices, [0, 1, 2]);
        assert!(!threads.contains(&thread::current().id()));
    }

    #[test]
    fn work_whose_ticket_is_dropped_is_done_when_its_delay_is_over() {
        let delay = Duration::from_millis(2);
        let (tell, told) = mpsc::channel();
        let asked = Threads.now();
        let work = move || {
            tell.send(Threads.now()).unwrap();
            ControlFlow::Break(())
        };
        drop(Threads.start(Schedule::after(delay), Box::new(work)));
        assert!(told.recv().unwrap() >= asked + delay);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn all_work_gives_way_and_background_sweeps_give_way_further() {
        fn niceness() -> i32 {
            rustix::process::nice(0).unwrap()
        }
        let found_by = |priority, ask: fn() -> Vec<i32>| {
            let (tell, told) = mpsc::channel();
            let work = move || {
                let mut found = ask();
                found.dedup();
                tell.send(found).unwrap();
                ControlFlow::Break(())
            };
            Threads.start(Schedule::NOW.at(priority), Box::new(work));
            told.recv().unwrap()
        };
        let of_the_job = found_by(Priority::Normal, || vec![niceness()]);
        assert_eq!(of_the_job, [(niceness() + 5).min(19)]);
        let of_its_pool = found_by(Priority::Background, || rayon::broadcast(|_| niceness()));
        assert_eq!(of_its_pool, [(niceness() + 10).min(19)]);
    }
}
