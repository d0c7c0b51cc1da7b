//! Tiled's tilesets, and the tiles that an import keeps.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Choices, SheetCut, contents_of, open, open_tileset};
use hedgerow_art::theme::Picture;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{Level, Paint, Tileset};
use hedgerow_testing::{FILES, tile_sketch};

const SHEET: &str = include_str!("../../../../.fuzz/seeds/tileset/art.tsx");
const COLLECTION: &str = include_str!("../../../../.fuzz/seeds/tileset/collection.tsj");
const XML_MAP: &str = include_str!("../../../../.fuzz/seeds/tiled/art.tmx");
const JSON_MAP: &str = include_str!("../../../../.fuzz/seeds/tiled/art.json");

/// A folder with `maps/art/cave.png`. Of its six tiles, the second has a magenta pixel and the last a clear one.
struct Studio(TempDir);

impl Studio {
    fn new() -> Self {
        let studio = Self(TempDir::new().unwrap());
        let picture = Picture::from_fn(16, 12, |x, y| match (x, y) {
            (7, 2) => [255, 0, 255, 255],
            (12, 7) => [0; 4],
            _ => [x as u8, y as u8, 0, 255],
        });
        let mut bytes = Vec::new();
        picture.write_png(&mut bytes).unwrap();
        fs::create_dir_all(studio.0.path().join("maps/art")).unwrap();
        studio.write("art/cave.png", bytes);
        studio
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join("maps").join(name);
        fs::write(&path, content).unwrap();
        path
    }

    fn tileset(&self, text: &str) -> Result<Tileset, String> {
        let opened = open_tileset(FILES, &self.write("set.tsx", text), None, self.0.path());
        opened.map_err(|error| error.to_string())
    }

    fn import(&self, text: &str, choices: &Choices) -> (Level, String) {
        let opened = open(FILES, &self.write("map", text), choices).unwrap();
        let (level, reading) = opened.into_level().unwrap();
        (level, reading.unwrap())
    }
}

fn tile_data(tileset: &Tileset) -> Vec<Value> {
    tileset
        .tiles
        .iter()
        .map(|text| text.parse().unwrap())
        .collect()
}

#[test]
fn a_tileset_keeps_what_its_file_says_in_either_notation() {
    let studio = Studio::new();
    let tileset = studio.tileset(SHEET).unwrap();
    assert_eq!(
        (&*tileset.name, tileset.file.as_deref()),
        ("Old_cave", Some("maps/set.tsx"))
    );
    assert_eq!((tileset.offset, tileset.id_count()), ((2, -1), 6));
    assert_eq!(
        tileset.region(4),
        Some((
            &"maps/art/cave.png".into(),
            Area::sized(Cell::new(6, 6), 4, 4)
        ))
    );
    assert_eq!(tileset.opaque, [(0, 0), (2, 4)]);
    let shape = json!({"id": 1, "name": "", "type": "", "visible": true, "rotation": 0,
        "x": 0.5, "y": 1, "width": 2, "height": 3, "ellipse": true});
    let tile = &tile_data(&tileset)[0];
    assert_eq!(
        (&tile["id"], &tile["type"], &tile["probability"]),
        (&json!(1), &json!("torch"), &json!(0.5))
    );
    assert_eq!(tile["animation"][1], json!({"tileid": 2, "duration": 150}));
    assert_eq!(tile["objectgroup"]["objects"][0], shape);
    assert_eq!(
        tile["objectgroup"]["objects"][1]["polygon"][2],
        json!({"x": 2, "y": 3.5})
    );
    let properties = json!([
        {"name": "lit", "type": "bool", "value": true},
        {"name": "loot", "type": "class", "propertytype": "Loot", "value": {"gold": 3}},
        {"name": "note", "type": "string", "value": "a < b\nc"},
        {"name": "reach", "type": "float", "value": 1.5},
    ]);
    assert_eq!(tile["properties"], properties);

    let as_json = json!({"name": "Old cave", "tilewidth": 4, "tileheight": 4, "margin": 1, "spacing": 1,
        "tileoffset": {"x": 2, "y": -1}, "image": "art\\cave.png", "transparentcolor": "#ff00ff", "tiles": [tile]});
    assert_eq!(studio.tileset(&as_json.to_string()), Ok(tileset));
}

