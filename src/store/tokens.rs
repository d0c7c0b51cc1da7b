//! The words, strings and punctuation of RON or JSON, without its blanks and comments.

use super::MAX_NESTING;

pub struct Token {
    pub start: usize,
    pub end: usize,
    pub first: u8,
    /// How many brackets enclose it. A bracket does not enclose itself.
    pub depth: usize,
    pub starts_item: bool,
}

impl Token {
    pub fn text<'a>(&self, whole: &'a str) -> &'a str {
        whole.get(self.start..self.end).unwrap_or_default()
    }
}

pub struct Tokens<'a> {
    bytes: &'a [u8],
    at: usize,
    depth: usize,
    between_items: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self {
            bytes: text.as_bytes(),
            at,
            depth: 0,
            between_items: false,
        }
    }

    /// Passes whole numbers, commas and blanks. Many bytes are judged at a time, which the compiler does in one step.
    pub fn pass_numbers(&mut self) {
        let fits =
            |byte: u8| byte.is_ascii_digit() | (byte == b',') | (byte == b'-') | (byte <= b' ');
        let blocks = self
            .bytes
            .get(self.at..)
            .unwrap_or_default()
            .as_chunks::<32>()
            .0;
        self.at += 32
            * blocks
                .iter()
                .take_while(|block| block.iter().fold(true, |all, &byte| all & fits(byte)))
                .count();
        self.pass(fits);
    }

    fn pass(&mut self, skip: impl Fn(u8) -> bool) {
        let rest = self.bytes.get(self.at..).unwrap_or_default();
        self.at += rest
            .iter()
            .position(|&byte| !skip(byte))
            .unwrap_or(rest.len());
    }

    /// Returns the first byte of the next token.
    #[inline]
    fn skip_blanks_and_comments(&mut self) -> Option<u8> {
        loop {
            match *self.bytes.get(self.at)? {
                ..=b' ' => self.at += 1,
                b'/' if self.bytes.get(self.at + 1) == Some(&b'/') => {
                    self.pass(|byte| byte != b'\n')
                }
                b'/' if self.bytes.get(self.at + 1) == Some(&b'*') => self.skip_block_comment(),
                first => return Some(first),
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
            self.pass(|byte| byte != b'"' && byte != b'\\');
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
        self.pass(|byte| byte == b'#');
        let hashes = self.at - start;
        if self.bytes.get(self.at) != Some(&b'"') {
            return false;
        }
        self.at += 1;
        while self.at < self.bytes.len() {
            self.pass(|byte| byte != b'"');
            self.at = (self.at + 1).min(self.bytes.len());
            let after_quote = self.at;
            self.pass(|byte| byte == b'#');
            if self.at - after_quote >= hashes {
                break;
            }
        }
        true
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        let (first, start) = (self.skip_blanks_and_comments()?, self.at);
        let mut token = Token {
            start,
            end: start,
            first,
            depth: self.depth,
            starts_item: self.between_items,
        };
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
            _ => self
                .pass(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | 0x80..)),
        }
        // The innermost bracket of too many has nothing in it to report the depth.
        if self.depth > MAX_NESTING {
            token.depth = self.depth;
        }
        token.end = self.at;
        Some(token)
    }
}
