//! Files: reading them within limits, parsing RON and JSON, and replacing a file whole.
//!
//! Text is decoded once and parsed once, straight into the caller's types. Limits sit in the `Deserialize` of lists and
//! maps ([`bounded`]), so a file past one is refused before it has taken the memory. Only after a failure is the text
//! parsed again, to find a line ([`Notation::locate`]) or a better cause ([`Notation::explain`]).

pub mod bounded;
mod error;
mod locate;
mod notation;
mod paths;
mod progress;
mod read;
#[cfg(feature = "_formats")]
mod replace;
mod survey;
#[cfg(feature = "_formats")]
mod temporary;
mod whole;

pub use bounded::{AtMost, MAX_ITEMS, unique_map};
pub use error::{Error, ErrorKind, refused};
pub use notation::{Notation, Version, from_ron, quoted};
pub use paths::{folder_of, relative, resolved};
pub use progress::Progress;
pub use read::{MAX_BYTES, decode_text, read, read_beginning, read_plain_file, read_text};
#[cfg(feature = "_formats")]
pub use replace::{Output, replace, replace_keeping_backup, replace_with_bytes};
pub use survey::{MAX_NESTING, Survey, too_deep};
#[cfg(feature = "_formats")]
pub use temporary::remove_temporaries;
pub use whole::{Whole, whole};

#[cfg(all(test, feature = "_formats"))]
mod tests;
