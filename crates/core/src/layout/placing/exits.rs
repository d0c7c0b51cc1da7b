//! Where a link may leave a room, and whether the room's unmade links still can.
//!
//! Links leave in the order of the plan's ring. That alone keeps every loop from shutting a link in on the wrong
//! side, whatever way the corridors run.

use super::board::Board;
use super::costs;
use super::figure::MAX_WIDTH;
use super::openings::Opening;
use super::search::Search;
use crate::grid::{Area, Cell};

/// How far from a room a way must lead to count as a way out.
const REACH: i32 = 8;
/// The free square that counts as space for a room, without and with rooms beyond it, in hundredths of its span.
const LEAF_SPACE: i32 = 120;
const BRANCH_SPACE: i32 = 180;

impl<'a> Search<'a> {
    /// Where a link that is made meets a room's outline.
    fn made_at(&self, room: usize, link: usize) -> Option<usize> {
        let corridor = self.board.corridors[link].as_ref()?;
        Some(corridor.openings[self.problem.links[link].end_at(room)].around)
    }

    /// The openings that keep a link in its place in the ring, with wall left for the unmade links on either side.
    pub fn exits(
        &self,
        room: usize,
        link: usize,
    ) -> impl Iterator<Item = &'a Opening> + Clone + use<'a> {
        let body = self.board.stand(room).body;
        let outline = body.outline.len();
        let ring = &self.plan.rings[room];
        let wall_for = |link: usize| self.problem.links[link].width as usize + 1;
        let place = ring.iter().position(|&other| other == link);
        // The nearest link that is made, going one way round, and the wall that the links before it need.
        let nearest_made = |step: usize| {
            let place = place?;
            let mut wall = 0;
            for other in (1..ring.len()).map(|count| ring[(place + count * step) % ring.len()]) {
                match self.made_at(room, other) {
                    Some(around) => return Some((other, around, wall)),
                    None if self.is_dropped[other] => {}
                    None => wall += wall_for(other),
                }
            }
            None
        };
        let (start, allowed) = match (nearest_made(ring.len().saturating_sub(1)), nearest_made(1)) {
            (Some((previous, start, before)), Some((_, end, after))) => {
                let stretch = (end + outline - start - 1) % outline + 1;
                (
                    start,
                    wall_for(previous) + before
                        ..(stretch + 1).saturating_sub(wall_for(link) + after),
                )
            }
            _ => (0, 0..outline),
        };
        let openings = body.openings(self.problem.links[link].width).all.iter();
        openings.filter(move |opening| {
            allowed.contains(&clockwise_from(start, opening.around, outline))
        })
    }

    pub fn unmade_links(&self, room: usize) -> impl Iterator<Item = usize> {
        let links = self.graph.neighbours[room]
            .iter()
            .map(|neighbour| neighbour.link);
        links.filter(|&link| self.board.corridors[link].is_none() && !self.is_dropped[link])
    }

    /// What it costs that a room's unmade links have no better ways out than they do.
    pub fn worry(&self, room: usize) -> i32 {
        let mut outlets: [Option<Outlet>; MAX_WIDTH] = Default::default();
        let mut space = 0;
        for link in self.unmade_links(room) {
            let other = self.problem.links[link].other(room);
            let is_leaf = self.graph.neighbours[other].len() == 1;
            space =
                space.max(self.span(other) * if is_leaf { LEAF_SPACE } else { BRANCH_SPACE } / 100);
        }
        for link in self.unmade_links(room) {
            let width = self.problem.links[link].width;
            let bounds = self.board.stand(room).bounds();
            outlets[width as usize - 1]
                .get_or_insert_with(|| Outlet::new(&self.board, bounds, width, space));
        }
        let leads_out = |opening: &Opening| self.board.leads_out(room, opening);
        let escapes = |opening: &Opening| {
            let porch = self.board.stand(room).on_map(opening.porch);
            let outlet = &outlets[porch.width() as usize - 1];
            outlet
                .as_ref()
                .is_some_and(|outlet| outlet.reaches(porch.origin()))
                && leads_out(opening)
        };
        if self.can_leave(room, |opening| !opening.at_corner && escapes(opening)) {
            0
        } else if self.can_leave(room, escapes) {
            costs::LEAVES_CORNER
        } else if self.can_leave(room, leads_out) {
            costs::LEAVES_POCKET
        } else {
            costs::WALLS_IN
        }
    }

