//! Every key, each of which can be changed, and what the mouse does.

use egui::{Button, Event, Key, Modifiers, RichText, ScrollArea, Ui};

use super::frame::{Dialog, Reply, buttons_ui};
use crate::editor::commands::{Action, Command, CommandRow, TABLE, ViewContext};
use crate::editor::widgets;
use hedgerow_core::level::Text;
use hedgerow_core::words::listing;

const KEY_WIDTH: f32 = 160.0;
const MOUSE: [(&str, &str); 5] = [
    ("Right button", "Erase with the tool in hand"),
    ("Shift-click", "A line from the last point"),
    ("Alt-click", "Pick the paint under the pointer"),
    (
        "Middle drag, Space-drag",
        "Pan. So do the wheel and two fingers",
    ),
    ("Ctrl-wheel, pinch", "Zoom at the pointer"),
];
const IN_PLAY: [(&str, &str); 1] = [("Arrows, WASD", "Walk. The other keys are shown in the game")];

#[derive(Default)]
pub struct HelpSheet {
    /// The command that gets the next key.
    listening: Option<Command>,
    /// What there is to say about the last new key.
    warning: Option<String>,
    sought: Text,
}

fn pressed_key(event: &Event) -> Option<(Key, Modifiers)> {
    let &Event::Key {
        key,
        pressed: true,
        modifiers,
        ..
    } = event
    else {
        return None;
    };
    let modifier_names = ["Shift", "Control", "Alt", "Super"];
    let is_modifier = modifier_names
        .iter()
        .any(|name| key.name().starts_with(name));
    (!is_modifier).then_some((key, modifiers))
}

/// Takes this frame's key out of the input. The clipboard's keys arrive as events of their own.
fn take_key(ui: &Ui) -> Option<(Key, Modifiers)> {
    ui.input_mut(|input| {
        let key = input.events.iter().find_map(pressed_key)?;
        input.events.retain(|event| pressed_key(event).is_none());
        Some(key)
    })
}

fn fixed_inputs_ui(ui: &mut Ui, caption: &str, rows: &[(&str, &str)]) {
    widgets::caption(ui, caption);
    egui::Grid::new(caption)
        .min_col_width(KEY_WIDTH)
        .show(ui, |ui| {
            for &(input, effect) in rows {
                ui.strong(input);
                ui.label(effect);
                ui.end_row();
            }
        });
}

impl HelpSheet {
    fn listen(&mut self, ui: &Ui, cx: &ViewContext) {
        let Some(command) = self.listening else {
            return;
        };
        let Some((key, held)) = take_key(ui) else {
            return;
        };
        self.listening = None;
        self.warning = None;
        match key {
            Key::Escape => {}
            Key::Backspace => cx.send(Action::Rebind(command, None)),
            _ if cx.keymap.is_kept(key, held) => {
                self.warning = Some("The browser keeps that key for itself.".to_owned());
            }
            _ => {
                let owners = cx.keymap.bound_to(key, held).into_iter();
                let others = owners.filter(|&owner| owner != command);
                let losers: Vec<_> = others.map(|other| other.entry().label).collect();
                if !losers.is_empty() {
                    self.warning = Some(format!("That key was taken from {}.", listing(&losers)));
                }
                cx.send(Action::Rebind(command, Some((key, held))));
            }
        }
    }

    fn list_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let sought = self.sought.to_lowercase();
        if sought.is_empty() {
            fixed_inputs_ui(ui, "Mouse", &MOUSE);
            fixed_inputs_ui(ui, "In play", &IN_PLAY);
        }
        let mut group = None;
        for entry in TABLE.iter().filter(|entry| cx.has(entry.command)) {
            if !format!("{} {}", entry.label, entry.help)
                .to_lowercase()
                .contains(&sought)
            {
                continue;
            }
            if group != Some(entry.group) {
                group = Some(entry.group);
                widgets::caption(ui, &format!("{:?}", entry.group));
            }
            ui.horizontal(|ui| self.row_ui(ui, cx, entry));
        }
    }

    fn row_ui(&mut self, ui: &mut Ui, cx: &ViewContext, entry: &CommandRow) {
        let is_listening = self.listening == Some(entry.command);
        let keys = cx.keymap.all(ui.ctx(), entry.command);
        let text = if is_listening {
            RichText::new("Press a key…")
        } else if keys.is_empty() {
            RichText::new("none").weak()
        } else {
            RichText::new(keys.join(", "))
        };
        let button = Button::new(text)
            .selected(is_listening)
            .min_size([KEY_WIDTH, 0.0].into());
        let key = ui
            .add(button)
            .accessible_name(format!("Key of {}", entry.label));
        let tip =
            "Click, and press the new key. Backspace leaves it without one, and Esc keeps the old.";
        if key.on_hover_text(tip).clicked() {
            self.listening = Some(entry.command);
        }
        ui.label(entry.label.trim_end_matches('…'));
        widgets::line(ui, RichText::new(entry.help).weak());
    }

    fn restore_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let has_changes = !cx.preferences.keys.is_empty();
        let restore = ui.add_enabled(has_changes, Button::new("Restore the usual keys"));
        if restore
            .on_hover_text("Undo all your changes to keys.")
            .clicked()
        {
            self.warning = None;
            cx.change_preferences(|preferences| preferences.keys.clear());
        }
        if let Some(text) = &self.warning {
            ui.colored_label(ui.visuals().warn_fg_color, text);
        }
    }
}

impl Dialog for HelpSheet {
    fn title(&self) -> &str {
        "Keys and mouse"
    }

    fn width(&self) -> f32 {
        720.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        self.listen(ui, cx);
        widgets::text(
            ui,
            "Search keys",
            &mut self.sought,
            "Search, and click a key to change it",
        );
        let height = ui.ctx().content_rect().height() - 200.0;
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false)
            .show(ui, |ui| self.list_ui(ui, cx));
        ui.horizontal(|ui| self.restore_ui(ui, cx));
        buttons_ui(ui, &[], true)
    }
}
