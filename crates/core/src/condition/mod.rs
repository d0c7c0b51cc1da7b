//! The syntax of checks and searches: `METRIC OP INTEGER`.
//!
//! A [`Condition`] compares a [`Measure`] with a number. A measure is a metric of the whole level, or one of the rooms
//! named in its brackets. Parsing leaves rooms as text, and whoever has the level turns them into places with
//! `map_rooms`. What is displayed parses to the same condition.

mod metrics;

use std::fmt;
use std::str::FromStr;

pub use metrics::{ExtraMetric, Metric, NamedMetric, RoomMetric};

use crate::words::did_you_mean;

/// What a condition looks at. `R` names a room: as text, or as its place in the level's list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Measure<R = String> {
    Level(Metric),
    Extra(ExtraMetric),
    Room(RoomMetric, Vec<R>),
    Named(NamedMetric, String),
}

impl<R> Measure<R> {
    pub fn meaning(&self) -> &'static str {
        match self {
            Measure::Level(metric) => metric.meaning(),
            Measure::Extra(metric) => metric.meaning(),
            Measure::Room(metric, _) => metric.meaning(),
            Measure::Named(metric, _) => metric.meaning(),
        }
    }

    /// Whether it is only ever 0 or 1.
    pub fn is_yes_or_no(&self) -> bool {
        use RoomMetric::{MustPass, NeedsKey, NeedsSecret, Touching};
        matches!(
            self,
            Measure::Extra(ExtraMetric::Traps)
                | Measure::Room(Touching | NeedsKey | NeedsSecret | MustPass, _)
        )
    }

    pub fn map_rooms<S, E>(
        &self,
        convert: impl FnMut(&R) -> Result<S, E>,
    ) -> Result<Measure<S>, E> {
        match self {
            Measure::Level(metric) => Ok(Measure::Level(*metric)),
            Measure::Named(metric, name) => Ok(Measure::Named(*metric, name.clone())),
            Measure::Extra(metric) => Ok(Measure::Extra(*metric)),
            Measure::Room(metric, rooms) => {
                let rooms = rooms.iter().map(convert).collect::<Result<_, _>>()?;
                Ok(Measure::Room(*metric, rooms))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Equal,
    NotEqual,
    AtMost,
    AtLeast,
    Less,
    Greater,
}

impl Op {
    /// Longer signs come first, so that `<=` is not read as `<`.
    const ALL: [Op; 6] = [
        Op::Equal,
        Op::NotEqual,
        Op::AtMost,
        Op::AtLeast,
        Op::Less,
        Op::Greater,
    ];

    fn sign(self) -> &'static str {
        match self {
            Op::Equal => "==",
            Op::NotEqual => "!=",
            Op::AtMost => "<=",
            Op::AtLeast => ">=",
            Op::Less => "<",
            Op::Greater => ">",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition<R = String> {
    pub measure: Measure<R>,
    pub op: Op,
    pub value: i64,
}

impl<R> Condition<R> {
    /// A condition is false where its metric is none.
    pub fn accepts(&self, measured: Option<u32>) -> bool {
        let Some(measured) = measured.map(i64::from) else {
            return false;
        };
        match self.op {
            Op::Equal => measured == self.value,
            Op::NotEqual => measured != self.value,
            Op::AtMost => measured <= self.value,
            Op::AtLeast => measured >= self.value,
            Op::Less => measured < self.value,
            Op::Greater => measured > self.value,
        }
    }

    pub fn map_rooms<S, E>(
        &self,
        convert: impl FnMut(&R) -> Result<S, E>,
    ) -> Result<Condition<S>, E> {
        Ok(Condition {
            measure: self.measure.map_rooms(convert)?,
            op: self.op,
            value: self.value,
        })
    }
}

impl FromStr for Measure {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parser = Parser { rest: text };
        let measure = parser.measure()?;
        let rest = parser.rest.trim();
        if !rest.is_empty() {
            return Err(format!("unexpected `{rest}` after `{measure}`"));
        }
        Ok(measure)
    }
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parser = Parser { rest: text };
        let measure = parser.measure()?;
        let Some(op) = Op::ALL.into_iter().find(|op| parser.take(op.sign())) else {
            let advice = if measure.is_yes_or_no() {
                "; `== 1` is yes, and `== 0` no"
            } else {
                ""
            };
            return Err(format!(
                "expected one of == != < <= > >= after `{measure}`{advice}"
            ));
        };
        let Ok(value) = parser.rest.trim().parse() else {
            return Err(format!("expected a whole number after `{}`", op.sign()));
        };
        Ok(Condition { measure, op, value })
    }
}

/// Whether a letter may stand in a name that has no quotes.
fn is_word_letter(letter: char) -> bool {
    !letter.is_whitespace() && !"()\"',<>=!\\".contains(letter)
}

/// Reads text from the front. Blanks before each part are skipped.
struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    /// Takes a sign, if it comes next.
    fn take(&mut self, sign: &str) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(sign) else {
            return false;
        };
        self.rest = rest;
        true
    }

    /// The next word, which may be empty.
    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let end = text.find(|letter| !is_word_letter(letter));
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        self.rest = rest;
        word
    }

    fn measure(&mut self) -> Result<Measure, String> {
        let name = self.word();
        // `rooms` and `doors` are each a metric of the level, and another with brackets.
        let usual = Metric::ALL.into_iter().find(|metric| metric.name() == name);
        let extra = ExtraMetric::ALL.iter().find(|metric| metric.name() == name);
        let of_level = usual
            .map(Measure::Level)
            .or(extra.copied().map(Measure::Extra));
        let named = NamedMetric::ALL
            .into_iter()
            .find(|metric| metric.name() == name);
        if let Some(metric) =
            named.filter(|_| of_level.is_none() || self.rest.trim_start().starts_with('('))
        {
            return self.named(metric);
        }
        let of_room = RoomMetric::ALL
            .into_iter()
            .find(|metric| metric.name() == name);
        if of_level.is_none() && of_room.is_none() {
            let known = known_metrics();
            let names = known.iter().filter_map(|metric| metric.split('(').next());
            let meant = did_you_mean(name, names);
            let known = known.join(", ");
            return Err(format!(
                "unknown metric `{name}`{meant}; the metrics are {known}"
            ));
        }
        if self.take("(") {
            let metric = of_room.ok_or_else(|| format!("`{name}` takes no room"))?;
            Ok(Measure::Room(metric, self.rooms_of(metric)?))
        } else {
            of_level.ok_or_else(|| format!("`{name}` needs a room in brackets"))
        }
    }

    fn named(&mut self, metric: NamedMetric) -> Result<Measure, String> {
        let name = self.take("(").then(|| self.room());
        match name {
            Some(Ok(name)) if self.take(")") => Ok(Measure::Named(metric, name)),
            _ => {
                let (word, (takes, example)) = (metric.name(), metric.argument());
                Err(format!(
                    "`{word}` takes one {takes} in brackets, such as `{word}({example})`; put quotes round more than one word"
                ))
            }
        }
    }

    /// What follows the opening bracket.
    fn rooms_of(&mut self, metric: RoomMetric) -> Result<Vec<String>, String> {
        let name = metric.name();
        let mut rooms = vec![self.room()?];
        if self.take(",") {
            rooms.push(self.room()?);
        }
        if !self.take(")") {
            return Err(format!(
                "expected `)` after the room of `{name}`; put quotes round more than one word"
            ));
        }
        if rooms.len() != metric.arity() {
            let wanted = if metric.arity() == 1 {
                "one room"
            } else {
                "two rooms"
            };
            return Err(format!("`{name}` takes {wanted}"));
        }
        Ok(rooms)
    }

    fn room(&mut self) -> Result<String, String> {
        if self.take("\"") {
            return self.quoted('"');
        }
        if self.take("'") {
            return self.quoted('\'');
        }
        match self.word() {
            "" => Err("expected a room's id or name".to_owned()),
            word => Ok(word.to_owned()),
        }
    }

    /// What follows an opening quote. A backslash makes the next letter plain.
    fn quoted(&mut self, quote: char) -> Result<String, String> {
        let mut text = String::new();
        let mut letters = self.rest.chars();
        while let Some(letter) = letters.next() {
            if letter == quote {
                self.rest = letters.as_str();
                return Ok(text);
            }
            if letter != '\\' {
                text.push(letter);
            } else if let Some(escaped) = letters.next() {
                text.push(escaped);
            }
        }
        Err(format!("a room's name has no closing {quote}"))
    }
}

