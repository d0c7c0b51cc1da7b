//! What the tests of the formats share: an export or an import in one call.

mod damage;
mod engines;
mod foreign;
mod format_2;
mod objects_in;
mod own_tiles;
mod plain;
mod round_trip;
mod shared_tiles;
mod shown;
mod solids;
mod tiled_art;

use std::path::Path;

use super::read::{self, ImportSource};
use super::{Choices, ExportFormat, ExportSettings, Exporter, Flag, Opened, Refusal, TileMode};
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::level::Level;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::Progress;
use hedgerow_testing::FILES;

/// With cells of two pixels.
fn settings(format: ExportFormat) -> ExportSettings {
    ExportSettings {
        format,
        cell_px: Some(2),
        tiles: TileMode::default(),
        markers: false,
        expand: false,
    }
}

fn exporter(level: &Level, settings: ExportSettings) -> Exporter {
    let theme = ThemeSource::named(&level.settings.looks.theme, Path::new(""));
    Exporter::new(
        FILES,
        level,
        settings,
        &theme,
        Path::new(""),
        Default::default(),
    )
    .unwrap()
}

/// The text of an export, and its warnings.
fn export(snapshot: &Snapshot, format: ExportFormat, expand: bool) -> (String, Vec<String>) {
    let mut bytes = Vec::new();
    let level = snapshot.to_level();
    let exporter = exporter(
        &level,
        ExportSettings {
            expand,
            ..settings(format)
        },
    );
    let warnings = exporter.to_stream(snapshot, &mut bytes, &Progress::default());
    (
        String::from_utf8(bytes).unwrap(),
        warnings.unwrap().unwrap(),
    )
}

/// `call` is a file's name and perhaps a flag with its value: `maze.csv walls 0`.
fn open(call: &str, text: &str) -> Result<Opened, Refusal> {
    let words: Vec<&str> = call.split(' ').collect();
    let mut choices = Choices::default();
    for pair in words[1..].chunks(2) {
        let flag = Flag::ALL.into_iter().find(|flag| flag.name() == pair[0]);
        choices.give(flag.unwrap(), pair[1].to_owned());
    }
    read::one(ImportSource::new(
        FILES,
        text,
        Path::new(words[0]),
        &choices,
    ))
}

#[track_caller]
fn import(call: &str, text: &str) -> (Level, String) {
    match open(call, text) {
        Ok(opened) => opened
            .into_level()
            .map(|(level, reading)| (level, reading.unwrap_or_default()))
            .unwrap(),
        Err(refusal) => panic!("{call}: {}\n{text}", refusal.error),
    }
}

/// The paint, with `/` between its rows.
fn paint(level: &Level) -> String {
    let row = |y| {
        level
            .layers
            .paint
            .row(y)
            .iter()
            .map(|paint| char::from(paint.letter()))
            .collect::<String>()
    };
    (0..level.size().height)
        .map(row)
        .collect::<Vec<_>>()
        .join("/")
}

#[track_caller]
fn reads(call: &str, text: &str, expected: &str) {
    assert_eq!(paint(&import(call, text).0), expected, "{call}\n{text}");
}

#[track_caller]
fn refuses(call: &str, text: &str, cause: &str) -> Refusal {
    let Err(refusal) = open(call, text) else {
        panic!("{call} was read as {}\n{text}", import(call, text).1)
    };
    assert!(
        refusal.error.to_string().contains(cause),
        "{call}: {}\n{text}",
        refusal.error
    );
    refusal
}

#[track_caller]
fn asks(call: &str, text: &str, flag: Flag, options: &[&str]) {
    let question = refuses(call, text, &format!("--{}", flag.name()))
        .question
        .unwrap();
    assert_eq!(
        (question.flag, question.options),
        (
            flag,
            options.iter().map(|&option| option.to_owned()).collect()
        )
    );
}
