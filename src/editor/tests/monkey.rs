//! Where the monkey is let loose, and how far it must get there.

use std::fs;
use std::ops::Range;

use super::artists_rooms::write_rooms;
use super::monkey_rig::{FILES, Monkey, Reach};
use super::plans::TREE;
use crate::editor::commands::{Action, Command, TABLE, View};
use hedgerow_core::grid::Size;
use hedgerow_core::level::{Level, MarkerKind, Tile};
use hedgerow_document::document::{TileStamp, Tool};
use hedgerow_formats::{Choices, KitImport};
use hedgerow_testing::{FILES as DISK, announce_change, blank};

fn run(seed: u32, events: usize) -> Reach {
    let mut monkey = Monkey::new(seed);
    for _ in 0..events {
        monkey.step();
    }
    monkey.finish()
}

#[test]
fn a_monkey_breaks_nothing_and_all_it_did_is_undone() {
    // What one seed reaches changes with any button that moves, so seeds are run until one has got far.
    let got_far = (100..110)
        .map(|seed| run(seed, 2000))
        .any(|reach| reach.steps_of_history > 5 && reach.tabs > 2 && reach.path_dialogs > 0);
    assert!(got_far);
}

#[test]
fn a_monkey_breaks_nothing_in_a_themes_tab() {
    let mut monkey = Monkey::new(7);
    let theme = monkey.rig.path("art");
    for event in 0..1000 {
        if event % 25 == 0 && !monkey.rig.editor().has_dialog() {
            monkey.rig.editor_mut().apply(Action::Open(theme.clone()));
        }
        monkey.step();
    }
    let reach = monkey.finish();
    assert!(reach.events_in_themes > 300 && reach.steps_of_history > 3);
}

#[test]
fn a_monkey_breaks_nothing_with_the_tile_tool() {
    let mut monkey = Monkey::new(11);
    let (level, mut events_with_tiles) = (monkey.rig.path(FILES[1]), 0);
    for event in 0..600 {
        if event % 20 == 0 && !monkey.rig.editor().has_dialog() {
            let stamp = TileStamp(vec![(Tile::new("set".into(), 3), Default::default())]);
            for action in [
                Action::Open(level.clone()),
                Action::Command(Command::View(View::Design)),
                Action::Command(Command::Tool(Tool::Tile)),
                Action::ChangeTools(Box::new(|tools| tools.tiles.stamp = stamp)),
            ] {
                monkey.rig.editor_mut().apply(action);
            }
        }
        monkey.step();
        events_with_tiles += usize::from(!monkey.rig.level().layers.list.tiles.is_empty());
    }
    monkey.finish();
    assert!(events_with_tiles > 50);
}

/// Random clicks seldom hit a node, so this monkey is handed one now and then, and a command of plans to go with it.
#[test]
fn a_monkey_breaks_nothing_in_plans_and_patterns() {
    let mut monkey = Monkey::new(13);
    let file = monkey.rig.path("levels/plan.ron");
    let wing = r#"patterns: [(id: "wing", entry: "den", rooms: [(id: "den", shape: Rect(width: 5, height: 5), row: (1, 2))])]"#;
    fs::write(&file, blank(56, 48, &format!("{wing}, {TREE}")).to_text()).unwrap();
    let commands = TABLE.iter().map(|entry| entry.command);
    let commands = Vec::from_iter(
        commands.filter(|command| matches!(command, Command::Plan(_) | Command::Pattern(_))),
    );
    for event in 0..600 {
        if event % 30 == 0 && !monkey.rig.editor().has_dialog() {
            monkey.rig.editor_mut().apply(Action::Open(file.clone()));
            monkey.rig.until(|rig| !rig.editor().workspace.is_opening());
            monkey.note_new_tabs();
            if event % 90 == 30 {
                monkey
                    .rig
                    .editor_mut()
                    .apply(Action::OpenPattern("wing".into()));
            }
            monkey
                .rig
                .editor_mut()
                .apply(Action::Command(Command::View(View::Graph)));
        } else if event % 3 == 0 && !monkey.rig.editor().has_dialog() {
            monkey.click_in_the_graph();
            let command = *monkey.draw.pick(&commands);
            monkey.rig.editor_mut().apply(Action::Command(command));
        }
        monkey.step();
    }
    let reach = monkey.finish();
    assert!(
        reach.events_in_patterns > 100
            && reach.events_in_plans > 100
            && reach.steps_of_history > 20
    );
}

