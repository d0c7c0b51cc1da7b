//! Places in long work at which a host with one thread can draw a frame.
//!
//! A layout, a load or an export is one deep call, which cannot return half way. A browser can suspend such a call and go
//! on with it later, so long loops call [`point`]. A host with threads sets no hook, and a point
//! then costs one load.
//!
//! Anything may run during a pause, as it may on another thread. But it cannot wait for the paused work, so work that holds
//! a lock or fills a shared `OnceLock` must not pause, and says so with [`never`].

use std::cell::Cell;

thread_local! {
    static HOOK: Cell<Option<fn()>> = const { Cell::new(None) };
}

/// Lets the host pause the work here.
#[inline]
pub fn point() {
    if let Some(hook) = HOOK.get() {
        never(hook);
    }
}

/// Lets the host pause at one step in 256, in a loop whose steps are too short to be worth a look at the clock.
#[inline]
pub fn at_step(step: usize) {
    if step % 256 == 255 {
        point();
    }
}

/// Does some work, and calls `hook` at each of its points. What the hook itself runs has no points.
pub fn with<T>(hook: fn(), work: impl FnOnce() -> T) -> T {
    under(Some(hook), work)
}

/// Does some work without a pause.
pub fn never<T>(work: impl FnOnce() -> T) -> T {
    under(None, work)
}

fn under<T>(hook: Option<fn()>, work: impl FnOnce() -> T) -> T {
    let outer = HOOK.replace(hook);
    let result = work();
    HOOK.set(outer);
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;

    thread_local! {
        static PAUSES: Cell<usize> = const { Cell::new(0) };
    }

    fn pauses_in<T>(work: impl FnOnce() -> T) -> (T, usize) {
        // Other work runs during a pause, and its points are not this work's.
        let hook = || {
            PAUSES.set(PAUSES.get() + 1);
            point();
        };
        (with(hook, work), PAUSES.take())
    }

    #[test]
    fn only_the_work_that_has_a_hook_pauses() {
        let work = || {
            point();
            never(point);
            (0..600).for_each(at_step);
        };
        assert_eq!(pauses_in(work).1, 3);
        point();
        assert_eq!(PAUSES.get(), 0);
    }

    #[test]
    fn a_load_and_a_layout_pause_often_and_come_out_the_same() {
        let room = |at| {
            format!(
                r#"(id: "r{at}", at: ({}, {}), shape: Cave(cells: 4)),"#,
                at % 30 * 4,
                at / 30 * 4
            )
        };
        let rooms: String = (0..900).map(room).collect();
        let text = format!("(format: 3, size: (120, 120), rooms: [{rooms}])");
        let (level, pauses) = pauses_in(|| text.parse::<Level>().unwrap());
        assert!(pauses >= 900 / 256, "{pauses}");
        let (layout, pauses) = pauses_in(|| level.generate(7));
        assert!(pauses >= 900, "{pauses}");
        assert!(layout.nodes == level.generate(7).nodes);
    }
}
