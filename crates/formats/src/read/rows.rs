//! The lines of a file that is lines of cells, each with its number.

use std::fmt::Display;

use super::source::side_limit;
use hedgerow_core::grid::Size;
use hedgerow_core::store::{Error, MAX_ITEMS};
use hedgerow_core::words::count;

/// Room for a full row of numbers as NumPy spells them.
const LONGEST_LINE: usize = 64 * Size::MAX_SIDE as usize;
pub const SAMPLE_ROWS: usize = 40;
const SAMPLE_BYTES: usize = 8192;

/// A line of a file that is not empty.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Counted from 1.
    pub line: usize,
    pub text: &'a str,
}

impl Row<'_> {
    pub fn error(self, cause: impl Display) -> Error {
        Error::new(cause).on_line(self.line)
    }

    pub fn is_blank(self) -> bool {
        self.text.trim().is_empty()
    }

    /// What Markdown puts around a pasted map.
    pub fn is_fence(self) -> bool {
        self.text.starts_with("```")
    }

    pub fn is_above(&self, next: &Row) -> bool {
        self.line + 1 == next.line
    }
}

/// Refuses a file that is too large for any map, before a reader spends time on it.
pub fn rows_of(file: &str) -> Result<Vec<Row<'_>>, Error> {
    let mut rows = Vec::new();
    for (text, line) in file.lines().zip(1..) {
        let row = Row { line, text };
        if line > MAX_ITEMS {
            return Err(row.error(format!("the file is far too long: {}", side_limit())));
        }
        if text.len() > LONGEST_LINE {
            return Err(row.error(format!("this line is far too long: {}", side_limit())));
        }
        if !text.is_empty() {
            rows.push(row);
        }
    }
    for run in rows.chunk_by(|a, b| a.is_above(b) && a.text.len() == b.text.len()) {
        if run.len() > Size::MAX_SIDE as usize + SAMPLE_ROWS {
            let found = count(run.len(), "row");
            return Err(run[0].error(format!("{found} follow, and {}", side_limit())));
        }
    }
    Ok(rows)
}

/// Whether an empty line follows every row, as it does where CRLF was translated twice.
pub fn is_double_spaced(rows: &[Row]) -> bool {
    rows.len() > 2 && rows.windows(2).all(|pair| pair[0].line + 2 == pair[1].line)
}

/// The beginnings of the first rows that `keep` picks: enough to tell a format by.
pub fn sample<'a>(rows: &[Row<'a>], keep: impl Fn(&Row) -> bool) -> Vec<Row<'a>> {
    let cut = |row: &Row<'a>| Row {
        text: &row.text[..row.text.floor_char_boundary(SAMPLE_BYTES)],
        ..*row
    };
    let kept = rows.iter().filter(|row| keep(row));
    kept.take(SAMPLE_ROWS).map(cut).collect()
}
