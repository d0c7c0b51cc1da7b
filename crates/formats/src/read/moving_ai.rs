//! The grid maps of the Moving AI benchmarks.

use super::reading::Reading;
use super::rows::Row;
use super::source::ImportSource;
use crate::Refusal;
use hedgerow_core::grid::Size;
use hedgerow_core::level::{Paint, PaintMap};
use hedgerow_core::store::{Error, quoted};

/// Room for a title above the four lines.
const HEADER_ROWS: usize = 12;

/// The header's line that begins with a word, and the rest of that line.
fn field<'a>(rows: &[Row<'a>], name: &str) -> Option<(Row<'a>, &'a str)> {
    rows.iter().take(HEADER_ROWS).find_map(|&row| {
        let (word, rest) = row
            .text
            .trim()
            .split_once([' ', '\t'])
            .unwrap_or((row.text.trim(), ""));
        (word.eq_ignore_ascii_case(name) && (name != "map" || rest.is_empty()))
            .then_some((row, rest.trim()))
    })
}

pub fn has_header(rows: &[Row]) -> bool {
    field(rows, "type").is_some_and(|(_, kind)| kind.starts_with("octile"))
        || ["type", "height", "width", "map"]
            .iter()
            .filter(|name| field(rows, name).is_some())
            .count()
            >= 3
}

pub fn read(source: ImportSource, rows: &[Row]) -> Result<Reading, Refusal> {
    source.takes("a Moving AI map", &[])?;
    let need = |name| {
        field(rows, name)
            .ok_or_else(|| Error::new(format!("the Moving AI header has no `{name}` line")))
    };
    let (row, kind) = need("type")?;
    if !kind.eq_ignore_ascii_case("octile") {
        return Err(row
            .error(format!(
                "this map is of type {}, and only `type octile` is read",
                quoted(kind)
            ))
            .into());
    }
    let side = |name| {
        let (row, text) = need(name)?;
        text.parse::<i128>().map_err(|_| {
            row.error(format!(
                "the {name} is {}, not a whole number",
                quoted(text)
            ))
        })
    };
    let size_row = need("height")?.0;
    let last = need("map")?.0;
    let size =
        Size::checked(side("width")?, side("height")?).map_err(|cause| size_row.error(cause))?;
    let body: Vec<Row> = rows
        .iter()
        .copied()
        .filter(|row| row.line > last.line && !row.is_blank())
        .collect();
    if body.len() != size.height as usize {
        let cause = format!(
            "the header says {} rows, but there are {}",
            size.height,
            body.len()
        );
        return Err(body
            .get(size.height as usize)
            .unwrap_or(&size_row)
            .error(cause)
            .into());
    }
    let mut paint = PaintMap::filled(size, Paint::Wall);
    for (row, y) in body.into_iter().zip(0..) {
        read_row(row.text.trim(), paint.row_mut(y)).map_err(|cause| row.error(cause))?;
    }
    Ok(Reading::new(source, paint, "Moving AI, wall = @OTW"))
}

fn read_row(text: &str, cells: &mut [Paint]) -> Result<(), String> {
    for (column, (letter, cell)) in (1..).zip(text.chars().zip(&mut *cells)) {
        *cell = match letter {
            '.' | 'G' | 'S' => Paint::Floor,
            '@' | 'O' | 'T' | 'W' => Paint::Wall,
            _ => {
                return Err(format!(
                    "{letter:?} in column {column} is none of the terrains . G S @ O T W"
                ));
            }
        };
    }
    match text.chars().count() {
        width if width == cells.len() => Ok(()),
        width => Err(format!(
            "this row has {width} cells, but the header says {}",
            cells.len()
        )),
    }
}
