//! `pack`: writes a level with the prefabs, grounds and marker types of its kits as its own.

use std::path::Path;

use super::import::write_level;
use super::{CommandResult, refuse_same_file, theme_of};
use crate::level::{Comments, Level};
use crate::store;

pub fn pack(file: &Path, output: &Path) -> CommandResult {
    refuse_same_file(file, output)?;
    let text = store::read_text(file)?;
    let level = Level::parse_at(&text, Some(file)).map_err(|error| error.in_file(file))?;
    let folder = store::folder_of(output);
    let mut packed = level.packed();
    packed.rebase_files(store::folder_of(file), folder);
    packed.looks.theme = theme_of(&level.looks.theme, file).name_from(folder).into();

    write_level(output, &Comments::of(&text).write(&packed))
}
