//! The state of furnishing one seed, the order of its passes, and the steps that the passes share.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::buying::Purchase;
use super::floor::RoomFloor;
use super::hemmed_in;
use super::record::{Exclusion, Furniture, FurnitureRule, LostMarker, Spread};
use crate::chance::Key;
use crate::grid::{Area, Cell, Mapping, Turn};
use crate::layout::choosing::{PlacedChooser, RoomChoice, answers_to};
use crate::layout::growth::Growth;
use crate::layout::{Door, Generator, Layout, Marks, Node, PlacedMarker};
use crate::level::{Any, Marker, MarkerPlace, Prefab, RoomIndex};

/// The work on one seed.
pub(super) struct Furnisher<'a> {
    pub generator: &'a Generator,
    pub seed: u32,
    pub growth: &'a Growth,
    pub marks: &'a Marks,
    pub layout: &'a mut Layout,
    pub furniture: Furniture,
    /// The cells of the markers so far.
    pub marked: FxHashSet<Cell>,
    /// The place in the layout's list of the solid marker on each cell.
    pub solids: FxHashMap<Cell, usize>,
    /// The cells round the markers that stand in the open.
    pub kept_open: FxHashSet<Cell>,
    /// The floors of the rooms that some rule has needed to measure.
    floors: FxHashMap<Node, RoomFloor>,
    doors_by_room: OnceCell<FxHashMap<Node, Vec<Door>>>,
    /// The rooms of each name that an `Each` asks for.
    named: FxHashMap<&'a str, Vec<RoomIndex>>,
    /// How many items have been drawn for under each key.
    draws: FxHashMap<Key, u64>,
    /// The rule whose cells are to be judged for the record.
    pub surveyed: Option<FurnitureRule>,
    /// The rooms in which that has been done.
    pub surveyed_rooms: FxHashSet<RoomIndex>,
    /// The cells so far of each item that keeps its markers apart, in each room.
    pub kept_apart: FxHashMap<(usize, RoomIndex), Vec<Area>>,
    chooser: OnceCell<PlacedChooser<'a>>,
}

/// A prefab as it lies on the map.
#[derive(Clone, Copy)]
pub(super) struct Laid<'a> {
    pub room: RoomIndex,
    pub prefab: &'a Prefab,
    pub mapping: Mapping,
}

/// A marker of the level, or of a prefab on the map.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub listed: &'a Arc<Marker>,
    /// The marker's number, as in [`PlacedMarker::index`].
    pub index: usize,
    pub of_prefab: Option<Laid<'a>>,
}

impl<'a> Furnisher<'a> {
    pub fn new(
        generator: &'a Generator,
        seed: u32,
        growth: &'a Growth,
        marks: &'a Marks,
        layout: &'a mut Layout,
    ) -> Self {
        Self {
            named: rooms_by_name(generator, layout),
            generator,
            seed,
            growth,
            marks,
            layout,
            furniture: Furniture::default(),
            marked: FxHashSet::default(),
            solids: FxHashMap::default(),
            kept_open: FxHashSet::default(),
            floors: FxHashMap::default(),
            doors_by_room: OnceCell::new(),
            draws: FxHashMap::default(),
            surveyed: None,
            surveyed_rooms: FxHashSet::default(),
            kept_apart: FxHashMap::default(),
            chooser: OnceCell::new(),
        }
    }

    /// In the `crowded` rooms, essential markers go before all that can make way for them.
    pub fn furnish(
        mut self,
        crowded: &BTreeSet<RoomIndex>,
        surveyed: Option<FurnitureRule>,
    ) -> Furniture {
        self.surveyed = surveyed;
        let prefabs = self.prefabs();
        let of_prefabs = self.items_of(&prefabs);
        let markers = &self.generator.level.graph.markers;
        let of_level = (0..markers.len()).map(|index| Item {
            listed: markers.shared(index),
            index,
            of_prefab: None,
        });
        let of_level = of_level.filter(|item| item.listed.touch_up.is_none());
        let depth = self.generator.level.depth();
        let items = of_prefabs.iter().copied().chain(of_level);
        let items = items.filter(move |item| item.listed.depths.has(depth));

        self.raise_painted_obstacles(&prefabs);
        let unpinned = self.pin_markers(items.clone());
        let by_rule = items.filter(|item| item.listed.place.cell().is_none());
        let mut turns = self.turns(by_rule.chain(unpinned.walled_up));
        self.place_essentials(&mut turns, crowded);
        self.pin_newcomers(unpinned.newcomers);
        self.lay_ground(&prefabs);
        hemmed_in::find_rooms(self.layout);
        self.furniture.pinned = self.layout.markers.len();
        self.grow_patches();
        self.place_by_rule(&turns);
        self.furniture.lost.sort_by_key(|lost| lost.marker);
        self.furniture
    }

