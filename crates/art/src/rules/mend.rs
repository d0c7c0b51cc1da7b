//! Makes the narrowest rule that gives other tiles to a gap, or to all cells like one that looks wrong.

use super::book::{RuleGroup, RulePlace, Rulebook};
use super::gaps::{Gap, GapKind};
use super::neighbourhood::Neighbourhood;
use super::pattern::{Demand, Pattern};
use super::program::Program;
use super::rule::{Rule, Variant};
use super::surroundings::{Surroundings, ValueIndex};
use hedgerow_core::grid::{Area, Cell};

/// The groups that take the rules for gaps, at the start of a layer and at its end.
const FIRST_GROUP: &str = "Mended";
const LAST_GROUP: &str = "Filled in";
/// How far a cell amid its like is searched round for what sets it apart.
const REACH: i32 = 2;

/// Where a new rule goes in one layer, and which cells it is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Mend {
    layer: usize,
    pattern: Pattern,
    neighbourhood: Neighbourhood,
    position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Position {
    /// Before all rules but those for doors.
    First,
    /// Just before the rule with this id, so that it takes no cell from an earlier rule.
    Before(u32),
    /// After all rules, so that it draws only where none of them has stopped.
    Last,
}

impl Mend {
    pub fn of_gap(gap: Gap, layer: usize) -> Self {
        Self {
            layer,
            pattern: gap.neighbourhood.pattern(),
            neighbourhood: gap.neighbourhood,
            position: match gap.kind {
                GapKind::Undrawn => Position::Last,
                GapKind::Unshown => Position::First,
            },
        }
    }

    /// Cells are like this one if they have its value and its neighbourhood, and the same rule of the layer draws them.
    pub fn of_cell(
        program: &Program,
        surroundings: &Surroundings,
        cell: Cell,
        layer: usize,
    ) -> Self {
        let around = |step: Cell| surroundings.value(cell.moved(step.x, step.y));
        let name = |step: Cell| &*program.values()[around(step).index()];
        let neighbourhood = surroundings.neighbourhood(cell);
        let mut pattern = neighbourhood.pattern();
        look_further_if_plain(&mut pattern, |step| around(step) == ValueIndex::WALL);
        let middle = Cell::default();
        if program.values().len() > 2 {
            pattern.0.insert(middle, Demand::is(name(middle)));
        }

        let runs = program.run(surroundings, Area::of(cell));
        let culprit = runs.get(layer).and_then(|run| run.by_rule().next());
        let mut position = Position::Last;
        if let Some((rule, _)) = culprit {
            position = Position::Before(rule.id);
            let demands = || rule.pattern.0.iter();
            let fitting = rule.mirrorings().find(|flips| {
                demands().all(|(&step, demand)| demand.accepts(name(flips.step(step))))
            });
            if let Some(flips) = fitting {
                for (&step, demand) in demands() {
                    pattern
                        .0
                        .entry(flips.step(step))
                        .or_insert_with(|| demand.clone());
                }
            }
        }
        Self {
            layer,
            pattern,
            neighbourhood,
            position,
        }
    }

    /// Adds the rule, and returns its id. None if the book no longer has its layer, or the rule that it goes before.
    pub fn write_to(&self, book: &mut Rulebook, variants: Vec<Variant>) -> Option<u32> {
        let mut rule = Rule::new(book.free_id(), self.pattern.clone(), variants);
        let place = match self.position {
            Position::Before(id) => {
                let place = book.place_of(id)?;
                rule.door = book.rule(place).door.clone();
                place
            }
            Position::First => {
                let groups = &book.layers.get(self.layer)?.groups;
                let is_for_doors = |group: &&RuleGroup| {
                    group.rules.first().is_some_and(|rule| rule.door.is_some())
                };
                let after_doors = groups.iter().take_while(is_for_doors).count();
                self.start_of_group(book, FIRST_GROUP, after_doors, after_doors)
            }
            Position::Last => {
                let count = book.layers.get(self.layer)?.groups.len();
                self.start_of_group(book, LAST_GROUP, count.saturating_sub(1), count)
            }
        };
        if !book.shown.is_empty() {
            book.shown.insert(self.neighbourhood);
        }
        let rules = &mut book.layers[place.layer].groups[place.group].rules;
        // A cell that is mended twice keeps one rule.
        if let Some(old) = rules.get_mut(place.rule)
            && *old
                == (Rule {
                    id: old.id,
                    variants: old.variants.clone(),
                    ..rule.clone()
                })
        {
            old.variants = rule.variants;
            return Some(old.id);
        }
        let id = rule.id;
        rules.insert(place.rule, rule);
        Some(id)
    }

    /// The group of a name is expected at one place. If it is not there and at work everywhere, it is made at another.
    fn start_of_group(
        &self,
        book: &mut Rulebook,
        name: &str,
        expected: usize,
        new: usize,
    ) -> RulePlace {
        let groups = &mut book.layers[self.layer].groups;
        let is_it =
            |group: &RuleGroup| *group.name == *name && group.is_active && group.tag.is_none();
        let mut group = expected;
        if !groups.get(expected).is_some_and(is_it) {
            groups.insert(new, RuleGroup::new(name, Vec::new()));
            group = new;
        }
        RulePlace {
            layer: self.layer,
            group,
            rule: 0,
        }
    }
}

