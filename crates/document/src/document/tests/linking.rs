//! Links: their tool, and how every other edit carries them.

use proptest::prelude::*;

use super::rig::{Rig, region, spot};
use crate::document::diagram::Diagram;
use crate::document::edits::{links, references, rooms};
use crate::document::graph_places::NODE_SIZE;
use crate::document::{LinkId, Picked, Tool, Turn, losses};
use hedgerow_core::analysis::Kept;
use hedgerow_core::level::{DoorKind, Level, RoomIndex};
use hedgerow_testing::{blank, cases, random_linked_level};

const FIXED: &str = r#"rooms: [(id: "a", at: (2, 2), shape: Rect(width: 5, height: 5)),
    (id: "b", at: (12, 2), shape: Rect(width: 5, height: 5))]"#;
const CHAIN: &str = r#"rooms: [(id: "a", shape: Rect(width: 5, height: 5)),
    (id: "b", shape: Rect(width: 5, height: 5), chance: 1.0), (id: "c", shape: Rect(width: 5, height: 5))],
    links: [(from: "a", to: "b"), (from: "b", to: "c", door: Shortcut)]"#;

fn pairs(level: &Level) -> Vec<String> {
    level
        .graph
        .links
        .iter()
        .map(|link| format!("{}>{}", link.from.room().unwrap(), link.to))
        .collect()
}

#[test]
fn a_drag_links_two_rooms_or_adds_one_and_is_one_step() {
    let mut rig = Rig::new(blank(40, 30, FIXED), Tool::Link);
    rig.drag(&[(4, 4), (9, 20), (14, 4)]);
    assert_eq!(pairs(rig.level()), ["a>b"]);
    assert_eq!(rig.level().graph.rooms.len(), 2);
    rig.drag(&[(14, 4), (24, 18)]);
    assert_eq!(pairs(rig.level()), ["a>b", "b>rect_1"]);
    assert!(rig.cells("rect_1").contains(&(24, 18).into()));
    rig.document.undo();
    rig.document.undo();
    assert!(!rig.document.is_unsaved());
}

#[test]
fn floating_rooms_hold_still_until_the_link_is_let_go() {
    let mut rig = Rig::new(blank(40, 30, CHAIN), Tool::Link);
    let [from, to] = ["a", "c"].map(|id| rig.cells(id)[12].into());
    rig.press(spot(from));
    rig.move_to(spot(to));
    assert_eq!(rig.level().graph.links.len(), 2);
    rig.release();
    assert_eq!(pairs(rig.level()), ["a>b", "b>c", "a>c"]);
    assert_eq!(rig.tools.picked, Picked::Link(LinkId::between("a", "c")));
}

#[test]
fn a_link_takes_over_the_door_that_was_set_between_its_rooms() {
    let fields = format!(r#"{FIXED}, doors: [(place: Between("b", "a"), kind: Secret)]"#);
    let mut rig = Rig::new(blank(40, 30, &fields), Tool::Link);
    rig.drag(&[(4, 4), (14, 4)]);
    assert!(rig.level().graph.doors.is_empty());
    assert_eq!(rig.level().graph.links[0].door, Some(DoorKind::Secret));
}

#[test]
fn dragging_a_floating_room_fixes_it_and_the_others_make_way() {
    let mut rig = Rig::new(blank(40, 30, CHAIN), Tool::Room);
    let grip = rig.cells("a")[0];
    rig.press(spot(grip.into()));
    rig.move_to(spot((3, 3)));
    assert_eq!(rig.cells("a")[0], (3, 3).into());
    assert_eq!(rig.level().grown().layout.suite_count, 1);
    rig.release();
    assert!(rig.room("b").at.is_none());
}

#[test]
fn a_room_goes_with_its_links_and_the_loss_is_told() {
    let before = blank(40, 30, CHAIN);
    let mut after = before.clone();
    references::remove_rooms(&mut after, |room| &*room.id == "a");
    after.validate().unwrap();
    assert_eq!(pairs(&after), ["b>c"]);
    let told = losses(&before, &after).unwrap();
    assert!(
        told.contains("1 link") && told.contains("on every seed"),
        "{told}"
    );
}

#[test]
fn links_follow_a_new_id() {
    let mut level = blank(40, 30, CHAIN);
    assert_eq!(
        &*rooms::christen(&mut level, &"b".into(), "Great hall".into()),
        "great_hall"
    );
    assert_eq!(pairs(&level), ["a>great_hall", "great_hall>c"]);
}

#[test]
fn a_link_to_an_optional_room_that_is_entered_runs_the_other_way() {
    let mut level = blank(
        40,
        30,
        &CHAIN.replace(r#", (from: "b", to: "c", door: Shortcut)"#, ""),
    );
    links::add(&mut level, ["c".into(), "b".into()]);
    level.validate().unwrap();
    assert_eq!(pairs(&level), ["a>b", "b>c"]);
}

fn kept_pair() -> Rig {
    let mut rig = Rig::new(
        blank(
            40,
            30,
            &format!(r#"{FIXED}, links: [(from: "a", to: "b")]"#),
        ),
        Tool::Select,
    );
    let kept = Kept::of(&rig.level().grown(), &[0, 1].map(RoomIndex::new));
    rig.edit(|level| kept.write_to(level));
    rig
}

#[test]
fn a_kept_corridor_moves_and_turns_with_both_rooms_and_is_freed_by_one() {
    let mut rig = kept_pair();
    let cells = |rig: &Rig| rig.level().graph.links[0].cells.clone();
    let length = cells(&rig).unwrap().len();
    rig.tools.selection = region((1, 1), (17, 7));
    rig.work(|tools, context| tools.shift_selection(context, (5, 10), Turn::CLOCKWISE));
    assert_eq!(
        rig.level().grown().layout.links()[0].kept_cells(),
        cells(&rig).unwrap()
    );
    assert_eq!(cells(&rig).unwrap().len(), length);

    let mut rig = kept_pair();
    rig.tools.selection = region((1, 1), (7, 7));
    rig.work(|tools, context| tools.shift_selection(context, (0, 4), Turn::default()));
    assert_eq!(cells(&rig), None);
}

#[test]
fn a_cut_room_gets_its_links_back_and_a_copied_pair_its_own() {
    let mut rig = kept_pair();
    let both = rig.copy(&region((1, 1), (17, 7)));
    let one = rig.cut(&region((1, 1), (7, 7)));
    assert!(rig.level().graph.links.is_empty());
    rig.paste(&one, (30, 5));
    rig.paste(&both, (12, 20));
    assert_eq!(pairs(rig.level()), ["a>b", "a_1>b_1"]);
    assert!(rig.level().graph.links[1].cells.is_some());
}

proptest! {
    #![proptest_config(cases(32))]

    #[test]
    fn nodes_never_overlap_and_a_dragged_one_stays(seed: u32) {
        let mut level = random_linked_level(seed);
        level.graph.rooms.edit(0).graph_at = Some((130, 88));
        let places = Diagram::of_plan(&level.graph, &hedgerow_core::level::Kit::of(&level), None).places;
        prop_assert_eq!(places[0], (130, 88));
        for (index, a) in places.iter().enumerate() {
            for b in &places[..index] {
                prop_assert!((a.0 - b.0).abs() >= NODE_SIZE.0 || (a.1 - b.1).abs() >= NODE_SIZE.1);
            }
        }
    }
}
