//! Edges and corners.

use std::collections::BTreeSet;

use super::artist::*;
use crate::learn::{Example, ExampleCell, Lesson, Unlearnable, propose_walls};
use crate::rules::{Neighbourhood, Program, Surroundings, ValueIndex};
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::level::{Flips, Tile};
use hedgerow_testing::{Floor, faced_tile, stream};

const NONE: [&str; 0] = [];

fn with_face(face: i32) -> impl Fn(&Floor, Cell) -> Option<Tile> {
    move |floor, cell| faced_tile(floor, cell, face).map(tile)
}

/// One edge tile and two corners, each turned four ways.
fn turned_art(floor: &Floor, cell: Cell) -> Option<Tile> {
    if !floor.is_wall(cell) {
        return Some(tile("floor"));
    }
    let turn = Flips::new(true, false, true);
    let turns =
        || std::iter::successors(Some(Flips::NONE), move |own| Some(own.then(turn))).take(4);
    let shapes: [(&str, &[(i32, i32)]); 3] = [
        ("rim up left", &[(0, -1), (-1, 0)]),
        ("rim up", &[(0, -1)]),
        ("nook up left", &[(-1, -1)]),
    ];
    for (name, open) in shapes {
        let is_open = |flips: Flips, step: (i32, i32)| {
            let step = flips.step(step.into());
            !floor.is_wall(cell.moved(step.x, step.y))
        };
        let fitting: Vec<Flips> = turns()
            .filter(|&flips| open.iter().all(|&step| is_open(flips, step)))
            .collect();
        match fitting[..] {
            [] => {}
            [flips] => return Some(tile(name).flipped(flips)),
            _ => return None,
        }
    }
    Some(tile("rock"))
}

fn room() -> Floor {
    let mut rows = vec!["####..####"; 2];
    rows.extend(["#........#"; 2]);
    rows.extend([".........."; 2]);
    rows.extend(["#........#"; 2]);
    rows.push("####..####");
    rows.splice(2..2, ["#........#"; 2]);
    Floor::of_rows(&rows)
}

#[test]
fn square_halls_teach_caves_steps_and_narrow_corridors() {
    let learnt = learnt(&[faced(&halls(), &[])]);
    assert_eq!(mistakes(&learnt.book, (2, 3), with_face(1)), NONE);
    assert!(learnt.book.rules().count() <= 30, "{}", learnt.book);
    assert_eq!(learnt.book.wall_thickness, (2, 3));
    assert_eq!(learnt.fill, Some((ROCK[0], ROCK[1], ROCK[2])));
    assert!(learnt.book.shown.contains(&Neighbourhood::SOLID));
    let groups = learnt.book.layers[0]
        .groups
        .iter()
        .map(|group| &*group.name);
    let wanted = [
        "Edges of walls",
        "Solid wall",
        "Edges of floor",
        "Open floor",
    ];
    assert_eq!(groups.collect::<Vec<_>>(), wanted);
}

#[test]
fn faces_of_every_height_are_learnt_from_any_floor() {
    for (face, seed) in (0..=3).flat_map(|face| (0..2).map(move |seed| (face, seed))) {
        let (thickness, artist) = ((2, 2 + face), with_face(face));
        let floor = Floor::random(seed, Size::new(56, 44), thickness);
        let book = learnt(&[example(&floor, |cell| artist(&floor, cell))]).book;
        assert_eq!(
            mistakes(&book, thickness, artist),
            NONE,
            "face {face}, seed {seed}"
        );
        // A floor may happen to have no wall as thin as it could have.
        let has_thinnest = floor.walls != Floor::random(seed, floor.size, (2, 3 + face)).walls;
        assert!(
            !has_thinnest || book.wall_thickness == (2, 2 + face as u32),
            "{book}"
        );
    }
}

