//! The checks of a whole dungeon over many seeds, and the search of play among many small locks.

use crate::work::judge;
use hedgerow_core::level::Level;

use crate::bench::{Bench, Outcome, best_of, clocked, run};

const SEEDS: u32 = 5_000;

pub fn rows(bench: &mut Bench) -> Outcome {
    bench.write("keep.ron", include_str!("../../tests/format-2/keep.ron"))?;
    let mut passing = format!("seeds keep.ron --seeds 0..{SEEDS}");
    for check in [
        "warnings==0",
        "unreachable==0",
        "room_loops==1",
        "needs_key(stairs)==1",
        "needs_secret(vault)==1",
        "hops(entry,boss)>=4",
        "must_pass(f3)==1",
        "traps==0",
    ] {
        passing += &format!(" --where {check}");
    }
    let (taken, rows) = clocked(|| run(&mut bench.hedgerow(&passing)));
    let share = 100.0 * (rows?.lines().count() - 1) as f64 / f64::from(SEEDS);
    let pace = f64::from(SEEDS) * 1000.0 / taken;
    bench.row(
        "The keep: seeds that pass all its checks",
        "99.9%",
        format!("{share:.2}%"),
        share >= 99.9,
    );
    bench.row(
        "The keep: seeds grown and checked",
        "1,000 a second",
        format!("{pace:.0} a second"),
        pace >= 1000.0,
    );

    let few = judge(&comb(30, 8).parse::<Level>()?);
    if few().contains(&None) {
        return Err("the level with 8 small locks was not judged".into());
    }
    bench.timed(
        "`tour`, `traps` and `must_pass`: 60 rooms, 8 small locks",
        10.0,
        best_of(10, &few),
    );
    let many = judge(&comb(200, 200).parse::<Level>()?);
    if !many().contains(&None) {
        return Err("the level with 200 small locks did not have too many states".into());
    }
    bench.timed(
        "The same giving up: 200 small locks",
        1000.0,
        best_of(3, &many),
    );
    Ok(())
}

/// A row of rooms with a closet below each. Some closets have a small lock, and their keys lie along the row. The exit is
/// in the last closet, behind a lock whose key is in one of those.
fn comb(length: usize, locks: usize) -> String {
    let mut rooms = String::new();
    let mut doors = String::new();
    let mut markers = String::new();
    for place in 0..length {
        let x = 6 * place;
        let gate = if place + 1 == length {
            r#"Locked("last")"#
        } else {
            "Door"
        };
        rooms += &format!(r#"(id: "r{place}", at: ({x}, 0), shape: Rect(width: 6, height: 6)),"#);
        rooms += &format!(
            r#"(id: "c{place}", at: ({x}, 6), shape: Rect(width: 5, height: 5), gate: {gate}),"#
        );
        if place < locks {
            let pair = if place + 1 == length {
                format!(r#""r{}", "r{place}""#, place - 1)
            } else {
                format!(r#""r{place}", "c{place}""#)
            };
            doors += &format!("(place: Between({pair}), kind: SmallLock),");
            markers += &format!(r#"(kind: SmallKey, place: In("r{}")),"#, place / 2);
        }
    }
    let last = length - 1;
    format!(
        r#"(format: 2, size: ({}, 11), rooms: [{rooms}], doors: [{doors}],
        markers: [(kind: Start, place: In("r0")), (kind: Exit, place: In("c{last}")), (kind: Key("last"), place: In("c{}")), {markers}],
        checks: ["tour > 0", "traps == 0", "must_pass(r1) == 1"])"#,
        6 * length,
        locks - 2
    )
}
