//! Maps drawn in characters, Pac-Man layouts among them.

mod captions;

use super::legend::{Legend, distinct};
use super::source::{Reading, Row, Source, ask, is_double_spaced, side_limit, size_of};
use super::table::fields;
use crate::formats::{Flag, Refusal};
use crate::grid::{Cell, Size};
use crate::level::{Marker, MarkerKind, Paint, PaintMap};
use crate::store::Error;
use crate::words::listing;

/// The `--level` that takes the empty lines between maps for rows of floor.
const AS_ONE: &str = "all";

pub fn read(source: Source, rows: &[Row]) -> Result<Reading, Refusal> {
    source.takes("a text map", &[Flag::Level, Flag::Walls, Flag::Tunnels])?;
    let legend = Legend::of_characters(source.choices)?;
    refuse_vast(rows)?;
    let (rows, captions) = captions::separate(rows, legend.walls.as_deref())?;
    let (lines, origin) = chosen_map(source, &rows)?;
    if lines.len() > Size::MAX_SIDE as usize {
        size_of(width(&lines), lines.len())?;
    }
    let joined = from_spreadsheet(&lines);
    let lines = joined.as_ref().map_or_else(
        || unpadded(lines),
        |joined| joined.iter().map(String::as_str).collect(),
    );
    size_of(width(&lines), lines.len())?;
    if let Some(line) = lines.iter().find(|line| line.contains(char::is_control)) {
        let cause = "this row holds a tab or another control character, so its columns are uncertain; use spaces";
        return Err(source.error_at(line, cause).into());
    }
    if let Some(line) = lines.iter().find(|line| is_quoted(line)) {
        let cause = "this row is in quotes, as if it were cut from a level file or a program; take the quotes off";
        return Err(source.error_at(line, cause).into());
    }
    let symbols = distinct(lines.iter().flat_map(|line| line.chars()));
    let holds_only = |known: &str| symbols.iter().all(|&symbol| known.contains(symbol));
    if symbols.contains(&'%') && (source.extension() == "lay" || holds_only("%.o PG1234")) {
        let lines: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
        let mut reading = draw(source, &lines, &legend, '%', &format!("{origin}Pac-Man, "))?;
        mark_start(&mut reading, &lines, &['P']);
        return Ok(reading.without(&captions));
    }
    if legend.walls.is_none()
        && !holds_only(".= ")
        && (!symbols.contains(&'#') || is_prose(&lines, &symbols))
    {
        let found = listing(symbols.iter().map(|symbol| format!("{symbol:?}")));
        let cause = format!("if this is a text map, it does not say which of {found} are wall");
        return Err(ask(
            Flag::Walls,
            cause,
            symbols.iter().map(char::to_string).collect(),
        ));
    }
    Ok(draw(source, &lines, &legend, '#', &origin)?.without(&captions))
}

/// Refuses what no title or spreadsheet can account for, before the slow search for those.
fn refuse_vast(rows: &[Row]) -> Result<(), Error> {
    let side = Size::MAX_SIDE as usize;
    let mut blocks = rows.chunk_by(|a, b| a.is_above(b) && !b.is_blank());
    let vast = blocks
        .find(|block| block.len() > 2 * side || block.iter().any(|row| row.text.len() > 8 * side));
    vast.map_or(Ok(()), |block| {
        Err(block[0].error(format!("this map is far too large: {}", side_limit())))
    })
}

fn width(lines: &[&str]) -> usize {
    lines
        .iter()
        .map(|line| line.chars().count())
        .max()
        .unwrap_or(0)
}

fn is_quoted(line: &str) -> bool {
    let inside = line
        .trim()
        .trim_end_matches(',')
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.is_some_and(|inside| inside.contains('#') && !inside.contains('"'))
}

fn is_prose(lines: &[&str], symbols: &[char]) -> bool {
    let total = |counts: fn(char) -> bool| {
        lines
            .iter()
            .map(|line| line.matches(counts).count())
            .sum::<usize>()
    };
    let letters = symbols
        .iter()
        .filter(|symbol| symbol.is_lowercase())
        .count();
    letters > 4 && 2 * total(char::is_lowercase) > total(|letter| letter != ' ')
}

