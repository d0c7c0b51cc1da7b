use std::sync::mpsc;
use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::analysis::{Heat, SeedRange};
use crate::document::tests::random_edit;
use crate::document::{Desk, Dice, Document};
use crate::grid::{Area, Cell};
use crate::scene::{Layer, Tiles};
use crate::testing::{cases, random_cell, random_level, stream};
use crate::theme::{Picture, Theme};

fn crew() -> Crew {
    Crew::new(|| {})
}

fn until(mut is_done: impl FnMut() -> bool) {
    let is_ever_done =
        (0..60_000).any(|_| is_done() || (std::thread::sleep(Duration::from_millis(1)), false).1);
    assert!(is_ever_done);
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn what_is_cached_equals_a_fresh_run_after_any_edits(seed: u32) {
        let (mut document, mut desk, draw) = (Document::new(random_level(seed)), Desk::new(Dice::keyed(1)), &mut stream(seed));
        let (mut live, mut chunks) = (Live::new(crew(), document.level()), Chunks::<Picture>::default());
        let (mut theme, mut cell_px) = (Theme::built_in(0), 10.0);
        for _ in 0..60 {
            match draw.below(12) {
                0 => document.undo(),
                1 => theme = Theme::built_in(draw.below(2)),
                2 => cell_px = *draw.pick(&[0.4, 2.0, 10.0, 20.0]),
                _ => random_edit(&mut desk, &mut document, draw),
            }
            desk.selection = desk.selection.within(document.level().size().area());
            let level = document.level();
            // Some frames show new paint over an old layout, and some have no time to draw it all.
            let is_lagging = draw.below(3) == 0;
            if !is_lagging {
                until(|| (live.follow(level), live.fresh().is_some()).1);
                prop_assert_eq!(live.fresh().unwrap().report.layout().clone(), level.generate(level.seed));
            }
            let derived = live.derived().filter(|derived| derived.report.level().size() == level.size());
            let generated = derived.as_ref().map(|derived| (derived.serial, &derived.report.generated));
            let layers = &[Layer::Background, Layer::Caves, Layer::Doors, Layer::Hints];
            let subject = Subject { generated, paint: &level.paint, decor: level.looks.decor, layers, theme: &theme };
            let view = (Area::of(random_cell(draw, level.size())).grown(12), cell_px);
            if draw.below(4) == 0 {
                chunks.update(&subject, view, Cell::default(), Some(std::time::Instant::now()), |picture, _| picture);
                continue;
            }
            for chunk in chunks.update(&subject, view, Cell::default(), None, |picture, _| picture) {
                let fresh = chunk.detail.render(&subject.window(chunk.area), layers, &mut Tiles::new(theme.clone()));
                prop_assert!(chunk.texture == fresh);
            }
        }
    }
}

#[test]
fn a_dab_redraws_only_the_chunks_that_it_touches() {
    let (mut level, theme, mut chunks) = (
        crate::testing::blank(64, 64, ""),
        Theme::built_in(0),
        Chunks::default(),
    );
    let mut drawn = |level: &crate::Level, serial| {
        let (generated, mut count) = (level.grown(), 0);
        let subject = Subject {
            generated: Some((serial, &generated)),
            paint: &level.paint,
            decor: level.looks.decor,
            layers: &Layer::PICTURE,
            theme: &theme,
        };
        chunks.update(
            &subject,
            (Area::sized(Cell::default(), 32, 32), 40.0),
            Cell::default(),
            None,
            |_, _| count += 1,
        );
        count
    };
    assert_eq!(drawn(&level, 1), 16);
    level
        .paint
        .set(Cell::new(12, 12), crate::level::Paint::Floor);
    assert_eq!([drawn(&level, 2), drawn(&level, 2)], [1, 0]);
}

#[test]
fn a_late_result_is_never_taken_for_a_fresh_one() {
    let (crew, mut latest, (release, gate)) = (crew(), Latest::default(), mpsc::channel());
    latest.want(&crew, 1, move |_, _| gate.recv().map(|()| "old").ok());
    latest.want(&crew, 2, |_, _| Some("new"));
    release.send(()).unwrap();
    until(|| {
        latest.want(&crew, 2, |_, _| Some("new"));
        latest.get(&2).is_some()
    });
    assert_eq!((latest.get(&1), latest.get(&2)), (None, Some(&"new")));
}

#[test]
fn a_heat_map_counts_what_each_seed_gives() {
    let level = crate::testing::sample("showcase");
    let map = HeatMap::run(
        &level,
        SeedRange::counted(5, 30),
        Heat::Floor,
        &Job::new(&crew()),
    )
    .unwrap();
    let layouts: Vec<_> = (5..35).map(|seed| level.generate(seed)).collect();
    for cell in level.size().area().cells() {
        assert_eq!(
            map.counts.get(cell) as usize,
            layouts
                .iter()
                .filter(|layout| layout.is_walkable(cell))
                .count()
        );
    }
}
