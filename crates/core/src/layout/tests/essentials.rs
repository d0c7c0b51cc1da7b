//! Other furniture makes way for a start, an exit or a key that has no cell.

use proptest::prelude::*;

use crate::grid::Cell;
use crate::layout::{Generator, Layout};
use crate::level::MarkerKind;
use crate::testing::{blank, cases, flood};

fn cells_with(layout: &Layout, word: &str) -> Vec<Cell> {
    let markers = layout.markers().iter();
    let of_kind = markers.filter(|marker| marker.kind().word() == word);
    of_kind.map(|marker| marker.cell()).collect()
}

/// What can fill the room `nook`, which has the cells from (2, 2) to (4, 4).
const CLUTTER: [&str; 4] = [
    r#"markers: [(kind: Custom("litter"), place: In("nook"), count: (5, 12)),"#,
    r#"markers: [(kind: Custom("crate"), place: In("nook"), count: 9), (kind: Rat, place: In("nook"), count: 9),"#,
    r#"patches: [(ground: "water", place: In("nook"), cells: 9)], markers: [(kind: Rat, place: In("nook"), count: 2),"#,
    r#"markers: [(kind: Rat, place: At(2, 2)), (kind: Rat, place: At(4, 2)), (kind: Rat, place: At(2, 4)),
        (kind: Custom("crate"), place: At(4, 4), chance: 0.5),"#,
];

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn no_clutter_crowds_out_an_essential_marker(
        seed: u32,
        clutter in prop::sample::select(CLUTTER.to_vec()),
        spot in prop::sample::select(vec!["Anywhere", "Corner", "ByWall"]),
    ) {
        let fields = format!(
            r#"marker_types: [(name: "crate", solid: true)],
            rooms: [(id: "nook", at: (2, 2), shape: Rect(width: 3, height: 3)), (id: "hall", shape: Rect(width: 4, height: 4))],
            links: [(from: "hall", to: "nook")], {clutter}
            (kind: SmallKey, place: In("nook"), count: (2, 5)), (kind: Start, place: In("nook")),
            (kind: Exit, place: In("nook"), spot: {spot}), (kind: Key("iron"), place: In("nook"), spot: {spot})]"#
        );
        let layout = blank(20, 20, &fields).generate(seed);
        let [start, exit, key, small] = ["start", "exit", "key", "small_key"].map(|word| cells_with(&layout, word));
        prop_assert_eq!([start.len(), exit.len(), key.len()], [1; 3]);
        prop_assert!((2..=5).contains(&small.len()));

        let reached = flood(start[0], |here, next| layout.can_step(here, next));
        let walkable = layout.size().area().cells().filter(|&cell| layout.is_walkable(cell));
        prop_assert_eq!(reached.len(), walkable.count());
        prop_assert_eq!(layout.rooms().map(|room| room.cell_count()).sum::<usize>(), reached.len());
        for cell in [start, exit, key, small].concat() {
            prop_assert!(layout.is_walkable(cell));
            prop_assert_eq!(layout.markers().iter().filter(|marker| marker.cell() == cell).count(), 1);
        }
    }
}

#[test]
fn nothing_makes_way_for_a_key_that_fits_anyway_or_cannot_fit_at_all() {
    let level = |key: &str| {
        let fields = format!(
            r#"marker_types: [(name: "crate", solid: true)], rooms: [(id: "a", at: (1, 1), shape: Rect(width: 4, height: 2))],
            markers: [(kind: Custom("crate"), place: In("a"), count: 2), (kind: Rat, place: In("a"), count: 3),
                (kind: Start, place: In("a")), {key}]"#
        );
        Generator::new(&blank(8, 8, &fields))
    };
    let [without, fitting, hopeless] = [
        "",
        r#"(kind: Key("k"), place: In("a"))"#,
        r#"(kind: Key("k"), place: In("a"), spot: Open)"#,
    ]
    .map(level);
    for seed in 0..40 {
        let before = without.generate(seed).layout;
        assert_eq!(
            fitting.generate(seed).layout.markers()[..6],
            *before.markers()
        );
        assert_eq!(hopeless.generate(seed).layout, before);
    }
}

#[test]
fn a_prefabs_essential_marker_moves_off_a_cell_that_the_seed_walls_up() {
    let fields = r#"prefabs: [(id: "p", turns: false, paint: ["?...1."],
            markers: [(kind: Exit, place: At(0, 0)), (kind: Key("k"), place: At(5, 0)), (kind: Rat, place: At(4, 0))])],
        rooms: [(id: "a", at: (0, 0), shape: Prefab("p"))]"#;
    let level = blank(6, 1, fields);
    let mut moved = 0;
    for seed in 0..40 {
        let layout = level.generate(seed);
        for (word, drawn) in [("exit", Cell::new(0, 0)), ("key", Cell::new(5, 0))] {
            let [cell] = cells_with(&layout, word)[..] else {
                panic!("seed {seed} has no {word}");
            };
            assert!(layout.is_walkable(cell));
            assert_eq!(cell == drawn, layout.is_walkable(drawn));
            moved += usize::from(cell != drawn);
        }
        let has_rat = layout
            .markers()
            .iter()
            .any(|marker| *marker.kind() == MarkerKind::Rat);
        assert_eq!(has_rat, layout.is_walkable(Cell::new(4, 0)));
    }
    assert!(moved > 10);
}

#[test]
fn a_floating_room_looks_longer_for_a_place_if_the_exit_is_in_it() {
    let placed = |kind: &str| {
        let fields = format!(
            r#"rooms: [(id: "a", shape: Rect(width: 19, height: 19))], markers: [(kind: {kind}, place: In("a"))]"#
        );
        let level = blank(20, 20, &fields);
        let layouts = (0..100).map(|seed| level.generate(seed));
        layouts.filter(|layout| layout.markers().len() == 1).count()
    };
    assert!(placed("Rat") < 100);
    assert_eq!(placed("Exit"), 100);
}
