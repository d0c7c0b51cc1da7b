//! The frames of the embedded preview on a walk. A frame is a whole step, so new chunks come into view far more often
//! than in play.

use hedgerow::internals::Walk;

use crate::bench::{Bench, Outcome, clocked, percentile, time};
use crate::levels;

const MOST_FRAMES: usize = 300;

pub fn rows(bench: &mut Bench) -> Outcome {
    for (name, width, height) in [("64×56", 64, 56), ("4096²", 4096, 4096)] {
        let (level, mut frames) = (
            levels::level(width, height)?,
            vec![f64::INFINITY; MOST_FRAMES],
        );
        for _ in 0..3 {
            let (mut walk, mut times) = (Walk::through(&level)?, Vec::new());
            while times.len() < frames.len() {
                let (taken, frame) = clocked(|| walk.frame());
                let Some(_) = frame? else { break };
                times.push(taken.min(frames[times.len()]));
            }
            frames = times;
        }
        let (first, rest) = frames
            .split_first_mut()
            .filter(|walk| !walk.1.is_empty())
            .ok_or("there is no walk")?;
        let (median, longest) = (percentile(rest, 50), percentile(rest, 100));
        let measured = format!(
            "{} at most, {} as a rule; the first {}",
            time(longest),
            time(median),
            time(*first)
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