/// Empty lines may lie between maps, or be rows of floor that an editor has trimmed.
fn chosen_map<'a>(source: Source, rows: &[Row<'a>]) -> Result<(Vec<&'a str>, String), Refusal> {
    let is_one = is_double_spaced(rows);
    let maps: Vec<&[Row]> = rows.chunk_by(|a, b| is_one || a.is_above(b)).collect();
    let mut options: Vec<String> = (1..=maps.len()).map(|number| number.to_string()).collect();
    options.extend((maps.len() > 1).then(|| AS_ONE.to_owned()));
    if let ([first, _, ..], None) = (&maps[..], source.choices.get(Flag::Level)) {
        let cause = format!(
            "empty lines cut it into maps 1 to {}, unless it is `{AS_ONE}` one map",
            maps.len()
        );
        let refusal = ask(Flag::Level, cause, options);
        return Err(Refusal {
            error: refusal.error.on_line(first[0].line + first.len()),
            ..refusal
        });
    }
    let (index, number) = source.choose((Flag::Level, "map"), &options, |_| false)?;
    let Some(map) = maps.get(index) else {
        let mut lines = Vec::new();
        for row in rows {
            lines.resize(row.line - rows[0].line, "");
            lines.push(row.text);
        }
        return Ok((lines, String::new()));
    };
    let origin = if maps.len() > 1 {
        format!("map {number} of {}, ", maps.len())
    } else {
        String::new()
    };
    Ok((map.iter().map(|row| row.text).collect(), origin))
}

/// The rows without their delimiters, if each character was saved as a field of its own.
fn from_spreadsheet(lines: &[&str]) -> Option<Vec<String>> {
    ['\t', ';', ','].into_iter().find_map(|delimiter| {
        let columns = fields(lines.first()?, delimiter).len();
        let joined = |line: &&str| {
            let fields = fields(line, delimiter);
            let fits = columns > 2
                && fields.len() == columns
                && fields.iter().all(|field| field.chars().count() < 2);
            fits.then(|| {
                fields
                    .iter()
                    .map(|field| field.chars().next().unwrap_or(' '))
                    .collect()
            })
        };
        lines.iter().map(joined).collect()
    })
}

/// Blanks around a full rectangle that draws its floor as `.` are no part of it.
fn unpadded(lines: Vec<&str>) -> Vec<&str> {
    let shape = |line: &str| {
        (
            line.len() - line.trim_start().len(),
            line.trim().chars().count(),
        )
    };
    let is_rectangle = lines
        .windows(2)
        .all(|pair| shape(pair[0]) == shape(pair[1]));
    if is_rectangle && lines.iter().any(|line| line.contains('.')) {
        return lines.into_iter().map(str::trim).collect();
    }
    lines
}

/// Paints the lines, of which the short ones are padded with spaces. `wall` counts unless the legend names others.
pub fn draw(
    source: Source,
    lines: &[&str],
    legend: &Legend<char>,
    wall: char,
    origin: &str,
) -> Result<Reading, Error> {
    let paint_of = |symbol: char| {
        let usual = [(wall, Paint::Wall), ('=', Paint::Tunnel)]
            .into_iter()
            .find(|known| known.0 == symbol);
        legend.paint(symbol, usual.map_or(Paint::Floor, |known| known.1))
    };
    let mut paint = PaintMap::filled(size_of(width(lines), lines.len())?, paint_of(' '));
    for (line, y) in lines.iter().zip(0..) {
        paint
            .row_mut(y)
            .iter_mut()
            .zip(line.chars())
            .for_each(|(cell, symbol)| *cell = paint_of(symbol));
    }
    Ok(source.reading(
        paint,
        format!("{origin}{}", legend.phrase(&wall.to_string())),
    ))
}

/// Puts the start on the first of the symbols that stand for the player.
pub fn mark_start(reading: &mut Reading, lines: &[&str], players: &[char]) {
    let column = |line: &str| line.chars().position(|symbol| players.contains(&symbol));
    let cell = lines
        .iter()
        .zip(0..)
        .find_map(|(line, y)| Some(Cell::new(column(line)? as i32, y)));
    let cell = cell.filter(|&cell| reading.level.paint.get(cell) != Some(Paint::Wall));
    reading
        .level
        .markers
        .extend(cell.map(|cell| Marker::at(MarkerKind::Start, cell)));
}
