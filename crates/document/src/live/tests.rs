//! What is cached or worked out in the background equals a fresh run, whenever its worker finishes.

use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::document::tests::random_edit;
use crate::document::{Dice, Document, Tools};
use crate::sweep::SeedRange;
use hedgerow_art::scene::{Layer, Tiles};
use hedgerow_art::theme::{Picture, Theme};
use hedgerow_core::analysis::Heat;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{Level, LevelKey, Paint};
use hedgerow_core::store::Schedule;
use hedgerow_testing::{FILES, TestJobs};
use hedgerow_testing::{blank, cases, random_cell, random_level, sample, stream};

const EDITING_LAYERS: [Layer; 4] = [Layer::Background, Layer::Caves, Layer::Doors, Layer::Hints];

fn host() -> (Workers, &'static TestJobs) {
    let jobs = TestJobs::leaked();
    (Workers::new(FILES, jobs, || {}), jobs)
}

fn finish(jobs: &TestJobs) {
    while jobs.waiting() > 0 {
        jobs.run(0);
    }
}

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
    let mut live = Live::new(host().0, document.level());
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
            ground: level.layers.ground(),
            tiles: None,
            decor: level.settings.looks.decor,
            layers: &EDITING_LAYERS,
            theme: &theme,
        };
        let view = Area::of(random_cell(draw, level.size())).grown(12);

        // Some frames have no time to draw it all.
        let is_late = draw.below(4) == 0;
        let focus = Cell::default();
        let shown = chunks.update(
            &subject,
            (view, cell_px),
            focus,
            || is_late,
            |picture, _| picture,
        );
        if !is_late {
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
            ground: level.layers.ground(),
            tiles: None,
            decor: level.settings.looks.decor,
            layers: &Layer::PICTURE,
            theme: &theme,
        };
        let view = (Area::sized(Cell::default(), 32, 32), 40.0);
        let mut count = 0;
        chunks.update(&subject, view, Cell::default(), || false, |_, _| count += 1);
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
        .ground_mut()
        .set(Cell::new(0, 0), Some(&"planks".into()));
    let old = level.grown();
    level.layers.ground_mut().set(Cell::new(0, 0), None);
    level
        .layers
        .ground_mut()
        .set(Cell::new(2, 0), Some(&"carpet".into()));
    let theme = Theme::built_in(0);
    let window = |generated: &hedgerow_core::layout::Generated| {
        let subject = Subject {
            generated: Some((0, generated)),
            paint: &level.layers.paint,
            ground: level.layers.ground(),
            tiles: None,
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
    let (workers, jobs) = host();
    let mut latest = Latest::default();
    let want = |latest: &mut Latest<u32, u32>, key| {
        latest.want(&workers, key, |key, _| Some(10 * key));
    };
    want(&mut latest, 1);
    want(&mut latest, 2);
    assert_eq!(jobs.waiting(), 1, "one job runs at a time");

    jobs.run(0);
    want(&mut latest, 2);
    assert_eq!(latest.newest(), Some(&(1, 10)));
    assert_eq!(latest.get(&2), None);

    jobs.run(0);
    want(&mut latest, 2);
    assert_eq!(latest.get(&1), None);
    assert_eq!(latest.get(&2), Some(&20));
    assert_eq!(latest.progress(), None);
}

#[test]
fn delayed_work_begins_when_it_is_due_or_waited_for_and_never_if_it_is_cancelled() {
    let (workers, jobs) = host();
    let second = Duration::from_secs(1);
    let start = |delay| Some(workers.start_after(delay * second, move |_| Some(delay)));
    let [mut due, mut awaited, mut cancelled] = [1, 2, 3].map(start);
    jobs.run_slices();
    assert_eq!(jobs.waiting(), 3);

    jobs.pass(second);
    cancelled.as_ref().unwrap().cancel();
    jobs.run_slices();
    assert_eq!(Task::take(&mut due), Some(1));
    assert_eq!(Task::take(&mut awaited), None);
    assert!(Task::take(&mut cancelled).is_none() && cancelled.is_none());

    awaited.as_ref().unwrap().wait(Duration::ZERO);
    assert_eq!(Task::take(&mut awaited), Some(2));
}

#[test]
fn a_panic_ends_only_its_own_job_and_is_told_once() {
    let (workers, jobs) = host();
    let _doomed: Task<()> = workers.start(|_| panic!("out of {}", "hedges"));
    let mut other = Some(workers.start(|_| Some("done")));
    finish(jobs);
    assert_eq!(workers.take_panic().as_deref(), Some("out of hedges"));
    assert_eq!(workers.take_panic(), None);
    assert_eq!(Task::take(&mut other), Some("done"));
}

#[test]
fn small_work_that_proves_slow_is_left_to_a_worker() {
    let (workers, jobs) = host();
    let slow = move |_: &u32, job: &Job<&str>| {
        jobs.pass(Duration::from_secs(1));
        (!job.progress.is_cancelled()).then_some("done")
    };
    let mut latest = Latest::default();
    latest.want_soon(&workers, 1, true, slow);
    assert_eq!((latest.get(&1), jobs.waiting()), (None, 0));
    latest.want_soon(&workers, 1, true, slow);
    jobs.run(0);
    latest.collect();
    assert_eq!(latest.get(&1), Some(&"done"));
}

#[test]
fn a_paused_survey_goes_on_where_it_was_and_a_restarted_one_begins_anew() {
    let (workers, jobs) = host();
    let search = SeedSearch {
        level: LevelKey::on_any_seed(&sample("maze")),
        range: SeedRange::counted(7, 40 * rayon::current_num_threads() as u32),
        conditions: Vec::new(),
        only_failing: false,
        others: Default::default(),
        extras: Vec::new(),
    };
    let mut found = Latest::default();
    // The job is paused as it starts, so it does one slice.
    let tried_after_a_slice = |found: &mut Latest<SeedSearch, FoundSeeds>| {
        found.want_survey(&workers, Schedule::NOW, search.clone());
        found.pause();
        finish(jobs);
        found.collect();
        found.get(&search).unwrap().tried
    };
    let slice = tried_after_a_slice(&mut found);
    assert_eq!(tried_after_a_slice(&mut found), 2 * slice);
    found.restart();
    assert_eq!(tried_after_a_slice(&mut found), slice);

    found.want_survey(&workers, Schedule::NOW, search.clone());
    finish(jobs);
    found.collect();
    let rows = &found.get(&search).unwrap().rows;
    assert!(rows.iter().map(|row| row.seed).eq(search.range.seeds()));
}

#[test]
fn a_timeline_is_kept_only_while_it_is_wanted() {
    let mut live = Live::new(host().0, &sample("showcase"));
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
    let request = HeatRequest {
        level: LevelKey::on_any_seed(&level),
        seeds,
        heat: Heat::Floor,
    };
    let (workers, jobs) = host();
    let mut latest = Latest::default();
    latest.want_survey(&workers, Schedule::NOW, request.clone());
    finish(jobs);
    latest.collect();
    let map = latest.get(&request).unwrap();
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
    let mut live = Live::new(host().0, &level);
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
    let (workers, jobs) = host();
    let subject = (&blank(8, 8, ""), &Theme::built_in(0));
    let mut thumbnails = Thumbnails::default();
    thumbnails.want(&workers, subject, 64, &[1, 2], |_| ());
    jobs.run_slices();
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
