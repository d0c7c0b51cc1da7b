//! The editor's frames, from their input until their meshes are ready.

use std::path::Path;
use std::time::Duration;

use hedgerow::internals::Disk;
use hedgerow::internals::{Probe, paint_strokes};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Amount, Any, Level, Pick};

use crate::bench::{Bench, Outcome, clocked, least, percentile, run_for_number, time};
use crate::levels::{self, Dice};
use crate::scaling::resident_bytes;

const RUNS: usize = 3;
/// The milliseconds between two frames of a display.
const REFRESH: f64 = 1000.0 / 60.0;

/// Some work, which gives the milliseconds of each of its frames.
type Frames = fn(&mut Probe) -> Vec<f64>;

/// Runs a frame, and leaves the workers the rest of a sixtieth of a second, as a display does.
fn paced(probe: &mut Probe) -> f64 {
    let (taken, ()) = clocked(|| probe.frame());
    let rest = (REFRESH - taken).max(0.0);
    std::thread::sleep(Duration::from_secs_f64(rest / 1000.0));
    taken
}

/// The time of a dab until its rooms and doors are redone, however many frames that takes.
fn until_fresh(probe: &mut Probe) -> f64 {
    let mut waited = 0.0;
    let mut frame = paced(probe);
    while !probe.is_fresh() {
        waited += frame.max(REFRESH);
        frame = paced(probe);
    }
    waited + frame
}

/// The frames of one wavy stroke across the view.
fn stroke(probe: &mut Probe, y: f32, frames: usize, measure: fn(&mut Probe) -> f64) -> Vec<f64> {
    let mut times = Vec::new();
    for frame in 0..frames {
        let along = frame as f32 / frames as f32;
        probe.point(0.05 + 0.8 * along, y + 0.04 * (along * 20.0).sin());
        if frame == 0 || frame + 1 == frames {
            probe.button(frame == 0);
        }
        times.push(measure(probe));
    }
    times
}

/// The frames that follow a key.
fn after(probe: &mut Probe, key: &str, frames: usize) -> Vec<f64> {
    probe.key(key);
    (0..frames).map(|_| paced(probe)).collect()
}

/// Four strokes of a hundred dabs, which are then undone.
fn dabbing(probe: &mut Probe) -> Vec<f64> {
    let mut frames = Vec::new();
    for (line, paint) in ["1", "2", "3", "2"].into_iter().enumerate() {
        after(probe, paint, 1);
        frames.extend(stroke(probe, 0.1 + 0.2 * line as f32, 100, until_fresh));
    }
    for _ in 0..4 {
        after(probe, "Ctrl+Z", 1);
    }
    frames
}

/// A room is dragged round a ring twice, a cell or so in each frame, and put back.
fn dragging(probe: &mut Probe, grip: Cell) -> Vec<f64> {
    const FRAMES: usize = 200;
    after(probe, "O", 30);
    let mut frames = Vec::new();
    for frame in 0..FRAMES {
        let angle = 2.0 * std::f32::consts::TAU * frame as f32 / FRAMES as f32;
        let [dx, dy] = [angle.cos() - 1.0, angle.sin()].map(|along| (12.0 * along) as i32);
        probe.point_at(Cell::new(grip.x + dx, grip.y + dy));
        if frame == 0 || frame + 1 == FRAMES {
            probe.button(frame == 0);
        }
        frames.push(until_fresh(probe));
    }
    after(probe, "Ctrl+Z", 1);
    frames
}

/// A row for the 99th percentile of a run as it came. Of several runs, it is the middle one.
fn slow_frames(bench: &mut Bench, work: &str, most: f64, mut run: impl FnMut() -> Vec<f64>) {
    let mut runs: Vec<f64> = (0..RUNS).map(|_| percentile(&mut run(), 99)).collect();
    bench.timed(
        format!("{work}, 99th percentile"),
        most,
        percentile(&mut runs, 50),
    );
}

