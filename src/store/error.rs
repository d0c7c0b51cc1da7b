use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a file or a text could not be used. It displays as `FILE:LINE: CAUSE`, as far as those are known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Error {
    file: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
}

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        // A cause may quote the input, and the input may be one line of many megabytes.
        const LONGEST: usize = 1200;
        let mut cause = cause.to_string();
        if cause.len() > LONGEST {
            cause.replace_range(
                cause.floor_char_boundary(LONGEST / 2)..cause.ceil_char_boundary(cause.len() - 200),
                "…",
            );
        }
        Self {
            file: None,
            line: None,
            cause,
        }
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// Names the line of `text` that holds the byte at `offset`.
    pub(crate) fn at_offset(self, text: &str, offset: usize) -> Self {
        self.on_line(
            1 + text.as_bytes()[..offset.min(text.len())]
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count(),
        )
    }

    /// Names the file, unless a file that it refers to is already named.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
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
    Error::new(format!("cannot {doing}: {reason}")).in_file(file)
}
