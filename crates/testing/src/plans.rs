//! Random plans, which use all that a plan can say.

use hedgerow_core::chance::Stream;
use hedgerow_core::level::Level;

use super::random::stream;

const SHAPE: &str = "Rect(width: (7, 9), height: (7, 9))";

const PATTERNS: &str = r#"[
    (id: "ring", tags: ["part"], entry: "fork", exit: "join",
        rooms: [(id: "fork", shape: S), (id: "left", shape: S, row: (0, 2), tags: ["fight"]),
            (id: "right", shape: S, row: (1, 2)), (id: "join", shape: S)],
        links: [(from: "fork", to: "left"), (from: "left", to: "join"), (from: "fork", to: "right"), (from: "right", to: "join")]),
    (id: "gated", tags: ["part"], weight: 2, entry: "fork", exit: "beyond",
        rooms: [(id: "fork", shape: S), (id: "cell", shape: S, count: (1, 2)), (id: "beyond", shape: S)],
        links: [(from: Any(not: ["beyond"]), to: "cell"), (from: "fork", to: "beyond", door: Locked("gate"), key: Any(named: ["cell"]))],
        markers: [(kind: Custom("lamp"), place: Each("cell"))]),
    (id: "drop", tags: ["part"], once: true, entry: "top",
        rooms: [(id: "top", shape: S), (id: "pit", shape: S), (id: "climb", shape: S, row: (1, 2))],
        links: [(from: "top", to: "pit", door: OneWay), (from: "pit", to: "climb"), (from: "climb", to: "top", door: Shortcut)]),
    (id: "deeper", tags: ["part"], depths: (2, 9), entry: "porch", exit: "inner",
        rooms: [(id: "porch", shape: S), (id: "inner", shape: Pattern("part"))],
        links: [(from: "porch", to: "inner")]),
]"#;

const TABLES: &str = r#"[
    (name: "foes", entries: [(kind: Custom("imp"), weight: 3), (kind: Custom("ogre"), cost: 4, depths: (2, 9)),
        (kind: Table("elite"), cost: 2)]),
    (name: "elite", entries: [(kind: Custom("knight")), (kind: Custom("lich"), cost: 3, weight: 0.5)]),
]"#;

/// A plan at one of its three depths. Every lock brings its key, so no seed whose choices are met has a trap.
pub fn random_plan(seed: u32) -> Level {
    let draw = &mut stream(seed);
    let mut rooms = vec![
        r#"(id: "start", shape: S)"#.to_owned(),
        format!(r#"(id: "way", shape: S, row: {})"#, range(draw, 0)),
        format!(
            r#"(id: "wing", shape: Pattern("part"){})"#,
            draw.pick(&["", ", row: (0, 2)", ", chance: 0.5"])
        ),
        r#"(id: "goal", shape: S)"#.to_owned(),
        format!(
            r#"(id: "fight", name: "Fight", shape: S, count: {}, per_depth: 0.5)"#,
            range(draw, 2)
        ),
    ];
    let mut links = vec![
        format!(
            r#"(from: "start", to: "way"{})"#,
            draw.pick(&["", "", ", door: OneWay"])
        ),
        r#"(from: "way", to: "wing")"#.to_owned(),
        format!(
            r#"(from: "wing", to: "goal", door: Locked("skull"), key: {})"#,
            loose_any(draw)
        ),
        r#"(from: Any(not: ["goal"]), to: "fight")"#.to_owned(),
    ];
    for number in 0..draw.below(5) {
        let extra = draw.pick(&[
            "",
            "",
            ", chance: 0.5",
            ", count: (0, 2)",
            ", depths: (2, 2)",
            ", row: (1, 2)",
        ]);
        rooms.push(format!(
            r#"(id: "side{number}", shape: S, tags: ["side"]{extra})"#
        ));
        let door = match draw.below(5) {
            0 => format!(r#", door: Locked("key{number}"), key: {}"#, loose_any(draw)),
            1 | 2 => format!(", door: SmallLock, key: {}", loose_any(draw)),
            3 => ", door: Secret".to_owned(),
            _ => String::new(),
        };
        links.push(format!(
            r#"(from: {}, to: "side{number}"{door})"#,
            any(draw)
        ));
    }
    let text = format!(
        r#"(format: 3, size: (140, 120), seed: {seed}, floors: 3, nesting: 2, patterns: {PATTERNS}, tables: {TABLES},
            rooms: [{}], links: [{}],
            loops: [(from: {}, to: Any(), count: 3, length: 12{})],
            markers: [(kind: Start, place: In("start")), (kind: Exit, place: In("goal"), spot: Middle),
                (kind: Table("foes"), place: Any(named: ["fight"]), count: (8, 12), per_depth: 3),
                (kind: Custom("coin"), place: {}, count: (3, 9))])"#,
        rooms.join(", "),
        links.join(", "),
        loose_any(draw),
        draw.pick(&["", ", door: Secret", ", door: OneWay"]),
        any(draw),
    );
    let level: Level = text
        .replace("shape: S)", "shape: S,)")
        .replace("shape: S,", &format!("shape: {SHAPE},"))
        .parse()
        .unwrap();
    level.at_depth(draw.between(1, 3))
}

fn range(draw: &mut Stream, least: u32) -> String {
    let min = draw.between(least, least + 1);
    format!("({min}, {})", min + draw.between(0, 2))
}

fn loose_any(draw: &mut Stream) -> &'static str {
    let choices = [
        "Any()",
        "Any(pick: Farthest)",
        r#"Any(not: ["start"])"#,
        r#"Any(named: ["side", "fight", "start"])"#,
    ];
    choices[draw.below(choices.len())]
}

fn any(draw: &mut Stream) -> String {
    let filters = [
        r#"named: ["fight", "wing", "side"]"#,
        r#"not: ["start", "part"]"#,
        *draw.pick(&["dead_end: true", "dead_end: false"]),
        *draw.pick(&["main_path: true", "main_path: false"]),
        *draw.pick(&["far: (0.0, 0.6)", "far: (0.5, 1.0)"]),
        *draw.pick(&[
            r#"before: "skull""#,
            r#"before: "skull""#,
            r#"behind: "skull""#,
        ]),
        "most_links: 3",
        *draw.pick(&["pick: Nearest", "pick: Farthest"]),
    ];
    let chosen = Vec::from_iter(filters.into_iter().filter(|_| draw.below(4) == 0));
    format!("Any({})", chosen.join(", "))
}
