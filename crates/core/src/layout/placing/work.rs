//! What each step of placing is charged, and how much work the tries may take.
//!
//! **Every number in this file is part of what users' seeds generate.** Placing never reads a clock. It counts work,
//! and the count decides when tries stop, whether a stuck try may back up, and when rooms stop sliding together. A step
//! that is made faster must therefore still be charged the same, as often and with the same counts, and a new step must
//! be charged nothing. Otherwise some seeds stop at another try and get another map.
//!
//! The charges are estimates of each step's running time, in units of about ten nanoseconds. They need not stay true.
//! The allowances are in the same unit, so a million is about a hundredth of a second.

/// A step of placing that counts as work, with the counts on which its price depends.
#[derive(Clone, Copy)]
pub enum Charge {
    /// Setting up one draft of a plan, whose lists have an entry for each room of the problem.
    PlanDraft { rooms: usize },
    /// Drawing a block without crossings, which goes through its links once for each loop.
    Drawing { loops: usize, links: usize },
    /// Splitting a graph into blocks again, while looking for the links that must cross.
    BlockSearch { rooms: usize, links: usize },
    /// One round of moving each point of the first drawing to the mean of its neighbours.
    TutteRound { points: usize },
    /// Finding the discs and springs of a sketch that are near each other.
    NearSearch { discs: usize, springs: usize },
    /// One round of spacing out a sketch. The near discs and springs are counted in pairs.
    RelaxRound {
        discs: usize,
        near_discs: usize,
        near_springs: usize,
    },
    /// Rating one way of laying a sketch on the map.
    Pose { discs: usize },
    /// One round of bending a sketch to its anchors, besides the round of spacing out that goes with it.
    BendRound { discs: usize, anchors: usize },
    /// Sampling spots for a room, and guessing the cost of its links at each spot that is kept.
    Sampling {
        looked_at: u32,
        kept: usize,
        links: usize,
    },
    /// Going through all rooms of the problem for those near an area.
    RoomScan { rooms: usize },
    /// Measuring how far the unmade links of one room are hindered.
    Hindrance,
    /// Looking for a straight corridor.
    StraightCorridor,
    /// Listing the openings from which a bent corridor could start, and at which it could end.
    BentCorridor,
    /// Setting up the bit maps of a wave.
    WaveSetUp { words: usize },
    /// Spreading a wave by one step.
    WaveSpread { words: usize },
    /// Checking a wave's starts and goals, at each of the steps that it took.
    WaveChecks { steps: usize },
    /// Closing the cells round a room to a wave.
    WaveClosing { cells: usize },
    /// Finding what one room takes along when it slides, besides the scan for the rooms near it.
    ClusterRoom,
    /// Sliding a cluster of rooms a step at a time.
    Slide { rooms: usize, steps: usize },
}

impl Charge {
    /// The table of prices. Each division rounds down for each charge, so two charges cannot be merged into one.
    #[inline]
    pub fn price(self) -> u64 {
        let price = match self {
            Self::PlanDraft { rooms } => rooms,
            Self::Drawing { loops, links } => return loops as u64 * links as u64,
            Self::BlockSearch { rooms, links } => 10 * (rooms + links),
            Self::TutteRound { points } => points,
            Self::NearSearch { discs, springs } => discs * springs / 4,
            Self::RelaxRound {
                discs,
                near_discs,
                near_springs,
            } => 3 * discs + near_discs + 2 * near_springs,
            Self::Pose { discs } => 5 * discs,
            Self::BendRound { discs, anchors } => discs * (3 + anchors),
            Self::Sampling {
                looked_at,
                kept,
                links,
            } => 100 + 5 * looked_at as usize + 5 * kept * links,
            Self::RoomScan { rooms } => rooms / 8,
            Self::Hindrance => 150,
            Self::StraightCorridor => 40,
            Self::BentCorridor => 100,
            Self::WaveSetUp { words } => words,
            Self::WaveSpread { words } => 2 + words / 6,
            Self::WaveChecks { steps } => 4 * steps,
            Self::WaveClosing { cells } => cells / 4,
            Self::ClusterRoom => 10,
            Self::Slide { rooms, steps } => rooms * (20 + 8 * steps),
        };
        price as u64
    }
}

/// How much work each part of placing may take.
pub mod allowance {
    /// The tries of all groups together may always take this much.
    pub fn tries(rooms: u64) -> u64 {
        1_500_000 + 25_000 * rooms
    }

    /// The tries may take this much instead, as long as another try has a fair chance. The cap makes a level that
    /// cannot be laid out give up after about a second.
    pub fn hopeful_tries(rooms: u64) -> u64 {
        (tries(rooms) + 12_000 * rooms * rooms).min(100_000_000)
    }

    /// The last try of a group cannot stop, so after this much work it looks at fewer spots instead.
    pub fn last_try(rooms: u64) -> u64 {
        500_000 + 12_500 * rooms
    }

    /// Sliding a try's rooms together stops after this much work.
    pub const TIGHTENING: u64 = 300_000;
    /// The further tries against a straggling corridor stop after this much work. It is small because the group
    /// already has all its links.
    pub const REARRANGING: u64 = 270_000;
    /// The further tries may take this much instead while a corridor is far too long.
    pub const REARRANGING_FAR_OFF: u64 = 800_000;
    /// A block gets only as many drawings to choose from as this pays for, and at least one.
    pub const DRAWINGS_OF_A_BLOCK: u64 = 20_000;
    /// The search for links that must cross has a count of its own. After this much work, it takes all the links that
    /// it has not tested yet to be crossing.
    pub const FINDING_CROSSINGS: u64 = 3_000_000;
}

/// The work that has been done so far.
#[derive(Default)]
pub struct Work(u64);

impl Work {
    #[inline]
    pub fn charge(&mut self, charge: Charge) {
        self.0 += charge.price();
    }

    pub fn done(&self) -> u64 {
        self.0
    }
}
