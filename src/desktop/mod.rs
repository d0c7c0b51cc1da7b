//! The host on a desktop: what the inner crates ask of the machine, done with its disk.

mod disk;
mod temporary;
mod watching;
mod writing;

pub use disk::Disk;
pub use temporary::remove_temporaries;
