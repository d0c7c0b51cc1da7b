//! Rooms, doors, partitions and markers as objects with properties, in pixels.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::{EngineMap, MarkerSlot};
use crate::export::property_names::{PREFIX, is_occasional_fact, is_reserved};
use crate::export::{SIGNATURE, lines};
use crate::scene::back_to_front;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::layout::{Door, LinkState, PlacedMarker, PlacedRoom};
use hedgerow_core::level::{FieldValue, LEVEL_VERSION, MarkerKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectLayer {
    Rooms,
    Doorways,
    Partitions,
    Markers,
}

impl ObjectLayer {
    pub const ALL: [Self; 4] = [Self::Rooms, Self::Doorways, Self::Partitions, Self::Markers];

    pub fn name(self) -> &'static str {
        crate::export::OBJECT_LAYERS[self as usize]
    }

    /// Whether the layer is part of the picture. The others only describe the map.
    pub fn is_visible(self) -> bool {
        self == Self::Markers
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Cow<'a, str>),
    List(Vec<Cow<'a, str>>),
}

impl<'a> Value<'a> {
    pub fn text(text: impl Into<Cow<'a, str>>) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<FieldValue<'a>> for Value<'a> {
    fn from(value: FieldValue<'a>) -> Self {
        match value {
            FieldValue::Bool(holds) => Self::Bool(holds),
            FieldValue::Int(number) => Self::Int(number),
            FieldValue::Float(number) => Self::Float(number),
            FieldValue::Text(text) => Self::text(text),
            FieldValue::Reference(_) => Self::text(""),
        }
    }
}

pub enum ObjectFigure {
    /// The corners of a polygon, clockwise.
    Outline(Vec<Cell>),
    /// The thin rectangle that stands for a line.
    Line(Area),
    /// What a marker stands on, and its picture.
    Footprint {
        area: Area,
        picture: Option<MarkerSlot>,
    },
}

impl ObjectFigure {
    pub fn bounds(&self) -> Area {
        match self {
            Self::Outline(corners) => {
                let mut bounds = Area::around(corners.iter().copied());
                bounds.right -= 1;
                bounds.bottom -= 1;
                bounds
            }
            Self::Line(thin) => *thin,
            Self::Footprint { area, .. } => *area,
        }
    }
}

pub type Facts<'a> = Vec<(&'static str, Value<'a>)>;

pub struct Object<'a> {
    pub class: &'a str,
    pub name: Cow<'a, str>,
    pub figure: ObjectFigure,
    /// What Hedgerow says of it.
    pub facts: Facts<'a>,
    /// The designer's own: the fields of its type, and then its other props.
    pub fields: Vec<(&'a str, Value<'a>)>,
    pub props: Vec<(&'a str, &'a str)>,
    /// The marker that it is.
    pub marker: Option<&'a PlacedMarker>,
}

impl<'a> Object<'a> {
    fn new(class: &'a str, figure: ObjectFigure, facts: Facts<'a>) -> Self {
        Self {
            class,
            name: Cow::Borrowed(""),
            figure,
            facts,
            fields: Vec::new(),
            props: Vec::new(),
            marker: None,
        }
    }

    pub fn fact(&self, name: &str) -> Option<&Value<'a>> {
        let found = self.facts.iter().find(|(fact, _)| *fact == name);
        found.map(|(_, value)| value)
    }

    pub fn collides(&self) -> bool {
        self.fact("collides") == Some(&Value::Bool(true))
    }
}

impl<'a> EngineMap<'a> {
    /// What is said of the map as a whole. Seeds are text, since other programs' integers have 32 bits and a sign.
    pub fn facts(self) -> Facts<'a> {
        let snapshot = self.snapshot;
        let mut facts = vec![
            (SIGNATURE, Value::Int(LEVEL_VERSION.into())),
            ("level_name", Value::text(&*snapshot.name)),
            ("seed", Value::text(snapshot.seed.to_string())),
            (
                "decor_seed",
                Value::text(snapshot.looks.decor.seed.to_string()),
            ),
            (
                "tiles_per_cell",
                Value::Int(self.sheet().tiles_per_cell.into()),
            ),
        ];
        if let Some(next) = &snapshot.next {
            facts.push(("next", Value::text(&**next)));
        }
        facts.extend(self.player_tile());
        facts
    }

    /// They end early on a cancel.
    pub fn objects(self, layer: ObjectLayer) -> impl Iterator<Item = Object<'a>> + use<'a> {
        let layout = self.layout();
        let objects: Box<dyn Iterator<Item = Object<'a>> + 'a> = match layer {
            ObjectLayer::Rooms => Box::new(self.rooms()),
            ObjectLayer::Doorways => Box::new(layout.doors().iter().map(move |it| self.door(it))),
            ObjectLayer::Partitions => {
                Box::new(lines::partitions(layout).map(move |ends| self.partition(ends)))
            }
            ObjectLayer::Markers => {
                let markers = back_to_front(layout.markers().iter());
                Box::new(markers.into_iter().map(move |it| self.marker(it)))
            }
        };
        objects.take_while(move |_| !self.progress.is_cancelled())
    }

    pub fn object_count(self, layer: ObjectLayer) -> usize {
        let layout = self.layout();
        match layer {
            ObjectLayer::Rooms => layout.rooms().filter(|room| room.cell_count() > 0).count(),
            ObjectLayer::Doorways => layout.doors().len(),
            ObjectLayer::Partitions => lines::partitions(layout).count(),
            ObjectLayer::Markers => layout.markers().len(),
        }
    }

    /// An object's facts, fields and props as one list, in which no name comes twice or is one that loaders reserve.
    pub fn properties(self, object: &Object<'a>) -> Vec<(Cow<'a, str>, Value<'a>)> {
        let facts = object.facts.iter().cloned();
        let mut all: Vec<_> = facts.map(|(name, value)| (name.into(), value)).collect();
        let props = object.props.iter();
        let props = props.map(|&(name, text)| (name, Value::text(text)));
        let own = object.fields.iter().cloned().chain(props);
        let is_taken = |name: &str| {
            let is_ours = object.fact(name).is_some() || is_occasional_fact(name);
            is_ours || is_reserved(name)
        };
        let mut names: BTreeSet<Cow<str>> = own.clone().map(|(name, _)| name.into()).collect();
        for (name, value) in own {
            let mut name = Cow::Borrowed(name);
            if is_taken(&name) {
                while names.contains(&name) {
                    name = format!("{PREFIX}{name}").into();
                }
                names.insert(name.clone());
            }
            all.push((name, value));
        }
        all
    }

    fn pixel(self, corner: Cell) -> Cell {
        Cell::new(corner.x * self.cell_px(), corner.y * self.cell_px())
    }

    fn line(self, corners: [Cell; 2]) -> ObjectFigure {
        let [a, b] = corners.map(|corner| self.pixel(corner));
        let reach = (self.cell_px() / 10).max(1);
        let (dx, dy) = if a.y == b.y { (0, reach) } else { (reach, 0) };
        let thin = Area {
            left: a.x - dx,
            top: a.y - dy,
            right: b.x + dx,
            bottom: b.y + dy,
        };
        ObjectFigure::Line(thin)
    }

    fn room_id(self, room: usize) -> Cow<'a, str> {
        let room = self.layout().room(room);
        room.map(|room| room.id()).unwrap_or_default()
    }

    /// Those that have cells.
    fn rooms(self) -> impl Iterator<Item = Object<'a>> + use<'a> {
        let layout = self.layout();
        let mut linked = vec![Vec::new(); layout.room_count()];
        for link in layout.links() {
            if link.state == LinkState::Made {
                let [from, to] = link.rooms.map(|room| room.index());
                linked[from].push(self.room_id(to));
                linked[to].push(self.room_id(from));
            }
        }
        let rooms = layout.rooms().zip(lines::first_cells(layout)).zip(linked);
        rooms.filter_map(move |((room, first), linked)| Some(self.room(room, first?, linked)))
    }

    fn room(self, room: PlacedRoom<'a>, first: Cell, linked: Vec<Cow<'a, str>>) -> Object<'a> {
        let mut facts = vec![
            ("room_id", Value::Text(room.id())),
            ("shape", Value::text(room.shape_name())),
            ("cells", Value::Int(room.cell_count() as i64)),
            ("suite", Value::Int(room.suite().unwrap_or(0).into())),
            ("tags", Value::List(room.tags().map(Cow::from).collect())),
            ("links", Value::List(linked)),
        ];
        if let Some(prefab) = room.prefab() {
            facts.push(("prefab", Value::text(&*prefab.id)));
            facts.push(("turn", Value::Int(prefab.turn.into())));
        }
        let corners = lines::outline(self.layout(), first).into_iter();
        let outline = ObjectFigure::Outline(corners.map(|corner| self.pixel(corner)).collect());
        Object {
            name: room.name(),
            props: room
                .props()
                .filter_map(|(name, value)| Some((name, value.as_text()?)))
                .collect(),
            ..Object::new("room", outline, facts)
        }
    }

    fn door(self, door: &'a Door) -> Object<'a> {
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
        facts.extend(self.door_tiles(door));
        if let Some(side) = door.from {
            facts.push(("opens_from", Value::Text(self.room_id(rooms[side]))));
        }
        Object::new("door", self.line(door.ends()), facts)
    }

    fn partition(self, ends: [Cell; 2]) -> Object<'a> {
        let facts = vec![("collides", Value::Bool(true))];
        Object::new("partition", self.line(ends), facts)
    }

    fn marker(self, marker: &'a PlacedMarker) -> Object<'a> {
        let kind = marker.kind();
        let Size { width, height } = marker.size;
        let px = self.cell_px();
        let figure = ObjectFigure::Footprint {
            area: Area::sized(self.pixel(marker.cell), width * px, height * px),
            picture: self.marker_sheet.slot_of(marker),
        };
        let mut object = Object {
            name: kind.name().map_or("", |name| name).into(),
            props: marker
                .listed
                .props
                .iter()
                .filter_map(|(name, value)| Some((&**name, value.as_text()?)))
                .collect(),
            marker: Some(marker),
            ..Object::new(kind.word(), figure, Vec::new())
        };
        if let MarkerKind::Custom(name) = kind {
            object.class = name;
        }
        object.facts = vec![
            ("kind", Value::text(kind.word())),
            ("cell_x", Value::Int(marker.cell.x.into())),
            ("cell_y", Value::Int(marker.cell.y.into())),
            ("cells_wide", Value::Int(width.into())),
            ("cells_high", Value::Int(height.into())),
            ("solid", Value::Bool(marker.is_solid())),
        ];
        if let Some(room) = marker.room {
            let id = Value::Text(self.room_id(room.index()));
            object.facts.push(("room_id", id));
        }
        if let Some(marker_type) = &marker.marker_type {
            if marker_type.light > 0 {
                let light = Value::Int(marker_type.light.into());
                object.facts.push(("light", light));
            }
            let values = marker_type.values(&marker.listed.props);
            object.fields = values.map(|(name, value)| (name, value.into())).collect();
            let is_free = |name: &str| !marker_type.fields.contains_key(name);
            object.props.retain(|(name, _)| is_free(name));
        }
        object
    }
}
