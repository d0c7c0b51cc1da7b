//! Loads a level as a game would, and prints a new seed of it on each run.
//!
//!     cargo run --no-default-features --example fresh_seed -- levels/boss-key.ron [SEED]

use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;

use hedgerow::{Cell, CellKind, Layout, Level, MarkerKind};

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let level = Level::load(args.next().ok_or("usage: fresh_seed LEVEL [SEED]")?)?;
    // The standard library keys each hasher at random, which spares this program a dependency.
    let seed = args
        .next()
        .map_or(Ok(RandomState::new().hash_one(0) as u32), |seed| {
            seed.parse()
        })?;
    let layout = level.generate(seed);

    println!("{}, seed {seed}", level.name());
    for y in 0..layout.height() {
        println!(
            "{}",
            (0..layout.width())
                .map(|x| symbol(&layout, Cell::new(x, y)))
                .collect::<String>()
        );
    }
    for door in layout.doors() {
        let [a, b] = door.cells();
        println!("{:?} between {a} and {b}", door.kind());
    }
    Ok(())
}

fn symbol(layout: &Layout, cell: Cell) -> char {
    let marker = layout.markers().iter().find(|marker| marker.cell() == cell);
    match (marker.map(|marker| marker.kind()), layout.kind(cell)) {
        (Some(MarkerKind::Start), _) => '@',
        (Some(MarkerKind::Exit), _) => '>',
        (Some(MarkerKind::Key(_)), _) => 'k',
        (Some(_), _) => '*',
        (None, CellKind::Floor) => '.',
        (None, CellKind::Wall) => '#',
        (None, CellKind::Tunnel) => '=',
    }
}