    fn prefabs(&self) -> Vec<Laid<'a>> {
        let kit = &self.generator.kit;
        let laid = |(room, _)| {
            let built = self.growth.built(room);
            let drawn = built.prefab.filter(|_| !built.steps.is_empty())?;
            Some(Laid {
                room,
                prefab: kit.prefab(drawn.prefab),
                mapping: drawn.mapping(kit, built.origin?),
            })
        };
        let rooms = self.generator.level.indexed_rooms();
        rooms.filter_map(laid).collect()
    }

    /// A prefab's start or exit gives way to the level's own, and to that of an earlier room.
    fn items_of(&self, prefabs: &[Laid<'a>]) -> Vec<Item<'a>> {
        if prefabs.is_empty() {
            return Vec::new();
        }
        let of_level = &self.generator.level.graph.markers;
        let depth = self.generator.level.depth();
        let is_there = |(marker, room): &(&Marker, &Option<RoomIndex>)| {
            let has_its_room = room.is_some() || marker.place.room().is_none();
            marker.touch_up.is_none() && marker.depths.has(depth) && has_its_room
        };
        let with_rooms = of_level.iter().zip(&self.generator.named_rooms.markers);
        let kinds = with_rooms.filter(is_there).map(|(marker, _)| &marker.kind);
        let mut singles: FxHashSet<_> = kinds.filter(|kind| kind.is_single()).collect();
        let mut items = Vec::new();
        for &laid in prefabs {
            for place in 0..laid.prefab.markers.len() {
                let listed = laid.prefab.markers.shared(place);
                if listed.depths.has(depth)
                    && (!listed.kind.is_single() || singles.insert(&listed.kind))
                {
                    items.push(Item {
                        listed,
                        index: of_level.len() + place,
                        of_prefab: Some(laid),
                    });
                }
            }
        }
        items
    }

    /// The rooms that an `Each` names, but for optional ones that are not there. They answer to `inside` too.
    pub fn rooms_of(&self, place: &MarkerPlace, inside: Option<&str>) -> Vec<RoomIndex> {
        let MarkerPlace::Each(name) = place else {
            return Vec::new();
        };
        let Generator { level, kit, .. } = self.generator;
        let mut rooms = self.named.get(&**name).cloned().unwrap_or_default();
        rooms.retain(|&room| {
            inside.is_none_or(|name| answers_to(level, kit, self.growth, room, name))
        });
        rooms
    }

    /// The rooms that a rule's `Any` chooses, in the order of their turns.
    pub fn spread(
        &mut self,
        rule: FurnitureRule,
        any: &Any,
        inside: Option<&str>,
        key: Key,
    ) -> RoomChoice {
        let chooser = self.chooser.get_or_init(|| {
            PlacedChooser::new(
                self.generator,
                self.growth,
                &self.layout.links,
                &self.layout.nodes,
            )
        });
        let rooms = chooser.choose(any, inside, key);
        self.furniture.spreads.push(Spread {
            rule,
            rooms: rooms.clone(),
        });
        rooms
    }

    /// Takes note that so many markers of one purchase have been placed.
    pub fn note_costs(&mut self, purchase: &Purchase, count: u32) {
        for (table, cost) in &purchase.costs {
            let spent = self.furniture.spent.entry(table.clone()).or_default();
            *spent = spent.saturating_add(cost.saturating_mul(count));
        }
    }

    /// Tells apart the items that would share a key by their order, so that one of another sort changes neither.
    pub fn own_key(&mut self, shared: Key) -> Key {
        let earlier = self.draws.entry(shared).or_default();
        *earlier += 1;
        shared.with(*earlier)
    }

    /// An item's marker with its top left on a cell, in no room yet.
    pub fn marker_on(&self, item: Item, cell: Cell) -> PlacedMarker {
        let marker_type = self.generator.kit.type_of(&item.listed.kind);
        let mut marker =
            PlacedMarker::new(cell, item.listed.clone(), item.index).of_type(marker_type);
        if let Some(laid) = item.of_prefab {
            let turn = laid.mapping.turn;
            if turn != Turn::default() && item.listed.has_geometry() {
                Arc::make_mut(&mut marker.listed).turn_geometry(turn, marker.size);
            }
            marker.size = turn.size(marker.size);
            marker.is_of_prefab = true;
        }
        marker
    }

    pub fn add(&mut self, marker: PlacedMarker) {
        let taken = marker.takes_its_cells().then(|| marker.area());
        for cell in taken.unwrap_or_default().cells() {
            self.marked.insert(cell);
            if marker.is_solid() {
                self.solids.insert(cell, self.layout.markers.len());
            }
        }
        self.layout.markers.push(marker);
    }

    pub fn lose(&mut self, item: Item, room: Option<RoomIndex>, missing: u32, cause: Exclusion) {
        let pinned_to = item.listed.place.cell().map(|cell| match item.of_prefab {
            Some(laid) => laid.mapping.cell(cell),
            None => cell,
        });
        self.furniture.lost.push(LostMarker {
            marker: item.index,
            listed: item.listed.clone(),
            room,
            pinned_to,
            missing,
            cause,
        });
    }

    /// Lends the floor of the room that holds a cell.
    pub fn with_floor<T>(
        &mut self,
        cell: Cell,
        work: impl FnOnce(&mut Self, &mut RoomFloor) -> T,
    ) -> T {
        let room = self.layout.node_at(cell);
        let mut floor = self.floors.remove(&room).unwrap_or_else(|| {
            let doors = self
                .doors_by_room
                .get_or_init(|| doors_by_room(self.layout));
            RoomFloor::of(
                self.layout,
                cell,
                doors.get(&room).map_or(&[], |doors| doors),
            )
        });
        let result = work(self, &mut floor);
        self.floors.insert(room, floor);
        result
    }

    /// Some cell that a room still has.
    pub fn cell_in(&self, room: RoomIndex) -> Option<Cell> {
        if let Some(floor) = self.floors.get(&room.into()) {
            return floor.cells().find(|&cell| self.layout.is_walkable(cell));
        }
        let first = *self.growth.taken_by(room).first()?;
        Some(self.layout.nodes.frame.cell(first as usize))
    }

    /// What speaks against an obstacle on these cells of a room.
    pub fn objection(&self, floor: &mut RoomFloor, area: Area) -> Option<Exclusion> {
        if area.cells().any(|cell| self.marked.contains(&cell)) {
            return Some(Exclusion::Taken);
        }
        if area.cells().any(|cell| self.kept_open.contains(&cell))
            || self.shuts_in_a_solid(floor.room, area)
        {
            return Some(Exclusion::CrowdsAMarker);
        }
        floor.guard(self.layout).objection(area)
    }

    fn shuts_in_a_solid(&self, room: Node, area: Area) -> bool {
        let mut neighbours = area.beside().filter_map(|cell| self.solids.get(&cell));
        neighbours.any(|&index| {
            let solid = &self.layout.markers[index];
            let is_left = |cell: Cell| {
                let node = self.layout.node_at(cell);
                let is_at_home = node == room || solid.room != Some(room);
                node != Node::WALL && is_at_home && !area.contains(cell)
            };
            !solid.area().beside().any(is_left)
        })
    }

    pub fn block(&mut self, floor: &mut RoomFloor, area: Area) {
        floor.guard(self.layout).close(area);
        for cell in area.cells() {
            self.furniture.raised.push((cell, floor.room));
            self.layout.raise_obstacle(cell);
        }
    }
}

fn rooms_by_name<'a>(
    generator: &'a Generator,
    layout: &Layout,
) -> FxHashMap<&'a str, Vec<RoomIndex>> {
    let level = &generator.level;
    let of_markers = level.graph.markers.iter().map(|marker| &marker.place);
    let of_patches = level.graph.patches.iter().map(|patch| &patch.place);
    let mut named = FxHashMap::<&str, Vec<RoomIndex>>::default();
    for place in of_markers.chain(of_patches) {
        if let MarkerPlace::Each(name) = place {
            named.entry(name).or_default();
        }
    }
    if named.is_empty() {
        return named;
    }
    for (index, room) in level.indexed_rooms() {
        let placed = layout.placed(index);
        let of_plan = room.made.iter().flat_map(|_| room.names());
        for name in placed
            .tags()
            .chain([&*room.id])
            .chain(of_plan.map(|name| &**name))
        {
            if let Some(rooms) = named.get_mut(name)
                && !placed.is_absent()
                && rooms.last() != Some(&index)
            {
                rooms.push(index);
            }
        }
    }
    named
}

fn doors_by_room(layout: &Layout) -> FxHashMap<Node, Vec<Door>> {
    let mut doors = FxHashMap::<Node, Vec<Door>>::default();
    for door in layout.doors() {
        for room in door.rooms {
            doors.entry(room).or_default().push(door.clone());
        }
    }
    doors
}
