//! The stages of generation in their order, and the record that they leave.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Step;
use super::connect::Connections;
use super::connect::{self};
use super::doors::{self, Borders, Overrides};
use super::furniture::RuleSurvey;
use super::furniture::{self, Furniture, FurnitureRule};
use super::growth::{Grower, Growth};
use super::linking::{self, BuiltRooms, Linking, PrefabFigures, Remedies, Wiring};
use super::placing::CellSet;
use super::{Built, Label, Layout, Marks, PlacedLink, Plot, halls, paint_flags};
use crate::chance::{Key, Purpose};
use crate::grid::{Cell, Grid};
use crate::level::PrefabIndex;
use crate::level::{Ground, Kit, Level, MarkerType, RoomIndex, RoomNames};

/// The part of generation that does not depend on the seed, done once for any number of seeds.
pub struct Generator {
    pub(super) level: Level,
    pub(super) kit: Arc<Kit>,
    grounds: Arc<[Ground]>,
    marker_types: Arc<[Arc<MarkerType>]>,
    flags: Grid<u8>,
    labels: Arc<[Label]>,
    /// The hash of each listed room's id.
    pub(super) room_keys: Vec<Key>,
    pub(super) overrides: Overrides,
    pub(super) wiring: Wiring,
    figures: PrefabFigures,
    /// The same with stacked sockets as ways in.
    thick_walled_figures: PrefabFigures,
    open_ground: OnceLock<CellSet>,
    pub(super) named_rooms: Arc<NamedRooms>,
}

/// The places in the level's list of the rooms that its other lists name.
pub struct NamedRooms {
    pub doors: Vec<Option<[RoomIndex; 2]>>,
    pub markers: Vec<Option<RoomIndex>>,
    pub patches: Vec<Option<RoomIndex>>,
    /// The rooms that the start, the exit or a key is `In`.
    pub with_essentials: BTreeSet<RoomIndex>,
}

/// A layout, with the record of how it came about. Cheap to copy.
#[derive(Clone)]
pub struct Generated {
    pub level: Level,
    pub kit: Arc<Kit>,
    pub seed: u32,
    pub layout: Arc<Layout>,
    pub flags: Arc<Grid<u8>>,
    pub marks: Arc<Marks>,
    pub growth: Arc<Growth>,
    pub linking: Arc<Linking>,
    pub connections: Arc<Connections>,
    pub borders: Arc<Borders>,
    pub named_rooms: Arc<NamedRooms>,
    /// The door overrides that matched nothing.
    pub stale_doors: Vec<usize>,
    pub furniture: Arc<Furniture>,
}

impl Generator {
    pub fn new(level: &Level) -> Self {
        let names = RoomNames::of(level);
        let kit = Arc::new(Kit::of(level));
        Self {
            level: level.clone(),
            grounds: kit.grounds().into(),
            marker_types: kit.marker_types().into(),
            flags: paint_flags::prepare(&furniture::paint_with_obstacles(level, &kit)),
            wiring: Wiring::of(level, &names),
            figures: PrefabFigures::for_kit(&kit, false),
            thick_walled_figures: PrefabFigures::for_kit(&kit, true),
            open_ground: OnceLock::new(),
            kit,
            labels: level.graph.rooms.iter().map(Label::of).collect(),
            room_keys: level
                .graph
                .rooms
                .iter()
                .map(|room| Key(0).with_text(&room.id))
                .collect(),
            overrides: Overrides::of(level, &names),
            named_rooms: Arc::new(NamedRooms {
                doors: level
                    .graph
                    .doors
                    .iter()
                    .map(|door| {
                        door.place
                            .rooms()
                            .and_then(|[a, b]| Some([names.by_id(a).ok()?, names.by_id(b).ok()?]))
                    })
                    .collect(),
                markers: level
                    .graph
                    .markers
                    .iter()
                    .map(|marker| names.by_id(marker.place.room()?).ok())
                    .collect(),
                with_essentials: level
                    .graph
                    .markers
                    .iter()
                    .filter(|marker| furniture::is_essential(&marker.kind))
                    .filter_map(|marker| names.by_id(marker.place.room()?).ok())
                    .collect(),
                patches: level
                    .graph
                    .patches
                    .iter()
                    .map(|patch| names.by_id(patch.place.room()?).ok())
                    .collect(),
            }),
        }
    }

    pub fn generate(&self, seed: u32) -> Generated {
        self.generate_unless(seed, &|| false)
            .expect("nothing stops it")
    }

    /// Gives up as soon as `stop` says that the result is no longer wanted.
    pub fn generate_unless(&self, seed: u32, stop: &dyn Fn() -> bool) -> Option<Generated> {
        self.run(seed, false, None, stop)
    }

    /// Where linked rooms and their corridors may go.
    pub(super) fn open_ground(&self) -> &CellSet {
        self.open_ground
            .get_or_init(|| linking::ground_of(&self.flags))
    }

    pub(super) fn figures_for(&self, room: RoomIndex, remedies: &Remedies) -> &PrefabFigures {
        if remedies.thick_walled.contains(&room) {
            &self.thick_walled_figures
        } else {
            &self.figures
        }
    }

    /// The key that a room draws its shape from.
    pub(super) fn shape_key(&self, room: RoomIndex, seed: u32) -> Key {
        Key::new(
            Purpose::Room,
            self.level.graph.rooms[room].seed.unwrap_or(seed),
        )
        .with(self.room_keys[room.index()].0)
    }

