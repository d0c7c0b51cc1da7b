//! The words over a game, as plates that the painter keeps for as long as they say the same.

use super::session::Session;
use hedgerow_art::theme::{LETTER_HEIGHT, LETTER_WIDTH, Picture, Pixel};
use hedgerow_core::game::Game;
use hedgerow_core::grid::Edge;
use hedgerow_core::layout::DoorRefusal;
use hedgerow_core::level::{MarkerKind, plain_key};
use hedgerow_core::words::{count, listing};

const CAPTION_LETTERS: usize = 80;
const CAPTION_LINES: usize = 4;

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

    pub fn picture(&self, density: u32) -> Picture {
        let text_width = self.text.chars().count() as u32 * LETTER_WIDTH;
        let mut plate = Picture::filled(text_width + 16, LETTER_HEIGHT + 10, DARK);
        plate.write(&self.text, 8, 5, self.ink);
        let scale = self.scale * density;
        plate.resized(plate.width * scale, plate.height * scale)
    }
}

pub fn plates(session: &Session) -> Vec<Plate> {
    let game = &session.game;
    let mut plates = vec![
        Plate::small(status(session), (0, 0)),
        Plate::small(help(session.has_seeds), (50, 100)),
    ];
    if game.won {
        plates.push(Plate::banner(format!(
            "Out in {}!",
            count(game.turns, "turn")
        )));
    }
    if game.won && session.leads_on && session.caption().is_some() {
        let advice = "An arrow key goes on to the next floor";
        plates.push(Plate::small(advice.to_owned(), (50, 34)));
    }
    if let Some(refusal) = refusal_ahead(game) {
        plates.push(Plate::small(refusal, (50, 8)));
    }
    if let Some(caption) = session.caption() {
        let lines_upwards = wrapped(caption).into_iter().rev();
        for (line, text) in (0..).zip(lines_upwards) {
            plates.push(Plate::small(text, (50, 95 - 5 * line)));
        }
    }
    if let Some(note) = session.note() {
        plates.push(Plate::small(note.to_owned(), (100, 0)));
    }
    plates
}

fn status(session: &Session) -> String {
    let game = &session.game;
    let small_keys = (game.small_keys > 0).then(|| format!("{} small", game.small_keys));
    let keys = if game.keys.is_empty() && small_keys.is_none() {
        "none".to_owned()
    } else {
        listing(
            small_keys
                .into_iter()
                .chain(game.keys.iter().map(|key| plain_key(key).to_owned())),
        )
    };
    let turns = game.turns;
    let mut markers = game.layout().markers().iter();
    let rats = if markers.any(|marker| *marker.kind() == MarkerKind::Rat) {
        format!("Rats: {}   ", game.rats.len())
    } else {
        String::new()
    };
    let seed = game.snapshot.seed;
    let depth = match game.snapshot.depth {
        1 if !session.leads_on => String::new(),
        depth => format!("   Depth: {depth}"),
    };
    format!("Keys: {keys:.48}   Turns: {turns}   {rats}Seed: {seed}{depth}")
}

fn help(has_seeds: bool) -> String {
    let next_seed = if has_seeds { "N next seed   " } else { "" };
    format!(
        "Arrows/WASD walk   Space bomb   R restart   {next_seed}L darkness   C copy moves   Esc leave"
    )
}

/// Why the door that the player faces does not let them through.
fn refusal_ahead(game: &Game) -> Option<String> {
    let ahead = Edge::of(game.player.cell, game.player.facing);
    let door = game.layout().door_on(ahead)?;
    Some(match game.refusal(door, game.player.cell)? {
        DoorRefusal::NeedsKey(key) => format!("Locked. It needs the key: {:.48}", plain_key(key)),
        DoorRefusal::NeedsSmallKey => "Locked. It needs a small key.".to_owned(),
        DoorRefusal::OneWay => "This door leads only the other way.".to_owned(),
        DoorRefusal::OpensFromBeyond => "It opens from the other side.".to_owned(),
    })
}

/// The first lines of a text, broken between words.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < CAPTION_LETTERS => *line += &format!(" {word}"),
            _ => lines.push(format!("{word:.CAPTION_LETTERS$}")),
        }
    }
    lines.truncate(CAPTION_LINES);
    lines
}
