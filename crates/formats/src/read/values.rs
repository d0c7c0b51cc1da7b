//! What the numbers of a matrix mean, whether it came as a table or as JSON.

use super::contents::{Tally, Value};
use super::legend::{Legend, own_paint};
use super::menu::ask;
use super::reading::{Reading, spans};
use super::source::ImportSource;
use super::tiled::TILE_BITS;
use crate::{Flag, Refusal};
use hedgerow_core::grid::Size;
use hedgerow_core::level::{Paint, PaintMap};

/// What Tiled's CSV export writes for no tile.
const EMPTY: i64 = -1;

/// A tile's id without the flip bits that Tiled leaves on it, signed or not. Other large numbers stay as they are.
fn unflipped(value: i64) -> i64 {
    const MOST_TILES: u32 = 1 << 24;
    let tile = value as u32 & TILE_BITS;
    let has_32_bits = (i32::MIN.into()..=u32::MAX.into()).contains(&value);
    if has_32_bits && tile < MOST_TILES {
        tile.into()
    } else {
        value
    }
}

/// Reads a matrix from its values in row order. `origin` is what the reading says before the legend.
pub fn read(
    source: ImportSource,
    size: Size,
    values: &[i64],
    origin: &str,
) -> Result<Reading, Refusal> {
    let legend = Legend::of_numbers(source.choices)?;
    let mut tally = Tally::default();
    let mut has_flips = false;
    for run in values.chunk_by(i64::eq) {
        has_flips |= unflipped(run[0]) != run[0];
        tally.add(unflipped(run[0]), run.len());
    }
    let found = tally.values();
    let has_empty = values.contains(&EMPTY);
    let is_unknown =
        |&value: &i64| !(0..=2).contains(&value) && legend.paint(value, Paint::Wall) == Paint::Wall;
    let is_in_doubt =
        !source.choices.has(Flag::Walls) && !has_empty && found.iter().any(is_unknown);
    let usual = |value| match value {
        _ if is_in_doubt => Paint::Floor,
        EMPTY => Paint::Floor,
        _ if has_empty => Paint::Wall,
        _ => own_paint(value),
    };
    // A flag may also name a flipped tile by the number that stands in the file.
    let paint_of = |value| match legend.paint(unflipped(value), usual(unflipped(value))) {
        Paint::Floor if has_flips => legend.paint(value, Paint::Floor),
        paint => paint,
    };
    source.list(|contents| {
        contents.separator = ",";
        for (value, count) in tally.counts() {
            contents.values.push(Value {
                key: value.to_string(),
                label: value.to_string(),
                count,
                paint: paint_of(value),
            });
        }
    });
    if is_in_doubt {
        return Err(ask_for_walls(&found));
    }
    let paint = PaintMap::from_fn(size, |cell| paint_of(values[size.area().position(cell)]));
    let with_paint = |paint| -> Vec<i64> {
        let values = found.iter().copied();
        values.filter(|&value| paint_of(value) == paint).collect()
    };
    let usual_walls = match with_paint(Paint::Wall) {
        _ if has_empty => "all but -1".to_owned(),
        walls if walls.is_empty() => "1".to_owned(),
        walls => spans(walls),
    };
    let mut reading = Reading::new(
        source,
        paint,
        format!("{origin}{}", legend.phrase(&usual_walls)),
    );
    if !source.choices.has(Flag::Walls) {
        reading.note(if has_empty {
            format!("assumed, as in Tiled's CSV, of {}", spans(found.clone()))
        } else {
            "assumed, as the file does not say".to_owned()
        });
    } else if with_paint(Paint::Floor).len() > 1 {
        reading.note(format!("floor = {}", spans(with_paint(Paint::Floor))));
    }
    if has_flips {
        reading.note("ignored Tiled's flip bits");
    }
    Ok(reading)
}

fn ask_for_walls(found: &[i64]) -> Refusal {
    let mut options: Vec<String> = found.iter().map(i64::to_string).collect();
    if found.len() > 2 && found[0] == 0 {
        options.push(options[1..].join(","));
    }
    let found = spans(found.iter().copied());
    let cause = format!("it holds {found}, and does not say which are wall");
    ask(Flag::Walls, cause, options)
}
