//! What the loaders of Tiled's maps take for granted: YATI, SuperTiled2Unity, MonoGame.Extended, libGDX and STI.

use std::collections::BTreeSet;

use tiled::PropertyValue::{BoolValue, StringValue};

use super::objects::{assert_comes_back, studio};
use super::readers::{list, picture_at};
use super::studio::Studio;
use super::{MAPS, named};
use crate::{Choices, TileMode, open};
use hedgerow_core::level::{DoorKind, MarkerKind, Prop};
use hedgerow_testing::{FILES, keep};

impl Studio {
    fn tmx(&self) -> tiled::Map {
        self.export("maps/a.tmx").unwrap();
        let mut loader = tiled::Loader::new();
        loader.load_tmx_map(self.path("maps/a.tmx")).unwrap()
    }

    fn of_keep() -> Self {
        let mut studio = Self::new();
        studio.level = keep();
        studio.cell_px = Some(4);
        studio
    }
}

fn objects(map: &tiled::Map) -> Vec<tiled::ObjectData> {
    let layers = map.layers().filter_map(|layer| layer.as_object_layer());
    layers.flat_map(|it| it.object_data().to_vec()).collect()
}

#[test]
fn the_layers_of_a_terrain_theme_have_the_map_s_size_and_still_make_up_the_picture() {
    for on_corners in ["slime", "floor"] {
        let studio = Studio::with_terrain(on_corners);
        for map in &MAPS[..3] {
            studio.assert_looks_like_the_png(map);
        }
        let map = studio.json("maps/a.tmj");
        let layers = list(&map["layers"]).iter();
        for layer in layers.filter(|layer| layer["type"] == "tilelayer") {
            assert_eq!([&layer["width"], &layer["height"]], [5, 3]);
            assert_eq!(list(&layer["data"]).len(), 15);
        }
        // Some versions of YATI take no notice of a negative offset, so nearly all tiles have a positive one.
        let family = if on_corners == "floor" {
            "Floor"
        } else {
            "Ground"
        };
        assert_eq!(named(&map["layers"], family)["offsetx"], 4);
        let project = studio.json("maps/a.ldtk");
        for layer in list(&project["levels"][0]["layerInstances"]) {
            assert_eq!([&layer["__cWid"], &layer["__cHei"]], [5, 3]);
        }
    }
}

#[test]
fn a_tmx_hides_no_layer_and_its_cells_show_nothing_even_at_full_opacity() {
    let mut baked = studio();
    baked.tiles = TileMode::Blended;
    for studio in [studio(), baked, Studio::with_terrain("slime")] {
        let map = studio.tmx();
        assert!(map.layers().all(|layer| layer.visible));
        let clear = map.layers().filter(|layer| layer.opacity == 0.0);
        let names: Vec<_> = clear.map(|layer| layer.name.clone()).collect();
        assert_eq!(names, ["Cells", "Rooms", "Doorways", "Partitions"]);
        let sheet = &map.tilesets()[0];
        let picture = picture_at(&sheet.image.as_ref().unwrap().source);
        assert!((0..2 * sheet.tile_width).all(|x| picture.at(x, 0)[3] == 0));
    }
}

#[test]
fn just_walls_partitions_and_shut_doors_are_solid_in_each_loader() {
    let mut studio = studio();
    studio.level.graph.links.edit(0).door = Some(DoorKind::Archway);
    let map = studio.tmx();
    let mut found = BTreeSet::new();
    for object in objects(&map) {
        let is_true = |name: &str| object.properties.get(name) == Some(&BoolValue(true));
        let is_solid = is_true("collides");
        assert_eq!(is_true("collidable"), is_solid, "{object:?}");
        if object.tile_data().is_some() {
            continue;
        }
        assert_eq!(is_true("unity:IsTrigger"), !is_solid, "{object:?}");
        let node = match object.properties.get("godot_node_type") {
            Some(StringValue(node)) => node,
            _ => &object.user_type,
        };
        assert_eq!(node == "staticbody", is_solid, "{object:?}");
        found.insert(format!("{} {node}", object.user_type));
    }
    for wanted in [
        "room area",
        "door area",
        "door staticbody",
        "trigger area",
        "path path",
    ] {
        assert!(found.contains(wanted), "{wanted} in {found:?}");
    }
    let is_collidable = |id| {
        let tile = map.tilesets()[0].get_tile(id).unwrap();
        tile.properties.get("collidable") == Some(&BoolValue(true))
    };
    assert_eq!([0, 1].map(is_collidable), [true, false]);

    studio.export("maps/a.tmj").unwrap();
    let json = studio.read("maps/a.tmj");
    assert!(json.contains("godot_node_type") && !json.contains("unity:"));
}

