//! Who the keys are for: a field, a dialog, the game, or the table of commands.
//!
//! A number or a name that is being typed is on the screen but not yet in the level. So whatever
//! writes the level or leaves it first ends the typing, and waits until the field has handed over.

use egui::{Event, Key};

use super::Editor;
use crate::editor::commands::{Action, Command, EditCommand, FileCommand, View};
use crate::preview::Control;

/// A field hears in one frame that it has lost the keyboard, and may hand over in the next.
const FRAMES_TO_HAND_OVER: u32 = 3;

impl Editor {
    pub(super) fn follow_keys(&mut self) {
        // Esc has already taken the focus from a field by now, so the last frame is asked too.
        let is_typing = self.ctx.text_edit_focused() || self.keyboard.was_typing;
        let is_taken = is_typing || self.keyboard.had_popup;
        let mut follows_a_click = false;
        for event in self.ctx.input(|input| input.events.clone()) {
            follows_a_click |= matches!(event, Event::PointerButton { .. });
            if self.has_dialog() {
                return;
            }
            let action = match event {
                Event::Copy => Action::Command(Command::Edit(EditCommand::Copy)),
                Event::Cut => Action::Command(Command::Edit(EditCommand::Cut)),
                Event::Paste(text) => Action::Paste(text),
                ref key => match self.command_of(key, is_taken) {
                    Some(command) => Action::Command(command),
                    None => continue,
                },
            };
            if matches!(
                action,
                Action::Command(Command::File(
                    FileCommand::NextTab | FileCommand::PreviousTab
                ))
            ) {
                // To egui, Ctrl+Tab is a Tab that moves the focus.
                self.ctx
                    .memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            }
            if follows_a_click && action.ends_typing() && !self.keyboard.has_loose_text() {
                // The pointer is read after the keys, and a save must have the stroke that came before it.
                self.keyboard.waiting.push(action);
                self.keyboard.frames_to_wait = self.keyboard.frames_to_wait.max(1);
            } else if !is_taken || action.ends_typing() {
                self.apply_all(vec![action]);
            }
        }
    }

    fn command_of(&self, event: &Event, is_taken: bool) -> Option<Command> {
        let &Event::Key {
            key,
            physical_key,
            pressed: true,
            modifiers,
            repeat,
        } = event
        else {
            return None;
        };
        let has_focus = self.ctx.memory(|memory| memory.focused().is_some());
        let works_widgets = matches!(
            key,
            Key::Enter | Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight
        );
        let is_for_game = self.views().view == View::Play
            && !modifiers.alt
            && Control::of_key(key.name()).is_some();
        if (has_focus && works_widgets) || ((is_taken || is_for_game) && !modifiers.command) {
            return None;
        }
        let mut commands = self
            .keymap
            .commands(key, physical_key, modifiers)
            .into_iter();
        self.read(|cx| commands.find(|&command| cx.can(command) && (!repeat || command.repeats())))
    }

    /// Ends the typing, and applies an action once the field has handed over its text.
    pub(super) fn apply_after_typing(&mut self, action: Action) {
        self.ctx.memory_mut(|memory| memory.stop_text_input());
        self.keyboard.waiting.push(action);
        self.keyboard.frames_to_wait = FRAMES_TO_HAND_OVER;
        self.ctx.request_repaint();
    }

    /// To be called once a frame's edits have been applied.
    pub(super) fn finish_typing(&mut self) {
        self.keyboard.had_popup = self.ctx.any_popup_open();
        self.keyboard.was_typing = self.ctx.text_edit_focused();
        // A slider's drag and a name's typing are each one step, which lasts until the hand lets go.
        if !self.keyboard.was_typing && !self.ctx.input(|input| input.pointer.any_down()) {
            self.open_mut().finish_step();
            self.workspace.owner_mut().finish_step();
        }
        if self.keyboard.waiting.is_empty() {
            return;
        }
        self.ctx.request_repaint();
        self.keyboard.frames_to_wait -= 1;
        if self.keyboard.frames_to_wait == 0 {
            for action in std::mem::take(&mut self.keyboard.waiting) {
                self.apply(action);
            }
        }
    }
}
