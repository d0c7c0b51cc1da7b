//! The flags that choose a seed and a depth, which most commands have.

use clap::{Args, value_parser};

use hedgerow_core::level::MAX_DEPTH;

#[derive(Args, Clone, Copy, Default)]
pub struct Seeds {
    /// Use this seed instead of the level's
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// Use this decor seed instead of the level's
    #[arg(long, value_name = "N")]
    pub decor_seed: Option<u32>,
    #[command(flatten)]
    pub floor: FloorArgs,
}

#[derive(Args, Clone, Copy, Default)]
pub struct FloorArgs {
    /// Grow the floor at this depth of a run [default: the level's first]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    pub depth: Option<u32>,
}
