//! One of LDtk's auto-layer rules as ours.

use super::art_file::{LayerDefinition, RuleDefinition};
use super::meanings::Meanings;
use hedgerow_art::rules::{Demand, Noise, Outside, Pattern, Rule, Variant};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{Tile, Tileset};

/// In a pattern, any value but that of unset cells.
const ANYTHING: i64 = 1_000_001;
/// A pattern's entries from this up stand for groups of values.
const FIRST_GROUP: i64 = 1000;

/// What all the rules of a layer share.
pub struct RuleReader<'a> {
    pub layer: &'a LayerDefinition,
    pub meanings: &'a Meanings,
    pub tileset: &'a Tileset,
    pub cell_px: f64,
}

impl RuleReader<'_> {
    pub fn read(&self, rule: &RuleDefinition) -> Result<Rule, String> {
        let share = |given: Option<f64>| given.unwrap_or(1.0).clamp(0.0, 1.0);
        let range = |a: i32, b: i32| (a.min(b), a.max(b));
        Ok(Rule {
            id: rule.uid,
            is_active: rule.active,
            pattern: self.pattern(rule)?,
            outside: match rule.out_of_bounds_value {
                Some(value) => Outside::Value(self.meanings.name_of(value.0)),
                None => Outside::Fail,
            },
            door: None,
            flip_x: rule.flip_x,
            flip_y: rule.flip_y,
            variants: self.variants(rule),
            chance: share(rule.chance.map(|chance| chance.0)),
            every: (rule.x_modulo.max(1), rule.y_modulo.max(1)),
            start: (rule.x_offset, rule.y_offset),
            checker: rule.checker,
            noise: rule.perlin_active.then(|| Noise {
                seed: rule.perlin_seed.0 as u32,
                scale: rule.perlin_scale.0.clamp(0.001, 100.0),
                octaves: rule.perlin_octaves.0.clamp(1.0, 8.0) as u32,
            }),
            offset: (rule.tile_x_offset, rule.tile_y_offset),
            scatter: [
                range(rule.tile_random_x_min, rule.tile_random_x_max),
                range(rule.tile_random_y_min, rule.tile_random_y_max),
            ],
            alpha: share(rule.alpha.map(|alpha| alpha.0)),
            stops: rule.break_on_match,
        })
    }

    fn pattern(&self, rule: &RuleDefinition) -> Result<Pattern, String> {
        let (size, entries) = (rule.size.0, &rule.pattern.0);
        if ![1, 3, 5, 7, 9].contains(&size) || entries.len() as i64 != size * size {
            return Err(format!(
                "its pattern of {} entries and size {size} is not a square of 1, 3, 5, 7 or 9 a side",
                entries.len()
            ));
        }
        let steps = Area::of(Cell::new(0, 0)).grown(size as i32 / 2).cells();
        let entries = steps.zip(entries).filter(|(_, entry)| entry.0 != 0);
        let demands = entries.map(|(step, entry)| (step, self.demand(entry.0)));
        Ok(Pattern(demands.collect()))
    }

    fn demand(&self, entry: i64) -> Demand {
        let demand = match entry.saturating_abs() {
            ANYTHING => Demand::is_not(&self.meanings.name_of(0)),
            group @ FIRST_GROUP.. => Demand {
                values: self.meanings.names_in_group(group / FIRST_GROUP - 1),
                forbids: false,
            },
            value => Demand::is(&self.meanings.name_of(value)),
        };
        if entry < 0 { demand.opposite() } else { demand }
    }

    fn variants(&self, rule: &RuleDefinition) -> Vec<Variant> {
        let is_stamp = rule.tile_mode == "Stamp";
        let lists: Vec<&[Option<u32>]> = match (&rule.tile_rects_ids, &rule.tile_ids) {
            (Some(lists), _) => lists.0.iter().map(|list| &list.0[..]).collect(),
            (None, Some(ids)) if is_stamp => ids.0.chunks(usize::MAX).collect(),
            (None, Some(ids)) => ids.0.chunks(1).collect(),
            (None, None) => Vec::new(),
        };
        let variant = |list: &[Option<u32>]| {
            let ids: Vec<u32> = list.iter().flatten().copied().collect();
            let bounds = Area::around(ids.iter().map(|&id| self.place_of(id)));
            let placed = |&id: &u32| {
                let at = if is_stamp {
                    self.place_in_stamp(rule, bounds, id)
                } else {
                    Cell::new(0, 0)
                };
                (Tile::new(self.tileset.name.clone(), id), at)
            };
            // A tile that has since been cut off its sheet draws nothing, but still takes its turn.
            let on_sheet = ids.iter().filter(|&&id| self.tileset.region(id).is_some());
            Variant {
                weight: 1,
                tiles: on_sheet.map(placed).collect(),
            }
        };
        lists.into_iter().map(variant).collect()
    }

    /// A tile's column and row on the sheet.
    fn place_of(&self, id: u32) -> Cell {
        let columns = self.tileset.grid().width.max(1) as u32;
        Cell::new((id % columns) as i32, (id / columns).min(1 << 20) as i32)
    }

    fn place_in_stamp(&self, rule: &RuleDefinition, bounds: Area, id: u32) -> Cell {
        let pixels = |place: i32, span: i32, pivot: f64, layer_pivot: f64| {
            ((f64::from(place) - pivot * f64::from(span - 1) + layer_pivot) * self.cell_px) as i32
        };
        let place = self.place_of(id).moved(-bounds.left, -bounds.top);
        Cell::new(
            pixels(
                place.x,
                bounds.width(),
                rule.pivot_x.0,
                self.layer.tile_pivot_x.0,
            ),
            pixels(
                place.y,
                bounds.height(),
                rule.pivot_y.0,
                self.layer.tile_pivot_y.0,
            ),
        )
    }
}
