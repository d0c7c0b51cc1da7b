//! What is prepared from a level once, and then read by every stage on every seed.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::art::LevelArt;
use super::doors::Overrides;
use super::expansion::Planner;
use super::flag::{BANK, CLAIMED, DIGGABLE, FLOOR, TUNNEL};
use super::linking::{PrefabFigures, Remedies, Wiring, figures};
use super::{Label, Plot, furniture, mark, paint_flags};
use crate::chance::{Key, Purpose};
use crate::grid::{CellSet, Grid, Thickness};
use crate::level::shape::ThickWalls;
use crate::level::{
    Graph, Ground, Kit, Level, MarkerType, PrefabIndex, RoomIndex, RoomNames, Text,
};

/// The part of generation that does not depend on the seed, done once for any number of seeds.
///
/// That of a plan runs no stage itself. On each seed it makes a generator of the graph that the plan expands to, and
/// the two share their groundwork.
pub struct Generator {
    pub(super) level: Level,
    pub(super) kit: Arc<Kit>,
    pub(super) groundwork: Arc<Groundwork>,
    pub(super) planner: Option<Planner>,
    pub(super) labels: Arc<[Label]>,
    /// The hash of each listed room's id.
    pub(super) room_keys: Vec<Key>,
    pub(super) overrides: Overrides,
    pub(super) wiring: Wiring,
    pub(super) named_rooms: Arc<NamedRooms>,
}

/// What is prepared from the paint and the kit, and so holds for any rooms and links.
pub(super) struct Groundwork {
    pub grounds: Arc<[Ground]>,
    pub marker_types: Arc<[Arc<MarkerType>]>,
    pub art: Option<Arc<LevelArt>>,
    pub flags: Grid<u8>,
    /// The least that each table can give a marker for.
    pub least_costs: FxHashMap<Text, u32>,
    figures: PrefabFigures,
    /// The figures of the same prefabs, with stacked sockets as ways in.
    thick_walled_figures: PrefabFigures,
    open_ground: OnceLock<CellSet>,
    blank_cells: OnceLock<CellSet>,
}

/// The places in the level's list of the rooms that its other lists name.
pub struct NamedRooms {
    pub doors: Vec<Option<[RoomIndex; 2]>>,
    pub markers: Vec<Option<RoomIndex>>,
    pub patches: Vec<Option<RoomIndex>>,
    /// The rooms that the start, the exit or a key is `In`.
    pub with_essentials: BTreeSet<RoomIndex>,
}

impl Generator {
    pub fn new(level: &Level) -> Self {
        let kit = Arc::new(Kit::of(level));
        let groundwork = Arc::new(Groundwork {
            grounds: kit.grounds().into(),
            marker_types: kit.marker_types().into(),
            art: LevelArt::of(level, &kit),
            least_costs: furniture::least_costs(&kit, level.depth()),
            flags: paint_flags::prepare(&furniture::paint_with_obstacles(level, &kit)),
            figures: PrefabFigures::for_kit(&kit, level.settings.thickness(), false),
            thick_walled_figures: PrefabFigures::for_kit(&kit, level.settings.thickness(), true),
            open_ground: OnceLock::new(),
            blank_cells: OnceLock::new(),
        });
        Self::on_groundwork(level, kit, groundwork)
    }

    /// A generator of the same level with other rooms and links.
    pub(super) fn of_graph(&self, graph: Graph) -> Self {
        let mut level = self.level.clone();
        level.graph = graph;
        Self::on_groundwork(&level, self.kit.clone(), self.groundwork.clone())
    }

    fn on_groundwork(level: &Level, kit: Arc<Kit>, groundwork: Arc<Groundwork>) -> Self {
        let names = RoomNames::of(level);
        Self {
            level: level.clone(),
            planner: Planner::new(level, &kit),
            wiring: Wiring::of(level, &names),
            kit,
            groundwork,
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
                    .filter(|marker| marker.is_essential() && marker.touch_up.is_none())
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

    /// Where linked rooms and their corridors may go.
    pub(super) fn open_ground(&self) -> &CellSet {
        self.groundwork
            .open_ground
            .get_or_init(|| figures::ground_of(&self.groundwork.flags, self.thickness()))
    }

    pub(super) fn thickness(&self) -> Thickness {
        self.level.settings.thickness()
    }

    /// The cells that must not be left as thin wall. There are none unless the walls are thick.
    pub(super) fn blank_cells(&self) -> &CellSet {
        self.groundwork.blank_cells.get_or_init(|| {
            if self.thickness().is_thick() {
                figures::bits_of(&self.groundwork.flags, DIGGABLE | BANK)
            } else {
                CellSet::default()
            }
        })
    }

    /// A plot as the rule of thick walls sees it, or None if the walls are not thick.
    pub(super) fn thick_walls_of(&self, plot: &Plot) -> Option<ThickWalls> {
        self.thickness().is_thick().then(|| {
            let mut open = figures::bits_of(&plot.flags, FLOOR | TUNNEL | CLAIMED);
            for index in plot.marks.indices(mark::OBSTACLE) {
                open.set(plot.flags.frame.cell(index), true);
            }
            ThickWalls::new(self.thickness(), open, self.blank_cells().clone())
        })
    }

    pub(super) fn figures_for(&self, room: RoomIndex, remedies: &Remedies) -> &PrefabFigures {
        if remedies.thick_walled.contains(&room) {
            &self.groundwork.thick_walled_figures
        } else {
            &self.groundwork.figures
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

    /// Whether a prefab has the wall or the sockets for the links of a room.
    pub fn can_take_links(&self, prefab: PrefabIndex, room: RoomIndex) -> bool {
        let links = self.wiring.ends().iter().zip(self.level.graph.links.iter());
        let own = links.filter(|(rooms, _)| rooms.contains(&room));
        let widths: Vec<i32> = own
            .map(|(_, link)| link.width_in(&self.level) as i32)
            .collect();
        let figure = self.groundwork.thick_walled_figures.get(
            &self.kit,
            prefab,
            self.room_keys[room.index()],
        );
        figure.is_some_and(|figure| figure.can_take(&widths))
    }
}
