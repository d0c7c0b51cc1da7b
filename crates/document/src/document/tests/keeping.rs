//! What an edit must keep, and how it tells what it could not.

use super::rig::{Rig, cells_of, region};
use crate::document::edits::frame::Reframe;
use crate::document::edits::{references, rooms};
use crate::document::{Dice, MapPoint, Template, Tool, losses};
use hedgerow_art::scene::{Layer, Tiles, Window};
use hedgerow_art::theme::Theme;
use hedgerow_art::tiling::Decorator;
use hedgerow_core::analysis::Report;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::level::{DoorKind, Level, Paint, ShapeKind};
use hedgerow_testing::blank;

fn hall_and_vault() -> Level {
    blank(
        30,
        12,
        r#"rooms: [(id: "hall", at: (1, 1), shape: Rect(width: 5, height: 9)),
            (id: "vault", name: "Vault", at: (6, 1), shape: Rect(width: 5, height: 9))],
        doors: [(place: Between("hall", "vault"), kind: Locked("iron"))],
        markers: [(kind: Exit, place: In("vault")), (kind: Rat, place: In("vault"))],
        checks: ["cells(Vault) > 9", "touching(hall, vault) == 1", "warnings == 0"]"#,
    )
}

#[test]
fn a_paste_brings_back_all_that_the_cut_took() {
    let mut rig = Rig::new(hall_and_vault(), Tool::Select);
    let text = rig.cut(&region((6, 1), (10, 9)));
    assert_eq!(
        losses(&hall_and_vault(), rig.level()).unwrap(),
        "That also removed 2 checks (cells(Vault) > 9 and \
         touching(hall, vault) == 1), the exit, 1 marker and 1 door setting."
    );
    rig.paste(&text, (8, 5));
    let mut expected = hall_and_vault();
    expected.checks.shift(2, 0);
    assert_eq!(rig.level().to_text(), expected.to_text());
}

#[test]
fn a_copy_brings_nothing_twice_and_nothing_of_rooms_that_are_not_there() {
    let mut rig = Rig::new(hall_and_vault(), Tool::Select);
    let text = rig.copy(&region((6, 1), (10, 9)));
    rig.paste(&text, (20, 5));
    assert_eq!(&**rig.room("vault_1").label(), "Vault 1");
    assert_eq!((rig.checks().len(), rig.level().graph.doors.len()), (3, 1));

    let mut other = Rig::new(blank(12, 12, ""), Tool::Select);
    other.paste(&text, (5, 5));
    assert_eq!(other.checks(), ["cells(Vault) > 9"]);
    assert_eq!(
        (
            other.level().graph.rooms.len(),
            other.level().graph.doors.len()
        ),
        (1, 0)
    );
}

#[test]
fn only_what_was_not_pointed_at_is_told() {
    let before = hall_and_vault();
    let mut after = before.clone();
    after.graph.markers.remove(0);
    assert_eq!(losses(&before, &after), None);
    let mut after = before.clone();
    references::remove_rooms(&mut after, |room| &*room.id == "hall");
    assert_eq!(
        losses(&before, &after).unwrap(),
        "That also removed 1 check (touching(hall, vault) == 1) and 1 door setting."
    );
}

#[test]
fn a_check_keeps_its_room_when_another_takes_its_name_as_id() {
    let mut rig = Rig::new(hall_and_vault(), Tool::Room);
    let ids = [("hall".into(), "Vault".into())].into_iter().collect();
    rig.edit(|level| references::change_ids(level, &ids));
    assert_eq!(
        rig.checks()[..2],
        ["cells(vault) > 9", "touching(Vault, vault) == 1"]
    );

    let mut rig = Rig::new(hall_and_vault(), Tool::Select);
    let namesake = r#"rooms: [(id: "Vault", at: (0, 0), shape: Cave(cells: 2))]"#;
    rig.paste(&blank(2, 2, namesake).to_text(), (20, 5));
    assert_eq!(rig.checks()[0], "cells(vault) > 9");
}

