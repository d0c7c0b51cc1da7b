//! The site in headless Chromium: its size, its start, the brush and a search. `scripts/web` must have built it.

use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::bench::{Bench, Outcome, run, side_by_side, time};

const SIZE: &str = "The site's download";
const CONDITION: &str = "traps==0";
const SEEDS: u32 = 3_000;

/// The bytes of the files under a path: as they are, and each gzipped.
fn sizes(path: &Path) -> Outcome<[usize; 2]> {
    if path.is_file() {
        let bytes = std::fs::read(path)?;
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(&bytes)?;
        return Ok([bytes.len(), gzip.finish()?.len()]);
    }
    let mut sum = [0, 0];
    for entry in std::fs::read_dir(path)? {
        let [plain, gzipped] = sizes(&entry?.path())?;
        sum = [sum[0] + plain, sum[1] + gzipped];
    }
    Ok(sum)
}

pub fn rows(bench: &mut Bench) -> Outcome {
    let project = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let site = project.join("target/web");
    if !site.is_dir() {
        bench.absent(SIZE, "none", "run `scripts/web` first");
        return Ok(());
    }
    let [plain, gzipped] = sizes(&site)?.map(|bytes| bytes as f64 / 1e6);
    bench.figure(
        SIZE,
        format!("{gzipped:.1} MB gzipped, {plain:.1} MB as it is"),
    );

    let keep = bench.write("keep.ron", include_str!("../../tests/format-2/keep.ron"))?;
    let mut node = bench.command("node", "");
    node.arg(project.join("web/tests/measure.js")).arg(keep);
    let printed = run(node.args([CONDITION, &SEEDS.to_string()]))?;
    let figures: Result<Vec<f64>, _> = printed.split_whitespace().map(str::parse).collect();
    let [first_frame, dab, search, longest_turn] = figures?[..] else {
        return Err(format!("the site's measuring printed {printed}").into());
    };
    bench.figure(
        "In a browser: from the address to the first frame",
        time(first_frame),
    );
    bench.timed(
        "In a browser: a brush dab on the keep, 99th percentile",
        33.0,
        dab,
    );

    let arguments = format!("seeds keep.ron --seeds 0..{SEEDS} --where {CONDITION}");
    let mut on_one_core = bench.hedgerow(&arguments);
    on_one_core.env("RAYON_NUM_THREADS", "1");
    let [one, all] = side_by_side(3, [on_one_core, bench.hedgerow(&arguments)])?;
    let [search, one, all] = [search, one, all].map(|time| f64::from(SEEDS) * 1000.0 / time);
    bench.figure(
        "In a browser: the keep's seeds, searched",
        format!("{search:.0} a second; native {one:.0} on one core, {all:.0} on all"),
    );
    bench.figure(
        "In a browser: the page's longest pause in that search",
        time(longest_turn),
    );
    Ok(())
}
