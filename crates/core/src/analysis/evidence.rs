//! Why a check on progression or on warnings fails, in a sentence and as a walk.

use super::Report;
use super::path::shortest_walk;
use super::progression::{self, Avoiding, TooManyStates, Walk};
use crate::condition::{ExtraMetric, Measure, Metric, NamedMetric, RoomMetric};
use crate::grid::Cell;
use crate::layout::Node;
use crate::level::{RoomIndex, RoomRef};
use crate::store::quoted;
use crate::words::{capitalised, count, listing};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evidence {
    pub sentence: String,
    pub walk: Option<Walk>,
    /// The cells on either side of the door at which the walk loses the game.
    pub fatal_step: Option<[Cell; 2]>,
}

impl Evidence {
    /// A sentence, with no walk to show.
    fn told(sentence: String) -> Self {
        Self {
            sentence,
            walk: None,
            fatal_step: None,
        }
    }
}

fn sentence_of(too_many: TooManyStates) -> String {
    format!("{}.", capitalised(&too_many.to_string()))
}

impl Report {
    /// What shows that a measure has its value, or says why it has none.
    pub fn evidence(&self, measure: &Measure<RoomRef>) -> Option<Evidence> {
        let Some(measure) = &self.with_rooms(measure) else {
            return self.unclear_room(measure);
        };
        let found = match measure {
            Measure::Extra(ExtraMetric::Tour | ExtraMetric::Traps)
            | Measure::Room(RoomMetric::MustPass, _)
                if self.lacks_its_win() =>
            {
                self.can_win()
                    .map(|_| Some(Evidence::told(self.why_unwinnable())))
            }
            Measure::Level(Metric::Unreachable | Metric::Path)
            | Measure::Room(RoomMetric::NeedsKey | RoomMetric::NeedsSecret, _)
                if self.gave_up_on(measure) =>
            {
                Err(TooManyStates)
            }
            Measure::Extra(ExtraMetric::Tour) => self.tour().map(|_| None),
            Measure::Extra(ExtraMetric::Traps) => self.evidence_of_trap(),
            Measure::Room(RoomMetric::MustPass, rooms) => self.way_round_room(rooms[0].into()),
            Measure::Room(RoomMetric::NeedsKey, rooms) => Ok(self.way_round_locks(rooms[0].into())),
            Measure::Level(Metric::Warnings) => Ok(self.first_warning()),
            Measure::Extra(ExtraMetric::LostRooms) => self.evidence_of_lost_rooms(),
            Measure::Named(NamedMetric::Markers, name) => Ok(self.ground_taken_for_marker(name)),
            _ => Ok(None),
        };
        found.unwrap_or_else(|too_many| Some(Evidence::told(sentence_of(too_many))))
    }

    /// For a measure of reach. Only `path` can lack a value for another reason.
    fn gave_up_on(&self, measure: &Measure<RoomIndex>) -> bool {
        match measure {
            Measure::Level(Metric::Path) => !self.reach.is_exact,
            _ => self.value_of(measure).is_none(),
        }
    }

    /// The shortest win with a sentence on it, or a sentence on why there is none.
    pub fn way_to_win(&self) -> Result<(&Walk, String), String> {
        let walk = self
            .tour()
            .map_err(sentence_of)?
            .ok_or_else(|| self.why_unwinnable())?;
        let mut sentence = format!("The shortest win takes {}", count(walk.steps(), "step"));
        if walk.moves.len() > walk.steps() {
            sentence += &format!(
                ", or {} with opening doors",
                count(walk.moves.len(), "turn")
            );
        }
        Ok((walk, sentence + "."))
    }

    /// Gives a walk after which the player cannot win with a sentence on it, or a sentence on why there is none.
    pub fn way_to_lose(&self) -> Result<(&Walk, String), String> {
        match self.trap().map_err(sentence_of)? {
            Some(trap) => Ok((&trap.walk, progression::tell(self.layout(), trap))),
            None if self.can_win() == Ok(true) => {
                Err("No order of play leaves the player unable to win.".to_owned())
            }
            None => Err(self.why_unwinnable()),
        }
    }

