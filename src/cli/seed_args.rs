//! The flags that choose a seed, which most commands have.

use clap::Args;

#[derive(Args, Clone, Copy, Default)]
pub struct Seeds {
    /// Use this seed instead of the level's
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// Use this decor seed instead of the level's
    #[arg(long, value_name = "N")]
    pub decor_seed: Option<u32>,
}