/// `level` is the text of a level, and `name` what the rows call it.
pub fn dabs_on(bench: &mut Bench, name: &str, level: &str) -> Outcome {
    let file = bench.write("dabs.ron", level)?;
    let mut probe = Probe::open(&file, &bench.path(name));
    for (view, key) in [("fitted", "Ctrl+0"), ("at 100%", "Ctrl+1")] {
        let work = format!("A brush dab with rooms and doors redone, {name} {view}");
        slow_frames(bench, &work, 8.0, || {
            after(&mut probe, key, 30);
            dabbing(&mut probe)
        });
    }
    if probe.take_tile(1) {
        slow_frames(
            bench,
            &format!("A dab of the Tile tool, {name} at 100%"),
            8.0,
            || {
                let frames = stroke(&mut probe, 0.5, 100, until_fresh);
                after(&mut probe, "Ctrl+Z", 1);
                frames
            },
        );
    }
    Ok(())
}

pub fn dabs(bench: &mut Bench) -> Outcome {
    dabs_on(bench, "256²", &levels::text(256, 256))?;
    let file = bench.write("keep.ron", include_str!("../../tests/format-2/keep.ron"))?;
    let level = Level::load(&Disk, &file)?;
    let layout = level.generate(level.seed());
    let cells =
        (0..layout.height()).flat_map(|y| (0..layout.width()).map(move |x| Cell::new(x, y)));
    let is_in_hub = |cell: &Cell| layout.room_at(*cell).is_some_and(|room| room.id() == "hub");
    let hub: Vec<Cell> = cells.filter(is_in_hub).collect();
    let mut probe = Probe::open(&file, &bench.path("keep"));
    slow_frames(bench, "A brush dab on the keep", 16.0, || {
        dabbing(&mut probe)
    });
    slow_frames(bench, "Dragging the keep's hub", 16.0, || {
        dragging(&mut probe, hub[hub.len() / 2])
    });
    Ok(())
}

/// One of four kinds of edit in turn. Each comes back to where it began after some turns.
fn change_plan(level: &mut Level, step: u32) {
    let (graph, turn) = (&mut level.graph, step / 4);
    match step % 4 {
        0 => {
            graph.rooms.edit(1).count = Some(Amount {
                min: 7 + (turn + 1) % 3,
                max: 9,
            })
        }
        1 => {
            let from = Any {
                pick: Pick::ALL[(turn as usize + 1) % 3],
                ..Any::named("fight".into())
            };
            graph.links.edit(5).from = from.into();
        }
        2 => graph.links.shift(3, 4),
        _ => {
            graph.loops.edit(0).count = Amount {
                min: 1,
                max: 1 + turn % 3,
            }
        }
    }
}

/// The time from each of 200 edits, on 10 seeds, until the Graph view has drawn the plan and its map.
fn planning(probe: &mut Probe) -> Vec<f64> {
    let mut times = Vec::new();
    for step in 0..200 {
        if step % 20 == 0 {
            after(probe, ".", 10);
        }
        let (taken, has_changed) = clocked(|| probe.edit(|level| change_plan(level, step)));
        let time = taken + until_fresh(probe);
        times.extend(has_changed.then_some(time));
    }
    times
}

fn plan(bench: &mut Bench) -> Outcome {
    let file = bench.write(
        "dead-ends.ron",
        include_str!("../../tests/plans/dead-ends.ron"),
    )?;
    let mut probe = Probe::open(&file, &bench.path("plan"));
    probe.pick_room("fight");
    after(&mut probe, "F6", 30);
    slow_frames(
        bench,
        "An edit of the plan of dead-ends.ron, until it is on the screen",
        16.0,
        || planning(&mut probe),
    );
    Ok(())
}

/// The kit's panel is opened on a level, and scrolled.
pub fn kit_panel(bench: &mut Bench, file: &Path) {
    let mut probe = Probe::open(file, &bench.path("kit panel"));
    slow_frames(
        bench,
        "A frame that scrolls through that kit's cards",
        16.0,
        || {
            let mut frames = after(&mut probe, "Shift+K", 10);
            for _ in 0..200 {
                probe.scroll_bottom_panel(-8.0);
                frames.push(paced(&mut probe));
            }
            frames
        },
    );
}

