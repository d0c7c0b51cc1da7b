//! What a seed chose as it expanded its plan, in a designer's words.

use std::collections::BTreeSet;

use super::warnings::Words;
use crate::layout::{Choice, Chosen, FurnitureRule, Generated, Listed, RoomChoice};
use crate::level::{Any, Filter, Link, LinkFrom, Room, RoomIndex, Text};
use crate::store::quoted;
use crate::words::{capitalised, count, listing};

/// No more rooms or patterns than this are named in one sentence.
const MOST_NAMED: usize = 6;

impl Generated {
    /// A room as the level or a pattern lists it.
    pub fn listed_room(&self, listed: Listed) -> &Room {
        match listed.pattern {
            Some(pattern) => &self.kit.patterns()[pattern].rooms[listed.index],
            None => &self.plan.graph.rooms[listed.index],
        }
    }

    pub fn listed_link(&self, listed: Listed) -> &Link {
        match listed.pattern {
            Some(pattern) => &self.kit.patterns()[pattern].links[listed.index],
            None => &self.plan.graph.links[listed.index],
        }
    }
}

/// One sentence on what was chosen, and among what.
pub fn describe_choice(generated: &Generated, choice: &Choice) -> String {
    let room = || {
        let room = quoted(generated.listed_room(choice.by).label());
        format!("{room}{}", of_pattern(generated, choice.by))
    };
    let link = || generated.listed_link(choice.by);
    let to = || {
        let made = generated.level.room(&choice.about);
        quoted(made.map_or(&*link().to, |room| room.label())).to_string()
    };
    match &choice.what {
        Chosen::Presence(true) => format!("Room {} is there on this seed.", room()),
        Chosen::Presence(false) => format!("Room {} is left out on this seed.", room()),
        Chosen::Copies(1) => format!("Room {} has 1 copy.", room()),
        Chosen::Copies(copies) => format!("Room {} has {copies} copies.", room()),
        Chosen::Row(0) => format!(
            "The row {} has no rooms, so its links close over it.",
            room()
        ),
        Chosen::Row(length) => format!("The row {} has {}.", room(), count(*length, "room")),
        Chosen::Pattern { among, chosen } => {
            let id = |index: usize| &generated.kit.patterns()[index].id;
            match chosen {
                Some(chosen) => format!(
                    "Room {} is the pattern {}{}.",
                    room(),
                    quoted(id(*chosen)),
                    among_what(among.iter().map(|&index| id(index)))
                ),
                None => format!(
                    "No pattern can stand for room {}: each is of other depths, has come once already, or cannot end \
                     within the level's nesting of {}.",
                    room(),
                    generated.plan.settings.nesting
                ),
            }
        }
        Chosen::LinkPresence(is_there) => {
            let from = link().from.room().map_or("", |id| id);
            let state = if *is_there { "there" } else { "left out" };
            format!(
                "The link from {} to {} is {state} on this seed.",
                quoted(from),
                to()
            )
        }
        Chosen::Doubled => format!(
            "Another link joins the same two rooms as the link to {}, and is left out; give the row between them more rooms.",
            to()
        ),
        Chosen::From(rooms) => {
            let subject = format!("the link to {}", to());
            let usual = Any::default();
            let any = match &link().from {
                LinkFrom::Any(any) => any,
                LinkFrom::Room(_) => &usual,
            };
            let unfit = "that is not linked to it already";
            room_choice(generated, (&subject, "starts from"), any, rooms, unfit)
        }
        Chosen::Key(rooms) => {
            let subject = format!("the key for the door to {}", to());
            let any = link().key.as_deref().cloned().unwrap_or_default();
            let unfit = "from which a player could bring it to that door in time";
            room_choice(generated, (&subject, "lies in"), &any, rooms, unfit)
        }
    }
}

/// `unfit` follows "no room" if the rooms that passed the filters could not serve.
fn room_choice(
    generated: &Generated,
    (subject, verb): (&str, &str),
    any: &Any,
    rooms: &RoomChoice,
    unfit: &str,
) -> String {
    let sentence = match rooms {
        Ok(rooms) => {
            let label = |&room: &RoomIndex| generated.level.graph.rooms[room].label();
            format!(
                "{subject} {verb} {}, as {}{}.",
                quoted(label(&rooms[0])),
                any.phrase(),
                among_what(BTreeSet::from_iter(rooms).into_iter().map(label))
            )
        }
        Err(Filter::Serves) => format!(
            "{subject} asks for {}, and there is none {unfit}.",
            any.phrase()
        ),
        Err(filter) => format!("{subject} {}.", lack(any, *filter)),
    };
    capitalised(&sentence)
}

/// Ends a sentence on an `Any` that found no room, and names the filter that left none.
pub fn lack(any: &Any, filter: Filter) -> String {
    let field = match filter {
        Filter::Joined | Filter::Serves => {
            return format!(
                "asks for {}, and no room is joined to the start yet",
                any.phrase()
            );
        }
        Filter::Named => "named",
        Filter::Not => "not",
        Filter::DeadEnd => "dead_end",
        Filter::MainPath => "main_path",
        Filter::Far => "far",
        Filter::Before => "before",
        Filter::Behind => "behind",
        Filter::MostLinks => "most_links",
    };
    let usual = || format!("with at most {} links", Any::USUAL_MOST_LINKS);
    let clause = any.clause(filter).unwrap_or_else(usual);
    format!(
        "asks for {}, and its filter {field} leaves nothing: there is no such room {clause}",
        any.phrase()
    )
}

fn among_what<'a>(names: impl ExactSizeIterator<Item = &'a Text>) -> String {
    match names.len() {
        0 | 1 => ", with no other to choose".to_owned(),
        2..=MOST_NAMED => format!(", chosen among {}", listing(names.map(|name| quoted(name)))),
        many => format!(", chosen among {many}"),
    }
}

fn of_pattern(generated: &Generated, listed: Listed) -> String {
    let pattern = listed
        .pattern
        .map(|index| &generated.kit.patterns()[index].id);
    pattern.map_or(String::new(), |id| format!(" of pattern {}", quoted(id)))
}

/// The warning for the choice at a place in the expansion's list.
pub fn unmet(generated: &Generated, index: usize) -> Words {
    let Some(choice) = generated.expansion.as_ref().map(|it| &it.choices[index]) else {
        return Words::default();
    };
    let room = generated.level.room_index(&choice.about);
    let sentence = describe_choice(generated, choice);
    (
        format!("{sentence} No other draw of the plan did better."),
        room.and_then(|room| generated.built(room).origin),
    )
}

/// The warning for a patch that found no room, by its place among the spreads.
pub fn lost_patch(generated: &Generated, index: usize) -> Words {
    let spread = &generated.furniture.spreads[index];
    let (FurnitureRule::Patch(patch), Err(filter)) = (spread.rule, &spread.rooms) else {
        return Words::default();
    };
    let patch = &generated.level.graph.patches[patch];
    let cause = patch.place.any().map(|any| lack(any, *filter));
    let ground = quoted(&patch.ground);
    (
        format!(
            "The patch of {ground} is left out: it {}.",
            cause.unwrap_or_default()
        ),
        None,
    )
}
