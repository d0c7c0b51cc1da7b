//! Every key, each of which can be changed, and what the mouse does.

use egui::{Button, Event, Key, Modifiers, RichText, ScrollArea, Ui};

use super::{Dialog, Reply, buttons_ui};
use crate::editor::commands::{Command, Entry, Keymap, TABLE};
use crate::editor::{Editor, widgets};

const FIXED: [(&str, &[(&str, &str)]); 2] = [
    (
        "Mouse",
        &[
            ("Right button", "Erase with the tool in hand"),
            ("Shift-click", "A line from the last point"),
            ("Alt-click", "Pick the paint under the pointer"),
            ("Middle drag, Space-drag", "Pan. So do the wheel and two fingers"),
            ("Ctrl-wheel, pinch", "Zoom at the pointer"),
        ],
    ),
    ("In play", &[("Arrows, WASD", "Walk. The other keys are shown in the game")]),
];

#[derive(Default)]
pub struct HelpSheet {
    /// The command that gets the next key.
    listening: Option<Command>,
}

/// Takes this frame's key out of the input. The clipboard's keys arrive as events of their own.
fn take_key(ui: &Ui) -> Option<(Key, Modifiers)> {
    let key = |event: &Event| match *event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            let is_modifier = ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name));
            (!is_modifier).then_some((key, modifiers))
        }
        _ => None,
    };
    ui.input_mut(|input| {
        input.events.iter().find_map(key).inspect(|_| input.events.retain(|event| key(event).is_none()))
    })
}

impl HelpSheet {
    fn row_ui(&mut self, editor: &Editor, ui: &mut Ui, entry: &Entry) {
        let (is_listening, keys) = (self.listening == Some(entry.command), editor.keymap.all(ui.ctx(), entry.command));
        let text = match &keys[..] {
            _ if is_listening => RichText::new("Press a key…"),
            [] => RichText::new("none").weak(),
            keys => RichText::new(keys.join(", ")),
        };
        ui.horizontal(|ui| {
            let key = ui
                .add(Button::new(text).selected(is_listening).min_size([160.0, 0.0].into()))
                .accessible_name(format!("Key of {}", entry.label));
            if key
                .on_hover_text("Click, and press the new key. Backspace leaves it without one, and Esc keeps the old.")
                .clicked()
            {
                self.listening = Some(entry.command);
            }
            ui.label(entry.label.trim_end_matches('…'));
            widgets::line(ui, RichText::new(entry.help).weak());
        });
    }
}

impl Dialog for HelpSheet {
    fn title(&self) -> &str {
        "Keys and mouse"
    }

    fn width(&self) -> f32 {
        720.0
    }

    fn ui(&mut self, editor: &mut Editor, ui: &mut Ui) -> Reply {
        if let Some((command, key)) = self.listening.and_then(|command| Some((command, take_key(ui)?))) {
            self.listening = None;
            match key {
                (Key::Escape, _) => {}
                (Key::Backspace, _) => editor.rebind(command, None),
                key => editor.rebind(command, Some(key)),
            }
        }
        widgets::hint(ui, "Click a key to change it.");
        let height = ui.ctx().content_rect().height() - 190.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (caption, rows) in FIXED {
                widgets::caption(ui, caption);
                egui::Grid::new(caption).min_col_width(160.0).show(ui, |ui| {
                    for (input, effect) in rows {
                        ui.strong(*input);
                        ui.label(*effect);
                        ui.end_row();
                    }
                });
            }
            for group in TABLE.chunk_by(|a, b| a.group == b.group) {
                widgets::caption(ui, &format!("{:?}", group[0].group));
                group.iter().for_each(|entry| self.row_ui(editor, ui, entry));
            }
        });
        if !editor.preferences.keys.is_empty()
            && widgets::button(ui, "Restore the usual keys", "Undo all your changes to keys.")
        {
            editor.preferences.keys.clear();
            editor.keymap = Keymap::of(&editor.preferences.keys);
        }
        buttons_ui(ui, &[], true)
    }
}
