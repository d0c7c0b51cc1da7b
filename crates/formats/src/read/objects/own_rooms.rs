//! Finds the rooms of our own export again. Its partitions and doors cut the floor into pieces, and a room is the piece
//! that fills its bounds.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::list::MapObject;
use hedgerow_core::grid::{Area, Cell, Edge, Grid, Point, Side};
use hedgerow_core::layout::{Door, HALL, Label, Layout, Naming, Node, Plot, flag, middle_of};
use hedgerow_core::level::{
    DoorKind, Level, MAX_WIDTH, Made, Paint, Prop, Props, Reference, ShapeKind, Text,
};
use hedgerow_core::snapshot::restore_rooms;

pub fn whole(facts: &Props, name: &str) -> Option<i64> {
    match facts.get(name)? {
        Prop::Int(number) => Some(*number),
        _ => None,
    }
}

fn text<'a>(facts: &'a Props, name: &str) -> Option<&'a str> {
    facts.get(name)?.as_text()
}

/// The cells within an object's bounds, which have no width or no height where it stands for a line.
fn bounds(object: &MapObject) -> Area {
    let corners = object.figure.corners().into_iter();
    let mut area = Area::around(corners.map(|corner| (corner + Point::MIDDLE).cell()));
    area.right -= 1;
    area.bottom -= 1;
    area
}

/// The edges that a thin rectangle lies along, as far as they are on a map.
fn edges(object: &MapObject, map: Area) -> Vec<Edge> {
    let Point {
        x: width,
        y: height,
    } = object.figure.size;
    let middle = object.figure.pivot();
    let line = (middle + Point::MIDDLE).cell();
    let ends = |middle: f64, length: f64| {
        (middle - length / 2.0).round() as i32..(middle + length / 2.0).round() as i32
    };
    let on_map = |range: std::ops::Range<i32>, end: i32| range.start.max(0)..range.end.min(end);
    // With the smallest cells a door is square, and only its place tells how it lies.
    let is_off_line = |at: f64| (at - at.round()).abs() > 0.25;
    if width > height || width == height && is_off_line(middle.x) {
        let columns = on_map(ends(middle.x, width), map.right);
        columns
            .map(|x| Edge::of(Cell::new(x, line.y), Side::Up))
            .collect()
    } else {
        let rows = on_map(ends(middle.y, height), map.bottom);
        rows.map(|y| Edge::of(Cell::new(line.x, y), Side::Left))
            .collect()
    }
}

/// The pieces of floor in the row order of their first cells.
fn pieces(level: &Level, cuts: &FxHashSet<Edge>) -> Vec<Vec<Cell>> {
    let mut is_taken = Grid::new(level.size(), false);
    let mut take = |cell: Cell| {
        let is_new = level.layers.paint.get(cell) == Some(Paint::Floor) && !is_taken.get(cell);
        if is_new {
            is_taken.set(cell, true);
        }
        is_new
    };
    let mut pieces = Vec::new();
    for first in level.size().area().cells() {
        if !take(first) {
            continue;
        }
        let mut cells = vec![first];
        let mut done = 0;
        while let Some(&cell) = cells.get(done) {
            done += 1;
            for side in Side::ALL {
                if !cuts.contains(&Edge::of(cell, side)) && take(cell.step(side)) {
                    cells.push(cell.step(side));
                }
            }
        }
        pieces.push(cells);
    }
    pieces
}

fn label(id: &str, room: &MapObject) -> Label {
    let tags: Vec<Text> = match room.facts.get("tags") {
        Some(Prop::List(tags)) => tags
            .iter()
            .filter_map(Prop::as_text)
            .map(Text::from)
            .collect(),
        Some(Prop::Text(tags)) => tags.split(',').map(Text::from).collect(),
        _ => Vec::new(),
    };
    let mut seen = FxHashSet::default();
    let tags = Vec::from_iter(
        tags.into_iter()
            .filter(|tag| !tag.is_empty() && seen.insert(tag.clone())),
    );
    let name = Some(room.name.clone()).filter(|name| !name.is_empty());
    Label::new(
        id.into(),
        name.unwrap_or(id.into()),
        ShapeKind::Painted,
        &tags,
        &room.props,
    )
    .made_of(made(id, &room.facts))
}

fn made(id: &str, facts: &Props) -> Option<Arc<Made>> {
    let given = |name| text(facts, name).filter(|text| !text.is_empty());
    Made::unless_listed(
        id,
        given("source")?.into(),
        given("pattern").map(Text::from),
    )
}