/// A stroke of three seconds is long enough for a recovery copy and a new layout.
fn painting(probe: &mut Probe) -> Vec<f64> {
    let mut frames = after(probe, "Ctrl+1", 30);
    frames.extend(stroke(probe, 0.5, 180, paced));
    frames.extend(after(probe, "N", 120));
    frames
}

fn zooming(probe: &mut Probe) -> Vec<f64> {
    let mut frames = after(probe, "Ctrl+1", 10);
    frames.extend(after(probe, "Ctrl+0", 90));
    frames.extend(after(probe, "2", 1));
    frames.extend(stroke(probe, 0.3, 120, paced));
    frames
}

fn undoing(probe: &mut Probe) -> Vec<f64> {
    let mut frames = Vec::new();
    for key in ["Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Y"] {
        frames.extend(after(probe, key, 45));
    }
    frames
}

fn sweeping(probe: &mut Probe) -> Vec<f64> {
    probe.allow_sweeps();
    let mut frames = after(probe, "F4", 300);
    frames.extend(after(probe, "F2", 30));
    frames
}

fn large_map(bench: &mut Bench, file: &Path) {
    let mut probe = Probe::open(file, &bench.path("large"));
    let works: [(&str, Frames); 4] = [
        ("painting and autosaving", painting),
        ("zooming to fit, and painting there", zooming),
        ("undoing", undoing),
        ("sweeping", sweeping),
    ];
    for (work, frames) in works {
        let longest = least((0..RUNS).map(|_| percentile(&mut frames(&mut probe), 100)));
        bench.timed(
            format!("The UI thread's longest frame, 4096², {work}"),
            16.0,
            longest,
        );
    }
}

fn scrubbing(bench: &mut Bench) -> Outcome {
    let cave = levels::file(
        400,
        320,
        "rooms: [(id: \"cave\", at: (200, 160), shape: Cave(cells: 100000))]",
    );
    let mut probe = Probe::open(&bench.write("trace.ron", &cave)?, &bench.path("trace"));
    after(&mut probe, "F3", 30);
    let jumps = ["End", "Home", "Shift+Right", "Left"]
        .into_iter()
        .cycle()
        .take(200);
    let mut frames: Vec<f64> = jumps.flat_map(|key| after(&mut probe, key, 1)).collect();
    let median = percentile(&mut frames, 50);
    let slow = percentile(&mut frames, 99);
    let measured = format!(
        "{} at the 99th percentile, {} as a rule",
        time(slow),
        time(median)
    );
    bench.row(
        "A frame that jumps about a trace of 100,000 steps",
        "16 ms",
        measured,
        slow <= 16.0,
    );
    Ok(())
}

pub fn rows(bench: &mut Bench) -> Outcome {
    plan(bench)?;
    scrubbing(bench)?;
    let file = bench.write("large.ron", &levels::text(4096, 4096))?;
    large_map(bench, &file);
    let bytes = run_for_number(&mut bench.command(std::env::current_exe()?, "--history"))? as u64;
    bench.row(
        "The history of 1,000 strokes, 4096²",
        "50 MiB",
        format!("{} MiB", bytes.div_ceil(1 << 20)),
        bytes < 50 << 20,
    );
    Ok(())
}

/// The bytes that strokes of up to 200 cells each way add to this process. The map is blank, because reading a painted
/// one would free memory for them to hide in. So the figure includes the 16 MiB of the paint itself.
pub fn history_here() -> Outcome<u64> {
    let level: Level = levels::file(4096, 4096, "").parse()?;
    let mut dice = Dice::default();
    let before = resident_bytes("RssAnon:")?;
    let stroke = |_| {
        let [x, y, dx, dy] = [3800, 3800, 200, 200].map(|bound| dice.below(bound) as i32);
        [Cell::new(x, y), Cell::new(x + dx, y + dy)]
    };
    let _history = paint_strokes(level, (0..1000).map(stroke));
    Ok(resident_bytes("RssAnon:")?.saturating_sub(before))
}
