//! A list whose copies share their items, so that history and workers hold a level for next to nothing.
//!
//! Items are kept in blocks, and changing one copies only its block. Comparing two lists skips what they share.
//!
//! `imbl::Vector` shares its items too, but cannot tell where two vectors differ, and its `==` reads every item even
//! of two copies. The editor compares levels on every frame, and history keeps only the range that differs.

use std::ops::{Index, Range};
use std::sync::Arc;

use serde::{Deserialize, Deserializer};

use crate::store::MAX_ITEMS;
use crate::store::bounded::{check_room, each_item};

#[derive(Debug)]
pub struct List<T> {
    blocks: Arc<Vec<Arc<Vec<Arc<T>>>>>,
}

/// The length of every block but the last.
const BLOCK: usize = 256;

impl<T> List<T> {
    pub fn len(&self) -> usize {
        self.blocks
            .last()
            .map_or(0, |last| (self.blocks.len() - 1) * BLOCK + last.len())
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.blocks
            .iter()
            .flat_map(|block| block.iter().map(|item| &**item))
    }

    pub fn shared(&self, index: usize) -> &Arc<T> {
        &self.blocks[index / BLOCK][index % BLOCK]
    }

    fn shared_mut(&mut self, index: usize) -> &mut Arc<T> {
        &mut Arc::make_mut(&mut Arc::make_mut(&mut self.blocks)[index / BLOCK])[index % BLOCK]
    }

    /// The items of a range, still shared with the list.
    pub fn slice(&self, range: Range<usize>) -> Vec<Arc<T>> {
        range.map(|index| self.shared(index).clone()).collect()
    }

    pub fn push(&mut self, item: T) {
        self.push_shared(Arc::new(item));
    }

    fn push_shared(&mut self, item: Arc<T>) {
        let blocks = Arc::make_mut(&mut self.blocks);
        match blocks.last_mut().filter(|last| last.len() < BLOCK) {
            Some(last) => Arc::make_mut(last).push(item),
            None => blocks.push(Arc::new(vec![item])),
        }
    }

    /// Puts `items` in the place of those in `range`.
    pub fn splice(&mut self, range: Range<usize>, items: &[Arc<T>]) {
        if range.len() == items.len() {
            for (index, item) in range.zip(items) {
                *self.shared_mut(index) = item.clone();
            }
            return;
        }
        let kept_blocks = range.start / BLOCK;
        let before = self.slice(kept_blocks * BLOCK..range.start);
        let after = self.slice(range.end..self.len());
        Arc::make_mut(&mut self.blocks).truncate(kept_blocks);
        for item in before.into_iter().chain(items.iter().cloned()).chain(after) {
            self.push_shared(item);
        }
    }
}

impl<T> List<T> {
    pub fn get(&self, index: usize) -> Option<&T> {
        self.blocks
            .get(index / BLOCK)?
            .get(index % BLOCK)
            .map(|item| &**item)
    }

    pub fn remove(&mut self, index: usize) {
        self.splice(index..index + 1, &[]);
    }

    /// Moves an item so that it ends up at `to`.
    pub fn shift(&mut self, from: usize, to: usize) {
        let range = from.min(to)..from.max(to) + 1;
        let mut items = self.slice(range.clone());
        if from < to {
            items.rotate_left(1)
        } else {
            items.rotate_right(1)
        }
        self.splice(range, &items);
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        let dropped: Vec<usize> = (0..self.len())
            .filter(|&index| !keep(&self[index]))
            .collect();
        if let (Some(&first), Some(&last)) = (dropped.first(), dropped.last()) {
            let kept = (first..last).filter(|index| dropped.binary_search(index).is_err());
            self.splice(
                first..last + 1,
                &kept
                    .map(|index| self.shared(index).clone())
                    .collect::<Vec<_>>(),
            );
        }
    }
}

impl<T: Clone> List<T> {
    pub fn edit(&mut self, index: usize) -> &mut T {
        Arc::make_mut(self.shared_mut(index))
    }

    pub fn edit_where(&mut self, is_wanted: impl Fn(&T) -> bool, mut change: impl FnMut(&mut T)) {
        for index in 0..self.len() {
            if is_wanted(&self[index]) {
                change(self.edit(index));
            }
        }
    }
}

impl<T: Clone + PartialEq> List<T> {
    /// Changes every item, and goes on sharing those that come out the same.
    pub fn edit_all(&mut self, mut change: impl FnMut(&mut T)) {
        for index in 0..self.len() {
            let mut item = self[index].clone();
            change(&mut item);
            if item != self[index] {
                *self.shared_mut(index) = Arc::new(item);
            }
        }
    }
}

impl<T: PartialEq> List<T> {
    /// The shortest ranges of the two lists outside of which they are equal; none if they are equal throughout.
    pub fn difference(&self, other: &Self) -> Option<(Range<usize>, Range<usize>)> {
        if Arc::ptr_eq(&self.blocks, &other.blocks) {
            return None;
        }
        let same = |a: usize, b: usize| {
            Arc::ptr_eq(self.shared(a), other.shared(b)) || self[a] == other[b]
        };
        let ours = self.len();
        let theirs = other.len();
        let shared_blocks = self
            .blocks
            .iter()
            .zip(other.blocks.iter())
            .take_while(|(a, b)| Arc::ptr_eq(a, b))
            .count();
        let shortest = ours.min(theirs);
        let start = (shared_blocks * BLOCK..shortest)
            .find(|&index| !same(index, index))
            .unwrap_or(shortest);
        let tail = (1..=shortest - start)
            .take_while(|back| same(ours - back, theirs - back))
            .count();
        (start < ours.max(theirs)).then_some((start..ours - tail, start..theirs - tail))
    }
}

impl<T: PartialEq> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.difference(other).is_none()
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self {
            blocks: Arc::default(),
        }
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        Self {
            blocks: self.blocks.clone(),
        }
    }
}

impl<T> Index<usize> for List<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        self.shared(index)
    }
}

impl<T> Extend<T> for List<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.push(item);
        }
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        list.extend(items);
        list
    }
}

impl<'de, T: Deserialize<'de>> List<T> {
    /// Reads a list with a limit of its own: `#[serde(deserialize_with = "List::at_most::<_, 100>")]`.
    pub fn at_most<D: Deserializer<'de>, const N: usize>(from: D) -> Result<Self, D::Error> {
        let mut list = Self::default();
        each_item(from, |item| {
            check_room(list.len(), N)?;
            list.push(item);
            Ok(())
        })?;
        Ok(list)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::at_most::<D, MAX_ITEMS>(from)
    }
}
