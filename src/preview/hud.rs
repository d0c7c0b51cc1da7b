//! The words over a game.

use super::Session;
use crate::grid::Edge;
use crate::theme::{LETTER_HEIGHT, LETTER_WIDTH, Picture};
use crate::words::{count, listing};

/// A line of text on a dark plate.
#[derive(Clone, PartialEq)]
pub struct Plate {
    text: String,
    scale: u32,
    /// Where it goes in the view, in hundredths of the room that is left around it.
    pub anchor: (i32, i32),
}

impl Plate {
    pub fn picture(&self) -> Picture {
        let mut plate = Picture::filled(
            self.text.chars().count() as u32 * LETTER_WIDTH + 16,
            LETTER_HEIGHT + 10,
            [16, 18, 28, 205],
        );
        plate.write(
            &self.text,
            8,
            5,
            if self.scale > 1 {
                [255, 222, 120, 255]
            } else {
                [238, 236, 222, 255]
            },
        );
        plate.resized(plate.width * self.scale, plate.height * self.scale)
    }
}

pub fn plates(session: &Session) -> Vec<Plate> {
    let game = &session.game;
    let keys = if game.keys.is_empty() {
        "none".to_owned()
    } else {
        listing(&game.keys).chars().take(48).collect()
    };
    let next_seed = if session.has_seeds {
        "N next seed   "
    } else {
        ""
    };
    let plate = |text: String, scale, anchor| Plate {
        text,
        scale,
        anchor,
    };
    let mut plates = vec![
        plate(
            format!(
                "Keys: {keys}   Turns: {}   Rats: {}   Seed: {}",
                game.turns,
                game.rats.len(),
                game.baked.seed
            ),
            1,
            (0, 0),
        ),
        plate(
            format!(
                "Arrows/WASD walk   Space bomb   R restart   {next_seed}C copy moves   Esc leave"
            ),
            1,
            (50, 100),
        ),
    ];
    plates.extend(game.won.then(|| {
        plate(
            format!("Out in {}!", count(game.turns, "turn")),
            3,
            (50, 22),
        )
    }));
    let ahead = game
        .layout()
        .door_on(Edge::of(game.player.cell, game.player.facing))
        .filter(|&door| !game.open[door.index()]);
    let lacking = ahead
        .and_then(|door| game.layout().door(door).lock())
        .filter(|key| !game.keys.contains(key));
    plates.extend(
        lacking.map(|key| plate(format!("Locked. It needs the key: {key:.48}"), 1, (50, 8))),
    );
    plates.extend(
        session
            .note()
            .map(|note| plate(note.to_owned(), 1, (100, 0))),
    );
    plates
}
