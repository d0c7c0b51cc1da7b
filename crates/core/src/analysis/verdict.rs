//! Whether a seed passes. The command line, the editor and the library all ask [`Checks::verdict`].
//!
//! A seed fails if it has a *flaw* or if one of the level's checks does not hold. A flaw is a warning of something that
//! no designer can want, so it needs no check: see [`Report::is_flaw`].

use super::{Report, Warning};
use crate::condition::Condition;
use crate::level::{Level, RoomNames, RoomRef};

/// A level's checks, ready to be tried on any seed.
#[derive(Clone, Default)]
pub struct Checks(pub Vec<Condition<RoomRef>>);

/// All the reasons why one seed fails.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SeedVerdict {
    pub flaws: Vec<Warning>,
    /// The places in the level's list of the checks that do not hold, in order.
    pub failed_checks: Vec<usize>,
}

impl SeedVerdict {
    pub fn passes(&self) -> bool {
        self.flaws.is_empty() && self.failed_checks.is_empty()
    }

    /// A few words for each reason why the seed fails on its level.
    pub fn reasons(&self, level: &Level) -> impl Iterator<Item = String> {
        let flaws = self.flaws.iter().map(|flaw| flaw.summary().to_owned());
        let checks = self
            .failed_checks
            .iter()
            .filter_map(move |&check| level.checks.get(check));
        flaws.chain(checks.map(|check| format!("fails {check}")))
    }
}

impl Checks {
    /// A level that has been validated has no check that fails to parse. One whose room is missing with its kit has no
    /// value.
    pub fn of(level: &Level) -> Self {
        let names = RoomNames::of(level);
        let room = |text: &String| {
            Ok::<_, ()>(
                names
                    .reference(text)
                    .unwrap_or_else(|_| RoomRef::Called(text.as_str().into())),
            )
        };
        let checks = level
            .checks
            .iter()
            .filter_map(|check| check.parse::<Condition>().ok());
        Self(
            checks
                .filter_map(|check| check.map_rooms(room).ok())
                .collect(),
        )
    }

    pub fn verdict(&self, report: &Report) -> SeedVerdict {
        let warnings = report.warnings.iter().copied();
        SeedVerdict {
            flaws: warnings
                .filter(|&warning| report.is_flaw(warning))
                .collect(),
            failed_checks: (0..self.0.len())
                .filter(|&index| !report.satisfies(&self.0[index]))
                .collect(),
        }
    }
}

impl Report {
    /// Whether a warning fails its seed.
    pub fn is_flaw(&self, warning: Warning) -> bool {
        match warning {
            Warning::BrokenLink(_)
            | Warning::UnmetChoice(_)
            | Warning::MissingMarker(_)
            | Warning::Unsolvable
            | Warning::Undecided => true,
            Warning::LostMarker(lost) => self.generated.furniture.lost[lost].listed.is_essential(),
            Warning::ShortRoom(_)
            | Warning::LostPatch(_)
            | Warning::StaleDoor(_)
            | Warning::Disconnected => false,
        }
    }
}

/// False for a level that has nothing to fail on, so that trying its seeds would be wasted.
pub fn may_fail(level: &Level) -> bool {
    !level.checks.is_empty()
        || !level.graph.links.is_empty()
        || level.graph.is_a_plan()
        || level
            .graph
            .markers
            .iter()
            .any(|marker| marker.is_essential())
        || level
            .graph
            .rooms
            .iter()
            .any(|room| room.shape.prefab_name().is_some())
}
