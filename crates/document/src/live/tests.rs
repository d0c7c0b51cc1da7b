//! What is cached or worked out in the background equals a fresh run, whenever its worker finishes.

use std::time::{Duration, Instant};

use proptest::prelude::*;

use super::*;
use crate::document::tests::random_edit;
use crate::document::{Dice, Document, Tools};
use crate::sweep::SeedRange;
use hedgerow_art::scene::{Layer, Tiles};
use hedgerow_art::theme::{Picture, Theme};
use hedgerow_core::analysis::Heat;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{Level, Paint};
use hedgerow_testing::FILES;
use hedgerow_testing::{blank, cases, random_cell, random_level, sample, stream};

const EDITING_LAYERS: [Layer; 4] = [Layer::Background, Layer::Caves, Layer::Doors, Layer::Hints];

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn what_is_cached_equals_a_fresh_run_after_any_edits(seed: u32) {
        check_caches_after_random_edits(seed);
    }
}

fn check_caches_after_random_edits(seed: u32) {
    let draw = &mut stream(seed);
    let mut document = Document::new(random_level(seed));
    let mut tools = Tools::new(Dice::keyed(1));
    let mut live = Live::new(Workers::manual(FILES), document.level());
    let mut chunks = Chunks::<Picture>::default();
    let mut theme = Theme::built_in(0);
    let mut cell_px = 10.0;
    for _ in 0..60 {
        match draw.below(12) {
            0 => document.undo(),
            1 => theme = Theme::built_in(draw.below(2)),
            2 => cell_px = *draw.pick(&[0.4, 2.0, 10.0, 20.0]),
            _ => random_edit(&mut tools, &mut document, draw),
        }
        let level = document.level();
        tools.selection = tools.selection.within(level.size().area());

        // Some frames show new paint over an old layout.
        let is_lagging = draw.below(3) == 0;
        if !is_lagging {
            live.follow(level);
            let fresh = live.fresh().unwrap();
            assert_eq!(*fresh.report.layout(), level.generate(level.settings.seed));
        }
        let derived = live
            .derived()
            .filter(|derived| derived.report.level().size() == level.size());
        let subject = Subject {
            generated: derived
                .as_ref()
                .map(|derived| (derived.serial, &derived.report.generated)),
            paint: &level.layers.paint,
            ground: &level.layers.ground,
            decor: level.settings.looks.decor,
            layers: &EDITING_LAYERS,
            theme: &theme,
        };
        let view = Area::of(random_cell(draw, level.size())).grown(12);

        // Some frames have no time to draw it all.
        let deadline = (draw.below(4) == 0).then(Instant::now);
        let focus = Cell::default();
        let shown = chunks.update(&subject, (view, cell_px), focus, deadline, |picture, _| {
            picture
        });
        if deadline.is_none() {
            for chunk in shown {
                let window = subject.window(chunk.area);
                let tiles = &mut Tiles::new(theme.clone());
                assert!(chunk.texture == chunk.detail.render(&window, &EDITING_LAYERS, tiles));
            }
        }
    }
}

#[test]
fn a_dab_redraws_only_the_chunks_that_it_touches() {
    let mut level = blank(64, 64, "");
    let theme = Theme::built_in(0);
    let mut chunks = Chunks::default();
    let mut count_drawn = |level: &Level, serial| {
        let generated = level.grown();
        let subject = Subject {
            generated: Some((serial, &generated)),
            paint: &level.layers.paint,
            ground: &level.layers.ground,
            decor: level.settings.looks.decor,
            layers: &Layer::PICTURE,
            theme: &theme,
        };
        let view = (Area::sized(Cell::default(), 32, 32), 40.0);
        let mut count = 0;
        chunks.update(&subject, view, Cell::default(), None, |_, _| count += 1);
        count
    };
    assert_eq!(count_drawn(&level, 1), 16);
    level.layers.paint.set(Cell::new(12, 12), Paint::Floor);
    assert_eq!(count_drawn(&level, 2), 1);
    assert_eq!(count_drawn(&level, 2), 0);
}

