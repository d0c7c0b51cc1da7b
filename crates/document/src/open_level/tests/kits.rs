//! Moving things to a kit, and the paths of pictures on their way from one folder to another.

use super::*;
use crate::document::edits::kit::KitItem;
use hedgerow_core::level::{Kit, MarkerKind};

const KIT: &str = r#"(format: 2, grounds: [(name: "rug")], marker_types: [(name: "urn", picture: "art/urn.png")],
    prefabs: [(id: "den", paint: ["..."])])"#;
/// Has things of its own under all three of the kit's names, and its prefab needs the other two.
const SAME_NAMES: &str = r#"(format: 2, size: (20, 20), uses: ["kits/kit.ron"],
    grounds: [(name: "rug", colour: (1, 2, 3))], marker_types: [(name: "urn", picture: "mine.png")],
    prefabs: [(id: "den", paint: ["..", ".."], ground: (key: {"r": "rug"}, rows: ["r_", "__"]),
        markers: [(kind: Custom("urn"), place: At(0, 0))])],
    rooms: [(id: "r", at: (2, 2), shape: Prefab("den"))])"#;

fn with_level(text: &str) -> Rig {
    let mut rig = Rig::new();
    rig.write("kits/kit.ron", KIT);
    rig.write("a.ron", text);
    rig.open("a.ron");
    rig
}

/// Returns the clash, if there is one.
fn move_to(rig: &mut Rig, item: KitItem, kit: &str) -> Option<Clash> {
    rig.workspace.move_to_kit(&item, &rig.path(kit));
    rig.settle();
    match rig.active().question()? {
        Question::NamesInKit(clash) => Some(clash.clone()),
        other => panic!("{other:?}"),
    }
}

fn den() -> KitItem {
    KitItem::Prefab("den".into())
}

fn picture(level: &Level, marker_type: &str) -> String {
    let kit = Kit::of(level);
    let picture = &kit.marker_type(marker_type).unwrap().picture;
    picture.as_deref().unwrap().to_owned()
}

#[test]
fn each_kind_of_thing_asks_before_it_replaces_the_kit_s_and_cancel_changes_nothing() {
    let (rug, urn) = (
        KitItem::Ground("rug".into()),
        KitItem::MarkerType("urn".into()),
    );
    for (item, names) in [
        (den(), vec![den(), rug.clone(), urn.clone()]),
        (rug.clone(), vec![rug]),
        (urn.clone(), vec![urn]),
    ] {
        let mut rig = with_level(SAME_NAMES);
        assert_eq!(
            move_to(&mut rig, item, "kits/kit.ron").unwrap().names,
            names
        );
        rig.answer(Answer::Cancel);
        assert!(!rig.tab("a.ron").is_unsaved() && !rig.tab("kit.ron").is_unsaved());
    }
}

#[test]
fn keeping_both_leaves_the_kit_s_things_and_gives_the_level_its_own_under_new_names() {
    let mut rig = with_level(SAME_NAMES);
    move_to(&mut rig, den(), "kits/kit.ron");
    rig.answer(Answer::KeepBoth);
    let (old, kit) = (rig.on_disk("kits/kit.ron"), rig.tab("kit.ron").level());
    assert!(
        kit.definitions.prefabs[0] == old.definitions.prefabs[0]
            && kit.definitions.grounds[0] == old.definitions.grounds[0]
    );
    assert_eq!(picture(kit, "urn"), "art/urn.png");
    assert_eq!(picture(kit, "urn_2"), "../mine.png");
    let moved = &kit.definitions.prefabs[1];
    assert_eq!(moved.markers[0].kind, MarkerKind::Custom("urn_2".into()));
    assert_eq!(
        moved.layers.ground().get(Cell::new(0, 0)),
        Some(&"rug_2".into())
    );
    let level = rig.tab("a.ron").level();
    assert!(level.definitions.is_empty());
    assert_eq!(level.generate(1).room(0).unwrap().cell_count(), 4);
}

#[test]
fn replacing_is_one_step_in_the_kit() {
    let mut rig = with_level(SAME_NAMES);
    move_to(&mut rig, den(), "kits/kit.ron");
    rig.answer(Answer::Overwrite);
    assert_eq!(picture(rig.active().level(), "urn"), "mine.png");
    rig.open("kits/kit.ron");
    assert_eq!(
        rig.active().level().definitions.grounds[0].colour,
        (1, 2, 3)
    );
    rig.active().undo();
    assert!(!rig.active().is_unsaved());
}

#[test]
fn a_moved_prefab_still_beats_a_built_in_one_and_needs_a_new_name_behind_a_stronger_kit() {
    let level = |uses: &str, id: &str| {
        format!(
            r#"(format: 2, size: (20, 20), uses: [{uses}, "team.ron"], prefabs: [(id: "{id}", paint: ["..", ".."])],
            rooms: [(id: "r", at: (2, 2), shape: Prefab("{id}"))])"#
        )
    };
    for (uses, id, can_replace) in [
        ("\"dungeon\"", "gatehouse", None),
        ("\"kits/kit.ron\"", "den", Some(false)),
    ] {
        let mut rig = with_level(&level(uses, id));
        rig.write("team.ron", "(format: 2)");
        let clash = move_to(&mut rig, KitItem::Prefab(id.into()), "team.ron");
        assert_eq!(clash.map(|clash| clash.can_replace), can_replace);
        rig.answer(Answer::KeepBoth);
        let level = rig.active().level();
        assert!(level.definitions.prefabs.is_empty());
        assert_eq!(level.generate(1).room(0).unwrap().cell_count(), 4);
    }
}

