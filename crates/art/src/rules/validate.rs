//! What makes a rulebook fit to run, and its limits.

use std::collections::BTreeSet;

use super::book::{RuleLayer, Rulebook};
use super::pattern::Pattern;
use super::program::spill_of;
use super::rule::Rule;
use hedgerow_core::level::{MAX_TILE_PX, Tile};
use hedgerow_core::store::quoted;
use hedgerow_core::words::{listing, number};

pub const MAX_RULES: usize = 10_000;
/// The most tiles in all rules and figures together. A variant without any counts as one.
pub const MAX_TILES: usize = 1_000_000;
pub const MAX_LAYERS: usize = 64;
pub const MAX_TILESETS: usize = 256;
/// A value is a byte, and a cell's tags are the bits of one word.
const MAX_VALUES: usize = 256;
const MAX_TAGS: usize = 64;
/// The largest cell of any theme, whether it has sprites or rules.
pub const MAX_CELL_PX: u32 = 512;
const MAX_THICKNESS: u32 = 8;
const MAX_VARIANTS: usize = 4096;
const MAX_WEIGHT: u32 = 100_000;
const MAX_OCTAVES: u32 = 8;
const MAX_EVERY: u32 = 4096;
/// How many cells a tile may lie from its own. Every picture looks this much further round itself.
const MAX_SPILL: i32 = 32;
/// The most tiles that the rules of one layer could draw for one cell.
const MAX_STACK: usize = 2048;

