//! The objects of one map in their layers, and what their references lead to.

use std::borrow::Cow;

use super::EngineMap;
use super::exact::{ExactFigure, rounded};
use super::object_groups::{ObjectGroup, groups_of};
use super::objects::{Object, ObjectFigure, ObjectLayer};
use super::value::Value;
use crate::export::lines;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::layout::{Door, LinkState, PlacedMarker, PlacedRoom, Referrer, Target, Targets};
use hedgerow_core::level::{FieldValue, MarkerKind, Prop, Reference};

pub struct MapObjects<'a> {
    map: EngineMap<'a>,
    /// From the bottom up.
    pub groups: Vec<ObjectGroup<'a>>,
    pub count: usize,
    targets: Targets<'a>,
    /// The number of the object of each room that has cells, and of each marker.
    room_numbers: Vec<usize>,
    marker_numbers: Vec<usize>,
}

impl<'a> MapObjects<'a> {
    pub fn of(map: EngineMap<'a>) -> Self {
        let layout = map.layout();
        let mut room_count = 0;
        let mut room_numbers = Vec::new();
        for room in layout.rooms() {
            room_numbers.push(room_count);
            room_count += usize::from(room.cell_count() > 0);
        }
        let mut groups = groups_of(layout.markers());
        let mut marker_numbers = vec![0; layout.markers().len()];
        let mut count = 0;
        for group in &mut groups {
            group.first = count;
            for (&place, number) in group.markers.iter().zip(count..) {
                marker_numbers[place] = number;
            }
            count += match group.of {
                ObjectLayer::Rooms => room_count,
                ObjectLayer::Doorways => layout.doors().len(),
                ObjectLayer::Partitions => lines::partitions(layout).count(),
                ObjectLayer::Markers => group.markers.len(),
            };
        }
        Self {
            map,
            groups,
            count,
            targets: Targets::of(layout),
            room_numbers,
            marker_numbers,
        }
    }

