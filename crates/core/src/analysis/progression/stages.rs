//! What must be held to get into each room.

use std::collections::BTreeSet;

use super::Avoiding;
use crate::analysis::Report;
use crate::analysis::reach::Reach;
use crate::analysis::room_graph::RoomGraph;
use crate::layout::{Door, Node};
use crate::level::{Text, plain_key};
use crate::store::quoted;
use crate::words::{capitalised, count, listing};

/// Each key costs a search. Where there are more, the stages say that their lists may be short.
const MOST_KEYS_TOLD_APART: usize = 24;

/// The rooms and tunnel networks, sorted by what they need, with those that need least first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stages {
    /// What each stage needs, in words.
    pub names: Vec<String>,
    /// None for a node that is out of reach.
    of_nodes: Vec<Option<usize>>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Needs<'a> {
    /// How many things that is.
    count: usize,
    keys: Vec<&'a Text>,
    /// The small locks on the way that has fewest.
    small_keys: u32,
}

impl Stages {
    /// None if `stop` says that they are no longer wanted.
    pub fn of(report: &Report, stop: &dyn Fn() -> bool) -> Option<Self> {
        let layout = report.layout();
        let Some(start) = layout.start() else {
            return Some(Self::default());
        };
        let keys: BTreeSet<&Text> = layout.doors().iter().filter_map(Door::lock).collect();
        let has_untried_keys = keys.len() > MOST_KEYS_TOLD_APART;
        let mut without = Vec::new();
        for key in keys.into_iter().take(MOST_KEYS_TOLD_APART) {
            if stop() {
                return None;
            }
            without.push((key, Reach::of(layout, Avoiding::Locks(Some(key)))));
        }
        let searches = without.iter().map(|(_, reach)| reach);
        let mut searches = searches.chain([&report.reach, report.without_locks()]);
        if searches.any(|reach| !reach.is_exact) {
            let nodes = layout.all_nodes();
            return Some(Self {
                names: vec!["Not known: the search gave up".to_owned()],
                of_nodes: nodes
                    .map(|node| report.reaches(node).then_some(0))
                    .collect(),
            });
        }
        let small_locks = RoomGraph::of(layout).fewest(layout.node_at(start), |(_, door)| {
            door.is_some_and(|door| layout.door(door).takes_a_small_key())
        });
        let needs_of = |node: Node| {
            let needed = without.iter().filter(|(_, reach)| !reach.has(node));
            let keys: Vec<&Text> = needed.map(|&(key, _)| key).collect();
            let small_keys = small_locks[node.index()].unwrap_or(0);
            let needs_any = usize::from(!report.without_locks().has(node));
            report.reaches(node).then_some(Needs {
                count: needs_any.max(keys.len() + small_keys as usize),
                keys,
                small_keys,
            })
        };
        let needs: Vec<_> = layout.all_nodes().map(needs_of).collect();
        let stages = Vec::from_iter(needs.iter().flatten().collect::<BTreeSet<_>>());
        Some(Self {
            names: stages
                .iter()
                .map(|needs| needs.name(has_untried_keys))
                .collect(),
            of_nodes: needs
                .iter()
                .map(|needs| stages.binary_search(&needs.as_ref()?).ok())
                .collect(),
        })
    }

    /// Its place in `names`.
    pub fn of_node(&self, node: Node) -> Option<usize> {
        *self.of_nodes.get(node.index())?
    }
}

impl Needs<'_> {
    fn name(&self, has_untried_keys: bool) -> String {
        let keys = self
            .keys
            .iter()
            .map(|key| format!("key {}", quoted(plain_key(key))));
        let small_keys = (self.small_keys > 0).then(|| count(self.small_keys, "small key"));
        match (self.count, listing(keys.chain(small_keys))) {
            (0, _) => "Nothing".to_owned(),
            (_, things) if has_untried_keys && things.is_empty() => "Some key".to_owned(),
            (_, things) if has_untried_keys => format!("At least {things}"),
            (_, things) if things.is_empty() => "One of several keys".to_owned(),
            (_, things) => capitalised(&things),
        }
    }
}
