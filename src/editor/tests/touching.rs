//! Touching up with the mouse: tiles, single markers, and the list of what sleeps.

use super::rig::Rig;
use hedgerow_core::grid::Cell;
use hedgerow_testing::tile_sketch;

impl Rig {
    /// A cave whose cells differ from seed to seed, with three coins, in the small theme of rules.
    fn with_a_cave() -> Self {
        let fields = r#"theme: "art", seed: 1,
            rooms: [(id: "cave", at: (10, 7), shape: Cave(cells: 40))],
            markers: [(kind: Custom("coin"), place: In("cave"), count: 3)]"#;
        let rig = Self::ruled();
        rig.write(
            "cave.ron",
            hedgerow_testing::blank(20, 14, fields).to_text(),
        );
        let mut rig = Self::launch(rig.folder.clone(), &["cave.ron"], [1024.0, 640.0]);
        rig.until_idle();
        rig
    }
}

#[test]
fn a_tile_from_the_sheet_sleeps_on_another_seed_and_the_list_leads_back() {
    let mut rig = Rig::with_a_cave();
    rig.press("Tile tool");
    rig.click((10, 7));
    assert!(rig.shows("Choose a tile on the sheet"));
    rig.click_tile(6);
    rig.keys("X");
    rig.click((10, 7));
    rig.until_idle();
    let painted = ["Details (10, 7) set:6h!"];
    assert_eq!(tile_sketch(&rig.layout()), painted);
    rig.press("Why?");
    rig.hover((10, 7));
    rig.until_shown("was placed by hand; that belongs to room");

    rig.press("Next seed");
    assert!(tile_sketch(&rig.layout()).is_empty());
    rig.press("Touch-ups (1 asleep)");
    rig.until_shown("Go to seed 1");
    rig.press("Go to seed 1");
    assert_eq!(tile_sketch(&rig.layout()), painted);

    rig.keys("R");
    rig.drag(&[(10, 7), (11, 8)]);
    rig.send([egui::Event::Copy]);
    assert!(rig.clipboard.contains("6h"));
    rig.keys("Ctrl+S");
    rig.until_idle();
    let tilesets = rig.on_disk("cave.ron").definitions.tilesets;
    assert_eq!(
        &*tilesets[0].sheet.as_ref().unwrap().picture,
        "art/sheet.png"
    );
    rig.press("Delete this touch-up");
    assert!(!rig.shows("Touch-ups"));
}

#[test]
fn the_eraser_says_which_layer_has_the_tile_and_layers_are_renamed() {
    let mut rig = Rig::ruled();
    rig.keys("T");
    rig.right_click((4, 2));
    assert!(rig.shows("The one that you see is in \"Walls\""));
    rig.press("Layer Walls");
    rig.right_click((4, 2));
    assert_eq!(tile_sketch(&rig.layout()), ["Walls (4, 2) -!"]);

    rig.press("Add a layer");
    rig.press("Rename or restyle the layer");
    rig.enter("Layer's name", "Banners");
    let layers = rig.level().layers.list.tiles;
    assert_eq!(
        Vec::from_iter(layers.iter().map(|layer| &**layer.name())),
        ["Walls", "Details", "Banners"]
    );
}

#[test]
fn a_hidden_layer_takes_no_tiles_until_its_eye_shows_it() {
    let mut rig = Rig::ruled();
    rig.keys("T");
    rig.press("Rename or restyle the layer");
    rig.press("Hidden");
    rig.keys("Escape");
    let is_hidden = |rig: &Rig| {
        rig.level()
            .layers
            .list
            .tiles
            .named("Details")
            .unwrap()
            .heading
            .look
            .hidden
    };
    assert!(is_hidden(&rig));
    rig.right_click((4, 2));
    assert!(rig.shows("The layer \"Details\" is hidden"));
    rig.press("Show Details while you paint tiles");
    assert!(rig.shows("Hide Details while you paint tiles") && is_hidden(&rig));
    rig.right_click((4, 2));
    assert!(rig.shows("The one that you see is in \"Walls\""));
}

#[test]
fn one_marker_of_a_rule_is_changed_or_deleted_and_the_others_stay() {
    let mut rig = Rig::with_a_cave();
    let cells = |rig: &Rig| Vec::from_iter(rig.layout().markers().iter().map(|marker| marker.cell));
    let [first, second, third]: [Cell; 3] = cells(&rig).try_into().unwrap();
    rig.keys("M");
    rig.click((first.x, first.y));
    rig.press("Delete this one");
    assert_eq!(cells(&rig), [second, third]);

    rig.click((second.x, second.y));
    rig.press("Change this one");
    assert!(rig.shows("Its cell in cave"));
    assert_eq!(cells(&rig), [third, second]);
    assert_eq!(rig.level().graph.markers[0].count, 3.into());
}

#[test]
fn a_drag_with_others_stay_says_that_all_rooms_are_kept() {
    let mut rig = Rig::blank(
        r#"rooms: [(id: "a", shape: Rect(width: 3, height: 3)), (id: "b", shape: Rect(width: 3, height: 3))]"#,
    );
    let bounds = rig.layout().room_bounds();
    let from = bounds[0].centre();
    rig.keys("O");
    rig.press("Others stay");
    rig.drag(&[(from.x, from.y), (from.x + 1, from.y)]);
    assert!(rig.shows("All rooms are now kept"));
    assert_eq!(rig.level().room("b").unwrap().at, Some(bounds[1].origin()));
}
