//! The shortest walk from the start, through the doors that some order of play opens. Keys are not fetched.
//!
//! Every seed of a sweep needs one, so this search keeps all that it knows of a cell in one byte, and does not branch.

use super::progression::steps_through;
use super::reach::Reach;
use crate::grid::{Cell, Side};
use crate::layout::Layout;
use crate::pause;

/// Above a cell's mask of steps, the search notes that it has been there, and by which side it came in.
const SEEN: u8 = 16;
const ENTERED_SHIFT: u8 = 5;

/// The cells from the start to `goal`, both included.
pub fn shortest_walk(layout: &Layout, reach: &Reach, goal: Cell) -> Option<Vec<Cell>> {
    let start = layout.start()?;
    if !reach.has(layout.node_at(goal)) {
        return None;
    }
    let mut grid = steps_through(layout, |door, side| {
        reach.opens(door) && layout.door(door).admits_from(side)
    });
    let frame = grid.frame;
    let cells = &mut grid.values[..];
    let first = frame.index(start);
    let last = frame.index(goal);
    let mut queue = vec![first as u32; 64];
    let mut head = 0;
    let mut tail = 1;
    cells[first] |= SEEN;
    while cells[last] & SEEN == 0 {
        if head == tail {
            return None;
        }
        if queue.len() < tail + 4 {
            pause::point();
            queue.drain(..head);
            tail -= head;
            head = 0;
            queue.resize(4 * tail + 256, 0);
        }
        let queue = &mut queue[..];
        let index = queue[head] as usize;
        let steps = cells[index];
        head += 1;
        let [up, down, left, right] = frame.neighbours(index);
        tail += enter(cells, up, Side::Up, steps, &mut queue[tail]);
        tail += enter(cells, down, Side::Down, steps, &mut queue[tail]);
        tail += enter(cells, left, Side::Left, steps, &mut queue[tail]);
        tail += enter(cells, right, Side::Right, steps, &mut queue[tail]);
    }

    let mut walk = vec![goal];
    let mut cell = goal;
    while cell != start {
        let entered = Side::ALL[usize::from(grid.get(cell) >> ENTERED_SHIFT)];
        cell = cell.step(entered.opposite());
        walk.push(cell);
    }
    walk.reverse();
    Some(walk)
}

/// Marks a neighbour if a step leads there for the first time, and then returns 1. That cannot be predicted, so this fills
/// the slot either way rather than branch.
#[inline]
fn enter(cells: &mut [u8], next: usize, side: Side, steps: u8, slot: &mut u32) -> usize {
    let enters = u8::from((steps & side.bit() != 0) & (cells[next] & SEEN == 0));
    cells[next] |= enters * (SEEN | (side as u8) << ENTERED_SHIFT);
    *slot = next as u32;
    usize::from(enters)
}
