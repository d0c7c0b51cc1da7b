//! Where a theme's rules fire on one seed, and which gaps they leave on many.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::survey::{Findings, Survey};
use crate::sweep::SeedRange;
use hedgerow_art::rules::{Gap, GapKind, Mend, Program, StripSet, Surroundings};
use hedgerow_art::scene::Window;
use hedgerow_art::theme::Theme;
use hedgerow_art::tiling::Decorator;
use hedgerow_core::analysis::{Checks, Report};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::Generated;
use hedgerow_core::level::{Level, LevelKey};

/// Rules are run on squares of this many cells a side, which bounds the memory that a large map takes.
const BLOCK: i32 = 224;
/// How many cells round a gap its picture shows.
const PICTURE_REACH: i32 = 2;

/// A theme as part of a key. It equals only itself.
#[derive(Clone)]
pub struct ThemeKey(pub Arc<Theme>);

impl PartialEq for ThemeKey {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// One seed as a theme's rules see it.
#[derive(Clone, Copy)]
pub struct RuledMap<'a> {
    generated: &'a Generated,
    theme: &'a Theme,
    program: &'a Program,
}

/// How often each rule fires on one seed.
pub struct RuleUses {
    /// The cells that each rule draws on, by its id. One that never fires is left out.
    pub counts: BTreeMap<u32, usize>,
    /// The cells of the rule or the gap that was asked for.
    pub marked: StripSet,
}

impl<'a> RuledMap<'a> {
    /// None if the theme has no rules.
    pub fn of(generated: &'a Generated, theme: &'a Theme) -> Option<Self> {
        let program = theme.rules.as_deref()?;
        Some(Self {
            generated,
            theme,
            program,
        })
    }

    fn window(&self, area: Area) -> Window {
        let layout = &self.generated.layout;
        let decorator = Decorator::new(self.generated.level.settings.looks.decor, layout.size());
        Window::of(
            layout,
            decorator,
            area.intersection(layout.size().area()),
            self.theme,
        )
    }

    fn seen<R>(&self, area: Area, look: impl FnOnce(&Surroundings) -> R) -> Option<R> {
        let is_on_map = self.generated.layout.size().area().holds(area);
        is_on_map.then(|| self.window(area).surroundings().map(look))?
    }

    fn for_each_block(&self, mut look: impl FnMut(&Surroundings, Area)) {
        let map = self.generated.layout.size().area();
        for y in map.rows().step_by(BLOCK as usize) {
            for x in map.columns().step_by(BLOCK as usize) {
                let block = Area::sized(Cell::new(x, y), BLOCK, BLOCK).intersection(map);
                self.seen(block, |surroundings| look(surroundings, block));
            }
        }
    }

    /// The layer and the id of each rule that draws for a cell, from the uppermost down.
    pub fn rules_at(&self, cell: Cell) -> Vec<(usize, u32)> {
        let mut rules = Vec::new();
        self.seen(Area::of(cell), |surroundings| {
            let runs = self.program.run(surroundings, Area::of(cell));
            for (layer, run) in runs.iter().enumerate().rev() {
                rules.extend(run.by_rule().map(|(rule, _)| (layer, rule.id)));
            }
        });
        rules
    }

    /// The uppermost layer that draws for a cell, or else the lowest.
    pub fn layer_at(&self, cell: Cell) -> usize {
        self.rules_at(cell).first().map_or(0, |&(layer, _)| layer)
    }

    pub fn mend(&self, cell: Cell, layer: usize) -> Option<Mend> {
        self.seen(Area::of(cell), |surroundings| {
            Mend::of_cell(self.program, surroundings, cell, layer)
        })
    }

    /// Where the theme has sprites beneath its rules, a cell that no rule draws is no gap.
    fn for_each_gap(&self, mut found: impl FnMut(Cell, Gap)) {
        let has_sprites = self.theme.draws_map_in_sprites();
        self.for_each_block(|surroundings, block| {
            self.program.gaps(surroundings, block, |cell, gap| {
                if !(has_sprites && gap.kind == GapKind::Undrawn) {
                    found(cell, gap);
                }
            });
        });
    }

    pub fn uses(&self, marked_rule: Option<u32>, marked_gap: Option<Gap>) -> RuleUses {
        let mut counts = BTreeMap::new();
        let mut marked = StripSet::empty(self.generated.layout.size().area());
        self.for_each_block(|surroundings, block| {
            for run in self.program.run(surroundings, block) {
                for (rule, cells) in run.by_rule() {
                    *counts.entry(rule.id).or_default() += cells.count();
                    if Some(rule.id) == marked_rule {
                        cells.cells().for_each(|cell| marked.insert(cell));
                    }
                }
            }
        });
        if marked_gap.is_some() {
            self.for_each_gap(|cell, gap| {
                if Some(gap) == marked_gap {
                    marked.insert(cell);
                }
            });
        }
        RuleUses { counts, marked }
    }
}

/// Asks which gaps a theme leaves on a range of seeds.
#[derive(Clone, PartialEq)]
pub struct GapSurvey {
    pub level: LevelKey,
    pub seeds: SeedRange,
    pub theme: ThemeKey,
}

#[derive(Clone, Default)]
pub struct FoundGaps {
    pub tried: u64,
    gaps: BTreeMap<Gap, FoundGap>,
}

#[derive(Clone)]
pub struct FoundGap {
    /// On all seeds together.
    pub cells: u64,
    /// How many seeds have it.
    pub seeds: u64,
    /// Where it was first met.
    pub example: Arc<GapExample>,
}

pub struct GapExample {
    pub seed: u32,
    pub cell: Cell,
    /// The layer to mend it in.
    pub layer: usize,
    /// This window draws the cell amid its neighbours, in the survey's theme.
    pub window: Window,
}

impl FoundGaps {
    pub fn commonest_first(&self) -> Vec<(Gap, &FoundGap)> {
        let mut gaps: Vec<_> = self.gaps.iter().map(|(&gap, found)| (gap, found)).collect();
        gaps.sort_by_key(|(_, found)| std::cmp::Reverse(found.cells));
        gaps
    }
}

impl Survey for GapSurvey {
    type Findings = FoundGaps;

    fn subject(&self) -> (&Level, SeedRange) {
        (&self.level, self.seeds)
    }

    fn no_findings(&self, _: &Checks) -> FoundGaps {
        FoundGaps::default()
    }

    fn look(&self, report: &Report, _: &Checks) -> BTreeMap<Gap, FoundGap> {
        let mut gaps = BTreeMap::new();
        let Some(map) = RuledMap::of(&report.generated, &self.theme.0) else {
            return gaps;
        };
        map.for_each_gap(|cell, gap| {
            let first = || {
                let example = GapExample {
                    seed: report.generated.seed,
                    cell,
                    layer: map.layer_at(cell),
                    window: map.window(Area::of(cell).grown(PICTURE_REACH)),
                };
                FoundGap {
                    cells: 0,
                    seeds: 1,
                    example: Arc::new(example),
                }
            };
            gaps.entry(gap).or_insert_with(first).cells += 1;
        });
        gaps
    }
}

impl Findings for FoundGaps {
    type Seen = BTreeMap<Gap, FoundGap>;

    fn tried(&self) -> u64 {
        self.tried
    }

    fn add(&mut self, _seed: u32, seen: Self::Seen) {
        self.tried += 1;
        for (gap, new) in seen {
            let add_new = |known: &mut FoundGap| {
                known.cells += new.cells;
                known.seeds += new.seeds;
            };
            self.gaps.entry(gap).and_modify(add_new).or_insert(new);
        }
    }
}
