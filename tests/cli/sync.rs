//! Kits and themes follow the files that they were made from, and keep what the designer did to them.

use hedgerow_art::rules::{Rule, Rulebook};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{
    Level, Marker, MarkerKind, MarkerPlace, PrefabCell, PrefabPaint, Tile, TileStack,
};

use crate::rig::Rig;
use crate::rooms::{THREE_ROOMS, draw_sheet, prefabs, rig, rows, write_dungeon};

#[track_caller]
pub fn change(rig: &Rig, file: &str, old: &str, new: &str) {
    let text = rig.read(file);
    assert!(text.contains(old), "{file} has no {old}");
    rig.write(file, text.replacen(old, new, 1));
}

fn change_kit(rig: &Rig, change: impl FnOnce(&mut Level)) {
    let mut kit = Level::parse_unresolved(&rig.read("kit.ron")).unwrap();
    change(&mut kit);
    rig.write("kit.ron", kit.to_text());
}

/// Syncs twice, and gives what the first time said. The second must change no file.
pub fn synced(rig: &Rig, file: &str) -> String {
    let run = rig.run(&format!("hedgerow sync {file}"));
    assert_eq!(run.status, Some(0), "{}", run.err);
    let everything = "find . -type f | sort | xargs cksum";
    let before = rig.ok(everything);
    assert!(
        !rig.run(&format!("hedgerow sync {file}"))
            .err
            .contains("updated")
    );
    assert_eq!(rig.ok(everything), before);
    run.err
}

#[test]
fn a_room_follows_its_file_and_keeps_what_the_designer_set() {
    let rig = rig();
    rig.ok(THREE_ROOMS);
    let touch_up = TileStack {
        is_touch_up: true,
        ..Tile::new("tiny".into(), 7).into()
    };
    change_kit(&rig, |kit| {
        let crypt = kit.definitions.prefabs.edit(0);
        (crypt.id, crypt.weight, crypt.once) = ("tomb".into(), 9.into(), true);
        crypt.tags.push("dark".into());
        let paint = crypt.paint.clone();
        let shut = |cell: Cell| {
            if cell.x == 0 {
                PrefabCell::Wall
            } else {
                paint.get(cell)
            }
        };
        crypt.paint = PrefabPaint::from_fn(paint.size(), shut).unwrap();
        crypt.markers.remove(1);
        crypt.markers.edit(0).opens = Some("vault".into());
        crypt
            .markers
            .push(Marker::new(MarkerKind::Rat, MarkerPlace::Inside));
        crypt.layers.tiles.edit()[1]
            .cells
            .set(Cell::new(2, 9), Some(touch_up.clone()));
        crypt
            .layers
            .ground_mut()
            .set(Cell::new(3, 9), Some(&"water".into()));
    });
    let told = synced(&rig, "kit.ron");
    let lines = told
        .lines()
        .filter(|line| !line.starts_with("kit.ron: hint: it has no prefab of"));
    assert_eq!(
        Vec::from_iter(lines),
        ["kit.ron: up to date", "kit-theme: up to date"]
    );

    change(&rig, "rooms/crypt.tmx", "0,0,0,65,", "0,0,0,66,");
    change(
        &rig,
        "rooms/crypt.tmx",
        "x=\"64\" y=\"144\"",
        "x=\"80\" y=\"144\"",
    );
    let more = r#"value="3"/><property name="weight" type="int" value="2"/><property name="tags" value="old"/>"#;
    change(&rig, "rooms/crypt.tmx", "value=\"2\"/>", more);
    assert!(
        synced(&rig, "kit.ron")
            .starts_with("kit.ron: updated prefab \"tomb\" from \"rooms/crypt.tmx\"\n")
    );
    let crypt = prefabs(&rig, "kit.ron").remove(0);
    assert_eq!(
        (crypt.weight, crypt.once, crypt.tags.join(" ")),
        (9.into(), true, "room dark old".to_owned())
    );
    assert_eq!(crypt.props["difficulty"].to_string(), "3");
    assert!(rows(&crypt).contains(" #............+ #............+ "));
    let decor = &crypt.layers.tiles[1].cells;
    assert_eq!(decor.get(Cell::new(3, 4)).unwrap().tiles[0].tile.id, 65);
    assert_eq!(decor.get(Cell::new(2, 9)), Some(&touch_up));
    assert_eq!(crypt.layers.ground().cells().count(), 1);
    let names = crypt
        .markers
        .iter()
        .map(|marker| marker.name.as_deref().unwrap_or("rat"));
    assert_eq!(
        Vec::from_iter(names),
        ["g1", "loot", "patrol", "ambush", "rat"]
    );
    let ghost = &crypt.markers[0];
    assert_eq!(
        (ghost.place.cell(), ghost.opens.as_deref()),
        (Some(Cell::new(5, 8)), Some("vault"))
    );
}

#[test]
fn what_the_designer_set_moves_with_a_room_that_grows() {
    let rig = Rig::new();
    rig.write("a.txt", "##.##\n#...#\n#...#\n#####\n");
    rig.ok("hedgerow import a.txt --prefabs -o kit.ron");
    change(&rig, "kit.ron", "\"#...#\",\n", "\"#..?+\",\n");
    rig.write("a.txt", "####.##\n#.....#\n#.....#\n#######\n");
    synced(&rig, "kit.ron");
    assert_eq!(
        rows(&prefabs(&rig, "kit.ron")[0]),
        "####+## #....?+ #.....# #######"
    );
}

