//! `import`: makes a level file of any file that can be read, or a kit of many.
//!
//! What the output held before is kept beside it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::say;
use super::failure::{CommandResult, Failure, usage};
use super::files::{is_standard_output, level_of, theme_of};
use super::seed_args::Seeds;
use crate::desktop::Disk;
use hedgerow_core::level::{Comments, PrefabCell};
use hedgerow_core::store::{self, Error, Guard, quoted};
use hedgerow_core::words::{count, listing};
use hedgerow_formats::{self as formats, Choices, KitMaker, Opened};

#[derive(Args)]
pub struct ImportArgs {
    /// The file to read; with --prefabs, any number of them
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
    /// Write a kit, with a prefab of each file or of each level in it
    #[arg(long)]
    prefabs: bool,
    /// Give every prefab this tag; can be repeated
    #[arg(long = "tag", value_name = "NAME", requires = "prefabs")]
    tags: Vec<String>,
}

pub fn import(args: &ImportArgs) -> CommandResult {
    let choices = Choices {
        layers: args.layers.clone(),
        level: args.level.clone(),
        walls: args.walls.clone(),
        tunnels: args.tunnels.clone(),
        // A kit is made of the maps' cells alone.
        no_art: args.no_art || args.prefabs,
    };
    match &args.files[..] {
        _ if args.prefabs => import_kit(args, &choices),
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
    let mut level = level_of(opened, file, Seeds::default())?;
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

/// Every file is tried, so that all faults are told at once. With any, nothing is written.
fn import_kit(args: &ImportArgs, choices: &Choices) -> CommandResult {
    let mut maker = KitMaker::new(&args.tags);
    let mut guard = Guard::default();
    let mut has_faults = false;
    for file in &args.files {
        if let Err(error) = add_prefabs(&mut maker, &mut guard, file, choices) {
            say(format_args!("error: {error}"));
            has_faults = true;
        }
    }
    if has_faults {
        return Err(Failure::Reported);
    }
    let name = if is_standard_output(&args.output) {
        String::new()
    } else {
        stem(&args.output)
    };
    let kit = maker.finish(&name)?;
    write_level(&args.output, &guard, kit.to_text())?;
    say(format_args!(
        "{}: {}",
        args.output.display(),
        count(kit.definitions.prefabs.len(), "prefab")
    ));
    Ok(())
}

fn add_prefabs(
    maker: &mut KitMaker,
    guard: &mut Guard,
    file: &Path,
    choices: &Choices,
) -> Result<(), Error> {
    for found in formats::open_each(&Disk, file, choices).map_err(|refusal| refusal.error)? {
        found.opened.protect(&Disk, guard, file);
        let name = found.name.unwrap_or_else(|| stem(file));
        let (level, reading) = found
            .opened
            .into_level()
            .map_err(|error| error.in_file(file))?;
        let file = file.display();
        let reading = reading.unwrap_or_else(|| format!("{}, a level", level.size()));
        match maker.add(&name, &level) {
            Ok(prefab) => {
                let sockets = prefab
                    .paint
                    .cells()
                    .filter(|&cell| cell == PrefabCell::Socket);
                let sockets = count(sockets.count(), "socket");
                say(format_args!(
                    "{file}: {reading}; prefab {}, {sockets}",
                    quoted(&prefab.id)
                ));
            }
            Err(cause) => say(format_args!(
                "warning: {file}: left out {}: {cause}; it was read as {reading}",
                quoted(&name)
            )),
        }
    }
    Ok(())
}

fn stem(file: &Path) -> String {
    file.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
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
