//! Rooms, doors, partitions and markers as objects with properties, in pixels.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::exact::ExactFigure;
use super::value::Value;
use super::{EngineMap, MarkerSlot};
use crate::export::SIGNATURE;
use crate::export::property_names::{
    OUR_PREFIX, PREFIX, YIELDING_FACTS, is_occasional_fact, is_reserved,
};
use hedgerow_core::grid::{Area, Cell, Point};
use hedgerow_core::layout::PlacedMarker;
use hedgerow_core::level::LEVEL_VERSION;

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
    /// A path, a zone, or an artist's object.
    Exact(Box<ExactFigure>),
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
            Self::Exact(exact) if exact.figure.shape.has_size() => {
                let [corner, size] = [exact.figure.offset, exact.figure.size].map(nearest_pixel);
                Area::sized(corner, size.x.max(1), size.y.max(1))
            }
            Self::Exact(exact) => {
                Area::around(exact.figure.corners().into_iter().map(nearest_pixel))
            }
        }
    }
}

fn nearest_pixel(point: Point) -> Cell {
    (point + Point::MIDDLE).cell()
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
    pub props: Vec<(&'a str, Value<'a>)>,
    /// The marker that it is.
    pub marker: Option<&'a PlacedMarker>,
}

impl<'a> Object<'a> {
    pub(super) fn new(class: &'a str, figure: ObjectFigure, facts: Facts<'a>) -> Self {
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

    pub fn is_exact(&self) -> bool {
        matches!(self.figure, ObjectFigure::Exact(_))
    }

    /// Its facts, fields and props as one list, in which no name comes twice or is one that loaders reserve.
    pub fn properties(&self) -> Vec<(Cow<'a, str>, Value<'a>)> {
        let own = self.fields.iter().chain(&self.props);
        let mut names: BTreeSet<Cow<str>> = own.clone().map(|&(name, _)| name.into()).collect();
        // An artist's object keeps the names that its game knows.
        let gives_way = |name: &str| {
            self.is_exact() && ["solid", "light"].contains(&name) && names.contains(name)
        };
        let facts = self.facts.iter().filter(|(name, _)| !gives_way(name));
        let mut all: Vec<(Cow<str>, Value)> = facts
            .map(|(name, value)| (name_of_fact(name, &names), value.clone()))
            .collect();
        let fact_count = all.len();
        for (name, value) in own {
            let is_occasional =
                is_occasional_fact(name) && (!self.is_exact() || *name == "room_id");
            let is_ours = is_occasional || all[..fact_count].iter().any(|(fact, _)| fact == name);
            let mut name = Cow::Borrowed(*name);
            if is_ours || is_reserved(&name) {
                while names.contains(&name) {
                    name = format!("{PREFIX}{name}").into();
                }
                names.insert(name.clone());
            }
            all.push((name, value.clone()));
        }
        all
    }

    pub fn collides(&self) -> bool {
        self.fact("collides") == Some(&Value::Bool(true))
    }
}

/// `taken` has the names of the object's own fields and props.
fn name_of_fact<'a>(fact: &'static str, taken: &BTreeSet<Cow<str>>) -> Cow<'a, str> {
    if YIELDING_FACTS.contains(&fact) && taken.contains(fact) {
        return format!("{OUR_PREFIX}{fact}").into();
    }
    fact.into()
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
        facts.push(("depth", Value::Int(snapshot.depth.into())));
        if let Some(next) = &snapshot.next {
            facts.push(("next", Value::text(&**next)));
        }
        facts.extend(self.player_tile());
        facts
    }
}
