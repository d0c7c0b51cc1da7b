//! The WebAssembly's size, and its time under Node beside the library's own. `scripts/bindings` must have built it.

use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use hedgerow::PreparedLevel;

use crate::bench::{Bench, Outcome, best_of, run_for_number, time};

const SEEDS: u32 = 100;
const RUNS: usize = 7;
const SIZE: &str = "The WebAssembly, gzipped";
const LEVELS: [(&str, &str); 2] = [
    ("the showcase", "levels/showcase.ron"),
    ("the keep", "tests/format-2/keep.ron"),
];

pub fn rows(bench: &mut Bench) -> Outcome {
    let project = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let package = project.join("target/bindings-build/package");
    let Ok(wasm) = std::fs::read(package.join("hedgerow_bg.wasm")) else {
        bench.absent(SIZE, "none", "run `scripts/bindings javascript` first");
        return Ok(());
    };
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&wasm)?;
    let kilobytes = gzip.finish()?.len().div_ceil(1000);
    bench.figure(SIZE, format!("{kilobytes} KB"));

    for (name, file) in LEVELS {
        let file = project.join(file);
        let level = PreparedLevel::load(&file)?;
        let check_all = || {
            (0..SEEDS)
                .filter_map(|seed| level.first_passing([seed]))
                .count()
        };
        let native = best_of(RUNS, check_all);
        let mut node = bench.command("node", "");
        node.arg(project.join("benches/node/webassembly.mjs"));
        node.arg(package.join("node.js")).arg(file);
        let in_node = run_for_number(node.args([SEEDS.to_string(), RUNS.to_string()]))?;
        let ratio = in_node / native;
        bench.figure(
            format!("Growing and checking {SEEDS} seeds of {name} in WebAssembly"),
            format!(
                "{ratio:.1}× the native time: {} against {}",
                time(in_node),
                time(native)
            ),
        );
    }
    Ok(())
}
