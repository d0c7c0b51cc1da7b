//! The TSV maps of donjon's dungeon generator. An empty field is rock, so no line is ever trimmed.

use super::dungeon::Dungeon;
use super::source::{Reading, Row, Source, is_double_spaced, sample, size_of};
use super::table::fields;
use crate::formats::Refusal;
use crate::grid::{Area, Cell, Side};
use crate::level::{DoorKind, Marker, MarkerKind};
use crate::store::quoted;

enum Tile {
    Floor,
    Stairs(MarkerKind),
    Door(Side, DoorKind),
}

fn tile(code: &str) -> Option<Tile> {
    let (kind, side) = match code.as_bytes() {
        b"F" | b"SUU" | b"SDD" => return Some(Tile::Floor),
        b"SU" => return Some(Tile::Stairs(MarkerKind::Start)),
        b"SD" => return Some(Tile::Stairs(MarkerKind::Exit)),
        [b'D', side] | [b'D', b'P', side] => (DoorKind::Door, side),
        [b'D', b'S', side] => (DoorKind::Secret, side),
        _ => return None,
    };
    Some(Tile::Door(
        Side::ALL[b"TBLR".iter().position(|letter| letter == side)?],
        kind,
    ))
}

/// The delimiter, if most fields are donjon's codes. A spreadsheet may have changed it from the tab.
pub fn delimiter(rows: &[Row]) -> Option<char> {
    ['\t', ',', ';'].into_iter().find(|&delimiter| {
        let filled = sample(rows, |row| row.text.contains(|letter| letter != delimiter));
        let codes = filled
            .iter()
            .flat_map(|row| fields(row.text, delimiter))
            .filter(|code| !code.is_empty());
        let lead: i64 = codes
            .map(|code| if tile(&code).is_some() { 1 } else { -1 })
            .sum();
        lead > 0 && filled.iter().any(|row| row.text.contains(delimiter))
    })
}

pub fn read(source: Source, rows: &[Row], delimiter: char) -> Result<Reading, Refusal> {
    source.takes("a donjon map", &[])?;
    let counts = |row: &Row| row.text.contains(delimiter) || !(row.is_blank() || row.is_fence());
    let rows: Vec<Row> = rows.iter().copied().filter(counts).collect();
    let codes = |row: &Row| {
        fields(row.text, delimiter)
            .iter()
            .filter_map(|code| tile(code))
            .count()
    };
    let above: Vec<&Row> = rows.iter().take_while(|row| codes(row) == 0).collect();
    let last_caption = above
        .iter()
        .rposition(|row| row.text.contains(char::is_lowercase));
    let (captions, rows) = rows.split_at(last_caption.map_or(0, |last| last + 1));
    let spacing = 1 + usize::from(is_double_spaced(rows));
    let y_of = |row: &Row| (row.line - rows[0].line) / spacing;
    let width = rows
        .iter()
        .map(|row| {
            row.text
                .bytes()
                .filter(|&byte| byte == delimiter as u8)
                .count()
                + 1
        })
        .max();
    let mut dungeon = Dungeon::new(size_of(
        width.unwrap_or(0),
        rows.last().map_or(0, |last| y_of(last) + 1),
    )?);
    let mut stairs: Vec<Marker> = Vec::new();
    for row in rows {
        for (code, x) in fields(row.text, delimiter)
            .iter()
            .zip(0..)
            .filter(|field| !field.0.is_empty())
        {
            let cell = Cell::new(x, y_of(row) as i32);
            let unknown = || {
                row.error(format!(
                    "{} in column {} is none of donjon's codes",
                    quoted(code),
                    x + 1
                ))
            };
            dungeon.dig(Area::of(cell));
            match tile(code).ok_or_else(unknown)? {
                Tile::Door(side, kind) => dungeon.hang(cell, side, kind)?,
                Tile::Stairs(kind) if stairs.iter().all(|known| known.kind != kind) => {
                    stairs.push(Marker::at(kind, cell))
                }
                Tile::Stairs(_) | Tile::Floor => {}
            }
        }
    }
    let mut reading = source.reading(dungeon.paint(), "donjon, wall = empty fields");
    dungeon.furnish(&mut reading.level)?;
    reading.level.markers.extend(stairs);
    Ok(reading.without(captions))
}
