use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use super::args::{Seeds, SeedsArgs};
use super::console::{self, say};
use super::{Outcome, load, theme_of, usage, write_picture};
use crate::analysis::{Metrics, Ranking, Report, sweep};
use crate::condition::Metric;
use crate::formats::{ContactSheet, thumbnail};
use crate::layout::Generator;
use crate::level::RoomNames;
use crate::scene::Tiles;

struct Row {
    seed: u32,
    metrics: Metrics,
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
    fn add(&mut self, row: Row) -> io::Result<()> {
        write!(self.out, "{}", row.seed)?;
        for value in row.metrics.0 {
            self.out.write_all(b",")?;
            value.map_or(Ok(()), |value| write!(self.out, "{value}"))?;
        }
        self.rows += 1;
        self.first
            .extend((self.rows <= ContactSheet::MOST).then_some(row));
        writeln!(self.out)
    }
}

pub fn seeds(args: &SeedsArgs) -> Outcome {
    let level = load(&args.level, Seeds::default())?;
    let names = RoomNames::of(&level);
    let condition = |text: &String| {
        names
            .condition(text)
            .map_err(|cause| usage(format!("--where '{text}': {cause}")))
    };
    let conditions = args
        .conditions
        .iter()
        .map(condition)
        .collect::<Result<Vec<_>, _>>()?;
    let sort = args
        .sort
        .as_ref()
        .map(|text| {
            names
                .measure(text)
                .map_err(|cause| usage(format!("--sort '{text}': {cause}")))
        })
        .transpose()?;
    let theme = args
        .sheet
        .as_ref()
        .map(|_| theme_of(&level.looks.theme, &args.level).load())
        .transpose()?;
    let top = args.top.unwrap_or(usize::MAX);

    let mut table = Table {
        out: console::output(),
        rows: 0,
        first: Vec::new(),
    };
    writeln!(
        table.out,
        "seed,{}",
        Metric::ALL.map(Metric::name).join(",")
    )?;
    let look = |report: Report| {
        let value = || sort.as_ref().and_then(|sort| report.measure(sort));
        conditions
            .iter()
            .all(|condition| report.satisfies(condition))
            .then(|| Row {
                seed: report.generated.seed,
                metrics: report.metrics,
                value: value(),
            })
    };
    // Rows that go to the terminal as they come are their own sign of progress.
    let bar = if sort.is_none() && io::stdout().is_terminal() {
        indicatif::ProgressBar::hidden()
    } else {
        console::bar(args.range.count())
    };
    let (mut ranking, eager) = (Ranking::new(args.desc, top), io::stdout().is_terminal());
    let stopped = sweep(&level, args.range, look, |seed, row| {
        bar.inc(1);
        let written = match row {
            Some(row) if sort.is_some() => {
                ranking.offer(row.value, seed, row);
                Ok(())
            }
            Some(row) if table.rows < top => table
                .add(row)
                .and_then(|()| if eager { table.out.flush() } else { Ok(()) }),
            _ => Ok(()),
        };
        if written.is_err() || table.rows == top {
            ControlFlow::Break(written)
        } else {
            ControlFlow::Continue(())
        }
    });
    drop(bar);
    stopped.break_value().transpose()?;
    ranking
        .into_best_first()
        .try_for_each(|row| table.add(row))?;
    table.out.flush()?;

    let Some((path, theme)) = args.sheet.as_ref().zip(theme) else {
        return Ok(());
    };
    let (generator, mut tiles) = (Generator::new(&level), Tiles::new(theme));
    let captioned = |row: &Row| {
        let (name, value) = args
            .sort
            .as_deref()
            .map_or(("path", row.metrics[Metric::Path]), |name| {
                (name, row.value)
            });
        let caption = format!(
            "seed {}{}",
            row.seed,
            value
                .map(|value| format!("   {name} {value}"))
                .unwrap_or_default()
        );
        (
            thumbnail(
                &generator.generate(row.seed),
                &mut tiles,
                ContactSheet::THUMBNAIL_PX,
            ),
            caption,
        )
    };
    write_picture(
        &args.level,
        path,
        &ContactSheet(table.first.iter().map(captioned).collect()).picture(),
    )?;
    if table.rows > ContactSheet::MOST {
        say(format_args!(
            "warning: {}: the sheet shows the first {} of {} rows",
            path.display(),
            ContactSheet::MOST,
            table.rows
        ));
    }
    Ok(())
}
