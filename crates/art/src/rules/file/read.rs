//! From the text of a `rules.ron` to a rulebook that is valid.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::signs::Signs;
use super::variant;
use crate::rules::book::{RuleGroup, RuleLayer, Rulebook};
use crate::rules::door::DoorDemand;
use crate::rules::given::GivenRules;
use crate::rules::neighbourhood::Neighbourhood;
use crate::rules::pattern::Demand;
use crate::rules::rule::{Checker, Noise, Outside, Rule};
use crate::rules::validate::{
    Flaw, FlawPlace, MAX_LAYERS, MAX_RULES, MAX_TILES, MAX_TILESETS, check_count,
};
use hedgerow_core::level::{Ground, LayerLook, LayerStyle, Source, Text, Tile, Tileset};
use hedgerow_core::store::{self, AtMost, Error, Notation, Version, quoted, unique_map, whole};

/// The file beside `theme.ron` that holds a theme's rules.
pub const RULES_FILE: &str = "rules.ron";
pub const RULES_VERSION: u32 = 3;
/// The longest text that is parsed, which keeps the memory for a file of nothing but rules in bounds.
const MAX_TEXT: usize = 16 << 20;

#[derive(Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct BookText {
    #[serde(rename = "format")]
    _format: Version<RULES_VERSION>,
    #[serde(deserialize_with = "whole")]
    cell_px: u32,
    #[serde(default, deserialize_with = "whole")]
    wall_thickness: Option<(u32, u32)>,
    tilesets: AtMost<Tileset, MAX_TILESETS>,
    #[serde(default)]
    grounds: AtMost<Ground, MAX_RULES>,
    #[serde(default, deserialize_with = "unique_map")]
    signs: BTreeMap<String, SignText>,
    #[serde(default, deserialize_with = "unique_map")]
    figures: BTreeMap<String, Vec<String>>,
    layers: AtMost<LayerText, MAX_LAYERS>,
    #[serde(default)]
    shown: AtMost<String, MAX_RULES>,
    source: Option<Source<GivenRules>>,
}

