//! A quick look over RON or JSON that takes no memory for its content.
//!
//! It lets limits be applied before parsing, and finds the line of an item that proves wrong after it.

use super::Error;

pub const MAX_NESTING: usize = 64;
const MAX_FIELDS: usize = 1000;

pub fn too_deep() -> Error {
    Error::new(format!("nesting goes deeper than the limit of {MAX_NESTING} levels"))
}

/// The fields of the outermost structure.
pub struct Outline<'a> {
    text: &'a str,
    fields: Vec<Field<'a>>,
}

struct Field<'a> {
    name: &'a str,
    value: usize,
    items: usize,
}

impl<'a> Outline<'a> {
    /// Fails only on deep nesting: syntax is for the parser to judge.
    pub fn of(text: &'a str) -> Result<Self, Error> {
        let mut fields: Vec<Field> = Vec::new();
        let (mut word, mut named) = ("", false);
        for token in Tokens::new(text, 0) {
            match (token.depth, token.first) {
                (depth, _) if depth > MAX_NESTING => return Err(too_deep().at_offset(text, token.start)),
                (1, b':') => named = fields.len() < MAX_FIELDS,
                (1, _) if std::mem::take(&mut named) => fields.push(Field { name: word, value: token.start, items: 0 }),
                (1, _) => word = text.get(token.start..token.end).unwrap_or_default().trim_matches('"'),
                (2, _) if token.starts_item => fields.last_mut().into_iter().for_each(|field| field.items += 1),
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
        let token = Tokens::new(self.text, self.field(name)?.value).next()?;
        self.text.get(token.start..token.end)
    }

    /// The text of a field's value, if that is in brackets.
    pub fn bracketed(&self, name: &str) -> Option<&'a str> {
        let start = self.field(name)?.value;
        self.text.get(start..Tokens::new(self.text, start).skip(1).find(|token| token.depth == 0)?.end)
    }

    /// How many items a field's list has.
    pub fn items(&self, name: &str) -> usize {
        self.fields.iter().filter(|field| field.name == name).map(|field| field.items).max().unwrap_or(0)
    }

    /// Puts an error on the line of a field, or of one of its items.
    pub fn locate(&self, error: Error, name: &str, item: Option<usize>) -> Error {
        let Some(field) = self.field(name) else { return error };
        let mut items = Tokens::new(self.text, field.value).filter(|token| token.depth == 1 && token.starts_item);
        let item = item.filter(|&item| item < field.items).and_then(|item| items.nth(item));
        error.at_offset(self.text, item.map_or(field.value, |token| token.start))
    }
}

/// The text with `1.0` as `1` wherever it is a number, if it is anywhere. All else stays in its line and column.
pub fn without_zero_fractions(text: &str) -> Option<String> {
    let mut changed = None;
    for token in Tokens::new(text, 0).filter(|token| matches!(token.first, b'0'..=b'9' | b'-')) {
        let fraction = text.get(token.start..token.end).and_then(|number| number.split_once('.'));
        if let Some((whole, zeros)) = fraction.filter(|parts| parts.1.bytes().all(|digit| digit == b'0')) {
            let bytes = changed.get_or_insert_with(|| text.as_bytes().to_vec());
            bytes[token.start + whole.len()..][..=zeros.len()].fill(b' ');
        }
    }
    String::from_utf8(changed?).ok()
}

struct Token {
    start: usize,
    end: usize,
    first: u8,
    /// How many brackets enclose it. A bracket does not enclose itself.
    depth: usize,
    starts_item: bool,
}

struct Tokens<'a> {
    bytes: &'a [u8],
    at: usize,
    depth: usize,
    between_items: bool,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a str, at: usize) -> Self {
        Self { bytes: text.as_bytes(), at, depth: 0, between_items: false }
    }

    fn skip_while(&mut self, skip: impl Fn(u8) -> bool) {
        let rest = self.bytes.get(self.at..).unwrap_or_default();
        self.at += rest.iter().position(|&byte| !skip(byte)).unwrap_or(rest.len());
    }

    fn skip_blanks_and_comments(&mut self) {
        loop {
            self.skip_while(|byte| byte <= b' ');
            match self.bytes.get(self.at..self.at + 2) {
                Some(b"//") => self.skip_while(|byte| byte != b'\n'),
                Some(b"/*") => self.skip_block_comment(),
                _ => return,
            }
        }
    }

    fn skip_block_comment(&mut self) {
        let mut open = 0_usize;
        while self.at < self.bytes.len() {
            (open, self.at) = match self.bytes.get(self.at..self.at + 2) {
                Some(b"/*") => (open + 1, self.at + 2),
                Some(b"*/") => (open - 1, self.at + 2),
                _ => (open, self.at + 1),
            };
            if open == 0 {
                return;
            }
        }
    }

    fn skip_string(&mut self) {
        loop {
            self.skip_while(|byte| byte != b'"' && byte != b'\\');
            let escaped = self.bytes.get(self.at) == Some(&b'\\');
            self.at = (self.at + 1 + usize::from(escaped)).min(self.bytes.len());
            if !escaped {
                return;
            }
        }
    }

    /// Skips what follows the `r` of `r#"…"#`, if that is what it is.
    fn skip_raw_string(&mut self) -> bool {
        let start = self.at;
        self.skip_while(|byte| byte == b'#');
        let hashes = self.at - start;
        if self.bytes.get(self.at) != Some(&b'"') {
            return false;
        }
        self.at += 1;
        while self.at < self.bytes.len() {
            self.skip_while(|byte| byte != b'"');
            self.at = (self.at + 1).min(self.bytes.len());
            let after_quote = self.at;
            self.skip_while(|byte| byte == b'#');
            if self.at - after_quote >= hashes {
                break;
            }
        }
        true
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        self.skip_blanks_and_comments();
        let (start, first) = (self.at, *self.bytes.get(self.at)?);
        let mut token = Token { start, end: start, first, depth: self.depth, starts_item: self.between_items };
        self.at += 1;
        self.between_items = matches!(first, b'(' | b'[' | b'{' | b',');
        match first {
            b'(' | b'[' | b'{' => self.depth += 1,
            b')' | b']' | b'}' => {
                self.depth = self.depth.saturating_sub(1);
                (token.depth, token.starts_item) = (self.depth, false);
            }
            b',' | b':' => {}
            b'"' => self.skip_string(),
            b'r' if self.skip_raw_string() => {}
            _ => self.skip_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | 0x80..)),
        }
        // The innermost bracket of too many has nothing in it to report the depth.
        if self.depth > MAX_NESTING {
            token.depth = self.depth;
        }
        token.end = self.at;
        Some(token)
    }
}
