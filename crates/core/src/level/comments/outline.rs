//! Where the fields, list items and comments of a level's text are. `ron` drops comments and tells no places.
//!
//! The text is taken to be valid RON. Any other gives a useless outline, but does no harm.

use std::ops::Range;

/// Comments that follow each other. An empty one is a blank line.
pub type Block = Vec<String>;

#[derive(Default)]
pub struct Outline<'a> {
    pub has_comments: bool,
    pub above_level: Block,
    pub fields: Vec<Field<'a>>,
    pub other_comment_lines: Vec<usize>,
}

pub struct Field<'a> {
    pub name: &'a str,
    pub start: usize,
    end: usize,
    pub above: Block,
    /// Empty unless the value is a list.
    pub items: Vec<Range<usize>>,
    pub above_items: Vec<(usize, Block)>,
}

/// The comments since the last token, which wait to learn what they stand above.
#[derive(Default)]
struct Waiting {
    block: Block,
    lines: Vec<usize>,
}

impl Waiting {
    fn take(&mut self) -> Block {
        std::mem::take(self).block
    }
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut outline = Outline::default();
        let mut waiting = Waiting::default();
        let mut brackets = String::new();
        let mut previous = "";
        let mut line = 1;
        let mut line_has_code = false;
        let mut has_begun = false;
        for token in Tokens::new(text) {
            line += token.line_ends_before;
            line_has_code &= token.line_ends_before == 0;
            if token.line_ends_before > 1 && !waiting.block.is_empty() {
                waiting.block.push(String::new());
            }
            if token.is_comment() {
                outline.has_comments = true;
                if line_has_code {
                    outline.other_comment_lines.push(line);
                } else {
                    waiting.block.push(token.text.trim_end().to_owned());
                    waiting.lines.push(line);
                }
            } else {
                line_has_code = true;
                if !has_begun {
                    outline.above_level.extend(waiting.take());
                }
                if matches!(token.text, ")" | "]" | "}") {
                    brackets.pop();
                }
                if brackets.starts_with('(') {
                    outline.note(&token, &brackets, previous, &mut waiting);
                }
                if matches!(token.text, "(" | "[" | "{") {
                    brackets.push_str(token.text);
                }
                has_begun |= brackets == "(";
                outline.other_comment_lines.append(&mut waiting.lines);
                waiting.block.clear();
                previous = token.text;
            }
            line += token.text.matches('\n').count();
        }
        outline.other_comment_lines.append(&mut waiting.lines);
        outline.other_comment_lines.sort_unstable();
        outline.other_comment_lines.dedup();
        outline
    }

    /// Notes a token that is inside the level, and inside these `brackets` in all.
    fn note(&mut self, token: &Token<'a>, brackets: &str, previous: &str, waiting: &mut Waiting) {
        let end = token.start + token.text.len();
        let begins = matches!(previous, "(" | "[" | ",") && !matches!(token.text, ")" | "]" | ",");
        if brackets == "(" && begins {
            self.fields.push(Field {
                name: token.text,
                start: token.start,
                end,
                above: waiting.take(),
                items: Vec::new(),
                above_items: Vec::new(),
            });
        }
        let Some(field) = self.fields.last_mut() else {
            return;
        };
        field.end = end;
        if brackets == "([" && begins {
            if !waiting.block.is_empty() {
                field.above_items.push((field.items.len(), waiting.take()));
            }
            field.items.push(token.start..end);
        } else if brackets.starts_with("([")
            && let Some(item) = field.items.last_mut()
        {
            item.end = end;
        }
    }

    pub fn field(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The `y` of `offset: (x, y)`.
    pub fn row_offset(&self, text: &str) -> i64 {
        let Some(field) = self.field("offset") else {
            return 0;
        };
        let tokens = Tokens::new(&text[field.start..field.end]);
        let numbers = tokens.filter_map(|token| token.text.parse::<i32>().ok());
        numbers.last().unwrap_or(0).into()
    }
}

/// A comment, a string, a word, a number, or one mark of punctuation.
pub struct Token<'a> {
    pub text: &'a str,
    start: usize,
    line_ends_before: usize,
}

impl Token<'_> {
    pub fn is_comment(&self) -> bool {
        self.text.starts_with("//") || self.text.starts_with("/*")
    }
}

pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let is_blank = |letter: char| letter.is_whitespace() || letter == '\u{feff}';
        let rest = self.text[self.at..].trim_start_matches(is_blank);
        let start = self.text.len() - rest.len();
        let blanks = self.text[self.at..start].bytes();
        let line_ends_before = blanks.filter(|&byte| byte == b'\n').count();
        let length = token_length(rest)?;
        self.at = start + length;
        Some(Token {
            text: &rest[..length],
            start,
            line_ends_before,
        })
    }
}

/// A token that is never closed runs to the end.
fn token_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    let is_in_word = |letter: char| letter.is_alphanumeric() || "_.+-".contains(letter);
    let length = match text.as_bytes() {
        [b'/', b'/', ..] => text.find('\n'),
        [b'/', b'*', ..] => block_comment_length(text.as_bytes()),
        [b'"', ..] => string_length(text.as_bytes()),
        [b'r', ..] if text[1..].trim_start_matches('#').starts_with('"') => raw_string_length(text),
        _ if is_in_word(first) => text.find(|letter| !is_in_word(letter)),
        _ => Some(first.len_utf8()),
    };
    Some(length.unwrap_or(text.len()))
}

fn block_comment_length(text: &[u8]) -> Option<usize> {
    let mut open = 1;
    let mut at = 2;
    while open > 0 {
        match text.get(at..at + 2)? {
            b"/*" => open += 1,
            b"*/" => open -= 1,
            _ => at -= 1,
        }
        at += 2;
    }
    Some(at)
}

fn string_length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        match text.get(at)? {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

/// Of `r#"…"#`, with any number of hashes.
fn raw_string_length(text: &str) -> Option<usize> {
    let (opening, content) = text.split_once('"')?;
    let closing = format!("\"{}", &opening[1..]);
    Some(opening.len() + 1 + content.find(&closing)? + closing.len())
}
