//! The editor's frames in a browser: what goes in before each, and what the page does with what comes out.

use std::any::Any;
use std::rc::Rc;
use std::time::Duration;

use egui::{
    Context, Event, FullOutput, Key, Modifiers, OutputCommand, RawInput, Ui, ViewportCommand,
};

use super::machine::Machine;
use super::observing::{self, Frames};
use crate::browser::{self, BrowserShell};
use crate::editor::app::Editor;
use crate::editor::preferences::{OpenTabs, Preferences, PreferencesFile};
use crate::preview::Software;
use hedgerow_document::document::Dice;
use hedgerow_document::live::Workers;

/// Work that nobody has asked for waits this long after a key or a move of the pointer.
const QUIET: Duration = Duration::from_millis(250);

pub struct EditorPage {
    pub editor: Editor,
    pub shell: Rc<BrowserShell>,
    machine: Rc<Machine>,
    frame_start: Duration,
    frames: Frames,
}

/// These keys also arrive as events of the clipboard, and must not act twice.
pub fn is_for_clipboard(key: Key, held: Modifiers) -> bool {
    matches!(key, Key::C | Key::X | Key::V) && held.command && !held.shift && !held.alt
}

/// The file that one of them shows may be what caused a fault.
fn forget_open_tabs(machine: &Machine) {
    let (mut file, _) = PreferencesFile::load(machine.files, &BrowserShell::own_folders());
    file.flush(&Preferences {
        tabs: Some(OpenTabs::default()),
        ..file.preferences().clone()
    });
}

impl EditorPage {
    pub fn new(ctx: &Context, machine: Rc<Machine>, is_after_fault: bool) -> Self {
        let start = browser::now();
        let woken = machine.ctx.get_or_init(|| ctx.clone()).clone();
        let workers = Workers::new(machine.files, machine.jobs, move || woken.request_repaint());
        if is_after_fault {
            forget_open_tabs(&machine);
        }
        let shell = Rc::new(BrowserShell::new(machine.page.clone(), is_after_fault));
        let dice = Dice::unforeseen(workers.date());
        let editor = Editor::new(ctx, workers, shell.clone(), &Software, &[], dice);
        machine.end_turn(start);
        Self {
            editor,
            shell,
            machine,
            frame_start: start,
            frames: Frames::default(),
        }
    }

    pub fn rescue(&mut self) {
        let (start, editor) = (browser::now(), &mut self.editor);
        editor.workspace.rescue();
        editor.preferences_file.flush(&editor.preferences);
        self.machine.end_turn(start);
    }

    pub fn observe(&self, with_widgets: bool) -> String {
        if with_widgets && self.frames.widgets.is_empty() {
            self.editor.ctx.enable_accesskit();
            self.editor.ctx.request_repaint();
        }
        observing::as_json(&self.editor, &self.machine, &self.frames)
    }
}

impl eframe::App for EditorPage {
    fn raw_input_hook(&mut self, _: &Context, input: &mut RawInput) {
        self.frame_start = browser::now();
        if !input.events.is_empty() {
            self.machine.jobs.rest_background_for(QUIET);
        }
        input.events.retain(|event| {
            !matches!(*event, Event::Key { key, modifiers, .. } if is_for_clipboard(key, modifiers))
        });
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        for news in self.machine.take_news() {
            news(&mut self.editor);
        }
        self.editor.frame(ui);
    }

    /// eframe leaves out the title and Paste, and says nothing when it cannot copy.
    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let page = &self.machine.page;
        for viewport in output.viewport_output.values_mut() {
            viewport.commands.retain(|command| {
                match command {
                    ViewportCommand::Title(title) => page.set_title(title),
                    ViewportCommand::RequestPaste => page.ask_for_paste(),
                    _ => return true,
                }
                false
            });
        }
        output.platform_output.commands.retain(|command| {
            let OutputCommand::CopyText(text) = command else {
                return true;
            };
            page.copy(text);
            false
        });
        if let Some(tree) = output.platform_output.accesskit_update.take() {
            self.frames.widgets = observing::widgets_of(&tree, self.editor.ctx.zoom_factor());
        }
        self.frames.count += 1;
        self.frames.last = browser::now() - self.frame_start;
        self.machine.end_turn(self.frame_start);
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }
}
