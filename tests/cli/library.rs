//! All that the library promises, used as a game would, against what the program exports.

use hedgerow::{
    Cell, CellKind, DoorKind, Error, FieldValue, Layout, Level, MarkerKind, PreparedLevel,
};
use serde_json::{Value, json};

use crate::rig::{Rig, project};

fn pair(cell: Cell) -> Value {
    json!([cell.x, cell.y])
}

fn matrix(layout: &Layout, value: impl Fn(Cell) -> Value) -> Value {
    (0..layout.height())
        .map(|y| Value::from_iter((0..layout.width()).map(|x| value(Cell::new(x, y)))))
        .collect()
}

fn columns<const N: usize>(rows: &Value, names: [&str; N]) -> Value {
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| json!(names.map(|name| &row[name])[..]))
        .collect()
}

#[test]
fn a_game_gets_the_layout_that_is_exported() {
    let rig = Rig::new();
    let level = Level::load(project("tests/format-1/everything.ron")).unwrap();
    rig.fetch("tests/format-1/everything.ron");
    for seed in [level.seed(), 0, u32::MAX] {
        rig.ok(&format!(
            "hedgerow export everything.ron --seed {seed} -o a.json"
        ));
        let file = rig.json("a.json");
        let layout = level.generate(seed);
        assert_eq!(file["name"], level.name());
        assert_eq!(
            file["cells"],
            matrix(&layout, |cell| json!(layout.kind(cell) as u8))
        );
        let owner = |cell| {
            layout
                .room_at(cell)
                .map_or(json!(-1), |room| json!(room.index()))
        };
        assert_eq!(file["room_of"], matrix(&layout, owner));

        let rooms = layout
            .rooms()
            .map(|room| json!([room.id(), room.name(), room.cell_count()]));
        assert_eq!(
            columns(&file["rooms"], ["id", "name", "cells"]),
            Value::from_iter(rooms)
        );
        let doors = layout.doors().iter().map(|door| {
            let key = if let DoorKind::Locked(key) = door.kind() {
                Some(&**key)
            } else {
                None
            };
            json!([door.rooms(), door.cells().map(pair), door.is_open(), key])
        });
        assert_eq!(
            columns(&file["doors"], ["rooms", "cells", "open", "key"]),
            Value::from_iter(doors)
        );
        let markers = layout
            .markers()
            .iter()
            .map(|it| json!([pair(it.cell()), Value::from_iter(it.props())]));
        assert_eq!(
            columns(&file["markers"], ["cell", "props"]),
            Value::from_iter(markers)
        );
    }
}

#[test]
fn a_game_can_walk_a_layout() {
    let text = r#"(format: 1, size: (3, 1), paint: ["..="], markers: [(kind: Exit, place: At(2, 0))],
        rooms: [(id: "a", at: (0, 0), shape: Cave(cells: 1), gate: Secret)])"#;
    let layout = text.parse::<Level>().unwrap().generate(0);
    let [room, hall, tunnel] = [0, 1, 2].map(|x| Cell::from((x, 0)));
    assert_eq!((layout.start(), layout.exit()), (Some(room), Some(tunnel)));
    assert_eq!(layout.markers()[0].kind(), &MarkerKind::Exit);
    assert_eq!(
        hall.neighbours().map(|next| layout.can_step(hall, next)),
        [false, false, true, true]
    );
    assert_eq!(
        layout.door_between(hall, room).map(|door| door.kind()),
        Some(&DoorKind::Secret)
    );
    assert!(
        layout.room(1).is_some_and(|room| room.is_hall())
            && layout.kind(Cell::new(-1, 0)) == CellKind::Wall
    );
}

#[test]
fn an_error_has_its_line_and_everything_crosses_threads() {
    fn shared<T: Send + Sync + Clone + 'static>(value: T) -> T {
        value
    }
    let error: Error = shared(
        "(format: 1,\nsize: (0, 1))"
            .parse::<Level>()
            .map(|level| (level.generate(0), level)),
    )
    .unwrap_err();
    assert_eq!(error.line(), Some(2));
    assert!(
        (&error as &dyn std::error::Error)
            .to_string()
            .starts_with("line 2: the map is 0×1")
    );
}

