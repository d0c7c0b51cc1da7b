//! Puts the tiles that were chosen on the sheet where the pick says.

use super::doors::{self, DoorSlot};
use super::edits::rule_mut;
use super::grounds;
use super::naming::push_layer;
use super::pick::ThemePick;
use hedgerow_art::rules::{Mend, Rulebook, Variant};
use hedgerow_art::theme::PLAYER_FIGURE;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{Flips, Tile};

/// The name of the figure that stands for a rat, whichever way it faces.
pub const RAT_FIGURE: &str = "rat_right";

/// The figures that every level may have, each with what people call it, in the order in which they are asked for.
pub const FIGURES: [(&str, &str); 9] = [
    (PLAYER_FIGURE, "Player"),
    ("start", "Start"),
    ("exit", "Exit"),
    ("key", "Keys"),
    ("small_key", "Small key"),
    (RAT_FIGURE, "Rat"),
    ("bomb", "Bomb"),
    ("named_lock", "Lock"),
    ("small_lock", "Small lock"),
];

/// Some tiles of one tileset, as they lay on its sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct TileChoice {
    /// Each with its column and row among them, in row order.
    pub tiles: Vec<(Tile, Cell)>,
    /// Whether each is to be added as a variant, rather than all replacing one as a stamp.
    pub adds: bool,
}

impl TileChoice {
    fn variants(&self, book: &Rulebook) -> Vec<Variant> {
        if self.adds {
            return self
                .tiles
                .iter()
                .map(|(tile, _)| Variant::of(tile.clone()))
                .collect();
        }
        let in_pixels = |(tile, at): &(Tile, Cell)| {
            let set = book
                .tileset_place(&tile.set)
                .map(|place| &book.tilesets[place]);
            let (width, height) = set.map_or((0, 0), |set| set.tile_px);
            (
                tile.clone(),
                Cell::new(at.x * width as i32, at.y * height as i32),
            )
        };
        vec![Variant {
            weight: 1,
            tiles: self.tiles.iter().map(in_pixels).collect(),
        }]
    }

    fn plain_tiles(&self) -> Vec<Tile> {
        self.tiles.iter().map(|(tile, _)| tile.clone()).collect()
    }
}

/// What the step of history is called that gives tiles to a pick. None if it takes none.
pub fn label_for(picked: &ThemePick) -> Option<&'static str> {
    match picked {
        ThemePick::Nothing | ThemePick::Layer(_) | ThemePick::Group { .. } => None,
        ThemePick::Rule { .. } => Some("Choose tiles"),
        ThemePick::Door(_) => Some("Choose a door"),
        ThemePick::Figure(_) => Some("Choose a figure"),
        ThemePick::Ground(_) => Some("Choose a ground"),
        ThemePick::Cell { .. } | ThemePick::Gap { .. } => Some("Mend"),
    }
}

/// `mend` is what a picked cell or gap needs.
pub fn put(book: &mut Rulebook, picked: &mut ThemePick, choice: &TileChoice, mend: Option<&Mend>) {
    let variants = choice.variants(book);
    match picked {
        ThemePick::Nothing | ThemePick::Layer(_) | ThemePick::Group { .. } => {}
        ThemePick::Rule { id, variant } => {
            let Some(rule) = rule_mut(book, *id) else {
                return;
            };
            match rule.variants.get_mut(*variant).filter(|_| !choice.adds) {
                Some(old) => old.tiles = variants.into_iter().flat_map(|new| new.tiles).collect(),
                None => {
                    rule.variants.extend(variants);
                    *variant = rule.variants.len().saturating_sub(1);
                }
            }
        }
        ThemePick::Ground(ground) => {
            let id = grounds::make_rule(book, ground);
            put(book, &mut ThemePick::rule(id), choice, None);
        }
        ThemePick::Door(slot) => {
            doors::set(book, *slot, &door_row(book, *slot, choice));
            *slot = slot.next();
        }
        ThemePick::Figure(name) => {
            let mut tiles = choice.plain_tiles();
            if choice.adds {
                tiles.splice(..0, book.figures.get(name).into_iter().flatten().cloned());
            }
            set_figure(book, name, tiles);
        }
        ThemePick::Cell { .. } | ThemePick::Gap { .. } => {
            if book.layers.is_empty() {
                push_layer(book, "Tiles");
            }
            if let Some(id) = mend.and_then(|mend| mend.write_to(book, variants)) {
                *picked = ThemePick::rule(id);
            }
        }
    }
}

/// One click is enough for a wide door, since its right half lies beside its left on most sheets.
fn door_row(book: &Rulebook, slot: DoorSlot, choice: &TileChoice) -> Vec<Tile> {
    let mut row = choice.plain_tiles();
    if let [left] = &row[..]
        && slot.is_wide
        && !slot.is_sideways
        && let Some(set) = book
            .tileset_place(&left.set)
            .map(|place| &book.tilesets[place])
        && set.sheet.is_some()
        && !(left.id + 1).is_multiple_of(set.grid().width as u32)
    {
        row.push(Tile {
            id: left.id + 1,
            ..left.clone()
        });
    }
    row
}

/// Without tiles, the figure is the base theme's again.
pub fn set_figure(book: &mut Rulebook, name: &str, tiles: Vec<Tile>) {
    let mut names = vec![(name, Flips::NONE)];
    if name == RAT_FIGURE {
        let mirrored = Flips::new(true, false, false);
        names.extend([
            ("rat_up", Flips::NONE),
            ("rat_down", Flips::NONE),
            ("rat_left", mirrored),
        ]);
    }
    for (name, flips) in names {
        if tiles.is_empty() {
            book.figures.remove(name);
        } else {
            book.figures.insert(
                name.into(),
                tiles.iter().map(|tile| tile.flipped(flips)).collect(),
            );
        }
    }
}

/// Flips the tiles of a variant and their places, within the rectangle that they fill.
pub fn flip(variant: &mut Variant, flips: Flips) {
    let corner = |variant: &Variant| Area::around(variant.tiles.iter().map(|(_, at)| *at)).origin();
    let before = corner(variant);
    for (tile, at) in &mut variant.tiles {
        (*tile, *at) = (tile.flipped(flips), flips.step(*at));
    }
    let after = corner(variant);
    shift(variant, Cell::new(before.x - after.x, before.y - after.y));
}

/// Moves all tiles of a variant by some pixels.
pub fn shift(variant: &mut Variant, by: Cell) {
    for (_, at) in &mut variant.tiles {
        *at = at.moved(by.x, by.y);
    }
}
