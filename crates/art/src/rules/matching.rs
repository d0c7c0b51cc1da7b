//! Finds the cells on which a rule's pattern, door, tag and chances all hold, on whole rows of bits.

use super::bits::{STRIP, StripSet};
use super::luck::draw_below;
use super::pattern::Pattern;
use super::program::{ActiveRule, Program};
use super::rule::{Checker, Rule};
use super::surroundings::Surroundings;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::Flips;

const MARGIN: i32 = Pattern::MAX_REACH;

/// A bit for each cell that a pattern can see. It is laid out as a [`StripSet`], with [`MARGIN`] more rows above and
/// below, and with words that begin [`MARGIN`] cells before their strips.
type Plane = Vec<u64>;

pub struct Matcher<'a> {
    program: &'a Program,
    surroundings: &'a Surroundings,
    /// The cells that are asked about.
    area: Area,
    strips: usize,
    /// Each value has a plane of the cells that hold it. A value that no cell has may have an empty plane.
    values: Vec<Plane>,
    on_map: Plane,
    /// The cells that pass each test, and below them those that have each tag, are kept once a rule has asked for them.
    answers: Vec<Option<Plane>>,
    tagged: Vec<Option<StripSet>>,
}

impl<'a> Matcher<'a> {
    /// `area` is not empty, and the surroundings hold it and all of the map that patterns see from it.
    pub fn new(program: &'a Program, surroundings: &'a Surroundings, area: Area) -> Self {
        let strips = (area.width() as usize).div_ceil(STRIP as usize);
        let length = strips * (area.height() + 2 * MARGIN) as usize;
        let known = surroundings.area;
        let mut values = vec![Plane::new(); program.values().len()];
        let mut on_map = Plane::with_capacity(length);
        for y in area.grown(MARGIN).rows() {
            let row = surroundings.row(y.clamp(known.top, known.bottom - 1));
            for first in area.columns().step_by(STRIP as usize) {
                let left = first - MARGIN;
                let word = on_map.len();
                on_map.push(columns_on_map(surroundings, Cell::new(left, y)));
                // A row is mostly long runs of one value.
                let last = row.len() as i32 - 1;
                let value_at = |bit: i32| row[(left + bit - known.left).clamp(0, last) as usize];
                let mut start = 0;
                while start < 64 {
                    let value = value_at(start);
                    let end = (start + 1..64).find(|&bit| value_at(bit) != value);
                    let end = end.unwrap_or(64);
                    let plane = &mut values[value.index()];
                    plane.resize(length, 0);
                    plane[word] |= run_of_bits(start, end);
                    start = end;
                }
            }
        }
        Self {
            program,
            surroundings,
            area,
            strips,
            values,
            on_map,
            answers: vec![None; program.tests.len()],
            tagged: vec![None; program.tags().len()],
        }
    }

    /// The `open` cells that the rule's door, tag and modulo allow.
    pub fn candidates(&mut self, active: &ActiveRule, open: &StripSet) -> StripSet {
        let mut cells = open.clone();
        if let Some(demand) = &active.rule.door {
            let mut at_doors = StripSet::empty(self.area);
            for door in &self.surroundings.doors {
                if demand.accepts(door) {
                    at_doors.insert(door.cell);
                }
            }
            cells.keep_only(&at_doors);
        }
        if let Some(tag) = active.tag {
            let Surroundings { tags, area, .. } = self.surroundings;
            let has_tag = |cell| {
                tags.get(area.position(cell))
                    .is_some_and(|bits| bits >> tag & 1 == 1)
            };
            cells.keep_only(
                self.tagged[tag].get_or_insert_with(|| StripSet::of(self.area, has_tag)),
            );
        }
        if active.rule.every != (1, 1) {
            self.keep_every(&active.rule, &mut cells);
        }
        cells
    }

