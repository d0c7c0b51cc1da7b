//! The benchmark level of any size.
//!
//! It has a border of wall, a room for every 150 cells, and a short wall and a short tunnel for every 600. Changing a
//! draw or their order here makes all earlier figures incomparable.

use std::fmt::Display;

use hedgerow_core::level::Level;
use hedgerow_core::store::Error;

const MOST_ROOMS: usize = 65_535;

pub fn level(width: usize, height: usize) -> Result<Level, Error> {
    text(width, height).parse()
}

/// The level as a file holds it.
pub fn text(width: usize, height: usize) -> String {
    let mut draft = Draft {
        dice: Dice::default(),
        width,
        height,
        paint: vec![b'#'; width * height],
    };
    for y in 1..height - 1 {
        draft.paint[y * width + 1..(y + 1) * width - 1].fill(b'_');
    }
    for _ in 0..width * height / 600 {
        draft.stroke(b'#');
        draft.stroke(b'=');
    }
    let rooms: Vec<String> = (0..(width * height / 150).min(MOST_ROOMS))
        .map(|index| draft.room(index))
        .collect();
    let fields = [
        format!(
            "    name: \"Benchmark {width}x{height}\",\n    seed: 1,\n    connect: Corridors,\n"
        ),
        list("rooms", rooms),
        list(
            "markers",
            [
                r#"(kind: Start, place: In("r0"))"#,
                r#"(kind: Exit, place: In("r1"))"#,
            ],
        ),
        paint(width, height, |x, y| draft.paint[y * width + x].into()),
    ];
    file(width, height, &fields.concat())
}

/// A level file with these further fields.
pub fn file(width: usize, height: usize, fields: &str) -> String {
    format!("Level(\n    format: 1,\n    size: ({width}, {height}),\n{fields})\n")
}

/// A field that is a list, with an item a line.
pub fn list(name: &str, items: impl IntoIterator<Item = impl Display>) -> String {
    let lines: String = items
        .into_iter()
        .map(|item| format!("        {item},\n"))
        .collect();
    format!("    {name}: [\n{lines}    ],\n")
}

pub fn paint(width: usize, height: usize, letter: impl Fn(usize, usize) -> char) -> String {
    let quoted_row = |y| {
        let row: String = (0..width).map(|x| letter(x, y)).collect();
        format!("\"{row}\"")
    };
    list("paint", (0..height).map(quoted_row))
}

/// Knuth's linear congruential generator from MMIX.
pub struct Dice(u64);

impl Default for Dice {
    fn default() -> Self {
        Self(1)
    }
}

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

struct Draft {
    dice: Dice,
    width: usize,
    height: usize,
    paint: Vec<u8>,
}

impl Draft {
    fn cell_inside(&mut self) -> (usize, usize) {
        let x = 1 + self.dice.below(self.width - 2);
        let y = 1 + self.dice.below(self.height - 2);
        (x, y)
    }

    /// A straight line of 3 to 8 cells, which stops at the border.
    fn stroke(&mut self, letter: u8) {
        let (mut x, mut y) = self.cell_inside();
        let runs_down = self.dice.below(2) == 1;
        for _ in 0..3 + self.dice.below(6) {
            self.paint[y.min(self.height - 2) * self.width + x.min(self.width - 2)] = letter;
            if runs_down {
                y += 1;
            } else {
                x += 1;
            }
        }
    }

    /// Of every ten rooms, six are caves. Each starts on a Blank cell that is beside no tunnel.
    fn room(&mut self, index: usize) -> String {
        // Every room draws the numbers of all five shapes.
        let [diamond, radius, a, b, c, d, cave] =
            [2, 3, 6, 5, 6, 5, 61].map(|bound| self.dice.below(bound));
        let rect = |width: usize, height: usize| {
            format!("Rect(width: {}, height: {})", 5 + width, 4 + height)
        };
        let shape = match index % 10 {
            6 => format!("Diamond(cells: {})", 25 + 16 * diamond),
            7 => format!("Round(radius: {})", 3 + radius),
            8 => rect(a, b),
            9 => rect(c, d),
            _ => format!("Cave(cells: {})", 40 + cave),
        };
        loop {
            let (x, y) = self.cell_inside();
            let at = y * self.width + x;
            let around = [at - self.width, at + self.width, at - 1, at + 1];
            if self.paint[at] == b'_' && around.iter().all(|&next| self.paint[next] != b'=') {
                return format!("(id: \"r{index}\", at: ({x}, {y}), shape: {shape})");
            }
        }
    }
}
