//! Making a pattern, drawing it in its tab, and finding it in the kit.

use egui::vec2;

use super::plans::{CHAIN, graph_of, links};
use super::rig::Rig;
use hedgerow_core::level::{Level, MarkerPlace, Pattern};

const WING: &str = r#"patterns: [(id: "wing", tags: ["side"], entry: "porch", exit: "den",
        rooms: [(id: "porch", shape: Rect(width: 5, height: 5)), (id: "den", shape: Rect(width: 5, height: 5), row: (1, 3))],
        links: [(from: "porch", to: "den")])],
    rooms: [(id: "a", name: "Gate", shape: Rect(width: 6, height: 5)), (id: "b", name: "Side", shape: Pattern("wing"))],
    links: [(from: "a", to: "b")]"#;

fn owner(rig: &Rig) -> Level {
    rig.editor().workspace.owner().level().clone()
}

fn pattern(rig: &Rig) -> Pattern {
    owner(rig).definitions.patterns[0].clone()
}

fn in_the_wing() -> Rig {
    let mut rig = graph_of(WING);
    rig.press("Node Side");
    rig.press("Open its pattern");
    assert_eq!(rig.tabs(), ["level.ron", "Pattern wing"]);
    rig
}

fn select(rig: &mut Rig, first: &str, last: &str) {
    rig.drag_between(rig.widget(first) - vec2(90.0, 10.0), rig.widget(last));
}

