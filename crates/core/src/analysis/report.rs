//! All that is measured of one seed.
//!
//! A [`Report`] finds its metrics, its warnings and the path at once. What takes a further search, such as the tour or
//! a trap, is found when it is first asked for, and kept.

use std::ops::Index;
use std::sync::OnceLock;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::path::shortest_walk;
use super::progression::{self, Avoiding, TooManyStates, Trap, Walk};
use super::reach::Reach;
use super::warnings::{self, Warning};
use crate::condition::Metric;
use crate::grid::Cell;
use crate::layout::{Generated, Layout, Node};
use crate::level::{Level, MarkerKind, RoomIndex};

/// Every metric that names no room, in the order of [`Metric::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Metrics(pub [Option<u32>; Metric::ALL.len()]);

impl Metrics {
    fn of(layout: &Layout, reach: &Reach, warnings: &[Warning], path: Option<&[Cell]>) -> Self {
        let count = |items: usize| Some(items as u32);
        let with_cells = |sizes: &[u32]| sizes.iter().filter(|&&size| size > 0).count();
        let rooms = layout.room_count();
        Self(Metric::ALL.map(|metric| match metric {
            Metric::Floor => Some(layout.sizes.iter().sum()),
            Metric::Rooms => count(with_cells(&layout.sizes[..rooms])),
            Metric::Doors => count(layout.doors().len()),
            Metric::Suites => count(layout.suite_count),
            Metric::Warnings => count(warnings.len()),
            Metric::ShortRooms => {
                let is_short = |warning: &&Warning| matches!(warning, Warning::ShortRoom(_));
                count(warnings.iter().filter(is_short).count())
            }
            Metric::DeadEnds => Some(layout.dead_ends()),
            Metric::LeafRooms => {
                let ways = tally(layout, layout.ways());
                count(ways[..rooms].iter().filter(|&&ways| ways == 1).count())
            }
            Metric::RoomLoops => {
                count(layout.ways().count() + layout.suite_count - with_cells(&layout.sizes))
            }
            Metric::Unreachable => {
                let unreached = layout.all_nodes().filter(|&node| !reach.has(node));
                let cells = unreached.map(|node| layout.cells_in(node));
                reach.is_exact.then(|| cells.sum())
            }
            Metric::Path => path.and_then(|path| count(path.len() - 1)),
        }))
    }
}

impl Index<Metric> for Metrics {
    type Output = Option<u32>;

    fn index(&self, metric: Metric) -> &Option<u32> {
        &self.0[metric as usize]
    }
}

/// A generated level with all that is measured of it.
#[derive(Clone)]
pub struct Report {
    pub generated: Generated,
    pub metrics: Metrics,
    pub warnings: Vec<Warning>,
    /// From start to exit. None if there is no way, or if the search for one gave up.
    pub path: Option<Vec<Cell>>,
    pub(super) reach: Reach,
    pub(super) doors_of_rooms: OnceLock<Vec<u32>>,
    without_locks: OnceLock<Reach>,
    pub(super) without_secrets: OnceLock<Reach>,
    can_win: OnceLock<Result<bool, TooManyStates>>,
    tour: OnceLock<Result<Option<Walk>, TooManyStates>>,
    trap: OnceLock<Result<Option<Trap>, TooManyStates>>,
    lost_rooms: OnceLock<Result<Vec<RoomIndex>, TooManyStates>>,
}

impl Report {
    pub fn of(generated: Generated) -> Self {
        let layout = &*generated.layout;
        let reach = Reach::of(layout, Avoiding::Nothing);
        let path = layout
            .exit()
            .filter(|_| reach.is_exact)
            .and_then(|exit| shortest_walk(layout, &reach, exit));
        let warnings = warnings::find(&generated, &reach, path.is_some());
        let metrics = Metrics::of(layout, &reach, &warnings, path.as_deref());
        Self {
            generated,
            metrics,
            warnings,
            path,
            reach,
            doors_of_rooms: OnceLock::new(),
            without_locks: OnceLock::new(),
            without_secrets: OnceLock::new(),
            can_win: OnceLock::new(),
            tour: OnceLock::new(),
            trap: OnceLock::new(),
            lost_rooms: OnceLock::new(),
        }
    }

