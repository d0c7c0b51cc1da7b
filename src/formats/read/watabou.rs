//! The JSON of Watabou's One Page Dungeon: rectangles of floor, of which doors are single cells.

use rustc_hash::FxHashSet;

use super::dungeon::Dungeon;
use super::json::{Json, Object};
use super::legend::number;
use super::source::{Reading, Source, side_limit};
use crate::formats::Refusal;
use crate::grid::{Area, Cell, Side, Size};
use crate::level::{DoorKind, MAX_FOOTPRINTS, Marker, MarkerKind};
use crate::store::Error;

/// The file does not say which key fits which lock, so there is only one.
const KEY: &str = "key";

pub fn read(source: Source, json: Json) -> Result<Reading, Refusal> {
    source.takes("a Watabou dungeon", &[])?;
    let root = json.object()?;
    let mut rects = root
        .objects("rects")?
        .map(|rect| area(&rect?))
        .collect::<Result<Vec<_>, _>>()?;
    let bounds = rects
        .iter()
        .copied()
        .reduce(Area::union)
        .ok_or_else(|| json.error("the dungeon has no rects"))?
        .grown(1);
    let size = Size::checked(bounds.width(), bounds.height()).map_err(Error::new)?;
    if rects
        .iter()
        .map(|rect| rect.size().cells() as u64)
        .sum::<u64>()
        > MAX_FOOTPRINTS
    {
        return Err(Error::new("the rects add up to more than the limit of 2^28 cells").into());
    }
    let on_map = |cell: Cell| cell.moved(-bounds.left, -bounds.top);
    let mut dungeon = Dungeon::new(size);
    for rect in &mut rects {
        *rect = Area::sized(on_map(rect.origin()), rect.width(), rect.height());
        dungeon.dig(*rect);
    }
    let mut markers = hang_doors(&root, &mut dungeon, on_map)?;
    for note in root.objects("notes")? {
        markers.extend(note_marker(&note?, on_map)?.filter(|marker| {
            marker
                .place
                .cell()
                .is_some_and(|cell| dungeon.is_open(cell))
        }));
    }
    let mut reading = source.reading(dungeon.paint(), "Watabou, wall = all but its rects");
    dungeon.furnish(&mut reading.level)?;
    reading.level.markers.extend(markers);
    if let Some(title) = root.get("title") {
        reading.level.name = title.string()?.into();
    }
    Ok(reading)
}

/// Far enough inside `i32` that no sum overflows.
fn coordinate(object: &Object, key: &str) -> Result<i32, Error> {
    match object.integer(key)? {
        value @ -100_000_000..=100_000_000 => Ok(value as i32),
        value => Err(object
            .json
            .error(format!("{key} is {value}, and {}", side_limit()))),
    }
}

fn point(object: &Object) -> Result<Cell, Error> {
    Ok(Cell::new(
        coordinate(object, "x")?,
        coordinate(object, "y")?,
    ))
}

fn area(rect: &Object) -> Result<Area, Error> {
    let size = Size::checked(rect.integer("w")?, rect.integer("h")?)
        .map_err(|cause| rect.json.error(cause))?;
    Ok(Area::sized(point(rect)?, size.width, size.height))
}

/// Returns the markers of the stairs.
fn hang_doors(
    root: &Object,
    dungeon: &mut Dungeon,
    on_map: impl Fn(Cell) -> Cell,
) -> Result<Vec<Marker>, Error> {
    let (mut stairs, mut seen) = (Vec::new(), FxHashSet::default());
    for door in root.objects("doors")? {
        let door = door?;
        let cell = on_map(point(&door)?);
        if !dungeon.is_open(cell) {
            return Err(door.json.error("this door is in none of the rects"));
        }
        let towards = door
            .get("dir")
            .map(|dir| point(&dir.object()?))
            .transpose()?;
        let side = towards
            .and_then(|towards| Cell::default().side_towards(towards))
            .unwrap_or(Side::Right);
        let kind = match door.get("type").map_or(Ok(1), Json::integer)? {
            code @ (3 | 8) => {
                let kind = if code == 3 {
                    MarkerKind::Start
                } else {
                    MarkerKind::Exit
                };
                stairs.extend(seen.insert(code).then(|| Marker::at(kind, cell)));
                continue;
            }
            // Openings and steps also join the stretches of one corridor.
            0 | 9
                if !cell
                    .neighbours()
                    .into_iter()
                    .any(|next| is_in_chamber(dungeon, next)) =>
            {
                continue;
            }
            0 | 2 | 9 => DoorKind::Archway,
            5 => DoorKind::Locked(KEY.into()),
            6 => DoorKind::Secret,
            _ => DoorKind::Door,
        };
        dungeon.hang(cell, side, kind)?;
    }
    Ok(stairs)
}

/// Whether a cell is in floor that is more than one cell wide.
fn is_in_chamber(dungeon: &Dungeon, cell: Cell) -> bool {
    let is_open = |(dx, dy)| {
        Area::spanning(cell, cell.moved(dx, dy))
            .cells()
            .all(|cell| dungeon.is_open(cell))
    };
    [(-1, -1), (-1, 1), (1, -1), (1, 1)]
        .into_iter()
        .any(is_open)
}

/// A note is the only place where the file says that a key lies.
fn note_marker(note: &Object, on_map: impl Fn(Cell) -> Cell) -> Result<Option<Marker>, Error> {
    let (place, text) = (note.need("pos")?.object()?, note.string("text")?);
    let along = |key| {
        place
            .get(key)
            .and_then(|value| number(value.text))
            .map(|value| value.floor() as i32)
    };
    let has_key = text
        .split(|letter: char| !letter.is_alphabetic())
        .any(|word| word.eq_ignore_ascii_case("key"));
    let kind = if has_key {
        MarkerKind::Key(KEY.into())
    } else {
        MarkerKind::Custom("note".into())
    };
    let props = [("text".to_owned(), text)].into();
    Ok(along("x").zip(along("y")).map(|cell| Marker {
        props,
        ..Marker::at(kind, on_map(cell.into()))
    }))
}
