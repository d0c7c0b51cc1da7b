//! What the player can do in a state.
//!
//! The zones in which they can go to and fro while no fact changes are the state's *region*. A move is whatever leads
//! to another state. A state's place is the zone where play began or the last one-way door led, so that it does not
//! depend on the order in which things were done since.

use super::puzzle::{Hurdle, Pickup};
use super::states::State;
use super::zones::{Way, Zone, Zones};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Pick up the keys of a zone beside the region.
    Fetch(Zone),
    /// Open a small lock or a shortcut.
    Open(Way),
    /// Go through a one-way door.
    Drop(Way),
}

impl Move {
    pub fn make(self, zones: &Zones, state: &mut State) {
        match self {
            Move::Fetch(zone) => Pickup::take_all(&zones.contents(zone).pickups, state),
            Move::Open(way) => way.hurdle.open(state),
            Move::Drop(way) => {
                state.place = way.to.0;
                Pickup::take_all(&zones.contents(way.to).pickups, state);
            }
        }
    }

    /// Whether no player is ever the worse for it.
    pub fn is_harmless(self) -> bool {
        match self {
            Move::Fetch(_) => true,
            Move::Open(way) => matches!(way.hurdle, Hurdle::Shortcut(_)),
            Move::Drop(_) => false,
        }
    }
}

/// The region and the moves of the state that was last looked at.
pub struct Outlook<'a> {
    zones: &'a Zones,
    pub region: Vec<Zone>,
    pub moves: Vec<Move>,
    pub sees_exit: bool,
    in_region: Vec<bool>,
    /// The ways looked at since [`Self::take_work`].
    work: usize,
}

impl<'a> Outlook<'a> {
    pub fn new(zones: &'a Zones) -> Self {
        Self {
            zones,
            region: Vec::new(),
            moves: Vec::new(),
            sees_exit: false,
            in_region: vec![false; zones.count()],
            work: 0,
        }
    }

    pub fn holds(&self, zone: Zone) -> bool {
        self.in_region[zone.index()]
    }

    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    pub fn look(&mut self, state: &State) {
        for zone in self.region.drain(..) {
            self.in_region[zone.index()] = false;
        }
        self.moves.clear();
        self.sees_exit = false;
        self.enter(Zone(state.place));
        let mut next = 0;
        while let Some(&zone) = self.region.get(next) {
            let ways = &self.zones.contents(zone).ways;
            self.work += ways.len();
            for &way in ways {
                self.try_way(way, state);
            }
            next += 1;
        }
    }

    /// Makes every harmless move, and looks at the state that this leaves. Returns whether there was any.
    pub fn gather(&mut self, state: &mut State) -> bool {
        let mut has_gathered = false;
        loop {
            self.look(state);
            if !self.moves.iter().any(|option| option.is_harmless()) {
                return has_gathered;
            }
            for option in self.moves.iter().filter(|option| option.is_harmless()) {
                option.make(self.zones, state);
            }
            has_gathered = true;
        }
    }

    fn enter(&mut self, zone: Zone) {
        if self.zones.exit == Some(zone) {
            self.sees_exit = true;
        } else if !self.holds(zone) {
            self.in_region[zone.index()] = true;
            self.region.push(zone);
        }
    }

    fn try_way(&mut self, way: Way, state: &State) {
        if way.hurdle.is_cleared(state) {
            let beyond = self.zones.contents(way.to);
            if !Pickup::any_is_left(&beyond.pickups, state) || self.zones.exit == Some(way.to) {
                self.enter(way.to);
            } else if beyond.twin.is_none_or(|twin| state.has(twin)) {
                self.moves.push(Move::Fetch(way.to));
            }
            return;
        }
        if !way.hurdle.yields(state, way.is_forwards) {
            return;
        }
        match way.hurdle {
            Hurdle::SmallLock(_) | Hurdle::Shortcut(_) => self.moves.push(Move::Open(way)),
            Hurdle::OneWay => self.moves.push(Move::Drop(way)),
            // One of these that yields is cleared already.
            Hurdle::None | Hurdle::Barred | Hurdle::Key(_) => {}
        }
    }
}
