//! The editor without a window, for the benchmarks.

use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};

use super::Editor;
use crate::desktop::{DesktopShell, Disk, Threads};
use crate::editor::commands::{Action, Command, parse_key};
use crate::preview::Sdl2;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Level, Paint, Tile};
use hedgerow_core::store::Jobs;
use hedgerow_document::document::{
    Dice, Document, MapPoint, Material, Picked, Press, TileStamp, Tool, ToolContext, Tools,
};
use hedgerow_document::live::Workers;
use hedgerow_document::shell::Folders;

/// An editor in a window of 1920×1080 that nothing shows.
pub struct Probe {
    editor: Editor,
    events: Vec<Event>,
    pointer: Pos2,
    start: Duration,
}

impl Probe {
    /// Opens a level, with the user's files in a folder.
    pub fn open(file: &Path, folder: &Path) -> Self {
        let folders = Folders {
            config: folder.join("config"),
            state: folder.join("state"),
        };
        let (wake, woken) = mpsc::channel();
        let workers = Workers::new(&Disk, &Threads, move || wake.send(()).unwrap_or_default());
        let mut editor = Editor::new(
            &Context::default(),
            workers,
            Rc::new(DesktopShell::new(folders)),
            &Sdl2,
            &[file.to_owned()],
            Dice::keyed(1),
        );
        editor.dialogs.retain(|_, _| false);
        let mut probe = Self {
            editor,
            events: Vec::new(),
            pointer: Pos2::ZERO,
            start: Threads.now(),
        };
        loop {
            probe.frame();
            if !probe.editor.workspace.is_opening() && probe.is_fresh() {
                return probe;
            }
            // Some results need only another frame, and no worker wakes the editor for those.
            let _ = woken.recv_timeout(Duration::from_millis(10));
        }
    }

    /// Runs a frame with the events so far, until its meshes are ready.
    pub fn frame(&mut self) {
        let ctx = self.editor.ctx.clone();
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            time: Some((Threads.now() - self.start).as_secs_f64()),
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        };
        let mut output = ctx.run_ui(input, |ui| self.editor.frame(ui));
        output.textures_delta.clear();
        std::hint::black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
    }

    /// Whether the layout on screen is that of the level as it is now.
    pub fn is_fresh(&self) -> bool {
        self.editor.open().live().fresh().is_some()
    }

    /// Picks a room, as a click on its node does.
    pub fn pick_room(&mut self, id: &str) {
        self.editor.apply(Action::Pick(Picked::Room(id.into())));
    }

    /// Makes an edit as a form does, and returns whether the level has changed.
    pub fn edit(&mut self, change: impl FnOnce(&mut Level)) -> bool {
        let before = self.editor.open().document().revision();
        self.editor.open_mut().edit("Edit", change);
        self.editor.open().document().revision() != before
    }

    /// Lets other seeds be grown, however large the map.
    pub fn allow_sweeps(&mut self) {
        self.editor.apply(Action::AllowSweeps);
    }

    /// Takes up the Tile tool, with a tile of the theme's first tileset. Returns whether there is one.
    pub fn take_tile(&mut self, id: u32) -> bool {
        let Some(set) = self.editor.open().themes().theme.tilesets.first() else {
            return false;
        };
        let stamp = TileStamp(vec![(
            Tile::new(set.tileset.name.clone(), id),
            Cell::default(),
        )]);
        self.editor
            .apply(Action::Command(Command::Tool(Tool::Tile)));
        self.editor.apply(Action::ChangeTools(Box::new(|tools| {
            tools.tiles.stamp = stamp
        })));
        true
    }

    /// Moves the pointer to a place on the part of the map that is in view, from 0 to 1 each way.
    pub fn point(&mut self, x: f32, y: f32) {
        let Some(lens) = self.editor.views().canvas.lens else {
            return;
        };
        let map = lens.screen_from_area(lens.view()).intersect(lens.rect);
        self.pointer = map.shrink(8.0).lerp_inside(vec2(x, y));
        self.events.push(Event::PointerMoved(self.pointer));
    }

    /// Moves the pointer to a cell.
    pub fn point_at(&mut self, cell: Cell) {
        if let Some(lens) = self.editor.views().canvas.lens {
            self.pointer = lens.screen_from_cell(cell);
            self.events.push(Event::PointerMoved(self.pointer));
        }
    }

    /// Turns the wheel by some points over the panel under the map.
    pub fn scroll_bottom_panel(&mut self, points: f32) {
        self.events
            .push(Event::PointerMoved(Pos2::new(900.0, 1000.0)));
        self.events.push(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: vec2(0.0, points),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: Modifiers::NONE,
        });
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
        for pressed in [true, false] {
            self.events.push(Event::Key {
                key: shortcut.logical_key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: shortcut.modifiers,
            });
        }
    }
}

/// Drags the brush along lines between cells, and returns what holds their history.
pub fn paint_strokes(level: Level, strokes: impl Iterator<Item = [Cell; 2]>) -> impl Sized {
    let mut document = Document::new(level);
    let mut tools = Tools::new(Dice::keyed(1));
    tools.material = Material::Paint(Paint::Wall);
    tools.brush = 3;
    for [from, to] in strokes {
        let context = &mut ToolContext {
            document: &mut document,
            generated: None,
        };
        let press = Press {
            spot: MapPoint::middle_of(from),
            ..Press::default()
        };
        tools.press(context, press).expect("no paint is invalid");
        tools
            .drag(context, MapPoint::middle_of(to))
            .expect("no paint is invalid");
        tools.release(context).expect("no paint is invalid");
    }
    document
}
