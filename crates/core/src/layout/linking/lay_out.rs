//! Makes placing's problem from the level, and puts the outcome on the map.

use super::figures::{self, bits_of, fixed_room};
use super::forms::{self, Form};
use super::record::Linking;
use super::wiring::Wanted;
use crate::chance::{Key, Purpose};
use crate::grid::Cell;
use crate::layout::flag::{AVAILABLE, DUG, FLOOR, TUNNEL};
use crate::layout::grower::{self, Grower};
use crate::layout::placing::{self, AllowedPlace, Passage, Problem, Watch};
use crate::layout::{LinkState, PlacedLink, Plot, mark};
use crate::level::{Level, RoomIndex};

/// Places the linked rooms and digs their links. Returns the record and what became of each link, or None if generation
/// was told to stop.
pub fn lay_out(grower: &mut Grower) -> Option<(Linking, Vec<PlacedLink>)> {
    let generator = grower.generator;
    let wanted = generator.wiring.wanted(&generator.level, &grower.growth);
    let rooms = rooms_to_mind(grower);
    let (problem, forms) = problem(grower, &rooms, &wanted)?;
    let watch = Watch {
        trace: grower.growth.trace.is_some(),
        stop: grower.stop,
    };
    let outcome = placing::place(&problem, watch)?;

    let mut linking = Linking {
        links: wanted.iter().map(|wanted| wanted.link).collect(),
        set_aside: outcome
            .set_aside
            .iter()
            .map(|&link| wanted[link].link)
            .collect(),
        events: outcome.trace,
        remedies: grower.remedies.clone(),
        had_shapes: problem
            .rooms
            .iter()
            .map(|room| !room.choices.is_empty())
            .collect(),
        ..Linking::default()
    };
    linking.steps.start = grower.growth.taken.len();
    for ((&room, form), placement) in rooms.iter().zip(&forms).zip(outcome.rooms) {
        if let Some(placement) = placement {
            form.build(grower, room, &placement);
            linking.reasons.insert(room, placement.reason);
        }
        if generator.wiring.is_linked(room) {
            for &index in grower.growth.taken_by(room) {
                guard(grower.plot, index as usize);
            }
        }
    }
    linking.steps.end = grower.growth.taken.len();
    linking.rooms = rooms;

    let ends = generator.wiring.ends().iter();
    let mut links: Vec<_> = ends
        .map(|&rooms| PlacedLink::new(rooms, LinkState::LeftOut))
        .collect();
    for (wanted, passage) in wanted.iter().zip(outcome.links) {
        links[wanted.link.index()] = match passage {
            Ok(passage) => PlacedLink {
                asked_door: wanted.door.clone(),
                ..dig(
                    &generator.level,
                    grower.plot,
                    wanted.rooms,
                    wanted.is_tunnel,
                    passage,
                )
            },
            Err(why) => {
                linking.broken.insert(wanted.link, why);
                PlacedLink::new(wanted.rooms, LinkState::Broken)
            }
        };
    }
    Some((linking, links))
}

/// The rooms that placing is told of: the linked rooms that this seed has, and those other built rooms whose walls or
/// margins matter. To placing, all the rest is just floor.
fn rooms_to_mind(grower: &Grower) -> Vec<RoomIndex> {
    let level = &grower.generator.level;
    let wiring = &grower.generator.wiring;
    let any_keeps_a_margin = level
        .indexed_rooms()
        .any(|(index, room)| room.margin > 0 && wiring.is_linked(index));
    let mut rooms = Vec::new();
    for (index, room) in level.indexed_rooms() {
        let built = grower.growth.built(index);
        let matters = any_keeps_a_margin || room.margin > 0 || built.blueprint.is_some();
        if !built.is_absent && (wiring.is_linked(index) || matters && !built.steps.is_empty()) {
            rooms.push(index);
        }
    }
    rooms
}

