use proptest::prelude::*;

use super::*;
use crate::analysis::Report;
use crate::level::Level;
use crate::testing::{baked, blank, cases, flood, level, random_level, stream};

pub fn played(level: &Level, moves: &str) -> Game {
    let mut game = Game::new(Arc::new(baked(level)), None).unwrap();
    Input::parse_all(moves)
        .unwrap()
        .into_iter()
        .for_each(|input| game.turn(input));
    game
}

/// Walks to the nearest key or shut door that will open, again and again, and at last to the exit if it can.
pub fn explore(game: &mut Game) {
    loop {
        let (layout, exit) = (game.baked.layout.clone(), game.exit);
        let clear = |from: Cell, to: Cell| {
            from.side_towards(to)
                .is_some_and(|side| game.is_clear(from, side))
        };
        let opens = |cell: Cell, side: Side| {
            layout.door_on(Edge::of(cell, side)).is_some_and(|door| {
                !game.open[door.index()]
                    && layout
                        .door(door)
                        .lock()
                        .is_none_or(|key| game.keys.contains(key))
            })
        };
        let found = flood(game.player.cell, clear);
        let is_goal = |cell: Cell| {
            Some(cell) == exit
                || game.keys_left.contains_key(&cell)
                || Side::ALL.iter().any(|&side| opens(cell, side))
        };
        let Some(&(goal, mut distance)) = found
            .iter()
            .find(|(cell, _)| is_goal(*cell))
            .filter(|_| !game.won)
        else {
            return;
        };
        let mut sides = Vec::from_iter(Side::ALL.into_iter().find(|&side| opens(goal, side)));
        let mut at = goal;
        while distance > 0 {
            distance -= 1;
            let before = found
                .iter()
                .find(|&&(cell, steps)| steps == distance && clear(cell, at))
                .unwrap()
                .0;
            sides.extend(before.side_towards(at));
            at = before;
        }
        sides
            .into_iter()
            .rev()
            .for_each(|side| game.turn(Input::Step(side)));
    }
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
        r#"{"cell":[1,0],"turns":3,"keys":[],"won":false,"open_doors":[],"rats":0,"blood":0}"#
    );
    assert_eq!(
        outcome("LRR"),
        r#"{"cell":[1,0],"turns":3,"keys":["k"],"won":false,"open_doors":[0],"rats":0,"blood":0}"#
    );
    assert_eq!(
        outcome("LRRRRL"),
        r#"{"cell":[3,0],"turns":5,"keys":["k"],"won":true,"open_doors":[0],"rats":0,"blood":0}"#
    );
}

#[test]
fn the_player_has_stepped_on_the_start() {
    assert_eq!(
        played(&corridor(r#"(kind: Key("k"), place: At(1, 0))"#), "")
            .keys
            .len(),
        1
    );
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
    assert_eq!(
        (game.rats.len(), game.blood.len(), game.rats[0].0),
        (1, 1, 1)
    );
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn no_unit_crosses_a_wall_a_partition_or_a_shut_door(seed: u32) {
        let Ok(mut game) = Game::new(Arc::new(baked(&random_level(seed))), None) else { return Err(TestCaseError::reject("all wall")) };
        let draw = &mut stream(seed);
        for _ in 0..120 {
            let before = game.clone();
            game.turn(*draw.pick(&Input::ALL));
            let rats = game.rats.iter().map(|(number, rat)| (before.rats.iter().find(|old| old.0 == *number).unwrap().1.cell, rat.cell, &game.open));
            for (from, to, open) in rats.chain([(before.player.cell, game.player.cell, &before.open)]).filter(|(from, to, _)| from != to) {
                let door = game.layout().doors().iter().position(|door| Some(door.edge) == Edge::between(from, to));
                prop_assert!(game.layout().can_step(from, to) && door.is_none_or(|door| open[door]));
            }
        }
    }

    #[test]
    fn a_level_can_be_won_exactly_when_it_has_a_path(seed: u32) {
        let level = random_level(seed);
        let won = Game::new(Arc::new(baked(&level)), None).is_ok_and(|mut game| {
            explore(&mut game);
            game.won
        });
        prop_assert_eq!(won, Report::of(level.grown()).path.is_some());
    }
}
