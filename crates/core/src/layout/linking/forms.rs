//! The shapes that a floating linked room may have on one seed, for placing to choose among.
//!
//! A prefab room has a few shapes. Any other room has one, which its builder makes on open ground from the room's own
//! stream. The room therefore stays the same if the designer gives it that `seed` and an `at`.

use std::sync::Arc;

use super::figures;
use super::offers::PrefabOffers;
use crate::grid::{Cell, Frame, Grid, Turn};
use crate::layout::Built;
use crate::layout::flag::AVAILABLE;
use crate::layout::grower::Grower;
use crate::layout::placing::{RoomPlacement, ShapeChoice, Turns};
use crate::level::shape::{Site, ThickWalls, Trace};
use crate::level::{DrawnPrefab, PrefabIndex, Room, RoomIndex, UsedPrefabs};

/// What is needed to build a room once one of its choices has a place.
pub enum Form {
    /// The prefab of each choice.
    Prefabs(Vec<PrefabIndex>),
    /// The room's one shape, which has only to be moved to its place.
    Grown(Box<Sample>),
    /// The room is fixed or has no shape, so there is nothing to build.
    None,
}

/// A room as it was built on open ground.
pub struct Sample {
    frame: Frame,
    built: Built,
    taken: Vec<u32>,
    trace: Trace,
    /// The top left of the room's figure on that ground.
    corner: Cell,
}

/// Draws the shapes that a floating room may have. `widths` are those of the room's links, and `promised` holds the
/// prefabs that other rooms have been given.
pub fn draw(
    grower: &Grower,
    index: RoomIndex,
    widths: &[i32],
    promised: &mut UsedPrefabs,
) -> (Form, Vec<ShapeChoice>) {
    let room = &grower.generator.level.graph.rooms[index];
    let Some(name) = room.shape.prefab_name() else {
        return match grow_on_open_ground(grower, index, room) {
            Some((sample, choice)) => (Form::Grown(Box::new(sample)), vec![choice]),
            None => (Form::None, Vec::new()),
        };
    };
    let prefabs = PrefabOffers {
        kit: &grower.generator.kit,
        figures: grower.generator.figures_for(index, grower.remedies),
        room,
        name,
        key: grower.shape_key(index),
        widths,
    };
    let offers = match grower.remedies.redrawn.get(&index) {
        Some(&prefab) => Vec::from_iter(prefabs.offer(prefab, &UsedPrefabs::default())),
        None => prefabs.list(promised),
    };
    let (prefabs, choices) = offers.into_iter().unzip();
    (Form::Prefabs(prefabs), choices)
}

/// Builds a room with nothing in its way. Returns None if the room gets no cells, or is larger than the map.
fn grow_on_open_ground(
    grower: &Grower,
    index: RoomIndex,
    room: &Room,
) -> Option<(Sample, ShapeChoice)> {
    let map = grower.generator.level.size();
    let (builder, mut stream) = grower.builder(index, room);
    let reach = builder.reach();
    let is_too_large = match builder.cells() {
        Some(cells) => cells as usize > map.cells(),
        None => reach.width() > map.width || reach.height() > map.height,
    };
    if is_too_large || reach.is_empty() || builder.cells() == Some(0) {
        return None;
    }
    let mut ground = Grid::new(reach.size(), 0);
    for y in 0..reach.height() {
        ground.row_mut(y).fill(AVAILABLE);
    }
    let frame = ground.frame;
    let origin = Cell::new(-reach.left, -reach.top);
    let mut taken = Vec::new();
    let mut trace = Trace::default();
    let tracing = grower.growth.trace.is_some().then_some(&mut trace);
    let thickness = grower.generator.thickness();
    let mut walls = thickness
        .is_thick()
        .then(|| ThickWalls::on_open_ground(thickness, frame.size));
    let mut site = Site::new(&mut ground, 0, &mut taken, tracing);
    if let Some(walls) = &mut walls {
        site.keep_to(walls, builder.draws_its_walls());
    }
    let asked = builder.build(&mut site, origin, &mut stream);
    if taken.is_empty() {
        return None;
    }
    let built = Built {
        origin: Some(origin),
        asked,
        blueprint: builder.blueprint().cloned().map(Arc::new),
        ..Built::default()
    };
    let cells: Vec<Cell> = taken
        .iter()
        .map(|&index| frame.cell(index as usize))
        .collect();
    let (figure, corner) = figures::of_built(&built, &cells);
    let choice = ShapeChoice {
        figure: Arc::new(figure.with_walls(thickness, false)),
        weight: 1,
        once: None,
        turns: Turns::Only(0),
        origin: origin.moved(-corner.x, -corner.y),
    };
    let sample = Sample {
        frame,
        built,
        taken,
        trace,
        corner,
    };
    Some((sample, choice))
}

impl Form {
    /// Gives a room its cells where placing has put it.
    pub fn build(&self, grower: &mut Grower, index: RoomIndex, placement: &RoomPlacement) {
        let first_step = grower.growth.taken.len();
        let mut built = match self {
            Form::Prefabs(prefabs) => {
                take_prefab(grower, index, prefabs[placement.choice], placement)
            }
            Form::Grown(sample) => sample.take(grower, placement.corner),
            Form::None => return,
        };
        built.steps = first_step..grower.growth.taken.len();
        grower.settle(index, built);
    }
}

fn take_prefab(
    grower: &mut Grower,
    index: RoomIndex,
    prefab: PrefabIndex,
    placement: &RoomPlacement,
) -> Built {
    let generator = grower.generator;
    let key = grower.shape_key(index);
    let turn = placement.turn;
    let blueprint = generator
        .kit
        .blueprint(prefab, key)
        .turned(Turn::numbered(turn));
    let frame = grower.plot.flags.frame;
    let growth = &mut grower.growth;
    let mut site = Site::new(
        &mut grower.plot.flags,
        0,
        &mut growth.taken,
        growth.trace.as_mut(),
    );
    let mut asked = 0;
    for cell in blueprint.floor_at(placement.corner, frame.size) {
        site.take(frame.index(cell));
        asked += 1;
    }
    Built {
        origin: Some(placement.corner),
        asked,
        prefab: Some(DrawnPrefab { prefab, turn }),
        blueprint: Some(Arc::new(blueprint)),
        ..Built::default()
    }
}

impl Sample {
    fn take(&self, grower: &mut Grower, corner: Cell) -> Built {
        let moved = |cell: Cell| cell.moved(corner.x - self.corner.x, corner.y - self.corner.y);
        let frame = grower.plot.flags.frame;
        let on_map = |index: usize| frame.index(moved(self.frame.cell(index)));
        let growth = &mut grower.growth;
        growth.taken.extend(
            self.taken
                .iter()
                .map(|&index| on_map(index as usize) as u32),
        );
        if let Some(trace) = &mut growth.trace {
            trace.append(&self.trace, on_map);
        }
        Built {
            origin: self.built.origin.map(moved),
            ..self.built.clone()
        }
    }
}
