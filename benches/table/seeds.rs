//! The seed search as a whole process, beside the textbook algorithm in Python.

use crate::bench::{Bench, Outcome, run_for_number, side_by_side};
use crate::levels;

const SEEDS: u32 = 10_000;
const PEER_SEEDS: u32 = 10;

pub fn rows(bench: &mut Bench) -> Outcome {
    bench.write("seeds.ron", &levels::text(64, 56))?;
    let mut ours = 0.0_f64;
    let mut theirs = 0.0_f64;
    for _ in 0..5 {
        let search = bench.hedgerow(&format!("seeds seeds.ron --seeds 0..{SEEDS}"));
        let [taken] = side_by_side(1, [search])?;
        ours = ours.max(f64::from(SEEDS) * 1000.0 / taken);
        if let Some(peer) = &bench.python_peer {
            let mut python = bench.command("python3", "-B");
            python
                .arg(peer)
                .arg("seeds.ron")
                .arg(PEER_SEEDS.to_string());
            theirs = theirs.max(run_for_number(&mut python)?);
        }
    }
    let whole = ours as u32;
    let measured = format!("{},{:03} a second", whole / 1000, whole % 1000);
    bench.row(
        "`hedgerow seeds`, 64×56, all metrics",
        "10,000 a second",
        measured,
        ours >= 10_000.0,
    );
    let work = "The same, beside plain Python";
    let target = "1,000×";
    if bench.python_peer.is_some() {
        let ratio = ours / theirs;
        bench.row(
            work,
            target,
            format!("{ratio:.0}× its {theirs:.1} a second"),
            ratio >= 1000.0,
        );
    } else {
        bench.absent(work, target, "pass `--python-peer`");
    }
    Ok(())
}
