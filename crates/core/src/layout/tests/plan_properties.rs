//! What holds for every plan.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::checker::check_links;
use super::plan_checker::{Web, answers, from_of};
use crate::analysis::{Report, Warning, describe_choice};
use crate::layout::{Generated, Layout, LinkSource, MarkerSource};
use crate::level::{DoorKind, Level, Link, MarkerKind, TableEntry};
use crate::testing::{cases, random_plan};

/// The seed's links before any loops.
fn web(generated: &Generated) -> Web<'_> {
    Web {
        level: &generated.level,
        links: generated
            .expansion
            .as_ref()
            .unwrap()
            .graph
            .links
            .iter()
            .collect(),
    }
}

fn is_whole(report: &Report) -> bool {
    let is_fault =
        |warning: &Warning| matches!(warning, Warning::UnmetChoice(_) | Warning::BrokenLink(_));
    !report.warnings.iter().any(is_fault)
}

fn count_by_room(layout: &Layout, is_counted: impl Fn(&str) -> bool) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for marker in layout.markers() {
        if marker.kind().name().is_some_and(|name| is_counted(name)) {
            let room = layout.room_at(marker.cell).unwrap();
            *counts.entry(room.id().into_owned()).or_default() += 1;
        }
    }
    counts
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn a_plan_is_read_as_it_was_written(seed: u32) {
        let level = random_plan(seed).at_depth(1);
        prop_assert_eq!(level.to_text().parse::<Level>().unwrap(), level);
    }

    #[test]
    fn every_count_is_in_its_range(seed: u32) {
        let plan = random_plan(seed);
        let generated = plan.grown();
        let rooms = &generated.level.graph.rooms;
        let ids: BTreeSet<_> = rooms.iter().map(|room| &room.id).collect();
        prop_assert_eq!(ids.len(), rooms.len());
        for listed in plan.graph.rooms.iter().filter(|room| room.shape.pattern_name().is_none()) {
            let is_made_of_it = |id: &str| id.split('@').next() == Some(&listed.id);
            let made = rooms.iter().filter(|room| is_made_of_it(&room.id)).count() as u32;
            let added = (f64::from(listed.per_depth) * f64::from(plan.depth() - 1)) as u32;
            let range = listed.count.or(listed.row).unwrap_or(1.into());
            if listed.depths.has(plan.depth()) {
                prop_assert!((range.min + added..=range.max + added).contains(&made), "{}: {made}", listed.id);
            } else {
                prop_assert_eq!(made, 0);
            }
        }
        let made = || rooms.iter().filter_map(|room| room.made.as_ref());
        prop_assert!(made().filter(|made| *made.source == *"pit").count() <= 1);
        prop_assert!(plan.depth() > 1 || made().all(|made| *made.source != *"porch"));
        prop_assert!(made().all(|made| made.inside.iter().filter(|name| name.starts_with('@')).count() <= 2));
    }

    #[test]
    fn every_choice_obeys_its_filters(seed: u32) {
        let report = Report::of(random_plan(seed).grown());
        let generated = &report.generated;
        let expansion = generated.expansion.as_ref().unwrap();
        let all = web(generated);
        let is_in_copy = |id: &str, other: &str| {
            let room = |id| generated.level.room(id).unwrap().made.as_ref();
            room(id).is_some_and(|made| made.inside == room(other).unwrap().inside)
        };
        for (place, source) in expansion.links.iter().enumerate() {
            let LinkSource::Link(listed) = *source else { continue };
            let Some(any) = generated.listed_link(listed).from.any() else { continue };
            let link = all.links[place];
            let before = Web { links: all.links[..place].to_vec(), ..all };
            let mut passing = before.passing(any, 1);
            passing.retain(|id| listed.pattern.is_none() || is_in_copy(id, &link.to));
            prop_assert!(passing.contains(&from_of(link)), "{link} is not from {any}");
            prop_assert!(before.is_picked(any.pick, from_of(link), &passing));
        }
        let added = expansion.graph.markers.iter().skip(generated.plan.graph.markers.len());
        for (marker, source) in added.zip(&expansion.added_markers) {
            if let MarkerSource::Key(listed) = *source {
                let any = generated.listed_link(listed).key.as_ref().unwrap();
                prop_assert!(all.passing(any, 0).contains(&&**marker.place.room().unwrap()));
            }
        }
        prop_assert!(expansion.choices.iter().all(|choice| !describe_choice(generated, choice).contains('@')));

        prop_assume!(is_whole(&report));
        let coins = count_by_room(report.layout(), |name| name == "coin");
        let passing = all.passing(generated.plan.graph.markers[3].place.any().unwrap(), 0);
        prop_assert!(coins.keys().all(|id| passing.contains(&id.as_str())));
        let shares = Vec::from_iter(passing.iter().map(|&id| coins.get(id).copied().unwrap_or(0)));
        if let (Some(least), Some(most)) = (shares.iter().min(), shares.iter().max()) {
            prop_assert!(most - least <= 1 && (3..=9).contains(&shares.iter().sum::<usize>()));
        }
        let cells = generated.level.graph.rooms.iter().filter(|room| answers(room, "cell"));
        let lamps = BTreeMap::from_iter(cells.map(|room| (room.id.to_string(), 1)));
        prop_assert_eq!(count_by_room(report.layout(), |name| name == "lamp"), lamps);
    }

    #[test]
    fn every_budget_is_spent(seed: u32) {
        let plan = random_plan(seed);
        let report = Report::of(plan.grown());
        prop_assume!(is_whole(&report));
        let count = |wanted: &str| count_by_room(report.layout(), |name| name == wanted).values().sum::<usize>() as u32;
        let of_elite = count("knight") + 3 * count("lich");
        let spent = count("imp") + 4 * count("ogre") + 2 * of_elite;
        let added = 3 * (plan.depth() - 1);
        prop_assert!((8 + added..=12 + added).contains(&spent));
        prop_assert!(plan.depth() > 1 || count("ogre") == 0);
        let counted = |table: &str| report.generated.furniture.spent.get(table).copied().unwrap_or(0);
        prop_assert_eq!((counted("foes"), counted("elite")), (spent, of_elite));
    }

    #[test]
    fn no_loop_gets_round_a_lock(seed: u32) {
        let report = Report::of(random_plan(seed).grown());
        prop_assume!(is_whole(&report));
        let generated = &report.generated;
        check_links(&generated.level, report.layout());
        let before = web(generated);
        let loops = Vec::from_iter(generated.level.graph.links.iter().skip(before.links.len()));
        prop_assert!(loops.len() <= 3);
        for (link, placed) in loops.iter().zip(&report.layout().links()[before.links.len()..]) {
            let is_free = |link: &Link| !matches!(link.door, Some(DoorKind::Locked(_) | DoorKind::SmallLock));
            prop_assert!(before.distance(from_of(link), &link.to, is_free) >= Some(3));
            prop_assert!(before.distance(&link.to, from_of(link), is_free) >= Some(3));
            prop_assert!(placed.is_loop && placed.length <= Some(12));
        }
        let mut without = generated.plan.clone();
        without.graph.loops = Default::default();
        prop_assert_eq!(&without.grown().growth.taken, &generated.growth.taken);
    }

    #[test]
    fn changing_a_table_moves_no_room(seed: u32) {
        let plan = random_plan(seed);
        let mut changed = plan.clone();
        changed.definitions.tables.edit(0).entries = vec![TableEntry::new(MarkerKind::Rat)];
        changed.graph.markers.edit(2).count = 30.into();
        let [before, after] = [plan, changed].map(|level| level.grown().layout);
        prop_assert!(before.nodes == after.nodes && before.doors() == after.doors());
    }

    #[test]
    fn keeping_a_plan_changes_nothing_on_its_map(seed: u32) {
        let generated = random_plan(seed).grown();
        let kept = generated.kept_plan().unwrap();
        prop_assert!(!kept.graph.is_a_plan());
        let saved = kept.to_text().parse::<Level>().unwrap().at_depth(kept.depth());
        let seen = |layout: &Layout| {
            let rooms = layout.size().area().cells().map(|cell| Some(layout.room_at(cell)?.id().into_owned()));
            let doors = layout.doors().iter().map(|door| (door.edge, door.kind.clone()));
            let markers = layout.markers().iter().map(|marker| (marker.cell, marker.kind().clone()));
            (Vec::from_iter(rooms), Vec::from_iter(doors), Vec::from_iter(markers))
        };
        prop_assert!(seen(&saved.grown().layout) == seen(&generated.layout));
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_key_that_a_lock_brings_never_traps(seed: u32) {
        let report = Report::of(random_plan(seed).grown());
        prop_assume!(is_whole(&report));
        prop_assert!(report.path.is_some() && report.trap() == Ok(None));
        prop_assert_eq!(report.metrics[crate::condition::Metric::Unreachable], Some(0));
        let mut doors = report.layout().doors().iter();
        if doors.all(|door| door.kind != DoorKind::OneWay) {
            prop_assert_eq!(report.lost_rooms(), Ok(&[][..]));
        }
    }
}
