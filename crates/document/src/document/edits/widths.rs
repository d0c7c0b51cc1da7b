//! Gives kept corridors a new width where they are.
//!
//! The generator's own router finds the new cells, so they obey all of its rules. It is run on a trial level that is
//! wall everywhere but in the fixed rooms and along the old corridors, where it has no other way to go. A corridor that
//! finds no space there keeps its cells and its old width.

use rustc_hash::FxHashSet;

use super::links;
use super::{references, rooms};
use crate::document::LinkId;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::{Generated, Generator};
use hedgerow_core::level::{Connect, Level, List, Paint, PaintMap, RoomIndex, Text};
use hedgerow_core::store::quoted;
use hedgerow_core::words::{count, listing};

/// How many cells further a corridor may stray with each try, and at most: to reach a socket beside its old one, or a
/// stretch of a cave's wall that is straight enough.
const SLACK_STEP: i32 = 2;
const MOST_SLACK: i32 = 4;

/// The kept corridors whose width an edit changes, and what becomes of them.
pub struct Refit(Vec<KeptCorridor>);

struct KeptCorridor {
    id: LinkId,
    ends: [Text; 2],
    old_cells: Vec<Cell>,
    old_width: u32,
    new_width: u32,
    state: State,
}

#[derive(PartialEq)]
enum State {
    /// It has its old cells and width until its turn comes.
    Waiting,
    /// It is being routed, at most this many cells further from its old cells than its new width needs.
    Trying {
        slack: i32,
    },
    Fitted(Vec<Cell>),
    Stuck,
}

impl Refit {
    /// The two levels have the same rooms and links, and differ in widths.
    pub fn between(before: &Level, after: &Level) -> Self {
        let pairs = (0..before.graph.links.len()).zip(after.graph.links.iter());
        let changed =
            pairs.filter_map(|(old, new)| KeptCorridor::of(old, before, new.width_in(after)));
        let mut refit = Self(changed.collect());
        if refit.0.is_empty() {
            return refit;
        }
        let generated = before.grown();
        while refit.begin_round() {
            // Each trial fits all of the round that are left, or takes one of them a try nearer to being stuck.
            while refit.0.iter().any(KeptCorridor::is_trying) {
                refit.route(&refit.trial(after, &generated).grown());
            }
        }
        while refit.give_up_broken(after) {}
        refit
    }

    /// Writes the corridors to a level that has the new widths.
    pub fn write_to(&self, level: &mut Level) {
        for corridor in &self.0 {
            links::change(level, &corridor.id, |link| match &corridor.state {
                State::Trying { .. } => link.cells = None,
                State::Fitted(cells) => link.cells = Some(cells.clone()),
                State::Waiting | State::Stuck => link.width = Some(corridor.old_width),
            });
        }
    }

    /// Says which corridors cannot have their new width, if any cannot.
    pub fn complaint(&self, level: &Level) -> Option<String> {
        let stuck = Vec::from_iter(
            self.0
                .iter()
                .filter(|corridor| corridor.state == State::Stuck),
        );
        let width = count(stuck.first()?.new_width, "cell");
        let names = listing(stuck.iter().map(|corridor| {
            let [from, to] = corridor
                .ends
                .each_ref()
                .map(|id| level.room(id).map_or(id, |room| room.label()));
            format!("from {} to {}", quoted(from), quoted(to))
        }));
        Some(match stuck.len() {
            1 => format!(
                "The kept corridor {names} cannot be {width} wide where it is, and stays as it was. Let its rooms float to make space."
            ),
            _ => format!(
                "The kept corridors {names} cannot be {width} wide where they are, and stay as they were. Let their rooms float to make space."
            ),
        })
    }

    /// Chooses waiting corridors that share no room, and returns whether there are any. The router would put the
    /// corridors of one room in an order of its own round that room, which need not be the order that they have.
    fn begin_round(&mut self) -> bool {
        let mut rooms = FxHashSet::default();
        for corridor in &mut self.0 {
            if corridor.state == State::Waiting
                && !corridor.ends.iter().any(|id| rooms.contains(id))
            {
                rooms.extend(corridor.ends.clone());
                corridor.state = State::Trying { slack: 0 };
            }
        }
        !rooms.is_empty()
    }

