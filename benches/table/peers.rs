//! Three kinds of 64×56 map, beside the `mapgen` crate in this process and `rot-js` under Node.
//!
//! Each is made bare, and then playable: with a start, an exit, and no floor that is cut off from them.

use std::hint::black_box;
use std::path::Path;

use hedgerow_core::level::Level;
use mapgen::{
    AreaStartingPosition, CellularAutomata, CullUnreachable, DistantExit, MapBuilder, MazeBuilder,
    NearestCorridors, NoiseGenerator, SimpleRooms, XStart, YStart,
};
use mapgen_rand::SeedableRng;
use mapgen_rand::rngs::StdRng;

use crate::bench::{Bench, Outcome, best_of, run_for_number, time};
use crate::levels;

const WIDTH: usize = 64;
const HEIGHT: usize = 56;
const SEEDS: u32 = 200;
const RUNS: usize = 7;
/// About as many as `mapgen` places in its thirty tries.
const ROOMS: usize = 14;

/// The same map, as each of the three is asked for it.
struct Work {
    title: &'static str,
    level_fields: String,
    mapgen: MapBuilder,
    rot_kind: &'static str,
    /// Whether `mapgen` has a start already, and nothing cut off from it.
    is_culled: bool,
    /// The ids of the rooms that get the start and the exit.
    ends: [&'static str; 2],
    is_playable: bool,
}

impl Work {
    fn playable(mut self) -> Self {
        if !self.is_culled {
            self.mapgen
                .with(AreaStartingPosition::new(XStart::CENTER, YStart::CENTER));
            self.mapgen.with(CullUnreachable::new());
        }
        self.mapgen.with(DistantExit::new());
        let [start, exit] = self.ends;
        let markers = format!(
            r#"markers: [(kind: Start, place: In("{start}")), (kind: Exit, place: In("{exit}"))],"#
        );
        Self {
            level_fields: markers + &self.level_fields,
            is_playable: true,
            ..self
        }
    }
}

fn rooms() -> Work {
    let room = |number| {
        format!("(id: \"r{number}\", shape: Rect(width: (6, 9), height: (6, 9)), margin: 1)")
    };
    let mut mapgen = MapBuilder::new(WIDTH, HEIGHT);
    mapgen.with(SimpleRooms::new());
    mapgen.with(NearestCorridors::new());
    Work {
        title: "Rooms and corridors",
        level_fields: levels::list("rooms", (0..ROOMS).map(room)) + "connect: Corridors",
        mapgen,
        rot_kind: "rooms",
        is_culled: false,
        ends: ["r0", "r1"],
        is_playable: false,
    }
}

fn cave() -> Work {
    let mut mapgen = MapBuilder::new(WIDTH, HEIGHT);
    mapgen.with(NoiseGenerator::uniform());
    mapgen.with(CellularAutomata::new());
    mapgen.with(AreaStartingPosition::new(XStart::CENTER, YStart::CENTER));
    mapgen.with(CullUnreachable::new());
    Work {
        title: "A cellular cave",
        level_fields: one_room("Cavern(width: 62, height: 54)"),
        mapgen,
        rot_kind: "cave",
        is_culled: true,
        ends: ["a", "a"],
        is_playable: false,
    }
}

fn maze() -> Work {
    let mut mapgen = MapBuilder::new(WIDTH, HEIGHT);
    mapgen.with(MazeBuilder::new());
    Work {
        title: "A maze",
        level_fields: one_room("Maze(width: 63, height: 55)"),
        mapgen,
        rot_kind: "maze",
        is_culled: false,
        ends: ["a", "a"],
        is_playable: false,
    }
}

fn one_room(shape: &str) -> String {
    levels::list(
        "rooms",
        [format!("(id: \"a\", at: (1, 1), shape: {shape})")],
    )
}

pub fn rows(bench: &mut Bench) -> Outcome {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("node/rot.mjs");
    let bare = || [rooms(), cave(), maze()];
    for mut work in bare().into_iter().chain(bare().map(Work::playable)) {
        let level: Level = levels::file(WIDTH, HEIGHT, &work.level_fields).parse()?;
        let ours = best_of(RUNS, || {
            for seed in 0..SEEDS {
                black_box(level.generate(seed));
            }
        });
        let mapgen = best_of(RUNS, || {
            for seed in 0..SEEDS {
                let mut dice = StdRng::seed_from_u64(seed.into());
                black_box(work.mapgen.build_with_rng(&mut dice));
            }
        });
        let mut node = bench.command("node", "");
        let finish = if work.is_playable { "playable" } else { "bare" };
        node.arg(&script).args([work.rot_kind, finish]);
        let rot = run_for_number(node.args([SEEDS.to_string(), RUNS.to_string()]))?;

        let is_fastest = ours <= mapgen.min(rot);
        let [ours, mapgen, rot] = [ours, mapgen, rot].map(|all| time(all / f64::from(SEEDS)));
        bench.row(
            format!("{}, 64×56, {finish}", work.title),
            "As fast as both peers",
            format!("{ours}; `mapgen` {mapgen}; `rot-js` {rot}"),
            is_fastest,
        );
    }
    Ok(())
}
