//! Selections, the clipboard and resizing, and what goes along with the cells.

use egui::{Modifiers, PointerButton::*};

use super::rig::Rig;
use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::level::{DoorPlace, MarkerPlace};
use hedgerow_testing::level;

fn furnished() -> Rig {
    let fields = r#"rooms: [(id: "a", at: (0, 0), shape: Painted(rows: ["x"])), (id: "b", at: (1, 0), shape: Cave(cells: 1))],
        doors: [(place: At((0, 0), (1, 0)), kind: Secret)], markers: [(kind: Rat, place: At(0, 0))]"#;
    let mut rig = Rig::with(&level(
        &["..#_____", "=_______", "________", "________", "________"],
        fields,
    ));
    rig.keys("R");
    rig.drag(&[(0, 0), (2, 1)]);
    rig
}

fn places(rig: &Rig) -> (Vec<(i32, i32)>, DoorPlace, MarkerPlace) {
    let level = rig.level();
    let origins = level
        .graph
        .rooms
        .iter()
        .map(|room| room.at.unwrap().into())
        .collect();
    (
        origins,
        level.graph.doors.iter().next_back().unwrap().place.clone(),
        level
            .graph
            .markers
            .iter()
            .next_back()
            .unwrap()
            .place
            .clone(),
    )
}

fn pin(a: (i32, i32), b: (i32, i32)) -> DoorPlace {
    DoorPlace::At(a.into(), b.into())
}

#[test]
fn a_moved_selection_carries_rooms_pins_and_markers() {
    let mut rig = furnished();
    rig.drag(&[(1, 1), (3, 1), (4, 2)]);
    rig.keys("Right");
    assert_eq!(rig.paint(8, 3), ["________", "____..#_", "____=___"]);
    assert_eq!(
        places(&rig),
        (
            vec![(4, 1), (5, 1)],
            pin((4, 1), (5, 1)),
            MarkerPlace::At(4, 1)
        )
    );
}

#[test]
fn flips_and_turns_carry_them_too() {
    let mut rig = furnished();
    rig.keys("X Y");
    assert_eq!(rig.paint(3, 2), ["__=", "#.."]);
    assert_eq!(
        places(&rig),
        (
            vec![(2, 1), (1, 1)],
            pin((1, 1), (2, 1)),
            MarkerPlace::At(2, 1)
        )
    );
    rig.keys("Z");
    assert_eq!(rig.paint(3, 3), ["#__", ".__", ".=_"]);
    rig.keys("Z");
    assert_eq!(rig.level(), rig.on_disk("level.ron"));
}

#[test]
fn a_copy_is_text_that_another_editor_can_paste_and_turn() {
    let mut source = furnished();
    let mut target = Rig::blank("");
    source.keys("Ctrl+X");
    assert!(source.level().graph.rooms.is_empty() && source.paint(3, 1) == ["___"]);
    target.clipboard = source.clipboard;
    for x in [1, 5] {
        target.hover((x, 1));
        target.paste();
        target.keys("X");
        target.click((x, 1));
    }
    assert_eq!(target.paint(7, 2), ["#.._#..", "__=___="]);
    assert_eq!(
        places(&target),
        (
            vec![(2, 0), (1, 0), (6, 0), (5, 0)],
            pin((5, 0), (6, 0)),
            MarkerPlace::At(6, 0)
        )
    );
}

#[test]
fn a_picked_room_is_cut_and_pasted_with_all_that_names_it() {
    let mut rig = Rig::blank(
        r#"rooms: [(id: "vault", within: (3, 3, 1, 1), shape: Cave(cells: 9))],
        markers: [(kind: Exit, place: In("vault")), (kind: Rat, place: At(10, 7))],
        checks: ["cells(vault) == 9"]"#,
    );
    rig.keys("O");
    rig.click((3, 3));
    rig.keys("Ctrl+X");
    assert!(rig.level().graph.rooms.is_empty() && rig.level().checks.is_empty());
    rig.hover((12, 8));
    rig.paste();
    rig.click((12, 8));
    let level = rig.level();
    assert_eq!(
        level.graph.rooms.iter().next().unwrap().at,
        Some(Cell::new(12, 8))
    );
    assert_eq!((level.graph.markers.len(), level.checks.len()), (2, 1));
}

#[test]
fn a_paste_of_other_text_is_refused_in_words() {
    let mut rig = Rig::blank("");
    rig.clipboard = "Dear reader".to_owned();
    rig.paste();
    assert!(rig.shows("The clipboard holds no cells") && !rig.open().document().is_unsaved());
}

#[test]
fn the_wand_selects_what_is_alike_and_shift_and_the_right_button_combine() {
    let mut rig = Rig::with(&level(&["..#..", "###==", "....."], ""));
    rig.keys("W");
    rig.click((0, 1));
    rig.drag_with(&[(3, 1)], Primary, Modifiers::SHIFT);
    rig.keys("R");
    rig.right_click((2, 0));
    rig.keys("Delete");
    assert_eq!(rig.paint(5, 3), ["..#..", "_____", "....."]);
}

#[test]
fn a_border_wall_moves_with_the_edge() {
    let mut rig = Rig::with(&level(&["###", "#.#", "###"], ""));
    rig.command("Resize");
    rig.enter("Add at the right", "2");
    assert_eq!(rig.paint(5, 3), ["#####", "#.__#", "#####"]);
}

#[test]
fn resize_adds_on_any_side_and_crop_takes_it_back() {
    let mut rig = furnished();
    let before = rig.level();
    rig.command("Resize");
    rig.press("Add at the left");
    rig.keys("Ctrl+A");
    rig.send([egui::Event::Text("2".into())]);
    rig.keys("Tab");
    rig.enter("Add at the top", "1");
    let level = rig.level();
    assert_eq!(
        (
            level.size(),
            level.graph.rooms[0].at,
            level.settings.looks.decor.offset
        ),
        (Size::new(10, 6), Some(Cell::new(2, 1)), (-2, -1))
    );
    rig.drag(&[(2, 1), (9, 5)]);
    rig.press("Crop map");
    assert_eq!(rig.level(), before);
}
