//! Which keys run which commands.
//!
//! Where the host keeps a key for itself, as a browser keeps Ctrl+N, its command has that key with Alt in the place of Ctrl.

use std::collections::BTreeMap;

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::{Command, CommandRow, TABLE};

/// The keys that differ from the table's, by the name of their command.
type ChangedKeys = BTreeMap<String, Vec<String>>;

/// Ctrl stands for Cmd on macOS.
const MODIFIERS: [(&str, Modifiers); 3] = [
    ("Ctrl+", Modifiers::COMMAND),
    ("Alt+", Modifiers::ALT),
    ("Shift+", Modifiers::SHIFT),
];

pub struct Keymap {
    /// The keys of each row of the table.
    rows: Vec<Vec<KeyboardShortcut>>,
    /// The keys that the host keeps.
    kept: Vec<KeyboardShortcut>,
}

pub fn parse(text: &str) -> Option<KeyboardShortcut> {
    for (name, modifier) in MODIFIERS {
        if let Some(rest) = text.strip_prefix(name) {
            let mut shortcut = parse(rest)?;
            shortcut.modifiers |= modifier;
            return Some(shortcut);
        }
    }
    Some(KeyboardShortcut::new(
        Modifiers::NONE,
        Key::from_name(text)?,
    ))
}

/// The opposite of [`parse`].
fn written(shortcut: &KeyboardShortcut) -> String {
    let mut text = String::new();
    for (name, modifier) in MODIFIERS {
        if shortcut.modifiers.contains(modifier) {
            text += name;
        }
    }
    text + shortcut.logical_key.name()
}

