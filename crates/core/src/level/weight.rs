//! How often a thing is drawn, against the others that it is drawn among.

use std::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

/// A number from 0 to `u32::MAX` with four decimals, which is kept as a whole number of shares so that draws are exact.
///
/// A draw scales its key to the sum of the shares. So it depends on the proportions alone, and not on the size of a share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Weight(u64);

impl Weight {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(Self::SHARES_IN_ONE);
    const SHARES_IN_ONE: u64 = 10_000;

    /// The nearest weight to a number. One above 0 never becomes 0, which would keep its owner from ever coming.
    pub fn nearest(number: f64) -> Self {
        if number.is_nan() || number <= 0.0 {
            return Self::ZERO;
        }
        let shares = number.min(u32::MAX.into()) * Self::SHARES_IN_ONE as f64;
        Self(shares.round().max(1.0) as u64)
    }

    pub fn number(self) -> f64 {
        self.0 as f64 / Self::SHARES_IN_ONE as f64
    }

    /// How many lots it has in a draw.
    pub fn shares(self) -> u64 {
        self.0
    }
}

impl Default for Weight {
    fn default() -> Self {
        Self::ONE
    }
}

impl From<u32> for Weight {
    fn from(whole: u32) -> Self {
        Self(u64::from(whole) * Self::SHARES_IN_ONE)
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl<'de> Deserialize<'de> for Weight {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        // A number's own reader takes no hexadecimal digits, and a file may spell a whole weight with them.
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a weight is a number, such as 2 or 0.5")]
        enum Number {
            Whole(u32),
            Other(f64),
        }
        match Number::deserialize(from)? {
            Number::Whole(whole) => Ok(whole.into()),
            Number::Other(number) if (0.0..=u32::MAX.into()).contains(&number) => {
                Ok(Self::nearest(number))
            }
            Number::Other(_) => Err(D::Error::custom(
                "the limit for a weight is 0 to 4,294,967,295",
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Weight;
    use crate::chance::Key;

    #[test]
    fn a_weight_is_read_as_it_is_written() {
        for text in ["0", "1", "0.1", "2.6", "0.0001", "1234.5678", "4294967295"] {
            let weight: Weight = ron::from_str(text).unwrap();
            assert_eq!(weight.to_string(), text);
        }
        assert_eq!(ron::from_str::<Weight>("0x10").unwrap(), 16.into());
        assert_eq!(ron::from_str::<Weight>("1e-9").unwrap().shares(), 1);
        for text in ["-1", "-0.5", "NaN", "inf", "4294967296", "\"2\""] {
            assert!(ron::from_str::<Weight>(text).is_err(), "{text}");
        }
    }

    #[test]
    fn whole_weights_draw_as_their_numbers_would() {
        for number in 0..2000 {
            let key = Key(7).with(number);
            let total = 1 + key.with(1).below(1000) as u32;
            let lot = key.below(Weight::from(total).shares());
            assert_eq!(lot / Weight::ONE.shares(), key.below(total.into()));
        }
    }
}
