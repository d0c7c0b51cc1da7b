//! What the tests of all crates share.

#![allow(clippy::unwrap_used, reason = "only tests run this")]

mod files;
mod floors;
mod graphs;
mod jobs;
mod plans;
mod random;
mod tiles;

pub use files::{FILES, announce_change, refuse_watches};
pub use floors::{Floor, faced_tile};
pub use graphs::random_linked_level;
pub use jobs::TestJobs;
pub use plans::random_plan;
pub use random::{AWKWARD_TEXT, random_cell, random_door_kind, random_level, random_room, stream};
pub use tiles::{TILESETS, tile_sketch};

use proptest::test_runner::{Config, RngSeed};

use hedgerow_core::grid::Cell;
use hedgerow_core::level::Level;

/// A property test that tries the same cases on every run, unless `HEDGEROW_TEST_SEED` chooses others.
pub fn cases(cases: u32) -> Config {
    let seed = std::env::var("HEDGEROW_TEST_SEED").map_or(1, |seed| {
        seed.parse().expect("HEDGEROW_TEST_SEED is a whole number")
    });
    Config {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A level of these rows of paint and these further fields.
pub fn level(rows: &[&str], fields: &str) -> Level {
    format!(
        "(format: 1, size: ({}, {}), paint: {rows:?}, {fields})",
        rows[0].len(),
        rows.len()
    )
    .parse()
    .unwrap()
}

pub fn blank(width: i32, height: i32, fields: &str) -> Level {
    format!("(format: 1, size: ({width}, {height}), {fields})")
        .parse()
        .unwrap()
}

pub fn sample(name: &str) -> Level {
    Level::load(
        FILES,
        format!("{}/../../levels/{name}.ron", env!("CARGO_MANIFEST_DIR")),
    )
    .unwrap()
}

/// The cells that a plain search comes to, in the order of their distance.
pub fn flood(start: Cell, can_step: impl Fn(Cell, Cell) -> bool) -> Vec<(Cell, u32)> {
    let mut found = vec![(start, 0)];
    let mut seen = std::collections::BTreeSet::from([start]);
    let mut next = 0;
    while let Some(&(cell, distance)) = found.get(next) {
        found.extend(
            cell.neighbours()
                .into_iter()
                .filter(|&to| can_step(cell, to) && seen.insert(to))
                .map(|to| (to, distance + 1)),
        );
        next += 1;
    }
    found
}

/// A layout as text: `#` wall, `=` tunnel, and a letter for each room.
pub fn sketch(layout: &hedgerow_core::layout::Layout) -> Vec<String> {
    let letter = |cell: Cell| match layout.room_at(cell) {
        Some(room) if room.is_hall() => '.',
        Some(room) => char::from(b'a' + (room.index() % 26) as u8),
        None => char::from(layout.kind(cell).paint().letter()),
    };
    (0..layout.height())
        .map(|y| {
            (0..layout.width())
                .map(|x| letter(Cell::new(x, y)))
                .collect()
        })
        .collect()
}

pub fn snapshot(level: &Level) -> hedgerow_core::snapshot::Snapshot {
    hedgerow_core::snapshot::Snapshot::of(&hedgerow_core::analysis::Report::of(level.grown()))
}

/// A level that uses most of format 2.
pub fn keep() -> Level {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/format-2/keep.ron");
    std::fs::read_to_string(file).unwrap().parse().unwrap()
}
