use super::reach::Reach;
use crate::grid::{Cell, Side};
use crate::layout::Layout;

/// Above a cell's mask of steps, the search notes that it has been there, and by which side it came in.
const SEEN: u8 = 16;
const ENTERED_SHIFT: u8 = 5;

/// The cells of the shortest walk from start to exit, both included, through the doors that the player can open.
pub fn shortest_walk(layout: &Layout, reach: &Reach) -> Option<Vec<Cell>> {
    let (start, exit) = (
        layout.start()?,
        layout
            .exit()
            .filter(|&exit| reach.has(layout.nodes.get(exit)))?,
    );
    let mut cells = layout.step_grid(|door| !reach.can_open(door));
    let frame = cells.frame;
    let (first, last) = (frame.index(start), frame.index(exit));
    let mut queue = vec![first as u32; 64];
    let (mut head, mut tail) = (0, 1);
    cells[first] |= SEEN;
    while cells[last] & SEEN == 0 && head < tail {
        if queue.len() < tail + 4 {
            queue.drain(..head);
            (head, tail) = (0, tail - head);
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
    let back = |&cell: &Cell| {
        (cell != start)
            .then(|| cell.step(Side::ALL[usize::from(cells.get(cell) >> ENTERED_SHIFT)].opposite()))
    };
    let mut walk: Vec<Cell> =
        std::iter::successors((cells[last] & SEEN != 0).then_some(exit), back).collect();
    walk.reverse();
    Some(walk).filter(|walk| !walk.is_empty())
}
