//! Maps in the manner of Rogue and NetHack, whose walls are strokes and whose `#` is a corridor.
//!
//! Other maps use the same strokes for doors in walls of `#`. What tells them apart is which of the two the floor lies against.

use std::collections::BTreeSet;

use crate::read::menu::ask;
use crate::read::rows::Row;
use crate::{Flag, Refusal};
use hedgerow_core::grid::Size;

const ACROSS: [char; 4] = ['-', '─', '━', '═'];
const UPRIGHT: [char; 4] = ['|', '│', '┃', '║'];

fn is_stroke(symbol: char) -> bool {
    matches!(symbol, '-' | '|' | '\u{2500}'..='\u{257f}')
}

fn is_dot(symbol: char) -> bool {
    matches!(symbol, '.' | '·')
}

/// How often something is met with: strokes, and `#`.
#[derive(Default)]
struct Counts {
    strokes: usize,
    hashes: usize,
}

impl Counts {
    fn add(&mut self, symbol: char) {
        self.strokes += usize::from(is_stroke(symbol));
        self.hashes += usize::from(symbol == '#');
    }
}

/// Asks for `--walls` if the rows are such a map, which `#` for wall would turn inside out.
pub fn refuse(rows: &[Row]) -> Result<(), Refusal> {
    let rows = &rows[..rows.len().min(Size::MAX_SIDE as usize)];
    let has = |symbols: &[char]| rows.iter().any(|row| row.text.contains(symbols));
    if !(has(&UPRIGHT) && has(&ACROSS) && has(&['#'])) {
        return Ok(());
    }
    let mut everywhere = Counts::default();
    let mut beside_dots = Counts::default();
    let mut strokes = BTreeSet::new();
    let mut above: Vec<char> = Vec::new();
    for row in rows {
        let symbols: Vec<char> = row.text.chars().take(Size::MAX_SIDE as usize).collect();
        for &symbol in &symbols {
            everywhere.add(symbol);
            if is_stroke(symbol) {
                strokes.insert(symbol);
            }
        }
        let along = symbols.iter().zip(symbols.iter().skip(1));
        for (&one, &other) in along.chain(symbols.iter().zip(&above)) {
            if is_dot(one) {
                beside_dots.add(other);
            } else if is_dot(other) {
                beside_dots.add(one);
            }
        }
        above = symbols;
    }
    let are_walls = if beside_dots.strokes + beside_dots.hashes > 0 {
        beside_dots.strokes > beside_dots.hashes
    } else {
        2 * everywhere.strokes > everywhere.hashes
    };
    if !are_walls {
        return Ok(());
    }
    let walls: String = strokes.into_iter().chain([' ']).collect();
    let cause = format!(
        "its rooms have walls of - and |, so # may be corridor, and then '{walls}' is wall"
    );
    Err(ask(Flag::Walls, cause, vec![walls, "#".to_owned()]))
}
