//! Makes a prefab of a map, with all that the artist put into it.

use std::collections::BTreeSet;

use super::doorways::{self, Doorway};
use super::measures::Measures;
use super::plan::{Plan, Terrain, fill, pieces, plan_of};
use super::sockets::{self, Changes};
use super::{furniture, outside, properties};
use crate::Choices;
use hedgerow_core::grid::{Area, Cell, Mapping, Region};
use hedgerow_core::level::props::move_points;
use hedgerow_core::level::{
    Definitions, Ground, Kit, LayerList, Level, Marker, MarkerKind, Paint, Prefab, PrefabCell,
    PrefabPaint, Props, Text,
};
use hedgerow_core::store::quoted;
use hedgerow_core::words::{count, listing};

/// The blocking ground that lies under furniture. No rule names it, so rules see floor there.
pub const OBSTACLE: &str = "obstacle";
/// The longest side of a map that a room is looked for in.
const LARGEST_MAP: i32 = 1024;
/// A prefab keeps the size of its map unless that leaves a wider margin than this, which could keep it from fitting.
const WIDEST_MARGIN: i32 = 8;

#[derive(Clone, Debug)]
pub struct Room {
    pub prefab: Prefab,
    /// The grounds, marker types and tilesets that the prefab names.
    pub definitions: Definitions,
    pub measures: Measures,
    /// How its sockets were told, as the end of a sentence.
    pub entrances: String,
    /// What the prefab does not have of the map, each as a note for the import's line.
    pub losses: Vec<String>,
}

impl Room {
    /// `props` are the map's own. The error says why the map can be no prefab.
    pub fn of(name: &str, level: &Level, props: &Props, choices: &Choices) -> Result<Self, String> {
        let size = level.size();
        if size.width.max(size.height) > LARGEST_MAP {
            PrefabPaint::checked_size(size.width as usize, size.height as usize)?;
        }
        let kit = Kit::of(level);
        let has_art = !level.layers.list.tiles.is_empty() && !choices.no_art;
        let (plan, is_walled) = surveyed(level, &kit)?;
        let mut markers = markers_of(level, &plan);
        let ways = Ways::of(&plan, is_walled, &markers, choices.doors.as_deref());
        let mut layers = layers_of(level, &plan, &ways.changes, has_art);
        for (marker, doorway) in markers.iter_mut().zip(&ways.of_markers) {
            anchor(marker, doorway.as_ref(), &ways.changes);
        }

        let mut losses = Vec::from_iter(properties::fault_of_weight(props));
        losses.extend(cut_layers(level, &layers).filter(|_| has_art));

        let area = frame(&plan, &ways.changes, &layers);
        let mapping = Mapping::to_corner(area);
        let paint = PrefabPaint::from_fn(area.size(), |cell| {
            let cell = mapping.inverse().cell(cell);
            ways.changes
                .get(&cell)
                .copied()
                .unwrap_or(match plan.get(cell) {
                    Terrain::Outside => PrefabCell::Nothing,
                    Terrain::Wall => PrefabCell::Wall,
                    Terrain::Blocked | Terrain::Obstacle | Terrain::Open => PrefabCell::Floor,
                })
        })?;
        layers = layers.framed(area);
        for marker in &mut markers {
            if let Some(cell) = marker.place.cell() {
                move_anchor(marker, area.nearest(cell));
                marker.place = mapping.cell(area.nearest(cell)).into();
            }
            if let Some(figure) = marker.figure.as_mut().filter(|_| choices.no_art) {
                figure.tile = None;
            }
        }
        let mut prefab = Prefab {
            tags: properties::tags_of(props),
            weight: properties::weight_of(props).unwrap_or_default(),
            turns: !has_art,
            props: props.clone(),
            layers,
            markers: markers.into_iter().collect(),
            ..Prefab::new(name.into(), paint)
        };
        move_points(&mut prefab.props, |point| mapping.point(point));
        let mut kit = Level::new_kit();
        kit.definitions = definitions_for(&prefab, level);
        let definitions = kit.definitions.clone();
        kit.definitions.prefabs.push(prefab.clone());
        kit.validate().map_err(|fault| fault.cause)?;
        Ok(Self {
            definitions,
            prefab,
            measures: Measures::of(&plan, &ways.doorways, has_art),
            entrances: ways.phrase(),
            losses,
        })
    }
}

