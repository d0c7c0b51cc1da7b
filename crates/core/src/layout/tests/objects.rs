//! Paths, zones, references, names of doors, and markers that open locks.

use std::sync::Arc;

use crate::analysis::Report;
use crate::game::{Game, Input};
use crate::grid::{Cell, Mapping, Point, Size, Turn};
use crate::layout::{Layout, PlacedMarker, Target, Targets};
use crate::level::{Level, MarkerFigure, MarkerShape, Prop};
use crate::snapshot::Snapshot;

fn level(text: &str) -> Level {
    format!("(format: 3, {text})").parse().unwrap()
}

fn refusal(text: &str) -> String {
    format!("(format: 3, {text})")
        .parse::<Level>()
        .unwrap_err()
        .to_string()
}

fn named<'a>(layout: &'a Layout, name: &str) -> Vec<&'a PlacedMarker> {
    let markers = layout.markers().iter();
    markers
        .filter(|marker| marker.listed.name.as_deref() == Some(name))
        .collect()
}

fn target(layout: &Layout, marker: &PlacedMarker, name: &str) -> Option<Target> {
    let Prop::Reference(reference) = &marker.listed.props[name] else {
        panic!("{name} is no reference");
    };
    Targets::of(layout).find(reference, marker.into())
}

const CRYPT: &str = r#"prefabs: [(id: "crypt", props: {"music": "low", "depth": 2}, paint: [
    "--+---", "-....-", "-....+", "-....-", "------",
], markers: [
    (kind: Custom("ghost"), name: "g", place: At(1, 1),
     props: {"walks": (marker: "p"), "home": (room: ""), "east": (door_at: (4.5, 1.5)), "aim": (point: (2.5, 0.25))}),
    (kind: Custom("path"), id: "p", name: "patrol", place: At(1, 1),
     figure: (shape: Path, offset: (0.5, 0.375), points: [(0, 0), (2.75, 0), (2.75, 1.5)], layer: "Entities")),
    (kind: Custom("banner"), name: "b", place: At(4, 0),
     figure: (shape: Rect, offset: (0.125, 0), size: (1.5, 0.5), rotation: 30)),
])]"#;

fn with_crypt(rest: &str) -> Level {
    level(&format!(
        "size: (40, 30), {}, {rest}",
        CRYPT.replace('-', "#")
    ))
}

#[test]
fn every_type_of_property_and_figure_is_saved_and_read_again() {
    let level = with_crypt(
        r##"rooms: [(id: "a", shape: Prefab("crypt")), (id: "b", shape: Rect(width: 4, height: 4), props: {"dark": true})],
        links: [(from: "a", to: "b", name: "stair \"1\"", props: {"slow": 0.5})],
        doors: [(place: At((1, 1), (1, 2)), name: "hatch", props: {"to": (room: "b")})],
        markers: [(kind: Custom(""), place: At(0, 0), opens: "x", figure: (shape: Ellipse, size: (2, 1), hidden: true), props: {
            "a": "12", "b": 12, "c": 12.0, "d": -1e300, "e": false, "f": (colour: "#ff880040"), "g": (file: "a/b.png"),
            "h": (enum: "Side", value: "North"), "i": [1, "two", [None]], "j": (class: "Stats", members: {"hp": 3}),
            "k": (door: "hatch"), "l": 0.1, "m": 9007199254740993,
        })]"##,
    );
    let props = &level.graph.markers[0].props;
    let [a, b, c, l, m] = ["a", "b", "c", "l", "m"].map(|name| props[name].clone());
    assert_eq!(
        [a, b, c, l],
        [
            "12".into(),
            Prop::Int(12),
            Prop::Float(12.0),
            Prop::Float(0.1)
        ]
    );
    assert_eq!(m, Prop::Int(9_007_199_254_740_993));
    assert_eq!(level.to_text().parse::<Level>().unwrap(), level);
}

