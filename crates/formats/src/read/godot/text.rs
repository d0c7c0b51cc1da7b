//! The text of Godot's resources and scenes: headings in brackets, each followed by lines of `key = value`.

use std::collections::BTreeMap;

use crate::read::source::error_in;
use crate::read::spelling::number;
use hedgerow_core::store::bounded::check_room;
use hedgerow_core::store::{Error, MAX_ITEMS};
use hedgerow_core::words::count;

/// A value as it is written, which is a slice of the file.
#[derive(Clone, Copy)]
pub struct Value<'a>(pub &'a str);

impl<'a> Value<'a> {
    /// A string without its quotes, or any other value as it is written.
    pub fn text(self) -> String {
        let bare = self.0.trim_start_matches('&');
        serde_json::from_str(bare).unwrap_or_else(|_| bare.trim_matches('"').to_owned())
    }

    /// What a call such as `ExtResource("1")` is given, if it is a call of this name.
    pub fn argument_of(self, name: &str) -> Option<Value<'a>> {
        let inside = self.0.strip_prefix(name)?.trim().strip_prefix('(')?;
        Some(Value(inside.strip_suffix(')')?.trim()))
    }

    /// The numbers in a value such as `Vector2i(16, 16)`, or in a list of such values. None for what is no number.
    pub fn numbers(self) -> impl Iterator<Item = Option<f64>> {
        let items = self.0.split([',', ')', '[', ']']);
        let items = items.map(|item| item.rsplit('(').next().unwrap_or_default().trim());
        items.filter(|item| !item.is_empty()).map(number)
    }
}

pub struct Section<'a> {
    file: &'a str,
    /// Such as `sub_resource`.
    pub kind: &'a str,
    /// What its heading says besides.
    attributes: &'a str,
    pub entries: BTreeMap<&'a str, Value<'a>>,
}

impl<'a> Section<'a> {
    pub fn attribute(&self, name: &str) -> Option<Value<'a>> {
        let mut rest = self.attributes;
        loop {
            let (key, after) = rest.split_once('=')?;
            let after = after.trim_start();
            let (value, after) = after.split_at(end_of(after, char::is_whitespace)?);
            if key.trim() == name {
                return Some(Value(value));
            }
            rest = after;
        }
    }

    pub fn has_type(&self, wanted: &str) -> bool {
        self.attribute("type")
            .is_some_and(|own| own.text() == wanted)
    }

    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.entries.get(key).copied()
    }

    pub fn error(&self, value: Value, cause: impl std::fmt::Display) -> Error {
        error_in(self.file, value.0, cause)
    }

    /// A value that is so many numbers.
    pub fn numbers<const N: usize>(&self, value: Value) -> Result<[f64; N], Error> {
        let numbers: Option<Vec<f64>> = value.numbers().take(N + 1).collect();
        numbers
            .and_then(|numbers| numbers.try_into().ok())
            .ok_or_else(|| {
                let expected = count(N, "number");
                self.error(
                    value,
                    format!("expected {expected}, and found {:.40}", value.0),
                )
            })
    }

    /// The lengths that a key has, or those that Godot leaves out.
    pub fn lengths<const N: usize>(&self, key: &str, usual: [u32; N]) -> Result<[u32; N], Error> {
        match self.get(key) {
            Some(value) => Ok(self.numbers(value)?.map(|number| number as u32)),
            None => Ok(usual),
        }
    }
}

/// Where the first letter is that `ends` picks outside of strings and brackets, or else the end. None if one stays open.
fn end_of(text: &str, ends: impl Fn(char) -> bool) -> Option<usize> {
    let (mut depth, mut is_in_string) = (0_usize, false);
    let mut letters = text.char_indices();
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' if is_in_string => drop(letters.next()),
            '"' => is_in_string = !is_in_string,
            _ if is_in_string => {}
            _ if depth == 0 && ends(letter) => return Some(at),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    (depth == 0 && !is_in_string).then_some(text.len())
}

/// Leaves out the entries whose keys `is_wanted` does not pick, so that only the others count against the limit.
pub fn sections(file: &str, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Section<'_>>, Error> {
    let (mut sections, mut item_count) = (Vec::<Section>::new(), 0);
    let mut rest = file.trim_start();
    while !rest.is_empty() {
        if rest.starts_with([';', '#']) {
            rest = rest
                .split_once('\n')
                .map_or("", |(_, after)| after.trim_start());
            continue;
        }
        let fault = |cause: &str| error_in(file, rest, cause);
        check_room(item_count, MAX_ITEMS).map_err(|cause| fault(&cause))?;
        let end = end_of(rest, |letter| letter == '\n' || letter == ';');
        let (line, after) =
            rest.split_at(end.ok_or_else(|| fault("a bracket or a quote here has no partner"))?);
        let heading = line
            .strip_prefix('[')
            .and_then(|line| line.trim_end().strip_suffix(']'));
        match (heading, line.split_once('='), sections.last_mut()) {
            (Some(heading), ..) => {
                let (kind, attributes) = heading
                    .split_once(char::is_whitespace)
                    .unwrap_or((heading, ""));
                sections.push(Section {
                    file,
                    kind,
                    attributes,
                    entries: BTreeMap::new(),
                });
                item_count += 1;
            }
            (None, Some((key, value)), Some(section)) => {
                if is_wanted(key) {
                    section.entries.insert(key.trim(), Value(value.trim()));
                    item_count += 1;
                }
            }
            _ => {
                return Err(fault(
                    "this line is neither a heading nor a key with its value",
                ));
            }
        }
        rest = after.trim_start();
    }
    Ok(sections)
}
