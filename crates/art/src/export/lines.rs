//! Walls, partitions and rooms as lines along the grid. A corner is named after the cell whose top left it is.

use hedgerow_core::grid::{Area, Side};
use hedgerow_core::grid::{Cell, Edge, Size};
use hedgerow_core::layout::Layout;

/// The longest straight lines of the edges that `is_drawn` picks: those that run across, then those that run down.
fn merged(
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

/// The edges that `is_drawn` picks, as polylines that run on for as long as they can. A ring ends where it began.
pub fn chained(map: Size, is_drawn: impl Fn(Edge) -> bool) -> impl Iterator<Item = Vec<Cell>> {
    let corners = Size::new(map.width + 1, map.height + 1).area();
    // For each corner, the mask of the sides towards which a line is still to be followed.
    let mut ways = vec![0_u8; corners.size().cells()];
    for corner in corners.cells() {
        for (side, way) in [(Side::Up, Side::Right), (Side::Left, Side::Down)] {
            let other = corner.step(way);
            if corners.contains(other) && is_drawn(Edge::of(corner, side)) {
                ways[corners.position(corner)] |= way.bit();
                ways[corners.position(other)] |= way.opposite().bit();
            }
        }
    }
    // First from loose ends, and then round what is left, which is rings.
    let loose_ends = corners.cells().map(|corner| (corner, true));
    let starts = loose_ends.chain(corners.cells().map(|corner| (corner, false)));
    starts.filter_map(move |(start, must_be_loose)| {
        let is_loose = ways[corners.position(start)].count_ones() % 2 == 1;
        let line = (is_loose || !must_be_loose).then(|| follow(&mut ways, corners, start))?;
        (!line.is_empty()).then_some(line)
    })
}

/// Takes a line out of `ways`, going straight on where it can. Returns its ends and bends.
fn follow(ways: &mut [u8], corners: Area, start: Cell) -> Vec<Cell> {
    let mut line = Vec::new();
    let mut at = start;
    let mut heading: Option<Side> = None;
    loop {
        let open = ways[corners.position(at)];
        let straight_on = heading.filter(|side| open & side.bit() != 0);
        let next = straight_on.or(Side::in_mask(open).next());
        if next != heading {
            line.push(at);
        }
        let Some(side) = next else {
            return line;
        };
        ways[corners.position(at)] &= !side.bit();
        at = at.step(side);
        ways[corners.position(at)] &= !side.opposite().bit();
        heading = next;
    }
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
