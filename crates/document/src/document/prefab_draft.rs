//! A prefab as a level, so that it is painted with the same canvas and tools.
//!
//! The *draft* has the prefab in the middle of a larger map. Floor and wall are paint, and what is
//! no part of the prefab is Blank. Sockets and cells left to chance are the level's `signs`. Its
//! one room stands for `Inside`. The prefab is whatever rectangle the drawing covers.

use super::edits::kit;
use super::{Material, Region};
use hedgerow_core::grid::{Area, Cell, Mapping, Size, Turn};
use hedgerow_core::layout::Layout;
use hedgerow_core::level::{
    Kit, Level, MarkerPlace, Paint, Prefab, PrefabCell, PrefabPaint, Room, Shape, ShapeKind, Text,
};

/// The id of a draft's room. The editor makes no id with a space in it.
const INSIDE: &str = "this prefab";
/// The cells left free on each side, to paint on.
const MARGIN: i32 = 5;
/// Starts a comment with a sign of a prefab: its column, row and letter.
const SIGN: &str = "// sign ";

pub fn is_draft(level: &Level) -> bool {
    level.graph.rooms.len() == 1 && *level.graph.rooms[0].id == *INSIDE
}

/// The place of a draft's markers that go anywhere in the prefab.
pub fn inside() -> MarkerPlace {
    MarkerPlace::In(INSIDE.into())
}

/// A walled room to begin from.
pub fn starter(id: Text) -> Prefab {
    let size = Size::new(11, 9);
    let cell = |cell| {
        if size.area().grown(-1).contains(cell) {
            PrefabCell::Floor
        } else {
            PrefabCell::Wall
        }
    };
    Prefab::new(
        id,
        PrefabPaint::from_fn(size, cell).expect("it is within the limits"),
    )
}

/// The draft of a prefab of `owner`'s kit.
pub fn draft_of(prefab: &Prefab, owner: &Level) -> Level {
    let drawing = prefab.paint.size();
    let mut level = Level::blank(drawing.area().grown(MARGIN).size());
    level.settings.name = prefab.id.clone();
    level.settings.looks.theme = owner.settings.looks.theme.clone();
    level.use_kit_of(owner);
    level
        .graph
        .rooms
        .push(Room::new(INSIDE.into(), None, ShapeKind::Cave.new_shape()));
    let mapping = Mapping {
        from: drawing.area(),
        to: Cell::new(MARGIN, MARGIN),
        turn: Turn::default(),
    };
    for cell in drawing.area().cells() {
        let at = mapping.cell(cell);
        match prefab.paint.get(cell) {
            PrefabCell::Nothing => {}
            PrefabCell::Floor => level.layers.paint.set(at, Paint::Floor),
            PrefabCell::Wall => level.layers.paint.set(at, Paint::Wall),
            sign => Material::Sign(sign).put(&mut level, &Area::of(at).into()),
        }
    }
    let size = level.size();
    mapping.ground(
        &prefab.ground,
        &drawing.area().into(),
        &mut level.layers.ground,
        size,
    );
    level.graph.markers = prefab.markers.clone();
    level.graph.markers.edit_all(|marker| {
        marker.place = match marker.place.cell() {
            Some(cell) => mapping.cell(cell).into(),
            None => inside(),
        };
    });
    level
}

pub fn sign_at(draft: &Level, cell: Cell) -> Option<PrefabCell> {
    PrefabCell::from_letter(draft.layers.signs.get(cell)?.chars().next()?)
}

/// A level file has no field for signs, so they follow its text as comments.
pub fn signs_as_comments(level: &Level) -> String {
    let comment = |(cell, letter): (Cell, &Text)| format!("{SIGN}{} {} {letter}\n", cell.x, cell.y);
    level.layers.signs.cells().map(comment).collect()
}

