//! Runs a program's rules in order, and turns the cells on which each fired into tiles.

use std::collections::BTreeMap;

use super::bits::{StripSet, first_cells};
use super::luck::draw_below;
use super::matching::Matcher;
use super::program::{ActiveRule, ActiveVariant, Program, SetTile};
use super::rule::Rule;
use super::surroundings::Surroundings;
use hedgerow_core::grid::{Area, Cell, set_bits};
use hedgerow_core::level::Flips;

/// One tile of a picture. It stands on the bottom left corner of its cell, and is then moved by its own offset, its
/// tileset's and its layer's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawnTile {
    pub cell: Cell,
    /// In pixels of the art.
    pub offset: Cell,
    pub tile: SetTile,
    pub alpha: u8,
    /// The id of the rule that drew it, if one did.
    pub rule: Option<u32>,
}

/// Where the rules of one layer fired.
pub struct Firings<'a> {
    area: Area,
    seed: u32,
    surroundings: &'a Surroundings,
    /// In the order in which they were tried.
    fired: Vec<Fired<'a>>,
}

struct Fired<'a> {
    active: &'a ActiveRule,
    /// The cells at which each mirroring draws.
    mirrorings: Vec<(Flips, StripSet)>,
    /// All of those together.
    cells: StripSet,
}

impl Program {
    /// Runs each layer's rules on the cells of `area` that are on the map. The surroundings must hold those and all
    /// that patterns see from them.
    pub fn run<'a>(&'a self, surroundings: &'a Surroundings, area: Area) -> Vec<Firings<'a>> {
        self.run_without_ornaments(surroundings, area, &[])
    }

    /// As [`Self::run`], but no ornament begins on the cells that `plain` has for its layer. Those are sets on the same area.
    pub fn run_without_ornaments<'a>(
        &'a self,
        surroundings: &'a Surroundings,
        area: Area,
        plain: &[StripSet],
    ) -> Vec<Firings<'a>> {
        let area = area.intersection(surroundings.area);
        let mut matcher = (!area.is_empty()).then(|| Matcher::new(self, surroundings, area));
        let mut layers = Vec::new();
        for (rules, layer) in self.layers.iter().zip(&self.book().layers) {
            let mut firings = Firings {
                area,
                seed: layer.seed.wrapping_add(surroundings.seed),
                surroundings,
                fired: Vec::new(),
            };
            if let Some(matcher) = &mut matcher {
                firings.try_all(rules, matcher, plain.get(layers.len()));
            }
            layers.push(firings);
        }
        layers
    }
}

impl<'a> Firings<'a> {
    fn try_all(
        &mut self,
        rules: &'a [ActiveRule],
        matcher: &mut Matcher,
        plain: Option<&StripSet>,
    ) {
        let mut open = StripSet::full(self.area);
        for active in rules {
            let mut candidates = matcher.candidates(active, &open);
            if let Some(plain) = plain.filter(|_| active.rule.is_an_ornament()) {
                candidates.remove_all(plain);
            }
            let Some(fired) = self.try_one(active, candidates, matcher) else {
                continue;
            };
            self.close(&fired, &mut open);
            self.fired.push(fired);
            if open.is_empty() {
                break;
            }
        }
    }

