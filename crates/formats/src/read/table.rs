//! Number matrices as CSV, TSV, and with semicolons, bars or spaces.
//!
//! People put titles, headers and row numbers round a table. What is surely one of those is left out and named, and
//! what might be cells is an error on its line.

use std::borrow::Cow;
use std::ops::Range;

use super::reading::Reading;
use super::rows::{Row, sample};
use super::source::{ImportSource, size_of};
use super::spelling::{number, whole_number};
use super::values;
use crate::{Flag, Refusal};
use hedgerow_core::grid::Size;
use hedgerow_core::store::{Error, quoted};
use hedgerow_core::words::count;

/// The comma comes late, because beside another delimiter it is a decimal sign.
const DELIMITERS: [char; 5] = ['\t', ';', '|', ',', ' '];

/// The fields of a line, without their quotes and padding.
pub fn fields(line: &str, delimiter: char) -> Vec<Cow<'_, str>> {
    let mut fields: Vec<Cow<str>> = if line.contains('"') {
        let mut format = csv::ReaderBuilder::new();
        let mut reader = format
            .has_headers(false)
            .delimiter(delimiter as u8)
            .from_reader(line.as_bytes());
        let record = reader
            .records()
            .next()
            .and_then(Result::ok)
            .unwrap_or_default();
        record
            .iter()
            .map(|field| field.trim().trim_matches('"').to_owned().into())
            .collect()
    } else {
        line.split([delimiter])
            .map(|field| field.trim().into())
            .collect()
    };
    fields.retain(|field| delimiter != ' ' || !field.is_empty());
    fields
}

/// How many of a line's fields are numbers, and how many are something else.
fn tally(row: &Row, delimiter: char) -> (usize, usize) {
    let fields = fields(row.text, delimiter);
    let numbers = fields
        .iter()
        .filter(|field| number(field).is_some())
        .count();
    (
        numbers,
        fields.iter().filter(|field| !field.is_empty()).count() - numbers,
    )
}

fn is_numbers(row: &Row, delimiter: char) -> bool {
    let (numbers, others) = tally(row, delimiter);
    numbers > others
}

/// The delimiter, if the rows are a table of numbers.
pub fn delimiter(rows: &[Row]) -> Option<char> {
    let sample = sample(rows, |row| !row.is_blank());
    let lines_of = |delimiter: char| {
        sample
            .iter()
            .filter(|row| row.text.trim().contains(delimiter) && is_numbers(row, delimiter))
            .count()
    };
    let delimiter = DELIMITERS
        .into_iter()
        .rev()
        .max_by_key(|&delimiter| lines_of(delimiter))?;
    let sample: Vec<&Row> = sample
        .iter()
        .filter(|row| tally(row, delimiter) != (0, 0))
        .collect();
    let (above, body) = sample.split_at(sample.iter().position(|row| is_numbers(row, delimiter))?);
    // Rows such as 0110 are a text map drawn in digits.
    let is_run =
        |row: &&Row| row.text.len() > 1 && row.text.bytes().all(|byte| byte.is_ascii_digit());
    let is_mostly_numbers =
        2 * body.iter().filter(|row| is_numbers(row, delimiter)).count() > body.len();
    let is_title =
        |row: &&Row| row.text.contains(char::is_alphanumeric) || row.text.contains(delimiter);
    let is_digit_map = body.iter().all(is_run);
    let has_only_a_heading = body.len() > above.len() || above.iter().all(is_title);
    (is_mostly_numbers && !is_digit_map && has_only_a_heading).then_some(delimiter)
}

