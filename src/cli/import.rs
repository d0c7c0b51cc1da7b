//! `import`: makes a level file of any file that can be read, or a kit of many.
//!
//! A level that it replaces is kept beside the new one.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::say;
use super::failure::{CommandResult, usage};
use super::files::{is_standard_output, level_of, theme_of};
use super::kit::import_kit;
use super::seed_args::Seeds;
use crate::desktop::Disk;
use hedgerow_core::level::Comments;
use hedgerow_core::store::{self, Error, Guard};
use hedgerow_core::words::listing;
use hedgerow_formats::{self as formats, Choices, Opened};

#[derive(Args)]
pub struct ImportArgs {
    /// The file to read; with --prefabs, any number of them, or folders of maps
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The level file to write, or - for standard output
    #[arg(short, long, value_name = "LEVEL")]
    output: PathBuf,
    /// A layer that holds walls, or the key of a matrix in a JSON object; can be repeated
    #[arg(long = "layer", value_name = "LAYER")]
    layers: Vec<String>,
    /// The level to take from a file with several, by name or by number from 1
    #[arg(long)]
    level: Option<String>,
    /// What is wall: numbers and ranges (1,54-83), LDtk's names, `any` for all that is not empty, or a text map's
    /// characters (%X); all that neither this nor --tunnels names is floor
    #[arg(long, allow_hyphen_values = true)]
    walls: Option<String>,
    /// The numbers, names or characters that are tunnel
    #[arg(long, allow_hyphen_values = true)]
    tunnels: Option<String>,
    /// Leave out the map's own tiles, so that the level's theme draws it
    #[arg(long)]
    no_art: bool,
    /// Add a prefab of each file, or of each level in it, to a kit, or update the one that it has
    #[arg(long)]
    prefabs: bool,
    /// Give every prefab this tag; can be repeated
    #[arg(long = "tag", value_name = "NAME", requires = "prefabs")]
    tags: Vec<String>,
    /// The class or layer of the rooms' door objects, or several with commas [default: those named like door, gate or exit]
    #[arg(long, value_name = "NAME", requires = "prefabs")]
    doors: Option<String>,
    /// The rooms' theme, which is made of them if the folder holds none [default: KIT-theme, beside the kit]
    #[arg(long, value_name = "DIR", requires = "prefabs")]
    theme: Option<String>,
}

pub fn import(args: &ImportArgs) -> CommandResult {
    let choices = Choices {
        layers: args.layers.clone(),
        level: args.level.clone(),
        walls: args.walls.clone(),
        tunnels: args.tunnels.clone(),
        doors: args.doors.clone(),
        no_art: args.no_art,
    };
    match &args.files[..] {
        _ if args.prefabs => import_kit(
            &args.files,
            &args.output,
            &choices,
            &args.tags,
            args.theme.as_deref(),
        ),
        [file] => import_level(file, &args.output, &choices),
        _ => Err(usage(
            "a level is made of one file; pass --prefabs to make a kit of several",
        )),
    }
}

fn import_level(file: &Path, output: &Path, choices: &Choices) -> CommandResult {
    let (opened, comments) = open_with_comments(file, choices)?;
    let mut guard = Guard::default();
    opened.protect(&Disk, &mut guard, file);
    let mut level = level_of(opened, file, Seeds::default(), &mut guard)?;
    let theme = theme_of(&level.settings.looks.theme, file);
    level.settings.looks.theme = theme.name_from(&Disk, store::folder_of(output)).into();
    level.rebase_files(&Disk, store::folder_of(file), store::folder_of(output));
    if is_standard_output(output) {
        // Programs that read this expect the level and nothing else.
        return write_level(output, &guard, level.to_text());
    }
    if !comments.lines_not_kept().is_empty() {
        say(format_args!(
            "warning: {}: only comments above the level, a field or a list item are kept, and not those on line {}",
            file.display(),
            listing(comments.lines_not_kept())
        ));
    }
    write_level(output, &guard, comments.write(&level))
}

pub(super) fn write_level(
    output: &Path,
    guard: &Guard,
    content: impl AsRef<[u8]>,
) -> CommandResult {
    if is_standard_output(output) {
        io::stdout().write_all(content.as_ref())?;
    } else if let Some(backup) =
        store::replace_keeping_backup(&Disk, output, guard, content.as_ref())?
    {
        say(format_args!(
            "{}: replaced; the old file is kept as {}",
            output.display(),
            backup.display()
        ));
    }
    Ok(())
}

pub(super) fn open_with_comments(
    file: &Path,
    choices: &Choices,
) -> Result<(Opened, Comments), Error> {
    let text = store::read_text(&Disk, file)?;
    let opened = formats::open_text(&Disk, &text, file, choices)
        .map_err(|refusal| refusal.error.in_file(file))?;
    let comments = match opened {
        Opened::Level(_) => Comments::of(&text),
        _ => Comments::default(),
    };
    Ok((opened, comments))
}
