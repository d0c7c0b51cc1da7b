//! What every reader is given, and what it gives back.

use std::fmt::Display;
use std::path::Path;

use rustc_hash::FxHashMap;

use crate::formats::{Choices, Flag, Opened, Question, Refusal};
use crate::grid::Size;
use crate::level::{Level, MAX_ITEMS, Paint, PaintMap};
use crate::store::{Error, quoted};
use crate::words::{count, listing};

/// Room for a full row of numbers as NumPy spells them.
const LONGEST_LINE: usize = 64 * Size::MAX_SIDE as usize;
const SAMPLE_ROWS: usize = 40;
const SAMPLE_BYTES: usize = 8192;

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    pub path: &'a Path,
    pub choices: &'a Choices,
}

/// A line of a file that is not empty.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Counted from 1.
    pub line: usize,
    pub text: &'a str,
}

impl Row<'_> {
    pub fn error(self, cause: impl Display) -> Error {
        Error::new(cause).on_line(self.line)
    }

    pub fn is_blank(self) -> bool {
        self.text.trim().is_empty()
    }

    /// What Markdown puts around a pasted map.
    pub fn is_fence(self) -> bool {
        self.text.starts_with("```")
    }

    pub fn is_above(&self, next: &Row) -> bool {
        self.line + 1 == next.line
    }
}

/// Whether an empty line follows every row, as it does where CRLF was translated twice.
pub fn is_double_spaced(rows: &[Row]) -> bool {
    rows.len() > 2 && rows.windows(2).all(|pair| pair[0].line + 2 == pair[1].line)
}

/// The beginnings of the first rows that `keep` picks: enough to tell a format by.
pub fn sample<'a>(rows: &[Row<'a>], keep: impl Fn(&Row) -> bool) -> Vec<Row<'a>> {
    let cut = |row: &Row<'a>| Row {
        text: &row.text[..row.text.floor_char_boundary(SAMPLE_BYTES)],
        ..*row
    };
    rows.iter()
        .filter(|row| keep(row))
        .take(SAMPLE_ROWS)
        .map(cut)
        .collect()
}

pub fn side_limit() -> String {
    format!("the limit for a map side is 1 to {} cells", Size::MAX_SIDE)
}

/// A size held to the limit.
pub fn size_of(width: usize, height: usize) -> Result<Size, Error> {
    Size::checked(width as u64, height as u64).map_err(Error::new)
}

/// An error on the line of `file` where `part`, a slice of it, begins.
pub fn error_in(file: &str, part: &str, cause: impl Display) -> Error {
    Error::new(cause).at_offset(
        file,
        part.as_ptr().addr().wrapping_sub(file.as_ptr().addr()),
    )
}

/// Refuses a file until a flag is given one of the options.
pub fn ask(flag: Flag, cause: impl Display, options: Vec<String>) -> Refusal {
    let error = Error::new(format!(
        "{cause}; choose with `hedgerow import --{}`",
        flag.name()
    ));
    Refusal {
        error,
        question: Some(Question { flag, options }),
    }
}

/// Whether a layer's name says that it holds the walls.
pub fn is_named_like_walls(name: &str) -> bool {
    let name = name.rsplit('/').next().unwrap_or_default().to_lowercase();
    ["wall", "collision", "collide", "solid"]
        .iter()
        .any(|word| name.contains(word))
}

impl<'a> Source<'a> {
    /// In lower case, without its dot.
    pub fn extension(self) -> String {
        self.path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_ascii_lowercase()
    }

    pub fn error_at(self, part: &str, cause: impl Display) -> Error {
        error_in(self.text, part, cause)
    }

    /// Refuses the flags that mean nothing for `what` the file is.
    pub fn takes(self, what: &str, flags: &[Flag]) -> Result<(), Error> {
        let is_stray = |flag: &Flag| self.choices.get(*flag).is_some() && !flags.contains(flag);
        Flag::ALL.into_iter().find(is_stray).map_or(Ok(()), |flag| {
            Err(Error::new(format!(
                "this is {what}, and --{} does not apply to it",
                flag.name()
            )))
        })
    }

