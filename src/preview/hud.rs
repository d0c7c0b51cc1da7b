//! The words over a game, as plates that the painter keeps for as long as they say the same.

use super::Session;
use crate::game::Game;
use crate::grid::Edge;
use crate::level::Text;
use crate::theme::{LETTER_HEIGHT, LETTER_WIDTH, Picture, Pixel};
use crate::words::{count, listing};

const DARK: Pixel = [16, 18, 28, 205];
const CHALK: Pixel = [238, 236, 222, 255];
const GOLD: Pixel = [255, 222, 120, 255];

/// A line of text on a dark plate.
#[derive(Clone, PartialEq)]
pub struct Plate {
    text: String,
    scale: u32,
    ink: Pixel,
    /// Where it goes in the view, in hundredths of the room that is left around it.
    pub anchor: (i32, i32),
}

impl Plate {
    fn small(text: String, anchor: (i32, i32)) -> Self {
        Self {
            text,
            scale: 1,
            ink: CHALK,
            anchor,
        }
    }

    fn banner(text: String) -> Self {
        Self {
            text,
            scale: 3,
            ink: GOLD,
            anchor: (50, 22),
        }
    }

    pub fn picture(&self) -> Picture {
        let text_width = self.text.chars().count() as u32 * LETTER_WIDTH;
        let mut plate = Picture::filled(text_width + 16, LETTER_HEIGHT + 10, DARK);
        plate.write(&self.text, 8, 5, self.ink);
        plate.resized(plate.width * self.scale, plate.height * self.scale)
    }
}

pub fn plates(session: &Session) -> Vec<Plate> {
    let game = &session.game;
    let mut plates = vec![
        Plate::small(status(game), (0, 0)),
        Plate::small(help(session.has_seeds), (50, 100)),
    ];
    if game.won {
        plates.push(Plate::banner(format!(
            "Out in {}!",
            count(game.turns, "turn")
        )));
    }
    if let Some(key) = missing_key_ahead(game) {
        plates.push(Plate::small(
            format!("Locked. It needs the key: {key:.48}"),
            (50, 8),
        ));
    }
    if let Some(note) = session.note() {
        plates.push(Plate::small(note.to_owned(), (100, 0)));
    }
    plates
}

fn status(game: &Game) -> String {
    let keys = if game.keys.is_empty() {
        "none".to_owned()
    } else {
        listing(&game.keys)
    };
    let turns = game.turns;
    let rats = game.rats.len();
    let seed = game.baked.seed;
    format!("Keys: {keys:.48}   Turns: {turns}   Rats: {rats}   Seed: {seed}")
}

fn help(has_seeds: bool) -> String {
    let next_seed = if has_seeds { "N next seed   " } else { "" };
    format!(
        "Arrows/WASD walk   Space bomb   R restart   {next_seed}L darkness   C copy moves   Esc leave"
    )
}

/// The key to the shut door that the player faces, if they do not have it.
fn missing_key_ahead(game: &Game) -> Option<&Text> {
    let ahead = Edge::of(game.player.cell, game.player.facing);
    let door = game.layout().door_on(ahead)?;
    if game.open[door.index()] {
        return None;
    }
    game.missing_key(door)
}
