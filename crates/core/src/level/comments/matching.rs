//! Tells which item of a list, as it is now, each item of the list as it was read has become.
//!
//! The surest signs go first: the same content, then the same `id`, then the most fields in common, and last the same
//! place before the same neighbour. An item with none of these was removed.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::outline::Tokens;

/// The most pairs of items that are compared field by field.
const MOST_COMPARISONS: usize = 1 << 20;

/// An item's content, whatever its spacing and the order of its fields.
#[derive(Debug, PartialEq)]
pub struct ItemDigest {
    id: Option<u64>,
    /// A hash of each field with its value, or of each word of a string, sorted.
    parts: Vec<u64>,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

impl ItemDigest {
    pub fn of(item: &str) -> Self {
        let mut id = None;
        let mut parts = Vec::new();
        let fields = fields(item);
        for field in &fields {
            parts.push(hash(field));
            if field.first() == Some(&"id") {
                id = Some(hash(field));
            }
        }
        if fields.is_empty() {
            let words = item.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            parts.extend(words.filter(|word| !word.is_empty()).map(hash));
        }
        parts.sort_unstable();
        Self { id, parts }
    }

    fn parts_in_common(&self, other: &Self) -> usize {
        let is_shared = |part: &&u64| other.parts.binary_search(part).is_ok();
        self.parts.iter().filter(is_shared).count()
    }
}

/// The tokens of each field of `(a: 1, b: (2, 3))`, without commas. A string has no fields.
fn fields(item: &str) -> Vec<Vec<&str>> {
    let mut fields = Vec::new();
    let mut field = Vec::new();
    let mut depth = 0;
    for token in Tokens::new(item).filter(|token| !token.is_comment()) {
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            "," => {}
            word if depth > 0 => field.push(word),
            _ => {}
        }
        let is_field_over = depth == 0 || depth == 1 && token.text == ",";
        if is_field_over && !field.is_empty() {
            fields.push(std::mem::take(&mut field));
        }
    }
    fields
}

/// For each of the `old` items, its index among the `new` ones.
pub fn successors(old: &[ItemDigest], new: &[ItemDigest]) -> Vec<Option<usize>> {
    let mut matching = Matching {
        old,
        new,
        successors: vec![None; old.len()],
        is_taken: vec![false; new.len()],
    };
    matching.join_equal_ends();
    matching.join_by(|item| Some(hash(&item.parts)));
    matching.join_by(|item| item.id);
    matching.join_most_alike();
    matching.join_in_place();
    matching.successors
}

struct Matching<'a> {
    old: &'a [ItemDigest],
    new: &'a [ItemDigest],
    successors: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Matching<'_> {
    /// Does nothing if either is joined already.
    fn join(&mut self, old: usize, new: usize) {
        if self.successors[old].is_none() && !self.is_taken[new] {
            self.successors[old] = Some(new);
            self.is_taken[new] = true;
        }
    }

    fn old_left(&self) -> Vec<usize> {
        let is_left = |&old: &usize| self.successors[old].is_none();
        (0..self.old.len()).filter(is_left).collect()
    }

    fn new_left(&self) -> Vec<usize> {
        let is_left = |&new: &usize| !self.is_taken[new];
        (0..self.new.len()).filter(is_left).collect()
    }

    /// This keeps twins in their order where one of them was edited.
    fn join_equal_ends(&mut self) {
        let (old, new) = (self.old, self.new);
        let is_equal = |&(a, b): &(usize, usize)| old[a] == new[b];
        let forwards = (0..old.len()).zip(0..new.len());
        let backwards = (0..old.len()).rev().zip((0..new.len()).rev());
        for (old, new) in forwards
            .take_while(is_equal)
            .chain(backwards.take_while(is_equal))
        {
            self.join(old, new);
        }
    }

    fn join_by(&mut self, key: impl Fn(&ItemDigest) -> Option<u64>) {
        let mut with_key = FxHashMap::<u64, VecDeque<usize>>::default();
        for new in self.new_left() {
            if let Some(key) = key(&self.new[new]) {
                with_key.entry(key).or_default().push_back(new);
            }
        }
        for old in self.old_left() {
            let candidates = key(&self.old[old]).and_then(|key| with_key.get_mut(&key));
            if let Some(new) = candidates.and_then(VecDeque::pop_front) {
                self.join(old, new);
            }
        }
    }

    /// In a vast list that changed throughout, an item is compared only with those near its own rank.
    fn join_most_alike(&mut self) {
        let old_left = self.old_left();
        let new_left = self.new_left();
        let reach = MOST_COMPARISONS / (2 * old_left.len()).max(1);
        let mut pairs = Vec::new();
        for (rank, &old) in old_left.iter().enumerate() {
            let near = new_left.iter().enumerate().take(rank + reach + 1);
            for (new_rank, &new) in near.skip(rank.saturating_sub(reach)) {
                let in_common = self.old[old].parts_in_common(&self.new[new]);
                if in_common > 0 {
                    pairs.push((Reverse(in_common), rank.abs_diff(new_rank), old, new));
                }
            }
        }
        pairs.sort_unstable();
        for (_, _, old, new) in pairs {
            self.join(old, new);
        }
    }

    /// New items go last, so one that stands before an old item's neighbour is that item, changed throughout.
    fn join_in_place(&mut self) {
        for old in self.old_left().into_iter().rev() {
            if let Some(&Some(neighbour @ 1..)) = self.successors.get(old + 1) {
                self.join(old, neighbour - 1);
            }
        }
    }
}