#[test]
fn new_rooms_have_ids_that_can_be_read() {
    let mut rig = Rig::new(blank(40, 20, ""), Tool::Room);
    rig.drag(&[(8, 8)]);
    rig.drag(&[(30, 8)]);
    rig.edit(|level| rooms::put(level, rooms::duplicate(level, &level.graph.rooms[0])));
    let ids: Vec<&str> = rig
        .level()
        .graph
        .rooms
        .iter()
        .map(|room| &*room.id)
        .collect();
    assert_eq!(ids, ["cave_1", "cave_2", "cave_3"]);
}

#[test]
fn floating_rooms_make_way_for_one_that_is_dropped_or_pasted() {
    let caves = Template::Caves.level(Size::new(40, 28), &mut Dice::keyed(1));
    let big = r#"rooms: [(id: "big", at: (0, 0), shape: Rect(width: 19, height: 11))]"#;
    let mut rig = Rig::new(caves.clone(), Tool::Select);
    rig.paste(&blank(19, 11, big).to_text(), (20, 14));
    assert!(rig.cells("big").len() >= 209);

    let mut rig = Rig::new(caves, Tool::Room);
    rig.edit(|level| {
        let room = rooms::new_room(level, ShapeKind::Round.new_shape(), Some(Cell::new(20, 14)));
        rooms::put(level, room);
    });
    assert!(rig.cells("round_1").len() >= 37);
}

#[test]
fn floating_rooms_stay_when_the_map_is_resized() {
    let mut still_floating = 0;
    for template in [Template::Caves, Template::Roguelike] {
        for seed in 0..10 {
            let old = template.level(Size::new(40, 28), &mut Dice::keyed(1));
            let old = old.with_seed(seed);
            let mut new = old.clone();
            let reframe = Reframe {
                area: Area::sized(Cell::new(-7, -3), 60, 40),
                new_cells: Paint::Blank,
                moves_border: true,
                holds_floating_rooms: true,
            };
            reframe.apply(&mut new);
            let before = old.grown();
            let after = new.grown();
            for (index, room) in new.indexed_rooms() {
                if let Some(origin) = before.built(index).origin {
                    assert_eq!(after.built(index).origin, Some(origin.moved(7, 3)));
                }
                still_floating += usize::from(room.at.is_none());
            }
            let some_are_fixed = new.graph.rooms.iter().any(|room| room.at.is_some());
            assert_eq!(losses(&old, &new).is_some(), some_are_fixed);
        }
    }
    assert!(still_floating > 60, "{still_floating}");
}

#[test]
fn growing_the_map_moves_rooms_doors_and_flowers_along() {
    let old = blank(
        24,
        20,
        r#"flowers: 0.5, rooms: [(id: "a", at: (9, 9), shape: Cave(cells: 30)),
            (id: "b", at: (12, 9), shape: Cave(cells: 30))]"#,
    );
    let mut new = old.clone();
    Reframe::to(old.size().area().grown(3)).apply(&mut new);
    let picture = |level: &Level, corner| {
        let decorator = Decorator::new(level.settings.looks.decor, level.size());
        let window = Window::of(
            &level.generate(0),
            decorator,
            Area::sized(corner, 20, 16),
            &Theme::built_in(0),
        );
        Tiles::new(Theme::built_in(0)).render(&window, &Layer::PICTURE, 4)
    };
    assert!(picture(&old, Cell::new(1, 1)) == picture(&new, Cell::new(4, 4)));
    assert_eq!(
        cells_of(&new.grown(), "a").len(),
        cells_of(&old.grown(), "a").len()
    );
}

#[test]
fn a_new_door_is_no_way_round_a_lock() {
    let mut gated = hall_and_vault();
    gated.graph.doors.remove(0);
    gated.graph.rooms.edit(1).gate = Some(DoorKind::Locked("iron".into()));
    for level in [gated, hall_and_vault()] {
        let mut rig = Rig::new(level, Tool::Door);
        let taken = rig.level().generate(0).doors()[0].cells()[0].y;
        let y = if taken < 5 { 8.5 } else { 2.5 };
        rig.press(MapPoint { x: 6.0, y });
        let report = Report::of(rig.level().grown());
        let kinds: Vec<_> = report
            .layout()
            .doors()
            .iter()
            .map(|door| door.kind())
            .collect();
        assert_eq!(kinds, [&DoorKind::Locked("iron".into()); 2]);
    }
}