    /// The fixed rooms as they are on this seed, the kept corridors, and Blank only along those that are to be routed.
    fn trial(&self, after: &Level, generated: &Generated) -> Level {
        let mut trial = after.clone();
        trial.settings.connect = Connect::Off;
        trial.graph.loops = List::default();
        trial.graph.links.retain(|link| link.cells.is_some());
        references::remove_rooms(&mut trial, |room| room.at.is_none());
        // A room that grows would come out otherwise between the new walls.
        trial.graph.rooms.edit_all(|room| {
            if let Some(frozen) = rooms::frozen(room, generated) {
                *room = frozen;
            }
        });
        self.write_to(&mut trial);

        let mut open = FxHashSet::default();
        for (index, _) in generated
            .level
            .indexed_rooms()
            .filter(|(_, room)| room.at.is_some())
        {
            open.extend(generated.built_cells(index));
        }
        open.extend(
            trial
                .graph
                .links
                .iter()
                .filter_map(|link| link.cells.as_ref())
                .flatten(),
        );
        for corridor in self.0.iter().filter(|corridor| corridor.is_trying()) {
            let lane = corridor.lane();
            if let [Some(from), Some(to)] = corridor
                .ends
                .each_ref()
                .map(|id| generated.level.room_index(id))
            {
                open.extend(blind_walls(generated, [from, to], &lane));
                open.extend(blind_walls(generated, [to, from], &lane));
            }
            open.extend(lane);
        }
        trial.layers.paint =
            PaintMap::from_fn(after.size(), |cell| match after.layers.paint.get(cell) {
                Some(Paint::Blank) if !open.contains(&cell) => Paint::Wall,
                paint => paint.unwrap_or(Paint::Wall),
            });
        trial
    }

    /// Takes the corridors of a trial if all were made. Else those that failed get more slack or are stuck, and the
    /// others are routed again, since they may have taken cells that a stuck corridor needs.
    fn route(&mut self, trial: &Generated) {
        let trying = self.0.iter_mut().filter(|corridor| corridor.is_trying());
        let routed: Vec<_> = trying
            .map(|corridor| (corridor.route_in(trial), corridor))
            .collect();
        let all_are_made = routed.iter().all(|(route, _)| route.is_some());
        for (route, corridor) in routed {
            match (route, &corridor.state) {
                (Some(cells), _) if all_are_made => corridor.state = State::Fitted(cells),
                (Some(_), _) => {}
                (None, &State::Trying { slack }) if slack < MOST_SLACK => {
                    corridor.state = State::Trying {
                        slack: slack + SLACK_STEP,
                    };
                }
                (None, _) => corridor.state = State::Stuck,
            }
        }
    }

    /// Takes back the corridors that break in the level itself, whose rooms are not the trial's. Returns whether any did.
    fn give_up_broken(&mut self, after: &Level) -> bool {
        let mut level = after.clone();
        self.write_to(&mut level);
        let generated = Generator::new(&level).generate(level.settings.seed);
        let mut has_changed = false;
        for corridor in &mut self.0 {
            let index = corridor.id.position(&generated.level.graph);
            if corridor.state != State::Stuck
                && index.is_some_and(|index| generated.layout.links()[index].is_broken())
            {
                corridor.state = State::Stuck;
                has_changed = true;
            }
        }
        has_changed
    }
}

impl KeptCorridor {
    /// None for a link that is not kept, or whose width stays.
    fn of(index: usize, level: &Level, new_width: u32) -> Option<Self> {
        let link = &level.graph.links[index];
        let old_width = link.width_in(level);
        let cells = link
            .cells
            .as_ref()
            .filter(|cells| !cells.is_empty() && old_width != new_width)?;
        Some(Self {
            id: LinkId::of(&level.graph, index),
            ends: [link.from.room()?.clone(), link.to.clone()],
            old_cells: cells.clone(),
            old_width,
            new_width,
            state: State::Waiting,
        })
    }

    fn is_trying(&self) -> bool {
        matches!(self.state, State::Trying { .. })
    }

    /// The cells that it may be routed through. There are none unless it is being routed.
    fn lane(&self) -> FxHashSet<Cell> {
        let State::Trying { slack } = self.state else {
            return FxHashSet::default();
        };
        let gain = self.new_width.saturating_sub(self.old_width) as i32;
        let reach = gain + slack;
        let squares = self
            .old_cells
            .iter()
            .map(|&cell| Area::of(cell).grown(reach));
        squares.flat_map(Area::cells).collect()
    }

    /// Gives the link's cells in a trial, if the link was made there and stayed in its own lane.
    fn route_in(&self, trial: &Generated) -> Option<Vec<Cell>> {
        let placed = &trial.layout.links()[self.id.position(&trial.level.graph)?];
        let cells = placed.kept_cells();
        let lane = self.lane();
        (placed.is_made() && cells.iter().all(|cell| lane.contains(cell))).then_some(cells)
    }
}

/// The cells of a room's wall that lead neither into a lane nor to the room at its other end. They stay Blank in a
/// trial, because the router gives up on a room whose only way out is a doorway in a wall that it shares.
fn blind_walls(
    generated: &Generated,
    [room, other]: [RoomIndex; 2],
    lane: &FxHashSet<Cell>,
) -> Vec<Cell> {
    let layout = &generated.layout;
    let leads_on = |wall: Cell| {
        let mut near = Area::of(wall).grown(2).cells();
        wall.neighbours().iter().any(|cell| lane.contains(cell))
            || near.any(|cell| layout.node_at(cell) == other.into())
    };
    let beside = generated.built_cells(room).flat_map(Cell::neighbours);
    beside
        .filter(|&cell| !layout.is_walkable(cell) && !leads_on(cell))
        .collect()
}
