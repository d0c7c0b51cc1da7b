//! The maps of donjon's dungeon generator.
//!
//! In its TSV an empty field is rock, so no line is ever trimmed. In its JSON a cell is a set of bits, which the file
//! names in a table of its own.

use serde::Deserialize;

use super::dungeon::Dungeon;
use super::json::{Integer, Json, Part};
use super::matrix;
use super::reading::Reading;
use super::rows::{Row, is_double_spaced, sample};
use super::source::{ImportSource, size_of};
use super::table::fields;
use hedgerow_core::grid::{Area, Cell, Side};
use hedgerow_core::level::{DoorKind, MarkerKind};
use hedgerow_core::store::{Error, quoted};
use hedgerow_core::words::count;

enum Tile {
    Floor,
    Stairs(MarkerKind),
    Door(Side, DoorKind),
}

fn tile(code: &str) -> Option<Tile> {
    if code.bytes().any(|letter| letter.is_ascii_lowercase()) {
        return tile(&code.to_ascii_uppercase());
    }
    let (kind, side) = match code.as_bytes() {
        b"F" | b"SUU" | b"SDD" => return Some(Tile::Floor),
        b"SU" => return Some(Tile::Stairs(MarkerKind::Start)),
        b"SD" => return Some(Tile::Stairs(MarkerKind::Exit)),
        [b'D', side] | [b'D', b'P', side] => (DoorKind::Door, side),
        [b'D', b'S', side] => (DoorKind::Secret, side),
        _ => return None,
    };
    let side = match side {
        b'T' => Side::Up,
        b'B' => Side::Down,
        b'L' => Side::Left,
        b'R' => Side::Right,
        _ => return None,
    };
    Some(Tile::Door(side, kind))
}

fn lay(dungeon: &mut Dungeon, cell: Cell, tile: Tile) -> Result<(), Error> {
    dungeon.dig(Area::of(cell));
    match tile {
        Tile::Door(side, kind) => dungeon.hang(cell, side, kind)?,
        Tile::Stairs(kind) => dungeon.add_stairs(cell, kind),
        Tile::Floor => {}
    }
    Ok(())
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

pub fn read_table(source: ImportSource, rows: &[Row], delimiter: char) -> Result<Reading, Error> {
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
    // Rows of rock that lie above every caption are the map's own.
    let is_rock = |row: &&&Row| row.text.chars().all(|letter| letter == delimiter);
    let margin = last_caption.map_or(0, |_| above.iter().take_while(is_rock).count());
    let (captions, rows) =
        rows[margin..].split_at(last_caption.map_or(0, |last| last + 1 - margin));
    let spacing = 1 + usize::from(is_double_spaced(rows));
    let y_of = |row: &Row| margin + (row.line - rows[0].line) / spacing;
    let widths = rows
        .iter()
        .map(|row| row.text.matches(delimiter).count() + 1);
    let height = rows.last().map_or(0, |last| y_of(last) + 1);
    let mut dungeon = Dungeon::new(size_of(widths.max().unwrap_or(0), height)?);
    for row in rows {
        for (code, x) in fields(row.text, delimiter).iter().zip(0..) {
            if code.is_empty() {
                continue;
            }
            let Some(tile) = tile(code) else {
                let code = quoted(code);
                return Err(row.error(format!(
                    "{code} in column {} is none of donjon's codes",
                    x + 1
                )));
            };
            lay(&mut dungeon, Cell::new(x, y_of(row) as i32), tile)?;
        }
    }
    let mut reading = Reading::new(source, dungeon.paint(), "donjon, wall = empty fields");
    dungeon.furnish(&mut reading.level)?;
    // An editor that trims lines leaves nothing of a row of rock, so a blank line is taken for one.
    let blank_count = height.saturating_sub(margin + rows.len());
    if blank_count > 0 {
        reading.note(format!(
            "assumed rock for {}",
            count(blank_count, "blank line")
        ));
    }
    Ok(reading.without(captions))
}

#[derive(Deserialize)]
struct File<'a> {
    cell_bit: Bits,
    #[serde(borrow)]
    cells: Part<'a>,
}

#[derive(Deserialize)]
#[serde(expecting = "a table of bits")]
struct Bits {
    room: Integer,
    corridor: Integer,
    #[serde(default)]
    arch: Integer,
    #[serde(default)]
    door: Integer,
    #[serde(default)]
    locked: Integer,
    #[serde(default)]
    trapped: Integer,
    #[serde(default)]
    secret: Integer,
    #[serde(default)]
    portcullis: Integer,
    #[serde(default)]
    stair_up: Integer,
    #[serde(default)]
    stair_down: Integer,
}

impl Bits {
    /// `side` is where a door would open to. A lock is a plain door, as in the TSV, since no key comes with it.
    fn tile(&self, value: i64, side: impl Fn() -> Side) -> Option<Tile> {
        let has = |bits: &[Integer]| bits.iter().any(|bit| value & bit.0 != 0);
        if has(&[self.secret]) {
            Some(Tile::Door(side(), DoorKind::Secret))
        } else if has(&[self.door, self.locked, self.trapped, self.portcullis]) {
            Some(Tile::Door(side(), DoorKind::Door))
        } else if has(&[self.arch]) {
            Some(Tile::Door(side(), DoorKind::Archway))
        } else if has(&[self.stair_up]) {
            Some(Tile::Stairs(MarkerKind::Start))
        } else if has(&[self.stair_down]) {
            Some(Tile::Stairs(MarkerKind::Exit))
        } else {
            has(&[self.room, self.corridor]).then_some(Tile::Floor)
        }
    }
}

pub fn read_json(source: ImportSource) -> Result<Reading, Error> {
    source.takes("a donjon map", &[])?;
    let json = Json(source.text);
    let File { cell_bit, cells } = json.parse(json.root())?;
    let (size, values) = matrix::parse(json, cells)?;
    let value_at = |cell| values[size.area().position(cell)];
    let is_in_room = |cell| size.contains(cell) && value_at(cell) & cell_bit.room.0 != 0;
    let mut dungeon = Dungeon::new(size);
    for cell in size.area().cells() {
        let towards_room = || {
            let side = Side::ALL
                .into_iter()
                .find(|&side| is_in_room(cell.step(side)));
            side.unwrap_or(Side::Right)
        };
        if let Some(tile) = cell_bit.tile(value_at(cell), towards_room) {
            lay(&mut dungeon, cell, tile)?;
        }
    }
    let how = "donjon, wall = all but the rooms, corridors, doors and stairs of its cell_bit";
    let mut reading = Reading::new(source, dungeon.paint(), how);
    dungeon.furnish(&mut reading.level)?;
    Ok(reading)
}