    /// Whether all of a room's unmade links can have good openings at once.
    fn can_leave(&self, room: usize, is_good: impl Fn(&Opening) -> bool) -> bool {
        let body = self.board.stand(room).body;
        let openings = |link: usize| &body.openings(self.problem.links[link].width).all;
        let mut taken: Vec<&Opening> = Vec::new();
        let is_free = |opening: &Opening, taken: &[&Opening]| {
            taken.iter().all(|other| other.suits(opening)) && is_good(opening)
        };
        let ring = &self.plan.rings[room];
        let first_made =
            (0..ring.len()).find_map(|place| Some((place, self.made_at(room, ring[place])?)));
        let Some((first, start)) = first_made else {
            let mut links: Vec<usize> = self.unmade_links(room).collect();
            links.sort_by_cached_key(|&link| -self.problem.links[link].width);
            for link in links {
                let mut all = openings(link).iter();
                let Some(opening) = all.find(|opening| is_free(opening, &taken)) else {
                    return false;
                };
                taken.push(opening);
            }
            return true;
        };

        let offset = |around: usize| clockwise_from(start, around, body.outline.len());
        let mut reached = 0;
        for &link in ring[first + 1..].iter().chain(&ring[..first]) {
            if let Some(around) = self.made_at(room, link) {
                if offset(around) < reached {
                    return false;
                }
                reached = offset(around);
            } else if !self.is_dropped[link] {
                let all = openings(link);
                let (early, late) =
                    all.split_at(all.partition_point(|opening| opening.around < start));
                let is_next = |opening: &&Opening| {
                    offset(opening.around) > reached && is_free(opening, &taken)
                };
                let Some(opening) = late.iter().chain(early).find(is_next) else {
                    return false;
                };
                reached = offset(opening.around);
                taken.push(opening);
            }
        }
        true
    }
}

fn clockwise_from(start: usize, around: usize, outline: usize) -> usize {
    if around >= start {
        around - start
    } else {
        around + outline - start
    }
}

/// The places round a room from which a corridor could get away from it, or to space for a room. It looks at no
/// more than 64 columns, and takes what lies beyond for open.
struct Outlet {
    window: Area,
    rows: Vec<u64>,
}

impl Outlet {
    fn new(board: &Board, bounds: Area, width: i32, space: i32) -> Self {
        let mut window = bounds.grown(REACH + width);
        let excess = (window.width() - 64).max(0);
        window.left += excess / 2;
        window.right -= excess - excess / 2;
        let columns = u64::MAX >> (64 - window.width());
        let mut free = board.free_rows(window.left, window.rows(), width);
        for row in &mut free {
            *row &= columns;
        }

        // The corners of free squares that are large enough, found by doubling.
        let mut rows = free.clone();
        let mut side = width;
        while side < space.min(32) {
            let step = (side - width + 1).min(space - side) as usize;
            for y in 0..rows.len() {
                let both = rows[y] & rows.get(y + step).copied().unwrap_or(0);
                rows[y] = both & both >> step;
            }
            side += step as i32;
        }
        let last = rows.len() - 1;
        let sides = 1 | 1 << (window.width() - 1);
        for (y, row) in rows.iter_mut().enumerate() {
            *row |= free[y] & if y == 0 || y == last { columns } else { sides };
        }

        let mut is_spreading = true;
        while is_spreading {
            is_spreading = false;
            let mut previous = 0;
            for y in (0..=last).chain((0..last).rev()) {
                previous = fill_runs((rows[y] | previous) & free[y], free[y]);
                is_spreading |= previous != rows[y];
                rows[y] = previous;
            }
        }
        Self { window, rows }
    }

    fn reaches(&self, cell: Cell) -> bool {
        let Area { left, top, .. } = self.window;
        !self.window.contains(cell)
            || self.rows[(cell.y - top) as usize] >> (cell.x - left) & 1 == 1
    }
}

/// The runs of bits in `free` that hold a seed.
fn fill_runs(mut seeds: u64, mut free: u64) -> u64 {
    if seeds == free {
        return seeds;
    }
    // A carry runs up through a run, and shifts that double run down it.
    seeds |= free & !free.wrapping_add(seeds);
    for shift in [1, 2, 4, 8, 16, 32] {
        seeds |= free & seeds >> shift;
        free &= free >> shift;
    }
    seeds
}
