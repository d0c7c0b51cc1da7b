//! The rules of LDtk's sample `AutoLayers_7_Biomes`, which is read from the folder that `HEDGEROW_CORPUS` names.
//!
//! All of its groups are switched on, whatever their biome, and its level is repeated to fill the map.

#[path = "../../crates/art/tests/rules/oracle.rs"]
mod oracle;

use std::path::Path;
use std::sync::Arc;

use hedgerow::internals::Disk;
use hedgerow_art::rules::{DrawnTile, Program, Surroundings, ValueIndex};
use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::layout::Layout;
use hedgerow_formats::theme_from::{self, MadeTheme};
use hedgerow_formats::{self as formats, Choices};

use crate::bench::{Bench, Outcome, best_of, run_for_number, time};
use crate::{editor, levels, scaling};
use oracle::Oracle;

const PROJECT: &str = "ldtk/AutoLayers_7_Biomes.ldtk";
const WORK: &str = "All rules of LDtk's Biomes sample";
/// The second has ten times the cells of the first.
const SIDES: [i32; 2] = [256, 810];

struct Biomes {
    made: MadeTheme,
    program: Program,
    layout: Layout,
}

impl Biomes {
    fn read(corpus: &Path) -> Outcome<Self> {
        let (path, choices) = (corpus.join(PROJECT), Choices::default());
        let made = theme_from::ldtk_project(&Disk, &path, &choices, 0);
        let mut made = made.map_err(|refusal| refusal.error)?;
        for layer in &mut made.theme.book.layers {
            for group in &mut layer.groups {
                group.is_active = true;
            }
        }
        let opened = formats::open(&Disk, &path, &choices).map_err(|refusal| refusal.error)?;
        Ok(Self {
            program: Program::new(Arc::new(made.theme.book.clone())),
            layout: opened.into_level()?.0.generate(0),
            made,
        })
    }

    fn map(&self, side: i32) -> Surroundings {
        let (size, layout) = (Size::new(side, side), &self.layout);
        Surroundings::of(size, size.area(), |cell| {
            let cell = Cell::new(cell.x % layout.width(), cell.y % layout.height());
            match layout
                .ground(cell)
                .and_then(|name| self.program.ground(name))
            {
                Some(ground) => ground,
                None if layout.is_wall(cell) => ValueIndex::WALL,
                None => ValueIndex::FLOOR,
            }
        })
    }

    fn draw(&self, map: &Surroundings) -> Vec<DrawnTile> {
        let mut tiles = Vec::new();
        for layer in self.program.run(map, map.area) {
            layer.tiles(|tile| tiles.push(tile));
        }
        tiles
    }

    fn draw_by_oracle(&self, map: &Surroundings) -> Vec<DrawnTile> {
        let book = self.program.book();
        let oracle = Oracle::new(book, map);
        book.layers
            .iter()
            .flat_map(|layer| oracle.draw(layer))
            .collect()
    }
}

pub fn rows(bench: &mut Bench) -> Outcome {
    let Some(corpus) = std::env::var_os("HEDGEROW_CORPUS") else {
        bench.absent(WORK, "10 ms", "it needs HEDGEROW_CORPUS");
        return Ok(());
    };
    let biomes = Biomes::read(Path::new(&corpus))?;
    let [small, large] = SIDES.map(|side| biomes.map(side));
    if biomes.draw(&small) != biomes.draw_by_oracle(&small) {
        return Err("the rules and the oracle draw different tiles".into());
    }
    let ours = best_of(15, || biomes.draw(&small));
    let oracle = best_of(3, || biomes.draw_by_oracle(&small));
    bench.timed(format!("{WORK}, 256²"), 10.0, ours);
    bench.row(
        "The same against the tests' oracle, which goes cell by cell",
        "10× as fast",
        format!("{:.0}×: it takes {}", oracle / ours, time(oracle)),
        oracle >= 10.0 * ours,
    );
    growth_rows(bench, ours, best_of(5, || biomes.draw(&large)))?;

    biomes.made.write(&Disk, &bench.path("biomes"))?;
    let level =
        levels::text(256, 256).replacen("    size:", "    theme: \"biomes\",\n    size:", 1);
    editor::dabs_on(bench, "256² in that theme", &level)
}

fn growth_rows(bench: &mut Bench, small: f64, large: f64) -> Outcome {
    let work = "The same on ten times the cells";
    let measured = format!("{:.1}×: {}", large / small, time(large));
    bench.row(work, "20× the time", measured, large <= 20.0 * small);
    let mut mebibytes = Vec::new();
    for side in SIDES {
        let arguments = format!("--memory-of-rules {side}");
        let bytes = run_for_number(&mut bench.command(std::env::current_exe()?, &arguments))?;
        mebibytes.push(bytes / f64::from(1 << 20));
    }
    let (small, large) = (mebibytes[0], mebibytes[1]);
    let measured = format!("{:.1}×: {small:.1} to {large:.1} MiB", large / small);
    bench.row(work, "11× the memory", measured, large <= 11.0 * small);
    Ok(())
}

/// The bytes that the rules' firings and their tiles take on a map of this side.
pub fn memory_here(side: i32) -> Outcome<u64> {
    let corpus = std::env::var("HEDGEROW_CORPUS")?;
    let biomes = Biomes::read(Path::new(&corpus))?;
    let map = biomes.map(side);
    let before = scaling::resident_bytes("RssAnon:")?;
    let held = (biomes.program.run(&map, map.area), biomes.draw(&map));
    let after = scaling::resident_bytes("RssAnon:")?;
    drop(std::hint::black_box(held));
    Ok(after.saturating_sub(before))
}