/// Why a book cannot be run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub place: FlawPlace,
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawPlace {
    /// A field of the file, or one of that field's items.
    Field(&'static str, Option<usize>),
    /// The rule with this id.
    Rule(u32),
}

impl Flaw {
    pub(super) fn of_field(field: &'static str, item: Option<usize>, cause: String) -> Self {
        Self {
            place: FlawPlace::Field(field, item),
            cause,
        }
    }

    pub(super) fn of_rule(id: u32, cause: &str) -> Self {
        Self {
            place: FlawPlace::Rule(id),
            cause: format!("rule {id}: {cause}"),
        }
    }
}

pub(super) fn check_count(
    field: &'static str,
    noun: &str,
    count: usize,
    most: usize,
) -> Result<(), Flaw> {
    if count > most {
        let cause = format!("there are more {noun} than the limit of {}", number(most));
        return Err(Flaw::of_field(field, None, cause));
    }
    Ok(())
}

impl Rulebook {
    pub fn validate(&self) -> Result<(), Flaw> {
        self.validate_counts()?;
        let mut names = BTreeSet::new();
        for (index, tileset) in self.tilesets.iter().enumerate() {
            let is_new = names.insert(&tileset.name);
            let outcome = require(is_new, "another has that name").and(tileset.validate());
            outcome.map_err(|cause| {
                let cause = format!("tileset {}: {cause}", quoted(&tileset.name));
                Flaw::of_field("tilesets", Some(index), cause)
            })?;
        }
        for (name, tiles) in &self.figures {
            let count = require((1..=256).contains(&tiles.len()), "it needs 1 to 256 tiles");
            let known = tiles.iter().try_for_each(|tile| self.validate_tile(tile));
            count.and(known).map_err(|cause| {
                Flaw::of_field("figures", None, format!("figure {}: {cause}", quoted(name)))
            })?;
        }
        let mut names = BTreeSet::new();
        for (index, layer) in self.layers.iter().enumerate() {
            let is_new = names.insert(&layer.look.name);
            let outcome = require(is_new, "another has that name").and(validate_layer(layer));
            outcome.map_err(|cause| {
                let cause = format!("layer {}: {cause}", quoted(&layer.look.name));
                Flaw::of_field("layers", Some(index), cause)
            })?;
        }
        let mut ids = BTreeSet::new();
        for (place, rule) in self.rules() {
            require(ids.insert(rule.id), "another rule has that id")
                .and_then(|()| self.validate_rule(&self.layers[place.layer], rule))
                .map_err(|cause| Flaw::of_rule(rule.id, &cause))?;
        }
        Ok(())
    }

    fn validate_counts(&self) -> Result<(), Flaw> {
        if !(1..=MAX_CELL_PX).contains(&self.cell_px) {
            let cause = format!(
                "cell_px is {}, and the limit is 1 to {MAX_CELL_PX}",
                self.cell_px
            );
            return Err(Flaw::of_field("cell_px", None, cause));
        }
        let (across, down) = self.wall_thickness;
        if across.min(down) == 0 || across.max(down) > MAX_THICKNESS {
            let cause = format!("the limit for wall_thickness is 1 to {MAX_THICKNESS} each way");
            return Err(Flaw::of_field("wall_thickness", None, cause));
        }
        for (field, noun, count, most) in [
            ("tilesets", "tilesets", self.tilesets.len(), MAX_TILESETS),
            ("layers", "layers", self.layers.len(), MAX_LAYERS),
            ("layers", "rules", self.rules().count(), MAX_RULES),
            ("layers", "tiles", self.tile_count(), MAX_TILES),
            ("layers", "values", self.values().len(), MAX_VALUES),
            ("layers", "tags", self.tags().len(), MAX_TAGS),
        ] {
            check_count(field, noun, count, most)?;
        }
        Ok(())
    }

    fn tile_count(&self) -> usize {
        let variants = self.rules().flat_map(|(_, rule)| &rule.variants);
        let of_rules: usize = variants.map(|variant| variant.tiles.len().max(1)).sum();
        of_rules + self.figures.values().map(Vec::len).sum::<usize>()
    }

    fn validate_tile(&self, tile: &Tile) -> Result<(), String> {
        let Some(place) = self.tileset_place(&tile.set) else {
            let known = listing(self.tilesets.iter().map(|own| quoted(&own.name)));
            return Err(format!(
                "there is no tileset {}; the theme has {}",
                quoted(&tile.set),
                if known.is_empty() { "none" } else { &known }
            ));
        };
        let tileset = &self.tilesets[place];
        match tileset.region(tile.id) {
            Some(_) => Ok(()),
            None => Err(format!(
                "the tileset {} has no tile {}; its ids are below {}",
                quoted(&tile.set),
                tile.id,
                tileset.id_count()
            )),
        }
    }

    fn validate_rule(&self, layer: &RuleLayer, rule: &Rule) -> Result<(), String> {
        let is_small = rule.pattern.reach() <= Pattern::MAX_REACH;
        require(is_small, "its pattern is larger than the limit of 9×9")?;
        let has_few = rule.variants.len() <= MAX_VARIANTS;
        require(has_few, "it has more variants than the limit of 4,096")?;
        for variant in &rule.variants {
            let has_weight = (1..=MAX_WEIGHT).contains(&variant.weight);
            require(has_weight, "the limit for a weight is 1 to 100,000")?;
            for (tile, at) in &variant.tiles {
                self.validate_tile(tile)?;
                validate_pixels((*at).into())?;
            }
        }
        for (share, name) in [(rule.chance, "chance"), (rule.alpha, "alpha")] {
            let cause = format!("its {name} must be from 0 to 1");
            require((0.0..=1.0).contains(&share), &cause)?;
        }
        let (across, down) = rule.every;
        let is_in_range = across.min(down) >= 1 && across.max(down) <= MAX_EVERY;
        require(is_in_range, "the limit for `every` is 1 to 4,096")?;
        if let Some(noise) = rule.noise {
            let is_sound = noise.scale > 0.0 && noise.scale <= 100.0;
            require(is_sound, "the scale of noise is above 0, and at most 100")?;
            let has_few = (1..=MAX_OCTAVES).contains(&noise.octaves);
            require(has_few, "the limit for octaves is 1 to 8")?;
        }
        validate_pixels(rule.offset)?;
        for (least, most) in rule.scatter {
            require(least <= most, "its scatter must give the least first")?;
            validate_pixels((least, most))?;
        }
        let is_near = spill_of(self, &layer.look, rule) <= MAX_SPILL;
        require(
            is_near,
            "its tiles reach further than the limit of 32 cells",
        )
    }
}

fn validate_layer(layer: &RuleLayer) -> Result<(), String> {
    layer.look.validate()?;
    let mut stacked = 0;
    let mut last = 0;
    for rule in layer.groups.iter().flat_map(|group| &group.rules) {
        let counts = rule.variants.iter().map(|variant| variant.tiles.len());
        let most = counts.max().unwrap_or(0);
        if rule.stops {
            last = last.max(most);
        } else {
            stacked += most * rule.mirrorings().count();
        }
    }
    require(
        stacked + last <= MAX_STACK,
        "its rules could draw more tiles for one cell than the limit of 2,048; let more of them stop",
    )
}

fn validate_pixels((x, y): (i32, i32)) -> Result<(), String> {
    let is_near = x.unsigned_abs().max(y.unsigned_abs()) <= MAX_TILE_PX;
    require(is_near, "it has an offset past the limit of 4,096 pixels")
}

fn require(holds: bool, cause: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause.to_owned()) }
}
