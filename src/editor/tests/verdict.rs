//! The editor fails the seeds and the names that `check` fails.

use egui_kittest::kittest::Queryable;

use super::rig::Rig;
use hedgerow_core::analysis::{Checks, Report, Spelling};
use hedgerow_core::level::{Kit, Level};
use hedgerow_document::document::{Dice, Picked, Template};

#[test]
fn every_new_level_passes() {
    for template in Template::ALL {
        let size = template.usual_size().unwrap_or(Level::KIT_SIZE);
        let level = template.level(size, &mut Dice::keyed(1));
        assert_eq!(Spelling::of(&level, &Kit::of(&level)).faults(), []);
        let checks = Checks::of(&level);
        for seed in 0..100 {
            let verdict = checks.verdict(&Report::of(level.with_seed(seed).grown()));
            assert!(verdict.passes(), "{template:?} on seed {seed}: {verdict:?}");
        }
    }
}

#[test]
fn a_level_without_checks_fails_where_it_cannot_be_played() {
    let text = include_str!("../../../tests/verdicts/no-way-out.ron");
    let mut rig = Rig::with(&text.replace(r#""traps == 0""#, "").parse().unwrap());
    assert!(rig.level().checks.is_empty() && rig.shows("This seed fails"));
    rig.press("Checks");
    rig.until_surveyed("fails on 10,000 of 10,000 seeds");
    assert!(rig.shows("fails here") && rig.shows("its length of 1 to 2 cannot be met"));
    rig.keys("F4");
    rig.press("Only seeds that fail");
    rig.until_shown("The level fails on 1,000 of them");

    rig.keys("F2");
    rig.editor_mut().open_mut().edit("Change link", |level| {
        level.graph.links.edit(0).length = None
    });
    rig.until_surveyed("holds on 10,000 seeds");
    assert!(!rig.shows("This seed fails"));
    rig.keys("F4");
    rig.until_shown("Nothing fails in 1,000 seeds");
}

#[test]
fn a_level_with_wrong_names_opens_and_lists_them() {
    let text = include_str!("../../../tests/verdicts/misspelt.ron");
    let mut rig = Rig::with(&text.parse().unwrap());
    assert!(rig.shows("The level has problems"));
    rig.press("Checks");
    // The one row that holds is that of being playable, and not the check that counts nothing.
    rig.until_surveyed("holds on");
    assert_eq!(
        rig.harness.query_all_by_label_contains("holds on").count(),
        1
    );
    assert!(rig.shows("wrong name"));
    rig.press("Problems");
    for name in ["flor-2.ron", "figth", "Chest", "Gold", "chset"] {
        assert!(rig.shows(&format!("\"{name}\"")), "{name}");
    }
    rig.press(r#"The marker "Chest": no marker type has that name (did you mean "chest"?)"#);
    assert_eq!(rig.open().tools().picked, Picked::Marker(1));

    std::fs::write(rig.path("flor-2.ron"), text).unwrap();
    rig.send([]);
    assert!(!rig.shows("there is no file"));
}
