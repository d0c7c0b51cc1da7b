//! Tells the titles, legends and blank lines around a text map from its rows.

use crate::read::rows::Row;
use hedgerow_core::store::Error;

/// The rows of the maps, and the captions above and below each. `chosen` is what `--walls` names.
pub fn separate<'a>(
    rows: &[Row<'a>],
    chosen: Option<&[char]>,
) -> Result<(Vec<Row<'a>>, Vec<Row<'a>>), Error> {
    let judge = Judge {
        walls: chosen.unwrap_or(&['#', '%']),
        is_chosen: chosen.is_some(),
    };
    let drawn = || {
        rows.iter()
            .filter(|row| row.text.contains(judge.walls) && !judge.is_words(row))
    };
    // A line of spaces is a row only if it is a whole one, in a map that has spaces for floor.
    let has_spaces = drawn().any(|row| row.text.trim().contains(' '));
    let full_width = drawn().map(width).max().filter(|_| has_spaces);
    let rows: Vec<Row> = rows
        .iter()
        .copied()
        .filter(|row| !row.is_blank() || Some(width(row)) == full_width)
        .collect();
    let mut maps = Vec::new();
    let mut captions = Vec::new();
    for block in rows.chunk_by(Row::is_above) {
        let body = block
            .iter()
            .find(|row| !judge.is_words(row) && !judge.has_phrase(row) && !is_rule(row))
            .map(width);
        let above = judge.leading(block.iter(), body)?;
        let below = judge.leading(block[above..].iter().rev(), body)?;
        maps.extend(&block[above..block.len() - below]);
        captions.extend(block[..above].iter().chain(&block[block.len() - below..]));
    }
    Ok(if maps.is_empty() {
        (rows, Vec::new())
    } else {
        (maps, captions)
    })
}

fn width(row: &Row) -> usize {
    row.text.chars().count()
}

/// A line such as underlines a title.
fn is_rule(row: &Row) -> bool {
    ['-', '=', '*', '~']
        .into_iter()
        .any(|stroke| row.text.trim_matches(stroke).is_empty())
}

struct Judge<'a> {
    walls: &'a [char],
    is_chosen: bool,
}

impl Judge<'_> {
    /// Whether a text holds three letters in a row, not all alike.
    fn has_word(&self, text: &str) -> bool {
        let mut runs =
            text.split(|letter: char| !letter.is_alphabetic() || self.walls.contains(&letter));
        runs.any(|run| {
            run.chars().nth(2).is_some() && run.chars().any(|letter| !run.starts_with(letter))
        })
    }

    /// Whether a word stands among spaces, as it does in a title even if that holds a wall's character.
    fn has_phrase(&self, row: &Row) -> bool {
        row.text.trim().contains(' ') && self.has_word(row.text)
    }

    fn is_words(&self, row: &Row) -> bool {
        let text = row.text.trim();
        let is_comment = text.starts_with("# ") || text.starts_with("## ");
        if is_comment && !text.ends_with(self.walls) {
            return self.has_word(text);
        }
        let is_label = || {
            text.chars()
                .all(|letter| letter.is_alphanumeric() || " ,;:/×".contains(letter))
                && (text.contains(char::is_numeric) || !text.is_ascii())
                && (text.len() == 1 && text == row.text
                    || text.chars().any(|letter| !text.starts_with(letter)))
        };
        row.is_fence() || !text.contains(self.walls) && (self.has_word(text) || is_label())
    }

    /// How many of the rows at one end of a block are captions. `body` is the width of the block's map.
    fn leading<'r>(
        &self,
        rows: impl Iterator<Item = &'r Row<'r>>,
        body: Option<usize>,
    ) -> Result<usize, Error> {
        let mut captions = 0;
        for row in rows {
            let is_as_wide = Some(width(row)) == body;
            let is_long_rule = is_rule(row) && body.is_some_and(|body| width(row) > body);
            let is_in_doubt = match (self.is_words(row), is_as_wide) {
                (true, false) => false,
                (true, true) if !self.is_chosen => true,
                (false, false) if captions > 0 && is_rule(row) => false,
                (false, false) if !self.is_chosen && (self.has_phrase(row) || is_long_rule) => true,
                _ => break,
            };
            if is_in_doubt {
                return Err(row.error(
                    "this line may be a title or a row of the map; delete a title, or pass --walls to keep a row",
                ));
            }
            captions += 1;
        }
        Ok(captions)
    }
}
