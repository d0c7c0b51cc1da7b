//! What the analysis says of play, held to a search over cells that takes the game's own turns.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::played;
use crate::analysis::{Report, Stages};
use crate::game::*;
use crate::layout::Node;
use crate::level::{Level, RoomNames};
use crate::testing::{blank, cases, level, stream};

/// Nine small rooms that touch, with every kind of door between them and keys anywhere.
fn puzzle(seed: u32) -> Level {
    let draw = &mut stream(seed);
    let kinds = [
        "Archway",
        "Archway",
        "Door",
        "Secret",
        "Sealed",
        "OneWay",
        "OneWay",
        "Shortcut",
        "SmallLock",
        "SmallLock",
        r#"Locked("a")"#,
        r#"Locked("b")"#,
    ];
    let has_one_ways = draw.below(3) > 0;
    let mut rooms = String::new();
    let mut doors = String::new();
    for room in 0..9 {
        let (x, y) = (room % 3, room / 3);
        rooms += &format!(
            r#"(id: "r{room}", at: ({}, {}), shape: Rect(width: 2, height: 2)),"#,
            2 * x,
            2 * y
        );
        for other in [(x < 2, room + 1), (y < 2, room + 3)]
            .iter()
            .filter(|other| other.0)
        {
            let [a, b] = *draw.pick(&[[room, other.1], [other.1, room]]);
            let kind = match *draw.pick(&kinds) {
                "OneWay" if !has_one_ways => "SmallLock",
                "Door" | "Secret" if room % 4 > 0 => "Archway",
                kind => kind,
            };
            let is_open = draw.below(10) == 0 && !["Sealed", "Archway", "OneWay"].contains(&kind);
            let width = if draw.below(4) == 0 && kind != "Sealed" {
                "width: 2"
            } else {
                ""
            };
            doors += &format!(
                r#"(place: Between("r{a}", "r{b}"), kind: {kind}, open: {is_open}, {width}),"#
            );
        }
    }
    let mut markers = String::new();
    for kind in [
        "Start",
        "Exit",
        "SmallKey",
        "SmallKey",
        r#"Key("a")"#,
        r#"Key("b")"#,
    ] {
        markers += &format!(
            "(kind: {kind}, place: At({}, {})),",
            draw.below(6),
            draw.below(6)
        );
    }
    let last_row = *draw.pick(&["######", "######", "#====#"]);
    let mut rows = ["______"; 7];
    rows[6] = last_row;
    level(
        &rows,
        &format!("seed: {seed}, rooms: [{rooms}], doors: [{doors}], markers: [{markers}]"),
    )
}

/// All of a game that decides what can happen next.
type Position = (Cell, Vec<bool>, Vec<Cell>);

fn position(game: &Game) -> Position {
    let mut left: Vec<Cell> = game
        .keys_left
        .keys()
        .chain(game.small_keys_left.keys())
        .copied()
        .collect();
    left.sort_unstable();
    (game.player.cell, game.open.clone(), left)
}

/// Every position that play comes to, each with those that a turn leads to.
struct Everything {
    cells: Vec<Cell>,
    onwards: Vec<Vec<usize>>,
    wins: Vec<bool>,
}

impl Everything {
    fn from(game: &Game) -> Self {
        let mut numbers = BTreeMap::from([(position(game), 0)]);
        let mut games = vec![game.clone()];
        let mut onwards = Vec::new();
        while let Some(game) = games.get(onwards.len()).cloned() {
            let after = |side| {
                let mut next = game.clone();
                next.turn(Input::Step(side));
                *numbers.entry(position(&next)).or_insert_with(|| {
                    games.push(next);
                    games.len() - 1
                })
            };
            onwards.push(Side::ALL.map(after).to_vec());
        }
        Self {
            cells: games.iter().map(|game| game.player.cell).collect(),
            wins: games.iter().map(|game| game.won).collect(),
            onwards,
        }
    }

    /// The fewest steps to a win on cells that are allowed. A push is no step.
    fn tour(&self, allows: impl Fn(Cell) -> bool) -> Option<u32> {
        let mut is_seen = vec![false; self.cells.len()];
        let mut waiting = BTreeSet::from([(0, 0)]);
        while let Some((steps, at)) = waiting.pop_first() {
            if !allows(self.cells[at]) || std::mem::replace(&mut is_seen[at], true) {
                continue;
            }
            if self.wins[at] {
                return Some(steps);
            }
            for &next in &self.onwards[at] {
                waiting.insert((steps + u32::from(self.cells[next] != self.cells[at]), next));
            }
        }
        None
    }

