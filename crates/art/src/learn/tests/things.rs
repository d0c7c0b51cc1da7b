//! Variants, things of several tiles, furniture and doors.

use std::collections::BTreeSet;

use super::artist::*;
use crate::learn::ExampleCell;
use crate::rules::{DoorCell, DoorPart, DoorSort, Rulebook, Surroundings, ValueIndex};
use hedgerow_core::grid::{Cell, Side, Size};
use hedgerow_core::level::Flips;
use hedgerow_testing::{Floor, faced_tile};

type Others = Vec<((i32, i32), &'static str)>;

fn column(x: i32, top: i32, names: &[&'static str]) -> Others {
    (top..)
        .zip(names)
        .map(|(y, &name)| ((x, y), name))
        .collect()
}

fn pillars() -> Others {
    let each = [5, 9, 25].map(|x| column(x, 2, &["pillar top", "pillar", "pillar foot"]));
    each.concat()
}

fn used(book: &Rulebook) -> BTreeSet<&'static str> {
    book.rules()
        .flat_map(|(_, rule)| rule.tiles())
        .map(name_of)
        .collect()
}

fn is_plain(book: &Rulebook) -> bool {
    mistakes(book, (2, 3), |floor, cell| {
        faced_tile(floor, cell, 1).map(tile)
    })
    .is_empty()
}

#[test]
fn a_tile_that_stands_alone_twice_is_a_variant_by_its_share_however_it_is_turned() {
    let mut map = faced(
        &halls(),
        &[
            ((14, 6), "floor pebble"),
            ((25, 8), "floor pebble"),
            ((6, 14), "floor moss"),
        ],
    );
    let turned = map.layers[0]
        .stacks
        .iter_mut()
        .find(|own| own.0 == Cell::new(25, 8));
    turned.unwrap().1[0].0.flips = Flips::new(true, true, false);
    let book = learnt(&[map]).book;
    let (_, open_floor) = book.rules().last().unwrap();
    let variants = open_floor.variants.iter();
    let variants: Vec<_> = variants
        .map(|own| (name_of(&own.tiles[0].0), own.weight))
        .collect();
    let is_open = |&cell: &Cell| faced_tile(&halls(), cell, 1) == Some("floor");
    let plain = halls().size.area().cells().filter(is_open).count() as u32 - 3;
    assert_eq!(
        variants,
        [("floor", plain), ("floor pebble", 1), ("floor pebble", 1)]
    );
}

#[test]
fn pillars_and_fountains_are_drawn_whole_and_never_on_each_other() {
    let fountains = [
        column(12, 3, &["spout", "basin"]),
        column(14, 3, &["dry spout", "dry basin"]),
    ];
    let book = learnt(&[faced(&halls(), &[pillars(), fountains.concat()].concat())]).book;
    let wholes: [&[(&str, &str)]; 3] = [
        &[
            ("pillar top", "rim down"),
            ("pillar", "face"),
            ("pillar foot", "shadow up"),
        ],
        &[("spout", "face"), ("basin", "shadow up")],
        &[("dry spout", "face"), ("dry basin", "shadow up")],
    ];
    let mut seen = BTreeSet::new();
    for floor in other_floors((2, 3)) {
        let drawn = draw(&book, &floor);
        for (&cell, own) in &drawn {
            let part =
                |whole: &[(&str, &str)]| whole.iter().position(|(name, _)| *name == name_of(own));
            let Some((whole, place)) = wholes.iter().find_map(|whole| Some((whole, part(whole)?)))
            else {
                assert!(faced_tile(&floor, cell, 1).is_none_or(|name| name == name_of(own)));
                continue;
            };
            for (down, &(name, instead_of)) in (-(place as i32)..).zip(*whole) {
                let at = cell.moved(0, down);
                assert_eq!(
                    (name_of(&drawn[&at]), faced_tile(&floor, at, 1)),
                    (name, Some(instead_of))
                );
            }
            seen.insert(whole[0].0);
        }
    }
    assert_eq!(seen.len(), wholes.len());
}

#[test]
fn one_flight_of_stairs_is_left_out_wherever_it_lies() {
    for (left, right, y) in [
        (24, 26, 11),
        (24, 26, 14),
        (3, 7, 10),
        (12, 16, 12),
        (22, 28, 10),
        (18, 20, 8),
    ] {
        let mut stairs: Others = vec![((left, y), "stairs left"), ((right, y), "stairs right")];
        stairs.extend((left + 1..right).map(|x| ((x, y), "stairs")));
        let book = learnt(&[faced(&halls(), &stairs)]).book;
        assert!(is_plain(&book), "stairs at {left}, {y}\n{book}");
    }
}

#[test]
fn stairs_in_the_only_dead_end_are_not_a_rule_for_dead_ends() {
    let mut floor = halls();
    floor.walls[floor.size.area().position(Cell::new(6, 16))] = false;
    let book = learnt(&[faced(&floor, &[((6, 16), "stairs")])]).book;
    assert!(!used(&book).contains("stairs"), "{book}");
}

#[test]
fn a_tile_that_must_not_be_used_takes_its_thing_with_it() {
    let book = learn_with(&[faced(&halls(), &pillars())], tileset(), &["pillar foot"])
        .unwrap()
        .book;
    assert!(is_plain(&book), "{book}");
    let book = learn_with(&[faced(&halls(), &[])], tileset(), &["shadow tip", "rock"])
        .unwrap()
        .book;
    assert!(used(&book).is_disjoint(&["shadow tip", "rock"].into()));
}

#[test]
fn furniture_is_left_out_and_named_but_what_hangs_on_walls_is_kept() {
    let mut map = faced(&halls(), &[]);
    let placed = |name, cells: &[(i32, i32)]| {
        Vec::from_iter(cells.iter().map(|&at| (at.into(), tile(name))))
    };
    let furniture = [
        placed("chest", &[(3, 4), (13, 13), (27, 16)]),
        placed("table", &[(6, 7), (25, 6)]),
    ];
    map.layers.push(layer("Furniture", furniture.concat()));
    map.layers.push(layer(
        "Trim",
        placed(
            "spout",
            &[(4, 3), (8, 3), (13, 3), (15, 3), (23, 3), (26, 3), (19, 6)],
        ),
    ));
    let learnt = learnt(&[map]);
    assert_eq!(learnt.left_out, ["Furniture".into()]);
    let floor = other_floors((2, 3)).next().unwrap();
    let mut spouts = draw(&learnt.book, &floor);
    spouts.retain(|_, own| name_of(own) == "spout");
    assert!(!spouts.is_empty());
    assert!(
        spouts
            .keys()
            .all(|&cell| floor.is_wall(cell) && !floor.is_wall(cell.moved(0, 1)))
    );
}

#[test]
fn many_hangings_are_kept_from_a_layer_that_is_mostly_furniture() {
    let mut map = faced(&halls(), &[]);
    let spouts = [3, 5, 8, 10, 13, 15, 23, 26, 28].map(|x| (Cell::new(x, 3), tile("spout")));
    let is_furnished = |cell: &Cell| {
        !halls().is_wall(*cell)
            && (cell.x * cell.x + 5 * cell.y * cell.y + cell.x * cell.y) % 11 == 1
    };
    let chests = map
        .size
        .area()
        .cells()
        .filter(is_furnished)
        .map(|cell| (cell, tile("chest")));
    map.layers.push(layer("Things", chests.chain(spouts)));
    assert!(map.layers[1].stacks.len() > 2 * 9);
    let used = used(&learnt(&[map]).book);
    assert!(used.contains("spout") && !used.contains("chest"));
}

#[test]
fn a_door_that_can_be_walked_into_and_a_solid_barrel_do_not_bend_the_walls() {
    let mut map = faced(
        &halls(),
        &[((6, 3), "door"), ((12, 3), "door"), ((13, 3), "open door")],
    );
    let area = map.size.area();
    for at in [(6, 3), (12, 3), (13, 3)] {
        map.cells[area.position(at.into())] = ExampleCell::Floor;
    }
    for at in [(6, 6), (25, 7), (14, 12)] {
        map.cells[area.position(at.into())] = ExampleCell::Wall;
    }
    let book = learnt(&[map]).book;
    assert!(is_plain(&book), "{book}");
    assert_eq!(book.wall_thickness, (2, 3));
}

#[test]
fn a_door_is_learnt_only_if_its_tileset_says_that_it_is_one() {
    let maps = [faced(&halls(), &[((6, 3), "door"), ((12, 3), "open door")])];
    assert!(!used(&learnt(&maps).book).contains("door"));

    let mut told = tileset();
    let (shut, open) = (tile("door").id, tile("open door").id);
    told.tileset.tiles = vec![
        format!(r#"{{"id": {shut}, "type": "WoodenDoor"}}"#).into(),
        format!(r#"{{"id": {open}, "properties": [{{"name": "door", "value": "open"}}]}}"#).into(),
    ];
    let book = learn_with(&maps, told, &[]).unwrap().book;
    assert!(is_plain(&book));
    let floor = Floor::of_rows(&["#.#", "#.#", "..."]);
    let cell = Cell::new(1, 1);
    let drawn = |sort, side, is_open| {
        let value = |cell| {
            if floor.is_wall(cell) {
                ValueIndex::WALL
            } else {
                ValueIndex::FLOOR
            }
        };
        let mut surroundings = Surroundings::of(floor.size, floor.size.area(), value);
        let part = DoorPart::Whole;
        surroundings.doors.push(DoorCell {
            cell,
            side,
            sort,
            part,
            is_open,
        });
        name_of(&draw_on(&book, &surroundings)[&cell])
    };
    assert_eq!(drawn(DoorSort::Door, Side::Down, false), "door");
    assert_eq!(drawn(DoorSort::Locked, Side::Down, true), "open door");
    assert_eq!(drawn(DoorSort::Archway, Side::Down, false), "shadow left");
    assert_eq!(drawn(DoorSort::Door, Side::Left, false), "shadow left");
}

#[test]
fn slabs_on_a_lattice_stay_on_it_and_keep_their_halves() {
    let is_open = |floor: &Floor, cell| faced_tile(floor, cell, 1) == Some("floor");
    let left_of = |cell: Cell| cell.moved(-(cell.x + 1) % 2, 0);
    let has_slab =
        |floor: &Floor, left: Cell| is_open(floor, left) && is_open(floor, left.moved(1, 0));
    let floor = Floor::random(1, Size::new(56, 44), (2, 3));
    let map = example(&floor, |cell| {
        let left = left_of(cell);
        if !has_slab(&floor, left) {
            return faced_tile(&floor, cell, 1).map(tile);
        }
        let shade = if (left.x * left.x + 3 * left.y) % 7 < 2 {
            "dark "
        } else {
            ""
        };
        Some(tile(&format!(
            "{shade}slab {}",
            if cell == left { "left" } else { "right" }
        )))
    });
    let book = learnt(&[map]).book;
    let floor = other_floors((2, 3)).next().unwrap();
    let drawn = draw(&book, &floor);
    let mut slabs = BTreeSet::new();
    for (&cell, own) in &drawn {
        let left = left_of(cell);
        if has_slab(&floor, left) {
            assert_eq!(
                own.id,
                drawn[&left].id + u32::from(cell != left),
                "{cell}\n{book}"
            );
            slabs.insert(name_of(&drawn[&left]));
        } else {
            assert!(
                faced_tile(&floor, cell, 1).is_none_or(|name| name == name_of(own)),
                "{cell}\n{book}"
            );
        }
    }
    assert_eq!(slabs, ["slab left", "dark slab left"].into());
}
