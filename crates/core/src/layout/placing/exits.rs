//! Where a link may leave a room, and whether the room's unmade links still can.
//!
//! Links leave a room in the clockwise order of the plan's ring. That order comes from a drawing without crossings, so
//! keeping to it stops every loop from shutting a link in on the wrong side, whatever way the corridors run.

use std::cmp::Reverse;

use super::board::Board;
use super::links::Links;
use super::openings::Opening;
use super::plan::GroupPlan;

/// Between thick walls, a room with this many links may need two mouths in one wall, and one in its middle would leave no
/// space for the other.
const CROWDED: usize = 4;

/// Answers which of a placed room's openings its links may take.
#[derive(Clone, Copy)]
pub struct Exits<'s, 'a> {
    board: &'s Board<'a>,
    links: &'s Links<'a>,
    plan: &'s GroupPlan,
    /// A link that counts as made, with the index on the room's outline at which it would leave.
    supposed: Option<(usize, usize)>,
}

impl<'s, 'a> Exits<'s, 'a> {
    pub fn new(board: &'s Board<'a>, links: &'s Links<'a>, plan: &'s GroupPlan) -> Self {
        Self {
            board,
            links,
            plan,
            supposed: None,
        }
    }

    /// The index on a room's outline at which a link leaves the room, if the link is made.
    fn made_at(&self, room: usize, link: usize) -> Option<usize> {
        if let Some((supposed, around)) = self.supposed
            && supposed == link
        {
            return Some(around);
        }
        let corridor = self.board.corridor(link)?;
        Some(corridor.openings[self.board.problem.links[link].end_at(room)].around)
    }

    /// The openings that keep a link in its place in the room's ring, and leave enough wall for the unmade links on
    /// either side of it.
    pub fn allowed(
        &self,
        room: usize,
        link: usize,
    ) -> impl Iterator<Item = &'a Opening> + Clone + use<'a> {
        let body = self.board.placed(room).body;
        let outline = body.outline.len();
        let ring = self.plan.ring(room);
        let wall_for = |link: usize| self.board.problem.links[link].width as usize + 1;
        let place = ring.iter().position(|&other| other == link);
        // Going one way round the ring, this finds the nearest made link, and the wall that the unmade links before it
        // need.
        let nearest_made = |step: usize| {
            let place = place?;
            let mut wall = 0;
            for other in (1..ring.len()).map(|count| ring[(place + count * step) % ring.len()]) {
                match self.made_at(room, other) {
                    Some(around) => return Some((other, around, wall)),
                    None if self.links.is_given_up(other) => {}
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
        let openings = body
            .openings(self.board.problem.links[link].width)
            .all
            .iter();
        openings.filter(move |opening| {
            allowed.contains(&clockwise_from(start, opening.around, outline))
        })
    }

    /// Returns a test of whether a link could take an opening and leave a crowded room the wall for all its other links.
    /// Every opening passes if the room is not crowded, or has too little wall for them as it is.
    pub fn leaves_space(self, room: usize, link: usize) -> impl Fn(&Opening) -> bool {
        let Self { board, links, .. } = self;
        let clear_of_made = move |opening: &Opening| {
            let mut corridors = links
                .of(room)
                .iter()
                .filter_map(|next| Some((next.link, board.corridor(next.link)?)));
            corridors.all(|(link, corridor)| {
                corridor.openings[board.problem.links[link].end_at(room)].suits(opening)
            })
        };
        let matters = board.thickness().is_thick()
            && links.of(room).len() >= CROWDED
            && links.unmade(board, room).any(|other| other != link)
            && self.can_leave(room, clear_of_made);
        move |opening| {
            let supposed = Some((link, opening.around));
            !matters
                || Self { supposed, ..self }
                    .can_leave(room, |other| opening.suits(other) && clear_of_made(other))
        }
    }

    /// Whether all of a room's unmade links can have openings at once that pass `is_good`. Openings are handed out
    /// greedily: round the ring if one of its links is made, and otherwise to the widest link first.
    pub fn can_leave(&self, room: usize, is_good: impl Fn(&Opening) -> bool) -> bool {
        let body = self.board.placed(room).body;
        let openings = |link: usize| &body.openings(self.board.problem.links[link].width).all;
        let mut taken: Vec<&Opening> = Vec::new();
        let is_free = |opening: &Opening, taken: &[&Opening]| {
            taken.iter().all(|other| other.suits(opening)) && is_good(opening)
        };
        let ring = self.plan.ring(room);
        let first_made =
            (0..ring.len()).find_map(|place| Some((place, self.made_at(room, ring[place])?)));
        let Some((first, start)) = first_made else {
            let mut links: Vec<usize> = self.links.unmade(self.board, room).collect();
            links.retain(|&link| self.made_at(room, link).is_none());
            links.sort_by_key(|&link| Reverse(self.board.problem.links[link].width));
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
            } else if !self.links.is_given_up(link) {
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

/// The steps clockwise from one index of an outline to another.
fn clockwise_from(start: usize, around: usize, outline: usize) -> usize {
    if around >= start {
        around - start
    } else {
        around + outline - start
    }
}
