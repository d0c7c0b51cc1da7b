//! The comments of a level's file, kept beside the [`Level`] and put back when it is saved.
//!
//! A comment on lines of its own belongs to what follows it: the level, one of its fields, or an item of a field's
//! list. Any other comment has no place in the canonical text, and is only reported. A `Level` knows nothing of this,
//! so an item is found again by what it holds ([`matching`]), and a comment goes when its item does. Only text is
//! looked at ([`outline`]), so a new field or list needs nothing here.

mod matching;
mod outline;

use std::sync::Arc;

use super::Level;
use matching::ItemDigest;
use outline::{Block, Field, Outline};

/// The fields whose items are the rows of the map. They are all alike, and are known by their place.
const ROW_FIELDS: [&str; 1] = ["paint"];

/// Cheap to copy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comments(Arc<Found>);

#[derive(Debug, Default, PartialEq)]
struct Found {
    above_level: Block,
    /// All fields in the file's order, with or without comments.
    fields: Vec<FieldComments>,
    /// The `y` of the level's offset, which follows the rows when the map is resized.
    row_offset: i64,
    lines_not_kept: Vec<usize>,
}

#[derive(Debug, PartialEq)]
struct FieldComments {
    name: String,
    above: Block,
    above_items: Vec<(usize, Block)>,
    /// Every item of the field has its digest here, if any of them has a comment.
    fingerprints: Vec<ItemDigest>,
}

impl Comments {
    /// The comments in the text of a level file.
    pub fn of(text: &str) -> Comments {
        if !text.contains("//") && !text.contains("/*") {
            return Comments::default();
        }
        let outline = Outline::of(text);
        if !outline.has_comments {
            return Comments::default();
        }
        let row_offset = outline.row_offset(text);
        let fields = outline.fields.into_iter();
        Comments(Arc::new(Found {
            above_level: outline.above_level,
            fields: fields.map(|field| FieldComments::of(field, text)).collect(),
            row_offset,
            lines_not_kept: outline.other_comment_lines,
        }))
    }

    /// The lines, counted from 1, on which a comment begins that [`Comments::write`] leaves out.
    pub fn lines_not_kept(&self) -> &[usize] {
        &self.0.lines_not_kept
    }

    /// The level's canonical text with the comments in their places.
    pub fn write(&self, level: &Level) -> String {
        let text = level.to_text();
        let mut places = vec![(0, &self.0.above_level)];
        if self.0.fields.iter().any(FieldComments::has_any) {
            places.extend(self.0.places_in(&text));
        }
        places.retain(|(_, block)| !block.is_empty());
        if places.is_empty() {
            return text;
        }
        places.sort_by_key(|&(offset, _)| offset);
        with_blocks(&text, &places)
    }
}

impl FieldComments {
    fn of(field: Field, text: &str) -> Self {
        let is_matched = !field.above_items.is_empty() && !ROW_FIELDS.contains(&field.name);
        Self {
            fingerprints: if is_matched {
                fingerprints(&field, text)
            } else {
                Vec::new()
            },
            name: field.name.to_owned(),
            above: field.above,
            above_items: field.above_items,
        }
    }

    fn has_any(&self) -> bool {
        !self.above.is_empty() || !self.above_items.is_empty()
    }
}

fn fingerprints(field: &Field, text: &str) -> Vec<ItemDigest> {
    let items = field.items.iter();
    items
        .map(|item| ItemDigest::of(&text[item.clone()]))
        .collect()
}

impl Found {
    /// Each block of a field or an item, with the offset in a canonical text of what it belongs above.
    fn places_in(&self, text: &str) -> Vec<(usize, &Block)> {
        let outline = Outline::of(text);
        let mut places = Vec::new();
        for (index, old) in self.fields.iter().enumerate() {
            // A field is not written while it has its default, and its comment then stays above the next that is.
            let mut from_here = self.fields[index..].iter();
            let home = from_here.find_map(|field| outline.field(&field.name));
            if let Some(home) = home.or(outline.fields.last()) {
                places.push((home.start, &old.above));
            }

            let Some(new) = outline.field(&old.name) else {
                continue;
            };
            if old.above_items.is_empty() || new.items.is_empty() {
                continue;
            }
            if ROW_FIELDS.contains(&new.name) {
                let shift = self.row_offset - outline.row_offset(text);
                for (row, block) in &old.above_items {
                    let row = (*row as i64 + shift).clamp(0, new.items.len() as i64 - 1);
                    places.push((new.items[row as usize].start, block));
                }
            } else {
                let successors = matching::successors(&old.fingerprints, &fingerprints(new, text));
                for (item, block) in &old.above_items {
                    if let Some(successor) = successors[*item] {
                        places.push((new.items[successor].start, block));
                    }
                }
            }
        }
        places
    }
}

/// Puts each block above the line that holds its offset, indented as that line is. The offsets rise.
fn with_blocks(text: &str, places: &[(usize, &Block)]) -> String {
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for &(offset, block) in places {
        let line_start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
        let line = &text[line_start..];
        let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
        result.push_str(&text[copied..line_start]);
        copied = line_start;
        for comment in block {
            if !comment.is_empty() {
                result.push_str(indent);
                result.push_str(comment);
            }
            result.push('\n');
        }
    }
    result.push_str(&text[copied..]);
    result
}

#[cfg(test)]
mod tests;
