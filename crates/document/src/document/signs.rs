//! The layer of signs, which holds a prefab's sockets and the cells that it leaves to chance while it is painted.

use hedgerow_core::grid::{Cell, Region};
use hedgerow_core::level::{GroundLayer, LayerKind, Layers, PrefabCell, Text};

/// Starts a comment with a sign: its column, row and letter.
const SIGN: &str = "// sign ";

fn layer(layers: &Layers) -> Option<&GroundLayer> {
    layers.list.get(&LayerKind::Signs)
}

fn sign_of(letter: &Text) -> Option<PrefabCell> {
    PrefabCell::from_letter(letter.chars().next()?)
}

pub fn can_be_in(layers: &Layers) -> bool {
    layer(layers).is_some()
}

pub fn at(layers: &Layers, cell: Cell) -> Option<PrefabCell> {
    sign_of(layer(layers)?.get(cell)?)
}

/// In row order.
pub fn all(layers: &Layers) -> impl Iterator<Item = (Cell, PrefabCell)> {
    let letters = layer(layers).into_iter().flat_map(GroundLayer::cells);
    letters.filter_map(|(cell, letter)| Some((cell, sign_of(letter)?)))
}

/// Puts a sign on a region, or with none takes its signs away.
pub fn cover(layers: &mut Layers, region: &Region, sign: Option<PrefabCell>) {
    if let Some(layer) = layers.list.get_mut(&LayerKind::Signs) {
        let letter = sign.map(|sign| Text::from(sign.letter().to_string()));
        layer.cover(region, letter.as_ref());
    }
}

/// A level file has no field for signs, so they follow its text as comments.
pub fn as_comments(layers: &Layers) -> String {
    let comment = |(cell, sign): (Cell, PrefabCell)| {
        format!("{SIGN}{} {} {}\n", cell.x, cell.y, sign.letter())
    };
    all(layers).map(comment).collect()
}

/// Adds the layer, with the signs that the comments in a level's text tell of.
pub fn read(layers: &mut Layers, text: &str) {
    layers.list.add(LayerKind::Signs);
    let size = layers.size();
    let signs = text.lines().filter_map(sign_of_comment);
    if let Some(layer) = layers.list.get_mut(&LayerKind::Signs) {
        for (cell, letter) in signs.filter(|&(cell, _)| size.contains(cell)) {
            layer.set(cell, Some(&letter.into()));
        }
    }
}

fn sign_of_comment(line: &str) -> Option<(Cell, &str)> {
    let mut words = line.strip_prefix(SIGN)?.split(' ');
    let cell = Cell::new(words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    Some((cell, words.next()?))
}
