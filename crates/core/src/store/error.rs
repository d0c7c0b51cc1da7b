//! The one error of the library: a cause in words, a kind for code to match on, and the file and line where known.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a file or a text could not be used. It displays as `FILE:LINE: CAUSE`, as far as those are known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Error {
    kind: ErrorKind,
    file: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The system refused to read or write.
    System(io::ErrorKind),
    /// The text does not have the shape that was expected, so it may be another kind of file or another version.
    Syntax,
    /// The input was understood, and is wrong or past a limit.
    Invalid,
}

impl Error {
    #[doc(hidden)]
    pub fn new(cause: impl fmt::Display) -> Self {
        Self::of_kind(ErrorKind::Invalid, cause)
    }

    #[doc(hidden)]
    pub fn of_kind(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        // A cause may quote the input, and the input may be one line of many megabytes.
        const LONGEST: usize = 1200;
        let mut cause = cause.to_string();
        if cause.len() > LONGEST {
            let head = cause.floor_char_boundary(LONGEST / 2);
            let tail = cause.ceil_char_boundary(cause.len() - 200);
            cause.replace_range(head..tail, "…");
        }
        Self {
            kind,
            file: None,
            line: None,
            cause,
        }
    }

    #[doc(hidden)]
    pub fn on_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// Names the line of `text` that holds the byte at `offset`.
    #[doc(hidden)]
    pub fn at_offset(self, text: impl AsRef<[u8]>, offset: usize) -> Self {
        let before = text.as_ref().iter().take(offset);
        self.on_line(1 + before.filter(|&&byte| byte == b'\n').count())
    }

    /// Names the file, unless a file that it refers to is already named.
    #[doc(hidden)]
    pub fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    #[doc(hidden)]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

/// Says what was being done when the system refused.
pub fn refused(doing: &str, file: &Path, error: &io::Error) -> Error {
    let reason = error.to_string();
    let reason = reason.split(" (os error").next().unwrap_or_default();
    let kind = ErrorKind::System(error.kind());
    Error::of_kind(kind, format!("cannot {doing}: {reason}")).in_file(file)
}
