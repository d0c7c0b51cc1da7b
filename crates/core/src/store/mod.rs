//! Files: reading them within limits, parsing RON and JSON, and replacing a file whole.
//!
//! The host lends its files through the trait [`Files`], and its clock and processors through [`Jobs`].
//!
//! Text is decoded once and parsed once, straight into the caller's types. Limits sit in the `Deserialize` of lists and
//! maps ([`bounded`]), so a file past one is refused before it has taken the memory. Only after a failure is the text
//! parsed again, to find a line ([`Notation::locate`]) or a better cause ([`Notation::explain`]).

mod archive;
pub mod bounded;
mod error;
mod files;
mod guard;
mod jobs;
mod locate;
mod notation;
mod paths;
mod progress;
mod quoting;
mod read;
mod replace;
mod survey;
mod whole;

pub use archive::{archive_of, has_zip_extension, inside, level_at, zipped};
pub use bounded::{AtMost, MAX_ITEMS, MAX_NESTING, too_deep, unique_map};
pub use error::{Error, ErrorKind, refused};
pub use files::{FileKind, Files, Hold, NoFiles, OpenFile, Output, Writer};
pub use guard::Guard;
pub use jobs::{Jobs, Priority, Schedule, Ticket, Work};
pub use notation::{Notation, Version, from_ron};
pub use paths::{folder_of, has_extension, relative, typed_path, with_slashes};
pub use paths::{read_optional_path, read_path};
pub use progress::Progress;
pub use quoting::quoted;
pub use read::{MAX_BYTES, decode_text, exists, read_plain_file, read_plain_text, read_text};
pub use read::{read, read_beginning, refuse_unless_plain};
pub use replace::{create_folder, replace, replace_keeping_backup, replace_with_bytes};
pub use survey::TextSurvey;
pub use whole::{Whole, whole};

#[cfg(test)]
mod tests;
