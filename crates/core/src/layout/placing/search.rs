//! Places one room at a time: of the likeliest spots, each is tried on the board with its corridors dug, and the one
//! that costs least is kept.

use super::Watch;
use super::board::{Board, Stand};
use super::corridor::Corridor;
use super::costs;
use super::graph::{Forest, Graph, Group};
use super::outcome::{PlacementReason, PlacingEvent, RoomPlacement, SpotRefusal};
use super::plan::GroupPlan;
use super::problem::Problem;
use super::route::Leeway;
use super::spots::{Aim, Effort};
use crate::chance::Key;
use crate::grid::Area;

/// Each is used only if those before it found nothing that leaves all links a way out.
pub const EFFORTS: [Effort; 3] = [
    Effort {
        facing: 64,
        scattered: 6,
        radius: 2,
        turns: 2,
        tolerance: 120,
        judged: 8,
        detour: 3,
    },
    Effort {
        facing: 160,
        scattered: 60,
        radius: 5,
        turns: 8,
        tolerance: 1000,
        judged: 12,
        detour: 8,
    },
    Effort {
        facing: 60,
        scattered: 150,
        radius: 12,
        turns: 8,
        tolerance: 100_000,
        judged: 10,
        detour: 24,
    },
];

pub struct Search<'a> {
    pub problem: &'a Problem,
    pub board: Board<'a>,
    /// The links that are left to the search.
    pub graph: &'a Graph,
    pub forest: &'a Forest,
    pub plan: GroupPlan,
    /// The links that have been given up.
    pub is_dropped: Vec<bool>,
    pub reasons: Vec<PlacementReason>,
    /// Counted in steps of about ten nanoseconds.
    pub work: u64,
    /// The most cells beyond its best length that a bent corridor between free rooms may have.
    pub most_spare_cells: i32,
    pub watch: Watch<'a>,
    pub trace: Vec<PlacingEvent>,
}

/// A place for a room, with its corridors.
pub struct Fit<'a> {
    pub stand: Stand<'a>,
    pub corridors: Vec<(usize, Corridor<'a>)>,
    pub cost: i32,
    /// The part of the cost that is for hindering unmade links.
    pub worry: i32,
}

impl Fit<'_> {
    fn is_neat(&self) -> bool {
        self.corridors
            .iter()
            .all(|(_, corridor)| corridor.cost < costs::WORTH_A_SECOND_LOOK)
    }
}

impl<'a> Search<'a> {
    pub fn new(board: Board<'a>, graph: &'a Graph, forest: &'a Forest, watch: Watch<'a>) -> Self {
        let problem = board.problem;
        Self {
            problem,
            board,
            graph,
            forest,
            plan: GroupPlan::default(),
            is_dropped: vec![false; problem.links.len()],
            reasons: vec![PlacementReason::default(); problem.rooms.len()],
            work: 0,
            most_spare_cells: i32::MAX,
            watch,
            trace: Vec::new(),
        }
    }

    pub fn record(&mut self, event: impl FnOnce() -> PlacingEvent) {
        if self.watch.trace {
            self.trace.push(event());
        }
    }

    pub fn placement(&self, room: usize) -> Option<RoomPlacement> {
        let stand = self.board.stands[room].filter(|_| !self.problem.rooms[room].is_fixed())?;
        let reason = self.reasons[room].clone();
        Some(RoomPlacement {
            choice: stand.choice,
            turn: stand.turn,
            corner: stand.corner,
            reason,
        })
    }

    pub fn span(&self, room: usize) -> i32 {
        let choices = &self.problem.rooms[room].choices;
        self.plan.choices[room].map_or(1, |choice| choices[choice].body().span)
    }

    /// The standing rooms whose bounds reach into an area.
    pub fn rooms_near(&self, area: Area) -> impl Iterator<Item = usize> {
        let is_near = move |&(_, bounds): &(usize, &Area)| {
            bounds.left < area.right
                && area.left < bounds.right
                && bounds.top < area.bottom
                && area.top < bounds.bottom
        };
        self.board
            .bounds
            .iter()
            .enumerate()
            .filter(is_near)
            .map(|(room, _)| room)
            .filter(|&room| self.board.stands[room].is_some())
    }