    fn build_rooms(&self, grower: &mut Grower) -> Option<(Linking, Vec<PlacedLink>)> {
        grower.build_where(|_, room| room.goes_first())?;
        grower.reserve_origins();
        if self.level.graph.links.is_empty() {
            grower.build_where(|_, room| !room.goes_first())?;
            return Some(Default::default());
        }
        grower.build_where(|_, room| room.at.is_some() && !room.goes_first())?;
        let linked = linking::lay_out(grower)?;
        grower.build_where(|index, room| room.at.is_none() && !self.wiring.is_linked(index))?;
        Some(linked)
    }

    fn run(
        &self,
        seed: u32,
        tracing: bool,
        surveyed: Option<FurnitureRule>,
        stop: &dyn Fn() -> bool,
    ) -> Option<Generated> {
        let unless_stopped = || (!stop()).then_some(());
        let BuiltRooms {
            mut plot,
            growth,
            linking,
            links,
        } = linking::build_with_remedies(self, seed, |remedies| {
            let mut plot = Plot::new(self.flags.clone(), self.labels.clone());
            let mut grower = Grower::new(self, seed, tracing, remedies, &mut plot, stop);
            let (linking, links) = self.build_rooms(&mut grower)?;
            let growth = grower.growth;
            Some(BuiltRooms {
                plot,
                growth,
                linking,
                links,
            })
        })?;

        let connections = connect::dig(self, seed, &growth, &links, &mut plot);
        unless_stopped()?;
        halls::find(&mut plot);
        let marks = std::mem::take(&mut plot.marks);
        let (mut layout, flags) = plot.into_layout();
        unless_stopped()?;
        layout.set_links(links);
        let (borders, stale_doors) = doors::hang(self, seed, &connections, &mut layout);

        layout.set_definitions(self.grounds.clone(), self.marker_types.clone());
        let furniture = furniture::furnish(self, seed, &growth, &marks, &mut layout, surveyed);
        Some(Generated {
            level: self.level.clone(),
            kit: self.kit.clone(),
            seed,
            layout: Arc::new(layout),
            flags: Arc::new(flags),
            marks: Arc::new(marks),
            growth: Arc::new(growth),
            linking: Arc::new(linking),
            connections: Arc::new(connections),
            borders: Arc::new(borders),
            named_rooms: self.named_rooms.clone(),
            stale_doors,
            furniture: Arc::new(furniture),
        })
    }
}

impl Generator {
    /// The same result as [`Self::generate`], with the details of every step.
    pub fn trace(&self, seed: u32) -> Generated {
        self.trace_unless(seed, &|| false)
            .expect("nothing stops it")
    }

    pub fn trace_unless(&self, seed: u32, stop: &dyn Fn() -> bool) -> Option<Generated> {
        self.run(seed, true, None, stop)
    }

    /// Where a marker or a patch may go on a seed, and what excludes the other cells of its rooms.
    pub fn survey(
        &self,
        seed: u32,
        rule: FurnitureRule,
        stop: &dyn Fn() -> bool,
    ) -> Option<RuleSurvey> {
        let generated = self.run(seed, false, Some(rule), stop)?;
        Some(Arc::unwrap_or_clone(generated.furniture).survey)
    }

    /// Whether a prefab has the wall or the sockets for the links of a room.
    pub fn can_take_links(&self, prefab: PrefabIndex, room: RoomIndex) -> bool {
        let links = self.wiring.ends().iter().zip(self.level.graph.links.iter());
        let own = links.filter(|(rooms, _)| rooms.contains(&room));
        let widths: Vec<i32> = own
            .map(|(_, link)| link.width_in(&self.level) as i32)
            .collect();
        let figure = self
            .thick_walled_figures
            .get(&self.kit, prefab, self.room_keys[room.index()]);
        figure.is_some_and(|figure| figure.can_take(&widths))
    }
}

impl Level {
    /// Grows the level from a seed. The result is the same on every machine and in every release, and is
    /// what the editor shows for that seed.
    pub fn generate(&self, seed: u32) -> Layout {
        Arc::unwrap_or_clone(Generator::new(self).generate(seed).layout)
    }

    /// The level on its own seed.
    pub fn grown(&self) -> Generated {
        Generator::new(self).generate(self.settings.seed)
    }
}

impl Generated {
    /// The cells that builders took in a range of steps.
    pub fn taken(
        &self,
        steps: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        self.cells(&self.growth.taken[steps])
    }

    pub fn cells<'a>(
        &self,
        indices: &'a [u32],
    ) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone + use<'a> {
        let frame = self.flags.frame;
        indices.iter().map(move |&index| frame.cell(index as usize))
    }

    pub fn built(&self, room: RoomIndex) -> &Built {
        self.growth.built(room)
    }

    /// The cells that a listed room's builder took, in order.
    pub fn built_cells(
        &self,
        room: RoomIndex,
    ) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        self.taken(self.built(room).steps.clone())
    }

    pub fn steps(&self) -> usize {
        self.growth.taken.len()
    }

    /// A growth step. Without a trace it has only its room and cell.
    pub fn step(&self, step: usize) -> Step {
        self.growth.step(step, self.flags.frame)
    }

    pub fn has(&self, cell: Cell, flag: u8) -> bool {
        self.flags.get(cell) & flag != 0
    }
}
