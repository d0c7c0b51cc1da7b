//! `pack`: writes a run with the definitions of its kits as one level file, or as a zip that also holds its pictures.

use std::path::Path;

use super::console::say;
use super::failure::CommandResult;
use super::files::level_of;
use super::import::{open_with_comments, write_level};
use super::seed_args::Seeds;
use crate::desktop::Disk;
use hedgerow_core::level::RunFloor;
use hedgerow_core::store::{self, Guard};
use hedgerow_core::words::count;
use hedgerow_formats::{Choices, Pack, pack_as_text};

pub fn pack(file: &Path, output: &Path) -> CommandResult {
    let (opened, comments) = open_with_comments(file, &Choices::default())?;
    let mut guard = Guard::default();
    opened.protect(&Disk, &mut guard, file);
    let level = level_of(opened, file, Seeds::default(), &mut guard)?;
    if store::has_zip_extension(output) {
        let first = RunFloor::first(
            &Disk,
            level.at_first_depth(),
            Some(file),
            store::folder_of(file),
        );
        let pack = Pack::of(&Disk, first, Some(comments), &mut guard)?;
        let mut line = format!(
            "{}: {}",
            output.display(),
            count(pack.floor_count(), "floor")
        );
        if let Some(note) = pack.outside_note() {
            line += &format!("; it {note}");
        }
        write_level(output, &guard, pack.into_zip()?)?;
        say(line);
        return Ok(());
    }
    let (packed, warnings) =
        pack_as_text(&Disk, &level, (file, store::folder_of(output)), &mut guard);
    write_level(output, &guard, comments.write(&packed))?;
    for warning in warnings {
        say(format_args!("warning: {}: {warning}", output.display()));
    }
    Ok(())
}