    pub fn made_links(&self, room: usize) -> impl Iterator<Item = usize> + Clone {
        let links = self.graph.neighbours[room]
            .iter()
            .map(|neighbour| neighbour.link);
        links.filter(|&link| self.board.corridors[link].is_some())
    }

    /// Whether a room floats, and belongs to the group that is being placed.
    pub fn is_movable(&self, room: usize) -> bool {
        !self.problem.rooms[room].is_fixed() && self.plan.choices[room].is_some()
    }

    /// A room's unmade links to rooms that stand.
    pub fn due_links(&self, room: usize) -> Vec<usize> {
        let is_due =
            |&link: &usize| self.board.stands[self.problem.links[link].other(room)].is_some();
        self.unmade_links(room).filter(is_due).collect()
    }

    /// Places a room with all its due links, unless that must cost `most_worry` or more in hindering others.
    pub fn place_room(
        &mut self,
        room: usize,
        key: Key,
        efforts: &[Effort],
        most_worry: i32,
    ) -> bool {
        let links = self.due_links(room);
        // Nothing lies beyond a leaf, so it may go on any side that leaves the other links their order.
        if let [only] = self.graph.neighbours[room][..] {
            self.plan.rings[only.room].retain(|&link| link != only.link);
        }
        let aim = self.aim(room);
        let beside = links
            .iter()
            .map(|&link| self.problem.links[link].other(room))
            .collect();
        self.reasons[room] = PlacementReason {
            beside,
            pull: aim.pull,
            ..PlacementReason::default()
        };
        let mut best: Option<Fit> = None;
        for (round, &effort) in (0..).zip(efforts) {
            let too_costly = best.as_ref().map_or(i32::MAX, |best| best.cost);
            best = self
                .best_fit(room, &links, &aim, effort, key.with(round), too_costly)
                .or(best);
            if best.as_ref().is_some_and(|best| {
                // A small group has time for a second look at a room that needs a corridor.
                let has_looked_enough = round > 0 || self.plan.is_large || best.is_neat();
                best.worry < costs::LEAVES_POCKET / 2 && has_looked_enough
            }) {
                break;
            }
        }
        let Some(best) = best.filter(|best| best.worry < most_worry) else {
            return false;
        };
        self.settle(room, best);
        true
    }