#[test]
fn a_wrong_property_or_figure_is_refused_with_its_cause() {
    let deep = format!("props: {{\"a\": {}{}}}", "[".repeat(19), "]".repeat(19));
    for (field, cause) in [
        (r#"props: {"a": heavy}"#, "needs quotes"),
        (r#"props: {"a": (colour: "red")}"#, "not a colour"),
        (
            r#"props: {"a": (enum: "Side")}"#,
            "`value` must follow `enum`",
        ),
        (r#"props: {"a": (tint: "red")}"#, "unknown field `tint`"),
        (r#"props: {"a": NaN}"#, "not a finite number"),
        (&deep, "deeper than the limit"),
        ("figure: (shape: Path)", "a path needs points"),
        ("figure: (offset: (inf, 0))", "past the limit"),
        (r#"figure: (shape: Rect, tile: "4")"#, "needs its tileset"),
        (
            r#"figure: (shape: Rect, tile: "cave:4")"#,
            "no tileset is named \"cave\"",
        ),
        (
            r#"opens: "a", figure: (shape: Rect, size: (300, 1))"#,
            "spans at most 256",
        ),
    ] {
        let error = refusal(&format!(
            "size: (4, 4), markers: [(kind: Rat, place: At(0, 0), {field})]"
        ));
        assert!(error.contains(cause), "{field}: {error}");
    }
}

#[test]
fn a_prefabs_objects_lie_where_its_cells_do_under_each_turn() {
    for number in 0..Turn::COUNT {
        let level = with_crypt(&format!(
            r#"rooms: [(id: "a", at: (7, 9), turn: {number}, shape: Prefab("crypt"), props: {{"music": "high"}})]"#
        ));
        let report = Report::of(level.grown());
        assert_eq!(report.warnings, []);
        let layout = report.layout();
        let mapping = Mapping {
            from: Size::new(6, 5).area(),
            to: Cell::new(7, 9),
            turn: Turn::numbered(number),
        };
        for (listed, name) in level.definitions.prefabs[0]
            .markers
            .iter()
            .zip(["g", "patrol", "b"])
            .skip(1)
        {
            let corners = |figure: &Option<Box<MarkerFigure>>, cell: Cell| {
                let corners = figure.as_ref().unwrap().corners().into_iter();
                corners.map(move |corner| corner + cell.into())
            };
            let placed = named(layout, name)[0];
            for corner in corners(&listed.figure, listed.place.cell().unwrap()) {
                let is_there = |found: Point| found.distance(mapping.point(corner)) < 1e-6;
                assert!(
                    corners(&placed.listed.figure, placed.cell).any(is_there),
                    "{name}, turn {number}"
                );
            }
        }
        let ghost = named(layout, "g")[0];
        let aim = mapping.point(Point::new(3.5, 1.25)) - ghost.cell.into();
        assert_eq!(ghost.listed.props["aim"], Prop::Point(aim));
        let props: Vec<_> = layout.room(0).unwrap().props().collect();
        assert_eq!(props, [("depth", &Prop::Int(2)), ("music", &"high".into())]);
    }
}

#[test]
fn a_turn_of_a_figure_is_undone_exactly() {
    let points = vec![Point::ZERO, Point::new(1.0 / 3.0, 7.0 / 24.0)];
    let path = MarkerFigure::through(MarkerShape::Path, Point::new(5.0 / 24.0, 0.1), points);
    let rect = MarkerFigure::sized(
        MarkerShape::Rect,
        Point::new(1.0 / 3.0, 0.1),
        Point::new(1.0 / 3.0, 5.0 / 24.0),
    );
    for figure in [
        path,
        MarkerFigure {
            rotation: 20.0,
            ..rect
        },
    ] {
        for turn in (0..Turn::COUNT).map(Turn::numbered) {
            let mut turned = figure.clone();
            turned.turn(turn, Size::new(2, 1));
            turned.turn(turn.inverse(), turn.size(Size::new(2, 1)));
            assert_eq!(turned, figure);
        }
    }
}

#[test]
fn a_reference_in_a_prefab_leads_to_that_copys_own_also_once_baked() {
    let level = with_crypt(
        r#"rooms: [(id: "a", at: (2, 2), turn: 0, shape: Prefab("crypt")), (id: "b", at: (14, 2), turn: 4, shape: Prefab("crypt"))],
        links: [(from: "a", to: "b")]"#,
    );
    let snapshot = Snapshot::of(&Report::of(level.grown()));
    let baked = snapshot.to_level();
    baked.validate().unwrap();
    for layout in [&*snapshot.layout, &baked.generate(5)] {
        let ghosts = named(layout, "g");
        assert_eq!(ghosts.len(), 2);
        for ghost in ghosts {
            let room = ghost.room.unwrap();
            let Some(Target::Marker(path)) = target(layout, ghost, "walks") else {
                panic!("no path")
            };
            assert_eq!(layout.markers()[path].cell, ghost.cell);
            assert_eq!(
                target(layout, ghost, "home"),
                Some(Target::Room(room.index()))
            );
            let Some(Target::Door(door)) = target(layout, ghost, "east") else {
                panic!("no door")
            };
            assert!(layout.doors()[door].rooms.contains(&room));
        }
    }
}

#[test]
fn an_object_on_a_cell_moves_no_other_marker() {
    let text = |more: &str| {
        level(&format!(
            r#"size: (8, 8), rooms: [(id: "a", at: (4, 4), shape: Rect(width: 3, height: 3))],
            markers: [(kind: Rat, place: In("a"), count: 9), {more}]"#
        ))
    };
    let with = Report::of(text(r#"(kind: Custom("zone"), place: At(4, 4), figure: ())"#).grown());
    assert_eq!(with.warnings, []);
    assert_eq!(
        with.layout().markers()[1..],
        *text("").generate(0).markers()
    );
}

#[test]
fn a_links_name_and_props_are_its_doors_too() {
    let level = level(
        r#"size: (30, 20), rooms: [(id: "a", shape: Rect(width: 4, height: 4)), (id: "b", shape: Rect(width: 4, height: 4))],
        links: [(from: "a", to: "b", name: "gate", props: {"shutter": true})]"#,
    );
    for seed in 0..10 {
        let layout = level.generate(seed);
        let link = &layout.links()[0];
        assert_eq!(link.naming.name().map(|name| &**name), Some("gate"));
        let doors = layout
            .doors()
            .iter()
            .filter(|door| door.naming == link.naming);
        assert_eq!(
            Vec::from_iter(doors.map(|door| door.edge)),
            [link.door.unwrap()]
        );
    }
}

/// Three rooms in a row. The start is in the middle one, and the exit lies behind a lock to its right.
fn with_lever(left_door: &str, lever: &str) -> Level {
    level(&format!(
        r#"size: (11, 5),  marker_types: [(name: "chest", solid: true)],
        rooms: [(id: "l", at: (1, 1), shape: Rect(width: 3, height: 3)), (id: "m", at: (4, 1), shape: Rect(width: 3, height: 3)),
                (id: "r", at: (7, 1), shape: Rect(width: 3, height: 3))],
        doors: [(place: At((4, 2), (3, 2)), kind: {left_door}), (place: At((6, 2), (7, 2)), kind: Locked("vault"))],
        markers: [(kind: Start, place: At(5, 2)), (kind: Exit, place: At(8, 2)), {lever}]"#
    ))
}

const LEVERS: [&str; 5] = [
    r#"(kind: Custom("lever"), place: At(2, 1), opens: "vault")"#,
    r#"(kind: Custom("lever"), place: At(2, 0), spot: OnWall, opens: "vault")"#,
    r#"(kind: Custom("chest"), place: At(1, 1), opens: "vault")"#,
    r#"(kind: Custom("plate"), place: At(0, 0), opens: "vault", figure: (shape: Rect, offset: (1, 1), size: (2, 1)))"#,
    r#"(kind: Rat, place: At(2, 1), opens: "vault")"#,
];

#[test]
fn any_marker_that_opens_a_lock_is_its_key_in_play_and_in_the_proofs() {
    let without = Report::of(with_lever("Door", "").grown());
    assert_eq!(
        without
            .warnings
            .iter()
            .map(|it| it.code())
            .collect::<Vec<_>>(),
        ["unsolvable"]
    );
    for lever in LEVERS {
        let report = Report::of(with_lever("Door", lever).grown());
        assert_eq!(
            (&report.warnings, report.hints()),
            (&vec![], vec![]),
            "{lever}"
        );
        let play = |moves: &str| {
            let mut game = Game::new(Arc::new(Snapshot::of(&report)), None).unwrap();
            Input::parse_all(moves)
                .unwrap()
                .into_iter()
                .for_each(|input| game.turn(input));
            game.won
        };
        assert!(!play("RRRR"), "{lever}");
        assert!(play("LLLL U D RRRR RRR"), "{lever}");

        let trapped = Report::of(with_lever("OneWay", lever).grown());
        assert_eq!(
            trapped
                .warnings
                .iter()
                .map(|it| it.code())
                .collect::<Vec<_>>(),
            ["unsolvable"],
            "{lever}"
        );
    }
}

#[test]
fn a_reference_that_leads_nowhere_is_a_fault() {
    let level = with_lever(
        "Door",
        r#"(kind: Rat, id: "r", place: At(2, 1), props: {"a": (marker: "r"), "b": [(door: "gone")], "c": (room: "l"), "d": None})"#,
    );
    let faults = crate::analysis::Spelling::of(&level, &crate::level::Kit::of(&level)).faults();
    let causes: Vec<_> = faults.iter().map(|fault| &fault.cause).collect();
    assert_eq!(
        causes,
        [
            "the rat: its property \"b\" refers to the door \"gone\", which is not in the level; choose another"
        ]
    );
}

#[test]
fn rules_keep_off_an_artists_things_but_not_off_zones_and_paths() {
    let level = level(
        r#"size: (12, 5), prefabs: [(id: "row", turns: false, paint: ["......"], markers: [
            (kind: Custom("smith"), place: At(0, 0), figure: (shape: Point)),
            (kind: Custom("anvil"), place: At(1, 0), figure: (shape: Rect, size: (1, 1))),
            (kind: Custom("trigger"), place: At(2, 0), figure: (shape: Rect, size: (3, 1))),
            (kind: Custom("patrol"), place: At(3, 0), figure: (shape: Path, points: [(0, 0), (1, 0)])),
        ])], rooms: [(id: "a", at: (1, 1), shape: Prefab("row"))],
        markers: [(kind: Rat, name: "rat", place: In("a"), count: 6)]"#,
    );
    let layout = level.generate(0);
    let mut columns = Vec::from_iter(named(&layout, "rat").iter().map(|rat| rat.cell.x));
    columns.sort_unstable();
    assert_eq!(columns, [3, 4, 5, 6]);
}

#[test]
fn a_prop_that_is_put_by_hand_may_narrow_a_wide_way() {
    let level = level(
        r#"size: (30, 12), corridor_width: 2, marker_types: [(name: "crate", solid: true)],
        rooms: [
            (id: "a", at: (1, 4), shape: Rect(width: 4, height: 2)),
            (id: "hall", at: (6, 4), shape: Rect(width: 9, height: 2), touch_ups: [
                (number: 1, cells: [".........", "........."]),
            ]),
            (id: "b", at: (16, 4), shape: Rect(width: 4, height: 2)),
        ], links: [(from: "a", to: "hall"), (from: "hall", to: "b")],
        markers: [
            (kind: Custom("crate"), name: "by rule", place: In("hall")),
            (kind: Custom("crate"), name: "by hand", place: In("hall"), touch_up: (number: 1, at: (4, 0))),
        ]"#,
    );
    let layout = level.generate(0);
    assert!(named(&layout, "by rule").is_empty());
    assert_eq!(named(&layout, "by hand")[0].cell, Cell::new(10, 4));
}