    /// They end early on a cancel.
    pub fn in_group<'s>(
        &'s self,
        group: &'s ObjectGroup<'a>,
    ) -> impl Iterator<Item = Object<'a>> + use<'a, 's> {
        let layout = self.map.layout();
        let objects: Box<dyn Iterator<Item = Object<'a>> + 's> = match group.of {
            ObjectLayer::Rooms => Box::new(self.rooms()),
            ObjectLayer::Doorways => Box::new(layout.doors().iter().map(|it| self.door(it))),
            ObjectLayer::Partitions => {
                Box::new(lines::partitions(layout).map(|ends| self.partition(ends)))
            }
            ObjectLayer::Markers => Box::new(
                group
                    .markers
                    .iter()
                    .map(|&it| self.marker(&layout.markers()[it])),
            ),
        };
        objects.take_while(|_| !self.map.progress.is_cancelled())
    }

    /// The place among the groups of the one that has the object of a number.
    pub fn group_of(&self, number: usize) -> usize {
        self.groups.partition_point(|group| group.first <= number) - 1
    }

    /// Whether any object has more than text for its props: a name, a figure, a lock to open, or a typed value.
    pub fn have_more_than_text(&self) -> bool {
        let layout = self.map.layout();
        let is_typed = |value: &Prop| value.as_text().is_none();
        let mut markers = layout.markers().iter().map(|marker| &marker.listed);
        markers.any(|it| {
            it.name.is_some()
                || it.opens.is_some()
                || it.figure.is_some()
                || it.props.values().any(is_typed)
        }) || layout.doors().iter().any(|door| !door.naming.is_empty())
            || layout
                .rooms()
                .any(|room| room.props().any(|(_, value)| is_typed(value)))
    }

    fn followed(&self, reference: &Reference, from: Referrer) -> Value<'a> {
        Value::Object(
            self.targets
                .find(reference, from)
                .map(|target| match target {
                    Target::Room(place) => self.room_numbers[place],
                    Target::Door(place) => {
                        self.groups[ObjectLayer::Doorways as usize].first + place
                    }
                    Target::Marker(place) => self.marker_numbers[place],
                }),
        )
    }

    fn value(&self, prop: &'a Prop, from: Referrer) -> Value<'a> {
        Value::of(prop, &|prop| match prop {
            Prop::Point(point) => Value::Point(rounded(
                (*point + from.origin.into()).scaled(self.map.cell_px().into()),
            )),
            Prop::Reference(reference) => self.followed(reference, from),
            _ => Value::Object(None),
        })
    }

    fn values<K: AsRef<str> + ?Sized + 'a>(
        &self,
        props: impl IntoIterator<Item = (&'a K, &'a Prop)>,
        from: Referrer,
    ) -> Vec<(&'a str, Value<'a>)> {
        props
            .into_iter()
            .map(|(name, prop)| (name.as_ref(), self.value(prop, from)))
            .collect()
    }

    fn pixel(&self, corner: Cell) -> Cell {
        Cell::new(corner.x * self.map.cell_px(), corner.y * self.map.cell_px())
    }

    fn line(&self, corners: [Cell; 2]) -> ObjectFigure {
        let [a, b] = corners.map(|corner| self.pixel(corner));
        let reach = (self.map.cell_px() / 10).max(1);
        let (dx, dy) = if a.y == b.y { (0, reach) } else { (reach, 0) };
        let thin = Area {
            left: a.x - dx,
            top: a.y - dy,
            right: b.x + dx,
            bottom: b.y + dy,
        };
        ObjectFigure::Line(thin)
    }

    fn room_id(&self, room: usize) -> Cow<'a, str> {
        let room = self.map.layout().room(room);
        room.map(|room| room.id()).unwrap_or_default()
    }

    /// Those that have cells.
    fn rooms(&self) -> impl Iterator<Item = Object<'a>> + use<'a, '_> {
        let layout = self.map.layout();
        let mut linked = vec![Vec::new(); layout.room_count()];
        for link in layout.links() {
            if link.state == LinkState::Made {
                let [from, to] = link.rooms.map(|room| room.index());
                linked[from].push((self.room_id(to), link.width));
                linked[to].push((self.room_id(from), link.width));
            }
        }
        let rooms = layout.rooms().zip(lines::first_cells(layout)).zip(linked);
        rooms.filter_map(move |((room, first), linked)| Some(self.room(room, first?, linked)))
    }

    /// `linked` has the id of each room that it is linked to, with the width of that link.
    fn room(
        &self,
        room: PlacedRoom<'a>,
        first: Cell,
        linked: Vec<(Cow<'a, str>, u32)>,
    ) -> Object<'a> {
        let (linked, widths): (Vec<_>, Vec<_>) = linked
            .into_iter()
            .map(|(id, width)| (id, Cow::from(width.to_string())))
            .unzip();
        let standing = self.map.snapshot.standing(room);
        let mut facts = vec![
            ("room_id", Value::Text(room.id())),
            ("shape", Value::text(room.shape_name())),
            ("cells", Value::Int(room.cell_count() as i64)),
            ("suite", Value::Int(room.suite().unwrap_or(0).into())),
            ("tags", Value::List(room.tags().map(Cow::from).collect())),
            ("links", Value::List(linked)),
            ("link_widths", Value::List(widths)),
            ("source", Value::text(room.source().unwrap_or_default())),
            ("pattern", Value::text(room.pattern().unwrap_or_default())),
            ("hops", Value::Int(standing.hops.map_or(-1, i64::from))),
            ("main_path", Value::Bool(standing.is_on_main_path)),
        ];
        if let Some(prefab) = room.prefab() {
            facts.push(("prefab", Value::text(&*prefab.id)));
            facts.push(("turn", Value::Int(prefab.turn.into())));
        }
        let corners = lines::outline(self.map.layout(), first).into_iter();
        let outline = ObjectFigure::Outline(corners.map(|corner| self.pixel(corner)).collect());
        Object {
            name: room.name(),
            props: self.values(room.props(), room.into()),
            ..Object::new("room", outline, facts)
        }
    }

    fn door(&self, door: &'a Door) -> Object<'a> {
        let rooms = door.rooms();
        let mut facts = vec![
            ("kind", Value::text(door.kind.name())),
            ("open", Value::Bool(door.open)),
            ("room_a", Value::Text(self.room_id(rooms[0]))),
            ("room_b", Value::Text(self.room_id(rooms[1]))),
        ];
        if let Some(key) = door.kind.key() {
            facts.push(("key", Value::text(&**key)));
        }
        facts.push(("collides", Value::Bool(!door.open)));
        facts.push(("cells_wide", Value::Int(door.width.into())));
        facts.push(("has_frame", Value::Bool(door.frame)));
        facts.extend(self.map.door_tiles(door));
        if let Some(side) = door.from {
            facts.push(("opens_from", Value::Text(self.room_id(rooms[side]))));
        }
        Object {
            name: door.naming.name().map_or("", |name| name).into(),
            props: self.values(door.naming.props(), door.into()),
            ..Object::new("door", self.line(door.ends()), facts)
        }
    }

    fn partition(&self, ends: [Cell; 2]) -> Object<'a> {
        let facts = vec![("collides", Value::Bool(true))];
        Object::new("partition", self.line(ends), facts)
    }

    fn marker(&self, marker: &'a PlacedMarker) -> Object<'a> {
        let (listed, kind) = (&*marker.listed, marker.kind());
        let Size { width, height } = marker.size;
        let px = self.map.cell_px();
        let mut facts = Vec::new();
        let figure = match &listed.figure {
            Some(figure) => {
                facts.extend(
                    (!matches!(kind, MarkerKind::Custom(_)))
                        .then(|| ("kind", Value::text(kind.word()))),
                );
                facts.extend(marker.is_solid().then_some(("solid", Value::Bool(true))));
                ObjectFigure::Exact(Box::new(ExactFigure::of(
                    figure,
                    &listed.props,
                    marker.cell,
                    px,
                    self.map.user,
                )))
            }
            None => {
                facts = vec![
                    ("kind", Value::text(kind.word())),
                    ("cell_x", Value::Int(marker.cell.x.into())),
                    ("cell_y", Value::Int(marker.cell.y.into())),
                    ("cells_wide", Value::Int(width.into())),
                    ("cells_high", Value::Int(height.into())),
                    ("solid", Value::Bool(marker.is_solid())),
                ];
                ObjectFigure::Footprint {
                    area: Area::sized(self.pixel(marker.cell), width * px, height * px),
                    picture: self.map.marker_sheet.slot_of(marker),
                }
            }
        };
        let has_own_name = listed.name.is_some() || listed.figure.is_some();
        let name = if has_own_name {
            listed.name.as_ref()
        } else {
            kind.name()
        };
        let mut class = kind.word();
        match kind {
            MarkerKind::Custom(name) => class = name,
            MarkerKind::Key(key) if has_own_name => facts.push(("key", Value::text(&**key))),
            _ => {}
        }
        facts.extend(
            marker
                .room
                .map(|room| ("room_id", Value::Text(self.room_id(room.index())))),
        );
        facts.extend(
            listed
                .opens
                .as_deref()
                .map(|key| ("opens", Value::text(key))),
        );
        let mut object = Object {
            name: name.map_or("", |name| name).into(),
            props: self.values(&listed.props, marker.into()),
            marker: Some(marker),
            ..Object::new(class, figure, facts)
        };
        if let Some(marker_type) = &marker.marker_type {
            if marker_type.light > 0 {
                object
                    .facts
                    .push(("light", Value::Int(marker_type.light.into())));
            }
            object.fields = marker
                .fields()
                .map(|(name, value)| (name, self.field(value, marker)))
                .collect();
            object
                .props
                .retain(|(name, _)| !marker_type.fields.contains_key(*name));
        }
        object
    }

    fn field(&self, value: FieldValue<'a>, marker: &PlacedMarker) -> Value<'a> {
        match value {
            FieldValue::Bool(holds) => Value::Bool(holds),
            FieldValue::Int(number) => Value::Int(number),
            FieldValue::Float(number) => Value::Float(number),
            FieldValue::Text(text) => Value::text(text),
            FieldValue::Reference(reference) => self.followed(reference, marker.into()),
        }
    }
}
