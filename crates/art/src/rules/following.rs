//! How a rulebook follows its project without losing what was done to it since.

use std::collections::{BTreeMap, BTreeSet};

use super::book::{RuleGroup, RuleLayer, Rulebook};
use super::given::GivenRules;
use super::rule::Rule;
use hedgerow_core::level::{Digest, LayerLook, Text, Tile};

fn group_name(layer: &RuleLayer, group: &RuleGroup) -> Text {
    format!("{}/{}", layer.look.name, group.name).into()
}

/// A rule's digest is made from its text, which stays the same from version to version.
fn digest_of(rule: &Rule) -> Digest {
    let mut book = Rulebook::new(1, Vec::new());
    let group = RuleGroup::new("", vec![rule.clone()]);
    book.layers
        .push(RuleLayer::new(LayerLook::new(Text::default()), vec![group]));
    let text = book.to_string();
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with("(id:") || line.starts_with("signs:"));
    Digest::of(&lines.collect::<String>())
}

impl GivenRules {
    pub fn of(book: &Rulebook) -> Self {
        let mut off = Vec::new();
        for layer in &book.layers {
            let groups = layer.groups.iter().filter(|group| !group.is_active);
            off.extend(groups.map(|group| group_name(layer, group)));
        }
        Self {
            rules: book
                .rules()
                .map(|(_, rule)| (rule.id, digest_of(rule)))
                .collect(),
            off,
        }
    }
}

impl Rulebook {
    /// What its project has now, with the rules that were added, changed, moved or deleted here as they are here.
    pub fn following(&self, fresh: &Rulebook) -> Rulebook {
        let given = self
            .source
            .as_ref()
            .map(|source| source.gave.clone())
            .unwrap_or_default();
        let digests: BTreeMap<u32, Digest> = given.rules.iter().copied().collect();
        let mut own = self.clone();
        own.make_way_for(fresh, &digests);
        let is_designers = |rule: &Rule| digests.get(&rule.id) != Some(&digest_of(rule));
        let by_id = |book: &Rulebook| {
            book.rules()
                .map(|(_, rule)| (rule.id, rule.clone()))
                .collect::<BTreeMap<_, _>>()
        };
        let (own_rules, mut rules) = (by_id(&own), by_id(fresh));
        rules.retain(|id, _| own_rules.contains_key(id) || !digests.contains_key(id));
        rules.extend(
            own_rules
                .iter()
                .filter(|(_, rule)| is_designers(rule))
                .map(|(&id, rule)| (id, rule.clone())),
        );

        let own_order = own
            .rules()
            .map(|(_, rule)| rule.id)
            .filter(|id| digests.contains_key(id));
        let given_order = given
            .rules
            .iter()
            .map(|&(id, _)| id)
            .filter(|id| own_rules.contains_key(id));
        let [first, second] = if own_order.eq(given_order) {
            [fresh, &own]
        } else {
            [&own, fresh]
        };
        let mut book = Rulebook {
            cell_px: fresh.cell_px,
            layers: woven(&first.layers, &second.layers, rules),
            source: fresh.source.clone(),
            ..own.clone()
        };
        for layer in &mut book.layers {
            take_settings(layer, &own, fresh, &given);
        }
        for tileset in &fresh.tilesets {
            match book.tileset_place(&tileset.name) {
                Some(place) => book.tilesets[place] = tileset.clone(),
                None => book.tilesets.push(tileset.clone()),
            }
        }
        for ground in &fresh.grounds {
            match book.grounds.iter_mut().find(|own| own.name == ground.name) {
                Some(own) => *own = ground.clone(),
                None => book.grounds.push(ground.clone()),
            }
        }
        book
    }

    /// Gives another id to each rule that was added here, if the project has since used the same.
    fn make_way_for(&mut self, fresh: &Rulebook, given: &BTreeMap<u32, Digest>) {
        let theirs: BTreeSet<u32> = fresh.rules().map(|(_, rule)| rule.id).collect();
        let mut taken: BTreeSet<u32> = self.rules().map(|(_, rule)| rule.id).collect();
        taken.extend(theirs.iter().chain(given.keys()));
        let free = (1..).filter(|id| !taken.contains(id));
        let clashing = self
            .rules_mut()
            .filter(|rule| theirs.contains(&rule.id) && !given.contains_key(&rule.id));
        for (rule, id) in clashing.zip(free) {
            rule.id = id;
        }
    }

