//! How widely the search looks for a room's place.
//!
//! Most rooms find a doorway among a few spots, so the search begins narrowly and widens only for a room that finds
//! nothing good. The wider efforts scatter more spots, farther away, and allow longer detours.

#[derive(Clone, Copy)]
pub struct Effort {
    /// About how many sampled spots face a linked room, for each link.
    pub facing: usize,
    /// How many more spots are scattered round the place where the room is wanted.
    pub scattered: u64,
    /// How far the scattered spots may lie from that place, in halves of the room's span.
    pub radius: i32,
    /// How many of a room's eight turns are tried.
    pub turns: u64,
    /// A spot is dropped if its guessed cost exceeds the least guess so far by this much.
    pub tolerance: i32,
    /// The most spots at which corridors are really dug, which is the slow part.
    pub judged: usize,
    /// How much longer a corridor may be than the gap between its rooms, in spans of the room.
    pub detour: i32,
}

impl Effort {
    pub const NEAR: Self = Self {
        facing: 64,
        scattered: 6,
        radius: 2,
        turns: 2,
        tolerance: 120,
        judged: 8,
        detour: 3,
    };
    pub const WIDER: Self = Self {
        facing: 160,
        scattered: 60,
        radius: 5,
        turns: 8,
        tolerance: 1000,
        judged: 12,
        detour: 8,
    };
    /// This samples fewer facing spots than `WIDER`, which has just failed among those, and scatters far more.
    pub const WIDEST: Self = Self {
        facing: 60,
        scattered: 150,
        radius: 12,
        turns: 8,
        tolerance: 100_000,
        judged: 10,
        detour: 24,
    };
    /// Polishing looks only for a better spot than one that will do, so it looks less hard.
    pub const POLISHING: Self = Self {
        facing: 48,
        judged: 4,
        ..Self::NEAR
    };

    /// The last resort for a room that found no place, which scatters spots over a map with this longer side.
    pub fn whole_map(side: i32, span: i32) -> Self {
        Self {
            scattered: 1000,
            radius: 2 * side / span,
            ..Self::WIDEST
        }
    }

    /// A room with no due link has no facing spots, so it needs more scattered ones. A room with several due links
    /// must face several rooms at once, so it gets all of its turns.
    pub fn for_due_links(self, count: usize) -> Self {
        match count {
            0 => Self {
                scattered: self.scattered.max(24),
                ..self
            },
            1 => self,
            _ => Self { turns: 8, ..self },
        }
    }
}
