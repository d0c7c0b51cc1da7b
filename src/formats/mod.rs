//! A file a format, in and out, and the picture.

mod contact_sheet;
mod export;
mod format;
mod import;
mod read;
mod write;

pub use contact_sheet::{ContactSheet, thumbnail};
pub use export::{Export, refuse_level_file};
pub use format::Format;
pub use import::{Choices, Flag, Opened, Question, Refusal, open, open_text};
pub use read::through_export;

#[cfg(test)]
mod tests;
