//! Depths and whole runs, on the command line and in the library.

use hedgerow::PreparedLevel;
use serde_json::{Value, json};

use crate::rig::Rig;

/// A row of rooms that is one longer at each depth. Its check fails on about a third of its floors.
fn level(fields: &str) -> String {
    format!(
        r#"Level(format: 3, size: (48, 40),
{fields},
rooms: [(id: "entry", shape: Rect(width: (3, 5), height: 3)), (id: "cell", shape: Rect(width: 3, height: 3), row: 1, per_depth: 1),
    (id: "stairs", shape: Rect(width: 3, height: 3))],
links: [(from: "entry", to: "cell"), (from: "cell", to: "stairs")],
markers: [(kind: Start, place: In("entry")), (kind: Exit, place: In("stairs"))],
checks: ["cells(entry) >= 12"])"#
    )
}

/// Two floors of `top.ron` and one of `deep/end.ron`, which leads back.
fn rig() -> Rig {
    let rig = Rig::new();
    rig.ok("mkdir deep");
    rig.write("top.ron", level(r#"floors: 2, next: "deep/end.ron""#));
    rig.write(
        "deep/end.ron",
        level(r#"name: "End", theme: "dungeon", floors: 1, next: "../top.ron""#),
    );
    rig
}

const FLOORS: [&str; 3] = [
    "top.ron --depth 1",
    "top.ron --depth 2",
    "deep/end.ron --depth 3",
];

fn exported(rig: &Rig, arguments: &str) -> Value {
    serde_json::from_str(&rig.ok(&format!("hedgerow export {arguments} -o -"))).unwrap()
}

/// Those of the first 12 that pass on every floor, found without `--run`.
fn passing_seeds(rig: &Rig) -> Vec<u32> {
    let tables = FLOORS.map(|floor| {
        rig.ok(&format!(
            "hedgerow seeds {floor} --seeds 0..12 --where 'cells(entry) >= 12'"
        ))
    });
    let passes = |seed: &u32| {
        tables
            .iter()
            .all(|table| table.contains(&format!("\n{seed},")))
    };
    let seeds = Vec::from_iter((0..12).filter(passes));
    assert!((1..12).contains(&seeds.len()), "{seeds:?}");
    seeds
}

#[test]
fn every_command_that_takes_a_seed_takes_a_depth() {
    let rig = rig();
    let export = exported(&rig, "top.ron --seed 5 --depth 4");
    assert_eq!([&export["seed"], &export["depth"]], [5, 4]);
    let rooms = export["rooms"].as_array().unwrap();
    assert_eq!(
        rooms.iter().filter(|room| room["source"] == "cell").count(),
        4
    );

    let floor = "top.ron --seed 5 --depth 4";
    assert_eq!(
        rig.ok(&format!("hedgerow trace {floor} --room cell | wc -l")),
        "36\n"
    );
    assert_eq!(
        rig.ok(&format!(
            "hedgerow trace {floor} --room cell@4 | grep -c cell@4"
        )),
        "9\n"
    );
    let last = rooms.iter().find(|room| room["id"] == "cell@4").unwrap();
    let why = rig.ok(&format!(
        "hedgerow explain {floor} {} {}",
        last["bounds"][0], last["bounds"][1]
    ));
    assert!(why.contains("cell 4"), "{why}");
    let end = rig.ok(&format!(
        "hedgerow play {floor} --moves $(hedgerow solve {floor})"
    ));
    assert!(end.contains(r#""won":true"#), "{end}");
    let table = rig.ok("hedgerow seeds top.ron --depth 4 --seeds 5..6 --show 'rooms(cell)'");
    assert!(
        table.ends_with(&format!(",{},4\n", export["metrics"]["path"])),
        "{table}"
    );

    rig.refused("hedgerow check top.ron --depth 0", "--depth");
    rig.refused("hedgerow check top.ron --depth 1001", "--depth");
    rig.ok("hedgerow export top.ron -o one.json");
    rig.refused(
        "hedgerow play one.json --depth 2 --moves R",
        "holds only depth 1",
    );
}

#[test]
fn a_level_without_floors_has_the_same_map_at_every_depth() {
    let rig = Rig::new();
    let [first, third] =
        ["1", "3"].map(|depth| exported(&rig, &format!("maze.ron --depth {depth}")));
    assert!(first["cells"] == third["cells"] && third["depth"] == 3);
}

#[test]
fn a_seed_passes_a_run_if_all_of_its_floors_do() {
    let rig = rig();
    let passing = passing_seeds(&rig);
    let failing = Vec::from_iter((0..12).filter(|seed| !passing.contains(seed)));
    let run = rig.run("hedgerow check top.ron --run --seeds 0..12");
    let verdict = format!(
        "top.ron: FAILED on {} of 12 seeds: {}",
        failing.len(),
        failing[0]
    );
    assert!(
        run.status == Some(1) && run.out.contains(&verdict),
        "{}",
        run.out
    );
    assert!(run.out.contains("(at depths 1, 2, 3)"), "{}", run.out);
    let is_of_last = |line: &str| {
        line.contains("deep/end.ron: seed ") && line.contains(", depth 3: check failed")
    };
    assert!(run.out.lines().any(is_of_last), "{}", run.out);
    let seed = passing[0];
    assert_eq!(
        rig.ok(&format!("hedgerow check top.ron --run --seed {seed}")),
        format!("top.ron: ok: 2 checks on seed {seed}, through 3 floors\n")
    );
}

#[test]
fn the_exports_of_a_run_name_each_other_and_leave_out_failing_seeds() {
    let rig = rig();
    let passing = passing_seeds(&rig);
    let run = rig.run(
        "hedgerow export top.ron --run --passing --seeds 0..12 -o 'out/{seed}/{depth}/map.json'",
    );
    let told = format!("left out for failing: {} of 12 seeds", 12 - passing.len());
    assert!(
        run.status == Some(0) && run.err.contains(&told),
        "{}",
        run.err
    );
    let written = (0..12).filter(|seed| rig.path(&format!("out/{seed}")).exists());
    assert_eq!(Vec::from_iter(written), passing);

    let seed = passing[0];
    let nexts = [json!("../2/map.json"), json!("../3/map.json"), Value::Null];
    for (depth, (floor, next)) in (1..).zip(FLOORS.into_iter().zip(nexts)) {
        let mut alone = exported(&rig, &format!("{floor} --seed {seed}"));
        alone["next"] = next;
        assert!(
            rig.json(&format!("out/{seed}/{depth}/map.json")) == alone,
            "{floor}"
        );
    }
    assert!(!rig.path(&format!("out/{seed}/4")).exists());

    rig.ok("hedgerow export top.ron --run -o 'floor-{depth}.tmx'");
    let second = rig.read("floor-2.tmx");
    assert!(
        second.contains(r#"name="next" value="floor-3.tmx""#)
            && second.contains(r#"name="depth" type="int" value="2""#)
    );
    assert!(rig.path("dungeon.tiles.png").exists() && rig.path("garden.tiles.png").exists());

    let failing = (0..12).find(|seed| !passing.contains(seed)).unwrap();
    let run = rig.run(&format!(
        "hedgerow export top.ron --run --passing --seed {failing} -o 'no-{{depth}}.json'"
    ));
    assert!(
        run.status == Some(1) && !rig.path("no-1.json").exists(),
        "{}",
        run.err
    );
    rig.refused(
        "hedgerow export top.ron --run -o all.json",
        "must hold {depth}",
    );
}

#[test]
fn a_run_that_cannot_be_followed_is_refused_at_the_item_that_does_it() {
    let rig = rig();
    let flat = |fields: &str| format!("Level(format: 3, size: (2, 2),\n{fields})");
    rig.write("a.ron", flat("floors: 600,\nnext: \"b.ron\""));
    rig.write("b.ron", flat("\n\nfloors: 401"));
    let cause = "b.ron:4: a run has at most 1,000 floors, and this `floors` takes it to 1,001";
    for command in [
        "check a.ron --run",
        "export a.ron --run -o '{depth}.json'",
        "pack a.ron -o a.zip",
    ] {
        rig.refused(&format!("hedgerow {command}"), cause);
    }
    assert!(!rig.path("1.json").exists());
    rig.write("a.ron", flat("floors: 1000,\nnext: \"b.ron\""));
    rig.refused(
        "hedgerow check a.ron --run",
        "a.ron:3: a run has at most 1,000 floors, and this `next`",
    );
    rig.ok("rm b.ron");
    rig.refused("hedgerow check a.ron --run", "a.ron:3: the next floor: ");

    rig.write(
        "deep/end.ron",
        level("floors: 1").replace("per_depth: 1", "per_depth: 1500"),
    );
    rig.refused("hedgerow check top.ron --run", r#"end.ron:3: room "cell""#);
    rig.refused(
        "hedgerow solve deep/end.ron --depth 3",
        r#"end.ron:3: room "cell""#,
    );
}

#[test]
fn a_packed_run_needs_no_other_file() {
    let rig = rig();
    let passing = passing_seeds(&rig);
    rig.ok("hedgerow export top.ron --run --seed 3 -o 'first/{depth}.json' && mkdir game");
    rig.refused(
        "hedgerow pack top.ron -o deep/end.ron",
        "a later floor of the level",
    );
    rig.ok("hedgerow pack top.ron -o game/run.ron && hedgerow pack top.ron -o game/run.zip");
    rig.ok("rm -r top.ron deep && hedgerow pack game/run.ron -o again.zip && hedgerow pack game/run.ron -o again.ron");
    for packed in ["game/run.ron", "game/run.zip", "again.zip", "again.ron"] {
        rig.ok(&format!("hedgerow export {packed} --run --seed 3 -o 'second/{{depth}}.json' && diff -r first second"));
        rig.ok(&format!(
            "hedgerow check {packed} --run --seed {}",
            passing[0]
        ));
    }

    let from_text = PreparedLevel::new(&rig.read("game/run.ron").parse().unwrap());
    for level in [
        from_text,
        PreparedLevel::load(rig.path("game/run.zip")).unwrap(),
    ] {
        assert_eq!(level.floors(), Ok(3));
        assert_eq!(level.first_passing_run(0..12), Ok(Some(passing[0])));
        assert_eq!(level.first_passing_run(0..passing[0]), Ok(None));
        for depth in 1..=3 {
            let mut grown: Value =
                serde_json::from_str(&level.floor(depth).unwrap().json(3)).unwrap();
            let export = rig.json(&format!("first/{depth}.json"));
            grown["next"] = export["next"].clone();
            assert!(grown == export, "depth {depth}");
        }
        assert!(
            level
                .floor(3)
                .unwrap()
                .tiles(3)
                .unwrap()
                .contains("dungeon.tiles.png")
        );
        let layout = level.floor(5).unwrap().generate(3);
        let last = layout.rooms().find(|room| room.id() == "cell@5").unwrap();
        assert_eq!(
            (last.source(), last.hops(), last.is_on_main_path()),
            (Some("cell"), Some(5), true)
        );
        assert!(level.floor(0).is_err() && level.floor(1001).is_err());
    }
}

#[test]
fn a_game_is_told_to_pack_a_run_whose_later_levels_it_lacks() {
    let level = PreparedLevel::new(&level(r#"floors: 2, next: "nowhere.ron""#).parse().unwrap());
    assert_eq!(level.floor(2).unwrap().depth(), 2);
    let error = level.floor(3).unwrap_err().to_string();
    assert!(
        error.contains("nowhere.ron") && error.contains("hedgerow pack"),
        "{error}"
    );
}

#[test]
fn a_level_begins_at_its_first_depth_and_an_earlier_level_hands_that_depth_on() {
    let rig = rig();
    let unsaid = exported(&rig, "deep/end.ron --seed 5 --depth 3");
    let end = r#"name: "End", theme: "dungeon", floors: 1, first_depth: 3, next: "../top.ron""#;
    rig.write("deep/end.ron", level(end));
    assert_eq!(exported(&rig, "deep/end.ron --seed 5"), unsaid);
    let handed_on = exported(&rig, "top.ron --seed 5 --depth 3");
    for key in ["name", "depth", "rooms", "links", "markers"] {
        assert_eq!(handed_on[key], unsaid[key], "{key}");
    }

    let alone: hedgerow::Level = level("floors: 2, first_depth: 3").parse().unwrap();
    let alone = PreparedLevel::new(&alone);
    assert_eq!(alone.floors(), Ok(4));
    for (asked, given) in [(1, 3), (3, 3), (4, 4), (9, 9)] {
        let json: Value = serde_json::from_str(&alone.floor(asked).unwrap().json(5)).unwrap();
        assert_eq!(json["depth"], given);
    }

    for fields in ["first_depth: 0", "floors: 2, first_depth: 1000"] {
        let error = level(fields).parse::<hedgerow::Level>().unwrap_err();
        let error = error.to_string();
        assert!(error.contains("gives the level the depths"), "{error}");
    }
}