/// `floor`, `rooms`, … `cells(ROOM)`, …
fn known_metrics() -> Vec<String> {
    let mut known = Vec::new();
    for metric in Metric::ALL {
        known.push(metric.name().to_owned());
    }
    for metric in ExtraMetric::ALL {
        known.push(metric.name().to_owned());
    }
    for metric in RoomMetric::ALL {
        let rooms = vec!["ROOM"; metric.arity()].join(", ");
        known.push(format!("{}({rooms})", metric.name()));
    }
    known.extend(NamedMetric::ALL.map(|metric| format!("{}(NAME)", metric.name())));
    known
}

/// A room's id or name, in quotes if it needs them.
fn written(room: &str) -> String {
    if !room.is_empty() && room.chars().all(is_word_letter) {
        return room.to_owned();
    }
    let escaped = room.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{escaped}\"")
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Measure::Level(metric) => f.write_str(metric.name()),
            Measure::Named(metric, name) => write!(f, "{}({})", metric.name(), written(name)),
            Measure::Extra(metric) => f.write_str(metric.name()),
            Measure::Room(metric, rooms) => {
                let rooms: Vec<String> = rooms.iter().map(|room| written(room)).collect();
                write!(f, "{}({})", metric.name(), rooms.join(", "))
            }
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.measure, self.op.sign(), self.value)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn spacing_and_quotes_do_not_matter() {
        let parsed: Condition = "  touching( 'The den',b-2 )>=-1 ".parse().unwrap();
        assert_eq!(parsed.to_string(), r#"touching("The den", b-2) >= -1"#);
    }

    #[test]
    fn a_metric_that_is_none_fails_every_condition() {
        for text in ["path == 0", "path != 0", "path < 9", "path >= 0"] {
            assert!(!text.parse::<Condition>().unwrap().accepts(None));
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (text, cause) in [
            ("flor > 1", "`flor` (did you mean \"floor\"?)"),
            ("floor = 1", "expected one of"),
            ("needs_secret(vault)", "`== 1` is yes"),
            ("floor > 1.5", "whole number"),
            ("cells > 1", "needs a room"),
            ("path(a) > 1", "takes no room"),
            ("touching(a) == 1", "two rooms"),
            ("markers > 1", "one name or kind"),
            ("cells(the den) > 1", "put quotes"),
            ("cells(\"den) > 1", "no closing"),
        ] {
            let error = text.parse::<Condition>().unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::cases(200))]

        #[test]
        fn any_room_name_can_be_written_and_read(room in ".{0,8}") {
            let measure = Measure::Room(RoomMetric::Cells, vec![room]);
            let condition = Condition { measure, op: Op::Less, value: 3 };
            prop_assert_eq!(condition.to_string().parse(), Ok(condition));
        }
    }
}