#[test]
fn selected_nodes_become_a_pattern_with_what_is_in_them() {
    let chain = CHAIN.replace(r#"to: "b")"#, r#"to: "b", door: Locked("red"))"#);
    // The crypt is on no floor that is shown, so only its node can say that it is selected.
    let chain = chain.replace(r#""Crypt","#, r#""Crypt", depths: (2, 3),"#);
    let markers = r#"markers: [(kind: Rat, place: In("c")), (kind: Key("red"), place: In("b"))]"#;
    let mut rig = graph_of(&format!(
        r#"{chain}, {markers}, checks: ["must_pass(Hall) >= 0"]"#
    ));
    let before = rig.level();
    select(&mut rig, "Node Hall", "Node Crypt");
    rig.keys("Ctrl+G");
    rig.type_line("wing");
    assert_eq!(rig.tabs(), ["level.ron", "Pattern wing"]);

    let (level, made) = (owner(&rig), pattern(&rig));
    assert_eq!(
        links(&level),
        [r#"(from: "a", to: "part_1", door: Locked("red"))"#]
    );
    assert_eq!(
        level.room("part_1").unwrap().shape.pattern_name(),
        Some(&"wing".into())
    );
    assert_eq!(
        (&*made.entry, made.rooms.len(), made.links.len()),
        ("b", 2, 1)
    );
    assert_eq!(made.markers[0].place, MarkerPlace::In("c".into()));
    // The key opens a lock outside, and so stays the level's.
    assert_eq!(
        level.graph.markers[0].place.to_string(),
        r#"Any(named: ["b"])"#
    );
    assert_eq!(level.checks[0], "must_pass(b) >= 0");

    rig.keys("Ctrl+Tab Ctrl+Z Ctrl+Z");
    assert_eq!((rig.level(), rig.tabs().len()), (before, 1));
}

#[test]
fn rooms_with_two_ways_in_make_no_pattern() {
    let mut rig = graph_of(&CHAIN.replace(r#"(from: "b", to: "c")"#, r#"(from: "a", to: "c")"#));
    let before = rig.level();
    select(&mut rig, "Node Hall", "Node Crypt");
    rig.press("Make pattern");
    assert!(rig.shows(r#"Links come in at "Hall" and "Crypt", and a pattern has one entry"#));
    assert_eq!(rig.level(), before);
}

#[test]
fn a_pattern_is_drawn_from_nothing_and_its_ends_follow_their_rooms() {
    let mut rig = graph_of("");
    rig.command("New pattern");
    rig.type_line("fork");
    rig.enter("Tags", "cycle");
    rig.enter("Weight", "2.5");
    rig.press("Draw it only once");
    rig.press("Node Entry");
    rig.keys("A");
    rig.type_line("Way");
    rig.command("Leave the pattern here");
    rig.press("More");
    rig.enter("Room id", "path");
    let head =
        r#"(id: "fork", tags: ["cycle"], weight: 2.5, once: true, entry: "entry", exit: "path","#;
    assert!(
        pattern(&rig).to_string().starts_with(head),
        "{}",
        pattern(&rig)
    );

    let whole = pattern(&rig);
    rig.press("Node Entry");
    rig.keys("Delete");
    assert_eq!(&*pattern(&rig).entry, "path");
    rig.press("Node Way");
    rig.keys("Delete");
    assert!(rig.shows("A pattern needs a room"));
    rig.keys("Ctrl+Z");
    assert_eq!(pattern(&rig), whole);
}

#[test]
fn the_strip_shows_what_seeds_make_of_a_pattern_and_choosing_one_changes_no_level() {
    let mut rig = in_the_wing();
    let before = owner(&rig);
    let mut sizes = Vec::new();
    for seed in 1..4 {
        rig.press(&format!("Seed {seed}: "));
        let rooms = rig.layout().listed_count();
        assert!(
            rig.level().settings.seed == seed && rig.shows(&format!("Seed {seed}: {rooms} rooms"))
        );
        sizes.push(rooms);
    }
    assert!(sizes.iter().any(|&rooms| rooms != sizes[0]));
    assert_eq!(owner(&rig), before);
}

#[test]
fn a_patterns_tab_follows_undo_in_its_level_and_saves_that() {
    let mut rig = in_the_wing();
    rig.choose("Pattern's entry", "den");
    rig.keys("Ctrl+S");
    rig.until_idle();
    assert_eq!(
        &*rig.on_disk("level.ron").definitions.patterns[0].entry,
        "den"
    );
    rig.keys("Ctrl+Tab Ctrl+Z Ctrl+Tab");
    assert_eq!(&*rig.open().drafted_pattern().unwrap().entry, "porch");
}

#[test]
fn what_the_level_cannot_take_is_taken_back_in_the_tab() {
    let mut rig = graph_of(&WING.replace(r#"Pattern("wing")"#, r#"Pattern("side")"#));
    rig.press("Node Side");
    rig.press("Open its pattern");
    rig.enter("Tags", "other");
    assert!(rig.shows("level.ron cannot take that"));
    assert_eq!(rig.open().drafted_pattern(), Some(&pattern(&rig)));
    assert_eq!(pattern(&rig).tags, ["side".into()]);
}

#[test]
fn a_patterns_card_is_dropped_duplicated_renamed_and_removed() {
    let mut rig = graph_of(WING);
    rig.keys("Shift+K");
    rig.press("Patterns");
    rig.drag_between(rig.widget("Card wing"), rig.widget("Node Gate"));
    assert_eq!(
        rig.level().graph.rooms[0].shape.pattern_name(),
        Some(&"wing".into())
    );

    rig.press("Card wing");
    rig.enter("Name in the kit", "aisle");
    assert_eq!(
        rig.level().graph.rooms[1].shape.pattern_name(),
        Some(&"aisle".into())
    );
    rig.press("Duplicate");
    assert_eq!(rig.tabs(), ["level.ron", "Pattern aisle_2"]);
    rig.keys("Escape Ctrl+Tab");
    rig.press("Card aisle_2");
    rig.press("Delete");
    assert_eq!(
        (rig.level().definitions.patterns.len(), rig.tabs().len()),
        (1, 1)
    );
}

#[test]
fn every_built_in_pattern_opens_and_is_the_levels_own_only_once_it_is_changed() {
    let mut rig = graph_of(r#"uses: ["dungeon"]"#);
    let patterns = rig.open().kit().patterns().clone();
    assert!(patterns.len() >= 10);
    for listed in patterns.iter() {
        rig.editor_mut().workspace.open_pattern(&listed.id);
        assert_eq!(rig.open().drafted_pattern(), Some(listed));
    }
    rig.keys("F6 .");
    assert!(owner(&rig).definitions.patterns.is_empty());
    rig.command("Level settings");
    rig.press("Draw it only once");
    assert!(pattern(&rig).once && pattern(&rig).id == patterns[patterns.len() - 1].id);
}
