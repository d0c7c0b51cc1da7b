//! A prefab keeps how its artist's layers and objects look, and exports give that back.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::rig::Rig;
use crate::rooms::{THREE_ROOMS, draw_sheet, prefabs, rig, write_dungeon};
use crate::sync::{change, synced};
use hedgerow_core::level::{Level, MarkerFigure};

const CRYPT: &str = "rooms/crypt.tmx";
const DECOR: &str = r#"name="Decor""#;
const ENTITIES: &str = r#"name="Entities">"#;

fn restyle(rig: &Rig, file: &str, layer: &str, more: &str) {
    let name = format!("name=\"{layer}\"");
    change(rig, file, &name, &format!("{name} {more}"));
}

fn named(list: &Value, key: &str, name: &str) -> Value {
    let mut all = list.as_array().unwrap().iter();
    all.find(|item| item[key] == name).expect(name).clone()
}

fn tile_count(layer: &Value) -> usize {
    let numbers = layer["data"].as_array().unwrap().iter();
    numbers.filter(|&number| number != 0).count()
}

/// Tiled's picture of a map has a margin for the layers that are moved up or to the left, of which these have none.
#[track_caller]
fn assert_tiled_draws(rig: &Rig, map: &str, level: &str) {
    rig.ok(&format!("hedgerow export {level} -o ours.png"));
    let (width, height) = rig.picture_size("ours.png");
    rig.ok(&format!(
        "QT_QPA_PLATFORM=offscreen tmxrasterizer --no-smoothing  \"$PWD\"/{map} wide.png && \
         convert wide.png -crop {width}x{height}+0+0 +repage theirs.png && \
         compare -fuzz 2% -metric AE ours.png theirs.png null:"
    ));
}

