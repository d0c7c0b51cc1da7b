//! A quick look over RON or JSON that takes no memory for its content.
//!
//! It lets limits be applied before parsing, and finds the line of an item that proves wrong after it.

use super::tokens::Tokens;
use super::{Error, MAX_ITEMS, MAX_NESTING, too_deep};

const MAX_FIELDS: usize = 1000;

/// The fields of the outermost structure.
pub struct Outline<'a> {
    pub text: &'a str,
    fields: Vec<Field<'a>>,
}

struct Field<'a> {
    name: &'a str,
    value: usize,
    items: usize,
}

impl<'a> Outline<'a> {
    /// Fails only on deep nesting and long lists: syntax is for the parser to judge.
    pub fn of(text: &'a str) -> Result<Self, Error> {
        let (mut tokens, mut fields) = (Tokens::new(text, 0), Vec::<Field>::new());
        let (mut word, mut named) = ("", false);
        while let Some(token) = tokens.next() {
            match (token.depth, token.first) {
                (depth, _) if depth > MAX_NESTING => {
                    return Err(too_deep().at_offset(text, token.start));
                }
                (1, b':') => named = fields.len() < MAX_FIELDS,
                (1, _) if std::mem::take(&mut named) => fields.push(Field {
                    name: word,
                    value: token.start,
                    items: 0,
                }),
                (1, _) => word = token.text(text).trim_matches('"'),
                (2, _) if token.starts_item => {
                    let Some(field) = fields.last_mut() else {
                        continue;
                    };
                    field.items += 1;
                    if field.items > MAX_ITEMS {
                        let cause = format!(
                            "`{}` has more items than the limit of 1,000,000",
                            field.name
                        );
                        return Err(Error::new(cause).at_offset(text, field.value));
                    }
                }
                // The bulk of a large file is rows of numbers, in which there is nothing to note.
                (3.., b',') => tokens.pass_numbers(),
                _ => {}
            }
        }
        Ok(Self { text, fields })
    }

    fn field(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.field(name).is_some()
    }

    /// The first word of a field's value.
    pub fn word(&self, name: &str) -> Option<&'a str> {
        Some(
            Tokens::new(self.text, self.field(name)?.value)
                .next()?
                .text(self.text),
        )
    }

    /// How many items a field's list has.
    pub fn items(&self, name: &str) -> usize {
        self.fields
            .iter()
            .filter(|field| field.name == name)
            .map(|field| field.items)
            .max()
            .unwrap_or(0)
    }

    /// Puts an error on the line of a field, or of one of its items.
    pub fn locate(&self, error: Error, name: &str, item: Option<usize>) -> Error {
        let Some(field) = self.field(name) else {
            return error;
        };
        let mut items = Tokens::new(self.text, field.value)
            .filter(|token| token.depth == 1 && token.starts_item);
        let item = item
            .filter(|&item| item < field.items)
            .and_then(|item| items.nth(item));
        error.at_offset(self.text, item.map_or(field.value, |token| token.start))
    }
}

/// The text with `1.0` as `1` wherever it is a number, if it is anywhere. All else stays in its line and column.
pub fn without_zero_fractions(text: &str) -> Option<String> {
    let mut changed = None;
    for token in Tokens::new(text, 0).filter(|token| matches!(token.first, b'0'..=b'9' | b'-')) {
        let fraction = token.text(text).split_once('.');
        if let Some((whole, zeros)) =
            fraction.filter(|parts| parts.1.bytes().all(|digit| digit == b'0'))
        {
            let bytes = changed.get_or_insert_with(|| text.as_bytes().to_vec());
            bytes[token.start + whole.len()..][..=zeros.len()].fill(b' ');
        }
    }
    String::from_utf8(changed?).ok()
}

pub fn check_format(outline: &Outline, newest: u64) -> Result<(), Error> {
    let Some(format) = outline.word("format").and_then(|word| word.parse().ok()) else {
        return Ok(());
    };
    super::notation::check_version(format, newest as u32)
        .map_err(|cause| outline.locate(Error::new(cause), "format", None))
}
