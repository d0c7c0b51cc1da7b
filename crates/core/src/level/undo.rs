//! The difference between two states of a level's part, which takes the memory of what changed and not of the map.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use super::{List, Paint, PaintMap};
use crate::grid::Cell;

pub trait Undo {
    /// What the part is like on the other side of a step of history.
    type Change;

    /// What turns it into `then`.
    fn change_to(&self, then: &Self) -> Self::Change;

    /// Makes a change, and leaves in its place the change that leads back.
    fn swap(&mut self, change: &mut Self::Change);
}

/// Implements [`Undo`] for a struct, with a change that holds one for each field. Every field must be named, so a new
/// one cannot be forgotten. Those after `without` are no part of history.
macro_rules! undo_by_fields {
    ($part:ident => $change:ident { $($field:ident: $kind:ty),* $(,)? } $(without $other:ident)?) => {
        pub struct $change {
            $(pub(super) $field: <$kind as $crate::level::Undo>::Change),*
        }

        impl $crate::level::Undo for $part {
            type Change = $change;

            fn change_to(&self, then: &Self) -> $change {
                let $part { $($field,)* $($other: _)? } = then;
                $change { $($field: $crate::level::Undo::change_to(&self.$field, $field)),* }
            }

            fn swap(&mut self, change: &mut $change) {
                $($crate::level::Undo::swap(&mut self.$field, &mut change.$field);)*
            }
        }
    };
}
pub(super) use undo_by_fields;

/// A part that is so small, or shares so much with its copies, that history keeps all of it.
pub trait KeptWhole: Clone {}

impl<T: KeptWhole> Undo for T {
    type Change = T;

    fn change_to(&self, then: &T) -> T {
        then.clone()
    }

    fn swap(&mut self, change: &mut T) {
        mem::swap(self, change);
    }
}

/// Items that take the place of a range of a list.
pub struct Splice<T> {
    range: Range<usize>,
    items: Vec<Arc<T>>,
}

impl<T: Clone + PartialEq> Splice<T> {
    /// Changes every item, and goes on sharing those that come out the same.
    pub fn edit_all(&mut self, change: impl FnMut(&mut T)) {
        let mut list = List::default();
        list.splice(0..0, &self.items);
        list.edit_all(change);
        self.items = list.slice(0..list.len());
    }
}

impl<T: PartialEq> Undo for List<T> {
    type Change = Splice<T>;

    fn change_to(&self, then: &Self) -> Splice<T> {
        let (range, old) = self.difference(then).unwrap_or_default();
        Splice {
            range,
            items: then.slice(old),
        }
    }

    fn swap(&mut self, change: &mut Splice<T>) {
        let replaced = self.slice(change.range.clone());
        self.splice(change.range.clone(), &change.items);
        change.range.end = change.range.start + change.items.len();
        change.items = replaced;
    }
}

pub enum Repaint {
    /// Runs along rows, each as its first cell and its length, and the paint of all of them in order.
    Runs(Vec<(Cell, u32)>, Vec<Paint>),
    Resized(PaintMap),
}

impl Undo for PaintMap {
    type Change = Repaint;

    fn change_to(&self, then: &Self) -> Repaint {
        /// Rows are compared in pieces of this many cells.
        const PIECE: usize = 16;
        if self.size() != then.size() {
            return Repaint::Resized(then.clone());
        }
        let mut runs = Vec::<(Cell, u32)>::new();
        let mut paints = Vec::new();
        for y in self.rows_unlike(then) {
            let pieces = self
                .row(y)
                .chunks(PIECE)
                .zip(then.row(y).chunks(PIECE))
                .zip((0..).step_by(PIECE));
            for ((_, old), x) in pieces.filter(|((new, old), _)| new != old) {
                match runs.last_mut() {
                    Some((start, length)) if start.moved(*length as i32, 0) == Cell::new(x, y) => {
                        *length += old.len() as u32;
                    }
                    _ => runs.push((Cell::new(x, y), old.len() as u32)),
                }
                paints.extend_from_slice(old);
            }
        }
        runs.shrink_to_fit();
        paints.shrink_to_fit();
        Repaint::Runs(runs, paints)
    }

    fn swap(&mut self, change: &mut Repaint) {
        match change {
            Repaint::Resized(other) => mem::swap(other, self),
            Repaint::Runs(runs, paints) => {
                let mut rest = paints.as_mut_slice();
                for &(start, length) in runs.iter() {
                    let run = rest.split_off_mut(..length as usize).unwrap_or_default();
                    self.row_mut(start.y)[start.x as usize..][..run.len()].swap_with_slice(run);
                }
            }
        }
    }
}
