//! Reading within limits, and replacing a file whole.

mod error;
mod notation;
mod outline;
mod paths;
mod progress;
mod read;
#[cfg(feature = "_formats")]
mod replace;
mod tokens;

pub use error::{Error, refused};
pub use notation::{AtMost, check_format, from_ron, quoted, unique_map};
pub use outline::{MAX_ITEMS, MAX_NESTING, Numbers, Outline, too_deep, without_zero_fractions};
pub use paths::{folder_of, relative, resolved};
pub use progress::Progress;
pub use read::{MAX_BYTES, decode_text, read, read_plain_file, read_text};
#[cfg(feature = "_formats")]
pub use replace::{Output, replace, replace_with_bytes};
