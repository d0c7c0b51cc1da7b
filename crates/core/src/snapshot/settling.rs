//! Rewrites references for a level in which nothing is left to the seed. Such a level has no prefabs to tell the copies
//! of a marker apart, so each reference must name its very target.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::Point;
use crate::layout::{Layout, Referrer, Target, Targets, middle_of};
use crate::level::props::edit_references;
use crate::level::{Props, Reference, Text};

pub struct Settler<'a> {
    layout: &'a Layout,
    targets: Targets<'a>,
    /// An id of its own for each marker that has any, by its place in the layout.
    ids: FxHashMap<usize, Text>,
}

impl<'a> Settler<'a> {
    pub fn of(layout: &'a Layout) -> Self {
        let listed = || {
            let markers = layout.markers().iter().enumerate();
            markers.filter_map(|(place, marker)| Some((place, marker.listed.id.as_ref()?)))
        };
        let given: FxHashSet<&Text> = listed().map(|(_, id)| id).collect();
        let mut copies = FxHashMap::<&Text, usize>::default();
        let mut ids = FxHashMap::default();
        for (place, id) in listed() {
            let copy = copies.entry(id).or_default();
            let own = loop {
                *copy += 1;
                if *copy == 1 {
                    break id.clone();
                }
                let numbered = Text::from(format!("{id}#{copy}"));
                if !given.contains(&numbered) {
                    break numbered;
                }
            };
            ids.insert(place, own);
        }
        Self {
            layout,
            targets: Targets::of(layout),
            ids,
        }
    }

    pub fn id_of(&self, marker: usize) -> Option<Text> {
        self.ids.get(&marker).cloned()
    }

    /// A reference that leads nowhere on this seed is left unset.
    pub fn props(&self, mut props: Props, from: Referrer) -> Props {
        edit_references(&mut props, |reference| {
            let target = self.targets.find(reference, from);
            *reference = target.map_or(Reference::Unset, |target| self.naming(target, from));
        });
        props
    }

    fn naming(&self, target: Target, from: Referrer) -> Reference {
        match target {
            Target::Marker(place) => self
                .id_of(place)
                .map_or(Reference::Unset, Reference::Marker),
            Target::Room(place) => match self.layout.room(place).filter(|room| !room.is_hall()) {
                Some(room) => Reference::Room(room.id().into()),
                None => Reference::OwnRoom,
            },
            Target::Door(place) => {
                let door = &self.layout.doors()[place];
                let by_name = door.naming.name().cloned().map(Reference::Door);
                let is_found = |by_name: &Reference| {
                    let anywhere = Referrer::default();
                    [from, anywhere]
                        .into_iter()
                        .all(|from| self.targets.find(by_name, from) == Some(target))
                };
                let by_place =
                    || Reference::DoorAt(middle_of(door.edge) - Point::from(from.origin));
                by_name.filter(is_found).unwrap_or_else(by_place)
            }
        }
    }
}