#[test]
fn collections_old_json_and_bare_pictures_are_tilesets_too() {
    let studio = Studio::new();
    let things = studio.tileset(COLLECTION).unwrap();
    let areas = [0, 1, 7].map(|id| Some(things.region(id)?.1));
    assert_eq!(
        areas,
        [
            Some(Area::sized(Cell::new(0, 0), 16, 12)),
            None,
            Some(Area::sized(Cell::new(1, 1), 4, 8))
        ]
    );
    assert_eq!(tile_data(&things), [json!({"id": 7, "type": "post"})]);
    assert_eq!(things.opaque, [(7, 7)]);

    let old = r#"{"tilewidth": 4, "tileheight": 4, "image": "art/cave.png", "tileproperties": {"2": {"hp": 3}}}"#;
    let property = json!({"name": "hp", "type": "int", "value": 3});
    assert_eq!(
        tile_data(&studio.tileset(old).unwrap()),
        [json!({"id": 2, "properties": [property]})]
    );

    let (folder, cut) = (
        studio.0.path(),
        SheetCut {
            tile_px: (4, 4),
            margin: 1,
            spacing: 1,
        },
    );
    let picture = folder.join("maps/art/cave.png");
    let bare = open_tileset(FILES, &picture, Some(cut), folder).unwrap();
    assert_eq!(
        (&*bare.name, &bare.file, bare.id_count()),
        ("cave", &None, 6)
    );
    assert!(open_tileset(FILES, &picture, None, folder).is_err());
}

