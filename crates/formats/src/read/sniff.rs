//! Tells RON, JSON and XML from lines of cells. Any text is some text map, so a damaged file must be known here.

use super::ImportSource;
use hedgerow_core::store::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Ron,
    Json,
    Xml,
}

/// How much of either end of a file is searched for the remains of a notation.
const SAMPLE_BYTES: usize = 4096;

/// How Godot's scenes and resources begin.
const GODOT: &str = "[gd_";
/// How a map in Lua begins, whether we or Tiled wrote it.
const LUA: &str = "return {";

pub fn notation(source: ImportSource) -> Result<Option<Syntax>, Error> {
    let text = source.text.trim_start();
    if text.is_empty() {
        return Err(Error::new("the file is empty"));
    }
    if text.starts_with(GODOT) {
        let cause = "this is a file of Godot's, which cannot be imported; the json export can, and `hedgerow theme new --from` takes its terrains";
        return Err(Error::new(cause));
    }
    if text.starts_with(LUA) {
        let cause = "this is a file of Lua, which cannot be imported; the same map as tmx can";
        return Err(Error::new(cause));
    }
    if let Some(notation) = by_beginning(text) {
        return Ok(Some(notation));
    }
    let head = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(SAMPLE_BYTES))..];
    match head
        .lines()
        .chain(tail.lines())
        .find_map(|line| Some((by_remains(line.trim())?, line)))
    {
        Some((Syntax::Ron, _)) => Ok(Some(Syntax::Ron)),
        Some((notation, line)) => {
            let name = if notation == Syntax::Json {
                "JSON"
            } else {
                "XML"
            };
            let cause = format!(
                "this line is {name}, but the file does not begin as {name}; delete any title or comment above the \
                 data, or restore its beginning"
            );
            Err(source.error_at(line, cause))
        }
        None if is_cells(head) => Ok(None),
        None => Ok(match source.extension().as_str() {
            "ron" => Some(Syntax::Ron),
            "json" | "tmj" | "ldtk" | "ldtkl" => Some(Syntax::Json),
            "tmx" | "xml" => Some(Syntax::Xml),
            _ => None,
        }),
    }
}

/// Whether the beginning of a file is that of a level, and not of another of our RON files.
pub fn begins_as_level(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let is_ron = match by_beginning(text) {
        Some(notation) => notation == Syntax::Ron,
        // A level that has lost its beginning is known by its other lines.
        None => {
            !text.starts_with(GODOT)
                && !text.starts_with(LUA)
                && text
                    .lines()
                    .any(|line| by_remains(line.trim()) == Some(Syntax::Ron))
        }
    };
    if !is_ron {
        return false;
    }
    let survey = hedgerow_core::store::Notation::Ron.survey(text);
    let is_other_kind = ["cells", "room_of", "sprites"]
        .iter()
        .any(|field| survey.has(field));
    // The fields that follow a mistake are not surveyed.
    let is_damaged_level =
        survey.fault.is_some() && text.contains("format") && text.contains("size");
    !is_other_kind && (survey.has("format") || survey.has("paint") || is_damaged_level)
}

fn is_word_letter(letter: char) -> bool {
    letter.is_ascii_alphabetic() || letter == '_'
}

/// Whether a text begins with `name:`.
fn begins_with_field(text: &str) -> bool {
    text.starts_with(is_word_letter)
        && text
            .trim_start_matches(is_word_letter)
            .trim_start()
            .starts_with(':')
}

fn after_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = if text.starts_with("/*") { "*/" } else { "\n" };
        if !["//", "/*", "#![enable"]
            .iter()
            .any(|opening| text.starts_with(opening))
        {
            return text;
        }
        text = text.split_once(end).map_or("", |(_, rest)| rest);
    }
}

fn by_beginning(text: &str) -> Option<Syntax> {
    if begins_as_ron(text) {
        Some(Syntax::Ron)
    } else if begins_as_json(text) {
        Some(Syntax::Json)
    } else if begins_as_xml(text) {
        Some(Syntax::Xml)
    } else {
        None
    }
}

fn begins_as_ron(text: &str) -> bool {
    let after_name = after_comments(text).trim_start_matches(is_word_letter);
    let Some(inside) = after_name.trim_start().strip_prefix('(') else {
        return false;
    };
    let fields = after_comments(inside);
    fields.is_empty() || begins_with_field(fields)
}

fn begins_as_json(text: &str) -> bool {
    let inside = |bracket: char| text.strip_prefix(bracket).map(str::trim_start);
    if let Some(items) = inside('[') {
        ["", "]"].contains(&items.trim_end())
            || items.starts_with(['[', '{', '"', '-'])
            || items.starts_with(|letter: char| letter.is_ascii_digit())
    } else {
        inside('{').is_some_and(|fields| !fields.starts_with(['#', '.']))
    }
}

fn begins_as_xml(text: &str) -> bool {
    text.strip_prefix('<')
        .is_some_and(|tag| tag.starts_with(['?', '!']) || tag.starts_with(is_word_letter))
}

/// The notation of a line that no map would hold.
fn by_remains(line: &str) -> Option<Syntax> {
    const LEVEL_MARKS: [&str; 7] = [
        "format:1,",
        "size:(",
        "paint:[",
        "rooms:[",
        "markers:[",
        "Level(format",
        "shape:Cave(",
    ];
    const XML_MARKS: [&str; 5] = ["<?xml", "<map ", "<layer ", "</data>", "</map>"];
    let squeezed = line.replace(' ', "");
    let ends_a_matrix = line.ends_with("]]") && line.contains("],");
    if LEVEL_MARKS.iter().any(|mark| squeezed.contains(mark)) || line == "Level(" {
        Some(Syntax::Ron)
    } else if XML_MARKS.iter().any(|mark| line.contains(mark)) {
        Some(Syntax::Xml)
    } else if has_json_key(line) || has_row_of_numbers(&squeezed) || ends_a_matrix {
        Some(Syntax::Json)
    } else {
        None
    }
}

/// Whether a quote and a colon follow a word of three letters or more.
fn has_json_key(line: &str) -> bool {
    line.match_indices("\":").any(|(at, _)| {
        let backwards = line[..at].chars().rev();
        let word = backwards.take_while(|&letter| is_word_letter(letter));
        word.count() > 2
    })
}

/// Whether a list of numbers opens a line without spaces, or opens another list in it.
fn has_row_of_numbers(squeezed: &str) -> bool {
    let is_number = |value: &str| super::spelling::number(value.trim_matches('"')).is_some();
    squeezed.match_indices('[').any(|(at, _)| {
        let inside = squeezed[at + 1..].split(']').next().unwrap_or_default();
        (at == 0 || squeezed[..at].ends_with('[')) && inside.split(',').all(is_number)
    })
}

/// Whether the beginning of a file is so plainly rows of cells that its extension does not count.
fn is_cells(head: &str) -> bool {
    let is_cell = |letter: char| {
        letter.is_ascii_digit() || letter.is_whitespace() || "#.=%@$*+-,;FGPSo".contains(letter)
    };
    head.starts_with("type ") || head.trim_end().contains('\n') && head.chars().all(is_cell)
}
