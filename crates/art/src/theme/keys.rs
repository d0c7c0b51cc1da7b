//! A key and its locks get one shape and one colour from its name. A theme draws the shapes in grey.
//!
//! The first word of the name that means a colour gives that, and the last that means a shape. What is left open
//! comes from a hash of the name.

use super::Picture;
use hedgerow_core::chance::Key;
use hedgerow_core::level::plain_key;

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

/// The variant of `named_key` and `named_lock` for a name. The keys of all copies of a pattern look alike.
pub fn key_variant(name: &str) -> u8 {
    let name = plain_key(name);
    let lower = name.to_lowercase();
    let words = lower.split(|letter: char| !letter.is_alphabetic());
    let hash = Key(0).with_text(name);
    let means = |list: &str, word: &str| list.split(' ').any(|own| own == word);
    let colour_of = |word| COLOURS.iter().position(|(_, list)| means(list, word));
    let shape_of = |word| SHAPES.iter().position(|list| means(list, word));
    let drawn = |purpose: u64, count: usize| hash.with(purpose).below(count as u64) as usize;
    let colour = words.clone().find_map(colour_of);
    let colour = colour.unwrap_or(drawn(0, COLOURS.len()));
    let shape = words.rev().find_map(shape_of);
    let shape = shape.unwrap_or(drawn(1, SHAPES.len()));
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
