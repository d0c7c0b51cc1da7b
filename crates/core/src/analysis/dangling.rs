//! References that lead nowhere on any seed, since nothing in the level has the name that they ask for.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::level::props::references;
use crate::level::{Fault, Kit, Level, List, Marker, PrefabIndex, Props, Reference, Text};
use crate::store::quoted;

type Names<'a> = FxHashSet<&'a Text>;

fn ids(markers: &List<Marker>) -> impl Iterator<Item = &Text> {
    markers.iter().filter_map(|marker| marker.id.as_ref())
}

/// The first `most` of them. `drawn` are the prefabs that some room can draw.
pub fn faults(level: &Level, kit: &Kit, drawn: &BTreeSet<PrefabIndex>, most: usize) -> Vec<Fault> {
    let graph = &level.graph;
    let rooms = LazyCell::new(|| Names::from_iter(graph.rooms.iter().map(|room| &room.id)));
    let doors = LazyCell::new(|| Names::from_iter(graph.door_names()));
    let own_markers = LazyCell::new(|| Names::from_iter(ids(&graph.markers)));
    let in_prefabs: Names = drawn
        .iter()
        .flat_map(|&index| ids(&kit.prefab(index).markers))
        .collect();

    let mut faults = Vec::new();
    // `near` are the markers of prefabs that the props can refer to.
    let mut check = |(field, item), owner: &dyn Fn() -> String, props: &Props, near: &Names| {
        for (name, reference) in references(props) {
            let lost = match reference {
                Reference::Marker(id) if !near.contains(id) && !own_markers.contains(id) => {
                    format!("a marker with the id {}", quoted(id))
                }
                Reference::Door(door) if !doors.contains(door) => {
                    format!("the door {}", quoted(door))
                }
                Reference::Room(id) if !rooms.contains(id) => format!("the room {}", quoted(id)),
                _ => continue,
            };
            if faults.len() < most {
                let (owner, name) = (owner(), quoted(name));
                let cause = format!(
                    "{owner}: its property {name} refers to {lost}, which is not in the level; choose another"
                );
                faults.push(Fault { field, item, cause });
            }
        }
    };
    for (index, marker) in graph.markers.iter().enumerate() {
        let owner = || format!("the {}", marker.phrase());
        check(("markers", Some(index)), &owner, &marker.props, &in_prefabs);
    }
    for (index, room) in graph.rooms.iter().enumerate() {
        let owner = || format!("room {}", quoted(room.label()));
        check(("rooms", Some(index)), &owner, &room.props, &in_prefabs);
    }
    for (index, door) in graph.doors.iter().enumerate() {
        check(
            ("doors", Some(index)),
            &|| named("door", &door.name),
            &door.props,
            &in_prefabs,
        );
    }
    for (index, link) in graph.links.iter().enumerate() {
        check(
            ("links", Some(index)),
            &|| named("link", &link.name),
            &link.props,
            &in_prefabs,
        );
    }
    for (index, prefab) in kit.prefabs().iter().enumerate() {
        let is_own = index < level.definitions.prefabs.len();
        if !is_own && !drawn.contains(&PrefabIndex::new(index)) {
            continue;
        }
        let place = if is_own {
            ("prefabs", Some(index))
        } else {
            ("uses", None)
        };
        let near = ids(&prefab.markers).collect();
        let title = || format!("prefab {}", quoted(&prefab.id));
        check(place, &title, &prefab.props, &near);
        for marker in prefab.markers.iter() {
            check(
                place,
                &|| format!("{}: the {}", title(), marker.phrase()),
                &marker.props,
                &near,
            );
        }
    }
    faults
}

fn named(noun: &str, name: &Option<Text>) -> String {
    match name {
        Some(name) => format!("the {noun} {}", quoted(name)),
        None => format!("a {noun}"),
    }
}
