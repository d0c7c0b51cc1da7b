//! `export`: one seed of a level, or a file for each of a range, in any format.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::console::{self, say};
use super::failure::{CommandResult, Failure, usage};
use super::files::{is_standard_output, load_guarded, theme_of};
use super::seed_args::Seeds;
use super::sync::warn_of_stale_copies;
use crate::desktop::Disk;
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::analysis::Report;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{self, Error, Progress};
use hedgerow_core::words::{count, listing};
use hedgerow_document::sweep::{SeedRange, sweep};
use hedgerow_formats::{
    ExportFormat, ExportSettings, Exporter, SEED_MARK, TileMode, path_for_seed,
};

const MOST_WARNINGS: usize = 20;

#[derive(Args)]
pub struct ExportArgs {
    pub level: PathBuf,
    /// The file to write, or - for standard output; {seed} in it stands for the seed
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// The format, where the extension does not say
    #[arg(long, value_parser = format_parser())]
    pub format: Option<ExportFormat>,
    /// The size of a cell in pictures; even for the formats of tiles [default: the theme's own, or 100 in uvtt]
    #[arg(long, value_name = "N")]
    pub cell_px: Option<u32>,
    /// The tileset of tmx, tmj, lua, ldtk and godot [default: shared]
    #[arg(long, value_parser = tiles_parser())]
    pub tiles: Option<TileMode>,
    /// A built-in theme or a theme folder, instead of the level's
    #[arg(long)]
    pub theme: Option<String>,
    /// In the formats of cells only, write partitions as wall cells and doors as floor, at (2w-1)×(2h-1)
    #[arg(long)]
    pub expand: bool,
    /// In png and uvtt, draw the markers, which is the default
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

fn format_parser() -> impl TypedValueParser<Value = ExportFormat> {
    let values = ExportFormat::ALL.iter().map(|format| {
        PossibleValue::new(format.name()).help(format!(
            "{} ({})",
            format.purpose(),
            format.extension()
        ))
    });
    PossibleValuesParser::new(values).try_map(|name| {
        ExportFormat::ALL
            .iter()
            .copied()
            .find(|format| format.name() == name)
            .ok_or("unknown format")
    })
}

fn tiles_parser() -> impl TypedValueParser<Value = TileMode> {
    let modes = TileMode::ALL.iter().copied();
    let values = modes
        .clone()
        .map(|mode| PossibleValue::new(mode.name()).help(mode.purpose()));
    PossibleValuesParser::new(values).try_map(move |name| {
        let found = modes.clone().find(|mode| mode.name() == name);
        found.ok_or("unknown tileset")
    })
}

pub fn export(args: &ExportArgs) -> CommandResult {
    let format = format_of(args)?;
    check_flags(args, format)?;
    let (level, guard) = load_guarded(&args.level, args.seeds)?;
    let theme = match &args.theme {
        Some(name) => ThemeSource::named(name, Path::new("")),
        None => theme_of(&level.settings.looks.theme, &args.level),
    };
    if args.theme.is_some() {
        theme.load(&Disk)?;
    }
    warn_of_stale_copies(&level, &args.level, &theme);
    let settings = ExportSettings {
        format,
        cell_px: args.cell_px,
        tiles: args.tiles.unwrap_or_default(),
        markers: !args.no_markers,
        expand: args.expand,
    };
    let exporter = match Exporter::new(
        &Disk,
        &level,
        settings,
        &theme,
        store::folder_of(&args.level),
        guard,
    ) {
        Ok(exporter) => exporter,
        Err(error) if is_standard_output(&args.output) => return Err(error.into()),
        Err(error) => return Err(error.in_file(&args.output).into()),
    };
    if let Some(note) = exporter.outside_note() {
        say(format_args!("{}: {note}", args.output.display()));
    }
    let write =
        |snapshot: &Snapshot, progress: &Progress| write_one(&exporter, snapshot, args, progress);
    let Some(range) = args.range else {
        let snapshot = Snapshot::of(&Report::of(level.grown()));
        let warnings = console::with_bar(|progress| write(&snapshot, progress))?;
        for warning in warnings {
            say(warning);
        }
        return Ok(());
    };
    let bar = console::bar(range.count());
    let stopped = sweep(
        &level,
        range,
        |report| write(&Snapshot::of(&report), &Progress::default()),
        |_, written| match written {
            Ok(warnings) => {
                for warning in warnings {
                    bar.suspend(|| say(warning));
                }
                bar.inc(1);
                ControlFlow::Continue(())
            }
            Err(failure) => ControlFlow::Break(failure),
        },
    );
    stopped.break_value().map_or(Ok(()), Err)
}

fn format_of(args: &ExportArgs) -> Result<ExportFormat, Failure> {
    let piped = is_standard_output(&args.output).then_some(ExportFormat::Json);
    let Some(format) = args
        .format
        .or(ExportFormat::of_path(&args.output).map(|found| found.0))
        .or(piped)
    else {
        hedgerow_formats::refuse_level_file(&Disk, &args.output)?;
        let extensions = listing(ExportFormat::ALL.iter().map(|format| format.extension()));
        let cause = format!(
            "its extension names no format; the extensions are {extensions}, or pass --format"
        );
        return Err(Error::new(cause).in_file(&args.output).into());
    };
    Ok(format)
}

/// Refuses a flag that would do nothing in this format.
fn check_flags(args: &ExportArgs, format: ExportFormat) -> CommandResult {
    let only_for = |flag: &str, is_given: bool, fits: fn(ExportFormat) -> bool| {
        if !is_given || fits(format) {
            return Ok(());
        }
        let formats = ExportFormat::ALL
            .iter()
            .copied()
            .filter(|&format| fits(format));
        let names = listing(formats.map(ExportFormat::name));
        Err(usage(format!("{flag} is only for {names}")))
    };
    only_for("--expand", args.expand, ExportFormat::is_cells_only)?;
    only_for("--cell-px", args.cell_px.is_some(), ExportFormat::is_drawn)?;
    only_for("--tiles", args.tiles.is_some(), ExportFormat::has_tiles)?;
    only_for("--markers", args.markers, ExportFormat::is_picture)?;
    only_for("--no-markers", args.no_markers, ExportFormat::is_picture)?;
    if args.range.is_some() && !args.output.to_string_lossy().contains(SEED_MARK) {
        return Err(usage(
            "with --seeds, the output's name must hold {seed}, as in 'out/level-{seed}.json'",
        ));
    }
    Ok(())
}

/// Returns the lines for standard error.
fn write_one(
    exporter: &Exporter,
    snapshot: &Snapshot,
    args: &ExportArgs,
    progress: &Progress,
) -> Result<Vec<String>, Failure> {
    let path = path_for_seed(&args.output, snapshot.seed);
    let losses = if is_standard_output(&path) {
        let mut out = console::output();
        let losses = exporter.to_stream(snapshot, &mut out, progress)??;
        out.flush()?;
        losses
    } else {
        let folder = store::folder_of(&path);
        if args.range.is_some() {
            store::create_folder(&Disk, folder)?;
        }
        exporter.to_file(snapshot, &path, progress)?
    };
    let input = args.level.display();
    let mut lines = Vec::new();
    for notice in snapshot.warnings.iter().take(MOST_WARNINGS) {
        lines.push(format!(
            "warning: {input}: seed {}: {}: {}",
            snapshot.seed, notice.code, notice.message
        ));
    }
    if snapshot.warnings.len() > MOST_WARNINGS {
        let more = count(snapshot.warnings.len() - MOST_WARNINGS, "more warning");
        lines.push(format!(
            "warning: {input}: {more}; `hedgerow check` lists all"
        ));
    }
    for loss in losses {
        lines.push(format!("warning: {}: {loss}", path.display()));
    }
    Ok(lines)
}
