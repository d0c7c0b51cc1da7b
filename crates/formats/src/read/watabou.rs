//! The JSON of Watabou's One Page Dungeon: rectangles of floor, of which doors are single cells.

use serde::Deserialize;

use super::dungeon::Dungeon;
use super::json::{Integer, Json, Part, Parts, Real, items};
use super::reading::Reading;
use super::source::{ImportSource, side_limit};
use hedgerow_core::grid::{Area, Cell, Side, Size};
use hedgerow_core::level::{DoorKind, MAX_FOOTPRINTS, Marker, MarkerKind};
use hedgerow_core::store::Error;
use hedgerow_core::words::count;

/// The file does not say which key fits which lock, so there is only one.
const KEY: &str = "key";

const OPENING: i64 = 0;
const DOOR: i64 = 1;
const ARCHWAY: i64 = 2;
const ENTRANCE: i64 = 3;
/// A locked gate where there are keys to find, and else a double door.
const GATE: i64 = 5;
const SECRET: i64 = 6;
const EXIT: i64 = 8;
const STEPS: i64 = 9;

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct File<'a> {
    title: Option<Part<'a>>,
    rects: Parts<'a>,
    doors: Parts<'a>,
    notes: Parts<'a>,
}

/// Far enough inside `i32` that no sum overflows.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Integer")]
struct Coordinate(i32);

impl TryFrom<Integer> for Coordinate {
    type Error = String;

    fn try_from(Integer(value): Integer) -> Result<Self, String> {
        match value {
            -100_000_000..=100_000_000 => Ok(Self(value as i32)),
            _ => Err(format!("this is {value}, and {}", side_limit())),
        }
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a rect")]
struct Rect {
    x: Coordinate,
    y: Coordinate,
    w: Integer,
    h: Integer,
}

#[derive(Deserialize)]
#[serde(expecting = "a door")]
struct Door {
    x: Coordinate,
    y: Coordinate,
    dir: Option<Point<Coordinate>>,
    #[serde(rename = "type")]
    kind: Option<Integer>,
}

#[derive(Deserialize)]
#[serde(expecting = "a note")]
struct Note<'a> {
    #[serde(borrow)]
    text: Option<Part<'a>>,
    pos: Point<Real>,
}

#[derive(Deserialize)]
#[serde(expecting = "a point")]
struct Point<T> {
    x: T,
    y: T,
}

pub fn read(source: ImportSource) -> Result<Reading, Error> {
    source.takes("a Watabou dungeon", &[])?;
    let json = Json(source.text);
    let file: File = json.parse(json.root())?;
    let (mut dungeon, bounds) = dig(json, items(&file.rects))?;
    let on_map = |cell: Cell| cell.moved(-bounds.left, -bounds.top);
    let mut markers = Vec::new();
    for &part in items(&file.notes) {
        let note: Note = json.parse(part)?;
        let cell = Cell::new(note.pos.x.0.floor() as i32, note.pos.y.0.floor() as i32);
        if bounds.contains(cell) && dungeon.is_open(on_map(cell)) {
            markers.push(note_marker(&note, on_map(cell)));
        }
    }
    let has_key = markers
        .iter()
        .any(|marker| matches!(marker.kind, MarkerKind::Key(_)));
    let mut gates = 0_usize;
    for &part in items(&file.doors) {
        let door: Door = json.parse(part)?;
        let cell = on_map(Cell::new(door.x.0, door.y.0));
        if !dungeon.is_open(cell) {
            return Err(json.error(part, "this door is in none of the rects"));
        }
        gates += usize::from(door.code() == GATE);
        door.hang(&mut dungeon, cell, has_key)?;
    }
    let mut reading = Reading::new(source, dungeon.paint(), "Watabou, wall = all but its rects");
    dungeon.furnish(&mut reading.level)?;
    reading.level.graph.markers.extend(markers);
    if let Some(title) = file.title {
        reading.level.settings.name = title.to_text().into();
    }
    if gates > 0 {
        let gates = count(gates, "door");
        reading.note(if has_key {
            format!("locked {gates} of type {GATE}, as a note tells of a key")
        } else {
            format!("left {gates} of type {GATE} unlocked, as no note tells of a key")
        });
    }
    Ok(reading)
}

/// Also gives the part of the file's plane that the map shows.
fn dig<'a>(json: Json<'a>, rects: &[Part<'a>]) -> Result<(Dungeon, Area), Error> {
    let mut areas = Vec::new();
    let mut cells = 0;
    for &part in rects {
        let Rect { x, y, w, h } = json.parse(part)?;
        let size = Size::checked(w.0, h.0).map_err(|cause| json.error(part, cause))?;
        areas.push(Area::sized(Cell::new(x.0, y.0), size.width, size.height));
        cells += size.cells() as u64;
    }
    let Some(floor) = areas.iter().copied().reduce(Area::union) else {
        return Err(json.error(json.root(), "the dungeon has no rects"));
    };
    let bounds = floor.grown(1);
    let size = Size::checked(bounds.width(), bounds.height()).map_err(Error::new)?;
    if cells > MAX_FOOTPRINTS {
        return Err(Error::new(
            "the rects add up to more than the limit of 2^28 cells",
        ));
    }
    let mut dungeon = Dungeon::new(size);
    for area in areas {
        let origin = area.origin().moved(-bounds.left, -bounds.top);
        dungeon.dig(Area::sized(origin, area.width(), area.height()));
    }
    Ok((dungeon, bounds))
}

impl Door {
    fn code(&self) -> i64 {
        self.kind.map_or(DOOR, |kind| kind.0)
    }

    fn hang(&self, dungeon: &mut Dungeon, cell: Cell, has_key: bool) -> Result<(), Error> {
        let is_by_chamber = cell
            .neighbours()
            .into_iter()
            .any(|next| is_in_chamber(dungeon, next));
        let kind = match self.code() {
            ENTRANCE => {
                dungeon.add_stairs(cell, MarkerKind::Start);
                return Ok(());
            }
            EXIT => {
                dungeon.add_stairs(cell, MarkerKind::Exit);
                return Ok(());
            }
            // Openings and steps also join the stretches of one corridor.
            OPENING | STEPS if !is_by_chamber => return Ok(()),
            OPENING | STEPS | ARCHWAY => DoorKind::Archway,
            GATE if has_key => DoorKind::Locked(KEY.into()),
            SECRET => DoorKind::Secret,
            _ => DoorKind::Door,
        };
        let towards = self.dir.as_ref().map(|dir| Cell::new(dir.x.0, dir.y.0));
        let side = towards.and_then(|towards| Cell::default().side_towards(towards));
        dungeon.hang(cell, side.unwrap_or(Side::Right), kind)
    }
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
fn note_marker(note: &Note, cell: Cell) -> Marker {
    let text = note.text.map(Part::to_text).unwrap_or_default();
    let mut words = text.split(|letter: char| !letter.is_alphabetic());
    let kind = if words.any(|word| word.eq_ignore_ascii_case("key")) {
        MarkerKind::Key(KEY.into())
    } else {
        MarkerKind::Custom("note".into())
    };
    Marker {
        props: [("text".to_owned(), text.into())].into(),
        ..Marker::at(kind, cell)
    }
}
