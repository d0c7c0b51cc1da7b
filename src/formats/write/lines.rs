//! Walls, partitions and rooms as lines along the grid. A corner is named after the cell whose top left it is.

use crate::grid::{Cell, Edge, Size};
use crate::layout::Layout;

/// The longest straight lines of the edges that `is_drawn` picks: those that run across, then those that run down.
pub fn merged(
    layout: &Layout,
    is_drawn: impl Fn(Edge) -> bool + Copy,
) -> impl Iterator<Item = [Cell; 2]> {
    let Size { width, height } = layout.size();
    let tracks = (0..=height)
        .map(|y| (true, y))
        .chain((0..=width).map(|x| (false, x)));
    tracks.flat_map(move |(below, track)| {
        let edge = move |at: i32| Edge {
            cell: if below {
                Cell::new(at, track - 1)
            } else {
                Cell::new(track - 1, at)
            },
            below,
        };
        let mut edges = (0..if below { width } else { height }).map(edge);
        std::iter::from_fn(move || {
            let first = edges.find(|&edge| is_drawn(edge))?;
            let last = edges
                .by_ref()
                .take_while(|&edge| is_drawn(edge))
                .last()
                .unwrap_or(first);
            Some([first.ends()[0], last.ends()[1]])
        })
    })
}

pub fn partitions(layout: &Layout) -> impl Iterator<Item = [Cell; 2]> {
    merged(layout, |edge| layout.is_partition(edge))
}

/// The first cell in row order of each room that has one.
pub fn first_cells(layout: &Layout) -> Vec<Option<Cell>> {
    let mut firsts = vec![None; layout.room_count()];
    for cell in layout.size().area().cells() {
        if let Some(first) = firsts.get_mut(layout.node_at(cell).index()) {
            first.get_or_insert(cell);
        }
    }
    firsts
}

/// The corners of a room's outer boundary, clockwise from the top left of its first cell.
pub fn outline(layout: &Layout, first: Cell) -> Vec<Cell> {
    const HEADINGS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
    // From a corner, the cell that lies ahead and to the right for each heading.
    const RIGHT_AHEAD: [(i32, i32); 4] = [(0, 0), (-1, 0), (-1, -1), (0, -1)];
    let room = layout.nodes.get(first);
    let mut corners = vec![first];
    let mut at = first.moved(1, 0);
    let mut heading = 0;
    while at != first {
        let has_room_on_right = |heading: &usize| {
            let (dx, dy) = RIGHT_AHEAD[*heading];
            layout.nodes.get(at.moved(dx, dy)) == room
        };
        let left = (heading + 3) % 4;
        let right = (heading + 1) % 4;
        let next = [heading, left]
            .into_iter()
            .take_while(has_room_on_right)
            .last()
            .unwrap_or(right);
        if next != heading {
            corners.push(at);
        }
        heading = next;
        let (dx, dy) = HEADINGS[heading];
        at = at.moved(dx, dy);
    }
    corners
}
