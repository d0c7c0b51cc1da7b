//! The rules of play, on small maps and on random levels.

mod progression;

use proptest::prelude::*;

use super::*;
use crate::analysis::Report;
use crate::level::Level;
use crate::testing::{blank, cases, flood, level, random_level, snapshot, stream};

pub fn played(level: &Level, moves: &str) -> Game {
    let mut game = Game::new(Arc::new(snapshot(level)), None).unwrap();
    for input in Input::parse_all(moves).unwrap() {
        game.turn(input);
    }
    game
}

/// Walks to the nearest key or shut door that will open, again and again, and at last to the exit if it can.
pub fn explore(game: &mut Game) {
    while !game.won {
        let Some(steps) = steps_to_next_goal(game) else {
            return;
        };
        for side in steps {
            game.turn(Input::Step(side));
        }
    }
}

/// The side of a cell that has a shut door which would open.
fn side_to_open(game: &Game, cell: Cell) -> Option<Side> {
    Side::ALL.into_iter().find(|&side| {
        let door = game.layout().door_on(Edge::of(cell, side));
        door.is_some_and(|door| !game.open[door.index()] && game.refusal(door, cell).is_none())
    })
}

fn steps_to_next_goal(game: &Game) -> Option<Vec<Side>> {
    let is_clear = |from: Cell, to: Cell| {
        from.side_towards(to)
            .is_some_and(|side| game.is_clear(from, side))
    };
    let is_goal = |cell: Cell| {
        Some(cell) == game.exit
            || game.keys_left.contains_key(&cell)
            || side_to_open(game, cell).is_some()
    };
    let found = flood(game.player.cell, is_clear);
    let &(goal, distance) = found.iter().find(|&&(cell, _)| is_goal(cell))?;

    let mut steps_backwards = Vec::from_iter(side_to_open(game, goal));
    let mut at = goal;
    for nearer in (0..distance).rev() {
        let leads_here = |&&(cell, steps): &&(Cell, u32)| steps == nearer && is_clear(cell, at);
        let &(before, _) = found.iter().find(leads_here).unwrap();
        steps_backwards.push(before.side_towards(at).unwrap());
        at = before;
    }
    steps_backwards.reverse();
    Some(steps_backwards)
}

fn corridor(markers: &str) -> Level {
    let rooms = r#"rooms: [(id: "a", at: (0, 0), shape: Rect(width: 2, height: 1)), (id: "b", at: (2, 0), shape: Rect(width: 2, height: 1), gate: Locked("k"))]"#;
    blank(
        4,
        1,
        &format!("{rooms}, markers: [(kind: Start, place: At(1, 0)), {markers}]"),
    )
}

#[test]
fn a_lock_needs_its_key_and_opening_takes_a_turn() {
    let level = corridor(r#"(kind: Key("k"), place: At(0, 0)), (kind: Exit, place: At(3, 0))"#);
    let outcome = |moves| serde_json::to_string(&played(&level, moves).outcome()).unwrap();
    assert_eq!(
        outcome("RRU"),
        r#"{"cell":[1,0],"turns":3,"keys":[],"small_keys":0,"won":false,"open_doors":[],"rats":0,"blood":0}"#
    );
    assert_eq!(
        outcome("LRR"),
        r#"{"cell":[1,0],"turns":3,"keys":["k"],"small_keys":0,"won":false,"open_doors":[0],"rats":0,"blood":0}"#
    );
    assert_eq!(
        outcome("LRRRRL"),
        r#"{"cell":[3,0],"turns":5,"keys":["k"],"small_keys":0,"won":true,"open_doors":[0],"rats":0,"blood":0}"#
    );
}

#[test]
fn the_player_has_stepped_on_the_start() {
    let level = corridor(r#"(kind: Key("k"), place: At(1, 0))"#);
    assert_eq!(played(&level, "").keys.len(), 1);
}

#[test]
fn a_blast_lasts_two_turns_and_reaches_three_cells_through_tunnels() {
    let level = level(&[".==..", ".####", "#####"], "");
    let blasts = ["B.....", "B......", "B.......", "B........"]
        .map(|moves| played(&level, moves).blast.len());
    assert_eq!(blasts, [0, 5, 5, 0]);
}

#[test]
fn a_blast_kills_rats_but_stops_at_a_shut_door() {
    let game = played(
        &corridor("(kind: Rat, place: At(0, 0)), (kind: Rat, place: At(2, 0))"),
        "B......",
    );
    let survivors: Vec<u32> = game.rats.iter().map(|&(number, _)| number).collect();
    assert_eq!(survivors, [1]);
    assert_eq!(game.blood.len(), 1);
}

/// Whether a unit stood still or took a step that the doors allow.
fn is_legal(game: &Game, from: Cell, to: Cell) -> bool {
    if from == to {
        return true;
    }
    let edge = Edge::between(from, to);
    let door = game
        .layout()
        .doors()
        .iter()
        .position(|door| Some(door.edge) == edge);
    game.layout().can_step(from, to) && door.is_none_or(|door| game.open[door])
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn no_unit_crosses_a_wall_a_partition_or_a_shut_door(seed: u32) {
        let Ok(mut game) = Game::new(Arc::new(snapshot(&random_level(seed))), None) else {
            return Err(TestCaseError::reject("all wall"));
        };
        let draw = &mut stream(seed);
        for _ in 0..120 {
            let before = game.clone();
            game.turn(*draw.pick(&Input::ALL));
            prop_assert!(is_legal(&before, before.player.cell, game.player.cell));
            // Rats move after the player, who may have opened a door for them.
            for (number, rat) in &game.rats {
                let (_, old) = before.rats.iter().find(|(other, _)| other == number).unwrap();
                prop_assert!(is_legal(&game, old.cell, rat.cell));
            }
        }
    }

    #[test]
    fn a_level_can_be_won_exactly_when_it_has_a_path(seed: u32) {
        let level = random_level(seed);
        let won = Game::new(Arc::new(snapshot(&level)), None).is_ok_and(|mut game| {
            explore(&mut game);
            game.won
        });
        prop_assert_eq!(won, Report::of(level.grown()).path.is_some());
    }
}
