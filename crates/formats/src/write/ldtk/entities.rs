//! The kinds of entity in an LDtk project, and the fields that each has.
//!
//! LDtk declares fields ahead, so free props go into two lists, and only a marker type's fields have names of their own.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::fields::{FieldInstance, FieldType, FieldValue};
use crate::write::names::{UniqueNames, identifier};
use hedgerow_art::export::engine::{
    DOOR_TILE_FACTS, EngineMap, MarkerSlot, Object, ObjectFigure, Value,
};
use hedgerow_core::grid::Size;
use hedgerow_core::level::{self, MarkerKind, MarkerType};

use FieldType::{Bool, Float, Int, Text, Texts};

const FIRST_UID: usize = 10;
const NAME: &str = "name";
const PROP_NAMES: &str = "prop_names";
const PROP_VALUES: &str = "prop_values";

type Fields = &'static [(&'static str, FieldType)];

const OWN_TEXT: Fields = &[(NAME, Text), (PROP_NAMES, Texts), (PROP_VALUES, Texts)];
const ROOM: Fields = &[
    ("room_id", Text),
    ("shape", Text),
    ("cells", Int),
    ("suite", Int),
    ("tags", Texts),
    ("links", Texts),
    ("prefab", Text),
];
const DOOR: Fields = &[
    ("kind", Text),
    ("key", Text),
    ("open", Bool),
    ("room_a", Text),
    ("room_b", Text),
    ("collides", Bool),
    ("cells_wide", Int),
    ("has_frame", Bool),
    ("opens_from", Text),
];
const PARTITION: Fields = &[("collides", Bool)];
const MARKER: Fields = &[("solid", Bool), ("room_id", Text), ("light", Int)];

/// What has fields: a kind of entity, or the level. The uids of its fields follow its own.
pub struct Owner {
    pub uid: usize,
    pub identifier: String,
    pub color: &'static str,
    /// Those of a marker type come last, in the type's order.
    pub fields: Vec<(String, FieldType)>,
    /// In cells, or None if each has its own.
    pub size: Option<Size>,
    pub picture: Option<MarkerSlot>,
}

pub struct Owners<'a> {
    /// The level, and then the entities.
    all: Vec<Owner>,
    names: UniqueNames,
    /// Places in `all`, by an object's class or a marker's kind, and by the name of a marker type.
    by_class: FxHashMap<&'static str, usize>,
    by_type: FxHashMap<&'a str, usize>,
}

impl<'a> Owners<'a> {
    pub fn of(map: EngineMap<'a>) -> Self {
        let mut owners = Self {
            all: Vec::new(),
            names: UniqueNames::default(),
            by_class: FxHashMap::default(),
            by_type: FxHashMap::default(),
        };
        let facts = map.facts().into_iter();
        let level: Vec<_> = facts.map(|(name, value)| (name, type_of(&value))).collect();
        owners.add("level", "Level", "#ADADB5", &[&level]);
        let door_tiles = map
            .user
            .iter()
            .flat_map(|_| DOOR_TILE_FACTS.map(|name| (name, Texts)));
        owners.add(
            "door",
            "Door",
            "#B86F50",
            &[DOOR, &Vec::from_iter(door_tiles)],
        );
        owners.add("partition", "Partition", "#8B9BB4", &[PARTITION]);
        let kinds = [
            (MarkerKind::Start, "Start", "#63C74D"),
            (MarkerKind::Exit, "Exit", "#0099DB"),
            (MarkerKind::Key("".into()), "Key", "#FEE761"),
            (MarkerKind::Rat, "Rat", "#E43B44"),
            (MarkerKind::Custom("".into()), "Custom", "#B55088"),
            (MarkerKind::SmallKey, "SmallKey", "#C0CBDC"),
        ];
        for (kind, name, color) in kinds {
            let owner = owners.add(kind.word(), name, color, &[OWN_TEXT, MARKER]);
            owner.size = Some(Size::new(1, 1));
            owner.picture = map.marker_sheet.slot_of_kind(&kind, None);
        }
        owners.add("room", "Room", "#5A6988", &[OWN_TEXT, ROOM]);
        for marker_type in map.layout().marker_types().iter() {
            owners.add_type(map, marker_type);
        }
        owners
    }

