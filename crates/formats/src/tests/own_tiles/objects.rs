//! Objects reach every export in its own way, and come back from those that can be read.

use serde_json::{Value, json};

use super::named;
use super::readers::list;
use super::studio::Studio;
use crate::{Choices, open};
use hedgerow_core::grid::{Point, Turn};
use hedgerow_core::layout::{Layout, Referrer, Target, Targets};
use hedgerow_core::level::{Flips, Level, Prop, Props};
use hedgerow_testing::{AWKWARD_TEXT, FILES};

const OBJECTS: &str = r##"(format: 3, size: (5, 4), tilesets: [(name: "cave", tile_px: (8, 8), sheet: (picture: "a.png", size: (80, 40)))], markers: [
    (kind: Custom("ghost"), name: "g1", place: At(1, 1), figure: (shape: Rect, offset: (0.25, 0), size: (2, 1), tile: "cave:28h", layer: "Things"),
     props: {"hp": 5, "speed": 1.5, "solid": true, "kind": "pale", "type": "undead", "tint": (colour: "#ff880040"), "ink": (colour: "#102030"),
             "cry": (file: "a.ogg"), "side": (enum: "Side", value: "North"), "stats": (class: "Stats", members: {"level": 2}),
             "walks": (marker: "p"), "home": (room: ""), "friends": [(marker: "p"), (marker: "z")], "stops": [(point: (1.5, 0.5))],
             "aim": (point: (0.25, 1))}),
    (kind: Custom("path"), id: "p", name: "patrol", place: At(1, 2), figure: (shape: Path, offset: (0.5, 0.375), points: [(0, 0), (2, 0), (2, -1.25)], layer: "Things")),
    (kind: Custom("trigger"), id: "z", name: "ambush", place: At(2, 1), figure: (shape: Ellipse, size: (2, 1), rotation: 30, hidden: true)),
    (kind: Custom("Door"), name: "pit", place: At(0, 0), figure: (shape: Polygon, points: [(0, 0), (1, 0), (0, 1.5)], layer: "Rooms")),
    (kind: Custom("lever"), name: "pull", place: At(4, 0), opens: "brass", figure: (offset: (0.5, 0.25)), props: {"gate": (door: "gate")}),
])"##;

pub fn studio() -> Studio {
    let mut studio = Studio::new();
    let level = &mut studio.level;
    let den = level.definitions.prefabs.edit(0);
    den.markers = OBJECTS.parse::<Level>().unwrap().graph.markers;
    den.props.insert("depth".into(), Prop::Int(3));
    level.graph.rooms.edit(2).turn = Some(0);
    let link = level.graph.links.edit(1);
    link.name = Some("gate".into());
    link.props.insert("shutter".into(), Prop::Bool(true));
    level.graph.markers.edit(1).name = Some("old key".into());
    level.validate().unwrap();
    studio
}

/// Props with their places on the map, and their references as the names of what they lead to.
fn followed(layout: &Layout, props: &Props, from: Referrer) -> Props {
    let mut props = props.clone();
    for value in props.values_mut() {
        value.visit_mut(&mut |value| match value {
            Prop::Point(point) => *point = *point + from.origin.into(),
            Prop::Reference(reference) => {
                *value = Prop::Text(match Targets::of(layout).find(reference, from).unwrap() {
                    Target::Marker(place) => {
                        format!("marker {:?}", layout.markers()[place].listed.name)
                    }
                    Target::Door(place) => format!("door {:?}", layout.doors()[place].edge),
                    Target::Room(place) => format!("room {}", layout.room(place).unwrap().id()),
                });
            }
            _ => {}
        });
    }
    props
}

/// All that a game can learn of a layout's markers, doors and rooms, however their figures are spelt.
fn things(layout: &Layout) -> Vec<String> {
    let mut all = Vec::new();
    for marker in layout.markers() {
        let listed = &marker.listed;
        let figure = listed.figure.as_ref().map(|figure| {
            let pixel =
                |at: Point| ((at + marker.cell.into()).scaled(800.0) + Point::MIDDLE).cell();
            let mut corners: Vec<_> = figure.corners().into_iter().map(pixel).collect();
            if figure.shape.has_size() {
                corners.sort();
            }
            // Where the top left and the top right of its tile come to lie.
            let tile = figure.tile.as_ref().map(|tile| {
                let place = |step: (i32, i32)| {
                    let step = Point::from(Flips::step(tile.flips, step.into()));
                    pixel(
                        figure.place(
                            Point::new(
                                (step.x + 1.0) * figure.size.x,
                                (step.y + 1.0) * figure.size.y,
                            )
                            .scaled(0.5),
                        ),
                    )
                };
                (tile.id, place((-1, -1)), place((1, -1)))
            });
            (
                figure.shape,
                corners,
                tile,
                figure.hidden,
                figure.layer.as_deref().map(|it| it.trim_end_matches("_2")),
            )
        });
        let cell = figure.is_none().then_some(marker.cell);
        let props = followed(layout, &listed.props, marker.into());
        all.push(format!(
            "{:?}",
            (
                &listed.kind,
                &listed.name,
                &listed.opens,
                cell,
                figure,
                props
            )
        ));
    }
    for door in layout.doors() {
        all.push(format!(
            "{:?}",
            (
                door.edge,
                &door.kind,
                door.naming.name(),
                followed(layout, door.naming.props(), door.into())
            )
        ));
    }
    all.extend(
        layout
            .rooms()
            .map(|room| format!("{:?}", (room.id(), Vec::from_iter(room.props())))),
    );
    all.sort();
    all
}