#[test]
fn a_hidden_layer_is_kept_and_exported_but_neither_drawn_nor_learnt_from() {
    let rig = rig();
    restyle(&rig, CRYPT, "Decor", r#"visible="0""#);
    let import = "hedgerow import rooms/crypt.tmx --prefabs -o kit.ron";
    write_dungeon(&rig, import, &["crypt"]);
    assert!(rig.run(import).err.contains(r#"kept "Decor" hidden"#));
    assert!(!rig.read("kit-theme/rules.ron").contains("Decor"));

    rig.ok("for to in png tmj ldtk tscn json; do hedgerow export floor.ron -o a.$to; done");
    let decor = named(&rig.json("a.tmj")["layers"], "name", "Decor");
    assert_eq!((&decor["visible"], tile_count(&decor)), (&json!(false), 8));
    let layers = &rig.json("a.ldtk")["levels"][0]["layerInstances"];
    let decor = named(layers, "__identifier", "Decor");
    assert_eq!(decor["visible"], false);
    assert_eq!(decor["gridTiles"].as_array().unwrap().len(), 8);
    assert!(
        rig.read("a.tscn")
            .contains("name=\"Decor\" type=\"TileMapLayer\" parent=\".\"]\nvisible = false")
    );
    assert_eq!(
        named(&rig.json("a.json")["tile_layers"], "name", "Decor")["hidden"],
        true
    );

    change(&rig, CRYPT, "65,0,66,0,0,65", "0,0,0,0,0,0");
    assert!(synced(&rig, "kit.ron").contains(r#"kept "Decor" hidden"#));
    rig.ok("hedgerow export floor.ron -o b.png && cmp a.png b.png");
    change(&rig, CRYPT, r#"visible="0""#, "");
    synced(&rig, "kit.ron");
    rig.ok("hedgerow export floor.ron -o b.png && ! cmp -s a.png b.png");

    // What the designer hides stays hidden.
    change(
        &rig,
        "kit.ron",
        r#"(name: "Decor","#,
        r#"(name: "Decor", hidden: true,"#,
    );
    change(&rig, CRYPT, "67,0,67", "67,0,0");
    synced(&rig, "kit.ron");
    rig.ok("hedgerow export floor.ron -o b.png && cmp a.png b.png");
}

#[test]
fn a_room_that_shows_no_layer_is_drawn_by_the_theme_and_follows_its_file() {
    let rig = rig();
    restyle(&rig, CRYPT, "Decor", r#"visible="0""#);
    restyle(&rig, CRYPT, "Dungeon", r#"visible="0""#);
    rig.ok("hedgerow import rooms/crypt.tmx --prefabs -o kit.ron && test ! -e kit-theme");
    change(&rig, CRYPT, "65,0,66,0,0,65", "0,0,0,0,0,0");
    synced(&rig, "kit.ron");
    let layers = prefabs(&rig, "kit.ron").remove(0).layers;
    assert!(layers.drawn_for.is_unused());
    assert_eq!(layers.tiles[1].cells.cells().count(), 5);
}

#[test]
fn rooms_whose_layers_of_one_name_differ_each_keep_their_look() {
    let rig = rig();
    // Tiled draws the outlines of shapes, and we do not.
    for file in [CRYPT, "rooms/mine.tmx"] {
        restyle(&rig, file, "Entities", r#"visible="0""#);
    }
    restyle(&rig, CRYPT, "Decor", r#"visible="0""#);
    restyle(
        &rig,
        "rooms/mine.tmx",
        "Dungeon",
        r##"tintcolor="#ff8040""##,
    );
    restyle(
        &rig,
        "rooms/smithy.tmx",
        "Decor",
        r#"opacity="0.5" offsetx="3""#,
    );
    restyle(
        &rig,
        "rooms/smithy.tmx",
        "Entities",
        r##"opacity="0.5" tintcolor="#40ffff""##,
    );
    write_dungeon(&rig, THREE_ROOMS, &["crypt", "mine", "smithy"]);
    assert!(!rig.read("kit-theme/rules.ron").contains("tint"));
    rig.ok("for to in tmj tmx json; do hedgerow export floor.ron -o a.$to; done");
    let map = rig.json("a.tmj");
    let layers = map["layers"].as_array().unwrap();
    let with = |key: &str, value: Value| {
        let found = layers
            .iter()
            .filter(|it| it["type"] == "tilelayer" && it[key] == value);
        let found = found.filter(|it| it["name"] != "Cells" && tile_count(it) > 0);
        BTreeSet::from_iter(found.map(|it| it["name"].as_str().unwrap().split('_').next().unwrap()))
    };
    assert_eq!(with("visible", json!(false)), ["Decor"].into());
    assert_eq!(with("opacity", json!(0.5)), ["Decor"].into());
    assert_eq!(with("tintcolor", json!("#ffff8040")), ["Dungeon"].into());
    let tinted = named(&map["layers"], "tintcolor", "#ffff8040");
    assert_eq!(
        named(&tinted["properties"], "name", "part_of")["value"],
        "Dungeon"
    );
    // The walls of its shut doorways are tinted too.
    assert_eq!(tile_count(&tinted), 12 * 12);
    assert_tiled_draws(&rig, "a.tmx", "floor.ron");
    assert_tiled_draws(&rig, "a.tmj", "floor.ron");

    rig.ok("hedgerow export a.json --theme kit-theme -o again.png && cmp again.png ours.png");
    let told = rig.run("hedgerow export floor.ron -o a.ldtk").err;
    assert!(
        told.contains(r#""Dungeon_"#) && told.contains("the tint is left out"),
        "{told}"
    );
}

#[test]
fn groups_tints_and_image_layers_look_as_they_do_in_tiled() {
    let rig = rig();
    draw_sheet(&rig, "rooms/rug.png", 3);
    let rug = r##"<group name="G" tintcolor="#ffc080" offsetx="20"><imagelayer name="Rug" offsetx="15" offsety="3" opacity="0.5">
        <image source="rug.png" width="50" height="186"/></imagelayer></group>
        <group name="Drafts" visible="0"><imagelayer name="Sketch"><image source="rug.png"/></imagelayer></group><layer id="2""##;
    change(&rig, CRYPT, r#"<layer id="2""#, rug);
    restyle(&rig, CRYPT, "Decor", r##"tintcolor="#80ff80""##);
    restyle(&rig, CRYPT, "Entities", r#"visible="0""#);
    let told = rig.run("hedgerow import rooms/crypt.tmx -o a.ron").err;
    assert!(told.contains("kept the art of 4 tile layers;"), "{told}");
    assert_tiled_draws(&rig, CRYPT, "a.ron");
    rig.ok("hedgerow export a.ron -o a.tmx");
    assert_tiled_draws(&rig, "a.tmx", "a.ron");

    rig.ok("hedgerow import rooms/crypt.tmx --prefabs -o kit.ron");
    let layers = prefabs(&rig, "kit.ron").remove(0).layers.tiles;
    let names = Vec::from_iter(layers.iter().map(|layer| &**layer.name()));
    assert_eq!(names, ["Dungeon", "G/Rug", "Drafts/Sketch", "Decor"]);
    assert!(!rig.read("kit-theme/rules.ron").contains("rug"));
}

fn figures(rig: &Rig, file: &str) -> Vec<MarkerFigure> {
    rig.ok(&format!(
        "rm -f back.ron; hedgerow import {file} -o back.ron"
    ));
    let level = Level::parse_unresolved(&rig.read("back.ron")).unwrap();
    level
        .graph
        .markers
        .iter()
        .filter_map(|marker| marker.figure.as_deref().cloned())
        .collect()
}

#[test]
fn fonts_and_the_settings_of_layers_reach_the_exports_and_come_back() {
    let rig = rig();
    let signs = r##"<objectgroup name="Signs" visible="0" opacity="0.5" class="Hud" parallaxx="0.5">
        <properties><property name="z" type="int" value="3"/></properties><object id="9" x="32" y="48" width="64" height="16">
        <text fontfamily="A &amp; B" pixelsize="12" color="#ff0000" bold="1" kerning="0" wrap="1" halign="center">a &lt;b&gt;</text>
        </object></objectgroup></map>"##;
    change(&rig, CRYPT, "</map>", signs);
    let own = r#" mode="multiply" parallaxy="2" class="Props" width="14" height="12">
        <properties><property name="opacity" value="&lt;low&gt;"/></properties>"#;
    change(
        &rig,
        CRYPT,
        r#"name="Decor" width="14" height="12">"#,
        &format!("{DECOR}{own}"),
    );
    let sign = |file| {
        figures(&rig, file)
            .into_iter()
            .find(|it| it.font.is_some())
            .expect(file)
    };
    let drawn = sign(CRYPT);
    rig.ok("mv back.ron a.ron; for to in tmj tmx json ldtk tscn; do hedgerow export a.ron -o a.$to; done; hedgerow export a.ron --format ron -o b.ron");
    for file in ["a.tmx", "a.tmj", "a.json", "b.ron"] {
        assert_eq!(sign(file), drawn, "{file}");
    }
    let in_ldtk = sign("a.ldtk");
    assert!(in_ldtk.font == drawn.font && in_ldtk.is_hidden());
    assert!(
        rig.read("a.tscn")
            .contains("text = \"a <b>\"\nhorizontal_alignment = 1")
    );
    rig.conforms(
        &crate::rig::project("docs/formats/json.schema.json"),
        &["a.json"],
    );

    let layers = &rig.json("a.tmj")["layers"];
    let (signs, decor) = (
        named(layers, "name", "Signs"),
        named(layers, "name", "Decor"),
    );
    assert_eq!(
        signs["objects"][0]["text"],
        json!({"fontfamily": "A & B", "pixelsize": 12, "color": "#ffff0000", "bold": true, "wrap": true, "kerning": false,
            "halign": "center", "text": "a <b>"})
    );
    assert_eq!(
        json!([
            signs["visible"],
            signs["objects"][0]["visible"],
            signs["class"],
            signs["parallaxx"],
            signs["properties"][0]["value"]
        ]),
        json!([false, true, "Hud", 0.5, 3])
    );
    assert_eq!(
        json!([
            decor["mode"],
            decor["parallaxy"],
            decor["class"],
            decor["properties"]
        ]),
        json!(["multiply", 2.0, "Props", [{"name": "prop_opacity", "type": "string", "value": "<low>"}]])
    );
}

#[test]
fn an_entity_keeps_its_pivot_and_its_tags() {
    let rig = rig();
    let mut project = rig.json("rooms/room-entities.ldtk");
    for layer in project["levels"][0]["layerInstances"]
        .as_array_mut()
        .unwrap()
    {
        for entity in layer["entityInstances"]
            .as_array_mut()
            .into_iter()
            .flatten()
        {
            (entity["__pivot"], entity["__tags"], entity["px"]) =
                (json!([0.5, 1]), json!(["loot"]), json!([40, 48]));
        }
    }
    rig.write("a.ldtk", project.to_string());
    let chest = figures(&rig, "a.ldtk").remove(0);
    rig.ok("hedgerow export back.ron --cell-px 16 -o b.ldtk");
    let export = rig.json("b.ldtk");
    let layers = export["levels"][0]["layerInstances"]
        .as_array()
        .unwrap()
        .iter();
    let entities: Value = layers
        .flat_map(|it| it["entityInstances"].as_array().unwrap().clone())
        .collect();
    let (entity, class) = (
        named(&entities, "__identifier", "Chest"),
        named(&export["defs"]["entities"], "identifier", "Chest"),
    );
    assert_eq!(
        json!([
            entity["px"],
            entity["__pivot"],
            entity["__tags"],
            class["pivotX"],
            class["tags"]
        ]),
        json!([[40, 48], [0.5, 1], ["loot"], 0.5, ["loot"]])
    );
    assert!(figures(&rig, "b.ldtk").contains(&chest));
}

#[test]
fn a_hidden_layer_of_a_project_is_kept_and_no_rule_draws_it() {
    let rig = crate::ldtk_theme::rig_with_project();
    let mut project = rig.json("rules.ldtk");
    let layers = project["levels"][0]["layerInstances"]
        .as_array_mut()
        .unwrap();
    // The top layer has rules, and the one under it a tile.
    layers[0]["autoLayerTiles"] = layers[1]["gridTiles"].clone();
    for layer in &mut layers[..2] {
        layer["visible"] = false.into();
    }
    rig.write("rules.ldtk", project.to_string());
    rig.ok("hedgerow import rules.ldtk --level Peak -o a.ron && hedgerow theme new cave --from rules.ldtk --level Mine");
    rig.ok("hedgerow export a.ron --theme cave -o a.tmj");
    let map = rig.json("a.tmj");
    let layers = map["layers"].as_array().unwrap().iter();
    let hidden = layers.filter(|it| it["visible"] == false && it["type"] == "tilelayer");
    let hidden = hidden
        .map(|it| (it["name"].as_str().unwrap(), it))
        .filter(|(name, _)| *name != "Cells");
    let counts = Vec::from_iter(hidden.map(|(name, layer)| (&name[..4], tile_count(layer))));
    assert_eq!(counts, [("Prop", 1), ("Tops", 1)]);
}

#[test]
fn what_cannot_be_kept_is_named_with_its_place() {
    let door = r#"<properties><property name="door" type="object" value="1"/></properties>"#;
    let far = r#"<object id="7" type="lever" x="40" y="40"><properties><property name="to" type="object" value="99"/></properties></object>"#;
    for (right, wrong, note) in [
        (
            "</map>",
            r#"<imagelayer name="Sky"><image source="gone.png"/></imagelayer></map>"#.to_owned(),
            r#"image layer "Sky" (the picture "gone.png" is missing)"#,
        ),
        (
            "</map>",
            r#"<imagelayer name="Sky" offsetx="100"><image source="tiny.png"/></imagelayer></map>"#
                .to_owned(),
            r#"what lies off the map of image layer "Sky""#,
        ),
        (
            "</map>",
            format!(r#"<objectgroup name="Meta">{door}</objectgroup></map>"#)
                .replace("object\"", "int\""),
            r#"the properties of "Meta", where no object is"#,
        ),
        (
            ENTITIES,
            format!("{ENTITIES}{door}"),
            r#"those properties of layer "Entities" that refer to objects"#,
        ),
        (
            ENTITIES,
            format!("{ENTITIES}{far}"),
            r#"a reference of "lever" on the cell (2, 2)"#,
        ),
        (
            r#"gid="90""#,
            r#"gid="900""#.to_owned(),
            r#"the tile of 1 object in layer "Entities", first at (192, 176)"#,
        ),
        (
            "</map>",
            r#"<imagelayer name="Roof"><image source="tiny.png"/></imagelayer></map>"#.to_owned(),
            r#"the place of layer "Entities" under "Roof""#,
        ),
        (
            r#"name="difficulty" type="int" value="2""#,
            r#"name="weight" value="heavy""#.to_owned(),
            r#"took its weight of "heavy" for 1"#,
        ),
    ] {
        let rig = rig();
        change(&rig, CRYPT, right, &wrong);
        let told = rig
            .run("hedgerow import rooms/crypt.tmx --prefabs -o -")
            .err;
        assert!(
            told.starts_with("rooms/crypt.tmx: ") && told.contains(note),
            "{note}: {told}"
        );
    }
}

#[test]
fn fractions_of_weight_stay_in_proportion_as_rooms_are_added_and_changed() {
    let rig = rig();
    let weigh = |file: &str, weight: &str| {
        let weight =
            format!(r#"<properties><property name="weight" type="float" value="{weight}"/>"#);
        change(&rig, file, "<properties>", &weight);
    };
    weigh(CRYPT, "0.1");
    rig.ok("hedgerow import rooms/crypt.tmx --prefabs -o kit.ron");
    weigh("rooms/mine.tmx", "0");
    rig.ok("hedgerow import rooms/mine.tmx rooms/smithy.tmx --prefabs -o kit.ron");
    let weights = || Vec::from_iter(prefabs(&rig, "kit.ron").iter().map(|it| it.weight.number()));
    assert_eq!(weights(), [0.1, 0.0, 1.0]);
    change(&rig, CRYPT, "0.1", "0.025");
    synced(&rig, "kit.ron");
    assert_eq!(weights(), [0.025, 0.0, 1.0]);
}

#[test]
fn sync_names_the_maps_and_levels_that_are_not_in_the_kit() {
    let rig = rig();
    rig.ok("mkdir own && cd rooms && cp crypt.tmx room-entities.ldtk tiny.* ../own && cd .. && hedgerow import own --prefabs -o kit.ron");
    assert_eq!(synced(&rig, "kit.ron").matches("hint").count(), 0);
    let mut project = rig.json("own/room-entities.ldtk");
    let mut level = project["levels"][0].clone();
    level["identifier"] = "Vault".into();
    project["levels"].as_array_mut().unwrap().push(level);
    rig.write("own/room-entities.ldtk", project.to_string());
    rig.ok("cp rooms/mine.tmx own");
    let hint = r#"kit.ron: hint: it has no prefab of "own/mine.tmx" and the level "Vault" of "own/room-entities.ldtk";"#;
    for _ in 0..2 {
        let told = synced(&rig, "kit.ron");
        assert!(told.contains(hint), "{told}");
    }
    rig.ok("hedgerow import own --prefabs -o kit.ron");
    assert_eq!(prefabs(&rig, "kit.ron").len(), 4);
    assert!(!synced(&rig, "kit.ron").contains("hint"));
}

#[test]
fn an_empty_item_of_an_array_keeps_its_place() {
    let rig = rig();
    let mut project = rig.json("rooms/room-entities.ldtk");
    project["levels"][0]["layerInstances"][0]["entityInstances"][0]["fieldInstances"] =
        json!([{"__identifier": "slots", "__type": "Array<Int>", "__value": [3, null, 5]}]);
    rig.write("a.ldtk", project.to_string());
    rig.ok("hedgerow import a.ldtk -o a.ron && hedgerow export a.ron -o a.json");
    assert_eq!(
        rig.json("a.json")["markers"][0]["props"]["slots"],
        json!([3, null, 5])
    );
}