/// The outer corner of a wall's cap has the neighbourhood of solid rock, and differs only a knight's move away. Without
/// that cell, a rule for the corner would repaint all rock.
fn look_further_if_plain(pattern: &mut Pattern, is_wall: impl Fn(Cell) -> bool) {
    let middle = Cell::default();
    let is_alike = |step: &Cell| is_wall(*step) == is_wall(middle);
    if !pattern.0.keys().all(is_alike) {
        return;
    }
    let unlike = Area::of(middle)
        .grown(REACH)
        .cells()
        .filter(|step| !is_alike(step));
    if let Some(nearest) = unlike.min_by_key(|step| step.distance(middle)) {
        pattern
            .0
            .extend(Pattern::of_walls([(nearest, is_wall(nearest))]).0);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};
    use std::sync::Arc;

    use super::*;
    use crate::rules::{RuleLayer, WALL};
    use hedgerow_core::chance::Key;
    use hedgerow_core::grid::Size;
    use hedgerow_core::level::{LayerLook, Tile, Tileset};

    const MAP: Size = Size {
        width: 24,
        height: 18,
    };
    const MENDING: u32 = 9;

    fn tile(id: u32) -> Vec<Variant> {
        vec![Variant::of(Tile::new("set".into(), id))]
    }

    /// Draws faces, caps and rock, and no floor.
    fn walls() -> Rulebook {
        let rule = |id, cells: &[(i32, bool)]| {
            let cells = cells.iter().map(|&(y, is_wall)| (Cell::new(0, y), is_wall));
            Rule::new(id, Pattern::of_walls(cells), tile(id))
        };
        let rules = vec![
            rule(1, &[(0, true), (1, false)]),
            rule(2, &[(0, true), (2, false)]),
            rule(3, &[(0, true)]),
        ];
        let set = Tileset {
            name: "set".into(),
            tile_px: (8, 8),
            ..Tileset::default()
        };
        let mut book = Rulebook::new(8, vec![set]);
        let groups = vec![RuleGroup::new("Walls", rules)];
        book.layers
            .push(RuleLayer::new(LayerLook::new("Walls".into()), groups));
        book
    }

    /// Blocks of 3×3 cells, of which two in three are wall.
    fn map(seed: u64) -> Surroundings {
        Surroundings::of(MAP, MAP.area(), |cell| {
            match Key(seed)
                .at(Cell::new(cell.x / 3, cell.y / 3), (0, 0))
                .below(3)
            {
                0 => ValueIndex::FLOOR,
                _ => ValueIndex::WALL,
            }
        })
    }

    fn program(book: &Rulebook) -> Program {
        Program::new(Arc::new(book.clone()))
    }

    fn picture(book: &Rulebook, map: &Surroundings) -> BTreeMap<Cell, u32> {
        let mut tiles = BTreeMap::new();
        for layer in program(book).run(map, MAP.area()) {
            layer.tiles(|drawn| tiles.extend([(drawn.cell, drawn.tile.id)]));
        }
        tiles
    }

    fn gaps(book: &Rulebook, map: &Surroundings) -> BTreeMap<Cell, Gap> {
        let mut gaps = BTreeMap::new();
        program(book).gaps(map, MAP.area(), |cell, gap| gaps.extend([(cell, gap)]));
        gaps
    }

    fn mended_cells(before: &Rulebook, after: &Rulebook, map: &Surroundings) -> BTreeSet<Cell> {
        let [old, new] = [before, after].map(|book| picture(book, map));
        let changed = MAP
            .area()
            .cells()
            .filter(|cell| old.get(cell) != new.get(cell));
        changed
            .inspect(|cell| assert_eq!(new[cell], MENDING))
            .collect()
    }

    #[test]
    fn mending_a_gap_changes_all_its_cells_and_no_other() {
        let mut book = walls();
        book.shown.insert(Neighbourhood::SOLID);
        let map = map(1);
        let found = gaps(&book, &map);
        let kinds = BTreeSet::from_iter(found.values().map(|gap| gap.kind));
        assert_eq!(kinds.len(), 2);
        for gap in BTreeSet::from_iter(found.values().copied()) {
            let mut mended = book.clone();
            Mend::of_gap(gap, 0)
                .write_to(&mut mended, tile(MENDING))
                .unwrap();
            let mut left = found.clone();
            let its_cells = left
                .extract_if(.., |_, own| *own == gap)
                .map(|(cell, _)| cell);
            assert_eq!(mended_cells(&book, &mended, &map), its_cells.collect());
            assert_eq!(gaps(&mended, &map), left);
        }
    }

    #[test]
    fn mending_a_cell_changes_it_and_only_cells_that_were_drawn_and_lie_alike() {
        let book = walls();
        let map = map(2);
        let old = picture(&book, &map);
        for cell in MAP.area().cells().step_by(7) {
            let mut mended = book.clone();
            let mend = |book: &mut Rulebook, id| {
                Mend::of_cell(&program(book), &map, cell, 0).write_to(book, tile(id))
            };
            assert_eq!(mend(&mut mended, 5), mend(&mut mended, MENDING));
            let changed = mended_cells(&book, &mended, &map);
            assert!(changed.contains(&cell));
            for other in changed {
                assert_eq!(old.get(&other), old.get(&cell));
                assert_eq!(map.neighbourhood(other), map.neighbourhood(cell));
            }
        }
    }

    #[test]
    fn mending_the_corner_of_a_cap_leaves_the_rock_alone() {
        let room = Area::sized(Cell::new(8, 8), 5, 4);
        let map = Surroundings::of(MAP, MAP.area(), |cell| match room.contains(cell) {
            true => ValueIndex::FLOOR,
            false => ValueIndex::WALL,
        });
        let (book, corner) = (walls(), Cell::new(7, 6));
        let mut mended = book.clone();
        let mend = Mend::of_cell(&program(&book), &map, corner, 0);
        assert!(mend.pattern.0[&Cell::default()].accepts(WALL));
        mend.write_to(&mut mended, tile(MENDING));
        assert_eq!(mended_cells(&book, &mended, &map), BTreeSet::from([corner]));
    }
}
