//! Which keys run which commands.

use std::collections::BTreeMap;

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use super::{Command, Group, TABLE};
use crate::editor::{Editor, View};

/// The keys of each row of the table.
pub struct Keymap(Vec<Vec<KeyboardShortcut>>);

/// Ctrl stands for Cmd on macOS.
const MODIFIERS: [(&str, Modifiers); 3] = [
    ("Ctrl+", Modifiers::COMMAND),
    ("Alt+", Modifiers::ALT),
    ("Shift+", Modifiers::SHIFT),
];

pub fn parse(mut text: &str) -> Option<KeyboardShortcut> {
    let mut held = Modifiers::NONE;
    while let Some((rest, modifier)) = MODIFIERS
        .iter()
        .find_map(|&(name, key)| Some((text.strip_prefix(name)?, key)))
    {
        (text, held) = (rest, held | modifier);
    }
    Some(KeyboardShortcut::new(held, Key::from_name(text)?))
}

fn written(shortcut: &KeyboardShortcut) -> String {
    let held = MODIFIERS
        .iter()
        .filter(|(_, modifier)| shortcut.modifiers.contains(*modifier));
    held.map(|(name, _)| *name)
        .chain([shortcut.logical_key.name()])
        .collect()
}

/// Modifiers as the table has them.
fn plain(held: Modifiers) -> Modifiers {
    Modifiers {
        alt: held.alt,
        shift: held.shift,
        command: held.command || held.ctrl,
        ..Modifiers::NONE
    }
}

impl Keymap {
    pub fn of(changed: &BTreeMap<String, Vec<String>>) -> Self {
        let keys = |entry: &super::Entry| match changed.get(entry.name) {
            Some(keys) => keys.iter().filter_map(|key| parse(key)).collect(),
            None => entry.keys.split_whitespace().filter_map(parse).collect(),
        };
        Self(TABLE.iter().map(keys).collect())
    }

    /// A command's keys as they are shown.
    pub fn all(&self, ctx: &Context, command: Command) -> Vec<String> {
        let shown = |shortcut: &KeyboardShortcut| {
            let key = match (shortcut.logical_key, shortcut.logical_key.symbol_or_name()) {
                (Key::Escape, _) => "Esc",
                (Key::Minus, _) => "-",
                (_, symbol) if symbol.is_ascii() => symbol,
                (key, _) => key.name(),
            };
            let held = egui::ModifierNames::NAMES.format(&shortcut.modifiers, ctx.os().is_mac());
            if held.is_empty() {
                key.to_owned()
            } else {
                format!("{held}+{key}")
            }
        };
        self.0[command.place()].iter().map(shown).collect()
    }

    pub fn first(&self, ctx: &Context, command: Command) -> Option<String> {
        self.all(ctx, command).into_iter().next()
    }

    /// The commands of a key. Shift is overlooked on signs and digits, which some keyboards only have with it.
    fn commands(&self, key: Key, held: Modifiers) -> Vec<Command> {
        let bound = |held: Modifiers| -> Vec<Command> {
            let rows = TABLE
                .iter()
                .zip(&self.0)
                .filter(|(_, keys)| keys.contains(&KeyboardShortcut::new(held, key)));
            rows.map(|(entry, _)| entry.command).collect()
        };
        let is_sign = key.symbol_or_name().len() == 1
            && !key.symbol_or_name().starts_with(char::is_alphabetic);
        Some(bound(plain(held)))
            .filter(|exact| !exact.is_empty() || !is_sign)
            .unwrap_or_else(|| {
                // AltGr, which some keyboards need for brackets, arrives as Ctrl and Alt.
                let is_third_level = held.alt && held.ctrl;
                bound(if is_third_level {
                    Modifiers::NONE
                } else {
                    Modifiers {
                        shift: false,
                        ..plain(held)
                    }
                })
            })
    }
}

