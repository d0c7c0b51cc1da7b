//! Finding a trap, watching it, and playing on through the exit.

use super::rig::Rig;
use crate::editor::commands::View;
use hedgerow_core::game::Game;
use hedgerow_core::level::Level;
use hedgerow_testing::blank;

/// One small key, and two locks to spend it on.
fn spent_key(fields: &str) -> Level {
    blank(
        7,
        1,
        &format!(
            r#"rooms: [(id: "store", name: "Store", at: (0, 0), shape: Rect(width: 2, height: 1)),
            (id: "well", name: "Well", at: (2, 0), shape: Rect(width: 3, height: 1)),
            (id: "stairs", at: (5, 0), shape: Rect(width: 2, height: 1))],
        doors: [(place: Between("well", "store"), kind: SmallLock), (place: Between("well", "stairs"), kind: SmallLock)],
        markers: [(kind: Start, place: At(3, 0)), (kind: Exit, place: At(6, 0)), (kind: SmallKey, place: At(2, 0)),
            (kind: Key("odd"), place: At(0, 0))], {fields}"#
        ),
    )
}

fn game(rig: &Rig) -> Option<&Game> {
    Some(&rig.views().play.player.as_ref()?.session.game)
}

#[test]
fn a_failed_check_tells_the_trap_and_shows_it() {
    let mut rig = Rig::with(&spent_key(r#"checks: ["traps == 0"]"#));
    rig.press("Problems");
    rig.until_shown("opens no lock");
    rig.press("Checks");
    rig.until_shown("The small key from the Well is spent on the door to the Store");
    rig.press("Show me");
    rig.until(|rig| game(rig).is_some_and(|game| game.moves == "LL"));
    assert_eq!(game(&rig).unwrap().open, [true, false]);
    rig.keys("Escape");
    assert!(rig.views().view == View::Design && rig.views().evidence == Some(0));
}

#[test]
fn the_progress_overlay_names_the_stages_and_solves() {
    let mut rig = Rig::with(&spent_key(""));
    rig.keys("Alt+0");
    rig.until_shown("1 small key");
    assert!(rig.shows("The shortest win takes 5 steps, or 6 turns with opening doors."));
    rig.press("Solve");
    rig.until(|rig| game(rig).is_some_and(|game| game.won));
}

#[test]
fn play_goes_on_in_the_next_level_with_the_same_seed_and_no_keys() {
    let mut rig = Rig::with(&blank(
        3,
        1,
        r#"seed: 7, next: "below.ron", paint: ["..."],
        markers: [(kind: Key("brass"), place: At(0, 0)), (kind: Exit, place: At(1, 0))]"#,
    ));
    let below = r#"(format: 1, name: "Below", size: (3, 1), paint: ["..."],
        markers: [(kind: Start, place: At(0, 0)), (kind: Exit, place: At(2, 0))])"#;
    std::fs::write(rig.path("below.ron"), below).unwrap();
    rig.keys("F5");
    rig.until(|rig| game(rig).is_some());
    rig.keys("Right");
    rig.until(|rig| game(rig).is_some_and(|game| &*game.snapshot.name == "Below"));
    let begun = game(&rig).unwrap();
    assert!(begun.snapshot.seed == 7 && begun.keys.is_empty());

    rig.keys("Ctrl+F5");
    rig.until(|rig| game(rig).is_some_and(|game| game.turns == 2));
    assert!(rig.shows("A later floor: Below"));
}

#[test]
fn a_check_is_put_together_from_menus() {
    let mut rig = Rig::with(&spent_key(""));
    rig.press("Checks");
    for name in ["Metrics", "traps", "Must be 0 (no)"] {
        rig.press(name);
    }
    assert_eq!(rig.level().checks[0], "traps == 0");
}

#[test]
fn a_next_floor_that_is_not_there_is_begun_with_the_same_theme_kits_and_checks() {
    let mut rig = Rig::with(&blank(
        3,
        1,
        r#"next: "below.ron", uses: ["garden"],
        checks: ["traps == 0", "broken_links == 0", "floor < 40"]"#,
    ));
    rig.press("Make below.ron…");
    rig.until_idle();
    let floor = rig.level();
    assert_eq!(
        (floor.name(), &*floor.settings.looks.theme),
        ("below", "garden")
    );
    assert_eq!(floor.settings.uses, ["garden".into(), "dungeon".into()]);
    let checks: Vec<&String> = floor.checks.iter().collect();
    assert_eq!(checks[2..], ["traps == 0", "broken_links == 0"]);
    assert!(!floor.graph.links.is_empty() && !rig.path("below.ron").exists());
    rig.press("Save");
    rig.until(|rig| rig.path("below.ron").exists());
}

#[test]
fn a_next_floor_that_is_named_without_an_extension_gets_the_one_that_saving_gives_it() {
    let mut rig = Rig::with(&blank(3, 1, ""));
    rig.press("Settings");
    rig.press("Choose a level…");
    rig.type_line("below");
    assert_eq!(rig.level().settings.next.as_deref(), Some("below.ron"));
}

#[test]
fn a_level_that_is_too_slow_to_export_within_a_frame_is_still_played() {
    let mut rig =
        Rig::blank(r#"rooms: [(id: "den", at: (2, 2), shape: Rect(width: 4, height: 3))]"#);
    rig.jobs.slow_down(std::time::Duration::from_millis(50));
    rig.keys("F5");
    rig.until(|rig| game(rig).is_some());
    assert!(!rig.shows("cannot be played"));
}
