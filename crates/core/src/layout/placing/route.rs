//! Finds a corridor between two placed rooms. A straight one is taken if no bent one could cost less. Otherwise a wave
//! spreads from the squares outside one room's openings until it reaches those of the other room.

use super::board::Board;
use super::corridor::Corridor;
use super::costs;
use super::exits::Exits;
use super::geometry::{ahead, gap_between, is_vertical, plus, square};
use super::links::Links;
use super::openings::Opening;
use super::problem::Link;
use super::search::Search;
use super::wave::Wave;
use super::work::{Charge, Work};
use crate::grid::{Area, Cell, Side};

/// The wave goes on for this many steps after its first find, because a longer way may have fewer bends or a better
/// mouth.
const STEPS_AFTER_FIRST_FIND: usize = 5;

/// The bounds within which a corridor is looked for.
#[derive(Clone, Copy)]
pub struct Leeway {
    /// How many cells longer the corridor may be than the gap between its rooms.
    pub detour: i32,
    /// A corridor that costs this much is of no use to the caller.
    pub too_costly: i32,
    /// Whether the corridor must keep far enough from rooms with unmade links for those links to get out.
    pub keeps_off: bool,
}

/// An opening at which a bent corridor may begin or end.
#[derive(Clone, Copy)]
struct Port<'a> {
    opening: &'a Opening,
    /// The top left of the square outside the opening, on the map.
    outside: Cell,
}

impl Port<'_> {
    /// The wave starts later from a mouth that looks worse, by as many steps as its flaw would pay for.
    fn delay(&self) -> usize {
        (self.opening.flaw / costs::CELL) as usize
    }
}

/// The cheapest corridor that is found for a link between two placed rooms. It is not dug yet.
pub fn route<'a>(search: &mut Search<'a>, link: usize, leeway: Leeway) -> Option<Corridor<'a>> {
    let mut router = Router {
        board: &search.board,
        links: &search.links,
        exits: Exits::new(&search.board, &search.links, &search.plan),
        most_spare_cells: search.plan.most_spare_cells(),
        work: &mut search.work,
    };
    router.route(link, leeway)
}

struct Router<'s, 'a> {
    board: &'s Board<'a>,
    links: &'s Links<'a>,
    exits: Exits<'s, 'a>,
    most_spare_cells: i32,
    work: &'s mut Work,
}