#[test]
fn check_fails_on_a_stale_copy_export_warns_and_a_missing_source_is_a_hint() {
    let rig = rig();
    write_dungeon(&rig, THREE_ROOMS, &["crypt", "mine"]);
    rig.ok("sed -i 's/$/\\r/' rooms/mine.tmx; echo >> rooms/smithy.tmx; hedgerow check floor.ron");
    change(&rig, "rooms/crypt.tmx", "0,0,0,65,", "0,0,0,66,");
    let advice = "prefab \"crypt\" is out of date, as \"rooms/crypt.tmx\" has changed; run `hedgerow sync kit.ron`";
    let run = rig.run("hedgerow check floor.ron");
    assert!(
        run.status == Some(1) && run.out.contains(advice),
        "{}",
        run.out
    );
    let run = rig.run("hedgerow export floor.ron -o a.json");
    assert!(
        run.status == Some(0) && run.err.contains(advice),
        "{}",
        run.err
    );
    rig.refused(
        "hedgerow export floor.ron -o rooms/mine.tmx",
        "the source of a prefab",
    );
    synced(&rig, "floor.ron");
    rig.ok("hedgerow check floor.ron");

    let kit = rig.read("kit.ron");
    rig.ok("mv rooms/tiny.tsx . && rm rooms/mine.tmx");
    assert!(synced(&rig, "kit.ron").contains(
        "hint: prefab \"crypt\" stays as it is, as its source \"rooms/tiny.tsx\" is missing"
    ));
    assert!(
        rig.ok("hedgerow check floor.ron")
            .contains("hint missing-source")
    );
    rig.ok("mv tiny.tsx rooms; echo '<map' > rooms/crypt.tmx");
    rig.refused(
        "hedgerow sync kit.ron",
        "prefab \"crypt\" is out of date, and cannot be read anew",
    );
    assert_eq!(rig.read("kit.ron"), kit);
    assert!(!rig.ok("hedgerow pack floor.ron -o -").contains("crypt.tmx"));
}

fn rules(rig: &Rig, theme: &str) -> Rulebook {
    Rulebook::parse(&rig.read(&format!("{theme}/rules.ron"))).unwrap()
}

#[test]
fn learnt_rules_stay_and_their_tiles_follow_a_sheet_that_gains_columns() {
    let rig = rig();
    rig.ok(THREE_ROOMS);
    let learnt = rules(&rig, "kit-theme");
    change(&rig, "rooms/crypt.tmx", "14,41,30,20", "14,30,30,30");
    synced(&rig, "kit.ron");
    assert_eq!(rules(&rig, "kit-theme"), learnt);

    draw_sheet(&rig, "rooms/tiny.png", 14);
    assert!(synced(&rig, "kit-theme").contains("updated tileset \"tiny\""));
    let places = |book: &Rulebook, columns: u32| {
        let tiles = book.rules().flat_map(|(_, rule)| rule.tiles());
        Vec::from_iter(tiles.map(|tile| (tile.id % columns, tile.id / columns)))
    };
    assert_eq!(places(&rules(&rig, "kit-theme"), 14), places(&learnt, 12));
}

#[test]
fn a_theme_follows_its_project_and_keeps_the_rules_that_were_added_changed_or_deleted_here() {
    let rig = crate::ldtk_theme::rig_with_project();
    rig.ok("hedgerow theme new cave --from rules.ldtk");
    let mut book = rules(&rig, "cave");
    let ids: Vec<u32> = book.rules().map(|(_, rule)| rule.id).collect();
    let (changed, deleted, followed) = (ids[0], ids[1], ids[2]);
    let added = Rule {
        id: 9000,
        ..book.rules().next().unwrap().1.clone()
    };
    for group in book.layers.iter_mut().flat_map(|layer| &mut layer.groups) {
        group.rules.retain(|rule| rule.id != deleted);
        if group.rules.first().is_some_and(|rule| rule.id == changed) {
            group.rules[0].alpha = 0.25;
            group.rules.insert(1, added.clone());
        }
    }
    rig.write("cave/rules.ron", book.to_string());

    let mut project = rig.json("rules.ldtk");
    for layer in project["defs"]["layers"].as_array_mut().unwrap() {
        let groups = layer
            .get_mut("autoRuleGroups")
            .and_then(|it| it.as_array_mut());
        for group in groups.into_iter().flatten() {
            for rule in group["rules"].as_array_mut().unwrap() {
                rule["alpha"] = 0.5.into();
                if rule["uid"] == ids[3] {
                    rule["uid"] = 9000.into();
                }
            }
        }
    }
    rig.write("rules.ldtk", project.to_string());
    assert!(synced(&rig, "cave").contains("cave: updated the theme"));
    let book = rules(&rig, "cave");
    let alpha = |id: u32| Some(book.rule(book.place_of(id)?).alpha);
    assert_eq!(
        [changed, deleted, followed, ids[3], 9000].map(alpha),
        [Some(0.25), None, Some(0.5), None, Some(0.5)]
    );
    let second = book.rules().nth(1).unwrap().1;
    assert_eq!(
        Rule {
            id: 9000,
            ..second.clone()
        },
        added
    );
}
