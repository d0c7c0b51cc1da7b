//! Each part of an open level alone, with no open level and no workspace round it.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use tempfile::TempDir;

use crate::document::Document;
use crate::live::Workers;
use crate::open_level::closing::Closing;
use crate::open_level::exporting::Exporting;
use crate::open_level::file::Consent;
use crate::open_level::kits::{Kits, resolve};
use crate::open_level::outside::Outside;
use crate::open_level::saving::{SaveOutcome, SaveRequest, SaveStep, Saving};
use crate::open_level::{Batch, Event, ExportTarget, LevelFile, Loaded, OpenRun, Question};
use hedgerow_formats::{Choices, ExportFormat};
use hedgerow_testing::{FILES, TestJobs, blank};

/// A blank level with these fields, opened from a file in a folder.
fn opened(folder: &TempDir, fields: &str) -> (PathBuf, Loaded) {
    let path = folder.path().join("a.ron");
    fs::write(&path, format!("(format: 2, size: (6, 6), {fields})")).unwrap();
    let loaded = LevelFile::open(FILES, &path, &Choices::default()).unwrap();
    (path, loaded)
}

#[test]
fn saving_holds_back_a_second_request_and_refuses_a_file_that_has_changed() {
    let (folder, jobs) = (TempDir::new().unwrap(), TestJobs::leaked());
    let workers = Workers::new(FILES, jobs, || {});
    let (path, Loaded { level, file, .. }) = opened(&folder, "");
    let document = Document::new(level);
    let mut saving = Saving::default();
    assert_eq!(
        saving.request(SaveRequest::Save, &file),
        SaveStep::Write(path.clone())
    );

    saving.write(&workers, &document, &file, path.clone(), Consent::None);
    assert_eq!(saving.request(SaveRequest::SaveAs, &file), SaveStep::Wait);
    assert_eq!(saving.request(SaveRequest::Save, &file), SaveStep::Wait);
    assert_eq!(saving.follow(), None);
    fs::write(&path, "theirs").unwrap();
    jobs.run(0);
    let conflict = Question::SaveConflict(path.clone());
    assert_eq!(saving.follow(), Some(SaveOutcome::Refused(conflict)));
    assert_eq!(saving.take_waiting(), Some(SaveRequest::SaveAs));

    saving.write(
        &workers,
        &document,
        &file,
        path.clone(),
        Consent::ToOverwrite,
    );
    jobs.run(0);
    assert!(matches!(saving.follow(), Some(SaveOutcome::Written { .. })));
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        document.level().to_text()
    );
}

#[test]
fn an_outside_change_is_read_only_once_the_level_is_free() {
    let (folder, jobs) = (TempDir::new().unwrap(), TestJobs::leaked());
    let workers = Workers::new(FILES, jobs, || {});
    let (path, Loaded { file, .. }) = opened(&folder, "");
    let mut outside = Outside::default();
    fs::write(path, blank(6, 6, "seed: 9").to_text()).unwrap();
    outside.suspect();
    assert_eq!(outside.follow(&workers, &file, true), None);
    assert_eq!(jobs.waiting(), 0);

    assert_eq!(outside.follow(&workers, &file, false), None);
    jobs.run(0);
    let theirs = outside.follow(&workers, &file, false).unwrap().unwrap();
    assert_eq!(theirs.level.settings.seed, 9);
}

#[test]
fn exporting_remembers_only_a_target_that_it_has_started_on() {
    let (folder, jobs) = (TempDir::new().unwrap(), TestJobs::leaked());
    let workers = Workers::new(FILES, jobs, || {});
    let (path, Loaded { level, file, .. }) = opened(&folder, "");
    let output = path.with_extension("json");
    let target = |seeds| ExportTarget {
        path: output.to_str().unwrap().to_owned(),
        format: ExportFormat::Json,
        cell_px: 8,
        expand: false,
        tiles: Default::default(),
        markers: false,
        seeds,
        run: false,
        passing: false,
    };
    let mut exporting = Exporting::default();
    let open = OpenRun {
        level,
        file,
        others: Default::default(),
    };
    let refusal = exporting.start(&workers, open.clone(), target(Batch::Starred));
    assert!(matches!(refusal, Some(Event::Failed { .. })) && exporting.target().is_none());

    let news = exporting.start(&workers, open.clone(), target(Batch::Shown));
    assert!(matches!(news, Some(Event::ExportChosen { level, .. }) if level == path));
    assert_eq!(exporting.target(), Some(&target(Batch::Shown)));
    assert_eq!(exporting.follow(), None);
    jobs.run(0);
    assert!(matches!(
        exporting.follow(),
        Some(Event::Said(_) | Event::Warned(_))
    ));
    assert!(output.is_file() && exporting.progress().is_none());
}

#[test]
fn closing_asks_anew_about_later_edits_and_after_it_was_cancelled() {
    let (level, later) = (blank(6, 6, ""), blank(6, 6, "seed: 9"));
    let mut closing = Closing::default();
    assert_eq!(closing.question(Some(&level), &[]), None);
    closing.begin();
    assert_eq!(closing.question(None, &[]), None);
    assert_eq!(
        closing.question(Some(&level), &[]),
        Some(Question::SaveChanges)
    );

    closing.give_up_edits(&level);
    assert_eq!(closing.question(Some(&level), &[]), None);
    assert_eq!(
        closing.question(Some(&later), &[]),
        Some(Question::SaveChanges)
    );
    closing.cancel();
    closing.begin();
    assert_eq!(
        closing.question(Some(&level), &[]),
        Some(Question::SaveChanges)
    );
}

#[test]
fn kits_go_stale_when_a_used_one_opens_and_keep_their_kit_while_definitions_stay() {
    let (folder, jobs) = (TempDir::new().unwrap(), TestJobs::leaked());
    let workers = Workers::new(FILES, jobs, || {});
    let kit_path = folder.path().join("kit.ron");
    fs::write(&kit_path, blank(4, 4, "").to_text()).unwrap();
    let (
        _,
        Loaded {
            mut level, file, ..
        },
    ) = opened(&folder, r#"uses: ["kit.ron"]"#);
    let mut kits = Kits::of(&level);
    let mut open = Vec::new();
    assert!(kits.are_stale(&workers, &level, &open));
    resolve(FILES, &mut level, &file, &open);
    kits.note_resolved(&workers, &level, &open);
    assert!(!kits.are_stale(&workers, &level, &open));
    open.push((FILES.resolved(&kit_path), blank(4, 4, "")));
    assert!(kits.are_stale(&workers, &level, &open));

    kits.follow_definitions(&level);
    let kit = kits.kit().clone();
    kits.follow_definitions(&level.with_seed(9));
    assert!(Arc::ptr_eq(&kit, kits.kit()));
}