#[test]
fn a_designer_s_own_hint_counts_and_comes_back() {
    let mut studio = studio();
    let den = studio.level.definitions.prefabs.edit(0);
    let mut markers = den.markers.iter().cloned().collect::<Vec<_>>();
    markers[2]
        .props
        .insert("collidable".into(), Prop::Bool(true));
    markers[2]
        .props
        .insert("godot_node_type".into(), "staticbody".into());
    markers[3].kind = MarkerKind::Custom("Navigation".into());
    den.markers = markers.into_iter().collect();
    let all = objects(&studio.tmx());
    let node_of = |name: &str| {
        let object = all.iter().find(|object| object.name == name).unwrap();
        object.properties.get("godot_node_type").cloned()
    };
    assert_eq!(node_of("ambush"), Some(StringValue("staticbody".into())));
    assert_eq!(node_of("pit"), None);
    assert_comes_back(&studio, &MAPS[..2]);
}

#[test]
fn a_map_from_before_there_were_hints_keeps_properties_of_their_names() {
    let studio = Studio::with_terrain("slime");
    studio.export("maps/a.tmx").unwrap();
    let node_of_room = || {
        let opened = open(FILES, &studio.path("maps/a.tmx"), &Choices::default());
        let (level, _) = opened.map_err(|it| it.error).unwrap().into_level().unwrap();
        level.graph.rooms[0].props.get("godot_node_type").cloned()
    };
    assert_eq!(node_of_room(), None);
    let signature = |format| format!(r#""hedgerow_format" type="int" value="{format}""#);
    studio.edit("maps/a.tmx", &signature(3), &signature(2));
    assert_eq!(node_of_room(), Some("area".into()));
}

#[test]
fn no_two_tilesets_of_a_tmx_have_one_picture_and_each_marker_has_its_tile() {
    let studio = Studio::of_keep();
    let map = studio.tmx();
    let sets = map.tilesets().iter();
    let pictures: Vec<_> = sets
        .map(|set| &set.image.as_ref().unwrap().source)
        .collect();
    assert!(
        pictures.len() > 2,
        "the level has a marker of more than a cell"
    );
    assert_eq!(BTreeSet::from_iter(&pictures).len(), pictures.len());
    for copy in &pictures[2..] {
        assert!(std::fs::read(copy).unwrap() == std::fs::read(pictures[1]).unwrap());
    }
    let layer = map.layers().find(|layer| layer.name == "Markers").unwrap();
    for marker in layer.as_object_layer().unwrap().objects() {
        let tile = marker.get_tile().unwrap();
        let set = tile.get_tileset();
        assert!(tile.id() < set.tilecount);
        let (width, height) = (set.tile_width as f32, set.tile_height as f32);
        assert_eq!(marker.shape, tiled::ObjectShape::Rect { width, height });
    }
}

#[test]
fn an_embedded_tileset_does_not_spell_out_the_type_of_text() {
    let mut studio = Studio::new();
    studio.cell_px = Some(16);
    studio.edit(
        "art/cave.tsx",
        r#"type="int" value="7""#,
        r#"value="seven""#,
    );
    studio.export("maps/a.tmx").unwrap();
    let text = studio.read("maps/a.tmx");
    assert!(text.contains(r#"<property name="hardness" value="seven"/>"#));
}

#[test]
fn a_lua_map_has_what_sti_reads_without_asking() {
    let studio = studio();
    studio.edit(
        "art/cave.tsx",
        "<tileset ",
        r#"<tileset objectalignment="center" "#,
    );
    studio.export("maps/a.lua").unwrap();
    let lua = studio.read("maps/a.lua");
    let count = |text: &str| lua.matches(text).count();
    let map = studio.json("maps/a.tmj");
    assert_eq!(count(r#"["tileoffset"]="#), list(&map["tilesets"]).len());
    assert_eq!(count(r#"["offsetx"]="#), list(&map["layers"]).len());
    assert_eq!(count("objectalignment") + count("objectgroup\"]"), 0);
    for wanted in [
        r#"["shape"]="polyline""#,
        r#"["collidable"]=true"#,
        r#"["walks"]={["id"]="#,
    ] {
        assert!(count(wanted) > 0, "{wanted}");
    }
    // STI numbers the tiles itself, through one tileset after another.
    let mut next = 1;
    for set in list(&map["tilesets"]) {
        assert_eq!(count(&format!(r#"["firstgid"]={next},"#)), 1);
        next += set["tilecount"].as_i64().unwrap();
    }
}

#[test]
fn no_text_ends_a_string_of_lua() {
    let mut studio = Studio::with_terrain("slime");
    studio.level.settings.name = "\"]]..os.exit()\\\n1生".into();
    studio.export("maps/a.lua").unwrap();
    let wanted = r#"["level_name"]="\034]]..os.exit()\092\0101生","#;
    assert!(studio.read("maps/a.lua").contains(wanted));
}