/// The plan of the room in a level, and whether it has walls round it.
fn surveyed(level: &Level, kit: &Kit) -> Result<(Plan, bool), String> {
    let mut plan = plan_of(level, kit);
    let tiles = &level.layers.list.tiles.showing_cells();
    // What rules drew follows from the cells, and says nothing more of them.
    let is_drawn_by_hand = !tiles.is_empty() && !tiles.iter().any(|layer| layer.heading.by_rule);
    if is_drawn_by_hand {
        outside::mark_by_tiles(&mut plan, tiles);
    }
    let start = level
        .graph
        .markers
        .iter()
        .find(|marker| marker.kind == MarkerKind::Start);
    let start = start.and_then(|marker| marker.place.cell());
    let is_walled =
        outside::mark_by_walls(&mut plan, start, !level.layers.list.tiles.are_all_hidden());
    if is_drawn_by_hand {
        furniture::mark_furniture(&mut plan, tiles, kit);
    }
    let mut floors = pieces(level.size(), |cell| plan.get(cell) == Terrain::Open);
    floors.sort_by_key(|floor| std::cmp::Reverse(floor.len()));
    if floors.is_empty() {
        return Err("it has no floor".to_owned());
    }
    for floor in &floors[1..] {
        fill(&mut plan, floor, Terrain::Obstacle);
    }
    Ok((plan, is_walled))
}

/// All of an artist's objects. Of other markers it is those on the floor, but for the level's start and exit.
fn markers_of(level: &Level, plan: &Plan) -> Vec<Marker> {
    let mut markers = Vec::new();
    for marker in level.graph.markers.iter() {
        let Some(cell) = marker.place.cell() else {
            continue;
        };
        let mut marker = marker.clone();
        if marker.kind.is_single() && marker.figure.is_some() {
            // A level has one start and one exit, however often it has the room.
            marker.kind = MarkerKind::Custom(marker.kind.word().into());
        }
        if marker.figure.is_some() || !marker.kind.is_single() && plan.get(cell) == Terrain::Open {
            markers.push(marker);
        }
    }
    markers
}

/// The ways into a room.
struct Ways {
    doorways: Vec<Doorway>,
    /// For each marker, the doorway that it stands for.
    of_markers: Vec<Option<Doorway>>,
    changes: Changes,
}

impl Ways {
    fn of(plan: &Plan, is_walled: bool, markers: &[Marker], doors: Option<&str>) -> Self {
        let doorway_of = |marker| {
            properties::is_door(marker, doors).then(|| doorways::of_object(plan, marker))?
        };
        let of_markers: Vec<Option<Doorway>> = markers.iter().map(doorway_of).collect();
        let mut doorways = Vec::new();
        for doorway in of_markers.iter().flatten() {
            if !doorways.contains(doorway) {
                doorways.push(*doorway);
            }
        }
        if doorways.is_empty() && is_walled {
            doorways = doorways::in_edge(plan);
        }
        let changes = if doorways.is_empty() && is_walled {
            let small = markers.iter().filter(|marker| !is_large(marker));
            sockets::of_walls(
                plan,
                &small.filter_map(|marker| marker.place.cell()).collect(),
            )
        } else {
            sockets::of_doorways(plan, &doorways)
        };
        Self {
            doorways,
            of_markers,
            changes,
        }
    }

    fn phrase(&self) -> String {
        let sockets = count(self.doorways.len(), "socket");
        if self.of_markers.iter().any(Option::is_some) {
            format!("{sockets} at its door objects")
        } else if self.doorways.is_empty() {
            "no doorway, so corridors dig through its walls".to_owned()
        } else {
            format!("{sockets} where its floor meets its edge")
        }
    }
}

/// Whether an object spreads over more of the room than a thing in a doorway or on a wall does.
fn is_large(marker: &Marker) -> bool {
    doorways::cells_of(marker).is_some_and(|cells| cells.width().max(cells.height()) > 2)
}

/// An object on a socket is there only on the seeds that use the socket. So a door goes on its own, and a zone or a path
/// that merely begins in a doorway is counted from a cell beside that.
fn anchor(marker: &mut Marker, doorway: Option<&Doorway>, changes: &Changes) {
    let Some(cell) = marker.place.cell() else {
        return;
    };
    let is_socket = |cell: &Cell| changes.get(cell) == Some(&PrefabCell::Socket);
    let better = match doorway {
        Some(doorway) if !is_socket(&cell) => {
            let rows = (-3..=0).rev().map(|row| doorway.row(row).nearest(cell));
            rows.into_iter().find(is_socket)
        }
        None if is_socket(&cell) && is_large(marker) => {
            let mut near = (1..=WIDEST_MARGIN)
                .flat_map(|steps| [cell.moved(steps, steps), cell.moved(-steps, -steps)]);
            near.find(|cell| !is_socket(cell))
        }
        _ => None,
    };
    move_anchor(marker, better.unwrap_or(cell));
}