    pub fn best_fit(
        &mut self,
        room: usize,
        links: &[usize],
        aim: &Aim,
        mut effort: Effort,
        key: Key,
        mut too_costly: i32,
    ) -> Option<Fit<'a>> {
        match links.len() {
            0 => effort.scattered = effort.scattered.max(24),
            1 => {}
            _ => effort.turns = 8,
        }
        let (mut spots, looked_at) = self.spots(room, links, aim, effort, key, too_costly);
        self.reasons[room].looked_at += looked_at;
        self.reasons[room].fitted += spots.len() as u32;
        spots.dedup_by_key(|spot| (spot.stand.corner, spot.stand.turn));
        // Where the likeliest all fail, they tend to for one reason, so the rest are taken at ever longer strides.
        let places = (0..effort.judged).map(|count| count + count.saturating_sub(3).pow(2) / 2);
        let mut best: Option<Fit> = None;
        for spot in places.map_while(|place| spots.get(place)) {
            if spot.guess >= too_costly {
                break;
            }
            let detour = effort.detour * spot.stand.body.span;
            let mut leeway = Leeway {
                detour,
                too_costly: too_costly - spot.cost,
                keeps_off: false,
            };
            let mut judged = self.judge(room, spot.stand, links, leeway);
            let hugs_a_room = |fit: &Fit| {
                fit.worry >= costs::LEAVES_POCKET / 2
                    && fit
                        .corridors
                        .iter()
                        .any(|(_, corridor)| corridor.areas.len() > 1)
            };
            if judged.as_ref().is_ok_and(|(fit, _)| hugs_a_room(fit)) {
                leeway.keeps_off = true;
                judged = self.judge(room, spot.stand, links, leeway).or(judged);
            }
            let (refused, why) = match judged {
                Ok((mut fit, _)) if spot.cost + fit.cost < too_costly => {
                    fit.cost += spot.cost;
                    too_costly = fit.cost;
                    (
                        best.replace(fit).map(|fit| fit.stand),
                        SpotRefusal::Bettered,
                    )
                }
                Ok((_, Some(room))) => (Some(spot.stand), SpotRefusal::WallsIn { room }),
                Err(link) if best.is_none() => (Some(spot.stand), SpotRefusal::NoCorridor { link }),
                _ => (Some(spot.stand), SpotRefusal::Bettered),
            };
            if let Some(stand) = refused {
                self.record(|| PlacingEvent::Refused {
                    room,
                    bounds: stand.bounds(),
                    why,
                });
            }
        }
        best
    }

    /// Tries a room in a place, and leaves the board as it was. Gives a room that it would shut in, if there is one.
    /// The error is a link that could not be dug.
    fn judge(
        &mut self,
        room: usize,
        stand: Stand<'a>,
        links: &[usize],
        mut leeway: Leeway,
    ) -> Result<(Fit<'a>, Option<usize>), usize> {
        self.board.put(room, stand);
        let mut cost = 0;
        let mut changed = stand.bounds();
        let mut failed = None;
        for &link in links {
            let Some(corridor) = self.route(link, leeway) else {
                failed = Some(link);
                break;
            };
            cost += corridor.cost;
            leeway.too_costly -= corridor.cost;
            changed = changed.union(corridor.bounds());
            self.board.dig(link, corridor);
        }
        let worries = if failed.is_none() {
            self.worries(changed)
        } else {
            Vec::new()
        };
        let corridors = links
            .iter()
            .filter_map(|&link| Some((link, self.board.fill(link)?)))
            .collect();
        self.board.lift(room);
        if let Some(link) = failed {
            return Err(link);
        }
        let (worry, shut_in) = self.added_worry(&worries);
        Ok((
            Fit {
                stand,
                corridors,
                cost: cost + worry,
                worry,
            },
            shut_in,
        ))
    }

    /// The rooms near a change whose unmade links are hindered, each with its worry.
    pub fn worries(&mut self, changed: Area) -> Vec<(usize, i32)> {
        const NEAR: i32 = 7;
        let is_waiting = |&room: &usize| self.unmade_links(room).next().is_some();
        let waiting = self.rooms_near(changed.grown(NEAR)).filter(is_waiting);
        let mut worries: Vec<(usize, i32)> = waiting.map(|room| (room, self.worry(room))).collect();
        self.work += (150 * worries.len() + self.problem.rooms.len() / 8) as u64;
        worries.retain(|&(_, worry)| worry > 0);
        worries
    }

    /// How much of some worries was due to a change that has been undone, and a room that it shut in.
    pub fn added_worry(&mut self, worries: &[(usize, i32)]) -> (i32, Option<usize>) {
        let mut sum = 0;
        let mut shut_in = None;
        for &(room, worry) in worries {
            let before = if self.board.stands[room].is_some() {
                self.worry(room)
            } else {
                0
            };
            self.work += 150;
            sum += (worry - before).max(0);
            if worry - before > costs::LEAVES_POCKET / 2 {
                shut_in = Some(room);
            }
        }
        (sum, shut_in)
    }

    /// Puts a room down for good.
    pub fn settle(&mut self, room: usize, fit: Fit<'a>) {
        self.put(room, fit.stand);
        for (link, corridor) in fit.corridors {
            self.dig(link, corridor);
        }
    }

    pub fn put(&mut self, room: usize, stand: Stand<'a>) {
        self.board.put(room, stand);
        self.record(|| PlacingEvent::Placed {
            room,
            cells: stand.floor().collect(),
        });
    }

    pub fn dig(&mut self, link: usize, corridor: Corridor<'a>) {
        if self.watch.trace {
            let cells = corridor.passage(&self.board, link).kept_cells();
            self.trace.push(PlacingEvent::Dug { link, cells });
        }
        self.board.dig(link, corridor);
    }

    pub fn take_up_group(&mut self, group: &Group) {
        for &room in &group.rooms {
            self.take_up(room);
        }
    }

    /// Fills in a room's corridors, and takes it up unless it is fixed.
    pub fn take_up(&mut self, room: usize) {
        for neighbour in &self.graph.neighbours[room] {
            if self.board.fill(neighbour.link).is_some() {
                self.record(|| PlacingEvent::Filled {
                    link: neighbour.link,
                });
            }
        }
        if !self.problem.rooms[room].is_fixed() && self.board.stands[room].is_some() {
            self.board.lift(room);
            self.record(|| PlacingEvent::Lifted { room });
        }
    }
}
