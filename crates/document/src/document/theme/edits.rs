//! Adds, moves and removes layers, groups, rules and tilesets. Each edit leaves picked what it made or moved.

use super::naming::push_layer;
use super::pick::ThemePick;
use crate::document::edits::naming::free_name;
use hedgerow_art::rules::{Demand, Pattern, Rule, RuleGroup, RulePlace, Rulebook, WALL};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::Tileset;

pub fn rule_mut(book: &mut Rulebook, id: u32) -> Option<&mut Rule> {
    let place = book.place_of(id)?;
    Some(&mut book.layers[place.layer].groups[place.group].rules[place.rule])
}

pub fn add_layer(book: &mut Rulebook, picked: &mut ThemePick) {
    *picked = ThemePick::Layer(push_layer(book, "Layer"));
}

/// The place of what is picked, or else the start of the uppermost layer, which is made if there is none.
fn place_near(book: &mut Rulebook, picked: &ThemePick) -> RulePlace {
    let start = |layer, group| RulePlace {
        layer,
        group,
        rule: 0,
    };
    match *picked {
        ThemePick::Layer(layer) => start(layer, 0),
        ThemePick::Group { layer, group } => start(layer, group),
        ThemePick::Rule { id, .. } => book.place_of(id).unwrap_or(start(0, 0)),
        _ if book.layers.is_empty() => start(push_layer(book, "Tiles"), 0),
        _ => start(book.layers.len() - 1, 0),
    }
}

pub fn add_group(book: &mut Rulebook, picked: &mut ThemePick) {
    let RulePlace { layer, group, .. } = place_near(book, picked);
    let groups = &mut book.layers[layer].groups;
    let name = free_name("Group", " ", |name| {
        groups.iter().any(|own| *own.name == *name)
    });
    groups.insert(group, RuleGroup::new(&name, Vec::new()));
    *picked = ThemePick::Group { layer, group };
}

/// Adds a rule for every wall, before the one that is picked. It draws nothing until it is given a tile.
pub fn add_rule(book: &mut Rulebook, picked: &mut ThemePick) {
    let place = place_near(book, picked);
    let id = book.free_id();
    let groups = &mut book.layers[place.layer].groups;
    if groups.is_empty() {
        groups.push(RuleGroup::new("Rules", Vec::new()));
    }
    let pattern = Pattern([(Cell::default(), Demand::is(WALL))].into());
    groups[place.group]
        .rules
        .insert(place.rule, Rule::new(id, pattern, Vec::new()));
    *picked = ThemePick::rule(id);
}

/// The copy goes before its original, so that a change to it shows.
pub fn duplicate_rule(book: &mut Rulebook, picked: &mut ThemePick) {
    let Some(place) = picked.rule_id().and_then(|id| book.place_of(id)) else {
        return;
    };
    let copy = Rule {
        id: book.free_id(),
        ..book.rule(place).clone()
    };
    *picked = ThemePick::rule(copy.id);
    book.layers[place.layer].groups[place.group]
        .rules
        .insert(place.rule, copy);
}

/// Removes the layer, the group or the rule that is picked.
pub fn remove(book: &mut Rulebook, picked: &mut ThemePick) {
    match std::mem::take(picked) {
        ThemePick::Layer(layer) => drop(book.layers.remove(layer)),
        ThemePick::Group { layer, group } => drop(book.layers[layer].groups.remove(group)),
        ThemePick::Rule { id, .. } => {
            if let Some(place) = book.place_of(id) {
                book.layers[place.layer].groups[place.group]
                    .rules
                    .remove(place.rule);
            }
        }
        other => *picked = other,
    }
}

/// Moves a layer, a group or a rule to before what is now at a place. A layer heeds only the place's layer, and a group
/// only its layer and group.
pub fn move_to(book: &mut Rulebook, moved: &mut ThemePick, to: RulePlace) {
    // What is taken out leaves a hole, which closes if it lay before the place in the same list.
    let closed_up = |place: usize, hole: usize, is_same_list: bool| {
        place - usize::from(is_same_list && hole < place)
    };
    let group_count = book.layers.get(to.layer).map(|layer| layer.groups.len());
    match *moved {
        ThemePick::Layer(from) if to.layer <= book.layers.len() => {
            let layer = book.layers.remove(from);
            let place = closed_up(to.layer, from, true);
            book.layers.insert(place, layer);
            *moved = ThemePick::Layer(place);
        }
        ThemePick::Group { layer, group } if Some(to.group) <= group_count => {
            let own = book.layers[layer].groups.remove(group);
            let group = closed_up(to.group, group, layer == to.layer);
            book.layers[to.layer].groups.insert(group, own);
            *moved = ThemePick::Group {
                layer: to.layer,
                group,
            };
        }
        ThemePick::Rule { id, .. } if Some(to.group) < group_count => {
            let Some(from) = book.place_of(id) else {
                return;
            };
            let rule = book.layers[from.layer].groups[from.group]
                .rules
                .remove(from.rule);
            let rules = &mut book.layers[to.layer].groups[to.group].rules;
            let place = closed_up(
                to.rule,
                from.rule,
                (from.layer, from.group) == (to.layer, to.group),
            );
            rules.insert(place.min(rules.len()), rule);
        }
        _ => {}
    }
}

/// Takes a cell of a pattern from anything to a value, to all but that value, and back to anything.
pub fn cycle(pattern: &mut Pattern, step: Cell, value: &str) {
    let wanted = Demand::is(value);
    match pattern.0.remove(&step) {
        Some(old) if old == wanted => drop(pattern.0.insert(step, wanted.opposite())),
        Some(old) if old.values == wanted.values => {}
        _ => drop(pattern.0.insert(step, wanted)),
    }
}

/// Adds a value to those that a cell of a pattern demands or forbids, or takes it from them.
pub fn toggle_value(pattern: &mut Pattern, step: Cell, value: &str) {
    let Some(demand) = pattern.0.get_mut(&step) else {
        return cycle(pattern, step, value);
    };
    if !demand.values.remove(value) {
        demand.values.insert(value.into());
    } else if demand.values.is_empty() {
        pattern.0.remove(&step);
    }
}

/// Adds a tileset, or puts it in the place of the one with a name, whose tiles then come from it.
pub fn put_tileset(book: &mut Rulebook, mut tileset: Tileset, replaced: Option<&str>) {
    if let Some(place) = replaced.and_then(|name| book.tileset_place(name)) {
        tileset.name = book.tilesets[place].name.clone();
        book.tilesets[place] = tileset;
        return;
    }
    if book.tilesets.is_empty() {
        book.cell_px = tileset.tile_px.0;
    }
    tileset.name = free_name(&tileset.name, "-", |name| {
        book.tileset_place(name).is_some()
    });
    book.tilesets.push(tileset);
}

/// Whether a rule or a figure has a tile of a tileset.
pub fn uses_tileset(book: &Rulebook, name: &str) -> bool {
    let of_rules = book.rules().flat_map(|(_, rule)| rule.tiles());
    let mut tiles = of_rules.chain(book.figures.values().flatten());
    tiles.any(|tile| *tile.set == *name)
}