    fn has_a_trap(&self) -> bool {
        let mut can_win = self.wins.clone();
        loop {
            let before = can_win.clone();
            for at in (0..can_win.len()).rev() {
                can_win[at] |= self.onwards[at].iter().any(|&next| can_win[next]);
            }
            if can_win == before {
                return can_win[0] && can_win.contains(&false);
            }
        }
    }
}

fn measure(report: &Report, text: &str) -> Option<u32> {
    report.measure(&RoomNames::of(report.level()).measure(text).unwrap())
}

fn after(game: &Game, moves: &[Side]) -> Game {
    let mut game = game.clone();
    for &side in moves {
        game.turn(Input::Step(side));
    }
    game
}

fn walked(game: &Game, moves: &[Side], cells: &[Cell]) -> Game {
    let end = after(game, moves);
    assert_eq!(end.route, cells);
    end
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_metrics_equal_a_naive_search(seed: u32) {
        let level = puzzle(seed);
        let report = Report::of(level.grown());
        let layout = report.layout();
        let game = played(&level, "");
        let everything = Everything::from(&game);
        let tour = everything.tour(|_| true);
        prop_assert_eq!(measure(&report, "tour"), tour);
        prop_assert_eq!(measure(&report, "path").is_some(), tour.is_some());
        prop_assert_eq!(measure(&report, "traps"), tour.map(|_| everything.has_a_trap().into()));
        for room in 0..9 {
            let text = format!("must_pass(r{room})");
            let way_round = everything.tour(|cell| layout.node_at(cell) != Node::new(room));
            prop_assert_eq!(measure(&report, &text), tour.map(|_| way_round.is_none().into()));
            let evidence = report.evidence(&RoomNames::of(&level).measure(&text).unwrap());
            let walk = evidence.and_then(|evidence| evidence.walk);
            prop_assert_eq!(walk.as_ref().map(|walk| walk.steps() as u32), way_round);
            prop_assert!(walk.is_none_or(|walk| walked(&game, &walk.moves, &walk.cells).won));
        }

        let endless = Game { exit: None, won: false, ..game.clone() };
        let reached: BTreeSet<Cell> = Everything::from(&endless).cells.into_iter().collect();
        let floor = measure(&report, "floor").unwrap();
        prop_assert_eq!(measure(&report, "unreachable"), Some(floor - reached.len() as u32));

        if let Some(walk) = report.tour().unwrap() {
            prop_assert!(walked(&game, &walk.moves, &walk.cells).won);
        }
        if let Some(trap) = report.trap().unwrap() {
            prop_assert_eq!(Everything::from(&walked(&game, &trap.walk.moves, &trap.walk.cells)).tour(|_| true), None);
            let before = after(&game, &trap.walk.moves[..trap.walk.moves.len() - 1]);
            prop_assert!(Everything::from(&before).tour(|_| true).is_some());
        }
    }
}

#[test]
fn the_shortest_win_may_open_a_shortcut_without_going_through() {
    let level = puzzle(48_425_961);
    let walk = Report::of(level.grown()).tour().unwrap().unwrap().clone();
    assert_eq!(walk.steps(), 17);
    assert!(walked(&played(&level, ""), &walk.moves, &walk.cells).won);
}

#[test]
fn the_random_puzzles_have_every_outcome() {
    let mut tally = BTreeMap::<_, u32>::new();
    for seed in 0..100 {
        let report = Report::of(puzzle(seed).grown());
        *tally
            .entry((report.path.is_some(), measure(&report, "traps")))
            .or_default() += 1;
    }
    assert!(
        tally.len() == 3 && tally.values().all(|&count| count >= 5),
        "{tally:?}"
    );
}

/// The Store, the Well and the Stairs in a row, with these doors on either side of the Well.
fn row_of_three(left: &str, right: &str, markers: &str) -> Level {
    blank(
        7,
        1,
        &format!(
            r#"rooms: [(id: "store", name: "Store", at: (0, 0), shape: Rect(width: 2, height: 1)),
            (id: "well", name: "Well", at: (2, 0), shape: Rect(width: 3, height: 1)),
            (id: "stairs", at: (5, 0), shape: Rect(width: 2, height: 1))],
        doors: [(place: Between("well", "store"), kind: {left}), (place: Between("well", "stairs"), kind: {right})],
        markers: [(kind: Start, place: At(3, 0)), (kind: Exit, place: At(6, 0)), {markers}]"#
        ),
    )
}