/// Returns placing's problem and each room's form, or None if generation was told to stop.
fn problem(
    grower: &Grower,
    rooms: &[RoomIndex],
    wanted: &[Wanted],
) -> Option<(Problem, Vec<Form>)> {
    let links: Vec<_> = wanted
        .iter()
        .map(|wanted| link_to_make(grower, rooms, wanted))
        .collect();
    let mut widths = vec![Vec::new(); rooms.len()];
    for link in links.iter().filter(|link| !link.crosses) {
        for room in link.rooms {
            widths[room].push(link.width);
        }
    }
    let mut problem = Problem {
        key: Key::new(Purpose::Placing, grower.seed),
        ground: grower.generator.open_ground().clone(),
        floor: bits_of(&grower.plot.flags, FLOOR | TUNNEL),
        thickness: grower.generator.thickness(),
        blank: grower.generator.blank_cells().clone(),
        rooms: Vec::new(),
        links,
    };
    let mut forms = Vec::new();
    let mut promised = grower.used.clone();
    for (&index, widths) in rooms.iter().zip(&widths) {
        if (grower.stop)() {
            return None;
        }
        let room = &grower.generator.level.graph.rooms[index];
        let key = problem
            .key
            .with(grower.generator.room_keys[index.index()].0);
        let (form, site, choices) = if room.at.is_none() {
            let (form, choices) = forms::draw(grower, index, widths, &mut promised);
            let site = room.within.map_or(AllowedPlace::Anywhere, |within| {
                AllowedPlace::Within(within.area())
            });
            (form, site, choices)
        } else if let Some(fixed) = built_room(grower, index, key) {
            (Form::None, fixed.site, fixed.choices)
        } else {
            (Form::None, AllowedPlace::Anywhere, Vec::new())
        };
        forms.push(form);
        problem.rooms.push(placing::Room {
            key,
            shape_key: grower.shape_key(index),
            has_own_seed: room.seed.is_some(),
            grows: room.shape.grows() && grower.generator.wiring.is_linked(index),
            margin: room.margin as i32,
            site,
            choices,
        });
    }
    Some((problem, forms))
}

/// Describes a room that is built already as a fixed room. Returns None if the room got no cells.
fn built_room(grower: &Grower, index: RoomIndex, key: Key) -> Option<placing::Room> {
    let frame = grower.plot.flags.frame;
    let taken = grower.growth.taken_by(index).iter();
    let cells: Vec<Cell> = taken.map(|&index| frame.cell(index as usize)).collect();
    if cells.is_empty() {
        return None;
    }
    let (figure, corner) = figures::of_built(grower.growth.built(index), &cells);
    let is_thick_walled = grower.remedies.thick_walled.contains(&index);
    let figure = figure.with_walls(grower.generator.thickness(), is_thick_walled);
    Some(fixed_room(key, (figure, corner)))
}

fn link_to_make(grower: &Grower, rooms: &[RoomIndex], wanted: &Wanted) -> placing::Link {
    let level = &grower.generator.level;
    let link = &level.graph.links[wanted.link];
    let [from, to] = wanted
        .rooms
        .map(|room| grower.generator.room_keys[room.index()]);
    let (shortest, longest) = link.length.unwrap_or((0, u32::MAX));
    placing::Link {
        key: Key::new(Purpose::Route, grower.seed)
            .with(from.0)
            .with(to.0),
        rooms: wanted
            .rooms
            .map(|room| rooms.partition_point(|&other| other < room)),
        width: link.width_in(level) as i32,
        shortest,
        longest,
        is_tunnel: wanted.is_tunnel,
        crosses: wanted.crosses,
        cells: link.cells.clone().filter(|_| !wanted.is_rerouted),
    }
}

/// Digs a link's passage into the map, and gives each room the cells that square off its mouth.
pub fn dig(
    level: &Level,
    plot: &mut Plot,
    rooms: [RoomIndex; 2],
    is_tunnel: bool,
    passage: Passage,
) -> PlacedLink {
    let frame = plot.flags.frame;
    for &cell in &passage.cells {
        let index = frame.index(cell);
        plot.flags[index] = DUG | if is_tunnel { TUNNEL } else { FLOOR };
        plot.marks.add(frame, index, mark::CORRIDOR);
        guard(plot, index);
    }
    let mut squared = Vec::new();
    for (room, mouth) in rooms.into_iter().zip(&passage.mouths) {
        for &cell in &mouth.squared {
            let index = frame.index(cell);
            if plot.flags[index] & FLOOR == 0 {
                plot.flags[index] |= DUG;
                grower::give(plot, room, &level.graph.rooms[room], &[index as u32]);
                guard(plot, index);
            }
            squared.push(cell);
        }
    }
    PlacedLink {
        length: Some(passage.length),
        cells: passage.cells,
        squared,
        ..PlacedLink::new(rooms, LinkState::Made)
    }
}

/// Keeps later rooms, and the corridors that connect digs, a cell away from this cell. Touching it would open a way
/// that the graph does not have.
fn guard(plot: &mut Plot, index: usize) {
    let frame = plot.flags.frame;
    plot.marks.add(frame, index, mark::GUARDED);
    for beside in frame.around(index) {
        if plot.flags[beside] & AVAILABLE != 0 {
            plot.flags[beside] &= !AVAILABLE;
            plot.marks.add(frame, beside, mark::CLEARANCE);
        }
    }
}
