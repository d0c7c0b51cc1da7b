//! What Grow and Why? say of the rooms, links, loops and markers that came of a plan.
//!
//! Each function gives a sentence without its capital letter and its full stop.

use super::choices::{describe_choice, lack};
use crate::layout::{
    Choice, Chosen, FurnitureRule, Generated, LinkSource, MarkerSource, PlacedMarker, RoomChoice,
};
use crate::level::{Any, Kit, Marker, MarkerKind, RoomIndex, Table, Weight};
use crate::store::quoted;
use crate::words::count;

fn choices(generated: &Generated) -> &[Choice] {
    generated.expansion.as_ref().map_or(&[], |it| &it.choices)
}

fn clause(generated: &Generated, choice: &Choice) -> String {
    let sentence = describe_choice(generated, choice);
    let (first, rest) = sentence.trim_end_matches('.').split_at(1);
    first.to_lowercase() + rest
}

/// The choice at a place in the expansion's list.
pub fn choice(generated: &Generated, index: usize) -> String {
    clause(generated, &choices(generated)[index])
}

/// Where a room of the seed's graph comes from.
pub fn room(generated: &Generated, index: RoomIndex) -> String {
    let name = quoted(generated.level.graph.rooms[index].label());
    let source = generated
        .expansion
        .as_ref()
        .map(|it| it.rooms[index.index()]);
    let Some(source) = source.filter(|_| generated.is_made(index)) else {
        return format!("room {name} is listed in the plan");
    };
    let listed = generated.listed_room(source.listed);
    let own = quoted(listed.label());
    let part = match (listed.row, listed.count) {
        (Some(_), _) => format!("one of the row {own}"),
        (None, Some(_)) => format!("a copy of {own}"),
        (None, None) => format!("the room {own}"),
    };
    match source.listed.pattern {
        Some(pattern) => format!(
            "room {name} is {part} of the pattern {}, inside {}",
            quoted(&generated.kit.patterns()[pattern].id),
            quoted(generated.source_of(index).label())
        ),
        None => format!("room {name} is {part}"),
    }
}

/// How large the seed's graph is, and whether it took more than one draw.
pub fn outcome(generated: &Generated) -> String {
    let rooms = generated
        .layout
        .rooms()
        .take(generated.layout.listed_count());
    let rooms = count(rooms.filter(|room| !room.is_absent()).count(), "room");
    let (links, earlier) = generated
        .expansion
        .as_ref()
        .map_or((0, 0), |it| (it.links.len(), it.draw));
    let size = format!(
        "the plan has given {rooms} and {}, which have no places yet",
        count(links, "link")
    );
    match earlier {
        0 => size,
        _ => format!(
            "{size}. The seed threw away {} of it, in which a choice had no room or a link could not be made",
            count(earlier, "earlier draw")
        ),
    }
}

/// All that was chosen on the way to a room: its pattern and its numbers, and where its link starts.
pub fn choices_of_room(generated: &Generated, room: RoomIndex) -> Vec<String> {
    let about_it = choices(generated).iter().filter(|choice| {
        choice.rooms.contains(&room.index()) && !matches!(choice.what, Chosen::Key(_))
    });
    about_it.map(|choice| clause(generated, choice)).collect()
}

/// Why a seed has a link, where it starts, and where its key lies.
pub fn choices_of_link(generated: &Generated, link: usize) -> Vec<String> {
    if let Some(item) = generated.loop_of(link) {
        return vec![why_loop(generated, item)];
    }
    let by = match generated.expansion.as_ref().map(|it| it.links[link]) {
        None => return Vec::new(),
        Some(LinkSource::Row(row)) => {
            let row = quoted(generated.listed_room(row).label());
            return vec![format!("the link joins two neighbours in the row {row}")];
        }
        Some(LinkSource::Link(by)) => by,
    };
    let mut sentences = Vec::from_iter(by.pattern.map(|pattern| {
        format!(
            "the link is one of the pattern {}",
            quoted(&generated.kit.patterns()[pattern].id)
        )
    }));
    let [_, to] = generated.layout.links()[link].rooms;
    let own = choices(generated).iter().filter(|choice| choice.by == by);
    // Each copy of a pattern has drawn the link's chance for itself, and all that have the link read alike.
    let drawn = own
        .clone()
        .find(|choice| choice.what == Chosen::LinkPresence(true));
    let of_rooms = own.filter(|choice| {
        matches!(choice.what, Chosen::From(_) | Chosen::Key(_)) && choice.rooms.start == to.index()
    });
    let chance = drawn.and(generated.listed_link(by).chance);
    sentences.extend(chance.map(|chance| {
        format!("the link is optional, and this seed drew it at a chance of {chance}")
    }));
    sentences.extend(of_rooms.map(|choice| clause(generated, choice)));
    sentences
}

fn loop_ends(generated: &Generated, item: usize) -> Option<[(&Any, &RoomChoice); 2]> {
    let listed = &generated.level.graph.loops[item];
    let (_, [from, to]) = generated
        .linking
        .loop_ends
        .iter()
        .find(|(own, _)| *own == item)?;
    Some([(&listed.from, from), (&listed.to, to)])
}

/// What the item at a place in the level's `loops` asks for, and how many rooms could serve.
fn loop_rule(generated: &Generated, item: usize) -> String {
    let Some(ends) = loop_ends(generated, item) else {
        return String::new();
    };
    let [from, to] = ends.map(|(any, rooms)| {
        format!(
            "{} ({})",
            any.phrase(),
            count(rooms.as_ref().map_or(0, Vec::len), "room")
        )
    });
    format!("from {from} to {to}")
}