impl<'a> Router<'_, 'a> {
    fn route(&mut self, link: usize, mut leeway: Leeway) -> Option<Corridor<'a>> {
        let straight = self
            .straight(link)
            .filter(|corridor| corridor.cost < leeway.too_costly);
        if let Some(straight) = &straight {
            leeway.too_costly = straight.cost;
        }
        // A bent corridor has at least a square to turn in and a wall at each end, which bounds its cost from below.
        let wanted = &self.board.problem.links[link];
        let walls = 2 + self.board.thickness().excess();
        let least = costs::corridor(wanted.width + walls - self.board.best_length(wanted), 1);
        if leeway.too_costly <= least + costs::OFF_CENTRE {
            return straight;
        }
        self.bent(link, leeway).or(straight)
    }

    /// The cheapest straight corridor between two openings that face each other. A doorway is the shortest of these.
    fn straight(&mut self, link: usize) -> Option<Corridor<'a>> {
        self.work.charge(Charge::StraightCorridor);
        let wanted = &self.board.problem.links[link];
        let [from, to] = wanted.rooms.map(|room| self.board.placed(room));
        let arrivals: Vec<&Opening> = self.exits.allowed(wanted.rooms[1], link).collect();
        let leaves_space = wanted.rooms.map(|room| self.exits.leaves_space(room, link));
        let mut best = None;
        let mut least = i32::MAX;
        for first in self.exits.allowed(wanted.rooms[0], link) {
            let start = from.on_map(first.line);
            let (dx, dy) = first.side.delta();
            for &last in arrivals
                .iter()
                .filter(|last| last.side == first.side.opposite())
            {
                let end = to.on_map(last.line);
                let length = (end.left - start.left) * dx + (end.top - start.top) * dy + 1;
                if length < 1 || ahead(start.origin(), first.side, length - 1) != end.origin() {
                    continue;
                }
                let length = length + first.depth + last.depth;
                let best_length = self.board.best_length_towards(wanted, first.side);
                let cost =
                    costs::corridor((length - best_length).abs(), 0) + first.flaw + last.flaw;
                let area = start.union(end);
                let whole = from
                    .on_map(first.innermost())
                    .union(to.on_map(last.innermost()));
                // The walls on both sides are all that a straight corridor needs, unless it changes a room's shape.
                let keeps_walls_thick = || {
                    first.squared.is_empty() && last.squared.is_empty()
                        || self
                            .board
                            .keeps_walls_thick(wanted, [first, last], &[whole])
                };
                if cost < least
                    && wanted.allows_length(length as u32)
                    && self.can_dig(wanted, [first, last], area)
                    && keeps_walls_thick()
                    && leaves_space[0](first)
                    && leaves_space[1](last)
                {
                    least = cost;
                    best = Some(([first, last], whole));
                }
            }
        }
        best.map(|(openings, area)| Corridor {
            openings,
            areas: vec![area],
            cost: least,
        })
    }

    /// Whether a straight corridor over `area` keeps a wall from all other floor, and can enter both rooms.
    fn can_dig(&self, link: &Link, openings: [&Opening; 2], area: Area) -> bool {
        let stretched = |across: i32, along: i32| {
            let (x, y) = if is_vertical(openings[0].side) {
                (across, along)
            } else {
                (along, across)
            };
            Area {
                left: area.left - x,
                top: area.top - y,
                right: area.right + x,
                bottom: area.bottom + y,
            }
        };
        let flank = self.board.thickness().beside(openings[0].side);
        if self.board.floor().has_any(stretched(flank, 0)) {
            return false;
        }
        let mut ends = link.rooms.into_iter().zip(openings);
        // A doorway lies in the walls of both rooms at once.
        if area.size() == openings[0].line.size() {
            let placements = link.rooms.map(|room| self.board.placed(room));
            return area
                .cells()
                .all(|cell| self.board.may_dig_through(cell, &placements))
                && ends.all(|(room, opening)| self.board.is_clear_behind(room, opening));
        }
        self.board.ground().has_all(stretched(0, -1))
            && ends.all(|(room, opening)| self.board.is_usable(room, opening))
    }

    fn ports(&self, room: usize, link: usize) -> Vec<Port<'a>> {
        let corner = self.board.placed(room).corner;
        let leaves_space = self.exits.leaves_space(room, link);
        let usable = self
            .exits
            .allowed(room, link)
            .filter(|opening| self.board.leads_out(room, opening) && leaves_space(opening));
        usable
            .map(|opening| Port {
                opening,
                outside: plus(opening.outside_square.origin(), corner),
            })
            .collect()
    }

    /// The cheapest corridor that a wave finds in a window round the two rooms.
    fn bent(&mut self, link: usize, leeway: Leeway) -> Option<Corridor<'a>> {
        let wanted = &self.board.problem.links[link];
        let [from, to] = wanted.rooms.map(|room| self.board.placed(room).bounds());
        let [mut waiting, mut goals] = wanted.rooms.map(|room| self.ports(room, link));
        self.work.charge(Charge::BentCorridor);
        if waiting.is_empty() || goals.is_empty() {
            return None;
        }
        let best_length = self.board.best_length(wanted);
        let gap = gap_between(from, to);
        let mut spare_cells = leeway.too_costly / costs::CELL;
        if !self.board.problem.is_anchored(link) {
            spare_cells = spare_cells.min(self.most_spare_cells);
        }
        let longest = (gap.max(best_length) + leeway.detour).min(best_length + spare_cells);
        // The wave's steps leave out this much of the way: a neck and a square at each end.
        let uncounted = 2 * (wanted.width + self.longest_neck(waiting.iter().chain(&goals)));
        if gap > longest + uncounted {
            return None;
        }
        let window = from
            .union(to)
            .grown((longest - gap).max(0) / 3 + uncounted + 1);
        let mut wave = Wave::new(
            self.board,
            window.intersection(self.board.ground().size().area()),
            wanted.width,
            self.work,
        );
        if leeway.keeps_off {
            self.keep_off_rooms(&mut wave, window, link, waiting.iter().chain(&goals));
        }

        let mut starts = Vec::new();
        let mut best: Option<Corridor> = None;
        let mut last_step = longest.max(0) as usize;
        while wave.steps() <= last_step {
            let steps = wave.steps();
            for port in waiting.extract_if(.., |port| port.delay() == steps) {
                if wave.start_at(port.outside) {
                    starts.push(port);
                }
            }
            let may_have_arrived = wave.steps() as i32 + uncounted >= gap;
            let looked_for = if may_have_arrived { goals.len() } else { 0 };
            for goal in goals.extract_if(..looked_for, |goal| {
                wave.was_reached(goal.outside, wave.steps())
            }) {
                let too_costly = best.as_ref().map_or(leeway.too_costly, |best| best.cost);
                if let Some(corridor) = self.trace_back(&wave, link, &starts, goal, too_costly) {
                    last_step = last_step.min(wave.steps() + STEPS_AFTER_FIRST_FIND);
                    best = Some(corridor);
                }
            }
            if goals.is_empty() || (!wave.spread(self.work) && waiting.is_empty()) {
                break;
            }
        }
        self.work.charge(Charge::WaveChecks {
            steps: wave.steps(),
        });
        best
    }

    /// Between thin walls every neck counts as one cell, even through stacked sockets, as users' seeds have it.
    fn longest_neck<'p>(&self, ports: impl Iterator<Item = &'p Port<'p>>) -> i32 {
        if !self.board.thickness().is_thick() {
            return 1;
        }
        ports
            .map(|port| port.opening.neck_length())
            .fold(1, i32::max)
    }

    /// Closes to the wave a strip round each room that has other links to make. The ways straight out from `ports` stay
    /// open, or the corridor could not leave its own rooms.
    fn keep_off_rooms<'p>(
        &mut self,
        wave: &mut Wave,
        window: Area,
        link: usize,
        ports: impl Iterator<Item = &'p Port<'p>>,
    ) {
        let width = self.board.problem.links[link].width;
        let strip = width + 1 + self.board.thickness().most();
        let mut ways_out = Vec::new();
        for port in ports {
            let way = (0..=strip).map(|steps| ahead(port.outside, port.opening.side, steps));
            ways_out.extend(way.take_while(|&cell| wave.is_free(cell)));
        }
        for room in self.board.rooms_near(window) {
            if self
                .links
                .unmade(self.board, room)
                .any(|other| other != link)
            {
                let mut closed = self.board.placed(room).bounds().grown(strip);
                closed.left -= width - 1;
                closed.top -= width - 1;
                for cell in closed.cells() {
                    wave.set_free(cell, false);
                }
                self.work.charge(Charge::WaveClosing {
                    cells: closed.size().cells(),
                });
            }
        }
        for cell in ways_out {
            wave.set_free(cell, true);
        }
    }

    /// Makes a corridor by walking back from a goal that the wave has just reached. The walk goes straight on wherever
    /// it can, so that the corridor has few bends.
    fn trace_back(
        &self,
        wave: &Wave,
        link: usize,
        starts: &[Port<'a>],
        goal: Port<'a>,
        too_costly: i32,
    ) -> Option<Corridor<'a>> {
        let wanted = &self.board.problem.links[link];
        let mut cell = goal.outside;
        let mut heading = goal.opening.side;
        let mut steps = wave.steps();
        let mut turning_points = vec![cell];
        let start = loop {
            if let Some(start) = starts
                .iter()
                .rev()
                .take_while(|port| port.delay() >= steps)
                .find(|port| port.outside == cell)
            {
                break start;
            }
            steps = steps.checked_sub(1)?;
            let leads_back = |side: &Side| wave.was_reached(ahead(cell, *side, 1), steps);
            let side = [heading].into_iter().chain(Side::ALL).find(leads_back)?;
            if side != heading {
                turning_points.push(cell);
                heading = side;
            }
            cell = ahead(cell, side, 1);
        };
        let bends =
            turning_points.len() as i32 - i32::from(heading == start.opening.side.opposite());
        turning_points.push(cell);

        let length = (wave.steps() - steps) as i32
            + wanted.width
            + start.opening.neck_length()
            + goal.opening.neck_length();
        let extra = (length - self.board.best_length(wanted)).abs();
        let cost = costs::corridor(extra, bends) + start.opening.flaw + goal.opening.flaw;
        if cost >= too_costly {
            return None;
        }
        let leg =
            |ends: &[Cell]| square(ends[0], wanted.width).union(square(ends[1], wanted.width));
        let mut areas: Vec<Area> = turning_points.windows(2).map(leg).collect();
        let openings = [start.opening, goal.opening];
        for (room, opening) in wanted.rooms.into_iter().zip(openings) {
            let placement = self.board.placed(room);
            let is_crossed = |&cell: &Cell| {
                areas
                    .iter()
                    .any(|area| area.contains(plus(cell, placement.corner)))
            };
            if opening.keep_clear.iter().any(is_crossed) {
                return None;
            }
            areas.push(placement.on_map(opening.neck));
        }
        if !self.board.keeps_walls_thick(wanted, openings, &areas) {
            return None;
        }
        let corridor = Corridor {
            openings,
            areas,
            cost,
        };
        (!wanted.limits_length() || wanted.allows_length(corridor.walk(self.board.ends(link)).1))
            .then_some(corridor)
    }
}

/// Whether every way out of a room comes to an end within a few dozen steps.
pub fn is_enclosed(board: &Board, room: usize, link: &Link) -> bool {
    const FAR: i32 = 40;
    let placement = board.placed(room);
    let window = placement
        .bounds()
        .grown(FAR + link.width + 1 + board.thickness().most());
    // This only explains a broken link after the search, so its work counts for nothing.
    let work = &mut Work::default();
    let mut wave = Wave::new(board, window, link.width, work);
    for opening in &placement.body.openings(link.width).all {
        if board.leads_out(room, opening) {
            wave.start_at(placement.on_map(opening.outside_square).origin());
        }
    }
    while wave.steps() < FAR as usize {
        if !wave.spread(work) {
            return true;
        }
    }
    false
}
