//! What one try sets out to do with a group: the rooms' shapes, their order, where each should go, and in what order
//! links leave it.
//!
//! Only a skeleton is sketched where that will do: the loops, what they hold, and the ways to anchored rooms. The
//! trees outside it find their own way, and so a new leaf changes little.

use super::board::Board;
use super::embed::Embedding;
use super::geometry::Point;
use super::graph::{Forest, Graph, Group};
use super::problem::Room;
use super::relax::Spring;
use super::sketch::{Skeleton, Sketch};
use super::work::{Charge, Work};
use super::{order, shapes};
use crate::chance::Key;
use crate::grid::Cell;

/// A group with more rooms than this outside its skeleton is sketched whole from the first try.
const MOST_UNSKETCHED: usize = 40;
/// A group with more rooms than this is not sketched at all, as that takes the square of their number.
const MOST_SKETCHED: usize = 2000;
/// How many drafts of a plan are compared at most, without and with anchored rooms, and up to how many rooms.
const DRAFTS: u64 = 2;
const ANCHORED_DRAFTS: u64 = 2;
const MOST_REDRAFTED: usize = 90;
/// The strain that is put up with, for each draft that has been made.
const TOLERATED_CORRIDOR: i64 = 25;
/// The strain of each cell by which an anchored room is missed.
const CORRIDOR_PER_MISS: i64 = 20;
/// A room's disc in hundredths of its span, and what each degree of looseness adds.
const SPACING: i64 = 112;
const SPACING_STEP: i64 = 10;
/// Bending a sketch to anchored rooms takes up slack, so it starts looser.
const ANCHORED_LOOSENESS: i64 = 2;
/// With each try, a sketch may be laid on the map in a way that fits worse by this many cells.
const POSE_JITTER: u64 = 12;
/// How closely rooms keep to the sketch, and what each degree of looseness adds.
const STRAY_COST: i32 = 2;
const STRAY_COST_STEP: i32 = 2;
/// In a large group, a room that strays takes the place of another.
const LARGE_STRAY_COST: i32 = 8;
/// What each cell of strain for each room adds to that, up to a limit. Only a strained sketch knows better than a doorway.
const STRAY_COST_PER_CORRIDOR: i64 = 5;
const MOST_ADDED_STRAY_COST: i64 = 18;
/// A plan whose sketch misses an anchored room by more cells than this is not worth trying.
const WORST_MISS: i64 = 6;

/// Its lists are by the room's index.
#[derive(Default)]
pub struct GroupPlan {
    is_large: bool,
    choices: Vec<Option<usize>>,
    spans: Vec<i32>,
    order: Vec<usize>,
    rings: Vec<Vec<usize>>,
    targets: Vec<Option<Cell>>,
    middle: Cell,
    stray_cost: i32,
    /// The cells by which the sketch misses an anchored room.
    miss: i64,
    /// About how many cells of corridor the sketch asks for.
    corridor_needed: i64,
    most_spare_cells: i32,
}

impl GroupPlan {
    /// Whether the sketch comes near enough to every anchored room to be worth trying.
    pub fn reaches_anchors(&self) -> bool {
        self.miss <= WORST_MISS
    }

    pub fn is_large(&self) -> bool {
        self.is_large
    }

    /// The group's floating rooms, in the order in which they are placed.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// Which of its shapes a room has. It is None for a room of another group, and for one with no shape left.
    pub fn choice(&self, room: usize) -> Option<usize> {
        self.choices[room]
    }

    /// The span of a room's shape, or 1 if it has none.
    pub fn span(&self, room: usize) -> i32 {
        self.spans[room]
    }

    /// Where the sketch has the room's centre, if the room is in the sketch.
    pub fn target(&self, room: usize) -> Option<Cell> {
        self.targets[room]
    }

    /// The cell to which the rooms without a target are drawn.
    pub fn middle(&self) -> Cell {
        self.middle
    }

    /// How much it costs a room to stray from its target.
    pub fn stray_cost(&self) -> i32 {
        self.stray_cost
    }

    /// The most cells beyond its best length that a bent corridor may have, unless it leads to an anchored room.
    pub fn most_spare_cells(&self) -> i32 {
        self.most_spare_cells
    }

    /// The links that must leave a room in this clockwise order. A link that is not listed may leave anywhere.
    pub fn ring(&self, room: usize) -> &[usize] {
        &self.rings[room]
    }

    pub fn remove_from_ring(&mut self, room: usize, link: usize) {
        self.rings[room].retain(|&other| other != link);
    }

    pub fn clear_ring(&mut self, room: usize) {
        self.rings[room].clear();
    }
}

pub struct Planner<'a> {
    pub board: &'a Board<'a>,
    pub graph: &'a Graph,
    pub forest: &'a Forest,
    pub group: &'a Group,
    pub attempt: u32,
    /// The try whose shapes the rooms have.
    pub shapes_of: u32,
    pub most_spare_cells: i32,
}

