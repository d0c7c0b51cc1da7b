//! A sentence for each moment of a timeline.

use super::{Moment, PlanStep, Timeline};
use crate::analysis::{broken, links, plan_words, thick_walls};
use crate::grid::{Area, Cell, Side, Size, Thickness};
use crate::layout::{
    ConnectionReason, Generated, LARGEST_SCRAP, Node, PlacingEvent, SpotRefusal, Step,
};
use crate::level::{LinkIndex, RoomIndex};
use crate::store::quoted;
use crate::words::{capitalised, count, listing};

impl Timeline {
    pub fn sentence(&self, moment: &Moment) -> String {
        let layout = &self.generated.layout;
        let cell = self.focus(moment).unwrap_or_default();
        let sentence = match *moment {
            Moment::Paint => "only the paint is there".to_owned(),
            Moment::Expand(PlanStep::Choose(index)) => plan_words::choice(&self.generated, index),
            Moment::Expand(PlanStep::Add(room)) => plan_words::room(&self.generated, room),
            Moment::Expand(PlanStep::Finish) => plan_words::outcome(&self.generated),
            Moment::NoLoop(item) => plan_words::no_loop(&self.generated, item),
            Moment::Reserve { room } => format!("{} reserves its origin {cell}", self.title(room)),
            Moment::Take { number, ref step } => {
                format!(
                    "step {number}: {} {}",
                    self.title(step.room),
                    self.deed(number, step)
                )
            }
            Moment::Lay { room, .. } => self.laying(room),
            Moment::Search(event) => self.search(&self.generated.linking.events[event]),
            Moment::Link(link) => match self.generated.loop_of(link.index()) {
                Some(item) => format!(
                    "{} {}",
                    self.link(link),
                    capitalised(&plan_words::why_loop(&self.generated, item))
                ),
                None => return self.link(link),
            },
            Moment::Dig { connection, .. } => {
                format!(
                    "connect digs {cell}, {}",
                    self.connection_phrase(connection, cell)
                )
            }
            Moment::Scraps => {
                format!(
                    "scraps of at most {LARGEST_SCRAP} cells join the first room that they touch"
                )
            }
            Moment::Hall { room } => {
                let cells = count(layout.cells_in(room), "cell");
                format!("{} is {cells} of floor that no room owns", self.title(room))
            }
            Moment::Door(door) => {
                let door = layout.door(door);
                let [a, b] = door.rooms.map(|room| self.title(room));
                format!("{} at {cell} between {a} and {b}", door.phrase())
            }
            Moment::Patch(place) => self.patch_step(place, cell),
            Moment::Marker(marker) => {
                format!(
                    "the {} goes on {cell}",
                    layout.markers()[marker].kind().phrase()
                )
            }
            Moment::Furnish(ref markers) => {
                let room = layout.markers()[markers.start].room;
                let title = room.map(|room| self.title(room)).unwrap_or_default();
                format!(
                    "{title} gets {} from its prefab",
                    count(markers.len(), "marker")
                )
            }
            Moment::Row(y) => {
                format!("row {y} is tiled: each quarter of a wall is chosen by three neighbours")
            }
        };
        format!("{}.", capitalised(&sentence))
    }

    fn title(&self, room: impl Into<Node>) -> String {
        let room = self.generated.layout.room_of(room.into());
        room.map(|room| room.title()).unwrap_or_default()
    }

    fn laying(&self, room: RoomIndex) -> String {
        let cells = count(self.generated.built(room).steps.len(), "cell") + &self.giving_up(room);
        let title = self.title(room);
        match self.generated.layout.placed(room).prefab() {
            Some(prefab) => format!(
                "{title} is built from the prefab {}, with {cells}",
                quoted(&prefab.id)
            ),
            None => format!("{title} is built, with {cells}"),
        }
    }

    /// Ends the last sentence on a room that gives up cells for the walls' sake.
    fn giving_up(&self, room: RoomIndex) -> String {
        thick_walls::given_up(&self.generated, room).map_or(String::new(), |cells| {
            format!(
                ", and gives up {cells}, since {}",
                thick_walls::rule(&self.generated)
            )
        })
    }

    fn patch_step(&self, place: usize, cell: Cell) -> String {
        let Some(patch) = self.patch_on(cell) else {
            return String::new();
        };
        let ground = quoted(&self.generated.level.graph.patches[patch.patch].ground);
        let got = place + 1 - patch.cells.start;
        let stops_short = place + 1 == patch.cells.end && got < patch.asked as usize;
        format!(
            "a patch of {ground} in {} takes {cell}. It has {got} of {}{}",
            self.title(patch.room),
            count(patch.asked, "cell"),
            if stops_short {
                ", and cannot go on"
            } else {
                ""
            }
        )
    }

    fn deed(&self, number: usize, step: &Step) -> String {
        let built = self.generated.built(step.room);
        let room = &self.generated.level.graph.rooms[step.room];
        let sides = listing(Side::in_mask(step.sides).map(Side::name));
        let how = match step.from {
            Some(from) if room.shape.rules().has_candidates() => {
                growth_from_candidate(step, from, &sides)
            }
            Some(from) => format!("digs on from {from} to {}; it could go {sides}", step.cell),
            None if step.is_sliver => format!(
                "takes {} too, {}",
                step.cell,
                thick_walls::as_a_sliver(&self.generated)
            ),
            None if built.origin == Some(step.cell) => format!("takes its origin {}", step.cell),
            None => format!("takes {}", step.cell),
        };
        let got = number + 1 - built.steps.start;
        let stops_short = number + 1 == built.steps.end && built.is_short(room);
        let ending = if stops_short {
            ", and stops short".to_owned()
        } else if number + 1 == built.steps.end {
            self.giving_up(step.room)
        } else {
            String::new()
        };
        format!(
            "{how}. It has {got} of {}{ending}",
            count(built.asked, "cell")
        )
    }