pub fn read(source: ImportSource, rows: &[Row], delimiter: char) -> Result<Reading, Refusal> {
    source.takes("a table of numbers", &[Flag::Walls, Flag::Tunnels])?;
    let is_filled = |row: &Row| {
        row.text
            .contains(|letter: char| !letter.is_whitespace() && !['"', delimiter].contains(&letter))
    };
    let rows: Vec<Row> = rows
        .iter()
        .copied()
        .filter(|row| is_filled(row) && !row.is_fence())
        .collect();
    let (mut body, mut captions) = without_captions(&rows, delimiter);
    if let [first, rest @ ..] = body
        && is_header(*first, rest, delimiter)?
    {
        captions.push(*first);
        body = rest;
    }
    check_size(body, delimiter)?;
    captions.sort_by_key(|row| row.line);
    let mut table = Table::parse(body, delimiter)?;
    let has_corner = |header: &Row| {
        header.is_above(&body[0]) && header.text.trim_start_matches('"').starts_with(delimiter)
    };
    let is_numbered = table
        .has_row_numbers(captions.iter().any(has_corner) && !body[0].text.starts_with(delimiter));
    if is_numbered {
        table.drop_first_column();
    }
    let size = size_of(table.width, body.len())?;
    let mut reading = values::read(source, size, &table.values, "")?.without(&captions);
    let field_count = body
        .first()
        .map_or(0, |row| fields(row.text, delimiter).len());
    let empty_columns = field_count.saturating_sub(table.width + usize::from(is_numbered));
    if empty_columns > 0 {
        reading.note(format!("left out {}", count(empty_columns, "empty column")));
    }
    if is_numbered {
        reading.note("left out the first column, which numbers the rows");
    }
    Ok(reading)
}

/// The rows of numbers, and the words above and below them. A row with a slip in it stays, to be named as an error.
fn without_captions<'r, 'a>(rows: &'r [Row<'a>], delimiter: char) -> (&'r [Row<'a>], Vec<Row<'a>>) {
    let width = |row: &Row| {
        fields(row.text, delimiter)
            .iter()
            .filter(|field| !field.is_empty())
            .count()
    };
    let usual = rows
        .iter()
        .find(|row| is_numbers(row, delimiter))
        .map_or(0, width);
    let is_caption = |row: &&Row| {
        let mut words = fields(row.text, delimiter);
        words.retain(|word| !word.is_empty());
        let (numbers, others) = tally(row, delimiter);
        let is_worded = words.first().is_some_and(|word| number(word).is_none())
            && row.text.contains(char::is_alphabetic);
        let is_as_wide = numbers + others == usual;
        let names_columns = || numbers == 0 && words.windows(2).all(|pair| pair[0] != pair[1]);
        is_worded
            && (!is_as_wide || names_columns() || words[0].starts_with(['#', '/']) && numbers == 0)
    };
    let (above, rest) = rows.split_at(rows.iter().take_while(is_caption).count());
    let is_footer = |row: &&Row| is_caption(row) && width(row) != usual;
    let (body, below) = rest.split_at(rest.len() - rest.iter().rev().take_while(is_footer).count());
    (body, [above, below].concat())
}

/// Refuses a table that is too large before it is parsed. One more column may hold the numbers of the rows.
fn check_size(body: &[Row], delimiter: char) -> Result<(), Error> {
    let filled = |row: &Row| -> Vec<Option<i64>> {
        fields(row.text, delimiter)
            .iter()
            .filter(|field| !field.is_empty())
            .map(|field| whole_number(field))
            .collect()
    };
    let top: Vec<_> = body.iter().take(3).map(filled).collect();
    let width = top.first().map_or(1, Vec::len);
    let may_be_numbered = counts_up_to(top.iter().filter_map(|row| *row.first()?)).is_some();
    let spare = usize::from(may_be_numbered && width == Size::MAX_SIDE as usize + 1);
    size_of((width - spare).max(1), body.len()).map(drop)
}

/// The last of some values that count up from 0 or 1.
fn counts_up_to(mut values: impl Iterator<Item = i64>) -> Option<i64> {
    let first = values.next().filter(|first| (0..=1).contains(first))?;
    values.try_fold(first, |last, value| (value == last + 1).then_some(value))
}

