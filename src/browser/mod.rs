//! The host in a browser: what the inner crates ask of the machine, done with the page in `web/`.

mod clock;
mod page;
mod shell;
mod turns;

pub use clock::{date, date_of, milliseconds_of, now};
pub use page::Page;
pub use shell::BrowserShell;
pub use turns::{pause, run_jobs_in};