    pub fn rows(self) -> Result<Vec<Row<'a>>, Error> {
        let mut rows = Vec::new();
        for (text, line) in self.text.lines().zip(1..) {
            if text.len() > LONGEST_LINE || line > MAX_ITEMS {
                let what = if line > MAX_ITEMS {
                    "the file"
                } else {
                    "this line"
                };
                return Err(
                    Row { line, text }.error(format!("{what} is far too long: {}", side_limit()))
                );
            }
            rows.extend((!text.is_empty()).then_some(Row { line, text }));
        }
        let is_alike = |a: &Row, b: &Row| a.is_above(b) && a.text.len() == b.text.len();
        match rows
            .chunk_by(is_alike)
            .find(|run| run.len() > Size::MAX_SIDE as usize + SAMPLE_ROWS)
        {
            Some(run) => Err(run[0].error(format!(
                "{} follow, and {}",
                count(run.len(), "row"),
                side_limit()
            ))),
            None => Ok(rows),
        }
    }

    /// Picks among things by the flag, or else the only one, or else the only likely one. Returns its place and name.
    ///
    /// The flag may give a whole name, the part after the last `/`, or a number from 1.
    pub fn choose(
        self,
        (flag, noun): (Flag, &str),
        names: &[impl AsRef<str>],
        is_likely: impl Fn(&str) -> bool,
    ) -> Result<(usize, String), Refusal> {
        let mut options = told_apart(names);
        let only = |fits: &dyn Fn(usize, &str) -> bool| {
            let mut fitting = (0..names.len()).filter(|&index| fits(index, names[index].as_ref()));
            fitting.next().filter(|_| fitting.next().is_none())
        };
        let wanted = self.choices.get(flag);
        let found = match wanted {
            Some(wanted) => only(&|index, _| options[index] == wanted)
                .or_else(|| only(&|_, name| name.rsplit('/').next() == Some(wanted)))
                .or_else(|| only(&|_, name| name.eq_ignore_ascii_case(wanted)))
                .or_else(|| only(&|index, _| wanted.parse() == Ok(index + 1))),
            None => only(&|_, _| true).or_else(|| only(&|_, name| is_likely(name))),
        };
        if let Some(index) = found {
            return Ok((index, options.swap_remove(index)));
        }
        if names.is_empty() {
            return Err(Error::new(format!("there is no {noun} in it")).into());
        }
        let unmatched =
            wanted.map(|wanted| format!("no single {noun} is called {}: ", quoted(wanted)));
        let all = listing(options.iter().map(|name| quoted(name)));
        Err(ask(
            flag,
            format!(
                "{}it has {}, {all}",
                unmatched.unwrap_or_default(),
                count(names.len(), noun)
            ),
            options,
        ))
    }

    /// A level of this paint, named after the file. `how` says what was taken for what.
    pub fn reading(self, paint: PaintMap, how: impl Display) -> Reading {
        let mut level = Level::painted(paint);
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        level.name = stem.strip_suffix(".matrix").unwrap_or(&stem).into();
        Reading {
            level,
            how: how.to_string(),
            notes: Vec::new(),
        }
    }
}

/// Numbers the names that occur more than once: `Walls#1`, `Walls#3`.
fn told_apart(names: &[impl AsRef<str>]) -> Vec<String> {
    let mut uses = FxHashMap::<&str, usize>::default();
    names
        .iter()
        .for_each(|name| *uses.entry(name.as_ref()).or_default() += 1);
    let unique = |(name, place): (&str, usize)| {
        if uses[name] > 1 {
            format!("{name}#{place}")
        } else {
            name.to_owned()
        }
    };
    names
        .iter()
        .map(AsRef::as_ref)
        .zip(1..)
        .map(unique)
        .collect()
}

pub struct Reading {
    pub level: Level,
    how: String,
    /// What was left out.
    pub notes: Vec<String>,
}

impl Reading {
    /// Notes the lines that were taken for titles, headers or comments.
    pub fn without(mut self, captions: &[Row]) -> Self {
        if !captions.is_empty() {
            let (lines, noun) = (
                listing(captions.iter().map(|row| row.line)),
                if captions.len() > 1 { "s" } else { "" },
            );
            self.notes.push(format!(
                "left out line{noun} {lines} as title, header or comment"
            ));
        }
        self
    }

    pub fn opened(self) -> Opened {
        let paint = &self.level.paint;
        let cells = |wanted: Paint| -> usize {
            (0..paint.size().height)
                .map(|y| {
                    paint
                        .row(y)
                        .iter()
                        .filter(|&&paint| paint == wanted)
                        .count()
                })
                .sum()
        };
        let mut line = format!(
            "{}, {}, {}",
            paint.size(),
            self.how,
            count(cells(Paint::Floor), "floor cell")
        );
        let others = [
            (cells(Paint::Tunnel), "tunnel cell"),
            (self.level.rooms.len(), "room"),
            (self.level.doors.len(), "door"),
        ];
        line.extend(
            others
                .into_iter()
                .filter(|other| other.0 > 0)
                .map(|(n, noun)| format!(", {}", count(n, noun))),
        );
        line.extend(self.notes.iter().map(|note| format!("; {note}")));
        Opened::Foreign(self.level, line)
    }
}
