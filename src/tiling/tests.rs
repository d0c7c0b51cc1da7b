use std::fmt::Write;

use proptest::prelude::*;

use super::*;
use crate::chance::Chance;
use crate::grid::{Area, Cell, Size};
use crate::level::{Decor, Level};
use crate::testing::{cases, level, random_cell, random_level, stream};

fn decorator(flowers: u16) -> Decorator {
    Decorator::new(
        Decor {
            seed: 0,
            flowers: Chance(flowers),
            offset: (0, 0),
        },
        Size::new(9, 9),
    )
}

type Plan = (Option<[Placement; 4]>, Vec<(Option<Side>, Placement)>);

fn plan(context: &Context, decorator: &Decorator) -> Plan {
    (
        background(context, decorator),
        caves(context, decorator).collect(),
    )
}

/// The table of the rules, written out a second time.
fn expected(vertical: bool, horizontal: bool, diagonal: bool) -> [&'static str; 4] {
    match (vertical, horizontal, diagonal) {
        (true, true, _) => ["corner_nw", "corner_ne", "corner_sw", "corner_se"],
        (true, false, _) => ["edge_n", "edge_n", "edge_s", "edge_s"],
        (false, true, _) => ["edge_w", "edge_e", "edge_w", "edge_e"],
        (false, false, true) => ["inner_wn", "inner_en", "inner_ws", "inner_es"],
        (false, false, false) => ["grass"; 4],
    }
}

#[test]
fn all_256_neighbourhoods_follow_the_table() {
    let centre = Cell::new(4, 4);
    for (kind, mask) in [CellKind::Wall, CellKind::Tunnel]
        .into_iter()
        .flat_map(|kind| (0..256).map(move |mask| (kind, mask)))
    {
        let ring: Vec<Cell> = Area::of(centre)
            .grown(1)
            .cells()
            .filter(|&cell| cell != centre)
            .collect();
        let open = |dx, dy| {
            ring.iter()
                .position(|&cell| cell == centre.moved(dx, dy))
                .is_some_and(|bit| mask >> bit & 1 == 1)
        };
        let context = Context::around(centre, |cell| {
            if open(cell.x - 4, cell.y - 4) {
                CellKind::Floor
            } else {
                kind
            }
        });
        let (quarters, caves) = plan(&context, &decorator(0));
        for (place, (dx, dy)) in [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter().enumerate() {
            assert_eq!(
                quarters.unwrap()[place].sprite.name(),
                expected(open(0, dy), open(dx, 0), open(dx, dy))[place]
            );
        }
        let sides = [
            ("mouth_up", 0, -1),
            ("mouth_down", 0, 1),
            ("mouth_left", -1, 0),
            ("mouth_right", 1, 0),
        ];
        let mut wanted: Vec<&str> = sides
            .iter()
            .filter(|side| open(side.1, side.2))
            .map(|side| side.0)
            .collect();
        wanted.extend(
            wanted
                .is_empty()
                .then_some(if open(1, 1) { "inner_es" } else { "grass" }),
        );
        wanted.retain(|_| kind == CellKind::Tunnel);
        assert_eq!(
            caves
                .iter()
                .map(|cave| cave.1.sprite.name())
                .collect::<Vec<_>>(),
            wanted
        );
    }
}

#[test]
fn flowers_keep_off_the_border_and_away_from_tunnels() {
    let kind = |cell: Cell| {
        if cell == Cell::new(4, 4) {
            CellKind::Tunnel
        } else {
            CellKind::Wall
        }
    };
    let letter = |cell| {
        if background(&Context::around(cell, kind), &decorator(1000)).unwrap()[3].sprite
            == PlanSprite::Flower
        {
            '*'
        } else {
            '.'
        }
    };
    let rows: Vec<String> = (0..9)
        .map(|y| (0..9).map(|x| letter(Cell::new(x, y))).collect())
        .collect();
    assert_eq!(
        rows,
        [
            ".........",
            ".******..",
            ".******..",
            ".**..**..",
            ".**..**..",
            ".******..",
            ".******..",
            ".........",
            "........."
        ]
    );
    assert_eq!(
        plan(&Context::around(Cell::new(4, 4), kind), &decorator(1000)).1[0]
            .1
            .sprite,
        PlanSprite::Flower
    );
}

fn plan_as_text(level: &Level) -> String {
    let (layout, decorator, mut text) = (
        level.generate(0),
        Decorator::new(level.looks.decor, level.size()),
        String::new(),
    );
    for cell in level.size().area().cells() {
        let (quarters, caves) = plan(&Context::of(&layout, cell), &decorator);
        let all = quarters
            .into_iter()
            .flatten()
            .chain(caves.into_iter().map(|cave| cave.1));
        let names: String = all
            .map(|placement| format!(" {}/{}", placement.sprite.name(), placement.variant))
            .collect();
        writeln!(text, "{cell}{names}").unwrap();
    }
    text
}

#[test]
fn the_plan_of_a_small_garden() {
    insta::assert_snapshot!(plan_as_text(&level(
        &[
            "#######", "####.=.", "####.#.", "#==#...", "##===#.", "#######"
        ],
        "flowers: 0.7"
    )));
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn one_changed_cell_changes_the_plan_only_around_it(seed: u32) {
        let (level, draw) = (random_level(seed), &mut stream(seed));
        let (layout, decorator) = (level.generate(0), Decorator::new(level.looks.decor, level.size()));
        let (changed, kind) = (random_cell(draw, level.size()), *draw.pick(&CellKind::ALL));
        for cell in level.size().area().cells().filter(|&cell| !Area::of(changed).grown(1).contains(cell)) {
            let after = Context::around(cell, |cell| if cell == changed { kind } else { layout.kind(cell) });
            prop_assert_eq!(plan(&after, &decorator), plan(&Context::of(&layout, cell), &decorator));
        }
    }

    #[test]
    fn the_decor_seed_moves_no_room(seed: u32) {
        let mut level = random_level(seed);
        let before = level.generate(seed);
        level.looks.decor.seed += 1;
        prop_assert_eq!(level.generate(seed), before);
    }
}