    /// The report of a level that [grows like](Level::grows_like) this one's.
    pub fn renamed(&self, level: &Level) -> Self {
        Self {
            generated: self.generated.renamed(level),
            ..self.clone()
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.generated.layout
    }

    pub fn level(&self) -> &Level {
        &self.generated.level
    }

    /// False for a room or a tunnel network that the player is known never to get into.
    pub fn reaches(&self, node: Node) -> bool {
        self.reach.has(node)
    }

    pub(super) fn without_locks(&self) -> &Reach {
        self.without_locks
            .get_or_init(|| Reach::of(self.layout(), Avoiding::Locks(None)))
    }

    pub(super) fn can_win(&self) -> Result<bool, TooManyStates> {
        if self.reach.is_exact {
            return Ok(self.path.is_some());
        }
        // Finding the exit takes fewer states than ruling out a room, so this search may end where that one did not.
        *self
            .can_win
            .get_or_init(|| progression::can_win(self.layout(), Avoiding::Nothing))
    }

    /// Whether the level has an exit, or should have, and yet is not known to be winnable. Nothing that is said of the
    /// ways to win has a meaning then.
    pub(super) fn lacks_its_win(&self) -> bool {
        match self.layout().exit() {
            Some(_) => self.can_win() != Ok(true),
            None => self.warning_of_no_win().is_some(),
        }
    }

    /// The warning that the exit is out of reach or left out.
    pub(super) fn warning_of_no_win(&self) -> Option<Warning> {
        self.warnings
            .iter()
            .copied()
            .find(|&warning| match warning {
                Warning::MissingMarker(missing) => {
                    *missing.kind(&self.generated) == MarkerKind::Exit
                }
                _ => warning == Warning::Unsolvable,
            })
    }

    /// The shortest winning walk, if there is one.
    pub fn tour(&self) -> Result<Option<&Walk>, TooManyStates> {
        let tour = self.tour.get_or_init(|| match self.can_win()? {
            true => progression::shortest_win(self.layout(), Avoiding::Nothing),
            false => Ok(None),
        });
        tour.as_ref().map(Option::as_ref).map_err(|&error| error)
    }

    /// A way to get stuck in a level that can be won.
    pub fn trap(&self) -> Result<Option<&Trap>, TooManyStates> {
        let trap = self.trap.get_or_init(|| match self.can_win()? {
            true => progression::find_trap(self.layout()),
            false => Ok(None),
        });
        trap.as_ref().map(Option::as_ref).map_err(|&error| error)
    }

    /// The rooms that some order of play shuts for good before it has entered them, although another order reaches them.
    pub fn lost_rooms(&self) -> Result<&[RoomIndex], TooManyStates> {
        let lost = self.lost_rooms.get_or_init(|| {
            if !self.reach.is_exact {
                return Err(TooManyStates);
            }
            let rooms = self.level().indexed_rooms().map(|(room, _)| room);
            progression::lost_rooms(
                self.layout(),
                rooms.filter(|&room| self.reaches(room.into())),
            )
        });
        lost.as_deref().map_err(|&error| error)
    }

    pub(super) fn must_pass(&self, room: Node) -> Result<bool, TooManyStates> {
        Ok(self.can_win()? && !progression::can_win(self.layout(), Avoiding::Room(room))?)
    }

    /// Some cell of a room or a tunnel network.
    pub fn cell_of_node(&self, node: Node) -> Option<Cell> {
        let layout = self.layout();
        match layout.room_of(node) {
            Some(room) => room.hall_start().or_else(|| {
                let mut cells = self.generated.built_cells(layout.listed(node)?);
                cells.find(|&cell| layout.is_walkable(cell))
            }),
            None => Some(
                layout.nodes.frame.cell(
                    layout
                        .nodes
                        .values
                        .iter()
                        .position(|&other| other == node)?,
                ),
            ),
        }
    }
}

/// How many of the pairs each node is in.
pub fn tally(layout: &Layout, pairs: impl Iterator<Item = [Node; 2]>) -> Vec<u32> {
    let mut counts = vec![0; layout.sizes.len()];
    for node in pairs.flatten() {
        counts[node.index()] += 1;
    }
    counts
}

impl Serialize for Metrics {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut fields = to.serialize_struct("Metrics", Metric::ALL.len())?;
        for metric in Metric::ALL {
            match self[metric] {
                Some(value) if metric != Metric::Path => {
                    fields.serialize_field(metric.name(), &value)?
                }
                maybe => fields.serialize_field(metric.name(), &maybe)?,
            }
        }
        fields.end()
    }
}
