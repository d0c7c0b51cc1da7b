//! A view of other tools' JSON that takes no memory for what is not asked for, and knows the line of every value.

use std::fmt::Display;

use memchr::{memchr2, memchr3};
use rustc_hash::FxHashMap;
use serde::de::IgnoredAny;

use super::legend::whole_number;
use super::source::error_in;
use crate::formats::Refusal;
use crate::store::{Error, MAX_NESTING, quoted};

const MAX_FIELDS: usize = 100_000;
const QUICK_TO_CHECK: usize = 16 << 20;

pub fn json_error(error: serde_json::Error) -> Error {
    let cause = error.to_string();
    let cause = match cause
        .rsplit_once(" at line ")
        .map_or(&*cause, |parts| parts.0)
    {
        _ if error.is_eof() => "the JSON ends too early".to_owned(),
        cause if error.is_syntax() => format!("this is not valid JSON: {cause}"),
        cause => cause.to_owned(),
    };
    Error::new(format!("{cause}, in column {}", error.column())).on_line(error.line())
}

/// One value in a file. Where the syntax is wrong it may be nonsense, but reading it is safe.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    file: &'a str,
    pub text: &'a str,
    depth: usize,
}

impl<'a> Json<'a> {
    pub fn parse(file: &'a str) -> Result<Self, Error> {
        serde_json::from_str::<IgnoredAny>(file).map_err(json_error)?;
        Ok(Self::unchecked(file))
    }

    fn unchecked(file: &'a str) -> Self {
        Self {
            file,
            text: file.trim(),
            depth: 0,
        }
    }

    /// Reads a file, and then checks its syntax. That takes a second on the largest files, which one that is past a
    /// limit is spared.
    pub fn read<T>(
        file: &'a str,
        read: impl FnOnce(Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let result = read(Self::unchecked(file));
        let is_past_limit = result
            .as_ref()
            .is_err_and(|refusal| refusal.error.to_string().contains("the limit"));
        if file.len() < QUICK_TO_CHECK || !is_past_limit {
            Self::parse(file)?;
        }
        result
    }

    pub fn error(self, cause: impl Display) -> Error {
        error_in(self.file, self.text, cause)
    }

    fn is_not(self, expected: &str) -> Error {
        let shown = self.text[..self.text.floor_char_boundary(30)]
            .lines()
            .next()
            .unwrap_or_default();
        self.error(format!(
            "expected {expected}, and found {shown}{}",
            if shown == self.text { "" } else { "…" }
        ))
    }

    pub fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    /// What is between its brackets or quotes.
    fn inside(self) -> Option<&'a str> {
        self.text.get(1..self.text.len().checked_sub(1)?)
    }

    /// A list's items, or an object's keys and values by turns.
    fn children(self) -> impl Iterator<Item = Json<'a>> {
        let mut rest = self
            .inside()
            .filter(|_| self.depth <= MAX_NESTING)
            .unwrap_or_default();
        std::iter::from_fn(move || {
            let is_gap = |byte: u8| matches!(byte, b',' | b':' | ..=b' ');
            rest = &rest[rest.bytes().position(|byte| !is_gap(byte))?..];
            let length = match rest.as_bytes() {
                text @ [b'"', ..] => string_length(text)?,
                text @ [b'[', ..] => bracketed_length(text, b'[', b']')?,
                text @ [b'{', ..] => bracketed_length(text, b'{', b'}')?,
                text => text.iter().copied().position(is_gap).unwrap_or(text.len()),
            };
            let text;
            (text, rest) = rest.split_at(length);
            Some(Json {
                text,
                depth: self.depth + 1,
                ..self
            })
        })
    }

    pub fn items(self) -> Result<impl Iterator<Item = Json<'a>>, Error> {
        if self.is_list() {
            Ok(self.children())
        } else {
            Err(self.is_not("a list"))
        }
    }

    pub fn entries(self) -> Result<impl Iterator<Item = (Json<'a>, Json<'a>)>, Error> {
        let mut children = self
            .is_object()
            .then(|| self.children())
            .ok_or_else(|| self.is_not("an object"))?;
        Ok(std::iter::from_fn(move || {
            children.next().zip(children.next())
        }))
    }

    pub fn object(self) -> Result<Object<'a>, Error> {
        let mut fields = FxHashMap::default();
        for (key, value) in self.entries()? {
            if fields
                .insert(key.inside().unwrap_or_default(), value)
                .is_some()
            {
                return Err(key.error(format!("duplicate key {}", key.text)));
            }
            if fields.len() > MAX_FIELDS {
                return Err(key.error("this object has more keys than the limit of 100,000"));
            }
        }
        Ok(Object { json: self, fields })
    }

    /// Also takes `1.0`, `"1"` and `true`.
    pub fn integer(self) -> Result<i64, Error> {
        whole_number(self.text.trim_matches('"')).ok_or_else(|| self.is_not("a whole number"))
    }

    pub fn string(self) -> Result<String, Error> {
        serde_json::from_str(self.text).map_err(|_| self.is_not("a string"))
    }
}

fn string_length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr2(b'"', b'\\', text.get(at..)?)?;
        if text[at] == b'"' {
            return Some(at + 1);
        }
        at += 2;
    }
}

/// A long list of numbers is passed once for each level above it, so this leaps from bracket to bracket.
fn bracketed_length(text: &[u8], open: u8, close: u8) -> Option<usize> {
    let (mut at, mut depth) = (1, 1_usize);
    while depth > 0 {
        at += memchr3(open, close, b'"', &text[at..])?;
        depth = depth + usize::from(text[at] == open) - usize::from(text[at] == close);
        at += if text[at] == b'"' {
            string_length(&text[at..])?
        } else {
            1
        };
    }
    Some(at)
}

pub struct Object<'a> {
    pub json: Json<'a>,
    fields: FxHashMap<&'a str, Json<'a>>,
}

impl<'a> Object<'a> {
    /// A null is as good as left out.
    pub fn get(&self, key: &str) -> Option<Json<'a>> {
        self.fields
            .get(key)
            .copied()
            .filter(|value| value.text != "null")
    }

    pub fn need(&self, key: &str) -> Result<Json<'a>, Error> {
        self.get(key).ok_or_else(|| {
            self.json
                .error(format!("this object has no {}", quoted(key)))
        })
    }

    pub fn integer(&self, key: &str) -> Result<i64, Error> {
        self.need(key)?.integer()
    }

    /// Empty if it is left out.
    pub fn string(&self, key: &str) -> Result<String, Error> {
        self.get(key).map_or(Ok(String::new()), Json::string)
    }

    /// The objects of a list, which may be left out.
    pub fn objects(
        &self,
        key: &str,
    ) -> Result<impl Iterator<Item = Result<Object<'a>, Error>> + use<'a>, Error> {
        Ok(self
            .get(key)
            .map(Json::items)
            .transpose()?
            .into_iter()
            .flatten()
            .map(Json::object))
    }
}
