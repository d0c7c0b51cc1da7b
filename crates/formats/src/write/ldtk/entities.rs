//! The kinds of entity in an LDtk project: our own, one for each marker type, and one for each class of an artist's.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::fields::{FieldType, ItemType};
use super::owner::{NAME, Owner, PROP_NAMES, PROP_VALUES, Source};
use super::tilesets;
use crate::write::names::{UniqueNames, identifier, is_identifier};
use hedgerow_art::export::engine::{
    DOOR_TILE_FACTS, EngineMap, MapObjects, Object, ObjectLayer, Value,
};
use hedgerow_core::grid::Size;
use hedgerow_core::layout::Layout;
use hedgerow_core::level::{Field, FieldValue, MarkerKind, MarkerType};

/// The uid of each owner is a multiple of this.
const UID_STEP: usize = 10;
const BOOL: FieldType = ItemType::Bool.one();
const INT: FieldType = ItemType::Int.one();
const TEXT: FieldType = ItemType::Text.one();
const TEXTS: FieldType = ItemType::Text.array();
const MARKER_COLOR: &str = "#B55088";

type Fields = &'static [(&'static str, FieldType<'static>)];

const OWN_TEXT: Fields = &[(NAME, TEXT), (PROP_NAMES, TEXTS), (PROP_VALUES, TEXTS)];
const ROOM: Fields = &[
    ("room_id", TEXT),
    ("shape", TEXT),
    ("cells", INT),
    ("suite", INT),
    ("tags", TEXTS),
    ("links", TEXTS),
    ("prefab", TEXT),
    ("link_widths", TEXTS),
    ("source", TEXT),
    ("pattern", TEXT),
    ("hops", INT),
    ("main_path", BOOL),
];
const DOOR: Fields = &[
    ("kind", TEXT),
    ("key", TEXT),
    ("open", BOOL),
    ("room_a", TEXT),
    ("room_b", TEXT),
    ("collides", BOOL),
    ("cells_wide", INT),
    ("has_frame", BOOL),
    ("opens_from", TEXT),
];
const PARTITION: Fields = &[("collides", BOOL)];
const MARKER: Fields = &[("solid", BOOL), ("room_id", TEXT), ("light", INT)];

#[derive(Default)]
pub struct Owners<'a> {
    /// The level, and then the entities.
    all: Vec<Owner<'a>>,
    /// Places in `all`, by an object's class or a marker's kind, and by the name of a marker type or an artist's class.
    by_class: FxHashMap<&'static str, usize>,
    by_name: FxHashMap<&'a str, usize>,
    /// The values that each enum has been seen with.
    pub enums: BTreeMap<&'a str, BTreeSet<String>>,
}

/// Whether a marker without a type needs an entity of its own class.
fn has_own_class(object: &Object) -> bool {
    let listed = object.marker.map(|marker| &marker.listed);
    listed.is_some_and(|listed| {
        let has_typed = || listed.props.values().any(|value| value.as_text().is_none());
        matches!(listed.kind, MarkerKind::Custom(_))
            && (listed.figure.is_some() || listed.name.is_some() || has_typed())
    })
}

/// The names of the types and fields for which some marker has a whole number that LDtk's are too narrow for.
fn wide_fields(layout: &Layout) -> BTreeSet<(&str, &str)> {
    let mut wide = BTreeSet::new();
    for marker in layout.markers() {
        for (name, value) in marker.fields() {
            if matches!(value, FieldValue::Int(number) if i32::try_from(number).is_err()) {
                wide.extend(marker.marker_type.iter().map(|it| (&*it.name, name)));
            }
        }
    }
    wide
}

