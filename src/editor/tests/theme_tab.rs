//! Rules, doors, figures and gaps in a theme's tab, and the rules in the answer to "Why?".

use egui::{Event, Modifiers, PointerButton, vec2};

use super::rig::{Rig, button};
use super::theme_rig::RULES;
use hedgerow_art::rules::{Demand, WALL};
use hedgerow_art::theme::Sprite;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::Flips;
use hedgerow_document::document::theme::ThemePick;
use hedgerow_document::document::theme::doors::{DoorLook, DoorSlot};

const FACE: (i32, i32) = (4, 2);
const ROCK: (i32, i32) = (0, 0);

#[test]
fn a_card_takes_a_tile_and_a_pattern_and_the_level_follows_each_step_and_its_undo() {
    let mut rig = Rig::in_theme();
    assert_eq!(rig.tabs(), ["level.ron", "Theme art"]);
    rig.press("Rule 1 of Stone");
    assert!(rig.shows("On 4 cells of this seed"));
    rig.click_tile(9);
    assert_eq!(rig.tile_at(FACE), Some(9));
    assert!(rig.editor().title.starts_with("*Theme art"));
    let mut demands = Vec::new();
    for _ in 0..3 {
        rig.press("The cell 1 left");
        demands.push(
            rig.book()
                .rules()
                .next()
                .unwrap()
                .1
                .pattern
                .0
                .get(&Cell::new(-1, 0))
                .cloned(),
        );
    }
    assert_eq!(
        demands,
        [Some(Demand::is(WALL)), Some(Demand::is_not(WALL)), None]
    );
    rig.keys("Ctrl+Z");
    assert_eq!(rig.tile_at(FACE), Some(2));
    rig.keys("Ctrl+Z Ctrl+Z Ctrl+Tab");
    assert_eq!(rig.tile_at(FACE), Some(9));
    assert!(!rig.open().is_unsaved() && rig.open().view().undo_label.is_none());
    // The brush is still in hand, although the theme's tab has none.
    rig.click((0, 0));
    rig.keys("Ctrl+Tab");
    assert_eq!(rig.paint(2, 1), [".#"]);
    rig.keys("Ctrl+Z");
    assert_eq!(rig.tile_at(FACE), Some(1));
    assert!(!rig.open().is_unsaved());
}

