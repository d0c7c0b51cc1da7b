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
}