    /// Changes every tile. A rule that was as its project gave it still counts as that.
    pub fn change_tiles(&mut self, change: impl Fn(&mut Tile)) {
        let mut successors = BTreeMap::new();
        for rule in self.rules_mut() {
            let before = (rule.id, digest_of(rule));
            let placed = rule
                .variants
                .iter_mut()
                .flat_map(|variant| &mut variant.tiles);
            placed.for_each(|(tile, _)| change(tile));
            successors.insert(before, digest_of(rule));
        }
        self.figures.values_mut().flatten().for_each(change);
        for given in self
            .source
            .iter_mut()
            .flat_map(|source| &mut source.gave.rules)
        {
            given.1 = successors.get(given).copied().unwrap_or(given.1);
        }
    }

    fn rules_mut(&mut self) -> impl Iterator<Item = &mut Rule> {
        let groups = self.layers.iter_mut().flat_map(|layer| &mut layer.groups);
        groups.flat_map(|group| &mut group.rules)
    }
}

/// Lays `rules` out as the first layers have them. One that only the second have goes after what it follows there.
fn woven(
    first: &[RuleLayer],
    second: &[RuleLayer],
    mut rules: BTreeMap<u32, Rule>,
) -> Vec<RuleLayer> {
    let mut layers = first.to_vec();
    for group in layers.iter_mut().flat_map(|layer| &mut layer.groups) {
        group.rules = group
            .rules
            .iter()
            .filter_map(|rule| rules.remove(&rule.id))
            .collect();
    }
    for (layer_place, from_layer) in second.iter().enumerate() {
        for (group_place, from_group) in from_layer.groups.iter().enumerate() {
            for (place, old) in from_group.rules.iter().enumerate() {
                let Some(rule) = rules.remove(&old.id) else {
                    continue;
                };
                let is_its_layer = |layer: &RuleLayer| layer.look.name == from_layer.look.name;
                let empty_layer = || RuleLayer {
                    groups: Vec::new(),
                    ..from_layer.clone()
                };
                let layer = found_or_put(&mut layers, layer_place, is_its_layer, empty_layer);
                let empty_group = || RuleGroup {
                    rules: Vec::new(),
                    ..from_group.clone()
                };
                let group = found_or_put(
                    &mut layer.groups,
                    group_place,
                    |own| own.name == from_group.name,
                    empty_group,
                );
                let place_of =
                    |before: &Rule| group.rules.iter().position(|own| own.id == before.id);
                let before = from_group.rules[..place].iter().rev().find_map(place_of);
                group
                    .rules
                    .insert(before.map_or(0, |before| before + 1), rule);
            }
        }
    }
    layers
}

fn found_or_put<T>(
    items: &mut Vec<T>,
    place: usize,
    is_it: impl Fn(&T) -> bool,
    new: impl FnOnce() -> T,
) -> &mut T {
    let place = items.iter().position(is_it).unwrap_or_else(|| {
        let place = place.min(items.len());
        items.insert(place, new());
        place
    });
    &mut items[place]
}

/// Gives a layer and its groups the project's settings, but for those that a project has not and those switched here.
fn take_settings(layer: &mut RuleLayer, own: &Rulebook, fresh: &Rulebook, given: &GivenRules) {
    let [own, fresh] = [own, fresh].map(|book| {
        book.layers
            .iter()
            .find(|it| it.look.name == layer.look.name)
    });
    let (Some(own), Some(fresh)) = (own, fresh) else {
        return;
    };
    (layer.look, layer.seed, layer.yields_to) =
        (fresh.look.clone(), fresh.seed, fresh.yields_to.clone());
    layer.look.over = own.look.over;
    for group in &mut layer.groups {
        let first_id = group.rules.first().map(|rule| rule.id);
        // LDtk lets groups share a name, and then their rules tell them apart.
        let namesake_in = |layer: &'_ RuleLayer| {
            let namesakes = layer.groups.iter().rev().filter(|it| it.name == group.name);
            namesakes
                .max_by_key(|it| it.rules.iter().any(|rule| Some(rule.id) == first_id))
                .cloned()
        };
        if let (Some(here), Some(there)) = (namesake_in(own), namesake_in(fresh)) {
            let is_switched_here = here.is_active == given.off.contains(&group_name(own, &here));
            group.is_active = if is_switched_here {
                here.is_active
            } else {
                there.is_active
            };
            group.tag = here.tag;
        }
    }
}
