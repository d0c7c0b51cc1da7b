//! What the entities of our own export say beyond those of any project.
//!
//! LDtk's names are identifiers. So the definition of a designer's class, layer or field has its true name as its `doc`,
//! and a field without one is ours.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::fields::FieldInstance;
use crate::read::objects::{MapObject, is_entity_fact};
use crate::read::tiled;
use hedgerow_art::export::property_names::{OUR_PREFIX, YIELDING_FACTS};
use hedgerow_core::grid::Point;
use hedgerow_core::level::{
    Flips, MarkerFigure, MarkerKind, MarkerShape, Prop, Props, Reference, Text,
};
use hedgerow_core::store::AtMost;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a definition")]
struct Definition {
    uid: i64,
    doc: Option<Text>,
    field_defs: AtMost<Definition>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "definitions")]
pub struct OwnDefinitions {
    entities: AtMost<Definition>,
    layers: AtMost<Definition>,
}

/// The true names, by the uids of their definitions.
pub struct OwnNames(FxHashMap<i64, Text>);

impl OwnNames {
    pub fn of(definitions: &OwnDefinitions) -> Self {
        let owners = definitions.entities.0.iter().chain(&definitions.layers.0);
        let all = owners.flat_map(|owner| owner.field_defs.0.iter().chain([owner]));
        Self(
            all.filter_map(|it| Some((it.uid, it.doc.clone()?)))
                .collect(),
        )
    }

    pub fn add_field(&self, object: &mut MapObject, field: &FieldInstance, value: Prop) {
        let ours = field.name.strip_prefix(OUR_PREFIX).unwrap_or(&field.name);
        let is_of_room = object.facts.contains_key("suite") && YIELDING_FACTS.contains(&ours);
        match field.uid.and_then(|uid| self.0.get(&uid)) {
            // Exports before format 3 gave no field a `doc`, so one that we do not know is a designer's.
            None if is_entity_fact(ours) || is_of_room => {
                object
                    .facts
                    .insert(ours.to_owned(), field.spelt_out().unwrap_or(value));
            }
            // An entity has every field that any other of its class has.
            _ if matches!(&value, Prop::List(items) if items.is_empty()) => {}
            _ if value == Reference::Unset.into() || field.is_unset() => {}
            own => {
                let name = own.map_or(field.name.clone(), |name| name.to_string());
                object
                    .props
                    .insert(name, field.spelt_out().unwrap_or(value));
            }
        }
    }

    /// Gives an object whose fields have been added its own name, class, layer and figure.
    pub fn finish(
        &self,
        object: &mut MapObject,
        entity_uid: Option<i64>,
        layer_uid: i64,
        cell_px: f64,
    ) {
        let [names, values] =
            ["prop_names", "prop_values"].map(|name| list(&object.facts, name).to_vec());
        let names = names.iter().filter_map(Prop::as_text).map(str::to_owned);
        object.props.extend(names.zip(values));
        object.name = text(&object.facts, "name").unwrap_or_default().into();
        if let Some(layer) = self.0.get(&layer_uid) {
            object.figure.layer = Some(layer.clone());
        }
        let class = entity_uid.and_then(|uid| self.0.get(&uid));
        match class {
            Some(class) => object.class = class.clone(),
            // One of ours has a number after its name where an artist's class has that name.
            None => object.class = object.class.trim_end_matches("_2").into(),
        }
        if class.is_none() && ["Room", "Door", "Partition"].contains(&&*object.class) {
            return;
        }
        if class.is_none() {
            kind_from_class(object);
        }
        if let Some(shape) = MarkerShape::ALL
            .into_iter()
            .find(|it| text(&object.facts, "shape") == Some(it.word()))
        {
            reshape(object, shape, cell_px);
        } else {
            let Point { x, y } = object.figure.size;
            object
                .facts
                .entry("kind".to_owned())
                .or_insert("custom".into());
            object
                .facts
                .insert("cells_wide".to_owned(), Prop::Int(x.round() as i64));
            object
                .facts
                .insert("cells_high".to_owned(), Prop::Int(y.round() as i64));
        }
    }
}

fn text<'a>(facts: &'a Props, name: &str) -> Option<&'a str> {
    facts.get(name)?.as_text()
}

fn list<'a>(facts: &'a Props, name: &str) -> &'a [Prop] {
    match facts.get(name) {
        Some(Prop::List(items)) => items,
        _ => &[],
    }
}

/// The entities `Start` and `SmallKey` are the kinds `start` and `small_key`, and `Custom` has its class for a name.
fn kind_from_class(object: &mut MapObject) {
    let is_it = |kind: &MarkerKind| {
        kind.word()
            .replace('_', "")
            .eq_ignore_ascii_case(&object.class)
    };
    match MarkerKind::all("".into(), "".into())
        .into_iter()
        .find(is_it)
    {
        Some(MarkerKind::Custom(_)) => object.class = object.name.clone(),
        Some(kind) => {
            object.facts.insert("kind".to_owned(), kind.word().into());
            object.class = kind.word().into();
        }
        None => {}
    }
}

/// An entity is a box, and the rest of its figure is in its fields.
fn reshape(object: &mut MapObject, shape: MarkerShape, cell_px: f64) {
    let facts = &object.facts;
    let number = |value: &Prop| match value {
        Prop::Float(number) => *number,
        _ => 0.0,
    };
    let point = |value: &Prop| match value {
        Prop::Point(point) => Some(*point),
        _ => None,
    };
    let corner = object.figure.offset;
    let mut figure = MarkerFigure {
        shape,
        size: if shape.has_size() {
            object.figure.size
        } else {
            Point::ZERO
        },
        rotation: facts.get("rotation").map_or(0.0, number),
        hidden: facts.get("hidden") == Some(&Prop::Bool(true)),
        ..std::mem::take(&mut object.figure)
    };
    if let (Some(tile), Some(flips)) = (&mut figure.tile, text(facts, "flips")) {
        tile.flips = Flips::new(
            flips.contains('h'),
            flips.contains('v'),
            flips.contains('d'),
        );
    }
    if shape.has_points() {
        // LDtk's points are whole cells. The exact ones hold for as long as nobody has moved those.
        let squares: Vec<Point> = list(facts, "points").iter().filter_map(point).collect();
        let pairs = list(facts, "points_px").chunks_exact(2);
        let exact: Vec<Point> = pairs
            .map(|px| Point::new(number(&px[0]) / cell_px, number(&px[1]) / cell_px))
            .collect();
        let is_current = exact
            .iter()
            .map(|it| it.cell())
            .eq(squares.iter().map(|it| it.cell()));
        let points = if is_current { exact } else { squares };
        figure.points = points.into_iter().map(|point| point - corner).collect();
        if figure.points.is_empty() {
            figure.shape = MarkerShape::Point;
        }
    }
    object.figure = figure;
    if let Some(Prop::Class { members, .. }) = object.facts.remove("font") {
        let setting = |name: &str| match members.get(name)? {
            Prop::Text(text) => Some(text.clone()),
            Prop::Colour(colour) => Some(colour.to_alpha_first()),
            other => Some(other.to_string()),
        };
        object.set_font(
            tiled::font(&setting, &setting("text").unwrap_or_default()),
            cell_px,
        );
    }
}
