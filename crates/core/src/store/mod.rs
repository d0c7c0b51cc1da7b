//! Files: reading them within limits, parsing RON and JSON, and replacing a file whole.
//!
//! Text is decoded once and parsed once, straight into the caller's types. Limits sit in the `Deserialize` of lists and
//! maps ([`bounded`]), so a file past one is refused before it has taken the memory. Only after a failure is the text
//! parsed again, to find a line ([`Notation::locate`]) or a better cause ([`Notation::explain`]).

mod archive;
pub mod bounded;
mod error;
mod guard;
mod locate;
mod notation;
mod paths;
mod progress;
mod read;
mod replace;
mod survey;
mod temporary;
mod whole;

pub use archive::{archive_of, has_zip_extension, inside, level_at, zipped};
pub use bounded::{AtMost, MAX_ITEMS, unique_map};
pub use error::{Error, ErrorKind, refused};
pub use guard::Guard;
pub use notation::{Notation, Version, from_ron, quoted};
pub use paths::{folder_of, relative, resolved};
pub use progress::Progress;
pub use read::{MAX_BYTES, decode_text, exists, read_plain_file, read_text};
pub use read::{read, read_beginning, refuse_unless_plain};
pub use replace::{replace, replace_keeping_backup, replace_with_bytes};
pub use survey::too_deep;
pub use survey::{MAX_NESTING, TextSurvey};
pub use temporary::remove_temporaries;
pub use whole::{Whole, whole};

/// False in a browser's WebAssembly. Asking first keeps the decoders of text and pictures out of it.
pub const HAS_FILES: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Where a writer puts its bytes.
pub type Output<'a> = &'a mut dyn std::io::Write;

#[cfg(test)]
mod tests;
