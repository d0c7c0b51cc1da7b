//! The shapes that a floating linked room may have on one seed, for placing to choose among.
//!
//! A prefab room has a few. Any other has one, which its builder makes on open ground from the room's own stream, so
//! that the room is the same when it is given that `seed` and an `at`.

use std::sync::{Arc, OnceLock};

use super::figures;
use crate::chance::Key;
use crate::grid::{Cell, Frame, Grid, Turn};
use crate::layout::Built;
use crate::layout::flag::AVAILABLE;
use crate::layout::growth::Grower;
use crate::layout::placing::{RoomFigure, RoomPlacement, ShapeChoice, Turns};
use crate::level::shape::{Site, Trace};
use crate::level::{DrawnPrefab, Kit, PrefabCell, PrefabIndex, Room, RoomIndex, UsedPrefabs};

/// A name with more prefabs than this has some drawn from it, and the rest are not looked at.
const MOST_CHOICES: usize = 8;
/// How many are then drawn, and how often a draw may be in vain before each prefab is tried in turn.
const SHORTLIST: usize = 4;
const DRAWS: usize = 64;

/// The figures of the prefabs that leave nothing to chance, made when first asked for.
pub struct PrefabFigures(Vec<OnceLock<SharedFigure>>);

enum SharedFigure {
    Varies,
    /// None if it has no floor.
    Same(Option<Arc<RoomFigure>>),
}

impl PrefabFigures {
    pub fn for_kit(kit: &Kit) -> Self {
        Self(kit.prefabs().iter().map(|_| OnceLock::new()).collect())
    }

    /// A prefab as the room with this key has it. None if it has no floor.
    pub fn get(&self, kit: &Kit, prefab: PrefabIndex, room: Key) -> Option<Arc<RoomFigure>> {
        let make = || figures::of_blueprint(&kit.blueprint(prefab, room)).map(Arc::new);
        let shared = self.0[prefab.index()].get_or_init(|| {
            if kit.prefab(prefab).paint.cells().any(PrefabCell::varies) {
                SharedFigure::Varies
            } else {
                SharedFigure::Same(make())
            }
        });
        match shared {
            SharedFigure::Varies => make(),
            SharedFigure::Same(figure) => figure.clone(),
        }
    }
}

/// What is needed to build a room once one of its choices has a place.
pub enum Form {
    /// The prefab of each choice.
    Prefabs(Vec<PrefabIndex>),
    Grown(Box<Sample>),
    /// It is fixed, or has no shape.
    None,
}

/// A room as it was built on open ground.
pub struct Sample {
    frame: Frame,
    built: Built,
    taken: Vec<u32>,
    trace: Trace,
    /// The top left of its figure.
    corner: Cell,
}

/// `widths` are those of the room's links. `promised` holds the prefabs that come once and have been given out.
pub fn draw(
    grower: &Grower,
    index: RoomIndex,
    widths: &[i32],
    promised: &mut UsedPrefabs,
) -> (Form, Vec<ShapeChoice>) {
    let room = &grower.generator.level.rooms[index];
    let Some(name) = room.shape.prefab_name() else {
        return match grow_on_open_ground(grower, index, room) {
            Some((sample, choice)) => (Form::Grown(Box::new(sample)), vec![choice]),
            None => (Form::None, Vec::new()),
        };
    };
    let shelf = Shelf {
        kit: &grower.generator.kit,
        figures: &grower.generator.figures,
        room,
        name,
        key: grower.shape_key(index, room),
        widths,
    };
    let offers = if shelf.kit.named(name).len() <= MOST_CHOICES {
        shelf.all(promised)
    } else {
        shelf.shortlist(promised)
    };
    let (prefabs, choices) = offers.into_iter().unzip();
    (Form::Prefabs(prefabs), choices)
}

/// None if it has no cells, or is larger than the map.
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
    let asked = builder.build(
        &mut Site::new(&mut ground, 0, &mut taken, tracing),
        origin,
        &mut stream,
    );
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
        figure: Arc::new(figure),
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

type Offer = (PrefabIndex, ShapeChoice);

/// The prefabs of one name, as one room sees them.
struct Shelf<'a> {
    kit: &'a Kit,
    figures: &'a PrefabFigures,
    room: &'a Room,
    name: &'a str,
    key: Key,
    widths: &'a [i32],
}

impl Shelf<'_> {
    fn offer(&self, index: PrefabIndex, promised: &UsedPrefabs) -> Option<Offer> {
        let prefab = self.kit.prefab(index);
        if prefab.once && promised.contains(&index) {
            return None;
        }
        let turns = match self.room.turn {
            Some(turn) => Turns::Only(turn),
            None if prefab.turns => Turns::Any,
            None => Turns::Only(0),
        };
        let choice = ShapeChoice {
            figure: self.figures.get(self.kit, index, self.key)?,
            weight: prefab.weight,
            once: prefab.once.then_some(index.index()),
            turns,
            origin: Cell::default(),
        };
        Some((index, choice))
    }

    fn takes_the_links(&self, (_, choice): &Offer) -> bool {
        choice.figure.can_take(self.widths)
    }

    /// Those that can take the room's links, or else all, so that as many links as possible are made.
    fn all(&self, promised: &UsedPrefabs) -> Vec<Offer> {
        let named = self.kit.named(self.name).iter();
        let offers = named.filter_map(|&index| self.offer(index, promised));
        let (able, unable): (Vec<Offer>, Vec<Offer>) =
            offers.partition(|offer| self.takes_the_links(offer));
        if able.is_empty() { unable } else { able }
    }

    /// A few that are drawn by weight, and are then as likely as each other. One that comes once is the room's only
    /// choice if it is drawn first, and else is passed over, so that no two rooms compete for it.
    fn shortlist(&self, promised: &mut UsedPrefabs) -> Vec<Offer> {
        let mut stream = self.key.stream();
        let mut offers: Vec<Offer> = Vec::new();
        for _ in 0..DRAWS {
            let drawn = self.kit.draw(self.name, promised, &mut stream);
            let offer = drawn.and_then(|index| self.offer(index, promised));
            let Some((index, choice)) = offer.filter(|offer| self.takes_the_links(offer)) else {
                continue;
            };
            if choice.once.is_none() {
                offers.push((
                    index,
                    ShapeChoice {
                        weight: 1,
                        ..choice
                    },
                ));
            } else if offers.is_empty() {
                promised.insert(index);
                return vec![(index, choice)];
            }
            if offers.len() == SHORTLIST {
                break;
            }
        }
        if offers.is_empty() {
            offers = self.all(promised);
            offers.truncate(MOST_CHOICES);
            promised.extend(offers.iter().take(1).map(|(index, _)| index));
            offers.retain(|(index, choice)| choice.once.is_none() || promised.contains(index));
        }
        offers
    }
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
    let key = grower.shape_key(index, &generator.level.rooms[index]);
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
