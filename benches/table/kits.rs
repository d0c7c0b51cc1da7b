//! A level that draws its linked rooms from a kit of a thousand prefabs.

use hedgerow::internals::Disk;
use hedgerow_core::level::Level;

use crate::bench::{Bench, Outcome, best_of, least};
use crate::{editor, layout};

const PREFABS: usize = 1000;
const ROOMS: usize = 30;

pub fn rows(bench: &mut Bench) -> Outcome {
    let prefabs: String = (0..PREFABS).map(prefab).collect();
    bench.write("kit.ron", &format!("(format: 2, prefabs: [{prefabs}])"))?;
    let path = bench.write("floor.ron", &floor())?;
    let level = Level::load(&Disk, &path)?;
    bench.timed(
        "Open a level with a kit of 1,000 prefabs",
        50.0,
        best_of(7, || Level::load(&Disk, &path)),
    );
    let best = least((0..5).map(|_| layout::mean(&level, 50)));
    bench.timed("Level to layout, 30 linked rooms from that kit", 16.0, best);
    editor::kit_panel(bench, &path);
    Ok(())
}

/// A walled room with sockets along its sides. Every other one has pillars that the seed decides.
fn prefab(number: usize) -> String {
    let width = 9 + number % 7;
    let height = 8 + number / 7 % 5;
    let letter = |x: usize, y: usize| {
        let from_side = x.min(width - 1 - x);
        let from_top = y.min(height - 1 - y);
        match (from_side.min(from_top), from_side.max(from_top)) {
            (0, 0 | 1) => '#',
            (0, _) => '+',
            (3, 3) if number.is_multiple_of(2) => '?',
            _ => '.',
        }
    };
    let row = |y: usize| (0..width).map(|x| letter(x, y)).collect::<String>();
    let rows: Vec<String> = (0..height).map(row).collect();
    format!("(id: \"p{number}\", tags: [\"any\"], paint: {rows:?}),\n")
}

fn floor() -> String {
    let room = |room: usize| format!("(id: \"r{room}\", shape: Prefab(\"any\")),");
    let link = |room: usize| format!("(from: \"r{}\", to: \"r{room}\"),", (room - 1) * 2 / 3);
    let rooms: String = (0..ROOMS).map(room).collect();
    let links: String = (1..ROOMS).map(link).collect();
    format!(
        "(format: 2, size: (160, 160), uses: [\"kit.ron\"], corridor_width: 2, rooms: [{rooms}], links: [{links}])"
    )
}
