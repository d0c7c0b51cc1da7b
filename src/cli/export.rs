//! `export`: one seed of a level, or a file for each of a range, in any format.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::args::Seeds;
use super::console::{self, say};
use super::{Failure, Outcome, is_standard_output, load, refuse_same_file, theme_of, usage};
use crate::analysis::{Report, SeedRange, sweep};
use crate::baked::Baked;
use crate::formats::{Export, Format};
use crate::store::{self, Error, Progress};
use crate::theme::Source;
use crate::tiling::CELL_PX;
use crate::words::{count, listing};

const SEED_MARK: &str = "{seed}";
const MOST_WARNINGS: usize = 20;

#[derive(Args)]
pub struct ExportArgs {
    pub level: PathBuf,
    /// The file to write, or - for standard output; {seed} in it stands for the seed
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// The format, where the extension does not say
    #[arg(long, value_parser = format_parser())]
    pub format: Option<Format>,
    /// The size of a cell in pictures; even for tmx and ldtk [default: the theme's own; 40 for a level of format 1]
    #[arg(long, value_name = "N")]
    pub cell_px: Option<u32>,
    /// A built-in theme or a theme folder, instead of the level's
    #[arg(long)]
    pub theme: Option<String>,
    /// In the formats of cells only, write partitions as wall cells and doors as floor, at (2w-1)×(2h-1)
    #[arg(long)]
    pub expand: bool,
    /// In png and uvtt, draw the markers [default: for a level of format 2]
    #[arg(long, overrides_with = "no_markers")]
    pub markers: bool,
    /// In png and uvtt, leave the markers out
    #[arg(long)]
    pub no_markers: bool,
    /// Write a file for each of these seeds, B left out
    #[arg(long = "seeds", value_name = "A..B", conflicts_with = "seed")]
    pub range: Option<SeedRange>,
    #[command(flatten)]
    pub seeds: Seeds,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let values = Format::ALL.iter().map(|format| {
        PossibleValue::new(format.name()).help(format!(
            "{} ({})",
            format.purpose(),
            format.extension()
        ))
    });
    PossibleValuesParser::new(values).try_map(|name| {
        Format::ALL
            .iter()
            .copied()
            .find(|format| format.name() == name)
            .ok_or("unknown format")
    })
}

pub fn export(args: &ExportArgs) -> Outcome {
    let format = format_of(args)?;
    let level = load(&args.level, args.seeds)?;
    let theme = args.theme.as_ref().map_or_else(
        || theme_of(&level.looks.theme, &args.level),
        |name| Source::named(name, Path::new("")),
    );
    if args.theme.is_some() {
        theme.load()?;
    }
    let markers = args.markers || (!args.no_markers && level.format() >= 2);
    let cell_px = match args.cell_px {
        Some(cell_px) => cell_px,
        None if level.format() >= 2 && format.is_drawn() => theme.load()?.cell_px,
        None => CELL_PX,
    };
    let write = |baked: &Baked, progress: &Progress| {
        let export = Export {
            baked,
            format,
            theme: &theme,
            cell_px,
            markers,
            folder: store::folder_of(&args.level),
            expand: args.expand,
            progress,
        };
        write_one(export, args)
    };
    let Some(range) = args.range else {
        let baked = Baked::of(&Report::of(level.grown()));
        let warnings = console::with_bar(|progress| write(&baked, progress))?;
        warnings.into_iter().for_each(say);
        return Ok(());
    };
    let bar = console::bar(range.count());
    let stopped = sweep(
        &level,
        range,
        |report| write(&Baked::of(&report), &Progress::default()),
        |_, written| match written {
            Ok(warnings) => {
                warnings
                    .into_iter()
                    .for_each(|warning| bar.suspend(|| say(warning)));
                bar.inc(1);
                ControlFlow::Continue(())
            }
            Err(failure) => ControlFlow::Break(failure),
        },
    );
    stopped.break_value().map_or(Ok(()), Err)
}

fn format_of(args: &ExportArgs) -> Result<Format, Failure> {
    let piped = is_standard_output(&args.output).then_some(Format::Json);
    let Some(format) = args
        .format
        .or(Format::of_path(&args.output).map(|found| found.0))
        .or(piped)
    else {
        crate::formats::refuse_level_file(&args.output)?;
        let extensions = listing(Format::ALL.iter().map(|format| format.extension()));
        let cause = format!(
            "its extension names no format; the extensions are {extensions}, or pass --format"
        );
        return Err(Error::new(cause).in_file(&args.output).into());
    };
    let only_for = |flag: &str, fits: fn(Format) -> bool| {
        usage(format!(
            "{flag} is only for {}",
            listing(
                Format::ALL
                    .iter()
                    .filter(|&&format| fits(format))
                    .map(|format| format.name())
            )
        ))
    };
    match args {
        ExportArgs { expand: true, .. } if !format.is_cells_only() => {
            Err(only_for("--expand", Format::is_cells_only))
        }
        ExportArgs {
            cell_px: Some(_), ..
        } if !format.is_drawn() => Err(only_for("--cell-px", Format::is_drawn)),
        ExportArgs { markers: true, .. } if !format.is_picture() => {
            Err(only_for("--markers", Format::is_picture))
        }
        ExportArgs {
            no_markers: true, ..
        } if !format.is_picture() => Err(only_for("--no-markers", Format::is_picture)),
        ExportArgs {
            range: Some(_),
            output,
            ..
        } if !output.to_string_lossy().contains(SEED_MARK) => Err(usage(
            "with --seeds, the output's name must hold {seed}, as in 'out/level-{seed}.json'",
        )),
        _ => Ok(format),
    }
}

/// Returns the lines for standard error.
fn write_one(export: Export, args: &ExportArgs) -> Result<Vec<String>, Failure> {
    let (baked, input) = (export.baked, args.level.display());
    let marked = args.output.to_str().filter(|name| name.contains(SEED_MARK));
    let path = marked.map_or_else(
        || args.output.clone(),
        |name| PathBuf::from(name.replace(SEED_MARK, &baked.seed.to_string())),
    );
    let losses = if is_standard_output(&path) {
        let mut out = console::output();
        export
            .to_stream(&mut out)?
            .and_then(|losses| out.flush().map(|()| losses))?
    } else {
        let folder = store::folder_of(&path);
        if args.range.is_some() {
            std::fs::create_dir_all(folder)
                .map_err(|error| store::refused("make the folder", folder, &error))?;
        }
        refuse_same_file(&args.level, &path)?;
        export.to_file(&path)?
    };
    let notices = baked.warnings.iter().take(MOST_WARNINGS);
    let more = baked
        .warnings
        .len()
        .checked_sub(MOST_WARNINGS + 1)
        .map(|more| count(more + 1, "more warning"));
    Ok((notices.map(|notice| {
        format!(
            "warning: {input}: seed {}: {}: {}",
            baked.seed, notice.code, notice.message
        )
    }))
    .chain(more.map(|more| format!("warning: {input}: {more}; `hedgerow check` lists all")))
    .chain(
        losses
            .into_iter()
            .map(|loss| format!("warning: {}: {loss}", path.display())),
    )
    .collect())
}