fn loop_terms(generated: &Generated, item: usize) -> String {
    let length = count(generated.level.graph.loops[item].length, "cell");
    format!("lie within {length}, need the same keys and are three links apart or more")
}

pub fn why_loop(generated: &Generated, item: usize) -> String {
    format!(
        "the level asks for loops {}, and these two {}",
        loop_rule(generated, item),
        loop_terms(generated, item)
    )
}

pub fn no_loop(generated: &Generated, item: usize) -> String {
    let mut ends = loop_ends(generated, item).into_iter().flatten();
    if let Some(lack) = ends.find_map(|(any, rooms)| Some(lack(any, *rooms.as_ref().err()?))) {
        return format!("a loop is left out: it {lack}");
    }
    let or_none = if generated.level.graph.loops[item].count.min == 0 {
        "the seed drew none, or "
    } else {
        ""
    };
    format!(
        "no loop is dug {}: {or_none}no two with space for a corridor between them {}",
        loop_rule(generated, item),
        loop_terms(generated, item)
    )
}

/// What put a marker into its room and gave it its kind, where a plan, an `Any` or a table had a say.
pub fn choices_of_marker(generated: &Generated, placed: &PlacedMarker) -> Vec<String> {
    let mut sentences = Vec::new();
    match generated.added_marker(placed.index) {
        Some(MarkerSource::Key(_)) => {
            // Each key that found a room is one of the added markers, in the same order.
            let earlier = (0..placed.index).filter(|&index| {
                matches!(generated.added_marker(index), Some(MarkerSource::Key(_)))
            });
            let mut brought = choices(generated)
                .iter()
                .filter(|choice| matches!(choice.what, Chosen::Key(Ok(_))));
            sentences.extend(
                brought
                    .nth(earlier.count())
                    .map(|choice| clause(generated, choice)),
            );
        }
        Some(MarkerSource::Marker(listed)) => sentences.extend(listed.pattern.map(|pattern| {
            format!(
                "the marker is one of the pattern {}",
                quoted(&generated.kit.patterns()[pattern].id)
            )
        })),
        None => {}
    }
    let rule = rule_of(generated, placed);
    sentences.extend(rule.and_then(|rule| purchase(generated, rule, placed.kind())));
    let mut spreads = generated.furniture.spreads.iter();
    if let Some(Ok(rooms)) = spreads
        .find(|spread| spread.rule == FurnitureRule::Marker(placed.index))
        .map(|spread| &spread.rooms)
    {
        sentences.push(match rooms.len() {
            1 => "its room is the only one that its rule could choose".to_owned(),
            several => format!("its rule could choose among {several} rooms, each of which gets its turn before any gets another"),
        });
    }
    sentences
}

/// The item of the level, of a pattern or of a prefab that a marker came of. That of a prefab is only looked for if
/// it has a table.
fn rule_of<'a>(generated: &'a Generated, placed: &PlacedMarker) -> Option<&'a Marker> {
    if !placed.is_of_prefab {
        return generated.level.graph.markers.get(placed.index);
    }
    let drawn = generated
        .built(generated.layout.listed(placed.room?)?)
        .prefab?;
    let markers = generated.kit.prefab(drawn.prefab).markers.iter();
    let mut alike = markers
        .filter(|rule| (&rule.place, rule.count) == (&placed.listed.place, placed.listed.count));
    let is_listed = alike.clone().any(|rule| rule.kind == *placed.kind());
    alike.find(|rule| !is_listed && rule.kind.table().is_some())
}

fn purchase(generated: &Generated, rule: &Marker, kind: &MarkerKind) -> Option<String> {
    let depth = generated.level.depth();
    let table = generated.kit.table(rule.kind.table()?)?;
    let draws = draws_to(&generated.kit, table, kind, depth, Table::MAX_NESTING)?;
    let budget = rule.count_at(depth);
    let budget = match budget.min == budget.max {
        true => budget.min.to_string(),
        false => format!("{} to {}", budget.min, budget.max),
    };
    Some(format!(
        "its rule has a budget of {budget}, and drew {draws}"
    ))
}

/// The entries that lead from a table to a kind of marker, each with its cost and its odds.
fn draws_to(
    kit: &Kit,
    table: &Table,
    kind: &MarkerKind,
    depth: u32,
    nesting_left: u32,
) -> Option<String> {
    let entries = table
        .entries
        .iter()
        .filter(|entry| entry.weight > Weight::ZERO && entry.depths.has(depth));
    let others = entries.clone().count().checked_sub(1)?;
    let direct = entries.clone().find(|entry| entry.kind == *kind);
    let (entry, rest) = direct.map(|entry| (entry, String::new())).or_else(|| {
        entries
            .clone()
            .filter(|_| nesting_left > 1)
            .find_map(|entry| {
                let inner = kit.table(entry.kind.table()?)?;
                Some((
                    entry,
                    format!(
                        ", and then {}",
                        draws_to(kit, inner, kind, depth, nesting_left - 1)?
                    ),
                ))
            })
    })?;
    let odds = match others {
        0 => "its only entry at this depth".to_owned(),
        _ => format!(
            "{:.0}% of the weight of its {} entries at this depth",
            100.0 * table.share_of(entry, depth),
            others + 1
        ),
    };
    Some(format!(
        "the {} from the table {} ({odds}, at a cost of {}){rest}",
        entry.kind.phrase(),
        quoted(&table.name),
        entry.cost
    ))
}
