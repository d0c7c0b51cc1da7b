//! [`Snapshot::to_level`] goes back to a level in which nothing is left to the seed. Links, prefabs and rules are gone
//! from it, and what they made is painted, pinned or placed on its cell.

use rustc_hash::FxHashSet;

use super::{Settler, Snapshot};
use crate::chance::Chance;
use crate::layout::{
    CellKind, Door, LARGEST_SCRAP, Layout, Node, PlacedMarker, PlacedRoom, Referrer,
};
use crate::level::{
    DoorKind, DoorOverride, DoorPlace, Ground, GroundLayer, Level, List, MAX_ITEMS, Marker,
    MarkerType, PaintMap, Props, Room, Spot, Text,
};

impl Snapshot {
    /// A level that gives this layout on every seed: paint, `Painted` rooms, pins, seals and placed markers.
    pub fn to_level(&self) -> Level {
        let layout = &*self.layout;
        let paint = PaintMap::from_fn(layout.size(), |cell| layout.shown_kind(cell).paint());
        let mut level = Level::painted(paint);
        level.settings.name = self.name.clone();
        level.settings.seed = self.seed;
        level.settings.depth = self.depth;
        level.settings.looks = self.looks.clone();
        level.settings.next = self.next.clone();
        level.definitions.grounds = defined_grounds(layout);
        level.layers.list = layout.flattened_art(layout.size().area());
        level.definitions.tilesets.splice(0..0, layout.tilesets());
        *level.layers.ground_mut() = painted_ground(layout);
        level.definitions.marker_types = layout
            .marker_types()
            .iter()
            .map(|marker_type| MarkerType::clone(marker_type))
            .collect();
        let settler = Settler::of(layout);
        restore_rooms(layout, &mut level, |props, from| settler.props(props, from));
        level.graph.markers = layout
            .markers()
            .iter()
            .enumerate()
            .map(|(place, marker)| Marker {
                id: settler.id_of(place),
                ..placed(layout, marker, &settler)
            })
            .collect();
        level
    }
}

/// What becomes of the props of a room or a door.
type Settle<'a> = &'a dyn Fn(Props, Referrer) -> Props;

/// Gives a level that has a layout's paint its rooms and doors too.
pub fn restore_rooms(
    layout: &Layout,
    level: &mut Level,
    settle: impl Fn(Props, Referrer) -> Props,
) {
    level.graph.rooms = painted_rooms(layout, &settle);
    level.graph.doors = layout
        .doors()
        .iter()
        .map(|door| pinned(door, &settle))
        .collect();
    seal_partitions(layout, level);
    gate_small_halls(layout, level);
}

/// A hall as small as a scrap would join a room beside it, unless those rooms have gates.
fn gate_small_halls(layout: &Layout, level: &mut Level) {
    layout.for_each_border(layout.size().area(), |edge| {
        let [room, hall] = Node::pair(layout.nodes_at(edge));
        let is_small_hall = layout.listed(hall).is_none() && layout.cells_in(hall) <= LARGEST_SCRAP;
        if !is_small_hall || layout.listed(room).is_none() {
            return;
        }
        // It is most likely a link's doorway, whose door says nothing of the room's other ways in.
        level.graph.rooms.edit(room.index()).gate = Some(DoorKind::Archway);
    });
}

fn defined_grounds(layout: &Layout) -> List<Ground> {
    let built_in = Ground::built_in();
    let grounds = layout.grounds().iter().cloned();
    grounds
        .filter(|ground| !built_in.contains(ground))
        .collect()
}

fn painted_ground(layout: &Layout) -> GroundLayer {
    let mut layer = GroundLayer::default();
    if !layout.is_furnished() {
        return layer;
    }
    for cell in layout.size().area().cells() {
        if let Some(ground) = layout.ground_at(cell) {
            layer.set(cell, Some(&layout.grounds()[ground.index()].name));
        }
    }
    layer
}

/// A room without cells is left out, as an optional one is, and so gives no warning.
fn painted_rooms(layout: &Layout, settle: Settle) -> List<Room> {
    let mut cells_of_rooms = vec![Vec::new(); layout.listed_count()];
    for cell in layout.size().area().cells() {
        if let Some(cells) = cells_of_rooms.get_mut(layout.node_at(cell).index()) {
            cells.push(cell);
        }
    }
    let painted = |(room, cells): (PlacedRoom, Vec<_>)| Room {
        name: (room.name() != room.id()).then(|| room.name().into()),
        chance: cells.is_empty().then_some(Chance(0)),
        made: room.made().cloned(),
        tags: room.tags().map(Text::from).collect(),
        props: settle(
            room.props()
                .map(|(name, value)| (name.to_owned(), value.clone()))
                .collect(),
            room.into(),
        ),
        ..Room::painted(room.id().into(), &cells)
    };
    layout.rooms().zip(cells_of_rooms).map(painted).collect()
}

fn pinned(door: &Door, settle: Settle) -> DoorOverride {
    let [first, second] = door.cells();
    let place = match door.from {
        Some(1) => DoorPlace::At(second, first),
        _ => DoorPlace::At(first, second),
    };
    let can_shut = !matches!(door.kind, DoorKind::Archway | DoorKind::OneWay);
    DoorOverride {
        place,
        kind: door.kind.clone(),
        open: door.open && can_shut,
        width: (door.width > 1).then_some(door.width),
        frame: door.frame,
        name: door.naming.name().cloned(),
        props: settle(door.naming.props().clone(), door.into()),
    }
}

/// Keeps a door from being hung between rooms that have none. A hall has no id to name, so its edges are pinned.
fn seal_partitions(layout: &Layout, level: &mut Level) {
    let with_doors = layout.doors().iter().map(|door| Node::pair(door.rooms));
    let mut settled: FxHashSet<[Node; 2]> = with_doors.collect();
    layout.for_each_border(layout.size().area(), |edge| {
        let pair = Node::pair(layout.nodes_at(edge));
        // Past the limit the level is refused, so no more memory is taken for it.
        if settled.contains(&pair) || level.graph.doors.len() > MAX_ITEMS {
            return;
        }
        let place = match pair.map(|node| layout.listed(node)) {
            [Some(a), Some(b)] => {
                settled.insert(pair);
                DoorPlace::Between(
                    level.graph.rooms[a].id.clone(),
                    level.graph.rooms[b].id.clone(),
                )
            }
            _ => DoorPlace::pin(edge),
        };
        level
            .graph
            .doors
            .push(DoorOverride::new(place, DoorKind::Sealed));
    });
}

fn placed(layout: &Layout, marker: &PlacedMarker, settler: &Settler) -> Marker {
    let spot = match layout.shown_kind(marker.cell) {
        CellKind::Wall if !marker.listed.stands_anywhere() || marker.is_solid() => Spot::OnWall,
        _ => Spot::Anywhere,
    };
    let marker_type = marker.marker_type.as_ref();
    let mut figure = marker.listed.figure.clone();
    // An export that was read back has no tilesets.
    if let Some(figure) = &mut figure {
        figure
            .tile
            .take_if(|tile| layout.tilesets().iter().all(|set| set.name != tile.set));
    }
    Marker {
        spot,
        turned: marker_type.is_some_and(|marker_type| marker_type.size != marker.size),
        props: settler.props(marker.listed.props.clone(), marker.into()),
        name: marker.listed.name.clone(),
        opens: marker.listed.opens.clone(),
        figure,
        ..Marker::at(marker.kind().clone(), marker.cell)
    }
}
