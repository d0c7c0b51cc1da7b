//! Random clicks, drags and keys through every view.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2};

use super::rig::{Rig, button, key_events};
use crate::chance::Stream;
use crate::editor::commands::{TABLE, parse_key};
use crate::testing::{random_level, stream};

const WINDOW: [f32; 2] = [1024.0, 640.0];
/// The dialogs that the monkey is let into. The others name files or drop the level.
const HARMLESS: [&str; 5] = [
    "Commands",
    "Resize",
    "Scatter rooms",
    "New level",
    "Hedgerow",
];

fn point(draw: &mut Stream) -> Pos2 {
    let [x, y] = WINDOW.map(|side| draw.below(side as usize + 20) as f32 - 10.0);
    pos2(x, y)
}

fn act(rig: &mut Rig, draw: &mut Stream) {
    let which = *draw.pick(&[
        PointerButton::Primary,
        PointerButton::Primary,
        PointerButton::Primary,
        PointerButton::Secondary,
        PointerButton::Middle,
    ]);
    let held = *draw.pick(&[
        Modifiers::NONE,
        Modifiers::NONE,
        Modifiers::NONE,
        Modifiers::NONE,
        Modifiers::SHIFT,
        Modifiers::ALT,
    ]);
    let (from, to) = (point(draw), point(draw));
    match draw.below(20) {
        0..=7 => rig.frame([
            Event::PointerMoved(from),
            button(from, which, true, held),
            button(from, which, false, held),
        ]),
        8..=10 => {
            rig.frame([Event::PointerMoved(from), button(from, which, true, held)]);
            rig.frame([Event::PointerMoved(from.lerp(to, 0.2))]);
            // Now and then the button stays down, so that keys come in the middle of a drag.
            if draw.below(4) > 0 {
                rig.frame([button(from.lerp(to, 0.2), which, false, held)]);
            }
        }
        11..=16 => {
            let keys: Vec<_> = TABLE
                .iter()
                .flat_map(|entry| entry.keys.split_whitespace())
                .filter_map(parse_key)
                .collect();
            let shortcut = draw.pick(&keys);
            rig.frame(key_events(shortcut.logical_key, shortcut.modifiers));
        }
        17 => rig.frame(key_events(
            *draw.pick(&[
                Key::Escape,
                Key::F2,
                Key::F2,
                Key::Enter,
                Key::Tab,
                Key::Space,
            ]),
            Modifiers::NONE,
        )),
        18 => rig.frame([draw
            .pick(&[
                Event::Text("7".into()),
                Event::Text("é@".into()),
                Event::Copy,
                Event::Paste(rig.clipboard.clone()),
            ])
            .clone()]),
        _ => rig.frame([
            Event::PointerMoved(from),
            Event::Zoom(*draw.pick(&[0.3, 2.0])),
        ]),
    }
}

/// Returns how many steps of history the events made.
fn run(seed: u32, events: usize) -> usize {
    let mut rig = Rig::launch(std::rc::Rc::new(tempfile::tempdir().unwrap()), None, WINDOW);
    let (draw, mut views) = (&mut stream(seed), [false; 4]);
    rig.harness.state_mut().start(random_level(seed));
    // Users' text in other scripts takes its glyphs from the system's fonts, which the harness does not load.
    rig.editor()
        .ctx
        .set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
    let first = rig.level().to_text();
    for _ in 0..events {
        let editor = rig.harness.state_mut();
        editor.document.mark_saved(None);
        editor
            .dialogs
            .retain(|dialog| HARMLESS.contains(&dialog.title()));
        editor.preferences.system_dialogs = false;
        views[editor.view as usize] = true;
        act(&mut rig, draw);
        assert!(
            rig.editor()
                .dialogs
                .iter()
                .all(|dialog| dialog.title() != "Some background work failed")
        );
    }
    assert_eq!(views, [true; 4]);
    let editor = rig.harness.state_mut();
    editor.desk.cancel(&mut editor.document);
    let steps =
        std::iter::from_fn(|| editor.document.undo_label().map(|_| editor.document.undo())).count();
    assert_eq!(rig.level().to_text(), first);
    steps
}

#[test]
fn a_monkey_breaks_nothing_and_all_it_did_is_undone() {
    assert!(run(100, 1500) > 20);
}

#[test]
#[ignore = "it takes minutes"]
fn fifty_thousand_events() {
    assert!((0..25).map(|seed| run(seed, 2000)).sum::<usize>() > 1000);
}
