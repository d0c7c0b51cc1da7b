//! What had the keyboard in the last frame, and the actions that wait for a field to hand over its text.

use crate::editor::commands::Action;

#[derive(Default)]
pub struct Keyboard {
    /// Whether a menu was open in the last frame.
    pub had_popup: bool,
    /// Whether a field had the keyboard in the last frame.
    pub was_typing: bool,
    pub waiting: Vec<Action>,
    pub frames_to_wait: u32,
}

impl Keyboard {
    /// Whether a field may hold text that the level lacks.
    pub fn has_loose_text(&self) -> bool {
        self.was_typing || !self.waiting.is_empty()
    }
}
