//! Maps drawn in characters, Pac-Man layouts among them.
//!
//! `#` is taken for wall unless the map shows that it is not, and the reading names every symbol that became floor.

mod captions;
mod rogue;
mod symbols;

pub use symbols::{draw, mark_start};

use super::legend::Legend;
use super::menu::{ask, choose_levels};
use super::reading::Reading;
use super::rows::{Row, is_double_spaced};
use super::source::{ImportSource, side_limit, size_of};
use super::table::fields;
use crate::{Flag, Refusal};
use hedgerow_core::grid::Size;
use hedgerow_core::store::{Error, has_extension};
use symbols::{Symbols, width};

/// The `--level` that takes the empty lines between maps for rows of floor.
const AS_ONE: &str = "all";

pub fn read(source: ImportSource, rows: &[Row]) -> Result<Vec<Reading>, Refusal> {
    source.takes("a text map", &[Flag::Level, Flag::Walls, Flag::Tunnels])?;
    let legend = Legend::of_characters(source.choices)?;
    refuse_vast(rows)?;
    let walls: Option<Vec<char>> = source
        .choices
        .walls
        .as_ref()
        .map(|text| text.chars().collect());
    if walls.is_none() {
        rogue::refuse(rows)?;
    }
    let (rows, captions) = captions::separate(rows, walls.as_deref())?;
    let is_one = is_double_spaced(&rows);
    let maps: Vec<&[Row]> = rows.chunk_by(|a, b| is_one || a.is_above(b)).collect();
    let Some(chosen) = choose_maps(source, &maps)? else {
        return Ok(vec![
            read_map(source, as_one(&rows), &legend, "")?.without(&captions),
        ]);
    };
    let mut readings = Vec::new();
    for index in chosen {
        let lines = maps[index].iter().map(|row| row.text).collect();
        let mut reading;
        if maps.len() > 1 {
            let origin = format!("map {} of {}, ", index + 1, maps.len());
            reading = read_map(source, lines, &legend, &origin)?;
            reading.name_in_file = Some(format!("{}-{}", source.stem(), index + 1));
        } else {
            reading = read_map(source, lines, &legend, "")?;
        }
        // The captions are the file's, so they are told once.
        let captions = if readings.is_empty() {
            &captions[..]
        } else {
            &[]
        };
        readings.push(reading.without(captions));
    }
    Ok(readings)
}

fn read_map(
    source: ImportSource,
    lines: Vec<&str>,
    legend: &Legend,
    origin: &str,
) -> Result<Reading, Refusal> {
    if lines.len() > Size::MAX_SIDE as usize {
        size_of(width(&lines), lines.len())?;
    }
    let joined = from_spreadsheet(&lines);
    let lines = match &joined {
        Some(joined) => joined.iter().map(String::as_str).collect(),
        None => unpadded(lines),
    };
    size_of(width(&lines), lines.len())?;
    if let Some(line) = lines.iter().find(|line| line.contains(char::is_control)) {
        let cause = "this row holds a tab or another control character, so its columns are uncertain; use spaces";
        return Err(source.error_at(line, cause).into());
    }
    if let Some(line) = lines.iter().find(|line| is_quoted(line)) {
        let cause = "this row is in quotes, as if it were cut from a level file or a program; take the quotes off";
        return Err(source.error_at(line, cause).into());
    }
    let symbols = Symbols::of(&lines);
    if symbols.has('%') && (has_extension(source.path, &["lay"]) || symbols.are_among("%.o PG1234"))
    {
        let lines: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
        let mut reading = draw(source, &lines, legend, '%', &format!("{origin}Pac-Man, "))?;
        mark_start(&mut reading, &lines, &['P']);
        return Ok(reading);
    }
    let shows_its_walls = symbols.are_among(".= ") || symbols.has('#') && !symbols.are_prose();
    if !legend.lists_walls() && !shows_its_walls {
        return Err(symbols.ask());
    }
    Ok(draw(source, &lines, legend, '#', origin)?)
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

fn is_quoted(line: &str) -> bool {
    let inside = line
        .trim()
        .trim_end_matches(',')
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.is_some_and(|inside| inside.contains('#') && !inside.contains('"'))
}

/// Empty lines may lie between maps, or be rows of floor that an editor has trimmed. Gives `None` for the latter.
fn choose_maps(source: ImportSource, maps: &[&[Row]]) -> Result<Option<Vec<usize>>, Refusal> {
    let has_level = source.choices.has(Flag::Level);
    if source.wants_each_level && !has_level {
        return Ok(Some((0..maps.len()).collect()));
    }
    let mut options: Vec<String> = (1..=maps.len()).map(|number| number.to_string()).collect();
    if maps.len() > 1 {
        options.push(AS_ONE.to_owned());
    }
    if let [first, _, ..] = maps
        && !has_level
    {
        let cause = format!(
            "empty lines cut it into maps 1 to {}, unless it is `{AS_ONE}` one map",
            maps.len()
        );
        let mut refusal = ask(Flag::Level, cause, options);
        refusal.error = refusal.error.on_line(first[0].line + first.len());
        return Err(refusal);
    }
    let (index, _) = choose_levels(source, "map", options)?.swap_remove(0);
    Ok((index < maps.len()).then(|| vec![index]))
}

/// The rows, with the empty lines between them.
fn as_one<'a>(rows: &[Row<'a>]) -> Vec<&'a str> {
    let mut lines = Vec::new();
    for row in rows {
        lines.resize(row.line - rows[0].line, "");
        lines.push(row.text);
    }
    lines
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
