//! The characters of a text map, and what each is painted as.

use crate::read::contents::{Tally, Value};
use crate::read::legend::{Legend, code};
use crate::read::menu::ask;
use crate::read::reading::Reading;
use crate::read::source::{ImportSource, size_of};
use crate::{Flag, Refusal};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Marker, MarkerKind, Paint, PaintMap};
use hedgerow_core::store::Error;
use hedgerow_core::words::listing;

pub fn width(lines: &[&str]) -> usize {
    lines
        .iter()
        .map(|line| line.chars().count())
        .max()
        .unwrap_or(0)
}

/// Each character with its count, in order. The spaces that pad short lines are counted too.
pub struct Symbols(Vec<(char, usize)>);

impl Symbols {
    pub fn of(lines: &[&str]) -> Self {
        let width = width(lines);
        let mut tally = Tally::of(lines.iter().flat_map(|line| line.chars()).map(code));
        for line in lines {
            tally.add(code(' '), width - line.chars().count());
        }
        let as_symbol = |(code, count)| Some((char::from_u32(code as u32)?, count));
        Self(tally.counts().into_iter().filter_map(as_symbol).collect())
    }

    fn all(&self) -> impl Iterator<Item = char> {
        self.0.iter().map(|&(symbol, _)| symbol)
    }

    pub fn has(&self, wanted: char) -> bool {
        self.all().any(|symbol| symbol == wanted)
    }

    pub fn are_among(&self, known: &str) -> bool {
        self.all().all(|symbol| known.contains(symbol))
    }

    pub fn are_prose(&self) -> bool {
        let total = |is_counted: fn(char) -> bool| -> usize {
            let counted = self.0.iter().filter(|&&(symbol, _)| is_counted(symbol));
            counted.map(|&(_, count)| count).sum()
        };
        let letters = self.all().filter(|symbol| symbol.is_lowercase()).count();
        letters > 4 && 2 * total(char::is_lowercase) > total(|symbol| symbol != ' ')
    }

    pub fn ask(&self) -> Refusal {
        let found = listing(self.all().map(|symbol| format!("{symbol:?}")));
        let cause = format!("if this is a text map, it does not say which of {found} are wall");
        ask(Flag::Walls, cause, self.all().map(String::from).collect())
    }
}

fn label(symbol: char) -> String {
    match symbol {
        ' ' => "space".to_owned(),
        _ => symbol.to_string(),
    }
}

/// Paints the lines, of which the short ones are padded with spaces. `wall` counts unless the legend names others.
pub fn draw(
    source: ImportSource,
    lines: &[&str],
    legend: &Legend,
    wall: char,
    origin: &str,
) -> Result<Reading, Error> {
    let paint_of = |symbol: char| {
        let usual = match symbol {
            _ if symbol == wall => Paint::Wall,
            '=' => Paint::Tunnel,
            _ => Paint::Floor,
        };
        legend.paint(code(symbol), usual)
    };
    let mut paint = PaintMap::filled(size_of(width(lines), lines.len())?, paint_of(' '));
    for (line, y) in lines.iter().zip(0..) {
        for (cell, symbol) in paint.row_mut(y).iter_mut().zip(line.chars()) {
            *cell = paint_of(symbol);
        }
    }
    let symbols = Symbols::of(lines);
    source.list(|contents| {
        for &(symbol, count) in &symbols.0 {
            contents.values.push(Value {
                key: symbol.into(),
                label: label(symbol),
                count,
                paint: paint_of(symbol),
            });
        }
    });
    let how = format!("{origin}{}", legend.phrase(&label(wall)));
    let mut reading = Reading::new(source, paint, how);
    let floor = symbols
        .all()
        .filter(|&symbol| paint_of(symbol) == Paint::Floor);
    let floor: Vec<String> = floor.map(|symbol| format!("'{symbol}'")).collect();
    if !floor.is_empty() {
        reading.note(format!("floor = {}", floor.join(" ")));
    }
    Ok(reading)
}

/// Puts the start on the first of the symbols that stand for the player.
pub fn mark_start(reading: &mut Reading, lines: &[&str], players: &[char]) {
    let player_in = |(line, y): (&&str, i32)| {
        let x = line.chars().position(|symbol| players.contains(&symbol))?;
        Some(Cell::new(x as i32, y))
    };
    if let Some(cell) = lines.iter().zip(0..).find_map(player_in)
        && reading.level.layers.paint.get(cell) != Some(Paint::Wall)
    {
        reading
            .level
            .graph
            .markers
            .extend([Marker::at(MarkerKind::Start, cell)]);
    }
}