    fn why_unwinnable(&self) -> String {
        if let Some(warning) = self.warning_of_no_win() {
            self.notice(warning).message
        } else if self.layout().exit().is_none() {
            "The level has no exit.".to_owned()
        } else {
            "No order of play comes to the exit.".to_owned()
        }
    }

    /// Says which name of a measure picks out no single room on this seed.
    fn unclear_room(&self, measure: &Measure<RoomRef>) -> Option<Evidence> {
        let unclear = |room: &RoomRef| match room {
            RoomRef::Called(name) if self.generated.room_called(name).is_none() => {
                Err(name.clone())
            }
            _ => Ok(()),
        };
        let name = measure.map_rooms(unclear).err()?;
        let answer = match self.generated.rooms_answering(&name).count() {
            0 => "No room answers".to_owned(),
            rooms => format!("{rooms} rooms answer"),
        };
        Some(Evidence::told(format!(
            "{answer} to {} on this seed, and the check needs exactly one.",
            quoted(&name)
        )))
    }

    fn evidence_of_lost_rooms(&self) -> Result<Option<Evidence>, TooManyStates> {
        const MOST_NAMED: usize = 4;
        let lost = self.lost_rooms()?;
        let rooms = lost.iter().take(MOST_NAMED);
        let rooms = listing(rooms.map(|&room| self.layout().placed(room).title()));
        let sentence = format!("Some order of play shuts the player out of {rooms} for good.");
        Ok((!lost.is_empty()).then(|| Evidence::told(sentence)))
    }

    fn first_warning(&self) -> Option<Evidence> {
        Some(Evidence::told(self.notices().next()?.message))
    }

    fn ground_taken_for_marker(&self, name: &str) -> Option<Evidence> {
        let mut grounds = self.layout().grounds().iter();
        let is_mistaken = self.count_markers(name) == 0 && grounds.any(|it| *it.name == *name);
        let sentence = format!(
            "{} is a ground, and only markers are counted.",
            quoted(name)
        );
        is_mistaken.then(|| Evidence::told(sentence))
    }

    fn evidence_of_trap(&self) -> Result<Option<Evidence>, TooManyStates> {
        Ok(self.trap()?.map(|trap| Evidence {
            sentence: progression::tell(self.layout(), trap),
            walk: Some(trap.walk.clone()),
            fatal_step: trap.deeds.last().map(|deed| deed.cells),
        }))
    }

    fn way_round_room(&self, room: Node) -> Result<Option<Evidence>, TooManyStates> {
        if self.must_pass(room)? || !self.can_win()? {
            return Ok(None);
        }
        let walk = progression::shortest_win(self.layout(), Avoiding::Room(room))?;
        Ok(walk.map(|walk| self.way_round("The level can be won without the room", walk)))
    }

    fn way_round_locks(&self, room: Node) -> Option<Evidence> {
        let layout = self.layout();
        let cells = shortest_walk(layout, self.without_locks(), self.cell_of_node(room)?)?;
        let entry = cells
            .iter()
            .position(|&cell| layout.node_at(cell) == room)?;
        let mut walk = Walk::beginning_at(cells[0]);
        walk.follow(layout, &cells[..=entry]);
        Some(self.way_round("The room can be reached without a key", walk))
    }

    fn way_round(&self, claim: &str, walk: Walk) -> Evidence {
        let rooms = progression::rooms_passed(self.layout(), &walk.cells);
        let is_in_a_room =
            |&cell: &Cell| self.layout().listed(self.layout().node_at(cell)).is_some();
        let sentence = if walk.cells.iter().any(is_in_a_room) {
            format!("{claim}, by way of {rooms}.")
        } else {
            format!("{claim}.")
        };
        Evidence {
            sentence,
            walk: Some(walk),
            fatal_step: None,
        }
    }
}
