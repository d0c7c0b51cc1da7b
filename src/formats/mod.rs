//! A file a format, in and out, and the picture.

mod baked_in;
mod baked_out;
mod contact_sheet;
mod export;
mod format;
mod import;
mod picture;
mod plan;
mod streamed;

pub use baked_in::through_export;
pub use contact_sheet::{ContactSheet, thumbnail};
pub use export::{Export, spare_level};
pub use format::Format;
pub use import::{Choices, Flag, Opened, Question, Refusal, open, open_text};
