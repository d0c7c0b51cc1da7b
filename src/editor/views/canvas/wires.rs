//! Arrows on the map: from a marker to the doors that it opens, and from a property to what it refers to.
//!
//! The tools for markers show all of them. Any other tool shows those of what is picked.

use egui::{Align2, Color32, Pos2};

use crate::editor::views::links::middle;
use crate::editor::views::markers::{self, MOST_MARKERS};
use crate::editor::widgets::style::{CHALK, GOLD, SKY};
use crate::editor::widgets::{Labels, Pen};
use hedgerow_core::grid::Point;
use hedgerow_core::layout::{Generated, Referrer, Target, Targets};
use hedgerow_core::level::{Prop, Reference, RoomIndex};
use hedgerow_document::document::edits::{doors, links};
use hedgerow_document::document::{MapPoint, Picked, Tool, Tools, thing_at};

struct Arrows<'a> {
    pen: &'a Pen,
    labels: &'a mut Labels,
    generated: &'a Generated,
    targets: Targets<'a>,
    /// How many more may be drawn.
    left: usize,
}

fn place_of(pen: &Pen, generated: &Generated, target: Target) -> Option<Pos2> {
    let layout = &*generated.layout;
    match target {
        Target::Marker(place) => Some(
            pen.lens
                .screen_from_spot(layout.markers()[place].anchor().into()),
        ),
        Target::Door(place) => Some(pen.lens.screen_from_door(&layout.doors()[place])),
        Target::Room(place) if place < layout.listed_count() => {
            middle(pen, generated, RoomIndex::new(place))
        }
        Target::Room(_) => None,
    }
}

impl Arrows<'_> {
    /// It stops short of both ends, so that it hides neither. That of what is picked says what it is.
    fn arrow(&mut self, [from, to]: [Pos2; 2], colour: Color32, label: Option<&str>) {
        let gap = (self.pen.lens.cell * 0.35).min(from.distance(to) / 4.0);
        let is_in_view = self
            .pen
            .lens
            .rect
            .intersects(egui::Rect::from_two_pos(from, to).expand(8.0));
        if self.left == 0 || !is_in_view || from.distance(to) < 4.0 {
            return;
        }
        self.left -= 1;
        let along = (to - from).normalized() * gap;
        self.pen.arrow(from + along, to - along, colour);
        if let Some(label) = label.filter(|_| from.distance(to) > 70.0) {
            self.labels
                .place(from.lerp(to, 0.5), Align2::CENTER_CENTER, label);
        }
    }

    /// Points that follow each other in a list are joined, as LDtk shows a patrol.
    fn of_props<'p>(
        &mut self,
        props: impl Iterator<Item = (&'p str, &'p Prop)>,
        from: Pos2,
        owner: Referrer,
        is_picked: bool,
    ) {
        let lens = self.pen.lens;
        let on_screen = |point: Point| lens.screen_from_spot((point + owner.origin.into()).into());
        for (name, value) in props {
            let label = is_picked.then_some(name);
            let mut last = from;
            value.visit(&mut |value| match value {
                Prop::Point(point) => {
                    let to = on_screen(*point);
                    self.arrow([last, to], CHALK, label.filter(|_| last == from));
                    last = to;
                }
                Prop::Reference(reference) => {
                    let target = self.targets.find(reference, owner);
                    let to = match (target, reference) {
                        (Some(target), _) => place_of(self.pen, self.generated, target),
                        (None, Reference::DoorAt(socket)) => Some(on_screen(*socket)),
                        (None, _) => None,
                    };
                    if let Some(to) = to {
                        self.arrow([from, to], SKY, label);
                    }
                }
                _ => {}
            });
        }
    }
}

pub fn paint(pen: &Pen, labels: &mut Labels, tools: &Tools, generated: &Generated) {
    let shows_all =
        matches!(tools.tool, Tool::Marker | Tool::Zone | Tool::Wire) && pen.lens.cell >= 4.0;
    if !shows_all && tools.picked == Picked::Nothing {
        return;
    }
    let layout = &*generated.layout;
    let mut arrows = Arrows {
        pen,
        labels,
        generated,
        targets: Targets::of(layout),
        left: MOST_MARKERS,
    };
    let picked_door = match &tools.picked {
        Picked::Door(place) => doors::edge_of(generated, place),
        picked @ Picked::Link(_) => {
            let made = links::made_of(generated, picked);
            made.first().and_then(|&link| layout.links()[link].door)
        }
        _ => None,
    };
    let picked_door = picked_door.and_then(|edge| layout.door_at(edge));
    let locked: Vec<_> = layout
        .doors()
        .iter()
        .filter(|door| door.kind.key().is_some())
        .take(MOST_MARKERS)
        .collect();
    for marker in layout
        .markers()
        .iter()
        .filter(|it| it.listed.opens.is_some() || !it.listed.props.is_empty())
        .take(MOST_MARKERS)
    {
        let is_picked = tools.picked == Picked::Marker(marker.index) && !marker.is_of_prefab;
        let from = pen.lens.screen_from_spot(marker.anchor().into());
        for &door in locked
            .iter()
            .filter(|door| door.kind.key() == marker.listed.opens.as_ref())
        {
            let is_wanted = is_picked || picked_door == Some(door);
            if shows_all || is_wanted {
                arrows.arrow(
                    [from, pen.lens.screen_from_door(door)],
                    GOLD,
                    is_wanted.then_some("opens"),
                );
            }
        }
        if shows_all || is_picked {
            let props = marker
                .listed
                .props
                .iter()
                .map(|(name, value)| (&**name, value));
            arrows.of_props(props, from, marker.into(), is_picked);
        }
    }
    for door in layout
        .doors()
        .iter()
        .filter(|door| !door.naming.props().is_empty())
    {
        let is_picked = picked_door == Some(door);
        if shows_all || is_picked {
            let props = door
                .naming
                .props()
                .iter()
                .map(|(name, value)| (&**name, value));
            arrows.of_props(
                props,
                pen.lens.screen_from_door(door),
                door.into(),
                is_picked,
            );
        }
    }
    if let Picked::Room(id) = &tools.picked
        && let Some(room) = generated.level.room_index(id)
        && layout
            .placed(room)
            .props()
            .any(|(_, value)| value.as_text().is_none())
        && let Some(from) = middle(pen, generated, room)
    {
        arrows.of_props(
            layout.placed(room).props(),
            from,
            layout.placed(room).into(),
            true,
        );
    }
}

/// Marks what a click would choose.
pub fn paint_aim(pen: &Pen, generated: Option<&Generated>, spot: MapPoint) {
    let Some(generated) = generated else { return };
    let Some(target) = thing_at(&generated.layout, spot, 8.0 / pen.lens.cell) else {
        return;
    };
    if let Target::Marker(place) = target {
        let marker = &generated.layout.markers()[place];
        if let Some(figure) = &marker.listed.figure {
            markers::paint_figure(pen, figure, marker.cell, SKY);
        }
    }
    if let Some(at) = place_of(pen, generated, target) {
        pen.ring(at, pen.lens.cell.max(12.0) * 0.6, SKY);
    }
}
