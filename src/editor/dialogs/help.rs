//! Every key, each of which can be changed, and what the mouse does.

use egui::{Button, Event, Key, Modifiers, RichText, ScrollArea, Ui};

use super::{Dialog, Reply, buttons_ui};
use crate::editor::commands::{Command, Entry, Keymap, TABLE};
use crate::editor::{Editor, widgets};
use crate::level::Text;
use crate::words::listing;

const FIXED: [(&str, &[(&str, &str)]); 2] = [
    (
        "Mouse",
        &[
            ("Right button", "Erase with the tool in hand"),
            ("Shift-click", "A line from the last point"),
            ("Alt-click", "Pick the paint under the pointer"),
            (
                "Middle drag, Space-drag",
                "Pan. So do the wheel and two fingers",
            ),
            ("Ctrl-wheel, pinch", "Zoom at the pointer"),
        ],
    ),
    (
        "In play",
        &[("Arrows, WASD", "Walk. The other keys are shown in the game")],
    ),
];

#[derive(Default)]
pub struct HelpSheet {
    /// The command that gets the next key.
    listening: Option<Command>,
    /// The commands that the last new key was taken from.
    losers: Vec<&'static str>,
    sought: Text,
}

/// Takes this frame's key out of the input. The clipboard's keys arrive as events of their own.
fn take_key(ui: &Ui) -> Option<(Key, Modifiers)> {
    let key = |event: &Event| match *event {
        Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } => {
            let is_modifier = ["Shift", "Control", "Alt", "Super"]
                .iter()
                .any(|name| key.name().starts_with(name));
            (!is_modifier).then_some((key, modifiers))
        }
        _ => None,
    };
    ui.input_mut(|input| {
        input
            .events
            .iter()
            .find_map(key)
            .inspect(|_| input.events.retain(|event| key(event).is_none()))
    })
}

impl HelpSheet {
    fn row_ui(&mut self, editor: &Editor, ui: &mut Ui, entry: &Entry) {
        let (is_listening, keys) = (
            self.listening == Some(entry.command),
            editor.keymap.all(ui.ctx(), entry.command),
        );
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
        if let Some((command, key)) = self
            .listening
            .and_then(|command| Some((command, take_key(ui)?)))
        {
            self.listening = None;
            self.losers = match key {
                (Key::Escape, _) => Vec::new(),
                (Key::Backspace, _) => editor.rebind(command, None),
                key => editor.rebind(command, Some(key)),
            };
        }
        widgets::text(
            ui,
            "Search keys",
            &mut self.sought,
            "Search, and click a key to change it",
        );
        let sought = self.sought.to_lowercase();
        let is_sought = |entry: &&Entry| {
            format!("{} {}", entry.label, entry.help)
                .to_lowercase()
                .contains(&sought)
        };
        let height = ui.ctx().content_rect().height() - 200.0;
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for (caption, rows) in FIXED.into_iter().filter(|_| sought.is_empty()) {
                    widgets::caption(ui, caption);
                    egui::Grid::new(caption)
                        .min_col_width(160.0)
                        .show(ui, |ui| {
                            for (input, effect) in rows {
                                ui.strong(*input);
                                ui.label(*effect);
                                ui.end_row();
                            }
                        });
                }
                for group in TABLE
                    .chunk_by(|a, b| a.group == b.group)
                    .filter(|group| group.iter().any(|entry| is_sought(&entry)))
                {
                    widgets::caption(ui, &format!("{:?}", group[0].group));
                    group
                        .iter()
                        .filter(is_sought)
                        .for_each(|entry| self.row_ui(editor, ui, entry));
                }
            });
        ui.horizontal(|ui| {
            let restore = ui.add_enabled(
                !editor.preferences.keys.is_empty(),
                Button::new("Restore the usual keys"),
            );
            if restore
                .on_hover_text("Undo all your changes to keys.")
                .clicked()
            {
                (editor.preferences.keys, self.losers) = Default::default();
                editor.keymap = Keymap::of(&editor.preferences.keys);
            }
            if !self.losers.is_empty() {
                ui.colored_label(
                    ui.visuals().warn_fg_color,
                    format!("That key was taken from {}.", listing(&self.losers)),
                );
            }
        });
        buttons_ui(ui, &[], true)
    }
}
