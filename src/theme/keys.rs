//! A key and its locks get one shape and one colour from its name. A theme draws the shapes in grey.
//!
//! A word of the name that means a colour or a shape gives that. What is left open comes from a hash of the name.

use super::Picture;
use crate::chance::Key;

/// Each with the words that mean it.
const COLOURS: [([u8; 3], &str); 10] = [
    ([246, 196, 48], "gold golden yellow sun"),
    ([226, 62, 58], "red ruby blood fire boss heart"),
    ([64, 132, 240], "blue sapphire water"),
    ([84, 196, 76], "green emerald jade leaf clover"),
    ([176, 98, 228], "purple violet amethyst"),
    ([196, 212, 232], "silver iron steel grey gray moon"),
    ([232, 134, 48], "orange brass copper bronze amber rusty"),
    ([66, 214, 206], "cyan teal ice crystal diamond"),
    ([246, 132, 184], "pink rose"),
    ([238, 226, 190], "white bone ivory pearl skull"),
];

/// In the order of a theme's drawings.
const SHAPES: [&str; 8] = [
    "ring round brass",
    "square iron",
    "diamond gem crystal gold golden",
    "heart",
    "star sun",
    "clover leaf cross silver",
    "skull bone boss",
    "moon",
];

/// How many drawings are made of each of a theme's.
pub(super) const KEY_COLOURS: usize = COLOURS.len();

/// The variant of `named_key` and `named_lock` for a name.
pub fn key_variant(name: &str) -> u8 {
    let lower = name.to_lowercase();
    let words = lower.split(|letter: char| !letter.is_alphabetic());
    let hash = Key(0).with_text(name);
    let choose = |meanings: &[&str], hash: Key| {
        let meant = words.clone().find_map(|word| {
            let is_meant = |list: &&str| list.split(' ').any(|own| own == word);
            meanings.iter().position(is_meant)
        });
        meant.unwrap_or(hash.below(meanings.len() as u64) as usize)
    };
    let colour = choose(&COLOURS.map(|(_, words)| words), hash.with(0));
    let shape = choose(&SHAPES, hash.with(1));
    (shape * KEY_COLOURS + colour) as u8
}

/// Each shape in each colour.
pub(super) fn in_all_colours(shapes: &[Picture]) -> Vec<Picture> {
    let mut drawings = Vec::new();
    for shape in shapes.iter().take(SHAPES.len()) {
        drawings.extend(COLOURS.map(|(colour, _)| shape.tinted(colour)));
    }
    drawings
}
