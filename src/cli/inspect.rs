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
use hedgerow_core::layout::{Generated, Generator};
use hedgerow_core::level::{RoomIndex, RoomNames};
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
    let generated = Generator::new(&level).trace(level.settings.seed);
    let mut numbers = Vec::from_iter(std::iter::once(0..generated.steps()));
    if let Some(name) = room {
        let rooms =
            rooms_called(&generated, name).map_err(|cause| Error::new(cause).in_file(path))?;
        numbers = rooms
            .iter()
            .map(|&room| generated.built(room).steps.clone())
            .collect();
        numbers.sort_by_key(|steps| steps.start);
    }
    let mut out = console::output();
    for number in numbers.into_iter().flatten() {
        let step = generated.step(number);
        let line = Line {
            step: number,
            room: &generated.level.graph.rooms[step.room].id,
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

/// The seed's room of this id or name, or else all of its rooms that answer to it.
fn rooms_called(generated: &Generated, name: &str) -> Result<Vec<RoomIndex>, String> {
    let cause = match RoomNames::of(&generated.level).by_id_or_name(name) {
        Ok(room) => return Ok(vec![room]),
        Err(cause) => cause,
    };
    let rooms = Vec::from_iter(generated.rooms_answering(name));
    // A row may have no rooms on this seed.
    if rooms.is_empty() && generated.plan.room(name).is_none() {
        return Err(cause);
    }
    Ok(rooms)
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
