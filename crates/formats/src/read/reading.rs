//! What every reader gives back: a level, and one line from which a wrong guess can be seen.

use std::fmt::Display;
use std::path::PathBuf;

use super::rows::Row;
use super::source::ImportSource;
use crate::Found;
use crate::Opened;
use hedgerow_core::level::Text;
use hedgerow_core::level::{Level, Paint, PaintMap, Props};
use hedgerow_core::words::{count, listing};

pub struct Reading {
    pub level: Level,
    /// What tells it from the other levels of its file, if there are any.
    pub name_in_file: Option<String>,
    /// What `--level` takes for it, if that is not its name.
    pub key: Option<String>,
    /// The properties of the map itself.
    pub props: Props,
    /// The other files that the file refers to.
    pub parts: Vec<PathBuf>,
    /// What was taken for wall.
    how: String,
    /// Why, and what else the file had.
    notes: Vec<String>,
}

impl Reading {
    /// A level of this paint, named after the file.
    pub fn new(source: ImportSource, paint: PaintMap, how: impl Display) -> Self {
        let mut level = Level::painted(paint);
        level.settings.name = source.stem().into();
        Self {
            level,
            name_in_file: None,
            key: None,
            props: Props::new(),
            parts: Vec::new(),
            how: how.to_string(),
            notes: Vec::new(),
        }
    }

    pub fn how(&self) -> &str {
        &self.how
    }

    pub fn note(&mut self, note: impl Display) {
        self.notes.push(note.to_string());
    }

    /// Notes the lines that were taken for titles, headers or comments.
    pub fn without(mut self, captions: &[Row]) -> Self {
        if !captions.is_empty() {
            let ending = if captions.len() > 1 { "s" } else { "" };
            let lines = spans(captions.iter().map(|row| row.line as i64));
            self.note(format!(
                "left out line{ending} {lines} as title, header or comment"
            ));
        }
        self
    }

    pub fn found(self) -> Found {
        let floor = count(
            self.cells(Paint::Floor) - self.blocked_cells(),
            "floor cell",
        );
        let mut line = format!("{}, {}, {floor}", self.level.size(), self.how);
        for (amount, noun) in [
            (self.cells(Paint::Tunnel), "tunnel cell"),
            (self.level.graph.rooms.len(), "room"),
            (self.level.graph.doors.len(), "door"),
        ] {
            if amount > 0 {
                line += &format!(", {}", count(amount, noun));
            }
        }
        for note in &self.notes {
            line += &format!("; {note}");
        }
        Found {
            name: self.name_in_file,
            key: self.key,
            props: self.props,
            opened: Opened::Foreign {
                level: self.level,
                reading: line,
                parts: self.parts,
            },
        }
    }

    /// The floor that has one of the level's own blocking grounds.
    fn blocked_cells(&self) -> usize {
        let Level {
            layers,
            definitions,
            ..
        } = &self.level;
        let blocks = |name: &Text| {
            definitions
                .grounds
                .iter()
                .any(|own| own.blocks && own.name == *name)
        };
        let blocked = layers.ground().cells().filter(|(_, name)| blocks(name));
        blocked
            .filter(|&(cell, _)| layers.paint.get(cell) == Some(Paint::Floor))
            .count()
    }

    fn cells(&self, wanted: Paint) -> usize {
        let paint = &self.level.layers.paint;
        let in_row = |y| paint.row(y).iter().filter(|&&cell| cell == wanted).count();
        (0..paint.size().height).map(in_row).sum()
    }
}

/// Rising numbers, with runs as `--walls` takes them: `1, 2 and 5-9`.
pub fn spans(numbers: impl IntoIterator<Item = i64>) -> String {
    listing(runs(numbers))
}

/// The items of [`spans`].
pub fn runs(numbers: impl IntoIterator<Item = i64>) -> Vec<String> {
    let numbers: Vec<i64> = numbers.into_iter().collect();
    let mut parts = Vec::new();
    for run in numbers.chunk_by(|a, b| a.checked_add(1) == Some(*b)) {
        match run {
            [first, _, .., last] => parts.push(format!("{first}-{last}")),
            _ => parts.extend(run.iter().map(i64::to_string)),
        }
    }
    parts
}
