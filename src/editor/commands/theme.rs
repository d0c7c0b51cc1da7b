//! What can be asked of a theme's tab, and which commands mean anything there.

use std::path::PathBuf;

use super::{Command, EditCommand, LevelCommand, SeedCommand, View};
use hedgerow_art::rules::Rulebook;
use hedgerow_document::document::How;
use hedgerow_document::document::theme::ThemePick;
use hedgerow_document::document::theme::fit::ThemeFit;
use hedgerow_document::document::theme::tiles::TileChoice;

/// Changes a theme's rules, and may change what is picked.
pub type RulesChange = Box<dyn FnOnce(&mut Rulebook, &mut ThemePick)>;

pub enum ThemeAction {
    Edit {
        label: &'static str,
        how: How,
        change: RulesChange,
    },
    /// Picks something in the theme of the level in view, whose tab is opened if need be.
    Pick(ThemePick),
    ChooseTiles(TileChoice),
    /// Gives the level in view, or the one that a theme's tab shows, what its theme needs.
    FitLevel(ThemeFit),
    /// Asks for a tileset to take the place of the one at this place.
    ReplaceTileset(usize),
    /// Asks how to make a theme of a map or a project.
    MakeFrom(PathBuf),
    /// Gives the level in view the new theme in a folder, and opens that for its doors and figures.
    Adopt(PathBuf, ThemeFit),
}

/// The level in a theme's tab is there to be looked at and walked, on any seed.
pub fn is_for_themes(command: Command) -> bool {
    match command {
        Command::File(command) => !command.needs_a_whole_level(),
        Command::Edit(command) => matches!(
            command,
            EditCommand::Undo | EditCommand::Redo | EditCommand::Delete
        ),
        Command::View(view) => matches!(view, View::Design | View::Play),
        Command::Seed(command) => command != SeedCommand::Star,
        Command::Level(command) => command == LevelCommand::EditTheme,
        Command::Theme(_)
        | Command::Zoom(_)
        | Command::Interface(_)
        | Command::Overlay(_)
        | Command::Show(_)
        | Command::Play(_)
        | Command::Help(_) => true,
        Command::Brush(_)
        | Command::Room(_)
        | Command::Plan(_)
        | Command::Pattern(_)
        | Command::Kit(_)
        | Command::Lock(_)
        | Command::Tool(_)
        | Command::Grow(_) => false,
    }
}
