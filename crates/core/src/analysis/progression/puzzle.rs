//! A layout's doors and keys, reduced to the facts that decide where the player can go.

use rustc_hash::{FxHashMap, FxHashSet};

use super::states::{Fact, State};
use crate::grid::Cell;
use crate::layout::{Barrier, Caller};
use crate::layout::{Door, DoorIndex, Layout, Node};
use crate::level::{DoorKind, MarkerKind, Text};

/// What a search keeps away from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Avoiding<'a> {
    Nothing,
    /// The doors that take this key, or with none every door that takes a key or a small key.
    Locks(Option<&'a Text>),
    Secrets,
    Room(Node),
}

impl Avoiding<'_> {
    pub fn door(self, door: &Door) -> bool {
        match self {
            Avoiding::Nothing => false,
            Avoiding::Locks(None) => door.lock().is_some() || door.takes_a_small_key(),
            Avoiding::Locks(key) => door.lock() == key,
            Avoiding::Secrets => door.kind == DoorKind::Secret && !door.open,
            Avoiding::Room(room) => door.rooms.contains(&room),
        }
    }

    pub fn node(self, node: Node) -> bool {
        self == Avoiding::Room(node)
    }
}

/// A door's [`Barrier`], with the fact that a search keeps of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hurdle {
    /// It is open, or opens at a push.
    None,
    /// It is avoided, or the level has no key for it.
    Barred,
    OneWay,
    /// The fact is that its key is held.
    Key(Fact),
    /// The fact is that the lock has been opened.
    SmallLock(Fact),
    /// The fact is that the shortcut has been opened.
    Shortcut(Fact),
}

impl Hurdle {
    /// Whether the player can go to and fro through it.
    pub fn is_cleared(self, state: &State) -> bool {
        match self {
            Hurdle::None => true,
            Hurdle::Barred | Hurdle::OneWay => false,
            Hurdle::Key(fact) | Hurdle::SmallLock(fact) | Hurdle::Shortcut(fact) => state.has(fact),
        }
    }

    /// Whether the player could pass it or open it from one side, while it is not cleared.
    pub fn yields(self, state: &State, is_on_first_side: bool) -> bool {
        let barrier = match self {
            Hurdle::Barred => return false,
            Hurdle::None => Barrier::None,
            Hurdle::OneWay => Barrier::OneWay,
            Hurdle::Key(fact) => Barrier::Key(fact),
            Hurdle::SmallLock(_) => Barrier::SmallKey,
            Hurdle::Shortcut(_) => Barrier::Shortcut,
        };
        let caller = Caller {
            is_on_first_side,
            has_small_key: state.small_keys > 0,
            has_key: |fact| state.has(fact),
        };
        barrier.refusal(caller).is_none()
    }

    /// Makes it cleared, if it is a small lock or a shortcut. That there is a small key to spend is up to the caller.
    pub fn open(self, state: &mut State) {
        match self {
            Hurdle::SmallLock(fact) if !state.has(fact) => {
                state.add(fact);
                state.small_keys -= 1;
            }
            Hurdle::Shortcut(fact) => state.add(fact),
            _ => {}
        }
    }
}

/// A key that some door takes.
#[derive(Clone, Copy, Debug)]
pub struct Pickup {
    pub cell: Cell,
    /// Keys of one name share their fact, and each small key has its own.
    pub fact: Fact,
    pub is_small: bool,
}

impl Pickup {
    pub fn any_is_left(pickups: &[Pickup], state: &State) -> bool {
        pickups.iter().any(|pickup| !state.has(pickup.fact))
    }

    pub fn take_all(pickups: &[Pickup], state: &mut State) {
        for pickup in pickups {
            if !state.has(pickup.fact) {
                state.add(pickup.fact);
                state.small_keys += u32::from(pickup.is_small);
            }
        }
    }
}

pub struct Puzzle<'a> {
    pub layout: &'a Layout,
    pub avoiding: Avoiding<'a>,
    pub pickups: Vec<Pickup>,
    pub fact_count: usize,
    hurdles: Vec<Hurdle>,
}

impl<'a> Puzzle<'a> {
    pub fn new(layout: &'a Layout, avoiding: Avoiding<'a>) -> Self {
        let mut puzzle = Self {
            layout,
            avoiding,
            pickups: Vec::new(),
            fact_count: 0,
            hurdles: Vec::with_capacity(layout.doors().len()),
        };
        let named_keys = puzzle.find_pickups();
        for door in layout.doors() {
            let hurdle = match door.barrier() {
                _ if avoiding.door(door) => Hurdle::Barred,
                Barrier::None => Hurdle::None,
                Barrier::Key(key) => named_keys
                    .get(key)
                    .copied()
                    .map_or(Hurdle::Barred, Hurdle::Key),
                Barrier::SmallKey => Hurdle::SmallLock(puzzle.new_fact()),
                Barrier::OneWay => Hurdle::OneWay,
                Barrier::Shortcut => Hurdle::Shortcut(puzzle.new_fact()),
            };
            puzzle.hurdles.push(hurdle);
        }
        puzzle
    }

    /// Lists the keys that are of some use, and returns the facts of those with names.
    fn find_pickups(&mut self) -> FxHashMap<&'a Text, Fact> {
        let layout = self.layout;
        let locks: FxHashSet<&Text> = layout.doors().iter().filter_map(Door::lock).collect();
        let wants_small_keys = layout.doors().iter().any(Door::takes_a_small_key);
        let mut named_keys = FxHashMap::default();
        let avoiding = self.avoiding;
        let can_stand_on =
            |cell: Cell| layout.is_walkable(cell) && !avoiding.node(layout.node_at(cell));
        let start = layout.start();
        let mut spots = layout.key_spots().into_iter().peekable();
        for marker in layout.markers() {
            while let Some(key) = spots.next_if(|key| std::ptr::eq(key.marker, marker)) {
                let is_met = !key.is_inner || Some(key.cell) == start;
                if is_met && locks.contains(key.name) && can_stand_on(key.cell) {
                    let fact = *named_keys
                        .entry(key.name)
                        .or_insert_with(|| self.new_fact());
                    self.pickups.push(Pickup {
                        cell: key.cell,
                        fact,
                        is_small: false,
                    });
                }
            }
            if wants_small_keys
                && *marker.kind() == MarkerKind::SmallKey
                && can_stand_on(marker.cell)
            {
                let fact = self.new_fact();
                self.pickups.push(Pickup {
                    cell: marker.cell,
                    fact,
                    is_small: true,
                });
            }
        }
        named_keys
    }

    fn new_fact(&mut self) -> Fact {
        self.fact_count += 1;
        Fact::new(self.fact_count - 1)
    }

    pub fn hurdle(&self, door: DoorIndex) -> Hurdle {
        self.hurdles[door.index()]
    }

    pub fn doors(&self) -> impl Iterator<Item = (DoorIndex, &'a Door, Hurdle)> {
        self.layout
            .indexed_doors()
            .map(|(index, door)| (index, door, self.hurdle(index)))
    }
}
