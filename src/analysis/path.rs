//! The shortest walk from the start, through the doors that some order of play opens. Keys are not fetched.
//!
//! Every seed of a sweep needs one, so this search keeps all that it knows of a cell in one byte, and does not branch.

use super::progression::steps_through;
use super::reach::Reach;
use crate::grid::{Cell, Side};
use crate::layout::Layout;

/// Above a cell's mask of steps, the search notes that it has been there, and by which side it came in.
const SEEN: u8 = 16;
const ENTERED_SHIFT: u8 = 5;

/// The cells from the start to `goal`, both included.
pub fn shortest_walk(layout: &Layout, reach: &Reach, goal: Cell) -> Option<Vec<Cell>> {
    let start = layout.start()?;
    if !reach.has(layout.node_at(goal)) {
        return None;
    }
    let mut cells = steps_through(layout, |door, side| {
        reach.opens(door) && layout.door(door).admits_from(side)
    });
    let frame = cells.frame;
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
            queue.drain(..head);
            tail -= head;
            head = 0;
            queue.resize(4 * tail + 256, 0);
        }
        let index = queue[head] as usize;
        let steps = cells[index];
        head += 1;
        for (side, next) in frame.neighbours(index).into_iter().enumerate() {
            // Written either way, because a branch here could not be predicted.
            let enters = (steps >> side & 1) & u8::from(cells[next] & SEEN == 0);
            cells[next] |= enters * (SEEN | (side as u8) << ENTERED_SHIFT);
            queue[tail] = next as u32;
            tail += usize::from(enters);
        }
    }

    let mut walk = vec![goal];
    let mut cell = goal;
    while cell != start {
        let entered = Side::ALL[usize::from(cells.get(cell) >> ENTERED_SHIFT)];
        cell = cell.step(entered.opposite());
        walk.push(cell);
    }
    walk.reverse();
    Some(walk)
}
