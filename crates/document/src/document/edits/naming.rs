//! Names that nothing has yet: `Cave 3` and `cave_3` for a new room, and a number after any other name that is taken.

use rustc_hash::{FxHashMap, FxHashSet};

use hedgerow_core::level::{Graph, Level, Text};
use hedgerow_core::words::capitalised;

/// Hands out names and ids that are neither in use nor handed out before.
#[derive(Default)]
pub struct Namer {
    taken: FxHashSet<Text>,
    /// For each stem, the last number that was tried.
    numbers: FxHashMap<String, u32>,
}

impl Namer {
    pub fn for_rooms_of(level: &Level) -> Self {
        let mut namer = Self::default();
        namer.avoid_rooms_of(&level.graph);
        namer
    }

    pub fn avoid_rooms_of(&mut self, graph: &Graph) {
        for room in graph.rooms.iter() {
            self.taken.insert(room.id.clone());
            self.taken.extend(room.name.clone());
        }
    }

    /// An id and a name after a word or another room's name, with the first number that is free.
    pub fn id_and_name(&mut self, like: &str) -> (Text, Text) {
        let stem = like.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let stem = match stem.trim_end_matches([' ', '_']) {
            "" => "Room".to_owned(),
            stem => capitalised(stem),
        };
        let id_stem = id_from(&stem);
        let number = self.numbers.entry(stem.clone()).or_default();
        loop {
            *number += 1;
            let id = Text::from(format!("{id_stem}_{number}"));
            let name = Text::from(format!("{stem} {number}"));
            if !self.taken.contains(&id) && !self.taken.contains(&name) {
                self.taken.extend([id.clone(), name.clone()]);
                return (id, name);
            }
        }
    }
}

/// `throne_room` for "Throne room".
pub fn id_from(name: &str) -> String {
    let name = name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(4).collect();
    if words.is_empty() {
        "room".to_owned()
    } else {
        words.join("_")
    }
}

/// The name itself, or else the name with the lowest number after it that is free.
pub fn free_name(name: &str, separator: &str, is_taken: impl Fn(&str) -> bool) -> Text {
    let mut free = name.to_owned();
    let mut number = 1;
    while is_taken(&free) {
        number += 1;
        free = format!("{name}{separator}{number}");
    }
    free.into()
}
