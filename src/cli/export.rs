//! `export`: one seed of a level, or a file for each seed of a range and each floor of a run, in any format.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::console::{self, say};
use super::failure::{CommandResult, Failure, usage};
use super::files::{floor_words, floors_of, is_standard_output, load_guarded, theme_of};
use super::seed_args::Seeds;
use super::sync::warn_of_stale_copies;
use super::tally::Tally;
use crate::desktop::Disk;
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::level::{Run, RunFloor};
use hedgerow_core::store::{self, Error, Guard, Progress};
use hedgerow_core::words::{count, listing};
use hedgerow_document::sweep::{SeedRange, sweep_run};
use hedgerow_formats::{
    DEPTH_MARK, ExportFormat, ExportSettings, FloorExport, RunExporter, RunOrder, SEED_MARK,
    TileMode,
};

const MOST_WARNINGS: usize = 20;

#[derive(Args)]
pub struct ExportArgs {
    pub level: PathBuf,
    /// The file to write, or - for standard output; {seed} and {depth} in it stand for those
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
    /// Write a file for every floor of the run, each of which names the next
    #[arg(long)]
    pub run: bool,
    /// Leave out the seeds that fail; with --run, a seed passes if all of its floors do
    #[arg(long)]
    pub passing: bool,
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
    let seed = level.seed();
    let run = floors_of(level, &args.level, args.seeds, args.run)?;
    let exporter = exporter_of(args, format, &run, guard)?;
    let job = Job {
        args,
        run: &run,
        exporter,
    };
    match args.range {
        Some(range) => job.write_range(range),
        None => job.write_only(seed),
    }
}

fn exporter_of(
    args: &ExportArgs,
    format: ExportFormat,
    run: &Run,
    guard: Guard,
) -> Result<RunExporter, Error> {
    let theme = args
        .theme
        .as_ref()
        .map(|name| ThemeSource::named(name, Path::new("")));
    if let Some(theme) = &theme {
        theme.load(&Disk)?;
    }
    for floors in run.by_level().filter(|floors| !floors[0].place.is_packed) {
        let RunFloor { level, place } = &floors[0];
        let path = place.file.as_deref().unwrap_or(&args.level);
        let own_theme = || theme_of(&level.settings.looks.theme, path);
        warn_of_stale_copies(level, path, &theme.clone().unwrap_or_else(own_theme));
    }
    let order = RunOrder {
        run,
        is_whole: args.run,
        settings: ExportSettings {
            format,
            cell_px: args.cell_px,
            tiles: args.tiles.unwrap_or_default(),
            markers: !args.no_markers,
            expand: args.expand,
        },
        theme,
        path: &args.output,
    };
    let exporter = match RunExporter::new(&Disk, order, guard) {
        Ok(exporter) => exporter,
        Err(error) if is_standard_output(&args.output) => return Err(error),
        Err(error) => return Err(error.in_file(&args.output)),
    };
    for note in exporter.outside_notes() {
        say(format_args!("{}: {note}", args.output.display()));
    }
    Ok(exporter)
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
    if args.run && !args.output.to_string_lossy().contains(DEPTH_MARK) {
        return Err(usage(
            "with --run, the output's name must hold {depth}, as in 'out/floor-{depth}.json'",
        ));
    }
    Ok(())
}

struct Job<'a> {
    args: &'a ExportArgs,
    run: &'a Run,
    exporter: RunExporter,
}

impl Job<'_> {
    fn write_only(&self, seed: u32) -> CommandResult {
        let Some(lines) = console::with_bar(|progress| self.write_seed(seed, progress))? else {
            let level = self.args.level.display();
            say(format_args!(
                "{level}: seed {seed} fails, so nothing is written; `hedgerow check` says why"
            ));
            return Err(Failure::Check);
        };
        lines.iter().for_each(say);
        Ok(())
    }

    fn write_range(&self, range: SeedRange) -> CommandResult {
        let bar = console::bar(range.count());
        let mut left_out = Tally::default();
        let write = |seed| self.write_seed(seed, &Progress::default());
        let stopped = sweep_run(&self.exporter.run, range, write, |seed, written| {
            match written {
                Ok(Some(lines)) => lines.iter().for_each(|line| bar.suspend(|| say(line))),
                Ok(None) => left_out.add(seed),
                Err(failure) => return ControlFlow::Break(failure),
            }
            bar.inc(1);
            ControlFlow::Continue(())
        });
        drop(bar);
        if let ControlFlow::Break(failure) = stopped {
            return Err(failure);
        }
        if left_out.count == 0 {
            return Ok(());
        }
        let level = self.args.level.display();
        say(format_args!(
            "{level}: left out for failing: {}",
            left_out.words(range)
        ));
        if left_out.count == range.count() {
            return Err(Failure::Check);
        }
        Ok(())
    }

    /// Returns the lines for standard error, or None if the seed is left out.
    fn write_seed(&self, seed: u32, progress: &Progress) -> Result<Option<Vec<String>>, Failure> {
        // The floors are grown again to be written, since those of a long run would not all fit in memory.
        if self.args.passing && !self.exporter.run.passes(seed) {
            return Ok(None);
        }
        let mut lines = Vec::new();
        for export in self.exporter.floors(seed) {
            let losses = self.write_floor(&export, progress)?;
            lines.extend(self.warnings(&export));
            let path = export.path.display();
            lines.extend(losses.iter().map(|loss| format!("warning: {path}: {loss}")));
        }
        Ok(Some(lines))
    }

    /// Returns what the file does not hold.
    fn write_floor(
        &self,
        export: &FloorExport,
        progress: &Progress,
    ) -> Result<Vec<String>, Failure> {
        let FloorExport {
            exporter,
            snapshot,
            path,
            ..
        } = export;
        if is_standard_output(path) {
            let mut out = console::output();
            let losses = exporter.to_stream(snapshot, &mut out, progress)??;
            out.flush()?;
            return Ok(losses);
        }
        if self.args.range.is_some() || self.args.run {
            store::create_folder(&Disk, store::folder_of(path))?;
        }
        Ok(exporter.to_file(snapshot, path, progress)?)
    }

    fn warnings(&self, export: &FloorExport) -> Vec<String> {
        let snapshot = &export.snapshot;
        let file = self.run.floors()[export.floor].place.file.as_deref();
        let input = file.unwrap_or(&self.args.level).display();
        let floor = floor_words(snapshot.seed, snapshot.depth, self.args.run);
        let mut lines = Vec::new();
        for notice in snapshot.warnings.iter().take(MOST_WARNINGS) {
            lines.push(format!(
                "warning: {input}: {floor}: {}: {}",
                notice.code, notice.message
            ));
        }
        if snapshot.warnings.len() > MOST_WARNINGS {
            let more = count(snapshot.warnings.len() - MOST_WARNINGS, "more warning");
            lines.push(format!(
                "warning: {input}: {more}; `hedgerow check` lists all"
            ));
        }
        lines
    }
}
