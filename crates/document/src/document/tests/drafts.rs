//! What tells a prefab's draft from a level, and how its signs travel.

use hedgerow_core::grid::{Area, Cell, Mapping, Size};
use hedgerow_core::level::{Level, Prefab, PrefabCell, PrefabPaint};

use crate::document::{Clip, Draft, EditLayers};

/// The level that the tools work on for a prefab of these rows.
fn draft_of(rows: &[&str]) -> Level {
    let prefab = Prefab::new("den".into(), PrefabPaint::of_rows(rows).unwrap());
    Draft::of(&prefab).to_level(&prefab.id, &Level::new_kit())
}

fn bounds_of(level: &Level) -> Area {
    Draft::in_level(level).unwrap().bounds()
}

fn paste(text: &str, level: &mut Level, to: Cell) {
    let clip = Clip::from_text(text).unwrap();
    let mapping = Mapping {
        to,
        ..Mapping::to_corner(clip.area())
    };
    clip.paste(level, mapping, &EditLayers::default());
}

#[test]
fn a_level_is_no_draft_whatever_is_pasted_into_it() {
    let draft = draft_of(&["#+#", ".?."]);
    let all = Clip::of(&draft, &draft.size().area().into());
    let mut level = Level::blank(draft.size());
    paste(&all.to_text(), &mut level, Cell::default());
    assert_eq!(level.graph.rooms.len(), 1);
    assert_eq!(level.layers.paint, draft.layers.paint);
    assert_eq!(Draft::in_level(&level), None);
    assert_eq!(level.to_text().parse(), Ok(level));
}

#[test]
fn a_paste_into_a_draft_brings_its_signs_and_takes_those_under_it() {
    let source = draft_of(&["#+#", "..."]);
    let copied = Clip::of(&source, &bounds_of(&source).into()).to_text();
    let target = draft_of(&["???", "..1"]);
    let corner = bounds_of(&target).origin();
    let mut level = target;
    paste(&copied, &mut level, corner);
    let signs = |level: &Level| Vec::from_iter(Draft::in_level(level).unwrap().signs());
    assert_eq!(signs(&level), [(corner.moved(1, 0), PrefabCell::Socket)]);
    paste("...", &mut level, corner);
    assert_eq!(signs(&level), []);
}

#[test]
fn a_draft_comes_back_from_its_text_and_a_level_does_not() {
    let draft = Draft::in_level(&draft_of(&["#+#", ".?1"])).unwrap();
    let back = Draft::from_text(&draft.to_text()).unwrap();
    assert_eq!(back, draft);
    assert_eq!(back.signs().count(), 3);
    assert_eq!(back.bounds(), Area::sized(Cell::new(5, 5), 3, 2));
    assert!(Draft::from_text(&Level::blank(Size::new(3, 3)).to_text()).is_err());
}

#[test]
fn a_pasted_room_brings_its_prefabs_without_replacing_those_of_the_level() {
    let level_with = |fields: &str| hedgerow_testing::blank(9, 9, fields);
    let source = level_with(
        r#"prefabs: [(id: "den", tags: ["fight"], paint: [".."])], rooms: [(id: "a", at: (1, 1), shape: Prefab("fight"))]"#,
    );
    let mut level = level_with(r#"prefabs: [(id: "den", paint: ["...", "..."])]"#);
    let own = level.definitions.prefabs[0].clone();
    let copied = Clip::of(&source, &source.size().area().into()).to_text();
    paste(&copied, &mut level, Cell::default());
    assert_eq!(level.definitions.prefabs[0], own);
    assert_eq!(level.generate(0).rooms().next().unwrap().cell_count(), 2);
}
