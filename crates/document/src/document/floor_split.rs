//! Takes one floor out of a level of several, so that it can be changed without changing the others.
//!
//! The level falls into as many as three, which follow each other by `next`: the floors above, the floor itself, and the
//! floors below. On the level's seed, the run has the same maps as before.

use hedgerow_core::level::{Level, Text};

/// The levels that one level falls into, in the order of the run.
pub struct FloorSplit {
    /// What is left of the level itself.
    pub first: Level,
    /// The new levels, each with the name of its file. They lie beside the first.
    pub later: Vec<(Text, Level)>,
}

impl FloorSplit {
    /// `floor` is what takes the place of `level` at its depth. `name_for` names the file of a level that begins at a depth.
    pub fn new(level: &Level, floor: Level, name_for: impl Fn(u32) -> Text) -> Self {
        let depth = level.depth();
        let (first_depth, last_depth) = (level.settings.first_depth, level.settings.last_depth());
        let mut parts = Vec::new();
        if first_depth < depth {
            parts.push(serving(level.clone(), first_depth, depth - 1));
        }
        parts.push(serving(floor, depth, depth));
        if depth < last_depth {
            parts.push(serving(level.clone(), depth + 1, last_depth));
        }

        let mut later: Vec<(Text, Level)> = Vec::new();
        let mut first = parts.remove(0);
        for part in parts {
            let name = name_for(part.settings.first_depth);
            let earlier = later.last_mut().map_or(&mut first, |(_, level)| level);
            earlier.settings.next = Some(name.clone());
            // Only the last part leads on to the levels that were packed into the whole.
            earlier.settings.packed_run = Default::default();
            later.push((name, part));
        }
        Self { first, later }
    }
}

fn serving(mut level: Level, first_depth: u32, last_depth: u32) -> Level {
    level.settings.first_depth = first_depth;
    level.settings.floors = Some(last_depth - first_depth + 1);
    level.at_first_depth()
}

#[cfg(test)]
mod tests {
    use super::*;
    use hedgerow_testing::blank;

    #[test]
    fn the_parts_serve_each_depth_once_and_lead_on_to_the_same_level() {
        let level = blank(9, 9, r#"floors: 3, first_depth: 2, next: "end.ron""#);
        let parts_at = |depth: u32| {
            let level = level.at_depth(depth);
            let split = FloorSplit::new(&level, level.clone(), |depth| depth.to_string().into());
            let later = split.later.into_iter().map(|(_, level)| level);
            let parts = [split.first].into_iter().chain(later).map(|part| {
                let settings = &part.settings;
                let (first, last) = (settings.first_depth, settings.last_depth());
                format!("{first}-{last} to {}", settings.next.as_ref().unwrap())
            });
            Vec::from_iter(parts)
        };
        assert_eq!(parts_at(2), ["2-2 to 3", "3-4 to end.ron"]);
        assert_eq!(parts_at(3), ["2-2 to 3", "3-3 to 4", "4-4 to end.ron"]);
        assert_eq!(parts_at(4), ["2-3 to 4", "4-4 to end.ron"]);
    }
}
