use proptest::prelude::*;

use super::edits::{cells, references, rooms};
use super::*;
use crate::analysis::Report;
use crate::chance::Stream;
use crate::grid::{Area, Cell};
use crate::level::{Level, MarkerKind, Paint, ShapeKind, Star};
use crate::testing::{blank, cases, flood, random_cell, random_door_kind, random_level, stream};

const TOOLS: [Tool; 10] = {
    use Tool::*;
    [
        Brush, Eraser, Line, Shape, Fill, Select, Wand, Room, Door, Marker,
    ]
};

fn random_gesture(desk: &mut Desk, bench: &mut Bench, draw: &mut Stream) {
    let size = bench.document.level().size();
    (desk.tool, desk.paint, desk.brush) = (
        *draw.pick(&TOOLS),
        *draw.pick(&Paint::ALL),
        draw.between(1, 3) as i32,
    );
    (desk.room_kind, desk.door_kind) = (*draw.pick(ShapeKind::ALL), random_door_kind(draw));
    desk.marker_kind = draw
        .pick(&MarkerKind::all("brass".into(), "chest".into()))
        .clone();
    let [erase, shift, ellipse, outline, left_right, in_room] =
        [5, 5, 2, 2, 5, 2].map(|odds| draw.below(odds) == 0);
    (desk.figure, desk.mirror.left_right, desk.marker_in_room) =
        (Figure { ellipse, outline }, left_right, in_room);
    let mut spot = || Spot::middle_of(random_cell(draw, size.area().grown(1).size()).moved(-1, -1));
    desk.press(
        bench,
        Press {
            spot: spot(),
            erase,
            shift,
            ..Press::default()
        },
    )
    .unwrap();
    (0..3).for_each(|_| desk.drag(bench, spot()).unwrap());
    if draw.below(8) == 0 {
        desk.cancel(bench.document);
    }
    desk.release(bench.document);
}

fn random_change(level: &mut Level, report: &Report, draw: &mut Stream, dice: &mut Dice) {
    let room = level.rooms.get(draw.below(level.rooms.len() + 1)).cloned();
    let corners = [(); 2].map(|()| random_cell(draw, level.size()));
    match (draw.below(11), room) {
        (0, _) => {
            (level.seed, level.looks.decor.seed, level.extra_links) =
                (dice.seed(0), dice.seed(0), draw.between(0, 4))
        }
        (1, _) => cells::reframe(
            level,
            level
                .size()
                .area()
                .grown(1)
                .union(Area::of(corners[0].moved(2, 2))),
            Paint::Blank,
        ),
        (2, _) => cells::reframe(
            level,
            Area::spanning(corners[0], corners[1]).grown(4),
            Paint::Wall,
        ),
        (3, _) => rooms::Scatter {
            count: 2,
            ..Default::default()
        }
        .add_to(level, level.size().area(), dice),
        (4, _) if level.rooms.len() < 30 => rooms::bake(level, report),
        (5, Some(room)) => rooms::put(level, rooms::duplicate(level, &room, dice)),
        (6, Some(room)) => rooms::frozen(&room, &report.generated)
            .into_iter()
            .for_each(|room| rooms::put(level, room)),
        (7, Some(_)) => level
            .rooms
            .shift(draw.below(level.rooms.len()), draw.below(level.rooms.len())),
        (8, Some(room)) => {
            references::change_ids(level, &[(room.id, dice.id("other"))].into_iter().collect())
        }
        (9, Some(room)) => level
            .checks
            .push(format!("cells({}) > 1", crate::store::quoted(&room.id))),
        _ => level.stars.push(Star {
            seed: level.stars.len() as u32,
            note: dice.id("note").to_string(),
        }),
    }
}

/// Makes one edit of any kind that the editor has.
pub fn random_edit(desk: &mut Desk, document: &mut Document, draw: &mut Stream) {
    let report = Report::of(document.level().grown());
    let bench = &mut Bench {
        document,
        generated: Some(&report.generated),
    };
    let (size, turn) = (
        report.level().size(),
        *draw.pick(&[Turn::LEFT_RIGHT, Turn::TOP_BOTTOM, Turn::CLOCKWISE]),
    );
    match draw.below(12) {
        0 | 1 => {
            bench
                .document
                .apply("Change", How::Commit, |level| {
                    random_change(level, &report, draw, &mut desk.dice)
                })
                .unwrap();
            desk.clear();
        }
        2 => desk.turn(bench, turn).unwrap(),
        3 if !desk.selection.is_empty() && report.level().rooms.len() < 60 => {
            let clip =
                Clip::from_text(&Clip::of(report.level(), &desk.selection).to_text()).unwrap();
            desk.begin_paste(bench, clip, Cell::default()).unwrap();
            desk.turn(bench, turn).unwrap();
            desk.press(
                bench,
                Press {
                    spot: Spot::middle_of(random_cell(draw, size)),
                    ..Press::default()
                },
            )
            .unwrap();
        }
        4 => bench
            .document
            .apply("Delete", How::Commit, |level| {
                cells::clear(level, &desk.selection)
            })
            .unwrap(),
        _ => random_gesture(desk, bench, draw),
    }
}