#[test]
fn painted_ground_shows_before_the_layout_has_it() {
    let mut level = blank(4, 1, r#"paint: ["...."]"#);
    level
        .layers
        .ground
        .set(Cell::new(0, 0), Some(&"planks".into()));
    let old = level.grown();
    level.layers.ground.set(Cell::new(0, 0), None);
    level
        .layers
        .ground
        .set(Cell::new(2, 0), Some(&"carpet".into()));
    let theme = Theme::built_in(0);
    let window = |generated: &hedgerow_core::layout::Generated| {
        let subject = Subject {
            generated: Some((0, generated)),
            paint: &level.layers.paint,
            ground: &level.layers.ground,
            decor: level.settings.looks.decor,
            layers: &Layer::PICTURE,
            theme: &theme,
        };
        subject.window(level.size().area())
    };
    assert_eq!(window(&old), window(&level.grown()));
}

#[test]
fn a_late_result_is_never_taken_for_a_fresh_one() {
    let workers = Workers::manual(FILES);
    let mut latest = Latest::default();
    let want = |latest: &mut Latest<u32, u32>, key| {
        latest.want(&workers, key, |key, _| Some(10 * key));
    };
    want(&mut latest, 1);
    want(&mut latest, 2);
    assert_eq!(workers.waiting(), 1, "one job runs at a time");

    workers.run(0);
    want(&mut latest, 2);
    assert_eq!(latest.newest(), Some(&(1, 10)));
    assert_eq!(latest.get(&2), None);

    workers.run(0);
    want(&mut latest, 2);
    assert_eq!(latest.get(&1), None);
    assert_eq!(latest.get(&2), Some(&20));
    assert!(workers.is_idle());
}

#[test]
fn manual_workers_run_jobs_in_the_order_asked_for_and_never_sleep() {
    let workers = Workers::manual(FILES);
    let start = |name: &'static str| {
        Some(workers.start(move |job| {
            job.hesitate(Duration::from_secs(3600))?;
            Some(name)
        }))
    };
    let mut first = start("first");
    let mut second = start("second");
    workers.run(1);
    assert_eq!(Task::take(&mut first), None);
    assert_eq!(Task::take(&mut second), Some("second"));

    first.as_ref().unwrap().wait(Duration::ZERO);
    assert_eq!(Task::take(&mut first), Some("first"));
    assert_eq!(workers.waiting(), 0);
}

#[test]
fn a_panic_ends_only_its_own_job_and_is_told_once() {
    let workers = Workers::new(FILES, || {});
    let task: Task<()> = workers.start(|_| panic!("out of {}", "hedges"));
    task.wait(Duration::from_secs(60));
    assert_eq!(workers.take_panic().as_deref(), Some("out of hedges"));
    assert_eq!(workers.take_panic(), None);
}

#[test]
fn small_work_that_proves_slow_is_left_to_a_worker() {
    let workers = Workers::new(FILES, || {});
    let editor = std::thread::current().id();
    let endless_in_the_editor = move |_: &u32, job: &Job<&str>| {
        while std::thread::current().id() == editor {
            job.hesitate(Duration::from_millis(1))?;
        }
        Some("done")
    };
    let mut latest = Latest::default();
    latest.want_soon(&workers, 1, true, endless_in_the_editor);
    assert_eq!(latest.get(&1), None);
    latest.want_soon(&workers, 1, true, endless_in_the_editor);
    while !workers.is_idle() {
        std::thread::yield_now();
    }
    latest.collect();
    assert_eq!(latest.get(&1), Some(&"done"));
}

#[test]
fn a_timeline_is_kept_only_while_it_is_wanted() {
    let mut live = Live::new(Workers::manual(FILES), &sample("showcase"));
    assert!(live.newest_timeline().is_none());
    live.follow_timeline(true);
    assert!(live.newest_timeline().is_some());
    live.follow_timeline(false);
    assert!(live.newest_timeline().is_none());
}

