//! What one try sets out to do with a group: the rooms' shapes, their order, where each should go, and in what order
//! links leave it.
//!
//! Where it will do, only a skeleton is sketched: the loops, the rooms inside them, and the ways to anchored rooms. The
//! trees outside the skeleton find their own way, so adding a leaf to a level changes little of its map.

use super::board::Board;
use super::embed::Embedding;
use super::geometry::SketchPoint;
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
/// A group with more rooms than this is not sketched at all, because sketching takes time by the square of their
/// number.
const MOST_SKETCHED: usize = 2000;
/// The most drafts of a plan that are compared for a group with loops. A free tree gets only one.
const DRAFTS: u64 = 2;
/// The most drafts that are compared for a group with anchored rooms.
const ANCHORED_DRAFTS: u64 = 2;
/// A group with more rooms than this gets only one draft.
const MOST_REDRAFTED: usize = 90;
/// No further draft is made if the best one needs fewer cells of corridor than this for each draft made so far.
const TOLERATED_CORRIDOR: i64 = 25;
/// When drafts are compared, each cell by which an anchored room is missed counts as this many cells of corridor.
const CORRIDOR_PER_MISS: i64 = 20;
/// The diameter of a room's disc in the sketch, in hundredths of the room's span.
const SPACING: i64 = 112;
/// Each degree of looseness adds this much to the spacing.
const SPACING_STEP: i64 = 10;
/// Bending a sketch to anchored rooms takes up slack, so such a sketch starts this many degrees looser.
const ANCHORED_LOOSENESS: i64 = 2;
/// With each try, chance may add this many more cells to the misfit of a way of laying the sketch on the map, so that
/// later tries lay it elsewhere.
const POSE_JITTER: u64 = 12;
/// What it costs a room of a small group to stray from its target, before looseness and the sketch add to that.
const STRAY_COST: i32 = 2;
/// Each degree of looseness adds this much to the stray cost.
const STRAY_COST_STEP: i32 = 2;
/// Straying costs more in a large group, where a room that strays takes the place of another.
const LARGE_STRAY_COST: i32 = 8;
/// Each cell of corridor that the sketch needs for each room adds this much to the stray cost. Where a sketch needs no
/// corridors, any doorway is as good as its targets.
const STRAY_COST_PER_CORRIDOR: i64 = 5;
/// The corridors of a sketch add at most this much to the stray cost.
const MOST_ADDED_STRAY_COST: i64 = 18;
/// A plan whose sketch misses an anchored room by more cells than this is not worth trying.
const WORST_MISS: i64 = 6;

/// The plan of one try. All its lists but `order` are indexed by the rooms of the whole problem.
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

/// What a plan is made from.
pub struct Planner<'a> {
    pub board: &'a Board<'a>,
    pub graph: &'a Graph,
    pub forest: &'a Forest,
    pub group: &'a Group,
    pub attempt: u32,
    /// The number of the try whose shapes the rooms get.
    pub shapes_of: u32,
    pub most_spare_cells: i32,
}

impl Planner<'_> {
    /// Makes a few drafts, and returns the one that needs least corridor. Drafts are cheap compared with placing rooms.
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

    /// A group that has no embedding gets no sketch, and its rooms are placed outwards from its hub.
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

    /// How much space this try leaves between rooms. Later tries leave more, but every few go back to less, in case
    /// space is what the map lacks.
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

    /// Sketches the skeleton, and gives the plan its targets, its rings and its middle.
    fn sketch(&self, plan: &mut GroupPlan, mut embedding: Embedding, key: Key, work: &mut Work) {
        let is_sketched = self.sketched_rooms(&embedding, plan.order[0]);
        // Sketched rooms go first. The sort is stable, so each room stays after the one that it hangs from.
        plan.order.sort_by_key(|&room| !is_sketched[room]);
        let skeleton = self.skeleton(plan, &embedding, &is_sketched);
        let unsketched = (self.group.rooms.len() - skeleton.rooms.len()) as i64;
        // The rooms that are not sketched need space on the map too, about this many cells round the first room.
        let spread = unsketched.isqrt() * skeleton.radii[0] / SketchPoint::CELL;

        let mut sketch = Sketch::draw(self.board, &skeleton, key, work);
        let follows_anchors = self.follows_anchors();
        if sketch.lay_on_map(spread as i32, POSE_JITTER * u64::from(self.attempt.min(8))) > 0 {
            plan.miss = sketch.bend(follows_anchors);
        }

        plan.corridor_needed = sketch.corridor_needed() + CORRIDOR_PER_MISS * plan.miss;
        plan.stray_cost += (STRAY_COST_PER_CORRIDOR * plan.corridor_needed
            / skeleton.rooms.len() as i64)
            .min(MOST_ADDED_STRAY_COST) as i32;
        plan.middle = SketchPoint::mean(sketch.cells().map(SketchPoint::of)).cell();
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

    /// Says for each room whether it is sketched. The first try and every fourth from the third sketch only the
    /// skeleton, and the others sketch all rooms.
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

    /// Describes the sketched rooms as discs, and the links among them as springs.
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
        let wall = problem.thickness.most();
        let spacing = SPACING + SPACING_STEP * self.looseness();
        let radius = |&room: &usize| {
            let wanted = &problem.rooms[room];

            // A room with more than three links gets a larger disc, to leave space for their corridors.
            let crowd: i32 = sketched_links(room)
                .skip(3)
                .map(|link| problem.links[link].width + wall - 1)
                .sum();
            i64::from(plan.span(room) + wanted.margin + crowd) * SketchPoint::CELL * spacing / 200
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
                            + i64::from(self.board.length_beyond_wall(link)) * SketchPoint::CELL,
                        clearance: i64::from(link.width + wall) * SketchPoint::CELL / 2,
                    });
                }
            }
        }
        // The first sketched block hangs in no face of another, so its outside is the outside of the whole sketch.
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