#[test]
fn corners_that_were_never_shown_are_turned_from_those_that_were() {
    let mut rows = vec!["############"; 3];
    rows.extend(["###......###"; 3]);
    rows.extend(["###...######"; 3]);
    rows.extend(["############"; 3]);
    let floor = Floor::of_rows(&rows);
    let book = learnt(&[example(&floor, |cell| turned_art(&floor, cell))]).book;
    // A corner is its own mirror image, so it is enough that it points the right way.
    let corner = |own: &Tile| own.flips.step(Cell::new(-1, -1));
    for floor in other_floors((2, 2)) {
        for (cell, got) in draw(&book, &floor) {
            if let Some(wanted) = turned_art(&floor, cell) {
                let is_alike = got == wanted
                    || name_of(&got).ends_with("left") && corner(&got) == corner(&wanted);
                assert!(
                    got.id == wanted.id && is_alike,
                    "{got:?} for {wanted:?}\n{book}"
                );
            }
        }
    }
}

#[test]
fn a_corner_that_only_one_side_shows_is_mirrored_but_a_shadow_is_not() {
    let mut rows = vec!["##############"; 4];
    rows.extend(["###........###"; 4]);
    rows.extend(["###....#######"; 3]);
    rows.extend(["##############"; 3]);
    let book = learnt(&[faced(&Floor::of_rows(&rows), &[])]).book;
    let drawn = draw(&book, &halls());
    let mirrored = tile("rim up left").flipped(Flips::new(true, false, false));
    assert_eq!(drawn[&Cell::new(11, 9)], mirrored, "{book}");
    let floor = drawn.iter().filter(|(cell, _)| !halls().is_wall(**cell));
    assert!(floor.into_iter().all(|(_, own)| own.flips == Flips::NONE));
}

#[test]
fn rules_that_stopped_at_the_edge_of_the_example_go_on_there() {
    let mut floor = Floor::random(3, Size::new(48, 40), (2, 3));
    let cut = Area::sized(Cell::new(9, 9), 32, 24);
    floor.walls = cut.cells().map(|cell| floor.is_wall(cell)).collect();
    floor.size = cut.size();
    let inner = floor.size.area().grown(-1);
    let stopping = |cell| with_face(1)(&floor, cell).filter(|_| inner.contains(cell));
    let book = learnt(&[example(&floor, stopping), faced(&halls(), &[])]).book;
    assert_eq!(mistakes(&book, (2, 3), with_face(1)), NONE);
}

#[test]
fn rooms_alone_leave_solid_rock_as_a_gap_but_draw_it_plain() {
    let learnt = learnt(&[faced(&room(), &[]), faced(&room(), &[])]);
    assert!(!learnt.book.shown.contains(&Neighbourhood::SOLID));
    assert_eq!(
        mistakes(&learnt.book, (2, 3), with_face(1)),
        NONE,
        "{}",
        learnt.book
    );
    assert_eq!(learnt.book.wall_thickness, (2, 3));
}

#[test]
fn what_lies_outside_a_room_counts_as_wall_and_teaches_nothing() {
    let floor = halls();
    let mut map = faced(&floor, &[]);
    for (cell, stack) in &mut map.layers[0].stacks {
        if stack[0].0 == tile("rock") {
            stack[0].0 = tile("water");
            map.cells[floor.size.area().position(*cell)] = ExampleCell::Outside;
        }
    }
    let book = learnt(&[map]).book;
    assert_eq!(mistakes(&book, (2, 3), with_face(1)), NONE);
    assert!(!book.shown.contains(&Neighbourhood::SOLID));
}

#[test]
fn walls_of_one_tile_stay_so_in_solid_rock_and_may_be_thin() {
    let floor = room();
    let plain =
        |floor: &Floor, cell| Some(tile(if floor.is_wall(cell) { "face" } else { "floor" }));
    let book = learnt(&[example(&floor, |cell| plain(&floor, cell))]).book;
    assert_eq!(mistakes(&book, (1, 1), plain), NONE);
    assert_eq!((book.rules().count(), book.wall_thickness), (2, (1, 1)));
}

