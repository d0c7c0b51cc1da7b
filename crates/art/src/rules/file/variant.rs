//! A variant as text: `40`, `3* 41h` with a weight, or `12 13@16,0` for a stamp with each tile's place in pixels.

use crate::rules::rule::Variant;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Text, Tile};
use hedgerow_core::store::quoted;

fn weight_and_words(text: &str) -> (&str, &str) {
    text.split_once('*').unwrap_or(("1", text))
}

pub fn tile_count(text: &str) -> usize {
    let (_, words) = weight_and_words(text);
    words.split_whitespace().count()
}

pub fn read(text: &str, usual_set: &Text) -> Result<Variant, String> {
    let (weight, words) = weight_and_words(text);
    let Ok(weight) = weight.trim().parse() else {
        return Err(format!(
            "in {}, the weight before the * is not a whole number",
            quoted(text)
        ));
    };
    let mut tiles = Vec::new();
    for word in words.split_whitespace() {
        let (tile, place) = word.split_once('@').unwrap_or((word, "0,0"));
        let at = place
            .split_once(',')
            .and_then(|(x, y)| Some(Cell::new(x.parse().ok()?, y.parse().ok()?)));
        let at = at.ok_or_else(|| {
            format!(
                "in {}, the place after the @ is not pixels such as 16,0",
                quoted(word)
            )
        })?;
        tiles.push((Tile::parse(tile, usual_set)?, at));
    }
    Ok(Variant { weight, tiles })
}

pub fn write(variant: &Variant, usual_set: &str) -> String {
    let mut words = Vec::new();
    if variant.weight != 1 {
        words.push(format!("{}*", variant.weight));
    }
    for (tile, at) in &variant.tiles {
        words.push(match (at.x, at.y) {
            (0, 0) => tile.spelt(usual_set).to_string(),
            (x, y) => format!("{}@{x},{y}", tile.spelt(usual_set)),
        });
    }
    words.join(" ")
}