impl Planner<'_> {
    /// The least strained of a few drafts. They are cheap beside placing.
    pub fn plan(&self, work: &mut Work) -> GroupPlan {
        let rooms = &self.group.rooms;
        let is_anchored = self.anchored_rooms() > 0;
        let drafts = match rooms.len() {
            ..=MOST_REDRAFTED if is_anchored => ANCHORED_DRAFTS,
            ..=MOST_REDRAFTED if self.group.core.is_some() => DRAFTS,
            _ => 1,
        };
        let choices = shapes::draw(self.board, self.graph, self.group, self.shapes_of);
        let mut best = self.draft(&choices, 0, work);
        for draft in 1..drafts {
            if best.corridor_needed < TOLERATED_CORRIDOR * draft as i64 {
                break;
            }
            let plan = self.draft(&choices, draft, work);
            if plan.corridor_needed < best.corridor_needed {
                best = plan;
            }
        }
        best
    }

    fn draft(&self, choices: &[Option<usize>], draft: u64, work: &mut Work) -> GroupPlan {
        let problem = self.board.problem;
        let rooms = &self.group.rooms;
        let key = problem
            .key
            .with(problem.rooms[rooms[0]].key.0)
            .with(self.attempt.into())
            .with(draft);
        let span = |(room, choice): (&Room, &Option<usize>)| {
            choice.map_or(1, |choice| room.choices[choice].body().span)
        };
        let mut plan = GroupPlan {
            is_large: self.group.is_large(),
            choices: choices.to_vec(),
            spans: problem.rooms.iter().zip(choices).map(span).collect(),
            order: Vec::new(),
            rings: vec![Vec::new(); problem.rooms.len()],
            targets: vec![None; problem.rooms.len()],
            middle: problem.ground.size().area().centre(),
            stray_cost: self.least_stray_cost(),
            miss: 0,
            corridor_needed: 0,
            most_spare_cells: self.most_spare_cells,
        };
        work.charge(Charge::PlanDraft {
            rooms: problem.rooms.len(),
        });
        let is_floating = |&room: &usize| !problem.rooms[room].is_fixed();
        if !rooms.iter().any(is_floating) {
            return plan;
        }
        let embedding = match rooms.len() {
            ..=MOST_SKETCHED => Embedding::choose(problem, self.forest, self.group, key, work),
            _ => None,
        };
        match embedding {
            Some(embedding) => {
                plan.order =
                    order::inside_out(self.forest, self.group, &embedding, problem.links.len());
                self.sketch(&mut plan, embedding, key, work);
            }
            None => {
                plan.order = self
                    .graph
                    .spread(self.group.hub, &mut vec![false; problem.rooms.len()])
            }
        }
        plan.order.retain(is_floating);
        plan
    }

    fn anchored_rooms(&self) -> usize {
        let rooms = self.group.rooms.iter();
        rooms
            .filter(|&&room| self.board.problem.rooms[room].is_anchored())
            .count()
    }

    fn least_stray_cost(&self) -> i32 {
        let least = if self.group.is_large() {
            LARGE_STRAY_COST
        } else {
            STRAY_COST
        };
        least + STRAY_COST_STEP * self.looseness() as i32
    }

    /// Later tries leave more space between rooms. Every few go back to less, in case space is what is lacking.
    fn looseness(&self) -> i64 {
        let is_anchored = self.anchored_rooms() > 0;
        let least = if is_anchored { ANCHORED_LOOSENESS } else { 0 };
        match self.attempt % 5 {
            0 => least,
            1 => least + 2,
            2 => least + 1,
            3 => 0,
            _ => least + 4,
        }
    }

    /// Whether this try lets the anchored rooms decide how the graph lies, rather than bend a drawing to them. That
    /// suits a group in which many are anchored.
    fn follows_anchors(&self) -> bool {
        let anchored = self.anchored_rooms();
        match anchored {
            0 | 1 => false,
            _ if 3 * anchored > self.group.rooms.len() => self.attempt % 3 != 2,
            _ => self.attempt % 6 == 5,
        }
    }

    fn sketch(&self, plan: &mut GroupPlan, mut embedding: Embedding, key: Key, work: &mut Work) {
        let is_sketched = self.sketched_rooms(&embedding, plan.order[0]);
        // The sort keeps each room after the one that it hangs from.
        plan.order.sort_by_key(|&room| !is_sketched[room]);
        let skeleton = self.skeleton(plan, &embedding, &is_sketched);
        let unsketched = (self.group.rooms.len() - skeleton.rooms.len()) as i64;
        let spread = unsketched.isqrt() * skeleton.radii[0] / Point::CELL;

        let mut sketch = Sketch::draw(self.board, &skeleton, key, work);
        let follows_anchors = self.follows_anchors();
        if sketch.lay_on_map(spread as i32, POSE_JITTER * u64::from(self.attempt.min(8))) > 0 {
            plan.miss = sketch.bend(follows_anchors);
        }

        plan.corridor_needed = sketch.corridor_needed() + CORRIDOR_PER_MISS * plan.miss;
        plan.stray_cost += (STRAY_COST_PER_CORRIDOR * plan.corridor_needed
            / skeleton.rooms.len() as i64)
            .min(MOST_ADDED_STRAY_COST) as i32;
        plan.middle = Point::mean(sketch.cells().map(Point::of)).cell();
        for (&room, cell) in skeleton.rooms.iter().zip(sketch.cells()) {
            plan.targets[room] = Some(cell);
            if !follows_anchors && skeleton.rooms.len() > 1 {
                plan.rings[room] = std::mem::take(&mut embedding.rings[room]);
            }
            if sketch.is_mirrored() {
                plan.rings[room].reverse();
            }
        }
    }

    /// Which rooms are in the skeleton.
    fn sketched_rooms(&self, embedding: &Embedding, first: usize) -> Vec<bool> {
        let rooms = &self.board.problem.rooms;
        let blocks = self
            .group
            .blocks
            .iter()
            .map(|&block| &self.forest.blocks[block]);
        let mut is_enclosed = vec![false; rooms.len()];
        for block in blocks.clone() {
            let is_inside = block
                .top
                .is_some_and(|top| is_enclosed[top] || embedding.inner_face[top].is_some());
            for room in block.own_rooms() {
                is_enclosed[room] = is_inside;
            }
        }
        let mut is_sketched = vec![false; rooms.len()];
        is_sketched[first] = true;
        for block in blocks.rev() {
            let is_needed =
                |room: usize| is_sketched[room] || is_enclosed[room] || rooms[room].is_anchored();
            if block.loops() > 0 || block.own_rooms().any(is_needed) {
                for &room in &block.rooms {
                    is_sketched[room] = true;
                }
            }
        }
        let unsketched = self
            .group
            .rooms
            .iter()
            .filter(|&&room| !is_sketched[room])
            .count();
        if unsketched > MOST_UNSKETCHED || (self.attempt > 0 && self.attempt % 4 != 2) {
            for &room in &self.group.rooms {
                is_sketched[room] = true;
            }
        }
        is_sketched
    }

    fn skeleton(&self, plan: &GroupPlan, embedding: &Embedding, is_sketched: &[bool]) -> Skeleton {
        let problem = self.board.problem;
        let rooms: Vec<usize> = plan
            .order
            .iter()
            .copied()
            .filter(|&room| is_sketched[room])
            .collect();
        let mut discs = vec![0; problem.rooms.len()];
        for (disc, &room) in rooms.iter().enumerate() {
            discs[room] = disc;
        }
        let sketched_links = |room: usize| {
            let links = embedding.rings[room].iter().copied();
            links.filter(move |&link| is_sketched[problem.links[link].other(room)])
        };
        let spacing = SPACING + SPACING_STEP * self.looseness();
        let radius = |&room: &usize| {
            let wanted = &problem.rooms[room];

            let crowd: i32 = sketched_links(room)
                .skip(3)
                .map(|link| problem.links[link].width)
                .sum();
            i64::from(plan.span(room) + wanted.margin + crowd) * Point::CELL * spacing / 200
        };
        let radii: Vec<i64> = rooms.iter().map(radius).collect();

        let mut rings = vec![Vec::new(); rooms.len()];
        let mut springs = Vec::new();
        for (disc, &room) in rooms.iter().enumerate() {
            for link in sketched_links(room).map(|link| &problem.links[link]) {
                let other = discs[link.other(room)];
                rings[disc].push(other);
                if disc < other {
                    springs.push(Spring {
                        ends: [disc, other],
                        rest: radii[disc]
                            + radii[other]
                            + i64::from(self.board.best_length(link) - 1) * Point::CELL,
                        clearance: i64::from(link.width + 1) * Point::CELL / 2,
                    });
                }
            }
        }
        // The first block that is sketched hangs in no face of another.
        let is_drawn = |&&block: &&usize| {
            self.forest.blocks[block]
                .rooms
                .iter()
                .all(|&room| is_sketched[room])
        };
        let outside =
            self.group
                .blocks
                .iter()
                .find(is_drawn)
                .map(|block| match embedding.faces.get(block) {
                    Some(faces) => [faces[0][0].room, faces[0][1].room],
                    None => self.forest.blocks[*block].edges[0].1,
                });
        Skeleton {
            outside: outside.map(|ends| ends.map(|room| discs[room])),
            rooms,
            radii,
            rings,
            springs,
        }
    }
}
