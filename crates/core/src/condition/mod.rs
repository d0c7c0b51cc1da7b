//! The syntax of checks and searches: `METRIC OP INTEGER`.
//!
//! A [`Condition`] compares a [`Measure`] with a number. A measure is a metric of the whole level, or one of the rooms
//! named in its brackets. Parsing leaves rooms as text, and whoever has the level turns them into places with
//! `map_rooms`. What is displayed parses to the same condition.

mod metrics;
mod text;

pub use metrics::{ExtraMetric, Metric, NamedMetric, RoomMetric};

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
