//! The syntax of checks and searches: `METRIC OP INTEGER`.

use std::fmt;
use std::str::FromStr;

/// A metric that names no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    Floor,
    Rooms,
    Doors,
    Suites,
    Warnings,
    ShortRooms,
    DeadEnds,
    LeafRooms,
    RoomLoops,
    Unreachable,
    Path,
}

impl Metric {
    pub const ALL: [Metric; 11] = {
        use Metric::*;
        [
            Floor,
            Rooms,
            Doors,
            Suites,
            Warnings,
            ShortRooms,
            DeadEnds,
            LeafRooms,
            RoomLoops,
            Unreachable,
            Path,
        ]
    };

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn meaning(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Metric::Floor => ("floor", "Walkable cells, tunnels included"),
            Metric::Rooms => ("rooms", "Rooms with at least one cell, halls included"),
            Metric::Doors => ("doors", "Doors of every kind"),
            Metric::Suites => ("suites", "Connected pieces, with every door passable"),
            Metric::Warnings => ("warnings", "Warnings of every kind"),
            Metric::ShortRooms => (
                "short_rooms",
                "Rooms that got fewer cells than they asked for",
            ),
            Metric::DeadEnds => ("dead_ends", "Walkable cells with exactly one possible step"),
            Metric::LeafRooms => ("leaf_rooms", "Rooms with exactly one way out"),
            Metric::RoomLoops => ("room_loops", "Loops through rooms and tunnels"),
            Metric::Unreachable => (
                "unreachable",
                "Walkable cells that the player can never get to",
            ),
            Metric::Path => ("path", "Steps of the shortest walk from start to exit"),
        }
    }
}

/// A metric of one room, or of two for `Touching`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RoomMetric {
    Cells,
    Doors,
    Touching,
    NeedsKey,
    NeedsSecret,
}

impl RoomMetric {
    pub const ALL: [RoomMetric; 5] = [
        Self::Cells,
        Self::Doors,
        Self::Touching,
        Self::NeedsKey,
        Self::NeedsSecret,
    ];

    pub fn name(self) -> &'static str {
        ["cells", "doors", "touching", "needs_key", "needs_secret"][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Cells => "The room's size",
            Self::Doors => "The room's doors",
            Self::Touching => "1 if the two rooms share a border, else 0",
            Self::NeedsKey => {
                "1 if the player can get into the room, but only through a locked door"
            }
            Self::NeedsSecret => {
                "1 if the player can get into the room, but only through a secret door"
            }
        }
    }

    pub fn arity(self) -> usize {
        if self == Self::Touching { 2 } else { 1 }
    }
}

/// What a condition looks at. `R` names a room: as text, or as its place in the level's list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Measure<R = String> {
    Level(Metric),
    Room(RoomMetric, Vec<R>),
}

impl<R> Measure<R> {
    pub fn map_rooms<S, E>(
        &self,
        convert: impl FnMut(&R) -> Result<S, E>,
    ) -> Result<Measure<S>, E> {
        Ok(match self {
            Measure::Level(metric) => Measure::Level(*metric),
            Measure::Room(metric, rooms) => Measure::Room(
                *metric,
                rooms.iter().map(convert).collect::<Result<_, _>>()?,
            ),
        })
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
        ["==", "!=", "<=", ">=", "<", ">"][self as usize]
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
        measured
            .map(i64::from)
            .is_some_and(|measured| match self.op {
                Op::Equal => measured == self.value,
                Op::NotEqual => measured != self.value,
                Op::AtMost => measured <= self.value,
                Op::AtLeast => measured >= self.value,
                Op::Less => measured < self.value,
                Op::Greater => measured > self.value,
            })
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

    fn from_str(mut text: &str) -> Result<Self, String> {
        let measure = take_measure(&mut text)?;
        if text.trim().is_empty() {
            Ok(measure)
        } else {
            Err(format!("unexpected `{}` after `{measure}`", text.trim()))
        }
    }
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(mut text: &str) -> Result<Self, String> {
        let measure = take_measure(&mut text)?;
        let op = Op::ALL.into_iter().find(|op| take(&mut text, op.sign()));
        let op = op.ok_or_else(|| format!("expected one of == != < <= > >= after `{measure}`"))?;
        let value = text
            .trim()
            .parse()
            .map_err(|_| format!("expected a whole number after `{}`", op.sign()))?;
        Ok(Condition { measure, op, value })
    }
}

fn take(text: &mut &str, sign: &str) -> bool {
    text.trim_start()
        .strip_prefix(sign)
        .inspect(|rest| *text = rest)
        .is_some()
}

fn is_word_letter(letter: char) -> bool {
    !letter.is_whitespace() && !"()\"',<>=!\\".contains(letter)
}

fn take_word<'a>(text: &mut &'a str) -> &'a str {
    let start = text.trim_start();
    let word;
    (word, *text) = start.split_at(
        start
            .find(|letter| !is_word_letter(letter))
            .unwrap_or(start.len()),
    );
    word
}