impl Editor {
    /// Gives a command one key, or none, and takes that key from the commands that had it. Returns their labels.
    pub fn rebind(&mut self, command: Command, key: Option<(Key, Modifiers)>) -> Vec<&'static str> {
        let mut losers = Vec::new();
        let shortcut = key.map(|(key, held)| KeyboardShortcut::new(plain(held), key));
        for (entry, keys) in TABLE.iter().zip(&self.keymap.0) {
            if keys.iter().any(|&key| Some(key) == shortcut) {
                let rest = keys
                    .iter()
                    .filter(|&&key| Some(key) != shortcut)
                    .map(written);
                self.preferences
                    .keys
                    .insert(entry.name.to_owned(), rest.collect());
                losers.extend((entry.command != command).then_some(entry.label));
            }
        }
        self.preferences.keys.insert(
            command.entry().name.to_owned(),
            shortcut.iter().map(written).collect(),
        );
        self.keymap = Keymap::of(&self.preferences.keys);
        losers
    }
}

/// Runs the commands of this frame's keys, unless the keys are meant for a field, a dialog or the game.
///
/// A field has no use for the keys that save and export. They end the typing, and their command is returned, to be run
/// once the field has handed over its text.
pub fn follow_keys(editor: &mut Editor) -> Option<Command> {
    let ctx = editor.ctx.clone();
    // Esc has already taken the focus from a field by now, so the last frame is asked too.
    if !ctx.text_edit_focused() && !editor.panels.had_keyboard {
        run_keys(editor);
        return None;
    }
    let writes = |command: &Command| {
        matches!(
            command,
            Command::Save | Command::SaveAs | Command::ExportAgain | Command::ExportAs
        )
    };
    let command = |event: &Event| match *event {
        Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } if modifiers.command => editor
            .keymap
            .commands(key, modifiers)
            .into_iter()
            .find(writes),
        _ => None,
    };
    let command = ctx
        .input(|input| input.events.iter().find_map(command))
        .filter(|_| editor.dialogs.is_empty())?;
    ctx.memory_mut(|memory| memory.stop_text_input());
    Some(command)
}

fn run_keys(editor: &mut Editor) {
    let ctx = editor.ctx.clone();
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            _ if !editor.dialogs.is_empty() => return,
            Event::Copy => editor.run(Command::Copy),
            Event::Cut => editor.run(Command::Cut),
            Event::Paste(text) => editor.paste(&text),
            Event::Key {
                key: Key::Enter | Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight,
                ..
            } if has_focus => {}
            Event::Key {
                key,
                pressed: true,
                modifiers,
                repeat,
                ..
            } => {
                let is_for_game = editor.view == View::Play
                    && crate::preview::Control::of_key(key.name()).is_some();
                let mut commands = editor.keymap.commands(key, modifiers);
                commands.retain(|&command| editor.can(command) && (!repeat || repeats(command)));
                if let Some(&command) = commands
                    .first()
                    .filter(|_| !is_for_game || modifiers.command)
                {
                    editor.run(command);
                }
            }
            _ => {}
        }
    }
}

/// Whether holding its key runs a command again and again.
fn repeats(command: Command) -> bool {
    use Command::*;
    matches!(
        command,
        Undo | Redo
            | Nudge(_)
            | Smaller
            | Larger
            | ZoomIn
            | ZoomOut
            | Roll
            | PreviousSeed
            | NextSeed
    ) || command.entry().group == Group::Growth
        && command != Grow(crate::editor::grow::Move::Toggle)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_of_the_table_parses_and_only_arrows_are_shared() {
        let mut seen = BTreeMap::new();
        for (entry, key) in TABLE
            .iter()
            .flat_map(|entry| entry.keys.split_whitespace().map(move |key| (entry, key)))
        {
            let shortcut = parse(key).unwrap();
            assert_eq!(parse(&written(&shortcut)), Some(shortcut));
            assert!(
                seen.insert(written(&shortcut), entry.name).is_none()
                    || ["Left", "Right"].contains(&key),
                "{key}"
            );
        }
        let names: std::collections::BTreeSet<_> = TABLE.iter().map(|entry| entry.name).collect();
        assert_eq!(names.len(), TABLE.len());
    }
}