    fn add(
        &mut self,
        class: &'static str,
        name: &str,
        color: &'static str,
        fields: &[&[(&str, FieldType)]],
    ) -> &mut Owner {
        let place = self.all.len();
        self.by_class.entry(class).or_insert(place);
        let fields = fields.concat().into_iter();
        let owner = Owner {
            uid: self.next_uid(),
            identifier: self.names.take(name),
            color,
            fields: fields.map(|(name, kind)| (name.to_owned(), kind)).collect(),
            size: None,
            picture: None,
        };
        self.all.push(owner);
        &mut self.all[place]
    }

    fn add_type(&mut self, map: EngineMap, marker_type: &'a MarkerType) {
        let kind = MarkerKind::Custom(marker_type.name.clone());
        self.by_type.insert(&marker_type.name, self.all.len());
        let name = identifier(&marker_type.name, "Marker");
        let owner = self.add(kind.word(), &name, "#B55088", &[OWN_TEXT, MARKER]);
        owner.size = Some(marker_type.size);
        owner.picture = map.marker_sheet.slot_of_kind(&kind, Some(marker_type));
        let mut names = UniqueNames::default();
        for (ours, _) in &owner.fields {
            names.take(ours);
        }
        for (name, field) in &marker_type.fields {
            let mut name = identifier(name, "prop");
            if name == "type" || names.has(&name) {
                name.insert_str(0, "prop_");
            }
            let kind = match field {
                level::Field::Int(_) => Int,
                level::Field::Float(_) => Float,
                level::Field::Bool(_) => Bool,
                level::Field::Text(_) | level::Field::Choice(_) | level::Field::Reference => Text,
            };
            owner.fields.push((names.take(&name), kind));
        }
    }

    /// The first that no owner or field has.
    pub fn next_uid(&self) -> usize {
        match self.all.last() {
            Some(last) => (last.uid + last.fields.len() + 1).next_multiple_of(FIRST_UID),
            None => FIRST_UID,
        }
    }

    pub fn level(&self) -> &Owner {
        &self.all[0]
    }

    pub fn entities(&self) -> &[Owner] {
        &self.all[1..]
    }

    pub fn owner_of(&self, object: &Object) -> &Owner {
        let place = match object.marker {
            None => self.by_class[object.class],
            Some(marker) => match &marker.marker_type {
                Some(marker_type) => self.by_type[&*marker_type.name],
                None => self.by_class[marker.kind().word()],
            },
        };
        &self.all[place]
    }
}

fn type_of(value: &Value) -> FieldType {
    match value {
        Value::Bool(_) => Bool,
        Value::Int(_) => Int,
        Value::Float(_) => Float,
        Value::Text(_) => Text,
        Value::List(_) => Texts,
    }
}

impl Owner {
    /// Takes a value for each field, in order.
    pub fn instances<'a>(
        &'a self,
        values: impl Iterator<Item = FieldValue<'a>>,
    ) -> Vec<FieldInstance<'a>> {
        let fields = self.fields.iter().zip(self.uid + 1..).zip(values);
        let mut instances = Vec::new();
        for (((identifier, kind), uid), value) in fields {
            instances.push(FieldInstance {
                identifier,
                kind: *kind,
                uid,
                value,
            });
        }
        instances
    }

    pub fn instances_of<'a>(&'a self, object: &Object<'a>) -> Vec<FieldInstance<'a>> {
        let ours = &self.fields[..self.fields.len() - object.fields.len()];
        let ours = ours
            .iter()
            .map(|(name, kind)| value_of(object, name, *kind));
        let typed = object.fields.iter().map(|(_, value)| value.clone().into());
        self.instances(ours.chain(typed))
    }
}

fn value_of<'a>(object: &Object<'a>, field: &str, kind: FieldType) -> FieldValue<'a> {
    let props = object.props.iter();
    let is_nameless =
        matches!(object.figure, ObjectFigure::Footprint { .. }) && object.name.is_empty();
    match (field, object.fact(field)) {
        (NAME, _) if is_nameless => FieldValue::Null,
        (NAME, _) => FieldValue::String(object.name.clone()),
        (PROP_NAMES, _) => FieldValue::Strings(props.map(|prop| Cow::from(prop.0)).collect()),
        (PROP_VALUES, _) => FieldValue::Strings(props.map(|prop| Cow::from(prop.1)).collect()),
        (_, Some(value)) => value.clone().into(),
        (_, None) if kind == Int => FieldValue::Int(0),
        (_, None) if kind == Texts => FieldValue::Strings(Vec::new()),
        (_, None) => FieldValue::Null,
    }
}