#[test]
fn a_faulty_tileset_is_refused_with_its_file_and_cause() {
    let studio = Studio::new();
    let long = format!("value=\"{}\"", "x".repeat(1 << 20));
    for (text, cause) in [
        (
            SHEET.replace("cave.png", "gone.png"),
            r#"the picture "maps/art/gone.png" is missing"#,
        ),
        (SHEET.replace("art/cave.png", "set.tsx"), "not a whole PNG"),
        (
            SHEET.replace("tilewidth=\"4\"", "tilewidth=\"0\""),
            "0×4 pixels",
        ),
        (
            SHEET.replace("tilewidth=\"4\"", "tilewidth=\"40\""),
            "none that holds a whole tile",
        ),
        (SHEET.replace("margin=\"1\"", "margin=\"-1\""), "margin"),
        (
            SHEET.replace("tile id=\"1\"", "tile id=\"-1\""),
            "needs an id",
        ),
        (SHEET.replace("value=\"true\"", &long), "limit of 1 MiB"),
        (
            COLLECTION.replace("\"x\": 1", "\"x\": 13"),
            "tile 7 is off the picture",
        ),
    ] {
        let error = studio.tileset(&text).unwrap_err();
        assert!(
            error.contains("set.tsx") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_map_keeps_its_layers_in_either_notation_and_however_it_is_stored() {
    let studio = Studio::new();
    let (level, reading) = studio.import(XML_MAP, &Choices::default());
    assert!(
        reading.contains(r#"; kept the art of 3 tile layers; kept "Notes/Draft" hidden;"#),
        "{reading}"
    );
    let tiles = [
        "Floor (0, 0) cave:0",
        "Floor (1, 0) cave:1",
        "Floor (2, 0) cave:2h",
        "Floor (0, 1) cave:0",
        "Floor (1, 1) cave:3hv",
        "Floor (2, 1) cave:4d",
        "Top/Decor (1, 0) cave_2:0",
        "Top/Decor (2, 1) cave:5",
        "Notes/Draft (1, 0) cave:1",
    ];
    assert_eq!(tile_sketch(&level.generate(0)), tiles);
    assert!(level.layers.list.tiles[2].heading.look.hidden);
    let decor = &level.layers.list.tiles[1].heading;
    assert_eq!(
        (decor.look.offset, decor.look.opacity, decor.cell_px),
        ((3, -2), 0.25, (4, 4))
    );
    let drawn = |x| level.layers.list.drawn_for.get(Cell::new(x, 0)).unwrap();
    assert_eq!([drawn(0).kind, drawn(1).kind], [Paint::Wall, Paint::Floor]);
    assert_eq!(drawn(0).background, Some((16, 32, 48)));
    assert!(
        level.definitions.tilesets[0]
            .picture_paths()
            .eq([&"art/cave.png".into()])
    );
    assert_eq!(studio.import(JSON_MAP, &Choices::default()).0, level);

    let (bare, reading) = studio.import(
        XML_MAP,
        &Choices {
            no_art: true,
            ..Choices::default()
        },
    );
    assert!(!reading.contains("art") && bare.definitions.is_empty() && !bare.layers.list.has_art());
    assert_eq!(bare.layers.paint, level.layers.paint);
}

#[test]
fn a_map_whose_art_cannot_be_kept_is_imported_without_it_and_says_why() {
    let studio = Studio::new();
    let own = r#"<tile id="0"><image source="art/cave.png"/></tile>"#;
    let unused = format!(r#"{own}<tile id="1"><image source="gone.png"/></tile>"#);
    let external = r#"<tileset firstgid="6" source="gone.tsx"/><layer name="Floor">"#;
    for (right, wrong, note) in [
        (
            "art/cave.png\" width",
            "gone.png\" width",
            r#"left out its art: the picture "gone.png" is missing"#,
        ),
        (
            "art/cave.png",
            "gone.png",
            r#"left out its art: the picture "gone.png" is missing"#,
        ),
        (
            "art/cave.png\"/></tile>",
            "post.png\"/></tile>",
            r#"left out its art: the picture "post.png" is missing"#,
        ),
        (
            "<layer name=\"Floor\">",
            external,
            r#"left out its art: the tileset "gone.tsx" is missing"#,
        ),
        (
            "offsetx=\"2\"",
            "offsetx=\"9999\"",
            "left out its art: tile layer \"Top/Decor\": its offset",
        ),
        (own, &unused, "kept the art of 3 tile layers;"),
        (
            "0,7,0",
            "0,7,99",
            "but for 1 tile number that no tileset has;",
        ),
        (
            "</map>",
            r#"<imagelayer name="Sky"><image source="gone.png"/></imagelayer></map>"#,
            r#"but for image layer "Sky" (the picture "gone.png" is missing);"#,
        ),
        (
            "name=\"Draft\"",
            "name=\"Draft\" offsetx=\"9999\"",
            r#"kept the art of 2 tile layers, but for hidden layer "Notes/Draft" ("#,
        ),
    ] {
        let (level, reading) = studio.import(&XML_MAP.replace(right, wrong), &Choices::default());
        assert!(reading.contains(note), "{reading}");
        assert_eq!(level.layers.list.has_art(), !note.starts_with("left out"));
    }
    let walls_alone = Choices {
        layers: vec!["Decor".into()],
        ..Choices::default()
    };
    let (_, reading) = studio.import(JSON_MAP, &walls_alone);
    assert!(
        reading.contains("but for 2 tiles outside the layers with walls; kept"),
        "{reading}"
    );
}

#[test]
fn the_values_that_a_map_offers_have_the_pictures_of_their_tiles() {
    let studio = Studio::new();
    let contents = contents_of(FILES, &studio.write("map", XML_MAP), &Choices::default());
    assert!(contents.has_art && contents.pictures.len() == 7);
    assert_eq!(contents.pictures["5"].at(0, 0), [6, 6, 0, 255]);
}
