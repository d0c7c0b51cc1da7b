//! A clip as text.
//!
//! The text is a level file, so a whole level can be pasted into another. Comments after it say what a level file
//! cannot: which of its cells count, and how many of its rooms are outsiders.

use std::fmt::Write;

use super::{Clip, Piece};
use crate::document::edits::Parts;
use crate::document::edits::checks::room_words;
use crate::document::{Region, signs};
use hedgerow_core::grid::strip;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::level::{Level, Paint, PaintMap};
use hedgerow_core::store::Error;

/// Starts a comment with a run of the cells that count: its row, first column and end.
const RUN: &str = "// run ";
/// Starts a comment with the number of outsiders.
const OUTSIDERS: &str = "// outsiders ";

impl Clip {
    pub fn to_text(&self) -> String {
        let Piece {
            graph,
            layers,
            definitions,
            checks,
        } = self.piece.clone();
        let file = Level {
            graph,
            layers,
            definitions,
            checks,
            ..Level::blank(self.piece.size())
        };
        let mut text = file.to_text();
        if self.outsiders > 0 {
            let _ = writeln!(text, "{OUTSIDERS}{}", self.outsiders);
        }
        text += &signs::as_comments(&self.piece.layers);
        if self.region != self.area().into() {
            for run in self.region.strips() {
                let _ = writeln!(text, "{RUN}{} {} {}", run.top, run.left, run.right);
            }
        }
        text
    }

    /// Reads a clip, a level, or plain rows of paint letters.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        let mut level = match paint_of_rows(text) {
            Some(paint) => Level::painted(paint),
            None => text.parse()?,
        };
        level.checks.retain(|check| !room_words(check).is_empty());
        let map = level.size().area();
        signs::read(&mut level.layers, text);
        let runs = text.lines().filter_map(run_of_comment);
        let mut region: Region = runs.map(|run| run.intersection(map)).collect();
        if region.is_empty() {
            region = map.into();
        }
        let mut lines = text.lines();
        let outsiders = lines.find_map(|line| line.strip_prefix(OUTSIDERS)?.parse().ok());
        Ok(Self {
            outsiders: level.graph.rooms.len().min(outsiders.unwrap_or(0)),
            piece: Piece {
                definitions: level.all_definitions(),
                graph: level.graph,
                layers: level.layers,
                checks: level.checks,
            },
            region,
        })
    }
}

fn run_of_comment(line: &str) -> Option<Area> {
    let mut numbers = line.strip_prefix(RUN)?.split(' ');
    let mut next = || numbers.next()?.parse::<i16>().ok().map(i32::from);
    Some(strip(next()?, next()?..next()?))
}

/// None unless the text is rows of paint letters. Short rows are filled with Blank.
fn paint_of_rows(text: &str) -> Option<PaintMap> {
    let mut rows: Vec<Vec<Paint>> = Vec::new();
    for line in text.trim().lines() {
        let paints = line.trim().bytes().map(Paint::from_letter);
        rows.push(paints.collect::<Option<_>>()?);
    }
    let width = rows.iter().map(Vec::len).max()?;
    let size = Size::checked(width as u64, rows.len() as u64).ok()?;
    Some(PaintMap::from_fn(size, |cell: Cell| {
        let paint = rows[cell.y as usize].get(cell.x as usize);
        paint.copied().unwrap_or(Paint::Blank)
    }))
}
