//! The wire tool, and the clicks that choose a target for a form: from a marker to the door that it opens, and from a
//! property to what it refers to.

use super::gestures::{Aim, LinkDrag, WireGesture};
use super::input::{ToolResult, refusal};
use super::markers::part_of_a_prefab;
use super::zones::line_near;
use super::{MapPoint, Press, ToolContext, Tools};
use crate::document::edits::made;
use crate::document::edits::wiring::{self, PropStep};
use crate::document::{Picked, signs};
use hedgerow_core::grid::{Area, Point};
use hedgerow_core::layout::{
    Generated, Layout, PlacedMarker, Referrer, Target, Targets, middle_of,
};
use hedgerow_core::level::{Fault, Level, MarkerShape, PrefabCell, Prop, Reference};

/// How near to the middle of a door counts as on it, in cells.
const DOOR_REACH: f64 = 0.6;

fn door_near(layout: &Layout, spot: Point) -> Option<(f64, usize)> {
    let mut near = Vec::new();
    layout.for_each_border(Area::of(spot.cell()).grown(2), |edge| {
        near.extend(
            layout
                .door_on(edge)
                .map(|door| (spot.distance(middle_of(edge)), door.index())),
        );
    });
    near.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
}

fn marker_near(layout: &Layout, spot: Point, reach: f64) -> Option<usize> {
    let markers = layout.markers().iter().enumerate();
    let covering =
        markers.filter(|(_, marker)| marker.has_picture() && marker.area().contains(spot.cell()));
    let smallest = covering.min_by_key(|(_, marker)| marker.size.cells());
    smallest
        .map(|(place, _)| place)
        .or_else(|| line_near(layout, spot, reach))
}

/// The door, the marker or else the listed room at a spot.
pub fn thing_at(layout: &Layout, spot: MapPoint, reach: f32) -> Option<Target> {
    let spot = Point::from(spot);
    let door = |most: f64| {
        door_near(layout, spot)
            .filter(|it| it.0 <= most)
            .map(|it| Target::Door(it.1))
    };
    let room = || layout.room_at(spot.cell()).filter(|room| !room.is_hall());
    (door(DOOR_REACH / 2.0).or_else(|| marker_near(layout, spot, reach.into()).map(Target::Marker)))
        .or_else(|| door(DOOR_REACH.max(reach.into())))
        .or_else(|| room().map(|room| Target::Room(room.index())))
}

/// What people call a thing of a layout.
pub fn name_of(layout: &Layout, target: Target) -> String {
    match target {
        Target::Marker(place) => layout.markers()[place].listed.label().to_owned(),
        Target::Door(place) => layout.doors()[place]
            .naming
            .name()
            .map_or("door".to_owned(), |it| it.to_string()),
        Target::Room(place) => layout
            .room(place)
            .map(|room| room.plain_name().into_owned())
            .unwrap_or_default(),
    }
}

/// The layout on screen, if it has the level's own lists.
fn current<'a>(context: &ToolContext<'a>) -> Result<&'a Generated, Fault> {
    let generated = context.generated.filter(|generated| {
        let (shown, now) = (&generated.plan.graph, &context.level().graph);
        (&shown.markers, &shown.doors, &shown.links) == (&now.markers, &now.doors, &now.links)
    });
    generated.ok_or_else(|| refusal("the map is still growing. Try again in a moment"))
}

pub fn begin(
    tools: &mut Tools,
    context: &mut ToolContext,
    press: Press,
) -> Result<Option<WireGesture>, Fault> {
    tools.picked = Picked::Nothing;
    let generated = current(context)?;
    let (layout, spot) = (&*generated.layout, Point::from(press.spot));
    let is_inside = |marker: &PlacedMarker| {
        marker
            .listed
            .figure
            .as_ref()
            .is_some_and(|zone| zone.contains(spot - marker.cell.into()))
    };
    let found = marker_near(layout, spot, press.reach.into());
    let Some(place) = found.or_else(|| layout.markers().iter().rposition(is_inside)) else {
        return Ok(None);
    };
    let placed = &layout.markers()[place];
    if placed.is_of_prefab {
        return Err(part_of_a_prefab(generated, placed));
    }
    tools.picked = made::picked_by_marker(
        generated,
        placed.index,
        placed.room.and_then(|room| layout.listed(room)),
    );
    wiring::check_target(generated, Target::Marker(place))?;
    if press.erase {
        return context
            .commit("Remove wires", |level| unwire(level, placed.index))
            .map(|()| None);
    }
    Ok(Some(WireGesture {
        marker: placed.index,
        only_refers: press.shift,
        reach: press.reach,
        pressed: spot,
        target: None,
        drag: LinkDrag {
            from: placed.anchor().into(),
            to: press.spot,
            effect: None,
        },
    }))
}

/// Removes a marker's wires. The locks that it opened stay, and Problems tells of any that now has no key.
fn unwire(level: &mut Level, index: usize) {
    let marker = level.graph.markers.edit(index);
    marker.opens = None;
    marker
        .props
        .retain(|_, value| !matches!(value, Prop::Reference(_)));
}