    fn try_one(
        &self,
        active: &'a ActiveRule,
        mut candidates: StripSet,
        matcher: &mut Matcher,
    ) -> Option<Fired<'a>> {
        let mut mirrorings = Vec::new();
        for flips in active.rule.mirrorings() {
            let mut cells = candidates.clone();
            if matcher.keep_matches(active, flips, &mut cells) {
                if active.rule.stops {
                    candidates.remove_all(&cells);
                }
                mirrorings.push((flips, cells));
            }
        }
        let mut cells = mirrorings.first()?.1.clone();
        for (_, more) in &mirrorings[1..] {
            cells.add_all(more);
        }
        // A chance costs a hash for each cell, so it is asked last. All mirrorings share it.
        matcher.keep_lucky(&active.rule, self.seed, &mut cells);
        for (_, own) in &mut mirrorings {
            own.keep_only(&cells);
        }
        (!cells.is_empty()).then_some(Fired {
            active,
            mirrorings,
            cells,
        })
    }

    /// Takes from `open` the cells that later rules must leave alone.
    fn close(&self, fired: &Fired, open: &mut StripSet) {
        let variants = &fired.active.variants;
        if variants.iter().all(|variant| variant.closes) {
            open.remove_all(&fired.cells);
        } else if variants.iter().any(|variant| variant.closes) {
            for (flips, cells) in &fired.mirrorings {
                let mut closed = cells.clone();
                closed.retain(|cell| self.variant_at(fired.active, *flips, cell).closes);
                open.remove_all(&closed);
            }
        }
    }

    /// The seed of a rule's choices in one mirroring.
    fn seed_of(&self, rule: &Rule, flips: Flips) -> u32 {
        let mirroring = u32::from(flips.horizontal) + 2 * u32::from(flips.vertical);
        self.seed.wrapping_add(rule.id).wrapping_add(mirroring)
    }

    fn variant_at<'r>(
        &self,
        active: &'r ActiveRule,
        flips: Flips,
        cell: Cell,
    ) -> &'r ActiveVariant {
        if let [only] = &active.variants[..] {
            return only;
        }
        let seed = self.seed_of(&active.rule, flips);
        let lot = draw_below(active.total_weight, seed, self.surroundings.place_of(cell));
        let variants = &active.variants;
        &variants[variants.partition_point(|variant| variant.weight_so_far <= lot)]
    }

    /// How far a rule moves its tiles at a cell, before they are mirrored.
    fn shift_at(&self, rule: &Rule, flips: Flips, cell: Cell) -> Cell {
        let scatter = |(least, most): (i32, i32), seed: u32| {
            if least == most {
                return least;
            }
            let place = self.surroundings.place_of(cell);
            least + draw_below(most.abs_diff(least) + 1, seed, place) as i32
        };
        // As in LDtk, the seed of the shift downwards is the same for all mirrorings.
        let down_seed = self.seed_of(rule, Flips::NONE).wrapping_add(1);
        Cell::new(
            rule.offset.0 + scatter(rule.scatter[0], self.seed_of(rule, flips)),
            rule.offset.1 + scatter(rule.scatter[1], down_seed),
        )
    }

    /// Lists the tiles in drawing order: the last rule first, and a rule's cells in row order.
    pub fn tiles(&self, mut draw: impl FnMut(DrawnTile)) {
        for fired in self.fired.iter().rev() {
            let words = fired.cells.words.iter().zip(first_cells(self.area));
            for (place, (&word, first)) in words.enumerate() {
                for bit in set_bits(word) {
                    for (flips, cells) in &fired.mirrorings {
                        if cells.words[place] >> bit & 1 == 1 {
                            self.draw_at(fired.active, *flips, first.moved(bit, 0), &mut draw);
                        }
                    }
                }
            }
        }
    }

    fn draw_at(
        &self,
        active: &ActiveRule,
        flips: Flips,
        cell: Cell,
        draw: &mut impl FnMut(DrawnTile),
    ) {
        let shift = self.shift_at(&active.rule, flips, cell);
        for &(tile, at) in &self.variant_at(active, flips, cell).tiles {
            draw(DrawnTile {
                cell,
                offset: flips.step(at.moved(shift.x, shift.y)),
                tile: SetTile {
                    flips: tile.flips.then(flips),
                    ..tile
                },
                alpha: active.alpha,
                rule: Some(active.rule.id),
            });
        }
    }

    /// Each rule that fired, with the cells that it fired on, in the order in which they were tried.
    pub fn by_rule(&self) -> impl Iterator<Item = (&'a Rule, &StripSet)> {
        let fired = self.fired.iter();
        fired.map(|fired| (&fired.active.rule, &fired.cells))
    }

    /// The cells that the rules were run on.
    pub fn area(&self) -> Area {
        self.area
    }

    /// Takes back all that was drawn for some cells of the same area.
    pub fn take_back(&mut self, cells: &StripSet) {
        for fired in &mut self.fired {
            fired.cells.remove_all(cells);
            for (_, own) in &mut fired.mirrorings {
                own.remove_all(cells);
            }
        }
    }

    /// The cells on which another run of this layer, on the same area, draws other tiles.
    pub fn differences(&self, other: &Firings) -> StripSet {
        let mut differing = StripSet::empty(self.area);
        for (ours, theirs) in [(self, other), (other, self)] {
            for fired in &ours.fired {
                for (flips, cells) in &fired.mirrorings {
                    let mut unlike = cells.clone();
                    if let Some(same) = theirs.cells_of(fired.active.rule.id, *flips) {
                        unlike.remove_all(same);
                    }
                    differing.add_all(&unlike);
                }
            }
        }
        // Two rules may well draw the same tiles.
        if !differing.is_empty() {
            let [ours, theirs] = [self, other].map(|firings| firings.looks_of(&differing));
            differing.retain(|cell| ours.get(&cell) != theirs.get(&cell));
        }
        differing
    }

    fn cells_of(&self, id: u32, flips: Flips) -> Option<&StripSet> {
        let fired = self.fired.iter().find(|own| own.active.rule.id == id)?;
        let (_, cells) = fired.mirrorings.iter().find(|(own, _)| *own == flips)?;
        Some(cells)
    }

    /// What the rules that fired on each of some cells could draw there.
    fn looks_of(&self, cells: &StripSet) -> BTreeMap<Cell, Vec<(&'a [ActiveVariant], Flips)>> {
        let mut looks = BTreeMap::<Cell, Vec<_>>::new();
        for fired in &self.fired {
            for (flips, own) in &fired.mirrorings {
                let mut shared = own.clone();
                shared.keep_only(cells);
                for cell in shared.cells() {
                    let look = (&fired.active.variants[..], *flips);
                    looks.entry(cell).or_default().push(look);
                }
            }
        }
        looks
    }
}