/// Puts a marker on another cell, and leaves its figure where it is.
fn move_anchor(marker: &mut Marker, to: Cell) {
    if let Some(from) = marker.place.cell().filter(|&from| from != to) {
        marker.count_geometry_from(from, to);
        marker.place = to.into();
    }
}

/// The level's layers without the margin, and with ground under the furniture.
fn layers_of(level: &Level, plan: &Plan, changes: &Changes, has_art: bool) -> LayerList {
    let map = level.size().area();
    let mut layers = level.layers.list.clone();
    let overhang: BTreeSet<Cell> = outside::overhang(plan, &layers.tiles.showing_cells())
        .into_iter()
        .collect();
    let is_margin = |cell: &Cell| plan.get(*cell) == Terrain::Outside && !overhang.contains(cell);
    let margin: Region = map.cells().filter(is_margin).collect();
    layers.clear(&margin, |_| true);
    for &cell in changes.keys() {
        layers.ground_mut().set(cell, None);
    }
    if !has_art {
        layers.drawn_for = Default::default();
        layers.tiles = Default::default();
        return layers;
    }
    if layers.tiles.are_all_hidden() {
        return layers;
    }
    for cell in overhang {
        layers.drawn_for.kinds.set(cell, Some(Paint::Wall));
    }
    let obstacle = Text::from(OBSTACLE);
    for cell in map
        .cells()
        .filter(|&cell| plan.get(cell) == Terrain::Obstacle && !changes.contains_key(&cell))
    {
        layers.ground_mut().set(cell, Some(&obstacle));
        layers.drawn_for.kinds.set(cell, Some(Paint::Floor));
        layers.drawn_for.ground.set(cell, Some(&obstacle));
    }
    layers
}

/// Names the layers that have lost tiles with the margin.
fn cut_layers(level: &Level, kept: &LayerList) -> Option<String> {
    let both = level.layers.list.tiles.iter().zip(kept.tiles.iter());
    let cut = both.filter(|(whole, kept)| whole.cells.cells().count() > kept.cells.cells().count());
    let names = listing(cut.map(|(whole, _)| quoted(whole.name())));
    (!names.is_empty()).then(|| format!("left out the tiles outside its walls in {names}"))
}

/// The part of the map, and of what lies round it, that the prefab has.
fn frame(plan: &Plan, changes: &Changes, layers: &LayerList) -> Area {
    let map = plan.frame.size.area();
    let room = map
        .cells()
        .filter(|&cell| plan.get(cell) != Terrain::Outside);
    let used = Area::around(room.chain(changes.keys().copied())).union(layers.bounds());
    let whole = map.union(used);
    let fits = whole.width().max(whole.height()) as usize <= PrefabPaint::MAX_SIDE;
    if fits && used.grown(WIDEST_MARGIN).holds(whole) {
        whole
    } else {
        used
    }
}

/// The level's definitions that a prefab names.
fn definitions_for(prefab: &Prefab, level: &Level) -> Definitions {
    let mut definitions = level.all_definitions();
    definitions.prefabs = Default::default();
    let grounds: BTreeSet<&Text> = prefab.layers.ground().names().collect();
    definitions
        .grounds
        .retain(|ground| grounds.contains(&ground.name) && *ground.name != *OBSTACLE);
    if grounds.contains(&Text::from(OBSTACLE)) {
        definitions.grounds.push(Ground {
            blocks: true,
            ..Ground::new(OBSTACLE.into())
        });
    }
    let kinds: BTreeSet<&Text> = prefab
        .markers
        .iter()
        .filter_map(|marker| marker.kind.name())
        .collect();
    definitions
        .marker_types
        .retain(|kind| kinds.contains(&kind.name));
    let mut tilesets: BTreeSet<&Text> = prefab.layers.tiles.tileset_names().into_iter().collect();
    tilesets.extend(
        prefab
            .markers
            .iter()
            .filter_map(|marker| Some(&marker.tile()?.set)),
    );
    definitions
        .tilesets
        .retain(|tileset| tilesets.contains(&tileset.name));
    definitions
}