#[test]
fn a_trap_is_told_in_a_sentence() {
    for (level, sentence) in [
        (
            row_of_three(
                "SmallLock",
                "SmallLock",
                "(kind: SmallKey, place: At(2, 0))",
            ),
            "The small key from the Well is spent on the door to the Store, and too few small keys are left to reach the exit.",
        ),
        (
            row_of_three("OneWay", "Door", ""),
            "The player takes the one-way door from the Well to the Store, and no way leads from there to the exit.",
        ),
    ] {
        let measure = RoomNames::of(&level).measure("traps").unwrap();
        assert_eq!(
            Report::of(level.grown())
                .evidence(&measure)
                .unwrap()
                .sentence,
            sentence
        );
    }
}

#[test]
fn a_small_key_is_used_up_and_a_one_way_door_leads_one_way() {
    let locks = row_of_three(
        "SmallLock",
        "SmallLock",
        "(kind: SmallKey, place: At(2, 0))",
    );
    assert_eq!(played(&locks, "L").small_keys, 1);
    let game = played(&locks, "LL RRRRR");
    assert_eq!(
        (game.player.cell.x, game.small_keys, game.open),
        (4, 0, vec![true, false])
    );
    assert_eq!(
        played(&row_of_three("OneWay", "Door", ""), "LL RRR")
            .player
            .cell
            .x,
        1
    );
    assert_eq!(
        played(&row_of_three("Shortcut", "Door", ""), "LLL RR")
            .player
            .cell
            .x,
        3
    );
}

#[test]
fn rooms_are_staged_by_what_they_need() {
    let keys = r#"(kind: SmallKey, place: At(2, 0)), (kind: Key("brass"), place: At(0, 0))"#;
    let report = Report::of(row_of_three("SmallLock", r#"Locked("brass")"#, keys).grown());
    let stages = Stages::of(&report, &|| false).unwrap();
    let name = |room| &stages.names[stages.of_node(Node::new(room)).unwrap()];
    assert_eq!(
        [0, 1, 2].map(name),
        ["1 small key", "Nothing", "Key \"brass\""]
    );
    assert_eq!(measure(&report, "markers(small_key)"), Some(1));
    assert_eq!(measure(&report, "markers(brass)"), Some(1));
}

#[test]
fn each_hint_has_its_cause() {
    let rect = "shape: Rect(width: 3, height: 3)";
    let codes = |rows: &[&str], fields: &str| -> Vec<String> {
        let hints = Report::of(level(rows, fields).grown()).hints();
        hints.into_iter().map(|hint| hint.code).collect()
    };
    let open = ["______"; 3];
    let vault = format!(
        r#"rooms: [(id: "a", at: (0, 0), {rect}), (id: "b", at: (3, 0), {rect}, gate: Locked("k"))]"#
    );
    let keyed = format!(r#"{vault}, markers: [(kind: Key("k"), place: In("a"))]"#);
    assert_eq!(codes(&open, &keyed), [""; 0]);
    assert_eq!(codes(&open, &vault), ["lock_without_key"]);
    assert_eq!(
        codes(&["______", "______", "______", "#=##=#", "#====#"], &keyed),
        ["gate_bypassed"]
    );
    let optional = format!(
        r#"rooms: [(id: "a", at: (0, 0), {rect}, chance: 0.999)], markers: [(kind: SmallKey, place: In("a"))]"#
    );
    assert_eq!(
        codes(&open, &optional),
        ["key_without_lock", "optional_essential"]
    );
    let crowded = format!(
        r#"rooms: [(id: "f", {rect}, within: (3, 0, 3, 3)), (id: "a", at: (0, 0), shape: Rect(width: 6, height: 3))]"#
    );
    assert_eq!(codes(&open, &crowded), ["crowded_room"]);
}

#[test]
fn a_room_that_needs_no_key_has_its_way_shown() {
    let level = row_of_three("Door", "SmallLock", "(kind: SmallKey, place: At(2, 0))");
    let report = Report::of(level.grown());
    let evidence = |text| report.evidence(&RoomNames::of(&level).measure(text).unwrap());
    let way = evidence("needs_key(store)").unwrap();
    assert_eq!(
        way.sentence,
        "The room can be reached without a key, by way of the Well and the Store."
    );
    assert_eq!(way.walk.unwrap().moves, [Side::Left; 3]);
    assert_eq!(evidence("needs_key(stairs)"), None);
    assert_eq!(measure(&report, "needs_key(stairs)"), Some(1));
}
