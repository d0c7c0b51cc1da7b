//! `theme new --from` an artist's project or maps: a theme of rules.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::say;
use super::failure::CommandResult;
use crate::desktop::Disk;
use hedgerow_core::store::Error;
use hedgerow_formats::Choices;
use hedgerow_formats::theme_from::{self, MadeTheme};

#[derive(Args)]
pub struct RuleArgs {
    /// The level of an LDtk project whose seeds, biome and optional rules to take [default: the first]
    #[arg(long, value_name = "NAME", requires = "from")]
    level: Option<String>,
    /// A layer that holds the walls; can be repeated
    #[arg(long = "layer", value_name = "NAME", requires = "from")]
    layers: Vec<String>,
    /// What is wall, as for import
    #[arg(
        long,
        value_name = "VALUES",
        requires = "from",
        allow_hyphen_values = true
    )]
    walls: Option<String>,
    /// Tiles of the maps never to use, numbered as for --walls
    #[arg(long, value_name = "TILES", requires = "from")]
    without: Option<String>,
}

impl RuleArgs {
    pub fn is_given(&self) -> bool {
        self.choices() != Choices::default()
    }

    pub fn leaves_out_tiles(&self) -> bool {
        self.without.is_some()
    }

    fn choices(&self) -> Choices {
        Choices {
            layers: self.layers.clone(),
            level: self.level.clone(),
            walls: self.walls.clone(),
            ..Choices::default()
        }
    }

    pub fn learn(&self, maps: &[PathBuf], base: usize) -> Result<MadeTheme, Error> {
        let without = self.without.as_deref().unwrap_or_default();
        let made = theme_from::tiled_maps(&Disk, maps, &self.choices(), without, base);
        made.map_err(|refusal| refusal.error)
    }

    pub fn new_of_project(&self, folder: &Path, project: &Path, base: usize) -> CommandResult {
        let made = theme_from::ldtk_project(&Disk, project, &self.choices(), base);
        write_made(&made.map_err(|refusal| refusal.error)?, folder)
    }
}

pub fn write_made(made: &MadeTheme, folder: &Path) -> CommandResult {
    made.write(&Disk, folder)?;
    say(format_args!("{}: {}", folder.display(), made.reading));
    Ok(())
}