fn random_region(draw: &mut Stream) -> Region {
    let size = crate::grid::Size::new(12, 12);
    (0..4)
        .map(|_| Area::spanning(random_cell(draw, size), random_cell(draw, size)))
        .collect()
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn hundreds_of_edits_are_undone_and_redone_to_the_byte(seed: u32) {
        let (mut document, mut desk, draw) = (Document::new(random_level(seed)), Desk::new(Dice::keyed(1)), &mut stream(seed));
        let mut saves = vec![document.level().to_text()];
        for _ in 0..400 {
            let revision = document.revision();
            random_edit(&mut desk, &mut document, draw);
            saves.extend((document.revision() != revision).then(|| document.level().to_text()));
        }
        prop_assert!(saves.len() > 100);
        prop_assert_eq!(&saves[saves.len() - 1].parse::<Level>().unwrap(), document.level());
        for save in saves.iter().rev().skip(1) {
            document.undo();
            prop_assert_eq!(&document.level().to_text(), save);
        }
        prop_assert!(!document.is_unsaved() && document.undo_label().is_none());
        for save in &saves[1..] {
            document.redo();
            prop_assert_eq!(&document.level().to_text(), save);
        }
    }

    #[test]
    fn regions_are_sets_of_cells(seed: u32) {
        let [a, b] = [seed, !seed].map(|seed| random_region(&mut stream(seed)));
        for cell in a.bounds().union(b.bounds()).grown(1).cells() {
            prop_assert_eq!(a.with(&b).contains(cell), a.contains(cell) || b.contains(cell));
            prop_assert_eq!(a.without(&b).contains(cell), a.contains(cell) && !b.contains(cell));
        }
    }

    #[test]
    fn lines_and_outlines_can_be_walked(x in -30..30, y in -30..30, ellipse: bool) {
        let (from, to) = (Cell::new(0, 0), Cell::new(x, y));
        for region in [figures::stroke(from, to, 1), Figure { ellipse, outline: true }.region(Area::spanning(from, to), 1)] {
            let start = region.cells().next().unwrap();
            prop_assert_eq!(flood(start, |_, to| region.contains(to)).len(), region.cells().count());
        }
    }
}

#[test]
fn growing_the_map_moves_rooms_doors_and_flowers_along() {
    let rooms = r#"rooms: [(id: "a", at: (9, 9), shape: Cave(cells: 30)), (id: "b", at: (12, 9), shape: Cave(cells: 30))]"#;
    let old = blank(24, 20, &format!("flowers: 0.5, {rooms}"));
    let mut new = old.clone();
    cells::reframe(&mut new, old.size().area().grown(3), Paint::Blank);
    let picture = |level: &Level, corner| {
        let decorator = crate::tiling::Decorator::new(level.looks.decor, level.size());
        let window =
            crate::scene::Window::of(&level.generate(0), decorator, Area::sized(corner, 20, 16));
        crate::scene::Tiles::new(crate::theme::Theme::built_in(0)).render(
            &window,
            &crate::scene::Layer::PICTURE,
            4,
        )
    };
    assert!(picture(&old, Cell::new(1, 1)) == picture(&new, Cell::new(4, 4)));
}

#[test]
fn every_template_is_valid_at_any_size_and_can_be_won_at_a_usual_one() {
    for template in Template::ALL {
        for (width, height) in [(1, 1), (2, 7), (3, 3), (4, 4), (40, 28)] {
            let level = template.level(crate::grid::Size::new(width, height), &mut Dice::keyed(1));
            assert_eq!(level.to_text().parse::<Level>().unwrap(), level);
            assert!(
                width < 40
                    || template == Template::Empty
                    || Report::of(level.grown()).path.is_some()
            );
        }
    }
}
