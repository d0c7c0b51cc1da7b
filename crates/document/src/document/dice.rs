//! The editor's own chance.

use std::hash::{BuildHasher, RandomState};
use std::time::SystemTime;

use hedgerow_core::chance::{Key, Purpose, Stream};
use hedgerow_core::level::Text;

/// Where new seeds come from. No layout depends on it but through what it writes into the level.
pub struct Dice(Stream);

impl Dice {
    /// Different at every call, in every run of the program. WebAssembly's hashers begin alike in each run, so there the
    /// date makes the difference.
    pub fn unforeseen(date: SystemTime) -> Self {
        Self::keyed(RandomState::new().hash_one(date))
    }

    pub fn keyed(key: u64) -> Self {
        Self(Key::new(Purpose::Other, 0).with(key).stream())
    }

    /// A seed other than `old`, short enough to read aloud.
    pub fn seed(&mut self, old: u32) -> u32 {
        let seed = self.0.between(0, 999_998);
        seed + u32::from(seed >= old)
    }

    /// A name with 40 bits of chance, which no other run of the program will draw.
    pub fn id(&mut self, stem: &str) -> Text {
        let letters: String = (0..8)
            .map(|_| char::from(*self.0.pick(b"0123456789abcdefghjkmnpqrstvwxyz")))
            .collect();
        format!("{stem}_{letters}").into()
    }

    pub fn stream(&mut self) -> &mut Stream {
        &mut self.0
    }
}
