//! A rulebook as the text of a `rules.ron`. Fields that have their defaults are left out.

use std::fmt::{self, Debug, Display, Formatter};

use super::read::RULES_VERSION;
use super::signs::Signs;
use super::variant;
use crate::rules::book::{RuleGroup, RuleLayer, Rulebook};
use crate::rules::door::DoorDemand;
use crate::rules::neighbourhood::Neighbourhood;
use crate::rules::rule::{Checker, Noise, Outside, Rule};
use hedgerow_core::level::syntax::{
    Fields, list, map, pair, quoted_list, write_field, write_field_if, write_lines, write_list,
    write_some,
};
use hedgerow_core::store::quoted;

struct Writer<'a> {
    signs: Signs,
    usual_set: &'a str,
}

impl Display for Rulebook {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let demands = self.rules().flat_map(|(_, rule)| rule.pattern.0.values());
        let writer = Writer {
            signs: Signs::for_demands(demands),
            usual_set: self.tilesets.first().map_or("", |set| &set.name),
        };
        writeln!(f, "Rules(")?;
        write_field(f, "format", RULES_VERSION)?;
        write_field(f, "cell_px", self.cell_px)?;
        let thickness = format!("{:?}", self.wall_thickness);
        write_field_if(
            f,
            self.wall_thickness != (1, 1),
            "wall_thickness",
            thickness,
        )?;
        write_list(f, "tilesets", self.tilesets.iter())?;
        if !self.grounds.is_empty() {
            write_list(f, "grounds", self.grounds.iter())?;
        }
        writer.write_signs(f)?;
        let figures = self.figures.iter().map(|(name, tiles)| {
            let words = tiles.iter().map(|tile| tile.spelt(writer.usual_set));
            (name, list(words.map(|word| format!("\"{word}\""))))
        });
        write_field_if(f, !self.figures.is_empty(), "figures", map(figures))?;
        let layers = self.layers.iter().map(|layer| writer.layer(layer));
        write_list(f, "layers", layers)?;
        if !self.shown.is_empty() {
            let pattern =
                |shown: &Neighbourhood| format!("\"{}\"", writer.signs.write(&shown.pattern()));
            write_list(f, "shown", self.shown.iter().map(pattern))?;
        }
        write_some(f, "source", self.source.as_ref())?;
        writeln!(f, ")")
    }
}

impl Writer<'_> {
    fn write_signs(&self, f: &mut Formatter) -> fmt::Result {
        let mut signs = Vec::new();
        for (sign, demand) in self.signs.listed() {
            let verb = if demand.forbids { "Not" } else { "Is" };
            let values = Vec::from_iter(demand.values.iter().cloned());
            signs.push((
                sign.to_string(),
                format!("{verb}({})", quoted_list(&values)),
            ));
        }
        write_field_if(f, !signs.is_empty(), "signs", map(signs))
    }

    fn layer(&self, layer: &RuleLayer) -> impl Display {
        fmt::from_fn(move |f| {
            let mut fields = Fields::begin(f, "name", quoted(&layer.look.name))?;
            layer.look.add_to(&mut fields)?;
            fields.add_if(layer.seed != 0, "seed", layer.seed)?;
            fields.add_some("yields_to", layer.yields_to.as_deref().map(quoted))?;
            fields.add_lines("groups", layer.groups.iter().map(|group| self.group(group)))?;
            fields.end()
        })
    }

    fn group(&self, group: &RuleGroup) -> impl Display {
        let rules = fmt::from_fn(move |f| {
            let rules = group.rules.iter().map(|rule| self.rule(rule));
            write_lines(f, rules, Fields::DEPTH + 1)
        });
        fmt::from_fn(move |f| {
            let mut fields = Fields::begin(f, "name", quoted(&group.name))?;
            fields.add_if(!group.is_active, "active", false)?;
            fields.add_some("tag", group.tag.as_deref().map(quoted))?;
            fields.add("rules", &rules)?;
            fields.end()
        })
    }

    fn rule(&self, rule: &Rule) -> impl Display {
        fmt::from_fn(move |f| {
            let mut fields = Fields::begin(f, "id", rule.id)?;
            fields.add_if(!rule.is_active, "active", false)?;
            fields.add("pattern", quoted(&self.signs.write(&rule.pattern)))?;
            fields.add_some("outside", outside(&rule.outside))?;
            fields.add_some("door", rule.door.as_ref().map(door))?;
            fields.add_if(rule.flip_x, "flip_x", true)?;
            fields.add_if(rule.flip_y, "flip_y", true)?;
            fields.add_if(rule.chance != 1.0, "chance", rule.chance)?;
            fields.add_if(rule.every != (1, 1), "every", as_debug(rule.every))?;
            fields.add_if(rule.start != (0, 0), "start", pair(rule.start))?;
            let has_checker = rule.checker != Checker::None;
            fields.add_if(has_checker, "checker", as_debug(rule.checker))?;
            fields.add_some("noise", rule.noise.map(noise))?;
            fields.add_if(rule.offset != (0, 0), "offset", pair(rule.offset))?;
            for (name, range) in ["scatter_x", "scatter_y"].into_iter().zip(rule.scatter) {
                fields.add_if(range != (0, 0), name, pair(range))?;
            }
            fields.add_if(rule.alpha != 1.0, "alpha", rule.alpha)?;
            fields.add_if(!rule.stops, "stops", false)?;
            let text = |variant| variant::write(variant, self.usual_set);
            let variants: Vec<String> = rule.variants.iter().map(text).collect();
            fields.add("tiles", quoted_list(&variants))?;
            fields.end()
        })
    }
}

/// For numbers and plain variants, and tuples and lists of those, which RON writes as Rust does.
fn as_debug(value: impl Debug) -> String {
    format!("{value:?}")
}

fn outside(outside: &Outside) -> Option<String> {
    match outside {
        Outside::Repeat => None,
        Outside::Fail => Some("Fail".to_owned()),
        Outside::Value(value) => Some(format!("Value({})", quoted(value))),
    }
}

fn door(door: &DoorDemand) -> String {
    let fields = [
        ("kinds", !door.kinds.is_empty(), as_debug(&door.kinds)),
        ("sides", !door.sides.is_empty(), as_debug(&door.sides)),
        ("parts", !door.parts.is_empty(), as_debug(&door.parts)),
        (
            "open",
            door.open.is_some(),
            as_debug(door.open == Some(true)),
        ),
    ];
    let given = fields.into_iter().filter(|&(_, is_given, _)| is_given);
    let fields: Vec<String> = given
        .map(|(name, _, value)| format!("{name}: {value}"))
        .collect();
    format!("({})", fields.join(", "))
}

fn noise(noise: Noise) -> String {
    format!(
        "(seed: {}, scale: {}, octaves: {})",
        noise.seed, noise.scale, noise.octaves
    )
}
