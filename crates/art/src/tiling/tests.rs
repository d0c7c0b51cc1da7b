//! The background plan against the tiling table, over all neighbourhoods.

use std::fmt::Write;

use proptest::prelude::*;

use super::*;
use hedgerow_core::chance::Chance;
use hedgerow_core::grid::Side;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::layout::CellKind;
use hedgerow_core::level::{Decor, Level};
use hedgerow_testing::{cases, level, random_cell, random_level, stream};

fn decorator(flowers: u16) -> Decorator {
    let decor = Decor {
        seed: 0,
        flowers: Chance(flowers),
        offset: (0, 0),
    };
    Decorator::new(decor, Size::new(9, 9))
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
    let mut ring: Vec<Cell> = Area::of(centre).grown(1).cells().collect();
    ring.retain(|&cell| cell != centre);
    for kind in [CellKind::Wall, CellKind::Tunnel] {
        for mask in 0..256 {
            let context = Context::around(centre, |cell| {
                match ring.iter().position(|&other| other == cell) {
                    Some(bit) if mask >> bit & 1 == 1 => CellKind::Floor,
                    _ => kind,
                }
            });
            check_against_the_table(&context);
        }
    }
}

fn check_against_the_table(context: &Context) {
    let open = |dx, dy| context.at(dx, dy) == CellKind::Floor;
    let (quarters, caves) = plan(context, &decorator(0));
    for (place, (dx, dy)) in [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter().enumerate() {
        let wanted = expected(open(0, dy), open(dx, 0), open(dx, dy))[place];
        assert_eq!(quarters.unwrap()[place].sprite.name(), wanted);
    }

    let mut wanted = Vec::new();
    if context.kind() == CellKind::Tunnel {
        let mouths = [
            ("mouth_up", 0, -1),
            ("mouth_down", 0, 1),
            ("mouth_left", -1, 0),
            ("mouth_right", 1, 0),
        ];
        for (name, dx, dy) in mouths {
            if open(dx, dy) {
                wanted.push(name);
            }
        }
        if wanted.is_empty() {
            wanted.push(if open(1, 1) { "inner_es" } else { "grass" });
        }
    }
    let names: Vec<&str> = caves.iter().map(|(_, cave)| cave.sprite.name()).collect();
    assert_eq!(names, wanted);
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
    let plan_of = |cell| plan(&Context::around(cell, kind), &decorator(1000));
    let letter = |cell| {
        let (quarters, _) = plan_of(cell);
        let [.., south_east] = quarters.unwrap();
        if south_east.sprite == PlanSprite::Flower {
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
    let (_, caves) = plan_of(Cell::new(4, 4));
    let (_, roof) = caves[0];
    assert_eq!(roof.sprite, PlanSprite::Flower);
}

fn plan_as_text(level: &Level) -> String {
    let layout = level.generate(0);
    let decorator = Decorator::new(level.settings.looks.decor, level.size());
    let mut text = String::new();
    for cell in level.size().area().cells() {
        let (quarters, caves) = plan(&Context::of(&layout, cell), &decorator);
        let mut placements: Vec<Placement> = quarters.into_iter().flatten().collect();
        placements.extend(caves.into_iter().map(|(_, cave)| cave));
        write!(text, "{cell}").unwrap();
        for placement in placements {
            write!(text, " {}/{}", placement.sprite.name(), placement.variant).unwrap();
        }
        text.push('\n');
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
        let level = random_level(seed);
        let layout = level.generate(0);
        let decorator = Decorator::new(level.settings.looks.decor, level.size());
        let draw = &mut stream(seed);
        let changed = random_cell(draw, level.size());
        let kind = *draw.pick(&CellKind::ALL);
        let around = Area::of(changed).grown(1);
        for cell in level.size().area().cells().filter(|&cell| !around.contains(cell)) {
            let after = Context::around(cell, |cell| if cell == changed { kind } else { layout.kind(cell) });
            prop_assert_eq!(plan(&after, &decorator), plan(&Context::of(&layout, cell), &decorator));
        }
    }

    #[test]
    fn the_decor_seed_moves_no_room(seed: u32) {
        let mut level = random_level(seed);
        let before = level.generate(seed);
        level.settings.looks.decor.seed += 1;
        prop_assert_eq!(level.generate(seed), before);
    }
}

proptest! {
    #![proptest_config(cases(20))]

    #[test]
    fn an_explanation_names_the_sprites_of_the_plan(seed: u32) {
        let level = random_level(seed);
        let timeline = hedgerow_core::analysis::Timeline::of(&level);
        let decorator = Decorator::new(level.settings.looks.decor, level.size());
        for cell in level.size().area().cells() {
            let text = explain(&timeline, cell).to_string();
            let placements = background(&Context::of(&timeline.generated.layout, cell), &decorator);
            for (quarter, placement) in Quarter::ALL.into_iter().zip(placements.into_iter().flatten()) {
                let line = format!("{}: {}, variant {}", quarter.name(), placement.sprite.name(), placement.variant);
                prop_assert!(text.contains(&line));
            }
        }
    }
}
