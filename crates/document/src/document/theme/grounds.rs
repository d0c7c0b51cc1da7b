//! Lets rules draw a ground. One that they do not know keeps the base theme's art, which seldom suits a user's tiles.

use std::collections::BTreeSet;

use super::naming::push_layer;
use hedgerow_art::rules::{Demand, FLOOR, Pattern, Rule, RuleGroup, Rulebook};
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::Layout;
use hedgerow_core::level::Ground;

const GROUP: &str = "Grounds";

/// Whether the rules tell a ground from the floor, or never can.
pub fn is_known(book: &Rulebook, name: &str) -> bool {
    Rulebook::is_kind_of_cell(name) || book.values().iter().any(|value| **value == *name)
}

/// The grounds of a layout that can be walked on, and that the rules do not know.
pub fn unknown_floors(book: &Rulebook, layout: &Layout) -> Vec<Ground> {
    let used: BTreeSet<_> = layout
        .size()
        .area()
        .cells()
        .filter_map(|cell| layout.ground_at(cell))
        .collect();
    let grounds = used
        .into_iter()
        .map(|ground| &layout.grounds()[ground.index()]);
    grounds
        .filter(|ground| !ground.blocks && !is_known(book, &ground.name))
        .cloned()
        .collect()
}

/// Has every rule take a ground that is new to it for floor.
pub fn draw_as_floor(book: &mut Rulebook, ground: &Ground) {
    if is_known(book, &ground.name) {
        return;
    }
    book.grounds.push(ground.clone());
    let groups = book.layers.iter_mut().flat_map(|layer| &mut layer.groups);
    let demands = groups
        .flat_map(|group| &mut group.rules)
        .flat_map(|rule| rule.pattern.0.values_mut());
    for demand in demands.filter(|demand| demand.values.contains(FLOOR)) {
        demand.values.insert(ground.name.clone());
    }
}

fn pattern_of(name: &str) -> Pattern {
    Pattern([(Cell::default(), Demand::is(name))].into())
}

/// The first rule that asks for nothing but a ground.
pub fn rule_of<'a>(book: &'a Rulebook, name: &str) -> Option<&'a Rule> {
    let pattern = pattern_of(name);
    book.rules()
        .map(|(_, rule)| rule)
        .find(|rule| rule.pattern == pattern && rule.door.is_none())
}

/// The id of that rule, which is made without tiles at the start of the lowest layer if there is none.
pub fn make_rule(book: &mut Rulebook, ground: &Ground) -> u32 {
    if let Some(rule) = rule_of(book, &ground.name) {
        return rule.id;
    }
    draw_as_floor(book, ground);
    if book.layers.is_empty() {
        push_layer(book, "Tiles");
    }
    let id = book.free_id();
    let groups = &mut book.layers[0].groups;
    if groups.first().is_none_or(|group| *group.name != *GROUP) {
        groups.insert(0, RuleGroup::new(GROUP, Vec::new()));
    }
    groups[0]
        .rules
        .push(Rule::new(id, pattern_of(&ground.name), Vec::new()));
    id
}
