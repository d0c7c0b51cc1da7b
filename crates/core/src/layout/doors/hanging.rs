//! Hangs the doors: the pinned ones first, and then one on each border that has none.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::borders::{Border, Borders};
use super::plans::{DoorPlan, Plans};
use crate::chance::{Key, Purpose};
use crate::grid::Edge;
use crate::layout::connect::Connections;
use crate::layout::{Door, DoorCause, Generator, Layout, Naming, Node};
use crate::level::{DoorKind, Level};
use crate::pause;

struct Hanger<'a> {
    generator: &'a Generator,
    layout: &'a Layout,
    /// Ranks the edges of a border.
    place_key: Key,
    doors: Vec<Door>,
}

/// Gives the layout its doors. Returns the borders, and the overrides that matched nothing.
pub fn hang(
    generator: &Generator,
    seed: u32,
    connections: &Connections,
    layout: &mut Layout,
) -> (Borders, Vec<usize>) {
    let Generator {
        level, overrides, ..
    } = generator;
    let mut hanger = Hanger {
        generator,
        layout,
        place_key: Key::new(Purpose::DoorPlace, seed),
        doors: Vec::with_capacity((2 * layout.room_count()).min(1 << 18)),
    };
    let plans = Plans::new(generator, seed, layout, connections);
    let mut matched = vec![false; level.graph.doors.len()];

    let mut borders = Borders::with_space_for(layout.room_count());
    let mut pins = Vec::new();
    let mut step = 0;
    layout.for_each_border(layout.size().area(), |edge| {
        pause::at_step(step);
        step += 1;
        let border = borders.add(layout, edge);
        if let Some(&index) = overrides.pins.get(&edge) {
            let index = index as usize;
            if level.graph.doors[index].kind == DoorKind::Sealed {
                return;
            }
            border.pinned = true;
            pins.push((edge, index));
        }
        border.offer(hanger.rank(edge), edge);
    });

    let mut ends = FxHashSet::default();
    for (edge, index) in pins {
        matched[index] = true;
        let plan = plans.of_override(index, Node::pair(layout.nodes_at(edge)));
        hanger.hang_pinned(edge, plan, &mut ends);
    }
    for (step, border) in borders.all().iter().enumerate() {
        pause::at_step(step);
        let between = overrides.pairs.get(&border.rooms).copied();
        if let Some(index) = between {
            matched[index] = true;
        }
        if !border.pinned {
            let plan = match between {
                Some(index) => plans.of_override(index, border.rooms),
                None => plans.of_rooms(border.rooms),
            };
            hanger.hang_on(border, plan);
        }
    }

    let doors = hanger.doors;
    let own_doors = plans.own_doors_of_links(&doors);
    for (link, edge) in own_doors {
        layout.links[link].door = Some(edge);
    }
    layout.set_doors(doors);
    name_links(level, layout);
    let is_stale = |&index: &usize| !matched[index] && is_missed(generator, layout, index);
    (borders, (0..matched.len()).filter(is_stale).collect())
}

/// Gives each link its name and props, and its door those of them that the door lacks.
fn name_links(level: &Level, layout: &mut Layout) {
    for (index, link) in level.graph.links.iter().enumerate() {
        let naming = Naming::new(link.name.as_ref(), &link.props);
        if naming.is_empty() {
            continue;
        }
        if let Some(door) = layout.links[index]
            .door
            .and_then(|edge| layout.door_on(edge))
        {
            let door = &mut layout.doors[door.index()];
            door.naming = door.naming.over(&naming);
        }
        layout.links[index].naming = naming;
    }
}

/// A seal that seals nothing does no harm, and nor does the door of a room that this seed leaves out.
fn is_missed(generator: &Generator, layout: &Layout, index: usize) -> bool {
    let door = &generator.level.graph.doors[index];
    let has_its_rooms = match generator.named_rooms.doors[index] {
        Some(rooms) => rooms.iter().all(|&room| !layout.placed(room).is_absent()),
        None => door.place.rooms().is_none(),
    };
    door.kind != DoorKind::Sealed && has_its_rooms
}

impl Hanger<'_> {
    fn rank(&self, edge: Edge) -> Key {
        self.place_key
            .at_edge(edge, self.generator.level.settings.looks.decor.offset)
    }

    /// Whether a door on one edge can run on over another, which has the same rooms on the same sides and no pin.
    fn continues(&self, edge: Edge, next: Edge) -> bool {
        self.layout.nodes_at(next) == self.layout.nodes_at(edge)
            && !self.generator.overrides.pins.contains_key(&next)
    }

    /// How many edges, up to `most`, follow one in a straight line, in steps of `direction`.
    fn run(&self, edge: Edge, direction: i32, most: u32) -> u32 {
        let steps = (1..=most as i32)
            .take_while(|steps| self.continues(edge, edge.along(direction * steps)));
        steps.count() as u32
    }

    /// A wide door runs right or down from its pin, and back from it if the border ends first. `ends` has the last
    /// edge of each wide pinned door so far, by which the next pin along is kept from overlapping it.
    fn hang_pinned(&mut self, edge: Edge, plan: DoorPlan, ends: &mut FxHashSet<Edge>) {
        let ahead = self.run(edge, 1, plan.width - 1);
        let space_behind = self.run(edge, -1, plan.width - 1 - ahead) as i32;
        let behind = (1..=space_behind)
            .take_while(|&steps| !ends.contains(&edge.along(-steps)))
            .count() as u32;
        if ahead > 0 {
            ends.insert(edge.along(ahead as i32));
        }
        self.add(edge.along(-(behind as i32)), behind + 1 + ahead, plan);
    }

    /// The door goes where it can be widest, and among those places where the hash is smallest.
    fn hang_on(&mut self, border: &Border, plan: DoorPlan) {
        let Some((_, chosen)) = border.chosen else {
            return;
        };
        if plan.width == 1 {
            return self.add(chosen, 1, plan);
        }
        let mut edges = border.edges(self.layout);
        edges.retain(|edge| !self.generator.overrides.pins.contains_key(edge));
        let places = edges.into_iter().map(|edge| {
            let width = 1 + self.run(edge, 1, plan.width - 1);
            (Reverse(width), self.rank(edge), edge)
        });
        if let Some((Reverse(width), _, edge)) = places.min() {
            self.add(edge, width, plan);
        }
    }

    fn add(&mut self, edge: Edge, width: u32, plan: DoorPlan) {
        if plan.kind == DoorKind::Sealed {
            return;
        }
        let rooms = self.layout.nodes_at(edge);
        let from = plan
            .kind
            .has_direction()
            .then(|| usize::from(rooms[1] == plan.first));
        let naming = match plan.cause {
            DoorCause::Override(index) => {
                let listed = &self.generator.level.graph.doors[index as usize];
                Naming::new(listed.name.as_ref(), &listed.props)
            }
            _ => Naming::default(),
        };
        self.doors.push(Door {
            naming,
            width,
            frame: plan.frame,
            from,
            cause: plan.cause,
            ..Door::new(edge, rooms, plan.kind, plan.open)
        });
    }
}