#[derive(Deserialize)]
enum SignText {
    Is(BTreeSet<Text>),
    Not(BTreeSet<Text>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LayerText {
    name: Text,
    #[serde(default, deserialize_with = "whole")]
    offset: (i32, i32),
    opacity: Option<f64>,
    #[serde(default)]
    over: bool,
    #[serde(default)]
    hidden: bool,
    #[serde(default)]
    style: LayerStyle,
    #[serde(default, deserialize_with = "whole")]
    seed: u32,
    yields_to: Option<Text>,
    groups: AtMost<GroupText, MAX_RULES>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GroupText {
    name: Text,
    active: Option<bool>,
    tag: Option<Text>,
    rules: AtMost<RuleText, MAX_RULES>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RuleText {
    #[serde(deserialize_with = "whole")]
    id: u32,
    active: Option<bool>,
    pattern: Option<String>,
    #[serde(default)]
    outside: Outside,
    door: Option<DoorDemand>,
    #[serde(default)]
    flip_x: bool,
    #[serde(default)]
    flip_y: bool,
    chance: Option<f64>,
    #[serde(default, deserialize_with = "whole")]
    every: Option<(u32, u32)>,
    #[serde(default, deserialize_with = "whole")]
    start: (i32, i32),
    #[serde(default)]
    checker: Checker,
    noise: Option<Noise>,
    #[serde(default, deserialize_with = "whole")]
    offset: (i32, i32),
    #[serde(default, deserialize_with = "whole")]
    scatter_x: (i32, i32),
    #[serde(default, deserialize_with = "whole")]
    scatter_y: (i32, i32),
    alpha: Option<f64>,
    stops: Option<bool>,
    tiles: Vec<String>,
}

/// What the short forms in a file stand for.
struct Legend {
    signs: Signs,
    /// The first tileset, which tiles need not name.
    usual_set: Text,
}

impl Rulebook {
    pub fn parse(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_TEXT {
            return Err(Error::new("the rules are longer than the limit of 16 MiB"));
        }
        let file: BookText = store::from_ron(text)
            .map_err(|error| Notation::Ron.explain(text, error, RULES_VERSION))?;
        let book = file.into_book().and_then(|book| {
            book.validate()?;
            Ok(book)
        });
        book.map_err(|flaw| located(flaw, text))
    }
}

fn located(flaw: Flaw, text: &str) -> Error {
    let error = Error::new(flaw.cause);
    match flaw.place {
        FlawPlace::Field(field, item) => Notation::Ron.locate(text, error, field, item),
        FlawPlace::Rule(id) => match offset_of_rule(text, id) {
            Some(offset) => error.at_offset(text, offset),
            None => error,
        },
    }
}

/// Where the last `id: N` is. The tilesets, whose pictures have ids too, come before the rules.
fn offset_of_rule(text: &str, id: u32) -> Option<usize> {
    let mut offsets = text.rmatch_indices("id").map(|(offset, _)| offset);
    offsets.find(|offset| {
        let value = text[offset + 2..].trim_start().strip_prefix(':');
        let is_no_digit = |letter: char| !letter.is_ascii_digit();
        let digits = value.and_then(|value| value.trim_start().split(is_no_digit).next());
        digits.is_some_and(|digits| digits.parse() == Ok(id))
    })
}

impl BookText {
    /// Rules and tiles take far more memory than their text, so they are counted before they are made.
    fn check_counts(&self) -> Result<(), Flaw> {
        let groups = self.layers.0.iter().flat_map(|layer| &layer.groups.0);
        let rules = groups.flat_map(|group| &group.rules.0);
        check_count("layers", "rules", rules.clone().count(), MAX_RULES)?;
        let texts = rules
            .flat_map(|rule| &rule.tiles)
            .chain(self.figures.values().flatten());
        let tiles = texts.map(|text| variant::tile_count(text).max(1)).sum();
        check_count("layers", "tiles", tiles, MAX_TILES)
    }

    fn into_book(self) -> Result<Rulebook, Flaw> {
        self.check_counts()?;
        let mut book = Rulebook::new(self.cell_px, self.tilesets.0);
        book.grounds = self.grounds.0;
        book.source = self.source;
        book.wall_thickness = self.wall_thickness.unwrap_or(book.wall_thickness);
        let first_set = book.tilesets.first();
        let mut legend = Legend {
            signs: Signs::default(),
            usual_set: first_set.map(|set| set.name.clone()).unwrap_or_default(),
        };
        for (key, sign) in self.signs {
            let (values, forbids) = match sign {
                SignText::Is(values) => (values, false),
                SignText::Not(values) => (values, true),
            };
            let added = legend.signs.add(&key, Demand { values, forbids });
            added.map_err(|cause| Flaw::of_field("signs", None, cause))?;
        }
        for (name, words) in self.figures {
            let tiles = words
                .iter()
                .map(|word| Tile::parse(word, &legend.usual_set));
            let tiles = tiles.collect::<Result<_, _>>().map_err(|cause| {
                Flaw::of_field(
                    "figures",
                    None,
                    format!("figure {}: {cause}", quoted(&name)),
                )
            })?;
            book.figures.insert(name.into(), tiles);
        }
        for layer in self.layers.0 {
            book.layers.push(layer.into_layer(&legend)?);
        }
        for (index, text) in self.shown.0.iter().enumerate() {
            let pattern = legend.signs.read(text).ok();
            let shown = pattern.as_ref().and_then(Neighbourhood::of_pattern);
            book.shown.insert(shown.ok_or_else(|| {
                let cause = format!("{} is not the walls round a cell", quoted(text));
                Flaw::of_field("shown", Some(index), cause)
            })?);
        }
        Ok(book)
    }
}

impl LayerText {
    fn into_layer(self, legend: &Legend) -> Result<RuleLayer, Flaw> {
        let mut groups = Vec::new();
        for group in self.groups.0 {
            let mut rules = Vec::new();
            for rule in group.rules.0 {
                let id = rule.id;
                let rule = rule.into_rule(legend);
                rules.push(rule.map_err(|cause| Flaw::of_rule(id, &cause))?);
            }
            groups.push(RuleGroup {
                name: group.name,
                is_active: group.active.unwrap_or(true),
                tag: group.tag,
                rules,
            });
        }
        Ok(RuleLayer {
            look: LayerLook {
                name: self.name,
                offset: self.offset,
                opacity: self.opacity.unwrap_or(1.0),
                over: self.over,
                hidden: self.hidden,
                style: self.style,
            },
            seed: self.seed,
            yields_to: self.yields_to,
            groups,
        })
    }
}

impl RuleText {
    fn into_rule(self, legend: &Legend) -> Result<Rule, String> {
        let read_variant = |text: &String| variant::read(text, &legend.usual_set);
        Ok(Rule {
            id: self.id,
            is_active: self.active.unwrap_or(true),
            pattern: legend.signs.read(self.pattern.as_deref().unwrap_or("?"))?,
            outside: self.outside,
            door: self.door,
            flip_x: self.flip_x,
            flip_y: self.flip_y,
            variants: self
                .tiles
                .iter()
                .map(read_variant)
                .collect::<Result<_, _>>()?,
            chance: self.chance.unwrap_or(1.0),
            every: self.every.unwrap_or((1, 1)),
            start: self.start,
            checker: self.checker,
            noise: self.noise,
            offset: self.offset,
            scatter: [self.scatter_x, self.scatter_y],
            alpha: self.alpha.unwrap_or(1.0),
            stops: self.stops.unwrap_or(true),
        })
    }
}
