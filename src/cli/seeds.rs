//! `seeds`: the metrics of a range of seeds as CSV, filtered and ranked, and a contact sheet of the first rows.
//!
//! Unsorted rows are written as they come. Sorted ones wait in a ranking that holds no more than `--top` of them.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

use indicatif::ProgressBar;

use super::args::SeedsArgs;
use super::console::{self, say};
use super::failure::{CommandResult, usage};
use super::files::{load_guarded, theme_of, write_picture};
use super::seed_args::Seeds;
use crate::desktop::Disk;
use hedgerow_art::scene::Tiles;
use hedgerow_art::theme::LevelTilesets;
use hedgerow_art::theme::Theme;
use hedgerow_core::analysis::{Metrics, Report, Spelling};
use hedgerow_core::condition::{Measure, Metric};
use hedgerow_core::layout::Generator;
use hedgerow_core::level::{Kit, Level, RoomNames, RoomRef};
use hedgerow_core::store::folder_of;
use hedgerow_document::sweep::{Ranking, sweep};
use hedgerow_formats::{ContactSheet, thumbnail};

pub fn seeds(args: &SeedsArgs) -> CommandResult {
    let (level, guard) = load_guarded(
        &args.level,
        Seeds {
            floor: args.floor,
            ..Seeds::default()
        },
    )?;
    let names = RoomNames::of(&level);
    let kit = Kit::of(&level);
    let spelling = Spelling::of(&level, &kit);
    let well_spelt = |measure: &Measure<RoomRef>| spelling.of_measure(measure).map_or(Ok(()), Err);
    let mut conditions = Vec::new();
    for text in &args.conditions {
        let refuse = |cause| usage(format!("--where '{text}': {cause}"));
        let condition = names.condition(text).map_err(refuse)?;
        well_spelt(&condition.measure).map_err(refuse)?;
        conditions.push(condition);
    }
    let measure_of = |flag: &str, text: &String| {
        let refuse = |cause| usage(format!("{flag} '{text}': {cause}"));
        let measure = names.measure(text).map_err(refuse)?;
        well_spelt(&measure).map(|()| measure).map_err(refuse)
    };
    let sort = args
        .sort
        .as_ref()
        .map(|text| measure_of("--sort", text))
        .transpose()?;
    let shown = args.show.iter().map(|text| measure_of("--show", text));
    let shown = shown.collect::<Result<Vec<_>, _>>()?;
    // Loaded now, so that a broken theme is told before a long sweep.
    let mut sheet = None;
    if let Some(path) = &args.sheet {
        guard.check(&Disk, path)?;
        let tilesets = LevelTilesets::of_level(&level, &Kit::of(&level), folder_of(&args.level));
        sheet = Some((
            path,
            theme_of(&level.settings.looks.theme, &args.level)
                .load(&Disk)?
                .with_all_tilesets(&Disk, &tilesets)?,
        ));
    }

    let row_of = |report: Report| {
        let is_wanted = conditions.iter().all(|wanted| report.satisfies(wanted));
        is_wanted.then(|| Row {
            seed: report.generated.seed,
            metrics: report.metrics,
            shown: shown.iter().map(|shown| report.measure(shown)).collect(),
            value: sort.as_ref().and_then(|sort| report.measure(sort)),
        })
    };
    let mut table = Table::begin(console::output(), &args.show)?;
    if sort.is_some() {
        write_ranked(&level, args, row_of, &mut table)?;
    } else {
        write_as_they_come(&level, args, row_of, &mut table)?;
    }
    table.out.flush()?;

    if let Some((path, theme)) = sheet {
        let picture = contact_sheet(&level, args, &table.first, theme).picture();
        write_picture(path, &guard, &picture)?;
        if table.rows > ContactSheet::MOST {
            say(format_args!(
                "warning: {}: the sheet shows the first {} of {} rows",
                path.display(),
                ContactSheet::MOST,
                table.rows
            ));
        }
    }
    Ok(())
}

