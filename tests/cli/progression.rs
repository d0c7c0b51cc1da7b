//! `solve`, and what `check` says of traps and hints.

use crate::rig::Rig;

fn rig() -> Rig {
    let rig = Rig::new();
    rig.fetch("docs");
    rig.ok("cp docs/samples/spent-key.ron spent-key.ron");
    rig
}

#[test]
fn the_sample_traps_on_few_seeds_and_on_none_once_it_is_mended() {
    let rig = rig();
    let rows = rig.ok("hedgerow seeds spent-key.ron --seeds 0..500 --where 'traps == 1'");
    let seeds: Vec<&str> = rows
        .lines()
        .skip(1)
        .filter_map(|row| row.split(',').next())
        .collect();
    assert!((4..=20).contains(&seeds.len()), "{seeds:?}");

    let level = format!("spent-key.ron --seed {}", seeds[0]);
    let report = rig.ok(&format!("hedgerow check {level}; test $? = 1"));
    assert!(report.contains("The small key from the Well is spent on the door to the Store"));
    let after = |flag: &str| {
        rig.ok(&format!(
            "hedgerow play {level} --moves $(hedgerow solve {level} {flag})"
        ))
    };
    assert!(after("").contains(r#""won":true"#));
    assert!(after("--trap").contains(r#""small_keys":0,"won":false"#));

    let mended = rig.read("spent-key.ron").replacen(", chance: 0.86", "", 1);
    rig.write("spent-key.ron", mended);
    rig.ok("hedgerow check spent-key.ron --seeds 0..500");
    assert_eq!(
        rig.ok(&format!("hedgerow solve {level} --trap; test $? = 1")),
        ""
    );
}

#[test]
fn a_hint_fails_nothing() {
    let rig = Rig::new();
    rig.write("odd.ron", r#"(format: 1, size: (2, 1), paint: [".."], markers: [(kind: Key("odd"), place: At(1, 0))])"#);
    let report = rig.ok("hedgerow check odd.ron --strict");
    assert!(report.contains(r#"hint key_without_lock: The key "odd" at (1, 0) opens no lock."#));
    assert_eq!(rig.ok("hedgerow solve odd.ron; test $? = 1"), "");
}
