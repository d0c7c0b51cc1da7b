//! What ten times as much of a plan, a run or a level's own art costs.

use std::path::Path;

use hedgerow_core::level::Level;

use crate::bench::{Bench, Outcome, best_of, run, side_by_side, time};
use crate::{levels, scaling};

const TILESET: &str =
    r#"tilesets: [(name: "set", tile_px: (8, 8), sheet: (picture: "set.png", size: (256, 256)))],"#;
const ROOM: &str = "shape: Rect(width: (5, 8), height: (5, 8))";

/// What there is more of, its usual number, and a level that has so many.
type Kind = (&'static str, usize, fn(usize) -> String);

const KINDS: [Kind; 5] = [
    ("copies of a room", 20, copies),
    ("patterns", 7, patterns),
    ("points of a budget", 200, budget),
    ("touch-ups", 100, touch_ups),
    ("rows of tiles", 100, tiles),
];

/// A square level with about so many cells.
fn level(cells: usize, fields: &str) -> String {
    let side = cells.isqrt();
    format!("(format: 3, size: ({side}, {side}), {fields})")
}

fn copies(count: usize) -> String {
    let rooms = format!(r#"rooms: [(id: "a", {ROOM}), (id: "b", {ROOM}, count: {count})]"#);
    level(
        count * 600,
        &format!(r#"{rooms}, links: [(from: Any(), to: "b")]"#),
    )
}

fn patterns(count: usize) -> String {
    let pattern = format!(
        r#"(id: "p", entry: "a", rooms: [(id: "a", {ROOM}), (id: "b", {ROOM}), (id: "c", {ROOM})],
        links: [(from: "a", to: "b"), (from: "a", to: "c")])"#
    );
    let rooms =
        format!(r#"rooms: [(id: "a", {ROOM}), (id: "b", shape: Pattern("p"), count: {count})]"#);
    level(
        count * 1800,
        &format!(r#"patterns: [{pattern}], {rooms}, links: [(from: Any(), to: "b")]"#),
    )
}

fn one_large_room(count: usize, fields: &str) -> String {
    let side = (count * 20).isqrt();
    format!(
        r#"rooms: [(id: "a", at: (1, 1), shape: Rect(width: {side}, height: {side}), {fields})],"#
    )
}

fn budget(count: usize) -> String {
    let table = r#"tables: [(name: "t", entries: [(kind: Rat), (kind: Custom("ogre"), cost: 3)])]"#;
    let marker = format!(r#"(kind: Table("t"), place: In("a"), count: {count}, apart: 2)"#);
    let room = one_large_room(count, "");
    level(count * 25, &format!("{room} {table}, markers: [{marker}]"))
}

fn touch_ups(count: usize) -> String {
    let side = (count * 20).isqrt();
    let cells = levels::list("cells", vec![format!("{:?}", ".".repeat(side)); side]);
    let room = one_large_room(count, &format!("touch_ups: [(number: 1, {cells})]"));
    let marker = |number| {
        let (x, y) = (number * 10 % side, number * 10 / side);
        format!(r#"(kind: Rat, place: In("a"), touch_up: (number: 1, at: ({x}, {y})))"#)
    };
    level(
        count * 25,
        &(room + &levels::list("markers", (0..count).map(marker))),
    )
}

fn tiles(count: usize) -> String {
    let row = |y: usize| {
        let words = Vec::from_iter((0..100).map(|x| ((x + y) % 1000).to_string()));
        format!("{:?}", words.join(" "))
    };
    let rows = levels::list("rows", (0..count).map(row));
    let layer = format!(r#"(name: "a", cell_px: (8, 8), tileset: "set", {rows})"#);
    format!("(format: 3, size: (100, {count}), {TILESET} tile_layers: [{layer}])")
}

pub fn rows(bench: &mut Bench) -> Outcome {
    for (what, usual, level) in KINDS {
        let texts = [usual, usual * 10].map(level);
        let [before, after] = [milliseconds(&texts[0])?, milliseconds(&texts[1])?];
        let mut measured = growth(before, after);
        if Path::new(scaling::STATUS).exists() {
            let before = scaling::mebibytes(bench, &texts[0])?;
            let after = scaling::mebibytes(bench, &texts[1])?;
            measured += &format!("; {before:.1} to {after:.1} MiB");
        }
        let work = format!("Ten times {usual} {what}, read and grown");
        bench.row(work, "20× the time", measured, after <= 20.0 * before);
    }

    for floors in [5, 50] {
        let text = copies(20).replace("format: 3,", &format!("format: 3, floors: {floors},"));
        bench.write("run.ron", &text)?;
        run(&mut bench.hedgerow(&format!("pack run.ron -o run-{floors}.zip")))?;
    }
    let check = |floors| bench.hedgerow(&format!("check run-{floors}.zip --run --seeds 0..20"));
    let [before, after] = side_by_side(3, [check(5), check(50)])?;
    bench.row(
        "Ten times 5 floors in a zip, checked on 20 seeds",
        "20× the time",
        growth(before, after),
        after <= 20.0 * before,
    );
    Ok(())
}

fn growth(before: f64, after: f64) -> String {
    format!(
        "{:.1}×: {} to {}",
        after / before,
        time(before),
        time(after)
    )
}

/// The mean over ten seeds.
fn milliseconds(text: &str) -> Outcome<f64> {
    text.parse::<Level>()?;
    let grow = |seed| text.parse::<Level>().map(|level| level.generate(seed));
    Ok(best_of(3, || Vec::from_iter((0..10).map(grow))) / 10.0)
}