fn shown(ctx: &Context, shortcut: &KeyboardShortcut) -> String {
    let key = match shortcut.logical_key {
        Key::Escape => "Esc",
        Key::Minus => "-",
        key if key.symbol_or_name().is_ascii() => key.symbol_or_name(),
        key => key.name(),
    };
    let held = egui::ModifierNames::NAMES.format(&shortcut.modifiers, ctx.os().is_mac());
    if held.is_empty() {
        key.to_owned()
    } else {
        format!("{held}+{key}")
    }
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

fn is_sign_or_digit(key: Key) -> bool {
    let symbol = key.symbol_or_name();
    symbol.len() == 1 && !symbol.starts_with(char::is_alphabetic)
}

fn is_digit(key: Key) -> bool {
    key.name().parse::<u8>().is_ok()
}

/// The key itself, or the one that stands in for it if the host keeps it, or none.
fn usable(key: KeyboardShortcut, kept: &[KeyboardShortcut]) -> Option<KeyboardShortcut> {
    let with_alt = Modifiers {
        command: false,
        alt: true,
        ..key.modifiers
    };
    let stand_in = key
        .modifiers
        .command
        .then(|| KeyboardShortcut::new(with_alt, key.logical_key));
    [key]
        .into_iter()
        .chain(stand_in)
        .find(|key| !kept.contains(key))
}

impl Keymap {
    pub fn of(changed: &ChangedKeys, kept: &[&str]) -> Self {
        let kept: Vec<_> = kept.iter().filter_map(|key| parse(key)).collect();
        let keys = |entry: &CommandRow| {
            let wanted: Vec<_> = match changed.get(entry.name) {
                Some(keys) => keys.iter().filter_map(|key| parse(key)).collect(),
                None => entry.keys.split_whitespace().filter_map(parse).collect(),
            };
            wanted
                .into_iter()
                .filter_map(|key| usable(key, &kept))
                .collect()
        };
        let rows = TABLE.iter().map(keys).collect();
        Self { rows, kept }
    }

    /// Whether the host keeps a key for itself, so that no command can have it.
    pub fn is_kept(&self, key: Key, held: Modifiers) -> bool {
        self.kept.contains(&KeyboardShortcut::new(plain(held), key))
    }

    /// A command's keys as they are shown.
    pub fn all(&self, ctx: &Context, command: Command) -> Vec<String> {
        let keys = &self.rows[command.place()];
        keys.iter().map(|key| shown(ctx, key)).collect()
    }

    pub fn first(&self, ctx: &Context, command: Command) -> Option<String> {
        Some(shown(ctx, self.rows[command.place()].first()?))
    }

    /// The commands that have exactly this key.
    pub fn bound_to(&self, key: Key, held: Modifiers) -> Vec<Command> {
        let shortcut = KeyboardShortcut::new(plain(held), key);
        let rows = TABLE.iter().zip(&self.rows);
        rows.filter(|(_, keys)| keys.contains(&shortcut))
            .map(|(entry, _)| entry.command)
            .collect()
    }

    /// The commands that a key press means, on any keyboard layout. `place` is the key that sits
    /// there on an American one.
    pub fn commands(&self, key: Key, place: Option<Key>, held: Modifiers) -> Vec<Command> {
        let exact = self.bound_to(key, held);
        if !exact.is_empty() {
            return exact;
        }
        // Some layouts have signs and digits only with Shift, or with AltGr, which arrives as Ctrl
        // and Alt.
        let unshifted = if held.alt && held.ctrl {
            Modifiers::NONE
        } else {
            Modifiers {
                shift: false,
                ..held
            }
        };
        if is_sign_or_digit(key) {
            let commands = self.bound_to(key, unshifted);
            if !commands.is_empty() {
                return commands;
            }
        }
        // On AZERTY and the like, the row of digits gives signs and accents.
        match place {
            Some(digit) if is_digit(digit) && !held.shift => self.bound_to(digit, held),
            _ => Vec::new(),
        }
    }

    /// Gives a command one key, or none, and takes that key from the commands that had it.
    pub fn rebind(
        &self,
        changed: &mut ChangedKeys,
        command: Command,
        key: Option<(Key, Modifiers)>,
    ) {
        let shortcut = key.map(|(key, held)| KeyboardShortcut::new(plain(held), key));
        if let Some(shortcut) = &shortcut {
            for (entry, keys) in TABLE.iter().zip(&self.rows) {
                if keys.contains(shortcut) {
                    let rest = keys.iter().filter(|key| *key != shortcut).map(written);
                    changed.insert(entry.name.to_owned(), rest.collect());
                }
            }
        }
        let keys = shortcut.iter().map(written).collect();
        changed.insert(command.entry().name.to_owned(), keys);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::editor::commands::Overlay;
    use crate::editor::commands::{BrushCommand, ZoomCommand};
    use hedgerow_core::level::Paint;
    use hedgerow_document::shell::Abilities;

    #[test]
    fn every_key_of_the_table_parses_and_only_arrows_are_shared() {
        let mut seen = BTreeSet::new();
        for key in TABLE.iter().flat_map(|entry| entry.keys.split_whitespace()) {
            let shortcut = parse(key).unwrap();
            assert_eq!(parse(&written(&shortcut)), Some(shortcut));
            let is_new = seen.insert(written(&shortcut));
            assert!(is_new || ["Left", "Right"].contains(&key), "{key}");
        }
        let names: BTreeSet<_> = TABLE.iter().map(|entry| entry.name).collect();
        assert_eq!(names.len(), TABLE.len());
    }

    #[test]
    fn in_a_browser_every_command_still_has_a_key_of_its_own() {
        let kept = Abilities::BROWSER.kept_keys;
        let browser = Keymap::of(&BTreeMap::new(), kept);
        assert_eq!(browser.kept.len(), kept.len());
        let mut seen = BTreeSet::new();
        for (entry, keys) in TABLE.iter().zip(&browser.rows) {
            assert_eq!(keys.is_empty(), entry.keys.is_empty(), "{}", entry.name);
            for key in keys {
                assert!(!browser.kept.contains(key));
                let key = written(key);
                assert!(
                    seen.insert(key.clone()) || ["Left", "Right"].contains(&&*key),
                    "{key}"
                );
            }
        }
    }

    #[test]
    fn the_row_of_digits_works_on_an_azerty_keyboard() {
        let keymap = Keymap::of(&BTreeMap::new(), &[]);
        let press = |key, place, held| keymap.commands(key, Some(place), held);
        let blank = [Command::Brush(BrushCommand::Paint(Paint::Blank))];
        assert_eq!(press(Key::Quote, Key::Num4, Modifiers::NONE), blank);
        assert_eq!(press(Key::Num4, Key::Num4, Modifiers::SHIFT), blank);
        let suites = [Command::Overlay(Overlay::Suites)];
        assert_eq!(press(Key::Quote, Key::Num4, Modifiers::ALT), suites);
        let tunnels = [Command::Overlay(Overlay::Tunnels)];
        assert_eq!(press(Key::Minus, Key::Num6, Modifiers::ALT), tunnels);
        assert_eq!(
            press(Key::Minus, Key::Num6, Modifiers::NONE),
            [Command::Zoom(ZoomCommand::Out)]
        );
    }
}