fn take_measure(text: &mut &str) -> Result<Measure, String> {
    let name = take_word(text);
    let of_level = Metric::ALL.into_iter().find(|metric| metric.name() == name);
    let of_room = RoomMetric::ALL
        .into_iter()
        .find(|metric| metric.name() == name);
    match (take(text, "("), of_level, of_room) {
        (false, Some(metric), _) => Ok(Measure::Level(metric)),
        (true, _, Some(metric)) => {
            let mut rooms = vec![take_room(text)?];
            if take(text, ",") {
                rooms.push(take_room(text)?);
            }
            if !take(text, ")") {
                return Err(format!(
                    "expected `)` after the room of `{name}`; put quotes round more than one word"
                ));
            }
            if rooms.len() != metric.arity() {
                return Err(format!(
                    "`{name}` takes {}",
                    ["one room", "two rooms"][metric.arity() - 1]
                ));
            }
            Ok(Measure::Room(metric, rooms))
        }
        (true, Some(_), None) => Err(format!("`{name}` takes no room")),
        (false, None, Some(_)) => Err(format!("`{name}` needs a room in brackets")),
        (_, None, None) => {
            let of_rooms = RoomMetric::ALL.map(|metric| {
                format!(
                    "{}({})",
                    metric.name(),
                    ["ID"; 2][..metric.arity()].join(", ")
                )
            });
            let known = format!(
                "{}, {}",
                Metric::ALL.map(Metric::name).join(", "),
                of_rooms.join(", ")
            );
            Err(format!("unknown metric `{name}`; the metrics are {known}"))
        }
    }
}

fn take_room(text: &mut &str) -> Result<String, String> {
    let Some(quote) = ["\"", "'"].into_iter().find(|quote| take(text, quote)) else {
        let word = take_word(text);
        return if word.is_empty() {
            Err("expected a room's id or name".to_owned())
        } else {
            Ok(word.to_owned())
        };
    };
    let (mut room, mut letters) = (String::new(), text.chars());
    while let Some(letter) = letters.next() {
        if quote.starts_with(letter) {
            *text = letters.as_str();
            return Ok(room);
        }
        room.extend(if letter == '\\' {
            letters.next()
        } else {
            Some(letter)
        });
    }
    Err(format!("a room's name has no closing {quote}"))
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |room: &String| {
            if !room.is_empty() && room.chars().all(is_word_letter) {
                room.clone()
            } else {
                format!("\"{}\"", room.replace('\\', "\\\\").replace('"', "\\\""))
            }
        };
        match self {
            Measure::Level(metric) => f.write_str(metric.name()),
            Measure::Room(metric, rooms) => {
                write!(
                    f,
                    "{}({})",
                    metric.name(),
                    rooms.iter().map(written).collect::<Vec<_>>().join(", ")
                )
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
            ("flor > 1", "unknown metric `flor`"),
            ("floor = 1", "expected one of"),
            ("floor > 1.5", "whole number"),
            ("cells > 1", "needs a room"),
            ("path(a) > 1", "takes no room"),
            ("touching(a) == 1", "two rooms"),
            ("cells(the den) > 1", "put quotes"),
            ("cells(\"den) > 1", "no closing"),
        ] {
            assert!(
                text.parse::<Condition>().unwrap_err().contains(cause),
                "{text}"
            );
        }
    }

    proptest! {
        #![proptest_config(crate::testing::cases(200))]

        #[test]
        fn any_room_name_can_be_written_and_read(room in ".{0,8}") {
            let condition = Condition { measure: Measure::Room(RoomMetric::Cells, vec![room]), op: Op::Less, value: 3 };
            prop_assert_eq!(condition.to_string().parse(), Ok(condition));
        }
    }
}
