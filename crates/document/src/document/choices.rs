//! The `Any` that is picked, and the rooms that it could choose on this seed.

use super::Picked;
use hedgerow_core::layout::{Chosen, FurnitureRule, Generated, Listed, RoomChoice};
use hedgerow_core::level::{Any, Graph, RoomIndex};

/// What an `Any` chooses a room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AnyRole {
    #[default]
    LinkFrom,
    Key,
    LoopFrom,
    LoopTo,
    /// A marker or a patch.
    Place,
}

impl AnyRole {
    const ALL: [AnyRole; 5] = [
        Self::LinkFrom,
        Self::Key,
        Self::LoopFrom,
        Self::LoopTo,
        Self::Place,
    ];

    /// The `Any` that something has in this role.
    pub fn any_of<'a>(self, graph: &'a Graph, owner: &Picked) -> Option<&'a Any> {
        match (self, owner) {
            (Self::LinkFrom, Picked::Link(id)) => graph.links[id.position(graph)?].from.any(),
            (Self::Key, Picked::Link(id)) => graph.links[id.position(graph)?].key.as_deref(),
            (Self::LoopFrom, &Picked::Loop(index)) => Some(&graph.loops.get(index)?.from),
            (Self::LoopTo, &Picked::Loop(index)) => Some(&graph.loops.get(index)?.to),
            (Self::Place, &Picked::Marker(index)) => graph.markers.get(index)?.place.any(),
            (Self::Place, &Picked::Patch(index)) => graph.patches.get(index)?.place.any(),
            _ => None,
        }
    }

    /// This role if the owner has an `Any` in it, and else the first in which it has one.
    pub fn or_first_of(self, graph: &Graph, owner: &Picked) -> Option<AnyRole> {
        let mut roles = [self].into_iter().chain(Self::ALL);
        roles.find(|role| role.any_of(graph, owner).is_some())
    }
}

/// Every time that this seed has asked an `Any`. A link to copies asks once for each of them.
pub fn choices_of<'a>(
    generated: &'a Generated,
    owner: &Picked,
    role: AnyRole,
) -> Vec<&'a RoomChoice> {
    let of_rule = |rule: FurnitureRule| {
        let spreads = generated.furniture.spreads.iter();
        spreads
            .filter(|spread| spread.rule == rule)
            .map(|spread| &spread.rooms)
            .collect()
    };
    match owner {
        Picked::Link(id) => {
            let by = id.position(&generated.plan.graph).map(|index| Listed {
                pattern: None,
                index,
            });
            let choices = generated.expansion.iter().flat_map(|it| &it.choices);
            let own = choices.filter(|choice| Some(choice.by) == by);
            own.filter_map(|choice| match (&choice.what, role) {
                (Chosen::From(rooms), AnyRole::LinkFrom) | (Chosen::Key(rooms), AnyRole::Key) => {
                    Some(rooms)
                }
                _ => None,
            })
            .collect()
        }
        Picked::Loop(index) => {
            let own = generated
                .linking
                .loop_ends
                .iter()
                .filter(|(item, _)| item == index);
            own.map(|(_, ends)| &ends[usize::from(role == AnyRole::LoopTo)])
                .collect()
        }
        &Picked::Marker(index) => of_rule(FurnitureRule::Marker(index)),
        &Picked::Patch(index) => of_rule(FurnitureRule::Patch(index)),
        Picked::Room(_) | Picked::Door(_) | Picked::Kit(_) | Picked::Nothing => Vec::new(),
    }
}

/// The rooms of this seed that have passed the filters of an `Any`, in list order.
pub fn could_choose(generated: &Generated, owner: &Picked, role: AnyRole) -> Vec<RoomIndex> {
    let choices = choices_of(generated, owner, role).into_iter();
    let mut rooms = Vec::from_iter(choices.flatten().flatten().copied());
    rooms.sort_unstable();
    rooms.dedup();
    rooms
}