    fn search(&self, event: &PlacingEvent) -> String {
        let linking = &self.generated.linking;
        let room = |room: usize| self.title(linking.rooms[room]);
        let link = |link: usize| links::phrase(&self.generated.layout, linking.links[link]);
        match *event {
            PlacingEvent::Try { number: 1 } if !linking.remedies.redrawn.is_empty() => {
                "the search for places begins again with other prefabs, since a link broke"
                    .to_owned()
            }
            PlacingEvent::Try { number: 1 } if !linking.remedies.thick_walled.is_empty() => {
                "the search for places begins again with stacked sockets open, since a link broke"
                    .to_owned()
            }
            PlacingEvent::Try { number: 1 } => "the search for places begins".to_owned(),
            PlacingEvent::Try { number } => {
                format!("try {number} begins, with another arrangement")
            }
            PlacingEvent::Placed { room: placed, .. } => {
                format!("{} is put down here", room(placed))
            }
            PlacingEvent::Dug {
                link: dug,
                ref cells,
            } if cells.is_empty() => {
                format!("{} needs no corridor, since its rooms touch", link(dug))
            }
            PlacingEvent::Dug { link: dug, .. } => format!("{} can run here", link(dug)),
            PlacingEvent::Refused {
                room: refused, why, ..
            } => {
                let why = match why {
                    SpotRefusal::NoCorridor { link: stuck } => {
                        format!("{} could not be dug from here", link(stuck))
                    }
                    SpotRefusal::WallsIn { room: shut } => {
                        format!("{} would have no way out for its other links", room(shut))
                    }
                    SpotRefusal::Bettered => "another place has shorter links".to_owned(),
                };
                format!("{} would fit here, but {why}", room(refused))
            }
            PlacingEvent::Lifted { room: lifted } => {
                format!("{} is taken up, to be tried elsewhere", room(lifted))
            }
            PlacingEvent::Filled { link: filled } => format!("{} is filled in again", link(filled)),
            PlacingEvent::Straggles { link: long } => {
                format!("{} is too long in the best arrangement so far", link(long))
            }
            PlacingEvent::Stuck { link: stuck } => format!(
                "{} cannot be made with the rooms as they stand",
                link(stuck)
            ),
        }
    }

    fn link(&self, link: LinkIndex) -> String {
        let layout = &self.generated.layout;
        let phrase = capitalised(&links::phrase(layout, link));
        match layout.links()[link.index()].length {
            Some(0) => format!("{phrase} needs no corridor, since its rooms touch."),
            Some(1) => format!("{phrase} is a doorway through the wall."),
            Some(length) if self.is_as_long_as_a_wall(link, length) => {
                format!(
                    "{phrase} is a doorway through a wall {} thick.",
                    count(length, "cell")
                )
            }
            Some(length) => format!("{phrase} is dug, {} long.", count(length, "cell")),
            None => broken::describe(&self.generated, link).0,
        }
    }

    /// Whether a link runs straight, and no farther than the level's walls are thick that way.
    fn is_as_long_as_a_wall(&self, link: LinkIndex, length: u32) -> bool {
        let Generated { level, layout, .. } = &self.generated;
        let size = Area::around(layout.links()[link.index()].cells.iter().copied()).size();
        let width = level.graph.links[link].width_in(level) as i32;
        let Thickness { across, down } = level.settings.thickness();
        let length = length as i32;
        length == across && size == Size::new(across, width)
            || length == down && size == Size::new(width, down)
    }

    pub(in crate::analysis) fn connection_phrase(&self, connection: usize, cell: Cell) -> String {
        let connection = &self.generated.connections.list[connection];
        let frame = self.generated.flags.frame;
        let [from, to] = connection.ends.map(|end| frame.cell(end as usize));
        let kind = if connection.tunnel {
            "tunnel"
        } else {
            "corridor"
        };
        let reason = match connection.reason {
            ConnectionReason::Join => "that joins two separate pieces",
            ConnectionReason::Extra => "that is an extra link, to make a loop",
            ConnectionReason::Gate => "that leads out of a gated room",
        };
        let way = format!("a {kind} from {from} to {to} {reason}");
        if self
            .generated
            .connections
            .slivers
            .contains(&(frame.index(cell) as u32))
        {
            format!(
                "beside {way}, {}",
                thick_walls::as_a_sliver(&self.generated)
            )
        } else {
            format!("on {way}")
        }
    }
}

fn growth_from_candidate(step: &Step, from: Cell, sides: &str) -> String {
    let choice = match step.sides.count_ones() {
        1 => "its only available neighbour".to_owned(),
        several => format!("one of its {several} available neighbours"),
    };
    format!(
        "grows from candidate {from} to {}, {choice} ({sides}), after {} with {} retired",
        step.cell,
        count(step.probes(), "probe"),
        step.retired.len(),
    )
}