    fn keep_every(&self, rule: &Rule, cells: &mut StripSet) {
        let (across, down) = (i64::from(rule.every.0), i64::from(rule.every.1));
        let place = |x: i32, y: i32| {
            let cell = self.surroundings.place_of(Cell::new(x, y));
            (i64::from(cell.x), i64::from(cell.y))
        };
        let is_odd_band = |at: i64, band: i64| at.div_euclid(band) % 2 != 0;
        // With a checker, the columns that pass depend on the band of rows, or the rows on the band of columns.
        let shifts = |is_checked: bool, start: i32| {
            if is_checked {
                [0, 1]
            } else {
                [-i64::from(start); 2]
            }
        };
        let columns = shifts(rule.checker == Checker::Horizontal, rule.start.0)
            .map(|shift| cells.row_of(|x| (place(x, 0).0 + shift) % across == 0));
        let row_shifts = shifts(rule.checker == Checker::Vertical, rule.start.1);
        let odd_bands = cells.row_of(|x| is_odd_band(place(x, 0).0, across));
        for (row, y) in cells.words.chunks_mut(self.strips).zip(self.area.rows()) {
            let y = place(0, y).1;
            let [if_even, if_odd] = row_shifts.map(|shift| all_if((y + shift) % down == 0));
            let columns = &columns[usize::from(is_odd_band(y, down))];
            for (strip, word) in row.iter_mut().enumerate() {
                let odd = odd_bands[strip];
                *word &= columns[strip] & (if_even & !odd | if_odd & odd);
            }
        }
    }

    /// Keeps the cells at which the rule's pattern fits, mirrored as given. Returns whether any are left.
    pub fn keep_matches(
        &mut self,
        active: &ActiveRule,
        flips: Flips,
        cells: &mut StripSet,
    ) -> bool {
        for &(step, test) in &active.tests {
            let step = flips.step(step);
            let first_word = (MARGIN + step.y) as usize * self.strips;
            let answers = &self.answers_to(test)[first_word..];
            let mut left = 0;
            for (word, answer) in cells.words.iter_mut().zip(answers) {
                *word &= answer >> (MARGIN + step.x);
                left |= *word;
            }
            if left == 0 {
                return false;
            }
        }
        true
    }

    fn answers_to(&mut self, place: usize) -> &Plane {
        self.answers[place].get_or_insert_with(|| {
            let test = &self.program.tests[place];
            let mut answers = vec![0; self.on_map.len()];
            let planes = self.values.iter().zip(&test.accepts);
            for (plane, _) in planes.filter(|&(_, &is_accepted)| is_accepted) {
                for (answer, word) in answers.iter_mut().zip(plane) {
                    *answer |= word;
                }
            }
            if let Some(off_map) = test.off_map {
                for (answer, on_map) in answers.iter_mut().zip(&self.on_map) {
                    *answer = *answer & on_map | all_if(off_map) & !on_map;
                }
            }
            answers
        })
    }

    /// Keeps the cells that the rule's chance and noise let through. `seed` is that of its layer.
    pub fn keep_lucky(&self, rule: &Rule, seed: u32, cells: &mut StripSet) {
        let place = |cell| self.surroundings.place_of(cell);
        if rule.chance < 1.0 {
            let seed = seed.wrapping_add(rule.id);
            let hundredths = (100.0 * rule.chance).ceil() as u32;
            cells.retain(|cell| draw_below(100, seed, place(cell)) < hundredths);
        }
        if let Some(noise) = &rule.noise {
            cells.retain(|cell| noise.covers(seed, place(cell)));
        }
    }
}

fn all_if(holds: bool) -> u64 {
    if holds { u64::MAX } else { 0 }
}

/// The bits from `start` up to, but not including, `end`.
fn run_of_bits(start: i32, end: i32) -> u64 {
    if start >= end {
        return 0;
    }
    u64::MAX >> (64 - (end - start)) << start
}

/// Which of the 64 cells from `first` rightwards are on the map.
fn columns_on_map(surroundings: &Surroundings, first: Cell) -> u64 {
    let on_map = Area::sized(first, 64, 1).intersection(surroundings.map.area());
    if on_map.is_empty() {
        return 0;
    }
    run_of_bits(on_map.left - first.x, on_map.right - first.x)
}