impl WireGesture {
    pub fn reach(&mut self, context: &ToolContext, to: MapPoint) {
        let Some(layout) = context.generated.map(|generated| &*generated.layout) else {
            return;
        };
        // A click only picks the marker.
        let has_left = Point::from(to).distance(self.pressed) > f64::from(self.reach).max(0.75);
        let is_another = |target: &Target| !matches!(*target, Target::Marker(it) if layout.markers()[it].index == self.marker);
        self.target =
            thing_at(layout, to, self.reach).filter(|target| has_left && is_another(target));
        self.drag.to = to;
        self.drag.effect = self.target.map(|target| match target {
            Target::Door(_) if !self.only_refers => "Open this door".to_owned(),
            _ => format!("Refer to {}", name_of(layout, target)),
        });
    }

    pub fn finish(&self, context: &mut ToolContext) -> ToolResult {
        let Some(target) = self.target else {
            return Ok(());
        };
        if matches!(target, Target::Door(_)) && !self.only_refers {
            return open(context, self.marker, self.target);
        }
        let name = wiring::wired_property(context.level(), self.marker);
        refer(
            context,
            &Picked::Marker(self.marker),
            &[PropStep::Name(name)],
            target,
        )
    }
}

fn open(context: &mut ToolContext, marker: usize, target: Option<Target>) -> ToolResult {
    let generated = current(context)?;
    let door = match target {
        Some(Target::Door(place)) => generated.layout.doors().get(place),
        Some(Target::Marker(_) | Target::Room(_)) | None => None,
    };
    let door = door.filter(|_| marker < generated.plan.graph.markers.len());
    let door = door.ok_or_else(|| refusal("there is no door here"))?;
    target.map_or(Ok(()), |target| wiring::check_target(generated, target))?;
    context.commit("Wire to door", |level| {
        wiring::open_with(level, generated, marker, door)
    })
}

fn set(level: &mut Level, owner: &Picked, steps: &[PropStep], value: Prop) {
    if let Some(old) =
        wiring::props_of(level, owner).and_then(|props| wiring::value_at(props, steps))
    {
        *old = value;
    }
}

/// What the references of a listed thing are followed from. Of a marker's many copies, the first stands for all.
pub fn referrer_of(generated: &Generated, owner: &Picked) -> Referrer {
    let layout = &*generated.layout;
    let found = match owner {
        &Picked::Marker(index) => layout
            .markers()
            .iter()
            .find(|it| it.index == index && !it.is_of_prefab)
            .map(Referrer::from),
        Picked::Room(id) => generated
            .level
            .room_index(id)
            .map(|room| layout.placed(room).into()),
        Picked::Door(_)
        | Picked::Link(_)
        | Picked::Loop(_)
        | Picked::Patch(_)
        | Picked::Kit(_)
        | Picked::Nothing => None,
    };
    found.unwrap_or_default()
}

fn refer(
    context: &mut ToolContext,
    owner: &Picked,
    steps: &[PropStep],
    target: Target,
) -> ToolResult {
    let generated = current(context)?;
    let layout = &*generated.layout;
    if let Target::Marker(place) = target
        && let Some(placed) = layout
            .markers()
            .get(place)
            .filter(|placed| placed.is_of_prefab)
    {
        let by_id = placed.listed.id.clone().map(Reference::Marker);
        let found =
            by_id.and_then(|it| Targets::of(layout).find(&it, referrer_of(generated, owner)));
        if found != Some(target) {
            return Err(part_of_a_prefab(generated, placed));
        }
    }
    wiring::check_target(generated, target)?;
    let is_in_prefab = signs::can_be_in(&context.level().layers);
    context.commit("Set reference", |level| {
        let reference = match target {
            Target::Room(_) if is_in_prefab => Reference::OwnRoom,
            _ => wiring::reference_to(level, generated, target),
        };
        set(level, owner, steps, reference.into());
    })
}

/// Takes the click that a form has asked for. The right button gives up.
pub fn choose(tools: &Tools, context: &mut ToolContext, aim: Aim, press: Press) -> ToolResult {
    if press.erase {
        return Ok(());
    }
    let generated = current(context)?;
    let target = thing_at(&generated.layout, press.spot, press.reach);
    let (owner, steps) = match aim {
        Aim::Lock(marker) => return open(context, marker, target),
        Aim::Prop(owner, steps) => (owner, steps),
    };
    let place = tools.snap.point(press.spot.into(), MarkerShape::Point)
        - referrer_of(generated, &owner).origin.into();
    let mut level = context.level().clone();
    let old =
        wiring::props_of(&mut level, &owner).and_then(|props| wiring::value_at(props, &steps));
    if old.is_none() {
        return Err(refusal(
            "only a room, a link, a door or a marker of the level can point at its map",
        ));
    }
    if matches!(old, Some(Prop::Point(_))) {
        return context.commit("Move point", |level| {
            set(level, &owner, &steps, Prop::Point(place))
        });
    }
    if signs::at(&context.level().layers, press.spot.cell()) == Some(PrefabCell::Socket) {
        let socket = Point::from(press.spot.cell()) + Point::MIDDLE
            - referrer_of(generated, &owner).origin.into();
        return context.commit("Set reference", |level| {
            set(level, &owner, &steps, Reference::DoorAt(socket).into())
        });
    }
    let target = target.ok_or_else(|| refusal("there is no marker, door or room here"))?;
    refer(context, &owner, &steps, target)
}