#[test]
fn bricks_and_checkers_keep_their_rhythm() {
    let artist = |floor: &Floor, cell: Cell| match faced_tile(floor, cell, 1)? {
        "floor" if (cell.x + cell.y) % 2 == 0 => Some(tile("floor moss")),
        "face" if cell.x % 3 == 1 => Some(tile("face cracked")),
        name => Some(tile(name)),
    };
    let floor = Floor::random(1, Size::new(56, 44), (2, 3));
    let book = learnt(&[example(&floor, |cell| artist(&floor, cell))]).book;
    assert_eq!(mistakes(&book, (2, 3), artist), NONE);
}

#[test]
fn a_ground_is_drawn_with_its_edges() {
    let floor = halls();
    let artist =
        |pond: Area, cell: Cell| match (pond.contains(cell), pond.contains(cell.moved(0, -1))) {
            (true, true) => Some(tile("water")),
            (true, false) => Some(tile("water edge")),
            (false, _) => with_face(1)(&floor, cell),
        };
    let pond = Area::sized(Cell::new(23, 6), 4, 4);
    let mut map = example(&floor, |cell| artist(pond, cell));
    for cell in pond.cells() {
        map.cells[floor.size.area().position(cell)] = ExampleCell::Ground("water".into());
    }
    let book = learnt(&[map]).book;
    assert_eq!(&*book.grounds[0].name, "water");

    let pond = Area::sized(Cell::new(3, 4), 9, 3);
    let water = Program::new(book.clone().into()).ground("water").unwrap();
    let value = |cell| match (pond.contains(cell), floor.is_wall(cell)) {
        (true, _) => water,
        (false, true) => ValueIndex::WALL,
        (false, false) => ValueIndex::FLOOR,
    };
    let drawn = draw_on(
        &book,
        &Surroundings::of(floor.size, floor.size.area(), value),
    );
    for cell in floor.size.area().cells() {
        assert_eq!(
            drawn.get(&cell).cloned(),
            artist(pond, cell),
            "{cell}\n{book}"
        );
    }
}

#[test]
fn a_map_that_teaches_nothing_says_why() {
    let why = |example: Example| learn_with(&[example], tileset(), &[]).unwrap_err();
    let floor = halls();
    assert_eq!(why(example(&floor, |_| None)), Unlearnable::NoTiles);
    assert_eq!(
        why(example(&floor, |_| Some(tile("floor")))),
        Unlearnable::Unrelated
    );
    let mut draw = stream(1);
    let ids: Vec<usize> = floor.walls.iter().map(|_| draw.below(12)).collect();
    let strewn = |cell| {
        Some(Tile::new(
            "art".into(),
            ids[floor.size.area().position(cell)] as u32,
        ))
    };
    assert_eq!(why(example(&floor, strewn)), Unlearnable::Unrelated);
    assert_eq!(
        why(faced(&Floor::of_rows(&["..", ".."]), &[])),
        Unlearnable::NoWall
    );
    assert_eq!(
        why(faced(&Floor::of_rows(&["##", "##"]), &[])),
        Unlearnable::NoFloor
    );
    let huge = Example {
        size: Size::new(600, 600),
        ..faced(&floor, &[])
    };
    assert_eq!(why(huge), Unlearnable::TooManyCells(360_000));
}

#[test]
fn the_walls_that_are_proposed_are_those_that_were_drawn() {
    let floor = halls();
    let stairs = [
        ((5, 7), "stairs left"),
        ((6, 7), "stairs"),
        ((7, 7), "stairs right"),
    ];
    let mut map = faced(&floor, &stairs);
    let on_walls = map.layers[0]
        .stacks
        .iter()
        .filter(|(cell, _)| floor.is_wall(*cell));
    let walls: BTreeSet<_> = on_walls
        .map(|(_, own)| (own[0].0.set.clone(), own[0].0.id))
        .collect();
    map.cells.fill(ExampleCell::Floor);
    let proposal = propose_walls(&Lesson {
        examples: &[map],
        cell_px: PX,
        tilesets: &[tileset()],
        grounds: &[],
        without: &BTreeSet::new(),
    });
    assert_eq!(proposal.unwrap().walls, walls);
}