#[track_caller]
pub fn assert_comes_back(studio: &Studio, files: &[&str]) {
    let wanted = things(&studio.level.generate(0));
    for file in files {
        studio.export(file).unwrap();
        let opened = open(FILES, &studio.path(file), &Choices::default())
            .map_err(|it| it.error)
            .unwrap();
        let (level, reading) = opened.into_level().unwrap();
        for (found, wanted) in things(&level.generate(9)).iter().zip(&wanted) {
            assert_eq!(found, wanted, "{file}: {reading:?}");
        }
        assert_eq!(things(&level.generate(9)).len(), wanted.len(), "{file}");
    }
}

const READABLE: [&str; 5] = [
    "maps/a.tmx",
    "maps/a.tmj",
    "maps/a.ldtk",
    "maps/a.json",
    "maps/a.baked.ron",
];

#[test]
fn a_prefab_s_objects_come_back_from_every_export_under_each_turn() {
    let mut studio = studio();
    assert_comes_back(&studio, &READABLE);
    for turn in 1..Turn::COUNT {
        studio.level.graph.rooms.edit(2).turn = Some(turn);
        assert_comes_back(
            &studio,
            &[
                READABLE[usize::from(turn) % 2],
                READABLE[2 + usize::from(turn) % 3],
            ],
        );
    }
}

#[test]
fn a_tile_object_lies_where_its_tileset_s_alignment_has_it() {
    let studio = studio();
    studio.edit(
        "art/cave.tsx",
        "<tileset ",
        r#"<tileset objectalignment="center" "#,
    );
    let map = studio.json("maps/a.tmj");
    let ghost = named(&named(&map["layers"], "Things")["objects"], "g1");
    assert_eq!(
        json!([ghost["x"], ghost["y"]]),
        json!([14 * 8 + 2 + 8, 4 * 8 + 4])
    );
    assert_comes_back(&studio, &READABLE[..2]);
}

#[test]
fn names_and_properties_stay_text() {
    let mut studio = studio();
    let den = studio.level.definitions.prefabs.edit(0);
    for (place, text) in AWKWARD_TEXT
        .into_iter()
        .enumerate()
        .filter(|(_, text)| !text.is_empty())
    {
        let mut marker = den.markers[2].clone();
        (marker.id, marker.name, marker.opens) = (None, Some(text.into()), Some(text.into()));
        marker.kind = hedgerow_core::level::MarkerKind::Custom(text.into());
        marker.figure.as_mut().unwrap().layer = Some(text.into());
        let choice = Prop::Enum {
            of: text.into(),
            value: Box::new(text.into()),
        };
        marker.props = [
            (text.to_owned(), text.into()),
            (
                format!("list{place}"),
                Prop::List(vec![choice, Prop::File(text.into())]),
            ),
        ]
        .into();
        den.markers.push(marker);
        studio
            .level
            .graph
            .links
            .edit(1)
            .props
            .insert(text.to_owned(), text.into());
    }
    assert_comes_back(&studio, &READABLE);
    studio.export("maps/a.tscn").unwrap();
    let scene = studio.read("maps/a.tscn");
    let is_whole = |line: &str| {
        line.is_empty()
            || line.starts_with('[')
            || line.split_once(" = ").is_some_and(|it| !it.0.contains(' '))
    };
    assert_eq!(scene.lines().find(|line| !is_whole(line)), None);
}

