//! Which tiles rules draw.

use std::sync::Arc;

use proptest::prelude::*;

use crate::oracle::{Oracle, hash};
use crate::random::Dice;
use hedgerow_art::rules::{DrawnTile, Firings, Noise, Program, Surroundings};
use hedgerow_core::chance::Key;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_testing::cases;

fn tiles_of(firings: &Firings) -> Vec<DrawnTile> {
    let mut tiles = Vec::new();
    firings.tiles(|tile| tiles.push(tile));
    tiles
}

#[test]
fn the_oracle_has_the_hash_of_ldtk() {
    assert_eq!(hash(1, Cell::new(0, 0)), 1_274_139_792);
    assert_eq!(hash(12345, Cell::new(7, 9)), 981_822_234);
}

#[test]
fn noise_covers_half_of_the_map_in_patches_of_its_scale() {
    let cells = || {
        Size::new(200, 200)
            .area()
            .cells()
            .map(|cell| cell.moved(-90, -90))
    };
    for (scale, fewest_edges, most_edges) in [(0.05, 0.03, 0.09), (0.23, 0.18, 0.36)] {
        let noise = Noise {
            seed: 7,
            scale,
            octaves: 2,
        };
        let covers = |cell: Cell| noise.covers(3, cell);
        let cover = cells().filter(|&cell| covers(cell)).count() as f64 / 40_000.0;
        assert!((0.44..0.56).contains(&cover), "{cover}");
        let is_edge = |&cell: &Cell| covers(cell) != covers(cell.moved(1, 0));
        let edges = cells().filter(is_edge).count() as f64 / 40_000.0;
        assert!((fewest_edges..most_edges).contains(&edges), "{edges}");
    }
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn rows_of_bits_draw_what_the_oracle_draws(seed: u64) {
        let mut dice = Dice(Key(seed));
        let book = Arc::new(dice.book());
        let program = Program::new(book.clone());
        let map = dice.map(&program);
        for (firings, layer) in program.run(&map, map.area).iter().zip(&book.layers) {
            prop_assert_eq!(tiles_of(firings), Oracle::new(&book, &map).draw(layer));
        }
    }

    #[test]
    fn a_part_of_the_map_needs_only_what_is_within_reach(seed: u64) {
        let mut dice = Dice(Key(seed));
        let program = Program::new(Arc::new(dice.book()));
        let map = dice.map(&program);
        let corner = Cell::new(dice.below(map.map.width), dice.below(map.map.height));
        let area = Area::sized(corner, 1 + dice.below(70), 1 + dice.below(6));
        let seen = area.grown(program.reach() - program.spill());
        let mut part = Surroundings::of(map.map, seen, |cell| map.value(cell));
        part.tags = part.area.cells().map(|cell| map.tags[map.area.position(cell)]).collect();
        (part.doors, part.seed, part.offset) = (map.doors.clone(), map.seed, map.offset);
        for (whole, own) in program.run(&map, map.area).iter().zip(program.run(&part, area)) {
            let mut wanted = tiles_of(whole);
            wanted.retain(|tile| area.contains(tile.cell));
            prop_assert_eq!(tiles_of(&own), wanted);
        }
    }
}
