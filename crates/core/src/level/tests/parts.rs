//! The parts of a level read one file together, and each undoes and compares itself.

use super::FULL;
use crate::level::{Definitions, KitFile, Level, LevelKey, List, Undo};

fn refusal(text: &str) -> String {
    text.parse::<Level>().unwrap_err().to_string()
}

#[test]
fn an_unknown_field_is_answered_with_those_of_every_part() {
    let refusal = refusal("Level(format: 3,\nsede: 1)");
    let fields = "format, name, size, seed, decor_seed, theme, flowers, offset, connect, extra_links, door_odds, \
                  corridor_width, door_width, wall_thickness, vary_prefabs, nesting, floors, first_depth, next, uses, \
                  packed_art, packed_run, grounds, marker_types, tilesets, prefabs, patterns, tables, renamed, rooms, links, loops, \
                  doors, patches, markers, checks, stars, paint, ground, drawn_for, tile_layers";
    assert!(
        refusal.contains(fields) && refusal.contains('2'),
        "{refusal}"
    );
}

#[test]
fn a_field_comes_once_and_only_the_format_must_come() {
    assert!(refusal("Level(format: 3, rooms: [], rooms: [])").contains("rooms"));
    assert!(refusal("Level(seed: 3)").contains("format"));
    assert_eq!(
        "Level(format: 3, theme: None)".parse(),
        Ok(Level::new_kit())
    );
}

#[test]
fn a_change_leads_there_and_back() {
    let full: Level = FULL.parse().unwrap();
    let mut level = Level::new_kit();
    let mut change = level.change_to(&full);
    level.swap(&mut change);
    assert_eq!(level, full);
    level.swap(&mut change);
    assert_eq!(level, Level::new_kit());
}

#[test]
fn a_kit_is_refused_for_what_a_level_would_be() {
    let mut kit = KitFile::parse(hedgerow_assets::DUNGEON_KIT).unwrap();
    assert_eq!(kit.validate(), Ok(()));
    assert_eq!(KitFile::parse(&kit.to_text()).as_ref(), Ok(&kit));
    let Definitions { prefabs, .. } = &mut kit.definitions;
    prefabs
        .edit(1)
        .layers
        .ground_mut()
        .set((0, 0).into(), Some(&"treacle".into()));
    assert!(kit.validate().is_err());
    assert_eq!(kit.validate(), Level::from(kit).validate());
}

#[test]
fn a_key_changes_with_what_its_work_depends_on() {
    let level: Level = FULL.parse().unwrap();
    let keys_kept_by = |edit: fn(&mut Level)| {
        let mut edited = level.clone();
        edit(&mut edited);
        assert_ne!(edited, level);
        let keys = [
            LevelKey::of,
            LevelKey::on_any_seed,
            LevelKey::on_any_seed_and_decor,
        ];
        keys.map(|key| key(&edited) == key(&level))
    };
    assert_eq!(
        keys_kept_by(|level| level.settings.name = "x".into()),
        [true; 3]
    );
    assert_eq!(
        keys_kept_by(|level| level.settings.looks.theme = "x".into()),
        [true; 3]
    );
    assert_eq!(
        keys_kept_by(|level| level.settings.seed += 1),
        [false, true, true]
    );
    assert_eq!(
        keys_kept_by(|level| level.settings.looks.decor.seed += 1),
        [false, false, true]
    );
    assert_eq!(
        keys_kept_by(|level| level.settings.vary_prefabs = true),
        [false; 3]
    );
    assert_eq!(
        keys_kept_by(|level| level.graph.doors = List::default()),
        [false; 3]
    );
}
