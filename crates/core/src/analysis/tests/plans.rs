//! The timeline, Why?, Keep and hints on levels that are plans.

use proptest::prelude::*;

use crate::analysis::{Kept, Moment, PlanStep, Report, Stage, Timeline, explain};
use crate::grid::Cell;
use crate::layout::{Chosen, Generated};
use crate::level::{Level, MarkerKind, RoomIndex};
use crate::testing::{blank, cases, random_plan};

fn dead_ends() -> Level {
    include_str!("../../../../../tests/plans/dead-ends.ron")
        .parse()
        .unwrap()
}

fn why(timeline: &Timeline, cell: Cell, heading: &str) -> String {
    let lines = explain(timeline, cell, Vec::new()).lines.into_iter();
    let own = lines.filter(|line| line.0 == heading);
    Vec::from_iter(own.map(|line| line.1)).join("\n")
}

fn cell_of(generated: &Generated, id: &str) -> Cell {
    let room = generated.level.room_index(id).unwrap();
    generated.built_cells(room).next().unwrap()
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn the_expansion_adds_every_room_and_link_and_shows_no_made_id(seed: u32) {
        let timeline = Timeline::of(&random_plan(seed));
        let generated = &timeline.generated;
        let expansion = generated.expansion.as_ref().unwrap();
        let span = timeline.span(Stage::Expand);
        prop_assert_eq!(span.start, 0);
        let whole = timeline.graph_at(span.end).unwrap();
        let present = generated.level.indexed_rooms().filter(|&(room, _)| !generated.built(room).is_absent);
        prop_assert_eq!((whole.rooms.len(), whole.links.len()), (present.count(), expansion.links.len()));
        for position in (1..=span.end).chain(timeline.span(Stage::Loops).map(|before| before + 1)) {
            let moment = timeline.moment(position);
            let sentence = timeline.sentence(&moment);
            prop_assert!(!sentence.contains('@') && sentence.ends_with('.'), "{sentence}");
            let Moment::Expand(PlanStep::Choose(index)) = moment else { continue };
            let choice = &expansion.choices[index];
            let sources = Vec::from_iter(choice.rooms.clone().map(|room| expansion.rooms[room].listed));
            match &choice.what {
                Chosen::From(Ok(rooms)) => {
                    let link = *timeline.graph_at(position).unwrap().links.last().unwrap();
                    prop_assert_eq!(generated.layout.links()[link.index()].rooms, [rooms[0], RoomIndex::new(choice.rooms.start)]);
                }
                &(Chosen::Copies(number) | Chosen::Row(number)) => {
                    let listed = generated.listed_room(choice.by);
                    if listed.shape.pattern_name().is_none() && listed.row.and(listed.count).is_none() {
                        prop_assert_eq!(sources, vec![choice.by; number as usize]);
                    }
                }
                _ => {}
            }
        }
    }
}

#[test]
fn why_tells_what_was_chosen_among_what() {
    let level = dead_ends();
    let timelines = (0..20).map(|seed| Timeline::of(&level.with_seed(seed)));
    let timeline = &timelines
        .into_iter()
        .find(|it| !it.generated.linking.loops.is_empty())
        .unwrap();
    let generated = &timeline.generated;
    let fight = why(timeline, cell_of(generated, "fight@3"), "plan");
    for words in [
        "is a copy of \"fight\"",
        " copies",
        "the link to \"fight 3\" starts from",
    ] {
        assert!(fight.contains(words), "{fight}");
    }
    let of_marker = |kind: MarkerKind| {
        let marker = generated
            .layout
            .markers()
            .iter()
            .find(|it| *it.kind() == kind);
        why(timeline, marker.unwrap().cell, "chosen")
    };
    let key = of_marker(MarkerKind::Key("skull".into()));
    assert!(
        key.starts_with("the key for the door to \"boss\" lies in"),
        "{key}"
    );
    let imp = of_marker(MarkerKind::Custom("imp".into()));
    for words in [
        "a budget of 20 to 24",
        "60% of the weight of its 2 entries",
        "could choose among",
    ] {
        assert!(imp.contains(words), "{imp}");
    }
    let cell = generated.layout.links().last().unwrap().cells[0];
    assert!(why(timeline, cell, "cause").contains("dug for the loop from"));
    assert!(why(timeline, cell, "plan").contains("three links apart"));
    assert_eq!(
        timeline.stage(timeline.position_of(cell).unwrap()),
        Some(Stage::Loops)
    );
}

#[test]
fn listed_rooms_are_kept_in_a_plan_that_goes_on_varying() {
    let mut level = dead_ends().at_depth(2);
    let before = level.grown();
    let rooms = ["boss", "stairs"].map(|id| before.level.room_index(id).unwrap());
    Kept::of(&before, &rooms).write_to(&mut level);
    level.validate().unwrap();
    assert!(level.graph.links[1].cells.is_some() && level.room("fight").unwrap().count.is_some());
    let after = level.with_seed(77).grown();
    for (id, room) in ["boss", "stairs"].into_iter().zip(rooms) {
        let same = after.level.room_index(id).unwrap();
        assert!(after.built_cells(same).eq(before.built_cells(room)), "{id}");
    }
}

#[test]
fn a_key_in_an_optional_room_of_a_plan_gets_its_hint() {
    let fields = r#"rooms: [(id: "a", shape: Rect(width: 5, height: 5), row: 2),
        (id: "b", shape: Rect(width: 5, height: 5), chance: 0.99)], links: [(from: "a", to: "b")],
        markers: [(kind: Key("brass"), place: In("b"))]"#;
    let hints = Report::of(blank(50, 40, fields).grown()).hints();
    assert!(hints.iter().any(|hint| hint.code == "optional_essential"));
}
