//! What fails `check` and the library with no check to say so: flaws and wrong names.

use hedgerow::PreparedLevel;

use crate::rig::Rig;

fn rig() -> Rig {
    let rig = Rig::new();
    rig.fetch("tests/verdicts");
    rig
}

/// Runs a `check` that must fail, and must say all of `words`.
#[track_caller]
fn assert_fails(rig: &Rig, arguments: &str, words: &[&str]) {
    let report = rig.ok(&format!("hedgerow check {arguments}; test $? = 1"));
    for words in words {
        assert!(report.contains(words), "{words}\n{report}");
    }
}

#[test]
fn a_level_with_no_way_out_fails_with_or_without_checks() {
    let rig = rig();
    assert_fails(
        &rig,
        "verdicts/no-way-out.ron",
        &["traps == 0 (it is none): The player cannot get"],
    );
    let unchecked = rig
        .read("verdicts/no-way-out.ron")
        .replace(r#""traps == 0""#, "");
    rig.write("bare.ron", unchecked);
    let words = [
        "seed 2: flaw broken_link: The link",
        "seed 2: flaw unsolvable",
        "FAILED on 3 of 3 seeds",
    ];
    assert_fails(&rig, "bare.ron --seeds 0..3", &words);
    let level = PreparedLevel::load(rig.path("bare.ron")).unwrap();
    assert_eq!(level.first_passing(0..3), None);
    assert!(level.failures(0)[0].contains("cannot be met"));
}

#[test]
fn the_library_passes_the_seeds_that_check_passes() {
    let rig = Rig::new();
    rig.write(
        "maybe.ron",
        r#"(format: 2, size: (9, 9), rooms: [(id: "a", shape: Rect(width: 3, height: 3), chance: 0.5)],
            markers: [(kind: Exit, place: In("a"))])"#,
    );
    let level = PreparedLevel::load(rig.path("maybe.ron")).unwrap();
    let mut passed = 0;
    for seed in 0..12 {
        let has_exit = level.generate(seed).exit().is_some();
        let status = rig
            .run(&format!("hedgerow check maybe.ron --seed {seed}"))
            .status;
        assert_eq!(status, Some(i32::from(!has_exit)));
        assert_eq!(level.first_passing([seed]).is_some(), has_exit);
        passed += u32::from(has_exit);
    }
    assert!((1..12).contains(&passed));
}

#[test]
fn a_search_that_gives_up_fails_the_seed() {
    let words = [
        "flaw undecided: It is not known",
        "unreachable == 0 (it is none)",
        "path >= 1 (it is none)",
    ];
    assert_fails(&rig(), "verdicts/unwinnable-passes.ron", &words);
}

#[test]
fn wrong_names_fail_with_their_lines_and_the_level_still_opens() {
    let rig = rig();
    rig.write("verdicts/floor-2.ron", rig.read("maze.ron"));
    let words = [
        r#"misspelt.ron:4: wrong name: the next floor: there is no file "flor-2.ron" (did you mean "floor-2.ron"?)"#,
        r#"misspelt.ron:8: wrong name: the rat: no room can have the tag "figth" (did you mean "fight"?)"#,
        r#"misspelt.ron:9: wrong name: the marker "Chest""#,
        r#"field "Gold" (did you mean "gold"?)"#,
        r#""chset" (did you mean "chest"?)"#,
        "FAILED with 5 wrong names",
    ];
    assert_fails(&rig, "verdicts/misspelt.ron", &words);
    rig.ok("hedgerow export verdicts/misspelt.ron -o -");
    rig.refused(
        "hedgerow seeds verdicts/misspelt.ron --seeds 0..1 --show 'markers(chset)'",
        r#"did you mean "chest""#,
    );
}

#[test]
fn a_theme_or_a_picture_that_is_not_there_is_a_wrong_name() {
    let rig = Rig::new();
    rig.ok("mkdir art && touch art/boss.png");
    rig.write(
        "art.ron",
        r#"(format: 2, size: (1, 1), paint: ["."], theme: "dungen", markers: [(kind: Custom("boss"), place: At(0, 0))],
            marker_types: [(name: "boss", picture: "art/bos.png"), (name: "unused", picture: "gone.png")])"#,
    );
    let words = [
        r#"mean "dungeon"?"#,
        r#"mean "art/boss.png"?"#,
        "with 2 wrong names",
    ];
    assert_fails(&rig, "art.ron", &words);
}

#[test]
fn a_key_behind_its_own_lock_is_a_hint_and_kits_pass() {
    let rig = rig();
    let report = rig.ok("hedgerow check verdicts/key-behind-own-lock.ron --strict");
    assert!(
        report.contains(r#"hint key_behind_own_lock: The key "iron""#),
        "{report}"
    );
    rig.fetch("assets/kits");
    rig.fetch("levels/tower");
    rig.ok("hedgerow check kits/*.ron tower/kit.ron --strict");
}
