//! How an item of a level changes from floor to floor of a run.

use std::fmt;

use serde::Deserialize;

use super::Amount;

/// The most floors of a run, and so the greatest depth.
pub const MAX_DEPTH: u32 = 1000;

/// The depths at which an item is there. The default is every depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Amount")]
pub struct Depths {
    first: u16,
    last: u16,
}

impl Depths {
    pub const ALL: Depths = Depths {
        first: 1,
        last: MAX_DEPTH as u16,
    };

    pub fn has(self, depth: u32) -> bool {
        (u32::from(self.first)..=u32::from(self.last)).contains(&depth)
    }

    pub fn overlaps(self, other: Depths) -> bool {
        self.first <= other.last && other.first <= self.last
    }

    /// The first and the last of them.
    pub fn range(self) -> Amount {
        Amount {
            min: self.first.into(),
            max: self.last.into(),
        }
    }

    /// Itself, unless it is every depth, which a file leaves unsaid.
    pub fn if_limited(self) -> Option<Depths> {
        (self != Depths::ALL).then_some(self)
    }
}

impl Default for Depths {
    fn default() -> Self {
        Self::ALL
    }
}

impl TryFrom<Amount> for Depths {
    type Error = String;

    /// A last depth that no run has stands for all the rest.
    fn try_from(range: Amount) -> Result<Self, String> {
        if !(1..=MAX_DEPTH).contains(&range.min) {
            let first = range.min;
            return Err(format!(
                "a depth runs from 1 to {MAX_DEPTH}, and this is {first}"
            ));
        }
        Ok(Self {
            first: range.min as u16,
            last: range.max.min(MAX_DEPTH) as u16,
        })
    }
}

impl fmt::Display for Depths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.first, self.last)
    }
}

/// What each depth past the first adds to a number. It is in thousandths, so that no float reaches a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub struct PerDepth(pub i32);

impl PerDepth {
    /// A range as it is at a depth. What is added is rounded down in all, and the range never goes below 0.
    pub fn added_to(self, amount: Amount, depth: u32) -> Amount {
        let added = (i64::from(self.0) * (i64::from(depth) - 1)).div_euclid(1000);
        amount.map(|end| (i64::from(end) + added).clamp(0, u32::MAX.into()) as u32)
    }

    /// None if it adds nothing, so that a file can leave the field out.
    pub fn if_any(self) -> Option<PerDepth> {
        (self.0 != 0).then_some(self)
    }
}

impl TryFrom<f64> for PerDepth {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        if (-1e6..=1e6).contains(&value) {
            Ok(PerDepth((value * 1000.0).round() as i32))
        } else {
            Err(format!(
                "a depth adds or takes away at most 1,000,000, and this is {value}"
            ))
        }
    }
}

impl From<PerDepth> for f64 {
    fn from(per_depth: PerDepth) -> f64 {
        f64::from(per_depth.0) / 1000.0
    }
}

impl fmt::Display for PerDepth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}
