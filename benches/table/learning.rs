//! Learning rules from a floor that the castle's own rules have drawn.

use std::collections::{BTreeMap, BTreeSet};

use hedgerow_art::learn::{
    Example, ExampleCell, ExampleLayer, Learnt, Lesson, Stack, Unlearnable, learn,
};
use hedgerow_art::rules::{Surroundings, ValueIndex};
use hedgerow_art::theme::{BUILT_IN, LoadedTileset, Theme};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Level, Tile};

use crate::bench::{Bench, Outcome, best_of, run_for_number, time};
use crate::{levels, scaling};

/// The second has ten times the cells of the first.
const SIDES: [i32; 2] = [128, 405];

struct DrawnFloor {
    example: [Example; 1],
    tilesets: Vec<LoadedTileset>,
    cell_px: u32,
}

impl DrawnFloor {
    fn new(side: i32) -> Outcome<Self> {
        let place = BUILT_IN.iter().position(|theme| theme.name == "castle");
        let castle = Theme::built_in(place.ok_or("there is no castle")?);
        let program = castle.rules.as_ref().ok_or("the castle has no rules")?;
        let (book, level) = (
            program.book(),
            levels::text(side as usize, side as usize).parse::<Level>()?,
        );
        let (layout, size, px) = (level.generate(1), level.size(), book.cell_px as i32);
        let value = |cell| {
            if layout.is_wall(cell) {
                ValueIndex::WALL
            } else {
                ValueIndex::FLOOR
            }
        };
        let map = Surroundings::of(size, size.area(), value);
        let mut layers = Vec::new();
        for (firings, layer) in program.run(&map, map.area).iter().zip(&book.layers) {
            let mut stacks = BTreeMap::<Cell, Stack>::new();
            firings.tiles(|own| {
                let set = book.tilesets[usize::from(own.tile.set)].name.clone();
                let cell = own.cell.moved(own.offset.x / px, own.offset.y / px);
                let tile = Tile::new(set, own.tile.id).flipped(own.tile.flips);
                stacks
                    .entry(cell)
                    .or_default()
                    .push((tile, Cell::new(0, 0)));
            });
            layers.push(ExampleLayer {
                look: layer.look.clone(),
                stacks: Vec::from_iter(stacks),
            });
        }
        let kind = |cell| {
            if layout.is_wall(cell) {
                ExampleCell::Wall
            } else {
                ExampleCell::Floor
            }
        };
        let cells = size.area().cells().map(kind).collect();
        Ok(Self {
            example: [Example {
                size,
                cells,
                layers,
            }],
            tilesets: castle
                .rule_tilesets()
                .iter()
                .map(|own| LoadedTileset::clone(own))
                .collect(),
            cell_px: book.cell_px,
        })
    }

    fn learn(&self) -> Result<Learnt, Unlearnable> {
        learn(&Lesson {
            examples: &self.example,
            cell_px: self.cell_px,
            tilesets: &self.tilesets,
            grounds: &[],
            without: &BTreeSet::new(),
        })
    }
}

pub fn rows(bench: &mut Bench) -> Outcome {
    let (mut times, mut mebibytes) = (Vec::new(), Vec::new());
    for side in SIDES {
        let floor = DrawnFloor::new(side)?;
        floor.learn().map_err(|why| why.to_string())?;
        times.push(best_of(3, || floor.learn()));
        let arguments = format!("--memory-of-learning {side}");
        let bytes = run_for_number(&mut bench.command(std::env::current_exe()?, &arguments))?;
        mebibytes.push(bytes / f64::from(1 << 20));
    }
    bench.timed(
        "Learning rules from a floor of the castle, 128²",
        1000.0,
        times[0],
    );
    let work = "The same from ten times the cells";
    let measured = format!("{:.1}×: {}", times[1] / times[0], time(times[1]));
    bench.row(work, "20× the time", measured, times[1] <= 20.0 * times[0]);
    let (small, large) = (mebibytes[0], mebibytes[1]);
    let measured = format!("{:.1}×: {small:.1} to {large:.1} MiB", large / small);
    bench.row(work, "11× the memory", measured, large <= 11.0 * small);
    Ok(())
}

/// The bytes by which an example of this side, and learning from it, raise the peak of this process.
pub fn memory_here(side: i32) -> Outcome<u64> {
    let before = scaling::resident_bytes("RssAnon:")?;
    DrawnFloor::new(side)?
        .learn()
        .map_err(|why| why.to_string())?;
    let peak = scaling::resident_bytes("VmHWM:")?;
    Ok(peak.saturating_sub(scaling::resident_bytes("RssFile:")? + before))
}
