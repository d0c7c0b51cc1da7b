//! Shapes that could go quadratic, from the level to all its metrics and warnings, at a quarter of their size and whole.

use crate::work::measure;
use hedgerow_core::level::Level;

use crate::bench::{Bench, Outcome, best_of, run, time};
use crate::levels::{file, list, paint};

/// Four times the work takes 4× the time if the cost is linear, and 16× if it is quadratic.
const MOST_GROWTH: f64 = 8.0;
const TARGET: &str = "8× a quarter of it";

pub fn rows(bench: &mut Bench) -> Outcome {
    row(
        bench,
        "One cave of a million cells",
        [cave(500), cave(1000)],
    )?;
    row(
        bench,
        "A checkerboard of halls, 1024²",
        [checkerboard(512), checkerboard(1024)],
    )?;
    row(
        bench,
        "65,535 rooms without `at` on a nearly full 1024²",
        [crowd(512), crowd(1024)],
    )?;
    row(
        bench,
        "A chain of 1,000 locks and keys",
        [locks(250), locks(1000)],
    )?;
    let work = "Moving AI's `maze512-1-0`, corner to corner";
    let Some(path) = &bench.maze else {
        bench.absent(work, TARGET, "pass `--maze`");
        return Ok(());
    };
    let rows = run(bench.hedgerow("export --format txt -o -").arg(path))?;
    let rows: Vec<&[u8]> = rows.lines().map(str::as_bytes).collect();
    let side = rows.len().min(rows[0].len());
    row(bench, work, [maze(&rows, side / 2), maze(&rows, side)])
}

fn row(bench: &mut Bench, work: &str, [quarter, whole]: [String; 2]) -> Outcome {
    let quarter = milliseconds(&quarter)?;
    let whole = milliseconds(&whole)?;
    let measured = format!("{:.1}×: {}", whole / quarter, time(whole));
    bench.row(work, TARGET, measured, whole <= MOST_GROWTH * quarter);
    Ok(())
}

fn milliseconds(level_text: &str) -> Outcome<f64> {
    let level: Level = level_text.parse()?;
    Ok(best_of(7, || measure(&level)))
}

fn cave(side: usize) -> String {
    let room = format!(
        "(id: \"cave\", at: ({0}, {0}), shape: Cave(cells: {1}))",
        side / 2,
        side * side
    );
    let markers = ["Start", "Exit"].map(|kind| format!("(kind: {kind}, place: In(\"cave\"))"));
    let side = side + side / 8;
    let fields = list("rooms", [room]) + &list("markers", markers);
    file(side, side, &fields)
}

/// Every other cell is a hall, and all of them are to be linked.
fn checkerboard(side: usize) -> String {
    let paint = paint(side, side, |x, y| if (x + y) % 2 == 0 { '.' } else { '_' });
    file(side, side, &format!("connect: Corridors, {paint}"))
}

/// The rooms ask for more cells than there are, so the later ones draw origins in vain.
fn crowd(side: usize) -> String {
    let shapes = [
        "Cave(cells: 40)",
        "Rect(width: 4, height: 4)",
        "Diamond(cells: 25)",
        "Round(radius: 2)",
    ];
    let rooms =
        (1..side * side / 16).map(|room| format!("(id: \"r{room}\", shape: {})", shapes[room % 4]));
    file(
        side,
        side,
        &format!("connect: Corridors, {}", list("rooms", rooms)),
    )
}

/// Locked rooms along one hall, each with the key of the one before it, so that every lock is met before its key.
fn locks(count: usize) -> String {
    let room = |room: usize| {
        let shape = "Rect(width: 3, height: 8)";
        format!(
            "(id: \"r{room}\", at: ({}, 1), shape: {shape}, gate: Locked(\"k{room}\"))",
            4 * room
        )
    };
    let keys =
        (1..count).map(|room| format!("(kind: Key(\"k{}\"), place: In(\"r{room}\"))", room - 1));
    let ends = [
        format!("(kind: Key(\"k{}\"), place: At(0, 0))", count - 1),
        "(kind: Exit, place: In(\"r0\"))".into(),
    ];
    let hall = paint(4 * count, 9, |_, y| if y == 0 { '.' } else { '_' });
    let rooms = list("rooms", (0..count).map(room));
    let markers = list("markers", keys.chain(ends));
    file(4 * count, 9, &format!("{rooms}{markers}{hall}"))
}

/// The top left of a maze, with the exit on its last cell of floor.
fn maze(rows: &[&[u8]], side: usize) -> String {
    let last = (0..side * side)
        .rev()
        .find(|at| rows[at / side][at % side] == b'.');
    let exit = last.map(|at| format!("(kind: Exit, place: At({}, {}))", at % side, at / side));
    // Links mend what the cut leaves apart, so that a quarter has a way through too.
    let paint = paint(
        side,
        side,
        |x, y| if rows[y][x] == b'.' { '.' } else { '_' },
    );
    file(
        side,
        side,
        &format!("connect: Corridors, {}{paint}", list("markers", exit)),
    )
}