#[test]
fn a_monkey_breaks_nothing_on_a_plan() {
    let mut monkey = Monkey::new(5);
    let file = monkey.rig.path("levels/plan.ron");
    fs::write(
        &file,
        hedgerow_testing::blank(56, 48, super::plans::TREE).to_text(),
    )
    .unwrap();
    let tools = [
        Tool::Room,
        Tool::Link,
        Tool::Door,
        Tool::Marker,
        Tool::Wire,
        Tool::Why,
    ];
    let mut events_on_a_plan = 0;
    for event in 0..480 {
        if event % 20 == 0 && !monkey.rig.editor().has_dialog() {
            for action in [
                Action::Open(file.clone()),
                Action::Command(Command::View(View::Design)),
                Action::Command(Command::Tool(tools[event / 20 % tools.len()])),
            ] {
                monkey.rig.editor_mut().apply(action);
            }
        }
        monkey.step();
        events_on_a_plan += usize::from(monkey.rig.level().graph.is_a_plan());
    }
    monkey.finish();
    assert!(events_on_a_plan > 50);
}

#[test]
fn a_monkey_breaks_nothing_among_touch_ups_while_an_artist_saves_rooms() {
    let mut monkey = Monkey::new(17);
    write_rooms(&monkey.rig);
    let (file, crypt) = (
        monkey.rig.path("levels/crypts.ron"),
        monkey.rig.path("rooms/crypt.tmx"),
    );
    let level = Level::blank(Size::new(16, 14));
    let (folder, paths) = (monkey.rig.path("levels"), [crypt.clone()]);
    let import = KitImport::of(DISK, level, &folder, &paths, &Choices::default(), &[]);
    let mut level = import.unwrap().kit;
    let room = blank(
        16,
        14,
        r#"prefabs: [(id: "crypt", paint: ["."])], rooms: [(id: "a", shape: Prefab("crypt"))]"#,
    );
    level.graph = room.graph;
    fs::write(&file, level.to_text()).unwrap();

    let drawn = fs::read_to_string(&crypt).unwrap();
    let (mut events_with_touch_ups, mut updates) = (0, 0);
    for event in 0..800 {
        if event % 10 == 0 && !monkey.rig.editor().has_dialog() {
            let tool = [Tool::Marker, Tool::Tile][event / 10 % 2];
            let stamp = TileStamp(vec![(Tile::new("tiny".into(), 3), Default::default())]);
            for action in [
                Action::Open(file.clone()),
                Action::Command(Command::View(View::Design)),
                Action::Command(Command::Tool(tool)),
                Action::ChangeTools(Box::new(|tools| {
                    (tools.tiles.stamp, tools.marker_kind) = (stamp, MarkerKind::Rat)
                })),
            ] {
                monkey.rig.editor_mut().apply(action);
            }
        }
        if event % 35 == 0 {
            // Now and then the editor reads the file while it is half written.
            let mut saved = drawn.replace("0,0,0,65,", &format!("0,0,0,{},", 1 + event / 35));
            saved.truncate(*monkey.draw.pick(&[saved.len(), saved.len(), 300]));
            fs::write(&crypt, saved).unwrap();
            announce_change(&crypt);
        }
        monkey.step();
        let level = monkey.rig.level();
        let mut rooms = level.graph.rooms.iter();
        events_with_touch_ups += usize::from(rooms.any(|room| !room.touch_ups.is_empty()));
        updates += usize::from(monkey.rig.open().view().undo_label == Some("Update from source"));
    }
    monkey.finish();
    assert!(
        events_with_touch_ups > 50 && updates > 10,
        "{events_with_touch_ups} and {updates}"
    );
}

#[test]
#[ignore = "it takes minutes"]
fn fifty_thousand_events() {
    let run_all = |seeds: Range<u32>| Vec::from_iter(seeds.map(|seed| run(seed, 2000)));
    let first_half = std::thread::spawn(move || run_all(0..12));
    let mut runs = run_all(12..25);
    runs.extend(first_half.join().unwrap());
    let total = |count: fn(&Reach) -> usize| runs.iter().map(count).sum::<usize>();
    for (what, reached, least) in [
        ("steps of history", total(|run| run.steps_of_history), 400),
        ("tabs", total(|run| run.tabs), 100),
        ("saves", total(|run| run.saves), 25),
        (
            "events in prefabs",
            total(|run| run.events_in_prefabs),
            1000,
        ),
        ("events in themes", total(|run| run.events_in_themes), 300),
        ("events in path dialogs", total(|run| run.path_dialogs), 200),
    ] {
        println!("{reached} {what}");
        assert!(reached > least, "only {reached} {what}");
    }
    for view in View::ALL {
        let views = runs.iter().flat_map(|run| &run.views);
        let events = views.filter(|&&shown| shown == view).count();
        println!("{events} events in {view:?}");
        assert!(events > 300, "only {events} events in {view:?}");
    }
}