#[test]
fn a_prepared_level_gives_the_text_of_the_exports() {
    let rig = Rig::new();
    rig.fetch("tests/format-2/keep.ron");
    rig.fetch("levels/showcase.ron");
    rig.ok("hedgerow theme new own");
    let themed = rig.read("showcase.ron").replace("\"garden\"", "\"own\"");
    rig.write("themed.ron", themed);
    for file in ["keep.ron", "showcase.ron", "themed.ron"] {
        let level = PreparedLevel::load(rig.path(file)).unwrap();
        rig.ok(&format!("hedgerow export {file} --seed 5 -o a.json"));
        rig.ok(&format!(
            "hedgerow export {file} --seed 5 --tiles shared -o a.tmj"
        ));
        assert!(level.json(5) == rig.read("a.json"), "{file}");
        assert!(level.tiles(5).unwrap() == rig.read("a.tmj"), "{file}");
    }
}

#[test]
fn a_game_finds_the_seeds_that_pass_from_any_thread() {
    let text = r#"(format: 2, size: (16, 12), checks: ["rooms == 1", "cells(den) >= 45"],
        rooms: [(id: "den", at: (8, 6), shape: Cave(cells: (20, 50)))])"#;
    let level = PreparedLevel::new(&text.parse().unwrap());
    let is_large = |&seed: &u32| level.generate(seed).room(0).unwrap().cell_count() >= 45;
    let small = (0..100).find(|seed| !is_large(seed)).unwrap();
    let large = (small..100).find(is_large).unwrap();
    assert_eq!(level.failed_checks(small), ["cells(den) >= 45"]);
    assert_eq!(level.first_passing(small..large), None);
    std::thread::scope(|threads| {
        threads.spawn(|| assert_eq!(level.first_passing(small..), Some(large)));
    });
}

#[test]
fn a_game_gets_tags_links_ground_and_fields() {
    let text = r#"(format: 2, size: (30, 20), grounds: [(name: "moss", colour: (0, 90, 0))],
        marker_types: [(name: "imp", size: (2, 1), fields: {"hp": Int(3), "shy": Bool(false)})],
        rooms: [(id: "a", at: (5, 5), tags: ["lair"], ground: "moss", shape: Rect(width: 4, height: 4)),
            (id: "b", at: (20, 5), tags: ["lair"], shape: Rect(width: 4, height: 4))],
        links: [(from: "a", to: "b")],
        markers: [(kind: Custom("imp"), place: In("b"), props: {"hp": "9"})])"#;
    let level: Level = text.parse().unwrap();
    let layout = level.generate(0);
    assert_eq!(Vec::from_iter(layout.room(0).unwrap().tags()), ["lair"]);
    assert_eq!(layout.ground(Cell::new(5, 5)), Some("moss"));
    let link = &layout.links()[0];
    assert!(link.is_made() && !link.is_broken());
    assert_eq!(link.rooms(), [0, 1]);
    let hall = layout.room(link.hall().unwrap()).unwrap();
    assert_eq!(link.length(), Some(hall.cell_count() as u32));
    let imp = &layout.markers()[0];
    assert_eq!((imp.size(), imp.room()), ((2, 1), Some(1)));
    assert_eq!(
        Vec::from_iter(imp.fields()),
        [("hp", FieldValue::Int(9)), ("shy", FieldValue::Bool(false))]
    );
}

#[test]
fn a_game_reads_figures_references_and_names() {
    use hedgerow::{FigureShape, Target, Value as Typed};
    let page = std::fs::read_to_string(crate::rig::project("docs/objects.md")).unwrap();
    let text = page
        .split("```ron")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let layout = text.parse::<Level>().unwrap().generate(0);
    let [_, _, lever, guard, path, trigger] = layout.markers() else {
        panic!("{layout:?}");
    };
    let Typed::Reference(Some(Target::Door(gate))) = lever.typed_props()["target"] else {
        panic!("{lever:?}");
    };
    let gate = &layout.doors()[gate];
    assert_eq!(
        (lever.opens(), gate.name(), layout.links()[0].name()),
        (Some("vault"), Some("gate"), Some("gate"))
    );
    assert_eq!(gate.typed_props()["shutter"], Typed::Bool(true));
    assert_eq!(
        layout.room(1).unwrap().typed_props()["dark"],
        Typed::Bool(true)
    );
    assert_eq!(
        (guard.name(), &guard.typed_props()["walks"]),
        (Some("Ulf"), &Typed::Reference(Some(Target::Marker(4))))
    );
    let (path, zone) = (path.figure().unwrap(), trigger.figure().unwrap());
    assert_eq!(
        (path.shape(), path.outline()),
        (FigureShape::Path, vec![(5.5, 9.5), (9.5, 9.5), (9.5, 6.5)])
    );
    assert!(zone.contains(9.9, 8.9) && !zone.contains(10.1, 8.9));
}
