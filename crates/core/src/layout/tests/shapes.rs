//! Caverns and mazes.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::checker::cells_of;
use crate::grid::{Area, Cell};
use crate::layout::{Generated, Generator};
use crate::level::RoomIndex;
use crate::testing::{blank, cases, flood};

fn traced(shape: &str, width: i32, height: i32, others: &str, seed: u32) -> Generated {
    let room = format!("(id: \"a\", at: (2, 2), shape: {shape}(width: {width}, height: {height}))");
    Generator::new(&blank(
        36,
        36,
        &format!("connect: Corridors, rooms: [{room}, {others}]"),
    ))
    .trace(seed)
}

fn neighbours_in(cells: &BTreeSet<Cell>, cell: Cell) -> usize {
    cell.neighbours()
        .iter()
        .filter(|next| cells.contains(next))
        .count()
}

fn is_one_piece(cells: &BTreeSet<Cell>) -> bool {
    flood(*cells.first().unwrap(), |_, to| cells.contains(&to)).len() == cells.len()
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_cavern_is_one_large_piece_without_nooks(seed: u32, width in 2..30, height in 2..30) {
        let cells = cells_of(&traced("Cavern", width, height, "", seed).layout, 0);
        prop_assert!(is_one_piece(&cells) && 5 * cells.len() as i32 >= 2 * width * height);
        for &cell in &cells {
            prop_assert!(Area::sized(Cell::new(2, 2), width, height).contains(cell) && neighbours_in(&cells, cell) >= 2);
        }
    }

    #[test]
    fn a_maze_is_perfect_and_keeps_its_walls_from_caves_and_connect(seed: u32, width in 3..30, height in 3..30) {
        let generated = traced("Maze", width, height, r#"(id: "b", at: (34, 34), shape: Cave(cells: 300))"#, seed);
        let cells = cells_of(&generated.layout, 0);
        let junctions = ((width - 1) / 2 * ((height - 1) / 2)) as usize;
        prop_assert_eq!(cells.len(), 2 * junctions - 1);
        let edges: usize = cells.iter().map(|&cell| neighbours_in(&cells, cell)).sum();
        prop_assert!(is_one_piece(&cells) && edges / 2 == cells.len() - 1);
        let whole = Area::around(cells.iter().copied()).grown(1);
        let dug = whole.cells().filter(|cell| generated.layout.is_walkable(*cell) && !cells.contains(cell));
        prop_assert_eq!((dug.count(), generated.layout.suite_count), (1, 1));

        let steps = generated.built(RoomIndex::new(0)).steps.clone();
        for number in steps.skip(1) {
            let step = generated.step(number);
            let from = step.from.unwrap();
            prop_assert!(from.distance(step.cell) == 1 && generated.taken(0..number).any(|cell| cell == from));
        }
    }
}

#[test]
fn a_pattern_without_space_is_empty_and_a_huge_one_is_cut_by_the_map() {
    for (shape, side) in [("Maze", 2), ("Maze", 0), ("Cavern", 0)] {
        assert_eq!(traced(shape, side, side, "", 0).steps(), 0);
    }
    assert!(traced("Maze", 300, 300, "", 0).steps() > 0);
}
