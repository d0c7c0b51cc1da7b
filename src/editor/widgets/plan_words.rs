//! The parts of a plan in a designer's words, with the names that the level gives its rooms.

use super::{brief, door_label};
use hedgerow_core::level::{Amount, Any, Depths, Graph, LinkFrom, Loop, MAX_DEPTH, Pick, Text};
use hedgerow_core::words::count;

/// What people call the rooms that answer to a name.
pub fn name(graph: &Graph, name: &str) -> String {
    let room = graph.rooms.iter().find(|room| *room.id == *name);
    brief(room.map_or(name, |room| room.label()))
}

/// `Start, Hall or Shop`.
pub fn either(graph: &Graph, names: &[Text]) -> String {
    let mut names = Vec::from_iter(names.iter().map(|own| name(graph, own)));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() {
        last
    } else {
        format!("{} or {last}", names.join(", "))
    }
}

fn article(any: &Any) -> &'static str {
    match any.pick {
        Pick::Random => "any",
        Pick::Nearest => "the nearest",
        Pick::Farthest => "the farthest",
    }
}

/// `the farthest dead end among Fight, off the main path`.
pub fn any(graph: &Graph, any: &Any) -> String {
    let named = either(graph, &any.named);
    let noun = any
        .dead_end
        .map(|is_one| if is_one { "dead end" } else { "through room" });
    let subject = match (noun, any.named.is_empty()) {
        (Some(noun), false) => format!("{noun} among {named}"),
        (Some(noun), true) => noun.to_owned(),
        (None, false) => named,
        (None, true) => "room".to_owned(),
    };
    let clauses = [
        (!any.not.is_empty()).then(|| format!("but {}", either(graph, &any.not))),
        any.main_path
            .map(|is_on| format!("{} the main path", if is_on { "on" } else { "off" })),
        any.far
            .map(|(least, most)| format!("{}–{}% of the way in", least.0 / 10, most.0 / 10)),
        any.before
            .as_ref()
            .map(|key| format!("before the {} lock", brief(key))),
        any.behind
            .as_ref()
            .map(|key| format!("behind the {} lock", brief(key))),
        any.most_links
            .map(|most| format!("with at most {}", count(most, "link"))),
    ];
    let clauses = Vec::from_iter(clauses.into_iter().flatten()).join(", ");
    format!("{} {subject} {clauses}", article(any))
        .trim_end()
        .to_owned()
}

/// Tells a choice of rooms in two or three words.
pub fn any_in_short(graph: &Graph, any: &Any) -> String {
    let noun = match (any.dead_end, &any.named[..]) {
        (Some(true), _) => "dead end".to_owned(),
        (_, [only]) => name(graph, only),
        _ => "room".to_owned(),
    };
    format!("{} {noun}", article(any).trim_start_matches("the "))
}

pub fn link_from(graph: &Graph, from: &LinkFrom) -> String {
    match from {
        LinkFrom::Room(id) => name(graph, id),
        LinkFrom::Any(choice) => any(graph, choice),
    }
}

/// `up to 2 secret loops from any Fight to any Vault`.
pub fn loops(graph: &Graph, item: &Loop) -> String {
    let noun = match &item.door {
        Some(door) => format!("{} loop", door_label(door).to_lowercase()),
        None => "loop".to_owned(),
    };
    let [from, to] = [&item.from, &item.to].map(|end| any(graph, end));
    format!("up to {} from {from} to {to}", count(item.count.max, &noun))
}

/// `3`, or `2–4`.
pub fn range(amount: Amount) -> String {
    if amount.min == amount.max {
        amount.min.to_string()
    } else {
        format!("{}–{}", amount.min, amount.max)
    }
}

/// Puts a range of depths into words, or gives none if the range holds every depth.
pub fn depths(depths: Depths) -> Option<String> {
    let depths = depths.if_limited()?.range();
    Some(if depths.max == MAX_DEPTH && depths.min < MAX_DEPTH {
        format!("from depth {}", depths.min)
    } else {
        format!("depth {}", range(depths))
    })
}

/// A key's name without the copy of a pattern that it belongs to.
pub fn key(name: &str) -> &str {
    name.split_once('@').map_or(name, |(listed, _)| listed)
}