const WITH_URN: &str = r#"(format: 2, size: (20, 20), uses: ["kits/kit.ron", "far/off/team.ron"],
    prefabs: [(id: "nook", paint: ["..", ".."], markers: [(kind: Custom("urn"), place: At(0, 0))])],
    rooms: [(id: "r", at: (2, 2), shape: Prefab("nook"))])"#;

#[test]
fn a_type_that_comes_along_from_another_kit_keeps_its_picture() {
    let mut rig = with_level(WITH_URN);
    rig.write("far/off/team.ron", "(format: 2)");
    let nook = KitItem::Prefab("nook".into());
    assert_eq!(move_to(&mut rig, nook, "far/off/team.ron"), None);
    let team = rig.tab("team.ron").level();
    assert_eq!(picture(team, "urn"), "../../kits/art/urn.png");
}

fn paste(rig: &mut Rig, text: &str) {
    let clip = rig.active().clip_to_paste(text).unwrap();
    rig.active()
        .use_tool(|tools, context| tools.begin_paste(context, clip, Cell::new(7, 6)));
    rig.dab(7, 6);
    rig.settle();
}

#[test]
fn a_copied_room_s_pictures_lead_from_wherever_it_is_pasted_and_saved() {
    let mut rig = with_level(WITH_URN);
    rig.write("kits/art/urn.png", "");
    rig.active().tools_mut().picked = Picked::Room("r".into());
    let text = rig.active().copied_text();
    rig.restart();

    rig.write("deep/c.ron", &blank(SIDE, SIDE, "").to_text());
    rig.open("deep/c.ron");
    paste(&mut rig, &text);
    rig.save();
    assert_eq!(
        picture(&rig.on_disk("deep/c.ron"), "urn"),
        "../kits/art/urn.png"
    );

    rig.workspace.start(blank(SIDE, SIDE, ""));
    paste(&mut rig, &text);
    for (file, path) in [("d.ron", "kits/art/urn.png"), ("kits/e.ron", "art/urn.png")] {
        rig.active().ask_where_to_save();
        rig.answer(Answer::SaveTo(rig.path(file)));
        assert_eq!(picture(&rig.on_disk(file), "urn"), path);
    }
}

#[test]
fn a_type_that_is_pasted_into_a_prefab_s_tab_reaches_the_level_that_has_the_prefab() {
    let marked = r#"(format: 2, size: (1, 1), paint: ["."], marker_types: [(name: "vase", light: 3)],
        markers: [(kind: Custom("vase"), place: At(0, 0))])"#;
    let mut rig = with_level(SAME_NAMES);
    rig.workspace.open_prefab(&"den".into());
    paste(&mut rig, marked);
    assert_eq!(rig.tab("a.ron").kit().marker_type("vase").unwrap().light, 3);
}

#[test]
fn a_level_that_is_saved_elsewhere_under_its_kit_s_name_still_finds_the_kit() {
    let mut rig = Rig::new();
    rig.write("kit.ron", KIT);
    rig.write("a.ron", r#"(format: 2, size: (9, 9), uses: ["kit.ron"])"#);
    rig.write("deep/other", "");
    rig.open("a.ron");
    rig.active().ask_where_to_save();
    rig.answer(Answer::SaveTo(rig.path("deep/kit.ron")));
    rig.open("kit.ron");
    rig.open("deep/kit.ron");
    assert_eq!(rig.active().level().unresolved(), []);
}

#[test]
fn a_prefab_takes_its_tileset_into_a_kit_and_both_keep_their_pictures() {
    let tileset = r#"tilesets: [(name: "cave", tile_px: (8, 8), sheet: (picture: "cave.png", size: (8, 8)))]"#;
    let den = r#"(id: "den", paint: ["."], tile_layers: [(name: "Floor", cell_px: (8, 8), rows: ["cave:0"])])"#;
    let mut rig = Rig::new();
    rig.write("kits/kit.ron", &format!("(format: 3, {tileset})"));
    let uses = r#"uses: ["kits/kit.ron"]"#;
    rig.write(
        "a.ron",
        &format!("(format: 3, {uses}, {tileset}, prefabs: [{den}])"),
    );
    rig.open("a.ron");
    let clash = move_to(&mut rig, self::den(), "kits/kit.ron").unwrap();
    assert_eq!(clash.names, [KitItem::Tileset("cave".into())]);
    rig.answer(Answer::KeepBoth);
    for (tab, pictures) in [
        ("kit.ron", ["cave.png", "../cave.png"]),
        ("a.ron", ["kits/cave.png", "cave.png"]),
    ] {
        let kit = Kit::of(rig.tab(tab).level());
        let picture = |name| kit.tileset(name).unwrap().region(0).unwrap().0.to_string();
        assert_eq!(["cave", "cave_2"].map(picture), pictures);
        assert_eq!(
            kit.prefabs()[0].layers.tiles.tileset_names(),
            [&"cave_2".into()]
        );
    }
}