impl<'a> Owners<'a> {
    pub fn of(map: EngineMap<'a>, objects: &MapObjects<'a>) -> Self {
        let mut owners = Self::default();
        let facts = map.facts().into_iter();
        let level: Vec<_> = facts
            .map(|(name, value)| (name, FieldType::of(&value, map.cell_px())))
            .collect();
        owners.add("level", "Level", "#ADADB5", &[&level]);
        let door_tiles = map
            .user
            .iter()
            .flat_map(|_| DOOR_TILE_FACTS.map(|name| (name, TEXTS)));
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
            (MarkerKind::Custom("".into()), "Custom", MARKER_COLOR),
            (MarkerKind::SmallKey, "SmallKey", "#C0CBDC"),
        ];
        for (kind, name, color) in kinds {
            let owner = owners.add(kind.word(), name, color, &[OWN_TEXT, MARKER]);
            owner.size = Some(Size::new(1, 1));
            owner.picture = map.marker_sheet.slot_of_kind(&kind, None);
        }
        owners.add("room", "Room", "#5A6988", &[OWN_TEXT, ROOM]);
        let wide = wide_fields(map.layout());
        for marker_type in map.layout().marker_types().iter() {
            owners.add_type(map, marker_type, &wide);
        }
        if objects.have_more_than_text() {
            let groups = objects
                .groups
                .iter()
                .filter(|group| group.of != ObjectLayer::Partitions);
            for object in groups.flat_map(|group| objects.in_group(group)) {
                owners.make_room_for(&object, map.cell_px());
            }
        }
        owners.number_and_name(tilesets::next_uid(map));
        owners
    }

    fn add(
        &mut self,
        class: &'static str,
        name: &str,
        color: &'static str,
        fields: &[&[(&'static str, FieldType<'a>)]],
    ) -> &mut Owner<'a> {
        let place = self.all.len();
        self.by_class.entry(class).or_insert(place);
        let mut owner = Owner {
            identifier: name.to_owned(),
            color,
            ..Owner::default()
        };
        for (name, kind) in fields.concat() {
            owner.add_field(Source::Ours(name), kind);
            owner.lists_text |= name == PROP_NAMES;
        }
        self.all.push(owner);
        &mut self.all[place]
    }

    fn add_type(
        &mut self,
        map: EngineMap,
        marker_type: &'a MarkerType,
        wide: &BTreeSet<(&str, &str)>,
    ) {
        let kind = MarkerKind::Custom(marker_type.name.clone());
        self.by_name.insert(&marker_type.name, self.all.len());
        let name = identifier(&marker_type.name, "Marker");
        let owner = self.add(kind.word(), &name, MARKER_COLOR, &[OWN_TEXT, MARKER]);
        owner.class = Some(&marker_type.name);
        owner.size = Some(marker_type.size);
        owner.picture = map.marker_sheet.slot_of_kind(&kind, Some(marker_type));
        for (name, field) in &marker_type.fields {
            let kind = match field {
                Field::Int(_) if wide.contains(&(&marker_type.name, name)) => ItemType::Json,
                Field::Int(_) => ItemType::Int,
                Field::Float(_) => ItemType::Float,
                Field::Bool(_) => ItemType::Bool,
                Field::Text(_) | Field::Choice(_) => ItemType::Text,
                Field::Reference => ItemType::Entity,
            };
            owner.add_field(Source::Own(name), kind.one());
        }
    }

    fn make_room_for(&mut self, object: &Object<'a>, cell_px: i32) {
        if has_own_class(object) && !self.by_name.contains_key(object.class) {
            self.by_name.insert(object.class, self.all.len());
            let name = if is_identifier(object.class) {
                object.class.to_owned()
            } else {
                identifier(object.class, "Marker")
            };
            self.add("custom", &name, MARKER_COLOR, &[]).class = Some(object.class);
        }
        let place = self.place_of(object);
        self.all[place].make_room_for(object, cell_px);
        for (_, value) in &object.props {
            let ItemType::Enum(of) = FieldType::of(value, cell_px).item else {
                continue;
            };
            let items = if let Value::Items(items) = value {
                &items[..]
            } else {
                std::slice::from_ref(value)
            };
            for item in items {
                if let Value::Enum { value, .. } = item
                    && let Value::Text(text) = &**value
                {
                    self.enums.entry(of).or_default().insert(text.to_string());
                }
            }
        }
    }

    /// An artist's class keeps its name, and one of our own that has the same gets a number.
    fn number_and_name(&mut self, least_uid: usize) {
        let mut uid = least_uid.next_multiple_of(UID_STEP);
        for owner in &mut self.all {
            owner.name_fields();
            owner.uid = uid;
            uid = (uid + owner.fields.len() + 1).next_multiple_of(UID_STEP);
        }
        let mut names = UniqueNames::default();
        let mut owners: Vec<&mut Owner> = self.all.iter_mut().collect();
        owners.sort_by_key(|owner| owner.class.is_none() || owner.lists_text);
        for owner in owners {
            owner.identifier = names.take(&owner.identifier);
        }
    }

    /// The first that no owner, field or enum has.
    pub fn next_uid(&self) -> usize {
        self.first_enum_uid() + self.enums.len()
    }

    fn first_enum_uid(&self) -> usize {
        self.all.last().map_or(UID_STEP, |last| {
            (last.uid + last.fields.len() + 1).next_multiple_of(UID_STEP)
        })
    }

    pub fn enum_uid(&self, name: &str) -> usize {
        self.first_enum_uid()
            + self
                .enums
                .keys()
                .take_while(|&&other| other != name)
                .count()
    }

    pub fn level(&self) -> &Owner<'a> {
        &self.all[0]
    }

    pub fn entities(&self) -> &[Owner<'a>] {
        &self.all[1..]
    }

    fn place_of(&self, object: &Object) -> usize {
        let Some(marker) = object.marker else {
            return self.by_class[object.class];
        };
        let has_own = marker.marker_type.is_some() || has_own_class(object);
        let own = has_own.then(|| self.by_name.get(object.class)).flatten();
        own.copied().unwrap_or(self.by_class[marker.kind().word()])
    }

    pub fn owner_of(&self, object: &Object) -> &Owner<'a> {
        &self.all[self.place_of(object)]
    }
}
