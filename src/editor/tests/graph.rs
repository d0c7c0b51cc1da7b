//! The Graph view, and the forms of rooms and links.

use egui::{Pos2, vec2};

use super::rig::Rig;
use hedgerow_core::level::DoorKind;
use hedgerow_document::document::{LinkId, Picked};
use hedgerow_testing::blank;

const CHAIN: &str = r#"rooms: [(id: "a", name: "Gate", shape: Rect(width: 6, height: 5)),
    (id: "b", name: "Hall", shape: Rect(width: 7, height: 6)), (id: "c", name: "Crypt", shape: Round(radius: 3))],
    links: [(from: "a", to: "b"), (from: "b", to: "c")]"#;

fn graph_of(fields: &str) -> Rig {
    let mut rig = Rig::with(&blank(48, 40, fields));
    rig.keys("F6");
    rig
}

fn pairs(rig: &Rig) -> Vec<String> {
    rig.level()
        .graph
        .links
        .iter()
        .map(|link| format!("{}>{}", link.from.room().unwrap(), link.to))
        .collect()
}

fn node(rig: &Rig, name: &str) -> Pos2 {
    rig.widget(&format!("Node {name}"))
}

#[test]
fn a_graph_is_drawn_from_nothing_and_each_room_is_named_at_once() {
    let mut rig = graph_of("");
    let middle = rig.widget("Room graph");
    rig.double_click(middle);
    rig.type_line("Entrance");
    assert!(node(&rig, "Entrance").distance(middle) < 8.0);
    rig.drag_between(rig.widget("Link from Entrance"), middle + vec2(0.0, 120.0));
    rig.type_line("Hub");
    rig.keys("A");
    rig.type_line("Shop");
    rig.drag_between(node(&rig, "Shop"), node(&rig, "Entrance"));
    assert_eq!(pairs(&rig), ["entrance>hub", "hub>shop", "shop>entrance"]);
    assert_eq!(
        (rig.level().settings.seed, rig.layout().suite_count),
        (0, 1)
    );
}

#[test]
fn a_dragged_node_stays_and_moves_no_room() {
    let mut rig = graph_of(CHAIN);
    let before = rig.layout();
    let target = node(&rig, "Crypt") + vec2(96.0, 48.0);
    rig.drag_between(node(&rig, "Crypt"), target);
    assert!(node(&rig, "Crypt").distance(target) < 8.0);
    assert_eq!(rig.layout(), before);
    rig.press("Tidy");
    assert_eq!(rig.level().graph.rooms[2].graph_at, None);
}

#[test]
fn the_graph_and_the_map_pick_the_same_and_delete_removes_it() {
    let mut rig = graph_of(CHAIN);
    rig.press_at(node(&rig, "Hall").lerp(node(&rig, "Crypt"), 0.5));
    assert_eq!(
        rig.open().tools().picked,
        Picked::Link(LinkId::between("b", "c"))
    );
    rig.keys("Delete");
    assert_eq!(pairs(&rig), ["a>b"]);
    rig.click(rig.layout().room_bounds()[0].centre().into());
    assert_eq!(rig.open().tools().picked, Picked::Room("a".into()));
    rig.keys("Delete");
    assert!(!rig.shows("Node Gate") && rig.shows("also removed 1 link"));
}

#[test]
fn a_kept_wing_stays_while_the_rest_is_rolled() {
    let mut rig = graph_of(CHAIN);
    rig.drag_between(
        node(&rig, "Gate") - vec2(90.0, 40.0),
        node(&rig, "Hall") + vec2(90.0, 0.0),
    );
    let wing = |rig: &Rig| {
        (
            rig.layout().room_bounds()[..2].to_vec(),
            rig.layout().links()[0].cells.clone(),
        )
    };
    let before = wing(&rig);
    rig.keys("Ctrl+K");
    let mut crypts = Vec::new();
    for _ in 0..5 {
        rig.keys(".");
        assert_eq!(wing(&rig), before);
        crypts.push(rig.layout().room_bounds()[2]);
    }
    assert!(crypts.iter().any(|crypt| *crypt != crypts[0]));
    rig.keys("Ctrl+Shift+K");
    assert!(rig.level().graph.rooms.iter().all(|room| room.at.is_none()));
}

#[test]
fn selected_rooms_are_made_optional_together() {
    let mut rig = graph_of(CHAIN);
    rig.drag_between(
        node(&rig, "Crypt") + vec2(90.0, 40.0),
        node(&rig, "Hall") - vec2(90.0, 0.0),
    );
    assert!(rig.shows("2 rooms selected"));
    rig.press("Only on some seeds");
    let level = rig.level();
    let are_optional = level.graph.rooms.iter().map(|room| room.chance.is_some());
    assert_eq!(Vec::from_iter(are_optional), [false, true, true]);
}

#[test]
fn the_forms_set_a_link_and_what_format_2_adds_to_a_room() {
    let mut rig = graph_of(CHAIN);
    rig.press("Hall to Crypt");
    rig.choose("Link's door", "Locked");
    rig.type_line("skull");
    rig.choose("Link's width", "2 cells");
    rig.press("As short as fits");
    let link = rig.level().graph.links[1].clone();
    assert_eq!(
        (link.door, link.width, link.length),
        (
            Some(DoorKind::Locked("skull".into())),
            Some(2),
            Some((4, 12))
        )
    );

    rig.press("Node Hall");
    rig.enter("Tags", "fight, big");
    rig.choose("Room's ground", "Planks");
    rig.press("Only on some seeds");
    let room = rig.level().graph.rooms[1].clone();
    assert_eq!(
        (room.tags.join("+"), room.ground),
        ("fight+big".to_owned(), Some("planks".into()))
    );
    assert!(room.chance.is_some());
}

#[test]
fn a_broken_link_says_why_and_its_problem_picks_it() {
    let mut rig = Rig::with(&blank(12, 9, CHAIN));
    rig.press("Problems");
    let why = rig.open().live().fresh().unwrap().why_broken(1).unwrap()[1..].to_owned();
    rig.press(&why);
    assert_eq!(
        rig.open().tools().picked,
        Picked::Link(LinkId::between("b", "c"))
    );
    assert!(rig.shows("This link"));
}

#[test]
fn new_rooms_are_what_the_list_over_the_graph_says() {
    let mut rig = graph_of(&format!(r#"uses: ["dungeon"], {CHAIN}"#));
    rig.choose("Shape of new rooms", "Any boss (3)");
    rig.keys("A");
    rig.type_line("Lair");
    let shape = rig.level().room("lair").unwrap().shape.clone();
    assert_eq!(shape.prefab_name(), Some(&"boss".into()));
}

#[test]
fn several_rooms_are_given_one_prefab_together() {
    let mut rig = graph_of(&format!(r#"uses: ["dungeon"], {CHAIN}"#));
    rig.drag_between(node(&rig, "Hall") - vec2(90.0, 10.0), node(&rig, "Crypt"));
    rig.choose("Their shape", "Any boss (3)");
    let level = rig.level();
    let names = level
        .graph
        .rooms
        .iter()
        .map(|room| room.shape.prefab_name());
    let names: Vec<_> = names.map(|name| name.map(|name| &**name)).collect();
    assert_eq!(names, [None, Some("boss"), Some("boss")]);
}
