//! All the rules of a theme, in their layers and groups, with the tilesets that they draw from.

use std::collections::{BTreeMap, BTreeSet};

use super::given::GivenRules;
use super::neighbourhood::Neighbourhood;
use super::pattern::{FLOOR, TUNNEL, WALL};
use super::rule::{Outside, Rule};
use hedgerow_core::level::{Ground, LayerLook, Source, Text, Tile, Tileset};

#[derive(Clone, Debug, PartialEq)]
pub struct Rulebook {
    /// The side of a cell in the pixels of its tiles and offsets.
    pub cell_px: u32,
    /// Their paths lead from the theme's folder.
    pub tilesets: Vec<Tileset>,
    /// The grounds that its art was made for, which a level can take over.
    pub grounds: Vec<Ground>,
    /// The thinnest wall that its art can draw, across and down.
    pub wall_thickness: (u32, u32),
    /// The tiles that stand for a sprite or a marker type, by its name. `player` stands for all four of its sprites.
    pub figures: BTreeMap<Text, Vec<Tile>>,
    /// From the bottom up.
    pub layers: Vec<RuleLayer>,
    /// What the examples showed, if the rules were learnt. For all else the rules are only a guess.
    pub shown: BTreeSet<Neighbourhood>,
    /// The project that it follows. Learnt rules are the user's own, and have none.
    pub source: Option<Source<GivenRules>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RuleLayer {
    pub look: LayerLook,
    /// It seeds the chances of its rules, with the level's decor seed added.
    pub seed: u32,
    /// The layer on whose hand-placed tiles this one draws nothing.
    pub yields_to: Option<Text>,
    /// An earlier rule is tried first, and is drawn over the later ones.
    pub groups: Vec<RuleGroup>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RuleGroup {
    pub name: Text,
    pub is_active: bool,
    /// With this, it draws only in the rooms that have the tag, and on the walls nearest them.
    pub tag: Option<Text>,
    pub rules: Vec<Rule>,
}

/// Where a rule stands in its book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RulePlace {
    pub layer: usize,
    pub group: usize,
    pub rule: usize,
}

impl RuleLayer {
    pub fn new(look: LayerLook, groups: Vec<RuleGroup>) -> Self {
        Self {
            look,
            seed: 0,
            yields_to: None,
            groups,
        }
    }
}

impl RuleGroup {
    pub fn new(name: &str, rules: Vec<Rule>) -> Self {
        Self {
            name: name.into(),
            is_active: true,
            tag: None,
            rules,
        }
    }
}

impl Rulebook {
    pub fn new(cell_px: u32, tilesets: Vec<Tileset>) -> Self {
        Self {
            cell_px,
            tilesets,
            grounds: Vec::new(),
            wall_thickness: (1, 1),
            figures: BTreeMap::new(),
            layers: Vec::new(),
            shown: BTreeSet::new(),
            source: None,
        }
    }

    /// Every path that it holds, for whoever writes it into another folder.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut Text> {
        let of_tilesets = self.tilesets.iter_mut().flat_map(Tileset::paths_mut);
        of_tilesets.chain(self.source.iter_mut().flat_map(Source::paths_mut))
    }

    /// Every rule, whether it is active or not.
    pub fn rules(&self) -> impl Iterator<Item = (RulePlace, &Rule)> {
        let groups = self.layers.iter().enumerate().flat_map(|(layer, own)| {
            let groups = own.groups.iter().enumerate();
            groups.map(move |(group, own)| (layer, group, own))
        });
        groups.flat_map(|(layer, group, own)| {
            let rules = own.rules.iter().enumerate();
            rules.map(move |(rule, own)| (RulePlace { layer, group, rule }, own))
        })
    }

    pub fn rule(&self, place: RulePlace) -> &Rule {
        &self.layers[place.layer].groups[place.group].rules[place.rule]
    }

    pub fn place_of(&self, id: u32) -> Option<RulePlace> {
        let (place, _) = self.rules().find(|(_, rule)| rule.id == id)?;
        Some(place)
    }

    /// The lowest id that no rule has.
    pub fn free_id(&self) -> u32 {
        let taken: BTreeSet<u32> = self.rules().map(|(_, rule)| rule.id).collect();
        (1..).find(|id| !taken.contains(id)).unwrap_or(0)
    }

    /// The values that the rules tell apart, beginning with wall and floor. Any other ground counts as floor, and a
    /// tunnel counts as wall unless it is among them.
    pub fn values(&self) -> Vec<Text> {
        let mut others = BTreeSet::new();
        others.extend(self.grounds.iter().map(|ground| &ground.name));
        for (_, rule) in self.rules() {
            others.extend(rule.pattern.0.values().flat_map(|demand| &demand.values));
            if let Outside::Value(value) = &rule.outside {
                others.insert(value);
            }
        }
        others.retain(|value| ![WALL, FLOOR].contains(&&***value));
        let first = [WALL, FLOOR].map(Text::from);
        first
            .into_iter()
            .chain(others.into_iter().cloned())
            .collect()
    }

    /// Whether a name means a kind of cell to rules, so that they cannot tell a ground by it.
    pub fn is_kind_of_cell(name: &str) -> bool {
        [WALL, FLOOR, TUNNEL].contains(&name)
    }

    /// The tags that groups are limited to.
    pub fn tags(&self) -> BTreeSet<Text> {
        let groups = self.layers.iter().flat_map(|layer| &layer.groups);
        groups.filter_map(|group| group.tag.clone()).collect()
    }

    /// The place of a tileset in [`Self::tilesets`].
    pub fn tileset_place(&self, name: &str) -> Option<usize> {
        self.tilesets.iter().position(|own| *own.name == *name)
    }
}
