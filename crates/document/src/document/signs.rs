//! The layer of signs, which holds a prefab's sockets and the cells that it leaves to chance while it is painted.

use hedgerow_core::grid::{Cell, Region};
use hedgerow_core::level::{CellValues, Layers, PrefabCell};

/// Starts a comment with a sign: its column, row and letter.
const SIGN: &str = "// sign ";

pub fn can_be_in(layers: &Layers) -> bool {
    layers.list.signs.is_some()
}

pub fn at(layers: &Layers, cell: Cell) -> Option<PrefabCell> {
    layers.list.signs.as_ref()?.get(cell).copied()
}

/// In row order.
pub fn all(layers: &Layers) -> impl Iterator<Item = (Cell, PrefabCell)> {
    let signs = layers.list.signs.iter().flat_map(CellValues::cells);
    signs.map(|(cell, &sign)| (cell, sign))
}

/// Puts a sign on a region, or with none takes its signs away.
pub fn cover(layers: &mut Layers, region: &Region, sign: Option<PrefabCell>) {
    if let Some(signs) = &mut layers.list.signs {
        signs.cover(region, sign);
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
    let size = layers.size();
    let signs = layers.list.signs.get_or_insert_default();
    let told = text.lines().filter_map(sign_of_comment);
    for (cell, sign) in told.filter(|&(cell, _)| size.contains(cell)) {
        signs.set(cell, Some(sign));
    }
}

fn sign_of_comment(line: &str) -> Option<(Cell, PrefabCell)> {
    let mut words = line.strip_prefix(SIGN)?.split(' ');
    let cell = Cell::new(words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    Some((
        cell,
        PrefabCell::from_letter(words.next()?.chars().next()?)?,
    ))
}
