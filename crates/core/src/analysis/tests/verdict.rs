//! Which seeds fail with no check to say so, and which metrics have no value.

use crate::analysis::*;
use crate::level::{Level, RoomNames};
use crate::testing::blank;

const RECT: &str = "shape: Rect(width: 3, height: 3)";
const START: &str = r#"(kind: Start, place: In("hall"))"#;

fn flaws(level: &Level) -> Vec<String> {
    let report = Report::of(level.grown());
    let verdict = Checks::of(level).verdict(&report);
    assert_eq!(verdict.passes(), verdict.flaws.is_empty());
    assert!(verdict.passes() || may_fail(level));
    let flaws = verdict.flaws.into_iter();
    flaws.map(|flaw| report.notice(flaw).message).collect()
}

#[track_caller]
fn assert_flaw(level: &Level, words: &str) {
    let flaws = flaws(level);
    assert!(flaws.iter().any(|flaw| flaw.contains(words)), "{flaws:?}");
}

fn measure(report: &Report, text: &str) -> Option<u32> {
    report.measure(&RoomNames::of(report.level()).measure(text).unwrap())
}

/// A hall, a vault behind `door`, and a nook that is never there.
fn with_absent_nook(door: &str, markers: &str) -> Level {
    let rooms = format!(
        r#"(id: "hall", {RECT}), (id: "vault", {RECT}), (id: "r7", name: "Nook", tags: ["side"], {RECT}, chance: 0.0)"#
    );
    let links = format!(r#"(from: "hall", to: "vault", door: {door}), (from: "hall", to: "r7")"#);
    blank(
        30,
        30,
        &format!("rooms: [{rooms}], links: [{links}], markers: [{markers}]"),
    )
}

#[test]
fn a_start_an_exit_or_a_needed_key_that_goes_with_its_room_is_a_flaw() {
    for (door, kind, place) in [
        ("Door", "Start", r#"In("r7")"#),
        ("Door", "Exit", r#"In("r7")"#),
        (r#"Locked("k")"#, r#"Key("k")"#, r#"In("r7")"#),
        (r#"Locked("k")"#, r#"Key("k")"#, r#"Each("side")"#),
        ("SmallLock", "SmallKey", r#"In("r7")"#),
    ] {
        let level = with_absent_nook(door, &format!("(kind: {kind}, place: {place})"));
        assert_flaw(&level, r#"is left out: room "Nook" is optional"#);
    }
}

#[test]
fn what_a_level_can_do_without_is_no_flaw() {
    for (door, markers) in [
        ("Door", ""),
        (
            "Door",
            r#"(kind: Key("k"), place: In("r7")), (kind: SmallKey, place: In("r7"))"#,
        ),
        ("Door", r#"(kind: Rat, place: In("hall"), count: 50)"#),
        (
            r#"Locked("k")"#,
            r#"(kind: Key("k"), place: In("r7")), (kind: Key("k"), place: In("hall"))"#,
        ),
        (
            r#"Locked("k")"#,
            r#"(kind: Key("k"), place: In("r7"), chance: 0.5)"#,
        ),
        (
            "SmallLock",
            r#"(kind: SmallKey, place: In("r7")), (kind: SmallKey, place: In("hall"))"#,
        ),
    ] {
        assert_eq!(
            flaws(&with_absent_nook(door, markers)),
            [""; 0],
            "{markers}"
        );
    }
    assert_eq!(flaws(&crate::testing::sample("tower/kit")), [""; 0]);
}

#[test]
fn a_start_an_exit_or_a_key_that_finds_no_cell_is_a_flaw() {
    for kind in ["Start", "Exit", "SmallKey", r#"Key("k")"#] {
        let fields = format!("markers: [(kind: {kind}, place: At(1, 0))]");
        assert_flaw(&crate::testing::level(&[".#"], &fields), "is left out");
    }
}

#[test]
fn the_exit_of_a_prefab_is_missed_too() {
    let level = |paint: &str, room: &str| {
        let prefab =
            format!(r#"(id: "end", paint: ["{paint}"], markers: [(kind: Exit, place: At(2, 0))])"#);
        blank(
            9,
            9,
            &format!(r#"prefabs: [{prefab}], rooms: [(id: "a", shape: Prefab("end"), {room})]"#),
        )
    };
    assert_eq!(flaws(&level("...", "")), [""; 0]);
    assert_flaw(&level("...", "chance: 0.0"), "The exit is left out");
    assert_flaw(&level("............", ""), r#"room "a" has no cells"#);
}

#[test]
fn traps_and_must_pass_have_no_value_where_there_is_an_exit_and_no_win() {
    let values = |door: &str, exit: &str| {
        let report = Report::of(with_absent_nook(door, &format!("{START}, {exit}")).grown());
        ["traps", "must_pass(hall)"].map(|text| measure(&report, text))
    };
    let in_vault = r#"(kind: Exit, place: In("vault"))"#;
    assert_eq!(values("Door", in_vault), [Some(0), Some(1)]);
    assert_eq!(values("SmallLock", in_vault), [None; 2]);
    assert_eq!(
        values("Door", r#"(kind: Exit, place: In("r7"))"#),
        [None; 2]
    );
    assert_eq!(values("Door", ""), [Some(0); 2]);
}

#[test]
fn when_the_search_gives_up_nothing_is_guessed_and_the_seed_fails() {
    let level: Level = include_str!("../../../../../tests/verdicts/unwinnable-passes.ron")
        .parse()
        .unwrap();
    let report = Report::of(level.grown());
    assert_eq!(
        Checks::default().verdict(&report).flaws,
        [Warning::Undecided]
    );
    for text in [
        "unreachable",
        "path",
        "tour",
        "traps",
        "must_pass(h1)",
        "needs_key(e10)",
        "needs_secret(e10)",
    ] {
        assert_eq!(measure(&report, text), None, "{text}");
        let evidence = report.evidence(&RoomNames::of(&level).measure(text).unwrap());
        assert!(
            evidence.unwrap().sentence.contains("too many states"),
            "{text}"
        );
    }
    let stages = Stages::of(&report, &|| false).unwrap();
    assert_eq!(stages.names, ["Not known: the search gave up"]);
}

#[test]
fn a_key_behind_its_own_lock_has_a_hint() {
    let has_hint = |door: &str, keys: &[(&str, &str)]| {
        let keys = keys
            .iter()
            .map(|(kind, room)| format!(r#"(kind: {kind}, place: In("{room}")),"#));
        let level = with_absent_nook(door, &format!("{START}, {}", keys.collect::<String>()));
        let hints = Report::of(level.grown()).hints();
        hints.iter().any(|hint| hint.code == "key_behind_own_lock")
    };
    let (lock, key) = (r#"Locked("k")"#, r#"Key("k")"#);
    assert!(has_hint(lock, &[(key, "vault")]));
    assert!(has_hint("SmallLock", &[("SmallKey", "vault")]));
    assert!(!has_hint(lock, &[(key, "vault"), (key, "hall")]));
    assert!(!has_hint(
        lock,
        &[(r#"Key("other")"#, "vault"), ("SmallKey", "vault")]
    ));
    assert!(!has_hint("SmallLock", &[(key, "vault")]));
}

#[test]
fn stages_do_not_pass_a_short_list_of_keys_for_a_whole_one() {
    let [mut rooms, mut doors, mut keys] = [const { String::new() }; 3];
    for x in 0..31 {
        rooms += &format!(r#"(id: "r{x}", at: ({x}, 0), shape: Cave(cells: 1)),"#);
    }
    for x in 0..30 {
        doors += &format!(
            r#"(place: At(({x}, 0), ({}, 0)), kind: Locked("k{x:02}")),"#,
            x + 1
        );
        keys += &format!(r#"(kind: Key("k{x:02}"), place: At({x}, 0)),"#);
    }
    let level = blank(
        31,
        1,
        &format!("rooms: [{rooms}], doors: [{doors}], markers: [{keys}]"),
    );
    let names = Stages::of(&Report::of(level.grown()), &|| false)
        .unwrap()
        .names;
    assert_eq!(names[..2], ["Nothing", r#"At least key "k00""#]);
}