/// Gives a level the signs that the comments in its text tell of.
pub fn read_signs(level: &mut Level, text: &str) {
    for (cell, letter) in text.lines().filter_map(sign_of_comment) {
        if level.size().contains(cell) {
            level.layers.signs.set(cell, Some(&letter.into()));
        }
    }
}

fn sign_of_comment(line: &str) -> Option<(Cell, &str)> {
    let mut words = line.strip_prefix(SIGN)?.split(' ');
    let cell = Cell::new(words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    Some((cell, words.next()?))
}

/// The rectangle that a draft's prefab has.
pub fn bounds(draft: &Level) -> Area {
    let painted = draft.size().area().cells();
    let painted = painted.filter(|&cell| draft.layers.paint.get(cell) != Some(Paint::Blank));
    let ground = draft.layers.ground.cells().map(|(cell, _)| cell);
    let markers = draft
        .graph
        .markers
        .iter()
        .filter_map(|marker| marker.place.cell());
    Area::around(painted.chain(ground).chain(markers))
}

/// `prefab` with a draft's paint, ground and markers.
pub fn redrawn(prefab: &Prefab, draft: &Level) -> Result<Prefab, String> {
    let area = bounds(draft);
    let mapping = Mapping::to_corner(area);
    let cell = |cell| {
        let at = mapping.inverse().cell(cell);
        sign_at(draft, at).unwrap_or(match draft.layers.paint.get(at) {
            Some(Paint::Floor | Paint::Tunnel) => PrefabCell::Floor,
            Some(Paint::Wall) => PrefabCell::Wall,
            Some(Paint::Blank) | None => PrefabCell::Nothing,
        })
    };
    if !area
        .size()
        .area()
        .cells()
        .map(cell)
        .any(PrefabCell::may_be_floor)
    {
        return Err("a prefab needs some floor".to_owned());
    }
    let mut redrawn = Prefab {
        paint: PrefabPaint::from_fn(area.size(), cell)?,
        ground: Default::default(),
        markers: draft.graph.markers.clone(),
        ..prefab.clone()
    };
    mapping.ground(
        &draft.layers.ground,
        &area.into(),
        &mut redrawn.ground,
        area.size(),
    );
    redrawn.markers.edit_all(|marker| {
        marker.place = match marker.place.cell() {
            Some(cell) => mapping.cell(cell).into(),
            None => MarkerPlace::Inside,
        };
    });
    Ok(redrawn)
}

/// A draft as it is generated for the canvas: its room has all of its floor.
pub fn shown(draft: &Level) -> Level {
    let cells = draft.size().area().cells();
    let mut floor: Vec<Cell> = cells
        .filter(|&cell| draft.layers.paint.get(cell) == Some(Paint::Floor))
        .collect();
    if floor.is_empty() {
        floor.push(Cell::default());
    }
    let mut level = draft.clone();
    let room = level.graph.rooms.edit(0);
    *room = Room::painted(INSIDE.into(), &floor);
    room.name = Some(draft.settings.name.clone());
    level
}

/// A level that is one prefab of a kit in one turn and nothing else, for pictures of it.
pub fn exhibit(prefab: &Prefab, kit: &Kit, turn: u8) -> Level {
    let size = Turn::numbered(turn).size(prefab.paint.size());
    let mut level = Level::blank(size.area().grown(1).size());
    level.definitions.prefabs.push(Prefab {
        weight: 1,
        ..prefab.clone()
    });
    let mut room = Room::new(
        prefab.id.clone(),
        Some(Cell::new(1, 1)),
        Shape::prefab(prefab.id.clone()),
    );
    room.turn = Some(turn);
    level.graph.rooms.push(room);
    kit::bring_missing(&mut level, kit, kit::needs_of_prefab(prefab));
    level
}

/// The cells of a draft that are no part of its prefab, since its floor is kept in one piece.
pub fn stray_floor(draft: &Level, layout: &Layout) -> Region {
    let cells = draft.size().area().cells();
    cells
        .filter(|&cell| layout.room_at(cell).is_some_and(|room| room.is_hall()))
        .collect()
}
