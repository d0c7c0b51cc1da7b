//! Random levels and their parts.

use hedgerow_core::chance::{Chance, Key, Purpose, Stream};
use hedgerow_core::grid::{Area, Cell, Edge, Side, Size};
use hedgerow_core::level::shape::{Cave, Diamond, Painted, Rect, Round};
use hedgerow_core::level::{
    Amount, Connect, DoorKind, DoorOdds, DoorOverride, DoorPlace, Level, Marker, MarkerKind,
    MarkerPlace, Paint, Room, Shape, Stencil, Within,
};

/// Text that breaks formats which do not escape it.
pub const AWKWARD_TEXT: [&str; 6] = [
    "a<b>&c;",
    "\"quoted\" 'too'",
    "two\nlines\r\tand \\",
    "生け垣 ёж 🦔",
    "=1+1,2",
    " /* ) ] ",
];

pub fn stream(seed: u32) -> Stream {
    Key::new(Purpose::Other, seed).stream()
}

pub fn random_cell(draw: &mut Stream, size: Size) -> Cell {
    Cell::new(
        draw.below(size.width as usize) as i32,
        draw.below(size.height as usize) as i32,
    )
}

pub fn random_door_kind(draw: &mut Stream) -> DoorKind {
    let key = *draw.pick(&["brass", AWKWARD_TEXT[0]]);
    let mut kinds = Vec::from(DoorKind::all(key.into()));
    kinds.retain(|kind| !kind.has_direction() && *kind != DoorKind::SmallLock);
    draw.pick(&kinds).clone()
}

pub fn random_room(draw: &mut Stream, size: Size, id: &str) -> Room {
    let mut amount = |most: u32| {
        let min = draw.between(1, most);
        Amount {
            min,
            max: min + draw.between(0, 1) * draw.between(0, most),
        }
    };
    let cells = amount(30);
    let radius = amount(3);
    let width = amount(5);
    let height = amount(4);
    let blot: Vec<Cell> = (0..10)
        .map(|_| random_cell(draw, Size::new(4, 4)))
        .collect();
    let rows = Stencil::of(&blot).1;
    let shapes = [
        Shape::Cave(Cave { cells }),
        Shape::Diamond(Diamond { cells }),
        Shape::Round(Round { radius }),
        Shape::Rect(Rect { width, height }),
        Shape::Painted(Painted { rows }),
    ];
    let shape = draw.below(shapes.len() + 2).saturating_sub(2);
    let floats = shape < 4 && draw.below(4) == 0;
    let mut room = Room::new(
        id.into(),
        (!floats).then(|| random_cell(draw, size)),
        shapes[shape].clone(),
    );
    let corner = random_cell(draw, size);
    room.within =
        (floats && draw.below(2) == 0).then_some(Within(corner.x - 3, corner.y - 3, 8, 8));
    room.name = (draw.below(3) == 0).then(|| (*draw.pick(&AWKWARD_TEXT)).into());
    room.seed = (draw.below(6) == 0).then(|| draw.between(0, u32::MAX));
    room.margin = if draw.below(6) == 0 {
        draw.between(1, 2)
    } else {
        0
    };
    room.gate =
        Some(random_door_kind(draw)).filter(|kind| *kind != DoorKind::Sealed && draw.below(5) == 0);
    room
}

/// A small, crowded level that may use every feature.
pub fn random_level(seed: u32) -> Level {
    let draw = &mut stream(seed);
    let size = Size::new(draw.between(1, 26) as i32, draw.between(1, 20) as i32);
    let mut level = Level::blank(size);
    for _ in 0..draw.below(size.cells() / 12 + 2) {
        let long = draw.between(1, 7) as i32;
        let short = draw.between(1, 6).saturating_sub(4).max(1) as i32;
        let (width, height) = *draw.pick(&[(long, short), (short, long)]);
        level.layers.paint.fill(
            Area::sized(random_cell(draw, size), width, height),
            *draw.pick(&Paint::ALL),
        );
    }
    level.settings.name = (*draw.pick(&AWKWARD_TEXT)).into();
    (level.settings.seed, level.settings.looks.decor.seed) =
        (draw.between(0, u32::MAX), draw.between(0, 9));
    level.settings.looks.decor.offset = (draw.below(5) as i32 - 2, draw.below(5) as i32 - 2);
    level.settings.looks.decor.flowers = Chance(draw.between(0, 600) as u16);
    level.settings.connect = *draw.pick(&[
        Connect::Off,
        Connect::Corridors,
        Connect::Tunnels,
        Connect::Mixed(Chance(400)),
    ]);
    level.settings.extra_links = draw.between(0, 3);
    level.settings.door_odds = DoorOdds {
        archway: draw.between(0, 2),
        door: 2,
        secret: draw.between(0, 1),
    };
    level.graph.rooms = (0..draw.below(size.cells() / 25 + 3))
        .map(|room| random_room(draw, size, &format!("r{room}")))
        .collect();
    for _ in 0..draw.below(12) {
        add_override(draw, &mut level);
    }
    let kinds = MarkerKind::all("brass".into(), AWKWARD_TEXT[3].into());
    for kind in kinds
        .into_iter()
        .filter(|kind| *kind != MarkerKind::SmallKey)
        .chain([MarkerKind::Key(AWKWARD_TEXT[0].into())])
    {
        add_marker(draw, &mut level, kind);
    }
    level.validate().unwrap();
    level
}

fn random_id(draw: &mut Stream, level: &Level) -> Option<hedgerow_core::level::Text> {
    Some(
        level
            .graph
            .rooms
            .get(draw.below(level.graph.rooms.len() + 1))?
            .id
            .clone(),
    )
}

fn add_override(draw: &mut Stream, level: &mut Level) {
    let edge = Edge::of(random_cell(draw, level.size()), *draw.pick(&Side::ALL));
    let place = match (random_id(draw, level), random_id(draw, level)) {
        (Some(a), Some(b)) if draw.below(2) == 0 => DoorPlace::Between(a, b),
        _ => DoorPlace::pin(edge),
    };
    let mut more = level.clone();
    let kind = random_door_kind(draw);
    more.graph.doors.push(DoorOverride {
        open: draw.below(4) == 0,
        ..DoorOverride::new(place, kind)
    });
    if more.validate().is_ok() {
        *level = more;
    }
}

fn add_marker(draw: &mut Stream, level: &mut Level, kind: MarkerKind) {
    let place = random_id(draw, level)
        .map_or_else(|| random_cell(draw, level.size()).into(), MarkerPlace::In);
    let count = if kind.is_single() || place.cell().is_some() {
        1
    } else {
        draw.between(1, 3)
    };
    let props = (0..draw.below(3))
        .map(|_| {
            (
                draw.pick(&AWKWARD_TEXT).to_string(),
                (*draw.pick(&AWKWARD_TEXT)).into(),
            )
        })
        .collect();
    level
        .graph
        .markers
        .extend((draw.below(8) > 0).then_some(Marker {
            count: count.into(),
            props,
            ..Marker::new(kind, place)
        }));
}
