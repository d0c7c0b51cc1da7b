//! Rules applied in the plainest way, a cell and a rule at a time, as LDtk describes them. The benchmark uses this too.

use std::collections::BTreeSet;

use hedgerow_art::rules::{
    Checker, DrawnTile, Outside, Rule, RuleGroup, RuleLayer, Rulebook, SetTile, Surroundings,
    Variant,
};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Flips, Text};

pub struct Oracle<'a> {
    book: &'a Rulebook,
    /// All of the map.
    map: &'a Surroundings,
    values: Vec<Text>,
    tags: Vec<Text>,
}

pub fn hash(seed: i64, cell: Cell) -> i32 {
    let a = (seed + 374_761_393 * i64::from(cell.x) + 668_265_263 * i64::from(cell.y)) as i32;
    let b = a ^ (a >> 13);
    let c = (f64::from(b) * 1_274_126_177.0) as i128 as i32;
    c ^ (c >> 16)
}

impl<'a> Oracle<'a> {
    pub fn new(book: &'a Rulebook, map: &'a Surroundings) -> Self {
        Self {
            book,
            map,
            values: book.values(),
            tags: book.tags().into_iter().collect(),
        }
    }

    /// The tiles of a layer in drawing order.
    pub fn draw(&self, layer: &RuleLayer) -> Vec<DrawnTile> {
        let seed = layer.seed.wrapping_add(self.map.seed);
        let mut closed = BTreeSet::new();
        let mut by_rule = Vec::new();
        for group in layer.groups.iter().filter(|group| group.is_active) {
            for rule in &group.rules {
                let mut tiles = Vec::new();
                for cell in self.map.area.cells() {
                    if self.may_draw(group, rule, seed, cell)
                        && !closed.contains(&cell)
                        && self.draw_cell(rule, seed, cell, &mut tiles)
                    {
                        closed.insert(cell);
                    }
                }
                by_rule.push(tiles);
            }
        }
        by_rule.into_iter().rev().flatten().collect()
    }

    fn place(&self, cell: Cell) -> Cell {
        cell.moved(self.map.offset.0, self.map.offset.1)
    }

    fn may_draw(&self, group: &RuleGroup, rule: &Rule, seed: u32, cell: Cell) -> bool {
        let Cell { x, y } = self.place(cell);
        let (across, down) = (rule.every.0 as i32, rule.every.1 as i32);
        let row = match rule.checker {
            Checker::Vertical => y + x.div_euclid(across).rem_euclid(2),
            _ => y - rule.start.1,
        };
        let column = match rule.checker {
            Checker::Horizontal => x + y.div_euclid(down).rem_euclid(2),
            _ => x - rule.start.0,
        };
        let has_tag = |tag: &Text| {
            let bit = self.tags.iter().take_while(|own| *own != tag).count();
            let bits = self.map.tags.get(self.map.area.position(cell));
            bits.is_some_and(|bits| bits >> bit & 1 == 1)
        };
        let mut doors = self.map.doors.iter().filter(|door| door.cell == cell);
        let lot = hash(i64::from(seed) + i64::from(rule.id), self.place(cell)) % 100;
        rule.is_active
            && !rule.variants.is_empty()
            && row % down == 0
            && column % across == 0
            && group.tag.as_ref().is_none_or(has_tag)
            && (rule.door.as_ref()).is_none_or(|demand| doors.any(|door| demand.accepts(door)))
            && f64::from(lot) < 100.0 * rule.chance
            && rule
                .noise
                .is_none_or(|noise| noise.covers(seed, self.place(cell)))
    }

    fn fits(&self, rule: &Rule, flips: Flips, cell: Cell) -> bool {
        rule.pattern.0.iter().all(|(step, demand)| {
            let step = flips.step(*step);
            let seen = cell.moved(step.x, step.y);
            match &rule.outside {
                Outside::Fail if !self.map.area.contains(seen) => false,
                Outside::Value(value) if !self.map.area.contains(seen) => demand.accepts(value),
                _ => demand.accepts(&self.values[self.map.value(seen).index()]),
            }
        })
    }

    /// Returns whether that closes the cell.
    fn draw_cell(&self, rule: &Rule, seed: u32, cell: Cell, tiles: &mut Vec<DrawnTile>) -> bool {
        let seed = i64::from(seed) + i64::from(rule.id);
        let place = self.place(cell);
        let is_plain = rule.alpha >= 1.0 && rule.offset == (0, 0) && rule.scatter == [(0, 0); 2];
        let mut closes = false;
        for flips in rule
            .mirrorings()
            .filter(|&flips| self.fits(rule, flips, cell))
        {
            let own_seed = seed + i64::from(flips.horizontal) + 2 * i64::from(flips.vertical);
            let scatter = |(least, most), seed| least + hash(seed, place) % (most - least + 1);
            let dx = rule.offset.0 + scatter(rule.scatter[0], own_seed);
            let dy = rule.offset.1 + scatter(rule.scatter[1], seed + 1);
            for (tile, at) in &pick(&rule.variants, hash(own_seed, place)).tiles {
                let set = self
                    .book
                    .tileset_place(&tile.set)
                    .expect("the book is valid");
                closes |= is_plain && self.book.tilesets[set].is_opaque(tile.id);
                tiles.push(DrawnTile {
                    cell,
                    offset: flips.step(at.moved(dx, dy)),
                    tile: SetTile {
                        set: set as u16,
                        id: tile.id,
                        flips: tile.flips.then(flips),
                    },
                    alpha: (rule.alpha * 255.0).round() as u8,
                    rule: Some(rule.id),
                });
            }
            if rule.stops {
                return true;
            }
        }
        closes
    }
}

fn pick(variants: &[Variant], hash: i32) -> &Variant {
    let total: u32 = variants.iter().map(|variant| variant.weight).sum();
    let mut lots = variants
        .iter()
        .flat_map(|variant| std::iter::repeat_n(variant, variant.weight as usize));
    lots.nth((hash as u32 % total) as usize)
        .expect("the lot is below the total")
}