fn write_ranked(
    level: &Level,
    args: &SeedsArgs,
    row_of: impl Fn(Report) -> Option<Row> + Sync,
    table: &mut Table<impl Write>,
) -> io::Result<()> {
    let bar = console::bar(args.range.count());
    let top = args.top.unwrap_or(usize::MAX);
    let mut ranking = Ranking::new(args.desc, top);
    let _ = sweep(level, args.range, row_of, |seed, row| {
        bar.inc(1);
        if top == 0 {
            return ControlFlow::Break(());
        }
        if let Some(row) = row {
            ranking.offer(row.value, seed, row);
        }
        ControlFlow::Continue(())
    });
    drop(bar);
    for row in ranking.into_best_first() {
        table.add(row)?;
    }
    Ok(())
}

fn write_as_they_come(
    level: &Level,
    args: &SeedsArgs,
    row_of: impl Fn(Report) -> Option<Row> + Sync,
    table: &mut Table<impl Write>,
) -> io::Result<()> {
    // Rows that go to the terminal as they come are their own sign of progress.
    let is_watched = io::stdout().is_terminal();
    let bar = if is_watched {
        ProgressBar::hidden()
    } else {
        console::bar(args.range.count())
    };
    let top = args.top.unwrap_or(usize::MAX);
    let mut add = |row: Option<Row>| -> io::Result<bool> {
        if let Some(row) = row
            && table.rows < top
        {
            table.add(row)?;
            if is_watched {
                table.out.flush()?;
            }
        }
        Ok(table.rows < top)
    };
    let swept = sweep(level, args.range, row_of, |_, row| {
        bar.inc(1);
        match add(row) {
            Ok(true) => ControlFlow::Continue(()),
            Ok(false) => ControlFlow::Break(Ok(())),
            Err(error) => ControlFlow::Break(Err(error)),
        }
    });
    swept.break_value().unwrap_or(Ok(()))
}

fn contact_sheet(level: &Level, args: &SeedsArgs, rows: &[Row], theme: Arc<Theme>) -> ContactSheet {
    let generator = Generator::new(level);
    let mut tiles = Tiles::new(theme);
    let mut sheet = ContactSheet::default();
    for row in rows {
        let (name, value) = match &args.sort {
            Some(name) => (name.as_str(), row.value),
            None => (Metric::Path.name(), row.metrics[Metric::Path]),
        };
        let caption = match value {
            Some(value) => format!("seed {}   {name} {value}", row.seed),
            None => format!("seed {}", row.seed),
        };
        let generated = generator.generate(row.seed);
        let picture = thumbnail(&generated, &mut tiles, ContactSheet::THUMBNAIL_PX);
        sheet.0.push((picture, caption));
    }
    sheet
}

struct Row {
    seed: u32,
    metrics: Metrics,
    shown: Vec<Option<u32>>,
    /// What the rows are sorted by.
    value: Option<u32>,
}

/// Writes rows, and remembers the first of them for the contact sheet.
struct Table<W> {
    out: W,
    rows: usize,
    first: Vec<Row>,
}

impl<W: Write> Table<W> {
    /// Writes the header.
    fn begin(mut out: W, shown: &[String]) -> io::Result<Self> {
        let usual = ["seed"].into_iter().chain(Metric::ALL.map(Metric::name));
        let mut header = csv::Writer::from_writer(Vec::new());
        header.write_record(usual.chain(shown.iter().map(String::as_str)))?;
        header.flush()?;
        out.write_all(header.get_ref())?;
        Ok(Self {
            out,
            rows: 0,
            first: Vec::new(),
        })
    }

    fn add(&mut self, row: Row) -> io::Result<()> {
        write!(self.out, "{}", row.seed)?;
        for value in row.metrics.0.iter().chain(&row.shown) {
            match value {
                Some(value) => write!(self.out, ",{value}")?,
                None => write!(self.out, ",")?,
            }
        }
        self.rows += 1;
        if self.rows <= ContactSheet::MOST {
            self.first.push(row);
        }
        writeln!(self.out)
    }
}
