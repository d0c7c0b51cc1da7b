//! What ten times the cells cost.

use std::path::Path;

use hedgerow::internals::Disk;
use hedgerow_core::level::Level;

use crate::bench::{Bench, Outcome, run_for_number, time};
use crate::{layout, levels};

/// Each has ten times the cells of the one before.
const SIDES: [usize; 3] = [324, 1024, 3238];
pub const STATUS: &str = "/proc/self/status";

pub fn rows(bench: &mut Bench) -> Outcome {
    for &[small, large] in SIDES.array_windows() {
        let work = format!("Ten times the cells, {small}² to {large}²");
        let (before, after) =
            milliseconds(&levels::level(small, small)?, &levels::level(large, large)?);
        let measured = format!(
            "{:.1}×: {} to {}",
            after / before,
            time(before),
            time(after)
        );
        bench.row(&work, "20× the time", measured, after <= 20.0 * before);
        if Path::new(STATUS).exists() {
            let before = mebibytes(bench, &levels::text(small, small))?;
            let after = mebibytes(bench, &levels::text(large, large))?;
            let measured = format!("{:.1}×: {before:.1} to {after:.1} MiB", after / before);
            bench.row(&work, "11× the memory", measured, after <= 11.0 * before);
        } else {
            bench.absent(&work, "11× the memory", "it needs Linux");
        }
    }
    Ok(())
}

/// The two take turns, and a turn is as many cells for either, so that a busy spell slows them alike.
fn milliseconds(small: &Level, large: &Level) -> (f64, f64) {
    let mut best_small = f64::INFINITY;
    let mut best_large = f64::INFINITY;
    for _ in 0..7 {
        best_small = best_small.min(layout::mean(small, 10));
        best_large = best_large.min(layout::mean(large, 1));
    }
    (best_small, best_large)
}

/// Measured in a fresh process, whose allocator has no freed memory to hand out again.
pub fn mebibytes(bench: &Bench, level: &str) -> Outcome<f64> {
    bench.write("scaling.ron", level)?;
    // The kernel's record of a peak lags by some hundred kilobytes, so the largest reading is the truest.
    let mut bytes = 0.0_f64;
    for _ in 0..5 {
        let mut fresh_process = bench.command(std::env::current_exe()?, "--memory-of scaling.ron");
        bytes = bytes.max(run_for_number(&mut fresh_process)?);
    }
    Ok(bytes / f64::from(1 << 20))
}

/// The bytes by which loading and growing a level raise the peak of this process, apart from its own code.
pub fn memory_here(level: &Path) -> Outcome<u64> {
    let before = resident_bytes("RssAnon:")?;
    std::hint::black_box(Level::load(&Disk, level)?.generate(1));
    let peak = resident_bytes("VmHWM:")?;
    let code = resident_bytes("RssFile:")?;
    Ok(peak.saturating_sub(code + before))
}

pub fn resident_bytes(field: &str) -> Outcome<u64> {
    let status = std::fs::read_to_string(STATUS)?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix(field))
        .ok_or(format!("{STATUS} has no {field}"))?;
    let kibibytes: u64 = line.trim_end_matches("kB").trim().parse()?;
    Ok(kibibytes * 1024)
}
