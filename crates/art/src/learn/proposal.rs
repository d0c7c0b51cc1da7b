//! Proposes which tiles are wall, for a map whose file does not say.
//!
//! The floor is the colour that fills large areas, is light, has furniture on it and keeps off the map's edge. Any of
//! those can mislead, so a proposal is for a person to confirm.

use std::collections::{BTreeMap, BTreeSet};

use super::board::Board;
use super::colours::{self, Shade};
use super::example::Lesson;
use super::labels::{BARE, Label, Labels, commonest, tally};
use super::limits::check_size;
use hedgerow_core::level::Text;

/// A shadow or an ornament may hide the rest of a floor tile.
const FLOOR_SHARE: f64 = 0.3;
/// With more tiles than this, a map is a picture and not a pattern.
const MAX_MOTIFS: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WallProposal {
    /// The name of the layer that has both walls and floor.
    pub layer: Text,
    /// By the name of their tileset and their id.
    pub walls: BTreeSet<(Text, u32)>,
}

/// Looks only at the examples' tiles. None if no layer fills the maps, or no floor stands out in it.
pub fn propose_walls(lesson: &Lesson) -> Option<WallProposal> {
    check_size(lesson).ok()?;
    let board = Board::new(lesson.examples);
    let looks = Labels::looks_of(lesson.examples).into_iter();
    let mut layers: Vec<Labels> = looks
        .map(|look| Labels::new(lesson.examples, look))
        .collect();
    let cells = 0..board.spots.len();
    let motifs_of = |layer: &Labels| tally(cells.clone().map(|index| layer.motif_at(index)));
    let full = (0..layers.len()).filter(|&place| 2 * layers[place].tile_count() > cells.len());
    let base = layers.remove(full.max_by_key(|&place| motifs_of(&layers[place]).len())?);
    let motifs = Some(motifs_of(&base)).filter(|motifs| motifs.len() <= MAX_MOTIFS)?;
    let shades_of = |motif: Label| (motif, colours::shades(&lesson.picture(base.stack(motif))));
    let shades: BTreeMap<Label, _> = motifs.into_keys().map(shades_of).collect();
    let main: BTreeMap<Label, _> = shades
        .iter()
        .map(|(&motif, own)| (motif, commonest(own)))
        .collect();
    let colours: Vec<Option<Shade>> = cells
        .clone()
        .map(|index| main[&base.motif_at(index)])
        .collect();
    let floor_shade = floor_shade(&board, &colours, &layers)?;

    let looks_like_floor =
        |motif: &Label| colours::share(&shades[motif], |own| *own == floor_shade) >= FLOOR_SHARE;
    let mut floor: BTreeSet<Label> = shades.keys().copied().filter(looks_like_floor).collect();
    // Stairs and traps have other colours, but are rare and lie in the floor. Their ends show it once their middle has.
    let places = board.pieces(|index| Some(base.motif_at(index)));
    let place_counts = tally(places.iter().map(|place| base.motif_at(place[0])));
    for _ in 0..2 {
        for place in &places {
            let motif = base.motif_at(place[0]);
            let around = place.iter().flat_map(|&index| board.neighbours(index));
            let others = around
                .map(|other| base.motif_at(other))
                .filter(|&other| other != motif);
            let (open, all) = others.fold((0, 0), |(open, all), other| {
                (open + usize::from(floor.contains(&other)), all + 1)
            });
            if place_counts[&motif] == 1 && place.len() <= 16 && 4 * open >= 3 * all {
                floor.insert(motif);
            }
        }
    }
    let walls = shades.keys().filter(|motif| !floor.contains(motif));
    let tiles = walls.filter_map(|&motif| base.stack(motif).last());
    let walls: BTreeSet<_> = tiles.map(|(tile, _)| (tile.set.clone(), tile.id)).collect();
    let layer = base.look.name;
    (!walls.is_empty()).then_some(WallProposal { layer, walls })
}

/// `colours` has the main one of each cell.
fn floor_shade(board: &Board, colours: &[Option<Shade>], furniture: &[Labels]) -> Option<Shade> {
    let count = |has: &dyn Fn(usize) -> bool| {
        let cells = (0..colours.len()).filter(|&index| has(index));
        tally(cells.filter_map(|index| colours[index]))
    };
    let is_amid_its_like = |index| {
        board
            .neighbours(index)
            .all(|other| colours[other] == colours[index])
    };
    let areas = count(&is_amid_its_like);
    let furnished = count(&|index| furniture.iter().any(|layer| layer.cells[index] != BARE));
    let at_edge = count(&|index| !board.is_inner(index, 1));
    let largest = *areas.values().max()?;
    let score = |shade: Shade| {
        let share = |counts: &BTreeMap<Shade, usize>| colours::share(counts, |own| *own == shade);
        let lightness = f64::from(shade.iter().sum::<u8>()) / 45.0;
        lightness + share(&furnished) - share(&at_edge)
    };
    let large = areas.iter().filter(|&(_, &area)| 8 * area >= largest);
    large
        .map(|(&shade, _)| shade)
        .max_by(|&a, &b| score(a).total_cmp(&score(b)))
}
