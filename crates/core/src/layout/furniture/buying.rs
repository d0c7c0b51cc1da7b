//! Spends a budget on the entries of a table.
//!
//! An entry that is another table gives one entry of that, and costs its own cost times that entry's. So the costs may
//! be written in either table.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::chance::{Key, Stream};
use crate::level::{Kit, Marker, Table, TableEntry, Text, Weight};

/// One marker that a rule places.
#[derive(Clone, PartialEq)]
pub struct Purchase {
    /// The rule's marker, with the kind and the props of the entry.
    pub marker: Arc<Marker>,
    /// Each table that it came through, with what it cost there.
    pub costs: Vec<(Text, u32)>,
}

impl Purchase {
    /// The marker of a rule that has no table.
    pub fn plain(marker: &Arc<Marker>) -> Self {
        Self {
            marker: marker.clone(),
            costs: Vec::new(),
        }
    }
}

pub struct Buyer<'a> {
    pub kit: &'a Kit,
    pub depth: u32,
    /// What [`least_costs`] gives for the kit and the depth.
    pub least_costs: &'a FxHashMap<Text, u32>,
    pub rule: &'a Arc<Marker>,
}

impl Buyer<'_> {
    /// Draws by weight among the entries that still fit, until none does. A rule without a table gets that many markers.
    pub fn spend(&self, budget: u32, stream: &mut Stream) -> Vec<Purchase> {
        if self.rule.kind.table().is_none() {
            return vec![Purchase::plain(self.rule); budget as usize];
        }
        let mut purchases = Vec::new();
        let mut left = budget;
        while let Some(purchase) = self.buy_one(left, stream.key()) {
            left -= purchase.costs[0].1;
            purchases.push(purchase);
        }
        purchases
    }

    /// One entry of the rule's table that costs no more than the budget.
    pub fn buy_one(&self, mut budget: u32, key: Key) -> Option<Purchase> {
        let mut marker = Marker::clone(self.rule);
        let mut costs: Vec<(Text, u32)> = Vec::new();
        while let Some(name) = marker.kind.table().cloned() {
            // Validation refuses tables that lie deeper, but the editor grows a level whose kit has changed under it.
            let nesting =
                Some(costs.len() as u32).filter(|&nesting| nesting < Table::MAX_NESTING)?;
            let fits = |entry: &&TableEntry| {
                least_cost(entry, self.depth, self.least_costs).is_some_and(|cost| cost <= budget)
            };
            let fitting = self.kit.table(&name)?.entries.iter().filter(fits);
            let entry = key
                .with(nesting.into())
                .by_weight(fitting, |entry| entry.weight.shares())?;
            budget /= entry.cost;
            costs.push((name, 1));
            for (_, cost) in &mut costs {
                *cost *= entry.cost;
            }
            marker.kind = entry.kind.clone();
            marker.props.extend(entry.props.clone());
        }
        Some(Purchase {
            marker: Arc::new(marker),
            costs,
        })
    }
}

/// For each table that can give anything at a depth, the least that this costs.
pub fn least_costs(kit: &Kit, depth: u32) -> FxHashMap<Text, u32> {
    let mut costs = FxHashMap::default();
    for _ in 0..Table::MAX_NESTING {
        let of_table = |table: &Table| {
            let entries = table.entries.iter();
            let least = entries
                .filter_map(|entry| least_cost(entry, depth, &costs))
                .min()?;
            Some((table.name.clone(), least))
        };
        costs = kit.tables().iter().filter_map(of_table).collect();
    }
    costs
}

fn least_cost(entry: &TableEntry, depth: u32, of_tables: &FxHashMap<Text, u32>) -> Option<u32> {
    if entry.weight == Weight::ZERO || !entry.depths.has(depth) {
        return None;
    }
    match entry.kind.table() {
        Some(table) => entry.cost.checked_mul(*of_tables.get(table)?),
        None => Some(entry.cost),
    }
}
