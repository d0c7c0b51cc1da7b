//! The levels that are built in, for the File menu and the first start.

use hedgerow_core::level::Level;

macro_rules! samples {
    ($($name:literal $title:literal)*) => {
        /// The file name, title and text of each built-in level. The first is what the first start shows.
        pub const SAMPLES: &[(&str, &str, &str)] =
            &[$(($name, $title, include_str!(concat!("../../levels/", $name, ".ron"))),)*];
    };
}

samples! {
    "manor" "The manor grounds"
    "stronghold" "The stronghold"
    "dead-ends" "Dead ends"
    "cycles" "Cycles"
    "ring" "The ring"
    "citadel" "The citadel"
    "undercroft" "The undercroft"
    "water-garden" "The water garden"
    "showcase" "The old garden"
    "labyrinth" "The heart of the labyrinth"
    "sun-and-moon" "Sun and moon"
    "warren" "The warren"
    "three-keys" "Three keys"
    "crypt" "The crypt"
    "mine" "The fallen shaft"
    "boss-key" "Boss and key"
    "rogue" "Rogue"
    "maze" "Maze"
    "cross-in-round" "Cross in round"
}

pub fn sample(index: usize) -> Level {
    SAMPLES[index]
        .2
        .parse()
        .expect("the built-in levels are tested")
}
