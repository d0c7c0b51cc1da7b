//! `trace` and `explain`: how a map came about, step by step or for one cell.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::console;
use super::failure::CommandResult;
use super::files::load;
use super::seed_args::Seeds;
use hedgerow_art::tiling;
use hedgerow_core::analysis::Timeline;
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::Generator;
use hedgerow_core::level::RoomNames;
use hedgerow_core::store::Error;

#[derive(Serialize)]
struct Line<'a> {
    step: usize,
    room: &'a str,
    cell: Cell,
    from: Option<Cell>,
    probes: usize,
    retired: &'a [Cell],
}

pub fn trace(path: &Path, room: Option<&str>, seeds: Seeds) -> CommandResult {
    let level = load(path, seeds)?;
    let room = room
        .map(|room| RoomNames::of(&level).by_id_or_name(room))
        .transpose()
        .map_err(|cause| Error::new(cause).in_file(path))?;
    let generated = Generator::new(&level).trace(level.settings.seed);
    let numbers = match room {
        Some(room) => generated.built(room).steps.clone(),
        None => 0..generated.steps(),
    };
    let mut out = console::output();
    for number in numbers {
        let step = generated.step(number);
        let line = Line {
            step: number,
            room: &level.graph.rooms[step.room].id,
            cell: step.cell,
            from: step.from,
            probes: step.probes(),
            retired: &step.retired,
        };
        serde_json::to_writer(&mut out, &line).map_err(io::Error::from)?;
        writeln!(out)?;
    }
    Ok(out.flush()?)
}

pub fn explain(path: &Path, cell: Cell, seeds: Seeds) -> CommandResult {
    let level = load(path, seeds)?;
    if !level.size().contains(cell) {
        let cause = format!("{cell} is off the {} map", level.size());
        return Err(Error::new(cause).in_file(path).into());
    }
    let explanation = tiling::explain(&Timeline::of(&level), cell);
    Ok(write!(io::stdout(), "{explanation}")?)
}