fn door(layout: &Layout, object: &MapObject) -> Option<Door> {
    let facts = &object.facts;
    let edges = edges(object, layout.size().area());
    let edge = *edges.first().filter(|&&edge| layout.is_border(edge))?;
    let mut kinds = DoorKind::all(text(facts, "key").unwrap_or_default().into()).into_iter();
    let kind =
        kinds.find(|kind| Some(kind.name()) == text(facts, "kind") && *kind != DoorKind::Sealed)?;
    let rooms = layout.nodes_at(edge);
    let width = edges
        .iter()
        .take(MAX_WIDTH as usize)
        .take_while(|&&next| layout.nodes_at(next) == rooms);
    let is_from_second = text(facts, "opens_from") == text(facts, "room_b");
    Some(Door {
        width: width.count() as u32,
        frame: facts.get("has_frame") != Some(&Prop::Bool(false)),
        from: kind.has_direction().then_some(is_from_second.into()),
        naming: Naming::new(
            Some(&object.name).filter(|name| !name.is_empty()),
            &object.props,
        ),
        ..Door::new(
            edge,
            rooms,
            kind,
            facts.get("open") == Some(&Prop::Bool(true)),
        )
    })
}

/// Gives a level its rooms and doors. Returns what a reference to each of them is, by the key of its object.
pub fn restore(
    level: &mut Level,
    rooms: &[MapObject],
    doors: &[MapObject],
    partitions: &[MapObject],
) -> FxHashMap<Text, Reference> {
    let mut targets = FxHashMap::default();
    let listed = || {
        rooms
            .iter()
            .filter(|room| text(&room.facts, "shape") != Some(HALL))
    };
    if listed().next().is_none() {
        return targets;
    }
    let map = level.size().area();
    let lines = doors.iter().chain(partitions);
    let mut pieces = pieces(level, &lines.flat_map(|line| edges(line, map)).collect());
    let mut by_bounds = FxHashMap::<Area, usize>::default();
    for (place, cells) in pieces.iter().enumerate() {
        by_bounds
            .entry(Area::around(cells.iter().copied()))
            .or_insert(place);
    }

    let mut labels = Vec::new();
    let mut cells_of_rooms = Vec::new();
    let mut ids = FxHashSet::default();
    for room in listed() {
        if let Some(id) = text(&room.facts, "room_id").filter(|&id| ids.insert(id))
            && let Some(place) = by_bounds.remove(&bounds(room))
        {
            labels.push(label(id, room));
            cells_of_rooms.push(std::mem::take(&mut pieces[place]));
            targets.insert(room.key.clone(), Reference::Room(id.into()));
        }
    }
    let listed_count = labels.len();
    let mut plot = Plot::new(Grid::new(level.size(), 0), Arc::from(labels));
    let frame = plot.flags.frame;
    let halls = pieces.into_iter().filter(|cells| !cells.is_empty());
    for (place, cells) in cells_of_rooms.into_iter().chain(halls).enumerate() {
        if place >= listed_count {
            plot.add_hall(frame.index(cells[0]));
        }
        plot.sizes[place] = cells.len() as u32;
        for cell in cells {
            plot.nodes.set(cell, Node::new(place));
        }
    }
    for cell in map
        .cells()
        .filter(|&cell| level.layers.paint.get(cell) == Some(Paint::Tunnel))
    {
        plot.flags.set(cell, flag::TUNNEL);
    }

    let mut layout = plot.into_layout().0;
    let mut taken = FxHashSet::default();
    let mut hung = Vec::new();
    for object in doors {
        if let Some(door) =
            door(&layout, object).filter(|door| door.edges().all(|edge| taken.insert(edge)))
        {
            targets.insert(object.key.clone(), Reference::DoorAt(middle_of(door.edge)));
            hung.push(door);
        }
    }
    // A name says more than a place, and outlasts a move of the door.
    let mut namesakes = FxHashMap::<&Text, usize>::default();
    for object in doors {
        *namesakes.entry(&object.name).or_default() += 1;
    }
    for object in doors
        .iter()
        .filter(|door| !door.name.is_empty() && namesakes[&door.name] == 1)
    {
        targets
            .entry(object.key.clone())
            .and_modify(|target| *target = Reference::Door(object.name.clone()));
    }
    layout.set_doors(hung);
    restore_rooms(&layout, level, |props, _| props);
    targets
}