#[test]
fn a_drag_on_the_sheet_makes_a_stamp_and_shift_adds_a_variant_with_a_weight() {
    let mut rig = Rig::in_theme();
    rig.press("+ Rule");
    rig.drag_between(rig.on_sheet(5), rig.on_sheet(10));
    let at = rig.on_sheet(3);
    rig.frame([
        Event::ModifiersChanged(Modifiers::SHIFT),
        Event::PointerMoved(at),
    ]);
    rig.frame([button(at, PointerButton::Primary, true, Modifiers::SHIFT)]);
    rig.send([button(at, PointerButton::Primary, false, Modifiers::SHIFT)]);
    rig.send([Event::ModifiersChanged(Modifiers::NONE)]);
    rig.press("Flip left to right");
    rig.enter("Weight", "7");
    let text = rig.book().to_string();
    assert!(
        text.contains(r#"tiles: ["5 6@8,0 9@0,8 10@8,8", "7* 3h"]"#),
        "{text}"
    );
}

#[test]
fn cards_drag_into_order_and_into_a_new_group_of_a_new_layer() {
    let mut rig = Rig::in_theme();
    let first = rig.widget("Rule 1 of Stone") - vec2(0.0, 12.0);
    rig.drag_between(rig.widget("Rule 2 of Stone"), first);
    assert_eq!(
        (rig.tile_at(FACE), rig.open().view().undo_label),
        (Some(2), Some("Reorder"))
    );
    rig.press("+ Layer");
    rig.type_line("Roofs");
    rig.press("Over the actors");
    rig.press("+ Group");
    rig.type_line("Shop");
    rig.drag_between(rig.widget("Rule 2 of Stone"), rig.widget("Group Shop"));
    let book = rig.book();
    let roofs = &book.layers[1];
    assert_eq!(
        (
            &*roofs.look.name,
            roofs.look.over,
            roofs.groups[0].rules[0].id
        ),
        ("Roofs", true, 1)
    );
    assert_eq!(rig.tile_at(FACE), Some(1));
    rig.press("Switch off Shop");
    assert_eq!(rig.tile_at(FACE), Some(2));
    rig.keys("Delete");
    assert_eq!(rig.book().rules().count(), 1);
}

#[test]
fn doors_and_the_player_are_clicked_on_the_sheet() {
    let mut rig = Rig::in_theme();
    rig.press("Doors");
    for id in [4, 5, 8, 9] {
        rig.click_tile(id);
    }
    let book = rig.book();
    let wide_open = DoorSlot {
        is_wide: true,
        ..DoorSlot::narrow(DoorLook::Open)
    };
    let tiles = wide_open
        .rules(&book)
        .unwrap()
        .into_iter()
        .flat_map(|rule| rule.tiles());
    assert_eq!(Vec::from_iter(tiles.map(|tile| tile.id)), [9, 9, 10]);
    rig.press("Figures");
    rig.click_tile(15);
    let theme = &rig.open().themes().theme;
    assert_eq!(
        *theme.picture(Sprite::PlayerRight, 0),
        theme.rule_tilesets()[0].tile(15, Flips::NONE)
    );
}

#[test]
fn why_names_the_rule_of_a_cell_and_leads_to_its_card() {
    let mut rig = Rig::ruled();
    rig.keys("Q");
    rig.click(FACE);
    rig.until_shown("Rule 1 of Stone, in Walls");
    assert!(!rig.shows("variant"));
    rig.press("Rule 1 of Stone, in Walls");
    assert_eq!(rig.picked_in_theme(), ThemePick::rule(1));
}

#[test]
fn a_cell_that_looks_wrong_is_mended_with_all_like_it() {
    let mut rig = Rig::in_theme();
    rig.click((2, 4));
    rig.click_tile(12);
    assert_eq!(
        [(2, 4), (7, 4), ROCK].map(|cell| rig.tile_at(cell)),
        [Some(12), Some(2), Some(2)]
    );
    assert_eq!(rig.picked_in_theme(), ThemePick::rule(3));
}

#[test]
fn the_commonest_gap_is_shown_on_the_map_and_a_tile_takes_it_off_the_list() {
    let mut rig = Rig::in_theme();
    rig.press("Gaps");
    rig.until_shown("10 gaps on 50 seeds");
    rig.press("Gap 1:");
    assert!(rig.shows("On 2 cells of this seed"));
    let (cell, _) = rig.views().canvas.beacon.unwrap();
    assert_eq!(rig.tile_at(cell.into()), None);
    rig.click_tile(7);
    assert_eq!(rig.tile_at(cell.into()), Some(7));
    rig.until_shown("9 gaps on 50 seeds");
}

#[test]
fn the_level_is_offered_the_walls_and_the_grounds_of_its_theme() {
    let mut rig = Rig::in_theme();
    rig.press("Use its walls");
    assert!(!rig.shows("Use its walls") && !rig.open().is_unsaved());
    rig.keys("Ctrl+Tab");
    assert_eq!(rig.level().settings.wall_thickness, (2, 3));
    rig.press("Problems");
    rig.press("Take its grounds");
    assert!(rig.open().kit().ground_index("moss").is_some() && !rig.shows("Take its grounds"));
}

#[test]
fn a_click_on_a_ground_that_the_rules_do_not_know_gives_that_ground_a_tile() {
    let mut rig = Rig::ruled();
    rig.keys("5");
    rig.click((4, 4));
    rig.keys("F7");
    rig.until_idle();
    rig.click((4, 4));
    assert!(matches!(rig.picked_in_theme(), ThemePick::Ground(ground) if &*ground.name == "water"));
    rig.click_tile(11);
    assert_eq!(
        [(4, 4), (5, 4)].map(|cell| rig.tile_at(cell)),
        [Some(11), None]
    );
}

#[test]
fn accepting_what_the_example_never_showed_goes_on_to_the_next_gap() {
    let mut rig = Rig::ruled();
    let rules = RULES
        .replace(r##"pattern: "#", "##, "")
        .replace("layers:", r##"shown: ["---/---/###"], layers:"##);
    rig.write("art/rules.ron", rules);
    rig.keys("F7");
    rig.press("Gaps");
    rig.until_shown("commonest first");
    rig.press("Gap 1: Not in the example");
    let first = rig.picked_in_theme();
    rig.press("It looks right");
    assert!(matches!(rig.picked_in_theme(), next @ ThemePick::Gap { .. } if next != first));
    assert_eq!((rig.book().shown.len(), rig.book().rules().count()), (2, 2));
}
