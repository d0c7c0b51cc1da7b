//! The editor without a window, for the benchmarks.

use std::path::Path;

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};

use super::commands::parse_key;
use super::{Editor, Folders};
use crate::document::{Bench, Desk, Dice, Document, Press, Spot};
use crate::level::{Level, Paint};

/// An editor in a window of 1920×1080 that nothing shows.
pub struct Probe {
    editor: Editor,
    events: Vec<Event>,
    pointer: Pos2,
    start: std::time::Instant,
}

impl Probe {
    /// Opens a level, with the user's files in a folder.
    pub fn open(file: &Path, folder: &Path) -> Self {
        let folders = Folders {
            config: folder.join("config"),
            state: folder.join("state"),
        };
        let editor = Editor::new(&Context::default(), &folders, Some(file), Dice::keyed(1));
        let mut probe = Self {
            editor,
            events: Vec::new(),
            pointer: Pos2::ZERO,
            start: std::time::Instant::now(),
        };
        probe.editor.dialogs.clear();
        while probe.editor.files.activity().is_some() || !probe.is_fresh() {
            probe.frame();
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        probe
    }

    /// Runs a frame with the events so far, until its meshes are ready.
    pub fn frame(&mut self) {
        let (ctx, events) = (self.editor.ctx.clone(), std::mem::take(&mut self.events));
        let (screen_rect, time) = (
            Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            Some(self.start.elapsed().as_secs_f64()),
        );
        let mut output = ctx.run_ui(
            RawInput {
                screen_rect,
                time,
                events,
                ..RawInput::default()
            },
            |ui| self.editor.frame(ui),
        );
        output.textures_delta.clear();
        std::hint::black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
    }

    /// Whether the layout on screen is that of the level as it is now.
    pub fn is_fresh(&self) -> bool {
        self.editor.live.fresh().is_some()
    }

    /// Lets other seeds be grown, however large the map.
    pub fn allow_sweeps(&mut self) {
        self.editor.workbench.has_consent = true;
    }

    /// Moves the pointer to a place on the part of the map that is in view, from 0 to 1 each way.
    pub fn point(&mut self, x: f32, y: f32) {
        let Some(lens) = self.editor.canvas.lens else {
            return;
        };
        self.pointer = lens
            .screen_from_area(lens.view())
            .intersect(lens.rect)
            .shrink(8.0)
            .lerp_inside(vec2(x, y));
        self.events.push(Event::PointerMoved(self.pointer));
    }

    /// Presses or lets go of the left button.
    pub fn button(&mut self, pressed: bool) {
        self.events.push(Event::PointerButton {
            pos: self.pointer,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }

    /// Taps a key, written as in the table of commands.
    pub fn key(&mut self, key: &str) {
        let shortcut = parse_key(key).expect("the benchmarks name real keys");
        let (key, modifiers) = (shortcut.logical_key, shortcut.modifiers);
        self.events.extend([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
    }
}

/// Drags the brush along lines between cells, and returns what holds their history.
pub fn paint_strokes(level: Level, strokes: impl Iterator<Item = [crate::Cell; 2]>) -> impl Sized {
    let (mut document, mut desk) = (Document::new(level), Desk::new(Dice::keyed(1)));
    (desk.paint, desk.brush) = (Paint::Wall, 3);
    for [from, to] in strokes.map(|ends| ends.map(Spot::middle_of)) {
        let bench = &mut Bench {
            document: &mut document,
            generated: None,
        };
        desk.press(
            bench,
            Press {
                spot: from,
                ..Press::default()
            },
        )
        .and_then(|()| desk.drag(bench, to))
        .expect("no paint is invalid");
        desk.release(&mut document);
    }
    document
}
