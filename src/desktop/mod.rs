//! The host on a desktop: what the inner crates ask of the machine, done with its disk and its threads.

mod disk;
mod shell;
mod temporary;
mod threads;
mod watching;
mod writing;

pub use disk::Disk;
pub use shell::DesktopShell;
pub use temporary::remove_temporaries;
pub use threads::Threads;
