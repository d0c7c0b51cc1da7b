//! A rulebook made ready to run: its active rules, with numbers in place of all names.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::book::{RuleGroup, Rulebook};
use super::pattern::{Demand, TUNNEL};
use super::rule::{Outside, Rule, Variant};
use super::surroundings::ValueIndex;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Flips, LayerLook, Text};

#[derive(Debug, PartialEq)]
pub struct Program {
    book: Arc<Rulebook>,
    values: Vec<Text>,
    tunnel: ValueIndex,
    tags: Vec<Text>,
    /// Each question that a pattern asks of a cell, once.
    pub(super) tests: Vec<Test>,
    /// For each of the book's layers, in the order in which they are tried.
    pub(super) layers: Vec<Vec<ActiveRule>>,
    pattern_reach: i32,
    spill: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Test {
    /// Whether each value passes the test.
    pub accepts: Vec<bool>,
    /// The answer off the map, unless the nearest cell gives it.
    pub off_map: Option<bool>,
}

#[derive(Debug, PartialEq)]
pub struct ActiveRule {
    pub rule: Rule,
    /// The step to each cell of its pattern, and the place of that cell's test.
    pub tests: Vec<(Cell, usize)>,
    /// The place of its group's tag.
    pub tag: Option<usize>,
    pub variants: Vec<ActiveVariant>,
    pub total_weight: u32,
    pub alpha: u8,
}

#[derive(Debug, PartialEq)]
pub struct ActiveVariant {
    /// The weights of this variant and all before it.
    pub weight_so_far: u32,
    pub tiles: Vec<(SetTile, Cell)>,
    /// Whether later rules leave its cell alone, because it stops them or would hide what they draw.
    pub closes: bool,
}

/// A tile whose tileset is told by its place among a theme's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SetTile {
    pub set: u16,
    pub id: u32,
    pub flips: Flips,
}

impl Program {
    /// Takes a book that is valid.
    pub fn new(book: Arc<Rulebook>) -> Self {
        let mut program = Self {
            book: book.clone(),
            values: book.values(),
            tunnel: ValueIndex::WALL,
            tags: book.tags().into_iter().collect(),
            tests: Vec::new(),
            layers: Vec::new(),
            pattern_reach: 0,
            spill: 0,
        };
        program.tunnel = program.value_named(TUNNEL).unwrap_or(ValueIndex::WALL);
        let mut known_tests = BTreeMap::new();
        for layer in &book.layers {
            let mut active = Vec::new();
            for group in layer.groups.iter().filter(|group| group.is_active) {
                let can_draw = |rule: &&Rule| rule.is_active && !rule.variants.is_empty();
                for rule in group.rules.iter().filter(can_draw) {
                    active.push(program.compile(rule, group, &mut known_tests));
                    program.pattern_reach = program.pattern_reach.max(rule.pattern.reach());
                    program.spill = program.spill.max(spill_of(&book, &layer.look, rule));
                }
            }
            program.layers.push(active);
        }
        program
    }

    fn compile(
        &mut self,
        rule: &Rule,
        group: &RuleGroup,
        known_tests: &mut BTreeMap<Test, usize>,
    ) -> ActiveRule {
        let mut tests = Vec::new();
        for (&step, demand) in &rule.pattern.0 {
            let test = self.test_for(demand, &rule.outside);
            let place = *known_tests.entry(test.clone()).or_insert_with(|| {
                self.tests.push(test);
                self.tests.len() - 1
            });
            tests.push((step, place));
        }
        let mut variants = Vec::new();
        let mut total_weight = 0;
        for variant in &rule.variants {
            total_weight += variant.weight;
            variants.push(self.compile_variant(rule, variant, total_weight));
        }
        let is_its_tag = |tag| group.tag.as_ref() == Some(tag);
        ActiveRule {
            rule: rule.clone(),
            tests,
            tag: self.tags.iter().position(is_its_tag),
            variants,
            total_weight,
            alpha: (rule.alpha * 255.0).round() as u8,
        }
    }

    fn test_for(&self, demand: &Demand, outside: &Outside) -> Test {
        let values = self.values.iter();
        Test {
            accepts: values.map(|value| demand.accepts(value)).collect(),
            off_map: match outside {
                Outside::Repeat => None,
                Outside::Fail => Some(false),
                Outside::Value(value) => Some(demand.accepts(value)),
            },
        }
    }

    fn compile_variant(&self, rule: &Rule, variant: &Variant, weight_so_far: u32) -> ActiveVariant {
        let mut tiles = Vec::new();
        let mut is_opaque = false;
        for (tile, at) in &variant.tiles {
            if let Some(set) = self.book.tileset_place(&tile.set) {
                is_opaque |= self.book.tilesets[set].is_opaque(tile.id);
                let tile = SetTile {
                    set: set as u16,
                    id: tile.id,
                    flips: tile.flips,
                };
                tiles.push((tile, *at));
            }
        }
        let hides_the_rest = is_opaque && rule.alpha >= 1.0 && !rule.moves_its_tiles();
        ActiveVariant {
            weight_so_far,
            tiles,
            closes: rule.stops || hides_the_rest,
        }
    }

    pub fn book(&self) -> &Arc<Rulebook> {
        &self.book
    }

    /// In the order of their indices.
    pub fn values(&self) -> &[Text] {
        &self.values
    }

    fn value_named(&self, name: &str) -> Option<ValueIndex> {
        let place = self.values.iter().position(|value| **value == *name)?;
        Some(ValueIndex(place as u8))
    }

    /// The value of a cell that has a ground. None if the rules do not know that ground.
    pub fn ground(&self, name: &str) -> Option<ValueIndex> {
        self.value_named(name)
            .filter(|_| !Rulebook::is_kind_of_cell(name))
    }

    /// The value of a tunnel's cell, which is that of wall unless the rules know tunnels.
    pub fn tunnel(&self) -> ValueIndex {
        self.tunnel
    }

    /// In the order of their bits.
    pub fn tags(&self) -> &[Text] {
        &self.tags
    }

    pub fn has_door_rules(&self) -> bool {
        let mut rules = self.layers.iter().flatten();
        rules.any(|active| active.rule.door.is_some())
    }

    /// How many cells a tile can reach past the cell that it is drawn for.
    pub fn spill(&self) -> i32 {
        self.spill
    }

    /// How many cells round a rectangle can change its picture.
    pub fn reach(&self) -> i32 {
        self.spill + self.pattern_reach
    }
}

/// How many cells a rule's tiles can reach past their own, however it is mirrored.
pub fn spill_of(book: &Rulebook, look: &LayerLook, rule: &Rule) -> i32 {
    let longer = |(x, y): (i32, i32)| x.unsigned_abs().max(y.unsigned_abs());
    let scatter = longer(rule.scatter[0]).max(longer(rule.scatter[1]));
    let mut farthest = 0;
    for (tile, at) in rule.variants.iter().flat_map(|variant| &variant.tiles) {
        let Some(set) = book.tileset_place(&tile.set).map(|at| &book.tilesets[at]) else {
            continue;
        };
        let region = set
            .region(tile.id)
            .unwrap_or((&set.name, Default::default()))
            .1;
        let overhang = longer((region.width(), region.height())).saturating_sub(book.cell_px);
        farthest = farthest.max(overhang + longer(set.offset) + longer((*at).into()));
    }
    let pixels = farthest + longer(look.offset) + longer(rule.offset) + scatter;
    pixels.div_ceil(book.cell_px) as i32
}
