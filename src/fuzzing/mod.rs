//! What the fuzz targets do with an input, a function a target. Each returns whether the input was accepted.
//!
//! Any input may be refused, but none may panic, and what is accepted must work: it is saved, grown, exported and played.

#![allow(missing_docs, reason = "each function is named after its reader")]

use std::path::Path;
use std::sync::Arc;

use crate::analysis::{Checks, Report};
use crate::baked::Baked;
use crate::condition::Condition;
use crate::formats::{self, Choices, Opened, Refusal};
use crate::game::{Game, Input};
use crate::level::Level;
use crate::scene::{Layer, Tiles, Window};
use crate::store::{self, Progress};
use crate::theme;

/// A larger map is only read, so that the time goes to many inputs rather than to a few vast ones.
const MOST_CELLS: usize = 64 * 64;
const PNG_SIGNATURE: &[u8] = b"\x89PNG";

pub fn level(bytes: &[u8]) -> bool {
    let level = store::decode_text(bytes.to_vec()).and_then(|text| text.parse());
    level.inspect(try_level).is_ok()
}

pub fn condition(bytes: &[u8]) -> bool {
    let Ok(condition) = String::from_utf8_lossy(bytes).parse::<Condition>() else {
        return false;
    };
    assert_eq!(condition.to_string().parse(), Ok(condition));
    true
}

/// The input is a `theme.ron` with its sheet straight after it.
pub fn theme(bytes: &[u8]) -> bool {
    let (description, sheet) =
        bytes.split_at(memchr::memmem::find(bytes, PNG_SIGNATURE).unwrap_or(bytes.len()));
    let Ok(theme) = theme::from_bytes(&String::from_utf8_lossy(description), sheet) else {
        return false;
    };
    let garden = r##"(format: 1, size: (3, 1), paint: [".=#"])"##
        .parse::<Level>()
        .expect("it is a level");
    let baked = Baked::of(&Report::of(garden.grown()));
    let window = Window::of(&baked.layout, baked.decorator(), baked.layout.size().area());
    assert_eq!(
        Tiles::new(Arc::new(theme))
            .render(&window, &Layer::PICTURE, 2)
            .width,
        12
    );
    true
}

pub fn baked(bytes: &[u8]) -> bool {
    import(bytes, "map.json")
}

pub fn tiled(bytes: &[u8]) -> bool {
    import(bytes, "map.tmx")
}

/// The tilesets and templates that a Tiled map keeps in other files.
pub fn tileset(bytes: &[u8]) -> bool {
    store::decode_text(bytes.to_vec()).is_ok_and(|text| formats::is_tileset_or_template(&text))
}

pub fn ldtk(bytes: &[u8]) -> bool {
    import(bytes, "map.ldtk")
}

pub fn moving_ai(bytes: &[u8]) -> bool {
    import(bytes, "map.map")
}

pub fn matrix(bytes: &[u8]) -> bool {
    import(bytes, "map.csv")
}

/// Pac-Man and Sokoban files can be known by their extension alone.
pub fn text(bytes: &[u8]) -> bool {
    import(bytes, ["map.txt", "map.lay", "map.xsb"][bytes.len() % 3])
}

pub fn dungeon(bytes: &[u8]) -> bool {
    import(bytes, "map.txt")
}

/// Answers each question that the reader asks with one of the options that it offers.
fn import(bytes: &[u8], name: &str) -> bool {
    let Ok(text) = store::decode_text(bytes.to_vec()) else {
        return false;
    };
    let mut choices = Choices::default();
    loop {
        match formats::open_text(&text, Path::new(name), &choices) {
            Ok(opened) => {
                if let Opened::Baked(baked) = &opened {
                    play(baked.clone());
                }
                return opened
                    .into_level()
                    .inspect(|(level, _)| try_level(level))
                    .inspect(|(level, _)| try_prefab(level))
                    .is_ok();
            }
            Err(Refusal {
                question: Some(question),
                ..
            }) if !choices.has(question.flag) => {
                assert!(
                    !question.options.is_empty(),
                    "--{} is asked for without an option",
                    question.flag.name()
                );
                let option = &question.options[text.len() % question.options.len()];
                choices.give(question.flag, option.clone());
            }
            Err(_) => return false,
        }
    }
}

fn try_prefab(level: &Level) {
    let mut maker = formats::KitMaker::new(&[]);
    if level.size().cells() <= MOST_CELLS
        && maker.add("room", level).is_ok()
        && let Ok(kit) = maker.finish("")
    {
        assert_eq!(kit.to_text().parse(), Ok(kit));
    }
}

fn try_level(level: &Level) {
    if level.size().cells() > MOST_CELLS {
        return;
    }
    assert_eq!(level.to_text().parse().as_ref(), Ok(level));
    let (report, checks) = (Report::of(level.grown()), Checks::of(level));
    assert_eq!(checks.0.len(), level.checks.len());
    for failed in checks.failed(&report) {
        assert!(
            report
                .fault_cell(&checks.0[failed])
                .is_none_or(|cell| level.size().contains(cell))
        );
    }
    let exported = formats::through_export(&Baked::of(&report), &Progress::default())
        .expect("our export is read");
    assert!(exported.layout.nodes == report.layout().nodes);
    play(exported);
}

fn play(baked: Baked) {
    let Ok(mut game) = Game::new(Arc::new(baked), None) else {
        return;
    };
    Input::ALL
        .into_iter()
        .cycle()
        .take(14)
        .for_each(|input| game.turn(input));
    assert!(game.layout().is_walkable(game.player.cell));
}

#[cfg(test)]
mod tests;
