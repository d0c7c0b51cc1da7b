//! The frames of the embedded preview on a walk. A frame is a whole step, so new chunks come into view far more often
//! than in play.

use hedgerow::internals::PreviewProbe;
use hedgerow_core::level::Level;

use crate::bench::{Bench, Outcome, clocked, percentile, time};
use crate::levels;

const MOST_FRAMES: usize = 300;

pub fn rows(bench: &mut Bench) -> Outcome {
    for (name, level) in [
        ("64×56", levels::level(64, 56)?),
        ("4096²", levels::level(4096, 4096)?),
        ("furnished and lit", lit_level()?),
    ] {
        let frames = best_frames(&level)?;
        if frames.len() < 2 {
            return Err("there is no walk".into());
        }
        let first = frames[0];
        let mut rest = frames[1..].to_vec();
        let median = percentile(&mut rest, 50);
        let longest = percentile(&mut rest, 100);
        let measured = format!(
            "{} at most, {} as a rule; the first {}",
            time(longest),
            time(median),
            time(first)
        );
        bench.row(
            format!("A 1280×720 frame of the embedded preview, {name}"),
            "16 ms",
            measured,
            longest <= 16.0,
        );
    }
    Ok(())
}

/// The citadel without its lock, so that the shortest way to the exit can be walked.
fn lit_level() -> Result<Level, hedgerow_core::store::Error> {
    let citadel = include_str!("../../levels/citadel.ron");
    citadel.replace(r#"Locked("skull")"#, "Door").parse()
}

/// The least milliseconds that each frame takes in three walks.
fn best_frames(level: &Level) -> Outcome<Vec<f64>> {
    let mut best = vec![f64::INFINITY; MOST_FRAMES];
    for _ in 0..3 {
        let mut walk = PreviewProbe::through(level)?;
        for frame in 0..best.len() {
            let (taken, pixels) = clocked(|| walk.frame());
            if pixels?.is_none() {
                best.truncate(frame);
                break;
            }
            best[frame] = best[frame].min(taken);
        }
    }
    Ok(best)
}
