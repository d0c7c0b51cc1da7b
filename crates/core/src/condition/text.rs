//! Reads conditions and measures from text, and writes them so that they read back the same.

use std::fmt;
use std::str::FromStr;

use super::{Condition, ExtraMetric, Measure, Metric, NamedMetric, Op, RoomMetric};
use crate::words::did_you_mean;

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