#[test]
fn a_heat_map_counts_what_each_seed_gives() {
    let level = sample("showcase");
    let seeds = SeedRange::counted(5, 30);
    let job = Job::new(&Workers::manual(FILES));
    let map = HeatMap::run(&level, seeds, Heat::Floor, &job).unwrap();
    let layouts: Vec<_> = seeds.seeds().map(|seed| level.generate(seed)).collect();
    for cell in level.size().area().cells() {
        let walkable = layouts.iter().filter(|layout| layout.is_walkable(cell));
        assert_eq!(map.counts.get(cell) as usize, walkable.count());
    }
}

#[test]
fn looks_names_and_checks_regrow_nothing() {
    let mut level =
        hedgerow_testing::blank(20, 14, r#"rooms: [(id: "a", shape: Cave(cells: 30))]"#);
    let mut live = Live::new(Workers::manual(FILES), &level);
    let before = live.fresh().unwrap();
    level.settings.looks.decor.seed += 1;
    level.checks.push("rooms > 5".to_owned());
    live.follow(&level);
    let after = live.fresh().unwrap();
    assert!(std::sync::Arc::ptr_eq(
        &before.report.generated.layout,
        &after.report.generated.layout
    ));
    assert!(!after.verdicts[0].passes);
    level.graph.rooms.edit(0).name = Some("Den".into());
    live.follow(&level);
    assert_eq!(
        live.fresh()
            .unwrap()
            .report
            .layout()
            .room(0)
            .unwrap()
            .name(),
        "Den"
    );
}

#[test]
fn a_thumbnail_shows_while_the_next_is_still_being_drawn() {
    let workers = Workers::new(FILES, || {});
    let subject = (&blank(8, 8, ""), &Theme::built_in(0));
    // The worker waits in each upload until the test has taken its word and has answered.
    let (tell, told) = std::sync::mpsc::sync_channel(0);
    let (answer, answered) = std::sync::mpsc::channel::<()>();
    let upload = move |_| {
        let _ = tell.send(());
        let _ = answered.recv();
    };
    let mut thumbnails = Thumbnails::default();
    thumbnails.want(&workers, subject, 64, &[1, 2], upload);
    told.recv().unwrap();
    answer.send(()).unwrap();
    told.recv().unwrap();

    thumbnails.want(&workers, subject, 64, &[1, 2], |_| ());
    assert!(thumbnails.get(1).is_some() && thumbnails.get(2).is_none());
}

#[test]
fn a_sweep_gives_its_first_seed_before_it_grows_many() {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    let grown = AtomicUsize::new(0);
    let first = crate::sweep::sweep(
        &blank(8, 8, ""),
        SeedRange::counted(0, 5000),
        |_| grown.fetch_add(1, SeqCst),
        |seed, _| std::ops::ControlFlow::Break(seed),
    );
    assert_eq!(first.break_value(), Some(0));
    assert!(grown.into_inner() <= rayon::current_num_threads());
}

#[cfg(target_os = "linux")]
#[test]
fn only_work_in_the_background_and_its_sweeps_have_a_low_priority() {
    fn niceness() -> i32 {
        rustix::process::nice(0).unwrap()
    }
    fn of_the_job_and_its_pool(_: &(), _: &Job<Vec<i32>>) -> Option<Vec<i32>> {
        let mut found = rayon::broadcast(|_| niceness());
        found.push(niceness());
        found.dedup();
        Some(found)
    }
    let (wake, woken) = std::sync::mpsc::channel();
    let workers = Workers::new(FILES, move || wake.send(()).unwrap());
    let finish = |mut latest: Latest<(), Vec<i32>>| {
        woken.recv().unwrap();
        latest.collect();
        latest.get(&()).unwrap().clone()
    };

    let mut unasked = Latest::default();
    unasked.want_in_background(&workers, (), of_the_job_and_its_pool);
    assert_eq!(finish(unasked), [(niceness() + 5).min(19)]);
    let mut awaited = Latest::default();
    awaited.want(&workers, (), of_the_job_and_its_pool);
    assert_eq!(finish(awaited), [niceness()]);
}
