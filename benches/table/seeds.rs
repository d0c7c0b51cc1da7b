//! The seed search as a whole process, beside the textbook algorithm in Python.

use crate::bench::{Bench, Outcome, run, side_by_side};
use crate::levels;

const SEEDS: u32 = 10_000;
const PEER_SEEDS: u32 = 10;

pub fn rows(bench: &mut Bench) -> Outcome {
    bench.write("seeds.ron", &levels::text(64, 56))?;
    let (mut ours, mut theirs) = (0.0_f64, 0.0_f64);
    for _ in 0..5 {
        let [taken] = side_by_side(
            1,
            [bench.hedgerow(&format!("seeds seeds.ron --seeds 0..{SEEDS}"))],
        )?;
        ours = ours.max(f64::from(SEEDS) * 1000.0 / taken);
        if let Some(peer) = &bench.python_peer {
            let mut python = bench.command("python3", "-B");
            theirs = theirs.max(
                run(python
                    .arg(peer)
                    .args(["seeds.ron", &PEER_SEEDS.to_string()]))?
                .trim()
                .parse()?,
            );
        }
    }
    let measured = format!(
        "{:.0},{:03} a second",
        (ours / 1000.0).floor(),
        ours as u32 % 1000
    );
    bench.row(
        "`hedgerow seeds`, 64×56, all metrics",
        "10,000 a second",
        measured,
        ours >= 10_000.0,
    );
    let (work, target, ratio) = ("The same, beside plain Python", "1,000×", ours / theirs);
    if bench.python_peer.is_some() {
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
