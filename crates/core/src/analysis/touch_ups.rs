//! A level's touch-ups in words, and the seeds on which those that sleep would show.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Notice;
use crate::grid::{Area, Cell};
use crate::layout::{Generated, Generator, TileOrigin};
use crate::level::{Level, RoomIndex, Text};
use crate::store::quoted;
use crate::words::{count, listing};

/// One touch-up, as a list tells of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TouchUpSummary {
    pub room: RoomIndex,
    pub number: u32,
    /// `3 tiles and 1 marker`
    pub contents: String,
    /// The rectangle round its room. None if it sleeps on this seed.
    pub shown_in: Option<Area>,
}

impl TouchUpSummary {
    /// In the order of the rooms.
    pub fn all(generated: &Generated) -> Vec<Self> {
        let level = &generated.level;
        let mut markers = FxHashMap::<(&Text, u32), usize>::default();
        for marker in level.graph.markers.iter() {
            if let (Some(spot), Some(id)) = (marker.touch_up, marker.place.room()) {
                *markers.entry((id, spot.number)).or_default() += 1;
            }
        }
        let shown = generated.touch_ups.iter();
        let mappings: FxHashMap<_, _> = shown
            .map(|own| ((own.room, own.number), own.mapping))
            .collect();

        let mut all = Vec::new();
        for (room, touch_up) in level.touch_ups() {
            let number = touch_up.number;
            let added = markers.get(&(&level.graph.rooms[room].id, number));
            let amounts = [
                (touch_up.tile_count(), "tile", ""),
                (added.copied().unwrap_or(0), "marker", " put in"),
                (touch_up.removed.len(), "marker", " taken out"),
            ];
            let parts = amounts.into_iter().filter(|part| part.0 > 0);
            let parts = Vec::from_iter(parts.map(|(amount, noun, how)| count(amount, noun) + how));
            let mapping = mappings.get(&(room, number));
            all.push(Self {
                room,
                number,
                contents: if parts.is_empty() {
                    "nothing".to_owned()
                } else {
                    listing(parts)
                },
                shown_in: mapping.map(|mapping| mapping.area(touch_up.cells.bounds())),
            });
        }
        all
    }
}

/// For each touch-up, by its room's place in the level's own list and its number, a seed on which it shows. The seeds that they were made on are tried, and
/// then the first `most`. None if the search was stopped.
pub fn seeds_of_touch_ups(
    level: &Level,
    most: u32,
    stop: &dyn Fn() -> bool,
) -> Option<FxHashMap<(RoomIndex, u32), u32>> {
    let generator = Generator::new(level);
    let wanted = level.touch_ups().count();
    let (mut found, mut tried) = (FxHashMap::default(), FxHashSet::default());
    for seed in level.touch_ups().map(|(_, own)| own.seed).chain(0..most) {
        let is_made_on_it = level.touch_ups().any(|(_, own)| own.seed == seed);
        if !tried.insert(seed) || (found.len() == wanted && !is_made_on_it) {
            continue;
        }
        let generated = generator.generate_unless(seed, stop)?;
        for shown in generated.touch_ups.iter() {
            let room = generated.source_index(shown.room);
            let known = found.entry((room, shown.number)).or_insert(seed);
            if level.graph.rooms[room].touch_ups[shown.place].seed == seed {
                *known = seed;
            }
        }
    }
    Some(found)
}

/// One hint for all that sleep, since a polished level has many on every other seed.
pub(super) fn hint(generated: &Generated) -> Option<Notice> {
    const MOST_NAMED: usize = 5;
    if generated.level.touch_ups().count() == generated.touch_ups.len() {
        return None;
    }
    let mut sleeping = TouchUpSummary::all(generated);
    sleeping.retain(|own| own.shown_in.is_none());
    let amount = count(sleeping.len(), "touch-up");
    let verb = if sleeping.len() == 1 {
        "sleeps"
    } else {
        "sleep"
    };
    sleeping.dedup_by_key(|own| own.room);
    let label =
        |own: &TouchUpSummary| quoted(generated.level.graph.rooms[own.room].label()).to_string();
    let mut rooms = Vec::from_iter(sleeping.iter().take(MOST_NAMED).map(label));
    rooms.extend((sleeping.len() > MOST_NAMED).then(|| "others".to_owned()));
    Some(Notice {
        code: "sleeping_touch_ups".to_owned(),
        message: format!(
            "{amount} {verb}, since this seed gives other cells to {}.",
            listing(rooms)
        ),
        cell: generated.built(sleeping.first()?.room).origin,
    })
}

/// What Why? says of the tiles that were put on a cell by hand, and of the markers that were taken off it.
pub(super) fn sentences(generated: &Generated, cell: Cell) -> Vec<String> {
    let (level, layout) = (&generated.level, &generated.layout);
    let mut sentences = Vec::new();
    let mut by_hand = Vec::from_iter(layout.tiles_within(Area::of(cell)));
    by_hand.retain(|laid| laid.origin == TileOrigin::TouchUp);
    by_hand.dedup_by_key(|laid| laid.layer);
    for laid in by_hand {
        let name = &layout.tile_layers()[laid.layer].look.name;
        let owner = generated.touch_ups.iter().rev().find(|shown| {
            let tiles = &level.graph.rooms[shown.room].touch_ups[shown.place].tiles;
            let own = shown.mapping.inverse().cell(cell);
            tiles
                .named(name)
                .is_some_and(|layer| layer.cells.get(own).is_some())
        });
        let done = if laid.tile.is_some() {
            "placed"
        } else {
            "erased"
        };
        let belonging = match owner {
            Some(shown) => format!(
                "; that belongs to {}, and shows on every seed on which the room has these cells",
                layout.placed(shown.room).title()
            ),
            None => String::new(),
        };
        sentences.push(format!(
            "its tile in the layer {} was {done} by hand{belonging}",
            quoted(name)
        ));
    }
    for marker in &generated.furniture.taken_away {
        if marker.area().contains(cell) {
            let kind = marker.kind().phrase();
            sentences.push(format!("the {kind} would be here, but a touch-up has moved it, deleted it or taken its place"));
        }
    }
    sentences
}