#[test]
fn tiled_gets_polylines_ellipses_tile_objects_and_object_properties() {
    let studio = studio();
    studio.export("maps/a.tmx").unwrap();
    let map = tiled::Loader::new()
        .load_tmx_map(studio.path("maps/a.tmx"))
        .unwrap();
    let layers = map
        .layers()
        .filter_map(|layer| Some((layer.name.clone(), layer.as_object_layer()?)));
    let all: Vec<_> = layers
        .flat_map(|(name, layer)| layer.objects().map(move |it| (name.clone(), it)))
        .collect();
    let find = |name: &str| all.iter().find(|(_, object)| object.name == name).unwrap();
    let [
        (layer, ghost),
        (_, patrol),
        (_, ambush),
        (_, lever),
        (_, gate),
    ] = ["g1", "patrol", "ambush", "pull", "gate"].map(find);
    assert_eq!(
        (&**layer, &*ghost.user_type, ghost.x, ghost.y),
        ("Things", "ghost", 114.0, 40.0)
    );
    let tile = ghost.get_tile().unwrap();
    assert_eq!(
        (&*tile.get_tileset().name, tile.id(), tile.flip_h),
        ("cave", 28, true)
    );
    assert_eq!(
        patrol.shape,
        tiled::ObjectShape::Polyline {
            points: vec![(0.0, 0.0), (16.0, 0.0), (16.0, -10.0)]
        }
    );
    assert_eq!(
        (&ambush.shape, ambush.rotation, ambush.visible),
        (
            &tiled::ObjectShape::Ellipse {
                width: 16.0,
                height: 8.0
            },
            30.0,
            false
        )
    );
    assert_eq!(
        ghost.properties["walks"],
        tiled::PropertyValue::ObjectValue(patrol.id())
    );
    assert_eq!(
        ghost.properties["friends[1]"],
        tiled::PropertyValue::ObjectValue(ambush.id())
    );
    assert_eq!(
        ghost.properties["solid"],
        tiled::PropertyValue::BoolValue(true)
    );
    assert_eq!(
        lever.properties["gate"],
        tiled::PropertyValue::ObjectValue(gate.id())
    );
    assert_eq!(
        gate.properties["shutter"],
        tiled::PropertyValue::BoolValue(true)
    );
}

#[test]
fn ldtk_gets_an_entity_of_each_class_with_typed_fields() {
    let project = studio().json("maps/a.ldtk");
    fn called<'a>(items: &'a Value, name: &str) -> &'a Value {
        list(items)
            .iter()
            .find(|item| item["__identifier"] == name)
            .unwrap()
    }
    let layer = called(&project["levels"][0]["layerInstances"], "Things");
    let [ghost, path] = ["ghost", "path"].map(|class| called(&layer["entityInstances"], class));
    let field = |entity: &Value, name| {
        let field = called(&entity["fieldInstances"], name);
        json!([field["__type"], field["__value"]])
    };
    assert_eq!(
        json!([ghost["px"], ghost["width"], ghost["height"]]),
        json!([[114, 32], 16, 8])
    );
    assert_eq!(field(ghost, "hp"), json!(["Int", 5]));
    assert_eq!(field(ghost, "side"), json!(["LocalEnum.Side", "North"]));
    assert_eq!(field(ghost, "ink"), json!(["Color", "#102030"]));
    assert_eq!(
        field(ghost, "stops"),
        json!(["Array<Point>", [{"cx": 15, "cy": 4}]])
    );
    let walks = field(ghost, "walks");
    assert_eq!(
        json!([walks[0], walks[1]["entityIid"], walks[1]["layerIid"]]),
        json!(["EntityRef", path["iid"], layer["iid"]])
    );
    assert_eq!(
        field(path, "points"),
        json!(["Array<Point>", [{"cx": 14, "cy": 5}, {"cx": 16, "cy": 5}, {"cx": 16, "cy": 4}]])
    );
}

#[test]
fn godot_gets_paths_areas_and_node_paths() {
    let studio = studio();
    studio.export("maps/a.tscn").unwrap();
    let scene = studio.read("maps/a.tscn");
    for line in [
        r#"[node name="patrol" type="Path2D" parent="Things" groups=["Markers"]]"#,
        r#"_data = {"points": PackedVector2Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16, 0, 0, 0, 0, 0, 16, -10)}"#,
        r#"[node name="ambush" type="Area2D" parent="Markers" groups=["Markers"]]"#,
        r#"[node name="Sprite" type="Sprite2D" parent="Things/g1"]"#,
        r#"metadata/walks = NodePath("../../Things/patrol")"#,
        r#"metadata/gate = NodePath("../../Doorways/gate")"#,
        r#"metadata/home = NodePath("../../Rooms/den")"#,
        r#"metadata/stats = {"level": 2}"#,
        r#"metadata/opens = "brass""#,
    ] {
        assert!(scene.lines().any(|own| own == line), "{line}");
    }
}