/// Whether a first row of numbers gives the size, or numbers the columns.
fn is_header(first: Row, rest: &[Row], delimiter: char) -> Result<bool, Error> {
    let numbers = |row: &Row| -> Vec<i64> {
        fields(row.text, delimiter)
            .iter()
            .filter_map(|field| whole_number(field))
            .collect()
    };
    let Some(next) = rest.first() else {
        return Ok(false);
    };
    let head = numbers(&first);
    let width = numbers(next).len() as i64;
    let height = rest.len() as i64;
    if head.len() as i64 != width && (head == [width, height] || head == [height, width]) {
        return Ok(true);
    }
    let Some(last) = counts_up_to(head.iter().copied()) else {
        return Ok(false);
    };
    let has_empty_corner =
        delimiter != ' ' && first.text.starts_with(delimiter) && !next.text.starts_with(delimiter);
    if has_empty_corner {
        let first_column = rest
            .iter()
            .map(|row| numbers(row).first().copied().unwrap_or(-1));
        return Ok(counts_up_to(first_column).is_some());
    }
    if last < 3 {
        return Ok(false);
    }
    let stays_below = |row: &Row| {
        let mut cells = numbers(row).into_iter().rev().take(head.len());
        cells.all(|cell| cell < last)
    };
    if rest.iter().all(stays_below) {
        return Ok(true);
    }
    Err(first
        .error("this row counts up, so it may be a header or cells; if it is a header, delete it"))
}

/// The columns from the first field that is not empty to the last.
fn filled_columns(fields: &[Cow<str>]) -> Range<usize> {
    let start = fields.iter().position(|field| !field.is_empty());
    let last = fields.iter().rposition(|field| !field.is_empty());
    start.unwrap_or(0)..last.map_or(0, |last| last + 1)
}

struct Table {
    width: usize,
    values: Vec<i64>,
}

impl Table {
    fn parse(rows: &[Row], delimiter: char) -> Result<Self, Error> {
        // A stray empty row does no harm, but one between two whole tables is no stray.
        if let Some(second) = rows
            .chunk_by(Row::is_above)
            .filter(|block| block.len() > 1)
            .nth(1)
        {
            let cause = "an empty row cuts the table in two; delete it, or put each map in a file of its own";
            return Err(Error::new(cause).on_line(second[0].line - 1));
        }
        let Some(first) = rows.first() else {
            return Ok(Table {
                width: 0,
                values: Vec::new(),
            });
        };
        let first_fields = fields(first.text, delimiter);
        let usual = filled_columns(&first_fields);
        let mut values = Vec::new();
        for row in rows {
            let fields = fields(row.text, delimiter);
            let columns = filled_columns(&fields);
            // Where a later row fills a field that the first leaves empty, the fault is the first row's.
            if fields.len() == first_fields.len()
                && let Some(column) = columns.clone().find(|column| !usual.contains(column))
                && number(&fields[column]).is_some()
            {
                return Err(first.error(empty_column(column)));
            }
            let end = if fields.len() == first_fields.len() {
                usual.end.max(columns.end)
            } else {
                columns.end
            };
            let start = columns.start.min(usual.start);
            for (column, field) in fields[..end].iter().enumerate().skip(start) {
                values.push(value(field, column).map_err(|cause| row.error(cause))?);
            }
            if columns != usual {
                let found = count(columns.len(), "value");
                let cause = format!(
                    "this row has {found}, but line {} has {}",
                    first.line,
                    usual.len()
                );
                return Err(row.error(cause));
            }
        }
        Ok(Table {
            width: usual.len(),
            values,
        })
    }

    /// Without a header that leaves its corner empty, the numbers must run past all that the cells hold.
    fn has_row_numbers(&self, has_corner: bool) -> bool {
        let last = (self.width > 1)
            .then(|| counts_up_to(self.values.iter().copied().step_by(self.width)))
            .flatten();
        let is_past_cells = |last| {
            self.values
                .chunks(self.width)
                .all(|row| row[1..].iter().all(|&cell| cell < last))
        };
        last.is_some_and(|last| has_corner || last > 2 && is_past_cells(last))
    }

    fn drop_first_column(&mut self) {
        let mut columns = (0..self.width).cycle();
        self.values.retain(|_| columns.next() != Some(0));
        self.width -= 1;
    }
}

fn empty_column(column: usize) -> String {
    format!("column {} is empty; every cell needs a number", column + 1)
}

fn value(field: &str, column: usize) -> Result<i64, String> {
    whole_number(field).ok_or_else(|| match field {
        "" => empty_column(column),
        _ => format!(
            "{} in column {} is not a whole number",
            quoted(field),
            column + 1
        ),
    })
}
