//! Sokoban collections: many levels in a file, with titles and comments between them.

use super::legend::Legend;
use super::menu::choose_levels;
use super::reading::Reading;
use super::rows::Row;
use super::source::ImportSource;
use super::text;
use crate::{Flag, Refusal};
use hedgerow_core::store::has_extension;

fn is_board(row: &Row) -> bool {
    row.text.contains('#')
        && row
            .text
            .trim_end()
            .bytes()
            .all(|byte| b"#@+$*.-_ ".contains(&byte))
}

/// The rows of each level, if this is Sokoban.
pub fn levels<'r, 'a>(source: ImportSource, rows: &'r [Row<'a>]) -> Option<Vec<&'r [Row<'a>]>> {
    let is_named = has_extension(source.path, &["xsb", "sok"]);
    // This spares a large text map the look at every row.
    if !is_named && !source.text.contains('$') && !source.text.contains('*') {
        return None;
    }
    let mut runs = rows.chunk_by(|a, b| a.is_above(b) && is_board(a) == is_board(b));
    let levels: Vec<&[Row]> = runs.clone().filter(|run| is_board(&run[0])).collect();
    let first = levels.first()?;
    let pieces = |wanted: &[char]| {
        first
            .iter()
            .map(|row| row.text.matches(wanted).count())
            .sum::<usize>()
    };
    let is_puzzle = pieces(&['@', '+']) == 1
        && pieces(&['$', '*']) > 0
        && pieces(&['$']) == pieces(&['.', '+']);
    // A row of wall with some other letter in it would cut a level in two without a word.
    let is_words =
        |row: &Row| !row.text.trim_start().starts_with('#') && !row.text.trim_end().ends_with('#');
    let is_comment = |row: &Row| row.text.starts_with([';', ':']) || is_words(row);
    ((is_puzzle || is_named) && runs.all(|run| is_board(&run[0]) || run.iter().all(is_comment)))
        .then_some(levels)
}

pub fn read(source: ImportSource, levels: &[&[Row]]) -> Result<Vec<Reading>, Refusal> {
    source.takes(
        "a Sokoban collection",
        &[Flag::Level, Flag::Walls, Flag::Tunnels],
    )?;
    let legend = Legend::of_characters(source.choices)?;
    let numbers = (1..=levels.len()).map(|number| number.to_string());
    let mut readings = Vec::new();
    for (index, number) in choose_levels(source, "Sokoban level", numbers.collect())? {
        let lines: Vec<&str> = levels[index]
            .iter()
            .map(|row| row.text.trim_end())
            .collect();
        let origin = format!("Sokoban level {number} of {}, ", levels.len());
        let mut reading = text::draw(source, &lines, &legend, '#', &origin)?;
        text::mark_start(&mut reading, &lines, &['@', '+']);
        if levels.len() > 1 {
            reading.name_in_file = Some(format!("{}-{number}", source.stem()));
        }
        readings.push(reading);
    }
    Ok(readings)
}
